// Which version's rules give what the user's compiler or log gave, found by comparing each function.
#pragma once

#include "core/input/document.h"
#include "core/input/source/clang.h"

// Sets the document's `version`, `compiler` and `differences`, and its other result if there is a difference. Tries
// only the request's version when that was chosen.
void input_compare_with_compiler(const InputCompilation *compilation, const InputRequest *request,
                                 InputDocument *document);
// Sets `other_reproduced`, with a notice if it is false. `loosely` leaves out attribute groups and most metadata, and
// `inferred` says that the input may not be the pass's own.
void input_compare_with_log(LlvmModule *input, LlvmModule *output, ArcPipeline pipeline, bool loosely, bool inferred,
                            InputDocument *document);
