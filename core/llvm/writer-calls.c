// Builds calls. A call's bundles cannot change in place, so some edits need a whole new one.
#include "core/llvm/writer-private.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

void writer_position(LlvmWriter *writer, LLVMValueRef anchor)
{
    LLVMPositionBuilderBefore(writer->builder, anchor);
    LLVMSetCurrentDebugLocation2(writer->builder, NULL);
}

// The call's bundles but for the one named `tag`, and then a funclet bundle. `call` and `funclet` may be NULL.
static GPtrArray *gather_bundles(LLVMValueRef call, const char *tag, LLVMValueRef funclet)
{
    GPtrArray *bundles = g_ptr_array_new_with_free_func((GDestroyNotify)LLVMDisposeOperandBundle);
    for (guint i = 0; call && i < LLVMGetNumOperandBundles(call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        gsize length = 0;
        if (strcmp(LLVMGetOperandBundleTag(bundle, &length), tag) == 0)
            LLVMDisposeOperandBundle(bundle);
        else
            g_ptr_array_add(bundles, bundle);
    }
    if (funclet)
        g_ptr_array_add(bundles, LLVMCreateOperandBundle("funclet", strlen("funclet"), &funclet, 1));
    return bundles;
}

LLVMValueRef writer_build_call(LlvmWriter *writer, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                               guint count, LLVMValueRef funclet)
{
    g_autoptr(GPtrArray) bundles = gather_bundles(NULL, NULL, funclet);
    return LLVMBuildCallWithOperandBundles(writer->builder, type, callee, arguments, count,
                                           (LLVMOperandBundleRef *)bundles->pdata, bundles->len, "");
}

static void copy_attributes(LLVMValueRef from, LLVMValueRef to, LLVMAttributeIndex index)
{
    guint count = LLVMGetCallSiteAttributeCount(from, index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetCallSiteAttributes(from, index, attributes);
    for (guint i = 0; i < count; i++)
        LLVMAddCallSiteAttribute(to, index, attributes[i]);
}

static LLVMValueRef build_like(LlvmWriter *writer, LLVMValueRef call, const GPtrArray *bundles)
{
    guint count = LLVMGetNumArgOperands(call);
    g_autofree LLVMValueRef *arguments = g_new(LLVMValueRef, count);
    for (guint i = 0; i < count; i++)
        arguments[i] = LLVMGetOperand(call, i);
    LLVMTypeRef type = LLVMGetCalledFunctionType(call);
    LLVMValueRef callee = LLVMGetCalledValue(call);
    LLVMOperandBundleRef *list = (LLVMOperandBundleRef *)bundles->pdata;
    if (LLVMIsAInvokeInst(call))
        return LLVMBuildInvokeWithOperandBundles(writer->builder, type, callee, arguments, count,
                                                 LLVMGetNormalDest(call), LLVMGetUnwindDest(call), list, bundles->len,
                                                 "");
    LLVMValueRef copy =
        LLVMBuildCallWithOperandBundles(writer->builder, type, callee, arguments, count, list, bundles->len, "");
    LLVMSetTailCallKind(copy, LLVMGetTailCallKind(call));
    return copy;
}

LLVMValueRef writer_rebuild_call(LlvmWriter *writer, LLVMValueRef call, const char *tag, LLVMValueRef funclet)
{
    g_autoptr(GPtrArray) bundles = gather_bundles(call, tag, funclet);
    LLVMValueRef copy = build_like(writer, call, bundles);
    gsize length = 0;
    const char *name = LLVMGetValueName2(call, &length);
    // The original still holds the name, so LLVM makes it unique as its own pass would.
    LLVMSetValueName2(copy, name, length);
    LLVMSetInstructionCallConv(copy, LLVMGetInstructionCallConv(call));
    LLVMInstructionSetDebugLoc(copy, LLVMInstructionGetDebugLoc(call));
    copy_attributes(call, copy, LLVMAttributeFunctionIndex);
    for (guint index = LLVMAttributeReturnIndex; index <= LLVMGetNumArgOperands(call); index++)
        copy_attributes(call, copy, index);
    return copy;
}

void writer_copy_metadata(const LlvmWriter *writer, LLVMValueRef from, LLVMValueRef to)
{
    gsize count = 0;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(from, &count);
    for (guint i = 0; i < count; i++)
        LLVMSetMetadata(to, LLVMValueMetadataEntriesGetKind(entries, i),
                        LLVMMetadataAsValue(writer->context, LLVMValueMetadataEntriesGetMetadata(entries, i)));
    LLVMDisposeValueMetadataEntries(entries);
}

guint writer_attached_index(LLVMValueRef call)
{
    guint index = LLVMGetNumArgOperands(call);
    for (guint i = 0; i < LLVMGetNumOperandBundles(call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        gsize length = 0;
        bool found = strcmp(LLVMGetOperandBundleTag(bundle, &length), WRITER_ATTACHED_CALL) == 0;
        guint count = LLVMGetNumOperandBundleArgs(bundle);
        LLVMDisposeOperandBundle(bundle);
        if (found)
            return index;
        index += count;
    }
    return G_MAXUINT;
}
