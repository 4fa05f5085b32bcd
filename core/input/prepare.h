// Running LLVM's passes on the input first, and noticing when that is needed.
#pragma once

#include "core/llvm/module.h"

// arcscope's own name for everything that clang runs at -O2 before objc-arc, once `optnone` is removed.
#define INPUT_CLANG_PIPELINE "clang-O2"

// An LLVM pipeline, which may begin with INPUT_CLANG_PIPELINE.
bool input_prepare(LlvmModule *module, const char *pipeline, GError **error);
// Takes the output of clang's front end to the point at which objc-arc receives it.
bool input_prepare_as_clang(LlvmModule *module, GError **error);

void input_notice_unoptimized(LlvmModule *module, GPtrArray *notices);
