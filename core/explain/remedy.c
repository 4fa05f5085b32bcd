// Searches for remedies. Each trial run names the instructions that stand in the call's way, and only those are
// tried next. Assuming all of them at once settles most calls in a few runs; what succeeds is pared down, and a
// breadth-first search then looks for sets that are as small or smaller.
#include "core/explain/remedy.h"

#include "core/explain/remedies/advice.h"
#include "core/explain/remedies/trial.h"

enum {
    MAX_REMEDIES = 3,
    MAX_ASSUMPTIONS = 12,          // in a remedy
    MAX_WHOLESALE = 48,            // assumed at once, before paring down
    MAX_TRIALS = 120,              // for each call, in each breadth-first search
    MAX_INSTRUCTIONS_RUN = 2000000 // for all calls of a function
};

struct ExplainRemedySearch {
    const Explanation *explanation;
    GHashTable *trials; // from a set to its ExplainTrial
    guint64 instructions_run;
};

// The search for one call. A set is a GArray of ArcAssumption in order, with at most one for each instruction.
typedef struct {
    ExplainRemedySearch *search;
    IrValueId call;
    GCancellable *cancellable;
    const ExplainTrial *baseline;
    ExplainScope scope;
    ExplainScope widest;
    bool may_drop;
    GPtrArray *found; // sets
    bool cut_short;
} Quest;

static GArray *set_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
}

static ArcAssumption set_nth(const GArray *set, guint index)
{
    return g_array_index(set, ArcAssumption, index);
}

static guint set_hash(gconstpointer data)
{
    const GArray *set = data;
    guint hash = 0;
    for (guint i = 0; i < set->len; i++)
        hash = (hash * 1000003) + ((guint)set_nth(set, i).instruction * 4) + set_nth(set, i).kind;
    return hash;
}

static gboolean set_equal(gconstpointer a, gconstpointer b)
{
    const GArray *first = a;
    const GArray *second = b;
    for (guint i = 0; first->len == second->len && i < first->len; i++)
        if (explain_compare_assumptions(&g_array_index(first, ArcAssumption, i),
                                        &g_array_index(second, ArcAssumption, i)))
            return FALSE;
    return first->len == second->len;
}

// Dropping a call says more than that it only reads.
static bool set_implies(const GArray *set, ArcAssumption assumption)
{
    for (guint i = 0; i < set->len; i++)
        if (set_nth(set, i).instruction == assumption.instruction)
            return set_nth(set, i).kind == assumption.kind || set_nth(set, i).kind == ARC_ASSUME_DROP;
    return false;
}

static void set_put(GArray *set, ArcAssumption assumption)
{
    guint index = 0;
    while (index < set->len && set_nth(set, index).instruction < assumption.instruction)
        index++;
    if (index < set->len && set_nth(set, index).instruction == assumption.instruction)
        g_array_remove_index(set, index);
    g_array_insert_val(set, index, assumption);
}

static guint set_count_drops(const GArray *set)
{
    guint count = 0;
    for (guint i = 0; i < set->len; i++)
        count += set_nth(set, i).kind == ARC_ASSUME_DROP;
    return count;
}

// NULL when cancelled or out of bounds.
static const ExplainTrial *run(Quest *quest, const GArray *set)
{
    ExplainRemedySearch *search = quest->search;
    ExplainTrial *trial = g_hash_table_lookup(search->trials, set);
    if (trial)
        return trial;
    if (set->len > 0 &&
        (search->instructions_run >= MAX_INSTRUCTIONS_RUN || g_cancellable_is_cancelled(quest->cancellable))) {
        quest->cut_short = true;
        return NULL;
    }
    // Many pointers in sequence at once make a run cost more than its instructions do.
    search->instructions_run += search->explanation->input->info.n_loaded + search->explanation->journal->events->len;
    trial = explain_trial_new(search->explanation, set);
    g_hash_table_insert(search->trials, g_array_copy((GArray *)set), trial);
    return trial;
}

static bool succeeds(const Quest *quest, const ExplainTrial *trial)
{
    return trial && explain_trial_deletes(trial, quest->call) &&
           explain_trial_total(trial) < explain_trial_total(quest->baseline);
}

// Whether a set asks all that a remedy already found does.
static bool is_covered(const Quest *quest, const GArray *set)
{
    for (guint i = 0; i < quest->found->len; i++) {
        const GArray *remedy = g_ptr_array_index(quest->found, i);
        guint implied = 0;
        while (implied < remedy->len && set_implies(set, set_nth(remedy, implied)))
            implied++;
        if (implied == remedy->len)
            return true;
    }
    return false;
}

// Takes out or weakens one assumption of a set that succeeds, if it then still does.
static bool weaken(Quest *quest, GArray *set, guint index)
{
    ArcAssumption assumption = set_nth(set, index);
    g_array_remove_index(set, index);
    if (succeeds(quest, run(quest, set)))
        return true;
    ArcAssumption milder = {ARC_ASSUME_READONLY, assumption.instruction};
    if (assumption.kind == ARC_ASSUME_DROP && arc_assumption_check(quest->search->explanation->input, milder, NULL)) {
        set_put(set, milder);
        if (succeeds(quest, run(quest, set)))
            return true;
    }
    set_put(set, assumption);
    return false;
}

static void accept(Quest *quest, const GArray *success)
{
    g_autoptr(GArray) set = g_array_copy((GArray *)success);
    // One change can make room for another, since more assumptions do not always remove more.
    for (bool is_weaker = true; is_weaker;) {
        is_weaker = false;
        for (guint i = set->len; i-- > 0;)
            is_weaker |= weaken(quest, set, i);
    }
    if (set->len > MAX_ASSUMPTIONS)
        quest->cut_short = true;
    else if (!is_covered(quest, set))
        g_ptr_array_add(quest->found, g_steal_pointer(&set));
}

static bool is_worth_trying(const Quest *quest, const GArray *set, ArcAssumption lead)
{
    return (quest->may_drop || lead.kind != ARC_ASSUME_DROP) && !set_implies(set, lead);
}

// False when even assuming everything that stands in the way does not remove the call.
static bool search_wholesale(Quest *quest)
{
    g_autoptr(GArray) set = set_new();
    for (const ExplainTrial *trial = quest->baseline; trial; trial = run(quest, set)) {
        if (succeeds(quest, trial)) {
            accept(quest, set);
            return true;
        }
        g_autoptr(GArray) leads = explain_trial_leads(trial, quest->call, quest->scope);
        bool has_grown = false;
        for (guint i = 0; i < leads->len && set->len <= MAX_WHOLESALE; i++) {
            if (is_worth_trying(quest, set, set_nth(leads, i))) {
                set_put(set, set_nth(leads, i));
                has_grown = true;
            }
        }
        if (!has_grown)
            return false;
        if (set->len > MAX_WHOLESALE)
            break;
    }
    quest->cut_short = true;
    return true;
}

static guint size_to_beat(const Quest *quest)
{
    guint size = MAX_ASSUMPTIONS;
    for (guint i = 0; i < quest->found->len; i++)
        size = MIN(size, ((const GArray *)g_ptr_array_index(quest->found, i))->len);
    return size;
}

static void enqueue_leads(Quest *quest, const GArray *set, const ExplainTrial *trial, GPtrArray *queue,
                          GHashTable *seen)
{
    g_autoptr(GArray) leads = explain_trial_leads(trial, quest->call, quest->scope);
    for (guint i = 0; i < leads->len && queue->len <= MAX_TRIALS; i++) {
        if (!is_worth_trying(quest, set, set_nth(leads, i)))
            continue;
        g_autoptr(GArray) larger = g_array_copy((GArray *)set);
        set_put(larger, set_nth(leads, i));
        if (!g_hash_table_contains(seen, larger)) {
            g_hash_table_add(seen, larger);
            g_ptr_array_add(queue, g_steal_pointer(&larger));
        }
    }
}

static void search_by_size(Quest *quest)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(set_hash, set_equal);
    g_ptr_array_add(queue, set_new());
    for (guint i = 0; i < queue->len; i++) {
        const GArray *set = g_ptr_array_index(queue, i);
        if (set->len > size_to_beat(quest) || is_covered(quest, set))
            continue;
        const ExplainTrial *trial = i < MAX_TRIALS ? run(quest, set) : NULL;
        if (!trial) {
            quest->cut_short = true;
            return;
        }
        if (succeeds(quest, trial))
            accept(quest, set);
        else if (set->len < size_to_beat(quest))
            enqueue_leads(quest, set, trial, queue, seen);
    }
}

// Of the sets found from `first` on, keeps only the smallest, and no more than make `limit` in all.
static void keep_smallest(Quest *quest, guint first, guint limit)
{
    guint smallest = size_to_beat(quest);
    for (guint i = quest->found->len; i-- > first;)
        if (((const GArray *)g_ptr_array_index(quest->found, i))->len > smallest)
            g_ptr_array_remove_index(quest->found, i);
    g_ptr_array_set_size(quest->found, (int)MIN(quest->found->len, limit));
}

static void search_scopes(Quest *quest)
{
    for (quest->scope = EXPLAIN_SCOPE_GROUP; quest->scope <= quest->widest; quest->scope++)
        if (quest->found->len > 0 || search_wholesale(quest))
            search_by_size(quest);
}

// Deleting code is a poor remedy, so those that need none are sought first, and kept even if they are larger.
static void search_all(Quest *quest)
{
    search_scopes(quest);
    keep_smallest(quest, 0, MAX_REMEDIES - 1);
    guint mild = quest->found->len;
    quest->may_drop = true;
    search_scopes(quest);
    keep_smallest(quest, mild, MAX_REMEDIES);
}

static int compare_sets(gconstpointer a, gconstpointer b)
{
    const GArray *first = *(const GArray *const *)a;
    const GArray *second = *(const GArray *const *)b;
    if (first->len != second->len)
        return (int)first->len - (int)second->len;
    return (int)set_count_drops(first) - (int)set_count_drops(second);
}

static void clear_remedy(gpointer data)
{
    ExplainRemedy *remedy = data;
    g_array_unref(remedy->assumptions);
    g_free(remedy->summary);
}

static void list_remedies(Quest *quest, ExplainRemedies *remedies)
{
    const Explanation *explanation = quest->search->explanation;
    g_ptr_array_sort(quest->found, compare_sets);
    for (guint i = 0; i < quest->found->len; i++) {
        GArray *set = g_ptr_array_index(quest->found, i);
        ExplainRemedy remedy = {
            .assumptions = g_array_ref(set),
            .summary = explain_conditions(explanation->module, explanation->input, set),
            .saved = explain_trial_total(quest->baseline) - explain_trial_total(run(quest, set)),
        };
        g_array_append_val(remedies->remedies, remedy);
    }
    remedies->cut_short = quest->cut_short;
}

static bool is_candidate(const Explanation *explanation, const ExplainVerdict *verdict)
{
    IrRuntime runtime = ir_value(explanation->input, verdict->call)->runtime;
    return (verdict->fate == EXPLAIN_KEPT || verdict->fate == EXPLAIN_MOVED) &&
           (runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE);
}

// These follow from the CFG and the ARC calls alone, which no remedy changes.
static bool is_hopeless(JournalReason reason)
{
    return reason == REASON_NO_RELEASE_BELOW || reason == REASON_NO_RETAIN_ABOVE || reason == REASON_POOL_POP ||
           reason == REASON_PATH_COUNT_OVERFLOW || reason == REASON_TOO_MANY_POINTERS;
}

ExplainRemedies *explain_remedy_search_run(ExplainRemedySearch *search, const ExplainVerdict *verdict,
                                           GCancellable *cancellable)
{
    g_autoptr(ExplainRemedies) remedies = g_new0(ExplainRemedies, 1);
    remedies->remedies = g_array_new(FALSE, FALSE, sizeof(ExplainRemedy));
    remedies->advice = explain_advice_list_new();
    g_array_set_clear_func(remedies->remedies, clear_remedy);

    if (is_candidate(search->explanation, verdict)) {
        g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        g_autoptr(GArray) nothing = set_new();
        Quest quest = {.search = search, .call = verdict->call, .cancellable = cancellable, .found = found};
        quest.widest = verdict->reason == REASON_TAKEN_BY_NESTED ? EXPLAIN_SCOPE_ALL : EXPLAIN_SCOPE_ROOT;
        quest.baseline = run(&quest, nothing);
        if (!is_hopeless(verdict->reason))
            search_all(&quest);
        list_remedies(&quest, remedies);
        if (explain_trial_links(quest.baseline, verdict->call))
            explain_advise(search->explanation, verdict, remedies);
    }
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&remedies);
}

ExplainRemedySearch *explain_remedy_search_new(const Explanation *explanation)
{
    ExplainRemedySearch *search = g_new0(ExplainRemedySearch, 1);
    search->explanation = explanation;
    search->trials =
        g_hash_table_new_full(set_hash, set_equal, (GDestroyNotify)g_array_unref, (GDestroyNotify)explain_trial_free);
    return search;
}

void explain_remedy_search_free(ExplainRemedySearch *search)
{
    g_hash_table_unref(search->trials);
    g_free(search);
}

ExplainRemedies *explain_remedies(const Explanation *explanation, const ExplainVerdict *verdict,
                                  GCancellable *cancellable)
{
    g_autoptr(ExplainRemedySearch) search = explain_remedy_search_new(explanation);
    return explain_remedy_search_run(search, verdict, cancellable);
}

void explain_remedies_free(ExplainRemedies *remedies)
{
    g_array_unref(remedies->remedies);
    g_array_unref(remedies->advice);
    g_free(remedies);
}
