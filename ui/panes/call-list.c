// The ARC calls of the function on screen, and the choice of the pointer whose states the graph shows.
#include "ui/panes/call-list.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "ui/widgets/choices.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

// An item of the list. Its text is made when a row shows it.
G_DECLARE_FINAL_TYPE(UiCall, ui_call, UI, CALL, GObject)

struct _UiCall {
    GObject parent;
    Result *result;
    const ResultVerdict *verdict;
};

G_DEFINE_FINAL_TYPE(UiCall, ui_call, G_TYPE_OBJECT)

static void ui_call_finalize(GObject *object)
{
    result_unref(UI_CALL(object)->result);
    G_OBJECT_CLASS(ui_call_parent_class)->finalize(object);
}

static void ui_call_class_init(UiCallClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_call_finalize;
}

static void ui_call_init(G_GNUC_UNUSED UiCall *self)
{
}

struct _UiCallList {
    AdwBin parent;
    UiSession *session;
    GtkLabel *heading;
    GtkListView *list;
    GtkWidget *pointer_row;
    GtkDropDown *pointers;

    UiChoices *choices;
    GPtrArray *calls; // UiCall
    GArray *roots;    // IrValueId for each choice of pointer; the first is none
    bool following;   // the drop-down is being set from the session, not by the user
};

G_DEFINE_FINAL_TYPE(UiCallList, ui_call_list, ADW_TYPE_BIN)

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *call = ui_inscription_new("code");
    GtkWidget *fate = ui_inscription_new("note");
    gtk_widget_set_hexpand(call, TRUE);
    gtk_inscription_set_xalign(GTK_INSCRIPTION(fate), 1);
    gtk_box_append(GTK_BOX(box), call);
    gtk_box_append(GTK_BOX(box), fate);
    gtk_list_item_set_child(item, box);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    const Result *result = UI_CALL(gtk_list_item_get_item(item))->result;
    const ResultVerdict *verdict = UI_CALL(gtk_list_item_get_item(item))->verdict;
    const IrFunction *function = result->union_cfg;
    g_autofree char *call = explain_line_label(result, function, verdict->call);
    g_autofree char *block = explain_block_label(result, ir_value(function, verdict->call)->block);
    const char *fate = result_fate_name(verdict->fate);
    g_autofree char *whole = g_strdup_printf(_("%s in %s, %s"), call, block, fate);

    GtkWidget *box = gtk_list_item_get_child(item);
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_widget_get_first_child(box)), call);
    g_object_set(gtk_widget_get_last_child(box), "text", fate, "min-chars", (guint)strlen(fate) + 1, NULL);
    ui_set_tooltip(box, whole);
    ui_set_accessible_label(gtk_widget_get_parent(box), whole);
}

static void choose(UiCallList *self, UiCall *item)
{
    IrValueId call = item->verdict->call;
    ui_session_select(self->session, call);
    ui_session_reveal(self->session, call);
}

static void set_up_pointer(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                               "max-width-chars", 40, NULL));
}

static void bind_pointer(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static void on_pointer_chosen(UiCallList *self)
{
    if (self->following)
        return;
    GraphView view = *ui_session_get_view(self->session);
    view.pointer = g_array_index(self->roots, IrValueId, gtk_drop_down_get_selected(self->pointers));
    ui_session_set_view(self->session, &view);
}

static void list_pointers(UiCallList *self, const Result *result, guint n_calls)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Follow selection"), NULL});
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_array_set_size(self->roots, 1);
    for (guint i = 0; i < n_calls; i++) {
        IrValueId root = result_nth_verdict(result, i)->root;
        if (root == IR_NO_VALUE || !g_hash_table_add(seen, GINT_TO_POINTER(root)))
            continue;
        g_array_append_val(self->roots, root);
        gtk_string_list_take(names, explain_value_label(result, root));
    }
    self->following = true;
    gtk_drop_down_set_model(self->pointers, G_LIST_MODEL(names));
    self->following = false;
    gtk_widget_set_visible(self->pointer_row, self->roots->len > 1);
}

static void on_result_changed(UiCallList *self)
{
    Result *result = ui_session_get_result(self->session);
    guint count = result ? result_n_verdicts(result) : 0;
    g_autofree char *name = count ? explain_function_name(result->module, result->id) : NULL;
    g_autofree char *heading = count ? g_strdup_printf(_("Calls in %s"), name) : NULL;
    ui_label_show(self->heading, heading);
    g_ptr_array_set_size(self->calls, 0);
    for (guint i = 0; i < count; i++) {
        if (result_nth_verdict(result, i)->marker)
            continue;
        UiCall *call = g_object_new(ui_call_get_type(), NULL);
        call->result = result_ref(result);
        call->verdict = result_nth_verdict(result, i);
        g_ptr_array_add(self->calls, call);
    }
    ui_choices_set_items(self->choices, self->calls);
    list_pointers(self, result, count);
}

static void follow_selection(gpointer list)
{
    UiCallList *self = list;
    const ResultVerdict *verdict = ui_session_get_verdict(self->session);
    UiCall *selected = NULL;
    for (guint i = 0; verdict && !selected && i < self->calls->len; i++) {
        UiCall *call = self->calls->pdata[i];
        selected = call->verdict->call == verdict->call ? call : NULL;
    }
    ui_choices_select(self->choices, selected);
}

// The graph and the inspector are painted first.
static void on_selection_changed(UiCallList *self)
{
    ui_after_frame(self, follow_selection);
}

static void on_view_changed(UiCallList *self)
{
    IrValueId pointer = ui_session_get_view(self->session)->pointer;
    guint position = self->roots->len - 1;
    while (position > 0 && g_array_index(self->roots, IrValueId, position) != pointer)
        position--;
    self->following = true;
    gtk_drop_down_set_selected(self->pointers, position);
    self->following = false;
}

static void ui_call_list_finalize(GObject *object)
{
    g_array_unref(UI_CALL_LIST(object)->roots);
    g_ptr_array_unref(UI_CALL_LIST(object)->calls);
    G_OBJECT_CLASS(ui_call_list_parent_class)->finalize(object);
}

static void ui_call_list_class_init(UiCallListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_call_list_finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCE("panes/call-list.ui"));
    gtk_widget_class_bind_template_child(widget, UiCallList, heading);
    gtk_widget_class_bind_template_child(widget, UiCallList, list);
    gtk_widget_class_bind_template_child(widget, UiCallList, pointer_row);
    gtk_widget_class_bind_template_child(widget, UiCallList, pointers);
    gtk_widget_class_bind_template_callback(widget, set_up_row);
    gtk_widget_class_bind_template_callback(widget, bind_row);
    gtk_widget_class_bind_template_callback(widget, set_up_pointer);
    gtk_widget_class_bind_template_callback(widget, bind_pointer);
    gtk_widget_class_bind_template_callback(widget, on_pointer_chosen);
}

static void ui_call_list_init(UiCallList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->calls = g_ptr_array_new_with_free_func(g_object_unref);
    self->choices = ui_choices_attach(self->list, NULL, NULL);
    UI_CONNECT(self->choices, "chosen", choose, self);
    self->roots = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_vals(self->roots, &(IrValueId){IR_NO_VALUE}, 1);
}

GtkWidget *ui_call_list_new(UiSession *session)
{
    UiCallList *self = g_object_new(UI_TYPE_CALL_LIST, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::result", on_result_changed, self);
    UI_CONNECT(session, "notify::selection", on_selection_changed, self);
    UI_CONNECT(session, "notify::view", on_view_changed, self);
    return GTK_WIDGET(self);
}
