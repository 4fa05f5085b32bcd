// Ids of the model. Each is an index into one array, and a type of its own so that they cannot be mixed up.
#pragma once

#include <glib.h>
#include <stdbool.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): an enumerator cannot have them
#define IR_DEFINE_ID(Type, NONE) typedef enum { NONE = -1, NONE##_ID_LIMIT = G_MAXINT32 } Type

// Keeps an enum to one byte: a large module has millions of values.
#define IR_SMALL __attribute__((packed))

// Local to one function. Ids are never reused, and an instruction as loaded has its position as its id.
IR_DEFINE_ID(IrValueId, IR_NO_VALUE);
IR_DEFINE_ID(IrUseId, IR_NO_USE);
IR_DEFINE_ID(IrBlockId, IR_NO_BLOCK);
IR_DEFINE_ID(IrEdgeId, IR_NO_EDGE);

// Shared by a module's functions.
IR_DEFINE_ID(IrFunctionId, IR_NO_FUNCTION);
IR_DEFINE_ID(IrSymbolId, IR_NO_SYMBOL);
IR_DEFINE_ID(IrNodeId, IR_NO_NODE);

// An offset into the module's text. Zero is the empty string.
typedef enum { IR_NO_TEXT = 0, IR_TEXT_LIMIT = G_MAXINT32 } IrText;

#define IR_ENTRY_BLOCK ((IrBlockId)0)
// The node `!{}`, which every module has.
#define IR_EMPTY_NODE ((IrNodeId)0)

// Orders IrValueIds, for qsort() and g_array_sort().
static inline int ir_compare_values(const void *a, const void *b)
{
    IrValueId first = *(const IrValueId *)a;
    IrValueId second = *(const IrValueId *)b;
    return (first > second) - (first < second);
}
