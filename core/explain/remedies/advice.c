// Words assumptions as conditions, and turns them into advice on the source.
#include "core/explain/remedies/advice.h"

#include "core/explain/quote.h"
#include "core/explain/readable.h"

#include <string.h>

typedef struct {
    const char *one;
    const char *several;
} Predicate;

static const Predicate predicates[] = {
    [ARC_ASSUME_READONLY] = {"only reads memory", "only read memory"},
    [ARC_ASSUME_IMPRECISE] = {"may happen right after the last use", "may happen right after the last use"},
    [ARC_ASSUME_PRECISE] = {"must happen exactly where it stands", "must happen exactly where they stand"},
    [ARC_ASSUME_DROP] = {"is not needed", "are not needed"},
};

static bool is_same_call(const IrFunction *function, IrValueId a, IrValueId b)
{
    const IrValue *first = ir_value(function, a);
    const IrValue *second = ir_value(function, b);
    if (first->opcode != second->opcode || first->runtime != second->runtime || first->n_operands != second->n_operands)
        return false;
    for (guint i = 0; i < first->n_operands; i++)
        if (ir_operand(function, a, i) != ir_operand(function, b, i))
            return false;
    return true;
}

// Looks among the users of an operand, and only so far: naming an instruction more exactly than needed does no harm.
static bool may_have_double(const IrFunction *function, IrValueId id)
{
    enum { MAX_USES = 64 };
    guint n_operands = ir_value(function, id)->n_operands;
    guint seen = 0;
    if (n_operands == 0)
        return false;
    IR_FOR_USES (function, ir_operand(function, id, 0), use) {
        IrValueId user = ir_use(function, use)->user;
        if (++seen > MAX_USES || (user != id && is_same_call(function, id, user)))
            return true;
    }
    return false;
}

// One of several alike is told from the others by its id, which is also how --assume names it.
static char *name_instruction(const IrModule *module, const IrFunction *input, IrValueId id)
{
    g_autofree char *mention = explain_quote(module, input, id);
    return may_have_double(input, id) ? g_strdup_printf("%s (#%d)", mention, id) : g_steal_pointer(&mention);
}

char *explain_assumption(const IrModule *module, const IrFunction *input, ArcAssumption assumption)
{
    g_autofree char *name = name_instruction(module, input, assumption.instruction);
    return g_strdup_printf("%s %s", name, predicates[assumption.kind].one);
}

static void append_condition(GString *out, const GPtrArray *names, Predicate predicate)
{
    if (out->len > 0)
        g_string_append(out, ", and ");
    for (guint i = 0; i < names->len; i++) {
        if (i > 0)
            g_string_append(out, i + 1 < names->len ? ", " : " and ");
        g_string_append(out, g_ptr_array_index(names, i));
    }
    g_string_append_printf(out, " %s", names->len == 1 ? predicate.one : predicate.several);
}

char *explain_conditions(const IrModule *module, const IrFunction *input, const GArray *assumptions)
{
    GString *out = g_string_new(NULL);
    for (ArcAssumptionKind kind = 0; kind < G_N_ELEMENTS(predicates); kind++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < assumptions->len; i++) {
            ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
            if (assumption.kind == kind)
                g_ptr_array_add(names, name_instruction(module, input, assumption.instruction));
        }
        if (names->len > 0)
            append_condition(out, names, predicates[kind]);
    }
    return g_string_free(out, FALSE);
}

static void clear_advice(gpointer data)
{
    ExplainAdvice *advice = data;
    g_free(advice->summary);
    g_free(advice->risk);
}

GArray *explain_advice_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(ExplainAdvice));
    g_array_set_clear_func(list, clear_advice);
    return list;
}

static ExplainAdvice advise_externally_retained(const Explanation *explanation, const char *parameter)
{
    g_autofree char *function = explain_function_name(explanation->module, explanation->id);
    return (ExplainAdvice){
        g_strdup_printf("With __attribute__((objc_externally_retained)) on %s, clang does not retain the parameter %s "
                        "on entry. On the parameter itself the attribute has no effect.",
                        function, parameter),
        g_strdup("Each caller must keep every object argument alive for the whole call, or it is a use after free. "
                 "The parameters become const."),
    };
}

// Clang retains a parameter in the entry block, and does not retain self there.
static bool is_retained_parameter(const IrFunction *input, IrValueId root, const char *name)
{
    if (root >= (IrValueId)input->values->len || ir_value(input, root)->kind != IR_PARAMETER ||
        g_str_equal(name, "%self"))
        return false;
    IR_FOR_USES (input, root, use) {
        const IrValue *user = ir_value(input, ir_use(input, use)->user);
        if (user->runtime == IR_RUNTIME_RETAIN && user->block == IR_ENTRY_BLOCK)
            return true;
    }
    return false;
}

static ExplainAdvice advise_imprecise(const char *root)
{
    return (ExplainAdvice){
        g_strdup_printf("If the variable that holds %s is declared objc_precise_lifetime, remove that attribute.",
                        root),
        g_strdup("The object may then be freed right after its last use, while a pointer into it is still in use or "
                 "before its dealloc is wanted."),
    };
}

static ExplainAdvice advise_pure(const char *callee)
{
    return (ExplainAdvice){
        g_strdup_printf("Declare %s with __attribute__((pure)), which tells clang that it only reads memory.", callee),
        g_strdup("That is a promise for every call. The compiler may merge calls or delete one whose result is "
                 "unused, and a side effect would be lost."),
    };
}

// The name of the C function that a call names, if it could be declared pure. Otherwise NULL.
static char *pure_candidate(const Explanation *explanation, IrValueId call)
{
    const IrFunction *input = explanation->input;
    IrValueId callee = ir_callee(input, call);
    if (callee == IR_NO_VALUE || ir_value(input, callee)->kind != IR_FUNCTION ||
        ir_value(input, call)->type == IR_TYPE_VOID || ir_value(input, call)->intrinsic != IR_INTRINSIC_NONE)
        return NULL;
    const char *name =
        ir_text(explanation->module, ir_symbol(explanation->module, ir_value(input, callee)->symbol)->name);
    bool is_runtime = g_str_has_prefix(name, "objc_") || g_str_has_prefix(name, "_");
    return !is_runtime && g_ascii_isalpha(name[0]) ? g_utf8_make_valid(name, -1) : NULL;
}

static void add_once(GArray *list, ExplainAdvice advice)
{
    for (guint i = 0; i < list->len; i++) {
        if (strcmp(g_array_index(list, ExplainAdvice, i).summary, advice.summary) == 0) {
            clear_advice(&advice);
            return;
        }
    }
    g_array_append_val(list, advice);
}

void explain_advise(const Explanation *explanation, const ExplainVerdict *verdict, ExplainRemedies *remedies)
{
    g_autofree char *root = explain_value_name(explanation->module, explanation->overlay, verdict->root);
    if (is_retained_parameter(explanation->input, verdict->root, root))
        add_once(remedies->advice, advise_externally_retained(explanation, root));

    for (guint i = 0; i < remedies->remedies->len; i++) {
        const GArray *assumptions = g_array_index(remedies->remedies, ExplainRemedy, i).assumptions;
        for (guint j = 0; j < assumptions->len; j++) {
            ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, j);
            g_autofree char *callee =
                assumption.kind == ARC_ASSUME_READONLY ? pure_candidate(explanation, assumption.instruction) : NULL;
            if (callee)
                add_once(remedies->advice, advise_pure(callee));
            if (assumption.kind == ARC_ASSUME_IMPRECISE)
                add_once(remedies->advice, advise_imprecise(root));
        }
    }
}
