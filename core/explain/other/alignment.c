// Matches everything but runtime calls, by a line diff of the instructions' shapes.
#include "core/explain/other/alignment.h"

#include "core/base/line-diff.h"

#include <string.h>

static IrValueId *new_ids(guint count)
{
    IrValueId *ids = g_new(IrValueId, count);
    for (guint i = 0; i < count; i++)
        ids[i] = IR_NO_VALUE;
    return ids;
}

// What an instruction does, without the names of local values, which any pass may change.
static void append_shape(GString *out, const IrModule *module, const IrFunction *function, IrValueId id)
{
    const IrValue *value = ir_value(function, id);
    bool is_call = ir_is_call_or_invoke(value);
    g_string_append_printf(out, "%d", is_call ? IR_OP_CALL : value->opcode);
    if (value->opcode == IR_OP_ARITHMETIC) {
        const char *operation = strstr(ir_text(module, value->text), " = ") + strlen(" = ");
        g_string_append_len(out, operation, (gssize)strcspn(operation, " "));
    }
    // A terminator cannot be shown as removed, so it is matched whatever its operands have become.
    guint count = is_call ? value->n_arguments : ir_is_terminator(value) ? 0 : value->n_operands;
    for (guint i = 0; i < count + is_call; i++) {
        IrValueId operand = i < count ? ir_operand(function, id, i) : ir_callee(function, id);
        bool is_constant = operand != IR_NO_VALUE && ir_is_constant(ir_value(function, operand));
        g_string_append_c(out, ' ');
        g_string_append(out, is_constant ? ir_text(module, ir_value(function, operand)->name) : "%");
    }
    g_string_append_c(out, '\n');
}

static char *list_shapes(const IrModule *module, const IrFunction *function, GArray *ids)
{
    GString *shapes = g_string_new(NULL);
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (ir_value(function, id)->runtime == IR_RUNTIME_NONE && !explain_is_idle_cast(function, id)) {
                append_shape(shapes, module, function, id);
                g_array_append_val(ids, id);
            }
        }
    }
    return g_string_free(shapes, FALSE);
}

static void match_instructions(ExplainAlignment *alignment, const IrModule *module, const IrModule *output_module)
{
    g_autoptr(GArray) earlier_ids = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GArray) later_ids = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autofree char *before = list_shapes(module, alignment->input, earlier_ids);
    g_autofree char *after = list_shapes(output_module, alignment->output, later_ids);
    g_autoptr(GArray) lines = base_line_diff(before, after);
    for (guint i = 0, old = 0, new = 0; i < lines->len; i++) {
        BaseLineKind kind = g_array_index(lines, BaseLine, i).kind;
        if (kind == BASE_LINE_SAME) {
            alignment->to_input[g_array_index(later_ids, IrValueId, new)] = g_array_index(earlier_ids, IrValueId, old);
            alignment->to_output[g_array_index(earlier_ids, IrValueId, old)] = g_array_index(later_ids, IrValueId, new);
        }
        old += kind != BASE_LINE_ADDED;
        new += kind != BASE_LINE_REMOVED;
    }
}

// Parameters by their position, and constants by their spelling.
static void match_other_values(ExplainAlignment *alignment, const IrModule *module, const IrModule *output_module)
{
    const IrFunctionInfo *old = &alignment->input->info, *new = &alignment->output->info;
    for (guint i = 0; i < MIN(old->n_parameters, new->n_parameters); i++)
        alignment->to_input[new->n_loaded + i] = (IrValueId)(old->n_loaded + i);
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    for (IrValueId id = 0; id < (IrValueId)alignment->input->values->len; id++)
        if (ir_is_constant(ir_value(alignment->input, id)))
            g_hash_table_insert(constants, (char *)ir_text(module, ir_value(alignment->input, id)->name),
                                GINT_TO_POINTER(id + 1));
    for (IrValueId id = 0; id < (IrValueId)alignment->output->values->len; id++) {
        const IrValue *value = ir_value(alignment->output, id);
        if (ir_is_constant(value))
            alignment->to_input[id] =
                GPOINTER_TO_INT(g_hash_table_lookup(constants, ir_text(output_module, value->name))) - 1;
    }
}

// Before the next instruction of its block that has a match, or else at the end of the block of the last that has one.
static void find_places(ExplainAlignment *alignment)
{
    const IrFunction *output = alignment->output;
    IR_FOR_BLOCKS (output, block) {
        IrValueId place = IR_NO_VALUE;
        IR_FOR_INSTRUCTIONS (output, block, id)
            if (alignment->to_input[id] != IR_NO_VALUE)
                place = ir_block(alignment->input, ir_value(alignment->input, alignment->to_input[id])->block)->last;
        for (IrValueId id = ir_block(output, block)->last; id != IR_NO_VALUE; id = ir_value(output, id)->previous) {
            place = alignment->to_input[id] == IR_NO_VALUE ? place : alignment->to_input[id];
            alignment->places[id] = place;
        }
    }
}

ExplainAlignment *explain_align(const IrModule *module, const IrFunction *input, const IrModule *output_module,
                                const IrFunction *output)
{
    ExplainAlignment *alignment = g_new(ExplainAlignment, 1);
    *alignment = (ExplainAlignment){
        .input = input,
        .output = output,
        .to_input = new_ids(output->values->len),
        .to_output = new_ids(input->info.n_loaded),
        .places = new_ids(output->values->len),
        .origins = new_ids(output->values->len),
        .calls = g_new0(ExplainAlignedCall, input->info.n_loaded),
    };
    match_instructions(alignment, module, output_module);
    match_other_values(alignment, module, output_module);
    find_places(alignment);
    explain_match_calls(alignment);
    explain_find_fates(alignment);
    // Calls that kept their places now help to place the new ones.
    find_places(alignment);
    return alignment;
}

void explain_alignment_free(ExplainAlignment *alignment)
{
    g_free(alignment->to_input);
    g_free(alignment->to_output);
    g_free(alignment->places);
    g_free(alignment->origins);
    g_free(alignment->calls);
    g_free(alignment);
}

// The input's block whose terminator matches that of the output's, or IR_NO_BLOCK.
static IrBlockId aligned_block(const ExplainAlignment *alignment, IrBlockId block)
{
    IrValueId last = alignment->to_input[ir_block(alignment->output, block)->last];
    return last != IR_NO_VALUE && ir_is_terminator(ir_value(alignment->input, last))
               ? ir_value(alignment->input, last)->block
               : IR_NO_BLOCK;
}

IrEdgeId explain_aligned_edge(const ExplainAlignment *alignment, IrEdgeId edge)
{
    const IrEdge *theirs = ir_edge(alignment->output, edge);
    IrBlockId from = aligned_block(alignment, theirs->from);
    int index = edge - ir_block(alignment->output, theirs->from)->edges;
    if (from == IR_NO_BLOCK || index >= (int)ir_block(alignment->input, from)->n_edges)
        return IR_NO_EDGE;
    IrEdgeId ours = ir_block(alignment->input, from)->edges + index;
    return ir_edge(alignment->input, ours)->to == aligned_block(alignment, theirs->to) ? ours : IR_NO_EDGE;
}
