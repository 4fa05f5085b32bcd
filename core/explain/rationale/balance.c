// Says where an unpaired release's reference comes from, and where an unpaired retain's goes, as far as the IR shows.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/lifetime.h"

// These searches add a remark and decide nothing, so each looks at no more than this many candidates.
enum { MAX_CANDIDATES = 256 };

// Whether every path to `b` has passed `a`.
static bool precedes(const RationaleBuilder *builder, IrValueId a, IrValueId b)
{
    return ir_dominates(builder->index->dominators, rationale_block_of(builder, a), rationale_block_of(builder, b)) &&
           result_paths_compare(builder->index->paths, a, b) < 0;
}

static bool returns_retained(const IrValue *value)
{
    if (value->flags & IR_ATTACHED_CALL)
        return value->attached_runtime == IR_RUNTIME_RETAIN_RV || value->attached_runtime == IR_RUNTIME_CLAIM_RV;
    return value->runtime == IR_RUNTIME_RETAIN_BLOCK || value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED ||
           value->runtime == IR_RUNTIME_CLAIM_RV;
}

// Whether no plain retain is left for a release, so that its reference must come from somewhere else.
static bool lacks_retain(const RationaleBuilder *builder, IrValueId release, IrValueId root)
{
    ExplainCause cause = explain_cause(builder->trace, release);
    if (cause.reason == REASON_TAKEN_BY_NESTED)
        return rationale_change(builder, cause.miss)->at == release && builder->index->by_root[root].surplus < 0 &&
               builder->trace->links[cause.miss].outer == JOURNAL_NO_STEP;
    return cause.reason == REASON_NO_RETAIN_ABOVE || cause.reason == REASON_PAIRING_NOT_RUN;
}

IrValueId rationale_acquisition(const RationaleBuilder *builder, IrValueId release)
{
    const IrFunction *after = builder->trace->after;
    IrValueId root = arc_argument_root(after, release);
    if (!lacks_retain(builder, release, root))
        return IR_NO_VALUE;
    if (returns_retained(ir_value(after, root)))
        return root;
    IrValueId id = builder->index->by_root[root].takes;
    for (guint i = 0; id != IR_NO_VALUE && i < MAX_CANDIDATES; i++, id = builder->index->by_root[id].next) {
        const ExplainHistory *past = &builder->trace->histories[id];
        if (past->record == JOURNAL_NO_STEP && !explain_trace_is_set(builder->trace, past->creation) &&
            precedes(builder, id, release))
            return id;
    }
    return IR_NO_VALUE;
}

// The first store after a load to the address that it read, within the load's block or the release's.
static IrValueId find_overwrite(const RationaleBuilder *builder, IrValueId load, IrValueId release)
{
    const IrFunction *function = builder->union_cfg;
    IrValueId address = arc_strip_casts(function, ir_operand(function, load, 0)), id = load;
    bool in_last_block = rationale_block_of(builder, load) == rationale_block_of(builder, release);
    for (guint i = 0; i < MAX_CANDIDATES; i++) {
        id = ir_next(function, id);
        if (id == IR_NO_VALUE && in_last_block)
            break;
        if (id == IR_NO_VALUE) {
            id = ir_block(function, rationale_block_of(builder, release))->first;
            in_last_block = true;
        }
        if (ir_value(function, id)->opcode == IR_OP_STORE &&
            arc_strip_casts(function, ir_operand(function, id, 1)) == address)
            return id;
    }
    return IR_NO_VALUE;
}

static void state_balance(RationaleBuilder *builder, JournalReason kind, const char *sentence)
{
    builder->rationale->balance = kind;
    rationale_say(builder, "%s", sentence);
}

static void rationale_acquired(RationaleBuilder *builder, IrValueId call, const char *root)
{
    IrValueId origin = builder->trace->histories[call].origin;
    const char *taker = rationale_placed(builder, origin);
    rationale_partner(builder, call);
    if (ir_value(builder->union_cfg, origin)->flags & IR_ATTACHED_CALL) {
        rationale_cite(builder, call, RESULT_ROLE_PRODUCER, "Its attached call retains %s, and is never paired", root);
        state_balance(builder, REASON_BALANCES_ATTACHED_RETAIN,
                      rationale_text(builder, "This release balances the retain attached to %s.", taker));
        rationale_may_repeat(builder, RATIONALE_PRODUCER, origin,
                             "This release balances the retain attached to that call.");
    } else {
        rationale_cite(builder, call, RESULT_ROLE_PRODUCER, "Takes a reference to %s, but is never paired", root);
        state_balance(builder, REASON_BALANCES_RUNTIME_CALL,
                      rationale_text(builder, "This release balances %s.", taker));
    }
}

static void rationale_loaded(RationaleBuilder *builder, IrValueId load, IrValueId release, const char *root)
{
    IrValueId store = find_overwrite(builder, load, release);
    const char *address =
        rationale_location(builder, arc_strip_casts(builder->union_cfg, ir_operand(builder->union_cfg, load, 0)));
    rationale_cite(builder, load, RESULT_ROLE_PRODUCER, "Loads %s, without retaining it", root);
    if (store == IR_NO_VALUE && result_has_source_names(builder->result)) {
        state_balance(builder, REASON_BALANCES_LOADED,
                      rationale_text(builder, "This release gives up a reference that is held in %s.", address));
        rationale_may_repeat(builder, RATIONALE_HOLDER, load, NULL);
        return;
    }
    if (store == IR_NO_VALUE) {
        state_balance(builder, REASON_BALANCES_LOADED,
                      rationale_text(builder, "This release gives up a reference held in memory: %s is loaded from %s.",
                                     root, address));
        return;
    }
    rationale_cite(builder, store, RESULT_ROLE_PRODUCER, "Overwrites the place that held %s", root);
    state_balance(builder, REASON_BALANCES_OLD_VALUE,
                  rationale_text(builder, "This release gives up the old value of %s, which %s replaces.", address,
                                 rationale_placed(builder, store)));
    rationale_may_repeat(builder, RATIONALE_HOLDER, load, NULL);
}

static void rationale_origin(RationaleBuilder *builder, IrValueId id, IrValueId release, const char *root)
{
    const IrValue *value = ir_value(builder->union_cfg, id);
    if (value->kind == IR_PARAMETER) {
        state_balance(builder, REASON_BALANCES_PARAMETER,
                      rationale_text(builder,
                                     "This release appears to give up a reference that the caller passed in with %s.",
                                     root));
    } else if (value->opcode == IR_OP_LOAD) {
        rationale_loaded(builder, id, release, root);
    } else if (ir_is_call_or_invoke(value)) {
        rationale_cite(builder, id, RESULT_ROLE_PRODUCER, "Returns %s; the IR does not say whether it is retained",
                       root);
        state_balance(builder, REASON_BALANCES_RESULT,
                      rationale_text(builder, "This release appears to balance a +1 result of %s.",
                                     rationale_placed(builder, id)));
        rationale_may_repeat(builder, RATIONALE_PRODUCER, id,
                             "This release appears to balance a +1 result of that call.");
    } else if (value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT) {
        const char *kind = value->opcode == IR_OP_PHI ? "phi" : "select";
        rationale_cite(builder, id, RESULT_ROLE_PRODUCER, "A %s is a root of its own, apart from its inputs", kind);
        state_balance(builder, REASON_BALANCES_MERGED,
                      result_has_source_names(builder->result)
                          ? rationale_text(
                                builder,
                                "The object gets here through a %s, and the optimizer does not pair calls through one.",
                                rationale_merge_kind(value))
                          : rationale_text(builder,
                                           "This release gives up whichever reference flows into the %s %s, and the "
                                           "optimizer does not pair calls through a %s.",
                                           kind, root, kind));
    } else {
        rationale_cite(builder, id, RESULT_ROLE_PRODUCER, "Makes %s, which is a root of its own", root);
        state_balance(builder, REASON_BALANCES_UNSEEN,
                      rationale_text(
                          builder, "The function does not show where this release's reference to %s was taken.", root));
    }
}

void rationale_balance(RationaleBuilder *builder, IrValueId release)
{
    IrValueId root = arc_argument_root(builder->trace->after, release);
    if (!lacks_retain(builder, release, root))
        return;
    IrValueId acquisition = rationale_acquisition(builder, release);
    if (acquisition != IR_NO_VALUE)
        rationale_acquired(builder, acquisition, rationale_value(builder, root));
    else
        rationale_origin(builder, root, release, rationale_value(builder, root));
}

static IrValueId find_autorelease(const RationaleBuilder *builder, IrValueId retain, IrValueId root)
{
    IrValueId id = builder->index->by_root[root].gives;
    for (guint i = 0; id != IR_NO_VALUE && i < MAX_CANDIDATES; i++, id = builder->index->by_root[id].next)
        if (!explain_trace_is_release(builder->trace, id) && precedes(builder, retain, id))
            return id;
    return IR_NO_VALUE;
}

void rationale_return_barrier(RationaleBuilder *builder, IrValueId autorelease)
{
    IrValueId barrier = builder->trace->histories[autorelease].return_barrier;
    if (barrier == IR_NO_VALUE)
        return;
    IrValueId root = arc_argument_root(builder->trace->after, autorelease);
    const IrValue *producer = ir_value(builder->trace->after, root);
    if (producer->opcode != IR_OP_CALL || !(producer->flags & IR_ATTACHED_CALL) || !returns_retained(producer))
        return;
    rationale_cite(builder, barrier, RESULT_ROLE_BARRIER,
                   "May change the count between the retain and the autorelease");
    rationale_say(builder,
                  "A result that is only returned can lose both its retain and its autorelease, but here %s comes "
                  "between them and may change its count.",
                  rationale_placed(builder, barrier));
}

static void rationale_autorelease(RationaleBuilder *builder, IrValueId autorelease, IrValueId root)
{
    rationale_cite(builder, autorelease, RESULT_ROLE_PARTNER, "Gives a reference to %s to the pool or the caller",
                   rationale_value(builder, root));
    rationale_partner(builder, autorelease);
    rationale_say(builder, "Further on, %s hands the reference over.", rationale_placed(builder, autorelease));
    rationale_return_barrier(builder, autorelease);
}

static bool rationale_user(RationaleBuilder *builder, IrValueId retain, IrValueId value, IrValueId user)
{
    const IrValue *used_by = ir_value(builder->trace->after, user);
    if (used_by->kind != IR_INSTRUCTION)
        return false;
    if (used_by->opcode == IR_OP_RET && precedes(builder, retain, user)) {
        rationale_cite(builder, user, RESULT_ROLE_USE, "Returns it to the caller");
        rationale_say(builder, "The function returns the object, so the reference appears to be the caller's.");
    } else if (used_by->opcode == IR_OP_STORE && ir_operand(builder->trace->after, user, 0) == value &&
               precedes(builder, retain, user) && rationale_may_go_to_memory(builder, retain)) {
        rationale_cite(builder, user, RESULT_ROLE_USE, "Stores it in memory");
        if (result_has_source_names(builder->result))
            rationale_say(builder, "The reference appears to go into %s%s.",
                          rationale_location(builder, ir_operand(builder->trace->after, user, 1)),
                          rationale_where(builder, user));
        else
            rationale_say(builder, "The reference appears to go into memory, by %s.", rationale_placed(builder, user));
        rationale_may_repeat(builder, RATIONALE_STORE, user, NULL);
    } else {
        return false;
    }
    return true;
}

static bool rationale_users(RationaleBuilder *builder, IrValueId retain, IrValueId value)
{
    guint count = 0;
    IR_FOR_USES (builder->trace->after, value, use) {
        if (rationale_user(builder, retain, value, ir_use(builder->trace->after, use)->user))
            return true;
        if (++count == MAX_CANDIDATES)
            break;
    }
    return false;
}

void rationale_destination(RationaleBuilder *builder, IrValueId retain, const char *alone)
{
    IrValueId root = arc_root(builder->trace->after, retain);
    JournalStep refusal = builder->trace->histories[retain].return_refusal;
    IrValueId autorelease = find_autorelease(builder, retain, root);
    if (refusal == JOURNAL_NO_STEP && autorelease == IR_NO_VALUE && rationale_other_name(builder, retain))
        return;
    if (alone)
        rationale_say(builder, "%s", alone);
    if (refusal != JOURNAL_NO_STEP)
        rationale_rule(builder, journal_reason_at(builder->trace->journal, refusal), refusal, retain);
    else if (autorelease != IR_NO_VALUE)
        rationale_autorelease(builder, autorelease, root);
    else if (!rationale_users(builder, retain, retain) && root != retain)
        rationale_users(builder, retain, root);
}
