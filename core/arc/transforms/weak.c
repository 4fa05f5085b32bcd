// LLVM's OptimizeWeakCalls: forwards a known value to a weak load, and deletes slots that are never read.
#include "core/arc/analysis/alias.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

static void forward(ArcRun *run, IrValueId load, IrValueId earlier)
{
    bool is_store = arc_kind_in(arc_basic_kind(arc_value(run, earlier)), ARC_WEAK_STORE_KINDS);
    IrValueId value = is_store ? arc_operand(run, earlier, 1) : earlier;
    arc_decide(run, REASON_WEAK_LOAD_FORWARDED, load, earlier, value);
    if (arc_value(run, load)->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED) {
        IrNewInstruction retain = ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_RETAIN, earlier, load);
        retain.tail = IR_TAIL;
        arc_insert(run, retain);
    }
    arc_replace(run, load, value);
}

// No-alias: the search may pass `earlier`. Must-alias: it has the slot's value. Otherwise it may change the slot.
static ArcAlias alias_with_slot(ArcRun *run, IrValueId earlier, IrValueId slot)
{
    ArcInstKind kind = arc_inst_kind(run->function, earlier);
    if (arc_kind_in(kind, ARC_WEAK_LOAD_KINDS | ARC_WEAK_STORE_KINDS))
        return arc_alias(run, slot, arc_operand(run, earlier, 0));
    bool is_harmless = arc_kind_in(kind, ARC_IGNORED_KINDS) || kind == ARC_USER || kind == ARC_INTRINSIC_USER;
    return is_harmless ? ARC_NO_ALIAS : ARC_MAY_ALIAS;
}

static void optimize_load(ArcRun *run, IrValueId load)
{
    if (arc_value(run, load)->runtime == IR_RUNTIME_LOAD_WEAK && !ir_is_used(run->function, load)) {
        arc_decide(run, REASON_WEAK_LOAD_UNUSED, load, IR_NO_VALUE, IR_NO_VALUE);
        arc_erase(run, load);
        return;
    }
    for (IrValueId id = arc_value(run, load)->previous; id != IR_NO_VALUE; id = arc_value(run, id)->previous) {
        ArcAlias alias = alias_with_slot(run, id, arc_operand(run, load, 0));
        if (alias == ARC_NO_ALIAS)
            continue;
        if (alias == ARC_MUST_ALIAS)
            forward(run, load, id);
        else
            arc_refuse(run, REASON_WEAK_LOAD_BLOCKED, load, IR_NO_VALUE, id);
        return;
    }
    arc_refuse(run, REASON_WEAK_LOAD_FIRST, load, IR_NO_VALUE, IR_NO_VALUE);
}

// A user that may read the slot, or the slot itself if it is not local. A lifetime marker counts too, but
// explains less than another user.
static IrValueId find_reader(const ArcRun *run, IrValueId slot)
{
    if (arc_value(run, slot)->opcode != IR_OP_ALLOCA)
        return slot;
    enum { MAX_MARKERS = 16 };
    IrValueId reader = IR_NO_VALUE;
    guint n_markers = 0;
    IR_FOR_USES (run->function, slot, use) {
        IrValueId user = ir_use(run->function, use)->user;
        if (arc_kind_in(arc_basic_kind(arc_value(run, user)), ARC_WEAK_STORE_KINDS | ARC_BIT(ARC_DESTROY_WEAK)))
            continue;
        reader = user;
        if (arc_value(run, user)->intrinsic != IR_INTRINSIC_LIFETIME || ++n_markers == MAX_MARKERS)
            break;
    }
    return reader;
}

static void remove_if_dead(ArcRun *run, IrValueId destroy)
{
    IrValueId slot = arc_operand(run, destroy, 0);
    IrValueId reader = find_reader(run, slot);
    if (reader != IR_NO_VALUE) {
        arc_refuse(run, REASON_WEAK_SLOT_IN_USE, destroy, IR_NO_VALUE, reader);
        return;
    }
    arc_decide(run, REASON_WEAK_SLOT_DEAD, destroy, IR_NO_VALUE, slot);
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    IR_FOR_USES (run->function, slot, use)
        g_array_append_val(users, ir_use(run->function, use)->user);
    for (guint i = 0; i < users->len; i++) {
        IrValueId user = g_array_index(users, IrValueId, i);
        if (!(arc_value(run, user)->flags & IR_ERASED))
            arc_replace(run, user, arc_operand(run, user, arc_value(run, user)->n_arguments - 1));
    }
    // A slot that was stored as a value lives on in the users of that store's result.
    if (!ir_is_used(run->function, slot))
        arc_erase(run, slot);
}

void arc_optimize_weak(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_WEAK);
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);)
        if (arc_kind_in(arc_basic_kind(arc_value(run, cursor.current)), ARC_WEAK_LOAD_KINDS))
            optimize_load(run, cursor.current);
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);)
        if (arc_value(run, cursor.current)->runtime == IR_RUNTIME_DESTROY_WEAK)
            remove_if_dead(run, cursor.current);
}
