// arcscope-window: the program that `arcscope` hands over to when it is given no command.
#include "ui/window/window.h"
#include "app/options.h"
#include "core/base/process.h"
#include "core/base/terminal.h"
#include "core/export/deck/deck.h"
#include "core/input/file.h"
#include "core/project/sources.h"
#include "ui/window/application.h"

#include <libintl.h>
#include <locale.h>
#include <signal.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    UiSession *session;
    UiWindow *window;
    const char *deck;       // a path, or NULL
    UiLoadRequest *project; // or NULL
    gboolean present;
} Launch;

static void on_opened(GObject *session, GAsyncResult *result, gpointer data)
{
    const Launch *launch = data;
    if (ui_session_open_finish(UI_SESSION(session), result) && launch->present)
        g_action_group_activate_action(G_ACTION_GROUP(launch->window), "present", NULL);
}

static void on_activate(GtkApplication *application, Launch *launch)
{
    launch->window = ui_window_new(application, launch->session);
    gtk_window_present(GTK_WINDOW(launch->window));
    if (launch->project)
        ui_window_open_project(launch->window, launch->project);
    if (launch->deck)
        ui_window_open(launch->window, launch->deck, launch->present);
    // Not in front of an audience.
    if (!launch->present)
        ui_window_offer_recovery(launch->window);
}

static bool parse_selection(const char *text, IrValueId *selection, GError **error)
{
    guint64 id = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT32, &id, NULL)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--select: %s is not an ID, which is an instruction's position counted from 0", text);
        return false;
    }
    *selection = text ? (IrValueId)id : IR_NO_VALUE;
    return true;
}

// The load runs while GTK starts.
static bool start_loading(Launch *launch, const AppOptions *options, IrValueId selection, GError **error)
{
    char *path = options->files[0];
    if (!path || deck_has_extension(path)) {
        launch->deck = path;
        return true;
    }
    bool piped = g_str_equal(path, "-");
    g_autoptr(GBytes) contents = piped ? input_read_file(path, "<stdin>", error) : NULL;
    if (piped && !contents)
        return false;
    UiLoadRequest request = {
        .path = path,
        .contents = contents,
        .clang_flags = options->clang_flags,
        .prepare = options->prepare,
        .pipeline = options->pipeline,
        .version_chosen = options->version_chosen,
        .clang = options->clang,
        .against = options->against,
        .opt = options->opt,
        .database = options->database,
    };
    UiInitialView start = {options->function, selection, options->assumptions, options->ir_names};
    if (project_is_collection(path))
        launch->project = ui_load_request_copy(&request);
    else
        ui_session_open(launch->session, &request, &start, on_opened, launch);
    return true;
}

static bool run(char **arguments, GError **error)
{
    g_autoptr(UiSession) session = ui_session_new();
    Launch launch = {.session = session};
    g_autofree char *select = NULL;
    const GOptionEntry entries[] = {
        {"select", 0, 0, G_OPTION_ARG_FILENAME, &select, "Start with this instruction selected", "ID"},
        {"present", 0, 0, G_OPTION_ARG_NONE, &launch.present, "Start in presentation mode", NULL},
        G_OPTION_ENTRY_NULL,
    };
    AppCall call = {.usage = "[PATH]", .summary = "Open the window", .arguments = arguments + 1};
    g_auto(AppOptions) options = {0};
    IrValueId selection;
    if (!app_options_parse(&options, &call, APP_OPTIONAL_FILE, entries, error) ||
        !parse_selection(select, &selection, error) || !start_loading(&launch, &options, selection, error))
        return false;
    G_GNUC_UNUSED g_autoptr(UiLoadRequest) project = launch.project;
    if (!gtk_init_check()) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            "the window needs a display; commands such as explain and export need none");
        return false;
    }
    g_autoptr(GtkApplication) application = ui_application_new();
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &launch);
    g_application_run(G_APPLICATION(application), 0, NULL);
    return true;
}

int main(G_GNUC_UNUSED int count, char **arguments)
{
    setlocale(LC_ALL, "");
    g_autofree char *translations = base_sibling_program(LOCALE_DIR);
    bindtextdomain("arcscope", translations);
    bind_textdomain_codeset("arcscope", "UTF-8");
    textdomain("arcscope");
    g_set_prgname("arcscope");
    base_escape_standard_error();
    // A write beyond a file size limit then fails with a message, as one to a full disk does.
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each heap keeps the memory of a closed document, and left to itself glibc gives every thread its own.
    mallopt(M_ARENA_MAX, 4);
#endif
    g_autoptr(GError) error = NULL;
    if (run(arguments, &error))
        return APP_SUCCESS;
    g_printerr("arcscope: %s\nTry 'arcscope --help'.\n", error->message);
    return APP_FAILURE;
}
