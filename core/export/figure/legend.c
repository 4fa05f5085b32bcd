// A figure's legend: only the marks and states that it uses.
#include "core/explain/text/glossary.h"
#include "core/export/figure/figure-private.h"
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum { LINE_HEIGHT = 22, SAMPLE_WIDTH = 24, SAMPLE_HEIGHT = 16, SAMPLE_GAP = 6, ENTRY_GAP = 9 };

#define FONT ((GraphFont){GRAPH_SANS, 12.5})

static const GraphMarkStyle entries[EXPORT_N_KEYS] = {
    [EXPORT_KEY_PAIRED] = {"paired", "meets its other half", GRAPH_COLOR_TEXT, GRAPH_COLOR_PAIRED},
    [EXPORT_KEY_LOST] = {"lost", "ends unpaired", GRAPH_COLOR_REMOVED, GRAPH_COLOR_REMOVED_FILL},
    [EXPORT_KEY_KNOWN_SAFE] = {"*", "KnownSafe", GRAPH_COLOR_TEXT, GRAPH_COLOR_NONE_FILL},
    [EXPORT_KEY_HAZARD] = {"†", "hazard", GRAPH_COLOR_TEXT, GRAPH_COLOR_NONE_FILL},
    [EXPORT_KEY_MOVE] = {.meaning = "moves to"},
    [EXPORT_KEY_INSERTION] = {.meaning = "insertion point"},
    [EXPORT_KEY_SELECTED] = {.meaning = "selected"},
    [EXPORT_KEY_PARTNER] = {.meaning = "partner"},
    [EXPORT_KEY_PATH] = {.meaning = "marked path"},
    [EXPORT_KEY_THROW] = {.meaning = "may throw, to a block at the bottom"},
    [EXPORT_KEY_INDIRECT] = {.meaning = "through other blocks"},
    [EXPORT_KEY_CURRENT] = {.meaning = "the optimizer is here"},
    [EXPORT_KEY_FINDING] = {.meaning = "safety finding"},
};

static ExportLegendKeys key_if(bool needed, ExportLegendKey key)
{
    return needed ? 1U << key : 0;
}

static ExportLegendKeys cell_keys(ResultCell cell)
{
    return key_if(cell.kind == RESULT_CELL_PAIRED, EXPORT_KEY_PAIRED) |
           key_if(cell.kind == RESULT_CELL_LOST, EXPORT_KEY_LOST) | key_if(cell.known_safe, EXPORT_KEY_KNOWN_SAFE) |
           key_if(cell.hazard, EXPORT_KEY_HAZARD) |
           key_if(cell.state != JOURNAL_STATE_NONE, (ExportLegendKey)cell.state);
}

static ExportLegendKeys row_keys(const GraphScene *scene, GraphRowId row)
{
    const GraphLine *line = &scene->lines[row];
    GraphMark mark = graph_line_mark(scene, row);
    ExportLegendKeys keys =
        key_if(line->emphasis & GRAPH_SELECTED, EXPORT_KEY_SELECTED) |
        key_if((line->emphasis & (GRAPH_SELECTED | GRAPH_PARTNER)) == GRAPH_PARTNER, EXPORT_KEY_PARTNER);
    keys |= key_if(mark != GRAPH_NO_MARK, (ExportLegendKey)(EXPORT_KEY_MARKS + (int)mark));
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene); walk++)
        keys |= cell_keys(graph_row_cell(scene, row, walk));
    return keys;
}

static ExportLegendKeys top_keys(const GraphScene *scene, const GraphNode *node)
{
    ExportLegendKeys keys = 0;
    for (JournalWalk walk = 0;
         walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene) && (!node->region || node->n_blocks == 1); walk++)
        keys |= cell_keys(
            graph_node_cell(scene, node, walk, node->region && walk == JOURNAL_BOTTOM_UP ? RESULT_BOTTOM : RESULT_TOP));
    return keys;
}

ExportLegendKeys export_legend_keys(const GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    ExportLegendKeys keys = key_if(scene->moves->len > 0, EXPORT_KEY_MOVE) |
                            key_if(scene->findings->len > 0, EXPORT_KEY_FINDING) |
                            key_if(scene->insertions->len > 0, EXPORT_KEY_INSERTION);
    for (guint i = 0; i < layout->exits->len; i++)
        keys |=
            key_if(graph_is_short_throw(layout, g_array_index(layout->exits, GraphExit, i).cfg_edge), EXPORT_KEY_THROW);
    GRAPH_FOR_EDGES (layout, id)
        keys |= key_if(scene->edge_emphasis[id] & GRAPH_ON_PATH, EXPORT_KEY_PATH) |
                key_if(graph_edge(layout, id)->indirect, EXPORT_KEY_INDIRECT);
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        keys |= key_if(scene->node_emphasis[id] & GRAPH_CURRENT, EXPORT_KEY_CURRENT) | top_keys(scene, node);
        GRAPH_FOR_ROWS (node, row)
            keys |=
                row_keys(scene, row) |
                (graph_draws_life(scene) ? (scene->lines[row].life & ~(1U << RESULT_LIFE_USE)) << EXPORT_KEY_LIFE : 0);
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

static void draw_picture(GraphList *list, ExportLegendKey key, GraphRect rect)
{
    if (key == EXPORT_KEY_MOVE || key == EXPORT_KEY_PATH)
        draw_arrow(list, rect, key == EXPORT_KEY_MOVE ? GRAPH_MOVE_PEN : GRAPH_PATH_PEN);
    else if (key == EXPORT_KEY_INDIRECT)
        draw_arrow(list, rect, (GraphPen){.stroke = GRAPH_COLOR_EDGE, .width = 1.4, .dashed = true});
    else if (key == EXPORT_KEY_THROW)
        draw_arrow(list, graph_rect_grow(rect, -GRAPH_PADDING, 0), GRAPH_THROW_PEN);
    else if (key == EXPORT_KEY_INSERTION)
        graph_draw_insertion(list, rect, JOURNAL_TOP_DOWN, true);
    else if (key == EXPORT_KEY_FINDING)
        graph_draw_alert(list, graph_rect_grow(rect, (rect.height - rect.width) / 2, 0));
    else
        graph_list_box(list, graph_rect_grow(rect, -1, -1), 3,
                       key == EXPORT_KEY_CURRENT    ? GRAPH_CURRENT_PEN
                       : key == EXPORT_KEY_SELECTED ? GRAPH_SELECTION_PEN
                                                    : GRAPH_PARTNER_PEN);
}

// Entries flow like words. `used` is how much of the current line they have taken.
typedef struct {
    ExportColumn *column;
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

static GraphMarkStyle find_entry(ExportLegendKey key)
{
    JournalState state = (JournalState)key;
    if (key < EXPORT_KEY_PAIRED)
        return (GraphMarkStyle){journal_state_name(state), explain_glossary_state(state)->title, GRAPH_COLOR_TEXT,
                                graph_state_color(state)};
    if (key >= EXPORT_KEY_LIFE) {
        const GraphLifeStyle *style = graph_life_style((ResultLifeEvent)(key - EXPORT_KEY_LIFE));
        return (GraphMarkStyle){style->symbol, style->meaning, style->color, GRAPH_NO_COLOR};
    }
    return key >= EXPORT_KEY_MARKS && key < EXPORT_KEY_MOVE ? *graph_mark_style((GraphMark)(key - EXPORT_KEY_MARKS))
                                                            : entries[key];
}

static void draw_entry(Flow *flow, ExportLegendKey key)
{
    const ExportColumn *column = flow->column;
    GraphMarkStyle entry = find_entry(key);
    GraphFont font = key > EXPORT_KEY_LOST ? (GraphFont){GRAPH_MONO_BOLD, FONT.size} : GRAPH_SMALL_FONT;
    double width =
        fmax(SAMPLE_WIDTH, entry.symbol ? ceil(graph_text_max_width(column->metrics, font, entry.symbol)) + 8 : 0);
    double ribbon = key < EXPORT_KEY_PAIRED ? GRAPH_RIBBON_WIDTH + 2 : 0;
    g_autofree char *meaning =
        graph_text_ellipsize(column->metrics, FONT, entry.meaning, column->width - ribbon - width - SAMPLE_GAP);
    if (key < EXPORT_KEY_PAIRED)
        meaning[0] = g_ascii_tolower(meaning[0]);
    GraphPoint at = take_room(flow, ribbon + width + SAMPLE_GAP + graph_text_max_width(column->metrics, FONT, meaning));
    if (ribbon > 0)
        graph_draw_ribbon(column->list,
                          (GraphRect){at.x, at.y - SAMPLE_HEIGHT / 2.0, GRAPH_RIBBON_WIDTH, SAMPLE_HEIGHT},
                          (JournalState)key);
    at.x += ribbon;
    GraphRect rect = {at.x, at.y - SAMPLE_HEIGHT / 2.0, width, SAMPLE_HEIGHT};
    if (entry.symbol) {
        graph_list_box(column->list, rect, 4, (GraphPen){.fill = entry.fill ? entry.fill : GRAPH_COLOR_NONE_FILL});
        graph_list_text(column->list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, font, entry.color, entry.symbol);
    } else {
        draw_picture(column->list, key, rect);
    }
    graph_list_text(column->list, (GraphPoint){at.x + width + SAMPLE_GAP, at.y}, GRAPH_ALIGN_START, FONT,
                    GRAPH_COLOR_MUTED, meaning);
}

static char *explain_ribbons(const GraphScene *scene)
{
    if (result_n_verdicts(scene->layout->result) == 0)
        return g_strdup("This function has no ARC calls.");
    const bool *hidden = scene->layout->fitting.hidden_walks;
    if (hidden[JOURNAL_TOP_DOWN] && hidden[JOURNAL_BOTTOM_UP])
        return g_strdup("");
    if (!scene->layout->has_states)
        return g_strdup(scene->verdict ? "" : "The optimizer has no pair to look for here, so there are no states.");
    g_autofree char *round =
        result_n_rounds(scene->layout->result) > 1 ? g_strdup_printf(" of round %u", scene->round) : g_strdup("");
    if (scene->pointer == IR_NO_VALUE)
        return g_strdup("");
    g_autofree char *pointer = graph_scene_name_pointer(scene);
    g_autofree char *name = graph_text_ellipsize(scene->layout->metrics, FONT, pointer, 160);
    return g_strdup_printf("Ribbons show the state of %s in %s walk%s.", name,
                           hidden[JOURNAL_TOP_DOWN] || hidden[JOURNAL_BOTTOM_UP] ? "the" : "each", round);
}

static void draw_words(Flow *flow, GraphColor color, const char *text)
{
    const ExportColumn *column = flow->column;
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, FONT, text, column->width);
    for (char **line = lines; *line; line++)
        graph_list_text(column->list,
                        take_room(flow, lines[1] ? column->width : graph_text_max_width(column->metrics, FONT, *line)),
                        GRAPH_ALIGN_START, FONT, color, *line);
}

ExportLegendKey export_nth_legend_key(guint index)
{
    return (ExportLegendKey)((EXPORT_KEY_MARKS + index) % EXPORT_N_KEYS);
}

static Flow draw_entries(ExportColumn *column, ExportLegendKeys keys)
{
    Flow flow = {column, 0};
    for (guint i = 0; i < EXPORT_N_KEYS; i++) {
        if (keys & 1U << export_nth_legend_key(i))
            draw_entry(&flow, export_nth_legend_key(i));
    }
    return flow;
}

double export_draw_key(ExportColumn *column, ExportLegendKey key)
{
    return draw_entries(column, 1U << key).used;
}

void export_draw_legend(ExportColumn *column, const ExportComposedPage *page, ExportLegendKeys keys)
{
    graph_list_open(column->list, &(GraphGroup){.id = "legend", .classes = "legend"});
    Flow flow = draw_entries(column, keys);
    if (export_page_scene(page)->life && !export_page_scene(page)->verdict) {
        g_autofree char *whole = graph_scene_describe_life(export_page_scene(page));
        draw_words(&flow, GRAPH_COLOR_TEXT, whole);
    }
    g_autofree char *ribbons = explain_ribbons(export_page_scene(page));
    draw_words(&flow, GRAPH_COLOR_MUTED, ribbons);
    graph_list_close(column->list);
}
