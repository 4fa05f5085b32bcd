// Finds the instructions and the values that two versions of a function have in common.
#pragma once

#include "core/check/traces.h"

// A root of either version. Those that the versions share have one name: the earlier version's id. Phis keep their own,
// since two that look alike may still be given different values.
IR_DEFINE_ID(CheckName, CHECK_NO_NAME);

typedef struct {
    CheckObjects objects[CHECK_N_SIDES];
    GArray *traces;                     // CheckTrace
    IrValueId *partners[CHECK_N_SIDES]; // by value: the other version's, or IR_NO_VALUE
    CheckName *names[CHECK_N_SIDES];    // by root
    guint n_names;
} CheckAlignment;

// NULL, with the obstacle set in the report, when the report's versions differ in more than reference counting.
CheckAlignment *check_align(CheckReport *report);
void check_alignment_free(CheckAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckAlignment, check_alignment_free)

// CHECK_NO_NAME for a pointer that is no object.
CheckName check_name(const CheckAlignment *alignment, CheckSide side, IrValueId pointer);
// Whether they are one name, or those of phis that look alike.
bool check_names_correspond(const CheckAlignment *alignment, CheckName before, CheckName after);
// The root that has a name, in the later version if that has it.
IrValueId check_named(const CheckAlignment *alignment, CheckName name, CheckSide *side);
// The value that a storeStrong releases, if the other version spells it out as a load. Otherwise CHECK_NO_NAME.
CheckName check_overwritten(const CheckAlignment *alignment, CheckSide side, IrValueId store_strong);
