// A page in words, for a screen reader.
#include "core/export/figure/figure-private.h"

#include <math.h>

char *export_figure_summary(const ExportFigure *figure, guint page)
{
    const ExportComposedPage *composed = export_figure_page(figure, page);
    const char *parts[] = {composed->title, composed->subtitle, composed->page->text, composed->caption};
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && *parts[i])
            g_string_append_printf(words, "%s%s", words->len > 0 ? "\n" : "", parts[i]);
    return g_string_free(words, FALSE);
}

char *export_figure_words(const ExportFigure *figure, guint page)
{
    g_autoptr(GraphList) list = export_figure_draw(figure, page, INFINITY);
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        if (shape->kind == GRAPH_TEXT)
            g_string_append_printf(words, "%s%s", words->len > 0 ? " " : "", shape->text.string);
    }
    return g_string_free(words, FALSE);
}
