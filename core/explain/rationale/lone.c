// Tells of a call that has nothing to pair with, or is of a kind that is never paired.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/effects.h"

// The code as loaded shows a partner that the last round did not have.
static void tell_partner_gone(Teller *teller, IrValueId call, const char *root)
{
    IrValueId gone = teller->trace->lives[call].unseen;
    bool is_release = explain_trace_is_release(teller->trace, call);
    bool was_paired = explain_trace_is_set(teller->trace, teller->trace->lives[gone].end);
    const char *how =
        was_paired ? "went with another pair in an earlier round" : "was removed or replaced before pairing";
    tell_cite(teller, gone, EXPLAIN_ROLE_BARRIER, "Is gone by then: it %s", how);
    tell_say(teller, "No %s of %s is left %s, so there is nothing to pair it with: the one%s %s.",
             is_release ? "plain retain" : "release", root, is_release ? "before it" : "after the retain",
             *tell_where(teller, gone) ? tell_where(teller, gone) : " in its block", how);
}

void tell_unseen(Teller *teller, IrValueId call)
{
    const ExplainLife *life = &teller->trace->lives[call];
    bool is_release = explain_trace_is_release(teller->trace, call);
    IrValueId retain = is_release ? life->unseen : call, release = is_release ? call : life->unseen;
    const char *link = tell_text(teller, "A path leads from the retain of %s in %s to the release in %s",
                                 tell_value(teller, tell_change(teller, life->record)->root),
                                 tell_block(teller, tell_block_of(teller, retain)),
                                 tell_block(teller, tell_block_of(teller, release)));
    if (life->why_unseen == EXPLAIN_UNSEEN_BACK_EDGE) {
        tell_say(teller,
                 "%s, but only by way of a loop's back edge. The optimizer does not follow back edges, so it never "
                 "pairs the two.",
                 link);
        tell_cite_edge(teller, life->back_edge, "Back edge: the walks do not follow it");
    } else {
        tell_say(teller,
                 "%s, but the optimizer does not follow it. The function has more paths than it can count in 32 bits, "
                 "and from there on a merge ignores all but its first edge.",
                 link);
    }
    tell_member(teller, life->unseen);
}

static void tell_lone_release(Teller *teller, JournalReason reason, IrValueId release, const char *root)
{
    tell_balance(teller, release);
    if (reason == REASON_PAIRING_NOT_RUN)
        tell_say(teller, "The function has no retain that could be paired, so pairing never runs.");
    else if (teller->trace->lives[release].why_unseen == EXPLAIN_UNSEEN_GONE)
        tell_partner_gone(teller, release, root);
    else
        tell_say(teller, "No plain retain of %s comes before it, so there is nothing to pair it with.", root);
    tell_cite(teller, release, EXPLAIN_ROLE_RELEASE, "Has no plain retain of %s to pair with", root);
}

static bool had_release(const Teller *teller)
{
    for (IrValueId id = 0; id < (IrValueId)teller->overlay->info.n_loaded; id++)
        if (explain_trace_is_release(teller->trace, id))
            return true;
    return false;
}

static void tell_lone_retain(Teller *teller, JournalReason reason, IrValueId retain, const char *root)
{
    if (reason == REASON_NO_RELEASE_BELOW && teller->trace->lives[retain].why_unseen == EXPLAIN_UNSEEN_GONE)
        tell_partner_gone(teller, retain, root);
    else if (reason == REASON_NO_RELEASE_BELOW)
        tell_say(teller, "No release of %s follows the retain, so there is nothing to pair it with.", root);
    else if (teller->trace->lives[retain].birth == JOURNAL_NO_STEP)
        tell_say(teller, "The function has no release%s to pair the retain of %s with, so pairing never runs.",
                 had_release(teller) ? " left" : "", root);
    else
        tell_say(teller, "That retain comes too late to be paired: the optimizer had already decided to skip pairing.");
    tell_cite(teller, retain, EXPLAIN_ROLE_RETAIN, "Takes a reference to %s", root);
    tell_destination(teller, retain);
}

void tell_lone(Teller *teller, JournalReason reason, IrValueId subject)
{
    const char *root = tell_value(teller, arc_argument_root(teller->trace->after, subject));
    if (explain_trace_is_release(teller->trace, subject))
        tell_lone_release(teller, reason, subject, root);
    else
        tell_lone_retain(teller, reason, subject, root);
}

// Cites the releases that have only this call's reference to give up. Gives the first, or IR_NO_VALUE.
static IrValueId cite_releases(Teller *teller, IrValueId call, IrValueId root)
{
    const ExplainRootLink *by_root = teller->index->by_root;
    IrValueId first = IR_NO_VALUE;
    guint count = 0;
    for (IrValueId id = by_root[root].gives; id != IR_NO_VALUE; id = by_root[id].next) {
        if (!explain_trace_is_release(teller->trace, id) || tell_acquisition(teller, id) != call)
            continue;
        if (count++ < TELL_MAX_NAMED)
            tell_cite(teller, id, EXPLAIN_ROLE_RELEASE, "Gives that reference up");
        tell_partner(teller, id);
        first = first == IR_NO_VALUE ? id : first;
    }
    return first;
}

static void tell_owner(Teller *teller, IrValueId call, IrValueId root, const char *noun)
{
    IrValueId release = cite_releases(teller, call, root);
    if (release == IR_NO_VALUE) {
        tell_say(teller, "The optimizer never pairs %s, so it stays.", noun);
        tell_destination(teller, call);
    } else {
        tell_say(teller, "The optimizer never pairs %s, so it stays, and so does %s.", noun,
                 tell_placed(teller, release));
    }
}

static void tell_attached(Teller *teller, IrValueId call)
{
    IrRuntime attached = ir_value(teller->overlay, call)->attached_runtime;
    const char *carrier = tell_mention(teller, call);
    if (attached == IR_RUNTIME_RETAIN_RV || attached == IR_RUNTIME_CLAIM_RV) {
        tell_say(teller, "The retain attached to %s takes over the result, if possible without the autorelease pool.",
                 carrier);
        tell_cite(teller, call, EXPLAIN_ROLE_SUBJECT, "Its result is retained by the attached call");
        tell_owner(teller, call, arc_root(teller->trace->after, call), "an attached retain");
    } else if (attached == IR_RUNTIME_UNSAFE_CLAIM_RV) {
        tell_say(teller,
                 "The unsafeClaimRV attached to %s keeps the result out of the autorelease pool without "
                 "retaining it, so there is nothing to pair.",
                 carrier);
        tell_cite(teller, call, EXPLAIN_ROLE_SUBJECT, "Its result is claimed, but not retained");
    } else {
        tell_say(teller, "The function attached to %s is not one that the optimizer knows, so it is never paired.",
                 carrier);
    }
}

static void tell_retain_rv(Teller *teller, IrValueId call, IrValueId root)
{
    JournalStep refusal = teller->trace->lives[call].refusal;
    IrValueId producer =
        refusal == JOURNAL_NO_STEP ? root : journal_event(teller->trace->journal, refusal)->decision.partner;
    tell_say(teller,
             "This retainRV directly follows %s and takes over its result, if possible without the "
             "autorelease pool.",
             tell_placed(teller, producer));
    tell_cite(teller, producer, EXPLAIN_ROLE_PRODUCER, "Returns %s", tell_value(teller, root));
    tell_cite(teller, call, EXPLAIN_ROLE_SUBJECT, "Has to stay next to that call, for the handshake");
    tell_owner(teller, call, root, "a retainRV");
}

void tell_not_pairable(Teller *teller, IrValueId subject)
{
    const IrFunction *after = teller->trace->after;
    IrRuntime runtime = ir_value(after, subject)->runtime;
    if (runtime == IR_RUNTIME_NONE) {
        tell_attached(teller, subject);
        return;
    }
    IrValueId root = arc_argument_root(after, subject);
    const char *name = tell_value(teller, root);
    if (runtime == IR_RUNTIME_RETAIN_RV) {
        tell_retain_rv(teller, subject, root);
    } else if (runtime == IR_RUNTIME_RETAIN_BLOCK) {
        tell_say(teller, "This call may copy the block %s to the heap, so it does more than count.", name);
        tell_cite(teller, subject, EXPLAIN_ROLE_SUBJECT, "May return a copy of %s", name);
        tell_owner(teller, subject, subject, "a retainBlock");
    } else if (runtime == IR_RUNTIME_UNSAFE_CLAIM_RV) {
        tell_say(teller,
                 "This call keeps %s out of the autorelease pool without retaining it, so there is nothing to pair.",
                 name);
        tell_cite(teller, subject, EXPLAIN_ROLE_SUBJECT, "Claims %s, but keeps no reference", name);
    } else {
        tell_say(teller, "This call both retains and autoreleases %s, so it balances itself and is never paired.",
                 name);
        tell_cite(teller, subject, EXPLAIN_ROLE_SUBJECT, "A retain and an autorelease in one");
    }
}
