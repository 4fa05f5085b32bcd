// Calls as their source has them: retain %view, [%inbox deliver:%message], draw(%view).
#include "core/explain/text/pretty-private.h"

#include <string.h>

// Arguments from `first` on fill the selector's colons.
typedef struct {
    const char *selector;
    gsize selector_length;
    IrValueId receiver; // none for super
    bool allocates;     // the receiver is sent alloc first
    guint first;
} Message;

// Runtime functions that clang calls in place of a message.
static const struct {
    const char *function;
    const char *selector;
    bool allocates;
} shortcuts[] = {
    {"objc_alloc", "alloc", false},
    {"objc_alloc_init", "init", true},
    {"objc_allocWithZone", "allocWithZone:nil", false},
    {"objc_opt_class", "class", false},
    {"objc_opt_isKindOfClass", "isKindOfClass:", false},
    {"objc_opt_new", "new", false},
    {"objc_opt_respondsToSelector", "respondsToSelector:", false},
    {"objc_opt_self", "self", false},
};

const char *pretty_runtime_name(IrRuntime runtime)
{
    static const char *const shorter[IR_RUNTIME_COUNT] = {
        [IR_RUNTIME_RETAIN_RV] = "retainRV",
        [IR_RUNTIME_UNSAFE_CLAIM_RV] = "unsafeClaimRV",
        [IR_RUNTIME_CLAIM_RV] = "claimRV",
        [IR_RUNTIME_AUTORELEASE_RV] = "autoreleaseRV",
        [IR_RUNTIME_RETAIN_AUTORELEASE_RV] = "retainAutoreleaseRV",
        [IR_RUNTIME_NOOP_USE] = "noop.use",
    };
    return shorter[runtime] ? shorter[runtime] : ir_runtime_name(runtime);
}

static const char *callee_name(const PrettyPrinter *printer, IrValueId call)
{
    const IrFunction *function = printer->function;
    IrValueId callee = ir_has_callee(ir_value(function, call)) ? ir_callee(function, call) : IR_NO_VALUE;
    return callee == IR_NO_VALUE ? "" : pretty_symbol_name(printer->module, ir_value(function, callee)->symbol);
}

static guint count_colons(const char *selector)
{
    guint count = 0;
    for (; *selector; selector++)
        count += *selector == ':';
    return count;
}

// A send whose selector is an argument: the second, or the third after the address of a structure to return.
static bool find_dynamic_send(const PrettyPrinter *printer, IrValueId call, Message *message)
{
    const IrFunction *function = printer->function;
    const char *name = callee_name(printer, call);
    IrValueId callee = ir_callee(function, call);
    if (callee == IR_NO_VALUE ||
        (!g_str_has_prefix(name, "objc_msgSend") && ir_value(function, callee)->kind != IR_INSTRUCTION))
        return false;
    for (guint i = 1; i < MIN(ir_value(function, call)->n_arguments, 3); i++) {
        const char *selector = pretty_selector(printer, ir_operand(function, call, i));
        if (!selector)
            continue;
        bool to_super = strstr(name, "Super") || g_str_has_suffix(callee_name(printer, callee), "lookup_super");
        *message = (Message){selector, strlen(selector), to_super ? IR_NO_VALUE : ir_operand(function, call, i - 1),
                             .first = i + 1};
        return true;
    }
    return false;
}

// A send whose selector is in the callee's name: a shortcut, a stub or a direct method.
static bool find_named_send(const PrettyPrinter *printer, IrValueId call, Message *message)
{
    const char *name = callee_name(printer, call);
    guint count = ir_value(printer->function, call)->n_arguments;
    if (count == 0)
        return false;
    *message = (Message){.receiver = ir_operand(printer->function, call, 0), .first = 1};
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (strcmp(name, shortcuts[i].function) == 0) {
            message->selector = shortcuts[i].selector;
            message->allocates = shortcuts[i].allocates;
        }
    }
    if (g_str_has_prefix(name, "objc_msgSend$")) {
        message->selector = name + strlen("objc_msgSend$");
        message->first = 2;
    }
    if (message->selector) {
        message->selector_length = strlen(message->selector);
        return true;
    }

    if (name[0] != '\1' || !strchr(name, ' ') || !g_str_has_suffix(name, "]"))
        return false;
    message->selector = strchr(name, ' ') + 1;
    message->selector_length = strlen(message->selector) - strlen("]");
    return count == count_colons(message->selector) + 1;
}

bool pretty_is_self(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    Message message;
    if (!ir_has_callee(value) || ir_callee(printer->function, id) == IR_NO_VALUE)
        return pretty_is_first_parameter(printer->function, id);
    return (find_named_send(printer, id, &message) || find_dynamic_send(printer, id, &message)) && !message.allocates &&
           g_str_has_prefix(message.selector, "init") && !g_ascii_islower(message.selector[strlen("init")]) &&
           (message.receiver == IR_NO_VALUE || pretty_is_first_parameter(printer->function, message.receiver));
}

static void append_argument(const PrettyPrinter *printer, const char *before, IrValueId call, guint index,
                            PrettyArguments arguments)
{
    if (arguments != PRETTY_ARGUMENTS_SHOWN)
        return;
    gsize start = printer->out->len + strlen(before);
    const IrValue *value = ir_value(printer->function, ir_operand(printer->function, call, index));
    bool follows_colon = printer->source && !*before && printer->out->str[start - 1] == ':';
    // BOOL is one bit on Apple's arm64, and a byte elsewhere.
    if (follows_colon && value->kind == IR_INTEGER &&
        (value->bits == 1 || (value->bits == 8 && (value->number & ~1) == 0)))
        g_string_append(printer->out, value->number ? "YES" : "NO");
    else
        pretty_append_value(printer, before, ir_operand(printer->function, call, index));
    // Words would run into the selector's.
    if (follows_colon && explain_is_description(printer->out->str + start))
        g_string_append_c(g_string_insert_c(printer->out, (gssize)start, '('), ')');
}

// A variadic call spells out its type, such as (ptr, ptr, ...), before its callee.
static guint count_fixed_arguments(const PrettyPrinter *printer, IrValueId call)
{
    const IrValue *value = ir_value(printer->function, call);
    const char *text = ir_text(printer->module, value->text);
    const char *end = strstr(text, ", ...) ");
    if (!end)
        return value->n_arguments;
    guint count = 1;
    for (const char *at = end - 1; at > text && *at != '('; at--)
        count += *at == ',';
    return count;
}

// A structure that is passed in pieces gives each of them its variable's name.
static bool continues_structure(const PrettyPrinter *printer, IrValueId call, guint index)
{
    IrValueId before = ir_operand(printer->function, call, index - 1), id = ir_operand(printer->function, call, index);
    if (!printer->source || before == id || ir_has_callee(ir_value(printer->function, id)))
        return false;
    g_autoptr(GString) first = g_string_new(NULL), second = g_string_new(NULL);
    PrettyPrinter piece = *printer;
    piece.out = first;
    pretty_append_value(&piece, "", before);
    piece.out = second;
    pretty_append_value(&piece, "", id);
    return g_string_equal(first, second);
}

static void append_message(const PrettyPrinter *printer, IrValueId call, const Message *message,
                           PrettyArguments arguments)
{
    GString *out = printer->out;
    g_string_append(out, message->allocates ? "[[" : "[");
    if (message->receiver == IR_NO_VALUE)
        g_string_append(out, "super");
    else
        pretty_append_value(printer, "", message->receiver);
    g_string_append(out, message->allocates ? " alloc] " : " ");

    guint count = ir_value(printer->function, call)->n_arguments;
    guint colons = count_colons(message->selector);
    // A structure may take several arguments, and nothing says which. They then all follow the whole selector.
    guint fixed = count <= message->first + colons ? count : count_fixed_arguments(printer, call);
    bool placed = colons <= 1 || count <= message->first + colons || fixed == message->first + colons;
    guint next = message->first;
    for (const char *at = message->selector, *end = at + message->selector_length; at < end;) {
        const char *colon = memchr(at, ':', end - at);
        const char *stop = colon ? colon + 1 : end;
        pretty_append_bytes(out, at, stop - at);
        at = stop;
        if (colon && placed && next < count && arguments == PRETTY_ARGUMENTS_SHOWN) {
            append_argument(printer, "", call, next++, arguments);
            g_string_append(out, at < end ? " " : "");
        }
    }
    for (; next < count && arguments == PRETTY_ARGUMENTS_SHOWN; next++)
        if (next == message->first || next >= fixed || !continues_structure(printer, call, next))
            append_argument(printer, next == message->first ? " " : ", ", call, next, arguments);
    g_string_append_c(out, ']');
}

static void append_plain_call(const PrettyPrinter *printer, IrValueId call, PrettyArguments arguments)
{
    const IrFunction *function = printer->function;
    const IrValue *callee = ir_value(function, ir_callee(function, call));
    guint first = pretty_calls_block(function, call);
    if (callee->kind == IR_OPAQUE)
        g_string_append(printer->out, "asm");
    else if (*callee_name(printer, call))
        pretty_append_callee(printer->out, printer->module, callee->symbol);
    else
        pretty_append_value(printer, "", first ? ir_operand(function, call, 0) : ir_callee(function, call));

    guint count = ir_value(function, call)->n_arguments;
    g_string_append(printer->out, arguments == PRETTY_ARGUMENTS_ELIDED && first < count ? "(…" : "(");
    for (guint i = first; i < count; i++)
        append_argument(printer, i > first ? ", " : "", call, i, arguments);
    g_string_append_c(printer->out, ')');
}

void pretty_append_call(const PrettyPrinter *printer, IrValueId call, PrettyArguments arguments)
{
    const IrValue *value = ir_value(printer->function, call);
    Message message;
    if (value->runtime != IR_RUNTIME_NONE) {
        g_string_append(printer->out, pretty_runtime_name(value->runtime));
        for (guint i = 0; i < value->n_arguments; i++)
            append_argument(printer, i ? ", " : " ", call, i, PRETTY_ARGUMENTS_SHOWN);
    } else if (value->form == IR_FORM_MARKER) {
        g_string_append(printer->out, "handshake marker");
    } else if (find_named_send(printer, call, &message) || find_dynamic_send(printer, call, &message)) {
        append_message(printer, call, &message, arguments);
    } else {
        append_plain_call(printer, call, arguments);
    }
}

bool explain_reports_failure(const IrModule *module, const IrFunction *function, IrValueId call)
{
    static const char *const reporters[] = {"__assert_rtn", "__assert_fail", "objc_enumerationMutation", NULL};
    static const char selector[] = "handleFailureIn";
    const IrValue *value = ir_value(function, call);
    if (!ir_is_call_or_invoke(value) || ir_is_arc_call(value) || !ir_has_callee(value))
        return false;
    PrettyPrinter printer = {.module = module, .function = function};
    Message message;
    if (find_named_send(&printer, call, &message) || find_dynamic_send(&printer, call, &message))
        return message.selector_length >= strlen(selector) && memcmp(message.selector, selector, strlen(selector)) == 0;
    return g_strv_contains(reporters, callee_name(&printer, call));
}

IrBlockRole *explain_block_roles(const IrModule *module, const IrFunction *function)
{
    g_autofree bool *fails = g_new0(bool, function->blocks->len);
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id)
            fails[block] |= explain_reports_failure(module, function, id);
    }
    return ir_block_roles(function, fails);
}

char *explain_callee(const IrModule *module, const IrFunction *function, IrValueId call)
{
    const IrValue *value = ir_value(function, call);
    if (value->runtime != IR_RUNTIME_NONE)
        return g_strdup(pretty_runtime_name(value->runtime));
    if (!ir_has_callee(value) || value->form == IR_FORM_MARKER)
        return explain_mention(module, function, call);

    PrettyPrinter printer = {.module = module, .function = function, .out = g_string_new(NULL)};
    const IrValue *callee = ir_value(function, ir_callee(function, call));
    Message message;
    if (find_named_send(&printer, call, &message) || find_dynamic_send(&printer, call, &message)) {
        g_string_append(printer.out, "[… ");
        pretty_append_bytes(printer.out, message.selector, message.selector_length);
        g_string_append_c(printer.out, ']');
    } else if (*callee_name(&printer, call)) {
        pretty_append_callee(printer.out, module, callee->symbol);
        g_string_append(printer.out, "()");
    } else if (callee->kind == IR_OPAQUE) {
        g_string_append(printer.out, "inline assembly");
    } else {
        g_string_append(printer.out, pretty_calls_block(function, call) ? "a block" : "an indirect call");
    }
    return g_string_free(printer.out, FALSE);
}

bool explain_calls(const IrModule *module, const IrFunction *function, IrValueId instruction, const char *pattern)
{
    if (instruction == IR_NO_VALUE || !ir_has_callee(ir_value(function, instruction)))
        return false;
    g_autofree char *callee = explain_callee(module, function, instruction);
    return g_pattern_match_simple(pattern, callee);
}

// A loop's state is a stack slot of the compiler's, and is the third argument from the end.
bool explain_is_enumeration(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    if (!explain_calls(module, function, instruction, EXPLAIN_ENUMERATION) ||
        ir_value(function, instruction)->n_arguments < 3)
        return false;
    const IrValue *state =
        ir_value(function, ir_operand(function, instruction, ir_value(function, instruction)->n_arguments - 3));
    return state->opcode == IR_OP_ALLOCA && state->role == IR_ROLE_NONE;
}
