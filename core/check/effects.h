// What one instruction does to objects and their counts.
#pragma once

#include "core/check/objects.h"

typedef enum IR_SMALL {
    // These change the count of their object.
    CHECK_RETAIN,
    CHECK_RETAIN_RV, // a retain that first takes back a reference just handed over
    CHECK_RELEASE,
    CHECK_AUTORELEASE,
    CHECK_AUTORELEASE_RV,  // an autorelease that the next retain may cancel
    CHECK_UNSAFE_CLAIM_RV, // releases a reference just handed over, and otherwise does nothing
    // These only concern it.
    CHECK_USE,
    CHECK_RETURN,
    CHECK_MAY_CONSUME, // to a callee that may take over a reference
    CHECK_STORE,       // into memory that outlives the function
    CHECK_PUBLISH,     // likewise, and another thread may take it from there at once
    CHECK_MAY_RELEASE, // other owners may let go of it; of every object when none is given
    // These concern every object.
    CHECK_SYNCHRONIZE, // publishes what was stored
    CHECK_POOL_PUSH,
    CHECK_POOL_POP,
    CHECK_MEMORY_ACCESS, // both versions touch memory, and could tell that a dealloc has run
    CHECK_TRAP,
    // These say which values stand for an object.
    CHECK_DEFINE,
    CHECK_SELECT,
    CHECK_JOIN, // the phis that follow all read their operands now
    CHECK_PHI,
} CheckEffect;

static inline bool check_effect_counts(CheckEffect effect)
{
    return effect <= CHECK_UNSAFE_CLAIM_RV;
}

// An instruction's effects come in three parts. Those before and after it need not match in the other version.
typedef enum { CHECK_LEADING, CHECK_OWN, CHECK_TRAILING } CheckPart;

// `object` is a root, or IR_NO_VALUE.
typedef void (*CheckEffectSink)(CheckEffect effect, IrValueId object, gpointer data);

// Leaves out the release of a storeStrong's old value, which has no name here.
void check_effects(const CheckObjects *objects, IrValueId instruction, CheckPart part, CheckEffectSink sink,
                   gpointer data);

// Whether the steps above leave out some of a runtime call's meaning, so that it must be compared as a call.
bool check_does_more_than_count(IrRuntime runtime);
// Whether it is a runtime call that puts an object into the pool.
bool check_autoreleases(const IrValue *value);
// A store through nil, or a weak reference at nil.
bool check_is_trap(const IrFunction *function, IrValueId id);
// Whether it reads or writes memory that a dealloc could change.
bool check_accesses_memory(const CheckObjects *objects, IrValueId instruction);
// Whether to look for the instruction in the other version. Retains, releases, casts and arithmetic are not.
bool check_is_anchor(const CheckObjects *objects, IrValueId instruction);
// Whether the other version must have it too, if the two are to do the same work.
bool check_has_side_effects(const IrFunction *function, IrValueId instruction);
// Whether it stores in place of a runtime call, or the other way round.
bool check_is_store(const IrValue *value);
