// Draws one line of a block: its code, its marks and its labels.
#include "core/graph/scene/draw.h"

#include <string.h>

enum { RADIUS = 4, MARK_OFFSET = 11, GUTTER_ALERT_SIZE = 16, SIGN_INSET = 6 };

static GraphRect code_rect(const GraphLayout *layout, GraphRowId id)
{
    return graph_rect_grow(graph_code_rect(layout, graph_row_rect(layout, id)), -GRAPH_PADDING, -1);
}

static bool is_call(const GraphDrawing *drawing, GraphRowId id)
{
    const ResultVerdict *verdict = graph_row_verdict(drawing->scene, id);
    return verdict && !verdict->marker;
}

static GraphColor text_color(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphLine *line = &drawing->scene->lines[id];
    const IrValue *value = ir_value(line->function, line->instruction);
    if (line->emphasis)
        return GRAPH_COLOR_TEXT;
    if (graph_node_recedes(drawing->scene, graph_row(drawing->layout, id)->node))
        return graph_line_style(drawing->scene, id)->fill ? GRAPH_COLOR_MUTED : GRAPH_COLOR_FAINT;
    if (graph_scene_shows_reasons(drawing->scene) || drawing->scene->life)
        return is_call(drawing, id) || line->life ? GRAPH_COLOR_MUTED : GRAPH_COLOR_FAINT;
    return ir_has_callee(value) && !graph_is_marker(drawing->layout->result, line->instruction) ? GRAPH_COLOR_TEXT
                                                                                                : GRAPH_COLOR_MUTED;
}

// A line has room for one badge, so an finding takes the gutter when no mark is there.
static bool has_alert_beside_badges(const GraphScene *scene, GraphRowId id)
{
    return (scene->lines[id].emphasis & GRAPH_HAS_FINDING) && graph_line_mark(scene, id) != GRAPH_NO_MARK;
}

static GraphRect gutter_alert_rect(const GraphLayout *layout, GraphRowId id)
{
    GraphRect row = graph_code_rect(layout, graph_row_rect(layout, id));
    GraphRect centre = {row.x + GRAPH_GUTTER - MARK_OFFSET, graph_rect_centre(row).y, 0, 0};
    return graph_rect_grow(centre, GUTTER_ALERT_SIZE / 2.0, GUTTER_ALERT_SIZE / 2.0);
}

static guint count_badges(const GraphScene *scene, GraphRowId id)
{
    guint numbers[GRAPH_MAX_BADGES];
    return graph_row_badges(scene, id, numbers) + has_alert_beside_badges(scene, id);
}

// Where a line's tag ends, or its text when it has none.
static double badges_left(const GraphDrawing *drawing, GraphRowId id)
{
    guint count = count_badges(drawing->scene, id);
    return count > 0 ? graph_badge_rect(drawing->layout, id, count - 1).x - 2
                     : graph_rect_right(code_rect(drawing->layout, id)) - SIGN_INSET;
}

static double place_width(const GraphLayout *layout, GraphRowId id)
{
    return graph_row(layout, id)->place ? graph_tag_width(layout, graph_row(layout, id)->place) - GRAPH_PADDING : 0;
}

static void draw_fold(const GraphDrawing *drawing, GraphRowId id)
{
    GraphRect rect = code_rect(drawing->layout, id);
    const char *text = graph_row(drawing->layout, id)->text;
    double y = graph_rect_centre(rect).y;
    GraphRect pill = {rect.x + GRAPH_GUTTER - GRAPH_PADDING, y - GRAPH_TAG_HEIGHT / 2.0,
                      graph_tag_width(drawing->layout, text), GRAPH_TAG_HEIGHT};
    graph_list_pill(drawing->list, pill, (GraphPen){.fill = GRAPH_COLOR_NONE_FILL}, GRAPH_SMALL_FONT, GRAPH_COLOR_FAINT,
                    text);
    double left = graph_rect_right(pill);
    graph_draw_life_signs(drawing, drawing->scene->lines[id].life,
                          (GraphRect){left, rect.y, badges_left(drawing, id) - left, rect.height});
}

void graph_draw_code(const GraphDrawing *drawing, GraphRowId id, GraphPoint shift)
{
    const GraphLayout *layout = drawing->layout;
    const GraphLine *line = &drawing->scene->lines[id];
    const char *tag = graph_row(layout, id)->tag;
    GraphRect rect = code_rect(layout, id);
    double left = rect.x - GRAPH_PADDING + GRAPH_GUTTER;
    double room =
        badges_left(drawing, id) - left - (tag ? graph_tag_width(layout, tag) + 4 : 0) - place_width(layout, id);
    rect = (GraphRect){rect.x + shift.x, rect.y + shift.y, rect.width, rect.height};
    GraphPoint at = {left + shift.x, graph_rect_centre(rect).y};

    bool animating = shift.x != 0 || shift.y != 0;
    const GraphMarkStyle *style = graph_line_style(drawing->scene, id);
    GraphColor fill = animating ? GRAPH_COLOR_MOVE_FILL : style->fill;
    if (fill)
        graph_list_box(drawing->list, rect, RADIUS, (GraphPen){.fill = fill});
    graph_list_text(drawing->list, (GraphPoint){at.x - MARK_OFFSET, at.y}, GRAPH_ALIGN_MIDDLE,
                    (GraphFont){GRAPH_MONO_BOLD, GRAPH_CODE_FONT.size}, style->color, style->symbol);

    bool bold = is_call(drawing, id) && !graph_node_recedes(drawing->scene, graph_row(layout, id)->node);
    GraphFont font = {bold ? GRAPH_MONO_BOLD : GRAPH_MONO, GRAPH_CODE_FONT.size};
    g_autofree char *text = graph_text_ellipsize(layout->metrics, font, line->text, room);
    if (!animating)
        graph_draw_names(drawing, id, text);
    graph_list_text(drawing->list, at, GRAPH_ALIGN_START, font, text_color(drawing, id), text);
    double taken = line->life ? graph_text_width(layout->metrics, font, text) + 2 : 0;
    graph_draw_life_signs(drawing, line->life, (GraphRect){at.x + taken, rect.y, room - taken - 2, rect.height});
    if (line->status == GRAPH_REMOVED)
        graph_list_line(drawing->list, (GraphPoint){at.x - 1, at.y + 1},
                        (GraphPoint){at.x + graph_text_width(layout->metrics, font, text) + 1, at.y + 1},
                        (GraphPen){.stroke = GRAPH_COLOR_REMOVED, .width = 0.8});
}

// The place of a call that this view lacks: it keeps the selection and the evidence number.
static void draw_placeholder(const GraphDrawing *drawing, GraphRowId id)
{
    const ResultVerdict *verdict = graph_row_verdict(drawing->scene, id);
    if (!verdict || verdict->call != graph_row(drawing->layout, id)->instruction)
        return;
    GraphRect rect = code_rect(drawing->layout, id);
    const char *text = verdict->fate == RESULT_MOVED       ? "moved away"
                       : verdict->fate == RESULT_REWRITTEN ? "replaced"
                                                           : "removed";
    graph_list_text(drawing->list, (GraphPoint){rect.x - GRAPH_PADDING + GRAPH_GUTTER, graph_rect_centre(rect).y},
                    GRAPH_ALIGN_START, GRAPH_SMALL_FONT, GRAPH_COLOR_FAINT, text);
}

void graph_draw_alert(GraphList *list, GraphRect rect)
{
    graph_list_open(list, &(GraphGroup){.classes = "finding"});
    graph_list_box(list, rect, 3, (GraphPen){.fill = GRAPH_COLOR_REMOVED});
    graph_list_text(list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, (GraphFont){GRAPH_SANS_BOLD, rect.height * 0.75},
                    GRAPH_COLOR_ON_ACCENT, "!");
    graph_list_close(list);
}

static void draw_badges(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphLayout *layout = drawing->layout;
    guint numbers[GRAPH_MAX_BADGES];
    guint count = graph_row_badges(drawing->scene, id, numbers);
    for (guint i = 0; i < count; i++) {
        GraphRect rect = graph_badge_rect(layout, id, count - 1 - i);
        graph_list_badge(drawing->list, graph_rect_centre(rect), rect.width / 2, numbers[i]);
    }
    if (has_alert_beside_badges(drawing->scene, id))
        graph_draw_alert(drawing->list, graph_badge_rect(layout, id, count));
    else if (drawing->scene->lines[id].emphasis & GRAPH_HAS_FINDING)
        graph_draw_alert(drawing->list, gutter_alert_rect(layout, id));
    const char *tag = graph_row(layout, id)->tag;
    GraphPoint end = {badges_left(drawing, id) - (tag ? graph_tag_width(layout, tag) : 0) - 2,
                      graph_rect_centre(graph_row_rect(layout, id)).y};
    if (graph_row(layout, id)->place)
        graph_list_text(drawing->list, end, GRAPH_ALIGN_END, GRAPH_SMALL_FONT, GRAPH_COLOR_MUTED,
                        graph_row(layout, id)->place);
    if (tag) {
        double width = graph_tag_width(layout, tag);
        GraphRect rect = {badges_left(drawing, id) - width,
                          graph_rect_centre(graph_row_rect(layout, id)).y - GRAPH_TAG_HEIGHT / 2.0, width,
                          GRAPH_TAG_HEIGHT};
        graph_list_pill(drawing->list, rect,
                        (GraphPen){.fill = GRAPH_COLOR_BLOCK, .stroke = GRAPH_COLOR_ASSUMED, .width = 1},
                        GRAPH_SMALL_FONT, GRAPH_COLOR_ASSUMED, tag);
    }
}

static void draw_bar(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphLine *line = &drawing->scene->lines[id];
    GraphRect rect = code_rect(drawing->layout, id);
    if (graph_line_style(drawing->scene, id)->fill)
        graph_list_box(drawing->list, rect, 0, (GraphPen){.fill = graph_line_style(drawing->scene, id)->fill});
    GraphRect bar = {rect.x + GRAPH_GUTTER, rect.y + 7, MIN(strlen(line->text) * 8.0, rect.width - GRAPH_GUTTER), 8};
    const GraphMarkStyle *style = graph_line_style(drawing->scene, id);
    bool recedes = graph_node_recedes(drawing->scene, graph_row(drawing->layout, id)->node);
    GraphColor color = line->life                         ? graph_life_style(graph_main_event(line->life))->color
                       : line->emphasis                   ? GRAPH_COLOR_ACCENT
                       : style->fill                      ? style->color
                       : is_call(drawing, id) && !recedes ? GRAPH_COLOR_EDGE
                                                          : GRAPH_COLOR_RULE;
    graph_list_box(drawing->list, bar, 0, (GraphPen){.fill = color});
}

static bool is_match(const GraphDrawing *drawing, GraphRowId id)
{
    const GArray *matches = drawing->frame.matches;
    for (guint i = 0; matches && i < matches->len; i++) {
        if (graph_scene_row(drawing->scene, g_array_index(matches, IrValueId, i)) == id)
            return true;
    }
    return false;
}

static bool is_animating(const GraphDrawing *drawing, GraphRowId id)
{
    for (guint i = 0; drawing->transitions && i < drawing->transitions->len; i++) {
        if (g_array_index(drawing->transitions, GraphMove, i).to == id)
            return true;
    }
    return false;
}

static void open_row(const GraphDrawing *drawing, GraphRowId id)
{
    static const char *const statuses[] = {[GRAPH_ABSENT] = " absent",
                                           [GRAPH_PRESENT] = "",
                                           [GRAPH_REMOVED] = " removed",
                                           [GRAPH_ADDED] = " added",
                                           [GRAPH_CHANGED] = " changed"};
    const GraphRow *row = graph_row(drawing->layout, id);
    const GraphLine *line = &drawing->scene->lines[id];
    const ResultVerdict *verdict = graph_row_verdict(drawing->scene, id);
    g_autofree char *classes =
        g_strconcat(row->kind == GRAPH_ROW_FOLD ? "fold" : "line", statuses[line->status], verdict ? " call fate-" : "",
                    verdict ? result_fate_name(verdict->fate) : "",
                    line->emphasis & GRAPH_SELECTED  ? " selected"
                    : line->emphasis & GRAPH_PARTNER ? " partner"
                                                     : "",
                    line->emphasis & GRAPH_CURRENT ? " current" : "", row->tag ? " assumed" : "", NULL);
    char data[64];
    char *end = graph_put_numbered(data, "data-id=\"", row->instruction);
    g_stpcpy(verdict ? graph_put_numbered(end, "\" data-call=\"", verdict->call) : end, "\"");
    bool says_more =
        verdict || row->kind == GRAPH_ROW_FOLD || line->emphasis || row->minor || g_str_has_suffix(line->text, "…");
    bool untitled = drawing->frame.untitled;
    g_autofree char *title = says_more && !untitled ? graph_describe_row(drawing->scene, id, drawing->brief) : NULL;
    graph_draw_open(drawing, row->kind == GRAPH_ROW_REWRITE ? "rewrite" : "line", row->instruction,
                    &(GraphGroup){.classes = classes, .title = title, .data = data});
    // So that the whole line answers to the pointer, and not only its letters.
    if (!drawing->frame.inert && (untitled ? verdict != NULL : says_more) &&
        !graph_line_style(drawing->scene, id)->fill && !(line->emphasis & GRAPH_CURRENT))
        graph_list_box(drawing->list, code_rect(drawing->layout, id), 0,
                       (GraphPen){.fill = graph_node_recedes(drawing->scene, row->node) ? GRAPH_COLOR_BACKGROUND
                                                                                        : GRAPH_COLOR_BLOCK});
}

static void draw_text(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphLine *line = &drawing->scene->lines[id];
    if (line->status == GRAPH_ABSENT)
        draw_placeholder(drawing, id);
    else if (graph_row(drawing->layout, id)->kind == GRAPH_ROW_FOLD)
        draw_fold(drawing, id);
    else if (!is_animating(drawing, id))
        graph_draw_code(drawing, id, (GraphPoint){0, 0});
    if (line->emphasis & (GRAPH_SELECTED | GRAPH_PARTNER)) {
        GraphPen pen = line->emphasis & GRAPH_SELECTED ? GRAPH_SELECTION_PEN : GRAPH_PARTNER_PEN;
        pen.dashed = line->status == GRAPH_ABSENT;
        graph_list_box(drawing->list, code_rect(drawing->layout, id), RADIUS, pen);
    }
    draw_badges(drawing, id);
}

static GraphPartKey row_key(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphScene *scene = drawing->scene;
    const GraphLine *line = &scene->lines[id];
    bool has_life = line->life && graph_draws_life(scene);
    guint badges[GRAPH_MAX_BADGES] = {0};
    graph_row_badges(scene, id, badges);
    gint32 looks = (gint32)(line->status | graph_line_mark(scene, id) << 4 | text_color(drawing, id) << 8) |
                   graph_node_recedes(scene, graph_row(drawing->layout, id)->node) << 16;
    return (GraphPartKey){
        line->text, .numbers = {GRAPH_PART_ROW, id, line->instruction, line->emphasis, looks, has_life ? line->life : 0,
                                has_life && graph_events_name_value(line->life) ? scene->life->root : 0,
                                (gint32)badges[0], (gint32)badges[1], (gint32)badges[2]}};
}

// Opens the row's group.
static void draw_line(const GraphDrawing *drawing, GraphRowId id)
{
    const GraphLine *line = &drawing->scene->lines[id];
    GraphPartKey key = row_key(drawing, id);
    if (!graph_list_begin_part(drawing->list, &key))
        return;
    if (drawing->ids)
        open_row(drawing, id);
    GraphRect rect = graph_rect_grow(graph_code_rect(drawing->layout, graph_row_rect(drawing->layout, id)), -2, 0);
    if (line->emphasis & GRAPH_CURRENT)
        graph_list_box(drawing->list, rect, RADIUS, GRAPH_CURRENT_PEN);
    else if (is_match(drawing, id))
        graph_list_box(drawing->list, rect, RADIUS, (GraphPen){.fill = GRAPH_COLOR_CURRENT_FILL});
    if (drawing->detail == GRAPH_DETAIL_TEXT)
        draw_text(drawing, id);
    else if (line->status != GRAPH_ABSENT)
        draw_bar(drawing, id);
    graph_list_end_part(drawing->list);
}

void graph_draw_row(const GraphDrawing *drawing, GraphRowId id, const GraphRowCells *cells)
{
    const GraphLine *line = &drawing->scene->lines[id];
    const GraphRow *row = graph_row(drawing->layout, id);
    bool loaded = row->kind == GRAPH_ROW_LINE && row->instruction < (int)line->function->info.n_loaded;
    if (line->status == GRAPH_ABSENT && !loaded && !(line->emphasis & GRAPH_SELECTED))
        return;
    draw_line(drawing, id);
    graph_draw_row_labels(drawing, id, cells);
    graph_draw_close(drawing);
}
