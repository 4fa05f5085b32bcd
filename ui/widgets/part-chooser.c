// Check boxes for a page's parts, ticked where the part is shown.
#include "ui/widgets/part-chooser.h"

#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

static const struct {
    ExportParts part;
    const char *label;
    bool needs_graph;
} PARTS[] = {
    {EXPORT_PART_TITLE, N_("Title"), false},        {EXPORT_PART_LEGEND, N_("Legend"), false},
    {EXPORT_PART_RATIONALE, N_("Rationale"), true}, {EXPORT_PART_PLOT, N_("Plot"), true},
    {EXPORT_PART_TOP_DOWN, N_("Top-down"), true},   {EXPORT_PART_BOTTOM_UP, N_("Bottom-up"), true},
};

struct _UiPartChooser {
    GtkGrid parent;
    GtkCheckButton *checks[G_N_ELEMENTS(PARTS)];
};

G_DEFINE_FINAL_TYPE(UiPartChooser, ui_part_chooser, GTK_TYPE_GRID)

void ui_part_chooser_set(UiPartChooser *self, ExportPageKind kind, ExportParts hidden)
{
    for (guint i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        gtk_check_button_set_active(self->checks[i], !(hidden & PARTS[i].part));
        gtk_widget_set_visible(GTK_WIDGET(self->checks[i]), !PARTS[i].needs_graph || export_page_has_graph(kind));
    }
}

ExportParts ui_part_chooser_get_hidden(UiPartChooser *self)
{
    ExportParts hidden = 0;
    for (guint i = 0; i < G_N_ELEMENTS(PARTS); i++)
        hidden |= gtk_check_button_get_active(self->checks[i]) ? 0 : PARTS[i].part;
    return hidden;
}

static void on_toggled(UiPartChooser *self)
{
    g_signal_emit_by_name(self, "changed");
}

static void ui_part_chooser_class_init(UiPartChooserClass *class G_GNUC_UNUSED)
{
    g_signal_new("changed", UI_TYPE_PART_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ui_part_chooser_init(UiPartChooser *self)
{
    gtk_grid_set_column_homogeneous(GTK_GRID(self), TRUE);
    for (int i = 0; i < (int)G_N_ELEMENTS(PARTS); i++) {
        self->checks[i] = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(PARTS[i].label), "active", TRUE, NULL);
        gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(self->checks[i]), i % 2, i / 2, 1, 1);
        UI_CONNECT(self->checks[i], "toggled", on_toggled, self);
    }
}
