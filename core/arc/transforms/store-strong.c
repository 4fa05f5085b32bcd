// LLVM's tryToContractReleaseIntoStoreStrong: fuses a load, retain, store and release of the old value into one
// storeStrong.
#include "core/arc/analysis/effects.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/mod-ref.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

static bool is_simple(const IrValue *value, IrOpcode opcode)
{
    return value->opcode == opcode && !(value->flags & (IR_VOLATILE | IR_ATOMIC));
}

static bool stores_back(const ArcRun *run, IrValueId store, IrValueId load)
{
    return is_simple(arc_value(run, store), IR_OP_STORE) &&
           arc_strip_casts(run->function, arc_operand(run, store, 1)) ==
               arc_strip_casts(run->function, arc_operand(run, load, 0));
}

// The store that overwrites what was loaded, if the release could stand there.
static IrValueId find_store(ArcRun *run, IrValueId load, IrValueId release)
{
    IrValueId store = IR_NO_VALUE;
    bool saw_release = false;
    for (IrValueId id = ir_next(run->function, load); id != IR_NO_VALUE; id = ir_next(run->function, id)) {
        ArcInstKind kind = arc_basic_kind(arc_value(run, id));
        if (id == release) {
            saw_release = true;
        } else if (store != IR_NO_VALUE) {
            if (arc_can_use(run, id, kind, load).effect)
                return IR_NO_VALUE;
        } else if (!arc_kind_in(kind, ARC_RETAIN_KINDS) && arc_may_clobber(run, id, load)) {
            if (!stores_back(run, id, load))
                return IR_NO_VALUE;
            store = id;
        }
        if (saw_release && store != IR_NO_VALUE)
            return store;
    }
    return IR_NO_VALUE;
}

// The retain of the new value, if it could stand at the store.
static IrValueId find_retain(ArcRun *run, IrValueId store, IrValueId value, IrValueId release)
{
    for (IrValueId id = store; id != IR_NO_VALUE; id = arc_value(run, id)->previous) {
        if (arc_value(run, id)->runtime == IR_RUNTIME_RETAIN)
            return arc_argument_root(run->function, id) == value ? id : IR_NO_VALUE;
        if (id != release && arc_can_decrement(run, id, arc_inst_kind(run->function, id), value).effect)
            break;
    }
    return IR_NO_VALUE;
}

IrValueId arc_form_store_strong(ArcRun *run, IrValueId release)
{
    IrValueId load = arc_argument_root(run->function, release);
    if (!is_simple(arc_value(run, load), IR_OP_LOAD) || arc_value(run, load)->block != arc_value(run, release)->block)
        return IR_NO_VALUE;
    IrValueId store = find_store(run, load, release);
    if (store == IR_NO_VALUE)
        return IR_NO_VALUE;
    IrValueId value = arc_argument_root(run->function, store);
    IrValueId retain = find_retain(run, store, value, release);
    if (retain == IR_NO_VALUE)
        return IR_NO_VALUE;

    arc_decide(run, REASON_STORE_STRONG, release, retain, store);
    IrNewInstruction created =
        ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_STORE_STRONG, arc_operand(run, load, 0), store);
    created.operands[1] = value;
    created.nounwind = true;
    created.source = store;
    IrValueId fused = arc_insert(run, created);
    arc_erase(run, store);
    arc_erase(run, release);
    arc_remove_call(run, retain);
    if (!ir_is_used(run->function, load) && !(arc_value(run, load)->flags & IR_ERASED))
        arc_erase(run, load);
    return fused;
}
