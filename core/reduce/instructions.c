// Mutations of single instructions.
#include "core/reduce/mutations.h"

#include "core/ir/runtime.h"

#include <string.h>

GPtrArray *reduce_list_instructions(LLVMValueRef function)
{
    GPtrArray *instructions = g_ptr_array_new();
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef next = LLVMGetFirstInstruction(block); next; next = LLVMGetNextInstruction(next))
            g_ptr_array_add(instructions, next);
    return instructions;
}

static LLVMContextRef context_of(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

ReduceBuilder *reduce_builder_before(LLVMValueRef instruction)
{
    ReduceBuilder *builder = LLVMCreateBuilderInContext(context_of(instruction));
    LLVMPositionBuilderBefore(builder, instruction);
    return builder;
}

static guint metadata_kind(LLVMValueRef instruction, const char *name)
{
    return LLVMGetMDKindIDInContext(context_of(instruction), name, strlen(name));
}

bool reduce_is_selected(LLVMValueRef instruction)
{
    return LLVMGetMetadata(instruction, metadata_kind(instruction, REDUCE_SELECTED)) != NULL;
}

static bool is_call(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction);
}

static const char *callee_name(LLVMValueRef call)
{
    size_t length = 0;
    return LLVMGetValueName2(LLVMGetCalledValue(call), &length);
}

// The operand that is the same object, as that of a retain or a cast is.
static LLVMValueRef forwarded_operand(LLVMValueRef instruction)
{
    bool forwards =
        is_call(instruction)
            ? g_str_has_prefix(callee_name(instruction), IR_RUNTIME_PREFIX) && LLVMGetNumArgOperands(instruction) > 0 &&
                  !strstr(callee_name(instruction), "Weak")
            : LLVMIsABitCastInst(instruction) || (LLVMIsAPHINode(instruction) && LLVMCountIncoming(instruction) == 1);
    LLVMValueRef operand = forwards ? LLVMGetOperand(instruction, 0) : NULL;
    return operand && operand != instruction && LLVMTypeOf(operand) == LLVMTypeOf(instruction) ? operand : NULL;
}

bool reduce_erase(LLVMValueRef instruction, G_GNUC_UNUSED guint variant)
{
    if (LLVMIsATerminatorInst(instruction) || LLVMIsALandingPadInst(instruction) || reduce_is_selected(instruction))
        return false;
    if (LLVMGetFirstUse(instruction)) {
        LLVMValueRef value = forwarded_operand(instruction);
        value = value ? value : reduce_new_parameter(reduce_function_of(instruction), LLVMTypeOf(instruction));
        if (!value)
            return false;
        LLVMReplaceAllUsesWith(instruction, value);
    }
    LLVMInstructionEraseFromParent(instruction);
    return true;
}

// Shortens a chain of selects or offsets, whose ends would be unrelated if a link became a parameter.
bool reduce_forward_operand(LLVMValueRef instruction, G_GNUC_UNUSED guint variant)
{
    if ((!LLVMIsASelectInst(instruction) && !LLVMIsAGetElementPtrInst(instruction)) || reduce_is_selected(instruction))
        return false;
    LLVMValueRef operand = LLVMGetOperand(instruction, LLVMIsASelectInst(instruction) ? 1 : 0);
    if (operand == instruction || LLVMTypeOf(operand) != LLVMTypeOf(instruction) || LLVMIsAConstant(operand))
        return false;
    LLVMReplaceAllUsesWith(instruction, operand);
    LLVMInstructionEraseFromParent(instruction);
    return true;
}

// Keeps the bundles and the selection, and for an invoke the edges unless `as_call`. Attributes are left behind.
static void replace_call(LLVMValueRef call, LLVMTypeRef type, LLVMValueRef callee, GPtrArray *arguments, bool as_call)
{
    g_autoptr(GPtrArray) bundles = g_ptr_array_new_with_free_func((GDestroyNotify)LLVMDisposeOperandBundle);
    for (guint i = 0; i < LLVMGetNumOperandBundles(call); i++)
        g_ptr_array_add(bundles, LLVMGetOperandBundleAtIndex(call, i));
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(call);
    LLVMValueRef *values = (LLVMValueRef *)arguments->pdata;
    LLVMOperandBundleRef *list = (LLVMOperandBundleRef *)bundles->pdata;
    LLVMValueRef copy =
        as_call
            ? LLVMBuildCallWithOperandBundles(builder, type, callee, values, arguments->len, list, bundles->len, "")
            : LLVMBuildInvokeWithOperandBundles(builder, type, callee, values, arguments->len, LLVMGetNormalDest(call),
                                                LLVMGetUnwindDest(call), list, bundles->len, "");
    if (callee == LLVMGetCalledValue(call))
        LLVMSetInstructionCallConv(copy, LLVMGetInstructionCallConv(call));
    if (as_call && LLVMIsAInvokeInst(call))
        LLVMBuildBr(builder, LLVMGetNormalDest(call));
    guint selected = metadata_kind(call, REDUCE_SELECTED);
    LLVMSetMetadata(copy, selected, LLVMGetMetadata(call, selected));
    if (LLVMGetFirstUse(call))
        LLVMReplaceAllUsesWith(call, copy);
    LLVMInstructionEraseFromParent(call);
}

bool reduce_invoke_to_call(LLVMValueRef instruction, G_GNUC_UNUSED guint variant)
{
    if (!LLVMIsAInvokeInst(instruction))
        return false;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (guint i = 0; i < LLVMGetNumArgOperands(instruction); i++)
        g_ptr_array_add(arguments, LLVMGetOperand(instruction, i));
    replace_call(instruction, LLVMGetCalledFunctionType(instruction), LLVMGetCalledValue(instruction), arguments, true);
    return true;
}

// By whether it returns an object, and then by whether it takes one.
static const char *const CALLEES[][2] = {{"opaque", "use"}, {"make", "derive"}};

bool reduce_simplify_call(LLVMValueRef instruction, guint variant)
{
    if (!is_call(instruction) || g_str_has_prefix(callee_name(instruction), "llvm.") ||
        variant > LLVMGetNumArgOperands(instruction))
        return false;
    bool returns = LLVMGetFirstUse(instruction) || (LLVMGetNumOperandBundles(instruction) > 0 &&
                                                    LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMPointerTypeKind);
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context_of(instruction), 0);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    if (variant > 0)
        g_ptr_array_add(arguments, LLVMGetOperand(instruction, variant - 1));
    if ((returns && LLVMTypeOf(instruction) != pointer) || (variant > 0 && LLVMTypeOf(arguments->pdata[0]) != pointer))
        return false;
    LlvmModule *module = LLVMGetGlobalParent(reduce_function_of(instruction));
    LLVMTypeRef type = LLVMFunctionType(returns ? pointer : LLVMVoidTypeInContext(context_of(instruction)), &pointer,
                                        arguments->len, false);
    LLVMValueRef callee = LLVMGetNamedFunction(module, CALLEES[returns][arguments->len]);
    callee = callee ? callee : LLVMAddFunction(module, CALLEES[returns][arguments->len], type);
    if (callee == LLVMGetCalledValue(instruction) || LLVMGlobalGetValueType(callee) != type)
        return false;
    replace_call(instruction, type, callee, arguments, LLVMIsACallInst(instruction));
    return true;
}

static bool drop_call_attributes(LLVMValueRef call, LLVMAttributeIndex index)
{
    guint count = LLVMGetCallSiteAttributeCount(call, index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetCallSiteAttributes(call, index, attributes);
    for (guint i = 0; i < count; i++) {
        unsigned length = 0;
        const char *kind =
            LLVMIsStringAttribute(attributes[i]) ? LLVMGetStringAttributeKind(attributes[i], &length) : NULL;
        if (kind)
            LLVMRemoveCallSiteStringAttribute(call, index, kind, length);
        else
            LLVMRemoveCallSiteEnumAttribute(call, index, LLVMGetEnumAttributeKind(attributes[i]));
    }
    return count > 0;
}

// Whether a release is precise is worth reading even where it changes nothing.
bool reduce_drop_annotations(LLVMValueRef instruction, G_GNUC_UNUSED guint variant)
{
    bool changed = false;
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    for (guint i = 0; i < count; i++) {
        guint kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (kind != metadata_kind(instruction, REDUCE_SELECTED) &&
            kind != metadata_kind(instruction, "clang.imprecise_release")) {
            LLVMSetMetadata(instruction, kind, NULL);
            changed = true;
        }
    }
    LLVMDisposeValueMetadataEntries(entries);
    if (!is_call(instruction))
        return changed;
    if (LLVMIsACallInst(instruction) && LLVMGetTailCallKind(instruction) != LLVMTailCallKindNone) {
        LLVMSetTailCallKind(instruction, LLVMTailCallKindNone);
        changed = true;
    }
    changed |= drop_call_attributes(instruction, LLVMAttributeFunctionIndex);
    for (guint index = LLVMAttributeReturnIndex; index <= LLVMGetNumArgOperands(instruction); index++)
        changed |= drop_call_attributes(instruction, index);
    return changed;
}
