// Saves a small test of the selected call, which a child `arcscope reduce` makes.
#include "ui/window/window-private.h"

#include "core/base/process.h"
#include "core/input/file.h"
#include "core/input/overwrite.h"
#include "ui/dialogs/save-dialog.h"

#include <glib/gi18n.h>

typedef struct {
    GStrv arguments;
    GBytes *ir;
} Reduction;

static void reduction_free(gpointer data)
{
    Reduction *reduction = data;
    g_strfreev(reduction->arguments);
    g_bytes_unref(reduction->ir);
    g_free(reduction);
}

// Returns what the child said, which is one line when it succeeds.
static void run(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    const Reduction *reduction = data;
    GError *error = NULL;
    GSubprocessFlags pipes =
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
    g_autoptr(GSubprocess) child = base_spawn((const char *const *)reduction->arguments, NULL, pipes, &error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, reduction->ir, cancellable, &output, &messages, &error)) {
        g_task_return_error(task, error);
        return;
    }
    g_autofree char *said = input_bytes_to_message(messages);
    const char *last_line = strrchr(said, '\n');
    if (g_subprocess_get_successful(child))
        g_task_return_pointer(task, g_strdup(last_line ? last_line + 1 : said), g_free);
    else
        g_task_return_new_error(task, INPUT_ERROR, INPUT_ERROR_FAILED, "%s", said);
}

static void on_reduced(GObject *window, GAsyncResult *task, G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *summary = g_task_propagate_pointer(G_TASK(task), &error);
    if (!gtk_widget_get_mapped(GTK_WIDGET(window)))
        return;
    if (summary)
        ui_session_show_message(UI_WINDOW(window)->session, "%s", summary);
    else
        ui_show_file_error(GTK_WIDGET(window), _("The Test Was Not Saved"), error);
}

static void add_option(GStrvBuilder *builder, const char *name, const char *value)
{
    g_autofree char *option = g_strdup_printf("--%s=%s", name, value);
    g_strv_builder_add(builder, option);
}

static GStrv command_line(UiSession *session, const char *path)
{
    const Result *result = ui_session_get_result(session);
    const ResultVerdict *verdict = ui_session_get_verdict(session);
    g_autofree char *program = base_sibling_program("arcscope");
    g_autofree char *passes = arc_pipeline_to_string(&result->pipeline);
    g_autofree char *version = g_strdup_printf("%u", arc_version_number(result->pipeline.version));
    g_autofree char *id = g_strdup_printf("%d", verdict ? verdict->call : ui_session_get_view(session)->selection);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "reduce", "-", "--passes", passes, "--llvm", version, "--select", id,
                            NULL);
    add_option(builder, "function", ir_function_name(result->module, result->input));
    add_option(builder, "output", path);
    if (ui_session_get_request(session)->opt)
        add_option(builder, "opt", ui_session_get_request(session)->opt);
    return g_strv_builder_end(builder);
}

static void reduce_to(GtkWidget *window, const char *path)
{
    UiSession *session = UI_WINDOW(window)->session;
    g_autoptr(GError) error = NULL;
    if (!ui_session_get_result(session))
        return;
    if (!input_check_output(path, INPUT_KIND_TEST, (const char *[]){ui_session_get_request(session)->path, NULL},
                            &error)) {
        ui_show_file_error(window, _("The Test Was Not Saved"), error);
        return;
    }
    Reduction reduction = {command_line(session, path), g_bytes_ref(ui_session_get_document(session)->text)};
    g_autoptr(GTask) task = g_task_new(window, NULL, on_reduced, NULL);
    g_task_set_task_data(task, g_memdup2(&reduction, sizeof reduction), reduction_free);
    g_task_run_in_thread(task, run);
}

static void reduce(G_GNUC_UNUSED GSimpleAction *action, GVariant *instruction, gpointer data)
{
    UiWindow *self = data;
    ui_session_select(self->session, (IrValueId)g_variant_get_int32(instruction));
    g_autofree char *folder = g_path_get_dirname(ui_session_get_request(self->session)->path);
    g_autofree char *path = g_build_filename(folder, "reduced.ll", NULL);
    ui_choose_save_path(GTK_WIDGET(self), _("Reduce to a Test"), path, reduce_to);
}

void ui_window_reduce_init(UiWindow *self)
{
    static const GActionEntry entry = {.name = "reduce", .activate = reduce, .parameter_type = "i"};
    g_action_map_add_action_entries(G_ACTION_MAP(self), &entry, 1, self);
}
