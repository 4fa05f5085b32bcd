// The loader that the window uses, and the source locations in what it returns.
#include "core/input/document.h"
#include "core/input/locations.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000 };

static const char spilled[] = "; mine\ndefine ptr @f(ptr %x) {\n  %slot = alloca ptr\n  store ptr %x, ptr %slot\n"
                              "  %y = load ptr, ptr %slot\n  ret ptr %y\n}\n";

static InputDocument *load_text(const char *text, const char *prepare, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    InputRequest request = {.path = "draft (1).m", .contents = contents, .prepare = prepare};
    return input_document_load(&request, NULL, error);
}

static void test_text_comes_back_with_its_notice(void)
{
    g_autoptr(InputDocument) document = load_text(spilled, NULL, NULL);
    g_assert_cmpstr(g_bytes_get_data(document->text, NULL), ==, spilled);
    g_assert_null(document->unprepared);
    const IrFunction *function = ir_module_function(document->ir, 0);
    g_assert_cmpstr(ir_function_name(document->ir, function), ==, "f");
    g_assert_cmpstr(ir_text(document->ir, ir_value(function, 3)->text), ==, "ret ptr %y");
    g_assert_cmpuint(document->notices->len, ==, 1);
    g_assert_cmpstr(((InputNotice *)document->notices->pdata[0])->pipeline, ==, "clang-O2");
}

static void test_preparation_keeps_both_sides(void)
{
    g_autoptr(InputDocument) document = load_text(spilled, "mem2reg", NULL);
    g_assert_cmpstr(g_bytes_get_data(document->editable, NULL), ==, spilled);
    g_assert_nonnull(strstr(g_bytes_get_data(document->unprepared, NULL), "alloca"));
    g_assert_nonnull(strstr(g_bytes_get_data(document->text, NULL), "ret ptr %x"));
    g_assert_cmpuint(ir_module_function(document->ir, 0)->info.n_loaded, ==, 1);
}

static void test_error_has_its_place(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(load_text("define void @f() {\n  ret vod\n}\n", NULL, &error));
    guint line = 0;
    guint column = 0;
    g_assert_true(input_error_place(error, &(InputRequest){.path = "draft (1).m"}, &line, &column));
    g_assert_cmpuint(line, ==, 2);
    g_assert_cmpuint(column, ==, 7);
}

static void test_crash_is_an_error(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(load_text(spilled, "trigger-crash-module", &error));
    g_assert_cmpstr(error->message, ==, "draft (1).m: LLVM crashed while running the preparation");
}

static void test_retain_of_a_parameter_is_placed_at_the_heading(void)
{
    g_autoptr(InputDocument) document =
        input_document_load(&(InputRequest){.path = "data/examples/Inbox.m"}, NULL, NULL);
    g_assert_true(g_path_is_absolute(document->source_path));
    const IrFunction *function = ir_module_function(document->ir, 0);
    g_autoptr(GArray) locations = input_locate(function);
    g_assert_cmpint(ir_value(function, 0)->runtime, ==, IR_RUNTIME_RETAIN);
    g_assert_cmpuint(g_array_index(locations, InputLocation, 0).location.line, ==, function->info.location.line);
    for (IrValueId id = 0; id < (IrValueId)locations->len; id++) {
        InputLocation found = g_array_index(locations, InputLocation, id);
        g_assert_cmpuint(found.location.line, >, 0);
        g_assert_true(found.approximate == (ir_value(function, id)->location.line == 0));
    }
}

static void test_calls_borrow_from_related_instructions(void)
{
    g_autoptr(InputDocument) document =
        input_document_load(&(InputRequest){.path = "tests/inputs/locations.ll"}, NULL, NULL);
    g_autoptr(GArray) locations = input_locate(ir_module_function(document->ir, 0));
    const guint lines[] = {10, 11, 12, 11, 12, 13, 14, 14, 15, 15, 15};
    g_assert_cmpuint(locations->len, ==, G_N_ELEMENTS(lines));
    for (guint i = 0; i < locations->len; i++)
        g_assert_cmpuint(g_array_index(locations, InputLocation, i).location.line, ==, lines[i]);
}

// A named pipe that is never written holds the child up, and tells its writer when the child has gone.
typedef struct {
    char *folder;
    char *path;
    GCancellable *cancellable;
} Stall;

static void set_up_stall(Stall *stall, G_GNUC_UNUSED gconstpointer data)
{
    stall->folder = g_dir_make_tmp(NULL, NULL);
    stall->path = g_build_filename(stall->folder, "slow.ll", NULL);
    stall->cancellable = g_cancellable_new();
    g_assert_no_errno(mkfifo(stall->path, 0600));
}

static void tear_down_stall(Stall *stall, G_GNUC_UNUSED gconstpointer data)
{
    g_unlink(stall->path);
    g_rmdir(stall->folder);
    g_free(stall->path);
    g_free(stall->folder);
    g_object_unref(stall->cancellable);
}

static gpointer load_stalled(gpointer data)
{
    Stall *stall = data;
    GError *error = NULL;
    g_assert_null(input_document_load(&(InputRequest){.path = stall->path}, stall->cancellable, &error));
    return error;
}

static void expect_no_reader(int writer)
{
    struct pollfd watch = {.fd = writer};
    g_assert_cmpint(poll(&watch, 1, PATIENCE_MS), ==, 1);
    close(writer);
}

static void test_cancel_kills_the_child(Stall *stall, G_GNUC_UNUSED gconstpointer data)
{
    GThread *thread = g_thread_new("load", load_stalled, stall);
    int writer = open(stall->path, O_WRONLY | O_CLOEXEC);
    g_cancellable_cancel(stall->cancellable);
    g_autoptr(GError) error = g_thread_join(thread);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    expect_no_reader(writer);
}

static void test_child_dies_with_its_parent(Stall *stall, G_GNUC_UNUSED gconstpointer data)
{
    pid_t parent = fork();
    if (parent == 0)
        _exit(load_stalled(stall) != NULL);
    int writer = open(stall->path, O_WRONLY | O_CLOEXEC);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    expect_no_reader(writer);
}

static void test_waiting_loader(void)
{
    const char *const flags[] = {"-DWORDS=it's \"a\"\n#$b \xff", NULL};
    InputRequest request = {.path = "data/examples/Inbox.m", .clang_flags = flags, .pipeline = ARC_DEFAULT_PIPELINE};
    g_autoptr(InputDocument) expected = input_document_load(&request, NULL, NULL);
    GSubprocess *loader = input_loader_start();
    // The second time, it has ended.
    for (int i = 0; i < 2; i++) {
        g_autoptr(InputDocument) document = input_document_load_with(loader, &request, NULL, NULL);
        g_assert_true(g_bytes_equal(document->text, expected->text));
        g_assert_null(g_subprocess_get_identifier(loader));
        g_assert_true(g_subprocess_get_successful(loader));
    }
    g_object_unref(loader);
}

int main(int count, char **arguments)
{
    g_autofree char *folder = g_path_get_dirname(arguments[0]);
    g_autofree char *programs = g_build_filename(folder, "..", "..", "app", NULL);
    g_setenv("ARCSCOPE_PROGRAMS", programs, TRUE);
    g_test_init(&count, &arguments, NULL);
    // First, because it forks, which is safe only before GLib has started a thread.
    g_test_add("/loader/parent", Stall, NULL, set_up_stall, test_child_dies_with_its_parent, tear_down_stall);
    g_test_add("/loader/cancel", Stall, NULL, set_up_stall, test_cancel_kills_the_child, tear_down_stall);
    g_test_add_func("/loader/text", test_text_comes_back_with_its_notice);
    g_test_add_func("/loader/preparation", test_preparation_keeps_both_sides);
    g_test_add_func("/loader/error", test_error_has_its_place);
    g_test_add_func("/loader/crash", test_crash_is_an_error);
    g_test_add_func("/locations/parameter", test_retain_of_a_parameter_is_placed_at_the_heading);
    g_test_add_func("/locations/related", test_calls_borrow_from_related_instructions);
    g_test_add_func("/loader/waiting", test_waiting_loader);
    return g_test_run();
}
