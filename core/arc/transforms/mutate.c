// LLVM's EraseInstruction and RecursivelyDeleteTriviallyDeadInstructions, as journal edits.
#include "core/arc/transforms/mutate.h"

#include "core/arc/analysis/funclets.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/inst-kind.h"

void arc_edit(ArcRun *run, IrEdit edit)
{
    journal_edit(run->journal, run->function, &edit, run->decision);
    arc_clear_use_analyses(run);
}

IrValueId arc_insert(ArcRun *run, IrNewInstruction created)
{
    IrValueId id = (IrValueId)run->function->values->len;
    if (created.form == IR_FORM_RUNTIME_CALL || created.form == IR_FORM_COPY || created.form == IR_FORM_MARKER)
        created.funclet = arc_funclet_of(run, arc_value(run, created.insert_before)->block);
    bool is_counting = created.runtime == IR_RUNTIME_RETAIN || created.runtime == IR_RUNTIME_RELEASE;
    if (created.funclet != IR_NO_VALUE && created.form == IR_FORM_RUNTIME_CALL && is_counting &&
        !arc_follows(run, ARC_RULE_FUNCLET_BUNDLES))
        created.funclet = IR_NO_VALUE;
    arc_edit(run, (IrEdit){.kind = IR_EDIT_INSERT, .target = id, .created = created});
    return id;
}

static bool leaves_undef(const ArcRun *run, IrValueId erased, ArcRule rule)
{
    return (run->function->info.flags & IR_FUNCTION_DEBUG_RECORDS) && arc_value(run, erased)->type != IR_TYPE_VOID &&
           !arc_follows(run, rule);
}

void arc_erase(ArcRun *run, IrValueId instruction)
{
    bool undef = leaves_undef(run, instruction, ARC_RULE_DELETED_IS_POISON);
    arc_edit(run, (IrEdit){.kind = IR_EDIT_ERASE, .target = instruction, .leaves_undef = undef});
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

IrValueId arc_undef_pointer(ArcRun *run)
{
    IrValueId count = (IrValueId)run->function->values->len;
    for (IrValueId id = count - 1; id > run->function->info.poison_pointer; id--) {
        const IrValue *value = arc_value(run, id);
        if (value->kind == IR_UNDEF && value->type == IR_TYPE_POINTER && !(value->flags & IR_OTHER_SPACE))
            return id;
    }
    arc_edit(run, (IrEdit){.kind = IR_EDIT_ADD_UNDEF, .target = count, .name = run->module->info.undef});
    return count;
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
               (arc_is_constant_variable(run->module,
                                         arc_value(run, arc_strip_casts(run->function, arc_operand(run, id, 0)))) &&
                arc_follows(run, ARC_RULE_DEAD_CONSTANT_LOAD));
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
    case IR_OP_VA_ARG:
        return false;
    default:
        return true;
    }
}

// Whether a debug record of it can be restated in terms of its operands.
static bool is_salvaged(const IrValue *value)
{
    return value->opcode == IR_OP_GEP || value->opcode == IR_OP_BITCAST || value->opcode == IR_OP_PTRTOINT ||
           value->opcode == IR_OP_INTTOPTR || value->opcode == IR_OP_ARITHMETIC;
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
        bool undef = !is_salvaged(arc_value(run, id)) && leaves_undef(run, id, ARC_RULE_UNSALVAGED_IS_POISON);
        arc_edit(run, (IrEdit){.kind = IR_EDIT_ERASE_DEAD, .target = id, .leaves_undef = undef});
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
