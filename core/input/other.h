// Another optimizer's result for the loaded module: from a file, or from a program like LLVM's opt.
#pragma once

#include "core/input/load.h"

// Does nothing unless the request has `against` or `opt`. `contents` is the IR as the user has it, or NULL.
bool input_load_other(InputModule *module, const InputRequest *request, GBytes *contents, InputWatcher watcher,
                      GError **error);

// What `program -passes=… -S` prints for this IR.
GBytes *input_run_optimizer(const char *program, const ArcPipeline *pipeline, GBytes *ir, GError **error);
