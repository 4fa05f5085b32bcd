// The words round a figure's graph: its title, assumptions and findings, and the selection's rationale and plot.
#include "core/explain/text/labels.h"
#include "core/export/figure/figure-private.h"
#include "core/graph/scene/plot.h"

#include <math.h>

enum {
    MAX_TITLE_LINES = 3,
    USUAL_WIDTH = 660,
    MAX_EVIDENCE = 8,
    MAX_FINDINGS = 3,
    MAX_ASSUMPTION_LINES = 5,
    SECTION_GAP = 16,
    COLUMN_GAP = 32,
    BADGE_RADIUS = 10,
    INDENT = 30
};

#define LINE_SPACING 1.36
#define TITLE_FONT ((GraphFont){GRAPH_MONO_BOLD, 23})
#define HEADLINE_FONT ((GraphFont){GRAPH_MONO_BOLD, 17})
#define BODY_FONT ((GraphFont){GRAPH_SANS, 16})
#define HEADING_FONT ((GraphFont){GRAPH_SANS_BOLD, 13})
#define MENTION_FONT ((GraphFont){GRAPH_MONO, 14})
#define NOTE_FONT ((GraphFont){GRAPH_SANS, 14})

static void add_line(ExportColumn *column, GraphFont font, GraphColor color, const char *text)
{
    double height = round(font.size * LINE_SPACING);
    graph_list_text(column->list, (GraphPoint){column->x, column->y + height / 2}, GRAPH_ALIGN_START, font, color,
                    text);
    column->y += height;
}

void export_column_line(ExportColumn *column, GraphFont font, GraphColor color, const char *text)
{
    g_autofree char *fitted = graph_text_ellipsize(column->metrics, font, text, column->width);
    add_line(column, font, color, fitted);
}

void export_column_paragraph(ExportColumn *column, GraphFont font, GraphColor color, const char *text)
{
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, font, text, column->width);
    for (char **line = lines; *line; line++)
        add_line(column, font, color, *line);
}

static void draw_warning(ExportColumn *column, GraphFont font, GraphColor color, const char *text, guint max_lines)
{
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, font, text, column->width);
    for (guint i = 0; lines[i] && i < max_lines; i++) {
        g_autofree char *line = i + 1 == max_lines ? g_strjoinv(" ", lines + i) : g_strdup(lines[i]);
        export_column_line(column, font, color, line);
    }
}

static void open_warnings(ExportColumn *column, const char *id, const char *classes)
{
    column->y += 4;
    graph_list_open(column->list, &(GraphGroup){.id = id, .classes = classes});
}

static void draw_notices(ExportColumn *column, const GPtrArray *notices, const char *id, GraphFont font,
                         guint max_lines)
{
    if (notices->len == 0)
        return;
    open_warnings(column, id, "notices");
    for (guint i = 0; i < notices->len; i++)
        draw_warning(column, font, GRAPH_COLOR_ASSUMED, notices->pdata[i], max_lines);
    graph_list_close(column->list);
}

void export_draw_warnings(ExportColumn *column, const ExportComposedPage *page, double size, guint max_lines)
{
    Result *result = page->page->result;
    GraphFont font = {GRAPH_SANS, size};
    if (result->assumptions->len > 0) {
        g_autoptr(GString) text = g_string_new("Assuming that ");
        for (guint i = 0; i < result->conditions->len; i++)
            g_string_append(g_string_append(text, i > 0 ? ", and that " : ""), result->conditions->pdata[i]);
        open_warnings(column, "assumptions", "assumptions");
        draw_warning(column, (GraphFont){GRAPH_SANS_BOLD, size}, GRAPH_COLOR_ASSUMED, text->str,
                     MAX(max_lines, MAX_ASSUMPTION_LINES));
        graph_list_close(column->list);
    }
    draw_notices(column, result->file_notices, "file-notices", font, max_lines);
    draw_notices(column, result->notices, "notices", font, max_lines);
    GraphView view = page->view;
    view.mode = page->page->kind == EXPORT_PAGE_SIDE_BY_SIDE ? GRAPH_MODE_AFTER : view.mode;
    const GArray *findings = result_safety(result)->findings;
    if (findings->len == 0 || !graph_view_shows_findings(&view))
        return;
    guint shown = MIN(max_lines, MAX_FINDINGS);
    open_warnings(column, "findings", "findings");
    for (guint i = 0; i < MIN(findings->len, shown + 1); i++) {
        g_autofree char *text =
            i == shown ? g_strdup_printf("And %u more from the safety check.", findings->len - i)
                       : g_strdup_printf("Safety check: %s", g_array_index(findings, ResultFinding, i).message);
        draw_warning(column, font, GRAPH_COLOR_REMOVED, text, max_lines);
    }
    graph_list_close(column->list);
}

// A long title shrinks, then wraps, and shrinks again if that would break a word.
static void draw_name(ExportColumn *column, const char *name)
{
    g_autofree char *clean = graph_text_clean(name);
    g_auto(GStrv) words = g_strsplit_set(clean, " :", -1);
    GraphFont unit = {TITLE_FONT.face, 1};
    double longest = 1;
    for (char **word = words; *word; word++)
        longest = fmax(longest, graph_text_max_width(column->metrics, unit, *word));
    double whole =
        fmax(column->width / fmax(graph_text_max_width(column->metrics, unit, clean), 1), HEADLINE_FONT.size);
    GraphFont font = {unit.face,
                      floor(fmin(fmin(whole, TITLE_FONT.size), fmax(column->width / longest, NOTE_FONT.size)))};
    g_autofree char *title =
        graph_text_ellipsize(column->metrics, font, clean, MAX_TITLE_LINES * fmax(column->width, USUAL_WIDTH));
    export_column_paragraph(column, font, GRAPH_COLOR_TEXT, title);
}

void export_draw_title(ExportColumn *column, const ExportComposedPage *page)
{
    graph_list_open(column->list, &(GraphGroup){.id = "title", .classes = "title"});
    draw_name(column, page->title);
    export_column_paragraph(column, NOTE_FONT, GRAPH_COLOR_MUTED, page->subtitle);
    graph_list_close(column->list);
}

static void draw_headline(ExportColumn *column, const GraphScene *scene)
{
    const Result *result = scene->layout->result;
    ExportColumn line = *column;
    if (graph_scene_shows_reasons(scene)) {
        g_autofree char *fate = g_strdup(result_fate_name(scene->verdict->fate));
        fate[0] = g_ascii_toupper(fate[0]);
        double width = ceil(graph_text_max_width(column->metrics, HEADING_FONT, fate)) + 18;
        graph_list_pill(column->list, (GraphRect){column->x + column->width - width, column->y, width, 23},
                        (GraphPen){.fill = graph_fate_color(scene->verdict->fate)}, HEADING_FONT, GRAPH_COLOR_TEXT,
                        fate);
        line.width -= width + 8;
    }
    g_autofree char *call = explain_mention_label(result, result->union_cfg, scene->verdict->call);
    export_column_line(&line, HEADLINE_FONT, GRAPH_COLOR_TEXT, call);
    column->y = line.y + 8;
}

// In a story the caption has the summary.
static void draw_summary(ExportColumn *column, const ExportComposedPage *page)
{
    const GraphScene *scene = export_page_scene(page);
    draw_headline(column, scene);
    if (graph_scene_shows_reasons(scene) && !page->chapters)
        export_column_paragraph(column, BODY_FONT, GRAPH_COLOR_TEXT, scene->rationale->summary);
    else
        column->y -= SECTION_GAP / 2.0;
}

static void draw_heading(ExportColumn *column, const char *text)
{
    export_column_line(column, HEADING_FONT, GRAPH_COLOR_MUTED, text);
    column->y += 3;
    graph_list_line(column->list, (GraphPoint){column->x, column->y},
                    (GraphPoint){column->x + column->width, column->y},
                    (GraphPen){.stroke = GRAPH_COLOR_RULE, .width = 1});
    column->y += 3;
}

static void draw_evidence(ExportColumn *column, const ExportComposedPage *page)
{
    const GraphScene *scene = export_page_scene(page);
    const GArray *evidence = scene->rationale->evidence;
    draw_heading(column, "Why");
    ExportColumn text = {column->list, column->metrics, column->x + INDENT, column->y, column->width - INDENT};
    guint shown = evidence->len <= MAX_EVIDENCE + 1 ? evidence->len : MAX_EVIDENCE;
    for (guint i = 0; i < shown; i++) {
        const ResultEvidence *item = &g_array_index(evidence, ResultEvidence, i);
        text.y += 5;
        graph_list_badge(column->list, (GraphPoint){column->x + BADGE_RADIUS, text.y + BADGE_RADIUS}, BADGE_RADIUS,
                         i + 1);
        export_column_line(&text, MENTION_FONT, GRAPH_COLOR_TEXT, item->mention);
        export_column_paragraph(&text, NOTE_FONT, GRAPH_COLOR_MUTED, item->note);
    }
    if (shown < evidence->len) {
        g_autofree char *more = g_strdup_printf("and %u more, numbered on the graph", evidence->len - shown);
        text.y += 5;
        export_column_line(&text, NOTE_FONT, GRAPH_COLOR_MUTED, more);
    }
    column->y = text.y;
}

bool export_page_has_plot(const ExportComposedPage *page)
{
    const GraphScene *scene = export_page_scene(page);
    const ResultCounts *counts = graph_scene_shows_reasons(scene) ? scene->selection->counts : NULL;
    return counts && counts->highest > counts->lowest && !(page->page->hidden & EXPORT_PART_PLOT);
}

void export_draw_other_steps(ExportColumn *column, const ExportComposedPage *page, GraphFont font)
{
    g_autofree char *text = graph_plot_name_other_steps(page->page->result, export_page_scene(page)->selection->counts);
    if (text)
        export_column_paragraph(column, font, GRAPH_COLOR_MUTED, text);
}

static void draw_counts(ExportColumn *column, const ExportComposedPage *page)
{
    const GraphScene *scene = export_page_scene(page);
    draw_heading(column, scene->layout->edges->len > 0 ? "References held along the marked path" : "References held");
    graph_plot_draw(column->list, scene->selection->counts, column->x, column->y + 4, column->width);
    column->y += graph_plot_height(scene->selection->counts) + 4;
    export_draw_other_steps(column, page, NOTE_FONT);
}

// Until a story reaches its reasons, their room shows how far it has come.
static void draw_chapters(ExportColumn *column, const ExportComposedPage *page)
{
    draw_heading(column, "What happens to it");
    ExportColumn text = {column->list, column->metrics, column->x + 12, column->y + 4, column->width - 12};
    for (ExplainChapter chapter = 0; chapter <= EXPLAIN_CHAPTER_RESULT; chapter++) {
        if (!(page->chapters & 1U << chapter))
            continue;
        bool current = chapter == page->chapter;
        if (current)
            graph_list_box(column->list, (GraphRect){column->x, text.y, column->width, 32}, 6,
                           (GraphPen){.fill = GRAPH_COLOR_ACCENT_FILL});
        text.y += 5;
        export_column_line(&text, (GraphFont){current ? GRAPH_SANS_BOLD : GRAPH_SANS, BODY_FONT.size},
                           current ? GRAPH_COLOR_ACCENT : GRAPH_COLOR_MUTED, explain_chapter_title(chapter));
        text.y += 5;
    }
    column->y = text.y;
}

typedef void (*Section)(ExportColumn *column, const ExportComposedPage *page);

void export_draw_panel(ExportColumn *column, const ExportComposedPage *page, bool across)
{
    const GraphScene *scene = export_page_scene(page);
    bool reasons = graph_scene_shows_reasons(scene);
    bool words = !(page->page->hidden & EXPORT_PART_RATIONALE);
    Section sections[3];
    guint count = 0;
    if (words)
        sections[count++] = draw_summary;
    if (words && !reasons && page->chapters)
        sections[count++] = draw_chapters;
    if (words && reasons && scene->rationale->evidence->len > 0)
        sections[count++] = draw_evidence;
    if (export_page_has_plot(page))
        sections[count++] = draw_counts;
    if (count == 0)
        return;

    graph_list_open(column->list,
                    &(GraphGroup){.id = words ? "rationale" : NULL, .classes = words ? "rationale" : "counts"});
    ExportColumn part = *column;
    double top = column->y;
    part.width = across ? (column->width - (count - 1) * COLUMN_GAP) / count : column->width;
    for (guint i = 0; i < count; i++) {
        sections[i](&part, page);
        column->y = fmax(column->y, part.y);
        part.x += across ? part.width + COLUMN_GAP : 0;
        part.y = across ? top : part.y + SECTION_GAP;
    }
    graph_list_close(column->list);
}
