// The calls in the text of one function, of any LLVM's syntax.
#include "core/input/log/calls.h"

#include "core/input/log/dumps.h"
#include "core/input/upgrade/tokens.h"
#include "core/ir/lines.h"

static IrRuntime runtime_of(const char *name)
{
    if (g_str_has_prefix(name, IR_RUNTIME_PREFIX))
        return ir_runtime_named(name + strlen(IR_RUNTIME_PREFIX));
    return g_str_has_prefix(name, "objc_") ? ir_runtime_named(name + strlen("objc_")) : IR_RUNTIME_NONE;
}

InputCalls input_calls_read(const char *function)
{
    InputCalls calls = {.callees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    const char *body = ir_next_line(function);
    g_auto(InputTokens) tokens = input_tokens_read(body, strlen(body));
    for (InputTokenId id = 0; id < tokens.count; id++) {
        if (input_token_lead(&tokens, id) != '@')
            continue;
        InputToken token = input_token(&tokens, id);
        g_autofree char *spelling = g_strndup(body + token.start, token.length);
        g_autofree char *name = input_global_name(spelling);
        IrRuntime runtime = runtime_of(name);
        // The runtimes from the first marker on change no count.
        if (runtime != IR_RUNTIME_NONE && runtime < IR_RUNTIME_ARC_USE) {
            calls.runtime[runtime]++;
        } else if (input_token_lead(&tokens, id + 1) == '(' && !g_str_has_prefix(name, "llvm.")) {
            guint times = GPOINTER_TO_UINT(g_hash_table_lookup(calls.callees, name));
            g_hash_table_insert(calls.callees, g_steal_pointer(&name), GUINT_TO_POINTER(times + 1));
        }
    }
    return calls;
}

void input_calls_clear(InputCalls *calls)
{
    g_clear_pointer(&calls->callees, g_hash_table_unref);
}

guint input_calls_retains(const InputCalls *calls)
{
    static const IrRuntime retains[] = {
        IR_RUNTIME_RETAIN,       IR_RUNTIME_RETAIN_RV,          IR_RUNTIME_CLAIM_RV,
        IR_RUNTIME_RETAIN_BLOCK, IR_RUNTIME_RETAIN_AUTORELEASE, IR_RUNTIME_RETAIN_AUTORELEASE_RV,
    };
    guint count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(retains); i++)
        count += calls->runtime[retains[i]];
    return count;
}

static void append_excess(GString *out, const char *verb, const InputCalls *more, const InputCalls *fewer)
{
    bool first = true;
    for (IrRuntime runtime = IR_RUNTIME_NONE + 1; runtime != IR_RUNTIME_COUNT; runtime++) {
        if (more->runtime[runtime] <= fewer->runtime[runtime])
            continue;
        guint count = more->runtime[runtime] - fewer->runtime[runtime];
        bool is_noun =
            runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE || runtime == IR_RUNTIME_AUTORELEASE;
        if (first)
            g_string_append_printf(out, "%s%s", out->len ? "; " : "", verb);
        g_string_append_printf(out, "%s %u %s%s", first ? "" : ",", count, ir_runtime_name(runtime),
                               is_noun && count > 1 ? "s" : "");
        first = false;
    }
}

char *input_calls_describe_change(const InputCalls *before, const InputCalls *after)
{
    GString *out = g_string_new(NULL);
    append_excess(out, "removed", before, after);
    append_excess(out, "added", after, before);
    return g_string_free(out, out->len == 0);
}

void input_calls_find_gone(const InputCalls *before, const InputCalls *after, GPtrArray *names)
{
    g_autoptr(GList) callees = g_list_sort(g_hash_table_get_keys(before->callees), (GCompareFunc)g_strcmp0);
    for (const GList *each = callees; each; each = each->next) {
        if (GPOINTER_TO_UINT(g_hash_table_lookup(after->callees, each->data)) <
            GPOINTER_TO_UINT(g_hash_table_lookup(before->callees, each->data)))
            g_ptr_array_add(names, g_strdup(each->data));
    }
}
