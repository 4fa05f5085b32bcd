// Prints the model as IR: a loaded instruction by patching its text, a created one from its fields.
#include "core/ir/print.h"

#include <string.h>

#define IMPRECISE ", !clang.imprecise_release "
#define ATTACHED_CALL "\"clang.arc.attachedcall\"("

static const char *const tail_words[] = {
    [IR_TAIL_NONE] = "",
    [IR_TAIL] = "tail ",
    [IR_TAIL_MUST] = "musttail ",
    [IR_TAIL_NEVER] = "notail ",
};

typedef struct {
    const IrModule *module;
    const IrFunction *function;
    const IrFunction *loaded;
    GString *text;
} Printer;

static const IrFunction *as_loaded(const IrModule *module, const IrFunction *function)
{
    return ir_module_function(module, ir_symbol(module, function->info.symbol)->body);
}

void ir_print_name(GString *out, const IrModule *module, const IrFunction *function, IrValueId value)
{
    guint n_values = as_loaded(module, function)->values->len;
    // A line may name a value that a later edit creates.
    if ((guint)value < n_values || ((guint)value < function->values->len && ir_is_constant(ir_value(function, value))))
        g_string_append(out, ir_text(module, ir_value(function, value)->name));
    else
        g_string_append_printf(out, "%%new.%u", value - n_values + 1);
}

static void append_unquoted(GString *out, const char *name)
{
    bool quoted = *name == '"';
    g_string_append_len(out, name + quoted, (gssize)strlen(name) - (quoted ? 2 : 0));
}

void ir_print_block_name(GString *out, const IrModule *module, const IrFunction *function, IrBlockId block)
{
    const IrBlock *self = ir_block(function, block);
    if (self->split == IR_NO_EDGE) {
        g_string_append(out, ir_text(module, self->name));
        return;
    }
    const char *from = ir_text(module, ir_block(function, ir_edge(function, self->split)->from)->name);
    const char *to = ir_text(module, ir_block(function, ir_edge(function, self->edges)->to)->name);
    const char *quote = *from == '"' || *to == '"' || g_ascii_isdigit(*from) ? "\"" : "";
    g_string_append(out, quote);
    append_unquoted(out, from);
    g_string_append_c(out, '.');
    append_unquoted(out, to);
    g_string_append_printf(out, "_crit_edge%s", quote);
}

// Where `needle` first stands outside strings and parentheses, from `start` on; or the end of the text.
static gsize find(const char *text, gsize start, const char *needle)
{
    gsize length = strlen(needle);
    int depth = 0;
    bool quoted = false;
    for (; text[start]; start++) {
        if (!quoted && depth == 0 && strncmp(text + start, needle, length) == 0)
            break;
        quoted ^= text[start] == '"';
        depth += quoted ? 0 : (text[start] == '(') - (text[start] == ')');
    }
    return start;
}

// The end of the name whose sigil is at `start`.
static gsize name_end(const char *text, gsize start)
{
    if (text[start + 1] == '"')
        return strchr(text + start + 2, '"') + 1 - text;
    return start + 1 + strspn(text + start + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-._$");
}

static void splice(GString *text, gsize start, gsize end, const char *replacement)
{
    g_string_erase(text, (gssize)start, (gssize)(end - start));
    g_string_insert(text, (gssize)start, replacement);
}

static void append_name(const Printer *printer, const char *before, IrValueId value)
{
    g_string_append(printer->text, before);
    ir_print_name(printer->text, printer->module, printer->function, value);
}

static void append_label(const Printer *printer, const char *before, IrBlockId block)
{
    g_string_append_printf(printer->text, "%s%%", before);
    ir_print_block_name(printer->text, printer->module, printer->function, block);
}

static const char *loaded_text(const Printer *printer, IrValueId id)
{
    return ir_text(printer->module, ir_value(printer->loaded, id)->text);
}

// Appends the attachment that starts with `kind` in a loaded instruction, if it has one.
static void append_attachment(const Printer *printer, IrValueId id, const char *kind)
{
    const char *text = loaded_text(printer, id);
    gsize start = find(text, 0, kind);
    if (text[start])
        g_string_append_len(printer->text, text + start, (gssize)(find(text, start + 1, ", !") - start));
}

static void append_imprecise(const Printer *printer, IrNodeId node)
{
    if (node == IR_EMPTY_NODE) {
        g_string_append(printer->text, IMPRECISE "!{}");
        return;
    }
    for (IrValueId id = 0; node != IR_NO_NODE && id < (IrValueId)printer->loaded->info.n_loaded; id++) {
        if (ir_value(printer->loaded, id)->imprecise == node) {
            append_attachment(printer, id, IMPRECISE);
            return;
        }
    }
}

// A named type may be spelled like a value.
static bool is_type_at(const char *text, gsize start, gsize end, gsize first_operand)
{
    return start < first_operand || text[start - 1] == '(' ||
           (text[end] == ' ' && text[end + 1] && strchr("%@(", text[end + 1]));
}

// Edits replace only instructions and parameters, and in anything but a phi every use of one at once.
static void rename_operand(const Printer *printer, const IrValue *user, IrValueId old, IrValueId replacement)
{
    GString *text = printer->text;
    const char *old_name = ir_text(printer->module, ir_value(printer->loaded, old)->name);
    g_autoptr(GString) name = g_string_new(NULL);
    ir_print_name(name, printer->module, printer->function, replacement);
    gsize first_operand = user->opcode == IR_OP_GEP || user->opcode == IR_OP_LOAD ? find(text->str, 0, ", ") : 1;
    bool quoted = false;
    for (gsize at = 0; at < text->len; at++) {
        quoted ^= text->str[at] == '"';
        if (quoted || text->str[at] != '%')
            continue;
        gsize end = name_end(text->str, at);
        if (end - at == strlen(old_name) && memcmp(text->str + at, old_name, end - at) == 0 &&
            !is_type_at(text->str, at, end, first_operand)) {
            splice(text, at, end, name->str);
            end = at + name->len;
        }
        at = end - 1;
    }
}

static void print_phi(const Printer *printer, IrValueId phi)
{
    const char *text = loaded_text(printer, phi);
    g_string_append_len(printer->text, text, (gssize)MIN(find(text, 0, "[ "), find(text, 0, ", !")));
    for (guint i = 0; i < ir_value(printer->function, phi)->n_operands; i++) {
        const IrUse *use = ir_use(printer->function, ir_operand_use(printer->function, phi, i));
        append_name(printer, i ? ", [ " : "[ ", use->value);
        append_label(printer, ", ", use->incoming);
        g_string_append(printer->text, " ]");
    }
    g_string_append(printer->text, text + find(text, 0, ", !"));
}

static void rename_runtime(GString *text, gsize start, IrRuntime runtime)
{
    g_autofree char *name = g_strconcat("@" IR_RUNTIME_PREFIX, ir_runtime_name(runtime), NULL);
    splice(text, start, name_end(text->str, start), name);
}

// Where a call's bundles, destinations or metadata begin.
static gsize attributes_end(const char *text)
{
    gsize bundles = find(text, 0, " [ \"");
    gsize line = find(text, 0, "\n");
    gsize metadata = find(text, 0, ", !");
    return MIN(bundles, MIN(line, metadata));
}

static void patch_call(GString *text, const IrValue *old, const IrValue *now)
{
    if (now->tail != old->tail) {
        gsize start = old->type == IR_TYPE_VOID ? 0 : name_end(text->str, 0) + strlen(" = ");
        splice(text, start, start + strlen(tail_words[old->tail]), tail_words[now->tail]);
    }
    if (now->runtime != old->runtime)
        rename_runtime(text, find(text->str, 0, "@"), now->runtime);
    if (now->flags & ~old->flags & IR_NOUNWIND_HERE)
        g_string_insert(text, (gssize)attributes_end(text->str), " nounwind");
    if (now->memory != old->memory)
        g_string_insert(text, (gssize)attributes_end(text->str), " memory(read)");
}

static void patch_attached_call(GString *text, const IrValue *old, const IrValue *now)
{
    gsize start = find(text->str, 0, ATTACHED_CALL);
    if (now->attached_runtime != old->attached_runtime)
        rename_runtime(text, strchr(text->str + start, '@') - text->str, now->attached_runtime);
    if (now->flags & IR_ATTACHED_CALL)
        return;

    gsize next = find(text->str, start, ", \"");
    gsize last = find(text->str, start, " ]");
    if (next < last)
        splice(text, start, next + strlen(", "), "");
    else if (text->str[start - strlen(", ")] == ',')
        splice(text, start - strlen(", "), last, "");
    else
        splice(text, start - strlen(" [ "), last + strlen(" ]"), "");
}

static void patch_destination(const Printer *printer, IrValueId id)
{
    IrBlockId normal = ir_normal_destination(printer->function, id);
    if (normal == IR_NO_BLOCK)
        return;
    g_autoptr(GString) label = g_string_new("%");
    ir_print_block_name(label, printer->module, printer->function, normal);
    gsize start = find(printer->text->str, 0, "to label %") + strlen("to label ");
    splice(printer->text, start, name_end(printer->text->str, start), label->str);
}

static void print_loaded(const Printer *printer, IrValueId id)
{
    const IrValue *old = ir_value(printer->loaded, id);
    const IrValue *now = ir_value(printer->function, id);
    GString *text = printer->text;
    g_string_append(text, loaded_text(printer, id));
    for (guint i = 0; i < old->n_operands; i++)
        if (ir_operand(printer->loaded, id, i) != ir_operand(printer->function, id, i))
            rename_operand(printer, old, ir_operand(printer->loaded, id, i), ir_operand(printer->function, id, i));
    patch_call(text, old, now);
    if (old->flags & IR_ATTACHED_CALL)
        patch_attached_call(text, old, now);
    patch_destination(printer, id);
    if (now->imprecise != old->imprecise) {
        gsize start = find(text->str, 0, IMPRECISE);
        splice(text, start, find(text->str, MIN(start + 1, text->len), ", !"), "");
        append_imprecise(printer, now->imprecise);
    }
}

// The loaded instruction at the end of a chain of sources, or IR_NO_VALUE.
static IrValueId loaded_source(const IrFunction *function, IrValueId id)
{
    while (id != IR_NO_VALUE && ir_value(function, id)->form != IR_FORM_LOADED)
        id = ir_value(function, id)->source;
    return id;
}

// A copy keeps the calling convention and attributes that only its source's text has.
static void print_copy(const Printer *printer, IrValueId id, IrValueId source)
{
    const IrValue *old = ir_value(printer->loaded, source);
    const char *text = loaded_text(printer, source);
    g_string_append_len(printer->text, text, (gssize)attributes_end(text));
    rename_operand(printer, old, ir_operand(printer->loaded, source, 0), ir_operand(printer->function, id, 0));
    patch_call(printer->text, old, ir_value(printer->function, id));
    if (old->type != IR_TYPE_VOID) {
        g_autoptr(GString) name = g_string_new(NULL);
        ir_print_name(name, printer->module, printer->function, id);
        splice(printer->text, 0, name_end(text, 0), name->str);
    }
}

static void print_call(const Printer *printer, IrValueId id)
{
    const IrValue *call = ir_value(printer->function, id);
    if (call->type != IR_TYPE_VOID) {
        append_name(printer, "", id);
        g_string_append(printer->text, " = ");
    }
    g_string_append_printf(printer->text, "%scall %s ", tail_words[call->tail],
                           call->type == IR_TYPE_VOID ? "void" : "ptr");
    if (call->runtime != IR_RUNTIME_NONE)
        g_string_append_printf(printer->text, "@" IR_RUNTIME_PREFIX "%s", ir_runtime_name(call->runtime));
    else
        append_name(printer, "", ir_callee(printer->function, id));
    g_string_append_c(printer->text, '(');
    for (guint i = 0; i < call->n_arguments; i++)
        append_name(printer, i ? ", ptr " : "ptr ", ir_operand(printer->function, id, i));
    g_string_append(printer->text, call->flags & IR_NOUNWIND_HERE ? ") nounwind" : ")");
}

static void print_marker(const Printer *printer)
{
    g_string_append(printer->text, "call void asm sideeffect \"");
    for (const char *at = ir_text(printer->module, printer->module->info.marker); *at; at++) {
        if (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
            g_string_append_c(printer->text, *at);
        else
            g_string_append_printf(printer->text, "\\%02X", (guchar)*at);
    }
    g_string_append(printer->text, "\", \"\"()");
}

static void print_created(const Printer *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const IrValue *value = ir_value(function, id);
    IrValueId source = loaded_source(function, id);
    if (value->form == IR_FORM_TRAP_STORE) {
        append_name(printer, "store i1 true, ptr ", ir_operand(function, id, 1));
        g_string_append(printer->text, ", align 1");
    } else if (value->form == IR_FORM_TEXT) {
        g_string_append(printer->text, ir_text(printer->module, value->text));
    } else if (value->form == IR_FORM_NULL_STORE) {
        append_name(printer, "store ptr null, ptr ", ir_operand(function, id, 1));
        g_string_append_printf(printer->text, ", align %" G_GINT64_FORMAT, value->number);
    } else if (value->form == IR_FORM_BRANCH) {
        append_label(printer, "br label ", ir_edge(function, ir_block(function, value->block)->edges)->to);
    } else if (value->form == IR_FORM_MARKER) {
        print_marker(printer);
    } else if (value->form == IR_FORM_COPY && source != IR_NO_VALUE) {
        print_copy(printer, id, source);
    } else {
        print_call(printer, id);
    }

    if (value->funclet != IR_NO_VALUE) {
        append_name(printer, " [ \"funclet\"(token ", value->funclet);
        g_string_append(printer->text, ") ]");
    }
    if (source != IR_NO_VALUE && value->form != IR_FORM_IMPLIED_CALL)
        append_attachment(printer, source, ", !dbg ");
    if (value->form == IR_FORM_BRANCH)
        append_attachment(printer, source, ", !llvm.loop ");
    append_imprecise(printer, value->imprecise);
}

void ir_print_instruction(GString *out, const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Printer printer = {module, function, as_loaded(module, function), text};
    const IrValue *value = ir_value(function, instruction);
    if (value->form != IR_FORM_LOADED)
        print_created(&printer, instruction);
    else if (value->opcode == IR_OP_PHI)
        print_phi(&printer, instruction);
    else
        print_loaded(&printer, instruction);
    g_string_append_len(out, text->str, (gssize)text->len);
}
