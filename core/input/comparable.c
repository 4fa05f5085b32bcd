// A printed module in a form that can be compared line by line with another version of itself.
#include "core/input/comparable.h"

#include "core/base/line-diff.h"
#include "core/ir/lines.h"

enum { CONTEXT_LINES = 3 };

#define DIGITS "0123456789"

// What is between the braces of each `attributes #N = { … }`. LLVM prints them in the order of their numbers.
static GPtrArray *read_groups(const char *text)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
    for (const char *line = text; *line; line = ir_next_line(line)) {
        if (!ir_starts_with(line, "attributes #"))
            continue;
        // In a log, the line may be cut short.
        const char *start = line + strcspn(line, "{\n");
        start += *start == '{';
        gsize length = strcspn(start, "\n");
        g_ptr_array_add(groups, g_strstrip(g_strndup(start, length - (length > 0))));
    }
    return groups;
}

static void append_line(GString *out, const char *line, const GPtrArray *groups)
{
    gsize start = out->len;
    while (*line && *line != '\n' && *line != ';') {
        const char *next = line + 1;
        if (*line == '"') {
            next += strcspn(next, "\"\n");
            next += *next == '"';
            g_string_append_len(out, line, next - line);
        } else if (ir_starts_with(line, ", !dbg !") || ir_starts_with(line, " !dbg !")) {
            next = strchr(line, 'g') + strlen("g !");
            next += strspn(next, DIGITS);
        } else if (*line == '!' && g_ascii_isdigit(*next)) {
            next += strspn(next, DIGITS);
            g_string_append(out, "!N");
        } else if (*line == '#' && g_ascii_isdigit(*next) && g_ascii_strtoull(next, NULL, 10) < groups->len) {
            g_string_append(out, groups->pdata[g_ascii_strtoull(next, NULL, 10)]);
            next += strspn(next, DIGITS);
        } else {
            g_string_append_c(out, *line);
        }
        line = next;
    }
    while (out->len > start && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

// How a definition's line names the function, in quotes or not.
static char *spell(const char *name, bool quoted)
{
    GString *spelled = g_string_new(quoted ? "@\"" : "@");
    for (; *name; name++) {
        if (g_ascii_isprint(*name) && *name != '"')
            g_string_append_printf(spelled, *name == '\\' ? "%c\\" : "%c", *name);
        else
            g_string_append_printf(spelled, "\\%02X", (guchar)*name);
    }
    return g_string_free(g_string_append(spelled, quoted ? "\"(" : "("), FALSE);
}

static const char *find_definition(const char *text, const char *function)
{
    g_autofree char *plain = spell(function, false);
    g_autofree char *quoted = spell(function, true);
    for (; *text; text = ir_next_line(text)) {
        const char *name = text + strcspn(text, "@\n");
        if (ir_starts_with(text, "define ") && (ir_starts_with(name, plain) || ir_starts_with(name, quoted)))
            break;
    }
    return text;
}

static bool is_left_out(const char *line)
{
    return *line == ';' || *line == '!' || ir_starts_with(line, "attributes #") ||
           ir_starts_with(line + strspn(line, " "), "#dbg_");
}

char *input_comparable_text(GBytes *printed, const char *function)
{
    const char *text = g_bytes_get_data(printed, NULL);
    g_autoptr(GPtrArray) groups = read_groups(text);
    GString *out = g_string_new(NULL);
    for (const char *line = function ? find_definition(text, function) : text; *line; line = ir_next_line(line)) {
        if (!is_left_out(line))
            append_line(out, line, groups);
        if (function && *line == '}')
            break;
    }
    return g_string_free(out, FALSE);
}

GPtrArray *input_comparable_definitions(GBytes *printed)
{
    GPtrArray *definitions = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = input_comparable_text(printed, NULL);
    const char *start = NULL;
    for (const char *line = text; *line; line = ir_next_line(line)) {
        if (ir_starts_with(line, "define "))
            start = line;
        else if (start && *line == '}')
            g_ptr_array_add(definitions, g_strndup(start, line + 2 - start));
    }
    return definitions;
}

static gboolean append_number(const GMatchInfo *match, GString *out, gpointer numbers)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (!g_hash_table_contains(numbers, name))
        g_hash_table_insert(numbers, g_strdup(name), GUINT_TO_POINTER(g_hash_table_size(numbers)));
    g_string_append_printf(out, "%%%u", GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name)));
    return FALSE;
}

// The number that makes a new value's name unique depends on what earlier passes did to the function.
static char *number_local_names(const char *text)
{
    g_autoptr(GRegex) name = g_regex_new("(?|%([-\\w$.]+)|^([-\\w$.]+):)", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_regex_replace_eval(name, text, -1, 0, 0, append_number, numbers, NULL);
}

// A recorded call states its callee's memory effects, but not while it has an attached call, which hides them. So one
// that loses its attached call, to become a tail call, has them only in the compiler's result.
static char *without_incidentals(const char *text)
{
    g_autoptr(GRegex) effects =
        g_regex_new("^(  %\\S+ = tail call .*) memory\\([^)]*\\)", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *numbered = number_local_names(text);
    return g_regex_replace(effects, numbered, -1, 0, "\\1", 0, NULL);
}

static bool differ_only_in_incidentals(const char *theirs, const char *ours)
{
    g_autofree char *their_plain = without_incidentals(theirs);
    g_autofree char *our_plain = without_incidentals(ours);
    return g_str_equal(their_plain, our_plain);
}

char *input_comparable_difference(const char *producer, const char *theirs, const char *ours)
{
    if (g_str_equal(theirs, ours) || differ_only_in_incidentals(theirs, ours))
        return g_strdup("");
    g_autoptr(GArray) lines = base_line_diff(theirs, ours);
    g_autofree char *changes = base_line_diff_unified(lines, CONTEXT_LINES);
    g_autofree char *diff = g_strdup_printf("--- %s\n+++ arcscope\n%s", producer, changes);
    return g_strchomp(g_utf8_make_valid(diff, -1));
}
