// How alike two instructions of different versions are, when their ids and names may have changed.
#pragma once

#include "core/check/objects.h"

typedef struct {
    guint shape;       // what kind of instruction it is, and its callee
    guint computation; // the same, with its operands in depth
    guint name;        // 0 when it is only numbered
    gint balance;      // retains less releases of it, anywhere
    bool indispensable;
    bool is_runtime_call;
    bool needed; // by something that stays, so it cannot have been deleted as dead
} CheckLook;

// One for each value.
CheckLook *check_looks(const CheckObjects *objects);
// 0 when they cannot be the same instruction, and below CHECK_MAX_LIKENESS.
guint check_likeness(const CheckLook *a, const CheckLook *b);

enum { CHECK_MAX_LIKENESS = 256 };
