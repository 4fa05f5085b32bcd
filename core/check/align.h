// Matches the instructions and values of two versions of a function, whose ids and names may all differ.
//
// The versions may differ in retains and releases, casts, dead code, and how straight-line code is cut into blocks.
// Only anchors are matched: see check_is_anchor(). Retains and releases have no match, since they may have moved.
#pragma once

#include "core/check/segments.h"

// Identifies an RC identity root across both versions. Matched values share the earlier version's id as their number.
// Phis keep a number each, since two matched phis may still receive different values.
IR_DEFINE_ID(CheckValueNumber, CHECK_NO_NUMBER);

typedef struct {
    CheckObjects objects[CHECK_N_SIDES];
    GArray *segments;                         // CheckSegment
    IrValueId *matches[CHECK_N_SIDES];        // by value: the same one in the other version, or IR_NO_VALUE
    CheckValueNumber *numbers[CHECK_N_SIDES]; // by root
    guint n_numbers;
} CheckAlignment;

// Borrows the versions, which must both have a function that passes the verifier. NULL, with `bailout` set, when they
// differ in more than the above.
CheckAlignment *check_align(CheckVersion before, CheckVersion after, CheckBailout *bailout);
void check_alignment_free(CheckAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckAlignment, check_alignment_free)

// The number of a pointer's root; CHECK_NO_NUMBER when that has no reference count.
CheckValueNumber check_value_number(const CheckAlignment *alignment, CheckSide side, IrValueId pointer);
// Whether the numbers are equal, or are those of two matched phis.
bool check_numbers_correspond(const CheckAlignment *alignment, CheckValueNumber before, CheckValueNumber after);
// The root with this number, and its version: the later one if that has it.
IrValueId check_numbered_value(const CheckAlignment *alignment, CheckValueNumber number, CheckSide *side);
// The old value that a storeStrong releases, if the other version has a load for it. Otherwise CHECK_NO_NUMBER.
CheckValueNumber check_overwritten(const CheckAlignment *alignment, CheckSide side, IrValueId store_strong);
