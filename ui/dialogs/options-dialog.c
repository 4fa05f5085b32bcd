// A dialog for clang and its flags, the preparing pipeline, the passes and another optimizer.
#include "ui/dialogs/options-dialog.h"

#include "ui/model/settings.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

struct _UiOptionsDialog {
    AdwWindow parent;
    GtkEditable *clang;
    GtkEditable *flags;
    GtkEditable *prepare;
    GtkEditable *passes;
    GtkDropDown *version; // lists each ArcVersion in order
    GtkEditable *opt;
    GtkEditable *against;
    GtkLabel *problem;
    UiLoadRequest *request;
    UiOptionsApply apply;
};

G_DEFINE_FINAL_TYPE(UiOptionsDialog, ui_options_dialog, ADW_TYPE_WINDOW)

static char *join_flags(GStrv flags)
{
    GString *line = g_string_new(NULL);
    for (char **flag = flags; flag && *flag; flag++) {
        bool plain = **flag && **flag != '#' && !strpbrk(*flag, " \t\n'\"\\");
        g_autofree char *quoted = plain ? g_strdup(*flag) : g_shell_quote(*flag);
        g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted);
    }
    return g_string_free(line, FALSE);
}

static char *trimmed(GtkEditable *entry)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(entry)));
}

static void fill(GtkEditable *entry, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    gtk_editable_set_text(entry, valid);
}

static void apply(UiOptionsDialog *self)
{
    g_autofree char *line = trimmed(self->flags);
    g_autofree char *prepare = trimmed(self->prepare);
    g_autofree char *passes = trimmed(self->passes);
    g_autofree char *opt = trimmed(self->opt);
    g_autofree char *against = trimmed(self->against);
    g_auto(GStrv) flags = NULL;
    g_autoptr(GError) error = NULL;
    UiLoadRequest request = *self->request;
    if ((*line && !g_shell_parse_argv(line, NULL, &flags, &error)) ||
        !arc_pipeline_parse(passes, &request.pipeline, &error)) {
        ui_label_show(self->problem, error->message);
        return;
    }
    ArcVersion version = gtk_drop_down_get_selected(self->version);
    request.version_chosen |= version != request.pipeline.version;
    request.pipeline.version = version;
    g_autofree char *clang = trimmed(self->clang);
    if (!g_str_equal(clang, request.clang)) {
        g_autoptr(GSettings) settings = ui_settings_new();
        g_settings_set_string(settings, "clang", clang);
    }
    request.clang = clang;
    request.clang_flags = flags;
    request.prepare = *prepare ? prepare : NULL;
    request.opt = *opt ? opt : NULL;
    if (g_strcmp0(against, request.against) != 0)
        request.against_contents = NULL;
    request.against = *against ? against : NULL;
    self->apply(&request, gtk_window_get_transient_for(GTK_WINDOW(self)));
    gtk_window_close(GTK_WINDOW(self));
}

static void ui_options_dialog_finalize(GObject *object)
{
    ui_load_request_free(UI_OPTIONS_DIALOG(object)->request);
    G_OBJECT_CLASS(ui_options_dialog_parent_class)->finalize(object);
}

static void ui_options_dialog_class_init(UiOptionsDialogClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_options_dialog_finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("dialogs/options-dialog.ui"));
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, clang);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, flags);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, prepare);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, passes);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, version);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, opt);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, against);
    gtk_widget_class_bind_template_child(widget, UiOptionsDialog, problem);
    gtk_widget_class_bind_template_callback(widget, apply);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ui_options_dialog_init(UiOptionsDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; i < ARC_N_VERSIONS; i++)
        gtk_string_list_take(names, g_strdup_printf("LLVM %u", arc_version_number(i)));
    gtk_drop_down_set_model(self->version, G_LIST_MODEL(names));
}

GtkWindow *ui_options_dialog_new(GtkWindow *parent, const UiLoadRequest *request, UiOptionsApply on_apply)
{
    UiOptionsDialog *self = g_object_new(UI_TYPE_OPTIONS_DIALOG, "transient-for", parent, NULL);
    self->request = ui_load_request_copy(request);
    self->apply = on_apply;
    g_autofree char *flags = join_flags(request->clang_flags);
    g_autofree char *passes = arc_pipeline_to_string(&request->pipeline);
    if (!self->request->clang)
        self->request->clang = ui_settings_dup_clang();
    fill(self->clang, self->request->clang);
    fill(self->flags, flags);
    fill(self->prepare, request->prepare);
    fill(self->passes, passes);
    fill(self->opt, request->opt);
    fill(self->against, request->against);
    gtk_drop_down_set_selected(self->version, request->pipeline.version);
    gtk_widget_grab_focus(GTK_WIDGET(input_is_source(request->path) ? self->flags : self->prepare));
    return GTK_WINDOW(self);
}
