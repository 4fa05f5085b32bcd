// A source file's text, and for each of its lines the instructions and ARC calls that came from it.
#include "ui/model/source-index.h"

#include "core/base/read.h"
#include "core/input/file.h"
#include "core/input/locations.h"
#include "ui/widgets/code-view.h"

static const char *last_part(const char *path)
{
    const char *separator = strrchr(path, G_DIR_SEPARATOR);
    return separator ? separator + 1 : path;
}

bool ui_is_in_source(const InputDocument *document, IrLocation location)
{
    return location.line > 0 &&
           g_str_equal(last_part(ir_text(document->ir, location.file)), last_part(document->source_path));
}

static void line_free(gpointer data)
{
    g_array_unref(((UiSourceLine *)data)->calls);
    g_free(data);
}

static UiSourceLine *ensure_line(UiSourceIndex *index, guint number, UiSourcePlace place)
{
    UiSourceLine *line = g_hash_table_lookup(index->lines, GUINT_TO_POINTER(number));
    if (!line) {
        line = g_new(UiSourceLine, 1);
        *line = (UiSourceLine){.first = place, .calls = g_array_new(FALSE, FALSE, sizeof(UiSourcePlace))};
        g_hash_table_insert(index->lines, GUINT_TO_POINTER(number), line);
    }
    return line;
}

static void add_function(UiSourceIndex *index, const InputDocument *document, const Result *result)
{
    g_autoptr(GArray) locations = input_locate(result->input);
    for (IrValueId id = 0; (guint)id < locations->len; id++) {
        InputLocation at = g_array_index(locations, InputLocation, id);
        const ResultVerdict *verdict = result_verdict(result, id);
        if (!ui_is_in_source(document, at.location) || (at.approximate && !verdict))
            continue;
        UiSourcePlace place = {result->id, id};
        UiSourceLine *line = ensure_line(index, at.location.line, place);
        if (verdict && !verdict->marker) {
            g_array_append_val(line->calls, place);
            line->fates[verdict->fate]++;
            line->approximate |= at.approximate;
        }
    }
}

UiSourceIndex *ui_source_index_new(const InputDocument *document, Result *current, GCancellable *cancellable,
                                   GError **error)
{
    g_autoptr(GBytes) bytes = document->ir->edited_source
                                  ? g_bytes_ref(document->ir->edited_source)
                                  : base_read_file(document->source_path, INPUT_MAX_TEXT_MB, error);
    if (!bytes)
        return NULL;
    g_autoptr(UiSourceIndex) index = g_new(UiSourceIndex, 1);
    *index = (UiSourceIndex){ui_decode_text(bytes, NULL), g_hash_table_new_full(NULL, NULL, NULL, line_free)};
    for (IrFunctionId id = 0; (guint)id < document->ir->functions->len; id++) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        g_autoptr(Result) result =
            id == current->id ? result_ref(current) : explain_result_new(explain_module_of(current), id, NULL);
        add_function(index, document, result);
    }
    return g_steal_pointer(&index);
}

void ui_source_index_free(UiSourceIndex *index)
{
    g_free(index->text);
    g_hash_table_unref(index->lines);
    g_free(index);
}

const UiSourceLine *ui_source_index_line(const UiSourceIndex *index, guint line)
{
    return g_hash_table_lookup(index->lines, GUINT_TO_POINTER(line));
}
