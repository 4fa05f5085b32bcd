// Shows the session's scene, and decides where the camera goes when that changes.
#include "ui/canvas/canvas-private.h"

#include "core/explain/text/labels.h"
#include "ui/canvas/minimap.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>
#include <math.h>

enum { TALL_GRAPH = 1400 };

G_DEFINE_FINAL_TYPE(UiCanvas, ui_canvas, ADW_TYPE_BIN)

// A function opens whole if it can be read that way, and otherwise on its selection or its entry.
static void frame_initially(UiCanvas *self, const GraphScene *scene)
{
    GraphRect anchor = graph_scene_instruction_rect(scene, graph_scene_view(scene)->selection);
    if (graph_rect_is_empty(anchor)) {
        anchor = graph_scene_block_rect(scene, IR_ENTRY_BLOCK);
        anchor.height = 1;
    }
    // Small text is the price of seeing all of it, which a tall graph cannot offer.
    GraphRect bounds = ui_viewport_get_bounds(self->viewport);
    UiFraming framing = {bounds, anchor, .min_zoom = bounds.height > TALL_GRAPH ? 0.8 : 0.66, .max_zoom = 1.15};
    ui_viewport_frame(self->viewport, &framing, UI_JUMP);
}

static IrBlockId block_nearest(const GraphScene *scene, GraphPoint point)
{
    const IrFunction *function = graph_layout_result(graph_scene_layout(scene))->union_cfg;
    IrBlockId nearest = IR_ENTRY_BLOCK;
    double least = INFINITY;
    IR_FOR_BLOCKS (function, block) {
        GraphRect rect = graph_scene_block_rect(scene, block);
        double distance = hypot(point.x - CLAMP(point.x, rect.x, graph_rect_right(rect)),
                                point.y - CLAMP(point.y, rect.y, graph_rect_bottom(rect)));
        if (distance < least && !graph_rect_is_empty(rect)) {
            least = distance;
            nearest = block;
        }
    }
    return nearest;
}

// Moves the camera with the block that the user is looking at, so that a new layout seems to grow around it.
static void keep_block_in_place(UiCanvas *self, const GraphScene *old, const GraphScene *scene)
{
    UiCamera camera = ui_viewport_get_camera(self->viewport);
    IrBlockId block =
        self->pinned != IR_NO_BLOCK ? self->pinned : block_nearest(old, graph_rect_centre(ui_camera_visible(camera)));
    GraphRect from = graph_scene_block_rect(old, block);
    GraphRect to = graph_scene_block_rect(scene, block);
    // An edit may number the blocks anew, but the selection is carried over.
    const Result *then = graph_layout_result(graph_scene_layout(old));
    if (then->module != graph_layout_result(graph_scene_layout(scene))->module) {
        GraphRect selected = graph_scene_instruction_rect(old, graph_scene_view(old)->selection);
        GraphRect carried = graph_scene_instruction_rect(scene, graph_scene_view(scene)->selection);
        if (!graph_rect_is_empty(selected) && !graph_rect_is_empty(carried)) {
            from = selected;
            to = carried;
        }
    }
    if (!graph_rect_is_empty(from) && !graph_rect_is_empty(to))
        camera.origin = (GraphPoint){camera.origin.x + to.x - from.x, camera.origin.y + to.y - from.y};
    ui_viewport_move(self->viewport, camera, UI_JUMP);
}

static void follow_layout(UiCanvas *self, const GraphScene *old, const GraphScene *scene)
{
    const GraphView *then = graph_scene_view(old);
    const GraphView *now = graph_scene_view(scene);
    bool refolded = then->focus != now->focus || (now->focus && then->selection != now->selection);
    bool fitted = ui_viewport_is_framed(self->viewport) &&
                  ui_camera_shows(ui_viewport_get_camera(self->viewport), graph_scene_bounds(old));
    if (refolded || (fitted && self->pinned == IR_NO_BLOCK))
        frame_initially(self, scene);
    else
        keep_block_in_place(self, old, scene);
}

static void follow_view(UiCanvas *self, const GraphScene *old, const GraphScene *scene)
{
    const GraphView *then = graph_scene_view(old);
    const GraphView *now = graph_scene_view(scene);
    GraphRect line = graph_scene_instruction_rect(scene, now->selection);
    GraphRect visible = ui_camera_visible(ui_viewport_get_camera(self->viewport));
    if (!result_position_equal(then->to, now->to))
        ui_viewport_reveal(self->viewport, graph_scene_current_rect(scene));
    else if (then->selection != now->selection && !graph_rect_intersects(line, visible))
        ui_viewport_reveal(self->viewport, line);
}

static void move_camera(UiCanvas *self, const GraphScene *old, const GraphScene *scene)
{
    if (!old || self->new_function)
        frame_initially(self, scene);
    else if (graph_scene_layout(old) != graph_scene_layout(scene))
        follow_layout(self, old, scene);
    else
        follow_view(self, old, scene);
    self->new_function = false;
    self->pinned = IR_NO_BLOCK;
}

static void show_line(UiCanvas *self, IrValueId instruction)
{
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    ui_viewport_reveal(self->viewport, graph_scene_instruction_rect(scene, instruction));
    ui_viewport_outline(self->viewport, instruction == graph_scene_view(scene)->selection ? IR_NO_VALUE : instruction);
}

static void describe(UiCanvas *self)
{
    const Result *result = ui_session_get_result(self->session);
    IrValueId selection = ui_session_get_view(self->session)->selection;
    g_autofree char *line = (guint)selection < result->union_cfg->values->len
                                ? explain_line_label(result, result->union_cfg, selection)
                                : g_strdup(_("Nothing is selected"));
    g_autofree char *notes = ui_canvas_describe_notes(self, selection);
    g_autofree char *text = g_strconcat(line, notes, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->viewport), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void show_hint(UiCanvas *self, const GraphScene *scene)
{
    const Result *result = ui_session_get_result(self->session);
    IrValueId pointer = graph_scene_pointer(scene);
    if (graph_scene_life(scene)) {
        g_autofree char *life = graph_scene_describe_life(scene);
        gtk_label_set_text(self->hint, life);
        return;
    }
    if (pointer == IR_NO_VALUE && ui_session_get_verdict(self->session)) {
        gtk_label_set_text(self->hint, "");
        return;
    }
    if (pointer == IR_NO_VALUE) {
        gtk_label_set_text(self->hint, result_n_verdicts(result) > 0
                                           ? _("Click a retain or a release to see what became of it, and why")
                                           : _("This function has no ARC calls"));
        return;
    }
    g_autofree char *name = explain_value_label(result, pointer);
    g_autofree char *hint =
        g_strdup_printf(_("Ribbons show the state of %s: top-down on the left, bottom-up on the right"), name);
    gtk_label_set_text(self->hint, hint);
}

static void on_view_changed(UiCanvas *self)
{
    GraphScene *scene = ui_session_get_scene(self->session);
    GraphScene *shown = ui_viewport_get_scene(self->viewport);
    g_autoptr(GraphScene) old = shown ? graph_scene_ref(shown) : NULL;
    bool new_mode = old && scene && graph_scene_view(old)->mode != graph_scene_view(scene)->mode;
    ui_viewport_set_scene(self->viewport, scene, new_mode ? UI_ANIMATE : UI_JUMP);
    ui_canvas_update_notes(self);
    ui_canvas_update_actions(self);
    ui_canvas_update_search(self);
    const char *notice = scene ? graph_layout_notice(graph_scene_layout(scene)) : NULL;
    ui_label_show(self->notice, notice);
    if (!scene)
        return;
    move_camera(self, old, scene);
    ui_canvas_reveal_new_note(self);
    describe(self);
    show_hint(self, scene);
    if (self->revealing != IR_NO_VALUE)
        show_line(self, self->revealing);
    self->revealing = IR_NO_VALUE;
}

static void on_function_changed(UiCanvas *self)
{
    self->new_function = true;
}

// An open menu or state table holds instruction ids, which another result does not share.
static void on_result_changed(UiCanvas *self)
{
    self->revealing = IR_NO_VALUE;
    if (self->popover)
        gtk_popover_popdown(GTK_POPOVER(self->popover));
}

static void on_moved(UiCanvas *self)
{
    double percent = ui_viewport_get_camera(self->viewport).zoom * 100;
    g_autofree char *text = percent < 1 ? g_strdup("<1%") : g_strdup_printf("%.0f%%", percent);
    gtk_inscription_set_text(GTK_INSCRIPTION(self->zoom_label), text);
}

IrValueId ui_canvas_fold_of(UiCanvas *self, IrValueId instruction)
{
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    GraphRect rect = graph_scene_instruction_rect(scene, instruction);
    GraphHit hit = graph_scene_hit(scene, graph_rect_centre(rect));
    bool folded = !graph_rect_is_empty(rect) && hit.kind == GRAPH_HIT_FOLD &&
                  !graph_view_is_open(graph_scene_view(scene), hit.instruction);
    return folded ? hit.instruction : IR_NO_VALUE;
}

void ui_canvas_toggle_fold(UiCanvas *self, IrValueId fold)
{
    GraphView view = *ui_session_get_view(self->session);
    self->pinned = ir_value(ui_session_get_result(self->session)->union_cfg, fold)->block;
    graph_view_toggle_fold(&view, fold);
    ui_session_set_view(self->session, &view);
}

void ui_canvas_reveal(UiCanvas *self, IrValueId instruction)
{
    if (!ui_viewport_get_scene(self->viewport))
        return;
    IrValueId fold = ui_canvas_fold_of(self, instruction);
    if (fold == IR_NO_VALUE) {
        show_line(self, instruction);
    } else {
        self->revealing = instruction;
        ui_canvas_toggle_fold(self, fold);
    }
}

void ui_canvas_take_edge(UiCanvas *self, IrEdgeId edge)
{
    GraphView view = *ui_session_get_view(self->session);
    graph_view_add_waypoint(&view, edge);
    ui_session_set_view(self->session, &view);
}

void ui_canvas_pop_up(UiCanvas *self, GtkWidget *popover, GdkRectangle area)
{
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    self->popover = popover;
    // A box presents the popovers among its children, and the overlay is at the corner of this one.
    gtk_widget_set_parent(popover, gtk_widget_get_parent(GTK_WIDGET(self->overlay)));
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &area);
    ui_return_focus(GTK_POPOVER(popover));
    gtk_popover_popup(GTK_POPOVER(popover));
}

static gboolean ui_canvas_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(UI_CANVAS(widget)->viewport));
}

static void ui_canvas_dispose(GObject *object)
{
    UiCanvas *self = UI_CANVAS(object);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(ui_canvas_parent_class)->dispose(object);
    g_clear_pointer(&self->matches, g_array_unref);
    g_clear_pointer(&self->notes, g_array_unref);
}

static void ui_canvas_class_init(UiCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_canvas_dispose;
    widget_class->grab_focus = ui_canvas_grab_focus;
    g_type_ensure(UI_TYPE_VIEWPORT);
    ui_set_template(widget_class, UI_RESOURCE("canvas/canvas.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, viewport);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, overlay);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, search_bar);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, search_entry);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, search_count);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, notice);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, hint);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, zoom_label);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, focus_button);
    gtk_widget_class_bind_template_child(widget_class, UiCanvas, machines_button);
    ui_canvas_install_actions(widget_class);
    ui_canvas_install_search(widget_class);
}

static void ui_canvas_init(UiCanvas *self)
{
    self->revealing = IR_NO_VALUE;
    self->pinned = IR_NO_BLOCK;
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_overlay_add_overlay(self->overlay, ui_minimap_new(self->viewport));
    g_signal_connect_object(self->viewport, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    g_signal_connect(self->viewport, "map", G_CALLBACK(gtk_widget_grab_focus), NULL);
    ui_canvas_connect_input(self);
    ui_canvas_connect_notes(self);
    ui_canvas_connect_search(self);
}

GtkWidget *ui_canvas_new(UiSession *session)
{
    UiCanvas *self = g_object_new(UI_TYPE_CANVAS, NULL);
    self->session = session;
    self->machines = ui_machine_pane_new(session);
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->overlay))), GTK_WIDGET(self->machines));
    g_object_bind_property(self->machines, "visible", self->machines_button, "active", G_BINDING_BIDIRECTIONAL);
    UI_CONNECT(session, "notify::result", on_result_changed, self);
    UI_CONNECT(session, "function-changed", on_function_changed, self);
    UI_CONNECT(session, "notify::view", on_view_changed, self);
    UI_CONNECT(session, "reveal", ui_canvas_reveal, self);
    on_view_changed(self);
    return GTK_WIDGET(self);
}
