// What became of the selected call, why, and what would change it.
#include "ui/panes/inspector.h"

#include "core/explain/text/conditions.h"
#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/scene/plot.h"
#include "ui/panes/counts-plot.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _UiInspector {
    AdwBin parent;
    UiSession *session;
    GtkScrolledWindow *scroller;
    GtkWidget *column;
    GtkLabel *title;
    GtkLabel *fate;
    GtkLabel *summary;
    GtkLabel *remark;
    GtkLabel *versions;
    GtkWidget *findings_section;
    GtkListBox *findings;
    GtkWidget *evidence_section;
    GtkListBox *evidence;
    GtkWidget *plot_section;
    AdwBin *plot;
    GtkLabel *other_steps;
    GtkWidget *remedies_section;
    GtkListBox *remedies;
    AdwBin *edits;
    GtkWidget *what_if_section;
    GtkListBox *what_ifs;
    GtkWidget *reason_section;
    GtkLabel *reason_title;
    GtkLabel *reason_text;
    GtkExpander *details_expander;
    GtkLabel *details;
};

G_DEFINE_FINAL_TYPE(UiInspector, ui_inspector, ADW_TYPE_BIN)

static const ResultRationale *rationale_of(UiInspector *self)
{
    const ResultSelection *selection = ui_session_get_selection(self->session);
    return selection ? selection->rationale : NULL;
}

static void make_clickable(GtkWidget *row, const char *action, int target, const char *name)
{
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "i", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), action);
    ui_set_accessible_label(row, name);
}

static void show_if_filled(GtkWidget *section, GtkListBox *list)
{
    gtk_widget_set_visible(section, gtk_list_box_get_row_at_index(list, 0) != NULL);
}

static bool module_has_calls(const ExplainModule *module)
{
    for (guint id = 0; id < explain_module_ir(module)->functions->len; id++) {
        if (ui_count_calls(explain_module_counts(module, (IrFunctionId)id)->fates) > 0)
            return true;
    }
    return false;
}

static char *describe_function(const Result *result)
{
    if (result_n_verdicts(result) == 0)
        return g_strdup(module_has_calls(explain_module_of(result))
                            ? _("This function has no ARC calls, so the optimizer has nothing to do.")
                            : _("This module has no ARC calls, so the optimizer has nothing to do."));
    g_autofree char *counts = ui_describe_fates(result->fates);
    return g_strconcat(counts, "\n\n", _("Click a retain or a release to see what became of it, and why."), NULL);
}

static void emphasize_start(GtkLabel *label, gsize bytes)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *weight = pango_attr_weight_new(PANGO_WEIGHT_SEMIBOLD);
    weight->end_index = (guint)bytes;
    pango_attr_list_insert(attributes, weight);
    gtk_label_set_attributes(label, attributes);
}

// Lets a long selector wrap between its parts, and adds no character that would be copied or spoken.
static void wrap_at_colons(GtkLabel *label)
{
    const char *text = gtk_label_get_text(label);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++) {
        if (!g_ascii_isalpha(colon[1]))
            continue;
        PangoAttribute *word = pango_attr_word_new();
        word->start_index = (guint)(colon + 1 - text);
        word->end_index = word->start_index + (guint)strcspn(colon + 1, ": ]");
        pango_attr_list_insert(attributes, word);
    }
    gtk_label_set_attributes(label, attributes);
}

static void show_title(UiInspector *self, const Result *result, IrValueId selection)
{
    const ResultRationale *rationale = rationale_of(self);
    g_autofree char *title = NULL;
    g_autofree char *summary = NULL;
    if (!result) {
        summary = g_strdup(_("This module defines no function."));
    } else if (selection == IR_NO_VALUE) {
        title = explain_function_name(result->module, result->id);
        summary = describe_function(result);
    } else {
        title = explain_line_label(result, result->union_cfg, selection);
        summary =
            rationale ? g_strdup(rationale->summary) : explain_exact(result->module, result->union_cfg, selection);
    }
    ui_label_show(self->title, title);
    wrap_at_colons(self->title);
    ui_label_show(self->summary, summary);
    emphasize_start(self->summary, rationale ? strlen(rationale->headline) : 0);
    bool is_ir = selection != IR_NO_VALUE && !rationale;
    gtk_widget_set_css_classes(GTK_WIDGET(self->summary), (const char *[]){"summary", is_ir ? "code" : NULL, NULL});
}

static void show_details(UiInspector *self)
{
    const ResultRationale *rationale = rationale_of(self);
    bool wanted = rationale && gtk_expander_get_expanded(self->details_expander);
    gtk_label_set_text(self->details, wanted ? rationale->details : "");
}

static void show_verdict(UiInspector *self, const ResultVerdict *verdict)
{
    gtk_widget_set_visible(GTK_WIDGET(self->fate), verdict != NULL);
    if (!verdict)
        return;
    g_autofree char *fate = g_strdup(result_fate_name(verdict->fate));
    gtk_widget_set_css_classes(GTK_WIDGET(self->fate), (const char *[]){"fate", fate, NULL});
    ui_set_tooltip(GTK_WIDGET(self->fate), explain_glossary_find(fate)->text);
    fate[0] = g_ascii_toupper(fate[0]);
    gtk_label_set_text(self->fate, fate);
}

static void show_rule(UiInspector *self, const ResultVerdict *verdict)
{
    gtk_widget_set_visible(self->reason_section, verdict != NULL);
    if (!verdict)
        return;
    const ExplainEntry *entry = explain_glossary_reason(verdict->reason);
    g_autofree char *heading = g_strdup_printf(_("The rule: %s"), entry->name);
    gtk_label_set_text(self->reason_title, heading);
    gtk_label_set_text(self->reason_text, entry->text);
    show_details(self);
}

// Rows are kept from one selection to the next, since making and styling them takes a tenth of a frame.
static GtkWidget *evidence_row(UiInspector *self, guint index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->evidence, (int)index);
    if (row)
        return GTK_WIDGET(row);
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    GtkWidget *badge = gtk_label_new(number);
    gtk_widget_add_css_class(badge, "badge");
    return ui_list_add(self->evidence, badge, ui_two_line_new("", "code", ""), NULL);
}

static void show_evidence(UiInspector *self)
{
    const ResultRationale *rationale = rationale_of(self);
    guint count = rationale ? rationale->evidence->len : 0;
    ui_list_truncate(self->evidence, count);
    for (guint i = 0; i < count; i++) {
        const ResultEvidence *item = &g_array_index(rationale->evidence, ResultEvidence, i);
        g_autofree char *name = g_strdup_printf("%u. %s: %s", i + 1, item->mention, item->note);
        GtkWidget *row = evidence_row(self, i);
        ui_two_line_set(gtk_widget_get_last_child(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row))), item->mention,
                        item->note);
        make_clickable(row, "inspector.reveal", item->instruction, name);
    }
    show_if_filled(self->evidence_section, self->evidence);
}

static void show_other_steps(UiInspector *self)
{
    const ResultSelection *selection = ui_session_get_selection(self->session);
    g_autofree char *text = selection && selection->counts
                                ? graph_plot_name_other_steps(ui_session_get_result(self->session), selection->counts)
                                : NULL;
    ui_label_show(self->other_steps, text);
}

static void show_checks(UiInspector *self)
{
    const Result *result = ui_session_get_result(self->session);
    const ResultSafety *safety = ui_session_get_safety(self->session);
    bool overview = ui_session_get_view(self->session)->selection == IR_NO_VALUE;
    ui_label_show(self->remark, overview && safety && result_n_verdicts(result) > 0 ? safety->summary : NULL);
    ui_list_clear(self->findings);
    for (guint i = 0; result && i < result->notices->len; i++) {
        GtkWidget *icon = gtk_image_new_from_icon_name("dialog-information-symbolic");
        const char *notice = result->notices->pdata[i];
        ui_set_accessible_label(ui_list_add(self->findings, icon, ui_wrapping_label_new(notice, NULL), NULL), notice);
    }
    for (guint i = 0; safety && i < safety->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(safety->findings, ResultFinding, i);
        g_autofree char *note = g_strdup_printf(_("%s\nPath: %s"), finding->message, finding->path_text);
        GtkWidget *icon = gtk_image_new_from_icon_name("dialog-warning-symbolic");
        gtk_widget_add_css_class(icon, "error");
        GtkWidget *body = ui_two_line_new(finding->title, NULL, note);
        make_clickable(ui_list_add(self->findings, icon, body, NULL), "inspector.finding", (int)i, finding->message);
    }
    show_if_filled(self->findings_section, self->findings);
}

static void add_remedy(UiInspector *self, const ResultRemedy *remedy, guint index)
{
    GtkWidget *button = gtk_button_new_with_label(_("Try"));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", (int)index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "inspector.try");
    ui_set_tooltip(button, _("Assume this and optimize again. Only you can know that it is true."));
    GtkWidget *body = ui_two_line_new(remedy->summary, NULL, _("If that is true, the optimizer removes the call"));
    ui_set_accessible_label(ui_list_add(self->remedies, NULL, body, button), remedy->summary);
}

static void show_remedies(UiInspector *self)
{
    const ResultRemedies *found = ui_session_get_remedies(self->session);
    ui_label_show(self->versions, found ? found->versions : NULL);
    ui_list_clear(self->remedies);
    for (guint i = 0; found && i < found->remedies->len; i++)
        add_remedy(self, &g_array_index(found->remedies, ResultRemedy, i), i);
    for (guint i = 0; found && i < found->advice->len; i++) {
        const ResultAdvice *advice = &g_array_index(found->advice, ResultAdvice, i);
        g_autofree char *risk = g_strdup_printf(_("Risk: %s"), advice->risk);
        GtkWidget *row = ui_list_add(self->remedies, NULL, ui_two_line_new(advice->summary, NULL, risk), NULL);
        ui_set_accessible_label(row, advice->summary);
    }
    if (found && result_remedies_caveat(found))
        ui_list_add(self->remedies, NULL, ui_wrapping_label_new(result_remedies_caveat(found), "note"), NULL);
    show_if_filled(self->remedies_section, self->remedies);
}

// What-ifs are made on loaded instructions, so a created call has those of the call that it stands for.
static IrValueId what_if_target(UiInspector *self)
{
    const ResultVerdict *verdict = ui_session_get_verdict(self->session);
    return verdict ? verdict->call : ui_session_get_view(self->session)->selection;
}

static void show_what_ifs(UiInspector *self, const Result *result)
{
    IrValueId target = what_if_target(self);
    ui_list_clear(self->what_ifs);
    for (ArcAssumptionKind kind = 0; target != IR_NO_VALUE && kind <= ARC_ASSUME_DROP; kind++) {
        ArcAssumption assumption = {kind, target};
        if (!arc_assumption_check(result->input, assumption, NULL))
            continue;
        g_autofree char *condition = explain_assumption(result, assumption);
        GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "active", ui_session_assumes(self->session, assumption),
                                         "can-target", FALSE, "can-focus", FALSE, NULL);
        ui_set_accessible_label(toggle, condition);
        make_clickable(ui_list_add(self->what_ifs, NULL, ui_wrapping_label_new(condition, NULL), toggle),
                       "inspector.what-if", (int)kind, condition);
    }
    show_if_filled(self->what_if_section, self->what_ifs);
}

static void show_lower_sections(gpointer inspector)
{
    UiInspector *self = inspector;
    show_what_ifs(self, ui_session_get_result(self->session));
    show_rule(self, ui_session_get_verdict(self->session));
}

static void on_selection_changed(UiInspector *self)
{
    const Result *result = ui_session_get_result(self->session);
    show_title(self, result, ui_session_get_view(self->session)->selection);
    show_verdict(self, ui_session_get_verdict(self->session));
    show_evidence(self);
    show_checks(self);
    // Wrapping text is slow, so the rationale is painted first.
    if (what_if_target(self) == IR_NO_VALUE)
        show_lower_sections(self);
    else
        ui_after_frame(self, show_lower_sections);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void reveal(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *instruction)
{
    ui_session_reveal(UI_INSPECTOR(widget)->session, (IrValueId)g_variant_get_int32(instruction));
}

static void select_finding(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *index)
{
    UiSession *session = UI_INSPECTOR(widget)->session;
    IrValueId at =
        g_array_index(ui_session_get_safety(session)->findings, ResultFinding, g_variant_get_int32(index)).instruction;
    ui_session_select(session, at);
    ui_session_reveal(session, at);
}

static void try_remedy(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *index)
{
    UiSession *session = UI_INSPECTOR(widget)->session;
    const GArray *remedies = ui_session_get_remedies(session)->remedies;
    ui_session_assume(session, g_array_index(remedies, ResultRemedy, g_variant_get_int32(index)).assumptions);
}

static void toggle_what_if(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *kind)
{
    UiInspector *self = UI_INSPECTOR(widget);
    ArcAssumption assumption = {(ArcAssumptionKind)g_variant_get_int32(kind), what_if_target(self)};
    ui_session_toggle_assumption(self->session, assumption);
}

static void ui_inspector_class_init(UiInspectorClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("panes/inspector.ui"));
    gtk_widget_class_bind_template_child(widget, UiInspector, scroller);
    gtk_widget_class_bind_template_child(widget, UiInspector, column);
    gtk_widget_class_bind_template_child(widget, UiInspector, title);
    gtk_widget_class_bind_template_child(widget, UiInspector, fate);
    gtk_widget_class_bind_template_child(widget, UiInspector, summary);
    gtk_widget_class_bind_template_child(widget, UiInspector, remark);
    gtk_widget_class_bind_template_child(widget, UiInspector, versions);
    gtk_widget_class_bind_template_child(widget, UiInspector, findings_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, findings);
    gtk_widget_class_bind_template_child(widget, UiInspector, evidence_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, evidence);
    gtk_widget_class_bind_template_child(widget, UiInspector, plot_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, plot);
    gtk_widget_class_bind_template_child(widget, UiInspector, other_steps);
    gtk_widget_class_bind_template_child(widget, UiInspector, remedies_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, remedies);
    gtk_widget_class_bind_template_child(widget, UiInspector, edits);
    gtk_widget_class_bind_template_child(widget, UiInspector, what_if_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, what_ifs);
    gtk_widget_class_bind_template_child(widget, UiInspector, reason_section);
    gtk_widget_class_bind_template_child(widget, UiInspector, reason_title);
    gtk_widget_class_bind_template_child(widget, UiInspector, reason_text);
    gtk_widget_class_bind_template_child(widget, UiInspector, details_expander);
    gtk_widget_class_bind_template_child(widget, UiInspector, details);
    gtk_widget_class_bind_template_callback(widget, show_details);
    gtk_widget_class_install_action(widget, "inspector.reveal", "i", reveal);
    gtk_widget_class_install_action(widget, "inspector.finding", "i", select_finding);
    gtk_widget_class_install_action(widget, "inspector.try", "i", try_remedy);
    gtk_widget_class_install_action(widget, "inspector.what-if", "i", toggle_what_if);
}

static GtkSizeRequestMode column_request_mode(G_GNUC_UNUSED GtkWidget *column)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

// Every measurement wraps all the text again, so this skips those that a scrolled column does not need.
static void measure_column(GtkWidget *column, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                           G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline)
{
    bool vertical = orientation == GTK_ORIENTATION_VERTICAL;
    if (!vertical || for_size >= 0)
        gtk_widget_measure(gtk_widget_get_first_child(column), orientation, vertical ? for_size : -1, minimum, natural,
                           NULL, NULL);
}

static void allocate_column(GtkWidget *column, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(column), width, height, baseline, NULL);
}

static void ui_inspector_init(UiInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_layout_manager(self->column,
                                  gtk_custom_layout_new(column_request_mode, measure_column, allocate_column));
}

GtkWidget *ui_inspector_new(UiSession *session, GtkWidget *edits)
{
    UiInspector *self = g_object_new(UI_TYPE_INSPECTOR, NULL);
    self->session = session;
    GtkWidget *plot = ui_counts_plot_new(session);
    adw_bin_set_child(self->plot, plot);
    adw_bin_set_child(self->edits, edits);
    g_object_bind_property(plot, "visible", self->plot_section, "visible", G_BINDING_SYNC_CREATE);
    UI_CONNECT(session, "notify::selection", on_selection_changed, self);
    UI_CONNECT(session, "notify::view", show_other_steps, self);
    UI_CONNECT(session, "notify::safety", show_checks, self);
    UI_CONNECT(session, "notify::remedies", show_remedies, self);
    return GTK_WIDGET(self);
}
