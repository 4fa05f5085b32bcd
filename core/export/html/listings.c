// Finds a function's source, and lists it and its IR.
#include "core/export/html/listings.h"

#include "core/base/read.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/html/html.h"
#include "core/export/json/stream.h"
#include "core/input/overwrite.h"
#include "core/result/diff.h"

enum { MAX_SOURCE_MEGABYTES = 64 };

// IR can name any file as its source, and a page is made to be sent to others. So only a source file is read.
GPtrArray *html_read_source_file(const InputDocument *document)
{
    const char *path = document->source_path;
    g_autoptr(GBytes) bytes = document->ir->edited_source ? g_bytes_ref(document->ir->edited_source)
                              : path && input_kind_of_path(path) == INPUT_KIND_SOURCE
                                  ? base_read_file(path, MAX_SOURCE_MEGABYTES, NULL)
                                  : NULL;
    g_autofree char *text = bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    return text ? export_source_lines(text) : NULL;
}

char *html_find_source(const InputDocument *document, const GPtrArray *lines, const Result *result)
{
    IrText file = result->input->info.location.file;
    if (!lines || !document->source_path || file == IR_NO_TEXT)
        return NULL;
    g_autofree char *named = g_path_get_basename(ir_text(result->module, file));
    g_autofree char *read = g_path_get_basename(document->source_path);
    return g_str_equal(named, read) ? export_source_excerpt(result, lines) : NULL;
}

static void open_listing(GString *data, const char *title)
{
    export_json_open_object(data, NULL);
    export_json_put_string(data, "title", title);
    export_json_open_array(data, "rows");
}

static void close_listing(GString *data)
{
    export_json_close_array(data);
    export_json_close_object(data);
}

// `ids` is the inside of a JSON array.
static void put_line(GString *data, const char *margin, const char *text, const char *ids)
{
    export_json_open_array(data, NULL);
    export_json_put_string(data, NULL, margin);
    export_json_put_string(data, NULL, text);
    if (*ids)
        export_json_put(data, NULL, ids);
    export_json_close_array(data);
}

// Only calls can be selected or be evidence often enough to be worth their ids.
static void list_source(const Result *result, const char *source, GString *data)
{
    guint first = result->input->info.location.line;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint count = g_strv_length(lines);
    g_autofree GString **ids = g_new(GString *, count);
    for (guint i = 0; i < count; i++)
        ids[i] = g_string_new(NULL);
    for (IrValueId id = 0; id < (IrValueId)result->input->info.n_loaded; id++) {
        const IrValue *value = ir_value(result->input, id);
        guint line = result->lines.of_value[id];
        // Clang gives the retain of a parameter no line.
        line = line == 0 && value->block == IR_ENTRY_BLOCK ? first : line;
        if (line - first < count && (ir_has_callee(value) || value->opcode == IR_OP_STORE))
            export_json_put_int(ids[line - first], NULL, id);
    }
    open_listing(data, "Source");
    for (guint i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%u", first + i);
        g_autofree char *listed = g_string_free(ids[i], FALSE);
        put_line(data, number, lines[i], listed);
    }
    close_listing(data);
}

static void list_instruction(const Result *result, const IrFunction *function, IrValueId id, const char *margin,
                             GString *data)
{
    g_autofree char *exact = explain_exact(result->module, function, id);
    const ResultVerdict *verdict = result_verdict(result, id);
    g_autofree char *text = g_strconcat("  ", exact, NULL);
    g_autofree char *ids = g_strdup_printf("%d", verdict ? verdict->call : id);
    put_line(data, margin, text, ids);
}

static void list_diff(const Result *result, GString *data)
{
    g_autoptr(ResultDiff) diff = result_diff_new(result, result->start, result->end);
    open_listing(data, "IR");
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        if (result_diff_is_header(row)) {
            g_autofree char *name = explain_block_name(result->module, result->union_cfg, row->block);
            g_autofree char *label = g_strconcat(name, ":", NULL);
            put_line(data, "", label, "");
            continue;
        }
        bool same = row->kind <= RESULT_DIFF_TOUCHED;
        if (row->before != IR_NO_VALUE)
            list_instruction(result, diff->before, row->before, same ? "" : "−", data);
        if (row->after != IR_NO_VALUE && !same)
            list_instruction(result, diff->after, row->after, "+", data);
    }
    close_listing(data);
}

void html_put_listings(const HtmlViewer *viewer, GString *data)
{
    const ExportPage *page = viewer->page;
    export_json_open_array(data, "listings");
    if (page->source)
        list_source(page->result, page->source, data);
    if (!page->source || viewer->thorough)
        list_diff(page->result, data);
    export_json_close_array(data);
}
