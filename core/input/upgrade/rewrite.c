// Changes to tokenized text that keep every line where it was, and the way back to the original columns.
#include "core/input/upgrade/rewrite.h"

typedef struct {
    gsize start;
    gsize end;
    gsize text; // an offset into the texts
} Change;

InputRewrite input_rewrite_new(const InputTokens *tokens, gsize size)
{
    return (InputRewrite){tokens, size, g_array_new(FALSE, FALSE, sizeof(Change)), g_string_new(NULL), 2 * size};
}

void input_rewrite_clear(InputRewrite *rewrite)
{
    g_array_unref(rewrite->changes);
    g_string_free(rewrite->texts, TRUE);
}

void input_rewrite(InputRewrite *rewrite, InputTokenId first, InputTokenId end, const char *text)
{
    const InputTokens *tokens = rewrite->tokens;
    gsize start = first < tokens->count ? input_token(tokens, first).start : rewrite->size;
    InputToken last = input_token(tokens, MIN(end, tokens->count) - 1);
    Change change = {start, MAX(start, last.start + last.length), rewrite->texts->len};
    g_string_append_len(rewrite->texts, text, (gssize)strlen(text) + 1);
    g_array_append_val(rewrite->changes, change);
}

char *input_rewrite_copy(InputRewrite *rewrite, InputTokenId first, InputTokenId end)
{
    GString *copy = g_string_new(NULL);
    for (InputTokenId id = first; id < end && rewrite->copy_limit > 0; id++) {
        InputToken token = input_token(rewrite->tokens, id);
        g_string_append_len(copy, rewrite->tokens->text + token.start, token.length);
        g_string_append_c(copy, ' ');
        rewrite->copy_limit -= MIN(rewrite->copy_limit, token.length + 1);
    }
    return g_strdelimit(g_string_free(copy, FALSE), "\n", ' ');
}

static int by_place(gconstpointer left, gconstpointer right)
{
    const Change *a = left;
    const Change *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    // Insertions come first, and then the widest change.
    if ((a->end == a->start) != (b->end == b->start))
        return a->end == a->start ? -1 : 1;
    return (a->end < b->end) - (a->end > b->end);
}

GBytes *input_rewrite_apply(InputRewrite *rewrite)
{
    const char *text = rewrite->tokens->text;
    GString *out = g_string_sized_new(rewrite->size);
    g_array_sort(rewrite->changes, by_place);
    gsize done = 0;
    guint kept = 0;
    for (guint i = 0; i < rewrite->changes->len; i++) {
        Change change = g_array_index(rewrite->changes, Change, i);
        if (change.start < done)
            continue;
        g_array_index(rewrite->changes, Change, kept++) = change;
        g_string_append_len(out, text + done, (gssize)(change.start - done));
        g_string_append(out, rewrite->texts->str + change.text);
        for (done = change.start; done < change.end; done++) {
            if (text[done] == '\n')
                g_string_append_c(out, '\n');
        }
    }
    g_array_set_size(rewrite->changes, kept);
    g_string_append_len(out, text + done, (gssize)(rewrite->size - done));
    return g_string_free_to_bytes(out);
}

static gsize find_line(const InputRewrite *rewrite, guint line)
{
    gsize offset = 0;
    for (; line > 1 && offset < rewrite->size; offset++)
        line -= rewrite->tokens->text[offset] == '\n';
    return offset;
}

guint input_rewrite_original_column(const InputRewrite *rewrite, guint line, guint column)
{
    gsize line_start = find_line(rewrite, line);
    gsize offset = line_start;
    gsize left = column - 1;
    for (guint i = 0; i < rewrite->changes->len; i++) {
        Change change = g_array_index(rewrite->changes, Change, i);
        if (change.start < line_start) {
            offset = MAX(offset, change.end);
            continue;
        }
        if (left < change.start - offset)
            break;
        left -= change.start - offset;
        gsize added = strlen(rewrite->texts->str + change.text);
        if (left < added)
            return change.start - line_start + 1;
        left -= added;
        offset = change.end;
    }
    return offset + left - line_start + 1;
}
