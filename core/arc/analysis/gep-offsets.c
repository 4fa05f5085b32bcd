// LLVM's DecomposeGEPExpression and the arithmetic of aliasGEP. Variable indices count by their strides alone.
#include "core/arc/analysis/gep-offsets.h"

#include "core/arc/analysis/identity.h"

enum { MAX_STEPS = 6 };

// Addresses wrap, which signed arithmetic may not.
static gint64 wrapping_sum(gint64 a, gint64 b, bool subtract)
{
    return (gint64)(subtract ? (guint64)a - (guint64)b : (guint64)a + (guint64)b);
}

static void add_index(ArcAddress *address, ArcIndex index, bool may_cancel)
{
    for (guint i = 0; may_cancel && i < address->n_indices; i++) {
        if (address->indices[i].value == index.value) {
            address->indices[i].stride += index.stride;
            if (address->indices[i].stride == 0)
                address->indices[i] = address->indices[--address->n_indices];
            return;
        }
    }
    address->indices[address->n_indices++] = index;
}

// Fills at most half of `indices`, since subtracting another address may add as many again.
static bool add_gep(const ArcRun *run, ArcAddress *address, IrValueId id)
{
    const IrValue *gep = arc_value(run, id);
    if ((gep->flags & IR_UNKNOWN_SIZE) || address->n_indices + gep->n_operands - 1 > ARC_MAX_INDICES / 2)
        return false;
    address->offset = wrapping_sum(address->offset, gep->number, false);
    address->in_bounds &= (gep->flags & IR_IN_BOUNDS) != 0;
    for (guint i = 1; i < gep->n_operands; i++) {
        const IrUse *use = ir_use(run->function, ir_operand_use(run->function, id, i));
        if (use->stride != 0)
            add_index(address, (ArcIndex){use->value, use->stride}, true);
    }
    return true;
}

ArcAddress arc_decompose(const ArcRun *run, IrValueId pointer)
{
    ArcAddress address = {.base = pointer, .in_bounds = true};
    for (guint steps = 0; steps < MAX_STEPS; steps++) {
        IrValueId inner = arc_step_to_base(run->module, run->function, address.base);
        if (inner == IR_NO_VALUE)
            break;
        if (arc_value(run, address.base)->opcode == IR_OP_GEP && !add_gep(run, &address, address.base))
            break;
        address.base = inner;
    }
    return address;
}

void arc_subtract_address(ArcAddress *a, const ArcAddress *b, bool same_iteration)
{
    a->offset = wrapping_sum(a->offset, b->offset, true);
    for (guint i = 0; i < b->n_indices; i++)
        add_index(a, (ArcIndex){b->indices[i].value, -b->indices[i].stride}, same_iteration);
}

static gint64 common_divisor(gint64 a, gint64 b)
{
    while (b != 0) {
        gint64 rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

ArcAlias arc_alias_at_distance(const ArcAddress *distance, gint64 size, gint64 other_size)
{
    if (distance->n_indices == 0)
        return distance->offset >= other_size || distance->offset <= -size ? ARC_NO_ALIAS : ARC_PARTIAL_ALIAS;

    gint64 period = 0;
    for (guint i = 0; i < distance->n_indices; i++) {
        gint64 stride = ABS(distance->indices[i].stride);
        // An index that may wrap keeps only the stride's power of two.
        period = common_divisor(distance->in_bounds ? stride : stride & -stride, period);
    }
    g_assert(period > 0);
    gint64 phase = ((distance->offset % period) + period) % period;
    return phase >= other_size && period - phase >= size ? ARC_NO_ALIAS : ARC_MAY_ALIAS;
}
