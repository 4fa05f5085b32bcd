// Gives the function other parameters, which LLVM can do only by moving its body to a new one.
#include "core/reduce/mutations.h"

LLVMValueRef reduce_spare_parameter(LLVMValueRef function, LLVMTypeRef type)
{
    // From the end, since the spares follow the function's own.
    for (LLVMValueRef parameter = LLVMGetLastParam(function); parameter; parameter = LLVMGetPreviousParam(parameter))
        if (!LLVMGetFirstUse(parameter) && LLVMTypeOf(parameter) == type)
            return parameter;
    return NULL;
}

static void copy_attributes(LLVMValueRef from, LLVMAttributeIndex source, LLVMValueRef to, LLVMAttributeIndex target)
{
    guint count = LLVMGetAttributeCountAtIndex(from, source);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, source, attributes);
    for (guint i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(to, target, attributes[i]);
}

static bool can_be_parameter(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) != LLVMVoidTypeKind && LLVMGetTypeKind(type) != LLVMTokenTypeKind;
}

static void drop_returned_values(const GPtrArray *instructions)
{
    for (guint i = 0; i < instructions->len; i++) {
        if (!LLVMIsAReturnInst(instructions->pdata[i]))
            continue;
        g_autoptr(ReduceBuilder) builder = reduce_builder_before(instructions->pdata[i]);
        LLVMBuildRetVoid(builder);
        LLVMInstructionEraseFromParent(instructions->pdata[i]);
    }
}

static GPtrArray *list_types(LLVMValueRef function, const GPtrArray *spares_for, LLVMTypeRef returned)
{
    GPtrArray *types = g_ptr_array_new();
    for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter; parameter = LLVMGetNextParam(parameter))
        if (LLVMGetFirstUse(parameter))
            g_ptr_array_add(types, LLVMTypeOf(parameter));
    for (guint i = 0; spares_for && i < spares_for->len; i++) {
        LLVMValueRef instruction = spares_for->pdata[i];
        if (LLVMGetFirstUse(instruction) && can_be_parameter(LLVMTypeOf(instruction)))
            g_ptr_array_add(types, LLVMTypeOf(instruction));
        if (LLVMIsATerminatorInst(instruction) && can_be_parameter(returned))
            g_ptr_array_add(types, returned);
    }
    return types;
}

bool reduce_change_signature(LLVMValueRef function, ReduceSignature signature)
{
    g_autoptr(GPtrArray) instructions = reduce_list_instructions(function);
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (signature == REDUCE_RETURN_VOID) {
        if (LLVMGetTypeKind(returned) == LLVMVoidTypeKind)
            return false;
        returned = LLVMVoidTypeInContext(LLVMGetTypeContext(returned));
        drop_returned_values(instructions);
    }
    g_autoptr(GPtrArray) types = list_types(function, signature == REDUCE_WITH_SPARES ? instructions : NULL, returned);
    LlvmModule *module = LLVMGetGlobalParent(function);
    if (function == LLVMGetNamedFunction(module, REDUCE_FUNCTION))
        LLVMSetValueName2(function, "", 0);
    LLVMTypeRef type = LLVMFunctionType(returned, (LLVMTypeRef *)types->pdata, types->len,
                                        LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)));
    LLVMValueRef copy = LLVMAddFunction(module, REDUCE_FUNCTION, type);
    copy_attributes(function, LLVMAttributeFunctionIndex, copy, LLVMAttributeFunctionIndex);
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(copy, LLVMGetPersonalityFn(function));
    for (guint old = 0, new = 0; old < LLVMCountParams(function); old++) {
        if (!LLVMGetFirstUse(LLVMGetParam(function, old)))
            continue;
        LLVMReplaceAllUsesWith(LLVMGetParam(function, old), LLVMGetParam(copy, new));
        copy_attributes(function, old + 1, copy, ++new);
    }
    // The old function is left as a declaration, for any calls to it.
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(function));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(copy, block);
    }
    reduce_make_external(function);
    return true;
}
