// Prints the module, once: printing one value costs as much, and some facts about globals have no call in the C API.
#include "core/llvm/reader-private.h"

#include "core/ir/lines.h"

#include <string.h>

static bool has_block_address(LLVMValueRef function)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use; use = LLVMGetNextUse(use))
            if (LLVMIsAConstant(LLVMGetUser(use)))
                return true;
    return false;
}

// Taking the bodies out and putting them back is several times quicker than printing them.
static char *print_without_bodies(LLVMModuleRef source)
{
    typedef struct {
        LLVMValueRef function;
        LLVMBasicBlockRef block;
    } Removed;
    g_autoptr(GArray) removed = g_array_new(FALSE, FALSE, sizeof(Removed));
    for (LLVMValueRef function = LLVMGetFirstFunction(source); function; function = LLVMGetNextFunction(function)) {
        if (has_block_address(function))
            continue;
        while (LLVMGetFirstBasicBlock(function)) {
            Removed entry = {function, LLVMGetFirstBasicBlock(function)};
            LLVMRemoveBasicBlockFromParent(entry.block);
            g_array_append_val(removed, entry);
        }
    }
    char *printed = LLVMPrintModuleToString(source);
    for (guint i = 0; i < removed->len; i++) {
        Removed entry = g_array_index(removed, Removed, i);
        LLVMAppendExistingBasicBlock(entry.function, entry.block);
    }
    return printed;
}

// Globals are printed in the order in which they get their symbols, and attribute groups by rising number.
void reader_print_module(Reader *reader)
{
    LLVMModuleRef source = reader->reading->source;
    // LLVM prints the triple without escapes, so a NUL or a line break in it would spoil the text.
    g_autofree char *triple = g_strdup(LLVMGetTarget(source));
    LLVMSetTarget(source, "");
    reader->printed = reader->options.with_text ? LLVMPrintModuleToString(source) : print_without_bodies(source);
    LLVMSetTarget(source, triple);
    for (const char *line = reader->printed; *line; line = ir_next_line(line)) {
        if (*line == '@' || ir_starts_with(line, "define ") || ir_starts_with(line, "declare ")) {
            g_ptr_array_add(reader->lines, (gpointer)line);
        } else if (ir_starts_with(line, "attributes #")) {
            guint8 inert = g_strstr_len(line, ir_next_line(line) - line, " \"objc_arc_inert\"") != NULL;
            g_byte_array_append(reader->inert_groups, &inert, 1);
        }
    }
}

bool reader_is_printed_dso_local(const Reader *reader, IrSymbolId symbol)
{
    const char *words = g_ptr_array_index(reader->lines, symbol);
    words = ir_starts_with(words, "@\"") ? strchr(words + 2, '"') + 1 : words + 1;
    return g_strstr_len(words, (gssize)strcspn(words, "\"@\n"), " dso_local ");
}

// A variable's attribute group ends its line.
bool reader_is_printed_inert(const Reader *reader, IrSymbolId variable)
{
    const char *number = strchr(g_ptr_array_index(reader->lines, variable), '\n');
    while (g_ascii_isdigit(number[-1]))
        number--;
    return number[-1] == '#' && reader->inert_groups->data[g_ascii_strtoull(number, NULL, 10)];
}
