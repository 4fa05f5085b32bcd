// The page that shows while nothing is open: recent files and the examples.
#include "ui/window/welcome.h"

#include "core/base/process.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _UiWelcome {
    AdwBin parent;
    GSettings *settings;
    GtkWidget *recent_section;
    GtkFlowBox *recent;
    GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE(UiWelcome, ui_welcome, ADW_TYPE_BIN)

static void add_card(GtkFlowBox *box, const char *title, const char *note, const char *action, GVariant *target)
{
    GtkWidget *entry = ui_two_line_new(title, "heading", note);
    gtk_widget_set_valign(entry, GTK_ALIGN_START);
    for (GtkWidget *label = gtk_widget_get_first_child(entry); label; label = gtk_widget_get_next_sibling(label))
        gtk_label_set_max_width_chars(GTK_LABEL(label), 24);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", entry, "action-target", target, "action-name", action, NULL);
    gtk_widget_add_css_class(button, "card");
    ui_set_accessible_label(button, title);
    gtk_flow_box_append(box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL));
}

static void list_recent(UiWelcome *self)
{
    for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index(self->recent, 0));)
        gtk_flow_box_remove(self->recent, GTK_WIDGET(child));
    g_autoptr(GVariant) recent = g_settings_get_value(self->settings, "recent-files");
    g_autofree const char **paths = g_variant_get_bytestring_array(recent, NULL);
    for (const char **path = paths; *path; path++) {
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
            continue;
        g_autofree char *name = g_filename_display_basename(*path);
        g_autofree char *folder = g_path_get_dirname(*path);
        g_autofree char *place = g_filename_display_name(folder);
        add_card(self->recent, name, place, "win.open-path", g_variant_new_bytestring(*path));
    }
    gtk_widget_set_visible(self->recent_section, gtk_flow_box_get_child_at_index(self->recent, 0) != NULL);
}

static void list_examples(UiWelcome *self)
{
    g_autofree char *folder = base_sibling_program("examples");
    g_autofree char *index = g_build_filename(folder, "gallery.ini", NULL);
    g_autoptr(GKeyFile) gallery = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_file(gallery, index, G_KEY_FILE_NONE, &error))
        g_warning("%s: %s", index, error->message);
    g_autofree char *talk = g_build_filename(folder, "pairing.arcscope", NULL);
    add_card(self->examples, _("A talk: how ARC pairs retains and releases"),
             _("Slides to present with F5, or to make your own."), "win.open-path", g_variant_new_bytestring(talk));
    g_auto(GStrv) files = g_key_file_get_groups(gallery, NULL);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        g_autofree char *title = g_key_file_get_string(gallery, *file, "Title", NULL);
        g_autofree char *summary = g_key_file_get_string(gallery, *file, "Summary", NULL);
        g_autofree char *function = g_key_file_get_string(gallery, *file, "Function", NULL);
        int selection = g_key_file_get_integer(gallery, *file, "Select", NULL);
        add_card(self->examples, title, summary, "win.open-example",
                 g_variant_new("(^aysi)", path, function, selection));
    }
}

static void ui_welcome_class_init(UiWelcomeClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("window/welcome.ui"));
    gtk_widget_class_bind_template_child(widget, UiWelcome, recent_section);
    gtk_widget_class_bind_template_child(widget, UiWelcome, recent);
    gtk_widget_class_bind_template_child(widget, UiWelcome, examples);
    gtk_widget_class_bind_template_callback(widget, list_recent);
}

static void ui_welcome_init(UiWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    list_examples(self);
}

GtkWidget *ui_welcome_new(GSettings *settings)
{
    UiWelcome *self = g_object_new(UI_TYPE_WELCOME, NULL);
    self->settings = settings;
    return GTK_WIDGET(self);
}
