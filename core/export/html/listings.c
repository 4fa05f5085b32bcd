// Finds a function's source, and lists it and its IR.
#include "core/export/html/listings.h"

#include "core/base/read.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/html/html.h"
#include "core/export/json/writer.h"
#include "core/input/overwrite.h"
#include "core/result/diff.h"

enum { MAX_SOURCE_MEGABYTES = 64 };

// IR can name any file as its source, and a page is made to be sent to others. So only a source file is read.
char *html_read_source_file(const InputDocument *document)
{
    const char *path = document->source_path;
    g_autoptr(GBytes) bytes = document->ir->edited_source ? g_bytes_ref(document->ir->edited_source)
                              : path && input_kind_of_path(path) == INPUT_KIND_SOURCE
                                  ? base_read_file(path, MAX_SOURCE_MEGABYTES, NULL)
                                  : NULL;
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

char *html_find_source(const InputDocument *document, const char *text, const Result *result)
{
    IrText file = result->input->info.location.file;
    if (!text || !document->source_path || file == IR_NO_TEXT)
        return NULL;
    g_autofree char *named = g_path_get_basename(ir_text(result->module, file));
    g_autofree char *read = g_path_get_basename(document->source_path);
    return g_str_equal(named, read) ? export_source_excerpt(result, text) : NULL;
}

static JsonArray *add_listing(JsonArray *listings, const char *title)
{
    JsonObject *listing = json_object_new();
    json_array_add_object_element(listings, listing);
    json_object_set_string_member(listing, "title", title);
    return export_json_add_array(listing, "rows");
}

static JsonArray *add_line(JsonArray *rows, const char *margin, const char *text)
{
    JsonArray *row = export_json_add_row(rows);
    json_array_add_string_element(row, margin);
    json_array_add_string_element(row, text);
    return row;
}

// Only calls can be selected or be evidence often enough to be worth their ids.
static void list_source(const Result *result, const char *source, JsonArray *rows)
{
    guint first = result->input->info.location.line;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint count = 0;
    for (; lines[count]; count++) {
        g_autofree char *number = g_strdup_printf("%u", first + count);
        add_line(rows, number, lines[count]);
    }
    for (IrValueId id = 0; id < (IrValueId)result->input->info.n_loaded; id++) {
        const IrValue *value = ir_value(result->input, id);
        guint line = result->lines.of_value[id];
        // Clang gives the retain of a parameter no line.
        line = line == 0 && value->block == IR_ENTRY_BLOCK ? first : line;
        if (line - first < count && (ir_has_callee(value) || value->opcode == IR_OP_STORE))
            json_array_add_int_element(json_array_get_array_element(rows, line - first), id);
    }
}

static void list_instruction(const Result *result, const IrFunction *function, IrValueId id, const char *margin,
                             JsonArray *rows)
{
    g_autofree char *exact = explain_exact(result->module, function, id);
    g_autofree char *text = g_strconcat("  ", exact, NULL);
    const ResultVerdict *verdict = result_verdict(result, id);
    json_array_add_int_element(add_line(rows, margin, text), verdict ? verdict->call : id);
}

static void list_diff(const Result *result, JsonArray *rows)
{
    g_autoptr(ResultDiff) diff = result_diff_new(result, result->start, result->end);
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        if (result_diff_is_header(row)) {
            g_autofree char *name = explain_block_name(result->module, result->union_cfg, row->block);
            g_autofree char *label = g_strconcat(name, ":", NULL);
            add_line(rows, "", label);
            continue;
        }
        bool same = row->kind <= RESULT_DIFF_TOUCHED;
        if (row->before != IR_NO_VALUE)
            list_instruction(result, diff->before, row->before, same ? "" : "−", rows);
        if (row->after != IR_NO_VALUE && !same)
            list_instruction(result, diff->after, row->after, "+", rows);
    }
}

void html_add_listings(const HtmlViewer *viewer, JsonArray *listings)
{
    const ExportPage *page = viewer->page;
    if (page->source)
        list_source(page->result, page->source, add_listing(listings, "Source"));
    if (!page->source || viewer->thorough)
        list_diff(page->result, add_listing(listings, "IR"));
}
