// No counterpart in LLVM: what-if edits. Parses them, checks that they apply, and makes them.
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

static const char *const kind_names[] = {
    [ARC_ASSUME_READONLY] = "readonly",
    [ARC_ASSUME_IMPRECISE] = "imprecise",
    [ARC_ASSUME_PRECISE] = "precise",
    [ARC_ASSUME_DROP] = "drop",
};

bool arc_assumption_parse(const char *text, ArcAssumption *assumption, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    guint64 id = 0;
    if (g_strv_length(parts) == 2 && g_ascii_string_to_unsigned(parts[1], 10, 0, G_MAXINT32, &id, NULL)) {
        for (ArcAssumptionKind kind = 0; kind < G_N_ELEMENTS(kind_names); kind++) {
            if (g_str_equal(parts[0], kind_names[kind])) {
                *assumption = (ArcAssumption){kind, (IrValueId)id};
                return true;
            }
        }
    }
    g_set_error(error, ARC_ERROR, ARC_ERROR_INVALID,
                "cannot assume '%s': write readonly:ID, imprecise:ID, precise:ID or drop:ID", text);
    return false;
}

char *arc_assumption_to_string(ArcAssumption assumption)
{
    return g_strdup_printf("%s:%d", kind_names[assumption.kind], assumption.instruction);
}

// Why the assumption does not apply, or NULL.
static const char *why_inapplicable(const IrFunction *input, ArcAssumption assumption)
{
    if (assumption.instruction < 0 || (guint)assumption.instruction >= input->info.n_loaded)
        return "the function has no instruction with that id";
    const IrValue *value = ir_value(input, assumption.instruction);
    if (assumption.kind == ARC_ASSUME_DROP) {
        if (ir_is_terminator(value) || ir_is_pad(value))
            return "its block cannot do without that instruction";
        return ir_is_used(input, assumption.instruction) ? "that instruction's result is used" : NULL;
    }
    if (assumption.kind != ARC_ASSUME_READONLY)
        return value->runtime == IR_RUNTIME_RELEASE ? NULL : "that instruction is not a release";
    if (!ir_is_call_or_invoke(value))
        return "that instruction is not a call";
    return value->runtime == IR_RUNTIME_NONE ? NULL : "that instruction is an ARC runtime call";
}

bool arc_assumption_check(const IrFunction *input, ArcAssumption assumption, GError **error)
{
    const char *problem = why_inapplicable(input, assumption);
    if (problem)
        g_set_error(error, ARC_ERROR, ARC_ERROR_INVALID, "cannot assume %s:%d: %s", kind_names[assumption.kind],
                    assumption.instruction, problem);
    return !problem;
}

static IrEdit edit_for(ArcAssumption assumption)
{
    IrValueId target = assumption.instruction;
    if (assumption.kind == ARC_ASSUME_DROP)
        return (IrEdit){.kind = IR_EDIT_ERASE, .target = target};
    if (assumption.kind == ARC_ASSUME_READONLY)
        return (IrEdit){.kind = IR_EDIT_SET_READONLY, .target = target};
    IrNodeId node = assumption.kind == ARC_ASSUME_IMPRECISE ? IR_EMPTY_NODE : IR_NO_NODE;
    return (IrEdit){.kind = IR_EDIT_SET_IMPRECISE, .target = target, .node = node};
}

void arc_make_assumptions(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_ASSUMPTIONS);
    for (guint i = 0; i < run->job->assumptions->len; i++) {
        IrEdit edit = edit_for(g_array_index(run->job->assumptions, ArcAssumption, i));
        if (arc_value(run, edit.target)->flags & IR_ERASED)
            continue;
        arc_decide(run, REASON_ASSUMED, edit.target, IR_NO_VALUE, IR_NO_VALUE);
        arc_edit(run, edit);
    }
}
