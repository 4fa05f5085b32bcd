// What each row shows in one view: its mark, its states and its evidence numbers.
#include "core/graph/scene/scene-private.h"

// The bottom-up walk merges a landing pad's state at every invoke. Where that leaves the state of the code below as it
// was, it is worth a name only during the walk, or as evidence.
static bool is_idle_merge(const GraphScene *scene, GraphRowId id, ResultCell cell)
{
    IrValueId instruction = graph_row(scene->layout, id)->instruction;
    IrBlockId next = ir_normal_destination(scene->layout->result->union_cfg, instruction);
    if (next == IR_NO_BLOCK || cell.kind <= RESULT_CELL_SAME || cell.kind == RESULT_CELL_PAIRED ||
        scene->current.walking || (scene->lines[id].emphasis & GRAPH_EVIDENCE))
        return false;
    ResultCell below = result_states_side(scene->states, JOURNAL_BOTTOM_UP, next, RESULT_TOP, scene->pointer);
    return below.state == cell.state && below.known_safe == cell.known_safe && below.hazard == cell.hazard;
}

ResultCell graph_row_cell(const GraphScene *scene, GraphRowId id, JournalWalk walk)
{
    const GraphRow *row = graph_row(scene->layout, id);
    if (row->kind == GRAPH_ROW_REWRITE || scene->layout->fitting.hidden_walks[walk])
        return (ResultCell){.kind = RESULT_CELL_UNKNOWN};
    IrValueId instruction = walk == JOURNAL_TOP_DOWN ? row->last : row->instruction;
    ResultCell cell = result_states_lane(scene->states, walk, instruction, scene->pointer);
    // The bottom-up walk merges at a block's bottom before it passes the terminator, whose line stands for both.
    const IrValue *value = ir_value(scene->layout->result->union_cfg, instruction);
    if (cell.kind == RESULT_CELL_UNKNOWN && walk == JOURNAL_BOTTOM_UP && ir_is_terminator(value))
        return result_states_side(scene->states, walk, value->block, RESULT_BOTTOM, scene->pointer);
    if (walk == JOURNAL_BOTTOM_UP && is_idle_merge(scene, id, cell))
        cell.kind = RESULT_CELL_SAME;
    // Bottom-up, an invoke takes effect at the top of the next block, which has no line of its own in a chain.
    const GraphNode *node = graph_node(scene->layout, row->node);
    if (cell.kind == RESULT_CELL_SAME && walk == JOURNAL_BOTTOM_UP && ir_is_terminator(value) &&
        value->block != node->last_block) {
        IrBlockId next = graph_next_block(scene->layout, node, value->block);
        ResultCell top = result_states_side(scene->states, walk, next, RESULT_TOP, scene->pointer);
        cell = top.state == cell.state && top.kind > cell.kind ? top : cell;
    }
    // Of those that share the line, the one at which most happens. An implied call comes after its carrier.
    for (IrValueId sharer = scene->layout->next_in_row[instruction]; sharer != IR_NO_VALUE;
         sharer = scene->layout->next_in_row[sharer]) {
        ResultCell other = result_states_lane(scene->states, walk, sharer, scene->pointer);
        bool later = walk == JOURNAL_TOP_DOWN && other.kind >= RESULT_CELL_CHANGED;
        if (other.kind > cell.kind || later)
            cell = other;
    }
    return cell;
}

bool graph_scene_has_ribbons(const GraphScene *scene)
{
    return scene->layout->has_states && scene->pointer != IR_NO_VALUE;
}

bool graph_scene_shows_walk(const GraphScene *scene, JournalWalk walk)
{
    return graph_scene_has_ribbons(scene) && !scene->layout->fitting.hidden_walks[walk];
}

ResultCell graph_node_cell(const GraphScene *scene, const GraphNode *node, JournalWalk walk, ResultSide side)
{
    if (scene->layout->fitting.hidden_walks[walk])
        return (ResultCell){.kind = RESULT_CELL_UNKNOWN};
    return result_states_side(scene->states, walk, side == RESULT_TOP ? node->block : node->last_block, side,
                              scene->pointer);
}

bool graph_row_names_cell(const GraphScene *scene, GraphRowId id, ResultCell cell)
{
    const GraphNode *node = graph_node(scene->layout, graph_row(scene->layout, id)->node);
    return cell.kind > RESULT_CELL_SAME || (cell.kind == RESULT_CELL_SAME && !scene->layout->fitting.compact &&
                                            id == node->first_row + (int)node->n_rows - 1);
}

const char *graph_fate_label(const GraphScene *scene, GraphRowId id)
{
    const ResultVerdict *verdict = graph_row_verdict(scene, id);
    GraphStatus status = scene->lines[id].status;
    bool shown = verdict && scene->layout->has_states && scene->pointer == IR_NO_VALUE && !scene->view.hide_reasons &&
                 scene->view.to.moment == RESULT_AT_OUTPUT && status != GRAPH_ADDED && status != GRAPH_ABSENT;
    return shown && verdict->fate != RESULT_KEPT ? result_fate_name(verdict->fate) : NULL;
}

GraphRect graph_row_label_rect(const GraphScene *scene, GraphRowId id, JournalWalk walk)
{
    ResultCell cell = graph_scene_has_ribbons(scene) ? graph_row_cell(scene, id, walk) : (ResultCell){0};
    g_autofree char *name = graph_row_names_cell(scene, id, cell) ? graph_cell_label(scene->layout, cell) : NULL;
    const char *text = name ? name : graph_insertion_label(scene, id, walk);
    if (!text && walk == JOURNAL_BOTTOM_UP)
        text = graph_fate_label(scene, id);
    return text ? graph_label_rect(scene->layout, graph_row_rect(scene->layout, id), walk, text) : (GraphRect){0};
}

bool graph_node_recedes(const GraphScene *scene, GraphNodeId id)
{
    return graph_node(scene->layout, id)->role.path != IR_PATH_NORMAL && scene->node_emphasis[id] == 0 &&
           !graph_is_excerpt(scene->layout);
}

guint graph_row_badges(const GraphScene *scene, GraphRowId row, guint *numbers)
{
    guint count = 0;
    if (!(scene->lines[row].emphasis & GRAPH_EVIDENCE))
        return 0;
    const GArray *evidence = scene->rationale->evidence;
    for (guint i = 0; i < evidence->len && count < GRAPH_MAX_BADGES; i++) {
        if (graph_scene_row(scene, g_array_index(evidence, ResultEvidence, i).instruction) == row)
            numbers[count++] = i + 1;
    }
    return count;
}

GraphMark graph_line_mark(const GraphScene *scene, GraphRowId row)
{
    const ResultVerdict *verdict = graph_row_verdict(scene, row);
    static const GraphMark by_fate[RESULT_N_FATES] = {
        [RESULT_KEPT] = GRAPH_MARK_KEPT,
        [RESULT_MOVED] = GRAPH_MARK_MOVED,
        [RESULT_REMOVED] = GRAPH_MARK_REMOVED,
        [RESULT_REWRITTEN] = GRAPH_MARK_REWRITTEN,
    };
    static const GraphMark by_status[] = {
        [GRAPH_REMOVED] = GRAPH_MARK_REMOVED,
        [GRAPH_ADDED] = GRAPH_MARK_ADDED,
        [GRAPH_CHANGED] = GRAPH_MARK_REWRITTEN,
    };
    GraphStatus status = scene->lines[row].status;
    bool settled =
        verdict && !verdict->marker && !scene->view.hide_reasons && scene->view.to.moment == RESULT_AT_OUTPUT;
    return status == GRAPH_PRESENT && settled ? by_fate[verdict->fate] : by_status[status];
}

const GraphMarkStyle *graph_mark_style(GraphMark mark)
{
    static const GraphMarkStyle styles[GRAPH_N_MARKS] = {
        [GRAPH_NO_MARK] = {"", "", GRAPH_NO_COLOR, GRAPH_NO_COLOR},
        [GRAPH_MARK_REMOVED] = {"−", "removed", GRAPH_COLOR_REMOVED, GRAPH_COLOR_REMOVED_FILL},
        [GRAPH_MARK_ADDED] = {"+", "added", GRAPH_COLOR_ADDED, GRAPH_COLOR_ADDED_FILL},
        [GRAPH_MARK_REWRITTEN] = {"~", "changed", GRAPH_COLOR_ACCENT, GRAPH_COLOR_ACCENT_FILL},
        [GRAPH_MARK_MOVED] = {"↕", "moved", GRAPH_COLOR_MOVE, GRAPH_COLOR_MOVE_FILL},
        [GRAPH_MARK_KEPT] = {"•", "kept", GRAPH_COLOR_MUTED, GRAPH_NO_COLOR},
    };
    return &styles[mark];
}

const GraphMarkStyle *graph_line_style(const GraphScene *scene, GraphRowId row)
{
    return graph_mark_style(graph_line_mark(scene, row));
}

char *graph_cell_text(ResultCell cell)
{
    return g_strconcat(result_cell_label(cell), cell.known_safe ? "*" : "", cell.hazard ? "†" : "", NULL);
}

char *graph_cell_label(const GraphLayout *layout, ResultCell cell)
{
    char *text = graph_cell_text(cell);
    const char *flags = text + strlen(result_cell_label(cell));
    if (layout->fitting.initials && cell.kind != RESULT_CELL_PAIRED && cell.kind != RESULT_CELL_LOST && flags > text)
        memmove(text + 1, flags, strlen(flags) + 1);
    return text;
}

GraphColor graph_cell_color(ResultCell cell)
{
    return cell.kind == RESULT_CELL_PAIRED ? GRAPH_COLOR_PAIRED
           : cell.kind == RESULT_CELL_LOST ? GRAPH_COLOR_REMOVED_FILL
                                           : graph_state_color(cell.state);
}
