// LLVM's ReplaceArgUses, in ObjCARCContract: finds the uses that a call dominates and points them at it.
#include "core/arc/transforms/argument-uses.h"

#include "core/arc/analysis/identity.h"
#include "core/arc/cursor.h"
#include "core/arc/transforms/mutate.h"

struct ArcRedirector {
    ArcRun *run;
    const IrDominators *dominators;
    guint *positions; // in layout order, of the values that existed at the start
    guint n_positions;
    IrValueId recorded; // the last call whose decision is in the journal
};

ArcRedirector *arc_redirector_new(ArcRun *run)
{
    ArcRedirector *redirector = g_new(ArcRedirector, 1);
    guint count = run->function->values->len;
    *redirector = (ArcRedirector){run, arc_dominators(run), g_new0(guint, count), count, IR_NO_VALUE};
    guint position = 0;
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);)
        redirector->positions[cursor.current] = position++;
    return redirector;
}

void arc_redirector_free(ArcRedirector *redirector)
{
    g_free(redirector->positions);
    g_free(redirector);
}

static bool dominates_use(const ArcRedirector *redirector, IrValueId call, const IrUse *use)
{
    const ArcRun *run = redirector->run;
    IrBlockId call_block = arc_value(run, call)->block;
    const IrValue *user = arc_value(run, use->user);
    if (user->opcode == IR_OP_PHI)
        return ir_dominates(redirector->dominators, call_block, use->incoming);
    if (!ir_dominates(redirector->dominators, call_block, user->block))
        return false;
    // An instruction inserted since has no position, so it takes that of the next older one.
    IrValueId numbered = use->user;
    while ((guint)numbered >= redirector->n_positions)
        numbered = ir_next(run->function, numbered);
    return user->block != call_block || redirector->positions[numbered] > redirector->positions[call];
}

static void redirect_uses(ArcRedirector *redirector, IrValueId call, IrValueId value)
{
    ArcRun *run = redirector->run;
    if (ir_is_constant(arc_value(run, value)))
        return;
    for (IrUseId id = arc_value(run, value)->first_use; id != IR_NO_USE;) {
        IrUse use = *ir_use(run->function, id);
        const IrValue *user = arc_value(run, use.user);
        // A lifetime marker must keep its alloca. LLVM redirects it, and so emits invalid IR.
        if (user->intrinsic != IR_INTRINSIC_LIFETIME && dominates_use(redirector, call, &use)) {
            if (redirector->recorded != call)
                arc_decide(run, REASON_RESULT_REUSED, call, IR_NO_VALUE, IR_NO_VALUE);
            redirector->recorded = call;
            guint index = (guint)(id - user->operands);
            arc_edit(run, (IrEdit){.kind = IR_EDIT_SET_OPERAND, .target = use.user, .operand = {index, call}});
        }
        id = use.next;
    }
}

static void add_bitcast_users(const IrFunction *function, IrValueId value, GArray *casts)
{
    IR_FOR_USES (function, value, use) {
        const IrValue *user = ir_value(function, ir_use(function, use)->user);
        if (user->kind == IR_INSTRUCTION && user->opcode == IR_OP_BITCAST && user->type == IR_TYPE_POINTER)
            g_array_append_val(casts, ir_use(function, use)->user);
    }
}

// Each bitcast has one operand, so those of `argument` form a tree, unless unreachable code leads back to it.
static void redirect_cast_uses(ArcRedirector *redirector, IrValueId call, IrValueId argument)
{
    const ArcRun *run = redirector->run;
    g_autoptr(GArray) casts = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    add_bitcast_users(run->function, argument, casts);
    if (casts->len == 0 || arc_follows(run, ARC_RULE_CAST_USES_STAY))
        return;
    for (guint next = 0; next < casts->len && next < run->function->values->len; next++) {
        IrValueId cast = g_array_index(casts, IrValueId, next);
        add_bitcast_users(run->function, cast, casts);
        redirect_uses(redirector, call, cast);
    }
}

void arc_redirect(ArcRedirector *redirector, IrValueId call)
{
    const ArcRun *run = redirector->run;
    if (!ir_is_reachable(redirector->dominators, arc_value(run, call)->block))
        return;
    IrValueId value = arc_operand(run, call, 0);
    redirect_uses(redirector, call, value);
    while (arc_is_noop(arc_value(run, value)) && arc_value(run, arc_operand(run, value, 0))->type == IR_TYPE_POINTER) {
        value = arc_operand(run, value, 0);
        redirect_uses(redirector, call, value);
    }
    g_autoptr(GArray) phis = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    arc_find_equivalent_phis(run->function, value, phis);
    for (guint i = 0; i < phis->len; i++)
        redirect_uses(redirector, call, g_array_index(phis, IrValueId, i));
    redirect_cast_uses(redirector, call, arc_operand(run, call, 0));
}
