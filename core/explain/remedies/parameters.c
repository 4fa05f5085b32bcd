// Tells a parameter's own retain and releases from those of variables, stores and captures that hold the same object.
#include "core/explain/remedies/parameters.h"

#include <string.h>

// What a call retains or releases, looking through the retains that return their argument.
static IrValueId object_of(const Result *result, IrValueId call, IrRuntime runtime)
{
    const IrValue *value = ir_value(result->input, call);
    const ResultVerdict *verdict = value->runtime == runtime ? result_verdict(result, call) : NULL;
    return verdict ? verdict->root : IR_NO_VALUE;
}

// Clang does not retain a method's self, though it does retain a C function's parameter of that name.
static IrValueId first_declared_parameter(const Result *result)
{
    const IrFunction *input = result->input;
    IrValueId first = (IrValueId)input->info.n_loaded;
    if (input->info.n_parameters > 0 && (ir_value(input, first)->flags & IR_SPECIAL_STORAGE))
        first++;
    return first +
           g_regex_match_simple("^(\\x01?[-+]\\[|_[ic]_)", ir_function_name(result->module, input), G_REGEX_RAW, 0);
}

// The attribute skips a parameter whose __strong is written out.
static bool is_written_strong(const Result *result, const char *text, IrValueId parameter)
{
    g_autofree char *heading = g_strndup(text, strcspn(text, "{"));
    if (!strstr(heading, "__strong"))
        return false;
    const char *name = ir_text(result->module, ir_value(result->input, parameter)->name);
    if (name[0] != '%' || !(g_ascii_isalpha(name[1]) || name[1] == '_'))
        return true;
    g_autofree char *escaped = g_regex_escape_string(name + 1, -1);
    g_autofree char *pattern = g_strdup_printf("__strong[^,:]*\\b%s\\b(?!\\s*:)", escaped);
    return g_regex_match_simple(pattern, heading, G_REGEX_RAW, 0);
}

static IrValueId last_release(const Result *result, IrBlockId block, IrValueId parameter)
{
    const IrFunction *input = result->input;
    IrValueId id = ir_block(input, block)->last;
    while (id != IR_NO_VALUE && object_of(result, id, IR_RUNTIME_RELEASE) != parameter)
        id = ir_value(input, id)->previous;
    return id;
}

// Adds the last release on each path to an exit. False if a path returns without one. An exception may leave without
// one, so those paths are followed back only to their landing pad.
static bool add_last_releases(const Result *result, ExplainParameter *parameter)
{
    const IrFunction *input = result->input;
    g_autofree bool *seen = g_new0(bool, input->blocks->len);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    IR_FOR_BLOCKS (input, block) {
        IrOpcode exit = ir_value(input, ir_block(input, block)->last)->opcode;
        if (exit == IR_OP_RET || exit == IR_OP_RESUME)
            g_array_append_val(pending, block);
    }
    for (guint i = 0; i < pending->len; i++) {
        IrBlockId block = g_array_index(pending, IrBlockId, i);
        IrValueId release = last_release(result, block, parameter->value);
        if (release != IR_NO_VALUE) {
            g_array_append_val(parameter->calls, release);
            continue;
        }
        if (block == IR_ENTRY_BLOCK)
            return false;
        IR_FOR_PREDECESSORS (input, block, id) {
            const IrEdge *edge = ir_edge(input, id);
            if (edge->kind != IR_EDGE_UNWIND && !seen[edge->from]) {
                seen[edge->from] = true;
                g_array_append_val(pending, edge->from);
            }
        }
    }
    return parameter->calls->len > 1;
}

static bool has_inlined_code(const IrFunction *function)
{
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++)
        if (ir_value(function, id)->location.inlined)
            return true;
    return false;
}

// A last release anywhere but at a closing brace is an assignment's, or belongs to an inlined function. So may releases
// of which none has a line: a callee's own run of objc-arc leaves them so.
static bool is_released_at_end(const Result *result, ExplainDefinition *definition, const GArray *calls)
{
    if (!explain_definition_text(definition))
        return true;
    bool located = false;
    for (guint i = 1; i < calls->len; i++) {
        IrLocation location = ir_value(result->input, g_array_index(calls, IrValueId, i))->location;
        if (location.line > 0 && !explain_definition_ends_scope(definition, location))
            return false;
        located |= location.line > 0;
    }
    return located || !has_inlined_code(result->input);
}

static ExplainParameter describe(const Result *result, ExplainDefinition *definition, IrValueId value, IrValueId retain)
{
    ExplainParameter parameter = {.value = value, .calls = g_array_new(FALSE, FALSE, sizeof(IrValueId))};
    g_array_append_val(parameter.calls, retain);
    parameter.is_assigned =
        !add_last_releases(result, &parameter) || !is_released_at_end(result, definition, parameter.calls);
    guint retains = 0;
    for (guint i = 0; i < result_n_verdicts(result); i++)
        retains += object_of(result, result_nth_verdict(result, i)->call, IR_RUNTIME_RETAIN) == value;
    parameter.has_one_retain = retains == 1;
    return parameter;
}

static void clear_parameter(gpointer data)
{
    g_array_unref(((ExplainParameter *)data)->calls);
}

// Clang retains the parameters in order, before any other call, and gives those retains no location.
GArray *explain_parameters(const Result *result, ExplainDefinition *definition)
{
    enum { MAX_PARAMETERS = 32 }; // each costs a pass over the function
    const IrFunction *input = result->input;
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(ExplainParameter));
    g_array_set_clear_func(parameters, clear_parameter);
    IrValueId next = first_declared_parameter(result);
    IrValueId end = (IrValueId)(input->info.n_loaded + input->info.n_parameters);
    IR_FOR_INSTRUCTIONS (input, IR_ENTRY_BLOCK, id) {
        const IrValue *call = ir_value(input, id);
        if (input->info.n_parameters > MAX_PARAMETERS || !ir_has_callee(call) || call->intrinsic != IR_INTRINSIC_NONE)
            continue;
        IrValueId value = object_of(result, id, IR_RUNTIME_RETAIN);
        if (value < next || value >= end || call->location.line > 0)
            break;
        next = value + 1;
        const char *text = explain_definition_text(definition);
        if (text && is_written_strong(result, text, value))
            continue;
        ExplainParameter parameter = describe(result, definition, value, id);
        g_array_append_val(parameters, parameter);
    }
    return parameters;
}

const ExplainParameter *explain_parameter_of(const GArray *parameters, IrValueId call)
{
    for (guint i = 0; i < parameters->len; i++) {
        const ExplainParameter *parameter = &g_array_index(parameters, ExplainParameter, i);
        for (guint j = 0; !parameter->is_assigned && j < parameter->calls->len; j++)
            if (g_array_index(parameter->calls, IrValueId, j) == call)
                return parameter;
    }
    return NULL;
}
