// A function's source text, for what its IR does not record: qualifiers, attributes, and where a scope ends.
#pragma once

#include "core/ir/module.h"

typedef struct ExplainDefinition ExplainDefinition;

// The file that the debug info names is read at the first question.
ExplainDefinition *explain_definition_new(const IrModule *module, const IrFunction *function);
void explain_definition_free(ExplainDefinition *definition);

// From the function's first line to its last, as bytes. NULL without debug info or without the file.
const char *explain_definition_text(ExplainDefinition *definition);
// Whether the text has a closing brace there, which is where clang puts the release of a variable.
bool explain_definition_ends_scope(ExplainDefinition *definition, IrLocation location);
