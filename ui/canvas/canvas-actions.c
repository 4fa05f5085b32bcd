// What clicks, hovering and keys do on the canvas.
#include "ui/canvas/canvas-private.h"

#include "ui/canvas/state-table.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

static const double ZOOM_STEP = 1.25;
static const double PAN_STEP = 0.2; // of the viewport

static const UiKey WINDOW_KEYS[] = {
    {"<Control>plus|<Control>equal|<Control>KP_Add", "canvas.zoom-in"},
    {"<Control>minus|<Control>KP_Subtract", "canvas.zoom-out"},
    {"<Control>0|<Control>KP_0", "canvas.zoom-to-fit"},
    {"<Control>f", "canvas.find"},
    {"z", "canvas.zoom-to-selection"},
    {"f", "canvas.toggle-focus"},
    {"m", "canvas.toggle-machines"},
    {"n", "canvas.note-line(-1)"},
    {"<Shift>n", "canvas.note-block(-1)"},
    {"h", "canvas.highlight(-1)"},
};

static const UiKey GRAPH_KEYS[] = {
    {"Up", "canvas.select-line(-1)"},
    {"Down", "canvas.select-line(1)"},
    {"Left", "canvas.select-call(-1)"},
    {"Right", "canvas.select-call(1)"},
    {"<Shift>Up", "canvas.pan((0, -1))"},
    {"<Shift>Down", "canvas.pan((0, 1))"},
    {"<Shift>Left", "canvas.pan((-1, 0))"},
    {"<Shift>Right", "canvas.pan((1, 0))"},
    {"Page_Up", "canvas.pan((0, -4))"},
    {"Page_Down", "canvas.pan((0, 4))"},
    {"plus|equal", "canvas.zoom-in"},
    {"minus", "canvas.zoom-out"},
    {"0", "canvas.zoom-to-fit"},
    {"slash", "canvas.find"},
    {"o", "canvas.open-fold"},
    {"<Shift>o", "canvas.close-folds"},
    {"Return|KP_Enter", "canvas.states(-1)"},
    {"Menu|<Shift>F10", "canvas.menu"},
    {"Escape", "canvas.deselect"},
};

static const GraphScene *scene_of(UiCanvas *self)
{
    return ui_viewport_get_scene(self->viewport);
}

static const IrFunction *union_cfg_of(UiCanvas *self)
{
    return ui_session_get_result(self->session)->union_cfg;
}

static IrValueId selection_of(UiCanvas *self)
{
    return ui_session_get_view(self->session)->selection;
}

static IrBlockId selected_block(UiCanvas *self)
{
    IrValueId selection = selection_of(self);
    return selection == IR_NO_VALUE ? IR_ENTRY_BLOCK : ir_value(union_cfg_of(self), selection)->block;
}

// Never turns the focus on, which would take the line from under the pointer.
static void select_in_place(UiCanvas *self, IrValueId instruction, IrValueId pointer)
{
    GraphView view = *ui_session_get_view(self->session);
    graph_view_select(&view, instruction);
    view.pointer = pointer;
    ui_session_set_view(self->session, &view);
}

static void show_states(UiCanvas *self, IrBlockId block, GdkRectangle area)
{
    ui_canvas_pop_up(self, ui_state_table_new(self->session, block), area);
}

// Takes `model`.
static void show_menu(UiCanvas *self, GMenuModel *model, GdkRectangle area)
{
    GtkWidget *menu = gtk_popover_menu_new_from_model(model);
    g_object_unref(model);
    gtk_popover_set_has_arrow(GTK_POPOVER(menu), FALSE);
    gtk_widget_set_halign(menu, GTK_ALIGN_START);
    ui_canvas_pop_up(self, menu, area);
}

// The mouse.

static void click(UiCanvas *self, const GraphHit *hit, GdkRectangle pixel)
{
    switch (hit->kind) {
    case GRAPH_HIT_NOTHING:
        // A stray click must not unfold the pair that is in focus.
        if (!ui_session_get_view(self->session)->focus)
            ui_session_select(self->session, IR_NO_VALUE);
        break;
    case GRAPH_HIT_INSTRUCTION:
        // The first click on an ARC call is about its own pointer, wherever it lands.
        select_in_place(self, hit->instruction,
                        hit->instruction == selection_of(self) ||
                                !result_verdict(ui_session_get_result(self->session), hit->instruction)
                            ? hit->root
                            : IR_NO_VALUE);
        break;
    case GRAPH_HIT_BADGE:
        ui_session_reveal(self->session, hit->instruction);
        break;
    case GRAPH_HIT_STATE: {
        GraphMachineMark mark = graph_scene_hit_mark(scene_of(self), hit);
        ui_machine_pane_open(self->machines, &mark);
        break;
    }
    case GRAPH_HIT_BLOCK:
        show_states(self, hit->block, pixel);
        break;
    case GRAPH_HIT_EDGE:
        if (ui_session_get_verdict(self->session))
            ui_canvas_take_edge(self, hit->edge);
        else
            ui_session_show_message(self->session,
                                    _("Select a retain or release, then click an edge to choose its path"));
        break;
    case GRAPH_HIT_STUB:
        ui_viewport_reveal(self->viewport, graph_scene_block_rect(scene_of(self), hit->block));
        if (ui_session_get_verdict(self->session))
            ui_canvas_take_edge(self, hit->edge);
        break;
    case GRAPH_HIT_FOLD:
        ui_canvas_toggle_fold(self, hit->instruction);
        break;
    }
}

static void on_pressed(UiCanvas *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

// Not called after a drag, whose gesture claims the events.
static void on_released(UiCanvas *self, int presses G_GNUC_UNUSED, double x, double y, GtkGestureSingle *gesture)
{
    if (!scene_of(self))
        return;
    GraphHit hit = ui_viewport_hit(self->viewport, x, y);
    bool on_line = hit.kind == GRAPH_HIT_INSTRUCTION || hit.kind == GRAPH_HIT_BADGE || hit.kind == GRAPH_HIT_STATE;
    GdkRectangle pixel = {x, y, 1, 1};
    guint button = gtk_gesture_single_get_current_button(gesture);
    IrEdgeId edge = hit.kind == GRAPH_HIT_EDGE || hit.kind == GRAPH_HIT_STUB ? hit.edge : IR_NO_EDGE;
    int note = ui_viewport_note_at(self->viewport, x, y);
    if (button == GDK_BUTTON_SECONDARY && note != UI_NO_NOTE)
        show_menu(self, ui_canvas_note_menu(self->session, note), pixel);
    else if (button == GDK_BUTTON_SECONDARY)
        show_menu(self, ui_canvas_menu(self->session, on_line ? hit.instruction : IR_NO_VALUE, hit.block, edge), pixel);
    else if (button == GDK_BUTTON_PRIMARY && note != UI_NO_NOTE)
        ui_canvas_edit_note(self, note);
    else if (button == GDK_BUTTON_PRIMARY)
        click(self, &hit, pixel);
}

static void on_motion(UiCanvas *self, double x, double y, GtkEventController *controller)
{
    if (gtk_event_controller_get_current_event_state(controller) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK))
        return;
    GraphHit hit = ui_viewport_hit(self->viewport, x, y);
    const char *cursor = hit.kind == GRAPH_HIT_NOTHING ? NULL : "pointer";
    bool on_note = ui_viewport_note_at(self->viewport, x, y) != UI_NO_NOTE;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->viewport), on_note ? "move" : cursor);
    ui_viewport_hover(self->viewport, hit.kind == GRAPH_HIT_INSTRUCTION ? hit.root : IR_NO_VALUE);
}

static void on_leave(UiCanvas *self)
{
    ui_viewport_hover(self->viewport, IR_NO_VALUE);
}

static gboolean on_query_tooltip(UiCanvas *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
    GraphHit hit = ui_viewport_hit(self->viewport, x, y);
    if (keyboard || hit.kind == GRAPH_HIT_NOTHING || (self->popover && gtk_widget_get_visible(self->popover)))
        return FALSE;
    g_autofree char *text = graph_scene_tooltip(scene_of(self), &hit);
    if (!text)
        return FALSE;
    GdkRectangle area = ui_viewport_area(self->viewport, hit.rect);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

void ui_canvas_connect_input(UiCanvas *self)
{
    GtkGesture *gesture = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
    g_signal_connect_swapped(gesture, "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(gesture, "released", G_CALLBACK(on_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(gesture));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), motion);
    g_signal_connect_swapped(self->viewport, "query-tooltip", G_CALLBACK(on_query_tooltip), self);

    ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_GLOBAL, WINDOW_KEYS, G_N_ELEMENTS(WINDOW_KEYS));
    ui_keys_add(GTK_WIDGET(self->viewport), GTK_SHORTCUT_SCOPE_LOCAL, GRAPH_KEYS, G_N_ELEMENTS(GRAPH_KEYS));
}

// The camera's actions.

static void zoom_in(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    ui_viewport_zoom_by(self->viewport, ZOOM_STEP);
}

static void zoom_out(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    ui_viewport_zoom_by(self->viewport, 1 / ZOOM_STEP);
}

static void zoom_to_fit(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphRect bounds = ui_viewport_get_bounds(self->viewport);
    ui_viewport_frame(self->viewport, &(UiFraming){bounds, bounds, .min_zoom = 1e-4, .max_zoom = 1.5}, UI_ANIMATE);
}

static void zoom_to_selection(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphRect line = graph_scene_instruction_rect(scene_of(self), selection_of(self));
    GraphRect area = graph_rect_union(line, graph_scene_selection_rect(scene_of(self)));
    if (graph_rect_is_empty(area))
        return;
    UiFraming framing = {graph_rect_grow(area, 48, 64), line, .min_zoom = 0.5, .max_zoom = 1.5};
    ui_viewport_frame(self->viewport, &framing, UI_ANIMATE);
}

static void pan(UiCanvas *self, GVariant *parameter)
{
    int x;
    int y;
    g_variant_get(parameter, "(ii)", &x, &y);
    UiCamera camera = ui_viewport_get_camera(self->viewport);
    camera = ui_camera_pan(camera, x * PAN_STEP * camera.width, y * PAN_STEP * camera.height);
    ui_viewport_move(self->viewport, camera, UI_ANIMATE);
}

// The selection's actions.

// With nothing selected, moving forward selects the first line, and moving back the last.
static void select_neighbour(UiCanvas *self, int direction, bool calls_only)
{
    g_autoptr(GArray) lines = graph_scene_lines(scene_of(self));
    int at = direction > 0 ? -1 : (int)lines->len;
    for (guint i = 0; i < lines->len; i++) {
        if (g_array_index(lines, IrValueId, i) == selection_of(self))
            at = (int)i;
    }
    for (at += direction; at >= 0 && at < (int)lines->len; at += direction) {
        IrValueId line = g_array_index(lines, IrValueId, at);
        const ResultVerdict *verdict = result_verdict(ui_session_get_result(self->session), line);
        if (!calls_only || (verdict && !verdict->marker)) {
            select_in_place(self, line, IR_NO_VALUE);
            ui_viewport_reveal(self->viewport, graph_scene_instruction_rect(scene_of(self), line));
            return;
        }
    }
}

static void select_line(UiCanvas *self, GVariant *direction)
{
    select_neighbour(self, g_variant_get_int32(direction), false);
}

static void select_call(UiCanvas *self, GVariant *direction)
{
    select_neighbour(self, g_variant_get_int32(direction), true);
}

static void deselect(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphView view = *ui_session_get_view(self->session);
    if (view.focus)
        view.focus = false;
    else
        graph_view_select(&view, IR_NO_VALUE);
    ui_session_set_view(self->session, &view);
}

static void toggle_focus(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphView view = *ui_session_get_view(self->session);
    view.focus = !view.focus;
    view.n_opened = 0;
    ui_session_set_view(self->session, &view);
}

static void toggle_machines(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    gtk_toggle_button_set_active(self->machines_button, !gtk_toggle_button_get_active(self->machines_button));
}

static void show_state(UiCanvas *self, GVariant *parameter)
{
    int walk;
    int state;
    g_variant_get(parameter, "(ii)", &walk, &state);
    ui_machine_pane_open(self->machines,
                         &(GraphMachineMark){true, (JournalWalk)walk, RESULT_CELL_SAME, (JournalState)state, NULL});
}

static void focus_on(UiCanvas *self, GVariant *call)
{
    GraphView view = *ui_session_get_view(self->session);
    graph_view_select(&view, g_variant_get_int32(call));
    view.focus = true;
    view.n_opened = 0;
    ui_session_set_view(self->session, &view);
}

// Opens the first fold in or after the selected block.
static void open_fold(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    const IrFunction *function = union_cfg_of(self);
    for (IrBlockId block = selected_block(self); block != IR_NO_BLOCK; block = ir_block(function, block)->next) {
        IR_FOR_INSTRUCTIONS (function, block, instruction) {
            if (ui_canvas_fold_of(self, instruction) != IR_NO_VALUE) {
                ui_canvas_reveal(self, instruction);
                return;
            }
        }
    }
}

static void close_folds(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphView view = *ui_session_get_view(self->session);
    view.n_opened = 0;
    ui_session_set_view(self->session, &view);
}

static void take_edge(UiCanvas *self, GVariant *edge)
{
    ui_canvas_take_edge(self, g_variant_get_int32(edge));
}

static void assume(UiCanvas *self, GVariant *parameter)
{
    ArcAssumption assumption;
    if (arc_assumption_parse(g_variant_get_string(parameter, NULL), &assumption, NULL))
        ui_session_toggle_assumption(self->session, assumption);
}

// IR_NO_BLOCK means the selected instruction's block.
static void states(UiCanvas *self, GVariant *parameter)
{
    IrBlockId block = g_variant_get_int32(parameter);
    if (block == IR_NO_BLOCK)
        block = selected_block(self);
    GraphRect top = graph_scene_block_rect(scene_of(self), block);
    top.height = 24;
    show_states(self, block, ui_viewport_area(self->viewport, top));
}

static void menu(UiCanvas *self, GVariant *parameter G_GNUC_UNUSED)
{
    GraphRect line = graph_scene_instruction_rect(scene_of(self), selection_of(self));
    show_menu(self, ui_canvas_menu(self->session, selection_of(self), selected_block(self), IR_NO_EDGE),
              ui_viewport_area(self->viewport, line));
}

// The notes' actions. No line or block means the selected one.

static IrValueId line_of(UiCanvas *self, GVariant *line)
{
    return g_variant_get_int32(line) == IR_NO_VALUE ? selection_of(self) : g_variant_get_int32(line);
}

static void note_line(UiCanvas *self, GVariant *line)
{
    ui_canvas_annotate(self, (GraphAnchor){.kind = GRAPH_ANCHOR_LINE, .instruction = line_of(self, line)});
}

static void note_block(UiCanvas *self, GVariant *parameter)
{
    IrBlockId block = g_variant_get_int32(parameter);
    ui_canvas_annotate(
        self, (GraphAnchor){.kind = GRAPH_ANCHOR_BLOCK, .block = block == IR_NO_BLOCK ? selected_block(self) : block});
}

static void note_edge(UiCanvas *self, GVariant *edge)
{
    ui_canvas_annotate(self, (GraphAnchor){.kind = GRAPH_ANCHOR_EDGE, .edge = g_variant_get_int32(edge)});
}

static void highlight(UiCanvas *self, GVariant *line)
{
    ui_canvas_toggle_highlight(self, line_of(self, line));
}

static void edit_note(UiCanvas *self, GVariant *note)
{
    ui_canvas_edit_note(self, g_variant_get_int32(note));
}

static void release_note(UiCanvas *self, GVariant *note)
{
    ui_canvas_release_note(self, g_variant_get_int32(note));
}

static void delete_note(UiCanvas *self, GVariant *note)
{
    ui_canvas_delete_note(self, g_variant_get_int32(note));
}

static const struct {
    const char *name;
    const char *parameter;
    void (*run)(UiCanvas *self, GVariant *parameter);
} ACTIONS[] = {
    {"canvas.zoom-in", NULL, zoom_in},
    {"canvas.zoom-out", NULL, zoom_out},
    {"canvas.zoom-to-fit", NULL, zoom_to_fit},
    {"canvas.zoom-to-selection", NULL, zoom_to_selection},
    {"canvas.pan", "(ii)", pan},
    {"canvas.select-line", "i", select_line},
    {"canvas.select-call", "i", select_call},
    {"canvas.deselect", NULL, deselect},
    {"canvas.toggle-focus", NULL, toggle_focus},
    {"canvas.toggle-machines", NULL, toggle_machines},
    {"canvas.show-state", "(ii)", show_state},
    {"canvas.focus-on", "i", focus_on},
    {"canvas.open-fold", NULL, open_fold},
    {"canvas.close-folds", NULL, close_folds},
    {"canvas.take-edge", "i", take_edge},
    {"canvas.assume", "s", assume},
    {"canvas.states", "i", states},
    {"canvas.menu", NULL, menu},
    {"canvas.note-line", "i", note_line},
    {"canvas.note-block", "i", note_block},
    {"canvas.note-edge", "i", note_edge},
    {"canvas.highlight", "i", highlight},
    {"canvas.edit-note", "i", edit_note},
    {"canvas.release-note", "i", release_note},
    {"canvas.delete-note", "i", delete_note},
};

static void activate(GtkWidget *widget, const char *name, GVariant *parameter)
{
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(name, ACTIONS[i].name) && scene_of(UI_CANVAS(widget)))
            ACTIONS[i].run(UI_CANVAS(widget), parameter);
    }
}

void ui_canvas_install_actions(GtkWidgetClass *class)
{
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        gtk_widget_class_install_action(class, ACTIONS[i].name, ACTIONS[i].parameter, activate);
}

void ui_canvas_update_actions(UiCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const GraphView *view = ui_session_get_view(self->session);
    gtk_widget_action_set_enabled(widget, "canvas.zoom-to-selection", view->selection != IR_NO_VALUE);
    gtk_widget_action_set_enabled(widget, "canvas.toggle-focus", view->focus || ui_session_get_verdict(self->session));
    gtk_widget_action_set_enabled(widget, "canvas.close-folds", view->n_opened > 0);
    gtk_toggle_button_set_active(self->focus_button, view->focus);
}
