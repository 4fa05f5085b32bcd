// Presents, exports or copies what the session shows.
#include "ui/window/window-private.h"

#include "core/explain/text/pretty-print.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/dialogs/export-job.h"
#include "ui/slides/presenter.h"
#include "ui/widgets/keys.h"

static GArray *current_page(UiSession *session)
{
    GArray *pages = export_pages_new();
    export_pages_add(pages, &(ExportPage){.result = ui_session_get_result(session),
                                          .view = *ui_session_get_view(session),
                                          .notes = ui_session_get_notes(session)});
    return pages;
}

static void present_story(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiWindow *self = data;
    g_autoptr(GArray) pages = current_page(self->session);
    g_autoptr(UiFigure) story = ui_figure_new(export_pages_nth(pages, 0), 1, UI_FIGURE_STORY);
    ui_present(GTK_WINDOW(self), story, 0);
}

static void present(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiWindow *self = data;
    gtk_widget_activate_action(GTK_WIDGET(self->slides),
                               ui_slides_is_empty(self->slides) ? "win.present-story" : "slides.present", NULL);
}

static void export(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiWindow *self = data;
    const Result *result = ui_session_get_result(self->session);
    g_autofree char *name = explain_function_name(result->module, result->id);
    g_autoptr(GArray) pages = current_page(self->session);
    ui_export_dialog_show(GTK_WINDOW(self), self->session, pages, UI_EXPORT_FIGURE, name);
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
    UiWindow *self = data;
    UiExportJob job = {.target = UI_EXPORT_COPY, .pages = current_page(self->session), .format = EXPORT_FORMAT_SVG};
    ui_export_start(&job, NULL, on_copied, g_object_ref(self->session));
}

static void add_slide(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiWindow *self = data;
    ui_slides_add(self->slides);
}

static const GActionEntry ACTIONS[] = {
    {.name = "present", .activate = present},     {.name = "present-story", .activate = present_story},
    {.name = "export", .activate = export},       {.name = "copy-figure", .activate = copy_figure},
    {.name = "add-slide", .activate = add_slide},
};

static const UiKey KEYS[] = {
    {"F5", "win.present"},
    {"<Shift>F5", "slides.present-from-here"},
    {"<Control>F5", "win.present-story"},
    {"F4", "slides.edit"},
    {"<Control>e", "win.export"},
    {"<Control><Shift>c", "win.copy-figure"},
    {"<Control>d", "win.add-slide"},
};

void ui_window_figures_init(UiWindow *self)
{
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    ui_keys_add(GTK_WIDGET(self->slides), GTK_SHORTCUT_SCOPE_GLOBAL, KEYS, G_N_ELEMENTS(KEYS));
}

void ui_window_offer_recovery(UiWindow *self)
{
    ui_slides_offer_recovery(self->slides);
}
