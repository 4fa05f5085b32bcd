// Any bytes through the upgrade step: no line may move, and the result stays in proportion to the input.
#include "core/input/upgrade/upgrade.h"
#include "tests/fuzz/target.h"

enum { MAX_GROWTH = 16, SLACK_BYTES = 256, COLUMNS_TRIED = 40 };

static guint count_lines(const char *text, gsize size)
{
    guint lines = 1;
    for (gsize i = 0; i < size; i++)
        lines += text[i] == '\n';
    return lines;
}

static void upgrade(const InputTokens *tokens, gsize size, bool drop_debug_info)
{
    g_auto(InputRewrite) rewrite = input_rewrite_new(tokens, size);
    bool changed = drop_debug_info && input_upgrade_drop_debug_info(&rewrite);
    changed |= input_upgrade_syntax(&rewrite);
    changed |= input_upgrade_newer_syntax(&rewrite);
    g_autoptr(GBytes) result = input_rewrite_apply(&rewrite);
    gsize length = 0;
    const char *text = g_bytes_get_data(result, &length);
    guint lines = count_lines(tokens->text, size);
    g_assert_cmpuint(count_lines(text, length), ==, lines);
    g_assert_cmpuint(length, <=, (MAX_GROWTH * size) + SLACK_BYTES);
    g_assert_true(changed || (length == size && memcmp(text, tokens->text, size) == 0));
    // Places further right in the result are never further left in the original.
    guint previous = 1;
    for (guint column = 1; column <= COLUMNS_TRIED; column += 3) {
        guint original = input_rewrite_original_column(&rewrite, (lines + 1) / 2, column);
        g_assert_cmpuint(original, >=, previous);
        previous = original;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_auto(InputTokens) tokens = input_tokens_read(text->str, size);
    upgrade(&tokens, size, input_upgrade_has_old_metadata(&tokens));
    upgrade(&tokens, size, true);
    return 0;
}
