// Signs in a file that arcscope is not looking at what its author cares about.
#pragma once

#include "core/arc/options.h"
#include "core/llvm/module.h"

// For a test of LLVM's whose RUN lines all name other ARC passes than `pipeline`. The text ends in a NUL byte.
void input_notice_run_lines(const char *text, const ArcPipeline *pipeline, GPtrArray *notices);
// For calls of swift_retain and its kin.
void input_notice_swift(LlvmModule *module, GPtrArray *notices);
