// Explains a call that has nothing to pair with, or is of a kind that is never paired.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/effects.h"

// The code as loaded shows a partner that the last round did not have.
static void rationale_partner_gone(RationaleBuilder *builder, IrValueId call, const char *root)
{
    IrValueId gone = builder->trace->histories[call].unseen;
    bool is_release = explain_trace_is_release(builder->trace, call);
    bool was_paired = explain_trace_is_set(builder->trace, builder->trace->histories[gone].end);
    const char *how =
        was_paired ? "went with another pair in an earlier round" : "was removed or replaced before pairing";
    rationale_cite(builder, gone, RESULT_ROLE_BARRIER, "Is gone by then: it %s", how);
    rationale_say(builder, "No %s of %s is left %s, so there is nothing to pair it with: the one%s %s.",
                  is_release ? "plain retain" : "release", root, is_release ? "before it" : "after the retain",
                  *rationale_where(builder, gone) ? rationale_where(builder, gone) : " in its block", how);
}

void rationale_unseen(RationaleBuilder *builder, IrValueId call)
{
    const ExplainHistory *past = &builder->trace->histories[call];
    bool is_release = explain_trace_is_release(builder->trace, call);
    IrValueId retain = is_release ? past->unseen : call, release = is_release ? call : past->unseen;
    const char *link = rationale_text(builder, "A path leads from the retain of %s in %s to the release in %s",
                                      rationale_value(builder, rationale_change(builder, past->record)->root),
                                      rationale_block(builder, rationale_block_of(builder, retain)),
                                      rationale_block(builder, rationale_block_of(builder, release)));
    if (past->why_unseen == EXPLAIN_UNSEEN_BACK_EDGE) {
        rationale_say(
            builder,
            "%s, but only by way of a loop's back edge. The optimizer does not follow back edges, so it never "
            "pairs the two.",
            link);
        rationale_cite_edge(builder, past->back_edge, "Back edge: the walks do not follow it");
    } else {
        rationale_say(
            builder,
            "%s, but the optimizer does not follow it. The function has more paths than it can count in 32 bits, "
            "and from there on a merge ignores all but its first edge.",
            link);
    }
    rationale_member(builder, past->unseen);
}

// The source has one name for a variable and for each value read from it, and calls on the others may well exist.
static const char *exact_name(const RationaleBuilder *builder, IrValueId call, const char *root)
{
    const IrValue *object = ir_value(builder->union_cfg, arc_argument_root(builder->trace->after, call));
    if (!result_has_source_names(builder->result))
        return root;
    if (object->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return "the copy";
    if (object->opcode == IR_OP_PHI || object->opcode == IR_OP_SELECT)
        return object->opcode == IR_OP_PHI ? "the merged value itself" : "the chosen value itself";
    return object->opcode == IR_OP_LOAD ? "the loaded value itself" : root;
}

static void rationale_unpaired_release(RationaleBuilder *builder, JournalReason reason, IrValueId release,
                                       const char *root)
{
    rationale_balance(builder, release);
    // The object may well have been retained, under another name.
    IrOpcode opcode = ir_value(builder->union_cfg, arc_argument_root(builder->trace->after, release))->opcode;
    if (builder->rationale->balance == REASON_BALANCES_MERGED)
        root = opcode == IR_OP_PHI ? "the phi itself" : "the select itself";
    else
        root = exact_name(builder, release, root);
    if (reason == REASON_PAIRING_NOT_RUN)
        rationale_say(builder, "The function has no retain that could be paired, so pairing never runs.");
    else if (builder->trace->histories[release].why_unseen == EXPLAIN_UNSEEN_GONE)
        rationale_partner_gone(builder, release, root);
    else
        rationale_say(builder, "No plain retain of %s comes before the release, so there is nothing to pair it with.",
                      root);
    rationale_cite(builder, release, RESULT_ROLE_RELEASE, "Has no plain retain of %s to pair with", root);
}

static bool had_release(const RationaleBuilder *builder)
{
    for (IrValueId id = 0; id < (IrValueId)builder->union_cfg->info.n_loaded; id++)
        if (explain_trace_is_release(builder->trace, id))
            return true;
    return false;
}

static void rationale_unpaired_retain(RationaleBuilder *builder, JournalReason reason, IrValueId retain,
                                      const char *root)
{
    const char *alone = NULL;
    if (reason == REASON_NO_RELEASE_BELOW && builder->trace->histories[retain].why_unseen == EXPLAIN_UNSEEN_GONE)
        rationale_partner_gone(builder, retain, root);
    else if (reason == REASON_NO_RELEASE_BELOW)
        alone = rationale_text(builder, "No release of %s follows the retain, so there is nothing to pair it with.",
                               exact_name(builder, retain, root));
    else if (builder->trace->histories[retain].creation == JOURNAL_NO_STEP)
        rationale_say(builder, "The function has no release%s to pair the retain of %s with, so pairing never runs.",
                      had_release(builder) ? " left" : "", root);
    else
        rationale_say(builder,
                      "That retain comes too late to be paired: the optimizer had already decided to skip pairing.");
    rationale_cite(builder, retain, RESULT_ROLE_RETAIN, "Takes a reference to %s", root);
    rationale_destination(builder, retain, alone);
}

void rationale_unpaired(RationaleBuilder *builder, JournalReason reason, IrValueId subject)
{
    const char *root = rationale_value(builder, arc_argument_root(builder->trace->after, subject));
    if (explain_trace_is_release(builder->trace, subject))
        rationale_unpaired_release(builder, reason, subject, root);
    else
        rationale_unpaired_retain(builder, reason, subject, root);
}

// Cites the releases that have only this call's reference to give up. Gives the first, where possible one that
// needs no exception, or IR_NO_VALUE.
static IrValueId cite_releases(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    const ExplainRootLink *by_root = builder->index->by_root;
    IrValueId first = IR_NO_VALUE;
    guint count = 0;
    for (IrValueId id = by_root[root].gives; id != IR_NO_VALUE; id = by_root[id].next) {
        if (!explain_trace_is_release(builder->trace, id) || rationale_acquisition(builder, id) != call)
            continue;
        if (count++ < RATIONALE_MAX_NAMED)
            rationale_cite(builder, id, RESULT_ROLE_RELEASE, "Gives that reference up");
        rationale_partner(builder, id);
        if (first == IR_NO_VALUE || rationale_unwinds(builder, first) > rationale_unwinds(builder, id))
            first = id;
    }
    return first;
}

static void rationale_owner(RationaleBuilder *builder, IrValueId call, IrValueId root, const char *noun)
{
    IrValueId release = cite_releases(builder, call, root);
    if (release == IR_NO_VALUE) {
        rationale_say(builder, "The optimizer never pairs %s, so it stays.", noun);
        rationale_destination(builder, call, NULL);
    } else {
        rationale_say(builder, "The optimizer never pairs %s, so it stays, and so does %s%s.", noun,
                      rationale_placed(builder, release),
                      rationale_unwinds(builder, release) ? ", which runs after an exception" : "");
    }
}

static void rationale_attached(RationaleBuilder *builder, IrValueId call)
{
    IrRuntime attached = ir_value(builder->union_cfg, call)->attached_runtime;
    const char *carrier = rationale_mention(builder, call);
    if (attached == IR_RUNTIME_RETAIN_RV || attached == IR_RUNTIME_CLAIM_RV) {
        rationale_say(builder,
                      "The retain attached to %s takes over the result, if possible without the autorelease pool.",
                      carrier);
        rationale_may_repeat(
            builder, RATIONALE_PRODUCER, call,
            "The retain is attached to that call and takes over its result, if possible without the autorelease pool.");
        rationale_cite(builder, call, RESULT_ROLE_SUBJECT, "Its result is retained by the attached call");
        rationale_owner(builder, call, arc_root(builder->trace->after, call), "an attached retain");
    } else if (attached == IR_RUNTIME_UNSAFE_CLAIM_RV) {
        rationale_say(builder,
                      "The unsafeClaimRV attached to %s keeps the result out of the autorelease pool without "
                      "retaining it, so there is nothing to pair.",
                      carrier);
        rationale_cite(builder, call, RESULT_ROLE_SUBJECT, "Its result is claimed, but not retained");
    } else {
        rationale_say(builder,
                      "The function attached to %s is not one that the optimizer knows, so it is never paired.",
                      carrier);
    }
}

static void rationale_retain_rv(RationaleBuilder *builder, IrValueId call, IrValueId root)
{
    JournalStep refusal = builder->trace->histories[call].refusal;
    IrValueId producer =
        refusal == JOURNAL_NO_STEP ? root : journal_event(builder->trace->journal, refusal)->decision.partner;
    rationale_say(builder,
                  "This retainRV directly follows %s and takes over its result, if possible without the "
                  "autorelease pool.",
                  rationale_placed(builder, producer));
    rationale_may_repeat(builder, RATIONALE_PRODUCER, producer,
                         "This retainRV directly follows that call and takes over its result, if possible without the "
                         "autorelease pool.");
    rationale_cite(builder, producer, RESULT_ROLE_PRODUCER, "Returns %s", rationale_value(builder, root));
    rationale_cite(builder, call, RESULT_ROLE_SUBJECT, "Has to stay next to that call, for the handshake");
    rationale_owner(builder, call, root, "a retainRV");
}

void rationale_not_pairable(RationaleBuilder *builder, IrValueId subject)
{
    const IrFunction *after = builder->trace->after;
    IrRuntime runtime = ir_value(after, subject)->runtime;
    if (runtime == IR_RUNTIME_NONE) {
        rationale_attached(builder, subject);
        return;
    }
    IrValueId root = arc_argument_root(after, subject);
    const char *name = rationale_value(builder, root);
    if (runtime == IR_RUNTIME_RETAIN_RV) {
        rationale_retain_rv(builder, subject, root);
    } else if (runtime == IR_RUNTIME_RETAIN_BLOCK) {
        rationale_say(builder, "This call may copy %s to the heap, so it does more than count.", name);
        rationale_cite(builder, subject, RESULT_ROLE_SUBJECT, "May return a copy of %s", name);
        rationale_owner(builder, subject, subject, "a retainBlock");
    } else if (runtime == IR_RUNTIME_UNSAFE_CLAIM_RV) {
        rationale_say(
            builder,
            "This call keeps %s out of the autorelease pool without retaining it, so there is nothing to pair.", name);
        rationale_cite(builder, subject, RESULT_ROLE_SUBJECT, "Claims %s, but keeps no reference", name);
    } else {
        rationale_say(builder, "This call both retains and autoreleases %s, so it balances itself and is never paired.",
                      name);
        rationale_cite(builder, subject, RESULT_ROLE_SUBJECT, "A retain and an autorelease in one");
    }
}
