// Our optimizer's verdicts in words.
#pragma once

#include "core/result/rationale.h"

// For a result of explain_optimize().
ResultRationale *explain_rationale(const Result *result, const ResultVerdict *verdict, ResultExtent extent);
