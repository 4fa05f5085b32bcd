// What an expression reads, and what code can visibly change that.
#include "core/suggest/effects.h"

// Two names that no property has.
#define ANYTHING "*"
#define CONTENTS "[]" // of a collection

enum { MAX_GETTER_DEPTH = 8 };

// A word of a name: at its start, after an underscore or a colon, or with a capital.
#define WORD(words) "(?:^|(?<=[_:])|(?=[A-Z]))(?i:" words ")(?![a-z])"

typedef enum {
    SYNCHRONIZES,
    CHANGES_RECEIVER,
    CHANGES_CONTENTS,
    READS_CONTENTS,
    ONLY_READS,
    GIVES_ANOTHER,
    IS_SINGLETON,
    N_PATTERNS
} Pattern;

static const char *const patterns[] = {
    [SYNCHRONIZES] = WORD("(un|try|rd|wr|spin)?lock|mutex|(timed)?wait|(u|nano)?sleep|sync|barrier|fence|semaphore|"
                          "atomic|yield") "|^run(Until|Mode|$)|RunLoopRun|^pthread_join|^setValue|^(will|did)"
                                          "ChangeValue|^objc_setAssociated|^object_set",
    [CHANGES_RECEIVER] =
        WORD("set|reset|(re)?load|refresh|update|clear|remove|add|append|insert|replace|delete|invalidate|advance|next"
             "|pop|push|move|swap|close|open|start|stop|cancel|prepare|setup|(re)?build|create|change|mutate"
             "|dispose|perform|step|flush|drain|parse|read|scan"),
    [CHANGES_CONTENTS] = "^(add|insert|remove|replace|exchange|sortUsing|filterUsing|append|union|minus|intersectSet|"
                         "setObject|setArray|setDictionary|setSet)",
    [READS_CONTENTS] =
        "^(objectFor(Key|KeyedSubscript):|objectAtIndex(edSubscript)?:|(first|last)Object|all(Keys|Values|Objects))$",
    // Apple declares these as properties, and GNUstep as methods.
    [ONLY_READS] =
        "^(userInfo|name|reason|domain|object|path|absoluteString|scheme|host|query|lastPathComponent|pathExtension"
        "|(lower|upper)caseString|stringValue|methodSignature|target|localizedDescription|delegate)$",
    [GIVES_ANOTHER] = "^(next|pop|dequeue|read|take|fetch|generate|make|create|build|random|unique|fresh|now|date|UUID)"
                      "(?![a-z])|[eE]numerator$",
    [IS_SINGLETON] = "^(shared|default|standard|main)[A-Z]",
};

struct SuggestEffects {
    const Ast *ast;
    GRegex *regexes[N_PATTERNS];
    GHashTable *declarations; // from a name to a GPtrArray of AstNode, as is the next
    GHashTable *calls;
    GPtrArray *nothing;
    const char **writes;   // by node: the name that it changes by itself, or NULL
    GHashTable *summaries; // from a callee's name to the set of those that its bodies, and their callees, change
};

static bool matches(const SuggestEffects *effects, Pattern pattern, const char *name)
{
    return g_regex_match(effects->regexes[pattern], name, 0, NULL);
}

// _title, title and setTitle: are one name.
static const char *property_name(const SuggestEffects *effects, const char *name)
{
    name += strspn(name, "_");
    bool is_setter = g_str_has_prefix(name, "set") && g_ascii_isupper(name[strlen("set")]);
    name += is_setter ? strlen("set") : 0;
    g_autofree char *lower = g_ascii_strdown(name, (gssize)strcspn(name, ":"));
    return g_string_chunk_insert_const(effects->ast->texts, lower);
}

static const char *find_write(const SuggestEffects *effects, const AstNode *node)
{
    const AstNode *target = node->kind == AST_WRITE ? ast_strip_casts(node->first) : NULL;
    if (target && target->kind == AST_REFERENCE)
        return target->id;
    if (target && (target->kind == AST_IVAR || target->kind == AST_MESSAGE))
        return matches(effects, READS_CONTENTS, target->name) ? CONTENTS : property_name(effects, target->name);
    const char *callee = ast_callee(node);
    bool is_getter = (node->flags & AST_RETURNS_OBJECT) && !ast_first_argument(node);
    if (node->kind == AST_SYNCHRONIZED || (*callee && !is_getter && matches(effects, SYNCHRONIZES, callee)))
        return ANYTHING;
    if (node->kind != AST_MESSAGE || is_getter)
        return NULL;
    if (matches(effects, CHANGES_CONTENTS, callee))
        return CONTENTS;
    return g_str_has_prefix(callee, "set") ? property_name(effects, callee) : NULL;
}

static void add_to_list(GHashTable *lists, const char *name, const AstNode *node)
{
    if (!g_hash_table_contains(lists, name))
        g_hash_table_insert(lists, (gpointer)name, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(lists, name), (gpointer)node);
}

SuggestEffects *suggest_effects_new(const Ast *ast)
{
    SuggestEffects *effects = g_new(SuggestEffects, 1);
    *effects = (SuggestEffects){
        .ast = ast,
        .declarations = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .calls = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .nothing = g_ptr_array_new(),
        .writes = g_new(const char *, ast->nodes->len),
        .summaries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref),
    };
    for (Pattern pattern = 0; pattern < N_PATTERNS; pattern++)
        effects->regexes[pattern] = g_regex_new(patterns[pattern], G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < ast->nodes->len; i++) {
        const AstNode *node = ast_node(ast, i);
        effects->writes[i] = find_write(effects, node);
        if (node->kind == AST_FUNCTION)
            add_to_list(effects->declarations, node->name, node);
        else if (*ast_callee(node))
            add_to_list(effects->calls, ast_callee(node), node);
    }
    return effects;
}

void suggest_effects_free(SuggestEffects *effects)
{
    for (Pattern pattern = 0; pattern < N_PATTERNS; pattern++)
        g_regex_unref(effects->regexes[pattern]);
    g_hash_table_unref(effects->declarations);
    g_hash_table_unref(effects->calls);
    g_hash_table_unref(effects->summaries);
    g_ptr_array_unref(effects->nothing);
    g_free((gpointer)effects->writes);
    g_free(effects);
}

const GPtrArray *suggest_declarations_of(const SuggestEffects *effects, const char *name)
{
    const GPtrArray *found = g_hash_table_lookup(effects->declarations, name);
    return found ? found : effects->nothing;
}

const GPtrArray *suggest_calls_of(const SuggestEffects *effects, const char *name)
{
    const GPtrArray *found = g_hash_table_lookup(effects->calls, name);
    return found ? found : effects->nothing;
}

static bool has_body(const SuggestEffects *effects, const char *name)
{
    const GPtrArray *declarations = suggest_declarations_of(effects, name);
    for (guint i = 0; i < declarations->len; i++)
        if (ast_body(declarations->pdata[i]))
            return true;
    return false;
}

static bool add_reading(const SuggestEffects *effects, const AstNode *expression, GString *key, SuggestReading *reading,
                        guint depth);

// A body in the file must be one `return` of an expression without effects, whose names are then read too.
static bool add_getter_bodies(const SuggestEffects *effects, const AstNode *message, SuggestReading *reading,
                              guint depth)
{
    const GPtrArray *declarations = suggest_declarations_of(effects, message->selector);
    g_autoptr(GString) unused = g_string_new(NULL);
    for (guint i = 0; i < declarations->len; i++) {
        const AstNode *body = ast_body(declarations->pdata[i]);
        if (body && (!body->first || body->first != body->last || body->first->kind != AST_JUMP ||
                     !add_reading(effects, body->first->first, unused, reading, depth + 1)))
            return false;
    }
    return true;
}

static bool is_getter(const SuggestEffects *effects, const AstNode *message)
{
    const char *selector = message->selector;
    if (!(message->flags & AST_RETURNS_OBJECT))
        return false;
    if (!(message->flags & AST_TO_OBJECT))
        return *message->id && !message->first && matches(effects, IS_SINGLETON, selector);
    if (matches(effects, READS_CONTENTS, selector) || ast_first_argument(message))
        return matches(effects, READS_CONTENTS, selector);
    if (has_body(effects, selector))
        return true;
    // A list's `next` is a property like any other, but `nextToken` gives another each time.
    bool is_property = (message->flags & AST_PROPERTY) || g_hash_table_contains(effects->ast->properties, selector);
    if (matches(effects, GIVES_ANOTHER, selector))
        return is_property && !strpbrk(selector, G_CSET_A_2_Z) && !g_str_equal(selector, "now");
    return is_property || (message->flags & AST_DOT_SYNTAX) || matches(effects, ONLY_READS, selector);
}

static bool add_reading(const SuggestEffects *effects, const AstNode *expression, GString *key, SuggestReading *reading,
                        guint depth)
{
    const AstNode *node = ast_strip_casts(expression);
    if (!node || depth > MAX_GETTER_DEPTH || strstr(node->type, "volatile") || strstr(node->type, "__weak"))
        return false;
    if (node->kind == AST_REFERENCE)
        g_ptr_array_add(reading->names, (gpointer)node->id);
    if (node->kind == AST_REFERENCE || node->kind == AST_LITERAL) {
        g_string_append(key, node->kind == AST_LITERAL ? node->name : node->id);
        return true;
    }
    if (node->kind != AST_IVAR &&
        (node->kind != AST_MESSAGE || !is_getter(effects, node) || !add_getter_bodies(effects, node, reading, depth)))
        return false;
    gsize start = key->len;
    for (const AstNode *operand = node->first; operand; operand = operand->next) {
        if (!add_reading(effects, operand, key, reading, depth))
            return false;
        if (operand == node->first)
            g_ptr_array_add(reading->holders, g_strdup(key->str + start));
        g_string_append_c(key, ' ');
    }
    g_string_append_printf(key, "%s.%s", node->id, node->selector);
    g_ptr_array_add(
        reading->names,
        (gpointer)(matches(effects, READS_CONTENTS, node->selector) ? CONTENTS : property_name(effects, node->name)));
    return true;
}

SuggestReading *suggest_reading_of(const SuggestEffects *effects, const AstNode *expression)
{
    g_autoptr(SuggestReading) reading = g_new(SuggestReading, 1);
    *reading = (SuggestReading){NULL, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
    GString *key = g_string_new(NULL);
    bool is_reading = add_reading(effects, expression, key, reading, 0);
    reading->key = g_string_free(key, FALSE);
    return is_reading ? g_steal_pointer(&reading) : NULL;
}

void suggest_reading_free(SuggestReading *reading)
{
    g_free(reading->key);
    g_ptr_array_unref(reading->names);
    g_ptr_array_unref(reading->holders);
    g_free(reading);
}

static GHashTable *summary_of(SuggestEffects *effects, const char *callee)
{
    GHashTable *written = g_hash_table_lookup(effects->summaries, callee);
    if (written)
        return written;
    written = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(effects->summaries, (gpointer)callee, written);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) pending = g_ptr_array_copy((GPtrArray *)suggest_declarations_of(effects, callee), NULL, NULL);
    for (guint i = 0; i < pending->len; i++) {
        const AstNode *function = pending->pdata[i];
        AST_FOR_NODES (effects->ast, function, node) {
            if (effects->writes[node->index])
                g_hash_table_add(written, (gpointer)effects->writes[node->index]);
            if (*ast_callee(node) && g_hash_table_add(seen, (gpointer)ast_callee(node)))
                g_ptr_array_extend(pending, (GPtrArray *)suggest_declarations_of(effects, ast_callee(node)), NULL,
                                   NULL);
        }
    }
    return written;
}

// Of a message, the receiver counts. Of a function, any argument does.
static bool is_given_holder(const SuggestEffects *effects, const AstNode *call, const SuggestReading *reading)
{
    if (call->kind == AST_MESSAGE && !(call->flags & AST_TO_OBJECT))
        return !*call->id; // to super
    for (const AstNode *operand = call->first; operand; operand = call->kind == AST_CALL ? operand->next : NULL) {
        g_autoptr(SuggestReading) given = suggest_reading_of(effects, operand);
        if (given && g_ptr_array_find_with_equal_func(reading->holders, given->key, g_str_equal, NULL))
            return true;
    }
    return false;
}

bool suggest_may_change(SuggestEffects *effects, const AstNode *node, const SuggestReading *reading)
{
    const char *write = effects->writes[node->index], *callee = ast_callee(node);
    GHashTable *written = *callee && has_body(effects, callee) ? summary_of(effects, callee) : NULL;
    for (guint i = 0; i <= reading->names->len; i++) {
        const char *name = i < reading->names->len ? reading->names->pdata[i] : ANYTHING;
        if (g_strcmp0(write, name) == 0 || (written && g_hash_table_contains(written, name)))
            return true;
    }
    // A setter that has no body here is the one that clang writes, and changes its own property alone.
    bool is_accessor = node->kind == AST_MESSAGE && ((node->flags & AST_DOT_SYNTAX) || is_getter(effects, node));
    return *callee && !written && !is_accessor && matches(effects, CHANGES_RECEIVER, callee) &&
           is_given_holder(effects, node, reading);
}

bool suggest_is_written(const Ast *ast, const AstNode *scope, const char *id)
{
    AST_FOR_NODES (ast, scope, node) {
        if (node->kind == AST_WRITE && node->first && ast_strip_casts(node->first)->id == id)
            return true;
    }
    return false;
}
