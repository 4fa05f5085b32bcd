// Finds candidates in clang's AST, and compiles a copy of the file with each.
#include "core/suggest/suggest.h"

#include "core/base/line-diff.h"
#include "core/base/parallel.h"
#include "core/base/read.h"
#include "core/input/log/calls.h"
#include "core/input/source/edited.h"
#include "core/ir/lines.h"
#include "core/suggest/candidate.h"

enum { MAX_SOURCE_MB = 16, CONTEXT_LINES = 3 };

// What clang made of one text.
typedef struct {
    guint calls;
    GHashTable *warnings; // from each message, without its place, to how often it came
} Build;

static void clear_build(Build *build)
{
    g_clear_pointer(&build->warnings, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, clear_build)

static guint count_calls(GBytes *ir)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(ir, NULL), g_bytes_get_size(ir));
    guint count = 0;
    const char *start = NULL;
    for (const char *line = text; line && *line; line = ir_next_line(line)) {
        if (ir_starts_with(line, "define ")) {
            start = line;
        } else if (start && *line == '}') {
            g_autofree char *function = g_strndup(start, line - start);
            InputCalls calls = input_calls_read(function);
            count += input_calls_retains(&calls) + calls.runtime[IR_RUNTIME_RELEASE] +
                     calls.runtime[IR_RUNTIME_UNSAFE_CLAIM_RV] + calls.runtime[IR_RUNTIME_LOAD_WEAK_RETAINED] +
                     calls.runtime[IR_RUNTIME_STORE_STRONG];
            input_calls_clear(&calls);
        }
    }
    return count;
}

static GHashTable *count_warnings(const char *messages)
{
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *at = strstr(messages, ": warning: "); at; at = strstr(ir_next_line(at), ": warning: ")) {
        char *message = g_strndup(at, strcspn(at, "\n"));
        g_hash_table_insert(counts, message,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, message)) + 1));
    }
    return counts;
}

static bool has_new_warning(const Build *old, const Build *new)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, new->warnings);
    for (gpointer message, count; g_hash_table_iter_next(&iterator, &message, &count);)
        if (GPOINTER_TO_UINT(count) > GPOINTER_TO_UINT(g_hash_table_lookup(old->warnings, message)))
            return true;
    return false;
}

static bool compile(InputCompiler *compiler, const GPtrArray *notices, Build *build, GCancellable *cancellable,
                    GError **error)
{
    const char *const flags[] = {
        "-S", "-emit-llvm", "-g0", "-o", "-", "-Wall", "-Wextra", "-Wno-error", "-fno-color-diagnostics", NULL};
    g_autoptr(GBytes) ir = NULL;
    if (!input_compiler_run(compiler, flags, cancellable, &ir, error) ||
        !input_compiler_check(compiler, notices, error))
        return false;
    *build = (Build){count_calls(ir), count_warnings(compiler->messages->str)};
    return true;
}

typedef struct {
    const InputRequest *request;
    const SuggestSearch *search;
    const Build *original;
    GCancellable *cancellable;
    Suggestion **confirmed; // by candidate, or NULL
} Trials;

// JSON has no way to hold a context line that is not UTF-8.
static char *make_patch(const Trials *trials, GBytes *edited)
{
    g_autoptr(GArray) lines = base_line_diff(trials->search->source, g_bytes_get_data(edited, NULL));
    for (guint context = CONTEXT_LINES + 1; context-- > 0;) {
        g_autofree char *patch = base_line_diff_patch(lines, context, trials->request->path);
        if (g_utf8_validate(patch, -1, NULL))
            return g_steal_pointer(&patch);
    }
    return NULL;
}

static void try_candidate(guint index, gpointer data)
{
    const Trials *trials = data;
    SuggestCandidate *candidate = trials->search->candidates->pdata[index];
    g_autoptr(GBytes) source = suggest_apply(trials->search, candidate);
    g_autofree char *patch = make_patch(trials, source);
    g_autoptr(GPtrArray) notices = input_notices_new();
    bool is_wanted = patch && !g_cancellable_is_cancelled(trials->cancellable);
    g_autoptr(InputEdited) edited = is_wanted ? input_edited_new(trials->request, source, NULL) : NULL;
    g_autoptr(InputCompiler) compiler = edited ? input_compiler_new(&edited->request, NULL, notices, NULL) : NULL;
    g_auto(Build) build = {0};
    if (!compiler || !compile(compiler, notices, &build, trials->cancellable, NULL) ||
        build.calls >= trials->original->calls || has_new_warning(trials->original, &build))
        return;
    guint offset = candidate->place->begin;
    Suggestion suggestion = {
        .kind = candidate->kind,
        .function = g_strdup(ast_top(candidate->place)->title),
        .line = suggest_line_at(trials->search, offset),
        .column = offset - suggest_start_of_line(trials->search, offset) + 1,
        .summary = g_strdup(candidate->summary),
        .risk = g_strdup(candidate->risk),
        .before = trials->original->calls,
        .after = build.calls,
        .patch = g_steal_pointer(&patch),
        .source = g_steal_pointer(&source),
    };
    trials->confirmed[index] = g_memdup2(&suggestion, sizeof suggestion);
}

static void find_candidates(SuggestSearch *search, guint line)
{
    for (guint i = 0; i < search->ast->nodes->len; i = ast_node(search->ast, i)->end_index) {
        const AstNode *top = ast_node(search->ast, i);
        bool fits = true;
        // The file may have changed since it was read.
        AST_FOR_NODES (search->ast, top, node)
            fits &= node->begin <= search->size && node->end <= search->size;
        if (!fits || (line && (line < suggest_line_at(search, top->begin) || line > suggest_line_at(search, top->end))))
            continue;
        AST_FOR_NODES (search->ast, top, node) {
            if ((node != top && node->kind != AST_BLOCK) || !ast_body(node))
                continue;
            suggest_find_getters(search, node);
            suggest_find_unretained(search, node);
            suggest_find_attributes(search, node);
        }
    }
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    return (int)(*(SuggestCandidate *const *)b)->estimate - (int)(*(SuggestCandidate *const *)a)->estimate;
}

static int compare_suggestions(gconstpointer a, gconstpointer b)
{
    const Suggestion *first = *(Suggestion *const *)a, *second = *(Suggestion *const *)b;
    return first->after != second->after ? (int)first->after - (int)second->after
                                         : (int)first->line - (int)second->line;
}

static void free_suggestion(gpointer data)
{
    Suggestion *suggestion = data;
    g_free(suggestion->function);
    g_free(suggestion->summary);
    g_free(suggestion->risk);
    g_free(suggestion->patch);
    g_bytes_unref(suggestion->source);
    g_free(suggestion);
}

static void confirm(Suggestions *suggestions, Trials trials)
{
    GPtrArray *candidates = trials.search->candidates;
    g_ptr_array_sort(candidates, compare_candidates);
    guint count = MIN(candidates->len, SUGGEST_MAX_COMPILED);
    Suggestion *confirmed[SUGGEST_MAX_COMPILED] = {0};
    trials.confirmed = confirmed;
    base_parallel_for(count, try_candidate, &trials);
    for (guint i = 0; i < count; i++)
        if (confirmed[i])
            g_ptr_array_add(suggestions->found, confirmed[i]);
    g_ptr_array_sort(suggestions->found, compare_suggestions);
    suggestions->n_untried = candidates->len - count;
}

static GBytes *read_source(const InputRequest *request, GError **error)
{
    g_autofree char *name = input_request_name(request);
    if (!input_request_is_source(request) || g_str_equal(request->path, "-")) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: edits are made to Objective-C; give the .m or .mm file", name);
        return NULL;
    }
    g_autoptr(GBytes) source = base_read_file(request->path, MAX_SOURCE_MB, error);
    if (source && memchr(g_bytes_get_data(source, NULL), 0, g_bytes_get_size(source))) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: it has NUL bytes, as UTF-16 does; save it as UTF-8",
                    name);
        return NULL;
    }
    return g_steal_pointer(&source);
}

Suggestions *suggest_find(const InputRequest *request, guint line, GCancellable *cancellable, GError **error)
{
    g_autoptr(Suggestions) suggestions = g_new(Suggestions, 1);
    *suggestions = (Suggestions){read_source(request, error), g_ptr_array_new_with_free_func(free_suggestion), 0};
    g_autoptr(GPtrArray) notices = input_notices_new();
    g_autoptr(InputCompiler) compiler = suggestions->source ? input_compiler_new(request, NULL, notices, error) : NULL;
    g_auto(Build) original = {0};
    g_autoptr(Ast) ast = compiler && compile(compiler, notices, &original, cancellable, error)
                             ? ast_read(compiler, cancellable, error)
                             : NULL;
    if (!ast)
        return NULL;
    g_autoptr(SuggestEffects) effects = suggest_effects_new(ast);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func((GDestroyNotify)suggest_candidate_free);
    SuggestSearch search = {
        .ast = ast,
        .effects = effects,
        .source = g_bytes_get_data(suggestions->source, NULL),
        .size = g_bytes_get_size(suggestions->source),
        .has_direct_methods =
            !g_ptr_array_find_with_equal_func(compiler->command, "-fobjc-runtime=gnustep-2.0", g_str_equal, NULL),
        .candidates = candidates,
    };
    find_candidates(&search, line);
    confirm(suggestions, (Trials){request, &search, &original, cancellable, NULL});
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&suggestions);
}

void suggestions_free(Suggestions *suggestions)
{
    g_bytes_unref(suggestions->source);
    g_ptr_array_unref(suggestions->found);
    g_free(suggestions);
}

char *suggest_describe_saving(const Suggestion *suggestion)
{
    return g_strdup_printf("Compiled: the file's retains and releases go from %u to %u, with no new warning.",
                           suggestion->before, suggestion->after);
}
