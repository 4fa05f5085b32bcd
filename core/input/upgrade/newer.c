// What LLVM 23 spells in ways that LLVM 22 cannot read: floating-point constants, and one kind of memory.
#include "core/input/upgrade/upgrade.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    int precision;    // in bits
    int min_exponent; // of a normal number, as frexp() counts
    const char *bits; // what LLVM 22 puts before the number's own bits; it spells the others as doubles
} FloatType;

enum { DOUBLE_PRECISION = 53, EXTENDED_PRECISION = 64, EXTENDED_BIAS = 16382, EXTENDED_SPECIAL = 0x7fff };

static const FloatType TYPES[] = {
    {"half", 11, -13, "0xH"},
    {"bfloat", 8, -125, "0xR"},
    {"float", 24, -125, NULL},
    {"double", DOUBLE_PRECISION, -1021, "0x"},
    {"x86_fp80", EXTENDED_PRECISION, -16381, "0xK"},
};

static char *spell_double(double value)
{
    guint64 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return g_strdup_printf("0x%016" G_GINT64_MODIFIER "X", bits);
}

static char *spell_extended(long double value)
{
    int exponent = EXTENDED_SPECIAL - EXTENDED_BIAS;
    long double fraction = isnan(value) ? 0.75L : 0.5L;
    if (isfinite(value))
        fraction = frexpl(fabsl(value), &exponent);
    guint top =
        (signbit(value) ? EXTENDED_SPECIAL + 1U : 0) | (fraction > 0 ? (guint)MAX(exponent + EXTENDED_BIAS, 0) : 0);
    return g_strdup_printf("0xK%04X%016" G_GINT64_MODIFIER "X", top, (guint64)ldexpl(fraction, EXTENDED_PRECISION));
}

static char *respell_bits(const FloatType *type, const char *digits)
{
    if (type->bits)
        return g_strconcat(type->bits, digits, NULL);
    guint32 bits = g_ascii_strtoull(digits, NULL, 16);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return spell_double(value);
}

// LLVM 23 rounds a decimal to its type, where 22 wants it exact. NULL for a word that needs no change.
static char *respell(const FloatType *type, const char *word)
{
    if (g_str_has_prefix(word, "f0x"))
        return respell_bits(type, word + strlen("f0x"));
    bool signed_word = *word == '+' || *word == '-';
    bool special = signed_word && (g_str_equal(word + 1, "inf") || g_str_equal(word + 1, "qnan"));
    if (!special && !(g_ascii_isdigit(word[signed_word]) && strchr(word, '.') && !strchr(word, ':')))
        return NULL;
    double value =
        special ? copysign(word[1] == 'i' ? INFINITY : NAN, *word == '-' ? -1 : 1) : g_ascii_strtod(word, NULL);
    if (type->precision == EXTENDED_PRECISION)
        return spell_extended(special ? value : strtold(word, NULL));
    if (special)
        return spell_double(value);
    int exponent = 0;
    frexp(value, &exponent);
    int scale = type->precision - MAX(exponent, type->min_exponent);
    double rounded = ldexp(rint(ldexp(value, scale)), -scale);
    return rounded < value || rounded > value ? spell_double(rounded) : NULL;
}

bool input_upgrade_newer_syntax(InputRewrite *rewrite)
{
    guint before = rewrite->changes->len;
    const InputTokens *tokens = rewrite->tokens;
    const FloatType *type = NULL; // a constant's type is the last one named
    for (InputTokenId id = 0; id < tokens->count; id++) {
        for (gsize i = 0; i < G_N_ELEMENTS(TYPES); i++)
            type = input_token_is(tokens, id, TYPES[i].name) ? &TYPES[i] : type;
        type = input_token_is_any(tokens, id, "fp128 ppc_fp128") ? NULL : type;
        char lead = input_token_lead(tokens, id);
        InputToken token = input_token(tokens, id);
        g_autofree char *spelling = NULL;
        if (input_token_is(tokens, id, "target_mem:")) {
            g_autofree char *access = input_rewrite_copy(rewrite, id + 1, id + 2);
            spelling = g_strdup_printf("target_mem0: %s, target_mem1:", access);
        } else if (type && (g_ascii_isdigit(lead) || lead == '+' || lead == '-' || lead == 'f')) {
            g_autofree char *word = g_strndup(tokens->text + token.start, token.length);
            spelling = respell(type, word);
        }
        if (spelling)
            input_rewrite(rewrite, id, id + 1, spelling);
    }
    return rewrite->changes->len > before;
}
