// LLVM's CheckForCFGHazards, and the two other places where VisitTopDown sets CFGHazardAfflicted.
#include "core/arc/dataflow/cfg-hazards.h"

IR_DEFINE_ID(ReleasePointId, NO_RELEASE_POINT);

typedef struct {
    ArcRootId root;
    ReleasePointId next;
} ReleasePoint;

struct ArcReleasePoints {
    ReleasePointId *first; // for each value
    GArray *all;
};

ArcReleasePoints *arc_release_points_new(const ArcRound *round)
{
    guint n_values = round->run->function->values->len;
    ArcReleasePoints *releases = g_new(ArcReleasePoints, 1);
    *releases = (ArcReleasePoints){g_new(ReleasePointId, n_values), g_array_new(FALSE, FALSE, sizeof(ReleasePoint))};
    for (guint i = 0; i < n_values; i++)
        releases->first[i] = NO_RELEASE_POINT;
    for (ArcRecordId id = 0; id < (ArcRecordId)round->n_retain_records; id++) {
        const ArcRecord *record = arc_record(round, id);
        for (guint i = 0; i < record->sequence.insert_points.count; i++) {
            ReleasePointId *first =
                &releases->first[journal_list(round->run->journal, record->sequence.insert_points, i)];
            ReleasePoint point = {round->info[record->call].argument, *first};
            if (*first != NO_RELEASE_POINT && g_array_index(releases->all, ReleasePoint, *first).root == point.root)
                continue;
            *first = (ReleasePointId)releases->all->len;
            g_array_append_val(releases->all, point);
        }
    }
    return releases;
}

void arc_release_points_free(ArcReleasePoints *releases)
{
    g_free(releases->first);
    g_array_unref(releases->all);
    g_free(releases);
}

void arc_check_release_points(ArcWalk *walk, const ArcReleasePoints *releases)
{
    for (ReleasePointId id = releases->first[walk->at]; id != NO_RELEASE_POINT;) {
        ReleasePoint point = g_array_index(releases->all, ReleasePoint, id);
        ArcChange change = arc_change(walk, point.root);
        if (change.state.sequence.state == JOURNAL_STATE_RETAIN)
            arc_walk_set_hazard(walk, &change, JOURNAL_HAZARD_CROSSING);
        else if (!arc_walk_state(walk, point.root).tracked)
            arc_change_store(walk, &change);
        id = point.next;
    }
}

// A predecessor that the walk has not visited, so one that is not a forward predecessor.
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

void arc_check_loop_header(ArcWalk *walk)
{
    IrBlockId unseen = unseen_predecessor(walk);
    if (unseen == IR_NO_BLOCK)
        return;
    for (guint i = 0, count = arc_walk_list(walk, ARC_OPEN); i < count; i++) {
        ArcChange change = arc_change(walk, arc_walk_listed(walk, i));
        change.entry.neighbour = unseen;
        arc_walk_set_hazard(walk, &change, JOURNAL_HAZARD_LOOP_HEADER);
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

static ArcPtrState state_below(const ArcWalk *walk, IrBlockId successor, ArcRootId root)
{
    return arc_map_get(walk->round->maps, walk->round->results[JOURNAL_BOTTOM_UP][successor].out, root);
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
        arc_walk_set_hazard(walk, &change, JOURNAL_HAZARD_SUCCESSOR);
    }
}

void arc_check_successors(ArcWalk *walk)
{
    for (guint i = 0, count = arc_walk_list(walk, ARC_OPEN); i < count; i++)
        check_root(walk, arc_walk_listed(walk, i));
}
