// A line of chips that shows only whole ones. Arrows at its ends lead to those that do not fit.
#include "ui/canvas/chip-row.h"

#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

enum { SPACING = 4 };

typedef struct {
    GtkWidget *widget;
    UiChipGroup group;
} Chip;

typedef struct {
    guint start;
    guint end;
} Span;

struct _UiChipRow {
    GtkWidget parent;
    GtkWidget *back;
    GtkWidget *forward;
    GArray *chips;       // Chip
    GtkWidget *revealed; // a chip, or NULL
    Span shown;
};

G_DEFINE_FINAL_TYPE(UiChipRow, ui_chip_row, GTK_TYPE_WIDGET)

static Chip *chip_at(UiChipRow *self, guint index)
{
    return &g_array_index(self->chips, Chip, index);
}

static int natural_size(GtkWidget *child, GtkOrientation orientation)
{
    int natural = 0;
    gtk_widget_measure(child, orientation, -1, NULL, &natural, NULL, NULL);
    return natural;
}

static int room_for(GtkWidget *child)
{
    return natural_size(child, GTK_ORIENTATION_HORIZONTAL) + SPACING;
}

// With the arrows that it needs.
static int span_width(UiChipRow *self, Span span)
{
    int width = -SPACING + (span.start > 0 ? room_for(self->back) : 0) +
                (span.end < self->chips->len ? room_for(self->forward) : 0);
    for (guint i = span.start; i < span.end; i++)
        width += room_for(chip_at(self, i)->widget);
    return MAX(width, 0);
}

// As many as fit around the revealed chip, starting where they did before if they can.
static Span choose_span(UiChipRow *self, int width)
{
    guint count = self->chips->len;
    guint wanted = 0;
    for (guint i = 0; i < count; i++)
        wanted = chip_at(self, i)->widget == self->revealed ? i : wanted;
    Span span = {MIN(self->shown.start, wanted), MIN(wanted + 1, count)};
    // A chip's neighbour is the likeliest to be wanted next.
    while (span.start < wanted && span_width(self, (Span){span.start, MIN(span.end + 1, count)}) > width)
        span.start++;
    for (guint end = span.end; end <= count; end++)
        span.end = span_width(self, (Span){span.start, end}) <= width ? end : span.end;
    for (guint start = span.start; start-- > 0;)
        span.start = span_width(self, (Span){start, span.end}) <= width ? start : span.start;
    return span;
}

static void measure(GtkWidget *row, GtkOrientation orientation, G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline)
{
    UiChipRow *self = UI_CHIP_ROW(row);
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = *natural = room_for(self->back) + room_for(self->forward);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(row); child; child = gtk_widget_get_next_sibling(child))
        *minimum = *natural = MAX(*natural, natural_size(child, orientation));
}

static void place(GtkWidget *row, GtkWidget *child, bool shown, int *x)
{
    gtk_widget_set_child_visible(child, shown);
    if (!shown)
        return;
    int width = room_for(child) - SPACING;
    bool mirrored = gtk_widget_get_direction(row) == GTK_TEXT_DIR_RTL;
    GtkAllocation area = {mirrored ? gtk_widget_get_width(row) - *x - width : *x, 0, width, gtk_widget_get_height(row)};
    gtk_widget_size_allocate(child, &area, -1);
    *x += width + SPACING;
}

static void allocate(GtkWidget *row, int width, G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    UiChipRow *self = UI_CHIP_ROW(row);
    Span shown = self->shown = choose_span(self, width);
    int x = 0;
    place(row, self->back, shown.start > 0, &x);
    for (guint i = 0; i < self->chips->len; i++)
        place(row, chip_at(self, i)->widget, i >= shown.start && i < shown.end, &x);
    // At the very end, where it stays from click to click.
    x = width - room_for(self->forward) + SPACING;
    place(row, self->forward, shown.end < self->chips->len, &x);
}

void ui_chip_row_reveal(UiChipRow *self, GtkWidget *chip)
{
    if (chip == self->revealed)
        return;
    self->revealed = chip;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void on_arrow_clicked(UiChipRow *self, GtkWidget *arrow)
{
    guint next = arrow == self->back ? self->shown.start - 1 : self->shown.end;
    if (next < self->chips->len)
        ui_chip_row_reveal(self, chip_at(self, next)->widget);
}

void ui_chip_row_append(UiChipRow *self, UiChipGroup group, GtkWidget *chip)
{
    guint index = self->chips->len;
    while (index > 0 && chip_at(self, index - 1)->group > group)
        index--;
    gtk_widget_insert_after(chip, GTK_WIDGET(self), index > 0 ? chip_at(self, index - 1)->widget : self->back);
    g_array_insert_vals(self->chips, index, &(Chip){chip, group}, 1);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ui_chip_row_clear(UiChipRow *self, UiChipGroup group)
{
    for (guint i = self->chips->len; i-- > 0;) {
        Chip chip = *chip_at(self, i);
        if (chip.group != group)
            continue;
        if (chip.widget == gtk_widget_get_focus_child(GTK_WIDGET(self)))
            ui_release_focus(GTK_WIDGET(self));
        self->revealed = self->revealed == chip.widget ? NULL : self->revealed;
        g_array_remove_index(self->chips, i);
        gtk_widget_unparent(chip.widget);
        gtk_widget_queue_resize(GTK_WIDGET(self));
    }
}

static void ui_chip_row_dispose(GObject *object)
{
    g_array_set_size(UI_CHIP_ROW(object)->chips, 0);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(ui_chip_row_parent_class)->dispose(object);
}

static void ui_chip_row_finalize(GObject *object)
{
    g_array_unref(UI_CHIP_ROW(object)->chips);
    G_OBJECT_CLASS(ui_chip_row_parent_class)->finalize(object);
}

static void ui_chip_row_class_init(UiChipRowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_chip_row_dispose;
    G_OBJECT_CLASS(class)->finalize = ui_chip_row_finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = allocate;
}

static GtkWidget *add_arrow(UiChipRow *self, const char *icon, const char *label)
{
    GtkWidget *arrow = gtk_button_new_from_icon_name(icon);
    gtk_widget_set_css_classes(arrow, (const char *[]){"flat", "more-chips", NULL});
    ui_set_tooltip(arrow, label);
    ui_set_accessible_label(arrow, label);
    UI_CONNECT(arrow, "clicked", on_arrow_clicked, self);
    gtk_widget_set_parent(arrow, GTK_WIDGET(self));
    return arrow;
}

static void ui_chip_row_init(UiChipRow *self)
{
    self->chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    self->back = add_arrow(self, "pan-start-symbolic", _("Show Earlier Stages"));
    self->forward = add_arrow(self, "pan-end-symbolic", _("Show Later Stages"));
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
