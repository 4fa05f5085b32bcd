// LLVM's EraseInstruction and RecursivelyDeleteTriviallyDeadInstructions, as journal edits.
#include "core/arc/transforms/mutate.h"

#include "core/arc/analysis/funclets.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/inst-kind.h"

void arc_edit(ArcRun *run, IrEdit edit)
{
    journal_edit(run->journal, run->function, &edit, run->decision);
    if (run->escapes && g_hash_table_size(run->escapes) > 0)
        g_hash_table_remove_all(run->escapes);
}

IrValueId arc_insert(ArcRun *run, IrNewInstruction created)
{
    IrValueId id = (IrValueId)run->function->values->len;
    if (created.form == IR_FORM_RUNTIME_CALL || created.form == IR_FORM_COPY || created.form == IR_FORM_MARKER)
        created.funclet = arc_funclet_of(run, arc_value(run, created.insert_before)->block);
    arc_edit(run, (IrEdit){.kind = IR_EDIT_INSERT, .target = id, .created = created});
    return id;
}

void arc_erase(ArcRun *run, IrValueId instruction)
{
    arc_edit(run, (IrEdit){.kind = IR_EDIT_ERASE, .target = instruction});
}

void arc_replace_uses(ArcRun *run, IrValueId value, IrValueId replacement)
{
    // Only unreachable code can feed itself.
    if (replacement == value)
        replacement = run->function->info.poison_pointer;
    arc_edit(run, (IrEdit){.kind = IR_EDIT_REPLACE_USES, .target = value, .value = replacement});
}

void arc_replace(ArcRun *run, IrValueId instruction, IrValueId replacement)
{
    // Even without uses, for the sake of debug records.
    if (arc_value(run, instruction)->type != IR_TYPE_VOID)
        arc_replace_uses(run, instruction, replacement);
    arc_erase(run, instruction);
}

void arc_set_runtime(ArcRun *run, IrValueId call, IrRuntime runtime)
{
    arc_edit(run, (IrEdit){.kind = IR_EDIT_SET_RUNTIME, .target = call, .runtime = runtime});
}

void arc_set_tail(ArcRun *run, IrValueId call, IrTail tail)
{
    arc_edit(run, (IrEdit){.kind = IR_EDIT_SET_TAIL, .target = call, .tail = tail});
}

static bool call_has_no_effect(const IrValue *call)
{
    if ((call->flags & IR_ALLOCATES) || call->intrinsic == IR_INTRINSIC_STACKSAVE ||
        call->intrinsic == IR_INTRINSIC_LAUNDER)
        return true;
    return arc_is_read_only(call) && (call->flags & IR_NOUNWIND) && (call->flags & IR_WILLRETURN);
}

static bool is_dead(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    if (value->kind != IR_INSTRUCTION || (value->flags & (IR_ERASED | IR_VOLATILE)) || ir_is_used(run->function, id) ||
        ir_is_terminator(value) || ir_is_pad(value))
        return false;
    switch (value->opcode) {
    case IR_OP_CALL:
        return call_has_no_effect(value);
    case IR_OP_LOAD:
        return !(value->flags & IR_ORDERED) ||
               arc_is_constant_variable(run->module,
                                        arc_value(run, arc_strip_casts(run->function, arc_operand(run, id, 0))));
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
    case IR_OP_VA_ARG:
        return false;
    default:
        return true;
    }
}

static void erase_if_dead(ArcRun *run, IrValueId first)
{
    if (!is_dead(run, first))
        return;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(pending, first);
    while (pending->len > 0) {
        IrValueId id = g_array_index(pending, IrValueId, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (!is_dead(run, id))
            continue;
        arc_edit(run, (IrEdit){.kind = IR_EDIT_ERASE_DEAD, .target = id});
        for (guint i = 0; i < arc_value(run, id)->n_operands; i++)
            g_array_append_vals(pending, &(IrValueId){arc_operand(run, id, i)}, 1);
    }
}

void arc_remove_call(ArcRun *run, IrValueId call)
{
    IrValueId argument = arc_operand(run, call, 0);
    if (ir_is_used(run->function, call)) {
        arc_replace(run, call, argument);
        return;
    }
    arc_erase(run, call);
    erase_if_dead(run, argument);
}
