// Any bytes as a log: every line that is made of them comes from one of its lines.
#include "core/input/log/history.h"
#include "core/input/log/runs.h"
#include "core/input/paste/clean.h"
#include "tests/fuzz/target.h"

enum { FUNCTIONS_TRIED = 3 };

static void read_history(GBytes *log, const char *function)
{
    g_autoptr(InputHistory) history =
        input_history_new(&(InputRequest){.path = "log", .contents = log}, NULL, function, NULL, NULL);
    for (guint i = 0; history && i < history->changes->len; i++) {
        const InputPassChange *change = &g_array_index(history->changes, InputPassChange, i);
        g_assert_true(g_utf8_validate(change->pass, -1, NULL) && g_utf8_validate(change->diff, -1, NULL));
        g_assert_true(history->before_arc <= history->after_arc && history->after_arc <= history->changes->len);
    }
}

static void join(const InputRuns *runs, const GArray *shown, guint lines)
{
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(InputLineOrigin));
    g_autoptr(GBytes) joined = shown->len ? input_runs_join(runs, shown, origins, &(InputGaps){0}) : NULL;
    for (guint i = 0; joined && i < origins->len; i++)
        g_assert_cmpuint(g_array_index(origins, InputLineOrigin, i).log, <=, lines + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) log = fuzz_bytes(data, size);
    g_autoptr(GBytes) clean = input_paste_clean(log);
    guint lines = fuzz_count_lines(log);
    g_autoptr(InputRuns) runs = input_runs_read(clean, &ARC_DEFAULT_PIPELINE, "log", NULL);
    if (!runs)
        return 0;
    g_assert_cmpuint(runs->inputs->len, >, 0);
    join(runs, runs->inputs, lines);
    join(runs, runs->outputs, lines);
    for (guint i = 0; i < MIN(runs->inputs->len, FUNCTIONS_TRIED); i++)
        read_history(clean, g_array_index(runs->inputs, InputShown, i).function->name);
    return 0;
}
