// Searches for remedies. Each trial run names the instructions that stand in the call's way, and only those are
// tried next. Assuming all of them at once settles most calls in a few runs; what succeeds is pared down, and a
// breadth-first search then looks for sets that are as small or smaller.
#include "core/explain/remedies/search.h"

#include "core/explain/remedies/advice.h"
#include "core/explain/remedies/plausible.h"
#include "core/explain/remedies/trial.h"
#include "core/explain/text/conditions.h"
#include "core/explain/versions.h"
#include "core/result/producer.h"

enum {
    MAX_REMEDIES = 3,
    MAX_ASSUMPTIONS = 12,       // in a remedy
    MAX_ASSUMED_AT_ONCE = 48,   // assumed at once, before paring down
    MAX_TRIALS = 120,           // for each call, in each breadth-first search
    MAX_TRIALS_WITH_DROPS = 40, // likewise; these sets are the most numerous, and say the least
};

// The instructions, events and other steps that the trials for all calls of a function may take.
enum { BASE_WORK = 600000, WORK_PER_INSTRUCTION = 200, MAX_WORK = 3000000 };

// Remembers its trial runs, so that the calls of one function share them.
typedef struct {
    const Result *result;
    GHashTable *trials; // from a set to its ExplainTrial
    Journal *scratch;
    guint64 work;
    guint64 max_work;
    bool is_swift;
    ExplainDefinition *definition;
    GArray *parameters;    // ExplainParameter, or NULL until needed
    GHashTable *plausible; // from an instruction to whether its assumption could be true
} ExplainRemedySearch;

typedef enum { ALLOW_PLAUSIBLE, ALLOW_ALL_BUT_DROPS, ALLOW_ALL } Allowed;

// The search for one call. A set is a GArray of ArcAssumption in order, with at most one for each instruction.
typedef struct {
    ExplainRemedySearch *search;
    IrValueId call;
    GCancellable *cancellable;
    const ExplainTrial *baseline;
    ExplainScope scope;
    ExplainScope widest;
    Allowed allowed;
    GPtrArray *found; // sets
    bool cut_short;
} CallSearch;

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
        if (set_nth(first, i).instruction != set_nth(second, i).instruction ||
            set_nth(first, i).kind != set_nth(second, i).kind)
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
static const ExplainTrial *run(CallSearch *call_search, const GArray *set)
{
    ExplainRemedySearch *search = call_search->search;
    ExplainTrial *trial = g_hash_table_lookup(search->trials, set);
    if (trial)
        return trial;
    if (set->len > 0 && (search->work >= search->max_work || g_cancellable_is_cancelled(call_search->cancellable))) {
        call_search->cut_short = true;
        return NULL;
    }
    trial = explain_trial_new(search->result, set, search->scratch);
    // Many pointers in sequence at once make a run cost more than its instructions do.
    search->work += search->result->input->info.n_loaded + search->scratch->events->len + search->scratch->steps;
    g_hash_table_insert(search->trials, g_array_copy((GArray *)set), trial);
    return trial;
}

static bool succeeds(const CallSearch *call_search, const ExplainTrial *trial)
{
    return trial && explain_trial_deletes(trial, call_search->call) &&
           explain_trial_total(trial) < explain_trial_total(call_search->baseline);
}

// Whether a set asks all that a remedy already found does.
static bool is_covered(const CallSearch *call_search, const GArray *set)
{
    for (guint i = 0; i < call_search->found->len; i++) {
        const GArray *remedy = g_ptr_array_index(call_search->found, i);
        guint implied = 0;
        while (implied < remedy->len && set_implies(set, set_nth(remedy, implied)))
            implied++;
        if (implied == remedy->len)
            return true;
    }
    return false;
}

// Takes out or weakens one assumption of a set that succeeds, if it then still does.
static bool weaken(CallSearch *call_search, GArray *set, guint index)
{
    ArcAssumption assumption = set_nth(set, index);
    g_array_remove_index(set, index);
    if (succeeds(call_search, run(call_search, set)))
        return true;
    ArcAssumption milder = {ARC_ASSUME_READONLY, assumption.instruction};
    if (assumption.kind == ARC_ASSUME_DROP && arc_assumption_check(call_search->search->result->input, milder, NULL)) {
        set_put(set, milder);
        if (succeeds(call_search, run(call_search, set)))
            return true;
    }
    set_put(set, assumption);
    return false;
}

static void accept(CallSearch *call_search, const GArray *success)
{
    g_autoptr(GArray) set = g_array_copy((GArray *)success);
    // Repeated to a fixed point, since more assumptions do not always remove more.
    for (bool is_weaker = true; is_weaker;) {
        is_weaker = false;
        for (guint i = set->len; i-- > 0;)
            is_weaker |= weaken(call_search, set, i);
    }
    if (set->len > MAX_ASSUMPTIONS)
        call_search->cut_short = true;
    else if (!is_covered(call_search, set))
        g_ptr_array_add(call_search->found, g_steal_pointer(&set));
}

// Besides a drop, only one kind of assumption is ever tried on an instruction.
static bool is_plausible(ExplainRemedySearch *search, ArcAssumption assumption)
{
    if (assumption.kind == ARC_ASSUME_DROP)
        return false;
    gpointer key = GINT_TO_POINTER(assumption.instruction);
    gpointer answer = NULL;
    if (!g_hash_table_lookup_extended(search->plausible, key, NULL, &answer)) {
        answer =
            GINT_TO_POINTER(assumption.kind == ARC_ASSUME_READONLY
                                ? explain_may_only_read(search->result, assumption.instruction)
                                : explain_may_be_imprecise(search->result, search->definition, assumption.instruction));
        g_hash_table_insert(search->plausible, key, answer);
    }
    return answer != NULL;
}

static bool is_worth_trying(const CallSearch *call_search, const GArray *set, ArcAssumption candidate)
{
    if (set_implies(set, candidate))
        return false;
    if (call_search->allowed == ALLOW_PLAUSIBLE)
        return is_plausible(call_search->search, candidate);
    return call_search->allowed == ALLOW_ALL || candidate.kind != ARC_ASSUME_DROP;
}

// False when even assuming everything that stands in the way does not remove the call.
static bool assume_all_then_minimize(CallSearch *call_search)
{
    g_autoptr(GArray) set = set_new();
    for (const ExplainTrial *trial = call_search->baseline; trial; trial = run(call_search, set)) {
        if (succeeds(call_search, trial)) {
            accept(call_search, set);
            return true;
        }
        g_autoptr(GArray) candidates = explain_trial_candidates(trial, call_search->call, call_search->scope);
        bool has_grown = false;
        for (guint i = 0; i < candidates->len && set->len <= MAX_ASSUMED_AT_ONCE; i++) {
            if (is_worth_trying(call_search, set, set_nth(candidates, i))) {
                set_put(set, set_nth(candidates, i));
                has_grown = true;
            }
        }
        if (!has_grown)
            return false;
        if (set->len > MAX_ASSUMED_AT_ONCE)
            break;
    }
    call_search->cut_short = true;
    return true;
}

static guint size_to_beat(const CallSearch *call_search)
{
    guint size = MAX_ASSUMPTIONS;
    for (guint i = 0; i < call_search->found->len; i++)
        size = MIN(size, ((const GArray *)g_ptr_array_index(call_search->found, i))->len);
    return size;
}

static guint max_trials(const CallSearch *call_search)
{
    return call_search->allowed == ALLOW_ALL ? MAX_TRIALS_WITH_DROPS : MAX_TRIALS;
}

static void enqueue_candidates(CallSearch *call_search, const GArray *set, const ExplainTrial *trial, GPtrArray *queue,
                               GHashTable *seen)
{
    g_autoptr(GArray) candidates = explain_trial_candidates(trial, call_search->call, call_search->scope);
    for (guint i = 0; i < candidates->len && queue->len <= max_trials(call_search); i++) {
        if (!is_worth_trying(call_search, set, set_nth(candidates, i)))
            continue;
        g_autoptr(GArray) larger = g_array_sized_new(FALSE, FALSE, sizeof(ArcAssumption), set->len + 1);
        g_array_append_vals(larger, set->data, set->len);
        set_put(larger, set_nth(candidates, i));
        if (!g_hash_table_contains(seen, larger)) {
            g_hash_table_add(seen, larger);
            g_ptr_array_add(queue, g_steal_pointer(&larger));
        }
    }
}

static void search_by_size(CallSearch *call_search)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(set_hash, set_equal);
    g_ptr_array_add(queue, set_new());
    for (guint i = 0; i < queue->len; i++) {
        const GArray *set = g_ptr_array_index(queue, i);
        if (set->len > size_to_beat(call_search) || is_covered(call_search, set))
            continue;
        const ExplainTrial *trial = i < max_trials(call_search) ? run(call_search, set) : NULL;
        if (!trial) {
            call_search->cut_short = true;
            return;
        }
        if (succeeds(call_search, trial))
            accept(call_search, set);
        else if (set->len < size_to_beat(call_search))
            enqueue_candidates(call_search, set, trial, queue, seen);
    }
}

// Of the sets found from `first` on, keeps only the smallest, and no more than make `limit` in all.
static void keep_smallest(CallSearch *call_search, guint first, guint limit)
{
    guint smallest = size_to_beat(call_search);
    for (guint i = call_search->found->len; i-- > first;)
        if (((const GArray *)g_ptr_array_index(call_search->found, i))->len > smallest)
            g_ptr_array_remove_index(call_search->found, i);
    g_ptr_array_set_size(call_search->found, (int)MIN(call_search->found->len, limit));
}

static void search_scopes(CallSearch *call_search)
{
    for (call_search->scope = EXPLAIN_SCOPE_GROUP; call_search->scope <= call_search->widest; call_search->scope++)
        if (call_search->found->len > 0 || assume_all_then_minimize(call_search))
            search_by_size(call_search);
}

static void search_plausible(CallSearch *call_search)
{
    call_search->allowed = ALLOW_PLAUSIBLE;
    search_scopes(call_search);
    keep_smallest(call_search, 0, MAX_REMEDIES);
}

static bool is_plausible_set(ExplainRemedySearch *search, const GArray *set)
{
    for (guint i = 0; i < set->len; i++)
        if (!is_plausible(search, set_nth(set, i)))
            return false;
    return true;
}

// Deleting code says the least about a call, so sets that need none are sought first, and kept even if they are larger.
static void search_what_ifs(CallSearch *call_search)
{
    call_search->allowed = ALLOW_ALL_BUT_DROPS;
    search_scopes(call_search);
    keep_smallest(call_search, 0, MAX_REMEDIES - 1);
    guint mild = call_search->found->len;
    call_search->allowed = ALLOW_ALL;
    search_scopes(call_search);
    keep_smallest(call_search, mild, MAX_REMEDIES);
    for (guint i = call_search->found->len; i-- > 0;)
        if (is_plausible_set(call_search->search, g_ptr_array_index(call_search->found, i)))
            g_ptr_array_remove_index(call_search->found, i);
}

static int compare_sets(gconstpointer a, gconstpointer b)
{
    const GArray *first = *(const GArray *const *)a;
    const GArray *second = *(const GArray *const *)b;
    if (first->len != second->len)
        return (int)first->len - (int)second->len;
    return (int)set_count_drops(first) - (int)set_count_drops(second);
}

static void list_remedies(CallSearch *call_search, GArray *remedies)
{
    const Result *result = call_search->search->result;
    g_ptr_array_sort(call_search->found, compare_sets);
    for (guint i = 0; i < call_search->found->len; i++) {
        GArray *set = g_ptr_array_index(call_search->found, i);
        ResultRemedy remedy = {
            .assumptions = g_array_ref(set),
            .summary = explain_conditions(result, set),
            .saved = explain_trial_total(call_search->baseline) - explain_trial_total(run(call_search, set)),
        };
        g_array_append_val(remedies, remedy);
    }
}

static bool is_candidate(const Result *result, const ResultVerdict *verdict)
{
    IrRuntime runtime = ir_value(result->input, verdict->call)->runtime;
    return (verdict->fate == RESULT_KEPT || verdict->fate == RESULT_MOVED) &&
           (runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE);
}

// These follow from the CFG and the ARC calls alone, which no remedy changes.
static bool is_hopeless(JournalReason reason)
{
    return reason == REASON_NO_RELEASE_BELOW || reason == REASON_NO_RETAIN_ABOVE || reason == REASON_POOL_POP ||
           reason == REASON_PATH_COUNT_OVERFLOW || reason == REASON_TOO_MANY_POINTERS ||
           reason == REASON_ACROSS_BACK_EDGE;
}

// Adds to `remedies`, and tells whether the search was cut short.
static bool find_sets(CallSearch call_search, const ResultVerdict *verdict, void (*strategy)(CallSearch *),
                      GArray *remedies)
{
    if (!is_candidate(call_search.search->result, verdict) || is_hopeless(verdict->reason))
        return false;

    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) nothing = set_new();
    call_search.call = verdict->call;
    call_search.found = found;
    call_search.widest = verdict->reason == REASON_TAKEN_BY_NESTED ? EXPLAIN_SCOPE_ALL : EXPLAIN_SCOPE_ROOT;
    call_search.baseline = run(&call_search, nothing);
    strategy(&call_search);
    list_remedies(&call_search, remedies);
    return call_search.cut_short;
}

// Whether the function has fewer retains without the pair of the call's parameter. An inner pair that the parameter's
// made redundant may be needed in its place.
static bool gains_without(CallSearch *call_search, const ExplainParameter *parameter)
{
    if (parameter->has_one_retain)
        return true;
    g_autoptr(GArray) set = set_new();
    const ExplainTrial *baseline = run(call_search, set);
    for (guint i = 0; i < parameter->calls->len; i++) {
        ArcAssumption drop = {ARC_ASSUME_DROP, g_array_index(parameter->calls, IrValueId, i)};
        if (!arc_assumption_check(call_search->search->result->input, drop, NULL))
            return false;
        set_put(set, drop);
    }
    const ExplainTrial *trial = run(call_search, set);
    return trial && explain_trial_retains(trial) < explain_trial_retains(baseline) &&
           explain_trial_total(trial) < explain_trial_total(baseline);
}

// By its mangled name, or by a call of Swift's runtime. Advice is in terms of Objective-C.
static bool is_swift(const Result *result)
{
    const char *name = ir_function_name(result->module, result->input);
    bool swift = g_str_has_prefix(name, "$s") || g_str_has_prefix(name, "$S");
    for (IrValueId id = 0; !swift && id < (IrValueId)result->input->values->len; id++) {
        const IrValue *value = ir_value(result->input, id);
        swift = value->kind == IR_FUNCTION &&
                ir_is_swift_counting(ir_text(result->module, ir_symbol(result->module, value->symbol)->name));
    }
    return swift;
}

static ResultRemedies *find_remedies(ExplainRemedySearch *search, const ResultVerdict *verdict,
                                     GCancellable *cancellable)
{
    const Result *result = search->result;
    CallSearch call_search = {.search = search, .cancellable = cancellable};
    ResultRemedies *remedies = result_remedies_new();
    remedies->cut_short = find_sets(call_search, verdict, search_plausible, remedies->remedies);
    if (is_candidate(result, verdict) && !search->is_swift) {
        if (!search->parameters)
            search->parameters = explain_parameters(result, search->definition);
        const ExplainParameter *parameter = explain_parameter_of(search->parameters, verdict->call);
        if (parameter && gains_without(&call_search, parameter))
            explain_advise_parameter(result, search->definition, search->parameters, parameter, remedies);
        explain_advise_remedies(result, search->definition, verdict, remedies);
    }
    return remedies;
}

GPtrArray *explain_remedies(const Result *result, const ResultVerdict *verdicts, guint count, ResultRemedyKind kind,
                            GCancellable *cancellable)
{
    ExplainRemedySearch search = {
        .result = result,
        .scratch = journal_new(JOURNAL_EVERYTHING),
        .max_work = MIN(BASE_WORK + ((guint64)result->input->info.n_loaded * WORK_PER_INSTRUCTION), MAX_WORK),
        .is_swift = is_swift(result),
        .definition = explain_definition_new(result->module, result->input),
        .plausible = g_hash_table_new(NULL, NULL),
        .trials = g_hash_table_new_full(set_hash, set_equal, (GDestroyNotify)g_array_unref,
                                        (GDestroyNotify)explain_trial_free),
    };
    g_autoptr(GPtrArray) found = g_ptr_array_new_full(count, (GDestroyNotify)result_remedies_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(found, find_remedies(&search, &verdicts[i], cancellable));
    search.work = 0;
    for (guint i = 0; kind == RESULT_WITH_WHAT_IFS && i < count; i++) {
        ResultRemedies *remedies = found->pdata[i];
        remedies->what_ifs_cut_short =
            find_sets((CallSearch){.search = &search}, &verdicts[i], search_what_ifs, remedies->what_ifs);
    }
    g_autoptr(ExplainVersions) versions = explain_versions_new(result);
    for (guint i = 0; i < count && !g_cancellable_is_cancelled(cancellable); i++)
        ((ResultRemedies *)found->pdata[i])->versions = explain_versions_note(versions, &verdicts[i]);
    journal_free(search.scratch);
    g_hash_table_unref(search.trials);
    g_hash_table_unref(search.plausible);
    g_clear_pointer(&search.parameters, g_array_unref);
    explain_definition_free(search.definition);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&found);
}
