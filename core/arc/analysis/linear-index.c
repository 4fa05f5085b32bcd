// LLVM's GetLinearExpression and computeConstantRange. Addresses are taken to have 64 bits.
#include "core/arc/analysis/linear-index.h"

enum { MAX_DEPTH = 6, ADDRESS_BITS = 64 };

static gint64 largest_unsigned(guint bits)
{
    return bits >= ADDRESS_BITS - 1 ? G_MAXINT64 : (gint64)((G_GUINT64_CONSTANT(1) << bits) - 1);
}

// The second operand of an operation, if that is a constant.
static const IrValue *constant_operand(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    const IrValue *operand =
        value->arithmetic && value->n_operands == 2 ? arc_value(run, arc_operand(run, id, 1)) : NULL;
    return operand && operand->kind == IR_INTEGER ? operand : NULL;
}

static ArcLinear multiply(ArcLinear linear, gint64 factor, IrFlags flags)
{
    linear.index.no_signed_wrap &= factor == 1 || ((flags & IR_NO_SIGNED_WRAP) && linear.offset == 0);
    linear.no_unsigned_wrap &= factor == 1 || (flags & IR_NO_UNSIGNED_WRAP);
    linear.index.stride = arc_wrapping_product(linear.index.stride, factor);
    linear.offset = arc_wrapping_product(linear.offset, factor);
    return linear;
}

static ArcLinear linearize(const ArcRun *run, IrValueId id, ArcExtension extension, bool non_negative, guint depth)
{
    const IrValue *value = arc_value(run, id);
    ArcLinear whole = {{id, extension, 1, true, non_negative}, 0, true};
    if (depth == MAX_DEPTH)
        return whole;
    if (value->arithmetic == IR_ARITHMETIC_ZEXT)
        return linearize(run, arc_operand(run, id, 0), ARC_ZERO_EXTENDED, false, depth + 1);
    if (value->arithmetic == IR_ARITHMETIC_SEXT && extension != ARC_ZERO_EXTENDED)
        return linearize(run, arc_operand(run, id, 0), ARC_SIGN_EXTENDED, non_negative, depth + 1);

    const IrValue *constant = constant_operand(run, id);
    IrFlags needed = extension == ARC_ZERO_EXTENDED ? IR_NO_UNSIGNED_WRAP : IR_NO_SIGNED_WRAP;
    if (!constant || value->arithmetic > IR_ARITHMETIC_SHL || (extension && !(value->flags & needed)) ||
        (value->arithmetic == IR_ARITHMETIC_SHL && (guint64)constant->number >= value->bits))
        return whole;
    gint64 number =
        extension == ARC_ZERO_EXTENDED ? constant->number & largest_unsigned(value->bits) : constant->number;
    // `mul nsw` by a positive number also keeps the sign, but LLVM does not use that.
    bool keeps_sign = value->arithmetic == IR_ARITHMETIC_SHL && (value->flags & IR_NO_SIGNED_WRAP);
    ArcLinear inner = linearize(run, arc_operand(run, id, 0), extension, non_negative && keeps_sign, depth + 1);
    if (value->arithmetic == IR_ARITHMETIC_MUL)
        return multiply(inner, number, value->flags);
    if (value->arithmetic == IR_ARITHMETIC_SHL) {
        inner.offset = (gint64)((guint64)inner.offset << number);
        inner.index.stride = (gint64)((guint64)inner.index.stride << number);
    } else {
        inner.offset = arc_wrapping_sum(inner.offset,
                                        arc_wrapping_product(number, value->arithmetic == IR_ARITHMETIC_SUB ? -1 : 1));
    }
    inner.index.no_signed_wrap &= (value->flags & IR_NO_SIGNED_WRAP) != 0;
    inner.no_unsigned_wrap &= (value->flags & IR_NO_UNSIGNED_WRAP) && value->arithmetic != IR_ARITHMETIC_SUB;
    return inner;
}

ArcLinear arc_linearize(const ArcRun *run, IrValueId value, ArcExtension extension, bool non_negative)
{
    return linearize(run, value, extension, non_negative, 0);
}

// The most that it can be when it is known not to be negative, and otherwise -1.
static gint64 upper_bound(const ArcRun *run, IrValueId id)
{
    const IrValue *constant = constant_operand(run, id);
    if (!constant || constant->number < 0)
        return -1;
    const IrValue *value = arc_value(run, id);
    switch (value->arithmetic) {
    case IR_ARITHMETIC_AND:
        return constant->number;
    case IR_ARITHMETIC_UREM:
        return constant->number - 1;
    case IR_ARITHMETIC_LSHR:
        return constant->number > 0 && constant->number < value->bits
                   ? largest_unsigned(value->bits - (guint)constant->number)
                   : -1;
    default:
        return -1;
    }
}

// The constant of an `add nuw`, which the sum is not below as an unsigned number. Otherwise 0.
static gint64 unsigned_addend(const ArcRun *run, IrValueId id)
{
    const IrValue *constant = constant_operand(run, id);
    const IrValue *value = arc_value(run, id);
    bool is_sum = constant && value->arithmetic == IR_ARITHMETIC_ADD && (value->flags & IR_NO_UNSIGNED_WRAP);
    return is_sum ? constant->number : 0;
}

ArcRange arc_index_range(const ArcRun *run, ArcIndex index)
{
    guint bits = arc_value(run, index.value)->bits;
    gint64 bound = upper_bound(run, index.value);
    if (bound >= 0)
        return (ArcRange){0, bound};
    if (index.extension == ARC_ZERO_EXTENDED)
        return (ArcRange){0, largest_unsigned(bits)};
    gint64 most = largest_unsigned(bits > 0 ? bits - 1 : ADDRESS_BITS);
    return (ArcRange){index.non_negative ? MAX(unsigned_addend(run, index.value), 0) : -most - 1, most};
}

bool arc_index_is_nonzero(const ArcRun *run, ArcIndex index)
{
    return unsigned_addend(run, index.value) != 0;
}
