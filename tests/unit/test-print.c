// The model's own printing must agree with what the writer makes of the same edits. Takes more IR files as arguments.
#include "core/arc/arc.h"
#include "core/ir/print.h"
#include "core/llvm/writer.h"
#include "tests/unit/read-text.h"

static const char *const pipelines[] = {"objc-arc", "objc-arc-contract", "objc-arc-expand,objc-arc,objc-arc-contract"};

static gboolean number_name(const GMatchInfo *match, GString *result, gpointer numbers)
{
    char *name = g_match_info_fetch(match, 0);
    gpointer number = g_hash_table_lookup(numbers, name);
    number = number ? number : GUINT_TO_POINTER(g_hash_table_size(numbers) + 1);
    g_hash_table_insert(numbers, name, number);
    g_string_append_printf(result, "%%%u", GPOINTER_TO_UINT(number));
    return FALSE;
}

// LLVM renumbers values, attribute groups and metadata, so names count by first appearance and the rest is masked.
static char *normalised(const IrModule *module, const IrFunction *function)
{
    g_autoptr(GString) text = g_string_new(NULL);
    IR_FOR_BLOCKS (function, block) {
        g_string_append_c(text, '%');
        ir_print_block_name(text, module, function, block);
        IR_FOR_INSTRUCTIONS (function, block, id) {
            g_string_append(text, "\n  ");
            ir_print_instruction(text, module, function, id);
        }
        g_string_append_c(text, '\n');
    }
    g_autoptr(GRegex) groups = g_regex_new("( #\\d+| nounwind| memory\\(read\\))+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) nodes = g_regex_new("!(\\d+|\\{\\})", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) names = g_regex_new("%(\"[^\"]*\"|[-\\w.$]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *without_groups = g_regex_replace_literal(groups, text->str, -1, 0, " #", 0, NULL);
    g_autofree char *without_nodes = g_regex_replace_literal(nodes, without_groups, -1, 0, "!", 0, NULL);
    return g_regex_replace_eval(names, without_nodes, -1, 0, 0, number_name, numbers, NULL);
}

// Something of each kind that applies, on every third instruction.
static GArray *some_assumptions(const IrFunction *function)
{
    GArray *assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id += 3) {
        for (ArcAssumptionKind kind = ARC_ASSUME_READONLY; kind < ARC_ASSUME_DROP; kind++) {
            ArcAssumption assumption = {kind, id};
            bool changes = kind != ARC_ASSUME_READONLY || (ir_value(function, id)->memory & IR_MEMORY_WRITE);
            if (changes && arc_assumption_check(function, assumption, NULL)) {
                g_array_append_val(assumptions, assumption);
                break;
            }
        }
    }
    return assumptions;
}

static GPtrArray *optimize(const ReadText *input, const char *passes, bool assuming)
{
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)ir_function_free);
    g_autoptr(LlvmWriter) writer = llvm_writer_new(input->reading);
    ArcJob job = {.module = input->module};
    g_assert_true(arc_pipeline_parse(passes, &job.pipeline, NULL));
    for (; job.function < (IrFunctionId)input->module->functions->len; job.function++) {
        g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
        g_autoptr(GArray) assumptions = some_assumptions(ir_module_function(input->module, job.function));
        job.assumptions = assuming ? assumptions : NULL;
        g_ptr_array_add(results, arc_run(&job, journal));
        llvm_write(writer, job.function, journal);
    }
    return results;
}

static void compare(const char *text, const char *passes, bool assuming)
{
    g_auto(ReadText) input = read_text(text);
    g_autoptr(GPtrArray) results = optimize(&input, passes, assuming);
    g_autoptr(LlvmReading) output = llvm_read(input.source, &(LlvmReadOptions){.with_text = true});
    g_assert_cmpuint(results->len, >, 0);
    for (IrFunctionId id = 0; id < (IrFunctionId)results->len; id++) {
        g_autofree char *ours = normalised(input.module, g_ptr_array_index(results, id));
        g_autofree char *written = normalised(output->module, ir_module_function(output->module, id));
        g_auto(GStrv) our_lines = g_strsplit(ours, "\n", -1);
        g_auto(GStrv) written_lines = g_strsplit(written, "\n", -1);
        for (guint i = 0; our_lines[i] || written_lines[i]; i++)
            g_assert_cmpstr(our_lines[i], ==, written_lines[i]);
    }
}

static void test_file(gconstpointer path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    for (guint i = 0; i < G_N_ELEMENTS(pipelines); i++)
        compare(text, pipelines[i], false);
    compare(text, "objc-arc", true);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/print/edits", "tests/inputs/edits.ll", test_file);
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = g_strdup_printf("/print/argument-%d", i);
        g_test_add_data_func(name, argv[i], test_file);
    }
    return g_test_run();
}
