// Says where a lone release's reference comes from, and where a lone retain's goes, as far as the IR shows.
#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/teller.h"

// These searches add a remark and decide nothing, so each looks at no more than this many candidates.
enum { MAX_CANDIDATES = 256 };

// Whether every path to `b` has passed `a`.
static bool precedes(const Teller *teller, IrValueId a, IrValueId b)
{
    return ir_dominates(teller->index->dominators, tell_block_of(teller, a), tell_block_of(teller, b)) &&
           explain_routes_compare(teller->index->routes, a, b) < 0;
}

static bool returns_retained(const IrValue *value)
{
    if (value->flags & IR_ATTACHED_CALL)
        return value->attached_runtime == IR_RUNTIME_RETAIN_RV || value->attached_runtime == IR_RUNTIME_CLAIM_RV;
    return value->runtime == IR_RUNTIME_RETAIN_BLOCK || value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED ||
           value->runtime == IR_RUNTIME_CLAIM_RV;
}

// Whether no plain retain is left for a release, so that its reference must come from somewhere else.
static bool lacks_retain(const Teller *teller, IrValueId release, IrValueId root)
{
    ExplainCause cause = explain_cause(teller->trace, release);
    if (cause.reason == REASON_TAKEN_BY_NESTED)
        return tell_change(teller, cause.miss)->at == release && teller->index->by_root[root].surplus < 0 &&
               teller->trace->links[cause.miss].outer == JOURNAL_NO_STEP;
    return cause.reason == REASON_NO_RETAIN_ABOVE || cause.reason == REASON_PAIRING_NOT_RUN;
}

IrValueId tell_acquisition(const Teller *teller, IrValueId release)
{
    const IrFunction *after = teller->trace->after;
    IrValueId root = arc_argument_root(after, release);
    if (!lacks_retain(teller, release, root))
        return IR_NO_VALUE;
    if (returns_retained(ir_value(after, root)))
        return root;
    IrValueId id = teller->index->by_root[root].takes;
    for (guint i = 0; id != IR_NO_VALUE && i < MAX_CANDIDATES; i++, id = teller->index->by_root[id].next) {
        const ExplainLife *life = &teller->trace->lives[id];
        if (life->record == JOURNAL_NO_STEP && !explain_trace_is_set(teller->trace, life->birth) &&
            precedes(teller, id, release))
            return id;
    }
    return IR_NO_VALUE;
}

// The first store after a load to the address that it read, within the load's block or the release's.
static IrValueId find_overwrite(const Teller *teller, IrValueId load, IrValueId release)
{
    const IrFunction *function = teller->overlay;
    IrValueId address = arc_strip_casts(function, ir_operand(function, load, 0)), id = load;
    bool in_last_block = tell_block_of(teller, load) == tell_block_of(teller, release);
    for (guint i = 0; i < MAX_CANDIDATES; i++) {
        id = ir_next(function, id);
        if (id == IR_NO_VALUE && in_last_block)
            break;
        if (id == IR_NO_VALUE) {
            id = ir_block(function, tell_block_of(teller, release))->first;
            in_last_block = true;
        }
        if (ir_value(function, id)->opcode == IR_OP_STORE &&
            arc_strip_casts(function, ir_operand(function, id, 1)) == address)
            return id;
    }
    return IR_NO_VALUE;
}

static void state_balance(Teller *teller, JournalReason kind, const char *sentence)
{
    teller->rationale->balance = kind;
    teller->rationale->balances = g_strdup(sentence);
    tell_say(teller, "%s", sentence);
}

static void tell_acquired(Teller *teller, IrValueId call, const char *root)
{
    IrValueId origin = teller->trace->lives[call].origin;
    const char *taker = tell_placed(teller, origin);
    tell_partner(teller, call);
    if (ir_value(teller->overlay, origin)->flags & IR_ATTACHED_CALL) {
        tell_cite(teller, call, EXPLAIN_ROLE_PRODUCER, "Its attached call retains %s, and is never paired", root);
        state_balance(teller, REASON_BALANCES_ATTACHED_RETAIN,
                      tell_text(teller, "This release balances the retain attached to %s.", taker));
    } else {
        tell_cite(teller, call, EXPLAIN_ROLE_PRODUCER, "Takes a reference to %s, but is never paired", root);
        state_balance(teller, REASON_BALANCES_RUNTIME_CALL, tell_text(teller, "This release balances %s.", taker));
    }
}

static void tell_loaded(Teller *teller, IrValueId load, IrValueId release, const char *root)
{
    IrValueId store = find_overwrite(teller, load, release);
    const char *address = tell_location(teller, arc_strip_casts(teller->overlay, ir_operand(teller->overlay, load, 0)));
    tell_cite(teller, load, EXPLAIN_ROLE_PRODUCER, "Loads %s, without retaining it", root);
    if (store == IR_NO_VALUE) {
        state_balance(teller, REASON_BALANCES_LOADED,
                      tell_text(teller, "This release gives up a reference held in memory: %s is loaded from %s.", root,
                                address));
        return;
    }
    tell_cite(teller, store, EXPLAIN_ROLE_PRODUCER, "Overwrites the place that held %s", root);
    state_balance(teller, REASON_BALANCES_OLD_VALUE,
                  tell_text(teller, "This release gives up the old value of %s, which %s replaces.", address,
                            tell_placed(teller, store)));
}

static void tell_origin(Teller *teller, IrValueId id, IrValueId release, const char *root)
{
    const IrValue *value = ir_value(teller->overlay, id);
    if (value->kind == IR_PARAMETER) {
        state_balance(
            teller, REASON_BALANCES_PARAMETER,
            tell_text(teller, "This release appears to give up a reference that the caller passed in with %s.", root));
    } else if (value->opcode == IR_OP_LOAD) {
        tell_loaded(teller, id, release, root);
    } else if (ir_is_call_or_invoke(value)) {
        tell_cite(teller, id, EXPLAIN_ROLE_PRODUCER, "Returns %s; the IR does not say whether it is retained", root);
        state_balance(teller, REASON_BALANCES_RESULT,
                      tell_text(teller, "This release appears to balance a +1 result of %s.", tell_placed(teller, id)));
    } else if (value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT) {
        const char *kind = value->opcode == IR_OP_PHI ? "phi" : "select";
        tell_cite(teller, id, EXPLAIN_ROLE_PRODUCER, "A %s is a root of its own, apart from its inputs", kind);
        state_balance(teller, REASON_BALANCES_MERGED,
                      tell_text(teller,
                                "This release gives up whichever reference flows into the %s %s, and the "
                                "optimizer does not pair calls through a %s.",
                                kind, root, kind));
    } else {
        tell_cite(teller, id, EXPLAIN_ROLE_PRODUCER, "Makes %s, which is a root of its own", root);
        state_balance(
            teller, REASON_BALANCES_UNSEEN,
            tell_text(teller, "The function does not show where this release's reference to %s was taken.", root));
    }
}

void tell_balance(Teller *teller, IrValueId release)
{
    IrValueId root = arc_argument_root(teller->trace->after, release);
    if (!lacks_retain(teller, release, root))
        return;
    IrValueId acquisition = tell_acquisition(teller, release);
    if (acquisition != IR_NO_VALUE)
        tell_acquired(teller, acquisition, tell_value(teller, root));
    else
        tell_origin(teller, root, release, tell_value(teller, root));
}

static bool tell_autorelease(Teller *teller, IrValueId retain, IrValueId root)
{
    IrValueId id = teller->index->by_root[root].gives;
    for (guint i = 0; id != IR_NO_VALUE && i < MAX_CANDIDATES; i++, id = teller->index->by_root[id].next) {
        if (explain_trace_is_release(teller->trace, id) || !precedes(teller, retain, id))
            continue;
        tell_cite(teller, id, EXPLAIN_ROLE_PARTNER, "Gives a reference to %s to the pool or the caller",
                  tell_value(teller, root));
        tell_partner(teller, id);
        tell_say(teller, "Further on, %s hands the reference over.", tell_placed(teller, id));
        return true;
    }
    return false;
}

static bool tell_user(Teller *teller, IrValueId retain, IrValueId value, IrValueId user)
{
    const IrValue *used_by = ir_value(teller->trace->after, user);
    if (used_by->kind != IR_INSTRUCTION)
        return false;
    bool merges = used_by->opcode == IR_OP_PHI || used_by->opcode == IR_OP_SELECT;
    if (merges && teller->index->by_root[user].gives != IR_NO_VALUE) {
        tell_cite(teller, user, EXPLAIN_ROLE_BARRIER,
                  "Is a root of its own, so its calls are not paired with this one");
        tell_say(
            teller,
            "The pointer flows into %s and is given up under that name, which the optimizer does not connect with it.",
            tell_value(teller, user));
    } else if (used_by->opcode == IR_OP_RET && precedes(teller, retain, user)) {
        tell_cite(teller, user, EXPLAIN_ROLE_USE, "Returns it to the caller");
        tell_say(teller, "The function returns the object, so the reference appears to be the caller's.");
    } else if (used_by->opcode == IR_OP_STORE && ir_operand(teller->trace->after, user, 0) == value &&
               precedes(teller, retain, user)) {
        tell_cite(teller, user, EXPLAIN_ROLE_USE, "Stores it in memory");
        tell_say(teller, "The reference appears to go into memory, by %s.", tell_placed(teller, user));
    } else {
        return false;
    }
    return true;
}

static bool tell_users(Teller *teller, IrValueId retain, IrValueId value)
{
    guint count = 0;
    IR_FOR_USES (teller->trace->after, value, use) {
        if (tell_user(teller, retain, value, ir_use(teller->trace->after, use)->user))
            return true;
        if (++count == MAX_CANDIDATES)
            break;
    }
    return false;
}

void tell_destination(Teller *teller, IrValueId retain)
{
    IrValueId root = arc_root(teller->trace->after, retain);
    JournalStep refusal = teller->trace->lives[retain].return_refusal;
    if (refusal != JOURNAL_NO_STEP)
        tell_rule(teller, explain_trace_reason(teller->trace, refusal), refusal, retain);
    else if (!tell_autorelease(teller, retain, root) && !tell_users(teller, retain, retain) && root != retain)
        tell_users(teller, retain, root);
}
