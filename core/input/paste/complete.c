// A function without the rest of its module: stand-ins for what it names, and no references to what is not there.
#include "core/input/paste/complete.h"

#include "core/ir/lines.h"
#include "core/ir/module.h"

enum { MAX_TYPE_DEPTH = 4, ASSUMED_FIELDS = 256 };

// Attachments whose node is always empty, so that nothing is lost with it.
#define FLAG_KINDS                                                                                          \
    "!clang.imprecise_release !clang.arc.no_objc_arc_exceptions !clang.arc.copy_on_escape !invariant.load " \
    "!nonnull !noundef"

// What clang's own globals are, by how their names start. The optimizer goes by their sections and attributes.
static const struct {
    const char *prefix;
    const char *properties;
    const char *attributes;
} KNOWN_GLOBALS[] = {
    {"OBJC_SELECTOR_REFERENCES_", ", section \"__DATA,__objc_selrefs\"", ""},
    {"OBJC_CLASSLIST_REFERENCES_", ", section \"__DATA,__objc_classrefs\"", ""},
    {"OBJC_CLASSLIST_SUP_REFS_", ", section \"__DATA,__objc_superrefs\"", ""},
    {"_unnamed_cfstring_", "", " \"objc_arc_inert\""},
    {"__block_literal_global", "", " \"objc_arc_inert\""},
};

typedef struct {
    InputRewrite *rewrite;
    const InputTokens *tokens;
    InputGaps *gaps;
    GHashTable *defined; // names with their sigils
    bool has_comdats;
    bool has_debug_info;
    InputTokenId line;   // the first token of the current line
    InputTokenId callee; // the first global on it that is called, or `line`
    bool changed;
} Completion;

#define IS(id, word) input_token_is(self->tokens, id, word)
#define IS_ANY(id, words) input_token_is_any(self->tokens, id, words)
#define LEAD(id) input_token_lead(self->tokens, id)

static char *spelling(const Completion *self, InputTokenId id)
{
    InputToken token = input_token(self->tokens, id);
    return g_strndup(self->tokens->text + token.start, token.length);
}

static bool is_numbered(const Completion *self, InputTokenId id, char sigil)
{
    InputToken token = input_token(self->tokens, id);
    return LEAD(id) == sigil && token.length > 1 && g_ascii_isdigit(self->tokens->text[token.start + 1]);
}

static bool is_defined(const Completion *self, InputTokenId id)
{
    g_autofree char *name = spelling(self, id);
    return g_hash_table_contains(self->defined, name);
}

static void replace(Completion *self, InputTokenId first, InputTokenId end, const char *text)
{
    input_rewrite(self->rewrite, first, end, text);
    self->changed = true;
}

static void find_definitions(Completion *self)
{
    bool in_heading = false;
    for (InputTokenId id = 0; id < self->tokens->count; id = input_token_skip(self->tokens, id)) {
        if (IS(id + 1, "=") || (in_heading && LEAD(id) == '@'))
            g_hash_table_add(self->defined, spelling(self, id));
        in_heading = IS_ANY(id, "define declare") || (in_heading && LEAD(id) != '@');
        self->has_debug_info |= IS(id, "!llvm.dbg.cu");
        self->has_comdats |= IS(id, "=") && IS(id + 1, "comdat");
    }
}

static void advance(Completion *self, InputTokenId id)
{
    if (input_token_starts_line(self->tokens, id))
        self->line = self->callee = id;
    if (self->callee == self->line && LEAD(id) == '@' && LEAD(id + 1) == '(')
        self->callee = id;
}

// LLVM repeats a function's attributes in a comment above it.
static char *commented_attributes(const Completion *self)
{
    static const char mark[] = "; Function Attrs:";
    InputToken previous = input_token(self->tokens, self->line - 1);
    const char *gap = self->tokens->text + previous.start + previous.length;
    const char *end = self->tokens->text + input_token(self->tokens, self->line).start;
    const char *found = g_strrstr_len(gap, end - gap, mark);
    return found ? g_strndup(found + strlen(mark), strcspn(found + strlen(mark), "\r\n")) : g_strdup("");
}

static void drop_group(Completion *self, InputTokenId id)
{
    bool heading = IS_ANY(self->line, "define declare");
    g_autofree char *commented = heading && LEAD(id + 1) != '#' ? commented_attributes(self) : g_strdup("");
    // Clang and the ARC passes put only `nounwind` on a call of the runtime.
    bool runtime = !heading && input_token_starts(self->tokens, self->callee, "@" IR_RUNTIME_PREFIX);
    replace(self, id, id + 1, runtime ? "nounwind" : commented);
    self->gaps->attributes = true;
}

// Gives the last token that it has dealt with.
static InputTokenId drop_node(Completion *self, InputTokenId id)
{
    self->gaps->metadata = true;
    if (IS_ANY(id - 1, FLAG_KINDS)) {
        replace(self, id, id + 1, "!{}");
    } else if (LEAD(id - 1) == '!') {
        replace(self, id - 1 - IS(id - 2, ","), id + 1, "");
    } else {
        // A debug record, or a call of an intrinsic that only describes the code.
        while (!input_token_starts_line(self->tokens, id + 1))
            id++;
        replace(self, self->line, id + 1, "");
    }
    return id;
}

static bool drop_references(Completion *self)
{
    for (InputTokenId id = 0; id < self->tokens->count; id++) {
        advance(self, id);
        if (is_numbered(self, id, '#') && !is_defined(self, id)) {
            drop_group(self, id);
        } else if (is_numbered(self, id, '!') && !is_defined(self, id)) {
            if (LEAD(self->line) == '!' || (IS(id - 1, "!dbg") && self->has_debug_info))
                return false;
            id = drop_node(self, id);
        } else if (IS(id, "comdat") && !self->has_comdats) {
            InputTokenId end = LEAD(id + 1) == '(' ? input_token_skip(self->tokens, id + 1) : id + 1;
            replace(self, id - IS(id - 1, ","), end, "");
        }
    }
    return true;
}

static void declare_global(const Completion *self, InputTokenId id, const char *name, GString *out)
{
    if (ir_starts_with(name, "@llvm.")) {
        // The parser declares an intrinsic itself, unless an operand bundle names it.
        if (LEAD(id + 1) == '(')
            return;
        g_string_append_printf(out, "\ndeclare ptr %s(ptr)", name);
    } else if (IS(self->line, "define")) {
        g_string_append_printf(out, "\ndeclare i32 %s(...)", name); // a personality, which is known by its name
    } else {
        const char *properties = "";
        const char *attributes = "";
        for (gsize i = 0; i < G_N_ELEMENTS(KNOWN_GLOBALS); i++) {
            if (ir_starts_with(name + 1 + (name[1] == '"'), KNOWN_GLOBALS[i].prefix)) {
                properties = KNOWN_GLOBALS[i].properties;
                attributes = KNOWN_GLOBALS[i].attributes;
            }
        }
        bool per_thread = input_token_starts(self->tokens, self->callee, "@llvm.threadlocal.");
        g_string_append_printf(out, "\n%s = external %sglobal ptr%s, !" IR_ASSUMED_METADATA " !{}%s", name,
                               per_thread ? "thread_local " : "", properties, attributes);
    }
    g_hash_table_add(self->defined, g_strdup(name));
}

static int by_number(gconstpointer left, gconstpointer right)
{
    guint64 a = g_ascii_strtoull(*(const char *const *)left + strlen("\n@"), NULL, 10);
    guint64 b = g_ascii_strtoull(*(const char *const *)right + strlen("\n@"), NULL, 10);
    return (a > b) - (a < b);
}

// Globals without names must be declared in the order of their numbers.
static void declare_globals(Completion *self)
{
    g_autoptr(GPtrArray) declarations = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (InputTokenId id = 0; id < self->tokens->count; id++) {
        advance(self, id);
        if (LEAD(id) != '@' || is_defined(self, id))
            continue;
        g_autofree char *name = spelling(self, id);
        g_autoptr(GString) declaration = g_string_new(NULL);
        declare_global(self, id, name, declaration);
        if (declaration->len > 0)
            g_ptr_array_add(declarations, g_strdup(declaration->str));
    }
    if (declarations->len == 0)
        return;
    g_ptr_array_sort(declarations, by_number);
    g_autofree char *all = g_strjoinv("", (char **)declarations->pdata);
    replace(self, self->tokens->count, self->tokens->count, all);
}

// A local value has the same sigil, but always follows its type, a comma or the bracket of a phi.
static bool is_type_name(const Completion *self, InputTokenId id)
{
    if (LEAD(id) != '%' || IS(id + 1, "="))
        return false;
    bool before_value = !input_token_starts_line(self->tokens, id + 1) && (LEAD(id + 1) == '%' || LEAD(id + 1) == '@');
    return before_value || IS(id + 1, "*") ||
           IS_ANY(id - 1, "alloca load volatile getelementptr inbounds nuw nusw phi x to ret ( {");
}

// How many levels a getelementptr goes into the type that it names here.
static guint indexed_depth(const Completion *self, InputTokenId id)
{
    guint commas = 0;
    // Each index is a few tokens, and no more of them are followed than make a difference.
    for (guint left = 8 * (MAX_TYPE_DEPTH + 2); left > 0; left--) {
        id = input_token_skip(self->tokens, id);
        if (input_token_starts_line(self->tokens, id) || IS(id, ")"))
            break;
        commas += IS(id, ",") && LEAD(id + 1) != '!';
    }
    return commas > 2 ? commas - 2 : 0;
}

// Arrays take any indices, and keep different fields apart. The parser needs them before their first use.
static void define_types(Completion *self)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) depths = g_hash_table_new(g_str_hash, g_str_equal);
    for (InputTokenId id = 0; id < self->tokens->count; id++) {
        if (!is_type_name(self, id) || is_defined(self, id))
            continue;
        g_autofree char *name = spelling(self, id);
        gpointer key = name;
        gpointer depth = NULL;
        if (!g_hash_table_lookup_extended(depths, name, &key, &depth))
            g_ptr_array_add(names, key = g_steal_pointer(&name));
        guint needed = IS_ANY(id - 1, "getelementptr inbounds nuw nusw (") ? indexed_depth(self, id) : 0;
        g_hash_table_insert(depths, key, GUINT_TO_POINTER(MAX(needed, GPOINTER_TO_UINT(depth))));
    }
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        guint depth = CLAMP(GPOINTER_TO_UINT(g_hash_table_lookup(depths, names->pdata[i])), 1, MAX_TYPE_DEPTH);
        g_string_append_printf(out, "%s = type ", (const char *)names->pdata[i]);
        for (guint level = 0; level < depth; level++)
            g_string_append_printf(out, "[%d x ", ASSUMED_FIELDS);
        g_string_append_printf(out, "ptr%.*s ", (int)depth, "]]]]");
    }
    if (out->len > 0)
        replace(self, 0, 0, out->str);
    self->gaps->types |= out->len > 0;
}

bool input_complete(InputRewrite *rewrite, InputGaps *gaps)
{
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Completion completion = {.rewrite = rewrite, .tokens = rewrite->tokens, .gaps = gaps, .defined = defined};
    find_definitions(&completion);
    if (!drop_references(&completion))
        return false;
    declare_globals(&completion);
    define_types(&completion);
    return completion.changed;
}

GBytes *input_detach(const char *function, gsize size, InputGaps *gaps)
{
    g_auto(InputTokens) tokens = input_tokens_read(function, size);
    g_auto(InputRewrite) rewrite = input_rewrite_new(&tokens, size);
    g_autoptr(GHashTable) nothing = g_hash_table_new(g_str_hash, g_str_equal);
    drop_references(&(Completion){.rewrite = &rewrite, .tokens = &tokens, .gaps = gaps, .defined = nothing});
    return input_rewrite_apply(&rewrite);
}
