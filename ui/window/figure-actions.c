// Presents, exports or copies what the session shows.
#include "ui/window/figure-actions.h"

#include "core/explain/text/pretty-print.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/dialogs/export-job.h"
#include "ui/slides/presenter.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

typedef struct {
    GtkWindow *window;
    UiSession *session;
    UiSlides *slides;
} Context;

static GArray *current_page(UiSession *session)
{
    GArray *pages = export_pages_new();
    export_pages_add(pages, &(ExportPage){ui_session_get_result(session), *ui_session_get_view(session), NULL,
                                          ui_session_get_alerts(session)});
    return pages;
}

static void present(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    const Context *context = data;
    g_autoptr(GArray) pages = current_page(context->session);
    ui_present(context->window, pages, UI_PRESENT_STORIES);
}

static void export(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    const Context *context = data;
    const Result *result = ui_session_get_result(context->session);
    g_autofree char *name = explain_function_name(result->module, result->id);
    g_autoptr(GArray) pages = current_page(context->session);
    ui_export_dialog_show(context->window, context->session, pages, UI_EXPORT_FIGURE, name);
}

static void on_copied(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSession) session = data;
    g_autoptr(GError) error = NULL;
    const UiExportJob *copied = ui_export_finish(result, &error);
    if (copied)
        gdk_clipboard_set_content(gdk_display_get_clipboard(gdk_display_get_default()), copied->content);
    g_autofree char *summary = copied ? ui_export_summary(copied) : g_strdup(error->message);
    ui_session_show_message(session, "%s", summary);
}

static void copy_figure(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    const Context *context = data;
    UiExportJob job = {.target = UI_EXPORT_COPY, .pages = current_page(context->session), .format = EXPORT_FORMAT_SVG};
    ui_export_start(&job, NULL, on_copied, g_object_ref(context->session));
}

static void add_slide(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    const Context *context = data;
    ui_slides_add(context->slides);
}

static const GActionEntry ACTIONS[] = {
    {.name = "present", .activate = present},
    {.name = "export", .activate = export},
    {.name = "copy-figure", .activate = copy_figure},
    {.name = "add-slide", .activate = add_slide},
};

static const UiKey KEYS[] = {
    {"F5", "win.present"},           {"<Shift>F5", "slides.present"},
    {"<Control>e", "win.export"},    {"<Control><Shift>c", "win.copy-figure"},
    {"<Control>d", "win.add-slide"},
};

static void enable_actions(GActionMap *window, UiSession *session)
{
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(window, ACTIONS[i].name)),
                                    ui_session_get_result(session) != NULL);
}

void ui_figure_actions_install(GtkApplicationWindow *window, UiSession *session, UiSlides *slides)
{
    Context *context = g_new(Context, 1);
    *context = (Context){GTK_WINDOW(window), session, slides};
    g_object_set_data_full(G_OBJECT(window), "talk", context, g_free);
    g_action_map_add_action_entries(G_ACTION_MAP(window), ACTIONS, G_N_ELEMENTS(ACTIONS), context);
    ui_keys_add(GTK_WIDGET(slides), GTK_SHORTCUT_SCOPE_GLOBAL, KEYS, G_N_ELEMENTS(KEYS));
    UI_CONNECT(session, "result-changed", enable_actions, window);
    enable_actions(G_ACTION_MAP(window), session);
}
