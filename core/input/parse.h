// Parsing and verifying IR, with an upgrade for text that LLVM 22 cannot read as it is.
#pragma once

#include "core/input/load.h"

// Sets the module's `llvm` and `faults`, and adds notices about an upgrade. Errors cite places in `contents`.
bool input_parse(InputModule *module, GBytes *contents, const char *name, GError **error);

typedef void (*InputPlaceMap)(guint *line, guint *column, gconstpointer data);
// Makes an error of input_parse() cite the text that the parsed one was made from. Gives its line, or zero for none.
guint input_move_error(GError *error, const char *name, InputPlaceMap map, gconstpointer data);
// The InputPlaceMap for an InputRewrite.
void input_place_before_rewrite(guint *line, guint *column, gconstpointer rewrite);
