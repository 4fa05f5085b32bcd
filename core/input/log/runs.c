// What a log shows of each function around an ARC pass, and one module's text made of that.
#include "core/input/log/runs.h"

#include "core/input/request.h"

enum { N_PASSES = ARC_PASS_EXPAND + 1 };

typedef struct {
    InputShown before;
    InputShown after;
    bool started;  // the dump before the pass is still waiting for the one after it
    bool inferred; // `before` is not the pass's own dump
} Run;

typedef struct {
    InputShown latest;
    Run runs[N_PASSES];
} Function;

typedef struct {
    GPtrArray *functions; // Function
    GHashTable *by_name;
    InputDump *first_module;
    InputDump *module;
    bool has_pass[N_PASSES];
    guint empty_dump; // the line of an ARC pass's banner that no function follows, or zero
} Log;

static void clear_shown(gpointer data)
{
    InputShown *shown = data;
    g_clear_pointer(&shown->dump, input_dump_unref);
    g_clear_pointer(&shown->module, input_dump_unref);
}

static InputShown copy_shown(InputShown shown)
{
    if (shown.dump)
        input_dump_ref(shown.dump);
    if (shown.module)
        input_dump_ref(shown.module);
    return shown;
}

static void set_shown(InputShown *target, InputShown shown)
{
    shown = copy_shown(shown);
    clear_shown(target);
    *target = shown;
}

static void free_function(gpointer data)
{
    Function *function = data;
    clear_shown(&function->latest);
    for (guint pass = 0; pass < N_PASSES; pass++) {
        clear_shown(&function->runs[pass].before);
        clear_shown(&function->runs[pass].after);
    }
    g_free(function);
}

static void record(Log *log, Function *function, const InputDump *dump, InputShown shown)
{
    ArcPass pass = ARC_PASS_OPTIMIZE;
    if (input_dump_arc_pass(dump->pass, &pass)) {
        Run *run = &function->runs[pass];
        bool before = dump->kind == INPUT_DUMP_BEFORE;
        if (before || !run->started) {
            // What an earlier run of the same pass gave is not what a later one got.
            bool stale = !before && run->after.dump && run->after.dump == function->latest.dump &&
                         dump->kind != INPUT_DUMP_UNCHANGED && !run->before.dump;
            set_shown(&run->before, before ? shown : stale ? (InputShown){0} : function->latest);
            run->inferred = !before;
        }
        set_shown(&run->after, before ? (InputShown){0} : shown);
        run->started = before;
        log->has_pass[pass] = true;
    }
    set_shown(&function->latest, shown);
}

static void take_function(Log *log, InputDump *dump, const InputDumpedFunction *dumped)
{
    Function *function = g_hash_table_lookup(log->by_name, dumped->name);
    if (!function) {
        function = g_new0(Function, 1);
        g_ptr_array_add(log->functions, function);
        g_hash_table_insert(log->by_name, g_strdup(dumped->name), function);
    }
    record(log, function, dump, (InputShown){dump, dumped, log->module});
}

static bool take_dump(InputDump *dump, gpointer data, G_GNUC_UNUSED GError **error)
{
    Log *log = data;
    if (dump->kind == INPUT_DUMP_UNCHANGED) {
        Function *function = g_hash_table_lookup(log->by_name, dump->unit);
        if (function)
            record(log, function, dump, function->latest);
        return true;
    }
    ArcPass pass = ARC_PASS_OPTIMIZE;
    if (dump->functions->len == 0 && !log->empty_dump && input_dump_arc_pass(dump->pass, &pass))
        log->empty_dump = dump->line - 1;
    if (dump->is_module && dump->functions->len > 0) {
        g_clear_pointer(&log->module, input_dump_unref);
        log->module = input_dump_ref(dump);
        if (!log->first_module)
            log->first_module = input_dump_ref(dump);
    }
    // With -print-module-scope, the other functions in a function's dump are at other points of the pipeline.
    const InputDumpedFunction *unit = input_dump_function(dump, dump->unit);
    if (unit)
        take_function(log, dump, unit);
    for (guint i = 0; !unit && i < dump->functions->len; i++)
        take_function(log, dump, &g_array_index(dump->functions, InputDumpedFunction, i));
    return true;
}

static GArray *new_shown_array(void)
{
    GArray *array = g_array_new(FALSE, FALSE, sizeof(InputShown));
    g_array_set_clear_func(array, clear_shown);
    return array;
}

static void add_shown(GArray *array, InputShown shown)
{
    shown = copy_shown(shown);
    g_array_append_val(array, shown);
}

static int by_line(gconstpointer left, gconstpointer right)
{
    guint a = ((const InputShown *)left)->function->line;
    guint b = ((const InputShown *)right)->function->line;
    return (a > b) - (a < b);
}

static InputRuns *choose_runs(const Log *log, const ArcPipeline *pipeline)
{
    InputRuns *runs = g_new(InputRuns, 1);
    ArcPass wanted = pipeline->count > 0 ? pipeline->passes[0] : ARC_PASS_OPTIMIZE;
    *runs = (InputRuns){new_shown_array(), new_shown_array(), .pass = wanted};
    runs->first_module = log->first_module ? input_dump_ref(log->first_module) : NULL;
    for (guint pass = 0; pass < N_PASSES && !log->has_pass[runs->pass]; pass++)
        runs->pass = (ArcPass)pass;
    runs->has_pass = log->has_pass[runs->pass];
    bool comparable = runs->pass == wanted && pipeline->count > 0;
    for (guint i = 0; i < log->functions->len; i++) {
        const Function *function = log->functions->pdata[i];
        const Run *first = &function->runs[runs->pass];
        const Run *last = comparable ? &function->runs[pipeline->passes[pipeline->count - 1]] : NULL;
        if (!runs->has_pass) {
            add_shown(runs->inputs, function->latest);
        } else if (first->before.dump) {
            add_shown(runs->inputs, first->before);
            runs->inferred |= first->inferred;
            if (last && last->after.dump)
                add_shown(runs->outputs, last->after);
        } else if (first->after.dump) {
            add_shown(runs->inputs, first->after);
            runs->only_after++;
        }
    }
    g_array_sort(runs->inputs, by_line);
    g_array_sort(runs->outputs, by_line);
    return runs;
}

static bool check_log(const Log *log, const char *text, const char *name, GError **error)
{
    if (log->empty_dump && (strstr(text, "\n-  ") || strstr(text, "\n+  "))) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s:%u:1: this dump is a diff, not IR; make the log with -print-changed, without =diff", name,
                    log->empty_dump);
        return false;
    }
    if (log->functions->len == 0)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: no dump in this log has a whole function", name);
    return log->functions->len > 0;
}

InputRuns *input_runs_read(GBytes *log, const ArcPipeline *pipeline, const char *name, GError **error)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(free_function);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Log state = {.functions = functions, .by_name = by_name};
    bool read = input_dumps_read_text(log, take_dump, &state, error) &&
                check_log(&state, g_bytes_get_data(log, NULL), name, error);
    InputRuns *runs = read ? choose_runs(&state, pipeline) : NULL;
    g_clear_pointer(&state.first_module, input_dump_unref);
    g_clear_pointer(&state.module, input_dump_unref);
    return runs;
}

void input_runs_free(InputRuns *runs)
{
    g_array_unref(runs->inputs);
    g_array_unref(runs->outputs);
    g_clear_pointer(&runs->first_module, input_dump_unref);
    g_free(runs);
}

typedef struct {
    GString *text;
    guint line; // the next one
    GArray *origins;
    InputGaps *gaps;
} Joined;

static guint count_lines(const char *text, gsize size)
{
    guint lines = 0;
    for (gsize i = 0; i < size; i++)
        lines += text[i] == '\n';
    return lines;
}

static void append(Joined *joined, const char *text, gsize size, guint log_line)
{
    InputLineOrigin origin = {joined->line, log_line};
    g_array_append_val(joined->origins, origin);
    g_string_append_len(joined->text, text, (gssize)size);
    joined->line += count_lines(text, size);
}

static void append_detached(Joined *joined, const InputShown *shown)
{
    const InputDumpedFunction *function = shown->function;
    g_autoptr(GBytes) text =
        input_detach(shown->dump->text->str + function->start, function->end - function->start, joined->gaps);
    append(joined, g_bytes_get_data(text, NULL), g_bytes_get_size(text), function->line);
}

// Takes the functions that it has out of `pending`.
static void append_module(Joined *joined, const InputDump *module, GHashTable *pending)
{
    gsize done = 0;
    guint line = module->line;
    for (guint i = 0; i < module->functions->len; i++) {
        const InputDumpedFunction *own = &g_array_index(module->functions, InputDumpedFunction, i);
        const InputShown *shown = g_hash_table_lookup(pending, own->name);
        g_hash_table_remove(pending, own->name);
        if (!shown || shown->dump == module)
            continue;
        append(joined, module->text->str + done, own->start - done, line);
        append_detached(joined, shown);
        done = own->end;
        line = own->line + count_lines(module->text->str + own->start, own->end - own->start);
    }
    append(joined, module->text->str + done, module->text->len - done, line);
}

GBytes *input_runs_join(const InputRuns *runs, const GArray *shown, GArray *origins, InputGaps *gaps)
{
    Joined joined = {g_string_new(NULL), 1, origins, gaps};
    g_autoptr(GHashTable) pending = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < shown->len; i++)
        g_hash_table_insert(pending, g_array_index(shown, InputShown, i).function->name,
                            &g_array_index(shown, InputShown, i));
    const InputDump *module = g_array_index(shown, InputShown, 0).module;
    if (module || runs->first_module)
        append_module(&joined, module ? module : runs->first_module, pending);
    for (guint i = 0; i < shown->len; i++)
        if (g_hash_table_contains(pending, g_array_index(shown, InputShown, i).function->name))
            append_detached(&joined, &g_array_index(shown, InputShown, i));
    return g_string_free_to_bytes(joined.text);
}
