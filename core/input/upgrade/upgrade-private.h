// What the rules of the upgrade step share. The macros use a variable named `upgrade`.
#pragma once

#include "core/input/upgrade/rewrite.h"

enum { NO_BODY = -1 };

typedef struct {
    InputRewrite *rewrite;
    const InputTokens *tokens;
    bool pointer_calls; // a call spells its callee's pointer type, as before LLVM 3.7
    InputTokenId body;  // the brace of the latest definition
    bool has_personality;
    guint n_constants;
    InputTokenId constants_end; // the constant expressions before this have been dealt with
    InputTokenId definition;    // the `define` of that body
    bool declares_attached[2];  // retainRV and unsafeClaimRV
} Upgrade;

#define IS(id, word) input_token_is(upgrade->tokens, id, word)
#define IS_ANY(id, words) input_token_is_any(upgrade->tokens, id, words)
#define LEAD(id) input_token_lead(upgrade->tokens, id)
#define OPENS(id, bracket) input_token_opens(upgrade->tokens, id, bracket)
#define PARTNER(id) (input_token(upgrade->tokens, id).partner)
#define SKIP(id) input_token_skip(upgrade->tokens, id)
#define SKIP_TYPE(id) input_token_skip_type(upgrade->tokens, id)
#define STARTS_LINE(id) input_token_starts_line(upgrade->tokens, id)
#define REPLACE(first, end, text) input_rewrite(upgrade->rewrite, first, end, text)
#define INSERT(before, text) input_rewrite(upgrade->rewrite, before, before, text)
#define COPY(first, end) input_rewrite_copy(upgrade->rewrite, first, end)

// Where the last `*` or `addrspace(N)*` of a type starts, given the token after the type.
InputTokenId upgrade_pointer_suffix(const Upgrade *upgrade, InputTokenId end);

// For a token in a body: if a constant expression starts there that is no longer allowed, makes it instructions.
void upgrade_constant(Upgrade *upgrade, InputTokenId id);
