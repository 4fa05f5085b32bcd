// LLVM's BundledRetainClaimRVs: inserts and removes the calls that clang.arc.attachedcall bundles imply.
#include "core/arc/transforms/implied-calls.h"

#include "core/arc/transforms/mutate.h"

static bool has_attached_call(const ArcRun *run, IrValueId id, IrOpcode opcode)
{
    const IrValue *value = arc_value(run, id);
    return value->opcode == opcode && (value->flags & IR_ATTACHED_CALL) && value->type != IR_TYPE_VOID;
}

static void insert_implied_call(ArcRun *run, IrValueId annotated, IrValueId insert_before)
{
    IrNewInstruction created =
        ir_new_instruction(IR_FORM_IMPLIED_CALL, arc_value(run, annotated)->attached_runtime, annotated, insert_before);
    created.source = annotated;
    IrValueId implied = arc_insert(run, created);
    if (!run->implied)
        run->implied = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(run->implied, implied);
}

void arc_insert_implied_after_invokes(ArcRun *run)
{
    const IrFunction *function = run->function;
    IR_FOR_BLOCKS (function, block) {
        IrValueId invoke = ir_block(function, block)->last;
        if (!has_attached_call(run, invoke, IR_OP_INVOKE))
            continue;
        arc_decide(run, REASON_IMPLIED_CALL, invoke, IR_NO_VALUE, IR_NO_VALUE);
        IrEdgeId normal = ir_block(function, block)->edges;
        if (ir_block(function, ir_edge(function, normal)->to)->n_incoming > 1)
            arc_edit(run, (IrEdit){.kind = IR_EDIT_SPLIT_EDGE, .target = invoke});
        insert_implied_call(run, invoke, ir_first_insertion_point(function, ir_edge(function, normal)->to));
    }
}

void arc_insert_implied_after_call(ArcRun *run, IrValueId instruction)
{
    if (!has_attached_call(run, instruction, IR_OP_CALL))
        return;
    arc_decide(run, REASON_IMPLIED_CALL, instruction, IR_NO_VALUE, IR_NO_VALUE);
    insert_implied_call(run, instruction, ir_next(run->function, instruction));
}

void arc_drop_attached_call(ArcRun *run, IrValueId implied)
{
    IrValueId annotated = arc_value(run, implied)->source;
    IR_FOR_USES (run->function, annotated, use) {
        IrValueId user = ir_use(run->function, use)->user;
        if (arc_value(run, user)->runtime == IR_RUNTIME_NOOP_USE) {
            arc_erase(run, user);
            break;
        }
    }
    arc_edit(run, (IrEdit){.kind = IR_EDIT_DROP_BUNDLE, .target = annotated});
    arc_remove_call(run, implied);
}

void arc_remove_implied_calls(ArcRun *run)
{
    for (guint i = 0; run->implied && i < run->implied->len; i++) {
        IrValueId implied = g_array_index(run->implied, IrValueId, i);
        if (arc_value(run, implied)->flags & IR_ERASED)
            continue;
        arc_decide(run, REASON_IMPLIED_CALL, arc_value(run, implied)->source, IR_NO_VALUE, IR_NO_VALUE);
        arc_remove_call(run, implied);
    }
}
