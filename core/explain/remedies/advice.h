// Changes to the source that remove a call.
#pragma once

#include "core/explain/remedies/parameters.h"
#include "core/explain/remedies/search.h"

// Adds the advice to leave out the pair of `parameter`, which is one of `parameters`.
void explain_advise_parameter(const Result *result, ExplainDefinition *definition, const GArray *parameters,
                              const ExplainParameter *parameter, ResultRemedies *remedies);
// Adds advice for each of a call's remedies that one change to the source makes wholly true.
void explain_advise_remedies(const Result *result, ExplainDefinition *definition, const ResultVerdict *verdict,
                             ResultRemedies *remedies);
