// Makes a scene: what a view selects, which states it shows, and what it emphasises.
#include "core/explain/text/labels.h"
#include "core/graph/scene/scene-private.h"

#include <math.h>

GraphRowId graph_scene_row(const GraphScene *scene, IrValueId instruction)
{
    const GraphLayout *layout = scene->layout;
    return graph_is_instruction(layout->result, instruction) ? layout->row_of[instruction] : GRAPH_NO_ROW;
}

bool graph_scene_shows_reasons(const GraphScene *scene)
{
    return scene->rationale && !scene->view.hide_reasons;
}

// During a walk its own round is shown, and afterwards the round that settled the selection.
static void choose_states(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    ResultPosition position = scene->view.to;
    bool finished = position.moment == RESULT_AT_OUTPUT;
    guint settled = scene->verdict ? MAX(scene->verdict->round, 1) : 1;
    guint current = result_round_at(layout->result, position);
    scene->round = finished ? settled : MAX(current, 1);
    scene->states = result_states_at(graph_cached_states(scene->cache, scene->round), position);
}

static bool is_tracked(const GraphScene *scene, IrValueId root)
{
    return g_array_binary_search((GArray *)result_states_roots(scene->layout->states), &root, ir_compare_values, NULL);
}

static IrValueId choose_pointer(const GraphScene *scene)
{
    const GArray *roots = result_states_roots(scene->layout->states);
    if ((guint)scene->view.pointer < scene->layout->result->union_cfg->values->len)
        return scene->view.pointer;
    // A constant such as nil has no states to show, unless the walks track it.
    IrValueId root = scene->verdict ? scene->verdict->root : IR_NO_VALUE;
    if (root != IR_NO_VALUE)
        return result_life_root(scene->layout->result, root) != IR_NO_VALUE || is_tracked(scene, root) ? root
                                                                                                       : IR_NO_VALUE;
    if (scene->current.root != IR_NO_VALUE)
        return scene->current.root;
    IrValueId subject = result_life_subject(scene->layout->result, scene->view.selection);
    if (subject != IR_NO_VALUE && is_tracked(scene, subject))
        return subject;
    return roots->len == 1 ? g_array_index(roots, IrValueId, 0) : IR_NO_VALUE;
}

void graph_emphasise_block(GraphScene *scene, IrBlockId block, GraphEmphasis emphasis)
{
    if (scene->layout->node_of[block] != GRAPH_NO_NODE)
        scene->node_emphasis[scene->layout->node_of[block]] |= emphasis;
}

static void emphasise(GraphScene *scene, IrValueId instruction, GraphEmphasis emphasis)
{
    const GraphLayout *layout = scene->layout;
    if (!graph_is_instruction(layout->result, instruction))
        return;
    GraphRowId row = layout->row_of[instruction];
    if (row != GRAPH_NO_ROW)
        scene->lines[row].emphasis |= emphasis;
    graph_emphasise_block(scene, ir_value(layout->result->union_cfg, instruction)->block, emphasis);
}

static void emphasise_edge(GraphScene *scene, IrEdgeId edge, GraphEmphasis emphasis)
{
    if (edge == IR_NO_EDGE)
        return;
    scene->cfg_edge_emphasis[edge] |= emphasis;
    if (emphasis == GRAPH_EVIDENCE)
        graph_emphasise_block(scene, ir_edge(scene->layout->result->union_cfg, edge)->to, emphasis);
    // A path may begin an indirect edge and then turn off it.
    GraphEdgeId drawn = scene->layout->edge_of[edge];
    if (drawn != GRAPH_NO_EDGE && !(emphasis == GRAPH_ON_PATH && graph_edge(scene->layout, drawn)->indirect))
        scene->edge_emphasis[drawn] |= emphasis;
}

static void emphasise_path(GraphScene *scene, const GArray *path)
{
    const GraphLayout *layout = scene->layout;
    scene->has_path = true;
    graph_emphasise_block(scene, IR_ENTRY_BLOCK, GRAPH_ON_PATH);
    GraphNodeId latest = layout->node_of[IR_ENTRY_BLOCK];
    for (guint i = 0; i < path->len; i++) {
        IrEdgeId edge = g_array_index(path, IrEdgeId, i);
        emphasise_edge(scene, edge, GRAPH_ON_PATH);
        const IrEdge *step = ir_edge(layout->result->union_cfg, edge);
        graph_emphasise_block(scene, step->to, GRAPH_ON_PATH);
        GraphNodeId reached = layout->node_of[step->to];
        if (reached == GRAPH_NO_NODE)
            continue;
        if (latest != GRAPH_NO_NODE && layout->node_of[step->from] == GRAPH_NO_NODE) {
            GraphEdgeId indirect = graph_find_edge(layout, latest, reached);
            if (indirect != GRAPH_NO_EDGE)
                scene->edge_emphasis[indirect] |= GRAPH_ON_PATH;
        }
        latest = reached;
    }
}

static void emphasise_partners(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    const ResultRationale *rationale = scene->rationale;
    emphasise(scene, scene->verdict->call, GRAPH_PARTNER);
    for (guint i = 0; i < rationale->partners->len; i++)
        emphasise(scene, g_array_index(rationale->partners, IrValueId, i), GRAPH_PARTNER);
    for (guint i = 0; i < rationale->successors->len; i++)
        emphasise(scene, g_array_index(rationale->successors, IrValueId, i), GRAPH_PARTNER);
    for (GraphRowId row = 0; row < (int)layout->rows->len; row++) {
        const ResultVerdict *verdict = graph_row(layout, row)->varies ? graph_row_verdict(scene, row) : NULL;
        GraphRowId origin = verdict ? layout->row_of[verdict->call] : GRAPH_NO_ROW;
        if (origin != GRAPH_NO_ROW && (scene->lines[origin].emphasis & GRAPH_PARTNER)) {
            scene->lines[row].emphasis |= GRAPH_PARTNER;
            scene->node_emphasis[graph_row(layout, row)->node] |= GRAPH_PARTNER;
        }
    }
}

static void emphasise_rationale(GraphScene *scene)
{
    const GArray *evidence = scene->rationale->evidence;
    emphasise_partners(scene);
    if (scene->view.hide_reasons)
        return;
    emphasise_path(scene, scene->selection->path);
    for (guint i = 0; i < evidence->len; i++) {
        emphasise(scene, g_array_index(evidence, ResultEvidence, i).instruction, GRAPH_EVIDENCE);
        emphasise_edge(scene, g_array_index(evidence, ResultEvidence, i).edge, GRAPH_EVIDENCE);
    }
}

static void emphasise_findings(GraphScene *scene)
{
    for (guint i = 0; i < scene->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(scene->findings, ResultFinding, i);
        emphasise(scene, finding->instruction, GRAPH_HAS_FINDING);
        if (finding->instruction == scene->view.selection && !scene->has_path)
            emphasise_path(scene, finding->path);
    }
}

static void emphasise_current(GraphScene *scene)
{
    emphasise(scene, scene->current.instruction, GRAPH_CURRENT);
    emphasise_edge(scene, scene->current.edge, GRAPH_CURRENT);
    if (scene->current.block != IR_NO_BLOCK)
        graph_emphasise_block(scene, scene->current.block, GRAPH_CURRENT);
}

// All that does not depend on where the nodes are.
static GraphScene *new_unplaced(GraphSceneCache *cache, const GraphView *view, ResultSelection *selection)
{
    GraphLayout *layout = cache->layout;
    const Result *result = layout->result;
    GraphScene *scene = g_atomic_rc_box_new0(GraphScene);
    scene->cache = g_atomic_rc_box_acquire(cache);
    scene->layout = layout;
    scene->view = *view;
    const ResultSafety *safety = result_peek_safety(result);
    bool shown = safety && graph_view_shows_findings(view);
    scene->findings = shown ? g_array_ref(safety->findings) : g_array_new(FALSE, FALSE, sizeof(ResultFinding));
    scene->node_emphasis = g_new0(GraphEmphasis, layout->nodes->len);
    scene->edge_emphasis = g_new0(GraphEmphasis, layout->edges->len);
    scene->cfg_edge_emphasis = g_new0(GraphEmphasis, result->union_cfg->edges->len);
    if (selection) {
        scene->selection = result_selection_ref(selection);
        scene->verdict = selection->verdict;
        scene->rationale = selection->rationale;
    }
    scene->current = explain_timeline_spot(layout->timeline, view->to);
    scene->pointer = choose_pointer(scene);
    choose_states(scene);
    scene->code = graph_cached_code(cache, view);
    scene->lines = g_memdup2(scene->code->lines, layout->rows->len * sizeof(GraphLine));
    emphasise(scene, view->selection, GRAPH_SELECTED);
    if (scene->verdict)
        emphasise_rationale(scene);
    emphasise_findings(scene);
    emphasise_current(scene);
    graph_find_life(scene);
    graph_find_insertions(scene);
    return scene;
}

GraphScene *graph_scene_new_cached(GraphSceneCache *cache, const GraphView *view, ResultSelection *selection)
{
    GraphScene *scene = new_unplaced(cache, view, selection);
    graph_find_moves(scene);
    graph_find_throws(scene);
    return scene;
}

GraphScene *graph_scene_new(GraphLayout *layout, const GraphView *view, ResultSelection *selection)
{
    g_autoptr(GraphSceneCache) cache = graph_scene_cache_new(layout);
    return graph_scene_new_cached(cache, view, selection);
}

static bool tells_of_states(const GraphScene *scene, const GraphNode *node, JournalWalk walk)
{
    if (!graph_scene_has_ribbons(scene) || scene->current.walking)
        return true;
    ResultCell top = graph_node_cell(scene, node, walk, RESULT_TOP);
    bool tells = top.state != JOURNAL_STATE_NONE || top.kind > RESULT_CELL_SAME;
    GRAPH_FOR_ROWS (node, row)
        tells |= graph_row_cell(scene, row, walk).state != JOURNAL_STATE_NONE ||
                 !graph_rect_is_empty(graph_row_label_rect(scene, row, walk));
    return tells;
}

bool graph_reserve_labels(GraphLayout *layout, const GraphView *view, ResultSelection *selection)
{
    g_autoptr(GraphSceneCache) cache = graph_scene_cache_new(layout);
    g_autoptr(GraphScene) scene = new_unplaced(cache, view, selection);
    bool tells = false;
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
            node->label_space[walk] = fmax(node->label_space[walk], graph_labels_width(scene, id, walk));
            tells |= tells_of_states(scene, node, walk);
        }
        GRAPH_FOR_ROWS (node, row) {
            guint numbers[GRAPH_MAX_BADGES];
            guint count =
                graph_row_badges(scene, row, numbers) + ((scene->lines[row].emphasis & GRAPH_HAS_FINDING) != 0);
            graph_row(layout, row)->n_badges = (guint8)MAX(graph_row(layout, row)->n_badges, count);
        }
    }
    return tells;
}

GraphScene *graph_scene_ref(GraphScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data)
{
    GraphScene *scene = data;
    graph_code_unref(scene->code);
    result_states_free(scene->states);
    g_clear_pointer(&scene->selection, result_selection_unref);
    g_array_unref(scene->findings);
    g_clear_pointer(&scene->moves, g_array_unref);
    g_clear_pointer(&scene->throws, g_array_unref);
    g_free(scene->folded_life);
    g_free(scene->lines);
    g_free(scene->node_emphasis);
    g_free(scene->edge_emphasis);
    g_free(scene->cfg_edge_emphasis);
    g_array_unref(scene->insertions);
    graph_scene_cache_unref(scene->cache);
}

void graph_scene_unref(GraphScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

GraphLayout *graph_scene_layout(const GraphScene *scene)
{
    return scene->layout;
}

const GraphView *graph_scene_view(const GraphScene *scene)
{
    return &scene->view;
}

guint graph_scene_round(const GraphScene *scene)
{
    return scene->round;
}

IrValueId graph_scene_pointer(const GraphScene *scene)
{
    return scene->pointer;
}

char *graph_scene_name_pointer(const GraphScene *scene)
{
    g_autofree char *name = explain_value_label(scene->layout->result, scene->pointer);
    return graph_text_clean(name);
}
