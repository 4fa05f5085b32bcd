// Paints the visible part of a scene, and moves the camera over it.
#include "ui/canvas/viewport.h"

#include "ui/canvas/outline.h"
#include "ui/widgets/keys.h"

#include <math.h>

enum { CAMERA_MS = 280, MOVED_CALLS_MS = 900 };

static const double MAX_ZOOM = 6;
static const double MIN_ZOOM = 0.1; // unless the graph needs less to fit
static const double ZOOM_PER_NOTCH = 1.2;
static const double PIXELS_PER_NOTCH = 60;
static const double READABLE_ZOOM = 0.6;

struct _UiViewport {
    GtkWidget parent;
    GraphPainter *painter;
    GraphScene *scene;
    GraphScene *previous; // while calls glide
    GArray *notes;        // or NULL
    GArray *callouts;     // NULL until they are needed
    GArray *matches;
    ResultLife *hovered; // or NULL
    GtkWidget *outline;
    IrValueId outlined;

    UiCamera camera;
    UiCamera start;
    UiCamera target;
    UiFraming framing;
    bool framed;
    AdwAnimation *camera_animation;
    AdwAnimation *calls_animation;

    GraphPoint pointer;
    GraphPoint dragged; // how far the drag had come at its last update
    bool dragging;
    double pinched_zoom; // when the pinch began
};

G_DEFINE_FINAL_TYPE(UiViewport, ui_viewport, GTK_TYPE_WIDGET)

static guint moved_signal;

static void set_camera(UiViewport *self, UiCamera camera)
{
    self->camera.origin = camera.origin;
    self->camera.zoom = camera.zoom;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, moved_signal, 0);
}

static void on_camera_frame(double progress, gpointer data)
{
    UiViewport *self = data;
    set_camera(self, ui_camera_between(self->start, self->target, progress));
}

static void on_moved_calls_frame(double progress, gpointer data)
{
    UiViewport *self = data;
    if (progress >= 1)
        g_clear_pointer(&self->previous, graph_scene_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void move_camera(UiViewport *self, UiCamera camera, UiMotion motion)
{
    self->start = self->camera;
    self->target = camera;
    if (motion == UI_ANIMATE) {
        adw_animation_play(self->camera_animation);
    } else {
        adw_animation_pause(self->camera_animation);
        set_camera(self, camera);
    }
}

static bool is_animating(const UiViewport *self)
{
    return adw_animation_get_state(self->camera_animation) == ADW_ANIMATION_PLAYING;
}

static bool has_size(const UiViewport *self)
{
    return self->camera.width > 0 && self->camera.height > 0;
}

void ui_viewport_set_scene(UiViewport *self, GraphScene *scene, UiMotion motion)
{
    g_autoptr(GraphScene) last = self->scene;
    self->scene = scene ? graph_scene_ref(scene) : NULL;
    self->outlined = IR_NO_VALUE;
    if (!last || !scene || graph_scene_layout(last) != graph_scene_layout(scene)) {
        g_clear_pointer(&self->hovered, result_life_free);
        g_clear_pointer(&self->callouts, g_array_unref);
    }
    g_clear_pointer(&self->previous, graph_scene_unref);
    if (motion == UI_ANIMATE && last && scene && graph_scene_layout(last) == graph_scene_layout(scene)) {
        self->previous = g_steal_pointer(&last);
        adw_animation_play(self->calls_animation);
    }
    set_camera(self, self->camera);
}

GraphScene *ui_viewport_get_scene(UiViewport *self)
{
    return self->scene;
}

void ui_viewport_set_notes(UiViewport *self, GArray *notes)
{
    if (notes == self->notes)
        return;
    g_clear_pointer(&self->notes, g_array_unref);
    g_clear_pointer(&self->callouts, g_array_unref);
    self->notes = notes ? g_array_ref(notes) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const GArray *callouts_of(UiViewport *self)
{
    if (!self->callouts)
        self->callouts = graph_callouts_new(graph_scene_layout(self->scene), self->notes);
    return self->callouts;
}

const GraphCallout *ui_viewport_get_callout(UiViewport *self, int note)
{
    return &g_array_index(callouts_of(self), GraphCallout, note);
}

GraphRect ui_viewport_get_bounds(UiViewport *self)
{
    return graph_rect_union(graph_scene_bounds(self->scene),
                            graph_callouts_bounds(callouts_of(self), graph_scene_layout(self->scene)));
}

void ui_viewport_set_matches(UiViewport *self, GArray *matches)
{
    g_clear_pointer(&self->matches, g_array_unref);
    self->matches = matches ? g_array_ref(matches) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ui_viewport_hover(UiViewport *self, IrValueId root)
{
    if (root == (self->hovered ? self->hovered->root : IR_NO_VALUE))
        return;
    g_clear_pointer(&self->hovered, result_life_free);
    if (root != IR_NO_VALUE)
        self->hovered = result_life_new(graph_layout_result(graph_scene_layout(self->scene)), root);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ui_viewport_outline(UiViewport *self, IrValueId instruction)
{
    self->outlined = instruction;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

UiCamera ui_viewport_get_camera(UiViewport *self)
{
    return self->camera;
}

void ui_viewport_move(UiViewport *self, UiCamera camera, UiMotion motion)
{
    if (!self->scene || !has_size(self))
        return;
    self->framed = false;
    move_camera(self, ui_camera_confine(camera, ui_viewport_get_bounds(self)), motion);
}

void ui_viewport_frame(UiViewport *self, const UiFraming *framing, UiMotion motion)
{
    self->framing = *framing;
    self->framed = true;
    if (has_size(self))
        move_camera(self, ui_camera_frame(self->camera, framing), motion);
}

bool ui_viewport_is_framed(UiViewport *self)
{
    return self->framed;
}

// Where the camera comes to rest, so that moves made in quick succession add up.
static UiCamera final_camera(UiViewport *self)
{
    return is_animating(self) ? self->target : self->camera;
}

static void zoom_to(UiViewport *self, double zoom, GraphPoint pixel, UiMotion motion)
{
    if (!self->scene)
        return;
    double least = fmin(MIN_ZOOM, ui_camera_fitting_zoom(self->camera, ui_viewport_get_bounds(self)));
    ui_viewport_move(self, ui_camera_zoom(self->camera, CLAMP(zoom, least, MAX_ZOOM), pixel), motion);
}

void ui_viewport_zoom_by(UiViewport *self, double factor)
{
    if (!self->scene)
        return;
    IrValueId marked = self->outlined != IR_NO_VALUE ? self->outlined : graph_scene_view(self->scene)->selection;
    GraphRect line = graph_scene_instruction_rect(self->scene, marked);
    GraphRect pixels = ui_camera_to_pixels(self->camera, line);
    GraphPoint pivot = !graph_rect_is_empty(line) && ui_camera_shows(self->camera, line)
                           ? (GraphPoint){pixels.x, graph_rect_centre(pixels).y}
                           : (GraphPoint){self->camera.width / 2, self->camera.height / 2};
    zoom_to(self, final_camera(self).zoom * factor, pivot, UI_ANIMATE);
}

void ui_viewport_reveal(UiViewport *self, GraphRect rect)
{
    if (!self->scene || graph_rect_is_empty(rect))
        return;
    GraphRect bounds = ui_viewport_get_bounds(self);
    UiCamera camera = final_camera(self);
    if (!has_size(self))
        self->framing.anchor = rect;
    else if (camera.zoom < READABLE_ZOOM / 2)
        ui_viewport_frame(self, &(UiFraming){bounds, rect, READABLE_ZOOM, 1}, UI_ANIMATE);
    else if (!ui_camera_shows(camera, rect))
        ui_viewport_move(self, ui_camera_reveal(camera, rect, bounds), UI_ANIMATE);
}

int ui_viewport_note_at(UiViewport *self, double x, double y)
{
    GraphPoint point = ui_camera_to_scene(self->camera, (GraphPoint){x, y});
    for (int note = self->scene ? (int)callouts_of(self)->len : 0; note-- > 0;) {
        const GraphCallout *callout = ui_viewport_get_callout(self, note);
        if (callout->leader && graph_rect_contains(callout->box, point))
            return note;
    }
    return UI_NO_NOTE;
}

GraphHit ui_viewport_hit(UiViewport *self, double x, double y)
{
    if (!self->scene)
        return (GraphHit){
            .kind = GRAPH_HIT_NOTHING, .block = IR_NO_BLOCK, .instruction = IR_NO_VALUE, .root = IR_NO_VALUE};
    return graph_scene_hit(self->scene, ui_camera_to_scene(self->camera, (GraphPoint){x, y}));
}

GdkRectangle ui_viewport_area(UiViewport *self, GraphRect rect)
{
    GraphRect pixels = ui_camera_to_pixels(self->camera, rect);
    double left = CLAMP(pixels.x, 0, self->camera.width - 1);
    double top = CLAMP(pixels.y, 0, self->camera.height - 1);
    double right = CLAMP(graph_rect_right(pixels), left + 1, self->camera.width);
    double bottom = CLAMP(graph_rect_bottom(pixels), top + 1, self->camera.height);
    return (GdkRectangle){left, top, right - left, bottom - top};
}

// Input.

static void on_motion(UiViewport *self, double x, double y)
{
    self->pointer = (GraphPoint){x, y};
}

static void on_drag_update(UiViewport *self, double x, double y, GtkGesture *gesture)
{
    if (!self->dragging) {
        GraphPoint start;
        gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(gesture), &start.x, &start.y);
        // A drag that starts on a note moves the note.
        if (!gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, x, y) ||
            ui_viewport_note_at(self, start.x, start.y) != UI_NO_NOTE)
            return;
        self->dragging = true;
        self->dragged = (GraphPoint){0, 0};
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    }
    ui_viewport_move(self, ui_camera_pan(self->camera, self->dragged.x - x, self->dragged.y - y), UI_JUMP);
    self->dragged = (GraphPoint){x, y};
}

static void on_drag_end(UiViewport *self)
{
    if (self->dragging)
        gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    self->dragging = false;
}

// A wheel zooms and a touchpad pans; Shift makes either pan, and Control makes either zoom.
static gboolean on_scroll(UiViewport *self, double x, double y, GtkEventControllerScroll *controller)
{
    GdkModifierType keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    bool wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    double pixels = wheel ? PIXELS_PER_NOTCH : 1;
    if ((keys & UI_PRIMARY_MASK) || (wheel && y != 0 && !(keys & GDK_SHIFT_MASK)))
        zoom_to(self, self->camera.zoom * pow(ZOOM_PER_NOTCH, -y * pixels / PIXELS_PER_NOTCH), self->pointer, UI_JUMP);
    else
        ui_viewport_move(self, ui_camera_pan(self->camera, x * pixels, y * pixels), UI_JUMP);
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(UiViewport *self)
{
    self->pinched_zoom = self->camera.zoom;
}

static void on_pinch(UiViewport *self, double scale, GtkGesture *gesture)
{
    GraphPoint centre = self->pointer;
    gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
    zoom_to(self, self->pinched_zoom * scale, centre, UI_JUMP);
}

static void add_controllers(UiViewport *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));
}

// Painting.

static void snapshot_outline(UiViewport *self, GtkSnapshot *snapshot)
{
    GraphRect line = graph_scene_instruction_rect(self->scene, self->outlined);
    if (graph_rect_is_empty(line) || !graph_rect_intersects(line, ui_camera_visible(self->camera)))
        return;
    GraphRect pixels = graph_rect_grow(ui_camera_to_pixels(self->camera, line), 3, 2);
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &GRAPHENE_RECT_INIT(pixels.x, pixels.y, pixels.width, pixels.height), 6);
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &color);
    gtk_snapshot_append_border(snapshot, &outline, (float[]){2, 2, 2, 2}, (GdkRGBA[]){color, color, color, color});
}

static void ui_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    UiViewport *self = UI_VIEWPORT(widget);
    if (!self->scene || !has_size(self))
        return;
    UiCamera camera = self->camera;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, camera.width, camera.height));
    graph_paint_background(cr, graph_scene_view(self->scene)->theme);
    // Whole pixels keep lines from shimmering during a drag.
    cairo_translate(cr, round(-camera.origin.x * camera.zoom), round(-camera.origin.y * camera.zoom));
    cairo_scale(cr, camera.zoom, camera.zoom);
    GraphFrame frame = {
        .visible = ui_camera_visible(camera),
        .zoom = camera.zoom,
        .previous = self->previous,
        .progress = adw_animation_get_value(self->calls_animation),
        .matches = self->matches,
        .hovered = self->hovered,
    };
    graph_scene_paint(self->scene, self->painter, cr, &frame);
    g_autoptr(GraphList) notes = graph_list_new();
    graph_callouts_draw(callouts_of(self), notes);
    graph_painter_paint(self->painter, cr, notes, graph_scene_view(self->scene)->theme);
    cairo_destroy(cr);
    if (self->outlined != IR_NO_VALUE)
        snapshot_outline(self, snapshot);
}

static void ui_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
    UiViewport *self = UI_VIEWPORT(widget);
    ui_outline_allocate(self->outline, width, height);
    if (width == self->camera.width && height == self->camera.height)
        return;
    self->camera.width = self->target.width = width;
    self->camera.height = self->target.height = height;
    if (!self->framed || !has_size(self))
        g_signal_emit(self, moved_signal, 0);
    else if (is_animating(self))
        self->target = ui_camera_frame(self->camera, &self->framing);
    else
        set_camera(self, ui_camera_frame(self->camera, &self->framing));
}

static void ui_viewport_dispose(GObject *object)
{
    UiViewport *self = UI_VIEWPORT(object);
    g_clear_object(&self->camera_animation);
    g_clear_object(&self->calls_animation);
    g_clear_pointer(&self->scene, graph_scene_unref);
    g_clear_pointer(&self->previous, graph_scene_unref);
    g_clear_pointer(&self->matches, g_array_unref);
    g_clear_pointer(&self->notes, g_array_unref);
    g_clear_pointer(&self->callouts, g_array_unref);
    g_clear_pointer(&self->outline, gtk_widget_unparent);
    g_clear_pointer(&self->hovered, result_life_free);
    g_clear_pointer(&self->painter, graph_painter_free);
    G_OBJECT_CLASS(ui_viewport_parent_class)->dispose(object);
}

static void ui_viewport_class_init(UiViewportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_viewport_dispose;
    widget_class->snapshot = ui_viewport_snapshot;
    widget_class->size_allocate = ui_viewport_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "graph");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    moved_signal = g_signal_new("moved", UI_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static AdwAnimation *new_animation(UiViewport *self, guint milliseconds, AdwAnimationTargetFunc step, AdwEasing easing)
{
    AdwAnimationTarget *target = adw_callback_animation_target_new(step, self, NULL);
    AdwAnimation *animation = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, milliseconds, target);
    adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(animation), easing);
    return animation;
}

static void ui_viewport_init(UiViewport *self)
{
    self->painter = graph_painter_new();
    self->camera.zoom = 1;
    self->outlined = IR_NO_VALUE;
    self->camera_animation = new_animation(self, CAMERA_MS, on_camera_frame, ADW_EASE_OUT_CUBIC);
    self->calls_animation = new_animation(self, MOVED_CALLS_MS, on_moved_calls_frame, ADW_EASE_IN_OUT_CUBIC);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    add_controllers(self);
    self->outline = ui_outline_new(self);
    gtk_widget_set_parent(self->outline, GTK_WIDGET(self));
}
