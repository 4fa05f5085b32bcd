// Running LLVM's passes on the input first, and noticing when that is needed.
#pragma once

#include "core/llvm/module.h"

// arcscope's own name for each function as clang's objc-arc would receive it at -O2, once `optnone` is removed.
#define INPUT_CLANG_PIPELINE "clang-O2"

// An LLVM pipeline, which may begin with INPUT_CLANG_PIPELINE. That one replaces the module.
bool input_prepare(LlvmModule **module, const char *pipeline, GError **error);

void input_notice_unoptimized(LlvmModule *module, GPtrArray *notices);
