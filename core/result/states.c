// Rebuilds the walks' states from their changes. A map from roots to their last changes is a persistent binary trie,
// so every block and instruction keeps its own version for the cost of what differs.
#include "core/result/states.h"

#include "core/result/walk-steps.h"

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
    guint move; // of its walk, counted from 1; 0 if the walk never came here
    Map map;
    JournalStep first;
    JournalStep end;
} Snapshot;

typedef struct {
    Snapshot sides[RESULT_N_SIDES];
    Snapshot terminator; // top-down, before leaving adds to it
    guint32 paths;
} BlockStates;

struct ResultStates {
    const Result *result;
    GArray *roots;
    JournalList left_out; // by the bottom-up walk
    guint *keys;          // for each value: one more than its index in `roots`, or 0
    guint depth;          // bits in a key
    GArray *nodes;        // Node
    Map first_mutable;    // nodes from here on are in no snapshot yet
    BlockStates *blocks[JOURNAL_N_WALKS];
    Snapshot *lanes[JOURNAL_N_WALKS];
    GArray *moves[JOURNAL_N_WALKS]; // ResultWalkStep
    guint n_made[JOURNAL_N_WALKS];  // of those, by its position
    bool is_borrowed;               // all but the counts belong to another
};

static const Node *node_of(const ResultStates *states, Map map)
{
    return &g_array_index(states->nodes, Node, map);
}

static const JournalChange *change_at(const ResultStates *states, JournalStep step)
{
    return &journal_event(states->result->journal, step)->change;
}

// JOURNAL_NO_STEP takes the key out.
static Map map_with(ResultStates *states, Map map, guint depth, guint key, JournalStep change)
{
    if (map == EMPTY_MAP && change == JOURNAL_NO_STEP)
        return EMPTY_MAP;
    Node node = {.count = change != JOURNAL_NO_STEP, .change = change};
    if (depth > 0) {
        guint half = (key >> (depth - 1)) & 1;
        node = *node_of(states, map);
        node.halves[half] = map_with(states, node.halves[half], depth - 1, key, change);
        node.count = node_of(states, node.halves[0])->count + node_of(states, node.halves[1])->count;
    }
    if (node.count == 0)
        return EMPTY_MAP;
    if (map >= states->first_mutable) {
        g_array_index(states->nodes, Node, map) = node;
        return map;
    }
    g_array_append_val(states->nodes, node);
    return (Map)(states->nodes->len - 1);
}

static JournalStep map_find(const ResultStates *states, Map map, IrValueId root)
{
    for (guint depth = states->depth; depth > 0 && map != EMPTY_MAP; depth--)
        map = node_of(states, map)->halves[(states->keys[root] >> (depth - 1)) & 1];
    return map == EMPTY_MAP ? JOURNAL_NO_STEP : node_of(states, map)->change;
}

static void map_list(const ResultStates *states, Map map, guint depth, guint limit, GArray *table)
{
    const Node *node = node_of(states, map);
    if (map == EMPTY_MAP || table->len == limit)
        return;
    if (depth > 0) {
        map_list(states, node->halves[0], depth - 1, limit, table);
        map_list(states, node->halves[1], depth - 1, limit, table);
        return;
    }
    const JournalChange *change = change_at(states, node->change);
    ResultTracked tracked = {change->root, change->sequence, node->change};
    g_array_append_val(table, tracked);
}

static guint last_round_before(const Journal *journal, JournalStep end)
{
    for (JournalStep step = end - 1; step >= 0; step--) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START && result_is_walk(event->stage.phase))
            return event->stage.round;
    }
    return 0;
}

guint result_n_rounds(const Result *result)
{
    return result_round_at(result, RESULT_OUTPUT);
}

guint result_round_at(const Result *result, ResultPosition position)
{
    return last_round_before(result->journal, result_position_step(result, position));
}

// The stage of a round's walk, or JOURNAL_NO_STEP.
static JournalStep find_walk(const Journal *journal, guint round, JournalWalk walk)
{
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START && result_is_walk(event->stage.phase) && event->stage.round == round &&
            result_walk_of(event->stage.phase) == walk)
            return step;
    }
    return JOURNAL_NO_STEP;
}

static bool is_in_stage(const Journal *journal, JournalStep step)
{
    return step < journal_end(journal) && journal_event(journal, step)->kind != JOURNAL_PHASE_START;
}

static void number_roots(ResultStates *states, const JournalStep *stages)
{
    const Journal *journal = states->result->journal;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        for (JournalStep step = stages[walk] + 1; stages[walk] != JOURNAL_NO_STEP && is_in_stage(journal, step); step++)
            if (journal_event(journal, step)->kind == JOURNAL_CHANGE)
                states->keys[change_at(states, step)->root] = 1;

    for (IrValueId id = 0; id < (IrValueId)states->result->union_cfg->values->len; id++) {
        if (states->keys[id] == 0)
            continue;
        g_array_append_val(states->roots, id);
        states->keys[id] = states->roots->len;
    }
    states->depth = g_bit_storage(states->roots->len);
}

static Snapshot apply_move(ResultStates *states, Map map, JournalWalk walk, guint index)
{
    states->first_mutable = (Map)states->nodes->len;
    const ResultWalkStep *move = &g_array_index(states->moves[walk], ResultWalkStep, index);
    for (JournalStep step = move->first; step < move->position.step; step++) {
        const JournalChange *change = change_at(states, step);
        bool is_open = journal_state_after(change) != JOURNAL_STATE_NONE;
        map = map_with(states, map, states->depth, states->keys[change->root], is_open ? step : JOURNAL_NO_STEP);
    }
    return (Snapshot){index + 1, map, move->first, move->position.step};
}

static ResultSide entry_side(JournalWalk walk)
{
    return walk == JOURNAL_TOP_DOWN ? RESULT_TOP : RESULT_BOTTOM;
}

static ResultSide exit_side(JournalWalk walk)
{
    return walk == JOURNAL_TOP_DOWN ? RESULT_BOTTOM : RESULT_TOP;
}

static void keep_snapshot(ResultStates *states, JournalWalk walk, IrBlockId block, ResultPosition position,
                          Snapshot snapshot)
{
    Snapshot *sides = states->blocks[walk][block].sides;
    IrValueId terminator = ir_block(states->result->union_cfg, block)->last;
    Snapshot *last = &states->lanes[walk][terminator];
    if (position.moment == RESULT_AT_ENTERING) {
        sides[entry_side(walk)] = snapshot;
    } else if (position.moment == RESULT_AT_INSTRUCTION) {
        states->lanes[walk][position.instruction] = snapshot;
        if (walk == JOURNAL_BOTTOM_UP && position.instruction == terminator)
            last->first = sides[RESULT_BOTTOM].first;
    } else {
        sides[exit_side(walk)] = snapshot;
        if (walk == JOURNAL_TOP_DOWN) {
            states->blocks[walk][block].terminator = *last;
            *last = (Snapshot){snapshot.move, snapshot.map, last->first, snapshot.end};
        }
    }
}

static void follow_visit(ResultStates *states, JournalWalk walk, JournalStep step)
{
    const JournalVisit *visit = &journal_event(states->result->journal, step)->visit;
    Map map = EMPTY_MAP;
    if (visit->inherits != IR_NO_BLOCK)
        map = states->blocks[walk][visit->inherits].sides[exit_side(walk)].map;
    states->blocks[walk][visit->block].paths = visit->paths;

    GArray *moves = states->moves[walk];
    guint first = moves->len;
    result_retrace_visit(states->result, walk, step, moves);
    for (guint i = first; i < moves->len; i++) {
        Snapshot snapshot = apply_move(states, map, walk, i);
        keep_snapshot(states, walk, visit->block, g_array_index(moves, ResultWalkStep, i).position, snapshot);
        map = snapshot.map;
    }
}

static void follow_walk(ResultStates *states, JournalWalk walk, JournalStep stage)
{
    for (JournalStep step = stage + 1; is_in_stage(states->result->journal, step); step++)
        if (journal_event(states->result->journal, step)->kind == JOURNAL_VISIT)
            follow_visit(states, walk, step);
}

static guint count_made(const Result *result, const GArray *moves, ResultPosition until)
{
    JournalStep end = result_position_step(result, until);
    bool has_arrived = false;
    for (guint i = 0; i < moves->len; i++) {
        const ResultWalkStep *move = &g_array_index(moves, ResultWalkStep, i);
        // Leaving with no change is no step of its own: it comes with the last instruction.
        if (move->visit >= end || move->position.step > end ||
            (has_arrived && move->position.moment != RESULT_AT_LEAVING))
            return i;
        has_arrived = move->position.step == end && result_position_equal(move->position, until);
    }
    return moves->len;
}

static void stop_at(ResultStates *states, ResultPosition until)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        states->n_made[walk] = count_made(states->result, states->moves[walk], until);
}

ResultStates *result_states_new(const Result *result, guint round, ResultPosition until)
{
    const IrFunction *union_cfg = result->union_cfg;
    ResultStates *states = g_new0(ResultStates, 1);
    states->result = result;
    states->roots = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    states->keys = g_new0(guint, union_cfg->values->len);
    states->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 1);

    JournalStep stages[JOURNAL_N_WALKS];
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        stages[walk] = find_walk(result->journal, round, walk);
    if (stages[JOURNAL_BOTTOM_UP] != JOURNAL_NO_STEP)
        states->left_out = journal_event(result->journal, stages[JOURNAL_BOTTOM_UP])->stage.left_out;
    number_roots(states, stages);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        states->blocks[walk] = g_new0(BlockStates, union_cfg->blocks->len);
        states->lanes[walk] = g_new0(Snapshot, union_cfg->values->len);
        states->moves[walk] = g_array_new(FALSE, FALSE, sizeof(ResultWalkStep));
        if (stages[walk] != JOURNAL_NO_STEP)
            follow_walk(states, walk, stages[walk]);
    }
    stop_at(states, until);
    return states;
}

ResultStates *result_states_at(const ResultStates *states, ResultPosition until)
{
    ResultStates *view = g_memdup2(states, sizeof *states);
    view->is_borrowed = true;
    stop_at(view, until);
    return view;
}

static void clear_states(ResultStates *states)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        g_array_unref(states->moves[walk]);
        g_free(states->blocks[walk]);
        g_free(states->lanes[walk]);
    }
    g_array_unref(states->nodes);
    g_array_unref(states->roots);
    g_free(states->keys);
}

void result_states_free(ResultStates *states)
{
    if (!states->is_borrowed)
        clear_states(states);
    g_free(states);
}

static const Snapshot *if_reached(const ResultStates *states, JournalWalk walk, const Snapshot *snapshot)
{
    static const Snapshot unknown;
    return snapshot->move <= states->n_made[walk] ? snapshot : &unknown;
}

static const Snapshot *side_of(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side)
{
    return if_reached(states, walk, &states->blocks[walk][block].sides[side]);
}

static const Snapshot *lane_of(const ResultStates *states, JournalWalk walk, IrValueId instruction)
{
    const Snapshot *lane = &states->lanes[walk][instruction];
    if (lane->move <= states->n_made[walk])
        return lane;
    const IrFunction *union_cfg = states->result->union_cfg;
    IrBlockId block = ir_value(union_cfg, instruction)->block;
    bool is_last = walk == JOURNAL_TOP_DOWN && ir_block(union_cfg, block)->last == instruction;
    return if_reached(states, walk, is_last ? &states->blocks[walk][block].terminator : lane);
}

const GArray *result_states_roots(const ResultStates *states)
{
    return states->roots;
}

guint result_states_left_out(const ResultStates *states)
{
    return states->left_out.count;
}

bool result_states_known(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side)
{
    return side_of(states, walk, block, side)->move > 0;
}

guint32 result_states_paths(const ResultStates *states, JournalWalk walk, IrBlockId block)
{
    return result_states_known(states, walk, block, entry_side(walk)) ? states->blocks[walk][block].paths : 0;
}

GArray *result_states_table(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side)
{
    return result_states_first(states, walk, block, side, G_MAXUINT);
}

GArray *result_states_first(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side, guint limit)
{
    GArray *table = g_array_new(FALSE, FALSE, sizeof(ResultTracked));
    map_list(states, side_of(states, walk, block, side)->map, states->depth, limit, table);
    return table;
}

guint result_states_count(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side)
{
    return node_of(states, side_of(states, walk, block, side)->map)->count;
}

static void show_flags(ResultCell *cell, const JournalSequence *sequence)
{
    cell->known_safe = sequence->keeper != IR_NO_VALUE;
    cell->hazard = sequence->hazard;
    cell->partial = sequence->partial;
}

static void show_change(ResultCell *cell, const JournalChange *change)
{
    if (change->kind == JOURNAL_CLOSE) {
        cell->kind = RESULT_CELL_PAIRED;
        show_flags(cell, &change->sequence);
    } else if (change->kind == JOURNAL_LOSE) {
        cell->kind = RESULT_CELL_LOST;
        cell->loss = change->reason;
    } else if (change->kind != JOURNAL_MISS) {
        cell->kind = RESULT_CELL_CHANGED;
    }
}

static inline ResultCell cell_of(const ResultStates *states, JournalWalk walk, const Snapshot *snapshot, IrValueId root)
{
    if (walk == JOURNAL_BOTTOM_UP && states->left_out.count > 0 &&
        journal_list_has(states->result->journal, states->left_out, root))
        return (ResultCell){.kind = RESULT_CELL_UNKNOWN};
    ResultCell cell = {.kind = snapshot->move > 0 ? RESULT_CELL_SAME : RESULT_CELL_UNKNOWN};
    if (snapshot->move == 0 || root == IR_NO_VALUE)
        return cell;

    JournalStep last = map_find(states, snapshot->map, root);
    if (last != JOURNAL_NO_STEP) {
        cell.state = change_at(states, last)->sequence.state;
        show_flags(&cell, &change_at(states, last)->sequence);
    }
    for (JournalStep step = snapshot->first; step < snapshot->end; step++) {
        if (change_at(states, step)->root == root)
            show_change(&cell, change_at(states, step));
    }
    return cell;
}

ResultCell result_states_side(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side,
                              IrValueId root)
{
    return cell_of(states, walk, side_of(states, walk, block, side), root);
}

ResultCell result_states_lane(const ResultStates *states, JournalWalk walk, IrValueId instruction, IrValueId root)
{
    return cell_of(states, walk, lane_of(states, walk, instruction), root);
}

GArray *result_states_lane_roots(const ResultStates *states, JournalWalk walk, IrValueId instruction)
{
    const Snapshot *snapshot = lane_of(states, walk, instruction);
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(ResultTracked));
    map_list(states, snapshot->map, states->depth, G_MAXUINT, table);
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (guint i = 0; i < table->len; i++)
        g_array_append_val(roots, g_array_index(table, ResultTracked, i).root);
    for (JournalStep step = snapshot->first; step < snapshot->end; step++)
        if (change_at(states, step)->kind == JOURNAL_CLOSE || change_at(states, step)->kind == JOURNAL_LOSE)
            g_array_append_val(roots, change_at(states, step)->root);
    return roots;
}

const char *result_cell_label(ResultCell cell)
{
    switch (cell.kind) {
    case RESULT_CELL_UNKNOWN:
        return "";
    case RESULT_CELL_PAIRED:
        return "paired";
    case RESULT_CELL_LOST:
        return "lost";
    default:
        return journal_state_name(cell.state);
    }
}
