// The stand-ins that a completed text has for missing functions and variables.
#pragma once

#include "core/input/paste/complete.h"
#include "core/llvm/module.h"

// Makes a function of each stand-in that is called, with the type of its first call.
void input_declare_assumed_callees(LlvmModule *module);
// Lists what was assumed, if anything was.
void input_notice_assumed(LlvmModule *module, InputGaps gaps, GPtrArray *notices);
