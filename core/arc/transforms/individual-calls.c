// LLVM's OptimizeIndividualCalls and OptimizeInlinedAutoreleaseRVCall: rewrites of single calls, in layout order.
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/operands.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/implied-calls.h"
#include "core/arc/transforms/mutate.h"

static ArcInstKind kind_of(const ArcRun *run, IrValueId call)
{
    return arc_basic_kind(arc_value(run, call));
}

static bool has_null_slot(const ArcRun *run, IrValueId call, ArcInstKind kind)
{
    return arc_kind_in(kind, ARC_WEAK_KINDS) &&
           (ir_is_null_or_undef(arc_value(run, arc_operand(run, call, 0))) ||
            (arc_kind_in(kind, ARC_WEAK_PAIR_KINDS) && ir_is_null_or_undef(arc_value(run, arc_operand(run, call, 1)))));
}

static bool remove_if_noop(ArcRun *run, IrValueId call, ArcInstKind kind)
{
    if (arc_kind_has(kind, ARC_NOOP_ON_INERT) && arc_is_inert(run, arc_operand(run, call, 0))) {
        IrValueId operand = arc_operand(run, call, 0);
        arc_decide(run, REASON_INERT_OPERAND, call, IR_NO_VALUE, arc_strip_casts(run->function, operand));
        arc_replace(run, call, operand);
    } else if (kind == ARC_NOOP_CAST) {
        arc_decide(run, REASON_NOOP_CAST, call, IR_NO_VALUE, IR_NO_VALUE);
        arc_remove_call(run, call);
    } else if (has_null_slot(run, call, kind)) {
        arc_decide(run, REASON_NULL_WEAK_SLOT, call, IR_NO_VALUE, IR_NO_VALUE);
        IrValueId poison =
            arc_follows(run, ARC_RULE_POISON) ? run->function->info.poison_pointer : arc_undef_pointer(run);
        IrNewInstruction trap = ir_new_instruction(IR_FORM_TRAP_STORE, IR_RUNTIME_NONE, poison, call);
        trap.operands[1] = poison;
        arc_insert(run, trap);
        arc_replace(run, call, poison);
    }
    return arc_value(run, call)->flags & IR_ERASED;
}

static void check_retain_rv(ArcRun *run, IrValueId call)
{
    IrValueId root = arc_argument_root(run->function, call);
    if (!arc_follows_producer(run, call)) {
        arc_decide(run, REASON_RV_NOT_ADJACENT, call, root, arc_previous_non_noop(run->function, call));
    } else if (arc_debug_call_precedes(run, call)) {
        arc_decide(run, REASON_RV_AFTER_DEBUG_VALUE, call, root, IR_NO_VALUE);
    } else {
        arc_refuse(run, REASON_RV_ADJACENT, call, root, IR_NO_VALUE);
        return;
    }
    arc_set_runtime(run, call, IR_RUNTIME_RETAIN);
}

static void check_autorelease_rv(ArcRun *run, IrValueId call)
{
    IrValueId witness = IR_NO_VALUE;
    if (arc_is_used_as_return_value(run, arc_argument_root(run->function, call), &witness)) {
        arc_refuse(run, REASON_RV_RETURNED, call, IR_NO_VALUE, witness);
        return;
    }
    arc_decide(run, REASON_RV_NOT_RETURNED, call, IR_NO_VALUE, IR_NO_VALUE);
    arc_set_runtime(run, call, IR_RUNTIME_AUTORELEASE);
}

// Turns an autorelease of an otherwise unused object into a release. Returns the new call, or else the old one.
static IrValueId release_if_unused(ArcRun *run, IrValueId call)
{
    IrUseId use = arc_value(run, call)->first_use;
    IrValueId other_use = use != IR_NO_USE ? ir_use(run->function, use)->user : arc_find_other_use(run, call);
    if (other_use != IR_NO_VALUE) {
        arc_refuse(run, REASON_AUTORELEASE_NEEDED, call, IR_NO_VALUE, other_use);
        return call;
    }
    arc_decide(run, REASON_AUTORELEASE_UNUSED, call, IR_NO_VALUE, IR_NO_VALUE);
    IrNewInstruction created =
        ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_RELEASE, arc_operand(run, call, 0), call);
    created.imprecise = IR_EMPTY_NODE;
    IrValueId release = arc_insert(run, created);
    arc_remove_call(run, call);
    return release;
}

static void set_call_attributes(ArcRun *run, IrValueId call, ArcInstKind kind)
{
    IrTail tail = arc_value(run, call)->tail;
    IrTail wanted = arc_kind_has(kind, ARC_NEVER_TAIL) ? IR_TAIL_NONE : tail;
    if (arc_kind_has(kind, ARC_ALWAYS_TAIL) && tail != IR_TAIL_NEVER)
        wanted = IR_TAIL;
    bool lacks_nounwind = arc_kind_has(kind, ARC_NO_THROW) && !(arc_value(run, call)->flags & IR_NOUNWIND_HERE);
    if (wanted != tail || lacks_nounwind)
        arc_decide(run, REASON_CALL_MARKS, call, IR_NO_VALUE, IR_NO_VALUE);
    if (wanted != tail)
        arc_set_tail(run, call, wanted);
    if (lacks_nounwind)
        arc_edit(run, (IrEdit){.kind = IR_EDIT_SET_NOUNWIND, .target = call});
}

// Returns the kind that the call ends up with, or no kinds if it is removed.
static ArcKindSet rewrite(ArcRun *run, IrValueId call)
{
    if (arc_value(run, call)->flags & IR_IMPLIED)
        return ARC_BIT(kind_of(run, call));
    if (remove_if_noop(run, call, kind_of(run, call)))
        return ARC_NO_KINDS;
    if (kind_of(run, call) == ARC_RETAIN_RV)
        check_retain_rv(run, call);
    if (kind_of(run, call) == ARC_AUTORELEASE_RV)
        check_autorelease_rv(run, call);
    if (arc_kind_in(kind_of(run, call), ARC_AUTORELEASE_KINDS))
        call = release_if_unused(run, call);

    ArcInstKind kind = kind_of(run, call);
    if (arc_kind_has(kind, ARC_NOOP_ON_NULL) &&
        ir_is_null_or_undef(arc_value(run, arc_argument_root(run->function, call)))) {
        arc_decide(run, REASON_NULL_OPERAND, call, IR_NO_VALUE, IR_NO_VALUE);
        arc_remove_call(run, call);
        return ARC_NO_KINDS;
    }
    set_call_attributes(run, call, kind);
    if (kind == ARC_AUTORELEASE || (kind == ARC_RELEASE && arc_value(run, call)->imprecise != IR_NO_NODE))
        arc_push_into_phi(run, call);
    return ARC_BIT(kind);
}

static bool completes_handshake(const ArcRun *run, IrValueId delayed, IrValueId call)
{
    if (!arc_kind_in(kind_of(run, call), ARC_CLAIMING_KINDS) || (arc_value(run, call)->flags & IR_IMPLIED))
        return false;
    IrValueId given = arc_argument_root(run->function, delayed);
    IrValueId taken = arc_argument_root(run->function, call);
    return given == taken || arc_are_equivalent_phis(run->function, taken, given);
}

static void remove_with_dead_operands(ArcRun *run, IrValueId call)
{
    arc_replace_uses(run, call, arc_operand(run, call, 0));
    arc_remove_call(run, call);
}

// An autoreleaseRV and the retainRV that takes its object cancel. An unsafeClaimRV also released it.
static ArcKindSet cancel_handshake(ArcRun *run, IrValueId delayed, IrValueId call)
{
    arc_decide(run, REASON_RV_HANDSHAKE, delayed, call, IR_NO_VALUE);
    remove_with_dead_operands(run, delayed);
    IrValueId release = IR_NO_VALUE;
    if (kind_of(run, call) == ARC_UNSAFE_CLAIM_RV) {
        IrNewInstruction created =
            ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_RELEASE, arc_operand(run, call, 0), call);
        created.tail = IR_TAIL;
        release = arc_insert(run, created);
    }
    remove_with_dead_operands(run, call);
    return release == IR_NO_VALUE ? ARC_NO_KINDS : rewrite(run, release);
}

// What the inliner may leave between an autoreleaseRV and its retainRV.
static bool can_delay_past(const IrValue *value)
{
    if (!ir_has_callee(value))
        return !ir_is_terminator(value);
    ArcInstKind kind = arc_basic_kind(value);
    bool is_intrinsic = value->intrinsic != IR_INTRINSIC_NONE || value->runtime != IR_RUNTIME_NONE;
    return !ir_is_terminator(value) && is_intrinsic &&
           (kind == ARC_CALL_OR_USER || kind == ARC_USER || kind == ARC_NONE);
}

ArcKindSet arc_optimize_individual_calls(ArcRun *run)
{
    ArcKindSet seen = ARC_NO_KINDS;
    IrValueId delayed = IR_NO_VALUE; // an autoreleaseRV that a retainRV may yet cancel
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);) {
        IrValueId id = cursor.current;
        arc_insert_implied_after_call(run, id);
        if (delayed != IR_NO_VALUE && completes_handshake(run, delayed, id)) {
            seen |= cancel_handshake(run, delayed, id);
            delayed = IR_NO_VALUE;
            continue;
        }
        if (delayed != IR_NO_VALUE && !can_delay_past(arc_value(run, id))) {
            seen |= rewrite(run, delayed);
            delayed = IR_NO_VALUE;
        }
        if (kind_of(run, id) == ARC_AUTORELEASE_RV)
            delayed = id;
        else if (arc_value(run, id)->runtime != IR_RUNTIME_NONE)
            seen |= rewrite(run, id);
    }
    return seen;
}
