// Names a reduced function's values, and surrounds it with RUN and CHECK lines.
#include "core/reduce/test-file.h"

#include "core/input/agreement.h"
#include "core/input/other.h"
#include "core/ir/lines.h"
#include "core/reduce/mutations.h"

#include <string.h>

static void set_name(LLVMValueRef value, const char *name)
{
    LLVMSetValueName2(value, name, strlen(name));
}

// LLVM's own suffix counts all the names of a function together, which gives %x, %x1 and %c2.
static void number_name(GHashTable *counts, LLVMValueRef value, const char *stem)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, stem)) + 1;
    g_hash_table_insert(counts, (char *)stem, GUINT_TO_POINTER(count));
    g_autofree char *name = count == 1 ? g_strdup(stem) : g_strdup_printf("%s%u", stem, count);
    set_name(value, name);
}

static const char *stem_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return LLVMGetIntTypeWidth(type) == 1 ? "cond" : "n";
    if (LLVMIsAArgument(value))
        return "x";
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAlloca:
        return "slot";
    case LLVMLoad:
        return "loaded";
    case LLVMGetElementPtr:
        return "field";
    case LLVMPHI:
    case LLVMSelect:
        return "either";
    case LLVMLandingPad:
        return "exception";
    default:
        return "result";
    }
}

static const char *block_stem(LLVMBasicBlockRef block)
{
    if (!LLVMGetPreviousBasicBlock(block))
        return "entry";
    if (LLVMIsALandingPadInst(LLVMGetFirstInstruction(block)))
        return "unwind";
    return LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)) == 0 ? "exit" : "block";
}

static void name_values(LLVMValueRef function)
{
    g_autoptr(GPtrArray) values = reduce_list_instructions(function);
    for (guint i = LLVMCountParams(function); i-- > 0;)
        g_ptr_array_insert(values, 0, LLVMGetParam(function, i));
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        g_ptr_array_add(values, LLVMBasicBlockAsValue(block));
    for (guint i = 0; i < values->len; i++)
        set_name(values->pdata[i], "");
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];
        if (LLVMValueIsBasicBlock(value))
            number_name(counts, value, block_stem(LLVMValueAsBasicBlock(value)));
        else if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
            number_name(counts, value, stem_of(value));
    }
}

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

// Parsing drops the metadata nodes that are left without a user.
static LlvmModule *without(LlvmModule *module, const char *lines)
{
    g_autoptr(GBytes) printed = llvm_module_print(module);
    char *text = replace(g_bytes_get_data(printed, NULL), lines, "");
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    return llvm_module_parse(bytes, "test", NULL);
}

// The target and the module flags, which the C API cannot remove, stay only if they matter.
static GBytes *print_bare(LlvmModule *module, const ReduceProperty *property)
{
    g_autoptr(LlvmModule) bare = without(module, "^(![a-z]|target |module asm|\\$).*\n");
    return llvm_module_print(bare && reduce_property_holds(property, bare, &(guint64){0}) ? bare : module);
}

// One line for each of the function's, without the numbers of attribute groups and metadata.
static void append_checks(GString *out, const char *prefix, GBytes *optimized, const char *name)
{
    g_string_append_printf(out, "; %s-LABEL: define {{.*}}@%s(\n", prefix, name);
    g_autofree char *heading = g_strdup_printf(" @%s(", name);
    const char *line = g_bytes_get_data(optimized, NULL);
    while (*line && !(ir_starts_with(line, "define ") && g_strstr_len(line, (gssize)strcspn(line, "\n"), heading)))
        line = ir_next_line(line);
    for (line = ir_next_line(line); *line && *line != '}'; line = ir_next_line(line)) {
        g_autofree char *whole = g_strndup(line, strcspn(line, "\n"));
        g_autofree char *code = replace(whole, ": +;.*", ":");
        g_autofree char *pattern = replace(code, " ([#!])[0-9]+", " \\1{{[0-9]+}}");
        if (*pattern)
            g_string_append_printf(out, "; %s-NEXT: %s\n", prefix, pattern);
        else
            g_string_append_printf(out, "; %s-EMPTY:\n", prefix);
    }
    g_string_append_printf(out, "; %s-NEXT: }\n", prefix);
}

static void append_run_lines(GString *out, const ReduceProperty *property)
{
    g_autofree char *passes = arc_pipeline_to_string(&property->pipeline);
    guint version = arc_version_number(property->pipeline.version);
    g_string_append_printf(out, "; RUN: opt%s -passes=%s -S < %%s | FileCheck %%s\n",
                           version == 14 ? " -opaque-pointers" : "", passes);
    if (property->opt) {
        g_autofree char *line = g_strdelimit(g_utf8_make_valid(property->opt, -1), "\r\n", ' ');
        g_autofree char *program =
            line[strspn(line, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./_")] ? g_shell_quote(line) : g_strdup(line);
        g_string_append_printf(out, "; RUN: %s -passes=%s -S < %%s | FileCheck --check-prefix=OTHER %%s\n", program,
                               passes);
    }
    g_autofree char *sentence = reduce_property_describe(property);
    g_string_append_printf(out, "\n; Reduced by arcscope, with the rules of LLVM %u.\n; %s\n\n", version, sentence);
}

char *reduce_write_test(LlvmModule *module, const ReduceProperty *property, GError **error)
{
    name_values(LLVMGetNamedFunction(module, REDUCE_FUNCTION));
    g_autoptr(GBytes) printed = print_bare(module, property);
    g_autofree char *name = g_strdelimit(
        g_strconcat("test_", property->finding ? property->finding : journal_reason_name(property->reason), NULL), "-",
        '_');
    g_autofree char *reference = g_strconcat("@", name, NULL);
    g_autofree char *plain =
        replace(g_bytes_get_data(printed, NULL), "^(; ModuleID|source_filename|; Function Attrs).*\n", "");
    g_autofree char *named = replace(plain, "@" REDUCE_FUNCTION "\\b", reference);
    g_autofree char *marked = replace(named, ", !" REDUCE_SELECTED " ![0-9]+(.*)", "\\1 ; marked");
    // The mark's node goes too, if nothing else has metadata.
    g_autofree char *code = strstr(marked, " !0\n") || strstr(marked, " !0 ") || strstr(marked, "\n!1 ")
                                ? g_strdup(marked)
                                : replace(marked, "\n!0 = .*\n", "");
    g_autoptr(GBytes) text = g_bytes_new_static(code, strlen(code));

    g_autoptr(LlvmModule) test = llvm_module_parse(text, "test", error);
    g_autoptr(GBytes) theirs =
        test && property->opt ? input_run_optimizer(property->opt, &property->pipeline, text, error) : NULL;
    if (!test || (property->opt && !theirs))
        return NULL;
    g_autoptr(LlvmReading) reading = llvm_read(test, &(LlvmReadOptions){0});
    input_optimize(reading, property->pipeline);
    g_autoptr(GBytes) ours = llvm_module_print(test);

    GString *out = g_string_new(NULL);
    append_run_lines(out, property);
    append_checks(out, "CHECK", ours, name);
    if (theirs)
        append_checks(g_string_append_c(out, '\n'), "OTHER", theirs, name);
    return g_string_free(g_string_append(out, code), FALSE);
}
