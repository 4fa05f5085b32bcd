// The kinds and parts of a page, and arrays that keep pages alive.
#include "core/export/figure/page.h"

#include "core/base/read.h"

static const char *const kind_names[EXPORT_N_PAGE_KINDS] = {
    [EXPORT_PAGE_GRAPH] = "graph",       [EXPORT_PAGE_SIDE_BY_SIDE] = "side-by-side",
    [EXPORT_PAGE_MACHINES] = "machines", [EXPORT_PAGE_SOURCE_AND_GRAPH] = "source-and-graph",
    [EXPORT_PAGE_SOURCE] = "source",     [EXPORT_PAGE_DIFF] = "diff-lines",
    [EXPORT_PAGE_TITLE] = "title",       [EXPORT_PAGE_TEXT] = "text",
};
// In the order of their bits.
static const char *const part_names[] = {"title", "legend", "rationale", "plot", "top-down", "bottom-up"};

const char *export_page_kind_name(ExportPageKind kind)
{
    return kind_names[kind];
}

bool export_page_kind_parse(const char *name, ExportPageKind *kind)
{
    for (ExportPageKind each = 0; each < EXPORT_N_PAGE_KINDS; each++) {
        if (g_str_equal(name, kind_names[each])) {
            *kind = each;
            return true;
        }
    }
    return false;
}

bool export_page_needs_result(ExportPageKind kind)
{
    return kind != EXPORT_PAGE_MACHINES && kind != EXPORT_PAGE_TITLE && kind != EXPORT_PAGE_TEXT;
}

bool export_page_has_graph(ExportPageKind kind)
{
    return kind == EXPORT_PAGE_GRAPH || kind == EXPORT_PAGE_SIDE_BY_SIDE || kind == EXPORT_PAGE_SOURCE_AND_GRAPH;
}

bool export_page_has_source(ExportPageKind kind)
{
    return kind == EXPORT_PAGE_SOURCE || kind == EXPORT_PAGE_SOURCE_AND_GRAPH;
}

char *export_parts_to_string(ExportParts parts)
{
    GString *text = g_string_new(NULL);
    for (guint bit = 0; bit < G_N_ELEMENTS(part_names); bit++)
        if (parts & 1U << bit)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "", part_names[bit]);
    return g_string_free(text, FALSE);
}

bool export_parts_parse(const char *text, ExportParts *parts, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    *parts = 0;
    for (char **name = names; *name; name++) {
        guint bit = 0;
        while (bit < G_N_ELEMENTS(part_names) && !g_str_equal(g_strstrip(*name), part_names[bit]))
            bit++;
        if (bit == G_N_ELEMENTS(part_names)) {
            g_set_error_literal(
                error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "the parts that can be hidden are title, legend, rationale, plot, top-down and bottom-up");
            return false;
        }
        *parts |= 1U << bit;
    }
    return true;
}

GPtrArray *export_source_lines(const char *file_text)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **split =
        base_split_lines(file_text + (g_str_has_prefix(file_text, "\uFEFF") ? strlen("\uFEFF") : 0));
    for (char **line = split; *line; line++)
        g_ptr_array_add(lines, g_strchomp(*line));
    return lines;
}

char *export_source_excerpt(const Result *result, const GPtrArray *lines)
{
    IrLocation start = result->input->info.location;
    guint last = start.line;
    for (IrValueId id = 0; id < (IrValueId)result->input->info.n_loaded; id++) {
        IrLocation location = ir_value(result->input, id)->location;
        last = MAX(last, location.file == start.file ? location.line : 0);
    }
    if (start.line == 0 || last > lines->len)
        return NULL;
    // The closing brace has no instruction when the last statement returns.
    last += last < lines->len && *(const char *)lines->pdata[last] == '}';
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint line = start.line; line <= last; line++)
        g_string_append(g_string_append(text, lines->pdata[line - 1]), line < last ? "\n" : "");
    return g_utf8_make_valid(text->str, -1);
}

static void clear_page(gpointer data)
{
    ExportPage *page = data;
    g_clear_pointer(&page->result, result_unref);
    g_free((char *)page->caption);
    g_free((char *)page->title);
    g_free((char *)page->text);
    g_free((char *)page->speaker_notes);
    g_free((char *)page->source);
    g_clear_pointer(&page->notes, g_array_unref);
}

GArray *export_pages_new(void)
{
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(ExportPage));
    g_array_set_clear_func(pages, clear_page);
    return pages;
}

GArray *export_pages_copy(const GArray *pages)
{
    GArray *copy = export_pages_new();
    for (guint i = 0; pages && i < pages->len; i++)
        export_pages_add(copy, export_pages_nth(pages, i));
    return copy;
}

// Empty text is the same as none.
static char *copy_text(const char *text)
{
    return text && *text ? g_strdup(text) : NULL;
}

ExportPage *export_pages_insert(GArray *pages, guint index, const ExportPage *page)
{
    ExportPage copy = *page;
    copy.result = page->result ? result_ref(page->result) : NULL;
    copy.caption = copy_text(page->caption);
    copy.title = copy_text(page->title);
    copy.text = copy_text(page->text);
    copy.speaker_notes = copy_text(page->speaker_notes);
    copy.source = copy_text(page->source);
    copy.notes = page->notes ? g_array_ref(page->notes) : NULL;
    g_array_insert_val(pages, index, copy);
    return export_pages_nth(pages, index);
}

ExportPage *export_pages_add(GArray *pages, const ExportPage *page)
{
    return export_pages_insert(pages, pages->len, page);
}

void export_pages_add_story(GArray *pages, const ExportPage *page)
{
    const ExportPage whole = *page;
    IrValueId selection = whole.view.selection;
    g_autoptr(GArray) story_steps =
        explain_story(whole.result, selection == IR_NO_VALUE ? NULL : result_verdict(whole.result, selection));
    for (guint i = 0; i < story_steps->len; i++) {
        const ExplainStoryStep *story_step = &g_array_index(story_steps, ExplainStoryStep, i);
        ExportPage step = whole;
        step.view = graph_view_at_story_step(&whole.view, story_step);
        step.caption = story_step->caption;
        export_pages_add(pages, &step);
    }
}
