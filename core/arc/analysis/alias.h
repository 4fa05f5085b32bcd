// LLVM's BasicAA, as far as the ARC passes can observe it.
#pragma once

#include "core/arc/run.h"

typedef enum { ARC_NO_ALIAS, ARC_MAY_ALIAS, ARC_PARTIAL_ALIAS, ARC_MUST_ALIAS } ArcAlias;

// Anywhere before or after the pointer.
#define ARC_ANY_SIZE ((gint64) - 1)

typedef struct {
    IrValueId pointer;
    gint64 size;
} ArcLocation;

ArcAlias arc_alias_locations(ArcRun *run, ArcLocation a, ArcLocation b);
// For two pointers without access sizes.
ArcAlias arc_alias(ArcRun *run, IrValueId a, IrValueId b);

// Whether the object is too small for that access to lie in it.
bool arc_is_too_small(const ArcRun *run, const IrValue *object, ArcLocation access);
bool arc_points_to_constant(const ArcRun *run, IrValueId pointer);
// Constant for as long as the function runs, which a noalias readonly parameter's memory also is.
bool arc_points_to_invariant(const ArcRun *run, IrValueId pointer);
// An alloca, a noalias result, or a noalias or byval parameter.
bool arc_is_local_allocation(const IrValue *value);
