// The dumps that LLVM prints for -print-before, -print-after and -print-changed, among whatever else a compiler says.
#include "core/input/log/dumps.h"

#include "core/ir/lines.h"

enum { BUFFER_BYTES = 1 << 16, SHORT_READ_BYTES = BUFFER_BYTES / 4 };
enum { LEAST_PAUSE = 100, MOST_PAUSE = 100000, PAUSE_GROWTH = 16 }; // microseconds, and a divisor

// The legacy pass manager names the function after the stars, if at all. -print-pass-numbers puts "12-" first.
#define BANNER                                                                                            \
    "^(?:; )?\\*\\*\\* IR Dump (?:At Start|(Before|After) (?:\\d+-)?(.+?)(?: on (.+?))?"                  \
    "( omitted because no change| filtered out| \\(invalidated\\))?) \\*\\*\\*(?: \\(function: (.*)\\)| " \
    "\\(.*\\))?\\s*$"

enum { GROUP_SIDE = 1, GROUP_PASS, GROUP_UNIT, GROUP_REMARK, GROUP_LEGACY_UNIT };

typedef struct {
    InputDumpReader reader;
    gpointer data;
    GString *rest;
    GRegex *banner;
    guint line;
    InputDump *dump; // or NULL outside one
    gsize comment;   // the length of the previous line if it lists a function's attributes, or else zero
    bool in_function;
} Log;

static void clear_function(gpointer function)
{
    g_free(((InputDumpedFunction *)function)->name);
}

static void clear_dump(gpointer data)
{
    InputDump *dump = data;
    g_free(dump->pass);
    g_free(dump->unit);
    g_string_free(dump->text, TRUE);
    g_array_unref(dump->functions);
}

// Takes `pass` and `unit`.
static InputDump *new_dump(InputDumpKind kind, char *pass, char *unit, guint line)
{
    InputDump *dump = g_rc_box_new(InputDump);
    *dump = (InputDump){
        .kind = kind,
        .line = line,
        .is_module = kind == INPUT_DUMP_UNLABELLED,
        .text = g_string_new(NULL),
        .functions = g_array_new(FALSE, FALSE, sizeof(InputDumpedFunction)),
    };
    dump->pass = pass ? pass : g_strdup("");
    dump->unit = unit ? unit : g_strdup("");
    g_array_set_clear_func(dump->functions, clear_function);
    return dump;
}

InputDump *input_dump_ref(InputDump *dump)
{
    return g_rc_box_acquire(dump);
}

void input_dump_unref(InputDump *dump)
{
    g_rc_box_release_full(dump, clear_dump);
}

const InputDumpedFunction *input_dump_function(const InputDump *dump, const char *name)
{
    for (guint i = 0; i < dump->functions->len; i++) {
        const InputDumpedFunction *function = &g_array_index(dump->functions, InputDumpedFunction, i);
        if (g_str_equal(function->name, name))
            return function;
    }
    return NULL;
}

bool input_dump_arc_pass(const char *name, ArcPass *pass)
{
    // In the new pass manager, and in the legacy one, which still runs the code generator.
    static const char *const names[][2] = {
        [ARC_PASS_OPTIMIZE] = {"ObjCARCOpt", "ObjC ARC optimization"},
        [ARC_PASS_CONTRACT] = {"ObjCARCContract", "ObjC ARC contraction"},
        [ARC_PASS_EXPAND] = {"ObjCARCExpand", "ObjC ARC expansion"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (ir_starts_with(name, names[i][0]) || ir_starts_with(name, names[i][1])) {
            *pass = (ArcPass)i;
            return true;
        }
    }
    return false;
}

char *input_global_name(const char *token)
{
    if (token[1] != '"')
        return g_strndup(token + 1, strcspn(token + 1, "(), \t\r\n"));
    GString *name = g_string_new(NULL);
    for (const char *next = token + 2; *next && *next != '"'; next++) {
        if (*next == '\\' && g_ascii_isxdigit(next[1]) && g_ascii_isxdigit(next[2])) {
            g_string_append_c(name, (char)((g_ascii_xdigit_value(next[1]) * 16) + g_ascii_xdigit_value(next[2])));
            next += 2;
        } else {
            next += next[0] == '\\' && next[1] == '\\';
            g_string_append_c(name, *next);
        }
    }
    return g_string_free(name, FALSE);
}

static bool is_heading(const char *line)
{
    return ir_starts_with(line, "; ModuleID") || ir_starts_with(line, "source_filename ") ||
           ir_starts_with(line, "target triple") || ir_starts_with(line, "target datalayout");
}

static bool is_named_entity(const char *line)
{
    if (!*line || !strchr("@%!$", *line))
        return false;
    const char *end = line[1] == '"' ? line + 2 + strcspn(line + 2, "\"\n") : line;
    return ir_starts_with(end + strcspn(end, " \n"), " = ");
}

bool input_line_begins_ir(const char *line)
{
    bool names_global = line[strcspn(line, "@\n")] == '@';
    return is_heading(line) || is_named_entity(line) || ir_starts_with(line, "; Function Attrs:") ||
           ir_starts_with(line, "attributes #") || ir_starts_with(line, "module asm") ||
           (names_global && (ir_starts_with(line, "define ") || ir_starts_with(line, "declare ")));
}

static const char *skip_indentation(const char *line)
{
    return line + strspn(line, " \t\r");
}

// Machine code is dumped under a # instead of a semicolon.
static bool is_banner(const char *line)
{
    return ir_starts_with(line + (ir_starts_with(line, "; ") || ir_starts_with(line, "# ") ? 2 : 0), "*** IR ");
}

bool input_has_dumps(const char *text)
{
    for (; *text; text = ir_next_line(text))
        if (is_banner(skip_indentation(text)))
            return true;
    return false;
}

// NULL for a banner that heads no IR.
static InputDump *read_banner(const Log *log, const char *line)
{
    const char *invalidated =
        ir_starts_with(line, "*** IR Pass ") ? strstr(line + strlen("*** IR Pass "), " invalidated ***") : NULL;
    if (invalidated) {
        const char *pass = line + strlen("*** IR Pass ");
        return new_dump(INPUT_DUMP_INVALIDATED, g_strndup(pass, invalidated - pass), NULL, log->line + 1);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(log->banner, line, 0, &match))
        return NULL;
    g_autofree char *side = g_match_info_fetch(match, GROUP_SIDE);
    g_autofree char *remark = g_match_info_fetch(match, GROUP_REMARK);
    InputDumpKind kind = !side ? INPUT_DUMP_UNLABELLED : *side == 'B' ? INPUT_DUMP_BEFORE : INPUT_DUMP_AFTER;
    if (remark && *remark) {
        if (ir_starts_with(remark, " filtered"))
            return NULL;
        kind = ir_starts_with(remark, " omitted") ? INPUT_DUMP_UNCHANGED : INPUT_DUMP_INVALIDATED;
    }
    int unit = g_match_info_get_match_count(match) > GROUP_LEGACY_UNIT ? GROUP_LEGACY_UNIT : GROUP_UNIT;
    return new_dump(kind, g_match_info_fetch(match, GROUP_PASS), g_match_info_fetch(match, unit), log->line + 1);
}

static bool end_dump(Log *log, GError **error)
{
    g_autoptr(InputDump) dump = g_steal_pointer(&log->dump);
    log->in_function = false;
    log->comment = 0;
    return !dump || log->reader(dump, log->data, error);
}

static void add_line(Log *log, const char *line)
{
    InputDump *dump = log->dump;
    const char *words = skip_indentation(line);
    if (!log->in_function && ir_starts_with(words, "define ") && strchr(words, '@')) {
        InputDumpedFunction function = {input_global_name(strchr(words, '@')), dump->text->len - log->comment, 0,
                                        log->line - (log->comment > 0)};
        g_array_append_val(dump->functions, function);
        log->in_function = true;
    }
    g_string_append_c(g_string_append(dump->text, line), '\n');
    log->comment = ir_starts_with(words, "; Function Attrs:") ? strlen(line) + 1 : 0;
    if (log->in_function)
        g_array_index(dump->functions, InputDumpedFunction, dump->functions->len - 1).end = dump->text->len;
    else
        dump->is_module |= is_heading(words) || (dump->functions->len > 0 && !log->comment &&
                                                 !ir_starts_with(words, "%") && input_line_begins_ir(words));
    log->in_function &= *words != '}';
}

// Nothing marks the end of a dump but a line that cannot be IR, or the start of another module, such as opt's output.
static bool continues_dump(const Log *log, const char *words)
{
    if (log->in_function)
        return true;
    if (ir_starts_with(words, "; ModuleID"))
        return log->dump->kind != INPUT_DUMP_UNCHANGED && log->dump->kind != INPUT_DUMP_INVALIDATED &&
               log->dump->functions->len == 0;
    return !*words || *words == ';' || input_line_begins_ir(words);
}

static bool read_line(Log *log, const char *line, GError **error)
{
    log->line++;
    const char *words = skip_indentation(line);
    bool banner = is_banner(words);
    if (log->dump && (banner || !continues_dump(log, words)) && !end_dump(log, error))
        return false;
    if (banner) {
        log->dump = read_banner(log, words);
        return true;
    }
    if (!log->dump && !log->rest && input_line_begins_ir(words) && (*line != ' ' || *words != '%'))
        log->dump = new_dump(INPUT_DUMP_UNLABELLED, NULL, NULL, log->line);
    if (log->dump)
        add_line(log, line);
    else if (log->rest)
        g_string_append_c(g_string_append(log->rest, line), '\n');
    return true;
}

// Clang writes most dumps a word at a time, and reading each word as it comes would cost half of clang's time again.
// So the pipe is left to fill, for longer after each short read. That grows slowly, so a sudden burst holds clang up
// for only a small part of its time. Errors are left for the reading of the line.
static void buffer_line(GBufferedInputStream *lines, gulong *pause, GCancellable *cancellable)
{
    for (gssize count = 1; count > 0;) {
        gsize size = 0;
        const char *text = g_buffered_input_stream_peek_buffer(lines, &size);
        if (memchr(text, '\n', size))
            return;
        if (*pause > 0)
            g_usleep(*pause);
        count = g_buffered_input_stream_fill(lines, -1, cancellable, NULL);
        *pause =
            count < SHORT_READ_BYTES ? MIN(*pause + LEAST_PAUSE + (*pause / PAUSE_GROWTH), MOST_PAUSE) : *pause / 2;
    }
}

bool input_dumps_read(GInputStream *log, InputDumpReader reader, gpointer data, GString *rest,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(log);
    g_buffered_input_stream_set_buffer_size(G_BUFFERED_INPUT_STREAM(lines), BUFFER_BYTES);
    g_autoptr(GRegex) banner = g_regex_new(BANNER, G_REGEX_RAW, 0, NULL);
    Log state = {.reader = reader, .data = data, .rest = rest, .banner = banner};
    GError *failure = NULL;
    gulong pause = 0;
    for (bool more = true; more;) {
        if (!G_IS_MEMORY_INPUT_STREAM(log))
            buffer_line(G_BUFFERED_INPUT_STREAM(lines), &pause, cancellable);
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, cancellable, &failure);
        more = line && read_line(&state, line, &failure);
    }
    if (!failure)
        return end_dump(&state, error);
    g_clear_pointer(&state.dump, input_dump_unref);
    g_propagate_error(error, failure);
    return false;
}

bool input_dumps_read_text(GBytes *log, InputDumpReader reader, gpointer data, GError **error)
{
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(log);
    return input_dumps_read(stream, reader, data, NULL, NULL, error);
}
