// The product program: the effects of both versions interleaved as one list of steps, so that one search follows both.
#pragma once

#include "core/check/align.h"
#include "core/check/effects.h"

typedef struct {
    CheckEffect effect;
    CheckSide side;
    bool changed;     // the other version does not do the same at this point
    bool cannot_free; // a release that only undoes a retain just made, so it frees nothing
    bool precise;     // a release without !clang.imprecise_release
    CheckValueNumber number;
    CheckValueNumber sources[2]; // of a select; a phi has the first
    IrValueId instruction;
} CheckStep;

typedef struct {
    const CheckAlignment *alignment;
    GArray *steps;  // CheckStep, segment after segment
    guint *offsets; // by segment, and one more: the index of its first step
} CheckProduct;

// Borrows the alignment.
CheckProduct *check_product_new(const CheckAlignment *alignment);
void check_product_free(CheckProduct *product);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckProduct, check_product_free)

static inline const CheckStep *check_step(const CheckProduct *product, guint index)
{
    return &g_array_index(product->steps, CheckStep, index);
}

static inline const CheckSegment *check_segment(const CheckProduct *product, guint index)
{
    return &g_array_index(product->alignment->segments, CheckSegment, index);
}
