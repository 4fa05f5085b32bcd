// Chips for the compiler's other passes that changed the function's ARC calls, each with its diff.
#include "ui/canvas/pass-chips.h"

#include "ui/widgets/code-view.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

enum { LABEL_CHARS = 32, DIFF_WIDTH = 820, DIFF_HEIGHT = 360 };

typedef struct {
    char *heading;
    char *diff;
} Details;

static void details_free(gpointer data)
{
    Details *details = data;
    g_free(details->heading);
    g_free(details->diff);
    g_free(details);
}

static void create_popover(GtkMenuButton *chip, gpointer data)
{
    const Details *details = data;
    if (gtk_menu_button_get_popover(chip))
        return;
    GtkWidget *view = g_object_new(GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "monospace", TRUE, NULL);
    ui_code_view_set_up(GTK_SOURCE_VIEW(view), "diff", "rgba(0,0,0,0)");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), details->diff, -1);
    ui_set_accessible_label(view, _("The pass's diff"));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(box), ui_wrapping_label_new(details->heading, NULL));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-width", DIFF_WIDTH,
                                              "min-content-height", DIFF_HEIGHT, NULL));
    gtk_menu_button_set_popover(chip, g_object_new(GTK_TYPE_POPOVER, "child", box, "position", GTK_POS_TOP, NULL));
}

static GtkWidget *chip_new(const char *label, const char *heading, const char *diff)
{
    GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "max-width-chars", LABEL_CHARS, NULL);
    GtkWidget *chip = g_object_new(GTK_TYPE_MENU_BUTTON, "child", text, "direction", GTK_ARROW_UP, NULL);
    gtk_widget_add_css_class(chip, "other-pass");
    ui_set_tooltip(chip, heading);
    ui_set_accessible_label(chip, label);
    Details details = {g_strdup(heading), g_strdup(diff)};
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(chip), create_popover, g_memdup2(&details, sizeof details),
                                          details_free);
    return chip;
}

// `callee` is NULL for the function's own passes.
static void add_change(UiChipRow *row, UiChipGroup group, const InputPassChange *change, const char *callee)
{
    g_autofree char *left = input_arc_counts_text(change->left);
    g_autofree char *pass =
        g_strndup(change->pass, strlen(change->pass) - (g_str_has_suffix(change->pass, "Pass") ? strlen("Pass") : 0));
    g_autofree char *label = callee ? g_strdup_printf(_("%s in %s"), pass, callee) : g_strdup(pass);
    g_autofree char *heading = callee ? g_strdup_printf(_("In %s, before it was inlined here, %s %s. Left there: %s."),
                                                        callee, change->pass, change->summary, left)
                                      : g_strdup_printf(_("%s %s. Left: %s."), change->pass, change->summary, left);
    ui_chip_row_append(row, group, chip_new(label, heading, change->diff));
}

static void fill(UiChipRow *row, G_GNUC_UNUSED GParamSpec *property, UiSession *session)
{
    ui_chip_row_clear(row, UI_CHIPS_EARLIER_PASSES);
    ui_chip_row_clear(row, UI_CHIPS_LATER_PASSES);
    const InputHistory *history = ui_session_get_pass_history(session);
    if (!history)
        return;
    // The innermost callees were optimized first.
    for (guint i = history->inlined->len; i-- > 0;) {
        const InputHistory *callee = history->inlined->pdata[i];
        g_autofree char *name = g_utf8_make_valid(callee->function + (*callee->function == '\1'), -1);
        for (guint k = 0; k < callee->changes->len; k++)
            add_change(row, UI_CHIPS_EARLIER_PASSES, &g_array_index(callee->changes, InputPassChange, k), name);
    }
    // The stages show the last run of objc-arc, so an earlier one is a chip like any other.
    for (guint i = 0; i < history->before_arc; i++)
        add_change(row, UI_CHIPS_EARLIER_PASSES, &g_array_index(history->changes, InputPassChange, i), NULL);
    for (guint i = history->after_arc; i < history->changes->len; i++)
        add_change(row, UI_CHIPS_LATER_PASSES, &g_array_index(history->changes, InputPassChange, i), NULL);
}

void ui_pass_chips_follow(UiSession *session, UiChipRow *row)
{
    UI_CONNECT(session, "notify::pass-history", fill, row);
    fill(row, NULL, session);
}
