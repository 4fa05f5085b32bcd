// Making a local __unsafe_unretained when something else owns its object for as long as it is used.
#include "core/suggest/candidate.h"

// Another local would not do: ARC may release that after its own last use. Nor would self, which a method does not own.
static bool is_lasting_owner(const Ast *ast, const AstNode *owner)
{
    if (!strstr(owner->type, "__strong"))
        return false;
    if (owner->kind == AST_IVAR)
        return g_str_equal(ast_strip_casts(owner->first)->name, "self");
    const AstNode *top = ast_top(owner);
    AST_FOR_NODES (ast, top, node) {
        if (node->kind == AST_VARIABLE && node->id == owner->id)
            return node->flags & AST_STATIC;
    }
    return owner->kind == AST_REFERENCE && !g_str_equal(owner->name, "self");
}

static bool is_parameter(const AstNode *function, const AstNode *reference)
{
    const AstNode *parameter = function->first;
    while (parameter && parameter->id != reference->id)
        parameter = parameter->next;
    return reference->kind == AST_REFERENCE && parameter;
}

static bool is_captured(const Ast *ast, const AstNode *scope, const AstNode *variable)
{
    AST_FOR_NODES (ast, scope, node) {
        if (node->kind == AST_REFERENCE && node->id == variable->id && ast_owner(node) != ast_owner(variable))
            return true;
    }
    return false;
}

// A lock anywhere in the function counts: a strong local is how an object is taken out of a locked region.
static bool may_lose_object(SuggestSearch *search, const AstNode *function, const AstNode *owner)
{
    if (is_parameter(function, owner))
        return suggest_is_written(search->ast, function, owner->id);
    g_autoptr(SuggestReading) reading = suggest_reading_of(search->effects, owner);
    AST_FOR_NODES (search->ast, function, node) {
        if (!reading || suggest_may_change(search->effects, node, reading))
            return true;
    }
    return false;
}

static bool is_plain_local(const AstNode *variable)
{
    const AstNode *statement = variable->parent;
    return variable->kind == AST_VARIABLE && !(variable->flags & (AST_IN_MACRO | AST_STATIC | AST_BLOCK_TYPE)) &&
           strstr(variable->type, "__strong") && variable->first && variable->first == variable->last &&
           statement->first == statement->last && statement->parent->kind == AST_COMPOUND;
}

void suggest_find_unretained(SuggestSearch *search, const AstNode *function)
{
    const Ast *ast = search->ast;
    AST_FOR_NODES (ast, function, variable) {
        if (variable == function || !is_plain_local(variable) || ast_owner(variable) != function)
            continue;
        const AstNode *owner = ast_strip_casts(variable->first);
        if (!is_lasting_owner(ast, owner) || suggest_is_written(ast, function, variable->id) ||
            is_captured(ast, function, variable) || may_lose_object(search, function, owner))
            continue;
        char *summary = g_strdup_printf("Make the local “%s” __unsafe_unretained, since %s owns its object.",
                                        variable->name, owner->name);
        char *risk = is_parameter(function, owner)
                         ? g_strdup_printf(
                               "Each caller must keep %s alive for the whole call, or “%s” is used after it is freed.",
                               owner->name, variable->name)
                         : g_strdup_printf("No callee and no other thread may assign %s while “%s” is in use, or the "
                                           "object is used after it is freed.",
                                           owner->name, variable->name);
        suggest_replace(suggest_add(search, SUGGEST_UNRETAINED, variable, 2, summary, risk), variable->begin,
                        variable->begin, "__unsafe_unretained ");
    }
}
