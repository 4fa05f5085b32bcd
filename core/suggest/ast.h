// The part of clang's AST that edits need: one file's declarations and code, without implicit nodes.
#pragma once

#include "core/input/source/compiler.h"

#include <json-glib/json-glib.h>

typedef enum {
    AST_OTHER,
    AST_FUNCTION, // or a method; its children are its parameters and then its body, if it has one
    AST_BLOCK,    // likewise; also a lambda, which has no parameters here
    AST_PARAMETER,
    AST_VARIABLE, // its last child is its initializer
    AST_ATTRIBUTE,
    AST_DECLARATION, // the statement that declares variables
    AST_COMPOUND,
    AST_BRANCH, // if, switch, ?:, && or ||; only the first child always runs
    AST_LOOP,
    AST_JUMP, // return, break, continue, goto or throw
    AST_LABEL,
    AST_SYNCHRONIZED,
    AST_REFERENCE, // to a variable or a function
    AST_IVAR,      // its child is the object
    AST_MESSAGE,   // also dot syntax and subscripts; its children are the receiver, if an object, and the arguments
    AST_CALL,      // its first child is the callee
    AST_WRITE,     // assigns its first child, or takes its address
    AST_TEST,      // !, == or !=
    AST_CAST,      // written out, or parentheses
    AST_LITERAL,   // a string, a number or a selector
} AstKind;

typedef enum {
    AST_IN_MACRO = 1 << 0,       // begins or ends in one, so its offsets are those of the macro's use
    AST_RETURNS_OBJECT = 1 << 1, // a message whose result ARC retains
    AST_TO_OBJECT = 1 << 2,      // a message whose first child is its receiver
    AST_DOT_SYNTAX = 1 << 3,
    AST_PROPERTY = 1 << 4, // dot syntax on a declared property
    AST_METHOD = 1 << 5,
    AST_STATIC = 1 << 6,    // a variable with a storage class
    AST_CONDITION = 1 << 7, // of a loop, which runs at least once
    AST_BLOCK_TYPE = 1 << 8,
    AST_FOR_IN = 1 << 9, // a loop whose collection counts as its condition
} AstFlags;

typedef struct AstNode {
    AstKind kind;
    AstFlags flags;
    // Each text is interned, and empty where there is none.
    const char *name;     // declared or referred to; a selector, a property, an operator, or a literal's value
    const char *selector; // of a message: the one that is sent
    const char *type;
    const char *id;    // of the declaration that it is or refers to; of a message to a class, that class
    const char *title; // of a function: -[Class selector], or its name
    guint begin;       // offsets in the file
    guint end;
    guint name_offset; // of a declaration
    struct AstNode *parent;
    struct AstNode *first;
    struct AstNode *last;
    struct AstNode *next;
    guint index; // in preorder; its descendants follow, up to `end_index`
    guint end_index;
} AstNode;

typedef struct {
    GStringChunk *texts;
    GPtrArray *nodes;             // AstNode, in preorder. Those without a parent are functions and methods
    GHashTable *properties;       // the getter of each, in the file or in a header of its project
    GHashTable *header_selectors; // those that such a header declares
} Ast;

// Has clang parse the file. It must be known to compile.
Ast *ast_read(InputCompiler *compiler, GCancellable *cancellable, GError **error);
void ast_free(Ast *ast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ast, ast_free)

// For ast_read().
Ast *ast_new(void);
void ast_add_declaration(Ast *ast, JsonObject *declaration, bool is_in_header);

static inline const AstNode *ast_node(const Ast *ast, guint index)
{
    return ast->nodes->pdata[index];
}

// Over a node and all that is below it.
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot have them
#define AST_FOR_NODES(ast, top, node)       \
    for (const AstNode *node = (top); node; \
         (node) = (node)->index + 1 < (top)->end_index ? ast_node(ast, (node)->index + 1) : NULL)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool ast_contains(const AstNode *outer, const AstNode *inner)
{
    return outer->index <= inner->index && inner->index < outer->end_index;
}

// Of a function or a block; NULL for a declaration.
const AstNode *ast_body(const AstNode *function);
// The nearest function or block around a node, and the outermost.
const AstNode *ast_owner(const AstNode *node);
const AstNode *ast_top(const AstNode *node);
// Down and up through casts and parentheses. The first takes and gives NULL too.
const AstNode *ast_strip_casts(const AstNode *node);
const AstNode *ast_user(const AstNode *node);
// Of a message or a call, or NULL.
const AstNode *ast_first_argument(const AstNode *call);
// The selector that it sends or the function that it calls, or empty.
const char *ast_callee(const AstNode *node);
