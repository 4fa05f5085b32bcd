// The window's pages and panes: which are shown, and how large they were last time.
#include "ui/window/window-private.h"

#include "ui/panes/diff-pane.h"
#include "ui/panes/preparation-pane.h"
#include "ui/panes/source-pane.h"
#include "ui/widgets/helpers.h"
#include "ui/window/welcome.h"

enum { SHORT_HEIGHT = 800 };

bool ui_window_has_edits(UiWindow *self)
{
    return self->editor && ui_editor_is_modified(self->editor);
}

UiEditor *ui_window_ensure_editor(UiWindow *self)
{
    if (!self->editor) {
        self->editor = UI_EDITOR(ui_editor_new(self->session));
        gtk_widget_hide(GTK_WIDGET(self->editor));
        gtk_stack_add_named(self->panes, GTK_WIDGET(self->editor), "edit");
        UI_CONNECT(self->editor, "notify::modified", ui_window_update_title, self);
    }
    return self->editor;
}

// Each pane is made when it is first shown, which keeps the window's start short.
static void ensure_pane(UiWindow *self, const char *name)
{
    if (gtk_stack_get_child_by_name(self->panes, name))
        return;
    if (g_str_equal(name, "edit"))
        ui_window_ensure_editor(self);
    else if (g_str_equal(name, "source"))
        gtk_stack_add_named(self->panes, ui_source_pane_new(self->session), name);
    else if (g_str_equal(name, "preparation"))
        gtk_stack_add_named(self->panes, ui_preparation_pane_new(self->session), name);
    else
        gtk_stack_add_named(self->panes, ui_diff_pane_new(self->session), name);
}

// Also hides the stack's other children, which a screen reader would otherwise still list.
static void show_only(GtkStack *stack, const char *name)
{
    GtkWidget *chosen = gtk_stack_get_child_by_name(stack, name);
    if (chosen != gtk_stack_get_visible_child(stack))
        ui_release_focus(GTK_WIDGET(stack));
    gtk_widget_show(chosen);
    gtk_stack_set_visible_child(stack, chosen);
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(stack)); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_widget_set_visible(child, child == chosen);
}

static int length_of(GtkPaned *split)
{
    return gtk_widget_get_size(GTK_WIDGET(split), gtk_orientable_get_orientation(GTK_ORIENTABLE(split)));
}

static const char *key_of(UiWindow *self, GtkPaned *split)
{
    return split == self->pane_split ? "pane-height" : "inspector-width";
}

// In a narrow window the inspector is as narrow as it can be, and that width is not remembered.
static bool is_squeezed(UiWindow *self, GtkPaned *split)
{
    return split == self->inspector_split && self->width == UI_WIDTH_NARROW;
}

// GtkPaned's position is the size of its start child, but the settings keep that of its end child.
static void restore_split(UiWindow *self, G_GNUC_UNUSED GParamSpec *property, GtkPaned *split)
{
    if (length_of(split) == 0)
        return;
    g_signal_handlers_disconnect_by_func(split, restore_split, self);
    if (is_squeezed(self, split)) {
        gtk_paned_set_position(split, length_of(split));
        return;
    }
    // On a small screen, the default sizes would leave the graph too little.
    g_autoptr(GVariant) chosen = g_settings_get_user_value(self->settings, key_of(self, split));
    int size = MIN(g_settings_get_int(self->settings, key_of(self, split)), length_of(split) * (chosen ? 7 : 3) / 10);
    gtk_paned_set_position(split, length_of(split) - size);
}

static void remember_split(UiWindow *self, GtkPaned *split)
{
    if (length_of(split) > 0 && !is_squeezed(self, split) && gtk_widget_get_visible(gtk_paned_get_end_child(split)))
        g_settings_set_int(self->settings, key_of(self, split), length_of(split) - gtk_paned_get_position(split));
}

void ui_window_panes_fit_inspector(UiWindow *self)
{
    restore_split(self, NULL, self->inspector_split);
}

static void fill_pane(gpointer window)
{
    UiWindow *self = window;
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), "pane");
    const char *name = g_variant_get_string(state, NULL);
    if (g_str_equal(name, "none"))
        return;
    ensure_pane(self, name);
    show_only(self->panes, name);
}

static void show_pane(UiWindow *self, const char *name)
{
    bool shown = !g_str_equal(name, "none");
    remember_split(self, self->pane_split);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "pane")),
                              g_variant_new_string(name));
    // The first graph does not wait for the pane below it.
    if (gtk_widget_get_realized(GTK_WIDGET(self->pane_split)))
        fill_pane(self);
    else
        ui_after_frame(self, fill_pane);
    if (shown && !gtk_widget_get_visible(GTK_WIDGET(self->panes)))
        restore_split(self, NULL, self->pane_split);
    gtk_widget_set_visible(GTK_WIDGET(self->panes), shown);
}

static bool pane_applies(UiWindow *self, const char *name)
{
    const InputDocument *document = ui_session_get_document(self->session);
    return document && (document->unprepared || !g_str_equal(name, "preparation"));
}

// The first text in a pane takes the keyboard.
static bool focus_text(GtkWidget *widget)
{
    if (GTK_IS_TEXT_VIEW(widget))
        return gtk_widget_grab_focus(widget);
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !focus_text(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

// Choosing the pane that is shown hides it.
static void choose_pane(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    UiWindow *self = data;
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    const char *name = g_variant_equal(state, parameter) ? "none" : g_variant_get_string(parameter, NULL);
    if (!pane_applies(self, name))
        return;
    g_settings_set_string(self->settings, "pane", name);
    show_pane(self, name);
    if (!g_str_equal(name, "none") && gtk_stack_get_visible_child(self->panes))
        focus_text(gtk_stack_get_visible_child(self->panes));
}

static void search_functions(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    UiWindow *self = data;
    gtk_widget_show(GTK_WIDGET(self->sidebar));
    ui_function_list_start_search(self->functions);
}

static void show_page(UiWindow *self)
{
    bool open = ui_session_get_document(self->session) != NULL;
    const char *page = gtk_stack_get_visible_child_name(self->pages);
    if (!open && ui_project_get_request(self->project)) {
        if (!gtk_stack_get_child_by_name(self->pages, "project"))
            gtk_stack_add_named(self->pages, ui_window_project_page_new(self), "project");
        show_only(self->pages, "project");
        return;
    }
    // The welcome page does not flash by on the way to the first document.
    if (!open && ui_session_is_opening(self->session) && !g_str_equal(page, "workbench"))
        return;
    if (!open && !gtk_stack_get_child_by_name(self->pages, "welcome"))
        gtk_stack_add_named(self->pages, ui_welcome_new(self->settings), "welcome");
    show_only(self->pages, open ? "workbench" : "welcome");
}

static void on_document_changed(UiWindow *self)
{
    // Until the user chooses a pane, a short window gives its height to the graph.
    int height;
    gtk_window_get_default_size(GTK_WINDOW(self), &(int){0}, &height);
    g_autoptr(GVariant) chosen = g_settings_get_user_value(self->settings, "pane");
    g_autofree char *wanted =
        chosen || height >= SHORT_HEIGHT ? g_settings_get_string(self->settings, "pane") : g_strdup("none");
    gtk_widget_set_visible(self->preparation_button, pane_applies(self, "preparation"));
    if (ui_session_get_document(self->session))
        show_pane(self, pane_applies(self, wanted) ? wanted : "diff");
    show_page(self);
}

void ui_window_panes_remember(UiWindow *self)
{
    int width;
    int height;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set(self->settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(self->settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    if (gtk_widget_get_visible(GTK_WIDGET(self->sidebar)))
        g_settings_set_int(self->settings, "sidebar-width", gtk_paned_get_position(self->sidebar_split));
    remember_split(self, self->pane_split);
    remember_split(self, self->inspector_split);
}

static void restore_size(UiWindow *self)
{
    int width;
    int height;
    g_settings_get(self->settings, "window-size", "(ii)", &width, &height);
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {.width = width, .height = height};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    gtk_window_set_default_size(GTK_WINDOW(self), MIN(width, screen.width), MIN(height, screen.height));
    if (g_settings_get_boolean(self->settings, "maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
    gtk_paned_set_position(self->sidebar_split, g_settings_get_int(self->settings, "sidebar-width"));
    UI_CONNECT(self->pane_split, "notify::max-position", restore_split, self);
    UI_CONNECT(self->inspector_split, "notify::max-position", restore_split, self);
}

// Measuring loads the fonts, which would otherwise be done between the end of the load and the first graph.
static void preload_fonts(gpointer window)
{
    UiWindow *self = window;
    if (ui_session_is_opening(self->session))
        gtk_widget_measure(GTK_WIDGET(self->sidebar_split), GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL, NULL);
}

void ui_window_panes_init(UiWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "pane", .parameter_type = "s", .state = "'none'", .activate = choose_pane},
        {.name = "search-functions", .activate = search_functions},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    restore_size(self);
    UI_CONNECT(self->session, "notify::document", on_document_changed, self);
    UI_CONNECT(self->session, "notify::busy", show_page, self);
    UI_CONNECT(self->project, "notify::hotspots", show_page, self);
    on_document_changed(self);
    ui_after_frame(self, preload_fonts);
}
