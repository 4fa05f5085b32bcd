// Changes to tokenized text that keep every line where it was, and the way back to the original columns.
#pragma once

#include "core/input/upgrade/tokens.h"

typedef struct {
    const InputTokens *tokens;
    gsize size;       // of the text
    GArray *changes;  // in the order in which they were made, until they are applied
    GString *texts;   // what they put in
    gsize copy_limit; // of the bytes that input_rewrite_copy() may yet give
} InputRewrite;

InputRewrite input_rewrite_new(const InputTokens *tokens, gsize size);
void input_rewrite_clear(InputRewrite *rewrite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputRewrite, input_rewrite_clear)

// Puts `text`, which has no line break, in place of the tokens from `first` up to but not including `end`. With none
// between them it goes before `first`. A change that starts inside another is ignored.
void input_rewrite(InputRewrite *rewrite, InputTokenId first, InputTokenId end, const char *text);
// Those tokens on one line. Empty once the copies are as large as the text, which bounds the result.
char *input_rewrite_copy(InputRewrite *rewrite, InputTokenId first, InputTokenId end);

// The changed text, followed by a NUL byte.
GBytes *input_rewrite_apply(InputRewrite *rewrite);
// Once applied: the column in the original of a place in the result. Both count from 1.
guint input_rewrite_original_column(const InputRewrite *rewrite, guint line, guint column);
