// Turns the JSON of clang's AST into nodes.
#include "core/suggest/ast.h"

static const struct {
    AstKind kind;
    const char *names; // clang's, each between spaces
} kinds[] = {
    {AST_FUNCTION, " FunctionDecl ObjCMethodDecl CXXMethodDecl CXXConstructorDecl CXXDestructorDecl "},
    {AST_BLOCK, " BlockDecl LambdaExpr "},
    {AST_PARAMETER, " ParmVarDecl "},
    {AST_VARIABLE, " VarDecl "},
    {AST_DECLARATION, " DeclStmt "},
    {AST_COMPOUND, " CompoundStmt "},
    {AST_BRANCH, " IfStmt SwitchStmt ConditionalOperator BinaryConditionalOperator ChooseExpr GenericSelectionExpr "},
    {AST_LOOP, " ForStmt WhileStmt DoStmt ObjCForCollectionStmt CXXForRangeStmt "},
    {AST_JUMP, " ReturnStmt BreakStmt ContinueStmt GotoStmt IndirectGotoStmt ObjCAtThrowStmt CXXThrowExpr "},
    {AST_LABEL, " LabelStmt CaseStmt DefaultStmt "},
    {AST_SYNCHRONIZED, " ObjCAtSynchronizedStmt AtomicExpr GCCAsmStmt "},
    {AST_REFERENCE, " DeclRefExpr "},
    {AST_IVAR, " ObjCIvarRefExpr "},
    {AST_MESSAGE, " ObjCMessageExpr ObjCPropertyRefExpr ObjCSubscriptRefExpr "},
    {AST_CALL, " CallExpr CXXMemberCallExpr CXXOperatorCallExpr "},
    {AST_WRITE, " CompoundAssignOperator "},
    {AST_CAST, " CStyleCastExpr ParenExpr CXXStaticCastExpr "},
    {AST_LITERAL, " StringLiteral IntegerLiteral ObjCSelectorExpr "},
};

// These stand for their first child.
#define IMPLICIT_NODES " ImplicitCastExpr ExprWithCleanups OpaqueValueExpr ConstantExpr BlockExpr ObjCStringLiteral "

static JsonObject *object_at(JsonObject *object, const char *key)
{
    JsonNode *member = object ? json_object_get_member(object, key) : NULL;
    return member && JSON_NODE_HOLDS_OBJECT(member) ? json_node_get_object(member) : NULL;
}

static const char *text_at(JsonObject *object, const char *key)
{
    JsonNode *member = object ? json_object_get_member(object, key) : NULL;
    return member && json_node_get_value_type(member) == G_TYPE_STRING ? json_node_get_string(member) : "";
}

static guint count_children(JsonObject *object)
{
    return json_object_has_member(object, "inner")
               ? json_array_get_length(json_object_get_array_member(object, "inner"))
               : 0;
}

static JsonObject *child_at(JsonObject *object, guint index)
{
    return json_array_get_object_element(json_object_get_array_member(object, "inner"), index);
}

static bool is_among(JsonObject *object, const char *names)
{
    const char *kind = text_at(object, "kind");
    for (const char *at = *kind ? strstr(names, kind) : NULL; at; at = strstr(at + 1, kind))
        if (at[-1] == ' ' && at[strlen(kind)] == ' ')
            return true;
    return false;
}

static AstKind kind_of(JsonObject *object)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (is_among(object, kinds[i].names))
            return kinds[i].kind;
    const char *operator = text_at(object, "opcode");
    bool is_address = g_str_equal(operator, "&") && is_among(object, " UnaryOperator ");
    if (is_address || g_strv_contains((const char *[]){"=", "++", "--", NULL}, operator))
        return AST_WRITE;
    if (g_strv_contains((const char *[]){"&&", "||", NULL}, operator))
        return AST_BRANCH;
    if (g_strv_contains((const char *[]){"!", "==", "!=", NULL}, operator))
        return AST_TEST;
    return g_str_has_suffix(text_at(object, "kind"), "Attr") ? AST_ATTRIBUTE : AST_OTHER;
}

static guint read_offset(JsonObject *location, AstNode *node, bool is_end)
{
    JsonObject *expansion = object_at(location, "expansionLoc");
    JsonObject *place = expansion ? expansion : location;
    // An included file has offsets of its own.
    if (expansion || !place || !json_object_has_member(place, "offset") ||
        json_object_has_member(place, "includedFrom"))
        node->flags |= AST_IN_MACRO;
    if (!place || json_object_has_member(place, "includedFrom"))
        return 0;
    return (guint)(json_object_get_int_member_with_default(place, "offset", 0) +
                   (is_end ? json_object_get_int_member_with_default(place, "tokLen", 0) : 0));
}

// A type parameter, such as ObjectType, cannot be written outside its class.
static void read_type(Ast *ast, AstNode *node, JsonObject *object)
{
    const char *written = text_at(object_at(object, "type"), "qualType");
    const char *plain = text_at(object_at(object, "type"), "desugaredQualType");
    bool is_block = strchr(written, '^') || strchr(plain, '^');
    node->type = g_string_chunk_insert_const(ast->texts, strchr(written, '*') || !*plain || is_block ? written : plain);
    node->flags |= is_block ? AST_BLOCK_TYPE : 0;
}

static const char *first_text(JsonObject *object, const char *const *keys)
{
    for (; *keys; keys++) {
        const char *text =
            object_at(object, *keys) ? text_at(object_at(object, *keys), "name") : text_at(object, *keys);
        if (*text)
            return text;
    }
    return "";
}

static void read_names(Ast *ast, AstNode *node, JsonObject *object)
{
    static const char *const keys[] = {"name",   "selector", "referencedDecl", "decl",  "property",
                                       "getter", "setter",   "opcode",         "value", NULL};
    const char *name =
        is_among(object, " ObjCSubscriptRefExpr ") ? "objectForKeyedSubscript:" : first_text(object, keys);
    JsonObject *declaration = node->kind == AST_REFERENCE ? object_at(object, "referencedDecl") : object;
    const char *id =
        node->kind == AST_MESSAGE ? text_at(object_at(object, "classType"), "qualType") : text_at(declaration, "id");
    node->name = node->selector = node->title = g_string_chunk_insert_const(ast->texts, name);
    bool has_id = node->kind == AST_MESSAGE || node->kind == AST_REFERENCE || node->kind == AST_VARIABLE ||
                  node->kind == AST_PARAMETER;
    node->id = g_string_chunk_insert_const(ast->texts, has_id ? id : "");
}

static AstNode *begin_node(Ast *ast, AstNode *parent, JsonObject *object)
{
    AstNode *node = g_new(AstNode, 1);
    *node = (AstNode){.kind = kind_of(object), .parent = parent, .index = ast->nodes->len};
    g_ptr_array_add(ast->nodes, node);
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    node->begin = read_offset(object_at(object_at(object, "range"), "begin"), node, false);
    node->end = read_offset(object_at(object_at(object, "range"), "end"), node, true);
    node->name_offset = read_offset(object_at(object, "loc"), &(AstNode){0}, false);
    read_type(ast, node, object);
    read_names(ast, node, object);
    bool is_accessor = is_among(object, " ObjCPropertyRefExpr ObjCSubscriptRefExpr ");
    bool has_receiver =
        is_accessor ? count_children(object) > 0 : g_str_equal(text_at(object, "receiverKind"), "instance");
    node->flags |= (has_receiver ? AST_TO_OBJECT : 0) | (is_accessor ? AST_DOT_SYNTAX : 0) |
                   (object_at(object, "property") ? AST_PROPERTY : 0) |
                   (is_among(object, " ObjCMethodDecl ") ? AST_METHOD : 0) |
                   (*text_at(object, "storageClass") ? AST_STATIC : 0) |
                   (is_among(object, " ObjCForCollectionStmt ") ? AST_FOR_IN : 0);
    return node;
}

static AstNode *add_node(Ast *ast, AstNode *parent, JsonObject *object);

static bool retains_result(JsonObject *cast)
{
    return g_str_equal(text_at(cast, "castKind"), "ARCReclaimReturnedObject");
}

// Dot syntax comes as it is written, and then as the messages that it means. The last of those names the accessor.
static AstNode *add_accessor(Ast *ast, AstNode *parent, JsonObject *object)
{
    AstNode *node = add_node(ast, parent, child_at(object, 0));
    JsonObject *message = child_at(object, count_children(object) - 1);
    bool is_retained = false;
    for (; is_among(message, IMPLICIT_NODES) && count_children(message) > 0; message = child_at(message, 0))
        is_retained |= retains_result(message);
    AstNode *accessor = node;
    while (accessor && (accessor->kind == AST_WRITE || accessor->kind == AST_CAST))
        accessor = accessor->first;
    if (!accessor || accessor->kind != AST_MESSAGE)
        return node;
    accessor->selector = g_string_chunk_insert_const(ast->texts, text_at(message, "selector"));
    if (node->kind != AST_WRITE && is_retained) {
        accessor->flags |= AST_RETURNS_OBJECT;
        read_type(ast, accessor, object);
    }
    return node;
}

// A function lists its local declarations besides its body, which has them too.
static bool is_wanted(const AstNode *parent, JsonObject *child)
{
    AstKind kind = kind_of(child);
    if (parent->kind == AST_FUNCTION || parent->kind == AST_BLOCK)
        return kind == AST_PARAMETER || kind == AST_COMPOUND;
    return !is_among(child, " UnaryExprOrTypeTraitExpr FullComment ") && *text_at(child, "kind");
}

static bool is_condition(JsonObject *loop, guint index)
{
    return is_among(loop, " ForStmt ")     ? index == 2
           : is_among(loop, " WhileStmt ") ? index == 0
                                           : is_among(loop, " DoStmt ObjCForCollectionStmt ") && index == 1;
}

static AstNode *add_node(Ast *ast, AstNode *parent, JsonObject *object)
{
    guint count = count_children(object);
    if (count > 0 && is_among(object, " PseudoObjectExpr "))
        return add_accessor(ast, parent, object);
    if (count > 0 && is_among(object, IMPLICIT_NODES)) {
        AstNode *inner = add_node(ast, parent, child_at(object, 0));
        inner->flags |= retains_result(object) ? AST_RETURNS_OBJECT : 0;
        return inner;
    }
    AstNode *node = begin_node(ast, parent, object);
    for (guint i = 0; i < count; i++) {
        if (is_wanted(node, child_at(object, i)))
            add_node(ast, node, child_at(object, i))->flags |= is_condition(object, i) ? AST_CONDITION : 0;
    }
    node->end_index = ast->nodes->len;
    return node;
}

static void add_method(Ast *ast, JsonObject *method, JsonObject *container)
{
    const char *name = text_at(container, "name"), *class = text_at(object_at(container, "interface"), "name");
    g_autofree char *owner =
        is_among(container, " ObjCCategoryImplDecl ") ? g_strdup_printf("%s(%s)", class, name) : g_strdup(name);
    AstNode *node = add_node(ast, NULL, method);
    g_autofree char *title =
        g_strdup_printf("%c[%s %s]", json_object_get_boolean_member_with_default(method, "instance", TRUE) ? '-' : '+',
                        owner, node->name);
    node->title = g_string_chunk_insert_const(ast->texts, title);
}

static void add_members(Ast *ast, JsonObject *container, bool is_in_header)
{
    for (guint i = 0; i < count_children(container); i++) {
        JsonObject *member = child_at(container, i);
        if (is_among(member, " ObjCPropertyDecl "))
            g_hash_table_add(
                ast->properties,
                g_string_chunk_insert_const(ast->texts, first_text(member, (const char *[]){"getter", "name", NULL})));
        else if (!is_among(member, " ObjCMethodDecl "))
            ast_add_declaration(ast, member, is_in_header);
        else if (is_in_header || is_among(container, " ObjCProtocolDecl ") ||
                 json_object_has_member(member, "isImplicit"))
            g_hash_table_add(ast->header_selectors, g_string_chunk_insert_const(ast->texts, text_at(member, "name")));
        else
            add_method(ast, member, container);
    }
}

void ast_add_declaration(Ast *ast, JsonObject *declaration, bool is_in_header)
{
    if (is_among(declaration,
                 " ObjCInterfaceDecl ObjCCategoryDecl ObjCProtocolDecl ObjCImplementationDecl ObjCCategoryImplDecl "
                 "NamespaceDecl LinkageSpecDecl CXXRecordDecl "))
        add_members(ast, declaration, is_in_header);
    else if (!is_in_header && kind_of(declaration) == AST_FUNCTION &&
             !json_object_has_member(declaration, "isImplicit"))
        add_node(ast, NULL, declaration);
}

Ast *ast_new(void)
{
    Ast ast = {g_string_chunk_new(4096), g_ptr_array_new_with_free_func(g_free),
               g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal)};
    return g_memdup2(&ast, sizeof ast);
}

void ast_free(Ast *ast)
{
    g_hash_table_unref(ast->header_selectors);
    g_hash_table_unref(ast->properties);
    g_ptr_array_unref(ast->nodes);
    g_string_chunk_free(ast->texts);
    g_free(ast);
}

const AstNode *ast_body(const AstNode *function)
{
    return function->last && function->last->kind == AST_COMPOUND ? function->last : NULL;
}

const AstNode *ast_owner(const AstNode *node)
{
    do
        node = node->parent;
    while (node && node->kind != AST_FUNCTION && node->kind != AST_BLOCK);
    return node;
}

const AstNode *ast_top(const AstNode *node)
{
    while (node->parent)
        node = node->parent;
    return node;
}

const AstNode *ast_strip_casts(const AstNode *node)
{
    while (node && node->kind == AST_CAST && node->first)
        node = node->first;
    return node;
}

const AstNode *ast_user(const AstNode *node)
{
    do
        node = node->parent;
    while (node->kind == AST_CAST);
    return node;
}

const AstNode *ast_first_argument(const AstNode *call)
{
    return call->first && (call->kind == AST_CALL || (call->flags & AST_TO_OBJECT)) ? call->first->next : call->first;
}

const char *ast_callee(const AstNode *node)
{
    if (node->kind == AST_MESSAGE)
        return node->selector;
    return node->kind == AST_CALL && node->first ? ast_strip_casts(node->first)->name : "";
}
