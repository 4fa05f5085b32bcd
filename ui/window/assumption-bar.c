// The active what-ifs, each with a button that undoes it.
#include "ui/window/assumption-bar.h"

#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _UiAssumptionBar {
    AdwBin parent;
    UiSession *session;
    GtkFlowBox *chips;
};

G_DEFINE_FINAL_TYPE(UiAssumptionBar, ui_assumption_bar, ADW_TYPE_BIN)

static GtkWidget *chip_new(const char *condition, guint index)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(content),
                   g_object_new(GTK_TYPE_LABEL, "label", condition, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("window-close-symbolic"));
    g_autofree char *name = g_strdup_printf(_("Undo: %s"), condition);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", name, "action-target",
                                     g_variant_new_uint32(index), "action-name", "assumptions.undo", NULL);
    ui_set_accessible_label(button, name);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, "halign", GTK_ALIGN_START, NULL);
}

static void refresh(UiAssumptionBar *self)
{
    ui_release_focus(GTK_WIDGET(self));
    for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index(self->chips, 0));)
        gtk_flow_box_remove(self->chips, GTK_WIDGET(child));
    const Result *result = ui_session_get_result(self->session);
    guint count = result ? result->assumptions->len : 0;
    for (guint i = 0; i < count; i++)
        gtk_flow_box_append(self->chips, chip_new(result->conditions->pdata[i], i));
    gtk_flow_box_set_max_children_per_line(self->chips, MAX(count, 1));
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

static void undo(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *index)
{
    UiSession *session = UI_ASSUMPTION_BAR(widget)->session;
    const GArray *active = ui_session_get_result(session)->assumptions;
    ui_session_toggle_assumption(session, g_array_index(active, ArcAssumption, g_variant_get_uint32(index)));
}

static void undo_all(UiAssumptionBar *self)
{
    ui_session_clear_assumptions(self->session);
}

static void ui_assumption_bar_class_init(UiAssumptionBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("window/assumption-bar.ui"));
    gtk_widget_class_bind_template_child(widget, UiAssumptionBar, chips);
    gtk_widget_class_bind_template_callback(widget, undo_all);
    gtk_widget_class_install_action(widget, "assumptions.undo", "u", undo);
}

static void ui_assumption_bar_init(UiAssumptionBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ui_assumption_bar_new(UiSession *session)
{
    UiAssumptionBar *self = g_object_new(UI_TYPE_ASSUMPTION_BAR, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::result", refresh, self);
    return GTK_WIDGET(self);
}
