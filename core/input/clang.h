// Running clang on Objective-C source.
#pragma once

#include "core/input/request.h"

// The bitcode that clang's front end makes at -O2, before any of LLVM's passes. Its warnings become a notice.
GBytes *input_clang_compile(const InputRequest *request, GPtrArray *notices, GError **error);
