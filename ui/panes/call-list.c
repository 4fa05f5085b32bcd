// The ARC calls of the function on screen, and the choice of the pointer whose states the graph shows.
#include "ui/panes/call-list.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "ui/widgets/choices.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

// An item of the list. Its text is made when a row shows it.
G_DECLARE_FINAL_TYPE(UiCall, ui_call, UI, CALL, GObject)

struct _UiCall {
    GObject parent;
    Result *result;
    const ResultVerdict *verdict;
    IrValueId leader; // the first call on the same pointer, under which this one is listed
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

    GtkToggleButton *fates[RESULT_N_FATES]; // with none pressed, every call is listed
    GtkBox *fate_row;
    UiChoices *choices;
    GtkFilter *filter;
    GPtrArray *calls; // UiCall
    GArray *roots;    // IrValueId for each choice of pointer; the first is none
    bool following;   // the drop-down is being set from the session, not by the user
};

G_DEFINE_FINAL_TYPE(UiCallList, ui_call_list, ADW_TYPE_BIN)

static bool is_filtered(const UiCallList *self)
{
    bool pressed = false;
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        pressed |= gtk_toggle_button_get_active(self->fates[fate]);
    return pressed;
}

static gboolean is_shown(gpointer item, gpointer data)
{
    const UiCallList *self = data;
    return !is_filtered(self) || gtk_toggle_button_get_active(self->fates[UI_CALL(item)->verdict->fate]);
}

// The sort is stable, so a pointer's calls stay in the function's order.
static int compare_calls(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return gtk_ordering_from_cmpfunc((int)((const UiCall *)a)->leader - (int)((const UiCall *)b)->leader);
}

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *mark = ui_inscription_new(NULL);
    GtkWidget *call = ui_inscription_new("code");
    g_object_set(mark, "min-chars", 2, "nat-chars", 2, "xalign", 0.5, NULL);
    gtk_widget_set_hexpand(call, TRUE);
    gtk_box_append(GTK_BOX(box), mark);
    gtk_box_append(GTK_BOX(box), call);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "css-classes", (const char *[]){"note", NULL}, NULL));
    gtk_list_item_set_child(item, box);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    const Result *result = UI_CALL(gtk_list_item_get_item(item))->result;
    const ResultVerdict *verdict = UI_CALL(gtk_list_item_get_item(item))->verdict;
    const IrFunction *function = result->union_cfg;
    g_autofree char *call = explain_line_label(result, function, verdict->call);
    // A pointer's releases read the same, and only their places tell them apart.
    IrBlockId block = ir_value(function, verdict->call)->block;
    guint32 line = result_has_source_names(result) ? result->lines.of_value[verdict->call] : 0;
    bool unwinds = line && result->lines.of_block[block].unwinds;
    g_autofree char *place = line ? g_strdup_printf(unwinds ? _("line %u (exception)") : _("line %u"), line)
                                  : explain_block_label(result, block);
    const char *fate = result_fate_name(verdict->fate);
    g_autofree char *whole = g_strdup_printf(_("%s in %s, %s"), call, place, fate);

    GtkWidget *box = gtk_list_item_get_child(item);
    GtkWidget *mark = gtk_widget_get_first_child(box);
    gtk_inscription_set_text(GTK_INSCRIPTION(mark), ui_fate_mark(verdict->fate));
    gtk_widget_set_css_classes(mark, (const char *[]){"fate", fate, NULL});
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_widget_get_next_sibling(mark)), call);
    g_autofree char *number = line ? g_strdup_printf("%u", line) : g_strdup("");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), number);
    ui_set_css_class(box, "unwinding", unwinds);
    ui_set_css_class(box, "follower", UI_CALL(gtk_list_item_get_item(item))->leader != verdict->call);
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

static bool lists_function_of(const UiCallList *self, const Result *result)
{
    const Result *listed = self->calls->len > 0 ? UI_CALL(self->calls->pdata[0])->result : NULL;
    return listed && result && !ui_session_is_opening(self->session) &&
           g_str_equal(ir_function_name(listed->module, listed->input),
                       ir_function_name(result->module, result->input));
}

// Makes an item of each call, and a choice of each pointer.
static void list_calls(UiCallList *self, Result *result, guint count)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Follow selection"), NULL});
    g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL); // from a pointer to its first UiCall
    g_array_set_size(self->roots, 1);
    bool again = lists_function_of(self, result);
    if (!again)
        g_ptr_array_set_size(self->calls, 0);
    guint n_calls = 0;
    for (guint i = 0; i < count; i++) {
        if (result_nth_verdict(result, i)->marker)
            continue;
        if (n_calls == self->calls->len)
            g_ptr_array_add(self->calls, g_object_new(ui_call_get_type(), NULL));
        UiCall *call = self->calls->pdata[n_calls++];
        g_clear_pointer(&call->result, result_unref);
        call->result = result_ref(result);
        call->verdict = result_nth_verdict(result, i);
        IrValueId root = call->verdict->root;
        const UiCall *leader = g_hash_table_lookup(leaders, GINT_TO_POINTER(root));
        call->leader = (leader ? leader : call)->verdict->call;
        if (leader || root == IR_NO_VALUE)
            continue;
        g_hash_table_insert(leaders, GINT_TO_POINTER(root), call);
        g_array_append_val(self->roots, root);
        gtk_string_list_take(names, explain_value_label(result, root));
    }
    g_ptr_array_set_size(self->calls, (gint)n_calls);
    (again ? ui_choices_update_items : ui_choices_set_items)(self->choices, self->calls);
    self->following = true;
    gtk_drop_down_set_model(self->pointers, G_LIST_MODEL(names));
    self->following = false;
    gtk_widget_set_visible(self->pointer_row, self->roots->len > 1);
}

// A fate that no call has is let go, so that the filter never hides everything.
static void count_fates(UiCallList *self)
{
    guint counts[RESULT_N_FATES] = {0};
    guint n_buttons = 0;
    for (guint i = 0; i < self->calls->len; i++)
        n_buttons += counts[UI_CALL(self->calls->pdata[i])->verdict->fate]++ == 0;
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        GtkWidget *button = GTK_WIDGET(self->fates[fate]);
        // The sidebar has room for the words of only two.
        g_autofree char *label =
            g_strdup_printf("%s %u %s", ui_fate_mark(fate), counts[fate], n_buttons <= 2 ? result_fate_name(fate) : "");
        g_autofree char *name = g_strdup_printf(_("Show the %u %s"), counts[fate], result_fate_name(fate));
        gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), g_strchomp(label));
        ui_set_tooltip(button, name);
        ui_set_accessible_label(button, name);
        gtk_widget_set_visible(button, counts[fate] > 0);
        if (counts[fate] == 0)
            gtk_toggle_button_set_active(self->fates[fate], FALSE);
    }
}

static void on_result_changed(UiCallList *self)
{
    Result *result = ui_session_get_result(self->session);
    guint count = result ? result_n_verdicts(result) : 0;
    g_autofree char *name = count ? explain_function_name(result->module, result->id) : NULL;
    g_autofree char *heading = count ? g_strdup_printf(_("Calls in %s"), name) : NULL;
    ui_label_show(self->heading, heading);
    list_calls(self, result, count);
    count_fates(self);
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

static void on_fate_toggled(UiCallList *self)
{
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
    ui_set_css_class(GTK_WIDGET(self->list), "filtered", is_filtered(self));
    follow_selection(self);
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
    ui_set_template(widget, UI_RESOURCE("panes/call-list.ui"));
    gtk_widget_class_bind_template_child(widget, UiCallList, heading);
    gtk_widget_class_bind_template_child(widget, UiCallList, fate_row);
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
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        self->fates[fate] = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "child", g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
            "visible", FALSE, "css-classes", (const char *[]){"fate", result_fate_name(fate), NULL}, NULL);
        UI_CONNECT(self->fates[fate], "toggled", on_fate_toggled, self);
        gtk_box_append(self->fate_row, GTK_WIDGET(self->fates[fate]));
    }
    self->filter = GTK_FILTER(gtk_custom_filter_new(is_shown, self, NULL));
    self->choices =
        ui_choices_attach(self->list, self->filter, GTK_SORTER(gtk_custom_sorter_new(compare_calls, NULL, NULL)));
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
