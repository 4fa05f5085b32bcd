// Changes to the source that remove a call.
#pragma once

#include "core/explain/remedies/parameters.h"
#include "core/explain/remedy.h"

// An empty array that frees its ExplainAdvice.
GArray *explain_advice_list_new(void);
// Adds the advice to leave out the pair of `parameter`, which is one of `parameters`.
void explain_advise_parameter(const Explanation *explanation, ExplainDefinition *definition, const GArray *parameters,
                              const ExplainParameter *parameter, ExplainRemedies *remedies);
// Adds advice for each of a call's remedies that one change to the source makes wholly true.
void explain_advise_remedies(const Explanation *explanation, ExplainDefinition *definition,
                             const ExplainVerdict *verdict, ExplainRemedies *remedies);
