// Sizes and offsets in bytes, by the module's data layout.
#include "core/llvm/reader-private.h"

static bool elements_have_fixed_size(Reader *reader, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return reader_has_fixed_size(reader, LLVMGetElementType(type));
    for (guint i = 0; i < LLVMCountStructElementTypes(type); i++)
        if (!reader_has_fixed_size(reader, LLVMStructGetTypeAtIndex(type, i)))
            return false;
    return true;
}

// LLVM aborts when asked for the size of any other type.
bool reader_has_fixed_size(Reader *reader, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMScalableVectorTypeKind || kind == LLVMTargetExtTypeKind)
        return false;
    if (kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind)
        return LLVMTypeIsSized(type);

    gpointer known = NULL;
    if (g_hash_table_lookup_extended(reader->fixed, type, NULL, &known))
        return known;
    bool fixed = LLVMTypeIsSized(type) && elements_have_fixed_size(reader, type);
    g_hash_table_insert(reader->fixed, type, GINT_TO_POINTER(fixed));
    return fixed;
}

static bool get_integer(LLVMValueRef value, gint64 *integer)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (!LLVMIsAConstantInt(value) || LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) > 64)
        return false;
    *integer = LLVMConstIntGetSExtValue(value);
    return true;
}

void reader_size_access(Reader *reader, LLVMTypeRef type, IrValue *value)
{
    if (reader_has_fixed_size(reader, type))
        value->number = (gint64)LLVMStoreSizeOfType(reader->layout, type);
    else
        value->flags |= IR_UNKNOWN_SIZE;
}

// `count` is NULL for one.
void reader_size_allocation(Reader *reader, LLVMTypeRef type, LLVMValueRef count, IrValue *value)
{
    gint64 times = 1;
    if (!reader_has_fixed_size(reader, type) || (count && !get_integer(count, &times)) || times < 0 ||
        __builtin_mul_overflow(LLVMABISizeOfType(reader->layout, type), times, &value->number))
        value->flags |= IR_UNKNOWN_SIZE;
}

// Adds an index that counts elements of `type`.
static bool add_element_index(Reader *reader, LLVMTypeRef type, LLVMValueRef index, IrUse *use, gint64 *offset)
{
    guint64 size = LLVMABISizeOfType(reader->layout, type);
    gint64 bytes = 0;
    if (get_integer(index, &bytes))
        return !__builtin_mul_overflow(bytes, size, &bytes) && !__builtin_add_overflow(*offset, bytes, offset);
    if (size > G_MAXINT32 || LLVMIsAConstantInt(index))
        return false;
    use->stride = (gint32)size;
    return true;
}

static bool add_indices(Reader *reader, LLVMValueRef gep, IrValue *value)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    if (!reader_has_fixed_size(reader, type))
        return false;
    for (guint i = 1; i < value->n_operands; i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            gint64 field = 0;
            if (!get_integer(index, &field) ||
                __builtin_add_overflow(value->number, LLVMOffsetOfElement(reader->layout, type, field), &value->number))
                return false;
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1)
            type = LLVMGetElementType(type);
        IrUse *use = &g_array_index(reader->function->uses, IrUse, value->operands + i);
        if (!add_element_index(reader, type, index, use, &value->number))
            return false;
    }
    return true;
}

static bool has_zero_indices(LLVMValueRef gep)
{
    for (int i = 1; i < LLVMGetNumOperands(gep); i++)
        if (!LLVMIsAConstantInt(LLVMGetOperand(gep, i)) || !LLVMIsNull(LLVMGetOperand(gep, i)))
            return false;
    return true;
}

void reader_size_gep(Reader *reader, LLVMValueRef gep, IrValue *value)
{
    LLVMGEPNoWrapFlags promises = LLVMGEPGetNoWrapFlags(gep);
    value->flags |= (promises & LLVMGEPFlagInBounds ? IR_IN_BOUNDS : 0) |
                    (promises & LLVMGEPFlagNUSW ? IR_NO_SIGNED_WRAP : 0) |
                    (promises & LLVMGEPFlagNUW ? IR_NO_UNSIGNED_WRAP : 0);
    if (has_zero_indices(gep))
        value->flags |= IR_ZERO_INDICES;
    else if (!add_indices(reader, gep, value))
        value->flags |= IR_UNKNOWN_SIZE;
}
