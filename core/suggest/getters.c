// Keeping the result of a repeated getter in a local, above a loop where that is possible.
#include "core/suggest/candidate.h"

// One getter, and the calls of it that a local can stand for.
typedef struct {
    SuggestSearch *search;
    const AstNode *function;
    GHashTable *readings; // from each AstNode that is a getter to its SuggestReading
    const AstNode *first;
    const SuggestReading *reading;
} Getter;

static bool is_call_of(const Getter *getter, const AstNode *node)
{
    const SuggestReading *reading = g_hash_table_lookup(getter->readings, node);
    return reading && g_str_equal(reading->key, getter->reading->key);
}

// The statement in braces that evaluates a node whenever it runs, or NULL. Calling a getter where the code did not
// could send it to an object of the wrong class.
static const AstNode *find_statement(const AstNode *node)
{
    for (; node->parent->kind != AST_COMPOUND; node = node->parent) {
        const AstNode *parent = node->parent;
        if ((parent->kind == AST_BRANCH && node != parent->first) || parent->kind == AST_LABEL ||
            (parent->kind == AST_LOOP && !(node->flags & AST_CONDITION)))
            return NULL;
    }
    return node;
}

// The loop that evaluates a node in each iteration, with no jump before it; or NULL.
static const AstNode *find_loop(const Ast *ast, const AstNode *node)
{
    const AstNode *body = node;
    while (body->parent->kind != AST_LOOP) {
        AstKind kind = body->parent->kind;
        if ((kind == AST_BRANCH && body != body->parent->first) || kind == AST_LABEL || kind == AST_FUNCTION ||
            kind == AST_BLOCK)
            return NULL;
        body = body->parent;
    }
    const AstNode *loop = body->parent;
    for (guint i = loop->index; i < node->index; i++)
        if (ast_node(ast, i)->kind == AST_JUMP)
            return NULL;
    return body == loop->last && loop->parent->kind == AST_COMPOUND ? loop : NULL;
}

// A loop whose condition has the getter, and no variable that the loop changes, is waiting for another result.
static bool waits_for_change(const Getter *getter, const AstNode *loop)
{
    const Ast *ast = getter->search->ast;
    bool has_getter = false, has_counter = false;
    for (const AstNode *part = loop->first; part; part = part->next) {
        if (!(part->flags & AST_CONDITION) || (loop->flags & AST_FOR_IN))
            continue;
        AST_FOR_NODES (ast, part, node) {
            has_getter |= is_call_of(getter, node);
            has_counter |= node->kind == AST_REFERENCE && suggest_is_written(ast, loop, node->id);
        }
    }
    return has_getter && !has_counter;
}

// As in `if (!self.cache) fill();`, which goes on to use what the branch made.
static bool is_filled_when_nil(const Getter *getter, const AstNode *branch)
{
    const Ast *ast = getter->search->ast;
    const AstNode *test = ast_strip_casts(branch->parent->first);
    bool tests_nil =
        test->kind == AST_TEST && !g_str_equal(test->name, "!=") &&
        (is_call_of(getter, ast_strip_casts(test->first)) || is_call_of(getter, ast_strip_casts(test->last)));
    if (branch != branch->parent->first->next || !tests_nil)
        return false;
    AST_FOR_NODES (ast, branch, node) {
        if (node->kind == AST_JUMP)
            return false;
    }
    return true;
}

// As in `id old = self.item; …; if (self.item != old)`.
static bool is_compared_with_old_value(const Getter *getter, const AstNode *node)
{
    const AstNode *variable = ast_user(getter->first), *comparison = ast_user(node);
    if (variable->kind != AST_VARIABLE ||
        (comparison->kind != AST_TEST && !g_str_has_prefix(ast_callee(comparison), "isEqual")))
        return false;
    return ast_strip_casts(comparison->first)->id == variable->id ||
           ast_strip_casts(comparison->last)->id == variable->id;
}

static bool ends_run(const Getter *getter, const AstNode *node)
{
    if (node->kind == AST_LABEL && *node->name)
        return true;
    if (node->kind == AST_VARIABLE && g_ptr_array_find(getter->reading->names, node->id, NULL))
        return true;
    return suggest_may_change(getter->search->effects, node, getter->reading) ||
           (node->kind == AST_LOOP && waits_for_change(getter, node)) ||
           (node->parent->kind == AST_BRANCH && is_filled_when_nil(getter, node)) ||
           (is_call_of(getter, node) && is_compared_with_old_value(getter, node));
}

// The calls from a statement on, to the end of its braces or to the first thing that can change the result.
static GPtrArray *find_run(const Getter *getter, const AstNode *statement)
{
    const Ast *ast = getter->search->ast;
    guint end = statement->index;
    while (end < statement->parent->end_index && !ends_run(getter, ast_node(ast, end)))
        end++;
    // A change in a loop comes before the calls of the next iteration.
    for (const AstNode *node = end < statement->parent->end_index ? ast_node(ast, end) : statement->parent;
         node != statement->parent; node = node->parent)
        end = node->kind == AST_LOOP ? node->index : end;
    GPtrArray *calls = g_ptr_array_new();
    for (guint i = statement->index; i < end; i++)
        if (is_call_of(getter, ast_node(ast, i)))
            g_ptr_array_add(calls, (gpointer)ast_node(ast, i));
    return calls;
}

static bool is_name_taken(const Getter *getter, const char *name)
{
    const AstNode *top = ast_top(getter->function);
    AST_FOR_NODES (getter->search->ast, top, node) {
        if (node->kind != AST_MESSAGE && g_str_equal(node->name, name))
            return true;
    }
    return g_strv_contains((const char *[]){"self", "super", "class", "default", "id", NULL}, name);
}

static char *choose_name(const Getter *getter)
{
    const char *wanted = strchr(getter->first->name, ':') ? "element" : getter->first->name;
    char *name = g_strdup(wanted);
    for (guint i = 1; is_name_taken(getter, name); i++) {
        g_free(name);
        name = i == 1 ? g_strdup_printf("current%c%s", g_ascii_toupper(*wanted), wanted + 1)
                      : g_strdup_printf("%s%u", wanted, i);
    }
    return name;
}

static char *plain_type(const AstNode *node)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        " ?\\b(?:_Nullable|_Nonnull|_Null_unspecified|__strong|__unsafe_unretained|const)\\b ?", node->type, 0, 0);
    return strchr(node->type, '(') ? g_strdup("__auto_type") : g_strjoinv("", parts);
}

// The variable that the first call initializes, if it can stand for the later ones.
static const AstNode *find_variable(const Getter *getter)
{
    const AstNode *variable = getter->first->parent;
    if (variable->kind != AST_VARIABLE || variable->first != variable->last || (variable->flags & AST_STATIC) ||
        !strstr(variable->type, "__strong"))
        return NULL;
    g_autofree char *own = plain_type(variable), *wanted = plain_type(getter->first);
    const AstNode *top = ast_top(variable);
    AST_FOR_NODES (getter->search->ast, top, node) {
        if (node->kind == AST_VARIABLE && node != variable && node->name == variable->name)
            return NULL;
    }
    return g_str_equal(own, wanted) && !suggest_is_written(getter->search->ast, top, variable->id) ? variable : NULL;
}

static void declare(const Getter *getter, SuggestCandidate *candidate, const AstNode *statement, const char *name)
{
    const char *source = getter->search->source;
    guint start = suggest_start_of_line(getter->search, statement->begin);
    g_autofree char *type = plain_type(getter->first);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s%s = %.*s;", type, g_str_has_suffix(type, "*") ? "" : " ", name,
                    (int)(getter->first->end - getter->first->begin), source + getter->first->begin);
    if (start + strspn(source + start, " \t") < statement->begin)
        g_string_append_c(text, ' ');
    else
        g_string_append_printf(text, "%s%.*s", start > 1 && source[start - 2] == '\r' ? "\r\n" : "\n",
                               (int)(statement->begin - start), source + start);
    suggest_replace(candidate, statement->begin, statement->begin, text->str);
}

static void add_candidate(const Getter *getter, const AstNode *statement, const GPtrArray *calls)
{
    SuggestSearch *search = getter->search;
    bool hoists = statement->kind == AST_LOOP && find_statement(getter->first) != statement;
    const AstNode *variable = hoists ? NULL : find_variable(getter);
    g_autofree char *name = variable ? g_strdup(variable->name) : choose_name(getter);
    g_autofree char *text = suggest_quote(search, getter->first);
    guint first = suggest_line_at(search, statement->begin);
    guint last = suggest_line_at(search, ((const AstNode *)calls->pdata[calls->len - 1])->begin);
    g_autofree char *lines = first == last ? g_strdup_printf("throughout line %u", first)
                                           : g_strdup_printf("from line %u to line %u", first, last);
    char *summary = variable ? g_strdup_printf("Use the local “%s” instead of calling %s again.", name, text)
                    : statement->kind == AST_LOOP
                        ? g_strdup_printf("Call %s once, above the loop, and keep it in a local.", text)
                        : g_strdup_printf("Keep %s in a local, instead of calling it %u times.", text, calls->len);
    char *risk =
        g_strdup_printf("%s must have no effect and give the same object %s: no override, callee or other thread may "
                        "change it meanwhile. The local keeps that object alive.%s",
                        text, lines, hoists ? " It is now called even if the loop does not run." : "");
    SuggestCandidate *candidate =
        suggest_add(search, SUGGEST_GETTER, getter->first,
                    2 * MAX(calls->len - 1, 1) * getter->reading->holders->len + 1, summary, risk);
    if (!variable)
        declare(getter, candidate, statement, name);
    for (guint i = variable != NULL; i < calls->len; i++)
        suggest_replace(candidate, ((const AstNode *)calls->pdata[i])->begin, ((const AstNode *)calls->pdata[i])->end,
                        name);
}

// Marks the calls that the candidate covers, so that they start no other.
static bool try_statement(const Getter *getter, const AstNode *statement, GHashTable *covered)
{
    g_autoptr(GPtrArray) calls = statement && statement->begin > 0 ? find_run(getter, statement) : NULL;
    // The compiler may copy a loop's condition, so even one call there can be two.
    if (!calls || calls->len < (statement->kind == AST_LOOP ? 1 : 2) || calls->pdata[0] != getter->first)
        return false;
    add_candidate(getter, statement, calls);
    for (guint i = 0; i < calls->len; i++)
        g_hash_table_add(covered, calls->pdata[i]);
    return true;
}

void suggest_find_getters(SuggestSearch *search, const AstNode *function)
{
    g_autoptr(GHashTable) readings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)suggest_reading_free);
    AST_FOR_NODES (search->ast, function, node) {
        bool is_own = node->kind == AST_MESSAGE && !(node->flags & AST_IN_MACRO) && ast_owner(node) == function;
        SuggestReading *reading = is_own ? suggest_reading_of(search->effects, node) : NULL;
        if (reading)
            g_hash_table_insert(readings, (gpointer)node, reading);
    }
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    AST_FOR_NODES (search->ast, function, node) {
        Getter getter = {search, function, readings, node, g_hash_table_lookup(readings, node)};
        if (getter.reading && !g_hash_table_contains(covered, node) &&
            !try_statement(&getter, find_loop(search->ast, node), covered))
            try_statement(&getter, find_statement(node), covered);
    }
}
