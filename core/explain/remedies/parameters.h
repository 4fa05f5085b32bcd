// The retain and releases that clang emits for a strong parameter, which objc_externally_retained leaves out.
#pragma once

#include "core/explain/remedies/definition.h"
#include "core/result/rationale.h"

typedef struct {
    IrValueId value;
    GArray *calls;       // IrValueId: the retain on entry, then the release before each exit
    bool is_assigned;    // so the attribute, which makes it const, must not apply to it
    bool has_one_retain; // nothing else in the function retains it
} ExplainParameter;

// An ExplainParameter for each that the attribute would apply to.
GArray *explain_parameters(const Result *result, ExplainDefinition *definition);
// The parameter, never assigned, whose own retain or release `call` is. Otherwise NULL.
const ExplainParameter *explain_parameter_of(const GArray *parameters, IrValueId call);
