// LLVM's GetLinearExpression and computeConstantRange, for the variable indices of a GEP.
#pragma once

#include "core/arc/run.h"

// How a value narrower than an address is widened.
typedef enum { ARC_NOT_EXTENDED, ARC_ZERO_EXTENDED, ARC_SIGN_EXTENDED } ArcExtension;

// stride * value, with the value extended first.
typedef struct {
    IrValueId value;
    ArcExtension extension;
    gint64 stride;
    bool no_signed_wrap;
    bool non_negative; // the value, before it is extended
} ArcIndex;

typedef struct {
    ArcIndex index;
    gint64 offset;
    bool no_unsigned_wrap;
} ArcLinear;

typedef struct {
    gint64 least;
    gint64 most;
} ArcRange;

// Looks through extensions and arithmetic with a constant, as far as neither can wrap unseen.
ArcLinear arc_linearize(const ArcRun *run, IrValueId value, ArcExtension extension, bool non_negative);
// Of the extended value, without the stride.
ArcRange arc_index_range(const ArcRun *run, ArcIndex index);
bool arc_index_is_nonzero(const ArcRun *run, ArcIndex index);

// Addresses wrap, which signed arithmetic may not.
static inline gint64 arc_wrapping_sum(gint64 a, gint64 b)
{
    return (gint64)((guint64)a + (guint64)b);
}

static inline gint64 arc_wrapping_product(gint64 a, gint64 b)
{
    return (gint64)((guint64)a * (guint64)b);
}
