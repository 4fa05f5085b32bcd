// Instructions as a person would say them. Given an IR file, it prints it that way instead, for test_pretty_print.py.
#include "core/explain/text/pretty-print.h"
#include "tests/unit/read-text.h"

#include <gio/gio.h>
#include <stdio.h>

static void print_file(const char *path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(ReadText) read = read_text(text);
    for (IrFunctionId id = 0; id < (IrFunctionId)read.module->functions->len; id++) {
        const IrFunction *function = ir_module_function(read.module, id);
        g_autofree char *name = explain_function_name(read.module, id);
        puts(name);
        for (IrValueId value = 0; value < (IrValueId)function->info.n_loaded; value++) {
            g_autofree char *line = explain_instruction(read.module, function, value);
            printf("%s%s\n", explain_is_implicit(read.module, function, value) ? "~ " : "  ", line);
        }
    }
}

static const char declarations[] = "declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)\n"
                                   "declare void @_ZN3std6vectorIiE9push_backERKi(ptr, ptr)\n"
                                   "declare ptr @\"objc_msgSend$a:b:\"(ptr, ptr, ...)\n"
                                   "declare ptr @objc_msgSend(ptr, ptr, ...)\n"
                                   "declare ptr @objc_opt_new(ptr)\n"
                                   "declare ptr @g(...)\n"
                                   "@.str = constant [5 x i8] c\"a\\0A\\22\\FF\\00\"\n";

static ReadText read_instruction(const char *instruction)
{
    g_autofree char *text =
        g_strdup_printf("%s define void @f(ptr %%p, ptr %%\"caf\\C3\\A9\", i64 %%n, i1 %%c) {\n%s\nret void\n}",
                        declarations, instruction);
    return read_text(text);
}

static void test_lines(void)
{
    static const char *const cases[][2] = {
        {"%r = call ptr @llvm.objc.retain(ptr %p)", "retain %p"},
        {"call void @llvm.objc.release(ptr null), !clang.imprecise_release !{}", "release nil"},
        {"call void @llvm.objc.release(ptr %\"caf\\C3\\A9\")", "release %café (precise)"},
        {"%r = call ptr @g() [ \"clang.arc.attachedcall\"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]",
         "%r = retainRV g()"},
        {"call ptr @g(ptr @.str, double 1.5, double 2.0, float 0x3FB99999A0000000)",
         "g(\"a\\n\\\"\\FF\", 1.5, 2.0, 0.1)"},
        {"call ptr @\"objc_msgSend$a:b:\"(ptr %p, ptr undef, i64 %n, ptr null)", "[%p a:%n b:nil]"},
        {"call ptr @\"objc_msgSend$a:b:\"(ptr %p, ptr undef, i64 1, i64 2, i64 3)", "[%p a:b: 1, 2, 3]"},
        {"call ptr @objc_msgSend(ptr %p, ptr %p)", "objc_msgSend(%p, %p)"},
        {"call ptr @objc_opt_new(ptr %p)", "[%p new]"},
        {"call void @_ZN3std6vectorIiE9push_backERKi(ptr %p, ptr %p)", "std::vector::push_back(%p, %p)"},
        {"call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)", "memset(%p, 0, %n, false)"},
        {"%r = getelementptr i32, ptr %p, i64 -2", "%r = %p - 8"},
        {"%r = getelementptr [2 x i32], ptr %p, i64 %n, i64 1", "%r = %p + %n * 8 + 4"},
        {"%r = load atomic ptr, ptr %p acquire, align 8", "%r = atomic load %p"},
        {"store ptr null, ptr %p", "store nil to %p"},
        {"%r = atomicrmw volatile xchg ptr %p, ptr %p seq_cst", "%r = atomicrmw xchg %p, %p"},
        {"%r = icmp eq ptr %p, null", "%r = %p == nil"},
        {"%r = icmp samesign ult i64 %n, 3", "%r = icmp ult %n, 3"},
        {"%r = extractvalue { i8, [2 x i8] } undef, 1, 0", "%r = extractvalue undef, 1, 0"},
        {"%r = phi i8 [ 1, %a ], [ 1, %b ], [ 2, %b ]\nunreachable\na:\nunreachable\nb:",
         "%r = phi 1 from a or b, 2 from b"},
        {"br i1 %c, label %a, label %a\na:", "br %c"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(ReadText) read = read_instruction(cases[i][0]);
        g_autofree char *line = explain_instruction(read.module, ir_module_function(read.module, 0), 0);
        g_assert_cmpstr(line, ==, cases[i][1]);
    }
}

static void test_shorter_forms(void)
{
    g_auto(ReadText) read =
        read_instruction("call ptr @\"objc_msgSend$a:b:\"(ptr %p, ptr undef, i128 11111111111111111111111111111111111, "
                         "i128 22222222222222222222222222222222222)\nswitch i64 %n, label %a [ i64 1, label %a ]\na:");
    const IrFunction *function = ir_module_function(read.module, 0);
    g_autofree char *mention = explain_mention(read.module, function, 0);
    g_autofree char *callee = explain_callee(read.module, function, 0);
    g_autofree char *exact = explain_exact(read.module, function, 1);
    g_assert_cmpstr(mention, ==, "[%p a:b:]");
    g_assert_cmpstr(callee, ==, "[… a:b:]");
    g_assert_cmpstr(exact, ==, "switch i64 %n, label %a [ i64 1, label %a ]");
}

static void test_function_names(void)
{
    static const char *const cases[][2] = {
        {"\"\\01-[Inbox deliver:]\"", "-[Inbox deliver:]"},
        {"\"__17-[Inbox deliver:]_block_invoke_2\"", "block #2 in -[Inbox deliver:]"},
        {"__main_block_invoke", "block in main"},
        {"_i_Inbox__deliver_to_", "-[Inbox deliver:to:]"},
        {"_c__Inbox_Extras__make_it", "+[_Inbox(Extras) _make_it]"},
        {"_i_x", "_i_x"},
        {"_Z4drawP11objc_object", "draw(objc_object*)"},
        {"\"<\\FF\\0A>\"", "<\\FF\\0A>"},
        {"0", "@0"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("define void @%s() { ret void }", cases[i][0]);
        g_autofree char *spelled = g_strconcat("@", cases[i][0], NULL);
        g_auto(ReadText) read = read_text(text);
        g_autofree char *name = explain_function_name(read.module, 0);
        g_assert_cmpstr(name, ==, cases[i][1]);
        g_assert_cmpint(explain_find_function(read.module, name, NULL), ==, 0);
        g_assert_cmpint(explain_find_function(read.module, spelled, NULL), ==, 0);
    }
}

// Each parameter is a pair of the one before.
static void test_exponential_name_stays_mangled(void)
{
    g_autoptr(GString) mangled = g_string_new("_Z1f1PIiiE");
    for (const char *previous = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *previous; previous++)
        g_string_append_printf(mangled, "S_IS%c_S%c_E", *previous, *previous);
    g_autofree char *text = g_strdup_printf("define void @%s() { ret void }", mangled->str);
    g_auto(ReadText) read = read_text(text);
    g_autofree char *name = explain_function_name(read.module, 0);
    g_assert_cmpstr(name, ==, mangled->str);
}

static void test_near_names(void)
{
    g_auto(ReadText) read = read_text("define void @unrelated() { ret void }\n"
                                      "define void @\"\\01-[A rendr:with:]\"() { ret void }\n"
                                      "define void @other() { ret void }\n"
                                      "define void @render() { ret void }");
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(explain_find_function(read.module, "Rendr", &error), ==, IR_NO_FUNCTION);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
    g_assert_nonnull(strstr(error->message, "'-[A rendr:with:]', 'render'"));
}

int main(int argc, char **argv)
{
    if (argc == 2 && argv[1][0] != '-') {
        print_file(argv[1]);
        return 0;
    }
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pretty-print/lines", test_lines);
    g_test_add_func("/pretty-print/shorter-forms", test_shorter_forms);
    g_test_add_func("/pretty-print/function-names", test_function_names);
    g_test_add_func("/pretty-print/exponential-name", test_exponential_name_stays_mangled);
    g_test_add_func("/pretty-print/near-names", test_near_names);
    return g_test_run();
}
