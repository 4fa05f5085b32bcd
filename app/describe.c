// Describes the functions of a module on all cores, and prints the descriptions in order as they become ready.
#include "app/loaded-input.h"
#include "core/base/parallel.h"

// Bounds what waits in memory behind one slow function.
enum { BATCH = 2048 };

typedef struct {
    const AppLoadedInput *loaded;
    ExplainModule *module;
    AppDescribe describe;
    gpointer data;
    AppPrint print;
    guint first; // of this batch
    gint failed; // atomic
    GError *error;

    GMutex lock; // for the rest
    GString *ready[BATCH];
    guint n_printed;
    bool is_printing;
} Output;

// One thread prints at a time, and the others go on working meanwhile.
static void hand_in(Output *output, guint index, GString *text)
{
    g_mutex_lock(&output->lock);
    output->ready[index] = text;
    while (!output->is_printing && output->n_printed < BATCH && output->ready[output->n_printed]) {
        g_autoptr(GString) next = g_steal_pointer(&output->ready[output->n_printed++]);
        output->is_printing = true;
        g_mutex_unlock(&output->lock);
        if (!output->error && !output->print(next->str, &output->error))
            g_atomic_int_set(&output->failed, TRUE);
        g_mutex_lock(&output->lock);
        output->is_printing = false;
    }
    g_mutex_unlock(&output->lock);
}

static void describe_one(guint index, gpointer data)
{
    Output *output = data;
    GString *text = g_string_new(NULL);
    if (!g_atomic_int_get(&output->failed)) {
        IrFunctionId id = g_array_index(output->loaded->functions, IrFunctionId, output->first + index);
        g_autoptr(Result) result =
            explain_result_new(output->module, id, app_loaded_input_assumptions(output->loaded, id));
        output->describe(text, result, output->first + index == 0, output->data);
    }
    hand_in(output, index, text);
}

bool app_loaded_input_describe(const AppLoadedInput *loaded, AppDescribe describe, gpointer data, AppPrint print,
                               GError **error)
{
    g_autoptr(ExplainModule) optimized = explain_module_new_uncounted(loaded->document, loaded->pipeline);
    g_autoptr(ExplainModule) module =
        explain_module_with_naming(optimized, loaded->options->ir_names ? RESULT_IR_NAMES : RESULT_SOURCE_NAMES);
    Output output = {.loaded = loaded, .module = module, .describe = describe, .data = data, .print = print};
    g_mutex_init(&output.lock);
    for (; output.first < loaded->functions->len && !output.error; output.first += BATCH) {
        output.n_printed = 0;
        base_parallel_for(MIN(loaded->functions->len - output.first, BATCH), describe_one, &output);
    }
    g_mutex_clear(&output.lock);
    if (!output.error)
        return true;
    g_propagate_error(error, output.error);
    return false;
}
