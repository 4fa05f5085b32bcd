// What one instruction does to objects and their counts. The optimizer has its own table on purpose: a mistake shared
// by both would go unseen.
#pragma once

#include "core/check/objects.h"

typedef enum IR_SMALL {
    // These change the count of their object.
    CHECK_RETAIN,
    CHECK_RETAIN_RV, // cancels a directly preceding autoreleaseRV, and otherwise retains
    CHECK_RELEASE,
    CHECK_AUTORELEASE,
    CHECK_AUTORELEASE_RV,  // an autorelease that a directly following retainRV cancels
    CHECK_UNSAFE_CLAIM_RV, // turns a directly preceding autoreleaseRV into a release
    // These involve their object and leave its count alone.
    CHECK_USE,
    CHECK_RETURN,
    CHECK_MAY_CONSUME, // passed to a callee, which may take over a reference
    CHECK_STORE,       // into memory that outlives the function
    CHECK_PUBLISH,     // likewise, and another thread may take it from there at once
    CHECK_MAY_RELEASE, // other owners may release it; every object, when none is given
    // These apply to every object.
    CHECK_SYNCHRONIZE, // a fence or ordered access, which publishes earlier stores
    CHECK_POOL_PUSH,
    CHECK_POOL_POP,
    CHECK_MEMORY_ACCESS, // in both versions; it could show whether a dealloc has run
    CHECK_TRAP,
    // These say which values point to an object.
    CHECK_DEFINE,
    CHECK_SELECT,
    CHECK_JOIN, // the phis that follow all read their operands now
    CHECK_PHI,
} CheckEffect;

static inline bool check_effect_counts(CheckEffect effect)
{
    return effect <= CHECK_UNSAFE_CLAIM_RV;
}

// An instruction's effects come in three parts. The leading and trailing ones are implied retains and releases, as of a
// storeStrong or an attached call, which the other version may have as separate calls.
typedef enum { CHECK_LEADING, CHECK_OWN, CHECK_TRAILING } CheckPart;

// `object` is a root, or IR_NO_VALUE.
typedef void (*CheckEffectSink)(CheckEffect effect, IrValueId object, gpointer data);

// Calls `sink` for each effect in order. Leaves out a storeStrong's release of the old value, which is no operand.
void check_effects(const CheckObjects *objects, IrValueId instruction, CheckPart part, CheckEffectSink sink,
                   gpointer data);

// Whether the effects above leave out some of a runtime call's meaning, so that it must be compared as a call.
bool check_does_more_than_count(IrRuntime runtime);
// Whether it is a runtime call that puts an object into the pool.
bool check_autoreleases(const IrValue *value);
// A store through nil, or a weak call on a nil slot: undefined behaviour, which the optimizer turns into a trap.
bool check_is_trap(const IrFunction *function, IrValueId id);
// Whether it reads or writes memory that a dealloc could change.
bool check_accesses_memory(const CheckObjects *objects, IrValueId instruction);
// An anchor is an instruction that the alignment looks for in the other version. Retains, releases, casts and
// arithmetic are not anchors.
bool check_is_anchor(const CheckObjects *objects, IrValueId instruction);
// Whether the other version must have the instruction too. Retains and releases do not count.
bool check_has_side_effects(const IrFunction *function, IrValueId instruction);
// A store, storeStrong or initWeak. An optimizer may turn one of these into another.
bool check_is_store(const IrValue *value);
