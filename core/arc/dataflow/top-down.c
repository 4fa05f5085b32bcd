// LLVM's VisitTopDown and TopDownPtrState: from each retain towards its release, finding how far the retain could sink.
// Its transitions are in core/journal/transitions.c.
#include "core/arc/analysis/effects.h"
#include "core/arc/dataflow/cfg-hazards.h"

static void visit_retain(ArcWalk *walk, ArcRootId root)
{
    walk->round->nested[JOURNAL_TOP_DOWN] |= arc_walk_state(walk, root).sequence.state == JOURNAL_STATE_RETAIN;
    ArcChange change =
        arc_walk_open(walk, root, journal_transition(JOURNAL_TOP_DOWN, JOURNAL_STATE_NONE, JOURNAL_ON_RETAIN)->to);
    arc_change_commit(walk, &change, JOURNAL_OPEN);
}

static void set_positive(ArcWalk *walk, ArcRootId root, IrValueId call)
{
    ArcChange change = arc_change(walk, root);
    change.state.positive = call;
    arc_change_store(walk, &change);
}

static void visit_release(ArcWalk *walk, ArcRootId root)
{
    ArcChange change = arc_change(walk, root);
    JournalState state = change.state.sequence.state;
    bool is_precise = arc_value(walk->run, walk->at)->imprecise == IR_NO_NODE;
    change.state.positive = IR_NO_VALUE;
    arc_walk_close(walk, &change, state == JOURNAL_STATE_USE || (state == JOURNAL_STATE_CAN_RELEASE && is_precise));
}

static void advance(ArcWalk *walk, ArcRootId root, const JournalTransition *transition, JournalCause cause)
{
    ArcChange change = arc_change(walk, root);
    change.state.sequence.state = transition->to;
    change.entry.cause = cause;
    if (transition->makes_point) {
        bool is_implied = arc_value(walk->run, walk->at)->flags & IR_IMPLIED;
        arc_change_set_insert_point(walk, &change, walk->at,
                                    is_implied ? JOURNAL_HAZARD_ATTACHED : JOURNAL_HAZARD_NONE);
    }
    arc_change_commit(walk, &change, JOURNAL_ADVANCE);
}

static void apply_effects(ArcWalk *walk, ArcRootId root, ArcInstKind kind)
{
    ArcPtrState state = arc_walk_state(walk, root);
    IrValueId pointer = arc_root_value(walk->round, root);
    JournalCause decrement = kind == ARC_INTRINSIC_USER ? arc_plain_cause(JOURNAL_EFFECT_USE_MARKER)
                                                        : arc_can_decrement(walk->run, walk->at, kind, pointer);
    if (decrement.effect && state.positive != IR_NO_VALUE)
        set_positive(walk, root, IR_NO_VALUE);
    const JournalTransition *on_decrement =
        journal_transition(JOURNAL_TOP_DOWN, state.sequence.state, JOURNAL_ON_DECREMENT);
    const JournalTransition *on_use = journal_transition(JOURNAL_TOP_DOWN, state.sequence.state, JOURNAL_ON_USE);
    if (decrement.effect && on_decrement)
        advance(walk, root, on_decrement, decrement);
    if (on_use) {
        JournalCause use = arc_can_use(walk->run, walk->at, kind, pointer);
        if (use.effect)
            advance(walk, root, on_use, use);
    }
}

static void visit(ArcWalk *walk)
{
    ArcValueInfo info = walk->round->info[walk->at];
    if (arc_kind_in(info.kind, ARC_IGNORED_KINDS))
        return;
    if (info.kind == ARC_POOL_POP)
        arc_walk_clear_states(walk, REASON_POOL_POP);
    else if (info.kind == ARC_RETAIN)
        visit_retain(walk, info.argument);
    else if (info.kind == ARC_RETAIN_RV)
        set_positive(walk, info.argument, walk->at);
    else if (info.kind == ARC_RELEASE)
        visit_release(walk, info.argument);

    arc_walk_fill_provenance_cache(walk);
    for (guint i = 0, count = arc_walk_list_affected(walk); i < count; i++)
        if (arc_walk_listed(walk, i) != info.argument)
            apply_effects(walk, arc_walk_listed(walk, i), info.kind);
}

static bool walk_block(ArcWalk *walk, IrBlockId block, const ArcReleasePoints *releases)
{
    arc_walk_enter(walk, block);
    arc_check_loop_header(walk);
    walk->place = JOURNAL_INSIDE;
    IR_FOR_INSTRUCTIONS (walk->run->function, block, id) {
        walk->at = id;
        arc_check_release_points(walk, releases);
        visit(walk);
        if (!arc_walk_within_limit(walk))
            return false;
    }
    walk->place = JOURNAL_LEAVING;
    walk->at = IR_NO_VALUE;
    arc_check_successors(walk);
    arc_walk_leave(walk);
    return true;
}

static void report_unreachable(const ArcRound *round)
{
    const IrFunction *function = round->run->function;
    IR_FOR_BLOCKS (function, block) {
        if (round->results[JOURNAL_TOP_DOWN][block].paths > 0)
            continue;
        IR_FOR_INSTRUCTIONS (function, block, id)
            if (round->info[id].kind == ARC_RETAIN || round->info[id].kind == ARC_RELEASE)
                arc_refuse(round->run, REASON_UNREACHABLE_BLOCK, id, IR_NO_VALUE, IR_NO_VALUE);
    }
}

bool arc_walk_top_down(ArcRound *round)
{
    g_auto(ArcWalk) walk = arc_walk_begin(round, JOURNAL_TOP_DOWN);
    g_autoptr(ArcReleasePoints) releases = arc_release_points_new(round);
    const ArcTraversal *traversal = &round->cfg->walks[JOURNAL_TOP_DOWN];
    for (guint i = 0; i < traversal->n_ordered; i++)
        if (!walk_block(&walk, traversal->order[i], releases))
            return false;
    report_unreachable(round);
    return true;
}
