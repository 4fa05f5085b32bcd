// Moves the view's position along the run: by chip, by step, by slider or by playing.
#include "ui/canvas/timeline-bar.h"

#include "ui/canvas/pass-chips.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>
#include <math.h>

enum { PLAY_INTERVAL_MS = 900 };

struct _UiTimelineBar {
    AdwBin parent;
    UiSession *session;
    GSimpleActionGroup *actions;
    ExplainTimeline *timeline; // NULL while there is no function
    IrValueId root;            // to which it is limited, or IR_NO_VALUE
    GPtrArray *chips;          // GtkButton for each stage
    guint playing;             // the timeout's id, or 0

    UiChipRow *chip_row;
    AdwBin *end;
    GtkButton *play_button;
    GtkLabel *count;
    GtkLabel *caption;
    GtkRange *slider;
    GtkMenuButton *menu_button;
    GMenuModel *menu;
    GMenu *comparisons;
};

G_DEFINE_FINAL_TYPE(UiTimelineBar, ui_timeline_bar, ADW_TYPE_BIN)

static const char *const STRIDE_NAMES[] = {
    [EXPLAIN_BY_INSTRUCTION] = "instruction", [EXPLAIN_BY_BLOCK] = "block", [EXPLAIN_BY_PHASE] = "phase"};

static const UiKey KEYS[] = {
    {"period", "timeline.step(1)"},
    {"comma", "timeline.step(-1)"},
    {"bracketright", "timeline.step-block(1)"},
    {"bracketleft", "timeline.step-block(-1)"},
    {"braceright", "timeline.step-phase(1)"},
    {"braceleft", "timeline.step-phase(-1)"},
    {"p", "timeline.play"},
};

static GSimpleAction *action(UiTimelineBar *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static ExplainStride chosen_stride(UiTimelineBar *self)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action(self, "stride")));
    ExplainStride stride = EXPLAIN_BY_INSTRUCTION;
    while (stride < EXPLAIN_BY_PHASE && !g_str_equal(STRIDE_NAMES[stride], g_variant_get_string(state, NULL)))
        stride++;
    return stride;
}

// Moving.

static bool precedes(UiTimelineBar *self, ResultPosition a, ResultPosition b)
{
    const Result *result = ui_session_get_result(self->session);
    return result_position_step(result, a) < result_position_step(result, b);
}

static void go_to(UiTimelineBar *self, ResultPosition position)
{
    GraphView view = *ui_session_get_view(self->session);
    view.to = position;
    if (precedes(self, view.to, view.from))
        view.from = RESULT_INPUT;
    // The Before mode shows only the start of the comparison, so the step would be invisible.
    if (view.mode == GRAPH_MODE_BEFORE)
        view.mode = GRAPH_MODE_DIFF;
    ui_session_set_view(self->session, &view);
}

static bool advance(UiTimelineBar *self, int direction, ExplainStride stride)
{
    ResultPosition position = ui_session_get_view(self->session)->to;
    bool moved = direction > 0 ? explain_timeline_forward(self->timeline, &position, stride)
                               : explain_timeline_back(self->timeline, &position, stride);
    if (moved)
        go_to(self, position);
    return moved;
}

static void show_playing(UiTimelineBar *self)
{
    const char *label = self->playing ? _("Pause") : _("Play");
    gtk_button_set_icon_name(self->play_button,
                             self->playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
    ui_set_accessible_label(GTK_WIDGET(self->play_button), label);
}

static void stop_playing(UiTimelineBar *self)
{
    g_clear_handle_id(&self->playing, g_source_remove);
    show_playing(self);
}

static bool is_at_result(UiTimelineBar *self)
{
    return ui_session_get_view(self->session)->to.moment == RESULT_AT_OUTPUT;
}

static gboolean on_play_tick(gpointer data)
{
    UiTimelineBar *self = data;
    if (!advance(self, 1, chosen_stride(self)) || is_at_result(self))
        stop_playing(self);
    return G_SOURCE_CONTINUE;
}

static void on_play(GSimpleAction *source G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer data)
{
    UiTimelineBar *self = data;
    if (self->playing || !self->timeline) {
        stop_playing(self);
        return;
    }
    if (is_at_result(self))
        go_to(self, RESULT_INPUT);
    self->playing = g_timeout_add(PLAY_INTERVAL_MS, on_play_tick, self);
    show_playing(self);
}

static void on_step(GSimpleAction *source, GVariant *direction, gpointer data)
{
    UiTimelineBar *self = data;
    ExplainStride stride = source == action(self, "step-block")   ? EXPLAIN_BY_BLOCK
                           : source == action(self, "step-phase") ? EXPLAIN_BY_PHASE
                                                                  : chosen_stride(self);
    stop_playing(self);
    // A function opens at its result, so a step forward from there wraps round to the input.
    if (self->timeline && !advance(self, g_variant_get_int32(direction), stride) && is_at_result(self))
        go_to(self, RESULT_INPUT);
}

static void on_stage(GSimpleAction *source G_GNUC_UNUSED, GVariant *stage, gpointer data)
{
    UiTimelineBar *self = data;
    stop_playing(self);
    go_to(self, explain_timeline_stage(self->timeline, g_variant_get_uint32(stage))->last);
}

static void on_compare(GSimpleAction *source G_GNUC_UNUSED, GVariant *stage, gpointer data)
{
    UiTimelineBar *self = data;
    GraphView view = *ui_session_get_view(self->session);
    ResultPosition other = explain_timeline_stage(self->timeline, g_variant_get_uint32(stage))->last;
    bool later = precedes(self, view.to, other);
    view.from = later ? view.to : other;
    view.to = later ? other : view.to;
    view.mode = GRAPH_MODE_DIFF;
    stop_playing(self);
    ui_session_set_view(self->session, &view);
}

static void on_chip_pressed(UiTimelineBar *self, int presses G_GNUC_UNUSED, double x G_GNUC_UNUSED,
                            double y G_GNUC_UNUSED, GtkEventController *gesture)
{
    if (!(gtk_event_controller_get_current_event_state(gesture) & GDK_SHIFT_MASK))
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    GtkActionable *chip = GTK_ACTIONABLE(gtk_event_controller_get_widget(gesture));
    on_compare(NULL, gtk_actionable_get_action_target_value(chip), self);
}

static gboolean on_slider_moved(UiTimelineBar *self, GtkScrollType scroll G_GNUC_UNUSED, double value)
{
    stop_playing(self);
    if (self->timeline) {
        double last = explain_timeline_length(self->timeline) - 1;
        go_to(self, explain_timeline_nth(self->timeline, CLAMP(round(value), 0, last)));
    }
    return GDK_EVENT_STOP;
}

// Showing.

static void add_stage(UiTimelineBar *self, guint index)
{
    const ExplainStage *stage = explain_timeline_stage(self->timeline, index);
    GtkWidget *chip = gtk_button_new_with_label(stage->label);
    g_autofree char *tooltip =
        g_strdup_printf(_("%s\nShift+click to compare it with the stage on screen"), stage->title);
    ui_set_tooltip(chip, tooltip);
    gtk_widget_add_css_class(chip, "stage");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(chip), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(chip), "timeline.stage");
    GtkGesture *click = gtk_gesture_click_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_chip_pressed), self);
    gtk_widget_add_controller(chip, GTK_EVENT_CONTROLLER(click));
    ui_chip_row_append(self->chip_row, UI_CHIPS_STAGES, chip);
    g_ptr_array_add(self->chips, chip);

    g_autoptr(GMenuItem) item = g_menu_item_new(stage->title, NULL);
    g_menu_item_set_action_and_target(item, "timeline.compare", "u", index);
    g_menu_append_item(self->comparisons, item);
}

static void show_stage(UiTimelineBar *self, const GraphView *view)
{
    guint from = explain_timeline_spot(self->timeline, view->from).stage;
    guint to = explain_timeline_spot(self->timeline, view->to).stage;
    guint shown = view->mode == GRAPH_MODE_BEFORE ? from : to;
    for (guint i = 0; i < self->chips->len; i++) {
        ui_set_css_class(g_ptr_array_index(self->chips, i), "suggested-action", i == shown);
        ui_set_css_class(g_ptr_array_index(self->chips, i), "compared", i == from && from > 0 && i != shown);
    }
    g_simple_action_set_state(action(self, "compare"), g_variant_new_uint32(from));
    ui_chip_row_reveal(self->chip_row, g_ptr_array_index(self->chips, shown));
}

static void show_step(UiTimelineBar *self, const GraphView *view)
{
    ResultPosition position = view->mode == GRAPH_MODE_BEFORE ? view->from : view->to;
    guint index = explain_timeline_seek(self->timeline, position);
    guint last = explain_timeline_length(self->timeline) - 1;
    gtk_range_set_range(self->slider, 0, last);
    gtk_range_set_value(self->slider, index);
    g_autofree char *count = g_strdup_printf("%u / %u", index, last);
    gtk_label_set_text(self->count, count);

    g_autofree char *caption = explain_timeline_caption(self->timeline, position);
    g_autoptr(GString) text = g_string_new(caption);
    if (view->mode == GRAPH_MODE_DIFF && view->from.moment != RESULT_AT_INPUT) {
        guint from = explain_timeline_spot(self->timeline, view->from).stage;
        g_string_append_printf(text, _(" (Compared with: %s.)"), explain_timeline_stage(self->timeline, from)->title);
    }
    if (!g_str_equal(text->str, gtk_label_get_text(self->caption)))
        gtk_label_set_text(self->caption, text->str);
    ui_set_tooltip(GTK_WIDGET(self->caption), text->str);
}

static void make_timeline(UiTimelineBar *self, IrValueId root)
{
    Result *result = ui_session_get_result(self->session);
    g_clear_pointer(&self->timeline, explain_timeline_free);
    self->timeline = result ? explain_timeline_new(result, root) : NULL;
    self->root = root;
}

static void on_view_changed(UiTimelineBar *self)
{
    if (!self->timeline)
        return;
    const GraphView *view = ui_session_get_view(self->session);
    // Not the scene's pointer, which follows the walk when the user has chosen none.
    const ResultVerdict *verdict = ui_session_get_verdict(self->session);
    IrValueId pointer = view->pointer == IR_NO_VALUE && verdict ? verdict->root : view->pointer;
    g_autoptr(GVariant) limited = g_action_get_state(G_ACTION(action(self, "limit")));
    IrValueId root = g_variant_get_boolean(limited) ? pointer : IR_NO_VALUE;
    g_simple_action_set_enabled(action(self, "limit"), pointer != IR_NO_VALUE);
    if (root != self->root)
        make_timeline(self, root);
    show_stage(self, view);
    show_step(self, view);
}

static void on_limit(GSimpleAction *source, GVariant *limited, gpointer data)
{
    g_simple_action_set_state(source, limited);
    on_view_changed(data);
}

static void on_result_changed(UiTimelineBar *self)
{
    stop_playing(self);
    make_timeline(self, IR_NO_VALUE);
    g_ptr_array_set_size(self->chips, 0);
    ui_chip_row_clear(self->chip_row, UI_CHIPS_STAGES);
    g_menu_remove_all(self->comparisons);
    for (guint i = 0; self->timeline && i < explain_timeline_n_stages(self->timeline); i++)
        add_stage(self, i);
    gtk_label_set_text(self->caption, "");
}

static void ui_timeline_bar_dispose(GObject *object)
{
    UiTimelineBar *self = UI_TIMELINE_BAR(object);
    g_clear_handle_id(&self->playing, g_source_remove);
    g_ptr_array_set_size(self->chips, 0);
    G_OBJECT_CLASS(ui_timeline_bar_parent_class)->dispose(object);
}

static void ui_timeline_bar_finalize(GObject *object)
{
    UiTimelineBar *self = UI_TIMELINE_BAR(object);
    g_clear_pointer(&self->timeline, explain_timeline_free);
    g_ptr_array_unref(self->chips);
    g_object_unref(self->actions);
    G_OBJECT_CLASS(ui_timeline_bar_parent_class)->finalize(object);
}

static void ui_timeline_bar_class_init(UiTimelineBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_timeline_bar_dispose;
    G_OBJECT_CLASS(class)->finalize = ui_timeline_bar_finalize;
    g_type_ensure(UI_TYPE_CHIP_ROW);
    ui_set_template(widget_class, UI_RESOURCE("canvas/timeline-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, menu_button);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, menu);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, chip_row);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, end);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, play_button);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, count);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, caption);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, slider);
    gtk_widget_class_bind_template_child(widget_class, UiTimelineBar, comparisons);
}

static void ui_timeline_bar_init(UiTimelineBar *self)
{
    static const GActionEntry entries[] = {
        {.name = "step", .activate = on_step, .parameter_type = "i"},
        {.name = "step-block", .activate = on_step, .parameter_type = "i"},
        {.name = "step-phase", .activate = on_step, .parameter_type = "i"},
        {.name = "play", .activate = on_play},
        {.name = "stage", .activate = on_stage, .parameter_type = "u"},
        {.name = "compare", .activate = on_compare, .parameter_type = "u", .state = "uint32 0"},
        {.name = "stride", .parameter_type = "s", .state = "'instruction'"},
        {.name = "limit", .state = "false", .change_state = on_limit},
    };
    self->chips = g_ptr_array_new();
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_set_menu(self->menu_button, self->menu);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline", G_ACTION_GROUP(self->actions));
    ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_GLOBAL, KEYS, G_N_ELEMENTS(KEYS));
    gtk_range_set_increments(self->slider, 1, 10);
    g_signal_connect_swapped(self->slider, "change-value", G_CALLBACK(on_slider_moved), self);
}

GtkWidget *ui_timeline_bar_new(UiSession *session)
{
    UiTimelineBar *self = g_object_new(UI_TYPE_TIMELINE_BAR, NULL);
    self->session = session;
    ui_pass_chips_follow(session, self->chip_row);
    UI_CONNECT(session, "notify::result", on_result_changed, self);
    UI_CONNECT(session, "notify::view", on_view_changed, self);
    on_result_changed(self);
    on_view_changed(self);
    return GTK_WIDGET(self);
}

void ui_timeline_bar_set_end(UiTimelineBar *self, GtkWidget *widget)
{
    adw_bin_set_child(self->end, widget);
}
