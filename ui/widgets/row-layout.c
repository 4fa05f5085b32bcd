// GtkBox's layout and GTK's centring each search for a width by wrapping the text again and again. This does neither.
#include "ui/widgets/row-layout.h"

enum { SPACING = 10 };

static int natural_width(GtkWidget *child)
{
    int natural = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &natural, NULL, NULL);
    return natural;
}

static int natural_height(GtkWidget *child, int width)
{
    int natural = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, NULL, &natural, NULL, NULL);
    return natural;
}

static int width_of_side_widgets(GtkWidget *box)
{
    int width = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child; child = gtk_widget_get_next_sibling(child))
        width += gtk_widget_get_hexpand(child) ? 0 : natural_width(child) + SPACING;
    return width;
}

static int child_width(GtkWidget *box, GtkWidget *child, int width)
{
    return gtk_widget_get_hexpand(child) && width >= 0 ? width - width_of_side_widgets(box) : natural_width(child);
}

static GtkSizeRequestMode request_mode(G_GNUC_UNUSED GtkWidget *box)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline)
{
    int size = orientation == GTK_ORIENTATION_HORIZONTAL ? -SPACING : 0;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child; child = gtk_widget_get_next_sibling(child)) {
        if (orientation == GTK_ORIENTATION_HORIZONTAL)
            size += natural_width(child) + SPACING;
        else
            size = MAX(size, natural_height(child, child_width(box, child, for_size)));
    }
    *minimum = *natural = size;
}

static void allocate(GtkWidget *box, int width, int height, G_GNUC_UNUSED int baseline)
{
    bool mirrored = gtk_widget_get_direction(box) == GTK_TEXT_DIR_RTL;
    int x = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child; child = gtk_widget_get_next_sibling(child)) {
        GtkAllocation place = {.width = child_width(box, child, width)};
        place.height = natural_height(child, place.width);
        place.x = mirrored ? width - x - place.width : x;
        place.y = (height - place.height) / 2;
        gtk_widget_size_allocate(child, &place, -1);
        x += place.width + SPACING;
    }
}

GtkWidget *ui_row_layout_new(GtkWidget *prefix, GtkWidget *body, GtkWidget *suffix)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_set_layout_manager(box, gtk_custom_layout_new(request_mode, measure, allocate));
    GtkWidget *children[] = {prefix, body, suffix};
    for (guint i = 0; i < G_N_ELEMENTS(children); i++) {
        if (!children[i])
            continue;
        gtk_widget_set_hexpand(children[i], children[i] == body);
        gtk_box_append(GTK_BOX(box), children[i]);
    }
    return box;
}
