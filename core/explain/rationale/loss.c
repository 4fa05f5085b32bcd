// Tells where and why a walk lost the sequence that would have paired a call.
#include "core/explain/rationale/effects.h"

typedef struct {
    Teller *teller;
    const JournalChange *change; // the loss, or the nearer call's record
    const JournalChange *miss;
    JournalStep outer; // the loss of the sequence that the miss would have closed
    IrValueId subject;
    const char *root;
    bool is_top_down; // the walk of `change`
} Loss;

static const char *edge_name(Teller *teller, IrEdgeId id)
{
    const IrEdge *edge = ir_edge(teller->overlay, id);
    const char *to = tell_block(teller, edge->to);
    IrValueId terminator = ir_block(teller->overlay, edge->from)->last;
    if (edge->kind == IR_EDGE_UNWIND && ir_value(teller->overlay, terminator)->opcode == IR_OP_INVOKE)
        return tell_text(teller, "the path to %s, taken when %s throws,", to, tell_mention(teller, terminator));
    return tell_text(teller, "the path from %s to %s", tell_block(teller, edge->from), to);
}

// The edge between a change's block and its neighbour. A walk enters a block from the side that it came from.
static IrEdgeId edge_of(const Loss *loss)
{
    const JournalChange *change = loss->change;
    if (loss->is_top_down && change->place == JOURNAL_ENTERING)
        return ir_edge_between(loss->teller->overlay, change->neighbour, change->block);
    return ir_edge_between(loss->teller->overlay, change->block, change->neighbour);
}

// The call that is nearest on the side without a sequence, or IR_NO_VALUE if the root has none there.
static IrValueId nearest_on_other_side(const Loss *loss)
{
    if (loss->change->other == JOURNAL_NO_STEP)
        return IR_NO_VALUE;
    const JournalChange *other = tell_change(loss->teller, loss->change->other);
    return other->kind == JOURNAL_CLOSE || other->kind == JOURNAL_MISS ? other->at : IR_NO_VALUE;
}

// How the walk's path ends beyond an edge on which no release lies.
static const char *ending_of(const Loss *loss, IrEdgeId edge)
{
    Teller *teller = loss->teller;
    IrValueId retain = nearest_on_other_side(loss);
    if (retain != IR_NO_VALUE) {
        tell_cite(teller, retain, EXPLAIN_ROLE_BARRIER, "Comes first on that path, and takes any release below it");
        if (retain == loss->subject)
            return tell_text(teller, "leads from an earlier retain of %s to this one before any release", loss->root);
        return tell_text(teller, "meets another retain of %s before any release", loss->root);
    }
    IrBlockId end = explain_routes_end(teller->index->routes, ir_edge(teller->overlay, edge)->to);
    if (ir_block(teller->overlay, end)->n_edges > 0) {
        tell_cite_edge(teller, ir_block(teller->overlay, end)->edges,
                       "Back edge: the walks do not follow it, so the path ends here");
        return tell_text(teller,
                         "loops back without releasing %s, and the optimizer takes a back edge for the end of a path",
                         loss->root);
    }
    IrOpcode opcode = ir_value(teller->overlay, ir_block(teller->overlay, end)->last)->opcode;
    const char *how = opcode == IR_OP_RET ? "returns" : opcode == IR_OP_UNREACHABLE ? "ends in unreachable" : "unwinds";
    return tell_text(teller, "%s without releasing %s", how, loss->root);
}

static void tell_missing_release(const Loss *loss)
{
    Teller *teller = loss->teller;
    IrEdgeId edge = edge_of(loss);
    tell_cite_edge(teller, edge, "The path on to %s has no release of %s for this retain",
                   tell_block(teller, ir_edge(teller->overlay, edge)->to), loss->root);
    const char *path = edge_name(teller, edge);
    tell_say(teller, "The calls stay because %s %s. A retain is paired only if every path from it has a release.", path,
             ending_of(loss, edge));
}

static void tell_missing_retain(const Loss *loss)
{
    Teller *teller = loss->teller;
    IrEdgeId edge = edge_of(loss);
    IrValueId release = nearest_on_other_side(loss);
    tell_cite_edge(teller, edge, "Enters %s with no retain of %s open", tell_block(teller, loss->change->block),
                   loss->root);
    const char *lack = tell_text(teller, "comes without a retain of %s", loss->root);
    if (release != IR_NO_VALUE) {
        tell_cite(teller, release, EXPLAIN_ROLE_BARRIER, "Takes any retain above it on that path");
        lack = tell_text(teller, "has no retain of %s after %s", loss->root,
                         release == loss->subject ? "this release" : tell_placed(teller, release));
    }
    tell_say(teller, "The calls stay because %s %s. A release is paired only if every path to it has a retain.",
             edge_name(teller, edge), lack);
}

static void tell_successor_without(const Loss *loss)
{
    Teller *teller = loss->teller;
    IrEdgeId edge = edge_of(loss);
    if (explain_routes_is_forward(teller->index->routes, edge)) {
        tell_missing_release(loss);
        return;
    }
    const char *header = tell_block(teller, loss->change->neighbour);
    tell_cite_edge(teller, edge, "Back edge to %s, with the retain of %s still open", header, loss->root);
    tell_say(teller,
             "The calls stay because the loop headed by %s can start its next turn after the retain of %s and before "
             "any release. "
             "The retain could then run more often than the release.",
             header, loss->root);
}

static void tell_conflict(const Loss *loss)
{
    Teller *teller = loss->teller;
    const JournalChange *change = loss->change;
    JournalState below = journal_state_after(tell_change(teller, change->other));
    const char *from = tell_block(teller, change->block), *to = tell_block(teller, change->neighbour);
    IrEdgeId edge = edge_of(loss);
    tell_cite_edge(teller, edge, "%s top-down, but %s bottom-up at the top of %s", journal_state_name(change->before),
                   journal_state_name(below), to);
    g_auto(TellEffects) effects = tell_effects_before(teller, change, JOURNAL_TOP_DOWN, loss->subject);
    const char *need = tell_need(teller, &effects);
    if (below == JOURNAL_STATE_CAN_RELEASE && !explain_routes_is_forward(teller->index->routes, edge)) {
        tell_say(teller,
                 "The calls stay: %s, and the same can happen on the next turn of the loop headed by %s. A moved "
                 "call could land inside the loop.",
                 need, to);
    } else if (below == JOURNAL_STATE_CAN_RELEASE) {
        tell_say(teller,
                 "The calls stay: %s, and the same can happen again after the edge from %s to %s. The optimizer's "
                 "check for loops rejects that pattern on any edge.",
                 need, from, to);
    } else {
        const char *difference = below == JOURNAL_STATE_USE ? "only uses it, while another may first release it again"
                                                            : "does not use it again, while another does";
        tell_say(teller,
                 "The calls stay: %s. Then %s branches, and the way to %s %s. The optimizer moves nothing when the "
                 "ways differ like that.",
                 need, from, to, difference);
    }
}

static const JournalChange *first_partial_merge(const GPtrArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const JournalChange *change = changes->pdata[i];
        if (change->kind == JOURNAL_MERGE && change->sequence.partial)
            return change;
    }
    return NULL;
}

static void tell_partial(const Loss *loss)
{
    Teller *teller = loss->teller;
    JournalWalk walk = loss->is_top_down ? JOURNAL_TOP_DOWN : JOURNAL_BOTTOM_UP;
    const char *call = loss->is_top_down ? "retain" : "release", *fork = loss->is_top_down ? "join" : "branch";
    tell_cite_edge(teller, edge_of(loss), "A further %s, at which the optimizer gives up", fork);
    g_auto(TellEffects) effects = tell_effects_before(teller, loss->change, walk, loss->subject);
    const JournalChange *first = first_partial_merge(effects.changes[walk]);
    IrBlockId block = first ? first->block : loss->change->block;
    if (first) {
        Loss at_first = {.teller = teller, .change = first, .is_top_down = loss->is_top_down};
        tell_cite_edge(teller, edge_of(&at_first), "The paths of this %s want the %s in different places", fork, call);
    }
    tell_points(teller, &effects, walk);
    const char *second = block == loss->change->block ? tell_text(teller, "that %s has yet another way", fork)
                                                      : tell_text(teller, "there is another %s in %s", fork,
                                                                  tell_block(teller, loss->change->block));
    tell_say(teller,
             "The calls stay because the %s of %s belongs in different places on the paths that %s in %s, and %s. "
             "The optimizer follows only one such split, since it cannot tell how branch conditions relate.",
             call, loss->root, loss->is_top_down ? "join" : "part", tell_block(teller, block), second);
}

static const char *why_no_further_round(const ExplainTrace *trace)
{
    if (!trace->last_round.nesting[JOURNAL_BOTTOM_UP])
        return "that needs an imprecise outer release with no use between it and the inner one";
    if (!trace->last_round.nesting[JOURNAL_TOP_DOWN])
        return "that needs two retains with no possible release between them";
    return "the last pair that the round accepted was moved and not deleted";
}

static void tell_outer_pair(const Loss *loss, const JournalChange *outer)
{
    Teller *teller = loss->teller;
    IrValueId inner = loss->change->at;
    tell_cite(teller, inner, EXPLAIN_ROLE_BARRIER, "Belongs to the inner pair");
    tell_cite(teller, outer->at, EXPLAIN_ROLE_BARRIER,
              "Belongs to the inner pair, and displaces the outer one from the walk");
    tell_say(teller, "Another pair on %s lies inside this one, and a round looks only at the innermost.", loss->root);
    JournalStep end = teller->trace->lives[inner].end;
    if (explain_trace_is_set(teller->trace, end) && teller->trace->lives[inner].heir == IR_NO_VALUE)
        tell_say(teller, "The inner pair was removed, but no further round ran: %s.",
                 why_no_further_round(teller->trace));
    else
        tell_say(teller, "The inner pair stays, so this one never gets its turn.");
    tell_members(teller, outer->sequence.calls);
}

static void tell_nested(const Loss *loss)
{
    Teller *teller = loss->teller;
    JournalStep outer = loss->outer;
    if (outer != JOURNAL_NO_STEP) {
        tell_outer_pair(loss, tell_change(teller, outer));
        return;
    }
    IrValueId nearer = loss->change->at, lone = loss->miss->at;
    const char *own = loss->is_top_down ? "release" : "retain", *other = loss->is_top_down ? "retain" : "release";
    const char *side = loss->is_top_down ? "above" : "below";
    if (lone == loss->subject && loss->is_top_down)
        tell_balance(teller, lone);
    tell_cite(teller, nearer, EXPLAIN_ROLE_BARRIER, "Is nearer to the %s %s, and takes it", other, side);
    tell_say(teller, "The %s of %s %s is matched with %s %s%s, so none is left for %s.", other, loss->root, side,
             loss->is_top_down ? "an earlier" : "a later", own, tell_where(teller, nearer),
             lone == loss->subject
                 ? "this one"
                 : tell_text(teller, "another %s%s, which this call would need", own, tell_where(teller, lone)));
    if (lone == loss->subject && !loss->is_top_down)
        tell_destination(teller, lone);
}

static void cite_pop(Teller *teller, IrValueId pop)
{
    tell_cite(teller, pop, EXPLAIN_ROLE_BARRIER, "Drains a pool, which may release any object");
}

static void tell_barrier(const Loss *loss)
{
    Teller *teller = loss->teller;
    const JournalChange *change = loss->change;
    if (change->reason == REASON_POOL_POP) {
        cite_pop(teller, change->at);
        tell_say(teller,
                 "An autorelease pool is drained%s while the retain of %s is still open. That may release any "
                 "object, so the optimizer pairs nothing across it.",
                 tell_where(teller, change->at), loss->root);
    } else if (change->reason == REASON_STOPPED_BY_RETAIN_RV) {
        tell_cite(teller, change->at, EXPLAIN_ROLE_BARRIER, "A retainRV of %s: ends the sequence without a pair",
                  loss->root);
        tell_say(teller,
                 "On its way up from the release of %s, the optimizer meets %s before the retain. A retainRV "
                 "ends the search, and is never paired itself.",
                 loss->root, tell_placed(teller, change->at));
    } else {
        const IrBlock *block = ir_block(teller->overlay, change->block);
        tell_cite(teller, loss->is_top_down ? block->first : block->last, EXPLAIN_ROLE_BARRIER,
                  "The number of paths overflows here");
        tell_say(teller,
                 "More paths lead %s %s than the optimizer can count in 32 bits, so there it forgets %s and "
                 "every other pointer.",
                 loss->is_top_down ? "to" : "on from", tell_block(teller, change->block), loss->root);
    }
}

static void tell_reset(const Loss *loss)
{
    switch (loss->change->reason) {
    case REASON_MISSING_ON_A_PATH:
        (loss->is_top_down ? tell_missing_retain : tell_missing_release)(loss);
        break;
    case REASON_SUCCESSOR_NOT_IN_SEQUENCE:
        tell_successor_without(loss);
        break;
    case REASON_SUCCESSOR_STATE_CONFLICT:
        tell_conflict(loss);
        break;
    case REASON_SECOND_PARTIAL_MERGE:
        tell_partial(loss);
        break;
    default:
        tell_barrier(loss);
    }
    tell_members(loss->teller, loss->change->sequence.calls);
}

void tell_loss(Teller *teller, ExplainCause cause, IrValueId subject)
{
    const JournalChange *change = tell_change(teller, cause.step);
    Loss loss = {teller,
                 change,
                 tell_change(teller, cause.miss),
                 teller->trace->links[cause.miss].outer,
                 subject,
                 tell_value(teller, change->root),
                 explain_trace_stage(teller->trace, cause.step).phase == JOURNAL_PHASE_TOP_DOWN};
    if (change->kind == JOURNAL_LOSE) {
        tell_reset(&loss);
    } else if (change->kind == JOURNAL_CLOSE) {
        tell_nested(&loss);
    } else {
        tell_unseen(teller, loss.miss->at);
    }
    tell_member(teller, subject);
    tell_member(teller, loss.miss->at);
    if (cause.set != JOURNAL_NO_STEP) {
        tell_members(teller, journal_event(teller->trace->journal, cause.set)->set.retains);
        tell_members(teller, journal_event(teller->trace->journal, cause.set)->set.releases);
    }
}

void tell_pool_pop(Teller *teller, ExplainCause cause, IrValueId subject)
{
    const ExplainTrace *trace = teller->trace;
    JournalStep step = trace->lives[subject].pool_pop;
    if (cause.miss == JOURNAL_NO_STEP || cause.reason == REASON_POOL_POP || step == JOURNAL_NO_STEP ||
        explain_trace_stage(trace, step).round != explain_trace_stage(trace, cause.miss).round)
        return;
    IrValueId pop = tell_change(teller, step)->at;
    bool is_release = explain_trace_is_release(trace, subject);
    cite_pop(teller, pop);
    tell_say(teller,
             "The optimizer also loses track of this %s at the autorelease pool's pop %s it%s, and pairs nothing "
             "across that.",
             is_release ? "release" : "retain", is_release ? "before" : "after", tell_where(teller, pop));
}
