// The upgrade step's last resort for debug info: taking it out of the text.
#include "core/input/upgrade/upgrade.h"

bool input_upgrade_has_old_metadata(const InputTokens *tokens)
{
    for (InputTokenId id = 0; id < tokens->count; id++) {
        if (input_token_is(tokens, id, "metadata") && input_token_is(tokens, id + 1, "!") &&
            input_token_is_any(tokens, id - 1, "= ("))
            return true;
    }
    return false;
}

// `[tail] call void @llvm.dbg.value(…)` or its declaration, with what follows on its line.
static InputTokenId drop_intrinsic(InputRewrite *rewrite, InputTokenId name)
{
    const InputTokens *tokens = rewrite->tokens;
    if (!input_token_is_any(tokens, name - 2, "call declare") || !input_token_opens(tokens, name + 1, '('))
        return name + 1;
    InputTokenId end = input_token_skip(tokens, name + 1);
    while (!input_token_starts_line(tokens, end) && !input_token_is(tokens, end, "}"))
        end++;
    input_rewrite(rewrite, name - 2 - input_token_is_any(tokens, name - 3, "tail notail"), end, "");
    return end;
}

// `!DILocation(…)` and its kind. Other metadata may refer to it, so an empty node takes its place.
static bool is_specialized_node(const InputTokens *tokens, InputTokenId id)
{
    return input_token_opens(tokens, id + 1, '(') &&
           (input_token_starts(tokens, id, "!DI") || input_token_starts(tokens, id, "!MD") ||
            input_token_starts(tokens, id, "!GenericD"));
}

static InputTokenId drop_attachment(InputRewrite *rewrite, InputTokenId id)
{
    const InputTokens *tokens = rewrite->tokens;
    bool in_place = is_specialized_node(tokens, id + 1) || input_token_is(tokens, id + 1, "!");
    InputTokenId end = in_place ? input_token_skip(tokens, id + 2) : id + 2;
    input_rewrite(rewrite, id - input_token_is(tokens, id - 1, ","), end, "");
    return end;
}

// Gives the next token to look at.
static InputTokenId drop_at(InputRewrite *rewrite, InputTokenId id)
{
    const InputTokens *tokens = rewrite->tokens;
    if (input_token_starts(tokens, id, "@llvm.dbg."))
        return drop_intrinsic(rewrite, id);
    if (input_token_lead(tokens, id + 1) == '!' && input_token_is_any(tokens, id, "!dbg !DIAssignID !heapallocsite"))
        return drop_attachment(rewrite, id);
    bool node = is_specialized_node(tokens, id);
    InputTokenId end = id + 1;
    if (node || (input_token_starts(tokens, id, "#dbg_") && input_token_opens(tokens, id + 1, '(')))
        end = input_token_skip(tokens, id + 1);
    else if (input_token_starts(tokens, id, "!llvm.dbg.") && input_token_opens(tokens, id + 3, '{'))
        end = input_token_skip(tokens, id + 3);
    else
        return end;
    input_rewrite(rewrite, id, end, node ? "!{}" : "");
    return end;
}

bool input_upgrade_drop_debug_info(InputRewrite *rewrite)
{
    guint before = rewrite->changes->len;
    for (InputTokenId id = 0; id < rewrite->tokens->count;)
        id = drop_at(rewrite, id);
    return rewrite->changes->len > before;
}
