// Keeps pages alive.
#include "core/export/figure/pages.h"

static void clear_page(gpointer data)
{
    ExportPage *page = data;
    result_unref(page->result);
    g_free((char *)page->caption);
}

GArray *export_pages_new(void)
{
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(ExportPage));
    g_array_set_clear_func(pages, clear_page);
    return pages;
}

ExportPage *export_pages_add(GArray *pages, const ExportPage *page)
{
    ExportPage copy = *page;
    result_ref(copy.result);
    copy.caption = g_strdup(page->caption);
    g_array_append_val(pages, copy);
    return &g_array_index(pages, ExportPage, pages->len - 1);
}
