// The end of LLVM's OptimizeIndividualCallImpl: moves a release or autorelease of a phi into those predecessors where
// the phi is not null.
#include "core/arc/analysis/dependency.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

static IrUse entry_of(const ArcRun *run, IrValueId phi, guint index)
{
    return *ir_use(run->function, ir_operand_use(run->function, phi, index));
}

static bool is_null_entry(const ArcRun *run, IrUse entry)
{
    return ir_is_null_or_undef(arc_value(run, arc_root(run->function, entry.value)));
}

static bool has_suitable_entries(const ArcRun *run, IrValueId phi)
{
    bool any_null = false;
    for (guint i = 0; i < arc_value(run, phi)->n_operands; i++) {
        IrUse entry = entry_of(run, phi, i);
        const IrBlock *from = ir_block(run->function, entry.incoming);
        if (is_null_entry(run, entry))
            any_null = true;
        else if (from->n_edges != 1 || ir_is_pad(arc_value(run, from->last)) || entry.value == from->last)
            return false;
    }
    return any_null;
}

static bool can_push(ArcRun *run, IrValueId call, IrValueId root)
{
    ArcDependenceKind search =
        arc_value(run, call)->runtime == IR_RUNTIME_RELEASE ? ARC_DEPENDENCE_USE : ARC_DEPENDENCE_POOL_BOUNDARY;
    return arc_value(run, root)->opcode == IR_OP_PHI && has_suitable_entries(run, root) &&
           arc_find_single_dependency(run, search, call, root) == root;
}

static void push(ArcRun *run, IrValueId call, IrValueId phi, GArray *copies)
{
    arc_decide(run, REASON_PUSHED_INTO_PHI, call, IR_NO_VALUE, phi);
    for (guint i = 0; i < arc_value(run, phi)->n_operands; i++) {
        IrUse entry = entry_of(run, phi, i);
        if (is_null_entry(run, entry))
            continue;
        const IrValue *original = arc_value(run, call);
        IrNewInstruction created = ir_new_instruction(IR_FORM_COPY, original->runtime, entry.value,
                                                      ir_block(run->function, entry.incoming)->last);
        created.source = call;
        created.tail = original->tail;
        created.nounwind = original->flags & IR_NOUNWIND_HERE;
        IrValueId copy = arc_insert(run, created);
        g_array_append_val(copies, copy);
    }
    arc_remove_call(run, call);
}

void arc_push_into_phi(ArcRun *run, IrValueId call)
{
    if (arc_value(run, arc_argument_root(run->function, call))->opcode != IR_OP_PHI)
        return;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(pending, call);
    // A cycle of phis could push a call for ever, as it does in LLVM, so the number of pushes is bounded.
    for (guint budget = 4 * run->function->values->len; pending->len > 0 && budget > 0; budget--) {
        call = g_array_index(pending, IrValueId, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        IrValueId root = arc_argument_root(run->function, call);
        if (can_push(run, call, root))
            push(run, call, root, pending);
    }
}
