// Reads the metadata that ARC rules and alias analysis look at, and source locations.
#include "core/llvm/reader-private.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static unsigned metadata_kind(const Reader *reader, const char *name)
{
    return LLVMGetMDKindIDInContext(reader->context, name, strlen(name));
}

static IrNodeId enrol_node(Reader *reader, LLVMValueRef node)
{
    gpointer id = NULL;
    if (!g_hash_table_lookup_extended(reader->node_ids, node, NULL, &id)) {
        id = GUINT_TO_POINTER(reader->reading->nodes->len);
        g_hash_table_insert(reader->node_ids, node, id);
        g_ptr_array_add(reader->reading->nodes, node);
    }
    return (IrNodeId)GPOINTER_TO_INT(id);
}

void reader_learn_metadata(Reader *reader)
{
    reader->metadata.imprecise = metadata_kind(reader, "clang.imprecise_release");
    reader->metadata.tbaa = metadata_kind(reader, "tbaa");
    reader->metadata.scopes = metadata_kind(reader, "alias.scope");
    reader->metadata.noalias_scopes = metadata_kind(reader, "noalias");
    enrol_node(reader, LLVMMetadataAsValue(reader->context, LLVMMDNodeInContext2(reader->context, NULL, 0)));
}

static void read_node(Reader *reader, LLVMValueRef node)
{
    IrRange range = {reader->module->node_operands->len, LLVMGetMDNodeNumOperands(node)};
    for (guint i = 0; i < range.count; i++) {
        LLVMValueRef source = LLVMGetOperand(node, i);
        IrNodeOperand operand = {.node = LLVMIsAMDNode(source) ? enrol_node(reader, source) : IR_NO_NODE};
        if (LLVMIsAConstantInt(source) && LLVMGetTypeKind(LLVMTypeOf(source)) == LLVMIntegerTypeKind &&
            LLVMGetIntTypeWidth(LLVMTypeOf(source)) <= 64) {
            operand.is_integer = true;
            operand.integer = (gint64)LLVMConstIntGetZExtValue(source);
        }
        g_array_append_val(reader->module->node_operands, operand);
    }
    g_array_append_val(reader->module->nodes, range);
}

static IrNodeId attached_node(Reader *reader, LLVMValueRef instruction, unsigned kind)
{
    LLVMValueRef node = LLVMGetMetadata(instruction, kind);
    if (!node)
        return IR_NO_NODE;
    IrNodeId id = enrol_node(reader, node);
    while (reader->module->nodes->len < reader->reading->nodes->len)
        read_node(reader, g_ptr_array_index(reader->reading->nodes, reader->module->nodes->len));
    return id;
}

static IrNodeOperand node_operand(const IrModule *module, IrNodeId node, guint index)
{
    IrRange range = node == IR_NO_NODE ? (IrRange){0} : g_array_index(module->nodes, IrRange, node);
    if (index >= range.count)
        return (IrNodeOperand){.node = IR_NO_NODE};
    return g_array_index(module->node_operands, IrNodeOperand, range.first + index);
}

// The flag follows the offset, or the size in the format whose type nodes start with their parent.
static bool is_immutable_tag(const IrModule *module, IrNodeId tag)
{
    bool has_size = node_operand(module, node_operand(module, tag, 1).node, 0).node != IR_NO_NODE;
    return node_operand(module, tag, has_size ? 4 : 3).integer & 1;
}

void reader_read_metadata(Reader *reader, LLVMValueRef instruction, IrValue *value)
{
    if (!LLVMHasMetadata(instruction))
        return;
    if (value->runtime != IR_RUNTIME_NONE)
        value->imprecise = attached_node(reader, instruction, reader->metadata.imprecise);
    value->tbaa = attached_node(reader, instruction, reader->metadata.tbaa);
    value->scopes = attached_node(reader, instruction, reader->metadata.scopes);
    value->noalias_scopes = attached_node(reader, instruction, reader->metadata.noalias_scopes);
    if (is_immutable_tag(reader->module, value->tbaa))
        value->flags |= IR_IMMUTABLE_TBAA;
}

static IrText file_path(Reader *reader, LLVMMetadataRef file)
{
    unsigned length = 0;
    const char *bytes = LLVMDIFileGetFilename(file, &length);
    g_autofree char *name = g_strndup(length ? bytes : "", length);
    bytes = LLVMDIFileGetDirectory(file, &length);
    g_autofree char *folder = g_strndup(length ? bytes : "", length);
    g_autofree char *path = g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
    return reader_add_string(reader, path);
}

static IrText scope_file(Reader *reader, LLVMMetadataRef scope)
{
    LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
    gpointer path = NULL;
    if (file && !g_hash_table_lookup_extended(reader->files, file, NULL, &path)) {
        path = GINT_TO_POINTER(file_path(reader, file));
        g_hash_table_insert(reader->files, file, path);
    }
    return (IrText)GPOINTER_TO_INT(path);
}

IrLocation reader_instruction_location(Reader *reader, LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (!location)
        return (IrLocation){0};
    bool inlined = LLVMDILocationGetInlinedAt(location) != NULL;
    while (LLVMDILocationGetInlinedAt(location))
        location = LLVMDILocationGetInlinedAt(location);
    return (IrLocation){scope_file(reader, LLVMDILocationGetScope(location)), LLVMDILocationGetLine(location),
                        LLVMDILocationGetColumn(location), inlined};
}

IrLocation reader_function_location(Reader *reader, LLVMValueRef function)
{
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    if (!subprogram)
        return (IrLocation){0};
    return (IrLocation){.file = scope_file(reader, subprogram), .line = LLVMDISubprogramGetLine(subprogram)};
}
