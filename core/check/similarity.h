// How alike two instructions of different versions are, when their ids and names may have changed.
#pragma once

#include "core/check/objects.h"

typedef struct {
    guint kind_hash;       // what kind of instruction it is, and its callee
    guint expression_hash; // the same, with its operands in depth
    guint name_hash;       // 0 when it is only numbered
    gint balance;          // retains less releases of it, anywhere
    bool has_side_effects;
    bool is_runtime_call;
    bool is_live; // by something that stays, so it cannot have been deleted as dead
} CheckFingerprint;

// One for each value.
CheckFingerprint *check_fingerprints(const CheckObjects *objects);
// 0 when they cannot be the same instruction, and below CHECK_MAX_LIKENESS.
guint check_similarity(const CheckFingerprint *a, const CheckFingerprint *b);

enum { CHECK_MAX_SIMILARITY = 256 };
