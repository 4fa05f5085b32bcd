// LLVM's DecomposeGEPExpression and the arithmetic of aliasGEP.
#include "core/arc/analysis/gep-offsets.h"

#include "core/arc/analysis/identity.h"

enum { MAX_STEPS = 6 };

static ArcIndex *find_index(ArcAddress *address, ArcIndex index)
{
    for (guint i = 0; i < address->n_indices; i++)
        if (address->indices[i].value == index.value && address->indices[i].extension == index.extension)
            return &address->indices[i];
    return NULL;
}

static void add_index(ArcAddress *address, ArcIndex index, bool may_cancel)
{
    ArcIndex *same = may_cancel ? find_index(address, index) : NULL;
    if (!same) {
        address->indices[address->n_indices] = index;
        address->n_indices += index.stride != 0;
        return;
    }
    same->stride = arc_wrapping_sum(same->stride, index.stride);
    same->no_signed_wrap = false;
    if (same->stride == 0)
        *same = address->indices[--address->n_indices];
}

static void add_variable(const ArcRun *run, ArcAddress *address, const IrValue *gep, const IrUse *use)
{
    guint bits = arc_value(run, use->value)->bits;
    // A negative index would wrap the address as an unsigned number, or else as a signed one.
    bool non_negative = (gep->flags & IR_NO_SIGNED_WRAP) && (gep->flags & IR_NO_UNSIGNED_WRAP) &&
                        arc_follows(run, ARC_RULE_UNSIGNED_OFFSETS);
    ArcLinear linear =
        arc_linearize(run, use->value, bits > 0 && bits < 64 ? ARC_SIGN_EXTENDED : ARC_NOT_EXTENDED, non_negative);
    linear.index.no_signed_wrap &= use->stride == 1 || ((gep->flags & IR_NO_SIGNED_WRAP) && linear.offset == 0);
    linear.index.stride = arc_wrapping_product(linear.index.stride, use->stride);
    address->offset = arc_wrapping_sum(address->offset, arc_wrapping_product(linear.offset, use->stride));
    address->no_unsigned_wrap &= linear.no_unsigned_wrap;
    add_index(address, linear.index, true);
}

// Fills at most half of `indices`, since subtracting another address may add as many again.
static bool add_gep(const ArcRun *run, ArcAddress *address, IrValueId id)
{
    const IrValue *gep = arc_value(run, id);
    if ((gep->flags & IR_UNKNOWN_SIZE) || address->n_indices + gep->n_operands - 1 > ARC_MAX_INDICES / 2)
        return false;
    address->offset = arc_wrapping_sum(address->offset, gep->number);
    address->no_unsigned_wrap &= (gep->flags & IR_NO_UNSIGNED_WRAP) != 0;
    address->in_bounds &= (gep->flags & IR_IN_BOUNDS) != 0;
    for (guint i = 1; i < gep->n_operands; i++) {
        const IrUse *use = ir_use(run->function, ir_operand_use(run->function, id, i));
        if (use->stride != 0)
            add_variable(run, address, gep, use);
    }
    return true;
}

ArcAddress arc_decompose(const ArcRun *run, IrValueId pointer)
{
    ArcAddress address = {.base = pointer, .in_bounds = true, .no_unsigned_wrap = true};
    for (guint steps = 0; steps < MAX_STEPS; steps++) {
        IrValueId inner = arc_step_to_base(run, address.base);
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
    a->no_unsigned_wrap &= (guint64)a->offset >= (guint64)b->offset;
    a->offset = arc_wrapping_sum(a->offset, arc_wrapping_product(b->offset, -1));
    for (guint i = 0; i < b->n_indices; i++) {
        ArcIndex index = b->indices[i];
        const ArcIndex *same = same_iteration ? find_index(a, index) : NULL;
        a->no_unsigned_wrap &= same && (guint64)same->stride >= (guint64)index.stride;
        index.stride = arc_wrapping_product(index.stride, -1);
        add_index(a, index, same_iteration);
    }
}

static guint64 magnitude(gint64 number)
{
    return number < 0 ? -(guint64)number : (guint64)number;
}

static guint64 common_divisor(guint64 a, guint64 b)
{
    while (b != 0) {
        guint64 rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// Whether the accesses keep to different parts of each stride, as two fields of an array's elements do.
static bool differ_in_phase(const ArcAddress *distance, gint64 size, gint64 other_size)
{
    guint64 divisor = 0;
    for (guint i = 0; i < distance->n_indices; i++) {
        guint64 stride = magnitude(distance->indices[i].stride);
        // An index that may wrap keeps only the stride's power of two.
        divisor = common_divisor(distance->indices[i].no_signed_wrap ? stride : stride & -stride, divisor);
    }
    if (divisor == 0 || divisor > G_MAXINT64 / 2)
        return false;
    gint64 period = (gint64)divisor;
    gint64 phase = ((distance->offset % period) + period) % period;
    return phase >= other_size && period - phase >= size;
}

static bool differ_in_range(const ArcRun *run, const ArcAddress *distance, gint64 size, gint64 other_size)
{
    __extension__ typedef __int128 Wide;
    Wide least = distance->offset;
    Wide most = distance->offset;
    for (guint i = 0; i < distance->n_indices; i++) {
        ArcIndex index = distance->indices[i];
        ArcRange range = arc_index_range(run, index);
        Wide low = (Wide)index.stride * (index.stride < 0 ? range.most : range.least);
        Wide high = (Wide)index.stride * (index.stride < 0 ? range.least : range.most);
        if (!index.no_signed_wrap && (low < G_MININT64 || high > G_MAXINT64))
            return false;
        least += MAX(low, G_MININT64);
        most += MIN(high, G_MAXINT64);
    }
    return (least >= other_size && most + size <= (Wide)G_MAXUINT64) ||
           (most + size <= 0 && least - other_size >= -(Wide)G_MAXUINT64);
}

static bool is_offset_of(const ArcRun *run, IrValueId sum, IrValueId value)
{
    if (arc_value(run, sum)->arithmetic != IR_ARITHMETIC_ADD || arc_operand(run, sum, 0) != value)
        return false;
    const IrValue *addend = arc_value(run, arc_operand(run, sum, 1));
    return addend->kind == IR_INTEGER && addend->number != 0;
}

// x and x + c, or x + c and x + d, or x - c and x - d.
static bool are_unequal(const ArcRun *run, IrValueId a, IrValueId b)
{
    if (is_offset_of(run, a, b) || is_offset_of(run, b, a))
        return true;
    IrArithmetic operation = arc_value(run, a)->arithmetic;
    if ((operation != IR_ARITHMETIC_ADD && operation != IR_ARITHMETIC_SUB) ||
        arc_value(run, b)->arithmetic != operation || arc_operand(run, a, 0) != arc_operand(run, b, 0))
        return false;
    const IrValue *first = arc_value(run, arc_operand(run, a, 1));
    const IrValue *second = arc_value(run, arc_operand(run, b, 1));
    return first->kind == IR_INTEGER && second->kind == IR_INTEGER && first->number != second->number;
}

static bool is_never_zero(const ArcRun *run, const ArcAddress *distance)
{
    const ArcIndex *pair = distance->indices;
    if (distance->n_indices == 1)
        return (pair[0].no_signed_wrap || pair[0].extension) && arc_index_is_nonzero(run, pair[0]) &&
               arc_follows(run, ARC_RULE_NONZERO_SUM);
    return distance->n_indices == 2 && pair[0].extension && pair[0].extension == pair[1].extension &&
           arc_wrapping_sum(pair[0].stride, pair[1].stride) == 0 && are_unequal(run, pair[0].value, pair[1].value);
}

// Indices that do not come to zero move the access by at least their stride, one way or the other.
static bool differ_by_stride(const ArcRun *run, const ArcAddress *distance, gint64 size, gint64 other_size)
{
    ArcIndex index = distance->indices[0];
    if (!is_never_zero(run, distance))
        return false;
    gint64 stride = (gint64)magnitude(index.stride);
    return arc_wrapping_sum(distance->offset, stride) >= other_size &&
           arc_wrapping_sum(distance->offset, arc_wrapping_product(stride, -1)) <= -size;
}

// As in a[i] and a[i + 1] with a narrow i that may wrap: the two indices are never nearer than their constants.
static bool differ_by_constant(const ArcRun *run, const ArcAddress *distance, gint64 size, gint64 other_size)
{
    const ArcIndex *pair = distance->indices;
    if (distance->n_indices != 2 || pair[0].extension != pair[1].extension ||
        arc_wrapping_sum(pair[0].stride, pair[1].stride) != 0)
        return false;
    guint bits = arc_value(run, pair[0].value)->bits;
    ArcLinear a = arc_linearize(run, pair[0].value, ARC_NOT_EXTENDED, false);
    ArcLinear b = arc_linearize(run, pair[1].value, ARC_NOT_EXTENDED, false);
    if (bits == 0 || bits != arc_value(run, pair[1].value)->bits || a.index.value != b.index.value ||
        a.index.stride != b.index.stride || a.index.extension != b.index.extension)
        return false;
    guint64 mask = G_MAXUINT64 >> (64 - bits);
    guint64 difference = (guint64)a.offset - (guint64)b.offset;
    guint64 gap = MIN(difference & mask, -difference & mask) * magnitude(pair[0].stride);
    return gap >= (guint64)MAX(size, other_size) + magnitude(distance->offset);
}

ArcAlias arc_alias_at_distance(const ArcRun *run, const ArcAddress *distance, gint64 size, gint64 other_size)
{
    if (distance->n_indices == 0)
        return distance->offset >= other_size || distance->offset <= -size ? ARC_NO_ALIAS : ARC_PARTIAL_ALIAS;
    bool apart = differ_in_phase(distance, size, other_size) || differ_in_range(run, distance, size, other_size) ||
                 differ_by_stride(run, distance, size, other_size) ||
                 differ_by_constant(run, distance, size, other_size) ||
                 (distance->no_unsigned_wrap && (guint64)distance->offset >= (guint64)other_size &&
                  arc_follows(run, ARC_RULE_UNSIGNED_OFFSETS));
    return apart ? ARC_NO_ALIAS : ARC_MAY_ALIAS;
}
