// Reads a call, invoke or callbr: what its site, its callee and its bundles say together.
#include "core/llvm/reader-private.h"

#include <string.h>

static bool is_tag(LLVMOperandBundleRef bundle, const char *wanted)
{
    gsize length = 0;
    const char *tag = LLVMGetOperandBundleTag(bundle, &length);
    return length == strlen(wanted) && memcmp(tag, wanted, length) == 0;
}

static IrMemory bundle_memory(LLVMOperandBundleRef bundle)
{
    if (is_tag(bundle, "funclet") || is_tag(bundle, "deopt"))
        return IR_MEMORY_READ;
    bool harmless = is_tag(bundle, "kcfi") || is_tag(bundle, "ptrauth") || is_tag(bundle, "convergencectrl") ||
                    is_tag(bundle, "deactivation-symbol");
    return harmless ? IR_MEMORY_NONE : IR_MEMORY_ANY;
}

static void read_bundle(Reader *reader, LLVMOperandBundleRef bundle, IrValue *value)
{
    guint count = LLVMGetNumOperandBundleArgs(bundle);
    LLVMValueRef only = count == 1 ? LLVMGetOperandBundleArgAtIndex(bundle, 0) : NULL;
    if (LLVMIsAFunction(only) && is_tag(bundle, "clang.arc.attachedcall")) {
        value->flags |= IR_ATTACHED_CALL;
        value->attached = reader_value_id(reader, only);
        value->attached_runtime = READER_VALUE(reader, value->attached)->runtime;
        return;
    }
    for (guint i = 0; i < count; i++) {
        IrUse *use = reader_add_operand(reader, value, LLVMGetOperandBundleArgAtIndex(bundle, i));
        if (is_tag(bundle, "deopt") || value->intrinsic == IR_INTRINSIC_ASSUME)
            use->attributes = IR_ARGUMENT_NO_CAPTURE | IR_ARGUMENT_NO_WRITE;
        if (i == 0 && count == 2 && is_tag(bundle, "separate_storage"))
            use->attributes |= IR_ARGUMENT_SEPARATE;
        if (is_tag(bundle, "funclet"))
            value->funclet = use->value;
    }
}

// Returns what they add to the callee's memory effects.
static IrMemory read_bundles(Reader *reader, LLVMValueRef call, IrValue *value)
{
    IrMemory added = IR_MEMORY_NONE;
    for (guint i = 0, count = LLVMGetNumOperandBundles(call); i < count; i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        read_bundle(reader, bundle, value);
        added |= bundle_memory(bundle);
        LLVMDisposeOperandBundle(bundle);
    }
    return value->intrinsic == IR_INTRINSIC_ASSUME ? IR_MEMORY_NONE : added;
}

static bool is_volatile_transfer(LLVMValueRef call)
{
    enum { VOLATILE_ARGUMENT = 3 };
    if (!LLVMIsAMemIntrinsic(call) || LLVMGetNumArgOperands(call) <= VOLATILE_ARGUMENT)
        return false;
    return !LLVMIsNull(LLVMGetOperand(call, VOLATILE_ARGUMENT));
}

// `inherited` has the flags that the callee's own attributes can still vouch for.
static void read_arguments(Reader *reader, LLVMValueRef call, const ReaderConstant *callee, IrArgumentFlags inherited,
                           const IrValue *value)
{
    for (guint i = 0; i < value->n_arguments; i++) {
        IrArgumentFlags flags = reader_attributes(reader, call, i + 1).argument;
        if (callee && i < callee->n_parameters) {
            IrArgumentFlags declared = callee->attributes[i + 1].argument;
            flags |= declared & inherited & IR_ARGUMENT_BYVAL ? declared : declared & inherited;
        }
        g_array_index(reader->function->uses, IrUse, value->operands + i).attributes = flags;
    }
}

static void read_result(Reader *reader, LLVMValueRef call, const ReaderConstant *callee, IrValue *value)
{
    ReaderAttributes result = reader_attributes(reader, call, LLVMAttributeReturnIndex);
    if (callee && !(value->flags & IR_MISMATCHED)) {
        const ReaderAttributes *declared = &callee->attributes[LLVMAttributeReturnIndex];
        result.flags |= declared->flags;
        result.dereferenceable = MAX(result.dereferenceable, declared->dereferenceable);
        result.dereferenceable_or_null = MAX(result.dereferenceable_or_null, declared->dereferenceable_or_null);
    }
    value->flags |= result.flags & IR_NOALIAS;
    value->number = reader_dereferenceable(reader, &result);
    value->flags |= value->number > 0 ? IR_DEREFERENCEABLE : 0;
}

// allocsize names one argument in its high half, and in its low half another to multiply by, or none.
static void read_allocation_size(const Reader *reader, guint64 size_arguments, IrValue *value)
{
    gint64 size = 1;
    for (guint half = 0; half < 2; half++) {
        guint32 index = (guint32)(size_arguments >> (half * 32));
        if (index == G_MAXUINT32)
            continue;
        const IrValue *factor =
            index < value->n_arguments
                ? READER_VALUE(reader, ir_use(reader->function, value->operands + (int)index)->value)
                : NULL;
        if (!factor || factor->kind != IR_INTEGER || factor->number < 0 ||
            __builtin_mul_overflow(size, factor->number, &size))
            return;
    }
    if (size >= value->number) {
        value->flags = (value->flags & ~(size > value->number ? IR_DEREFERENCEABLE : 0)) | IR_ALLOCATION_SIZE;
        value->number = size;
    }
}

static IrArgumentFlags inherited_flags(const IrValue *value, IrMemory bundles)
{
    if (value->flags & IR_MISMATCHED)
        return IR_ARGUMENT_NO_CAPTURE;
    return IR_ARGUMENT_RETURNED | IR_ARGUMENT_NO_CAPTURE | IR_ARGUMENT_RESULT_CAPTURES | IR_ARGUMENT_BYVAL |
           (bundles & IR_MEMORY_WRITE ? 0 : IR_ARGUMENT_NO_WRITE);
}

void reader_read_call(Reader *reader, LLVMValueRef call, IrValue *value)
{
    const IrFlags promises = IR_NOUNWIND | IR_WILLRETURN | IR_ALLOCATES | IR_RETURNS_TWICE;
    LLVMValueRef called = LLVMGetCalledValue(call);
    const ReaderConstant *callee = LLVMIsAFunction(called) ? reader_constant(reader, called) : NULL;
    if (callee && LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(called)) {
        value->flags |= IR_MISMATCHED;
    } else if (callee) {
        value->intrinsic = callee->value.intrinsic;
        value->runtime = value->opcode == IR_OP_CALL ? callee->value.runtime : IR_RUNTIME_NONE;
    }
    if (value->opcode == IR_OP_CALL)
        value->tail = (IrTail)LLVMGetTailCallKind(call);

    value->n_arguments = LLVMGetNumArgOperands(call);
    for (guint i = 0; i < value->n_arguments; i++)
        reader_add_operand(reader, value, LLVMGetOperand(call, i));
    IrMemory added = read_bundles(reader, call, value);
    if (value->intrinsic != IR_INTRINSIC_NONE && is_volatile_transfer(call)) {
        value->flags |= IR_VOLATILE;
        added |= IR_MEMORY_INACCESSIBLE;
    }

    ReaderAttributes site = reader_attributes(reader, call, LLVMAttributeFunctionIndex);
    value->memory = site.memory & (callee ? callee->value.memory | added : IR_MEMORY_ANY);
    value->flags |= (site.flags | (callee ? callee->value.flags : 0)) & promises;
    value->flags |= site.flags & IR_NOUNWIND ? IR_NOUNWIND_HERE : 0;
    if (value->type == IR_TYPE_POINTER)
        read_result(reader, call, callee, value);
    guint64 size_arguments = site.size_arguments || !callee ? site.size_arguments : callee->size_arguments;
    if (size_arguments && (value->flags & IR_NOALIAS))
        read_allocation_size(reader, size_arguments, value);
    if (value->intrinsic == IR_INTRINSIC_MASKED_STORE && value->n_arguments > 0)
        reader_size_access(reader, LLVMTypeOf(LLVMGetOperand(call, 0)), value);
    if (value->runtime == IR_RUNTIME_NONE) {
        reader_add_operand(reader, value, called);
        read_arguments(reader, call, callee, inherited_flags(value, added & ~IR_MEMORY_INACCESSIBLE), value);
    }
}
