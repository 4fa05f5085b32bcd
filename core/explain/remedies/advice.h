// Remedies in words, and what they suggest for the source.
#pragma once

#include "core/explain/remedy.h"

// Several ArcAssumptions as one condition.
char *explain_conditions(const IrModule *module, const IrFunction *input, const GArray *assumptions);

// An empty array that frees its ExplainAdvice.
GArray *explain_advice_list_new(void);
// Adds the advice for a call of a pair, given its remedies.
void explain_advise(const Explanation *explanation, const ExplainVerdict *verdict, ExplainRemedies *remedies);
