// Parsing IR that may have been pasted: cleaned and completed, if LLVM cannot read it as it is.
#include "core/input/paste/parse.h"

#include "core/input/parse.h"
#include "core/input/paste/assumed.h"
#include "core/input/paste/clean.h"

// Replaces `failure`, unless there is nothing to complete.
static bool parse_completed(InputModule *module, GBytes *contents, const char *name, InputGaps *gaps, GError **failure)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(contents, &size);
    g_auto(InputTokens) tokens = input_tokens_read(text, size);
    g_auto(InputRewrite) rewrite = input_rewrite_new(&tokens, size);
    if (!input_complete(&rewrite, gaps))
        return false;
    g_autoptr(GBytes) completed = input_rewrite_apply(&rewrite);
    g_autoptr(GError) error = NULL;
    if (input_parse(module, completed, name, &error)) {
        input_declare_assumed_callees(module->llvm);
        return true;
    }
    // An error among the stand-ins comes of text that is cut short, which the first error says better.
    guint lines = 1;
    for (gsize i = 0; i < size; i++)
        lines += text[i] == '\n';
    if (input_move_error(error, name, input_place_before_rewrite, &rewrite) < lines) {
        g_error_free(*failure);
        *failure = g_steal_pointer(&error);
    }
    return false;
}

bool input_parse_pasted(InputModule *module, GBytes *contents, const char *name, InputGaps *gaps, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (input_parse(module, contents, name, &failure))
        return true;
    if (failure->code == LLVM_ERROR_SYNTAX) {
        g_autoptr(GBytes) clean = input_paste_clean(contents);
        if (!g_bytes_equal(clean, contents)) {
            g_clear_error(&failure);
            if (input_parse(module, clean, name, &failure))
                return true;
        }
        if (parse_completed(module, clean, name, gaps, &failure))
            return true;
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
