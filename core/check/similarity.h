// Scores how similar two instructions of different versions are, when their ids and names may have changed.
#pragma once

#include "core/check/objects.h"

typedef struct {
    guint kind_hash;       // of its opcode, type and callee
    guint expression_hash; // of those and, recursively, its operands
    guint name_hash;       // 0 when it is only numbered
    gint balance;          // its retains less its releases, in the whole function
    bool has_side_effects;
    bool is_runtime_call;
    bool is_live; // a side effect depends on it, so it cannot have been deleted as dead
} CheckFingerprint;

// By IrValueId. The caller frees the array.
CheckFingerprint *check_fingerprints(const CheckObjects *objects);
// 0 when they cannot be the same instruction; always below CHECK_MAX_SIMILARITY.
guint check_similarity(const CheckFingerprint *a, const CheckFingerprint *b);

enum { CHECK_MAX_SIMILARITY = 256 };
