// Walks up from a pair's releases with the optimizer's own tests for a use and for a decrement.
#include "core/explain/remedies/decrements.h"

#include "core/arc/analysis/effects.h"
#include "core/arc/analysis/identity.h"
#include "core/explain/module-private.h"

enum { MAX_INSTRUCTIONS = 4096 }; // for each pair

struct ExplainDecrements {
    ArcJob job;
    ArcRun run;
};

// A place to walk up from.
typedef struct {
    IrValueId instruction;
    bool is_needed; // the object is used further down, or must live until its precise release
} Start;

ExplainDecrements *explain_decrements_new(const Result *result)
{
    ExplainDecrements *self = g_new(ExplainDecrements, 1);
    self->job = explain_module_job(result->owner, result->id);
    self->run = (ArcRun){
        .job = &self->job,
        .module = result->module,
        .function = result->before,
        .journal = journal_new(JOURNAL_EDITS_ONLY),
        .rules = arc_version_rules(result->pipeline.version),
    };
    return self;
}

void explain_decrements_free(ExplainDecrements *decrements)
{
    arc_clear_analyses(&decrements->run);
    journal_free(decrements->run.journal);
    g_free(decrements);
}

static void step_up(const IrFunction *function, Start from, GArray *pending)
{
    const IrValue *value = ir_value(function, from.instruction);
    if (value->previous != IR_NO_VALUE) {
        g_array_append_val(pending, ((Start){value->previous, from.is_needed}));
        return;
    }
    IR_FOR_PREDECESSORS (function, value->block, edge)
        g_array_append_val(pending, ((Start){ir_block(function, ir_edge(function, edge)->from)->last, from.is_needed}));
}

static bool is_partner(const GArray *partners, IrValueId instruction)
{
    return partners->len > 0 &&
           bsearch(&instruction, partners->data, partners->len, sizeof instruction, ir_compare_values);
}

GArray *explain_decrements_of(ExplainDecrements *decrements, IrValueId retain, const GArray *partners)
{
    ArcRun *run = &decrements->run;
    IrValueId root = arc_argument_root(run->function, retain);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Start));
    for (guint i = 0; i < partners->len; i++) {
        IrValueId partner = g_array_index(partners, IrValueId, i);
        if (arc_value(run, partner)->runtime == IR_RUNTIME_RELEASE)
            step_up(run->function, (Start){partner, arc_value(run, partner)->imprecise == IR_NO_NODE}, pending);
    }
    g_auto(ArcPairTable) seen = {0};
    for (guint i = 0; i < pending->len && i < MAX_INSTRUCTIONS; i++) {
        Start at = g_array_index(pending, Start, i);
        if (at.instruction == retain || is_partner(partners, at.instruction) ||
            !ir_dominates(arc_dominators(run), arc_value(run, retain)->block, arc_value(run, at.instruction)->block) ||
            !arc_pair_table_set(&seen, at.instruction, at.is_needed, true))
            continue;
        ArcInstKind kind = arc_inst_kind(run->function, at.instruction);
        if (at.is_needed && arc_value(run, at.instruction)->runtime == IR_RUNTIME_NONE &&
            arc_can_decrement(run, at.instruction, kind, root).effect)
            g_array_append_val(found, at.instruction);
        at.is_needed = at.is_needed ||
                       (!arc_kind_in(kind, ARC_IGNORED_KINDS) && arc_can_use(run, at.instruction, kind, root).effect);
        step_up(run->function, at, pending);
    }
    return found;
}
