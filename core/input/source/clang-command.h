// The command line that compiles a source file as its own build does.
#pragma once

#include "core/input/request.h"

// The program, its flags and the file, ending in NULL. The caller adds the flags that choose the output.
GPtrArray *input_clang_command(const char *clang, const InputRequest *request, GPtrArray *notices, GError **error);
