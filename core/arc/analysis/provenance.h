// LLVM's ProvenanceAnalysis: whether two pointers may be the same object.
#pragma once

#include "core/arc/run.h"

// The rule that relates them, or JOURNAL_UNRELATED, which is zero. Swapping the two can change the answer.
JournalRelation arc_relation(ArcRun *run, IrValueId a, IrValueId b);

// Kinds of object about which the walks can leave questions unasked. Such an object is its own underlying object.
typedef enum IR_SMALL {
    ARC_PLAIN = 1 << 0,  // it is unrelated to every other plain one
    ARC_STEADY = 1 << 1, // no edit of pairing or of a later phase changes its relation to another steady one
} ArcObjectTraits;

// Those of `wanted` that a value has.
ArcObjectTraits arc_object_traits(const ArcRun *run, IrValueId object, ArcObjectTraits wanted);
// The object that arc_relation() takes a value for, if that is cached or too near for the search's step limit to
// matter. Otherwise a value that has no traits.
IrValueId arc_near_object(const ArcRun *run, IrValueId value);
