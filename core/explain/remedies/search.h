// The search for what would remove a call.
#pragma once

#include "core/result/remedies.h"

// See ResultProducer. The bound is counted in instructions optimized and not in time, so that the same questions always
// get the same answers.
GPtrArray *explain_remedies(const Result *result, const ResultVerdict *verdicts, guint count, ResultRemedyKind kind,
                            GCancellable *cancellable);
