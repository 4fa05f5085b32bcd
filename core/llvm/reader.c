// Reads a module: its globals first, then each defined function.
#include "core/llvm/reader-private.h"

static void start_reading(Reader *reader, LLVMModuleRef source)
{
    LlvmReading *reading = reader->reading = g_new0(LlvmReading, 1);
    reading->module = reader->module = ir_module_new();
    reading->source = source;
    reading->functions = g_ptr_array_new();
    reading->values = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    reading->nodes = g_ptr_array_new();

    reader->context = LLVMGetModuleContext(source);
    reader->layout = LLVMGetModuleDataLayout(source);
    reader->constants = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)reader_constant_free);
    reader->symbols = g_ptr_array_new();
    reader->node_ids = g_hash_table_new(NULL, NULL);
    reader->fixed = g_hash_table_new(NULL, NULL);
    reader->files = g_hash_table_new(NULL, NULL);
    reader->spelling = g_string_new(NULL);
    reader->blocks = g_ptr_array_new();
    reader->locals = g_hash_table_new(NULL, NULL);
    reader->function = ir_function_new();
    reader->values = g_ptr_array_new();
}

static void finish_reading(Reader *reader)
{
    g_free(reader->attribute_rows);
    g_hash_table_unref(reader->constants);
    g_ptr_array_unref(reader->symbols);
    g_hash_table_unref(reader->node_ids);
    g_hash_table_unref(reader->fixed);
    g_hash_table_unref(reader->files);
    LLVMDisposeMessage(reader->printed);
    g_string_free(reader->spelling, TRUE);
    g_ptr_array_unref(reader->blocks);
    g_hash_table_unref(reader->locals);
    ir_function_free(reader->function);
    g_ptr_array_unref(reader->values);
}

LlvmReading *llvm_read(LLVMModuleRef source, const LlvmReadOptions *options)
{
    Reader reader = {.options = *options};
    start_reading(&reader, source);
    reader_learn_attributes(&reader);
    reader_learn_metadata(&reader);
    reader_read_target(&reader);
    reader.module->info.undef = reader_add_string(&reader, "undef");
    if (options->with_text)
        reader_print_module(&reader);

    reader_read_globals(&reader);
    for (LLVMValueRef function = LLVMGetFirstFunction(source); function; function = LLVMGetNextFunction(function))
        if (LLVMGetFirstBasicBlock(function))
            reader_read_function(&reader, function);
    reader_read_symbol_operands(&reader);
    ir_module_link(reader.module);

    finish_reading(&reader);
    return reader.reading;
}

void llvm_reading_free(LlvmReading *reading)
{
    if (!reading)
        return;
    ir_module_unref(reading->module);
    g_ptr_array_unref(reading->functions);
    g_ptr_array_unref(reading->values);
    g_ptr_array_unref(reading->nodes);
    g_free(reading);
}
