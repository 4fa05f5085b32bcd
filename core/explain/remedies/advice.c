// Words each kind of advice with its risk, and decides which remedies one change to the source can make true.
#include "core/explain/remedies/advice.h"

#include "core/explain/remedies/plausible.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"

#include <string.h>

static void add_once(GArray *list, char *taken_summary, const char *risk)
{
    g_autofree char *summary = taken_summary;
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(g_array_index(list, ResultAdvice, i).summary, summary))
            return;
    ResultAdvice advice = {g_steal_pointer(&summary), g_strdup(risk)};
    g_array_append_val(list, advice);
}

static char *name_definition(const Result *result)
{
    guint line = result->input->info.location.line;
    if (line > 0 && strstr(ir_function_name(result->module, result->input), "_block_invoke"))
        return g_strdup_printf("the block on line %u", line);
    return explain_function_name(result->module, result->id);
}

void explain_advise_parameter(const Result *result, ExplainDefinition *definition, const GArray *parameters,
                              const ExplainParameter *parameter, ResultRemedies *remedies)
{
    g_autofree char *function = name_definition(result);
    g_autofree char *name = explain_value_label(result, parameter->value);
    GString *summary = g_string_new(NULL);
    if (explain_definition_text(definition))
        g_string_append(summary, "Put");
    else
        g_string_append_printf(summary, "If %s is declared as an object, without __strong or another qualifier, put",
                               name);
    g_string_append_printf(summary,
                           " __attribute__((objc_externally_retained)) on %s itself, not on its parameter. Clang then "
                           "does not retain %s on entry.",
                           function, name);
    for (guint i = 0; i < parameters->len; i++) {
        const ExplainParameter *other = &g_array_index(parameters, ExplainParameter, i);
        if (!other->is_assigned)
            continue;
        g_autofree char *assigned = explain_value_label(result, other->value);
        g_string_append_printf(summary, " Declare %s __strong, so that it can still be assigned.", assigned);
    }
    add_once(
        remedies->advice, g_string_free(summary, FALSE),
        "Each caller must keep every object argument alive for the whole call, or it is a use after free. One "
        "passed straight from an ivar or a global dies if that is assigned meanwhile. The parameters become const.");
}

// Whether a body is in the caller's folder or below, and so is not the system's.
static bool is_own_code(const Result *result, const IrFunction *body)
{
    if (body->info.location.line == 0 || result->input->info.location.line == 0)
        return false;
    g_autofree char *folder = g_path_get_dirname(ir_text(result->module, result->input->info.location.file));
    g_autofree char *prefix = g_strconcat(folder, G_DIR_SEPARATOR_S, NULL);
    const char *path = ir_text(result->module, body->info.location.file);
    return g_str_has_prefix(path, prefix) && !strstr(path + strlen(folder), "/../") && !strstr(path, ".sdk/");
}

// The one function that all of a remedy is about, if its body shows that it is pure. Otherwise IR_NO_FUNCTION.
static IrFunctionId pure_callee(const Result *result, const GArray *assumptions)
{
    IrFunctionId callee = IR_NO_FUNCTION;
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        IrFunctionId each = explain_read_only_callee(result, assumption.instruction);
        if (each == IR_NO_FUNCTION || (i > 0 && each != callee))
            return IR_NO_FUNCTION;
        callee = each;
    }
    bool is_own = callee != IR_NO_FUNCTION && is_own_code(result, ir_module_function(result->module, callee));
    return is_own ? callee : IR_NO_FUNCTION;
}

static void advise_pure(const Result *result, IrFunctionId callee, ResultRemedies *remedies)
{
    IrLocation place = ir_module_function(result->module, callee)->info.location;
    g_autofree char *file = g_filename_display_basename(ir_text(result->module, place.file));
    g_autofree char *name = explain_function_name(result->module, callee);
    add_once(remedies->advice,
             g_strdup_printf("Declare %s with __attribute__((pure)). Its body at %s:%u only reads memory, but clang "
                             "does not rely on that here.",
                             name, file, place.line),
             "It must stay that way, and always return. The compiler may merge calls or delete one whose result is "
             "unused, so a side effect added later would be lost.");
}

static bool is_only_about_lifetime(const Result *result, const GArray *assumptions, IrValueId root)
{
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        if (assumption.kind != ARC_ASSUME_IMPRECISE || result_verdict(result, assumption.instruction)->root != root)
            return false;
    }
    return true;
}

static void advise_imprecise(const Result *result, ExplainDefinition *definition, IrValueId root,
                             ResultRemedies *remedies)
{
    g_autofree char *name = explain_value_label(result, root);
    add_once(remedies->advice,
             g_strdup_printf(
                 "Remove objc_precise_lifetime or NS_VALID_UNTIL_END_OF_SCOPE from the variable that holds %s%s.", name,
                 explain_definition_text(definition) ? "" : ", if it is declared so"),
             "The object may then be freed right after its last use, while a pointer into it is still in use or "
             "before its dealloc is wanted.");
}

void explain_advise_remedies(const Result *result, ExplainDefinition *definition, const ResultVerdict *verdict,
                             ResultRemedies *remedies)
{
    for (guint i = 0; i < remedies->remedies->len; i++) {
        const GArray *assumptions = g_array_index(remedies->remedies, ResultRemedy, i).assumptions;
        IrFunctionId callee = pure_callee(result, assumptions);
        if (callee != IR_NO_FUNCTION)
            advise_pure(result, callee, remedies);
        else if (is_only_about_lifetime(result, assumptions, verdict->root))
            advise_imprecise(result, definition, verdict->root, remedies);
    }
}
