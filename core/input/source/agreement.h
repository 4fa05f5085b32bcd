// Whether our optimizer gives what the user's compiler gave, for each function of a source file.
#pragma once

#include "core/input/document.h"
#include "core/input/source/clang.h"

// Sets the document's `compiler` and `differences`, with a notice if there is a difference.
void input_compare_with_compiler(const InputCompilation *compilation, InputDocument *document);
