// Which passes changed a function's ARC calls, from the dumps of a log or of clang's whole pipeline.
#include "core/input/log/history.h"

#include "core/base/line-diff.h"
#include "core/input/comparable.h"
#include "core/input/file.h"
#include "core/input/log/calls.h"
#include "core/input/log/renumber.h"
#include "core/input/paste/clean.h"
#include "core/input/paste/complete.h"
#include "core/input/source/compiler.h"
#include "core/ir/lines.h"

enum { CONTEXT_LINES = 3, MAX_PENDING = 16 };

// One function on its way through the dumps.
typedef struct {
    InputHistory *history;
    char *text; // as last dumped, or NULL before that
    InputCalls calls;
    GPtrArray *pending; // the names of the passes that may have run on it since then
    bool has_arc;
    GPtrArray *inlined; // the names of callees
} Tracker;

typedef struct {
    GHashTable *trackers; // by name
    Tracker *current;     // of the latest dump's function, which is where a loop is unless its banner says
    GString *messages;    // the compiler's, or NULL for a log
} Reading;

static void clear_change(gpointer data)
{
    InputPassChange *change = data;
    g_free(change->pass);
    g_free(change->summary);
    g_free(change->diff);
}

void input_history_free(InputHistory *history)
{
    g_free(history->function);
    g_array_unref(history->changes);
    g_ptr_array_unref(history->inlined);
    g_free(history);
}

static Tracker *new_tracker(const char *function)
{
    InputHistory *history = g_new(InputHistory, 1);
    *history = (InputHistory){
        .function = g_strdup(function),
        .changes = g_array_new(FALSE, FALSE, sizeof(InputPassChange)),
        .inlined = g_ptr_array_new_with_free_func((GDestroyNotify)input_history_free),
    };
    g_array_set_clear_func(history->changes, clear_change);
    Tracker *tracker = g_new(Tracker, 1);
    *tracker = (Tracker){
        .history = history,
        .pending = g_ptr_array_new_null_terminated(0, g_free, TRUE),
        .inlined = g_ptr_array_new_with_free_func(g_free),
    };
    return tracker;
}

static void free_tracker(gpointer data)
{
    Tracker *tracker = data;
    g_clear_pointer(&tracker->history, input_history_free);
    g_free(tracker->text);
    input_calls_clear(&tracker->calls);
    g_ptr_array_unref(tracker->pending);
    g_ptr_array_unref(tracker->inlined);
    g_free(tracker);
}

char *input_arc_counts_text(InputArcCounts counts)
{
    return g_strdup_printf("%u retain%s, %u release%s", counts.retains, counts.retains == 1 ? "" : "s", counts.releases,
                           counts.releases == 1 ? "" : "s");
}

static InputArcCounts count(const InputCalls *calls)
{
    return (InputArcCounts){input_calls_retains(calls), calls->runtime[IR_RUNTIME_RELEASE]};
}

static char *comparable(const char *text)
{
    g_autoptr(GBytes) detached = input_detach(text, strlen(text), &(InputGaps){0});
    g_autofree char *lines = input_comparable_text(detached, NULL);
    g_autoptr(GRegex) gap =
        g_regex_new("(?<=\\S)  +(?=\\{$|personality |to label |\\[ \")", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(gap, lines, -1, 0, " ", 0, NULL);
}

static char *diff_texts(const char *before, const char *after)
{
    g_autoptr(GArray) lines = base_line_diff(before, after);
    return base_line_diff_unified(lines, CONTEXT_LINES);
}

// Where no value has a name, lines without their numbers can be too alike to match.
static char *diff_functions(const char *before, const char *after)
{
    g_autofree char *old = comparable(before);
    g_autofree char *new = comparable(after);
    g_autofree char *renumbered = input_keep_numbers(old, new);
    g_autofree char *plain = diff_texts(old, new);
    g_autofree char *kept = diff_texts(old, renumbered);
    return g_utf8_make_valid(strlen(kept) < strlen(plain) ? kept : plain, -1);
}

static bool is_objc_arc(const char *name)
{
    ArcPass pass = ARC_PASS_CONTRACT;
    return input_dump_arc_pass(name, &pass) && pass == ARC_PASS_OPTIMIZE;
}

// Other passes count when they change how many calls there are of a kind. objc-arc also counts when it moves them.
static void add_change(Tracker *tracker, const char *text, const InputCalls *calls)
{
    g_autofree char *passes = tracker->pending->len > 0 ? g_strjoinv(" or ", (char **)tracker->pending->pdata)
                                                        : g_strdup("passes that the log leaves out");
    if (strstr(passes, "nliner"))
        input_calls_find_gone(&tracker->calls, calls, tracker->inlined);
    bool arc = tracker->pending->len == 1 && is_objc_arc(passes);
    g_autofree char *summary = input_calls_describe_change(&tracker->calls, calls);
    g_autofree char *diff = summary || arc ? diff_functions(tracker->text, text) : NULL;
    if (!diff || !*diff)
        return;
    InputPassChange change = {
        .pass = g_utf8_make_valid(passes, -1),
        .summary = summary ? g_steal_pointer(&summary) : g_strdup("moved or marked calls, and removed none"),
        .diff = g_steal_pointer(&diff),
        .left = count(calls),
    };
    g_array_append_val(tracker->history->changes, change);
    if (arc || !tracker->has_arc)
        tracker->history->after_arc = tracker->history->changes->len;
    if (!tracker->has_arc)
        tracker->history->before_arc = tracker->history->changes->len;
}

// A run of objc-arc begins after the changes so far.
static void start_arc(Tracker *tracker)
{
    tracker->has_arc = true;
    tracker->history->before_arc = tracker->history->after_arc = tracker->history->changes->len;
}

static void add_pending(Tracker *tracker, const char *pass)
{
    bool is_container = strstr(pass, "PassManager") || strstr(pass, "Adaptor");
    if (*pass && !is_container && tracker->pending->len < MAX_PENDING &&
        !g_ptr_array_find_with_equal_func(tracker->pending, pass, g_str_equal, NULL))
        g_ptr_array_add(tracker->pending, g_strdup(pass));
}

static void take_function(Tracker *tracker, const InputDump *dump, const InputDumpedFunction *function)
{
    const char *start = dump->text->str + function->start;
    const char *heading = start[strspn(start, " \t")] == ';' ? ir_next_line(start) : start;
    g_autofree char *text = g_strndup(heading, dump->text->str + function->end - heading);
    if (dump->kind == INPUT_DUMP_AFTER)
        add_pending(tracker, dump->pass);
    if (dump->kind == INPUT_DUMP_AFTER && is_objc_arc(dump->pass))
        start_arc(tracker);
    if (g_strcmp0(text, tracker->text) != 0) {
        InputCalls calls = input_calls_read(text);
        if (tracker->text)
            add_change(tracker, text, &calls);
        else
            tracker->history->start = count(&calls);
        input_calls_clear(&tracker->calls);
        tracker->calls = calls;
        g_free(tracker->text);
        tracker->text = g_steal_pointer(&text);
    }
    g_ptr_array_set_size(tracker->pending, 0);
    if (dump->kind == INPUT_DUMP_BEFORE)
        add_pending(tracker, dump->pass);
    if (dump->kind == INPUT_DUMP_BEFORE && is_objc_arc(dump->pass))
        start_arc(tracker);
}

// A dump of a loop, which does not show its function, or a banner with no text.
static void take_remark(const Reading *reading, const InputDump *dump)
{
    const char *named = strstr(dump->unit, " in function ");
    Tracker *tracker = g_hash_table_lookup(reading->trackers, named ? named + strlen(" in function ") : dump->unit);
    tracker = tracker || named ? tracker : reading->current;
    if (!tracker)
        return;
    guint index = 0;
    bool is_loop = strstr(dump->text->str, "; Loop:") || strstr(dump->text->str, "; Preheader:");
    if ((dump->kind == INPUT_DUMP_AFTER && is_loop) || dump->kind == INPUT_DUMP_INVALIDATED) {
        add_pending(tracker, dump->pass);
    } else if (dump->kind == INPUT_DUMP_UNCHANGED && g_str_equal(dump->unit, tracker->history->function)) {
        if (is_objc_arc(dump->pass))
            start_arc(tracker);
        if (g_ptr_array_find_with_equal_func(tracker->pending, dump->pass, g_str_equal, &index))
            g_ptr_array_remove_index(tracker->pending, index);
    }
}

static bool take_dump(InputDump *dump, gpointer data, G_GNUC_UNUSED GError **error)
{
    Reading *reading = data;
    // The bodies of loops and the machine code that are dumped count as messages, and can be most of the output.
    if (reading->messages)
        g_string_truncate(reading->messages, 0);
    if (dump->functions->len == 0) {
        take_remark(reading, dump);
        return true;
    }
    // With -print-module-scope, a function's dump also shows the others, on which its pass did not run.
    const InputDumpedFunction *unit = input_dump_function(dump, dump->unit);
    for (guint i = 0; i < dump->functions->len; i++) {
        const InputDumpedFunction *function = &g_array_index(dump->functions, InputDumpedFunction, i);
        Tracker *tracker = g_hash_table_lookup(reading->trackers, function->name);
        if (tracker && (!unit || function == unit))
            take_function(tracker, dump, function);
    }
    reading->current = unit ? g_hash_table_lookup(reading->trackers, unit->name) : NULL;
    return true;
}

// The dump before each pass shows what loop passes did, and covers the code generator, which -print-changed does not.
// Machine code would be most of the dumps, so the code generator stops when it has selected instructions.
static bool read_compiler(InputCompiler *compiler, const GPtrArray *names, Reading *reading, GCancellable *cancellable,
                          GError **error)
{
    g_autofree char *list = g_strjoinv(",", (char **)names->pdata);
    g_autofree char *filter = g_strconcat("-filter-print-funcs=", list, NULL);
    g_autofree char *plugin = input_compiler_plugin_flag();
    g_autofree char *identity = input_compiler_identify(compiler, error);
    if (!identity)
        return false;
    for (bool with_plugin = input_compiler_is_own(identity);; with_plugin = false) {
        // The plug-in names the loop passes that changed something, and otherwise -print-changed does.
        const char *const flags[] = {
            "-mllvm", "-print-before-all",          "-mllvm", filter,
            "-mllvm", "-stop-before=finalize-isel", "-mllvm", with_plugin ? "-arcscope-dumps" : "-print-changed",
            "-S",     with_plugin ? plugin : NULL,  NULL};
        if (!input_compiler_read_dumps(compiler, flags, take_dump, reading, cancellable, error))
            return false;
        if (!with_plugin || !input_compiler_refused_plugin(compiler))
            break;
    }
    g_string_truncate(compiler->messages, 0);
    g_autoptr(GPtrArray) notices = input_notices_new();
    return input_compiler_check(compiler, notices, error);
}

// Gives `history` a callee's own history, as far as the end of its objc-arc.
static void add_inlined(InputHistory *history, Tracker *callee)
{
    GArray *changes = callee->history->changes;
    g_array_set_size(changes, callee->history->after_arc);
    if (changes->len > 0)
        g_ptr_array_add(history->inlined, g_steal_pointer(&callee->history));
}

static GBytes *read_log(const InputRequest *request, GBytes *piped, const char *name, GError **error)
{
    GBytes *given = request->contents ? request->contents : piped;
    g_autoptr(GBytes) contents = given                             ? g_bytes_ref(given)
                                 : g_str_equal(request->path, "-") ? g_bytes_new_static("", 0)
                                                                   : input_read_file(request->path, name, error);
    g_autoptr(GBytes) log = contents ? input_paste_clean(contents) : NULL;
    if (!log || input_has_dumps(g_bytes_get_data(log, NULL)))
        return g_steal_pointer(&log);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: IR has no history. Give Objective-C source, or a log of -print-changed or -print-after-all", name);
    return NULL;
}

// Moves what the trackers of `names` found into `history`, and leaves the callees that are next in `names`.
// `seen` owns every name.
static void take_level(InputHistory **history, GHashTable *trackers, GPtrArray *names, GHashTable *seen)
{
    guint level = names->len;
    for (guint i = 0; i < level; i++) {
        Tracker *tracker = g_hash_table_lookup(trackers, names->pdata[i]);
        if (*history)
            add_inlined(*history, tracker);
        else if (tracker->text)
            *history = g_steal_pointer(&tracker->history);
        for (guint k = 0; k < tracker->inlined->len; k++) {
            if (g_hash_table_contains(seen, tracker->inlined->pdata[k]))
                continue;
            g_ptr_array_add(names, g_strdup(tracker->inlined->pdata[k]));
            g_hash_table_add(seen, names->pdata[names->len - 1]);
        }
    }
    g_ptr_array_remove_range(names, 0, level);
}

InputHistory *input_history_new(const InputRequest *request, GBytes *piped, const char *function,
                                GCancellable *cancellable, GError **error)
{
    g_autofree char *name = input_request_name(request);
    bool source = input_request_is_source(request);
    g_autoptr(GPtrArray) notices = input_notices_new();
    g_autoptr(InputCompiler) compiler = source ? input_compiler_new(request, piped, notices, error) : NULL;
    g_autoptr(GBytes) log = source ? NULL : read_log(request, piped, name, error);
    if (!compiler && !log)
        return NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    g_ptr_array_add(names, g_strdup(function));
    g_hash_table_add(seen, names->pdata[0]);
    g_autoptr(InputHistory) history = NULL;
    while (names->len > 0) {
        g_autoptr(GHashTable) trackers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_tracker);
        for (guint i = 0; i < names->len; i++)
            g_hash_table_insert(trackers, names->pdata[i], new_tracker(names->pdata[i]));
        Reading reading = {trackers, NULL, source ? compiler->messages : NULL};
        if (!(source ? read_compiler(compiler, names, &reading, cancellable, error)
                     : input_dumps_read_text(log, take_dump, &reading, error)))
            return NULL;
        take_level(&history, trackers, names, seen);
    }
    if (!history)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: no dump shows this function", name);
    return g_steal_pointer(&history);
}
