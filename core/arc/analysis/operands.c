// The helpers of LLVM's OptimizeIndividualCalls: where a call's operand comes from, and who else uses it.
#include "core/arc/analysis/operands.h"

#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/inst-kind.h"

static bool is_inert_constant(const ArcRun *run, const IrValue *value)
{
    return ir_is_null_or_undef(value) ||
           (value->kind == IR_VARIABLE && (ir_symbol(run->module, value->symbol)->flags & IR_SYMBOL_INERT));
}

bool arc_is_inert(const ArcRun *run, IrValueId value)
{
    value = arc_strip_casts(run->function, value);
    if (arc_value(run, value)->opcode != IR_OP_PHI)
        return is_inert_constant(run, arc_value(run, value));

    g_autoptr(GArray) phis = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_array_append_val(phis, value);
    for (guint next = 0; next < phis->len; next++) {
        IrValueId phi = g_array_index(phis, IrValueId, next);
        for (guint i = 0; i < arc_value(run, phi)->n_operands; i++) {
            IrValueId source = arc_strip_casts(run->function, arc_operand(run, phi, i));
            bool is_phi = arc_value(run, source)->opcode == IR_OP_PHI;
            if (!is_phi && !is_inert_constant(run, arc_value(run, source)))
                return false;
            if (is_phi && g_hash_table_add(seen, GINT_TO_POINTER(source)))
                g_array_append_val(phis, source);
        }
    }
    return true;
}

bool arc_follows_producer(const ArcRun *run, IrValueId call)
{
    const IrFunction *function = run->function;
    IrValueId root = arc_argument_root(function, call);
    const IrValue *producer = ir_value(function, root);
    IrValueId previous = arc_previous_non_noop(function, call);
    if (producer->opcode != IR_OP_INVOKE)
        return producer->opcode == IR_OP_CALL && previous == root;
    IrBlockId normal = ir_edge(function, ir_block(function, producer->block)->edges)->to;
    return normal == ir_value(function, call)->block && previous == IR_NO_VALUE;
}

typedef struct {
    const IrFunction *function;
    IrValueId found; // IR_NO_VALUE if the user is in another function
} FoundUser;

static bool is_ret_or_retain_rv(const IrValue *user)
{
    return user->opcode == IR_OP_RET || user->runtime == IR_RUNTIME_RETAIN_RV;
}

// Follows bitcasts, of which each has one operand, so their uses form a tree.
static bool reaches_ret_or_retain_rv(const IrFunction *function, const IrUse *first, gpointer data)
{
    FoundUser *result = data;
    const IrValue *direct = ir_value(function, first->user);
    if (!is_ret_or_retain_rv(direct) && direct->opcode != IR_OP_BITCAST)
        return false;
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(users, first->user);
    for (guint next = 0; next < users->len && next <= function->values->len; next++) {
        IrValueId id = g_array_index(users, IrValueId, next);
        const IrValue *user = ir_value(function, id);
        if (is_ret_or_retain_rv(user)) {
            result->found = function == result->function ? id : IR_NO_VALUE;
            return true;
        }
        if (user->opcode == IR_OP_BITCAST)
            IR_FOR_USES (function, id, use)
                g_array_append_val(users, ir_use(function, use)->user);
    }
    return false;
}

bool arc_is_used_as_return_value(const ArcRun *run, IrValueId root, IrValueId *witness)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(names, root);
    arc_find_equivalent_phis(run->function, root, names);
    FoundUser result = {run->function, IR_NO_VALUE};
    bool taken = ir_is_constant_data(arc_value(run, root));
    for (guint i = 0; i < names->len && !taken; i++)
        taken = arc_any_use(run, g_array_index(names, IrValueId, i), reaches_ret_or_retain_rv, &result);
    *witness = result.found;
    // The retainRV that received the root also counts, but a ret explains the verdict better.
    if (result.found != IR_NO_VALUE && run->journal->detail == JOURNAL_EVERYTHING)
        IR_FOR_USES (run->function, root, use)
            if (arc_value(run, ir_use(run->function, use)->user)->opcode == IR_OP_RET) {
                *witness = ir_use(run->function, use)->user;
                break;
            }
    return taken;
}

static bool is_second_use(G_GNUC_UNUSED const IrFunction *function, G_GNUC_UNUSED const IrUse *use, gpointer data)
{
    guint *count = data;
    return ++*count > 1;
}

// Any user but a cast or forwarding call of the value whose own result is unused.
static bool is_significant_use(const IrFunction *function, const IrUse *use, gpointer data)
{
    FoundUser *result = data;
    if (!ir_is_used(function, use->user) && arc_root(function, use->user) == use->value)
        return false;
    result->found = function == result->function ? use->user : IR_NO_VALUE;
    return true;
}

IrValueId arc_find_other_use(const ArcRun *run, IrValueId autorelease)
{
    IrValueId id = arc_operand(run, autorelease, 0);
    for (guint steps = 0; steps < run->function->values->len; steps++) {
        const IrValue *value = arc_value(run, id);
        if (ir_is_constant_data(value) ||
            (value->symbol != IR_NO_SYMBOL && ir_symbol(run->module, value->symbol)->users.count > 0))
            return id;

        guint count = 0;
        FoundUser result = {run->function, IR_NO_VALUE};
        bool is_shared = arc_any_use(run, id, is_second_use, &count);
        if (is_shared && arc_any_use(run, id, is_significant_use, &result))
            return result.found == IR_NO_VALUE ? id : result.found;
        if (is_shared || !(arc_is_noop(value) || arc_kind_has(arc_basic_kind(value), ARC_FORWARDS)))
            return arc_is_identified(run->module, run->function, id) ? IR_NO_VALUE : id;
        id = arc_operand(run, id, 0);
    }
    return id;
}
