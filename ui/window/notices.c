// The bars above the graph: a load's notices, or why it failed.
#include "ui/window/notices.h"

#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

enum { MAX_TEXT_HEIGHT = 110 };

struct _UiNotices {
    AdwBin parent;
    UiSession *session;
    GtkBox *rows;
    char *path;      // of the document whose notices these are
    guint dismissed; // a bit for each InputNoticeKind
    bool conflict;
};

G_DEFINE_FINAL_TYPE(UiNotices, ui_notices, ADW_TYPE_BIN)

// `verbatim` uses a monospace font, so that a compiler's carets line up.
static GtkBox *add_row(UiNotices *self, const char *style, const char *icon, const char *text, bool verbatim)
{
    g_autofree char *valid = g_strchomp(g_utf8_make_valid(text, -1));
    GtkWidget *label = ui_wrapping_label_new(valid, verbatim ? "code" : NULL);
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hexpand", TRUE, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", MAX_TEXT_HEIGHT, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT,
                                  "css-classes", (const char *[]){"notice", style, NULL}, NULL);
    gtk_box_append(GTK_BOX(row), gtk_image_new_from_icon_name(icon));
    gtk_box_append(GTK_BOX(row), scroller);
    gtk_box_append(self->rows, row);
    return GTK_BOX(row);
}

static GtkWidget *add_button(GtkBox *row, const char *label, const char *action, GVariant *target)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "small");
    gtk_box_append(row, button);
    return button;
}

static void add_close_button(GtkBox *row, const char *action, GVariant *target)
{
    GtkWidget *button = add_button(row, "", action, target);
    gtk_button_set_icon_name(GTK_BUTTON(button), "window-close-symbolic");
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_tooltip_text(button, _("Dismiss"));
    ui_set_accessible_label(button, _("Dismiss"));
}

static void add_failure(UiNotices *self, const UiFailure *failure)
{
    InputRequest input = ui_load_request_to_input(failure->request);
    guint line;
    guint column;
    // The editor shows these, without moving the graph at each keystroke.
    if (failure->reload && ui_load_request_has_text(failure->request) &&
        input_error_place(failure->error, &input, &line, &column))
        return;
    GtkBox *row = add_row(self, "failure", "dialog-error-symbolic", failure->error->message, true);
    if (input_is_source(input.path) || input.prepare || input.opt || input.against)
        add_button(row, _("Options…"), "win.options", NULL);
    add_close_button(row, "notices.dismiss-failure", NULL);
}

static void add_notice(UiNotices *self, const InputNotice *notice)
{
    GtkBox *row = add_row(self, "information", "dialog-information-symbolic", notice->message,
                          notice->kind == INPUT_NOTICE_CLANG);
    if (notice->pipeline) {
        GtkWidget *button = add_button(row, _("Prepare"), "win.prepare", g_variant_new_string(notice->pipeline));
        gtk_widget_set_tooltip_text(button, notice->pipeline);
    }
    add_close_button(row, "notices.dismiss", g_variant_new_uint32(notice->kind));
}

static void refresh(UiNotices *self)
{
    ui_box_clear(self->rows);
    const UiFailure *failure = ui_session_get_failure(self->session);
    if (failure)
        add_failure(self, failure);
    if (self->conflict) {
        GtkBox *row = add_row(self, "conflict", "dialog-warning-symbolic",
                              _("The file has changed on disk. Your unsaved edits are still here."), false);
        add_button(row, _("Reload…"), "win.reload", NULL);
    }
    // One of each kind: the function list has every verifier message.
    const InputDocument *document = ui_session_get_document(self->session);
    guint skipped = self->dismissed;
    for (guint i = 0; document && i < document->notices->len; i++) {
        const InputNotice *notice = document->notices->pdata[i];
        if (!(skipped & 1U << notice->kind))
            add_notice(self, notice);
        skipped |= notice->kind == INPUT_NOTICE_INVALID_FUNCTION ? 1U << notice->kind : 0;
    }
}

void ui_notices_set_conflict(UiNotices *self, bool conflict)
{
    if (conflict == self->conflict)
        return;
    self->conflict = conflict;
    refresh(self);
}

static void on_document_changed(UiNotices *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    if (!request || g_strcmp0(request->path, self->path) != 0)
        self->dismissed = 0;
    g_free(self->path);
    self->path = request ? g_strdup(request->path) : NULL;
    refresh(self);
}

static void dismiss(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *kind)
{
    UI_NOTICES(widget)->dismissed |= 1U << g_variant_get_uint32(kind);
    refresh(UI_NOTICES(widget));
}

static void dismiss_failure(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    ui_session_dismiss_failure(UI_NOTICES(widget)->session);
}

static void ui_notices_finalize(GObject *object)
{
    g_free(UI_NOTICES(object)->path);
    G_OBJECT_CLASS(ui_notices_parent_class)->finalize(object);
}

static void ui_notices_class_init(UiNoticesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_notices_finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "notices.dismiss", "u", dismiss);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "notices.dismiss-failure", NULL, dismiss_failure);
}

static void ui_notices_init(UiNotices *self)
{
    self->rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->rows));
}

GtkWidget *ui_notices_new(UiSession *session)
{
    UiNotices *self = g_object_new(UI_TYPE_NOTICES, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::document", on_document_changed, self);
    UI_CONNECT(session, "notify::failure", refresh, self);
    return GTK_WIDGET(self);
}
