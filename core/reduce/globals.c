// Mutations of what surrounds the function.
#include "core/reduce/mutations.h"

#include <llvm-c/Comdat.h>

static bool is_reduced(LLVMValueRef global)
{
    return global == LLVMGetNamedFunction(LLVMGetGlobalParent(global), REDUCE_FUNCTION);
}

void reduce_make_external(LLVMValueRef global)
{
    if (LLVMIsAFunction(global) && LLVMHasPersonalityFn(global))
        LLVMSetPersonalityFn(global, NULL);
    LLVMSetLinkage(global, LLVMExternalLinkage);
    LLVMSetComdat(global, NULL);
    LLVMGlobalClearMetadata(global);
}

bool reduce_drop_definition(LLVMValueRef global, G_GNUC_UNUSED guint variant)
{
    if (LLVMIsDeclaration(global) || is_reduced(global))
        return false;
    if (LLVMIsAFunction(global)) {
        g_autoptr(GPtrArray) blocks = g_ptr_array_new();
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(global); block; block = LLVMGetNextBasicBlock(block))
            g_ptr_array_add(blocks, block);
        reduce_delete_blocks(blocks);
    } else {
        LLVMSetInitializer(global, NULL);
    }
    reduce_make_external(global);
    return true;
}

static bool drop_attributes_at(LLVMValueRef function, LLVMAttributeIndex index)
{
    guint count = LLVMGetAttributeCountAtIndex(function, index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(function, index, attributes);
    for (guint i = 0; i < count; i++) {
        unsigned length = 0;
        const char *kind =
            LLVMIsStringAttribute(attributes[i]) ? LLVMGetStringAttributeKind(attributes[i], &length) : NULL;
        if (kind)
            LLVMRemoveStringAttributeAtIndex(function, index, kind, length);
        else
            LLVMRemoveEnumAttributeAtIndex(function, index, LLVMGetEnumAttributeKind(attributes[i]));
    }
    return count > 0;
}

// Variant 1 drops only the personality, which a function with landing pads must keep.
bool reduce_drop_attributes(LLVMValueRef global, guint variant)
{
    if (!LLVMIsAFunction(global) || LLVMGetIntrinsicID(global))
        return false;
    if (variant == 1) {
        bool had = LLVMHasPersonalityFn(global);
        if (had)
            LLVMSetPersonalityFn(global, NULL);
        return had;
    }
    LLVMSetUnnamedAddress(global, LLVMNoUnnamedAddr);
    bool changed = drop_attributes_at(global, LLVMAttributeFunctionIndex);
    for (guint index = LLVMAttributeReturnIndex; index <= LLVMCountParams(global); index++)
        changed |= drop_attributes_at(global, index);
    return changed;
}

// A constant that nothing uses still counts as a use of its operands.
static bool is_used(LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAConstant(user) || LLVMIsAGlobalValue(user) || is_used(user))
            return true;
    }
    return false;
}

void reduce_delete_unused_globals(LlvmModule *module)
{
    for (LLVMValueRef next = LLVMGetFirstFunction(module); next;) {
        LLVMValueRef function = next;
        next = LLVMGetNextFunction(function);
        if (LLVMIsDeclaration(function) && !is_used(function))
            LLVMDeleteFunction(function);
    }
    for (LLVMValueRef next = LLVMGetFirstGlobal(module); next;) {
        LLVMValueRef variable = next;
        next = LLVMGetNextGlobal(variable);
        if (LLVMIsDeclaration(variable) && !is_used(variable))
            LLVMDeleteGlobal(variable);
    }
}
