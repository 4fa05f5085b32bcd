// Attributes for a function: objc_externally_retained, objc_direct, and noescape on a parameter.
#include "core/suggest/candidate.h"

static char *name_function(const SuggestSearch *search, const AstNode *function)
{
    return function->kind == AST_BLOCK
               ? g_strdup_printf("the block on line %u", suggest_line_at(search, function->begin))
               : g_strdup(function->title);
}

// A method or block takes an attribute after its parameters, and a C function before everything.
static void add_attribute(const SuggestSearch *search, SuggestCandidate *candidate, const AstNode *function,
                          const char *name)
{
    bool goes_after = function->kind == AST_BLOCK || (function->flags & AST_METHOD);
    guint at = !goes_after ? function->begin : ast_body(function) ? ast_body(function)->begin : function->end - 1;
    while (goes_after && (g_ascii_isspace(search->source[at - 1]) || search->source[at - 1] == ';'))
        at--;
    // What ends the line before the brace may be a comment.
    guint start = suggest_start_of_line(search, at);
    if (goes_after && ast_body(function) && g_strstr_len(search->source + start, at - start, "//"))
        at = ast_body(function)->begin;
    g_autofree char *text = g_strdup_printf(goes_after ? " __attribute__((%s))" : "__attribute__((%s)) ", name);
    suggest_replace(candidate, at, at, text);
}

static bool is_object(const AstNode *node)
{
    return strstr(node->type, "__strong") != NULL;
}

// Whether a call in the file passes an ivar or a variable that the function can assign, and so free.
static bool is_passed_what_it_assigns(SuggestSearch *search, const AstNode *function)
{
    const GPtrArray *calls = suggest_calls_of(search->effects, function->name);
    for (guint i = 0; function->kind == AST_FUNCTION && i < calls->len; i++) {
        for (const AstNode *argument = ast_first_argument(calls->pdata[i]); argument; argument = argument->next) {
            const AstNode *passed = ast_strip_casts(argument);
            g_autoptr(SuggestReading) reading = is_object(passed) ? suggest_reading_of(search->effects, passed) : NULL;
            if (reading && suggest_may_change(search->effects, calls->pdata[i], reading))
                return true;
        }
    }
    return false;
}

static bool may_hold_same_object(const AstNode *a, const AstNode *b)
{
    g_auto(GStrv) first = g_regex_split_simple("__strong|const|_Nullable|_Nonnull|[ *]|<.*", a->type, 0, 0);
    g_auto(GStrv) second = g_regex_split_simple("__strong|const|_Nullable|_Nonnull|[ *]|<.*", b->type, 0, 0);
    g_autofree char *one = g_strjoinv("", first), *other = g_strjoinv("", second);
    return g_str_equal(one, other) || g_str_equal(one, "id") || g_str_equal(other, "id");
}

static bool is_local(const Ast *ast, const AstNode *function, const AstNode *reference)
{
    AST_FOR_NODES (ast, function, node) {
        if ((node->kind == AST_VARIABLE || node->kind == AST_PARAMETER) && node->id == reference->id)
            return !(node->flags & AST_STATIC);
    }
    return false;
}

// As in `_item = nil; use(item);`, where a caller may well have passed _item. An initializer has no old values.
static bool is_used_after_overwrite(const Ast *ast, const AstNode *function, const AstNode *parameter)
{
    guint overwritten = G_MAXUINT;
    AST_FOR_NODES (ast, function, node) {
        const AstNode *target =
            node->kind == AST_WRITE && node->first != node->last ? ast_strip_casts(node->first) : NULL;
        if (target && is_object(target) && ast_strip_casts(node->last)->id != parameter->id &&
            !g_str_has_prefix(function->name, "init") && !is_local(ast, function, target) &&
            may_hold_same_object(target, parameter))
            overwritten = MIN(overwritten, node->end_index);
        if (node->kind == AST_REFERENCE && node->id == parameter->id && node->index >= overwritten)
            return true;
    }
    return false;
}

static void find_externally_retained(SuggestSearch *search, const AstNode *function)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GPtrArray) assigned = g_ptr_array_new();
    guint count = 0;
    for (const AstNode *parameter = function->first; parameter->kind == AST_PARAMETER; parameter = parameter->next) {
        if (!is_object(parameter))
            continue;
        if (suggest_is_written(search->ast, function, parameter->id))
            g_ptr_array_add(assigned, (gpointer)parameter);
        else if (is_used_after_overwrite(search->ast, function, parameter))
            return;
        else
            g_string_append_printf(names, "%s%s", count++ ? ", " : "", parameter->name);
    }
    if (count == 0 || is_passed_what_it_assigns(search, function))
        return;
    const char *comma = strrchr(names->str, ',');
    if (comma) {
        gssize at = comma - names->str;
        g_string_insert(g_string_erase(names, at, 1), at, " and");
    }
    g_autofree char *name = name_function(search, function);
    SuggestCandidate *candidate = suggest_add(
        search, SUGGEST_EXTERNALLY_RETAINED, function, 2 * count,
        g_strdup_printf("Mark %s objc_externally_retained, so that it does not retain %s.", name, names->str),
        g_strdup_printf(
            "Each caller must keep %s alive for the whole call, or it is a use after free. An object that is passed "
            "straight from an ivar or a global dies if that is assigned meanwhile.",
            names->str));
    add_attribute(search, candidate, function, "objc_externally_retained");
    // The attribute makes the others const.
    for (guint i = 0; i < assigned->len; i++)
        suggest_replace(candidate, ((const AstNode *)assigned->pdata[i])->begin,
                        ((const AstNode *)assigned->pdata[i])->begin, "__strong ");
}

static bool is_named_by_literal(const Ast *ast, const char *selector)
{
    g_autofree char *stem = g_strndup(selector, strcspn(selector, ":"));
    for (guint i = 0; i < ast->nodes->len; i++)
        if (ast_node(ast, i)->kind == AST_LITERAL && strstr(ast_node(ast, i)->name, stem))
            return true;
    return false;
}

// Clang itself refuses a method that overrides another or belongs to a protocol.
static void find_direct(SuggestSearch *search, const AstNode *method)
{
    const GPtrArray *declarations = suggest_declarations_of(search->effects, method->name);
    guint calls = suggest_calls_of(search->effects, method->name)->len, bodies = 0;
    for (guint i = 0; i < declarations->len; i++)
        bodies += ast_body(declarations->pdata[i]) != NULL;
    if (calls == 0 || bodies > 1 || g_hash_table_contains(search->ast->header_selectors, method->name) ||
        g_hash_table_contains(search->ast->properties, method->name) || is_named_by_literal(search->ast, method->name))
        return;
    SuggestCandidate *candidate = suggest_add(
        search, SUGGEST_DIRECT, method, calls,
        g_strdup_printf("Mark %s objc_direct, so that clang can inline it and pair its calls with the caller's.",
                        method->title),
        g_strdup("The method is then unknown to the runtime. Nothing may override it, swizzle it or send it from "
                 "another file, "
                 "by a selector or through key-value coding; tests count too."));
    for (guint i = 0; i < declarations->len; i++)
        add_attribute(search, candidate, declarations->pdata[i], "objc_direct");
}

static bool is_only_called(const Ast *ast, const AstNode *function, const AstNode *parameter)
{
    AST_FOR_NODES (ast, function, node) {
        if (node->kind != AST_REFERENCE || node->id != parameter->id)
            continue;
        const AstNode *user = ast_user(node);
        bool is_first = ast_strip_casts(user->first) == node;
        bool is_tested =
            user->kind == AST_TEST || (user->kind == AST_BRANCH && (*user->name || (is_first && !*user->type)));
        if (ast_owner(node) != function || !(is_tested || (user->kind == AST_CALL && is_first)))
            return false;
    }
    return true;
}

static const AstNode *skip(const AstNode *node, guint count)
{
    for (; node && count > 0; count--)
        node = node->next;
    return node;
}

static void find_noescape(SuggestSearch *search, const AstNode *function, guint position)
{
    const AstNode *parameter = skip(function->first, position);
    const GPtrArray *calls = suggest_calls_of(search->effects, function->name);
    guint literals = 0;
    for (guint i = 0; i < calls->len; i++) {
        const AstNode *argument = ast_strip_casts(skip(ast_first_argument(calls->pdata[i]), position));
        literals += argument && argument->kind == AST_BLOCK;
    }
    const GPtrArray *declarations = suggest_declarations_of(search->effects, function->name);
    for (guint i = 0; i < declarations->len; i++) {
        const AstNode *each = declarations->pdata[i], *own = skip(each->first, position);
        if (!own || own->kind != AST_PARAMETER || (own->flags & AST_IN_MACRO) ||
            !is_only_called(search->ast, each, own))
            return;
    }
    if (literals == 0)
        return;
    SuggestCandidate *candidate = suggest_add(
        search, SUGGEST_NOESCAPE, parameter, 4 * literals,
        g_strdup_printf("Mark the block “%s” of %s NS_NOESCAPE, so that callers do not retain what it captures.",
                        parameter->name, function->title),
        g_strdup_printf("“%s” must never be stored, copied or called after the return, here or in an override.",
                        parameter->name));
    for (guint i = 0; i < declarations->len; i++) {
        const AstNode *own = skip(((const AstNode *)declarations->pdata[i])->first, position);
        guint at = function->flags & AST_METHOD ? own->name_offset : own->begin;
        suggest_replace(candidate, at, at, "__attribute__((noescape)) ");
    }
}

void suggest_find_attributes(SuggestSearch *search, const AstNode *function)
{
    if (ast_body(function)->flags & AST_IN_MACRO)
        return;
    find_externally_retained(search, function);
    if ((function->flags & AST_METHOD) && search->has_direct_methods)
        find_direct(search, function);
    guint position = 0;
    for (const AstNode *parameter = function->first; parameter->kind == AST_PARAMETER;
         parameter = parameter->next, position++)
        if (function->kind == AST_FUNCTION && (parameter->flags & AST_BLOCK_TYPE))
            find_noescape(search, function, position);
}
