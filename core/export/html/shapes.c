// Writes the markup of shapes.
#include "core/export/html/shapes.h"

#include "core/base/append.h"
#include "core/export/html/html.h"
#include "core/graph/curve.h"
#include "core/graph/layout/layout-private.h"

// Inline, so that the length of a literal is known.
static inline void append(GString *out, const char *text)
{
    base_append(out, text, strlen(text));
}

static void append_tenths(GString *out, const char *before, gint32 tenths)
{
    append(out, before);
    if (tenths < 0)
        g_string_append_c(out, '-');
    base_append_number(out, ABS(tenths) / 10);
    if (tenths % 10 != 0)
        g_string_append_c(g_string_append_c(out, '.'), (char)('0' + ABS(tenths) % 10));
}

static void append_length(GString *out, const char *before, double length)
{
    append_tenths(out, before, html_tenths(length));
}

static void append_point(GString *out, const char *before, GraphPoint point, GraphPoint origin)
{
    append_tenths(out, before, html_tenths(point.x) - html_tenths(origin.x));
    append_tenths(out, " ", html_tenths(point.y) - html_tenths(origin.y));
}

// `others` are the classes besides the colours, each after a space.
static void append_classes(GString *out, GraphPen pen, const char *others)
{
    bool is_one_word = !pen.fill != !pen.stroke && !*others;
    append(out, is_one_word ? " class=" : " class='");
    if (pen.fill)
        base_append_number(g_string_append_c(out, 'f'), pen.fill);
    if (pen.stroke) {
        append(out, pen.fill ? " s" : "s");
        base_append_number(out, pen.stroke);
    }
    append(out, others);
    append(out, is_one_word ? "" : "'");
}

static void append_pen(GString *out, GraphPen pen)
{
    append_classes(out, pen, pen.dashed ? " d" : "");
    if (pen.stroke && pen.width != 1)
        append_length(out, " stroke-width=", pen.width);
}

static void write_box(GString *out, const GraphShape *shape)
{
    append_length(out, " width=", shape->box.rect.width);
    append_length(out, " height=", shape->box.rect.height);
    if (shape->box.radius > 0)
        append_length(out, " rx=", shape->box.radius);
    append_pen(out, shape->pen);
}

static void write_curve(GString *out, const GraphList *list, const GraphShape *shape)
{
    const GraphPoint *points = &g_array_index(list->points, GraphPoint, shape->curve.first);
    for (const GraphPoint *segment = points; segment + 3 < points + shape->curve.count; segment += 3) {
        bool straight = graph_curve_is_straight(segment);
        if (!straight) {
            append_point(out, "c", segment[1], *segment);
            append_point(out, " ", segment[2], *segment);
        }
        append_point(out, straight ? "l" : " ", segment[3], *segment);
    }
    append_pen(g_string_append_c(out, '\''), shape->pen);
}

// textLength holds the text to its measured width in a browser that has another font.
static void write_text(GString *out, const GraphShape *shape, const GraphMetrics *metrics)
{
    static const char *const alignments[] = {"", " c", " e"};
    GraphFont font = shape->text.font;
    char classes[sizeof " m b c k"];
    char *end = g_stpcpy(classes, graph_face_is_mono(font.face) ? " m" : "");
    end = g_stpcpy(g_stpcpy(end, graph_face_is_bold(font.face) ? " b" : ""), alignments[shape->text.align]);
    g_stpcpy(end, font.size == GRAPH_CODE_FONT.size ? " k" : "");
    append_classes(out, shape->pen, classes);
    if (font.size != GRAPH_CODE_FONT.size && font.size != GRAPH_SMALL_FONT.size)
        append_length(out, " font-size=", font.size);
    if (*g_utf8_next_char(shape->text.string))
        append_length(out, " textLength=", graph_text_width(metrics, font, shape->text.string));
    html_text(g_string_append_c(out, '>'), shape->text.string);
}

static void write_group(GString *out, const GraphGroup *group, const char *id_prefix)
{
    append(out, "<g");
    if (group->id) {
        append(out, " id=");
        append(out, id_prefix);
        append(out, group->id);
    }
    bool is_one_word = *group->classes && !strchr(group->classes, ' ');
    append(out, is_one_word ? " class=" : " class='");
    append(out, group->classes);
    append(out, is_one_word ? "" : "'");
    if (group->data)
        append(g_string_append_c(out, ' '), group->data);
    if (group->scale > 0) {
        char scale[G_ASCII_DTOSTR_BUF_SIZE];
        append_point(out, " transform='translate(", group->origin, (GraphPoint){0, 0});
        g_string_append_printf(out, ") scale(%s)'", g_ascii_formatd(scale, sizeof scale, "%.6g", group->scale));
    }
    g_string_append_c(out, '>');
}

void html_append_template(GString *out, const GraphList *list, const GraphShape *shape, const GraphMetrics *metrics,
                          const char *id_prefix)
{
    switch (shape->kind) {
    case GRAPH_BOX:
        write_box(out, shape);
        break;
    case GRAPH_CURVE:
        write_curve(out, list, shape);
        break;
    case GRAPH_TEXT:
        write_text(out, shape, metrics);
        break;
    case GRAPH_OPEN:
        write_group(out, &shape->group, id_prefix);
        break;
    case GRAPH_CLOSE:
        append(out, "</g>");
        break;
    }
}

bool html_find_place(const GraphList *list, const GraphShape *shape, GraphPoint *place)
{
    *place = shape->kind == GRAPH_BOX     ? (GraphPoint){shape->box.rect.x, shape->box.rect.y}
             : shape->kind == GRAPH_CURVE ? g_array_index(list->points, GraphPoint, shape->curve.first)
             : shape->kind == GRAPH_TEXT  ? shape->text.at
                                          : (GraphPoint){0, 0};
    return shape->kind != GRAPH_OPEN && shape->kind != GRAPH_CLOSE;
}

void html_append_root(GString *out, GraphRect bounds)
{
    const GraphPoint zero = {0, 0};
    append_point(out, "<svg class=arcscope viewBox='", (GraphPoint){bounds.x, bounds.y}, zero);
    append_point(out, " ", (GraphPoint){bounds.width, bounds.height}, zero);
    append_length(out, "' width=", bounds.width);
    append_length(out, " height=", bounds.height);
    g_string_append_c(out, '>');
}

void html_append_svg(GString *out, const GraphList *list, GraphRect bounds, const GraphMetrics *metrics,
                     const char *id_prefix)
{
    // Before the x, before the y, and after the template. The script's Pictures has the same.
    static const char *const frames[][3] = {[GRAPH_BOX] = {"<rect x=", " y=", " />"},
                                            [GRAPH_CURVE] = {"<path d='M", " ", " />"},
                                            [GRAPH_TEXT] = {"<text x=", " y=", "</text>"}};
    html_append_root(out, bounds);
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        GraphPoint place;
        bool has_place = html_find_place(list, shape, &place);
        if (has_place) {
            append_length(out, frames[shape->kind][0], place.x);
            append_length(out, frames[shape->kind][1], place.y);
        }
        html_append_template(out, list, shape, metrics, id_prefix);
        append(out, has_place ? frames[shape->kind][2] : "");
    }
    append(out, "</svg>\n");
}
