// Whether our optimizer gives what the user's compiler gave, for each function of a source file.
#include "core/input/source/agreement.h"

#include "core/arc/arc.h"
#include "core/input/comparable.h"
#include "core/llvm/writer.h"

#include <llvm-c/Core.h>

enum { MAX_NAMED_FUNCTIONS = 3 };

static void optimize(LlvmReading *reading)
{
    g_autoptr(LlvmWriter) writer = llvm_writer_new(reading);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)ir_function_free);
    for (IrFunctionId id = 0; id < (IrFunctionId)reading->functions->len; id++) {
        g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
        g_ptr_array_add(results, arc_run(&(ArcJob){reading->module, id, results, ARC_DEFAULT_PIPELINE, NULL}, journal));
        llvm_write(writer, id, journal);
    }
}

static const char *name_of(LLVMValueRef function)
{
    size_t length = 0;
    return LLVMGetValueName2(function, &length);
}

// From each defined function's name to its text. The order of the functions depends on the pools that they have.
static GHashTable *definitions_by_name(LlvmModule *module)
{
    g_autoptr(GBytes) printed = llvm_module_print(module);
    g_autoptr(GPtrArray) texts = input_comparable_definitions(printed);
    GHashTable *definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    guint next = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            g_hash_table_insert(definitions, g_strdup(name_of(function)), g_steal_pointer(&texts->pdata[next++]));
    return definitions;
}

static void notice_differences(InputDocument *document, const LlvmReading *reading)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint id = 0; id < document->differences->len; id++) {
        const char *name = name_of(reading->functions->pdata[id]);
        if (*(const char *)document->differences->pdata[id] && ++count <= MAX_NAMED_FUNCTIONS)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", name + (*name == '\1'));
    }
    if (count > MAX_NAMED_FUNCTIONS)
        g_string_append_printf(names, " and %u more", count - MAX_NAMED_FUNCTIONS);
    if (count > 0)
        input_notices_add(document->notices, INPUT_NOTICE_COMPILER_DIFFERS,
                          "%s gave another result than arcscope for %s, so the reasons given there may not be its own.",
                          document->compiler, names->str);
}

void input_compare_with_compiler(const InputCompilation *compilation, InputDocument *document)
{
    LlvmModule *copy = LLVMCloneModule(compilation->input);
    g_autoptr(LlvmReading) reading = llvm_read(copy, &(LlvmReadOptions){0});
    optimize(reading);
    g_autoptr(GHashTable) ours = definitions_by_name(copy);
    g_autoptr(GHashTable) theirs = definitions_by_name(compilation->output);
    document->compiler = g_strdup(compilation->compiler);
    document->differences = g_ptr_array_new_with_free_func(g_free);
    for (guint id = 0; id < reading->functions->len; id++) {
        const char *name = name_of(reading->functions->pdata[id]);
        const char *expected = g_hash_table_lookup(theirs, name);
        g_ptr_array_add(document->differences, input_comparable_difference(document->compiler, expected ? expected : "",
                                                                           g_hash_table_lookup(ours, name)));
    }
    notice_differences(document, reading);
    for (guint id = 0; id < document->differences->len && !document->other_text; id++) {
        if (*(const char *)document->differences->pdata[id]) {
            document->other_text = llvm_module_print(compilation->output);
            document->other_name = g_strdup(compilation->compiler);
        }
    }
    LLVMDisposeModule(copy);
}
