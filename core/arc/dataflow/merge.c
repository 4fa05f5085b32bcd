// LLVM's BBState::MergePred, MergeSucc and PtrState::Merge: on entering a block, its neighbours' states are merged one
// by one.
#include "core/arc/dataflow/walk.h"

// The further along a state is, the higher its rank; a merge takes the higher.
static const guint8 ranks[JOURNAL_N_WALKS][JOURNAL_N_STATES] = {
    [JOURNAL_TOP_DOWN] = {[JOURNAL_STATE_RETAIN] = 1, [JOURNAL_STATE_CAN_RELEASE] = 2, [JOURNAL_STATE_USE] = 3},
    [JOURNAL_BOTTOM_UP] = {[JOURNAL_STATE_MOVABLE_RELEASE] = 1,
                           [JOURNAL_STATE_STOP] = 2,
                           [JOURNAL_STATE_USE] = 3,
                           [JOURNAL_STATE_CAN_RELEASE] = 4},
};

typedef struct {
    ArcWalk *walk;
    guint index; // of the neighbour being folded in
} Fold;

static IrBlockId neighbour_at(const ArcWalk *walk, guint index)
{
    return arc_source(walk->round->cfg, walk->direction, walk->block, index);
}

static ArcBlockState result_at(const ArcWalk *walk, guint index)
{
    return walk->round->results[walk->direction][neighbour_at(walk, index)];
}

static const JournalChange *change_at(const ArcWalk *walk, JournalStep step)
{
    return step == JOURNAL_NO_STEP ? NULL : &journal_event(walk->run->journal, step)->change;
}

static bool is_open(const ArcPtrState *state)
{
    return state->sequence.state != JOURNAL_STATE_NONE;
}

// Of two histories that both end in None, one that lost a sequence explains more.
static JournalStep more_informative(const ArcWalk *walk, JournalStep a, JournalStep b)
{
    const JournalChange *first = change_at(walk, a);
    const JournalChange *second = change_at(walk, b);
    return !first || (second && first->kind != JOURNAL_LOSE && second->kind == JOURNAL_LOSE) ? b : a;
}

// The sequence comes from the new neighbour, and the earlier ones have none, or have lost theirs in this merge.
static void attribute_to_earlier(const ArcWalk *walk, ArcChange *change, const ArcPtrState *earlier)
{
    const JournalChange *loss = change_at(walk, earlier->last);
    bool lost_here =
        loss && loss->kind == JOURNAL_LOSE && loss->block == walk->block && loss->place == JOURNAL_ENTERING;
    change->entry.reason = lost_here ? loss->reason : REASON_MISSING_ON_A_PATH;
    change->entry.neighbour = lost_here ? loss->neighbour : neighbour_at(walk, 0);
    if (!lost_here)
        change->entry.other = arc_map_get(walk->round->maps, result_at(walk, 0).out, change->root).last;
    else // the partial sequence may be on either side of the earlier loss
        change->entry.other = loss->reason == REASON_SECOND_PARTIAL_MERGE ? earlier->last : loss->other;
}

static ArcChange lose(const Fold *fold, ArcRootId root, const ArcPtrState *a, const ArcPtrState *b)
{
    const ArcWalk *walk = fold->walk;
    ArcChange change = arc_change_from(walk, root, is_open(a) ? a : b);
    if (is_open(a)) {
        change.entry.reason = is_open(b) ? REASON_SECOND_PARTIAL_MERGE : REASON_MISSING_ON_A_PATH;
        change.entry.neighbour = neighbour_at(walk, fold->index);
        change.entry.other = b->last;
        if (is_open(b))
            change.state.sequence.calls = journal_list_union(walk->run->journal, a->sequence.calls, b->sequence.calls);
    } else {
        attribute_to_earlier(walk, &change, a);
    }
    arc_change_record(walk, &change, JOURNAL_LOSE);
    return change;
}

static ArcChange join(const Fold *fold, ArcRootId root, const ArcPtrState *a, const ArcPtrState *b)
{
    const ArcWalk *walk = fold->walk;
    ArcChange change = arc_change_from(walk, root, a);
    JournalSequence *sequence = &change.state.sequence;
    const JournalSequence *other = &b->sequence;
    if (ranks[walk->direction][other->state] > ranks[walk->direction][sequence->state])
        sequence->state = other->state;
    sequence->calls = journal_list_union(walk->run->journal, sequence->calls, other->calls);
    sequence->insert_points = journal_list_union(walk->run->journal, sequence->insert_points, other->insert_points);
    sequence->partial = sequence->insert_points.count != a->sequence.insert_points.count ||
                        sequence->insert_points.count != other->insert_points.count;
    sequence->hazard |= other->hazard;
    if (other->keeper == IR_NO_VALUE)
        sequence->keeper = IR_NO_VALUE;
    if (other->imprecise != sequence->imprecise)
        sequence->imprecise = IR_NO_NODE;

    change.entry.neighbour = neighbour_at(walk, fold->index);
    change.entry.other = b->last;
    if (a->last != b->last)
        arc_change_record(walk, &change, JOURNAL_MERGE);
    return change;
}

static ArcPtrState merge_root(ArcRootId root, const ArcPtrState *a, const ArcPtrState *b, gpointer data)
{
    const Fold *fold = data;
    ArcPtrState merged = *a;
    fold->walk->round->unpairable_steps += (is_open(a) || is_open(b)) && arc_is_unpairable(fold->walk->round, root);
    if (!is_open(a) && !is_open(b))
        merged.last = more_informative(fold->walk, a->last, b->last);
    else if (!is_open(a) || !is_open(b) || a->sequence.partial || b->sequence.partial)
        merged = lose(fold, root, a, b).state;
    else
        merged = join(fold, root, a, b).state;
    merged.positive = b->positive == IR_NO_VALUE ? IR_NO_VALUE : a->positive;
    merged.tracked = a->tracked || b->tracked;
    merged.awaits = arc_walk_awaits(fold->walk, root, &merged);
    return merged;
}

// The path count, and through `n_merged` how many neighbours contribute their states.
static guint32 count_paths(const ArcWalk *walk, guint *n_merged, bool *overflows_here)
{
    guint n_sources = arc_n_sources(walk->round->cfg, walk->direction, walk->block);
    guint64 paths = n_sources == 0 ? 1 : result_at(walk, 0).paths;
    *overflows_here = false;
    for (*n_merged = MIN(n_sources, 1); *n_merged < n_sources && paths < JOURNAL_OVERFLOW; ++*n_merged) {
        paths += result_at(walk, *n_merged).paths;
        *overflows_here = paths >= JOURNAL_OVERFLOW;
    }
    return (guint32)MIN(paths, JOURNAL_OVERFLOW);
}

// After a path count overflows, LLVM ignores the remaining neighbours. Records the sequences that are lost so.
static void report_ignored(ArcWalk *walk, guint index)
{
    ArcMap ignored = result_at(walk, index).out;
    for (guint i = 0, count = arc_map_list(walk->round->maps, ignored, ARC_OPEN, walk->listed); i < count; i++) {
        ArcRootId root = arc_walk_listed(walk, i);
        ArcPtrState kept = arc_walk_state(walk, root);
        if (is_open(&kept))
            continue;
        ArcPtrState lost = arc_map_get(walk->round->maps, ignored, root);
        ArcChange change = arc_change_from(walk, root, &lost);
        change.entry.neighbour = neighbour_at(walk, index);
        change.state.positive = kept.positive;
        change.state.tracked = kept.tracked;
        arc_walk_lose(walk, &change, REASON_PATH_COUNT_OVERFLOW);
    }
}

void arc_walk_enter(ArcWalk *walk, IrBlockId block)
{
    walk->block = block;
    walk->place = JOURNAL_ENTERING;
    walk->at = IR_NO_VALUE;
    guint n_merged = 0;
    bool overflows_here = false;
    guint32 paths = count_paths(walk, &n_merged, &overflows_here);
    walk->round->results[walk->direction][block].paths = paths;
    JournalVisit visit = {block, n_merged > 0 ? neighbour_at(walk, 0) : IR_NO_BLOCK, paths};
    journal_record(walk->run->journal, &(JournalEvent){.kind = JOURNAL_VISIT, .visit = visit});

    walk->map = n_merged > 0 ? result_at(walk, 0).out : ARC_EMPTY_MAP;
    if (overflows_here) {
        arc_walk_clear_states(walk, REASON_PATH_COUNT_OVERFLOW);
        n_merged = 1;
    }
    for (Fold fold = {walk, 1}; fold.index < n_merged; fold.index++)
        walk->map = arc_map_merge(walk->round->maps, walk->map, result_at(walk, fold.index).out, merge_root, &fold);
    if (walk->run->journal->detail == JOURNAL_EVERYTHING)
        for (guint i = n_merged; i < arc_n_sources(walk->round->cfg, walk->direction, block); i++)
            report_ignored(walk, i);
}
