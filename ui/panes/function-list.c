// The document's functions, to search, sort, filter and choose from.
#include "ui/panes/function-list.h"

#include "core/explain/text/glossary.h"
#include "core/explain/text/pretty-print.h"
#include "ui/widgets/choices.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

// An item of the list.
G_DECLARE_FINAL_TYPE(UiFunction, ui_function, UI, FUNCTION, GObject)

struct _UiFunction {
    GObject parent;
    ExplainModule *module;
    IrFunctionId id;
    char *title; // the name, without a method's class
    char *owner; // that class, or NULL if the file is named for it
    char *key;   // the displayed name, case-folded
    bool generated;
};

G_DEFINE_FINAL_TYPE(UiFunction, ui_function, G_TYPE_OBJECT)

static void clear_function(UiFunction *function)
{
    g_clear_pointer(&function->module, explain_module_unref);
    g_free(function->title);
    g_clear_pointer(&function->owner, g_free);
    g_free(function->key);
}

static void ui_function_finalize(GObject *object)
{
    clear_function(UI_FUNCTION(object));
    G_OBJECT_CLASS(ui_function_parent_class)->finalize(object);
}

static void ui_function_class_init(UiFunctionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_function_finalize;
}

static void ui_function_init(G_GNUC_UNUSED UiFunction *self)
{
}

// What to count in a function, to sort or filter by it: one of these, a fate, or a reason.
typedef enum {
    MEASURE_NOTHING,
    MEASURE_NAME,
    MEASURE_DIFFERS,
    MEASURE_CALLS,
    MEASURE_FIRST_FATE,
    MEASURE_FIRST_REASON = MEASURE_FIRST_FATE + RESULT_N_FATES,
} Measure;

// With more rows than this, the list shares the sidebar's height with the calls and scrolls.
enum { FEW_ROWS = 6 };

struct _UiFunctionList {
    AdwBin parent;
    UiSession *session;
    GtkEditable *search;
    GtkWidget *filter_row;
    GtkLabel *filter_label;
    GtkScrolledWindow *scroller;
    GtkListView *list;
    GtkMenuButton *menu_button;
    GMenuModel *menu;
    GMenu *orders;
    GMenu *filters;
    GMenu *differing;
    GMenu *reasons;

    GSimpleActionGroup *actions;
    UiChoices *choices;
    GtkFilter *filter;
    GtkSorter *sorter;
    GPtrArray *functions; // UiFunction, by id
    char *wanted;         // the search's text, case-folded
    Measure order;
    Measure required;
};

G_DEFINE_FINAL_TYPE(UiFunctionList, ui_function_list, ADW_TYPE_BIN)

static guint measure_of(const UiFunction *function, Measure measure)
{
    const ExplainCallCounts *counts = explain_module_counts(function->module, function->id);
    if (measure >= MEASURE_FIRST_REASON)
        return counts->reasons[measure - MEASURE_FIRST_REASON];
    if (measure >= MEASURE_FIRST_FATE)
        return counts->fates[measure - MEASURE_FIRST_FATE];
    if (measure == MEASURE_DIFFERS)
        return counts->differs;
    return measure == MEASURE_CALLS ? ui_count_calls(counts->fates) : 1;
}

static const char *measure_title(Measure measure)
{
    static const char *const fates[] = {[RESULT_KEPT] = N_("Kept Calls"),
                                        [RESULT_MOVED] = N_("Moved Calls"),
                                        [RESULT_REMOVED] = N_("Removed Calls"),
                                        [RESULT_REWRITTEN] = N_("Rewritten Calls")};
    if (measure >= MEASURE_FIRST_REASON)
        return explain_glossary_reason((JournalReason)(measure - MEASURE_FIRST_REASON))->title;
    if (measure == MEASURE_DIFFERS)
        return _("Differing from the Other Result");
    return measure >= MEASURE_FIRST_FATE ? _(fates[measure - MEASURE_FIRST_FATE]) : _("ARC Calls");
}

static gboolean is_shown(gpointer item, gpointer data)
{
    const UiFunctionList *self = data;
    return strstr(UI_FUNCTION(item)->key, self->wanted) && measure_of(item, self->required) > 0;
}

static int compare_functions(gconstpointer a, gconstpointer b, gpointer data)
{
    const UiFunctionList *self = data;
    const UiFunction *first = a;
    const UiFunction *second = b;
    if (first->generated != second->generated)
        return first->generated ? GTK_ORDERING_LARGER : GTK_ORDERING_SMALLER;
    if (self->order == MEASURE_NAME)
        return gtk_ordering_from_cmpfunc(strcmp(first->key, second->key));
    // Until the user chooses an order, a reason's functions come by how often they have it.
    Measure measure =
        self->order == MEASURE_NOTHING && self->required >= MEASURE_FIRST_REASON ? self->required : self->order;
    return gtk_ordering_from_cmpfunc((int)measure_of(second, measure) - (int)measure_of(first, measure));
}

// While another function is being laid out, the row that the user clicked stays selected.
static void follow_function(UiFunctionList *self)
{
    guint function = ui_session_get_view(self->session)->function;
    if (!ui_session_is_busy(self->session))
        ui_choices_select(self->choices, function < self->functions->len ? self->functions->pdata[function] : NULL);
}

static void describe_filter(UiFunctionList *self)
{
    bool filtered = self->required != MEASURE_NOTHING;
    g_autofree char *count = g_strdup_printf(_("%u of %u"), ui_choices_n_shown(self->choices), self->functions->len);
    g_autofree char *text = g_strjoin(" · ", count, filtered ? measure_title(self->required) : NULL, NULL);
    gtk_label_set_text(self->filter_label, text);
    gtk_widget_set_visible(self->filter_row, filtered || *self->wanted);
}

// Not through the adjustment, which makes GTK warn while the new rows have no heights.
static void scroll_to_top(gpointer view)
{
    if (g_list_model_get_n_items(G_LIST_MODEL(gtk_list_view_get_model(view))) > 0 && gtk_widget_get_height(view) > 0)
        gtk_widget_activate_action(view, "list.scroll-to-item", "u", 0);
}

static void refresh(UiFunctionList *self)
{
    ui_choices_select(self->choices, NULL);
    g_free(self->wanted);
    self->wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
    gtk_sorter_changed(self->sorter, GTK_SORTER_CHANGE_DIFFERENT);
    ui_after_frame(self->list, scroll_to_top);
    describe_filter(self);
    follow_function(self);
}

static void add_choice(GMenu *menu, const char *label, const char *action, Measure measure)
{
    g_autofree char *detailed = g_strdup_printf("functions.%s(%d)", action, measure);
    g_menu_append(menu, label, detailed);
}

static void list_reasons(UiFunctionList *self)
{
    g_menu_remove_all(self->reasons);
    const InputDocument *document = ui_session_get_document(self->session);
    g_menu_remove_all(self->differing);
    if (document && document->other)
        add_choice(self->differing, measure_title(MEASURE_DIFFERS), "filter", MEASURE_DIFFERS);
    for (int reason = 1; reason < REASON_COUNT; reason++) {
        Measure measure = MEASURE_FIRST_REASON + reason;
        guint count = 0;
        for (guint id = 0; id < self->functions->len; id++)
            count += measure_of(self->functions->pdata[id], measure);
        g_autofree char *label = count ? g_strdup_printf("%s (%u)", measure_title(measure), count) : NULL;
        if (label)
            add_choice(self->reasons, label, "filter", measure);
    }
}

// -[Task cancel] is -cancel, which leaves the sidebar's width to the selector. Outside Task.m and Task+Extras.m, the
// class gets a line of its own.
static void split_name(UiFunction *function, const char *name, const GRegex *method, const char *file)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *class = g_regex_match(method, name, 0, &match) ? g_match_info_fetch_named(match, "class") : NULL;
    g_autofree char *named_for = g_strndup(file, strcspn(file, ".+"));
    function->title = g_regex_replace(method, name, -1, 0, "\\g<kind>\\g<selector>", G_REGEX_MATCH_DEFAULT, NULL);
    function->owner = class && !g_str_equal(class, named_for) ? g_match_info_fetch_named(match, "owner") : NULL;
}

static void on_document_changed(UiFunctionList *self)
{
    InputDocument *document = ui_session_get_document(self->session);
    guint count = document ? document->ir->functions->len : 0;
    guint kept = ui_session_is_opening(self->session) ? 0 : MIN(count, self->functions->len);
    g_ptr_array_set_size(self->functions, (gint)kept);
    const UiLoadRequest *request = ui_session_get_request(self->session);
    g_autofree char *file = request ? ui_load_request_name(request) : g_strdup("");
    g_autoptr(GRegex) method =
        g_regex_new("(?<kind>[-+])\\[(?<owner>(?<class>\\w+)(?:\\(\\w*\\))?) (?<selector>[^]]+)]", G_REGEX_DEFAULT,
                    G_REGEX_MATCH_DEFAULT, NULL);
    for (IrFunctionId id = 0; (guint)id < count; id++) {
        if ((guint)id >= kept)
            g_ptr_array_add(self->functions, g_object_new(ui_function_get_type(), NULL));
        g_autofree char *name = explain_function_name(document->ir, id);
        UiFunction *function = self->functions->pdata[id];
        clear_function(function);
        function->module = explain_module_ref(ui_session_get_module(self->session));
        function->id = id;
        function->generated = explain_function_is_generated(document->ir, id);
        split_name(function, name, method, file);
        function->key = g_utf8_casefold(name, -1);
    }
    (kept > 0 ? ui_choices_update_items : ui_choices_set_items)(self->choices, self->functions);
    bool few = self->functions->len <= FEW_ROWS;
    gtk_widget_set_vexpand(GTK_WIDGET(self->scroller), !few);
    gtk_scrolled_window_set_propagate_natural_height(self->scroller, few);
    list_reasons(self);
    describe_filter(self);
    follow_function(self);
}

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    GtkWidget *owner = ui_inscription_new("note");
    GtkWidget *name = ui_inscription_new("code");
    // Related names often differ at their ends.
    gtk_inscription_set_text_overflow(GTK_INSCRIPTION(owner), GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START);
    gtk_inscription_set_text_overflow(GTK_INSCRIPTION(name), GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE);
    gtk_box_append(GTK_BOX(box), owner);
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), ui_inscription_new("note"));
    gtk_list_item_set_child(item, box);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    const UiFunction *function = gtk_list_item_get_item(item);
    IrFunctionId id = function->id;
    const ExplainModule *module = function->module;
    const IrModule *ir = explain_module_ir(module);
    IrText invalid = ir_module_function(ir, id)->info.invalid;
    g_autofree char *name = explain_function_name(ir, id);
    g_autofree char *fault = g_utf8_make_valid(ir_text(ir, invalid), -1);
    g_autofree char *note = invalid ? g_strdup_printf(_("Invalid: %.*s"), (int)strcspn(fault, "\n"), fault)
                                    : ui_describe_fates(explain_module_counts(module, id)->fates);
    bool differs = explain_module_counts(module, id)->differs;
    bool generated = function->generated;
    g_autofree char *line = g_strdup_printf(differs     ? _("≠ Differs: %s")
                                            : generated ? _("Generated · %s")
                                                        : "%s",
                                            note);
    g_autofree char *whole = g_strconcat(name, "\n", line, NULL);

    GtkWidget *box = gtk_list_item_get_child(item);
    GtkWidget *owner = gtk_widget_get_first_child(box);
    GtkWidget *summary = gtk_widget_get_last_child(box);
    gtk_inscription_set_text(GTK_INSCRIPTION(owner), function->owner);
    gtk_widget_set_visible(owner, function->owner != NULL);
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_widget_get_next_sibling(owner)), function->title);
    gtk_inscription_set_text(GTK_INSCRIPTION(summary), line);
    gtk_widget_set_css_classes(summary, (const char *[]){"note", invalid || differs ? "error" : NULL, NULL});
    ui_set_css_class(box, "generated", generated);
    ui_set_tooltip(box, whole);
    ui_set_accessible_label(gtk_widget_get_parent(box), g_strdelimit(whole, "\n", ' '));
}

static void choose(UiFunctionList *self, const UiFunction *function)
{
    ui_session_show_function(self->session, function->id);
}

static void choose_first(UiFunctionList *self)
{
    refresh(self);
    if (ui_choices_n_shown(self->choices) > 0)
        choose(self, ui_choices_nth_shown(self->choices, 0));
}

static void stop_search(UiFunctionList *self)
{
    gtk_editable_set_text(self->search, "");
}

static void show_all(UiFunctionList *self)
{
    stop_search(self);
    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "filter", g_variant_new_int32(MEASURE_NOTHING));
}

static void change_measure(GSimpleAction *action, GVariant *state, gpointer data)
{
    UiFunctionList *self = data;
    g_simple_action_set_state(action, state);
    *(g_str_equal(g_action_get_name(G_ACTION(action)), "order") ? &self->order : &self->required) =
        (Measure)g_variant_get_int32(state);
    refresh(self);
}

void ui_function_list_start_search(UiFunctionList *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_select_region(self->search, 0, -1);
}

static void ui_function_list_finalize(GObject *object)
{
    UiFunctionList *self = UI_FUNCTION_LIST(object);
    g_object_unref(self->actions);
    g_ptr_array_unref(self->functions);
    g_free(self->wanted);
    G_OBJECT_CLASS(ui_function_list_parent_class)->finalize(object);
}

static void ui_function_list_class_init(UiFunctionListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_function_list_finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("panes/function-list.ui"));
    gtk_widget_class_bind_template_child(widget, UiFunctionList, menu_button);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, menu);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, search);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, filter_row);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, filter_label);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, scroller);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, list);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, orders);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, filters);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, differing);
    gtk_widget_class_bind_template_child(widget, UiFunctionList, reasons);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, choose_first);
    gtk_widget_class_bind_template_callback(widget, stop_search);
    gtk_widget_class_bind_template_callback(widget, show_all);
    gtk_widget_class_bind_template_callback(widget, set_up_row);
    gtk_widget_class_bind_template_callback(widget, bind_row);
}

static void ui_function_list_init(UiFunctionList *self)
{
    static const GActionEntry actions[] = {
        {.name = "order", .parameter_type = "i", .state = "0", .change_state = change_measure},
        {.name = "filter", .parameter_type = "i", .state = "0", .change_state = change_measure},
    };
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_set_menu(self->menu_button, self->menu);
    self->functions = g_ptr_array_new_with_free_func(g_object_unref);
    self->wanted = g_strdup("");
    self->filter = GTK_FILTER(gtk_custom_filter_new(is_shown, self, NULL));
    self->sorter = GTK_SORTER(gtk_custom_sorter_new(compare_functions, self, NULL));
    self->choices = ui_choices_attach(self->list, self->filter, self->sorter);
    UI_CONNECT(self->choices, "chosen", choose, self);
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "functions", G_ACTION_GROUP(self->actions));

    add_choice(self->orders, _("Order in File"), "order", MEASURE_NOTHING);
    add_choice(self->orders, _("Name"), "order", MEASURE_NAME);
    add_choice(self->filters, _("All Functions"), "filter", MEASURE_NOTHING);
    for (Measure measure = MEASURE_CALLS; measure < MEASURE_FIRST_REASON; measure++) {
        g_autofree char *most = g_strdup_printf(_("Most %s"), measure_title(measure));
        g_autofree char *with = g_strdup_printf(_("With %s"), measure_title(measure));
        add_choice(self->orders, most, "order", measure);
        add_choice(self->filters, with, "filter", measure);
    }
}

GtkWidget *ui_function_list_new(UiSession *session)
{
    UiFunctionList *self = g_object_new(UI_TYPE_FUNCTION_LIST, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::document", on_document_changed, self);
    UI_CONNECT(session, "notify::busy", follow_function, self);
    return GTK_WIDGET(self);
}
