// Matches the lines of two dumps of a function without their numbers, and then gives the later one the earlier's.
#include "core/input/log/renumber.h"

#include "core/base/line-diff.h"
#include "core/ir/lines.h"

// Not within quotes, and not a pointer to an unnamed type, which older LLVMs write as %0*.
#define NUMBER "\"[^\"\\n]*\"(*SKIP)(*FAIL)|(?<=%)\\d+(?![-\\w$.*])|^\\d+(?=:)"

// The number of the value or block that a line defines, or NULL.
static char *defined_number(const char *line)
{
    const char *start = line + strspn(line, " %");
    gsize length = strspn(start, G_CSET_DIGITS);
    return length > 0 && (start[length] == ':' || ir_starts_with(start + length, " =")) ? g_strndup(start, length)
                                                                                        : NULL;
}

// Parameters and the entry block are defined by no line, and keep their numbers.
static gboolean append_name(const GMatchInfo *match, GString *out, gpointer names)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    const char *name = g_hash_table_lookup(names, number);
    g_string_append(out, name ? name : number);
    return FALSE;
}

char *input_keep_numbers(const char *before, const char *after)
{
    g_autoptr(GRegex) regex = g_regex_new(NUMBER, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *masked_before = g_regex_replace_literal(regex, before, -1, 0, "0", 0, NULL);
    g_autofree char *masked_after = g_regex_replace_literal(regex, after, -1, 0, "0", 0, NULL);
    g_autoptr(GArray) lines = base_line_diff(masked_before, masked_after);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *old = before, *new = after;
    for (guint i = 0; i < lines->len; i++) {
        BaseLineKind kind = g_array_index(lines, BaseLine, i).kind;
        char *number = kind == BASE_LINE_REMOVED ? NULL : defined_number(new);
        if (number)
            g_hash_table_insert(names, number,
                                kind == BASE_LINE_SAME ? defined_number(old) : g_strconcat("new.", number, NULL));
        old = kind == BASE_LINE_ADDED ? old : ir_next_line(old);
        new = kind == BASE_LINE_REMOVED ? new : ir_next_line(new);
    }
    return g_regex_replace_eval(regex, after, -1, 0, 0, append_name, names, NULL);
}
