// IR text of any version as tokens with matched brackets, for the upgrade step.
#pragma once

#include <glib.h>
#include <stdbool.h>

// An index into the tokens. Any index is safe to ask about: one outside them is an empty token.
typedef gint32 InputTokenId;

typedef struct {
    guint32 start;
    guint32 length;
    InputTokenId partner; // the bracket that matches this one; otherwise the token itself
} InputToken;

typedef struct {
    const char *text;
    InputTokenId count;
    GArray *array; // InputToken, without comments
} InputTokens;

InputTokens input_tokens_read(const char *text, gsize size);
void input_tokens_clear(InputTokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputTokens, input_tokens_clear)

InputToken input_token(const InputTokens *tokens, InputTokenId id);
// Its first byte, or NUL.
char input_token_lead(const InputTokens *tokens, InputTokenId id);
bool input_token_is(const InputTokens *tokens, InputTokenId id, const char *word);
// `words` are separated by spaces.
bool input_token_is_any(const InputTokens *tokens, InputTokenId id, const char *words);
bool input_token_starts(const InputTokens *tokens, InputTokenId id, const char *prefix);
// Whether it is the bracket `opener` and has a partner.
bool input_token_opens(const InputTokens *tokens, InputTokenId id, char opener);
bool input_token_starts_line(const InputTokens *tokens, InputTokenId id);

// The token after this one, or after its partner if it opens a bracket.
InputTokenId input_token_skip(const InputTokens *tokens, InputTokenId id);
// The token after the type that starts here, or `id` itself when none does.
InputTokenId input_token_skip_type(const InputTokens *tokens, InputTokenId id);
