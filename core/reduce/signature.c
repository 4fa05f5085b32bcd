// Gives the function other parameters, which LLVM can do only by moving its body to a new one.
#include "core/reduce/mutations.h"

// Until then, each new parameter is an instruction in a function of this name.
#define PLACEHOLDERS "arcscope.parameters"

LLVMValueRef reduce_new_parameter(LLVMValueRef function, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMTokenTypeKind)
        return NULL;
    LlvmModule *module = LLVMGetGlobalParent(function);
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef holder = LLVMGetNamedFunction(module, PLACEHOLDERS);
    if (!holder) {
        holder = LLVMAddFunction(module, PLACEHOLDERS, LLVMFunctionType(type, NULL, 0, false));
        LLVMAppendBasicBlockInContext(context, holder, "");
    }
    g_autoptr(ReduceBuilder) builder = LLVMCreateBuilderInContext(context);
    LLVMBasicBlockRef block = LLVMGetEntryBasicBlock(holder);
    LLVMPositionBuilder(builder, block, LLVMGetFirstInstruction(block));
    return LLVMBuildFreeze(builder, LLVMGetPoison(type), "");
}

static void copy_attributes(LLVMValueRef from, LLVMAttributeIndex source, LLVMValueRef to, LLVMAttributeIndex target)
{
    guint count = LLVMGetAttributeCountAtIndex(from, source);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, source, attributes);
    for (guint i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(to, target, attributes[i]);
}

// The function's own come first.
static GPtrArray *list_used_parameters(LLVMValueRef function, LLVMValueRef holder)
{
    GPtrArray *used = g_ptr_array_new();
    for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter; parameter = LLVMGetNextParam(parameter))
        if (LLVMGetFirstUse(parameter))
            g_ptr_array_add(used, parameter);
    g_autoptr(GPtrArray) placeholders = holder ? reduce_list_instructions(holder) : NULL;
    for (guint i = 0; holder && i < placeholders->len; i++)
        if (LLVMGetFirstUse(placeholders->pdata[i]))
            g_ptr_array_add(used, placeholders->pdata[i]);
    return used;
}

static void move_body(LLVMValueRef function, LLVMTypeRef returned)
{
    LlvmModule *module = LLVMGetGlobalParent(function);
    LLVMValueRef holder = LLVMGetNamedFunction(module, PLACEHOLDERS);
    g_autoptr(GPtrArray) used = list_used_parameters(function, holder);
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, used->len);
    for (guint i = 0; i < used->len; i++)
        types[i] = LLVMTypeOf(used->pdata[i]);
    if (function == LLVMGetNamedFunction(module, REDUCE_FUNCTION))
        LLVMSetValueName2(function, "", 0);
    LLVMValueRef copy = LLVMAddFunction(
        module, REDUCE_FUNCTION,
        LLVMFunctionType(returned, types, used->len, LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function))));
    copy_attributes(function, LLVMAttributeFunctionIndex, copy, LLVMAttributeFunctionIndex);
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(copy, LLVMGetPersonalityFn(function));
    for (guint old = 0, new = 0; old < LLVMCountParams(function); old++)
        if (LLVMGetFirstUse(LLVMGetParam(function, old)))
            copy_attributes(function, old + 1, copy, ++new);
    for (guint i = 0; i < used->len; i++)
        LLVMReplaceAllUsesWith(used->pdata[i], LLVMGetParam(copy, i));
    if (holder)
        LLVMDeleteFunction(holder);
    // The old function is left as a declaration, for any calls to it.
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(function));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(copy, block);
    }
    reduce_make_external(function);
}

void reduce_update_parameters(LLVMValueRef function)
{
    move_body(function, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

bool reduce_return_void(LLVMValueRef function, G_GNUC_UNUSED guint variant)
{
    LLVMTypeRef returned = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (LLVMGetTypeKind(returned) == LLVMVoidTypeKind)
        return false;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsAReturnInst(terminator))
            continue;
        g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
        LLVMBuildRetVoid(builder);
        LLVMInstructionEraseFromParent(terminator);
    }
    move_body(function, LLVMVoidTypeInContext(LLVMGetTypeContext(returned)));
    return true;
}
