// The window's client of `arcscope check`.
#include "core/check/cross.h"

#include <string.h>

static CheckCross *ask(const char *program, const char *file, CheckCrossRequest request, GCancellable *cancellable,
                       GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file, false, NULL);
    g_autoptr(GBytes) ir = g_mapped_file_get_bytes(mapped);
    request.program = g_test_get_filename(G_TEST_BUILT, program, NULL);
    request.ir = ir;
    request.passes = "objc-arc";
    return check_cross_run(&request, cancellable, error);
}

#define ARCSCOPE "../../app/arcscope"
#define TOUR "data/examples/tour.ll"

static void test_same(void)
{
    CheckCrossRequest request = {.function = "render", .assume = (const char *[]){"readonly:2", NULL}};
    g_autoptr(CheckCross) cross = ask(ARCSCOPE, TOUR, request, NULL, NULL);
    g_assert_cmpstr(cross->headline, ==, "Same result as LLVM 22");
}

static void test_same_with_finding(void)
{
    g_autoptr(CheckCross) cross =
        ask(ARCSCOPE, "data/examples/atomic-fault.ll", (CheckCrossRequest){.function = "publish"}, NULL, NULL);
    g_assert_cmpint(cross->outcome, ==, CHECK_CROSS_SAME);
}

static void test_different(void)
{
    g_autoptr(CheckCross) cross = ask("careless-arcscope", TOUR, (CheckCrossRequest){.function = "render"}, NULL, NULL);
    g_assert_cmpint(cross->outcome, ==, CHECK_CROSS_DIFFERENT);
    g_assert_nonnull(strstr(cross->detail, "\n-  call void @llvm.objc.release("));
}

static void test_llvm_fails(void)
{
    g_autoptr(CheckCross) cross =
        ask(ARCSCOPE, "tests/llvm-failures/callbr-last-use.ll", (CheckCrossRequest){.function = "fails"}, NULL, NULL);
    g_assert_cmpint(cross->outcome, ==, CHECK_CROSS_LLVM_FAILED);
    g_assert_true(g_str_has_prefix(cross->detail, "LLVM's pass"));
}

static void test_error(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ask(ARCSCOPE, TOUR, (CheckCrossRequest){.function = "--absent"}, NULL, &error));
    g_assert_nonnull(strstr(error->message, "--absent"));
}

static void test_cancel(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(ask(ARCSCOPE, TOUR, (CheckCrossRequest){.function = "render"}, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/cross/same", test_same);
    g_test_add_func("/cross/same-with-finding", test_same_with_finding);
    g_test_add_func("/cross/different", test_different);
    g_test_add_func("/cross/llvm-fails", test_llvm_fails);
    g_test_add_func("/cross/error", test_error);
    g_test_add_func("/cross/cancel", test_cancel);
    return g_test_run();
}
