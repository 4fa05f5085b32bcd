// LLVM's ObjCARCContract: fuses calls into cheaper runtime entry points, just before code generation.
#include "core/arc/analysis/dependency.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/argument-uses.h"
#include "core/arc/transforms/implied-calls.h"
#include "core/arc/transforms/mutate.h"

typedef struct {
    ArcRun *run;
    ArcRedirector *redirector;
    GArray *store_strongs; // IrValueId
    bool needs_frame;      // a callee might see this function's stack, so storeStrong cannot be a tail call
} Contraction;

static bool fuse_autorelease(ArcRun *run, IrValueId call, ArcInstKind kind)
{
    IrValueId root = arc_argument_root(run->function, call);
    IrValueId retain = arc_find_single_dependency(
        run, kind == ARC_AUTORELEASE ? ARC_DEPENDENCE_FUSION : ARC_DEPENDENCE_RV_FUSION, call, root);
    if (retain == IR_NO_VALUE || arc_value(run, retain)->runtime != IR_RUNTIME_RETAIN ||
        arc_argument_root(run->function, retain) != root)
        return false;
    arc_decide(run, REASON_FUSED_AUTORELEASE, retain, call, IR_NO_VALUE);
    arc_set_runtime(run, retain,
                    kind == ARC_AUTORELEASE ? IR_RUNTIME_RETAIN_AUTORELEASE : IR_RUNTIME_RETAIN_AUTORELEASE_RV);
    arc_remove_call(run, call);
    return true;
}

static bool make_retain_rv(ArcRun *run, IrValueId retain)
{
    IrValueId root = arc_argument_root(run->function, retain);
    if (arc_value(run, root)->opcode != IR_OP_CALL || arc_previous_non_noop(run->function, retain) != root ||
        arc_debug_call_precedes(run, retain))
        return false;
    arc_decide(run, REASON_BECAME_RETAIN_RV, retain, root, IR_NO_VALUE);
    arc_set_runtime(run, retain, IR_RUNTIME_RETAIN_RV);
    return true;
}

static void add_marker(ArcRun *run, IrValueId call)
{
    const IrFunction *function = run->function;
    if (run->module->info.marker == IR_NO_TEXT)
        return;
    IrValueId previous = arc_previous_non_noop(function, call);
    const IrBlock *block = ir_block(function, ir_value(function, call)->block);
    if (previous == IR_NO_VALUE && block->n_incoming == 1)
        previous = ir_block(function, ir_edge(function, block->first_incoming)->from)->last;
    if (previous == IR_NO_VALUE || arc_root(function, previous) != arc_argument_root(function, call) ||
        arc_debug_call_precedes(run, call))
        return;
    arc_decide(run, REASON_RV_MARKER, call, IR_NO_VALUE, IR_NO_VALUE);
    arc_insert(run, ir_new_instruction(IR_FORM_MARKER, IR_RUNTIME_NONE, IR_NO_VALUE, call));
}

static void simplify_init_weak(ArcRun *run, IrValueId call)
{
    if (!ir_is_null_or_undef(arc_value(run, arc_operand(run, call, 1))))
        return;
    IrValueId null = run->function->info.null_pointer;
    arc_decide(run, REASON_NULL_INIT_WEAK, call, IR_NO_VALUE, IR_NO_VALUE);
    IrNewInstruction store = ir_new_instruction(IR_FORM_NULL_STORE, IR_RUNTIME_NONE, null, call);
    store.operands[1] = arc_operand(run, call, 0);
    arc_insert(run, store);
    arc_replace(run, call, null);
}

static void contract_call(Contraction *contraction, IrValueId call)
{
    ArcRun *run = contraction->run;
    IrRuntime runtime = arc_value(run, call)->runtime;
    ArcInstKind kind = arc_basic_kind(arc_value(run, call));
    if (runtime == IR_RUNTIME_ARC_USE || runtime == IR_RUNTIME_NOOP_USE) {
        arc_decide(run, REASON_USE_MARKER_DROPPED, call, IR_NO_VALUE, IR_NO_VALUE);
        arc_erase(run, call);
    } else if (kind == ARC_INIT_WEAK) {
        simplify_init_weak(run, call);
    } else if (kind == ARC_RELEASE) {
        IrValueId fused = arc_form_store_strong(run, call);
        if (fused != IR_NO_VALUE)
            g_array_append_val(contraction->store_strongs, fused);
    } else if (arc_kind_in(kind, ARC_CLAIMING_KINDS) || (kind == ARC_RETAIN && make_retain_rv(run, call))) {
        add_marker(run, call);
        arc_redirect(contraction->redirector, call);
    } else if (kind == ARC_RETAIN || arc_kind_in(kind, ARC_FUSED_KINDS) ||
               (arc_kind_in(kind, ARC_AUTORELEASE_KINDS) && !fuse_autorelease(run, call, kind))) {
        arc_redirect(contraction->redirector, call);
    }
}

static void finish_annotated_call(ArcRun *run, IrValueId annotated)
{
    // The backend puts the attached call after it, so it cannot be a tail call.
    if (arc_value(run, annotated)->opcode == IR_OP_CALL && arc_value(run, annotated)->tail != IR_TAIL_NEVER) {
        arc_decide(run, REASON_CALL_MARKS, annotated, IR_NO_VALUE, IR_NO_VALUE);
        arc_set_tail(run, annotated, IR_TAIL_NEVER);
    }
    if (!(run->module->info.flags & IR_MODULE_HAS_CLAIM_RV) || !arc_follows(run, ARC_RULE_ATTACHED_CLAIM))
        return;
    bool retains = arc_value(run, annotated)->attached_runtime == IR_RUNTIME_RETAIN_RV;
    arc_decide(run, retains ? REASON_ATTACHED_CLAIM : REASON_CALL_MARKS, annotated, IR_NO_VALUE, IR_NO_VALUE);
    arc_edit(run, (IrEdit){.kind = IR_EDIT_DECLARE, .target = IR_NO_VALUE, .runtime = IR_RUNTIME_RETAIN_RV});
    if (retains)
        arc_edit(run, (IrEdit){.kind = IR_EDIT_RETARGET_BUNDLE, .target = annotated, .runtime = IR_RUNTIME_CLAIM_RV});
}

static void finish(const Contraction *contraction)
{
    ArcRun *run = contraction->run;
    for (guint i = 0; !contraction->needs_frame && i < contraction->store_strongs->len; i++) {
        IrValueId call = g_array_index(contraction->store_strongs, IrValueId, i);
        arc_decide(run, REASON_CALL_MARKS, call, IR_NO_VALUE, IR_NO_VALUE);
        arc_set_tail(run, call, IR_TAIL);
    }
    for (guint i = 0; run->implied && i < run->implied->len; i++)
        finish_annotated_call(run, arc_value(run, g_array_index(run->implied, IrValueId, i))->source);
    arc_remove_implied_calls(run);
}

void arc_contract(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_CONTRACT);
    arc_insert_implied_after_invokes(run);
    g_autoptr(ArcRedirector) redirector = arc_redirector_new(run);
    g_autoptr(GArray) store_strongs = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    Contraction contraction = {run, redirector, store_strongs, run->function->info.flags & IR_FUNCTION_VARIADIC};
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);) {
        arc_insert_implied_after_call(run, cursor.current);
        const IrValue *value = arc_value(run, cursor.current);
        contraction.needs_frame |= value->opcode == IR_OP_ALLOCA || (value->flags & IR_RETURNS_TWICE);
        if (value->runtime != IR_RUNTIME_NONE && !(value->flags & IR_IMPLIED))
            contract_call(&contraction, cursor.current);
    }
    finish(&contraction);
}
