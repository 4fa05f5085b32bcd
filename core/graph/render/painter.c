// The Cairo painter, for the screen, PDF and PNG.
#include "core/graph/render/painter.h"

#include "core/graph/curve.h"
#include "core/graph/render/display-list.h"

#include <pango/pangocairo.h>

// Several screens of text; past this the cache starts again.
enum { MAX_SHAPED = 4096 };
// In a longer list boxes are square: their corners would take half of the time and size of a PDF.
enum { MAX_ROUNDED = 100000 };

struct GraphPainter {
    PangoContext *context;
    GHashTable *shaped; // from a font and a string to their PangoLayout
    GString *key;
    bool outlines;
};

GraphPainter *graph_painter_new(void)
{
    GraphPainter *painter = g_new0(GraphPainter, 1);
    painter->context = graph_text_context_new();
    painter->shaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    painter->key = g_string_new(NULL);
    return painter;
}

void graph_painter_free(GraphPainter *painter)
{
    g_hash_table_unref(painter->shaped);
    g_object_unref(painter->context);
    g_string_free(painter->key, TRUE);
    g_free(painter);
}

void graph_painter_use_outlines(GraphPainter *painter)
{
    painter->outlines = true;
}

static PangoLayout *shape_text(GraphPainter *painter, GraphFont font, const char *text)
{
    g_string_printf(painter->key, "%d %d %s", font.face, (int)(font.size * 100), text);
    PangoLayout *layout = g_hash_table_lookup(painter->shaped, painter->key->str);
    if (layout)
        return layout;
    if (g_hash_table_size(painter->shaped) == MAX_SHAPED)
        g_hash_table_remove_all(painter->shaped);
    layout = graph_text_shape(painter->context, font, text);
    g_hash_table_insert(painter->shaped, g_strdup(painter->key->str), layout);
    return layout;
}

static void set_color(cairo_t *cr, GraphTheme theme, GraphColor color)
{
    guint32 rgb = graph_color_rgb(theme, color);
    cairo_set_source_rgb(cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0);
}

static void paint_text(GraphPainter *painter, cairo_t *cr, const GraphShape *shape, GraphTheme theme)
{
    PangoLayoutLine *line =
        pango_layout_get_line_readonly(shape_text(painter, shape->text.font, shape->text.string), 0);
    PangoRectangle extents;
    pango_layout_line_get_extents(line, NULL, &extents);
    set_color(cr, theme, shape->pen.fill);
    cairo_move_to(cr, shape->text.at.x - pango_units_to_double(extents.width) * shape->text.align / 2,
                  shape->text.at.y);
    if (painter->outlines) {
        pango_cairo_layout_line_path(cr, line);
        cairo_fill(cr);
    } else {
        pango_cairo_show_layout_line(cr, line);
    }
    cairo_new_path(cr);
}

static void trace_box(cairo_t *cr, GraphRect rect, double radius)
{
    if (radius == 0) {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
        return;
    }
    GraphRect centres = graph_rect_grow(rect, -radius, -radius);
    cairo_arc(cr, centres.x, centres.y, radius, G_PI, 3 * G_PI_2);
    cairo_arc(cr, graph_rect_right(centres), centres.y, radius, -G_PI_2, 0);
    cairo_arc(cr, graph_rect_right(centres), graph_rect_bottom(centres), radius, 0, G_PI_2);
    cairo_arc(cr, centres.x, graph_rect_bottom(centres), radius, G_PI_2, G_PI);
    cairo_close_path(cr);
}

static void trace_curve(cairo_t *cr, const GraphPoint *points, guint count)
{
    cairo_move_to(cr, points->x, points->y);
    for (const GraphPoint *segment = points; segment + 3 < points + count; segment += 3) {
        if (graph_curve_is_straight(segment))
            cairo_line_to(cr, segment[3].x, segment[3].y);
        else
            cairo_curve_to(cr, segment[1].x, segment[1].y, segment[2].x, segment[2].y, segment[3].x, segment[3].y);
    }
}

static void fill_and_stroke(cairo_t *cr, GraphPen pen, GraphTheme theme)
{
    if (pen.fill) {
        set_color(cr, theme, pen.fill);
        cairo_fill_preserve(cr);
    }
    if (pen.stroke) {
        set_color(cr, theme, pen.stroke);
        cairo_set_line_width(cr, pen.width * graph_line_weight(theme));
        cairo_set_dash(cr, (double[]){GRAPH_DASH, GRAPH_DASH_GAP}, pen.dashed ? 2 : 0, 0);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

static void paint_shape(GraphPainter *painter, cairo_t *cr, const GraphList *list, const GraphShape *shape,
                        GraphTheme theme)
{
    switch (shape->kind) {
    case GRAPH_BOX:
        trace_box(cr, shape->box.rect, list->n_shapes > MAX_ROUNDED ? 0 : shape->box.radius);
        fill_and_stroke(cr, shape->pen, theme);
        break;
    case GRAPH_CURVE:
        trace_curve(cr, &g_array_index(list->points, GraphPoint, shape->curve.first), shape->curve.count);
        fill_and_stroke(cr, shape->pen, theme);
        break;
    case GRAPH_TEXT:
        paint_text(painter, cr, shape, theme);
        break;
    case GRAPH_OPEN:
        cairo_save(cr);
        if (shape->group.scale > 0) {
            cairo_translate(cr, shape->group.origin.x, shape->group.origin.y);
            cairo_scale(cr, shape->group.scale, shape->group.scale);
        }
        break;
    case GRAPH_CLOSE:
        cairo_restore(cr);
        break;
    }
}

void graph_painter_paint(GraphPainter *painter, cairo_t *cr, const GraphList *list, GraphTheme theme)
{
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < list->n_shapes; i++)
        paint_shape(painter, cr, list, &list->shapes[i], theme);
    cairo_restore(cr);
}

void graph_paint_background(cairo_t *cr, GraphTheme theme)
{
    set_color(cr, theme, GRAPH_COLOR_BACKGROUND);
    cairo_paint(cr);
}
