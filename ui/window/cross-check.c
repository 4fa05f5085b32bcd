// Whether the user's compiler, or LLVM's own pass, gives the result on screen; a click shows the difference.
#include "ui/window/cross-check.h"

#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _UiCrossCheck {
    AdwBin parent;
    UiSession *session;
    GtkWidget *button;
    GtkLabel *headline;
    GtkLabel *meaning;
    GtkWidget *detail_scroller;
    GtkLabel *detail;
    bool compact;
};

G_DEFINE_FINAL_TYPE(UiCrossCheck, ui_cross_check, ADW_TYPE_BIN)

static const struct {
    const char *mark;
    const char *style;
    const char *meaning;
} outcomes[] = {
    [CHECK_CROSS_SAME] = {"✓", "success", N_("Its own passes ran on this same input, and gave the same IR.")},
    [CHECK_CROSS_DIFFERENT] =
        {"≠", "error",
         N_("The reasons shown may not be its reasons. Lines marked − are only in its result, and "
            "lines marked + only in arcscope's.")},
    [CHECK_CROSS_NOT_COMPARED] =
        {"?", "dim-label",
         N_("arcscope follows that version's rules, but holds only LLVM 22's own passes to compare with.")},
    [CHECK_CROSS_LLVM_FAILED] = {"!", "warning", N_("The result on screen could not be compared with LLVM's.")},
};

static void show(UiCrossCheck *self, const char *mark, const char *words, const char *style, const char *meaning)
{
    g_autofree char *headline = mark ? g_strjoin(" ", mark, words, NULL) : g_strdup(words);
    gtk_label_set_text(self->headline, !self->compact ? headline : mark ? mark : "…");
    gtk_label_set_width_chars(self->headline, self->compact ? 2 : 22);
    ui_set_tooltip(self->button, headline);
    gtk_widget_set_css_classes(GTK_WIDGET(self->headline), (const char *[]){style, NULL});
    // Bad news is longer, and must not widen the window.
    gtk_label_set_ellipsize(self->headline, g_str_equal(style, "success") ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    ui_set_accessible_label(self->button, headline);
    gtk_label_set_text(self->meaning, meaning);
}

static void refresh(UiCrossCheck *self)
{
    const Result *result = ui_session_get_result(self->session);
    const CheckCross *cross = ui_session_get_cross_check(self->session);
    if (!cross) {
        show(self, NULL, _("Comparing with LLVM 22…"), "dim-label",
             _("LLVM's own passes are running on this function."));
    } else if (result && result->reference) {
        // The comparison is of arcscope's result, which is not the one on screen.
        g_autofree char *headline = g_strdup_printf(_("Showing the result of %s"), result->optimizer);
        g_autofree char *meaning = g_strdup_printf(
            _("It differs from arcscope's result, of which the cross-check says: %s."), cross->headline);
        show(self, "≠", headline, "warning", meaning);
    } else {
        // A detail says that the function is at fault, and not the version.
        bool is_too_large = cross->outcome == CHECK_CROSS_NOT_COMPARED && *cross->detail;
        show(self, outcomes[cross->outcome].mark, cross->headline, outcomes[cross->outcome].style,
             _(outcomes[is_too_large ? CHECK_CROSS_LLVM_FAILED : cross->outcome].meaning));
    }
    gtk_label_set_text(self->detail, cross ? cross->detail : "");
    gtk_widget_set_visible(self->detail_scroller, cross && *cross->detail);
    gtk_widget_set_visible(GTK_WIDGET(self), result && result->input->info.invalid == IR_NO_TEXT);
}

void ui_cross_check_set_compact(UiCrossCheck *self, bool compact)
{
    self->compact = compact;
    refresh(self);
}

static void ui_cross_check_class_init(UiCrossCheckClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("window/cross-check.ui"));
    gtk_widget_class_bind_template_child(widget, UiCrossCheck, button);
    gtk_widget_class_bind_template_child(widget, UiCrossCheck, headline);
    gtk_widget_class_bind_template_child(widget, UiCrossCheck, meaning);
    gtk_widget_class_bind_template_child(widget, UiCrossCheck, detail_scroller);
    gtk_widget_class_bind_template_child(widget, UiCrossCheck, detail);
}

static void ui_cross_check_init(UiCrossCheck *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ui_cross_check_new(UiSession *session)
{
    UiCrossCheck *self = g_object_new(UI_TYPE_CROSS_CHECK, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::cross-check", refresh, self);
    return GTK_WIDGET(self);
}
