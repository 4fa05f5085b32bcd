// Any bytes as a paste: no line may move, and what is made of them stays in proportion.
#include "core/input/paste/clean.h"
#include "core/input/paste/complete.h"
#include "tests/fuzz/target.h"

enum { MAX_GROWTH = 100, SLACK_BYTES = 256 };

static void complete(GBytes *clean)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(clean, &size);
    g_autoptr(GBytes) detached = input_detach(text, size, &(InputGaps){0});
    g_assert_cmpuint(fuzz_count_lines(detached), ==, fuzz_count_lines(clean));
    g_auto(InputTokens) tokens = input_tokens_read(text, size);
    g_auto(InputRewrite) rewrite = input_rewrite_new(&tokens, size);
    if (!input_complete(&rewrite, &(InputGaps){0}))
        return;
    g_autoptr(GBytes) completed = input_rewrite_apply(&rewrite);
    g_assert_cmpuint(g_bytes_get_size(completed), <=, (MAX_GROWTH * size) + SLACK_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) pasted = fuzz_bytes(data, size);
    g_autoptr(GBytes) clean = input_paste_clean(pasted);
    guint lines = fuzz_count_lines(pasted);
    g_assert_cmpuint(fuzz_count_lines(clean), ==, lines);
    input_paste_diagnose(g_bytes_get_data(clean, NULL), (lines + 1) / 2);
    complete(clean);
    return 0;
}
