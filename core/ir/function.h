// A defined function: values, blocks and edges in flat arrays. Pointers into them last until the next edit.
#pragma once

#include "core/ir/value.h"

typedef enum IR_SMALL {
    IR_EDGE_PLAIN,
    IR_EDGE_TRUE,
    IR_EDGE_FALSE,
    IR_EDGE_DEFAULT,
    IR_EDGE_CASE,
    IR_EDGE_NORMAL,
    IR_EDGE_UNWIND,
} IrEdgeKind;

typedef struct {
    IrBlockId from;
    IrBlockId to;
    IrEdgeId next_incoming;
    IrEdgeKind kind;
    IrText case_value;
} IrEdge;

typedef struct {
    IrText name; // its label without % or colon; see ir_print_block_name()
    IrValueId first;
    IrValueId last;
    IrBlockId next; // in layout order
    IrEdgeId edges; // the first successor; the others follow it in LLVM's order
    guint32 n_edges;
    IrEdgeId first_incoming;
    guint32 n_incoming;
    IrEdgeId split; // the edge that this block was made to split, which now leads here
    guint64 count;  // how often it ran, in a function with IR_FUNCTION_PROFILED
} IrBlock;

typedef enum {
    IR_FUNCTION_OPTNONE = 1 << 0,
    IR_FUNCTION_VARIADIC = 1 << 1,
    IR_FUNCTION_RETURNS_POINTER = 1 << 2,
    IR_FUNCTION_FUNCLETS = 1 << 3,    // has a funclet-style personality
    IR_FUNCTION_NULL_VALID = 1 << 4,  // null_pointer_is_valid
    IR_FUNCTION_INEXACT = 1 << 5,     // the linker may choose another body
    IR_FUNCTION_NO_RETURNED = 1 << 6, // optimized by an LLVM whose runtime intrinsics have no `returned` parameter
    IR_FUNCTION_DEBUG_RECORDS = 1 << 7,
    IR_FUNCTION_PROFILED = 1 << 8,    // has profile data
    IR_FUNCTION_DISCARDABLE = 1 << 9, // no code is emitted for it unless the module uses it
} IrFunctionFlags;

// Plain data, so that a function can be copied or sent to another process bytewise.
typedef struct {
    IrSymbolId symbol;
    IrText signature; // the `define` line
    IrText invalid;   // the verifier's message; such a function is shown but not optimized
    IrFunctionFlags flags;
    IrLocation location;
    guint32 n_loaded;     // instructions as loaded, which have the ids below this
    guint32 n_parameters; // whose ids come next
    // Constants that edits need. They are the same values as any such operand.
    IrValueId null_pointer;
    IrValueId poison_pointer;
} IrFunctionInfo;

typedef struct {
    IrFunctionInfo info;
    GArray *values; // IrValue
    GArray *uses;   // IrUse
    GArray *blocks; // IrBlock
    GArray *edges;  // IrEdge
} IrFunction;

IrFunction *ir_function_new(void);
IrFunction *ir_function_copy(const IrFunction *function);
void ir_function_free(IrFunction *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrFunction, ir_function_free)

// For a reader that has filled the arrays: `block`, `operands` and `n_operands` of each value, `value` of each use,
// `edges` and `n_edges` of each block, and the ends of each edge. Derives every other link from those.
void ir_function_link(IrFunction *function);

static inline const IrValue *ir_value(const IrFunction *function, IrValueId id)
{
    return &g_array_index(function->values, IrValue, id);
}

static inline const IrUse *ir_use(const IrFunction *function, IrUseId id)
{
    return &g_array_index(function->uses, IrUse, id);
}

static inline const IrBlock *ir_block(const IrFunction *function, IrBlockId id)
{
    return &g_array_index(function->blocks, IrBlock, id);
}

static inline const IrEdge *ir_edge(const IrFunction *function, IrEdgeId id)
{
    return &g_array_index(function->edges, IrEdge, id);
}

static inline IrUseId ir_operand_use(const IrFunction *function, IrValueId user, guint index)
{
    return ir_value(function, user)->operands + (int)index;
}

static inline IrValueId ir_operand(const IrFunction *function, IrValueId user, guint index)
{
    return ir_use(function, ir_operand_use(function, user, index))->value;
}

static inline bool ir_is_used(const IrFunction *function, IrValueId id)
{
    return ir_value(function, id)->first_use != IR_NO_USE;
}

// IR_NO_VALUE for a runtime call or a marker.
IrValueId ir_callee(const IrFunction *function, IrValueId call);
// What `phi` receives from `block`, or IR_NO_VALUE.
IrValueId ir_incoming_value(const IrFunction *function, IrValueId phi, IrBlockId block);
// The first instruction that is neither a phi nor a pad, or the block's catchswitch.
IrValueId ir_first_insertion_point(const IrFunction *function, IrBlockId block);
// Where an invoke returns to. IR_NO_BLOCK for anything else, and for one that invalid IR has inside its block.
IrBlockId ir_normal_destination(const IrFunction *function, IrValueId instruction);
// The first edge between two blocks, or IR_NO_EDGE.
IrEdgeId ir_edge_between(const IrFunction *function, IrBlockId from, IrBlockId to);

#define IR_FOR_BLOCKS(function, id) \
    for (IrBlockId id = IR_ENTRY_BLOCK; (id) != IR_NO_BLOCK; (id) = ir_block(function, id)->next)
#define IR_FOR_INSTRUCTIONS(function, block, id) \
    for (IrValueId id = ir_block(function, block)->first; (id) != IR_NO_VALUE; (id) = ir_next(function, id))
#define IR_FOR_USES(function, value, id) \
    for (IrUseId id = ir_value(function, value)->first_use; (id) != IR_NO_USE; (id) = ir_use(function, id)->next)
#define IR_FOR_SUCCESSORS(function, block, id)           \
    for (IrEdgeId id = ir_block(function, block)->edges; \
         (id) < ir_block(function, block)->edges + (int)ir_block(function, block)->n_edges; (id)++)
#define IR_FOR_PREDECESSORS(function, block, id)                                      \
    for (IrEdgeId id = ir_block(function, block)->first_incoming; (id) != IR_NO_EDGE; \
         (id) = ir_edge(function, id)->next_incoming)

// The next instruction of the block that still exists. A loop may therefore erase as it goes.
static inline IrValueId ir_next(const IrFunction *function, IrValueId id)
{
    do {
        id = ir_value(function, id)->next;
    } while (id != IR_NO_VALUE && (ir_value(function, id)->flags & IR_ERASED));
    return id;
}
