// Draws a value's life: a highlight under its name wherever a line has it, and a sign at the end of the line.
#include "core/explain/text/labels.h"
#include "core/graph/scene/draw.h"

#include <string.h>

#define SIGN_FONT ((GraphFont){GRAPH_SANS_BOLD, 11.5})

enum { SIGN_GAP = 5 };

bool graph_draws_life(const GraphScene *scene)
{
    return scene->life && !(scene->layout->fitting.compact && scene->verdict);
}

// Where the name is cut off or implied, the last character stands for it.
static void highlight_names(const GraphDrawing *drawing, GraphRowId id, const char *text, const ResultLife *life,
                            GraphPen pen)
{
    g_autoptr(GArray) names = graph_row_names(drawing->scene, id, text, life);
    if (names->len == 0 && g_str_has_suffix(text, "…"))
        g_array_append_vals(names, &(GraphName){life->root, strlen(text) - strlen("…"), strlen(text)}, 1);
    else if (names->len == 0)
        g_array_append_vals(names, &(GraphName){life->root, 0, strlen(text)}, 1);
    for (guint i = 0; i < names->len; i++) {
        GraphRect rect = graph_name_rect(drawing->scene, id, text, &g_array_index(names, GraphName, i));
        graph_list_box(drawing->list, graph_rect_grow(rect, 2, 0), 3, pen);
    }
}

bool graph_events_name_value(ResultLifeEvents events)
{
    return events & ~(1U << RESULT_LIFE_MAY_RELEASE);
}

void graph_draw_names(const GraphDrawing *drawing, GraphRowId id, const char *text)
{
    const GraphLine *line = &drawing->scene->lines[id];
    const ResultLife *hovered = drawing->frame.hovered;
    if (graph_draws_life(drawing->scene) && graph_events_name_value(line->life) &&
        !graph_line_style(drawing->scene, id)->fill)
        highlight_names(drawing, id, text, drawing->scene->life, (GraphPen){.fill = GRAPH_COLOR_ACCENT_FILL});
    if (hovered && graph_events_name_value(hovered->events[graph_row_subject(drawing->scene, id)]))
        highlight_names(drawing, id, text, hovered,
                        (GraphPen){.fill = GRAPH_COLOR_CURRENT_FILL, .stroke = GRAPH_COLOR_CURRENT, .width = 0.8});
}

static double sign_width(const GraphDrawing *drawing, ResultLifeEvent event)
{
    return graph_text_width(drawing->layout->metrics, SIGN_FONT, graph_life_style(event)->symbol);
}

// As many as there is room for, the weightiest first.
static ResultLifeEvents choose_signs(const GraphDrawing *drawing, ResultLifeEvents events, double room)
{
    ResultLifeEvents chosen = 0;
    while (events && sign_width(drawing, graph_main_event(events)) <= room) {
        room -= sign_width(drawing, graph_main_event(events)) + SIGN_GAP;
        chosen |= 1U << graph_main_event(events);
        events &= ~chosen;
    }
    return chosen;
}

void graph_draw_life_signs(const GraphDrawing *drawing, ResultLifeEvents events, GraphRect room)
{
    if (!events || !graph_draws_life(drawing->scene))
        return;
    if (drawing->ids)
        graph_list_open(drawing->list, &(GraphGroup){.classes = "life"});
    ResultLifeEvents chosen = choose_signs(drawing, events, room.width);
    GraphPoint at = {graph_rect_right(room), graph_rect_centre(room).y};
    for (ResultLifeEvent event = RESULT_N_LIFE_EVENTS; event-- > 0;) {
        if (!result_life_has(chosen, event))
            continue;
        graph_list_text(drawing->list, at, GRAPH_ALIGN_END, SIGN_FONT, graph_life_style(event)->color,
                        graph_life_style(event)->symbol);
        at.x -= sign_width(drawing, event) + SIGN_GAP;
    }
    graph_draw_close(drawing);
}

// A parameter has no line, so its origin stands above the entry.
GraphRect graph_parameter_rect(const GraphScene *scene)
{
    GraphNodeId node = scene->layout->node_of[IR_ENTRY_BLOCK];
    if (!graph_draws_life(scene) || scene->life->parameter == IR_NO_VALUE || node == GRAPH_NO_NODE)
        return (GraphRect){0};
    GraphRect entry = graph_node(scene->layout, node)->rect;
    return (GraphRect){entry.x, entry.y - GRAPH_HEADING_HEIGHT, entry.width, GRAPH_HEADING_HEIGHT};
}

void graph_draw_parameter(const GraphDrawing *drawing)
{
    const GraphLayout *layout = drawing->layout;
    const GraphScene *scene = drawing->scene;
    GraphRect rect = graph_parameter_rect(scene);
    if (graph_rect_is_empty(rect))
        return;
    g_autofree char *name = explain_value_label(layout->result, scene->life->parameter);
    g_autofree char *whole = g_strconcat("parameter ", name, NULL);
    g_autofree char *text = graph_text_ellipsize(layout->metrics, SIGN_FONT, whole, rect.width);
    graph_list_text(drawing->list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, SIGN_FONT,
                    graph_life_style(RESULT_LIFE_ORIGIN)->color, text);
}
