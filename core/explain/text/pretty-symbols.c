// Functions' names as their source spells them.
#include "core/explain/text/pretty-private.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK_SUFFIX "_block_invoke"

enum {
    LONGEST_MANGLED = 1024,
    MOST_BACK_REFERENCES = 24,
    BLOCK_PARENT_REACH = 256, // clang declares a block soon after the method that holds it
};

// From the C++ ABI, whose header is not C.
char *demangle(const char *name, char *buffer, size_t *length,
               int *status) __asm__(G_STRINGIFY(__USER_LABEL_PREFIX__) "__cxa_demangle");

static bool is_printable(const char *at, const char *end)
{
    if (g_ascii_isprint(*at))
        return true;
    gunichar character = g_utf8_get_char_validated(at, end - at);
    return g_unichar_validate(character) && g_unichar_isprint(character);
}

void pretty_append_bytes(GString *out, const char *bytes, gsize length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *start = bytes;
        while (bytes < end && is_printable(bytes, end))
            bytes = g_utf8_next_char(bytes);
        g_string_append_len(out, start, bytes - start);
        if (bytes < end)
            g_string_append_printf(out, "\\%02X", (guchar)*bytes++);
    }
}

// A method list has an entry of the method and then its selector.
static const char *listed_selector(const IrModule *module, IrSymbolId method)
{
    IrRange users = method == IR_NO_SYMBOL ? (IrRange){0} : ir_symbol(module, method)->users;
    if (users.count == 0)
        return NULL;
    IrRange entry = ir_symbol(module, ir_symbol_link(module, users, 0))->operands;
    return entry.count > 1 ? pretty_symbol_selector(module, ir_symbol_link(module, entry, 1)) : NULL;
}

// Without the list, underscores after the first letter are taken for colons if the selector ends in one.
static char *guess_selector(const char *name)
{
    const char *class_end = strchr(name + strspn(name, "_"), '_');
    const char *category_end = class_end ? strchr(class_end + 1, '_') : NULL;
    if (!category_end || !category_end[1])
        return NULL;
    char *selector = g_strdup(category_end + 1);
    if (g_str_has_suffix(selector, "_"))
        g_strdelimit(selector + strspn(selector, "_"), "_", ':');
    return selector;
}

// _i_Class_Category_selector_, where the category may be empty.
static char *gnu_method_name(const IrModule *module, IrSymbolId symbol, const char *name)
{
    if (!g_str_has_prefix(name, "_i_") && !g_str_has_prefix(name, "_c_"))
        return NULL;
    const char *rest = name + strlen("_i_");
    const char *listed = listed_selector(module, symbol);
    g_autofree char *selector = listed ? g_strdup(listed) : guess_selector(rest);
    g_autofree char *mangled = g_strdelimit(g_strconcat("_", selector, NULL), ":", '_');
    if (!selector || !g_str_has_suffix(rest, mangled))
        return NULL;
    g_autofree char *owner = g_strndup(rest, strlen(rest) - strlen(mangled));
    char *category = strrchr(owner, '_');
    if (!category)
        return NULL;
    *category++ = '\0';
    return g_strdup_printf("%c[%s%s%s%s %s]", name[1] == 'i' ? '-' : '+', owner, *category ? "(" : "", category,
                           *category ? ")" : "", selector);
}

// A back-reference, such as S1_, repeats a part that may hold others, so the result can grow exponentially.
static bool is_worth_demangling(const char *name)
{
    if (!g_str_has_prefix(name, "_Z") || strlen(name) > LONGEST_MANGLED)
        return false;
    guint references = 0;
    for (const char *at = name + 1; *at; at++)
        references += *at == '_' && (g_ascii_isupper(at[-1]) || g_ascii_isdigit(at[-1]));
    return references <= MOST_BACK_REFERENCES;
}

static char *source_name(const IrModule *module, IrSymbolId symbol, const char *name)
{
    if (is_worth_demangling(name)) {
        char *demangled = demangle(name, NULL, NULL, NULL);
        char *copy = g_strdup(demangled ? demangled : name);
        free(demangled);
        return copy;
    }
    char *method = gnu_method_name(module, symbol, name);
    return method ? method : g_strdup(name + (name[0] == '\1' && name[1]));
}

bool pretty_is_block_body(const IrModule *module, IrSymbolId symbol)
{
    const char *name = pretty_symbol_name(module, symbol);
    return g_str_has_prefix(name, "__") && strstr(name + strlen("__"), BLOCK_SUFFIX) &&
           ir_symbol(module, symbol)->kind == IR_FUNCTION;
}

// A block's place among those of its method, from 1. The suffix of its symbol will not do: LLVM takes that from a
// counter which the whole file shares.
static guint block_ordinal(const IrModule *module, IrSymbolId block)
{
    const char *name = pretty_symbol_name(module, block);
    gsize stem = g_strrstr(name, BLOCK_SUFFIX) + strlen(BLOCK_SUFFIX) - name;
    guint ordinal = 1;
    for (IrSymbolId id = block; name[stem] && id-- > 0;) {
        const char *other = pretty_symbol_name(module, id);
        if (strncmp(other, name, stem) != 0 || ir_symbol(module, id)->kind != IR_FUNCTION)
            continue;
        if (!other[stem])
            break;
        ordinal++;
    }
    return ordinal + (name[stem] != '\0');
}

// __18-[Inbox deliver:]_block_invoke_2, where only a method's name has its length in front.
static char *block_parent_name(const IrModule *module, IrSymbolId block)
{
    const char *start = pretty_symbol_name(module, block) + strlen("__");
    start += strspn(start, G_CSET_DIGITS);
    const char *suffix = g_strrstr(start, BLOCK_SUFFIX);
    g_autofree char *parent_name = g_strndup(start, suffix - start);
    IrSymbolId parent = IR_NO_SYMBOL;
    for (IrSymbolId id = block - 1; id >= 0 && block - id < BLOCK_PARENT_REACH && parent == IR_NO_SYMBOL; id--)
        if (strcmp(pretty_symbol_name(module, id), parent_name) == 0)
            parent = id;

    return source_name(module, parent, parent_name);
}

static char *block_name(const IrModule *module, IrSymbolId block)
{
    g_autofree char *parent = block_parent_name(module, block);
    guint ordinal = block_ordinal(module, block);
    return ordinal == 1 ? g_strdup_printf("block in %s", parent) : g_strdup_printf("block #%u in %s", ordinal, parent);
}

char *pretty_block_name_by_suffix(const IrModule *module, IrSymbolId symbol)
{
    if (!pretty_is_block_body(module, symbol))
        return NULL;
    g_autofree char *parent = block_parent_name(module, symbol);
    const char *number = g_strrstr(pretty_symbol_name(module, symbol), BLOCK_SUFFIX) + strlen(BLOCK_SUFFIX);
    return g_strdup_printf("block%s%s in %s", *number ? " " : "", number + strspn(number, "._"), parent);
}

void pretty_append_function(GString *out, const IrModule *module, IrSymbolId function)
{
    g_autofree char *name = pretty_is_block_body(module, function)
                                ? block_name(module, function)
                                : source_name(module, function, pretty_symbol_name(module, function));
    pretty_append_bytes(out, name, strlen(name));
}

static void drop_cxx_parameters(GString *name)
{
    const char *close = strrchr(name->str, ')');
    int depth = 0;
    for (gssize at = close ? close - name->str : 0; at > 0; at--) {
        depth += (name->str[at] == ')') - (name->str[at] == '(');
        if (depth == 0) {
            g_string_truncate(name, at);
            return;
        }
    }
}

static void append_without_templates(GString *out, const char *name)
{
    int depth = 0;
    for (; *name && !(depth == 0 && strncmp(name, "operator", strlen("operator")) == 0); name++) {
        depth += *name == '<';
        if (depth == 0)
            g_string_append_c(out, *name);
        depth -= *name == '>' && depth > 0;
    }
    g_string_append(out, name);
}

// Such as .p0, .i64 or .v4f32.
static bool is_type_suffix(const char *suffix)
{
    return suffix && suffix[1] && strchr("pifv", suffix[1]) && g_ascii_isdigit(suffix[2]);
}

void pretty_append_callee(GString *out, const IrModule *module, IrSymbolId function)
{
    const char *raw = pretty_symbol_name(module, function);
    g_autoptr(GString) name = g_string_new(NULL);
    pretty_append_function(name, module, function);
    if (g_str_has_prefix(raw, "_Z")) {
        drop_cxx_parameters(name);
        append_without_templates(out, name->str);
        return;
    }
    if (g_str_has_prefix(raw, "llvm.")) {
        g_string_erase(name, 0, strlen("llvm."));
        while (is_type_suffix(strrchr(name->str, '.')))
            g_string_truncate(name, strrchr(name->str, '.') - name->str);
    }
    g_string_append(out, name->str);
}

bool explain_function_is_generated(const IrModule *module, IrFunctionId function)
{
    static const char *const prefixes[] = {
        "__copy_helper_",         "__destroy_helper_",   "__assign_helper_",       "__Block_byref_object_",
        "__default_constructor_", "__copy_constructor_", "__move_constructor_",    "__copy_assignment_",
        "__move_assignment_",     "__destructor_",       "__clang_call_terminate", ".objc",
    };
    g_autofree char *name = explain_function_name(module, function);
    for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(name, prefixes[i]))
            return true;
    }
    return g_str_has_suffix(name, " .cxx_destruct]") || g_str_has_suffix(name, " .cxx_construct]");
}

char *explain_function_name(const IrModule *module, IrFunctionId function)
{
    const IrFunctionInfo *info = &ir_module_function(module, function)->info;
    GString *out = g_string_new(NULL);
    pretty_append_function(out, module, info->symbol);
    const char *number = strchr(ir_text(module, info->signature), '@');
    if (out->len == 0 && number)
        pretty_append_bytes(out, number, strcspn(number, "("));
    return g_string_free(out, FALSE);
}
