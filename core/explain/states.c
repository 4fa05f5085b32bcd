// Rebuilds the walks' states from their changes. A map from roots to their last changes is a binary trie whose
// nodes never change, so every block and instruction keeps its own version for the cost of what differs.
#include "core/explain/states.h"

#include "core/explain/steps/moves.h"

typedef enum { EMPTY_MAP = 0, MAP_LIMIT = G_MAXINT32 } Map;

typedef struct {
    guint32 count;
    union {
        Map halves[2];
        JournalStep change; // of a leaf
    };
} Node;

// The states at one place, and the changes that happened there.
typedef struct {
    bool known;
    Map map;
    JournalStep first;
    JournalStep end;
} Snapshot;

typedef struct {
    Snapshot sides[EXPLAIN_N_SIDES];
    guint32 paths;
} BlockStates;

struct ExplainStates {
    const Explanation *explanation;
    GArray *roots;
    guint *keys;   // for each value: one more than its index in `roots`, or 0
    guint depth;   // bits in a key
    GArray *nodes; // Node
    BlockStates *blocks[JOURNAL_N_WALKS];
    Snapshot *lanes[JOURNAL_N_WALKS];
};

static const Node *node_of(const ExplainStates *states, Map map)
{
    return &g_array_index(states->nodes, Node, map);
}

static const JournalChange *change_at(const ExplainStates *states, JournalStep step)
{
    return &journal_event(states->explanation->journal, step)->change;
}

// JOURNAL_NO_STEP takes the key out.
static Map map_with(ExplainStates *states, Map map, guint depth, guint key, JournalStep change)
{
    Node node = {.count = change != JOURNAL_NO_STEP, .change = change};
    if (depth > 0) {
        guint half = (key >> (depth - 1)) & 1;
        node = *node_of(states, map);
        node.halves[half] = map_with(states, node.halves[half], depth - 1, key, change);
        node.count = node_of(states, node.halves[0])->count + node_of(states, node.halves[1])->count;
    }
    if (node.count == 0)
        return EMPTY_MAP;
    g_array_append_val(states->nodes, node);
    return (Map)(states->nodes->len - 1);
}

static JournalStep map_find(const ExplainStates *states, Map map, IrValueId root)
{
    for (guint depth = states->depth; depth > 0; depth--)
        map = node_of(states, map)->halves[(states->keys[root] >> (depth - 1)) & 1];
    return map == EMPTY_MAP ? JOURNAL_NO_STEP : node_of(states, map)->change;
}

static void map_list(const ExplainStates *states, Map map, guint depth, GArray *table)
{
    const Node *node = node_of(states, map);
    if (map == EMPTY_MAP)
        return;
    if (depth > 0) {
        map_list(states, node->halves[0], depth - 1, table);
        map_list(states, node->halves[1], depth - 1, table);
        return;
    }
    const JournalChange *change = change_at(states, node->change);
    ExplainTracked tracked = {change->root, change->sequence, node->change};
    g_array_append_val(table, tracked);
}

static guint last_round_before(const Journal *journal, JournalStep end)
{
    for (JournalStep step = end - 1; step >= 0; step--) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START && explain_is_walk(event->stage.phase))
            return event->stage.round;
    }
    return 0;
}

guint explain_n_rounds(const Explanation *explanation)
{
    return explain_round_at(explanation, EXPLAIN_RESULT);
}

guint explain_round_at(const Explanation *explanation, ExplainPosition position)
{
    return last_round_before(explanation->journal, explain_position_step(explanation, position));
}

// The stage of a round's walk, or JOURNAL_NO_STEP.
static JournalStep find_walk(const Journal *journal, guint round, JournalWalk walk)
{
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START && explain_is_walk(event->stage.phase) && event->stage.round == round &&
            explain_walk_of(event->stage.phase) == walk)
            return step;
    }
    return JOURNAL_NO_STEP;
}

static bool is_in_stage(const Journal *journal, JournalStep step)
{
    return step < journal_end(journal) && journal_event(journal, step)->kind != JOURNAL_PHASE_START;
}

static void number_roots(ExplainStates *states, const JournalStep *stages)
{
    const Journal *journal = states->explanation->journal;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        for (JournalStep step = stages[walk] + 1; stages[walk] != JOURNAL_NO_STEP && is_in_stage(journal, step); step++)
            if (journal_event(journal, step)->kind == JOURNAL_CHANGE)
                states->keys[change_at(states, step)->root] = 1;

    for (IrValueId id = 0; id < (IrValueId)states->explanation->overlay->values->len; id++) {
        if (states->keys[id] == 0)
            continue;
        g_array_append_val(states->roots, id);
        states->keys[id] = states->roots->len;
    }
    states->depth = g_bit_storage(states->roots->len);
}

static Snapshot apply_move(ExplainStates *states, Map map, const ExplainMove *move)
{
    for (JournalStep step = move->first; step < move->position.step; step++) {
        const JournalChange *change = change_at(states, step);
        bool is_open = journal_state_after(change) != JOURNAL_STATE_NONE;
        map = map_with(states, map, states->depth, states->keys[change->root], is_open ? step : JOURNAL_NO_STEP);
    }
    return (Snapshot){true, map, move->first, move->position.step};
}

static ExplainSide entry_side(JournalWalk walk)
{
    return walk == JOURNAL_TOP_DOWN ? EXPLAIN_TOP : EXPLAIN_BOTTOM;
}

static ExplainSide exit_side(JournalWalk walk)
{
    return walk == JOURNAL_TOP_DOWN ? EXPLAIN_BOTTOM : EXPLAIN_TOP;
}

static void keep_snapshot(ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainPosition position,
                          Snapshot snapshot)
{
    Snapshot *sides = states->blocks[walk][block].sides;
    IrValueId terminator = ir_block(states->explanation->overlay, block)->last;
    Snapshot *last = &states->lanes[walk][terminator];
    if (position.moment == EXPLAIN_AT_ENTERING) {
        sides[entry_side(walk)] = snapshot;
    } else if (position.moment == EXPLAIN_AT_INSTRUCTION) {
        states->lanes[walk][position.instruction] = snapshot;
        if (walk == JOURNAL_BOTTOM_UP && position.instruction == terminator)
            last->first = sides[EXPLAIN_BOTTOM].first;
    } else {
        sides[exit_side(walk)] = snapshot;
        if (walk == JOURNAL_TOP_DOWN)
            *last = (Snapshot){true, snapshot.map, last->first, snapshot.end};
    }
}

static void follow_visit(ExplainStates *states, JournalWalk walk, const GArray *moves, ExplainPosition until)
{
    const Explanation *explanation = states->explanation;
    const JournalVisit *visit = &journal_event(explanation->journal, g_array_index(moves, ExplainMove, 0).visit)->visit;
    JournalStep end = explain_position_step(explanation, until);
    Map map = EMPTY_MAP;
    if (visit->inherits != IR_NO_BLOCK)
        map = states->blocks[walk][visit->inherits].sides[exit_side(walk)].map;
    states->blocks[walk][visit->block].paths = visit->paths;

    bool has_arrived = false;
    for (guint i = 0; i < moves->len; i++) {
        const ExplainMove *move = &g_array_index(moves, ExplainMove, i);
        // Leaving with no change is no step of its own: it comes with the last instruction.
        if (move->position.step > end || (has_arrived && move->position.moment != EXPLAIN_AT_LEAVING))
            return;
        Snapshot snapshot = apply_move(states, map, move);
        keep_snapshot(states, walk, visit->block, move->position, snapshot);
        map = snapshot.map;
        has_arrived = explain_position_equal(move->position, until);
    }
}

static void follow_walk(ExplainStates *states, JournalWalk walk, JournalStep stage, ExplainPosition until)
{
    const Explanation *explanation = states->explanation;
    JournalStep end = explain_position_step(explanation, until);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(ExplainMove));
    for (JournalStep step = stage + 1; step < end && is_in_stage(explanation->journal, step); step++) {
        if (journal_event(explanation->journal, step)->kind != JOURNAL_VISIT)
            continue;
        explain_retrace_visit(explanation, walk, step, g_array_set_size(moves, 0));
        follow_visit(states, walk, moves, until);
    }
}

ExplainStates *explain_states_new(const Explanation *explanation, guint round, ExplainPosition until)
{
    const IrFunction *overlay = explanation->overlay;
    ExplainStates *states = g_new0(ExplainStates, 1);
    states->explanation = explanation;
    states->roots = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    states->keys = g_new0(guint, overlay->values->len);
    states->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 1);

    JournalStep stages[JOURNAL_N_WALKS];
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        stages[walk] = find_walk(explanation->journal, round, walk);
    number_roots(states, stages);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        states->blocks[walk] = g_new0(BlockStates, overlay->blocks->len);
        states->lanes[walk] = g_new0(Snapshot, overlay->values->len);
        if (stages[walk] != JOURNAL_NO_STEP)
            follow_walk(states, walk, stages[walk], until);
    }
    return states;
}

void explain_states_free(ExplainStates *states)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        g_free(states->blocks[walk]);
        g_free(states->lanes[walk]);
    }
    g_array_unref(states->nodes);
    g_array_unref(states->roots);
    g_free(states->keys);
    g_free(states);
}

const GArray *explain_states_roots(const ExplainStates *states)
{
    return states->roots;
}

bool explain_states_known(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side)
{
    return states->blocks[walk][block].sides[side].known;
}

guint32 explain_states_paths(const ExplainStates *states, JournalWalk walk, IrBlockId block)
{
    return states->blocks[walk][block].paths;
}

GArray *explain_states_table(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side)
{
    GArray *table = g_array_new(FALSE, FALSE, sizeof(ExplainTracked));
    map_list(states, states->blocks[walk][block].sides[side].map, states->depth, table);
    return table;
}

guint explain_states_count(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side)
{
    return node_of(states, states->blocks[walk][block].sides[side].map)->count;
}

static void show_flags(ExplainCell *cell, const JournalSequence *sequence)
{
    cell->known_safe = sequence->keeper != IR_NO_VALUE;
    cell->hazard = sequence->hazard;
    cell->partial = sequence->partial;
}

static void show_change(ExplainCell *cell, const JournalChange *change)
{
    if (change->kind == JOURNAL_CLOSE) {
        cell->kind = EXPLAIN_CELL_PAIRED;
        show_flags(cell, &change->sequence);
    } else if (change->kind == JOURNAL_LOSE) {
        cell->kind = EXPLAIN_CELL_LOST;
    } else if (change->kind != JOURNAL_MISS) {
        cell->kind = EXPLAIN_CELL_CHANGED;
    }
}

static ExplainCell cell_of(const ExplainStates *states, const Snapshot *snapshot, IrValueId root)
{
    ExplainCell cell = {.kind = snapshot->known ? EXPLAIN_CELL_SAME : EXPLAIN_CELL_UNKNOWN, .change = JOURNAL_NO_STEP};
    if (!snapshot->known || root == IR_NO_VALUE)
        return cell;

    JournalStep last = map_find(states, snapshot->map, root);
    if (last != JOURNAL_NO_STEP) {
        cell.state = change_at(states, last)->sequence.state;
        show_flags(&cell, &change_at(states, last)->sequence);
    }
    for (JournalStep step = snapshot->first; step < snapshot->end; step++) {
        if (change_at(states, step)->root != root)
            continue;
        cell.change = step;
        show_change(&cell, change_at(states, step));
    }
    return cell;
}

ExplainCell explain_states_side(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side,
                                IrValueId root)
{
    return cell_of(states, &states->blocks[walk][block].sides[side], root);
}

ExplainCell explain_states_lane(const ExplainStates *states, JournalWalk walk, IrValueId instruction, IrValueId root)
{
    return cell_of(states, &states->lanes[walk][instruction], root);
}

const char *explain_cell_label(ExplainCell cell)
{
    switch (cell.kind) {
    case EXPLAIN_CELL_UNKNOWN:
        return "";
    case EXPLAIN_CELL_PAIRED:
        return "paired";
    case EXPLAIN_CELL_LOST:
        return "lost";
    default:
        return journal_state_name(cell.state);
    }
}
