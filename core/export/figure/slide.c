// What every slide has, a title and a caption; and the slides that have only words.
#include "core/export/figure/figure-private.h"

#include <math.h>

enum {
    TOP = 26,
    GAP = 14,
    CAPTION_PADDING = 18,
    BULLET_INDENT = 36,
    INNER_WIDTH = EXPORT_SLIDE_WIDTH - 2 * EXPORT_SLIDE_MARGIN
};

#define LINE_SPACING 1.3
#define TITLE_FONT ((GraphFont){GRAPH_SANS_BOLD, 34})
#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 24})
#define TEXT_SIZE 36

typedef struct {
    GraphFont font;
    GStrv lines;
    double height;
} Paragraph;

static void clear_paragraph(Paragraph *paragraph)
{
    g_strfreev(paragraph->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paragraph, clear_paragraph)

// Shrinks to `least` to fit in `wanted` lines. Past `most` lines it is cut.
static Paragraph fit(const GraphMetrics *metrics, GraphFont font, double least, const char *text, guint wanted,
                     guint most)
{
    GStrv lines = graph_text_wrap(metrics, font, text, INNER_WIDTH);
    while (g_strv_length(lines) > wanted && font.size - 1 >= least) {
        font.size--;
        g_strfreev(lines);
        lines = graph_text_wrap(metrics, font, text, INNER_WIDTH);
    }
    guint count = g_strv_length(lines);
    if (count > most) {
        g_autofree char *rest = g_strjoinv(" ", lines + most - 1);
        for (guint i = most - 1; i < count; i++)
            g_clear_pointer(&lines[i], g_free);
        lines[most - 1] = graph_text_ellipsize(metrics, font, rest, INNER_WIDTH);
    }
    return (Paragraph){font, lines, MIN(count, most) * round(font.size * LINE_SPACING)};
}

static void draw_paragraph(GraphList *list, const Paragraph *paragraph, double top, GraphAlign align, GraphColor color)
{
    double height = round(paragraph->font.size * LINE_SPACING);
    GraphPoint at = {align == GRAPH_ALIGN_START ? EXPORT_SLIDE_MARGIN : EXPORT_SLIDE_WIDTH / 2, top + height / 2};
    for (char **line = paragraph->lines; *line; line++, at.y += height)
        if (**line)
            graph_list_text(list, at, align, paragraph->font, color, *line);
}

// Gives the top of its band.
static double draw_caption(GraphList *list, const GraphMetrics *metrics, const char *text)
{
    if (!text)
        return EXPORT_SLIDE_HEIGHT - GAP;
    g_auto(Paragraph) caption = fit(metrics, CAPTION_FONT, EXPORT_SLIDE_MIN_SIZE + 2, text, 2, 5);
    double top = EXPORT_SLIDE_HEIGHT - caption.height - 2 * CAPTION_PADDING;
    graph_list_open(list, &(GraphGroup){.id = "caption", .classes = "caption"});
    graph_list_box(list, (GraphRect){0, top, EXPORT_SLIDE_WIDTH, EXPORT_SLIDE_HEIGHT - top}, 0,
                   (GraphPen){.fill = GRAPH_COLOR_CAPTION_FILL});
    draw_paragraph(list, &caption, top + CAPTION_PADDING, GRAPH_ALIGN_MIDDLE, GRAPH_COLOR_CAPTION);
    graph_list_close(list);
    return top;
}

GraphRect export_draw_slide_frame(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page)
{
    double top = TOP;
    if (*page->title && !(page->page->hidden & EXPORT_PART_TITLE)) {
        g_auto(Paragraph) title = fit(metrics, TITLE_FONT, 24, page->title, 1, 3);
        graph_list_open(list, &(GraphGroup){.id = "title", .classes = "title"});
        draw_paragraph(list, &title, top, GRAPH_ALIGN_START, GRAPH_COLOR_TEXT);
        graph_list_close(list);
        top += title.height + GAP;
    }
    return (GraphRect){EXPORT_SLIDE_MARGIN, top, INNER_WIDTH, draw_caption(list, metrics, page->caption) - GAP - top};
}

static void draw_title_slide(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page)
{
    enum { RULE_SPACE = 56, RULE_WIDTH = 120 };
    g_auto(Paragraph) title = fit(metrics, (GraphFont){GRAPH_SANS_BOLD, 60}, 36, page->title, 2, 4);
    g_auto(Paragraph) text =
        fit(metrics, (GraphFont){GRAPH_SANS, 30}, 22, page->page->text ? page->page->text : "", 4, 6);
    double top = (draw_caption(list, metrics, page->caption) - title.height - RULE_SPACE - text.height) / 2;
    graph_list_open(list, &(GraphGroup){.id = "title", .classes = "title"});
    draw_paragraph(list, &title, top, GRAPH_ALIGN_MIDDLE, GRAPH_COLOR_TEXT);
    graph_list_close(list);
    top += title.height;
    graph_list_box(list,
                   (GraphRect){(EXPORT_SLIDE_WIDTH - RULE_WIDTH) / 2.0, top + RULE_SPACE / 2.0 - 2, RULE_WIDTH, 5}, 2,
                   (GraphPen){.fill = GRAPH_COLOR_ACCENT});
    graph_list_open(list, &(GraphGroup){.id = "text", .classes = "text"});
    draw_paragraph(list, &text, top + RULE_SPACE, GRAPH_ALIGN_MIDDLE, GRAPH_COLOR_MUTED);
    graph_list_close(list);
}

// "- " begins a bullet, and four spaces a line of code. Gives the bottom of what it drew, or would have but for `room`.
static double draw_lines(GraphList *list, const GraphMetrics *metrics, GStrv lines, double size, GraphRect room)
{
    double y = room.y;
    for (char **line = lines; *line && y <= graph_rect_bottom(room); line++) {
        bool bullet = g_str_has_prefix(*line, "- ");
        bool code = g_str_has_prefix(*line, "    ");
        GraphFont font = {code ? GRAPH_MONO : GRAPH_SANS, code ? fmax(size * 0.85, EXPORT_SLIDE_MIN_SIZE) : size};
        double indent = bullet || code ? BULLET_INDENT : 0;
        g_autoptr(GraphList) scratch = graph_list_new();
        ExportColumn column = {scratch, metrics, room.x + indent, y, room.width - indent};
        for (int drawn = false; drawn <= true; drawn++) {
            if (code)
                export_column_line(&column, font, GRAPH_COLOR_TEXT, *line + strlen("    "));
            else if (**line)
                export_column_paragraph(&column, font, GRAPH_COLOR_TEXT, *line + (bullet ? strlen("- ") : 0));
            if (drawn || column.y > graph_rect_bottom(room))
                break;
            if (bullet)
                graph_list_box(list, (GraphRect){room.x + 6, y + size * 0.54, size * 0.3, size * 0.3}, size * 0.15,
                               (GraphPen){.fill = GRAPH_COLOR_ACCENT});
            column.list = list;
            column.y = y;
        }
        y = column.y + (code || !line[1] ? 0 : size * 0.5);
    }
    return y;
}

static void draw_text(GraphList *list, const GraphMetrics *metrics, const char *text, GraphRect room)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    room.y += 2 * GAP;
    room.height -= 2 * GAP;
    int size = TEXT_SIZE;
    for (; size > EXPORT_SLIDE_MIN_SIZE; size--) {
        g_autoptr(GraphList) scratch = graph_list_new();
        double spare = graph_rect_bottom(room) - draw_lines(scratch, metrics, lines, size, room);
        if (spare >= 0) {
            room.y += spare / 3;
            room.height -= spare / 3;
            break;
        }
    }
    graph_list_open(list, &(GraphGroup){.id = "text", .classes = "text"});
    if (draw_lines(list, metrics, lines, size, room) > graph_rect_bottom(room))
        graph_list_text(list, (GraphPoint){graph_rect_right(room), graph_rect_bottom(room)}, GRAPH_ALIGN_END,
                        (GraphFont){GRAPH_SANS_BOLD, size}, GRAPH_COLOR_REMOVED, "The rest does not fit");
    graph_list_close(list);
}

void export_draw_plain_slide(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page)
{
    if (page->page->kind == EXPORT_PAGE_TITLE) {
        draw_title_slide(list, metrics, page);
        return;
    }
    GraphRect room = export_draw_slide_frame(list, metrics, page);
    if (page->page->kind == EXPORT_PAGE_SOURCE)
        export_draw_source(list, metrics, page->page, room);
    else if (page->page->kind == EXPORT_PAGE_DIFF)
        export_draw_diff(list, metrics, page->page, room);
    else if (page->page->text)
        draw_text(list, metrics, page->page->text, room);
}
