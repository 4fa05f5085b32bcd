// The two edits that the C API has no call for, made as side effects of calls that it does have.
#include "core/llvm/writer-private.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

static void move_phis(LlvmWriter *writer, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMPositionBuilderBeforeDbgRecords(writer->builder, to, LLVMGetFirstInstruction(to));
    LLVMSetCurrentDebugLocation2(writer->builder, NULL);
    for (LLVMValueRef phi; (phi = LLVMIsAPHINode(LLVMGetFirstInstruction(from)));) {
        gsize length = 0;
        g_autofree char *name = g_strdup(LLVMGetValueName2(phi, &length));
        LLVMInstructionRemoveFromParent(phi);
        LLVMInsertIntoBuilderWithName(writer->builder, phi, name);
    }
}

// Replacing a block also renames it in the phis of its successors, and nothing else can. So `from` ends in a branch to
// `to` alone for a moment, is replaced by `middle`, which has no successor yet, and then gets its predecessors back.
static LLVMValueRef hand_over_phis(LlvmWriter *writer, LLVMBasicBlockRef from, LLVMBasicBlockRef middle,
                                   LLVMBasicBlockRef to)
{
    LLVMPositionBuilderAtEnd(writer->builder, from);
    LLVMValueRef branch = LLVMBuildBr(writer->builder, to);
    // In a loop of one block, that branch is itself turned to `middle`, so the phis wait there.
    if (to == from)
        move_phis(writer, from, middle);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(from), LLVMBasicBlockAsValue(middle));
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(middle), LLVMBasicBlockAsValue(from));
    if (to == from)
        move_phis(writer, middle, from);
    LLVMInstructionRemoveFromParent(branch);
    return branch;
}

LLVMValueRef writer_split_normal_edge(LlvmWriter *writer, LLVMValueRef invoke)
{
    LLVMBasicBlockRef from = LLVMGetInstructionParent(invoke);
    LLVMBasicBlockRef to = LLVMGetNormalDest(invoke);
    g_autofree char *name =
        g_strconcat(LLVMGetBasicBlockName(from), ".", LLVMGetBasicBlockName(to), "_crit_edge", NULL);
    LLVMBasicBlockRef middle = LLVMAppendBasicBlockInContext(writer->context, writer->function, name);
    LLVMMoveBasicBlockAfter(middle, from);

    LLVMValueRef branch = hand_over_phis(writer, from, middle, to);
    LLVMPositionBuilderAtEnd(writer->builder, middle);
    LLVMInsertIntoBuilder(writer->builder, branch);
    LLVMInstructionSetDebugLoc(branch, LLVMInstructionGetDebugLoc(invoke));
    unsigned loop = LLVMGetMDKindIDInContext(writer->context, "llvm.loop", strlen("llvm.loop"));
    LLVMSetMetadata(branch, loop, LLVMGetMetadata(invoke, loop));
    LLVMSetNormalDest(invoke, middle);
    return branch;
}

static LLVMValueRef new_scratch_function(LlvmWriter *writer)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", writer->context);
    LLVMSetModuleDataLayout(module, LLVMGetModuleDataLayout(writer->reading->source));
    LLVMValueRef function =
        LLVMAddFunction(module, "", LLVMFunctionType(LLVMVoidTypeInContext(writer->context), NULL, 0, false));
    LLVMPositionBuilderAtEnd(writer->builder, LLVMAppendBasicBlockInContext(writer->context, function, ""));
    LLVMSetCurrentDebugLocation2(writer->builder, NULL);
    LLVMBuildRetVoid(writer->builder);
    return function;
}

// Dead code elimination salvages what it deletes. It gets the instruction alone, while a clone holds the operands.
static void eliminate_in_scratch(LlvmWriter *writer, LLVMValueRef instruction)
{
    if (!writer->scratch)
        writer->scratch = new_scratch_function(writer);
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(writer->scratch);
    LLVMValueRef holder = LLVMInstructionClone(instruction);
    LLVMInstructionRemoveFromParent(instruction);
    writer_position(writer, LLVMGetLastInstruction(block));
    LLVMInsertIntoBuilder(writer->builder, instruction);

    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(LLVMRunPassesOnFunction(writer->scratch, "dce", NULL, options));
    LLVMDisposePassBuilderOptions(options);
    LLVMDeleteInstruction(holder);
    if (LLVMGetFirstInstruction(block) != LLVMGetLastInstruction(block))
        LLVMInstructionEraseFromParent(LLVMGetFirstInstruction(block));
}

void writer_erase_and_salvage(LlvmWriter *writer, LLVMValueRef instruction)
{
    if (writer->has_debug_records)
        eliminate_in_scratch(writer, instruction);
    else
        LLVMInstructionEraseFromParent(instruction);
}
