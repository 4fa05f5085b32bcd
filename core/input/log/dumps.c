// The dumps that LLVM prints for -print-before and -print-after, among whatever else a compiler says.
#include "core/input/log/dumps.h"

#include "core/ir/lines.h"

enum { BUFFER_BYTES = 1 << 16 };

typedef struct {
    InputDumpReader reader;
    gpointer data;
    GRegex *banner;
    GStrv heading; // the banner's groups, or NULL outside a dump
    GString *text;
    bool in_function;
} Log;

// Nothing marks the end of a dump but a line that cannot be IR.
static bool is_top_level_ir(const char *line)
{
    static const char *const starts[] = {"define ", "declare ",         "attributes #",
                                         "target ", "source_filename ", "module asm"};
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        if (ir_starts_with(line, starts[i]))
            return true;
    return strchr(";@%!$", *line) != NULL;
}

static bool end_dump(Log *log, GError **error)
{
    g_auto(GStrv) heading = g_steal_pointer(&log->heading);
    if (!heading)
        return true;
    g_autoptr(GBytes) text = g_bytes_new_static(log->text->str, log->text->len);
    InputDump dump = {g_str_equal(heading[1], "Before") ? INPUT_DUMP_BEFORE : INPUT_DUMP_AFTER, heading[2], heading[3],
                      text};
    bool taken = log->reader(&dump, log->data, error);
    g_string_truncate(log->text, 0);
    return taken;
}

static bool read_line(Log *log, const char *line, GString *rest, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    bool banner = strstr(line, "*** IR Dump ") && g_regex_match(log->banner, line, 0, &match);
    if (banner || !(log->in_function || is_top_level_ir(line))) {
        if (!end_dump(log, error))
            return false;
    }
    if (banner)
        log->heading = g_match_info_fetch_all(match);
    else
        g_string_append_c(g_string_append(log->heading ? log->text : rest, line), '\n');
    log->in_function = !banner && log->heading && (log->in_function ? *line != '}' : ir_starts_with(line, "define "));
    return true;
}

bool input_dumps_read(GInputStream *log, InputDumpReader reader, gpointer data, GString *rest, GError **error)
{
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(log);
    g_buffered_input_stream_set_buffer_size(G_BUFFERED_INPUT_STREAM(lines), BUFFER_BYTES);
    g_autoptr(GRegex) banner =
        g_regex_new("^(?:; )?\\*\\*\\* IR Dump (Before|After) (\\S+) on (.*) \\*\\*\\*$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Log state = {reader, data, banner, NULL, text, false};
    GError *failure = NULL;
    for (bool more = true; more;) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, &failure);
        more = line && read_line(&state, line, rest, &failure);
    }
    if (!failure)
        return end_dump(&state, error);
    g_strfreev(state.heading);
    g_propagate_error(error, failure);
    return false;
}
