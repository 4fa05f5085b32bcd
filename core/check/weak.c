// Finds the value that a weak load could be replaced by, searching backwards from the load.
#include "core/check/weak.h"

#include "core/check/effects.h"

// The search gives up on further blocks after this many instructions.
enum { MAX_DISTANCE = 2000 };

typedef struct {
    const CheckObjects *objects;
    IrValueId slot;
    CheckWeakSource found;
    GArray *releases; // IrValueId: those seen so far that no retain above them cancels
} Search;

static bool is_same_slot(const CheckObjects *objects, IrValueId a, IrValueId b)
{
    const IrValue *one = ir_value(objects->function, a);
    const IrValue *other = ir_value(objects->function, b);
    if (a == b || one->opcode != IR_OP_GEP || other->opcode != IR_OP_GEP)
        return a == b;
    bool same = one->number == other->number && one->n_operands == other->n_operands;
    for (guint i = 0; same && i < one->n_operands; i++)
        same = check_operand_root(objects, a, i) == check_operand_root(objects, b, i);
    return same;
}

static bool is_own_allocation(const IrValue *base)
{
    return base->opcode == IR_OP_ALLOCA || (base->flags & (IR_NOALIAS | IR_BYVAL));
}

static bool has_constant_offset(const CheckObjects *objects, IrValueId slot)
{
    const IrValue *value = ir_value(objects->function, slot);
    bool constant = slot == objects->bases[slot] || check_operand_root(objects, slot, 0) == objects->bases[slot];
    for (guint i = 1; constant && slot != objects->bases[slot] && i < value->n_operands; i++)
        constant = ir_value(objects->function, ir_operand(objects->function, slot, i))->kind == IR_INTEGER;
    return constant;
}

// For slots that are not known to be the same.
static bool may_overlap(const CheckObjects *objects, IrValueId a, IrValueId b)
{
    if (objects->bases[a] == objects->bases[b])
        return !has_constant_offset(objects, a) || !has_constant_offset(objects, b);
    const IrValue *one = ir_value(objects->function, objects->bases[a]);
    const IrValue *other = ir_value(objects->function, objects->bases[b]);
    if (one->opcode == IR_OP_PHI || one->opcode == IR_OP_SELECT || other->opcode == IR_OP_PHI ||
        other->opcode == IR_OP_SELECT)
        return true;
    return !is_own_allocation(one) && !is_own_allocation(other) &&
           (one->kind != IR_VARIABLE || other->kind != IR_VARIABLE);
}

static bool shows_contents(const Search *search, IrValueId id)
{
    const IrFunction *function = search->objects->function;
    IrRuntime runtime = ir_value(function, id)->runtime;
    bool shows = runtime == IR_RUNTIME_STORE_WEAK || runtime == IR_RUNTIME_INIT_WEAK ||
                 runtime == IR_RUNTIME_LOAD_WEAK_RETAINED ||
                 (runtime == IR_RUNTIME_LOAD_WEAK && ir_is_used(function, id));
    return shows && is_same_slot(search->objects, check_operand_root(search->objects, id, 0), search->slot);
}

static void cancel_release(const Search *search, IrValueId object)
{
    for (guint i = search->releases->len; i-- > 0;) {
        if (check_operand_root(search->objects, g_array_index(search->releases, IrValueId, i), 0) == object) {
            g_array_remove_index(search->releases, i);
            return;
        }
    }
}

static void note_clobber(Search *search, IrValueId id)
{
    const CheckObjects *objects = search->objects;
    const IrValue *value = ir_value(objects->function, id);
    if (check_is_trap(objects->function, id))
        return;
    if (value->runtime == IR_RUNTIME_RELEASE) {
        if (!check_is_never_freed(objects, check_operand_root(objects, id, 0)))
            g_array_append_val(search->releases, id);
    } else if (value->runtime == IR_RUNTIME_RETAIN) {
        cancel_release(search, check_operand_root(objects, id, 0));
    } else if (check_writes_weak(value)) {
        for (guint i = 0; i <= (value->runtime == IR_RUNTIME_MOVE_WEAK); i++) {
            IrValueId slot = check_operand_root(objects, id, i);
            if (is_same_slot(objects, slot, search->slot) || may_overlap(objects, slot, search->slot))
                search->found.writing = id;
        }
    } else if (value->runtime == IR_RUNTIME_POOL_POP ||
               (ir_has_callee(value) && check_has_side_effects(objects->function, id))) {
        search->found.freeing = id;
    }
}

// Scans from `id` up to the top of its block. Returns the first load or store of the slot, or IR_NO_VALUE.
static IrValueId scan(Search *search, IrValueId id, guint *distance)
{
    for (; id != IR_NO_VALUE && !shows_contents(search, id); id = ir_value(search->objects->function, id)->previous) {
        note_clobber(search, id);
        (*distance)++;
    }
    return id;
}

static IrValueId scan_predecessors(Search *search, IrBlockId start)
{
    const IrFunction *function = search->objects->function;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(IrBlockId));
    g_array_append_val(pending, start);
    IrValueId source = IR_NO_VALUE;
    for (guint next = 0, distance = 0; next < pending->len; next++) {
        IrBlockId block = g_array_index(pending, IrBlockId, next);
        if (block == IR_ENTRY_BLOCK || distance > MAX_DISTANCE)
            return IR_NO_VALUE;
        IR_FOR_PREDECESSORS (function, block, edge) {
            IrBlockId from = ir_edge(function, edge)->from;
            if (!g_hash_table_add(seen, GINT_TO_POINTER(from)))
                continue;
            IrValueId met = scan(search, ir_block(function, from)->last, &distance);
            if (met == IR_NO_VALUE)
                g_array_append_val(pending, from);
            else if (source != IR_NO_VALUE)
                return IR_NO_VALUE;
            else
                source = met;
        }
    }
    return source;
}

CheckWeakSource check_weak_source(const CheckObjects *objects, IrValueId load)
{
    g_autoptr(GArray) releases = g_array_new(false, false, sizeof(IrValueId));
    Search search = {objects, check_operand_root(objects, load, 0), {IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE}, releases};
    const IrValue *value = ir_value(objects->function, load);
    guint distance = 0;
    search.found.source = scan(&search, value->previous, &distance);
    if (search.found.source == IR_NO_VALUE)
        search.found.source = scan_predecessors(&search, value->block);
    if (search.found.freeing == IR_NO_VALUE && releases->len > 0)
        search.found.freeing = g_array_index(releases, IrValueId, 0);
    return search.found;
}
