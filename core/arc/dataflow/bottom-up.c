// LLVM's VisitBottomUp and BottomUpPtrState: from each release towards its retain, finding how far the release could
// rise. Its transitions are in core/journal/transitions.c.
#include "core/arc/analysis/effects.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/dataflow/walk.h"

static void visit_release(ArcWalk *walk, ArcRootId root)
{
    if (walk->round->unpairable == ARC_LEAVE_OUT && arc_is_unpairable(walk->round, root)) {
        // It still counts towards the limit on tracked pointers.
        ArcChange change = arc_change(walk, root);
        arc_change_store(walk, &change);
        return;
    }
    IrNodeId tag = arc_value(walk->run, walk->at)->imprecise;
    walk->round->nested[JOURNAL_BOTTOM_UP] |=
        arc_walk_state(walk, root).sequence.state == JOURNAL_STATE_MOVABLE_RELEASE;
    const JournalTransition *transition =
        journal_transition(JOURNAL_BOTTOM_UP, JOURNAL_STATE_NONE,
                           tag == IR_NO_NODE ? JOURNAL_ON_PRECISE_RELEASE : JOURNAL_ON_IMPRECISE_RELEASE);
    ArcChange change = arc_walk_open(walk, root, transition->to);
    change.state.sequence.imprecise = tag;
    if (transition->makes_point)
        change.state.sequence.insert_points = change.state.sequence.calls;
    arc_change_commit(walk, &change, JOURNAL_OPEN);
}

static void visit_retain(ArcWalk *walk, ArcRootId root, ArcInstKind kind)
{
    ArcChange change = arc_change(walk, root);
    const JournalSequence *sequence = &change.state.sequence;
    // If a release further down already shows that the object is alive, it stays the one to cite.
    if (change.state.positive == IR_NO_VALUE)
        change.state.positive = walk->at;
    if (kind == ARC_RETAIN_RV)
        arc_walk_lose(walk, &change, REASON_STOPPED_BY_RETAIN_RV);
    else
        arc_walk_close(walk, &change,
                       sequence->state == JOURNAL_STATE_CAN_RELEASE ||
                           (sequence->state == JOURNAL_STATE_USE && sequence->imprecise == IR_NO_NODE));
}

static void set_insert_point_after(const ArcWalk *walk, ArcChange *change)
{
    const IrValue *user = arc_value(walk->run, walk->at);
    IrValueId insert_before = user->next;
    if (user->opcode == IR_OP_INVOKE)
        insert_before = ir_first_insertion_point(walk->run->function, walk->block);

    JournalHazard hazard = JOURNAL_HAZARD_NONE;
    if ((user->flags & IR_ATTACHED_CALL) && user->type != IR_TYPE_VOID)
        hazard = JOURNAL_HAZARD_ATTACHED;
    // Nothing can follow a callbr in its block either. LLVM crashes there.
    if (insert_before == IR_NO_VALUE || ir_is_pad(arc_value(walk->run, insert_before)))
        hazard = JOURNAL_HAZARD_CATCHSWITCH;
    arc_change_set_insert_point(walk, change, insert_before == IR_NO_VALUE ? walk->at : insert_before, hazard);
}

static JournalCause handshake_use(const ArcWalk *walk, IrValueId pointer)
{
    ArcRun *run = walk->run;
    IrValueId producer = arc_strip_casts(run->function, arc_operand(run, walk->at, 0));
    if (!ir_is_call_or_invoke(arc_value(run, producer)))
        return arc_plain_cause(JOURNAL_EFFECT_NONE);
    JournalCause cause = arc_can_use(run, producer, arc_basic_kind(arc_value(run, producer)), pointer);
    if (cause.effect)
        cause.effect = JOURNAL_EFFECT_HANDSHAKE;
    return cause;
}

static void apply_effects(ArcWalk *walk, ArcRootId root, ArcInstKind kind)
{
    walk->round->unpairable_steps += arc_is_unpairable(walk->round, root);
    JournalState state = arc_walk_state(walk, root).sequence.state;
    IrValueId pointer = arc_root_value(walk->round, root);
    const JournalTransition *transition = journal_transition(JOURNAL_BOTTOM_UP, state, JOURNAL_ON_DECREMENT);
    JournalCause cause =
        transition ? arc_can_decrement(walk->run, walk->at, kind, pointer) : arc_plain_cause(JOURNAL_EFFECT_NONE);
    if (!cause.effect) {
        transition = journal_transition(JOURNAL_BOTTOM_UP, state, JOURNAL_ON_USE);
        cause = transition ? arc_can_use(walk->run, walk->at, kind, pointer) : cause;
    }
    if (!cause.effect && kind == ARC_RETAIN_RV) {
        transition = journal_transition(JOURNAL_BOTTOM_UP, state, JOURNAL_ON_HANDSHAKE);
        cause = transition ? handshake_use(walk, pointer) : cause;
    }
    if (!transition || !cause.effect)
        return;

    ArcChange change = arc_change(walk, root);
    change.state.sequence.state = transition->to;
    change.entry.cause = cause;
    if (transition->makes_point)
        set_insert_point_after(walk, &change);
    arc_change_commit(walk, &change, JOURNAL_ADVANCE);
}

static void visit(ArcWalk *walk, IrValueId instruction)
{
    ArcValueInfo info = walk->round->info[instruction];
    walk->at = instruction;
    if (arc_kind_in(info.kind, ARC_IGNORED_KINDS))
        return;
    if (info.kind == ARC_POOL_POP)
        arc_walk_clear_states(walk, REASON_POOL_POP);
    else if (info.kind == ARC_RELEASE)
        visit_release(walk, info.argument);
    else if (arc_kind_in(info.kind, ARC_RETAIN_KINDS))
        visit_retain(walk, info.argument, info.kind);
    arc_walk_fill_provenance_cache(walk);
    for (guint i = 0, count = arc_walk_list_affected(walk); i < count; i++)
        if (arc_walk_listed(walk, i) != info.argument)
            apply_effects(walk, arc_walk_listed(walk, i), info.kind);
}

static bool walk_block(ArcWalk *walk, IrBlockId block)
{
    const IrFunction *function = walk->run->function;
    arc_walk_enter(walk, block);
    walk->place = JOURNAL_INSIDE;
    for (IrValueId id = ir_block(function, block)->last; id != IR_NO_VALUE; id = ir_value(function, id)->previous) {
        if (ir_value(function, id)->opcode == IR_OP_INVOKE)
            continue;
        visit(walk, id);
        if (!arc_walk_within_limit(walk))
            return false;
    }
    // No call can follow an invoke in its own block, so it takes effect at the top of each successor.
    walk->place = JOURNAL_LEAVING;
    for (guint i = 0; i < arc_n_sources(walk->round->cfg, JOURNAL_TOP_DOWN, block); i++) {
        IrValueId last = ir_block(function, arc_source(walk->round->cfg, JOURNAL_TOP_DOWN, block, i))->last;
        if (ir_value(function, last)->opcode == IR_OP_INVOKE)
            visit(walk, last);
    }
    arc_walk_leave(walk);
    return true;
}

bool arc_walk_bottom_up(ArcRound *round)
{
    g_auto(ArcWalk) walk = arc_walk_begin(round, JOURNAL_BOTTOM_UP);
    const ArcTraversal *traversal = &round->cfg->walks[JOURNAL_BOTTOM_UP];
    for (guint i = 0; i < traversal->n_ordered; i++)
        if (!walk_block(&walk, traversal->order[i]) || arc_round_is_past_bound(round))
            return false;
    round->n_retain_records = round->records->len;
    return true;
}
