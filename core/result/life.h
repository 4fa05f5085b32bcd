// One value's life in a function: where it comes from, and each retain, use, possible release and release. It follows
// the value through casts, retains, phis and selects, but not through memory.
#pragma once

#include "core/result/result.h"

// In the order in which they happen within one instruction.
typedef enum IR_SMALL {
    RESULT_LIFE_ORIGIN,
    RESULT_LIFE_RETAIN,
    RESULT_LIFE_USE,
    RESULT_LIFE_MAY_RELEASE, // while the value is live, by LLVM's rule for what can decrement a count
    RESULT_LIFE_RELEASE,     // or an autorelease
    RESULT_N_LIFE_EVENTS,
} ResultLifeEvent;

// A bit for each ResultLifeEvent.
typedef guint8 ResultLifeEvents;

static inline bool result_life_has(ResultLifeEvents events, ResultLifeEvent event)
{
    return events & 1U << event;
}

// Ids are the union CFG's.
typedef struct {
    IrValueId root;
    guint n_origins;          // a phi or a select has those of the values that it merges
    IrValueId parameter;      // one of those, or IR_NO_VALUE
    bool *aliases;            // by value: whether it is the root, or may be
    ResultLifeEvents *events; // by value
    GArray *instructions;     // IrValueId: those that have any, in the function's order
} ResultLife;

// In time linear in the function.
ResultLife *result_life_new(const Result *result, IrValueId root);
void result_life_free(ResultLife *life);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultLife, result_life_free)

// The root of a value. IR_NO_VALUE for one that has no life to show: a constant, or what gives no result.
IrValueId result_life_root(const Result *result, IrValueId value);
// The root that an instruction is about: a runtime call's pointer, its own result, or else its first object.
IrValueId result_life_subject(const Result *result, IrValueId instruction);
