// Every call that keeps a pair alive. The walks stop at the first, so a rationale names only that one.
#pragma once

#include "core/result/rationale.h"

typedef struct ExplainDecrements ExplainDecrements;

ExplainDecrements *explain_decrements_new(const Result *result);
void explain_decrements_free(ExplainDecrements *decrements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainDecrements, explain_decrements_free)

// IrValueId: the calls between a plain retain and its partners that may release the object while it is still needed.
// Runtime calls are left out.
GArray *explain_decrements_of(ExplainDecrements *decrements, IrValueId retain, const GArray *partners);
