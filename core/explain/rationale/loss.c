// Says where and why a walk lost the sequence that would have paired a call.
#include "core/explain/rationale/effects.h"

typedef struct {
    RationaleBuilder *builder;
    const JournalChange *change; // the loss, or the nearer call's record
    const JournalChange *miss;
    JournalStep outer; // the loss of the sequence that the miss would have closed
    IrValueId subject;
    const char *root;
    bool is_top_down; // the walk of `change`
} Loss;

static const char *edge_name(RationaleBuilder *builder, IrEdgeId id)
{
    const IrEdge *edge = ir_edge(builder->union_cfg, id);
    const char *to = rationale_block(builder, edge->to);
    IrValueId terminator = ir_block(builder->union_cfg, edge->from)->last;
    if (edge->kind == IR_EDGE_UNWIND && !result_has_source_names(builder->result) &&
        ir_value(builder->union_cfg, terminator)->opcode == IR_OP_INVOKE)
        return rationale_text(builder, "the path to %s, taken when %s throws,", to,
                              rationale_mention(builder, terminator));
    return rationale_text(builder, "the path %s", rationale_edge(builder, id));
}

// The edge between a change's block and its neighbour. A walk enters a block from the side that it came from.
static IrEdgeId edge_of(const Loss *loss)
{
    const JournalChange *change = loss->change;
    if (loss->is_top_down && change->place == JOURNAL_ENTERING)
        return ir_edge_between(loss->builder->union_cfg, change->neighbour, change->block);
    return ir_edge_between(loss->builder->union_cfg, change->block, change->neighbour);
}

// The call that is nearest on the side without a sequence, or IR_NO_VALUE if the root has none there.
static IrValueId nearest_on_other_side(const Loss *loss)
{
    if (loss->change->other == JOURNAL_NO_STEP)
        return IR_NO_VALUE;
    const JournalChange *other = rationale_change(loss->builder, loss->change->other);
    return other->kind == JOURNAL_CLOSE || other->kind == JOURNAL_MISS ? other->at : IR_NO_VALUE;
}

// A release of a phi, a select or a load can have the root's name in the source, and the optimizer does not count it.
static const char *doubt_of(const Loss *loss)
{
    enum { MAX_USES = 256 };
    const IrFunction *after = loss->builder->trace->after;
    guint seen = 0;
    if (!result_has_source_names(loss->builder->result))
        return "";
    IR_FOR_USES (after, loss->change->root, use) {
        IrValueId user = ir_use(after, use)->user;
        IrOpcode opcode = ir_value(after, user)->opcode;
        if (opcode == IR_OP_PHI || opcode == IR_OP_SELECT || ++seen > MAX_USES ||
            (opcode == IR_OP_STORE && ir_operand(after, user, 0) == loss->change->root))
            return ", as far as the optimizer can tell";
    }
    return "";
}

// The retains that a release was matched with, or would have been if the top-down walk had not lost their sequence.
static JournalList find_retains(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    JournalStep record = builder->trace->histories[loss->subject].record;
    if (!explain_trace_is_release(builder->trace, loss->subject) || record == JOURNAL_NO_STEP)
        return (JournalList){0};
    const JournalChange *change = rationale_change(builder, record);
    if (change->kind == JOURNAL_CLOSE)
        return change->sequence.calls;
    const JournalChange *lost =
        change->previous == JOURNAL_NO_STEP ? NULL : rationale_change(builder, change->previous);
    return lost && lost->kind == JOURNAL_LOSE ? lost->sequence.calls : (JournalList){0};
}

// How the walk's path ends beyond an edge on which no release lies.
static const char *ending_of(const Loss *loss, IrEdgeId edge)
{
    RationaleBuilder *builder = loss->builder;
    IrValueId retain = nearest_on_other_side(loss);
    if (retain != IR_NO_VALUE) {
        rationale_cite(builder, retain, RESULT_ROLE_BARRIER,
                       "Comes first on that path, and takes any release below it");
        if (retain == loss->subject)
            return rationale_text(builder, "leads from an earlier retain of %s to this one before any release",
                                  loss->root);
        if (rationale_partner_line(builder, find_retains(loss), loss->subject) != 0 &&
            rationale_nth(builder, find_retains(loss), 0) == retain)
            return rationale_text(builder, "leads from an earlier retain of %s to that one before any release",
                                  loss->root);
        return rationale_text(builder, "meets another retain of %s before any release", loss->root);
    }
    const char *doubt = doubt_of(loss);
    IrBlockId end = result_paths_end(builder->index->paths, ir_edge(builder->union_cfg, edge)->to);
    if (ir_block(builder->union_cfg, end)->n_edges > 0) {
        rationale_cite_edge(builder, ir_block(builder->union_cfg, end)->edges,
                            "Back edge: the walks do not follow it, so the path ends here");
        return rationale_text(builder,
                              "loops back without releasing %s%s, and %s takes a back edge for the end of a path",
                              loss->root, doubt, *doubt ? "it" : "the optimizer");
    }
    IrOpcode opcode = ir_value(builder->union_cfg, ir_block(builder->union_cfg, end)->last)->opcode;
    const char *how = opcode == IR_OP_RET ? "returns" : opcode == IR_OP_UNREACHABLE ? "ends in unreachable" : "unwinds";
    return rationale_text(builder, "%s without releasing %s%s", how, loss->root, doubt);
}

static void rationale_missing_release(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    IrEdgeId edge = edge_of(loss);
    rationale_cite_edge(builder, edge, "The path on to %s has no release of %s to pair with the retain",
                        rationale_block(builder, ir_edge(builder->union_cfg, edge)->to), loss->root);
    const char *path = edge_name(builder, edge);
    rationale_say(builder,
                  "The calls stay because %s %s. A retain is paired only if every path from it has a "
                  "release of its own.",
                  path, ending_of(loss, edge));
}

static void rationale_missing_retain(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    IrEdgeId edge = edge_of(loss);
    IrValueId release = nearest_on_other_side(loss);
    rationale_cite_edge(builder, edge, "Enters %s with no retain of %s open",
                        rationale_block(builder, loss->change->block), loss->root);
    // Such an object may well have been retained: by an attached call, or before it got this root.
    const IrValue *object = ir_value(builder->union_cfg, loss->change->root);
    const char *lack = rationale_text(builder, "comes without a retain of %s%s", loss->root,
                                      object->kind == IR_INSTRUCTION ? " that the optimizer can pair" : "");
    if (release != IR_NO_VALUE) {
        rationale_cite(builder, release, RESULT_ROLE_BARRIER, "Takes any retain above it on that path");
        lack = rationale_text(builder, "has no retain of %s after %s", loss->root,
                              release == loss->subject ? "this release" : rationale_placed(builder, release));
    }
    rationale_say(builder, "The calls stay because %s %s. A release is paired only if every path to it has a retain.",
                  edge_name(builder, edge), lack);
}

static void rationale_successor_without(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    IrEdgeId edge = edge_of(loss);
    if (result_paths_is_forward(builder->index->paths, edge)) {
        rationale_missing_release(loss);
        return;
    }
    const char *header = rationale_block(builder, loss->change->neighbour);
    rationale_cite_edge(builder, edge, "Back edge to %s, with the retain of %s still open", header, loss->root);
    rationale_say(
        builder,
        "The calls stay because the loop headed by %s can start its next turn after the retain of %s and before "
        "any release. "
        "The retain could then run more often than the release.",
        header, loss->root);
}

static void rationale_conflict(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    const JournalChange *change = loss->change;
    JournalState below = journal_state_after(rationale_change(builder, change->other));
    const char *from = rationale_block(builder, change->block), *to = rationale_block(builder, change->neighbour);
    IrEdgeId edge = edge_of(loss);
    rationale_cite_edge(builder, edge, "%s top-down, but %s bottom-up at the top of %s",
                        journal_state_name(change->before), journal_state_name(below), to);
    g_auto(RationaleEffects) effects = rationale_effects_before(builder, change, JOURNAL_TOP_DOWN, loss->subject);
    const char *need = rationale_need(builder, &effects);
    if (below == JOURNAL_STATE_CAN_RELEASE && !result_paths_is_forward(builder->index->paths, edge)) {
        rationale_say(builder,
                      "The calls stay: %s, and the same can happen on the next turn of the loop headed by %s. A moved "
                      "call could land inside the loop.",
                      need, to);
    } else if (below == JOURNAL_STATE_CAN_RELEASE && result_has_source_names(builder->result)) {
        rationale_say(builder,
                      "The calls stay: %s. The same can happen again on %s, and the optimizer treats such a repeat "
                      "like a loop, into which it moves nothing.",
                      need, edge_name(builder, edge));
    } else if (below == JOURNAL_STATE_CAN_RELEASE) {
        rationale_say(builder,
                      "The calls stay: %s, and the same can happen again after the edge %s. The optimizer's "
                      "check for loops rejects that pattern on any edge.",
                      need, rationale_edge(builder, edge));
    } else {
        const char *difference = below == JOURNAL_STATE_USE ? "only uses it, while another may first release it again"
                                                            : "does not use it again, while another does";
        const char *way = result_has_source_names(builder->result)
                              ? edge_name(builder, edge)
                              : rationale_text(builder, "%s branches, and the way to %s", from, to);
        rationale_say(builder,
                      "The calls stay: %s. Then %s %s. The optimizer moves nothing when the ways differ like that.",
                      need, way, difference);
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

static const char *fork_place(const Loss *loss, IrBlockId block)
{
    return loss->is_top_down ? rationale_text(loss->builder, "in %s", rationale_block(loss->builder, block))
                             : rationale_branch(loss->builder, block);
}

static void rationale_partial(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    JournalWalk walk = loss->is_top_down ? JOURNAL_TOP_DOWN : JOURNAL_BOTTOM_UP;
    const char *call = loss->is_top_down ? "retain" : "release", *fork = loss->is_top_down ? "join" : "branch";
    rationale_cite_edge(builder, edge_of(loss), "A further %s, at which the optimizer gives up", fork);
    g_auto(RationaleEffects) effects = rationale_effects_before(builder, loss->change, walk, loss->subject);
    const JournalChange *first = first_partial_merge(effects.changes[walk]);
    IrBlockId block = first ? first->block : loss->change->block;
    if (first) {
        Loss at_first = {.builder = builder, .change = first, .is_top_down = loss->is_top_down};
        rationale_cite_edge(builder, edge_of(&at_first), "The paths of this %s want the %s in different places", fork,
                            call);
    }
    rationale_points(builder, &effects, walk);
    const char *second = block == loss->change->block ? rationale_text(builder, "that %s has yet another way", fork)
                                                      : rationale_text(builder, "there is another %s %s", fork,
                                                                       fork_place(loss, loss->change->block));
    rationale_say(builder,
                  "The calls stay because the %s of %s belongs in different places on the paths that %s %s, and %s. "
                  "The optimizer follows only one such split, since it cannot tell how branch conditions relate.",
                  call, loss->root, loss->is_top_down ? "join" : "part", fork_place(loss, block), second);
}

static const char *why_no_further_round(const ExplainTrace *trace)
{
    if (!trace->last_round.nesting[JOURNAL_BOTTOM_UP])
        return "that needs an imprecise outer release with no use between it and the inner one";
    if (!trace->last_round.nesting[JOURNAL_TOP_DOWN])
        return "that needs two retains with no possible release between them";
    return "the last pair that the round accepted was moved and not deleted";
}

static void rationale_outer_pair(const Loss *loss, const JournalChange *outer)
{
    RationaleBuilder *builder = loss->builder;
    IrValueId inner = loss->change->at;
    rationale_cite(builder, inner, RESULT_ROLE_BARRIER, "Belongs to the inner pair");
    rationale_cite(builder, outer->at, RESULT_ROLE_BARRIER,
                   "Belongs to the inner pair, and displaces the outer one from the walk");
    rationale_say(builder, "Another pair on %s lies inside this one, and a round looks only at the innermost.",
                  loss->root);
    JournalStep end = builder->trace->histories[inner].end;
    if (explain_trace_is_set(builder->trace, end) && builder->trace->histories[inner].replacement == IR_NO_VALUE)
        rationale_say(builder, "The inner pair was removed, but no further round ran: %s.",
                      why_no_further_round(builder->trace));
    else
        rationale_say(builder, "The inner pair stays, so this one never gets its turn.");
    rationale_members(builder, outer->sequence.calls);
}

static void rationale_nested(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    JournalStep outer = loss->outer;
    if (outer != JOURNAL_NO_STEP) {
        rationale_outer_pair(loss, rationale_change(builder, outer));
        return;
    }
    IrValueId nearer = loss->change->at, unpaired = loss->miss->at;
    const char *own = loss->is_top_down ? "release" : "retain", *other = loss->is_top_down ? "retain" : "release";
    const char *side = loss->is_top_down ? "above" : "below";
    if (unpaired == loss->subject && loss->is_top_down)
        rationale_balance(builder, unpaired);
    rationale_cite(builder, nearer, RESULT_ROLE_BARRIER, "Is nearer to the %s %s, and takes it", other, side);
    rationale_say(builder, "The %s of %s %s is matched with %s %s%s, so none is left for %s.", other, loss->root, side,
                  loss->is_top_down ? "an earlier" : "a later", own, rationale_where(builder, nearer),
                  unpaired == loss->subject ? "this one"
                                            : rationale_text(builder, "another %s%s, which this call would need", own,
                                                             rationale_where(builder, unpaired)));
}

static void cite_pop(RationaleBuilder *builder, IrValueId pop)
{
    rationale_cite(builder, pop, RESULT_ROLE_BARRIER, "Drains a pool, which may release any object");
}

static void rationale_barrier(const Loss *loss)
{
    RationaleBuilder *builder = loss->builder;
    const JournalChange *change = loss->change;
    if (change->reason == REASON_POOL_POP) {
        cite_pop(builder, change->at);
        rationale_say(builder,
                      "An autorelease pool is drained%s while the retain of %s is still open. That may release any "
                      "object, so the optimizer pairs nothing across it.",
                      rationale_where(builder, change->at), loss->root);
    } else if (change->reason == REASON_STOPPED_BY_RETAIN_RV) {
        rationale_cite(builder, change->at, RESULT_ROLE_BARRIER, "A retainRV of %s: ends the sequence without a pair",
                       loss->root);
        rationale_say(builder,
                      "On its way up from the release of %s, the optimizer meets %s before the retain. A retainRV "
                      "ends the search, and is never paired itself.",
                      loss->root, rationale_placed(builder, change->at));
    } else {
        const IrBlock *block = ir_block(builder->union_cfg, change->block);
        rationale_cite(builder, loss->is_top_down ? block->first : block->last, RESULT_ROLE_BARRIER,
                       "The number of paths overflows here");
        rationale_say(builder,
                      "More paths lead %s %s than the optimizer can count in 32 bits, so there it forgets %s and "
                      "every other pointer.",
                      loss->is_top_down ? "to" : "on from", rationale_block(builder, change->block), loss->root);
    }
}

static void rationale_reset(const Loss *loss)
{
    JournalList retains = find_retains(loss);
    rationale_say_partner(loss->builder, "tries to pair", retains, loss->subject);
    switch (loss->change->reason) {
    case REASON_MISSING_ON_A_PATH:
        (loss->is_top_down ? rationale_missing_retain : rationale_missing_release)(loss);
        break;
    case REASON_SUCCESSOR_NOT_IN_SEQUENCE:
        rationale_successor_without(loss);
        break;
    case REASON_SUCCESSOR_STATE_CONFLICT:
        rationale_conflict(loss);
        break;
    case REASON_SECOND_PARTIAL_MERGE:
        rationale_partial(loss);
        break;
    default:
        rationale_barrier(loss);
    }
    rationale_members(loss->builder, loss->change->sequence.calls);
    rationale_members(loss->builder, retains);
}

void rationale_loss(RationaleBuilder *builder, ExplainCause cause, IrValueId subject)
{
    const JournalChange *change = rationale_change(builder, cause.step);
    Loss loss = {builder,
                 change,
                 rationale_change(builder, cause.miss),
                 builder->trace->links[cause.miss].outer,
                 subject,
                 rationale_value(builder, change->root),
                 explain_trace_phase(builder->trace, cause.step).phase == JOURNAL_PHASE_TOP_DOWN};
    if (change->kind == JOURNAL_LOSE) {
        rationale_reset(&loss);
    } else if (change->kind == JOURNAL_CLOSE) {
        rationale_nested(&loss);
    } else {
        rationale_unseen(builder, loss.miss->at);
    }
    rationale_member(builder, subject);
    rationale_member(builder, loss.miss->at);
    if (cause.set != JOURNAL_NO_STEP) {
        rationale_members(builder, journal_event(builder->trace->journal, cause.set)->set.retains);
        rationale_members(builder, journal_event(builder->trace->journal, cause.set)->set.releases);
    }
}

void rationale_pool_pop(RationaleBuilder *builder, ExplainCause cause, IrValueId subject)
{
    const ExplainTrace *trace = builder->trace;
    JournalStep step = trace->histories[subject].pool_pop;
    if (cause.miss == JOURNAL_NO_STEP || cause.reason == REASON_POOL_POP || step == JOURNAL_NO_STEP ||
        explain_trace_phase(trace, step).round != explain_trace_phase(trace, cause.miss).round)
        return;
    IrValueId pop = rationale_change(builder, step)->at;
    bool is_release = explain_trace_is_release(trace, subject);
    cite_pop(builder, pop);
    rationale_say(builder,
                  "The optimizer also loses track of this %s at the autorelease pool's pop %s it%s, and pairs nothing "
                  "across that.",
                  is_release ? "release" : "retain", is_release ? "before" : "after", rationale_where(builder, pop));
}
