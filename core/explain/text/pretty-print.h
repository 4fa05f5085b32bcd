// Functions, values and instructions as a person would say them. Every result is newly allocated, valid UTF-8.
#pragma once

#include "core/ir/block-roles.h"
#include "core/ir/module.h"

// -[Inbox deliver:], without its \01.
char *explain_function_name(const IrModule *module, IrFunctionId function);
// Whether clang wrote it and not the programmer: the helpers that copy and destroy blocks, structs and ivars.
bool explain_function_is_generated(const IrModule *module, IrFunctionId function);
// By IR name or displayed name. The error suggests near names.
IrFunctionId explain_find_function(const IrModule *module, const char *name, GError **error);

char *explain_block_name(const IrModule *module, const IrFunction *function, IrBlockId block);
// %view, nil, or the class, selector or ivar that a load stands for.
char *explain_value_name(const IrModule *module, const IrFunction *function, IrValueId value);
// A whole line: retain %view, %count = [%inbox count]. A call with an attached call shows the retain that it is.
char *explain_instruction(const IrModule *module, const IrFunction *function, IrValueId instruction);
// Short enough for a sentence, and without the result: flush(), [%inbox deliver:%message].
char *explain_mention(const IrModule *module, const IrFunction *function, IrValueId instruction);
// Without receiver and arguments: flush(), [… deliver:], release, an indirect call.
char *explain_callee(const IrModule *module, const IrFunction *function, IrValueId call);
// Whether a call reports a failed assertion, or a collection that changed while it was enumerated.
bool explain_reports_failure(const IrModule *module, const IrFunction *function, IrValueId call);
// As ir_block_roles(), where those calls are the failures.
IrBlockRole *explain_block_roles(const IrModule *module, const IrFunction *function);
// Exact IR on one line.
char *explain_exact(const IrModule *module, const IrFunction *function, IrValueId instruction);
// Selector, class and ivar-offset loads, noop.use and the like, which the lines that use them already show.
bool explain_is_implicit(const IrModule *module, const IrFunction *function, IrValueId instruction);

// Whether an instruction is a call whose explain_callee() matches a glob pattern.
bool explain_calls(const IrModule *module, const IrFunction *function, IrValueId instruction, const char *pattern);
// The message by which a for-in loop gets its items. The same one written out is not meant.
#define EXPLAIN_ENUMERATION "*countByEnumeratingWithState:*"
bool explain_is_enumeration(const IrModule *module, const IrFunction *function, IrValueId instruction);

// Whether an address is that of something which a block literal on the stack captures.
bool explain_is_capture(const IrModule *module, const IrFunction *function, IrValueId address);
// Whether an address is that of a __block variable.
bool explain_is_block_variable(const IrModule *module, const IrFunction *function, IrValueId address);
// What one of the stores to exactly this address stores, or IR_NO_VALUE.
IrValueId explain_stored_value(const IrFunction *function, IrValueId address);
// Whether a value's name is English, such as "the return value", and not code.
bool explain_is_description(const char *name);
