// The ways in which a module under reduction is made smaller. Each may give invalid IR, which is then discarded.
// None invents a null or undefined value: what loses its definition becomes a parameter.
#pragma once

#include "core/llvm/module.h"

#include <llvm-c/Core.h>

// Until it is written out, the function has this name, and its selected instruction has metadata of this kind.
#define REDUCE_FUNCTION "arcscope.reduced"
#define REDUCE_SELECTED "arcscope.selected"

typedef enum { REDUCE_ITSELF, REDUCE_GLOBALS, REDUCE_TERMINATORS, REDUCE_CASES, REDUCE_INSTRUCTIONS } ReduceItems;

typedef struct {
    // False when it does not apply. It deletes no item but its own. Cases are not values, and have none.
    bool (*apply)(LLVMValueRef item, guint variant);
    ReduceItems items;
    guint variant;
} ReduceMutation;

// globals.c
bool reduce_drop_definition(LLVMValueRef global, guint variant);
bool reduce_drop_attributes(LLVMValueRef global, guint variant);
// Takes from a global that has lost its definition what a declaration may not have.
void reduce_make_external(LLVMValueRef global);
void reduce_delete_unused_globals(LlvmModule *module);

// control-flow.c. The variant of the first is the successor to keep, counted from the last.
bool reduce_fold_branch(LLVMValueRef terminator, guint variant);
bool reduce_merge_successor(LLVMValueRef terminator, guint variant);
bool reduce_bypass_block(LLVMValueRef terminator, guint variant);
bool reduce_return_early(LLVMValueRef terminator, guint variant);
bool reduce_drop_dead_block(LLVMValueRef terminator, guint variant);
bool reduce_delete_unreachable(LLVMValueRef function, guint variant);
// Counts cases through all the function's switches.
bool reduce_drop_cases(LLVMValueRef function, guint first, guint end);
// A mutation that removes an edge leaves its entries in the phis, for this to remove all at once. True when it
// deleted a block.
bool reduce_repair_cfg(LLVMValueRef function, bool keep_unreachable);
void reduce_delete_blocks(const GPtrArray *blocks);

// instructions.c. The variant of the last is how many arguments to pass over before the one that is kept; 0 keeps none.
bool reduce_erase(LLVMValueRef instruction, guint variant);
bool reduce_forward_operand(LLVMValueRef instruction, guint variant);
bool reduce_invoke_to_call(LLVMValueRef instruction, guint variant);
bool reduce_drop_annotations(LLVMValueRef instruction, guint variant);
bool reduce_simplify_call(LLVMValueRef instruction, guint variant);
bool reduce_is_selected(LLVMValueRef instruction);
GPtrArray *reduce_list_instructions(LLVMValueRef function);

typedef struct LLVMOpaqueBuilder ReduceBuilder;
ReduceBuilder *reduce_builder_before(LLVMValueRef instruction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReduceBuilder, LLVMDisposeBuilder)

static inline guint reduce_count_cases(LLVMValueRef terminator)
{
    return LLVMIsASwitchInst(terminator) ? LLVMGetNumSuccessors(terminator) - 1 : 0;
}

static inline LLVMValueRef reduce_function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

// signature.c
bool reduce_return_void(LLVMValueRef function, guint variant);
// A placeholder for one, or NULL for a type that no parameter can have.
LLVMValueRef reduce_new_parameter(LLVMValueRef function, LLVMTypeRef type);
// Moves the body to a new function, whose parameters are the old ones and the placeholders that are used.
void reduce_update_parameters(LLVMValueRef function);
