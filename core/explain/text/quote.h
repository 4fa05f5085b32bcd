// Instructions as parts of a sentence.
#pragma once

#include "core/ir/module.h"

// A mention that cannot run into the words around it: flush(), “retain %view”, the call attached to [%a title].
char *explain_quote(const IrModule *module, const IrFunction *function, IrValueId instruction);
// The same for a mention that is already spelled. `is_implied` makes it the call attached to that one.
char *explain_quote_text(const char *text, bool is_implied);
// Gives a sentence its capital, unless it begins with a name. Takes and returns it.
char *explain_sentence(char *text);
