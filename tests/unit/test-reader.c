// The facts that the reader takes from LLVM.
#include "tests/unit/read-text.h"

#include <llvm-c/Core.h>

static const IrFunction *first(const ReadText *read)
{
    return ir_module_function(read->module, 0);
}

static const IrValue *at(const ReadText *read, IrValueId id)
{
    return ir_value(first(read), id);
}

static const IrUse *operand(const ReadText *read, IrValueId id, guint index)
{
    return ir_use(first(read), ir_operand_use(first(read), id, index));
}

static void test_memory_effects(void)
{
    g_auto(ReadText) read = read_text("declare void @reads(ptr) memory(argmem: read) nounwind\n"
                                      "define void @f(ptr %p) {\n"
                                      "  call void @reads(ptr %p)\n"
                                      "  call void @reads(ptr %p) [ \"deopt\"() ]\n"
                                      "  call void @reads(ptr %p) [ \"other\"() ]\n"
                                      "  call void @reads(ptr %p) memory(none) nounwind [ \"other\"() ]\n"
                                      "  call void %p()\n"
                                      "  call void @reads()\n"
                                      "  ret void\n}");
    const IrMemory expected[] = {1, IR_MEMORY_READ, IR_MEMORY_ANY, IR_MEMORY_NONE, IR_MEMORY_ANY, 1};
    for (IrValueId id = 0; id < (IrValueId)G_N_ELEMENTS(expected); id++)
        g_assert_cmphex(at(&read, id)->memory, ==, expected[id]);
    g_assert_cmphex(at(&read, 0)->flags, ==, IR_NOUNWIND);
    g_assert_cmphex(at(&read, 3)->flags, ==, IR_NOUNWIND | IR_NOUNWIND_HERE);
    g_assert_cmphex(at(&read, 5)->flags, ==, IR_NOUNWIND | IR_MISMATCHED);
}

static void test_arguments(void)
{
    g_auto(ReadText) read =
        read_text("declare noalias ptr @g(ptr returned, ptr captures(address), ptr readonly, ptr)\n"
                  "define void @f(ptr byval([3 x i32]) %p, ptr dereferenceable_or_null(9) %q) {\n"
                  "  call dereferenceable(5) ptr @g(ptr %p, ptr %p, ptr %p, ptr captures(ret: provenance) %p)\n"
                  "  ret void\n}");
    const IrArgumentFlags expected[] = {IR_ARGUMENT_RETURNED, IR_ARGUMENT_NO_CAPTURE, IR_ARGUMENT_NO_WRITE,
                                        IR_ARGUMENT_RESULT_CAPTURES};
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmphex(operand(&read, 0, i)->attributes, ==, expected[i]);
    g_assert_cmphex(at(&read, 0)->flags, ==, IR_NOALIAS | IR_DEREFERENCEABLE);
    g_assert_cmpint(at(&read, 0)->number, ==, 5);
    g_assert_cmphex(at(&read, 2)->flags, ==, IR_BYVAL | IR_SPECIAL_STORAGE);
    g_assert_cmpint(at(&read, 2)->number, ==, 12);
    g_assert_cmpint(at(&read, 3)->number, ==, 9);
}

static void test_sizes(void)
{
    g_auto(ReadText) read = read_text("define void @f(ptr %p, i64 %n) {\n"
                                      "  getelementptr inbounds { i32, [5 x i16] }, ptr %p, i64 -2, i32 1, i64 %n\n"
                                      "  alloca i32, i64 7\n"
                                      "  load atomic volatile i16, ptr %p monotonic, align 2\n"
                                      "  alloca i32, i64 %n\n"
                                      "  load <vscale x 4 x i32>, ptr %p\n"
                                      "  getelementptr <vscale x 4 x i32>, ptr %p, i64 1\n"
                                      "  getelementptr i64, ptr %p, i64 9223372036854775807\n"
                                      "  ret void\n}");
    g_assert_cmpint(at(&read, 0)->number, ==, -2 * 16 + 4);
    g_assert_cmpint(operand(&read, 0, 3)->stride, ==, 2);
    g_assert_cmphex(at(&read, 0)->flags, ==, IR_IN_BOUNDS | IR_NO_SIGNED_WRAP);
    g_assert_cmpint(at(&read, 1)->number, ==, 28);
    g_assert_cmpint(at(&read, 2)->number, ==, 2);
    g_assert_cmphex(at(&read, 2)->flags, ==, IR_VOLATILE | IR_ATOMIC | IR_ORDERED);
    for (IrValueId id = 3; id <= 6; id++)
        g_assert_cmphex(at(&read, id)->flags, ==, IR_UNKNOWN_SIZE);
}

static void test_names_and_text(void)
{
    g_auto(ReadText) read = read_text("@0 = constant [3 x i8] c\"hi\\00\"\n"
                                      "define void @\"\\01-[A b]\"(i8, ptr %\"a\\22b\") {\n"
                                      "  store ptr getelementptr (i8, ptr @0, i64 1), ptr %\"a\\22b\"\n"
                                      "  switch i8 %0, label %2 [ i8 -7, label %2 ]\n"
                                      "  ret void\n}");
    g_assert_cmpstr(ir_function_name(read.module, first(&read)), ==, "\1-[A b]");
    g_assert_cmpstr(ir_text(read.module, at(&read, 1)->text), ==, "switch i8 %0, label %2 [\n    i8 -7, label %2\n  ]");
    g_assert_cmpstr(ir_text(read.module, at(&read, 4)->name), ==, "%\"a\\22b\"");
    g_assert_cmpstr(ir_text(read.module, ir_block(first(&read), 1)->name), ==, "2");
    g_assert_cmpstr(ir_text(read.module, ir_edge(first(&read), 1)->case_value), ==, "-7");

    IrValueId expression = operand(&read, 0, 0)->value;
    const IrValue *variable = at(&read, operand(&read, expression, 0)->value);
    g_assert_cmpstr(ir_text(read.module, at(&read, expression)->name), ==, "getelementptr (i8, ptr @0, i64 1)");
    g_assert_cmpstr(ir_text(read.module, variable->name), ==, "@0");
    g_assert_cmpstr(ir_text(read.module, ir_symbol(read.module, variable->symbol)->string), ==, "hi");
    g_assert_cmpuint(ir_symbol(read.module, variable->symbol)->users.count, ==, 1);
}

static void test_exactness(void)
{
    g_auto(ReadText) read = read_text("define dso_local void @a() { ret void }\n"
                                      "define internal void @b() { ret void }\n"
                                      "define void @\" dso_local \"() { ret void }\n"
                                      "define linkonce_odr dso_local void @d() { ret void }\n"
                                      "define dso_local void @e() nobuiltin { ret void }\n"
                                      "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"SemanticInterposition\", i32 1}");
    g_autoptr(LlvmReading) bare = llvm_read(read.source, &(LlvmReadOptions){0});
    for (IrFunctionId id = 0; id < 5; id++) {
        g_assert_cmphex(ir_module_function(read.module, id)->info.flags & IR_FUNCTION_INEXACT, ==,
                        id < 2 ? 0 : IR_FUNCTION_INEXACT);
        g_assert_cmphex(ir_module_function(bare->module, id)->info.flags & IR_FUNCTION_INEXACT, ==,
                        id < 2 ? 0 : IR_FUNCTION_INEXACT);
    }
}

static void test_claim_rv(void)
{
    const char *const triples[][2] = {
        {"arm64-apple-macosx13.0.0", "arm64-apple-macosx12.6.0"},
        {"arm64e-apple-ios16.0-simulator", "x86_64-apple-ios16.0-simulator"},
        {"arm64_32-apple-watchos9", "arm64-apple-xros2"},
        {"aarch64-apple-darwin21", "aarch64"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(triples) * 2; i++) {
        g_autofree char *text = g_strdup_printf("target triple = \"%s\"", triples[i / 2][i % 2]);
        g_auto(ReadText) read = read_text(text);
        g_assert_cmphex(read.module->info.flags, ==, i % 2 ? 0 : IR_MODULE_HAS_CLAIM_RV);
    }
}

static void test_odd_triple(void)
{
    g_auto(ReadText) read = read_text("target triple = \"a\\0A@b\\00c\"\n"
                                      "@v = global i8 0 \"objc_arc_inert\"\n"
                                      "define void @f() { ret void }");
    g_assert_cmphex(ir_symbol(read.module, 0)->flags, ==, IR_SYMBOL_INERT);
    g_assert_cmpstr(ir_text(read.module, first(&read)->info.signature), ==, "define void @f()");
}

static void test_source_is_left_whole(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("tests/inputs/edits.ll", &text, NULL, NULL));
    g_auto(ReadText) read = read_text(text);
    g_autoptr(GBytes) before = llvm_module_print(read.source);
    g_autoptr(LlvmReading) bare = llvm_read(read.source, &(LlvmReadOptions){0});
    g_autoptr(GBytes) after = llvm_module_print(read.source);
    g_assert_true(g_bytes_equal(before, after));
    g_assert_cmphex(ir_symbol(bare->module, 0)->flags, ==, IR_SYMBOL_INERT);
    g_assert_cmphex(ir_symbol(bare->module, 1)->flags, ==, 0);

    IrLocation location = ir_value(ir_module_function(read.module, read.module->functions->len - 1), 0)->location;
    g_assert_cmpstr(ir_text(read.module, location.file), ==, "/src/edits.m");
    g_assert_cmpuint(location.line, ==, 5);
}

static void test_invalid_function(void)
{
    g_auto(ReadText) read = read_text("declare void @llvm.objc.release()\n"
                                      "define void @f() {\n"
                                      "  %a = getelementptr i8, ptr %a, i64 0\n"
                                      "  call void @llvm.objc.release()\n"
                                      "  ret void\n}\n"
                                      "!llvm.module.flags = !{!0}\n!0 = !{}");
    g_autoptr(GHashTable) invalid = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(invalid, LLVMGetNamedFunction(read.source, "f"), (gpointer) "why");
    g_autoptr(LlvmReading) marked = llvm_read(read.source, &(LlvmReadOptions){.invalid = invalid});
    g_assert_cmpstr(ir_text(marked->module, ir_module_function(marked->module, 0)->info.invalid), ==, "why");
    g_assert_cmpint(operand(&read, 0, 0)->value, ==, 0);
    g_assert_cmpint(at(&read, 1)->runtime, ==, IR_RUNTIME_NONE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reader/memory-effects", test_memory_effects);
    g_test_add_func("/reader/arguments", test_arguments);
    g_test_add_func("/reader/sizes", test_sizes);
    g_test_add_func("/reader/names-and-text", test_names_and_text);
    g_test_add_func("/reader/exactness", test_exactness);
    g_test_add_func("/reader/claim-rv", test_claim_rv);
    g_test_add_func("/reader/odd-triple", test_odd_triple);
    g_test_add_func("/reader/source-is-left-whole", test_source_is_left_whole);
    g_test_add_func("/reader/invalid-function", test_invalid_function);
    return g_test_run();
}
