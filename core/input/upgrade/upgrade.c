// The upgrade step for everything but debug info: one rule for each word whose syntax has changed.
#include "core/input/upgrade/upgrade.h"

#include "core/input/upgrade/upgrade-private.h"
#include "core/ir/runtime.h"

#define LINKAGES "private internal weak weak_odr linkonce linkonce_odr external linker_private linker_private_weak"
#define ORDERINGS "monotonic acquire release acq_rel seq_cst"

enum { MAX_ATTRIBUTES = 16 };

InputTokenId upgrade_pointer_suffix(const Upgrade *upgrade, InputTokenId end)
{
    return IS(end - 2, ")") && IS(PARTNER(end - 2) - 1, "addrspace") ? PARTNER(end - 2) - 1 : end - 1;
}

// `T* %p` becomes `T, ptr %p`, given the token after the type.
static void name_pointee(Upgrade *upgrade, InputTokenId end)
{
    InputTokenId suffix = upgrade_pointer_suffix(upgrade, end);
    INSERT(suffix, ", ptr ");
    REPLACE(end - 1, end, " ");
}

// The token after the first type of a load or getelementptr.
static InputTokenId find_access_type_end(const Upgrade *upgrade, InputTokenId id)
{
    do {
        id++;
    } while (IS_ANY(id, "atomic volatile inbounds nuw nusw"));
    return SKIP_TYPE(id + IS(id, "("));
}

// load T* %p, getelementptr T* %p, and getelementptr <2 x T*> %p
static void type_access(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId end = find_access_type_end(upgrade, id);
    if (IS(end, ","))
        return;
    if (IS(end - 1, "*")) {
        name_pointee(upgrade, end);
    } else if (IS(end - 1, ">") && IS(end - 2, "*")) {
        g_autofree char *pointee = COPY(PARTNER(end - 1) + 3, upgrade_pointer_suffix(upgrade, end - 1));
        INSERT(PARTNER(end - 1), pointee);
        INSERT(PARTNER(end - 1), ", ");
    }
}

// The token after the type of a call or invoke.
static InputTokenId find_call_type_end(const Upgrade *upgrade, InputTokenId id)
{
    for (int i = 0; i < MAX_ATTRIBUTES && SKIP_TYPE(id) == id; i++)
        id = SKIP(id);
    return SKIP_TYPE(id);
}

// call T (A, ...)* @f()
static void unpoint_call(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId end = upgrade->pointer_calls ? find_call_type_end(upgrade, id) : id;
    if (IS(end - 1, "*") && IS(end - 2, ")") && upgrade_pointer_suffix(upgrade, end) == end - 1)
        REPLACE(end - 1, end, " ");
}

static void find_body(Upgrade *upgrade, InputTokenId id)
{
    upgrade->definition = id;
    while (id < upgrade->tokens->count && LEAD(id) != '@' && !IS(id + 1, "define"))
        id++;
    while (id < upgrade->tokens->count && !IS(id, "{") && !IS(id + 1, "define"))
        id++;
    upgrade->body = IS(id, "{") ? id : NO_BODY;
    upgrade->has_personality = false;
}

// landingpad T personality P @f
static void move_personality(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId first = SKIP_TYPE(id + 1);
    if (!IS(first, "personality"))
        return;
    InputTokenId value = SKIP_TYPE(first + 1);
    InputTokenId end = OPENS(value + 1, '(') ? SKIP(value + 1) : value + 1;
    if (upgrade->body != NO_BODY && !upgrade->has_personality) {
        g_autofree char *personality = COPY(first, end);
        g_autofree char *spaced = g_strconcat(" ", personality, NULL);
        INSERT(upgrade->body, spaced);
    }
    upgrade->has_personality = true;
    REPLACE(first, end, "");
}

// !0 = metadata !{metadata !1}. As the type of an argument the word remains.
static void untype_metadata(Upgrade *upgrade, InputTokenId id)
{
    if (!IS(id - 1, "=") || !IS(id + 1, "!") || !OPENS(id + 2, '{'))
        return;
    // The root of the type tree once had a null parent.
    g_autofree char *first = IS(id + 6, "null") && IS(id + 7, "}") ? COPY(id + 4, id + 5) : NULL;
    if (first && strstr(first, "TBAA"))
        REPLACE(id + 5, id + 7, "");
    for (InputTokenId inner = id; inner < PARTNER(id + 2); inner++) {
        if (IS(inner, "metadata"))
            REPLACE(inner, inner + 1, "");
        if (inner > id && IS(inner, "="))
            break;
    }
}

// Puts `attribute(T)` before a token, for the parameter or argument whose type `T*` starts at `type`.
static void add_pointee(Upgrade *upgrade, InputTokenId before, const char *attribute, InputTokenId type)
{
    InputTokenId end = SKIP_TYPE(type);
    if (end == type || !IS(end - 1, "*"))
        return;
    g_autofree char *pointee = COPY(type, upgrade_pointer_suffix(upgrade, end));
    g_autofree char *text = g_strdup_printf("%s(%s) ", attribute, pointee);
    INSERT(before, text);
}

// (T* sret %p, T* byval %q)
static void type_attributes(Upgrade *upgrade, InputTokenId open)
{
    InputTokenId type = open + 1;
    for (InputTokenId id = type; id < PARTNER(open); id = SKIP(id)) {
        if (IS(id, ",")) {
            type = id + 1;
        } else if (IS_ANY(id, "sret byval inalloca") && !IS(id + 1, "(")) {
            add_pointee(upgrade, id + 1, "", type);
            type = id;
        }
    }
}

// asm "…", "=*m,r"(T* %p, i32 %n). Clobbers and direct outputs have no argument.
static void type_asm_operands(Upgrade *upgrade, InputTokenId id)
{
    do {
        id++;
    } while (IS_ANY(id, "sideeffect alignstack inteldialect unwind"));
    InputTokenId open = id + 3;
    g_autofree char *list = OPENS(open, '(') ? COPY(open - 1, open) : g_strdup("");
    g_auto(GStrv) constraints = g_strsplit_set(list, ",", -1);
    InputTokenId argument = open + 1;
    for (char **constraint = constraints; *constraint && argument < PARTNER(open); constraint++) {
        bool indirect = strchr(*constraint, '*');
        if (!indirect && strpbrk(*constraint, "=~"))
            continue;
        InputTokenId end = argument;
        for (; end < PARTNER(open) && !IS(end, ","); end = SKIP(end))
            indirect &= !IS(end, "elementtype");
        if (indirect)
            add_pointee(upgrade, SKIP_TYPE(argument), " elementtype", argument);
        argument = end + 1;
    }
}

static bool has_two_fields(const Upgrade *upgrade, InputTokenId brace)
{
    guint commas = 0;
    for (InputTokenId id = brace + 1; id < PARTNER(brace); id = SKIP(id))
        commas += IS(id, ",");
    return OPENS(brace, '{') && commas == 1;
}

// @llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @f }]
static void widen_constructors(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId type = id + 2;
    while (g_ascii_islower(LEAD(type)))
        type++;
    if (!IS(id + 1, "=") || !OPENS(type, '[') || !has_two_fields(upgrade, type + 3))
        return;
    INSERT(PARTNER(type + 3), ", ptr ");
    InputTokenId list = SKIP(type);
    for (InputTokenId item = list + 1; item < PARTNER(list); item = SKIP(item)) {
        if (has_two_fields(upgrade, item))
            INSERT(PARTNER(item), IS(item - 1, "}") ? ", ptr null " : ", ptr ");
    }
}

// @a = alias weak T* @b
static void type_alias(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId type = id + 1;
    if (IS_ANY(type, LINKAGES)) {
        g_autofree char *linkage = IS_ANY(type, "linker_private linker_private_weak") ? NULL : COPY(type, type + 1);
        InputTokenId place = id - IS_ANY(id - 1, "default hidden protected");
        INSERT(place, linkage ? linkage : "private ");
        REPLACE(type, type + 1, "");
        type++;
    }
    InputTokenId end = SKIP_TYPE(type);
    if (IS_ANY(type, "bitcast getelementptr"))
        INSERT(type, "i8, ");
    else if (IS(end - 1, "*") && !IS(end, ","))
        name_pointee(upgrade, end);
}

// %old = cmpxchg T* %p, T %a, T %b acq_rel, which had one ordering and gave only the old value.
static void split_cmpxchg(Upgrade *upgrade, InputTokenId id)
{
    InputTokenId ordering = id + 1;
    while (!STARTS_LINE(ordering) && !IS_ANY(ordering, ORDERINGS " cmpxchg"))
        ordering++;
    if (!IS_ANY(ordering, ORDERINGS) || IS_ANY(ordering + 1, ORDERINGS))
        return;
    const char *failure = IS(ordering, "seq_cst")               ? "seq_cst"
                          : IS_ANY(ordering, "acquire acq_rel") ? "acquire"
                                                                : "monotonic";
    g_autofree char *success = COPY(ordering, ordering + 1);
    g_autoptr(GString) tail = g_string_append(g_string_new(success), failure);
    if (IS(id - 1, "=")) {
        InputTokenId type = id + 1 + IS(id + 1, "volatile");
        g_autofree char *pointee = COPY(type, upgrade_pointer_suffix(upgrade, SKIP_TYPE(type)));
        g_autofree char *result = COPY(id - 2, id - 1);
        g_autofree char *pair = g_strdup_printf("%%cmpxchg.pair.%d", id);
        REPLACE(id - 2, id - 1, pair);
        g_string_append_printf(tail, " %s= extractvalue { %s, i1 } %s, 0", result, pointee, pair);
    }
    REPLACE(ordering, ordering + 1, tail->str);
}

// internal hidden
static void drop_local_visibility(Upgrade *upgrade, InputTokenId id)
{
    if (IS_ANY(id - 1, "private internal") || input_token_starts(upgrade->tokens, id - 1, "linker_private"))
        REPLACE(id, id + 1, "");
}

// comdat $name
static void bracket_comdat(Upgrade *upgrade, InputTokenId id)
{
    if (LEAD(id + 1) != '$' || STARTS_LINE(id + 1))
        return;
    InputTokenId end = id + 2 + IS(id + 1, "$");
    INSERT(id + 1, "(");
    INSERT(end, ") ");
}

// deplibs = ["m"]
static void drop_libraries(Upgrade *upgrade, InputTokenId id)
{
    if (IS(id + 1, "="))
        REPLACE(id, SKIP(id + 2), "");
}

// inrange i32 0
static void drop_inrange(Upgrade *upgrade, InputTokenId id)
{
    if (!IS(id + 1, "("))
        REPLACE(id, id + 1, "");
}

// @llvm.objc.msgSend, which was never an intrinsic.
static void rename_false_intrinsic(Upgrade *upgrade, InputTokenId id)
{
    g_autofree char *name = COPY(id, id + 1);
    if (!g_str_has_prefix(g_strchomp(name), "@" IR_RUNTIME_PREFIX))
        return;
    const char *rest = name + strlen("@" IR_RUNTIME_PREFIX);
    g_autofree char *plain = g_strconcat("@objc_", rest, NULL);
    if (ir_runtime_named(rest) == IR_RUNTIME_NONE)
        REPLACE(id, id + 1, plain);
}

static bool is_declared(const Upgrade *upgrade, const char *name)
{
    for (InputTokenId id = 0; id < upgrade->tokens->count; id++)
        if (IS(id, name) && IS(id + 1, "("))
            return true;
    return false;
}

// "clang.arc.attachedcall"(i64 0), in which LLVM 13 numbered the function.
static void name_attached_call(Upgrade *upgrade, InputTokenId id)
{
    if (!IS(id + 1, "(") || !IS(id + 2, "i64") || !IS_ANY(id + 3, "0 1") || upgrade->body == NO_BODY)
        return;
    bool claims = IS(id + 3, "1");
    g_autofree char *name = g_strconcat(
        "@" IR_RUNTIME_PREFIX, ir_runtime_name(claims ? IR_RUNTIME_UNSAFE_CLAIM_RV : IR_RUNTIME_RETAIN_RV), NULL);
    REPLACE(id + 2, id + 3, "ptr ");
    REPLACE(id + 3, id + 4, name);
    if (!upgrade->declares_attached[claims] && !is_declared(upgrade, name)) {
        g_autofree char *declaration = g_strdup_printf("declare ptr %s(ptr) ", name);
        INSERT(upgrade->definition, declaration);
    }
    upgrade->declares_attached[claims] = true;
}

// A word has either a function or a new spelling.
static const struct {
    const char *word;
    void (*apply)(Upgrade *upgrade, InputTokenId id);
    const char *spelling;
} rules[] = {
    {"\"clang.arc.attachedcall\"", name_attached_call, NULL},
    {"(", type_attributes, NULL},
    {"@llvm.global_ctors", widen_constructors, NULL},
    {"@llvm.global_dtors", widen_constructors, NULL},
    {"alias", type_alias, NULL},
    {"asm", type_asm_operands, NULL},
    {"call", unpoint_call, NULL},
    {"cmpxchg", split_cmpxchg, NULL},
    {"comdat", bracket_comdat, NULL},
    {"define", find_body, NULL},
    {"deplibs", drop_libraries, NULL},
    {"getelementptr", type_access, NULL},
    {"hidden", drop_local_visibility, NULL},
    {"inrange", drop_inrange, NULL},
    {"invoke", unpoint_call, NULL},
    {"landingpad", move_personality, NULL},
    {"linker_private", NULL, "private"},
    {"linker_private_weak", NULL, "private"},
    {"linker_private_weak_def_auto", NULL, "private"},
    {"linkonce_odr_auto_hide", NULL, "linkonce_odr"},
    {"load", type_access, NULL},
    {"metadata", untype_metadata, NULL},
    {"protected", drop_local_visibility, NULL},
    {"singlethread", NULL, "syncscope(\"singlethread\")"},
    {"x86_mmx", NULL, "<1 x i64>"},
};

// Since LLVM 3.7, `call void ()* @f()` returns a function pointer. Other syntax of that time or later tells.
static bool has_pointer_calls(const Upgrade *upgrade)
{
    for (InputTokenId id = 0; id < upgrade->tokens->count; id++) {
        if (IS(id, "load") || IS(id, "getelementptr"))
            return !IS(find_access_type_end(upgrade, id), ",");
        if (IS(id, "ptr") || IS(id, "source_filename") ||
            ((IS(id, "call") || IS(id, "invoke")) && IS(find_call_type_end(upgrade, id) - 1, ")")))
            return false;
    }
    return true;
}

bool input_upgrade_is_urgent(const char *text)
{
    return strstr(text, "...)* ") || strstr(text, "attachedcall\"(i64 ") ||
           (strstr(text, " asm ") && strstr(text, "* %"));
}

bool input_upgrade_syntax(InputRewrite *rewrite)
{
    guint before = rewrite->changes->len;
    Upgrade state = {.rewrite = rewrite, .tokens = rewrite->tokens, .body = NO_BODY};
    Upgrade *upgrade = &state;
    upgrade->pointer_calls = has_pointer_calls(upgrade);
    for (InputTokenId id = 0; id < upgrade->tokens->count; id++) {
        char lead = LEAD(id);
        if (id > upgrade->body && id < PARTNER(upgrade->body) && id >= upgrade->constants_end)
            upgrade_constant(upgrade, id);
        if (input_token_starts(upgrade->tokens, id, "@" IR_RUNTIME_PREFIX))
            rename_false_intrinsic(upgrade, id);
        for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
            if (lead != rules[i].word[0] || !IS(id, rules[i].word))
                continue;
            if (rules[i].apply)
                rules[i].apply(upgrade, id);
            else
                REPLACE(id, id + 1, rules[i].spelling);
        }
    }
    return rewrite->changes->len > before;
}
