// Spells names, and cuts each instruction's text out of the printed module.
#include "core/llvm/reader-private.h"

#include "core/base/append.h"
#include "core/ir/lines.h"

#include <string.h>

IrText reader_add_string(Reader *reader, const char *string)
{
    return ir_module_add_text(reader->module, string, string ? strlen(string) : 0);
}

static bool needs_quotes(const char *name, gsize length)
{
    for (gsize i = 0; i < length; i++)
        if (!g_ascii_isalnum(name[i]) && name[i] != '-' && name[i] != '.' && name[i] != '_')
            return true;
    return g_ascii_isdigit(name[0]);
}

static void append_quoted(GString *out, const char *name, gsize length)
{
    g_string_append_c(out, '"');
    for (gsize i = 0; i < length; i++) {
        if (name[i] == '\\')
            g_string_append(out, "\\\\");
        else if (g_ascii_isprint(name[i]) && name[i] != '"')
            g_string_append_c(out, name[i]);
        else
            g_string_append_printf(out, "\\%02X", (guchar)name[i]);
    }
    g_string_append_c(out, '"');
}

// A value without a name takes the next of `numbers`.
static IrText spell_name(Reader *reader, const char *sigil, LLVMValueRef value, guint32 *numbers)
{
    GString *out = g_string_assign(reader->spelling, sigil);
    gsize length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    if (length == 0)
        base_append_number(out, (*numbers)++);
    else if (needs_quotes(name, length))
        append_quoted(out, name, length);
    else
        g_string_append_len(out, name, (gssize)length);
    return ir_module_add_text(reader->module, out->str, out->len);
}

static const char *skip_type(const char *text)
{
    int depth = 0;
    bool quoted = false;
    for (; *text; text++) {
        quoted ^= *text == '"';
        if (quoted)
            continue;
        depth += (strchr("([{<", *text) != NULL) - (strchr(")]}>", *text) != NULL);
        if (depth == 0 && *text == ' ' && !ir_starts_with(text, " addrspace("))
            return text + 1;
    }
    return text;
}

IrText reader_spell_constant(Reader *reader, LLVMValueRef constant)
{
    if (LLVMIsAGlobalValue(constant))
        return spell_name(reader, "@", constant, &reader->n_unnamed_globals);
    if (LLVMGetValueKind(constant) == LLVMMetadataAsValueValueKind)
        return reader_add_string(reader, "metadata");
    char *printed = LLVMPrintValueToString(constant);
    IrText text = reader_add_string(reader, skip_type(printed));
    LLVMDisposeMessage(printed);
    return text;
}

static void read_names(Reader *reader)
{
    const IrFunction *function = reader->function;
    guint32 numbers = 0;
    for (guint id = function->info.n_loaded; id < function->info.n_loaded + function->info.n_parameters; id++)
        READER_VALUE(reader, id)->name = spell_name(reader, "%", g_ptr_array_index(reader->values, id), &numbers);
    IR_FOR_BLOCKS (function, block) {
        LLVMValueRef label = LLVMBasicBlockAsValue(g_ptr_array_index(reader->blocks, block));
        g_array_index(function->blocks, IrBlock, block).name = spell_name(reader, "", label, &numbers);
        IR_FOR_INSTRUCTIONS (function, block, id)
            if (ir_value(function, id)->type != IR_TYPE_VOID)
                READER_VALUE(reader, id)->name =
                    spell_name(reader, "%", g_ptr_array_index(reader->values, id), &numbers);
    }
}

static bool starts_instruction(const char *line)
{
    return ir_starts_with(line, "  ") && line[2] != ' ' && line[2] != ']';
}

static bool continues_instruction(const char *line)
{
    return ir_starts_with(line, "  ") && !starts_instruction(line) && !ir_starts_with(line, "    #dbg_");
}

// LLVM prints the triple without escapes, so a NUL or a line break in it would spoil the text.
static char *print_without_triple(LLVMModuleRef source)
{
    g_autofree char *triple = g_strdup(LLVMGetTarget(source));
    LLVMSetTarget(source, "");
    char *printed = LLVMPrintModuleToString(source);
    LLVMSetTarget(source, triple);
    return printed;
}

// Once, since printing one value costs as much.
void reader_print_module(Reader *reader)
{
    LLVMModuleRef source = reader->reading->source;
    if (reader->options.printed && !strchr(LLVMGetTarget(source), '\n'))
        reader->unread = g_bytes_get_data(reader->options.printed, NULL);
    else
        reader->unread = reader->printed = print_without_triple(source);
    // Room for the instructions and their names. Growing later would hold the text twice.
    GString *text = reader->module->text;
    gsize used = text->len;
    g_string_truncate(g_string_set_size(text, used + (strlen(reader->unread) * 5 / 4)), used);
}

void reader_read_text(Reader *reader)
{
    read_names(reader);
    IrFunctionInfo *info = &reader->function->info;
    const char *signature = reader->unread;
    while (*signature && !ir_starts_with(signature, "define "))
        signature = ir_next_line(signature);
    const char *line = ir_next_line(signature);
    info->signature = ir_module_add_text(reader->module, signature, line - signature - strlen(" {\n"));
    for (guint id = 0; id < info->n_loaded; id++) {
        while (*line && !starts_instruction(line))
            line = ir_next_line(line);
        g_assert(*line);
        const char *start = line + strlen("  ");
        do {
            line = ir_next_line(line);
        } while (continues_instruction(line));
        READER_VALUE(reader, id)->text = ir_module_add_text(reader->module, start, line - start - strlen("\n"));
    }
    reader->unread = line;
}
