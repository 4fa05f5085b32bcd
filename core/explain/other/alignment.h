// Matches a function with what an optimizer made of it, knowing nothing of how. Unlike the safety check's alignment it
// never gives up: whatever has no match counts as removed or added.
#pragma once

#include "core/ir/module.h"
#include "core/result/result.h"

typedef struct {
    ResultFate fate;
    guint64 outcome; // a hash of where it and its replacements stand, to compare two optimizers' treatment of it
} ExplainAlignedCall;

typedef struct {
    const IrFunction *input;
    const IrFunction *output;
    IrValueId *to_input;  // by value of the output: the same value of the input, or IR_NO_VALUE
    IrValueId *to_output; // by instruction of the input, likewise
    // By instruction of the output: the instruction of the input that it stands before. IR_NO_VALUE when nothing in its
    // block has a match.
    IrValueId *places;
    IrValueId *origins;        // by unmatched ARC call of the output: the input's call that it replaces, or IR_NO_VALUE
    ExplainAlignedCall *calls; // by instruction of the input; set for ARC calls
} ExplainAlignment;

// Borrows both functions. `output` may be an edited copy of `input`, in the same module.
ExplainAlignment *explain_align(const IrModule *module, const IrFunction *input, const IrModule *output_module,
                                const IrFunction *output);
void explain_alignment_free(ExplainAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainAlignment, explain_alignment_free)

// The steps of explain_align() that concern runtime calls. The first needs every other instruction matched and placed.
void explain_match_calls(ExplainAlignment *alignment);
void explain_find_fates(ExplainAlignment *alignment);

// The input's edge for an edge of the output, or IR_NO_EDGE.
IrEdgeId explain_aligned_edge(const ExplainAlignment *alignment, IrEdgeId edge);

// A cast that does nothing, as an LLVM with typed pointers adds around the calls that it creates.
static inline bool explain_is_idle_cast(const IrFunction *function, IrValueId id)
{
    const IrValue *value = ir_value(function, id);
    return value->kind == IR_INSTRUCTION && value->opcode == IR_OP_BITCAST && value->type == IR_TYPE_POINTER;
}
