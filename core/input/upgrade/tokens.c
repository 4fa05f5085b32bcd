// IR text of any version as tokens with matched brackets, for the upgrade step.
#include "core/input/upgrade/tokens.h"

static bool is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '$' || c == '-' || c == '+' || c == '\\';
}

// A word or a string, either after a sigil or not; a label with its colon; or one other byte.
static const char *find_token_end(const char *start, const char *limit)
{
    const char *end = start + (*start == '%' || *start == '@' || *start == '!' || *start == '#');
    if (end < limit && *end == '"') {
        const char *quote = memchr(end + 1, '"', limit - end - 1);
        end = quote ? quote + 1 : limit;
    } else {
        while (end < limit && is_word_byte(*end))
            end++;
    }
    return end == start || (end < limit && *end == ':') ? end + 1 : end;
}

static void match_bracket(InputTokens *tokens, GArray *open, InputTokenId id)
{
    static const char openers[] = "([{<";
    static const char closers[] = ")]}>";
    char lead = input_token_lead(tokens, id);
    if (strchr(openers, lead))
        g_array_append_val(open, id);
    const char *closer = strchr(closers, lead);
    if (!closer || open->len == 0)
        return;
    InputTokenId opener = g_array_index(open, InputTokenId, open->len - 1);
    if (input_token_lead(tokens, opener) != openers[closer - closers])
        return;
    g_array_set_size(open, open->len - 1);
    g_array_index(tokens->array, InputToken, opener).partner = id;
    g_array_index(tokens->array, InputToken, id).partner = opener;
}

InputTokens input_tokens_read(const char *text, gsize size)
{
    InputTokens tokens = {text, 0, g_array_new(FALSE, FALSE, sizeof(InputToken))};
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(InputTokenId));
    const char *limit = text + size;
    for (const char *next = text; next < limit;) {
        if (*next == ';') {
            while (next < limit && *next != '\n' && *next != '\r')
                next++;
        } else if (!*next || g_ascii_isspace(*next)) {
            next++;
        } else {
            InputToken token = {next - text, find_token_end(next, limit) - next, tokens.count};
            g_array_append_val(tokens.array, token);
            match_bracket(&tokens, open, tokens.count++);
            next += token.length;
        }
    }
    return tokens;
}

void input_tokens_clear(InputTokens *tokens)
{
    g_array_unref(tokens->array);
}

InputToken input_token(const InputTokens *tokens, InputTokenId id)
{
    return id >= 0 && id < tokens->count ? g_array_index(tokens->array, InputToken, id) : (InputToken){0, 0, id};
}

char input_token_lead(const InputTokens *tokens, InputTokenId id)
{
    InputToken token = input_token(tokens, id);
    return token.length ? tokens->text[token.start] : '\0';
}

bool input_token_starts(const InputTokens *tokens, InputTokenId id, const char *prefix)
{
    InputToken token = input_token(tokens, id);
    return tokens->text[token.start] == *prefix && token.length >= strlen(prefix) &&
           memcmp(tokens->text + token.start, prefix, strlen(prefix)) == 0;
}

bool input_token_is(const InputTokens *tokens, InputTokenId id, const char *word)
{
    return input_token_starts(tokens, id, word) && input_token(tokens, id).length == strlen(word);
}

bool input_token_is_any(const InputTokens *tokens, InputTokenId id, const char *words)
{
    InputToken token = input_token(tokens, id);
    while (*words) {
        gsize length = strcspn(words, " ");
        if (length == token.length && memcmp(tokens->text + token.start, words, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool input_token_opens(const InputTokens *tokens, InputTokenId id, char opener)
{
    return input_token_lead(tokens, id) == opener && input_token(tokens, id).partner > id;
}

bool input_token_starts_line(const InputTokens *tokens, InputTokenId id)
{
    if (id <= 0 || id >= tokens->count)
        return true;
    InputToken previous = input_token(tokens, id - 1);
    gsize gap = previous.start + previous.length;
    gsize size = input_token(tokens, id).start - gap;
    return memchr(tokens->text + gap, '\n', size) || memchr(tokens->text + gap, '\r', size);
}

InputTokenId input_token_skip(const InputTokens *tokens, InputTokenId id)
{
    return MAX(id, input_token(tokens, id).partner) + 1;
}

static bool starts_type(const InputTokens *tokens, InputTokenId id)
{
    InputToken token = input_token(tokens, id);
    char lead = input_token_lead(tokens, id);
    if (lead == 'i' && token.length > 1 && g_ascii_isdigit(tokens->text[token.start + 1]))
        return true;
    return lead == '%' || (lead != '(' && token.partner > id) ||
           input_token_is_any(tokens, id, "void ptr half bfloat float double x86_fp80 fp128 ppc_fp128 x86_mmx token");
}

InputTokenId input_token_skip_type(const InputTokens *tokens, InputTokenId id)
{
    if (!starts_type(tokens, id))
        return id;
    do {
        id = input_token_skip(tokens, id);
    } while (input_token_is(tokens, id, "*") || input_token_opens(tokens, id, '(') ||
             input_token_is(tokens, id, "addrspace"));
    return id;
}
