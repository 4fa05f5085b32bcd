// IR as it comes out of an issue, an e-mail or a terminal.
#include "core/input/paste/clean.h"

#include "core/base/read.h"
#include "core/input/file.h"
#include "core/input/log/dumps.h"
#include "core/ir/lines.h"

enum { DIAGNOSED_BYTES = 200 };

// The length of the colour code here, or of the "ESC ( B" that `tput sgr0` puts before one. Zero when there is none.
static gsize escape_length(const char *text)
{
    if (ir_starts_with(text, "\033(B"))
        return 3;
    gsize length = ir_starts_with(text, "\033[") ? 2 + strspn(text + 2, "0123456789;:") : 0;
    return length && g_ascii_isalpha(text[length]) ? length + 1 : 0;
}

static gsize no_break_space_length(const char *text)
{
    static const char *const spaces[] = {"\u00a0", "\u2007", "\u202f", INPUT_BOM};
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (ir_starts_with(text, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

static GString *clean_characters(const char *text, gsize size)
{
    GString *out = g_string_sized_new(size);
    bool in_string = false;
    for (const char *end = text + size; text < end;) {
        gsize space = !in_string && (guchar)*text > 127 ? no_break_space_length(text) : 0;
        gsize escape = *text == '\033' ? escape_length(text) : 0;
        bool ends_line = base_ends_line(text, end);
        if (!escape)
            g_string_append_c(out, ends_line ? '\n' : space ? ' ' : *text);
        in_string = !ends_line && in_string != (*text == '"');
        text += MAX(1, space + escape);
    }
    return out;
}

static char *next_line(char *line)
{
    return line + (ir_next_line(line) - line);
}

static void blank(char *start, const char *end)
{
    for (; start < end; start++)
        if (*start != '\n')
            *start = ' ';
}

static gsize quote_length(const char *line)
{
    return line[strspn(line, " \t")] == '>' ? strspn(line, "> \t") : 0;
}

static bool begins_ir(const char *line)
{
    return input_line_begins_ir(line + strspn(line, "> \t"));
}

// Quote marks are stripped only when there is no unquoted IR.
static void unquote(char *text)
{
    bool own = false;
    for (const char *line = text; *line && !own; line = ir_next_line(line))
        own = !quote_length(line) && begins_ir(line);
    bool quoted = false;
    for (const char *line = text; *line && !own && !quoted; line = ir_next_line(line))
        quoted = begins_ir(line);
    for (char *line = text; *line && (own || quoted); line = next_line(line)) {
        gsize quote = quote_length(line);
        blank(line, (quote > 0) == quoted ? line + quote : ir_next_line(line));
    }
}

static bool is_fence(const char *line)
{
    line += strspn(line, " \t");
    return ir_starts_with(line, "```") || ir_starts_with(line, "~~~");
}

// Keeps only the fenced blocks that have IR, if there are any.
static void unfence(char *text)
{
    char *unwanted = text;
    char *line = text;
    while (*line) {
        bool opens = is_fence(line);
        line = next_line(line);
        if (!opens)
            continue;
        char *start = line;
        bool has_ir = false;
        for (; *line && !is_fence(line); line = next_line(line))
            has_ir |= begins_ir(line);
        if (has_ir) {
            blank(unwanted, start);
            unwanted = line;
        }
        line = next_line(line);
    }
    if (unwanted != text)
        blank(unwanted, line);
}

GBytes *input_paste_clean(GBytes *pasted)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(pasted, &size);
    GString *clean = clean_characters(size ? text : "", size);
    unquote(clean->str);
    unfence(clean->str);
    return g_string_free_to_bytes(clean);
}

const char *input_paste_diagnose(const char *text, guint line)
{
    static const char diff[] = "this is a diff, not IR; give the text before or after the change";
    static const struct {
        const char *pattern;
        const char *diagnosis;
    } forms[] = {
        {"^(diff |Index: |@@ |[-+]( |--|\\+\\+|define |declare |;))", diff},
        {"^\\s*\\d+(\\s*$|[:.)]?\\s*(\\|\\s*)?(define |declare |target |source_filename |[;@%]))",
         "the lines start with line numbers; take those away"},
        {"^\\s*(\\S+ ){0,3}\\S*([$%]|❯) [\\w./]|^\\S+@\\S+# ", "this line is a shell prompt; take it away"},
    };
    if (strstr(text, "\n@@ -"))
        return diff;
    for (; line > 1 && *text; line--)
        text = ir_next_line(text);
    g_autofree char *start = g_strndup(text, MIN(strcspn(text, "\n"), DIAGNOSED_BYTES));
    for (gsize i = 0; i < G_N_ELEMENTS(forms) && !begins_ir(start); i++)
        if (g_regex_match_simple(forms[i].pattern, start, G_REGEX_RAW, 0))
            return forms[i].diagnosis;
    return NULL;
}
