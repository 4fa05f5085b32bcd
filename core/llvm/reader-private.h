// What the parts of the reader share.
#pragma once

#include "core/llvm/reader.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

// What the attributes in one position (function, result or parameter) say.
typedef struct {
    IrFlags flags;
    IrArgumentFlags argument;
    IrFunctionFlags function;
    IrMemory memory;
    gint64 dereferenceable;
    gint64 dereferenceable_or_null;
    guint64 size_arguments; // allocsize, as LLVM packs it; or 0
} ReaderAttributes;

// A value from outside the functions: a constant, inline assembly or metadata. Each is examined once.
typedef struct {
    IrValue value;
    IrFunctionId function;        // the last one to use it
    IrValueId id;                 // its id there
    ReaderAttributes *attributes; // of a function: its result's, then each parameter's
    guint n_parameters;
    guint64 size_arguments; // of a function, as in ReaderAttributes
} ReaderConstant;

typedef struct {
    LlvmReadOptions options;
    LlvmReading *reading;
    IrModule *module;
    LLVMContextRef context;
    LLVMTargetDataRef layout;

    guint8 *attribute_rows; // by LLVM's attribute kind
    struct {
        unsigned imprecise, tbaa, scopes, noalias_scopes;
    } metadata;

    GHashTable *constants; // LLVMValueRef to ReaderConstant
    GPtrArray *symbols;    // LLVMValueRef, by IrSymbolId
    GHashTable *node_ids;  // LLVMValueRef to IrNodeId
    GHashTable *fixed;     // LLVMTypeRef to whether its size is a plain number
    GHashTable *files;     // LLVMMetadataRef to IrText
    bool semantic_interposition;
    guint32 n_unnamed_globals;

    char *printed;      // the whole module, when needed
    const char *unread; // its part after the last function that was read
    GString *spelling;  // of the latest name

    // The function being read. Its arrays serve every function in turn, so that they seldom have to grow.
    IrFunctionId id;
    IrFunction *function;
    GPtrArray *values;  // LLVMValueRef, by IrValueId
    GPtrArray *blocks;  // LLVMBasicBlockRef, by IrBlockId
    GHashTable *locals; // instructions, parameters and blocks to their ids
} Reader;

#define READER_VALUE(reader, id) (&g_array_index((reader)->function->values, IrValue, id))

// reader-attributes.c
void reader_learn_attributes(Reader *reader);
// `holder` is a function or a call.
ReaderAttributes reader_attributes(Reader *reader, LLVMValueRef holder, LLVMAttributeIndex index);
gint64 reader_dereferenceable(const Reader *reader, const ReaderAttributes *attributes);

// reader-call.c
void reader_read_call(Reader *reader, LLVMValueRef call, IrValue *value);

// reader-constants.c
void reader_read_globals(Reader *reader);
ReaderConstant *reader_constant(Reader *reader, LLVMValueRef source);
void reader_constant_free(ReaderConstant *constant);
void reader_read_symbol_operands(Reader *reader);

// reader-function.c
void reader_read_function(Reader *reader, LLVMValueRef source);
// The id in the function being read. A constant gets one on first use, which may move the function's values.
IrValueId reader_value_id(Reader *reader, LLVMValueRef source);
IrBlockId reader_block_id(const Reader *reader, LLVMBasicBlockRef block);

// reader-instruction.c
IrValue reader_typed_value(IrValueKind kind, LLVMTypeRef type);
IrOpcode reader_opcode(LLVMOpcode opcode);
// Adds an operand to `user`, which is the value being read.
IrUse *reader_add_operand(Reader *reader, IrValue *user, LLVMValueRef operand);
// For an instruction, a constant expression or an alias.
void reader_read_operation(Reader *reader, IrValueId id);

// reader-metadata.c
void reader_learn_metadata(Reader *reader);
void reader_read_metadata(Reader *reader, LLVMValueRef instruction, IrValue *value);
IrLocation reader_instruction_location(Reader *reader, LLVMValueRef instruction);
IrLocation reader_function_location(Reader *reader, LLVMValueRef function);

// reader-sizes.c
bool reader_has_fixed_size(Reader *reader, LLVMTypeRef type);
// Each sets `number`, or IR_UNKNOWN_SIZE.
void reader_size_access(Reader *reader, LLVMTypeRef type, IrValue *value);
void reader_size_allocation(Reader *reader, LLVMTypeRef type, LLVMValueRef count, IrValue *value);
void reader_size_gep(Reader *reader, LLVMValueRef gep, IrValue *value);

// reader-target.c
void reader_read_target(Reader *reader);

// reader-text.c
IrText reader_add_string(Reader *reader, const char *string);
IrText reader_spell_constant(Reader *reader, LLVMValueRef constant);
// Names, instruction text and the signature of the function being read.
void reader_print_module(Reader *reader);
void reader_read_text(Reader *reader);

// reader-variables.c
// Sets `role` and `variable` in the function being read, once it is linked.
void reader_read_variables(Reader *reader);
