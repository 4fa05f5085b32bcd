// States an aligned output as edits to the input, so that it can be shown on the input's graph.
#pragma once

#include "core/explain/other/alignment.h"
#include "core/journal/journal.h"

// Gives a line its place in the text of the input's module.
typedef IrText (*ExplainInternText)(gpointer data, const char *line);

// Returns the edited function, whose blocks and terminators are still the input's. `shown`, by value of the output,
// gets the value that stands for it there, or IR_NO_VALUE.
IrFunction *explain_record_edits(const ExplainAlignment *alignment, const IrModule *module,
                                 const IrModule *output_module, Journal *journal, IrValueId *shown,
                                 ExplainInternText intern, gpointer data);
