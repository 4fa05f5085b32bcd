// Draws the blocks and the calls that change once for each layout, and the selection, its life and the camera's frame
// over them.
#include "ui/canvas/minimap.h"

#include <glib/gi18n.h>
#include <math.h>

// A graph that is far taller than wide is stretched, or it would be a hairline.
enum { LONGEST_SIDE = 132, SHORTEST_SIDE = 56 };

static const GdkRGBA BLOCK_COLOR = {0.5F, 0.5F, 0.53F, 1};

struct _UiMinimap {
    GtkWidget parent;
    UiViewport *viewport;
    GraphLayout *layout;
    GdkTexture *blocks; // of `layout`, or NULL
    GraphTheme theme;   // of `blocks`
    bool has_fates;     // likewise; they give way to a life
    GraphPoint pressed;
};

G_DEFINE_FINAL_TYPE(UiMinimap, ui_minimap, GTK_TYPE_WIDGET)

// Scene units to the map's pixels. Nothing is left smaller than `least`.
static graphene_rect_t to_map(GraphRect rect, GraphRect bounds, int width, int height, double least)
{
    double x = width / bounds.width;
    double y = height / bounds.height;
    GraphRect scaled = {(rect.x - bounds.x) * x, (rect.y - bounds.y) * y, rect.width * x, rect.height * y};
    scaled = graph_rect_grow(scaled, fmax(least - scaled.width, 0) / 2, fmax(least - scaled.height, 0) / 2);
    return GRAPHENE_RECT_INIT(scaled.x, scaled.y, scaled.width, scaled.height);
}

static GdkRGBA to_rgba(const GraphScene *scene, GraphColor color)
{
    guint32 rgb = graph_color_rgb(graph_scene_view(scene)->theme, color);
    return (GdkRGBA){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 0xff) / 255, (float)(rgb & 0xff) / 255, 1};
}

static void draw_fates(const GraphScene *scene, cairo_t *cr, int width, int height)
{
    static const GraphColor colors[RESULT_N_FATES] = {[RESULT_MOVED] = GRAPH_COLOR_MOVE,
                                                      [RESULT_REMOVED] = GRAPH_COLOR_REMOVED,
                                                      [RESULT_REWRITTEN] = GRAPH_COLOR_ACCENT};
    const Result *result = graph_layout_result(graph_scene_layout(scene));
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        for (guint i = 0; i < result_n_verdicts(result) && colors[fate]; i++) {
            const ResultVerdict *verdict = result_nth_verdict(result, i);
            if (verdict->fate != fate || verdict->marker)
                continue;
            graphene_rect_t rect =
                to_map(graph_scene_instruction_rect(scene, verdict->call), graph_scene_bounds(scene), width, height, 2);
            graphene_rect_round_extents(&rect, &rect);
            cairo_rectangle(cr, rect.origin.x, rect.origin.y, rect.size.width, rect.size.height - 1);
        }
        GdkRGBA color = to_rgba(scene, colors[fate]);
        gdk_cairo_set_source_rgba(cr, &color);
        cairo_fill(cr);
    }
}

static GdkTexture *draw_blocks(const GraphScene *scene, int width, int height)
{
    const IrFunction *function = graph_layout_result(graph_scene_layout(scene))->union_cfg;
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_ARGB32, width);
    guchar *pixels = g_malloc0_n(stride, height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, stride);
    cairo_t *cr = cairo_create(surface);
    for (int cold = 0; cold < 2; cold++) {
        IR_FOR_BLOCKS (function, block) {
            graphene_rect_t rect =
                to_map(graph_scene_block_rect(scene, block), graph_scene_bounds(scene), width, height, 0);
            if (graph_scene_block_is_cold(scene, block) == cold)
                cairo_rectangle(cr, rect.origin.x, rect.origin.y, rect.size.width, rect.size.height);
        }
        cairo_set_source_rgba(cr, BLOCK_COLOR.red, BLOCK_COLOR.green, BLOCK_COLOR.blue, cold ? 0.2 : 0.45);
        cairo_fill(cr);
    }
    if (!graph_scene_life(scene))
        draw_fates(scene, cr, width, height);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)stride * height);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

// Possible releases are many, so they are short and lie under the rest. Marks that share a pixel row are drawn once.
static void snapshot_life(const GraphScene *scene, GtkSnapshot *snapshot, int width, int height, bool possible)
{
    const GArray *instructions = graph_scene_life(scene)->instructions;
    graphene_rect_t last = {{-1, -1}, {0, 0}};
    for (guint i = 0; i < instructions->len; i++) {
        IrValueId id = g_array_index(instructions, IrValueId, i);
        ResultLifeEvents events = graph_scene_life_events(scene, id);
        if (!events || (graph_main_event(events) == RESULT_LIFE_MAY_RELEASE) != possible)
            continue;
        GraphRect line = graph_scene_instruction_rect(scene, id);
        graphene_rect_t mark = to_map(graph_rect_grow(line, possible ? -line.width / 3 : 0, 0),
                                      graph_scene_bounds(scene), width, height, possible ? 1 : 2);
        if (fabsf(mark.origin.y - last.origin.y) < 1 && fabsf(mark.origin.x - last.origin.x) < 1)
            continue;
        GdkRGBA color = to_rgba(scene, graph_life_style(graph_main_event(events))->color);
        gtk_snapshot_append_color(snapshot, &color, &mark);
        last = mark;
    }
}

static void ui_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    UiMinimap *self = UI_MINIMAP(widget);
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    int width = gtk_widget_get_width(widget);
    int height = gtk_widget_get_height(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    if (!scene || width == 0 || height == 0)
        return;
    if (!self->blocks || gdk_texture_get_width(self->blocks) != width * scale ||
        self->theme != graph_scene_view(scene)->theme || self->has_fates != !graph_scene_life(scene)) {
        self->theme = graph_scene_view(scene)->theme;
        self->has_fates = !graph_scene_life(scene);
        g_clear_object(&self->blocks);
        self->blocks = draw_blocks(scene, width * scale, height * scale);
    }
    gtk_snapshot_append_texture(snapshot, self->blocks, &GRAPHENE_RECT_INIT(0, 0, width, height));

    if (graph_scene_life(scene)) {
        snapshot_life(scene, snapshot, width, height, true);
        snapshot_life(scene, snapshot, width, height, false);
    }
    GdkRGBA accent;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &accent);
    GraphRect bounds = graph_scene_bounds(scene);
    GraphRect line = graph_scene_instruction_rect(scene, graph_scene_view(scene)->selection);
    if (!graph_rect_is_empty(line)) {
        graphene_rect_t mark = to_map(line, bounds, width, height, 2);
        gtk_snapshot_append_color(snapshot, &accent, &mark);
    }
    GraphRect visible = ui_camera_visible(ui_viewport_get_camera(self->viewport));
    GskRoundedRect frame = {.bounds = to_map(visible, bounds, width, height, 5)};
    graphene_rect_intersection(&frame.bounds, &GRAPHENE_RECT_INIT(0, 0, width, height), &frame.bounds);
    graphene_rect_round_extents(&frame.bounds, &frame.bounds);
    gtk_snapshot_append_border(snapshot, &frame, (float[]){1, 1, 1, 1}, (GdkRGBA[]){accent, accent, accent, accent});
    accent.alpha = 0.1F;
    gtk_snapshot_append_color(snapshot, &accent, &frame.bounds);
}

static void ui_minimap_measure(GtkWidget *widget, GtkOrientation orientation, int for_size G_GNUC_UNUSED, int *minimum,
                               int *natural, int *minimum_baseline G_GNUC_UNUSED, int *natural_baseline G_GNUC_UNUSED)
{
    const GraphScene *scene = ui_viewport_get_scene(UI_MINIMAP(widget)->viewport);
    GraphRect bounds = scene ? graph_scene_bounds(scene) : (GraphRect){0, 0, 1, 1};
    double side = orientation == GTK_ORIENTATION_HORIZONTAL ? bounds.width : bounds.height;
    *minimum = *natural = fmax(SHORTEST_SIDE, LONGEST_SIDE * side / fmax(bounds.width, bounds.height));
}

static void on_moved(UiMinimap *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    GraphLayout *layout = scene ? graph_scene_layout(scene) : NULL;
    if (layout != self->layout) {
        g_clear_pointer(&self->layout, graph_layout_unref);
        g_clear_object(&self->blocks);
        self->layout = layout ? graph_layout_ref(layout) : NULL;
        gtk_widget_queue_resize(widget);
    }
    // Hides without the `visible` property, which must not change while the viewport is being allocated.
    bool wanted = scene && !ui_camera_shows(ui_viewport_get_camera(self->viewport), graph_scene_bounds(scene));
    gtk_widget_set_opacity(widget, wanted);
    gtk_widget_set_can_target(widget, wanted);
    gtk_widget_queue_draw(widget);
}

static void on_drag_update(UiMinimap *self, double x, double y)
{
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    if (!scene)
        return;
    GraphRect bounds = graph_scene_bounds(scene);
    UiCamera camera = ui_viewport_get_camera(self->viewport);
    camera.origin.x = bounds.x + bounds.width * (self->pressed.x + x) / gtk_widget_get_width(GTK_WIDGET(self));
    camera.origin.y = bounds.y + bounds.height * (self->pressed.y + y) / gtk_widget_get_height(GTK_WIDGET(self));
    ui_viewport_move(self->viewport, ui_camera_pan(camera, -camera.width / 2, -camera.height / 2), UI_JUMP);
}

static void on_drag_begin(UiMinimap *self, double x, double y)
{
    self->pressed = (GraphPoint){x, y};
    on_drag_update(self, 0, 0);
}

static void ui_minimap_dispose(GObject *object)
{
    UiMinimap *self = UI_MINIMAP(object);
    g_clear_object(&self->viewport);
    g_clear_object(&self->blocks);
    g_clear_pointer(&self->layout, graph_layout_unref);
    G_OBJECT_CLASS(ui_minimap_parent_class)->dispose(object);
}

static void ui_minimap_class_init(UiMinimapClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_minimap_dispose;
    widget_class->snapshot = ui_minimap_snapshot;
    widget_class->measure = ui_minimap_measure;
    gtk_widget_class_set_css_name(widget_class, "minimap");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ui_minimap_init(UiMinimap *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Minimap"), -1);
}

GtkWidget *ui_minimap_new(UiViewport *viewport)
{
    UiMinimap *self = g_object_new(UI_TYPE_MINIMAP, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    self->viewport = g_object_ref(viewport);
    g_signal_connect_object(viewport, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    on_moved(self);
    return GTK_WIDGET(self);
}
