// Runs the optimizer under more assumptions, and keeps the little that the search needs of its journal.
#include "core/explain/remedies/trial.h"

#include "core/explain/classes.h"
#include "core/explain/steps/caption.h"

typedef struct {
    IrValueId group;
    ArcAssumption assumption;
} Lead;

typedef struct {
    IrValueId group; // the lowest of the calls that the walks linked it with
    bool is_linked;
    bool is_deleted;
} CallFacts;

struct ExplainTrial {
    guint total;
    CallFacts *calls; // for each loaded instruction
    GArray *leads;    // Lead, in order
};

int explain_compare_assumptions(gconstpointer a, gconstpointer b)
{
    const ArcAssumption *first = a;
    const ArcAssumption *second = b;
    if (first->instruction != second->instruction)
        return first->instruction < second->instruction ? -1 : 1;
    return (int)first->kind - (int)second->kind;
}

static int compare_leads(gconstpointer a, gconstpointer b)
{
    const Lead *first = a;
    const Lead *second = b;
    if (first->group != second->group)
        return first->group < second->group ? -1 : 1;
    return explain_compare_assumptions(&first->assumption, &second->assumption);
}

static bool is_loaded(const IrFunction *input, IrValueId id)
{
    return id >= 0 && id < (IrValueId)input->info.n_loaded;
}

// An outer pair is linked with the pair nested in it, since it gets its turn only once that one has gone.
static bool links_calls(const JournalChange *change)
{
    return change->kind == JOURNAL_CLOSE || (change->kind == JOURNAL_LOSE && change->reason == REASON_TAKEN_BY_NESTED);
}

static void note_links(ExplainTrial *trial, const IrFunction *input, const Journal *journal,
                       const JournalChange *change, ExplainClasses *groups)
{
    for (guint i = 0; links_calls(change) && i < change->sequence.calls.count; i++) {
        IrValueId call = journal_list(journal, change->sequence.calls, i);
        if (!is_loaded(input, call) || !is_loaded(input, change->at))
            continue;
        explain_classes_join(groups, call, change->at);
        if (change->kind == JOURNAL_CLOSE)
            trial->calls[call].is_linked = trial->calls[change->at].is_linked = true;
    }
}

static void note_deleted(ExplainTrial *trial, const IrFunction *input, const Journal *journal, JournalList calls)
{
    for (guint i = 0; i < calls.count; i++)
        if (is_loaded(input, journal_list(journal, calls, i)))
            trial->calls[journal_list(journal, calls, i)].is_deleted = true;
}

static void note_calls(ExplainTrial *trial, const IrFunction *input, const Journal *journal)
{
    g_autoptr(ExplainClasses) groups = explain_classes_new(input->info.n_loaded);
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_CHANGE)
            note_links(trial, input, journal, &event->change, groups);
        if (event->kind == JOURNAL_SET && event->set.outcome == JOURNAL_SET_DELETED) {
            note_deleted(trial, input, journal, event->set.retains);
            note_deleted(trial, input, journal, event->set.releases);
        }
    }
    for (IrValueId id = 0; is_loaded(input, id); id++)
        trial->calls[id].group = explain_classes_find(groups, id);
}

static void offer(ExplainTrial *trial, const IrFunction *input, IrValueId group, ArcAssumptionKind kind, IrValueId at)
{
    Lead lead = {group, {kind, at}};
    if (arc_assumption_check(input, lead.assumption, NULL))
        g_array_append_val(trial->leads, lead);
}

static void note_leads(ExplainTrial *trial, const IrFunction *input, const Journal *journal,
                       const JournalChange *change)
{
    if (change->kind > JOURNAL_ADVANCE || !is_loaded(input, change->at))
        return;
    IrValueId call = journal_list(journal, change->sequence.calls, 0);
    if (!is_loaded(input, call))
        return;

    IrValueId group = trial->calls[call].group;
    const IrValue *at = ir_value(input, change->at);
    if (change->kind == JOURNAL_OPEN && change->sequence.state == JOURNAL_STATE_STOP)
        offer(trial, input, group, ARC_ASSUME_IMPRECISE, change->at);
    if (change->kind == JOURNAL_OPEN || at->runtime != IR_RUNTIME_NONE)
        return;
    if (change->sequence.state == JOURNAL_STATE_CAN_RELEASE)
        offer(trial, input, group, ARC_ASSUME_READONLY, change->at);
    if (!ir_is_arc_call(at))
        offer(trial, input, group, ARC_ASSUME_DROP, change->at);
}

ExplainTrial *explain_trial_new(const Explanation *explanation, const GArray *extra)
{
    g_autoptr(GArray) assumptions = g_array_copy(explanation->assumptions);
    g_array_append_vals(assumptions, extra->data, extra->len);
    ArcJob job = explain_module_job(explanation->owner, explanation->id);
    job.assumptions = assumptions;
    g_autoptr(Journal) own = extra->len > 0 ? journal_new(JOURNAL_EVERYTHING) : NULL;
    g_autoptr(IrFunction) result = own ? arc_run(&job, own) : NULL;
    const Journal *journal = own ? own : explanation->journal;

    const IrFunction *input = explanation->input;
    ExplainTrial *trial = g_new(ExplainTrial, 1);
    trial->total = explain_count_retains_and_releases(result ? result : explanation->after);
    trial->calls = g_new0(CallFacts, input->info.n_loaded);
    trial->leads = g_array_new(FALSE, FALSE, sizeof(Lead));
    note_calls(trial, input, journal);
    for (JournalStep step = 0; step < journal_end(journal); step++)
        if (journal_event(journal, step)->kind == JOURNAL_CHANGE)
            note_leads(trial, input, journal, &journal_event(journal, step)->change);
    g_array_sort(trial->leads, compare_leads);
    return trial;
}

void explain_trial_free(ExplainTrial *trial)
{
    g_array_unref(trial->leads);
    g_free(trial->calls);
    g_free(trial);
}

guint explain_trial_total(const ExplainTrial *trial)
{
    return trial->total;
}

bool explain_trial_deletes(const ExplainTrial *trial, IrValueId call)
{
    return trial->calls[call].is_deleted;
}

bool explain_trial_links(const ExplainTrial *trial, IrValueId call)
{
    return trial->calls[call].is_linked;
}

GArray *explain_trial_leads(const ExplainTrial *trial, IrValueId call)
{
    const Lead *leads = (const Lead *)trial->leads->data;
    IrValueId group = trial->calls[call].group;
    guint first = 0;
    for (guint high = trial->leads->len; first < high;) {
        guint middle = first + ((high - first) / 2);
        if (leads[middle].group < group)
            first = middle + 1;
        else
            high = middle;
    }
    GArray *assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    for (guint i = first; i < trial->leads->len && leads[i].group == group; i++)
        if (i == first || compare_leads(&leads[i - 1], &leads[i]) != 0)
            g_array_append_val(assumptions, leads[i].assumption);
    return assumptions;
}
