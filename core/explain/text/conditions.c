// Words assumptions as conditions.
#include "core/explain/text/conditions.h"

#include "core/explain/text/labels.h"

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
static char *name_instruction(const Result *result, IrValueId id)
{
    g_autofree char *mention = explain_quote_label(result, result->input, id);
    return may_have_double(result->input, id) ? g_strdup_printf("%s (#%d)", mention, id) : g_steal_pointer(&mention);
}

char *explain_assumption(const Result *result, ArcAssumption assumption)
{
    g_autofree char *name = name_instruction(result, assumption.instruction);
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

char *explain_conditions(const Result *result, const GArray *assumptions)
{
    GString *out = g_string_new(NULL);
    for (ArcAssumptionKind kind = 0; kind < G_N_ELEMENTS(predicates); kind++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < assumptions->len; i++) {
            ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
            if (assumption.kind == kind)
                g_ptr_array_add(names, name_instruction(result, assumption.instruction));
        }
        if (names->len > 0)
            append_condition(out, names, predicates[kind]);
    }
    return g_string_free(out, FALSE);
}
