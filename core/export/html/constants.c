// Writes the script's constants.
#include "core/export/html/constants.h"

#include "core/explain/text/glossary.h"
#include "core/export/figure/figure-private.h"
#include "core/export/html/shapes.h"
#include "core/export/json/stream.h"

#include <math.h>

enum { WIDEST_ENTRY = 350 };

static void append_legend(GString *script)
{
    g_autoptr(GraphMetrics) metrics = graph_metrics_new();
    g_string_append(script, "const LEGEND = [");
    for (guint i = 0; i < EXPORT_N_KEYS; i++) {
        g_autoptr(GraphList) list = graph_list_new();
        ExportColumn column = {list, metrics, .width = WIDEST_ENTRY};
        ExportLegendKey key = export_nth_legend_key(i);
        double width = export_draw_key(&column, key);
        GString *svg = g_string_new(NULL);
        html_append_svg(svg, list, (GraphRect){-1, 0, ceil(width) + 1, column.y}, metrics, "");
        export_json_open_array(script, NULL);
        export_json_put_int(script, NULL, key);
        export_json_put_taken(script, NULL, g_string_free(svg, FALSE));
        export_json_close_array(script);
    }
    g_string_append(script, "];\n");
}

void html_append_constants(GString *script)
{
    g_string_append(script, "const RULES = {");
    for (JournalReason reason = REASON_NONE + 1; reason < REASON_COUNT; reason++)
        export_json_put_string(script, explain_glossary_reason(reason)->name, explain_glossary_reason(reason)->text);
    g_string_append(script, "};\n");
    append_legend(script);
}
