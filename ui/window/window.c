// The main window: puts the widgets in their places, and keeps its header in step with the session.
#include "ui/window/window-private.h"

#include "ui/canvas/canvas.h"
#include "ui/canvas/timeline-bar.h"
#include "ui/dialogs/glossary-window.h"
#include "ui/model/settings.h"
#include "ui/panes/call-list.h"
#include "ui/panes/inspector.h"
#include "ui/project/edit-views.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"
#include "ui/window/activity.h"
#include "ui/window/assumption-bar.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(UiWindow, ui_window, ADW_TYPE_APPLICATION_WINDOW)

void ui_window_enable(UiWindow *self, const char *action, bool enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

const UiLoadRequest *ui_window_shown_request(UiWindow *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    return request ? request : ui_project_get_request(self->project);
}

void ui_window_update_title(UiWindow *self)
{
    const UiLoadRequest *request = ui_window_shown_request(self);
    g_autofree char *name = request ? ui_load_request_name(request) : NULL;
    g_autofree char *file = request ? g_strconcat(ui_window_has_edits(self) ? "• " : "", name, NULL) : NULL;
    g_autofree char *title = g_strjoin(" – ", request ? file : "arcscope", request ? "arcscope" : NULL, NULL);
    g_autofree char *path = request ? g_filename_display_name(request->path) : NULL;
    ui_label_show(self->file_label, file);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->file_label), path);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void show_message(UiWindow *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

static void follow_style(UiWindow *self)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    bool dark = adw_style_manager_get_dark(style);
    ui_set_css_class(GTK_WIDGET(self), "high-contrast", adw_style_manager_get_high_contrast(style));
    if (adw_style_manager_get_high_contrast(style))
        ui_session_set_theme(self->session, dark ? GRAPH_THEME_CONTRAST_DARK : GRAPH_THEME_CONTRAST);
    else
        ui_session_set_theme(self->session, dark ? GRAPH_THEME_DARK : GRAPH_THEME_LIGHT);
}

static void go(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    ui_session_go(UI_WINDOW(data)->session,
                  g_str_equal(g_action_get_name(G_ACTION(action)), "back") ? UI_BACK : UI_FORWARD);
}

// Selects the next or the previous call, going round at the ends.
static void step_call(G_GNUC_UNUSED GSimpleAction *action, GVariant *direction, gpointer data)
{
    UiSession *session = UI_WINDOW(data)->session;
    const Result *result = ui_session_get_result(session);
    const ResultVerdict *verdict = ui_session_get_verdict(session);
    IrValueId from = verdict ? verdict->call : ui_session_get_view(session)->selection;
    guint count = result ? result_n_verdicts(result) : 0;
    if (count == 0 || result_n_calls(result) == 0)
        return;
    guint below = 0;
    while (below < count && result_nth_verdict(result, below)->call < from)
        below++;
    guint index = g_variant_get_int32(direction) == UI_BACK ? below + count - 1 : below + (verdict != NULL);
    while (result_nth_verdict(result, index % count)->marker)
        index += g_variant_get_int32(direction) == UI_BACK ? count - 1 : 1;
    IrValueId call = result_nth_verdict(result, index % count)->call;
    ui_session_select(session, call);
    ui_session_reveal(session, call);
}

static void cancel(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    ui_session_cancel(UI_WINDOW(data)->session);
}

static void show_glossary(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    gtk_window_present(ui_glossary_window_new(data));
}

static void show_shortcuts(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    g_autofree char *text = ui_keys_read_resource(UI_RESOURCE("dialogs/shortcuts.ui"));
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(text, -1);
    GtkWindow *shortcuts = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
    gtk_window_set_transient_for(shortcuts, data);
    gtk_window_present(shortcuts);
}

static void show_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    adw_show_about_window(
        data, "application-name", "arcscope", "application-icon", UI_APPLICATION_ID, "version", ARCSCOPE_VERSION,
        "comments", _("Shows why LLVM's Objective-C ARC optimizer removes, moves or keeps each retain and release."),
        NULL);
}

// Deferred, because drawing the icon loads an SVG library.
static void set_icon(G_GNUC_UNUSED gpointer window)
{
    gtk_window_set_default_icon_name(UI_APPLICATION_ID);
}

static void place_widgets(UiWindow *self)
{
    UiSession *session = self->session;
    self->functions = UI_FUNCTION_LIST(ui_function_list_new(session));
    self->cross_check = UI_CROSS_CHECK(ui_cross_check_new(session));
    self->notices = UI_NOTICES(ui_notices_new(session));
    self->slides = UI_SLIDES(ui_slides_new(session));
    GtkWidget *canvas = ui_canvas_new(session);
    GtkWidget *timeline = ui_timeline_bar_new(session);
    gtk_widget_set_vexpand(canvas, TRUE);
    ui_timeline_bar_set_end(UI_TIMELINE_BAR(timeline), self->pane_switcher);

    adw_bin_set_child(self->slides_place, GTK_WIDGET(self->slides));
    gtk_box_prepend(self->figure_buttons, GTK_WIDGET(self->cross_check));
    gtk_box_prepend(self->content, GTK_WIDGET(self->notices));
    gtk_overlay_add_overlay(self->overlay, ui_activity_new(session));
    gtk_box_append(self->sidebar, GTK_WIDGET(self->functions));
    gtk_box_append(self->sidebar, ui_call_list_new(session));
    gtk_box_append(self->centre, ui_assumption_bar_new(session));
    gtk_box_append(self->centre, ui_edit_bar_new(self->edits));
    gtk_box_append(self->centre, canvas);
    gtk_paned_set_end_child(self->inspector_split, ui_inspector_new(session, ui_edit_list_new(self->edits)));
    gtk_box_append(self->centre, timeline);
}

static void bind_to_session(UiWindow *self)
{
    static const char *const settable[] = {"mode", "exact"};
    for (guint i = 0; i < G_N_ELEMENTS(settable); i++) {
        g_autoptr(GPropertyAction) action = g_property_action_new(settable[i], self->session, settable[i]);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    static const struct {
        const char *action;
        const char *condition;
    } conditions[] = {
        {"back", "can-go-back"},
        {"forward", "can-go-forward"},
        {"cancel", "busy"},
        {"save-ir", "has-document"},
        {"save-as", "has-document"},
        {"prepare", "has-document"},
        {"search-functions", "has-document"},
        {"present-story", "has-function"},
        {"export", "has-function"},
        {"copy-figure", "has-function"},
        {"add-slide", "has-function"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(conditions); i++)
        g_object_bind_property(self->session, conditions[i].condition,
                               g_action_map_lookup_action(G_ACTION_MAP(self), conditions[i].action), "enabled",
                               G_BINDING_SYNC_CREATE);
    gpointer needing_function[] = {self->sidebar_button, self->function_label, self->history_buttons,
                                   self->view_buttons, self->figure_buttons};
    for (guint i = 0; i < G_N_ELEMENTS(needing_function); i++)
        g_object_bind_property(self->session, "has-function", needing_function[i], "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(self->session, "function-name", self->function_label, "label", G_BINDING_SYNC_CREATE);
}

static void ui_window_dispose(GObject *object)
{
    UiWindow *self = UI_WINDOW(object);
    ui_window_files_clear(self);
    g_object_run_dispose(G_OBJECT(self->edits));
    g_object_run_dispose(G_OBJECT(self->project));
    g_object_run_dispose(G_OBJECT(self->session));
    G_OBJECT_CLASS(ui_window_parent_class)->dispose(object);
}

static void ui_window_finalize(GObject *object)
{
    g_object_unref(UI_WINDOW(object)->edits);
    g_object_unref(UI_WINDOW(object)->project);
    g_object_unref(UI_WINDOW(object)->session);
    g_object_unref(UI_WINDOW(object)->settings);
    G_OBJECT_CLASS(ui_window_parent_class)->finalize(object);
}

static void ui_window_class_init(UiWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_window_dispose;
    G_OBJECT_CLASS(class)->finalize = ui_window_finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("window/window.ui"));
    gtk_widget_class_bind_template_child(widget, UiWindow, menu_button);
    gtk_widget_class_bind_template_child(widget, UiWindow, menu);
    gtk_widget_class_bind_template_child(widget, UiWindow, function_label);
    gtk_widget_class_bind_template_child(widget, UiWindow, file_label);
    gtk_widget_class_bind_template_child(widget, UiWindow, open_button);
    gtk_widget_class_bind_template_child(widget, UiWindow, project_button);
    gtk_widget_class_bind_template_child(widget, UiWindow, sidebar_button);
    gtk_widget_class_bind_template_child(widget, UiWindow, present_button);
    gtk_widget_class_bind_template_child(widget, UiWindow, history_buttons);
    gtk_widget_class_bind_template_child(widget, UiWindow, view_buttons);
    gtk_widget_class_bind_template_child(widget, UiWindow, figure_buttons);
    gtk_widget_class_bind_template_child(widget, UiWindow, slides_place);
    gtk_widget_class_bind_template_child(widget, UiWindow, toasts);
    gtk_widget_class_bind_template_child(widget, UiWindow, content);
    gtk_widget_class_bind_template_child(widget, UiWindow, overlay);
    gtk_widget_class_bind_template_child(widget, UiWindow, pages);
    gtk_widget_class_bind_template_child(widget, UiWindow, sidebar_split);
    gtk_widget_class_bind_template_child(widget, UiWindow, pane_split);
    gtk_widget_class_bind_template_child(widget, UiWindow, inspector_split);
    gtk_widget_class_bind_template_child(widget, UiWindow, sidebar);
    gtk_widget_class_bind_template_child(widget, UiWindow, centre);
    gtk_widget_class_bind_template_child(widget, UiWindow, panes);
    gtk_widget_class_bind_template_child(widget, UiWindow, pane_switcher);
    gtk_widget_class_bind_template_child(widget, UiWindow, preparation_button);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "win.cancel", NULL);
}

static void ui_window_init(UiWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "back", .activate = go},
        {.name = "forward", .activate = go},
        {.name = "step-call", .parameter_type = "i", .activate = step_call},
        {.name = "cancel", .activate = cancel},
        {.name = "glossary", .activate = show_glossary},
        {.name = "shortcuts", .activate = show_shortcuts},
        {.name = "about", .activate = show_about},
    };
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_set_menu(self->menu_button, self->menu);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    self->settings = ui_settings_new();
}

UiWindow *ui_window_new(GtkApplication *application, UiSession *session)
{
    UiWindow *self = g_object_new(UI_TYPE_WINDOW, "application", application, NULL);
    self->session = g_object_ref(session);
    self->project = ui_project_new();
    self->edits = ui_edits_new(session);
    place_widgets(self);
    ui_window_project_init(self);
    ui_window_figures_init(self);
    ui_window_reduce_init(self);
    ui_window_panes_init(self);
    ui_window_size_init(self);
    ui_window_files_init(self);

    bind_to_session(self);
    UI_CONNECT(session, "message", show_message, self);
    UI_CONNECT(adw_style_manager_get_default(), "notify::dark", follow_style, self);
    UI_CONNECT(adw_style_manager_get_default(), "notify::high-contrast", follow_style, self);
    follow_style(self);
    ui_after_frame(self, set_icon);
    return self;
}
