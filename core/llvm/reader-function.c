// Reads one defined function: numbers its values and blocks, then reads operands and edges.
#include "core/ir/trim.h"
#include "core/llvm/globals.h"
#include "core/llvm/profile.h"
#include "core/llvm/reader-private.h"

static const char *const funclet_personalities[] = {
    "__CxxFrameHandler3",
    "__C_specific_handler",
    "_except_handler3",
    "_except_handler4",
    "ProcessCLRException",
    "__gxx_wasm_personality_v0",
    NULL,
};

static IrValueId add_value(Reader *reader, LLVMValueRef source, const IrValue *value)
{
    g_array_append_vals(reader->function->values, value, 1);
    g_ptr_array_add(reader->values, source);
    return (IrValueId)(reader->values->len - 1);
}

static void add_local(Reader *reader, LLVMValueRef source, const IrValue *value)
{
    IrValueId id = add_value(reader, source, value);
    if (LLVMGetFirstUse(source))
        g_hash_table_insert(reader->locals, source, GINT_TO_POINTER(id));
}

IrValueId reader_value_id(Reader *reader, LLVMValueRef source)
{
    if (LLVMIsAInstruction(source) || LLVMIsAArgument(source))
        return (IrValueId)GPOINTER_TO_INT(g_hash_table_lookup(reader->locals, source));
    ReaderConstant *constant = reader_constant(reader, source);
    if (constant->function != reader->id) {
        if (reader->options.with_text && constant->value.name == IR_NO_TEXT)
            constant->value.name = reader_spell_constant(reader, source);
        constant->function = reader->id;
        constant->id = add_value(reader, source, &constant->value);
    }
    return constant->id;
}

IrBlockId reader_block_id(const Reader *reader, LLVMBasicBlockRef block)
{
    return (IrBlockId)GPOINTER_TO_INT(g_hash_table_lookup(reader->locals, block));
}

static void number_instructions(Reader *reader, LLVMValueRef source)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(source); block; block = LLVMGetNextBasicBlock(block)) {
        IrBlockId id = (IrBlockId)reader->blocks->len;
        g_ptr_array_add(reader->blocks, block);
        g_hash_table_insert(reader->locals, block, GINT_TO_POINTER(id));
        for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each)) {
            IrValue value = reader_typed_value(IR_INSTRUCTION, LLVMTypeOf(each));
            value.opcode = reader_opcode(LLVMGetInstructionOpcode(each));
            value.block = id;
            if (LLVMGetFirstDbgRecord(each)) {
                value.flags |= IR_AFTER_DEBUG_RECORD;
                reader->function->info.flags |= IR_FUNCTION_DEBUG_RECORDS;
            }
            add_local(reader, each, &value);
        }
    }
    reader->function->info.n_loaded = reader->values->len;
}

static void number_parameters(Reader *reader, LLVMValueRef source, const ReaderConstant *self)
{
    for (guint i = 0; i < self->n_parameters; i++) {
        LLVMValueRef parameter = LLVMGetParam(source, i);
        IrValue value = reader_typed_value(IR_PARAMETER, LLVMTypeOf(parameter));
        value.flags |= self->attributes[i + 1].flags;
        value.number = reader_dereferenceable(reader, &self->attributes[i + 1]);
        add_local(reader, parameter, &value);
    }
    reader->function->info.n_parameters = self->n_parameters;
}

static IrEdgeKind edge_kind(LLVMValueRef terminator, guint index)
{
    switch (LLVMGetInstructionOpcode(terminator)) {
    case LLVMBr:
        if (!LLVMIsConditional(terminator))
            return IR_EDGE_PLAIN;
        return index == 0 ? IR_EDGE_TRUE : IR_EDGE_FALSE;
    case LLVMSwitch:
        return index == 0 ? IR_EDGE_DEFAULT : IR_EDGE_CASE;
    case LLVMInvoke:
        return index == 0 ? IR_EDGE_NORMAL : IR_EDGE_UNWIND;
    case LLVMCatchSwitch:
    case LLVMCleanupRet:
        return index == 0 && LLVMGetUnwindDest(terminator) ? IR_EDGE_UNWIND : IR_EDGE_PLAIN;
    default:
        return IR_EDGE_PLAIN;
    }
}

static void read_block(Reader *reader, IrBlockId id)
{
    GArray *edges = reader->function->edges;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(g_ptr_array_index(reader->blocks, id));
    IrBlock block = {.edges = (IrEdgeId)edges->len, .n_edges = terminator ? LLVMGetNumSuccessors(terminator) : 0};
    g_array_append_val(reader->function->blocks, block);
    for (guint i = 0; i < block.n_edges; i++) {
        IrEdge edge = {
            .from = id,
            .to = reader_block_id(reader, LLVMGetSuccessor(terminator, i)),
            .kind = edge_kind(terminator, i),
        };
        if (edge.kind == IR_EDGE_CASE && reader->options.with_text)
            edge.case_value = reader_spell_constant(reader, LLVMGetSwitchCaseValue(terminator, i));
        g_array_append_val(edges, edge);
    }
}

static bool uses_funclets(LLVMValueRef source)
{
    gsize length = 0;
    return LLVMHasPersonalityFn(source) &&
           g_strv_contains(funclet_personalities, LLVMGetValueName2(LLVMGetPersonalityFn(source), &length));
}

static bool may_be_replaced(LLVMValueRef source, const IrSymbol *symbol)
{
    LLVMLinkage linkage = LLVMGetLinkage(source);
    return (symbol->flags & IR_SYMBOL_INTERPOSABLE) || linkage == LLVMWeakODRLinkage ||
           linkage == LLVMLinkOnceODRLinkage || linkage == LLVMAvailableExternallyLinkage;
}

static bool is_discardable(LLVMValueRef source)
{
    LLVMLinkage linkage = LLVMGetLinkage(source);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage || linkage == LLVMLinkOnceAnyLinkage ||
           linkage == LLVMLinkOnceODRLinkage || linkage == LLVMAvailableExternallyLinkage;
}

static void read_profile(const Reader *reader, LLVMValueRef source)
{
    GArray *blocks = reader->function->blocks;
    g_autofree uint64_t *counts = g_new(uint64_t, blocks->len);
    llvm_block_counts(source, counts);
    for (guint i = 0; i < blocks->len; i++)
        g_array_index(blocks, IrBlock, i).count = counts[i];
    reader->function->info.flags |= IR_FUNCTION_PROFILED;
}

static void read_info(Reader *reader, LLVMValueRef source, IrSymbolId symbol)
{
    IrFunctionInfo *info = &reader->function->info;
    LLVMTypeRef type = LLVMGlobalGetValueType(source);
    info->symbol = symbol;
    info->flags = reader_attributes(reader, source, LLVMAttributeFunctionIndex).function;
    info->flags |= LLVMIsFunctionVarArg(type) ? IR_FUNCTION_VARIADIC : 0;
    info->flags |= LLVMGetTypeKind(LLVMGetReturnType(type)) == LLVMPointerTypeKind ? IR_FUNCTION_RETURNS_POINTER : 0;
    info->flags |= uses_funclets(source) ? IR_FUNCTION_FUNCLETS : 0;
    info->flags |= may_be_replaced(source, ir_symbol(reader->module, symbol)) ? IR_FUNCTION_INEXACT : 0;
    info->flags |= is_discardable(source) ? IR_FUNCTION_DISCARDABLE : 0;
    if (reader->options.invalid)
        info->invalid = reader_add_string(reader, g_hash_table_lookup(reader->options.invalid, source));
    if (reader->options.with_locations)
        info->location = reader_function_location(reader, source);
    g_array_index(reader->module->symbols, IrSymbol, symbol).body = reader->id;
}

static void start_function(Reader *reader)
{
    IrFunction *function = reader->function;
    reader->id = (IrFunctionId)reader->module->functions->len;
    function->info = (IrFunctionInfo){0};
    g_array_set_size(function->values, 0);
    g_array_set_size(function->uses, 0);
    g_array_set_size(function->blocks, 0);
    g_array_set_size(function->edges, 0);
    g_ptr_array_set_size(reader->values, 0);
    g_ptr_array_set_size(reader->blocks, 0);
    g_hash_table_remove_all(reader->locals);
}

void reader_read_function(Reader *reader, LLVMValueRef source)
{
    const ReaderConstant *self = reader_constant(reader, source);
    start_function(reader);
    read_info(reader, source, self->value.symbol);
    number_instructions(reader, source);
    number_parameters(reader, source, self);

    IrFunction *function = reader->function;
    LLVMTypeRef pointer = LLVMPointerTypeInContext(reader->context, 0);
    function->info.null_pointer = reader_value_id(reader, LLVMConstNull(pointer));
    function->info.poison_pointer = reader_value_id(reader, LLVMGetPoison(pointer));
    // The loop also reaches the constants that it adds.
    for (IrValueId id = 0; id < (IrValueId)reader->values->len; id++) {
        IrValueKind kind = READER_VALUE(reader, id)->kind;
        if (kind == IR_INSTRUCTION || kind == IR_EXPRESSION || kind == IR_ALIAS)
            reader_read_operation(reader, id);
    }
    for (IrBlockId id = 0; id < (IrBlockId)reader->blocks->len; id++)
        read_block(reader, id);

    ir_function_link(function);
    if (reader->options.with_text)
        reader_read_text(reader);
    if (reader->options.with_text && function->info.invalid == IR_NO_TEXT && llvm_has_profile(source))
        read_profile(reader, source);
    if (function->info.location.file != IR_NO_TEXT)
        reader_read_variables(reader);
    g_ptr_array_add(reader->module->functions, ir_function_copy(function));
    g_ptr_array_add(reader->reading->functions, source);
    if (reader->options.consumes) {
        llvm_free_blocks(source);
        ir_function_trim(reader->module->functions->pdata[reader->id]);
    } else {
        g_ptr_array_add(reader->reading->values, g_ptr_array_copy(reader->values, NULL, NULL));
    }
}
