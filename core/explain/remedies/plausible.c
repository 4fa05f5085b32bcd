// Looks for a reason to believe an assumption. Most calls exist for their effect, so without one the answer is no.
#include "core/explain/remedies/plausible.h"

#include "core/explain/text/pretty-print.h"

#include <string.h>

// Names that by convention ask a question. They are matched against explain_callee(): [… count], isMuted().
#define PREDICATE "(is|has|can|should|contains|responds|conforms|supports|allows|compare)"
#define QUANTITY "([cC]ount|[lL]ength|[sS]ize|[wW]idth|[hH]eight|[hH]ash)"
static const char *const query_patterns[] = {
    "^(\\[… )?" PREDICATE "([A-Z_:(]|\\])",                                                     // isEqual:, has_items()
    "^\\[… (" QUANTITY "|(bool|char|int|integer|long|float|double|unsigned)[A-Za-z]*Value)\\]", // length, boolValue
    "^[A-Z]\\w*[a-z](Is|Has|Contains|EqualTo)[A-Z]\\w*\\(",                                     // CGRectIsEmpty()
    "^[a-z]+_is[A-Z_]\\w*\\(",                                                                  // class_isMetaClass()
    "^\\w+Get" QUANTITY "\\(",                                                                  // CFArrayGetCount()
};

static const IrSymbol *callee_symbol(const Result *result, IrValueId call)
{
    IrValueId id = ir_callee(result->input, call);
    const IrValue *callee = id == IR_NO_VALUE ? NULL : ir_value(result->input, id);
    return callee && callee->kind == IR_FUNCTION ? ir_symbol(result->module, callee->symbol) : NULL;
}

static bool has_effect(const IrValue *value)
{
    if (value->flags & (IR_VOLATILE | IR_ATOMIC))
        return true;
    if (ir_has_callee(value))
        return value->intrinsic != IR_INTRINSIC_LIFETIME &&
               ((value->memory & IR_MEMORY_WRITE) || !(value->flags & IR_NOUNWIND) || !(value->flags & IR_WILLRETURN));
    return value->opcode == IR_OP_STORE || value->opcode == IR_OP_ATOMICRMW || value->opcode == IR_OP_CMPXCHG ||
           value->opcode == IR_OP_FENCE || value->opcode == IR_OP_VA_ARG || value->opcode == IR_OP_RESUME;
}

static bool only_reads(const IrFunction *body)
{
    for (IrValueId id = 0; id < (IrValueId)body->info.n_loaded; id++)
        if (has_effect(ir_value(body, id)))
            return false;
    return true;
}

IrFunctionId explain_read_only_callee(const Result *result, IrValueId call)
{
    const IrSymbol *symbol = callee_symbol(result, call);
    if (!symbol || symbol->body == IR_NO_FUNCTION || (symbol->flags & IR_SYMBOL_INTERPOSABLE))
        return IR_NO_FUNCTION;
    return only_reads(ir_module_function(result->module, symbol->body)) ? symbol->body : IR_NO_FUNCTION;
}

// Clang gives every definition a group of attributes. In IR written by hand, `declare void @f()` stands for any call.
static bool is_placeholder(const Result *result, IrValueId call)
{
    const IrSymbol *symbol = callee_symbol(result, call);
    return symbol && !strstr(ir_text(result->module, result->input->info.signature), " #") &&
           ir_value(result->input, call)->type == IR_TYPE_VOID &&
           !g_str_has_prefix(ir_text(result->module, symbol->name), "objc_");
}

static bool passes_local_address(const IrFunction *input, IrValueId call)
{
    for (guint i = 0; i < ir_value(input, call)->n_arguments; i++)
        if (ir_value(input, ir_operand(input, call, i))->opcode == IR_OP_ALLOCA)
            return true;
    return false;
}

// A getter may take a lock or fill a cache, which shows if the module has a method for the message.
static bool has_method_with_effect(const IrModule *module, const char *callee)
{
    const char *ending = callee[0] == '[' ? strchr(callee, ' ') : NULL;
    for (IrFunctionId id = 0; ending && id < (IrFunctionId)module->functions->len; id++) {
        const IrFunction *method = ir_module_function(module, id);
        if (g_str_has_suffix(ir_function_name(module, method), ending) && !only_reads(method))
            return true;
    }
    return false;
}

static bool is_query(const Result *result, IrValueId call)
{
    g_autofree char *name = explain_callee(result->module, result->input, call);
    for (gsize i = 0; i < G_N_ELEMENTS(query_patterns); i++)
        if (g_regex_match_simple(query_patterns[i], name, 0, 0))
            return !has_method_with_effect(result->module, name);
    return false;
}

bool explain_may_only_read(const Result *result, IrValueId call)
{
    const IrFunction *input = result->input;
    const IrSymbol *symbol = callee_symbol(result, call);
    if (symbol && symbol->body != IR_NO_FUNCTION)
        return ir_is_used(input, call) && explain_read_only_callee(result, call) != IR_NO_FUNCTION;
    if (is_placeholder(result, call))
        return true;
    // Returning an object allocates, retains or autoreleases it, and the address of a local is there to be written.
    return ir_is_used(input, call) && ir_value(input, call)->type == IR_TYPE_OTHER &&
           !passes_local_address(input, call) && is_query(result, call);
}

// An assignment releases the old value precisely, and no source can ask otherwise.
static bool releases_old_value(const IrFunction *input, IrValueId release)
{
    IrValueId old = ir_operand(input, release, 0);
    IrValueId store = ir_value(input, release)->previous;
    return store != IR_NO_VALUE && ir_value(input, store)->opcode == IR_OP_STORE &&
           ir_value(input, old)->opcode == IR_OP_LOAD && ir_operand(input, old, 0) == ir_operand(input, store, 1);
}

bool explain_may_be_imprecise(const Result *result, ExplainDefinition *definition, IrValueId release)
{
    const char *text = explain_definition_text(definition);
    if (!text)
        return !releases_old_value(result->input, release);
    return explain_definition_ends_scope(definition, ir_value(result->input, release)->location) &&
           (strstr(text, "objc_precise_lifetime") || strstr(text, "NS_VALID_UNTIL_END_OF_SCOPE"));
}
