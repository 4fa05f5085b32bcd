// The three hazard checks.
#include "core/arc/dataflow/cfg-hazards.h"

IR_DEFINE_ID(CrossingId, NO_CROSSING);

typedef struct {
    ArcRootId root;
    CrossingId next;
} Crossing;

struct ArcCrossings {
    CrossingId *first; // for each value
    GArray *all;
};

ArcCrossings *arc_crossings_new(const ArcRound *round)
{
    guint n_values = round->run->function->values->len;
    ArcCrossings *crossings = g_new(ArcCrossings, 1);
    *crossings = (ArcCrossings){g_new(CrossingId, n_values), g_array_new(FALSE, FALSE, sizeof(Crossing))};
    for (guint i = 0; i < n_values; i++)
        crossings->first[i] = NO_CROSSING;
    for (ArcRecordId id = 0; id < (ArcRecordId)round->n_retain_records; id++) {
        const ArcRecord *record = arc_record(round, id);
        for (guint i = 0; i < record->sequence.points.count; i++) {
            CrossingId *first = &crossings->first[journal_list(round->run->journal, record->sequence.points, i)];
            Crossing crossing = {round->facts[record->call].argument, *first};
            if (*first != NO_CROSSING && g_array_index(crossings->all, Crossing, *first).root == crossing.root)
                continue;
            *first = (CrossingId)crossings->all->len;
            g_array_append_val(crossings->all, crossing);
        }
    }
    return crossings;
}

void arc_crossings_free(ArcCrossings *crossings)
{
    g_free(crossings->first);
    g_array_unref(crossings->all);
    g_free(crossings);
}

void arc_check_crossings(ArcWalk *walk, const ArcCrossings *crossings)
{
    for (CrossingId id = crossings->first[walk->at]; id != NO_CROSSING;) {
        Crossing crossing = g_array_index(crossings->all, Crossing, id);
        ArcChange change = arc_change(walk, crossing.root);
        if (change.state.sequence.state == JOURNAL_STATE_RETAIN)
            arc_walk_flag(walk, &change, JOURNAL_HAZARD_CROSSING);
        else if (!arc_walk_state(walk, crossing.root).tracked)
            arc_change_store(walk, &change);
        id = crossing.next;
    }
}

// The walk has been through every forward predecessor, and through no other but this block itself.
static IrBlockId unseen_predecessor(const ArcWalk *walk)
{
    const IrFunction *function = walk->run->function;
    IR_FOR_PREDECESSORS (function, walk->block, edge) {
        IrBlockId from = ir_edge(function, edge)->from;
        if (from == walk->block || walk->round->results[JOURNAL_TOP_DOWN][from].paths == 0)
            return from;
    }
    return IR_NO_BLOCK;
}

void arc_check_header(ArcWalk *walk)
{
    IrBlockId unseen = unseen_predecessor(walk);
    if (unseen == IR_NO_BLOCK)
        return;
    for (guint i = 0, count = arc_walk_list(walk, ARC_OPEN); i < count; i++) {
        ArcChange change = arc_change(walk, arc_walk_listed(walk, i));
        change.entry.neighbour = unseen;
        arc_walk_flag(walk, &change, JOURNAL_HAZARD_LOOP_HEADER);
    }
}

typedef enum { FINE, MISSING, AGREES, DIFFERS, CONFLICTS } Agreement;

// The top-down state at the end of a block, against the bottom-up state at the top of a successor.
static const Agreement agreements[JOURNAL_N_STATES][JOURNAL_N_STATES] = {
    [JOURNAL_STATE_RETAIN] = {[JOURNAL_STATE_NONE] = MISSING},
    [JOURNAL_STATE_CAN_RELEASE] = {[JOURNAL_STATE_NONE] = MISSING,
                                   [JOURNAL_STATE_CAN_RELEASE] = AGREES,
                                   [JOURNAL_STATE_USE] = DIFFERS,
                                   [JOURNAL_STATE_STOP] = DIFFERS,
                                   [JOURNAL_STATE_MOVABLE_RELEASE] = DIFFERS},
    [JOURNAL_STATE_USE] = {[JOURNAL_STATE_NONE] = MISSING,
                           [JOURNAL_STATE_CAN_RELEASE] = CONFLICTS,
                           [JOURNAL_STATE_USE] = AGREES,
                           [JOURNAL_STATE_STOP] = DIFFERS,
                           [JOURNAL_STATE_MOVABLE_RELEASE] = DIFFERS},
};

static ArcState state_below(const ArcWalk *walk, IrBlockId successor, ArcRootId root)
{
    return arc_map_get(walk->round->maps, walk->round->results[JOURNAL_BOTTOM_UP][successor].left, root);
}

static ArcChange change_for_edge(const ArcWalk *walk, ArcRootId root, IrBlockId successor)
{
    ArcChange change = arc_change(walk, root);
    change.entry.neighbour = successor;
    change.entry.other = state_below(walk, successor, root).last;
    return change;
}

static void check_root(ArcWalk *walk, ArcRootId root)
{
    const IrFunction *function = walk->run->function;
    JournalSequence above = arc_walk_state(walk, root).sequence;
    // A successor for each kind of answer. One that is KnownSafe on either side is counted apart.
    IrBlockId found[] = {[FINE] = IR_NO_BLOCK, IR_NO_BLOCK, IR_NO_BLOCK, IR_NO_BLOCK, IR_NO_BLOCK};
    IrBlockId safely_differs = IR_NO_BLOCK;
    IR_FOR_SUCCESSORS (function, walk->block, edge) {
        IrBlockId successor = ir_edge(function, edge)->to;
        JournalSequence below = state_below(walk, successor, root).sequence;
        Agreement agreement = agreements[above.state][below.state];
        if (agreement >= DIFFERS && (above.keeper != IR_NO_VALUE || below.keeper != IR_NO_VALUE))
            safely_differs = successor;
        else if (found[agreement] == IR_NO_BLOCK)
            found[agreement] = successor;
    }

    IrBlockId conflict =
        found[CONFLICTS] == IR_NO_BLOCK && found[AGREES] != IR_NO_BLOCK ? found[DIFFERS] : found[CONFLICTS];
    if (found[MISSING] != IR_NO_BLOCK) {
        ArcChange change = change_for_edge(walk, root, found[MISSING]);
        arc_walk_lose(walk, &change, REASON_SUCCESSOR_NOT_IN_SEQUENCE);
    } else if (conflict != IR_NO_BLOCK) {
        ArcChange change = change_for_edge(walk, root, conflict);
        arc_walk_lose(walk, &change, REASON_SUCCESSOR_STATE_CONFLICT);
    } else if (safely_differs != IR_NO_BLOCK) {
        ArcChange change = change_for_edge(walk, root, safely_differs);
        arc_walk_flag(walk, &change, JOURNAL_HAZARD_SUCCESSOR);
    }
}

void arc_check_successors(ArcWalk *walk)
{
    for (guint i = 0, count = arc_walk_list(walk, ARC_OPEN); i < count; i++)
        check_root(walk, arc_walk_listed(walk, i));
}
