// Runs the optimizer under more assumptions, and keeps the little that the search needs of its journal.
#include "core/explain/remedies/trial.h"

#include "core/explain/module-private.h"
#include "core/explain/steps/caption.h"
#include "core/result/union-find.h"

enum { TYPICAL_CANDIDATES = 32 };

typedef struct {
    IrValueId root;
    IrValueId group;
    ArcAssumption assumption;
} Candidate;

typedef struct {
    IrValueId root;
    IrValueId group; // the lowest of the calls that the walks linked it with
    bool is_deleted;
} CallFacts;

struct ExplainTrial {
    guint total;
    guint retains;
    CallFacts *calls;   // for each loaded instruction
    GArray *candidates; // Candidate, in order
};

int explain_compare_assumptions(gconstpointer a, gconstpointer b)
{
    const ArcAssumption *first = a;
    const ArcAssumption *second = b;
    if (first->instruction != second->instruction)
        return first->instruction < second->instruction ? -1 : 1;
    return (int)first->kind - (int)second->kind;
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    if (first->root != second->root)
        return first->root < second->root ? -1 : 1;
    return first->group < second->group ? -1 : first->group > second->group;
}

static bool is_loaded(const IrFunction *input, IrValueId id)
{
    return id >= 0 && id < (IrValueId)input->info.n_loaded;
}

// The call that a change links with those of its sequence, or IR_NO_VALUE. An outer pair is linked with the pair
// nested in it, since it gets its turn only once that one has gone.
static IrValueId linking_call(const Journal *journal, const JournalChange *change)
{
    if (change->kind == JOURNAL_CLOSE || change->reason == REASON_TAKEN_BY_NESTED)
        return change->at;
    return change->kind == JOURNAL_LOSE ? journal_list(journal, change->sequence.calls, 0) : IR_NO_VALUE;
}

static void note_links(ExplainTrial *trial, const IrFunction *input, const Journal *journal,
                       const JournalChange *change, ResultUnionFind *groups)
{
    bool is_own = change->kind == JOURNAL_OPEN || change->kind == JOURNAL_CLOSE || change->kind == JOURNAL_MISS;
    if (is_own && is_loaded(input, change->at))
        trial->calls[change->at].root = change->root;

    IrValueId link = linking_call(journal, change);
    for (guint i = 0; is_loaded(input, link) && i < change->sequence.calls.count; i++) {
        IrValueId call = journal_list(journal, change->sequence.calls, i);
        if (is_loaded(input, call))
            result_union_find_join(groups, call, link);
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
    g_autoptr(ResultUnionFind) groups = result_union_find_new(input->info.n_loaded);
    for (IrValueId id = 0; is_loaded(input, id); id++)
        trial->calls[id].root = IR_NO_VALUE;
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
        trial->calls[id].group = result_union_find_find(groups, id);
}

static void offer(ExplainTrial *trial, const IrFunction *input, IrValueId call, ArcAssumptionKind kind, IrValueId at)
{
    Candidate candidate = {trial->calls[call].root, trial->calls[call].group, {kind, at}};
    if (arc_assumption_check(input, candidate.assumption, NULL))
        g_array_append_val(trial->candidates, candidate);
}

static void note_candidates(ExplainTrial *trial, const IrFunction *input, const Journal *journal,
                            const JournalChange *change)
{
    if (change->kind > JOURNAL_ADVANCE || !is_loaded(input, change->at))
        return;
    IrValueId call = journal_list(journal, change->sequence.calls, 0);
    if (!is_loaded(input, call))
        return;

    const IrValue *at = ir_value(input, change->at);
    if (change->kind == JOURNAL_OPEN && change->sequence.state == JOURNAL_STATE_STOP)
        offer(trial, input, call, ARC_ASSUME_IMPRECISE, change->at);
    if (change->kind == JOURNAL_OPEN || at->runtime != IR_RUNTIME_NONE)
        return;
    if (change->sequence.state == JOURNAL_STATE_CAN_RELEASE)
        offer(trial, input, call, ARC_ASSUME_READONLY, change->at);
    if (!ir_is_arc_call(at))
        offer(trial, input, call, ARC_ASSUME_DROP, change->at);
}

static guint count_retains(const IrFunction *function)
{
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id)
            count += ir_value(function, id)->runtime == IR_RUNTIME_RETAIN;
    }
    return count;
}

ExplainTrial *explain_trial_new(const Result *result, const GArray *extra, Journal *scratch)
{
    g_autoptr(GArray) both = result->assumptions->len > 0 ? g_array_copy(result->assumptions) : NULL;
    ArcJob job = explain_module_job(result->owner, result->id);
    job.assumptions = both ? g_array_append_vals(both, extra->data, extra->len) : extra;
    journal_reset(scratch);
    g_autoptr(IrFunction) after = extra->len > 0 ? arc_run(&job, scratch) : NULL;
    const Journal *journal = after ? scratch : result->journal;

    const IrFunction *input = result->input;
    ExplainTrial *trial = g_new(ExplainTrial, 1);
    trial->total = explain_count_retains_and_releases(after ? after : result->after);
    trial->retains = count_retains(after ? after : result->after);
    trial->calls = g_new0(CallFacts, input->info.n_loaded);
    trial->candidates = g_array_sized_new(FALSE, FALSE, sizeof(Candidate), TYPICAL_CANDIDATES);
    note_calls(trial, input, journal);
    for (JournalStep step = 0; step < journal_end(journal); step++)
        if (journal_event(journal, step)->kind == JOURNAL_CHANGE)
            note_candidates(trial, input, journal, &journal_event(journal, step)->change);
    g_array_sort(trial->candidates, compare_candidates);
    return trial;
}

void explain_trial_free(ExplainTrial *trial)
{
    g_array_unref(trial->candidates);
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

guint explain_trial_retains(const ExplainTrial *trial)
{
    return trial->retains;
}

static guint first_candidate(const GArray *candidates, const Candidate *wanted)
{
    guint low = 0;
    for (guint high = candidates->len; low < high;) {
        guint middle = low + ((high - low) / 2);
        if (compare_candidates(&g_array_index(candidates, Candidate, middle), wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Gives the new count.
static guint insert_once(ArcAssumption *sorted, guint count, ArcAssumption assumption)
{
    guint index = count;
    while (index > 0 && explain_compare_assumptions(&sorted[index - 1], &assumption) > 0)
        index--;
    if (index > 0 && explain_compare_assumptions(&sorted[index - 1], &assumption) == 0)
        return count;
    for (guint i = count; i > index; i--)
        sorted[i] = sorted[i - 1];
    sorted[index] = assumption;
    return count + 1;
}

GArray *explain_trial_candidates(const ExplainTrial *trial, IrValueId call, ExplainScope scope)
{
    enum { MAX_CANDIDATES = 256 }; // more than a search can try
    CallFacts facts = trial->calls[call];
    const Candidate bounds[][2] = {
        [EXPLAIN_SCOPE_GROUP] = {{.root = facts.root, .group = facts.group},
                                 {.root = facts.root, .group = facts.group + 1}},
        [EXPLAIN_SCOPE_ROOT] = {{.root = facts.root}, {.root = facts.root + 1}},
        [EXPLAIN_SCOPE_ALL] = {{.root = 0}, {.root = IR_NO_VALUE_ID_LIMIT}},
    };
    guint first = first_candidate(trial->candidates, &bounds[scope][0]);
    guint end = first_candidate(trial->candidates, &bounds[scope][1]);
    ArcAssumption sorted[MAX_CANDIDATES];
    guint count = 0;
    for (guint i = first; i < MIN(end, first + MAX_CANDIDATES); i++)
        count = insert_once(sorted, count, g_array_index(trial->candidates, Candidate, i).assumption);
    GArray *assumptions = g_array_sized_new(FALSE, FALSE, sizeof(ArcAssumption), count);
    g_array_append_vals(assumptions, sorted, count);
    return assumptions;
}
