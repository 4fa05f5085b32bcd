// A figure's legend: only the marks and states that it uses.
#include "core/explain/glossary.h"
#include "core/export/figure/figure-private.h"
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum { LINE_HEIGHT = 22, SAMPLE_WIDTH = 24, SAMPLE_HEIGHT = 16, SAMPLE_GAP = 6, ENTRY_GAP = 9 };

#define FONT ((GraphFont){GRAPH_SANS, 12.5})

static const GraphMarkLook entries[GRAPH_N_KEYS] = {
    [GRAPH_KEY_PAIRED] = {"paired", "meets its other half", GRAPH_INK_TEXT, GRAPH_INK_PAIRED},
    [GRAPH_KEY_LOST] = {"lost", "ends unpaired", GRAPH_INK_REMOVED, GRAPH_INK_REMOVED_WASH},
    [GRAPH_KEY_KNOWN_SAFE] = {"*", "KnownSafe", GRAPH_INK_TEXT, GRAPH_INK_NONE_WASH},
    [GRAPH_KEY_HAZARD] = {"†", "hazard", GRAPH_INK_TEXT, GRAPH_INK_NONE_WASH},
    [GRAPH_KEY_MOVE] = {.meaning = "moves to"},
    [GRAPH_KEY_SELECTED] = {.meaning = "selected"},
    [GRAPH_KEY_PARTNER] = {.meaning = "partner"},
    [GRAPH_KEY_PATH] = {.meaning = "marked path"},
    [GRAPH_KEY_SPOT] = {.meaning = "the optimizer is here"},
    [GRAPH_KEY_ALERT] = {.meaning = "safety finding"},
};

static GraphKeys key_if(bool needed, GraphKey key)
{
    return needed ? 1U << key : 0;
}

static GraphKeys cell_keys(ExplainCell cell)
{
    return key_if(cell.kind == EXPLAIN_CELL_PAIRED, GRAPH_KEY_PAIRED) |
           key_if(cell.kind == EXPLAIN_CELL_LOST, GRAPH_KEY_LOST) | key_if(cell.known_safe, GRAPH_KEY_KNOWN_SAFE) |
           key_if(cell.hazard, GRAPH_KEY_HAZARD) | key_if(cell.state != JOURNAL_STATE_NONE, (GraphKey)cell.state);
}

static GraphKeys row_keys(const GraphScene *scene, GraphRowId row)
{
    const GraphLine *line = &scene->lines[row];
    GraphMark mark = graph_line_mark(scene, row);
    GraphKeys keys = key_if(line->emphasis & GRAPH_SELECTED, GRAPH_KEY_SELECTED) |
                     key_if((line->emphasis & (GRAPH_SELECTED | GRAPH_PARTNER)) == GRAPH_PARTNER, GRAPH_KEY_PARTNER);
    keys |= key_if(mark != GRAPH_NO_MARK, (GraphKey)(GRAPH_KEY_MARKS + mark));
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && scene->pointer != IR_NO_VALUE && line->status != GRAPH_ABSENT;
         walk++)
        keys |= cell_keys(graph_row_cell(scene, row, walk));
    return keys;
}

static GraphKeys side_keys(const GraphScene *scene, const GraphNode *node, ExplainSide side)
{
    GraphKeys keys = 0;
    GraphSide shown = graph_scene_side(scene, node, side);
    for (guint i = 0; i < shown.n_roots; i++) {
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
            keys |= cell_keys(explain_states_side(scene->states, walk, node->block, side, shown.roots[i]));
    }
    return keys;
}

GraphKeys graph_scene_keys(const GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    GraphKeys keys = key_if(scene->moves->len > 0, GRAPH_KEY_MOVE) | key_if(scene->alerts->len > 0, GRAPH_KEY_ALERT);
    GRAPH_FOR_LINKS (layout, id)
        keys |= key_if(scene->link_emphasis[id] & GRAPH_ON_PATH, GRAPH_KEY_PATH);
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        keys |= key_if(scene->node_emphasis[id] & GRAPH_AT_SPOT, GRAPH_KEY_SPOT) | side_keys(scene, node, EXPLAIN_TOP) |
                side_keys(scene, node, EXPLAIN_BOTTOM);
        GRAPH_FOR_ROWS (node, row)
            keys |= row_keys(scene, row);
    }
    return keys;
}

static void draw_arrow(GraphList *list, GraphRect rect, GraphPen pen)
{
    double y = graph_rect_centre(rect).y;
    g_autoptr(GArray) curve = graph_curve_new((GraphPoint){rect.x, y});
    graph_curve_line(curve, (GraphPoint){graph_rect_right(rect) - GRAPH_ARROW_LENGTH, y});
    graph_list_arrow(list, curve, pen);
}

static void draw_picture(GraphList *list, GraphKey key, GraphRect rect)
{
    if (key == GRAPH_KEY_MOVE || key == GRAPH_KEY_PATH)
        draw_arrow(list, rect, key == GRAPH_KEY_MOVE ? GRAPH_MOVE_PEN : GRAPH_PATH_PEN);
    else if (key == GRAPH_KEY_ALERT)
        graph_draw_alert(list, graph_rect_grow(rect, (rect.height - rect.width) / 2, 0));
    else
        graph_list_box(list, graph_rect_grow(rect, -1, -1), 3,
                       key == GRAPH_KEY_SPOT       ? GRAPH_SPOT_PEN
                       : key == GRAPH_KEY_SELECTED ? GRAPH_SELECTION_PEN
                                                   : GRAPH_PARTNER_PEN);
}

// Entries flow like words. `used` is how much of the current line they have taken.
typedef struct {
    GraphColumn *column;
    double used;
} Flow;

static GraphPoint take_room(Flow *flow, double width)
{
    if (flow->used == 0 || flow->used + width > flow->column->width) {
        flow->column->y += LINE_HEIGHT;
        flow->used = 0;
    }
    GraphPoint at = {flow->column->x + flow->used, flow->column->y - LINE_HEIGHT / 2.0};
    flow->used += width + ENTRY_GAP;
    return at;
}

static GraphMarkLook find_entry(GraphKey key)
{
    JournalState state = (JournalState)key;
    if (key < GRAPH_KEY_PAIRED)
        return (GraphMarkLook){journal_state_name(state), explain_glossary_state(state)->title, GRAPH_INK_TEXT,
                               graph_state_ink(state)};
    return key >= GRAPH_KEY_MARKS && key < GRAPH_KEY_MOVE ? *graph_mark_look((GraphMark)(key - GRAPH_KEY_MARKS))
                                                          : entries[key];
}

static void draw_entry(Flow *flow, GraphKey key)
{
    const GraphColumn *column = flow->column;
    GraphMarkLook entry = find_entry(key);
    g_autofree char *meaning = g_strdup(entry.meaning);
    if (key < GRAPH_KEY_PAIRED)
        meaning[0] = g_ascii_tolower(meaning[0]);
    GraphFont font = key > GRAPH_KEY_LOST ? (GraphFont){GRAPH_MONO_BOLD, FONT.size} : GRAPH_SMALL_FONT;
    double width = fmax(SAMPLE_WIDTH, entry.sign ? ceil(graph_text_room(column->metrics, font, entry.sign)) + 8 : 0);
    GraphPoint at = take_room(flow, width + SAMPLE_GAP + graph_text_room(column->metrics, FONT, meaning));
    GraphRect rect = {at.x, at.y - SAMPLE_HEIGHT / 2.0, width, SAMPLE_HEIGHT};
    if (entry.sign) {
        graph_list_box(column->list, rect, 4, (GraphPen){.fill = entry.wash ? entry.wash : GRAPH_INK_NONE_WASH});
        graph_list_text(column->list, graph_rect_centre(rect), GRAPH_MIDDLE, font, entry.ink, entry.sign);
    } else {
        draw_picture(column->list, key, rect);
    }
    graph_list_text(column->list, (GraphPoint){at.x + width + SAMPLE_GAP, at.y}, GRAPH_START, FONT, GRAPH_INK_MUTED,
                    meaning);
}

static char *explain_lanes(const GraphScene *scene)
{
    if (explain_n_verdicts(scene->layout->explanation) == 0)
        return g_strdup("This function has no ARC calls.");
    if (!scene->layout->lanes)
        return g_strdup(scene->verdict ? "" : "The optimizer has no pair to look for here, so there are no states.");
    g_autofree char *round =
        explain_n_rounds(scene->layout->explanation) > 1 ? g_strdup_printf(" of round %u", scene->round) : g_strdup("");
    if (scene->pointer == IR_NO_VALUE)
        return g_strdup_printf("A block's top and bottom show each pointer's state in both walks%s.", round);
    g_autofree char *name = graph_text_fit(scene->layout->metrics, FONT, scene->pointer_name, 160);
    return g_strdup_printf("Each line shows the state in which it leaves %s, in each walk%s.", name, round);
}

void graph_draw_legend(GraphColumn *column, const GraphSheet *sheet, GraphKeys keys)
{
    graph_list_open(column->list, &(GraphGroup){.id = "legend", .classes = "legend"});
    Flow flow = {column, 0};
    for (int i = 0; i < GRAPH_N_KEYS; i++) {
        GraphKey key = (GraphKey)((GRAPH_KEY_MARKS + i) % GRAPH_N_KEYS);
        if (keys & 1U << key)
            draw_entry(&flow, key);
    }
    g_autofree char *lanes = explain_lanes(graph_sheet_scene(sheet));
    graph_list_text(column->list, take_room(&flow, graph_text_room(column->metrics, FONT, lanes)), GRAPH_START, FONT,
                    GRAPH_INK_MUTED, lanes);
    graph_list_close(column->list);
}
