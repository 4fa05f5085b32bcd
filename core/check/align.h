// Finds the instructions and the values that two versions of a function have in common.
#pragma once

#include "core/check/segments.h"

// A root of either version. Those that the versions share have one name: the earlier version's id. Phis keep their own,
// since two that look alike may still be given different values.
IR_DEFINE_ID(CheckValueNumber, CHECK_NO_NUMBER);

typedef struct {
    CheckObjects objects[CHECK_N_SIDES];
    GArray *segments;                         // CheckTrace
    IrValueId *matches[CHECK_N_SIDES];        // by value: the other version's, or IR_NO_VALUE
    CheckValueNumber *numbers[CHECK_N_SIDES]; // by root
    guint n_numbers;
} CheckAlignment;

// NULL, with the obstacle set in the report, when the report's versions differ in more than reference counting.
CheckAlignment *check_align(CheckReport *report);
void check_alignment_free(CheckAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckAlignment, check_alignment_free)

// CHECK_NO_NAME for a pointer that is no object.
CheckValueNumber check_value_number(const CheckAlignment *alignment, CheckSide side, IrValueId pointer);
// Whether they are one name, or those of phis that look alike.
bool check_numbers_correspond(const CheckAlignment *alignment, CheckValueNumber before, CheckValueNumber after);
// The root that has a name, in the later version if that has it.
IrValueId check_numbered_value(const CheckAlignment *alignment, CheckValueNumber number, CheckSide *side);
// The value that a storeStrong releases, if the other version spells it out as a load. Otherwise CHECK_NO_NAME.
CheckValueNumber check_overwritten(const CheckAlignment *alignment, CheckSide side, IrValueId store_strong);
