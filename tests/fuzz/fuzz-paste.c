// Any bytes as a paste and as a log: no line may move, and what is made of them stays in proportion.
#include "core/input/log/history.h"
#include "core/input/log/runs.h"
#include "core/input/paste/clean.h"
#include "tests/fuzz/target.h"

enum { MAX_GROWTH = 100, SLACK_BYTES = 256, FUNCTIONS_TRIED = 3 };

static guint count_lines(GBytes *bytes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    guint lines = 1;
    for (gsize i = 0; i < size; i++)
        lines += text[i] == '\n';
    return lines;
}

static void complete(GBytes *clean)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(clean, &size);
    g_autoptr(GBytes) detached = input_detach(text, size, &(InputGaps){0});
    g_assert_cmpuint(count_lines(detached), ==, count_lines(clean));
    g_auto(InputTokens) tokens = input_tokens_read(text, size);
    g_auto(InputRewrite) rewrite = input_rewrite_new(&tokens, size);
    if (!input_complete(&rewrite, &(InputGaps){0}))
        return;
    g_autoptr(GBytes) completed = input_rewrite_apply(&rewrite);
    g_assert_cmpuint(g_bytes_get_size(completed), <=, (MAX_GROWTH * size) + SLACK_BYTES);
}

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
    g_autoptr(GBytes) pasted = g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
    g_autoptr(GBytes) clean = input_paste_clean(pasted);
    guint lines = count_lines(pasted);
    g_assert_cmpuint(count_lines(clean), ==, lines);
    input_paste_diagnose(g_bytes_get_data(clean, NULL), (lines + 1) / 2);
    complete(clean);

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
