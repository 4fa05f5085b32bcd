// Reads globals and other constants, and gives symbols to those that functions can share.
#include "core/llvm/globals.h"
#include "core/llvm/module.h"
#include "core/llvm/reader-private.h"

#include <string.h>

// By what follows "llvm.". The first match decides; ".p" starts a pointer type, which the longer names lack there.
static const struct {
    const char *prefix;
    IrIntrinsic group;
} intrinsics[] = {
    {"aarch64.irg.sp", IR_INTRINSIC_OTHER},
    {"aarch64.irg", IR_INTRINSIC_SAME_BASE},
    {"aarch64.tagp", IR_INTRINSIC_SAME_BASE},
    {"addressofreturnaddress", IR_INTRINSIC_INERT},
    {"adjust.trampoline", IR_INTRINSIC_INERT},
    {"assume", IR_INTRINSIC_ASSUME},
    {"dbg.", IR_INTRINSIC_INERT},
    {"eh.dwarf.cfa", IR_INTRINSIC_INERT},
    {"eh.return.", IR_INTRINSIC_INERT},
    {"eh.sjlj.functioncontext", IR_INTRINSIC_INERT},
    {"eh.sjlj.lsda", IR_INTRINSIC_INERT},
    {"eh.typeid.for", IR_INTRINSIC_INERT},
    {"experimental.guard", IR_INTRINSIC_GUARD},
    {"frameaddress", IR_INTRINSIC_INERT},
    {"init.trampoline", IR_INTRINSIC_INERT},
    {"invariant.end", IR_INTRINSIC_INVARIANT_END},
    {"invariant.start", IR_INTRINSIC_INVARIANT_START},
    {"launder.invariant.group", IR_INTRINSIC_LAUNDER},
    {"lifetime.", IR_INTRINSIC_LIFETIME},
    {"masked.store.", IR_INTRINSIC_MASKED_STORE},
    {"memcpy.p", IR_INTRINSIC_MEMORY},
    {"memcpy.", IR_INTRINSIC_MEMORY_VARIANT},
    {"memmove.p", IR_INTRINSIC_MEMORY},
    {"memmove.", IR_INTRINSIC_MEMORY_VARIANT},
    {"memset.p", IR_INTRINSIC_MEMORY},
    {"memset.element", IR_INTRINSIC_MEMORY_VARIANT}, // LLVM does not read the size of memset.inline
    {"objectsize", IR_INTRINSIC_INERT},
    {"prefetch", IR_INTRINSIC_INERT},
    {"ptrmask", IR_INTRINSIC_SAME_BASE},
    {"returnaddress", IR_INTRINSIC_INERT},
    {"stackprotector", IR_INTRINSIC_INERT},
    {"stackrestore", IR_INTRINSIC_STACKRESTORE},
    {"stacksave", IR_INTRINSIC_STACKSAVE},
    {"strip.invariant.group", IR_INTRINSIC_STRIP},
    {"threadlocal.address", IR_INTRINSIC_THREAD_LOCAL},
    {"va_", IR_INTRINSIC_INERT},
};

// A module that declares one of these is worth contracting and expanding.
static const bool signals_arc[IR_RUNTIME_COUNT] = {
    [IR_RUNTIME_RETAIN] = true,          [IR_RUNTIME_RELEASE] = true,           [IR_RUNTIME_AUTORELEASE] = true,
    [IR_RUNTIME_RETAIN_RV] = true,       [IR_RUNTIME_RETAIN_BLOCK] = true,      [IR_RUNTIME_AUTORELEASE_RV] = true,
    [IR_RUNTIME_POOL_PUSH] = true,       [IR_RUNTIME_LOAD_WEAK] = true,         [IR_RUNTIME_LOAD_WEAK_RETAINED] = true,
    [IR_RUNTIME_DESTROY_WEAK] = true,    [IR_RUNTIME_INIT_WEAK] = true,         [IR_RUNTIME_COPY_WEAK] = true,
    [IR_RUNTIME_RETAINED_OBJECT] = true, [IR_RUNTIME_UNRETAINED_OBJECT] = true, [IR_RUNTIME_UNRETAINED_POINTER] = true,
    [IR_RUNTIME_ARC_USE] = true,         [IR_RUNTIME_NOOP_USE] = true,
};

static IrValueKind constant_kind(LLVMValueRef constant)
{
    switch (LLVMGetValueKind(constant)) {
    case LLVMConstantPointerNullValueKind:
        return IR_NULL;
    case LLVMUndefValueValueKind:
    case LLVMPoisonValueValueKind:
        return IR_UNDEF;
    case LLVMConstantIntValueKind: {
        LLVMTypeRef type = LLVMTypeOf(constant);
        return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64 ? IR_INTEGER : IR_DATA;
    }
    case LLVMGlobalVariableValueKind:
        return IR_VARIABLE;
    case LLVMFunctionValueKind:
        return IR_FUNCTION;
    case LLVMGlobalAliasValueKind:
        return IR_ALIAS;
    case LLVMConstantExprValueKind:
        return IR_EXPRESSION;
    default:
        if (!LLVMIsAConstant(constant))
            return IR_OPAQUE;
        return LLVMGetNumOperands(constant) > 0 ? IR_COMPOUND : IR_DATA;
    }
}

static void classify_intrinsic(Reader *reader, LLVMValueRef function, const char *name, IrValue *value)
{
    unsigned id = LLVMGetIntrinsicID(function);
    if (id == 0)
        return;
    if (g_str_has_prefix(name, IR_RUNTIME_PREFIX)) {
        // One that is declared wrongly may lack the operands that every user of the model counts on.
        if (LLVMGlobalGetValueType(function) == LLVMIntrinsicGetType(reader->context, id, NULL, 0))
            value->runtime = ir_runtime_named(name + strlen(IR_RUNTIME_PREFIX));
        if (signals_arc[value->runtime])
            reader->module->info.flags |= IR_MODULE_DECLARES_ARC;
        return;
    }
    value->intrinsic = IR_INTRINSIC_OTHER;
    for (guint i = 0; i < G_N_ELEMENTS(intrinsics); i++) {
        if (g_str_has_prefix(name + strlen("llvm."), intrinsics[i].prefix)) {
            value->intrinsic = intrinsics[i].group;
            return;
        }
    }
}

static void read_callee(Reader *reader, LLVMValueRef function, const IrSymbol *symbol, ReaderConstant *constant)
{
    ReaderAttributes own = reader_attributes(reader, function, LLVMAttributeFunctionIndex);
    constant->value.flags |= own.flags;
    constant->value.memory = own.memory;
    constant->size_arguments = own.size_arguments;
    classify_intrinsic(reader, function, ir_text(reader->module, symbol->name), &constant->value);

    constant->n_parameters = LLVMCountParams(function);
    constant->attributes = g_new(ReaderAttributes, constant->n_parameters + 1);
    for (guint index = LLVMAttributeReturnIndex; index <= constant->n_parameters; index++)
        constant->attributes[index] = reader_attributes(reader, function, index);
}

static IrText read_string(Reader *reader, LLVMValueRef array)
{
    gsize size = 0;
    const char *bytes = LLVMGetRawDataValues(array, &size);
    if (LLVMIsConstantString(array))
        return strnlen(bytes, size) + 1 == size ? ir_module_add_text(reader->module, bytes, size - 1) : IR_NO_TEXT;
    if (LLVMGetElementType(LLVMTypeOf(array)) != LLVMInt16TypeInContext(reader->context))
        return IR_NO_TEXT;
    g_autofree gunichar2 *units = g_memdup2(bytes, size);
    g_autofree char *text = g_utf16_to_utf8(units, (glong)(size / sizeof *units), NULL, NULL, NULL);
    return reader_add_string(reader, text);
}

static void read_variable(Reader *reader, LLVMValueRef variable, IrSymbol *symbol, IrValue *value)
{
    LLVMValueRef initializer = LLVMGetInitializer(variable);
    if (LLVMIsGlobalConstant(variable))
        symbol->flags |= IR_SYMBOL_CONSTANT;
    if (llvm_variable_has_attribute(variable, "objc_arc_inert"))
        symbol->flags |= IR_SYMBOL_INERT;
    if (!initializer || (symbol->flags & IR_SYMBOL_INTERPOSABLE))
        value->flags |= IR_UNKNOWN_SIZE;
    else
        reader_size_allocation(reader, LLVMGlobalGetValueType(variable), NULL, value);
    if (LLVMIsAConstantDataArray(initializer))
        symbol->string = read_string(reader, initializer);
    if (initializer && constant_kind(initializer) == IR_INTEGER && LLVMConstIntGetZExtValue(initializer) <= G_MAXUINT32)
        symbol->integer = LLVMConstIntGetZExtValue(initializer);
}

static bool is_interposable(const Reader *reader, LLVMValueRef global)
{
    switch (LLVMGetLinkage(global)) {
    case LLVMWeakAnyLinkage:
    case LLVMLinkOnceAnyLinkage:
    case LLVMCommonLinkage:
    case LLVMExternalWeakLinkage:
        return true;
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage:
        return false;
    default:
        return reader->semantic_interposition && LLVMGetVisibility(global) == LLVMDefaultVisibility &&
               !llvm_is_dso_local(global);
    }
}

static void add_symbol(Reader *reader, LLVMValueRef source, ReaderConstant *constant)
{
    IrValue *value = &constant->value;
    IrSymbol symbol = {.kind = value->kind, .body = IR_NO_FUNCTION};
    value->symbol = (IrSymbolId)reader->symbols->len;
    if (LLVMIsAGlobalValue(source)) {
        gsize length = 0;
        const char *name = LLVMGetValueName2(source, &length);
        symbol.name = ir_module_add_text(reader->module, name, length);
        symbol.flags = is_interposable(reader, source) ? IR_SYMBOL_INTERPOSABLE : 0;
    }
    if (value->kind == IR_VARIABLE || value->kind == IR_FUNCTION)
        symbol.section = reader_add_string(reader, LLVMGetSection(source));
    if (value->kind == IR_FUNCTION && llvm_is_assumed(source))
        symbol.flags |= IR_SYMBOL_ASSUMED;
    if (value->kind == IR_VARIABLE)
        read_variable(reader, source, &symbol, value);
    if (value->kind == IR_FUNCTION)
        read_callee(reader, source, &symbol, constant);
    g_ptr_array_add(reader->symbols, source);
    g_array_append_val(reader->module->symbols, symbol);
}

static bool has_symbol(IrValueKind kind)
{
    return kind >= IR_VARIABLE && kind <= IR_COMPOUND;
}

ReaderConstant *reader_constant(Reader *reader, LLVMValueRef source)
{
    ReaderConstant *constant = g_hash_table_lookup(reader->constants, source);
    if (constant)
        return constant;
    constant = g_new0(ReaderConstant, 1);
    g_hash_table_insert(reader->constants, source, constant);
    constant->function = IR_NO_FUNCTION;

    IrValue *value = &constant->value;
    *value = reader_typed_value(constant_kind(source), LLVMTypeOf(source));
    if (value->kind == IR_INTEGER)
        value->number = LLVMConstIntGetSExtValue(source);
    if (value->kind == IR_EXPRESSION)
        value->opcode = reader_opcode(LLVMGetConstOpcode(source));
    if (has_symbol(value->kind))
        add_symbol(reader, source, constant);
    return constant;
}

void reader_constant_free(ReaderConstant *constant)
{
    g_free(constant->attributes);
    g_free(constant);
}

static void read_list(Reader *reader, LLVMValueRef first, LLVMValueRef (*next)(LLVMValueRef))
{
    for (LLVMValueRef global = first; global; global = next(global)) {
        ReaderConstant *constant = reader_constant(reader, global);
        if (reader->options.with_text)
            constant->value.name = reader_spell_constant(reader, global);
    }
}

// In the order in which LLVM prints them and numbers those without a name.
void reader_read_globals(Reader *reader)
{
    LLVMModuleRef source = reader->reading->source;
    read_list(reader, LLVMGetFirstGlobal(source), LLVMGetNextGlobal);
    read_list(reader, LLVMGetFirstGlobalAlias(source), LLVMGetNextGlobalAlias);
    read_list(reader, LLVMGetFirstGlobalIFunc(source), LLVMGetNextGlobalIFunc);
    read_list(reader, LLVMGetFirstFunction(source), LLVMGetNextFunction);
}

// The loop also reaches the symbols that it adds.
void reader_read_symbol_operands(Reader *reader)
{
    GArray *links = reader->module->symbol_links;
    for (guint id = 0; id < reader->symbols->len; id++) {
        LLVMValueRef user = g_ptr_array_index(reader->symbols, id);
        guint first = links->len;
        for (int i = 0; i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef operand = LLVMGetOperand(user, i);
            if (operand && has_symbol(constant_kind(operand)))
                g_array_append_val(links, reader_constant(reader, operand)->value.symbol);
        }
        g_array_index(reader->module->symbols, IrSymbol, id).operands = (IrRange){first, links->len - first};
    }
}
