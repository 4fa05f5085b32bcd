// Our optimizer's verdicts in words.
#pragma once

#include "core/result/rationale.h"

// For a result of explain_optimize(). Without `whole_path`, the path runs only from the first evidence to the last.
ResultRationale *explain_rationale(const Result *result, const ResultVerdict *verdict, bool whole_path);
