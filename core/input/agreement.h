// Which version's rules give what the user's compiler or log gave, found by comparing each function.
#pragma once

#include "core/input/document.h"
#include "core/input/source/clang.h"
#include "core/llvm/reader.h"

// Sets the document's `version`, `compiler` and `differences`, and its other result if there is a difference. Tries
// only the request's version when that was chosen.
void input_compare_with_compiler(const InputCompilation *compilation, const InputRequest *request,
                                 InputDocument *document);
// Sets the other result, with a notice if it differs. `loosely` leaves out attribute groups and most metadata, and
// `inferred` says that the input may not be the pass's own.
void input_compare_with_log(LlvmModule *input, LlvmModule *output, ArcPipeline pipeline, bool loosely, bool inferred,
                            InputDocument *document);
// The same for the result of `against` or `opt`.
void input_compare_with_other(LlvmModule *input, LlvmModule *output, const char *name, ArcPipeline pipeline,
                              InputDocument *document);

// Applies our optimizer to every function of the module that was read.
void input_optimize(LlvmReading *reading, ArcPipeline pipeline);
