// Writes a display list as SVG. Looks are given as attributes and not as a style sheet, which slide programs ignore.
#include "core/graph/render/svg.h"

#include "core/graph/curve.h"

#include <math.h>
#include <pango/pangocairo.h>

typedef struct {
    GString *out;
    const GraphList *list;
    const GraphSvgPage *page;
    PangoContext *context; // for outlines, or NULL
    cairo_t *cr;           // likewise
} Writer;

// To two places and in any locale. printf would take most of a large export's time.
static void add_number(GString *out, double number)
{
    char digits[32];
    char *end = digits + sizeof digits;
    char *start = end;
    gint64 hundredths = llround(fabs(number) * 100);
    for (int place = 0; place < 3 || hundredths > 0; place++, hundredths /= 10) {
        if (place == 2 && start < end)
            *--start = '.';
        if (place >= 2 || start < end || hundredths % 10 != 0)
            *--start = (char)('0' + hundredths % 10);
    }
    if (number <= -0.005)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

static void begin_attribute(GString *out, const char *name)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
}

static void add_measure(GString *out, const char *name, double number)
{
    begin_attribute(out, name);
    add_number(out, number);
    g_string_append_c(out, '"');
}

static void add_length(GString *out, const char *name, double number, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(out, " %s=\"%s%s\"", name, g_ascii_formatd(digits, sizeof digits, "%.6g", number), unit);
}

static void add_escaped(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static void add_attribute(GString *out, const char *name, const char *value)
{
    begin_attribute(out, name);
    add_escaped(out, value);
    g_string_append_c(out, '"');
}

static void add_color(const Writer *writer, const char *name, GraphColor color)
{
    guint32 rgb = graph_color_rgb(writer->page->theme, color);
    begin_attribute(writer->out, name);
    g_string_append_c(writer->out, '#');
    for (int shift = 20; shift >= 0; shift -= 4)
        g_string_append_c(writer->out, "0123456789abcdef"[rgb >> shift & 0xf]);
    g_string_append_c(writer->out, '"');
}

static void end_with_pen(const Writer *writer, GraphPen pen)
{
    if (pen.fill)
        add_color(writer, "fill", pen.fill);
    else
        g_string_append(writer->out, " fill=\"none\"");
    if (pen.stroke) {
        add_color(writer, "stroke", pen.stroke);
        add_measure(writer->out, "stroke-width", pen.width * graph_line_weight(writer->page->theme));
    }
    if (pen.dashed)
        g_string_append_printf(writer->out, " stroke-dasharray=\"%d %d\"", GRAPH_DASH, GRAPH_DASH_GAP);
    g_string_append(writer->out, "/>\n");
}

static void write_box(const Writer *writer, const GraphShape *shape)
{
    g_string_append(writer->out, "<rect");
    add_measure(writer->out, "x", shape->box.rect.x);
    add_measure(writer->out, "y", shape->box.rect.y);
    add_measure(writer->out, "width", shape->box.rect.width);
    add_measure(writer->out, "height", shape->box.rect.height);
    if (shape->box.radius > 0)
        add_measure(writer->out, "rx", shape->box.radius);
    end_with_pen(writer, shape->pen);
}

static void add_point(GString *out, char before, GraphPoint point)
{
    add_number(g_string_append_c(out, before), point.x);
    add_number(g_string_append_c(out, ' '), point.y);
}

static void write_curve(const Writer *writer, const GraphShape *shape)
{
    const GraphPoint *points = &g_array_index(writer->list->points, GraphPoint, shape->curve.first);
    add_point(g_string_append(writer->out, "<path d=\""), 'M', *points);
    for (const GraphPoint *segment = points; segment + 3 < points + shape->curve.count; segment += 3) {
        bool straight = graph_curve_is_straight(segment);
        if (!straight) {
            add_point(writer->out, 'C', segment[1]);
            add_point(writer->out, ' ', segment[2]);
        }
        add_point(writer->out, straight ? 'L' : ' ', segment[3]);
    }
    g_string_append_c(writer->out, '"');
    end_with_pen(writer, shape->pen);
}

// Glyphs are traced large, since Cairo rounds the points of a path.
static void write_outline(const Writer *writer, const GraphShape *shape)
{
    enum { ENLARGEMENT = 16 };
    GraphFont font = {shape->text.font.face, shape->text.font.size * ENLARGEMENT};
    g_autoptr(PangoLayout) layout = graph_text_shape(writer->context, font, shape->text.string);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle extents;
    pango_layout_line_get_extents(line, NULL, &extents);
    cairo_new_path(writer->cr);
    cairo_move_to(writer->cr, -pango_units_to_double(extents.width) * shape->text.align / 2, 0);
    pango_cairo_layout_line_path(writer->cr, line);
    cairo_path_t *path = cairo_copy_path(writer->cr);
    GString *out = g_string_append(writer->out, "<path class=\"text\" role=\"img\"");
    add_attribute(out, "aria-label", shape->text.string);
    begin_attribute(out, "d");
    for (const cairo_path_data_t *step = path->data; step < path->data + path->num_data; step += step->header.length) {
        static const char letters[] = {
            [CAIRO_PATH_MOVE_TO] = 'M', [CAIRO_PATH_LINE_TO] = 'L', [CAIRO_PATH_CURVE_TO] = 'C'};
        if (step->header.type == CAIRO_PATH_CLOSE_PATH)
            g_string_append_c(out, 'Z');
        for (int i = 1; i < step->header.length; i++)
            add_point(out, (char)(i == 1 ? letters[step->header.type] : ' '),
                      (GraphPoint){shape->text.at.x + step[i].point.x / ENLARGEMENT,
                                   shape->text.at.y + step[i].point.y / ENLARGEMENT});
    }
    cairo_path_destroy(path);
    g_string_append_c(out, '"');
    end_with_pen(writer, shape->pen);
}

// textLength holds the text to its measured width when the viewer sets it in another font. Some ignore it, so layouts
// also leave room for a wider one.
static void write_text(const Writer *writer, const GraphShape *shape)
{
    GString *out = g_string_append(writer->out, "<text");
    GraphFont font = shape->text.font;
    add_measure(out, "x", shape->text.at.x);
    add_measure(out, "y", shape->text.at.y);
    add_measure(out, "font-size", font.size);
    if (graph_face_is_mono(font.face))
        add_attribute(out, "font-family", graph_face_families(font.face));
    if (graph_face_is_bold(font.face))
        g_string_append(out, " font-weight=\"bold\"");
    if (shape->text.align != GRAPH_ALIGN_START)
        g_string_append(out,
                        shape->text.align == GRAPH_ALIGN_MIDDLE ? " text-anchor=\"middle\"" : " text-anchor=\"end\"");
    add_color(writer, "fill", shape->pen.fill);
    if (*g_utf8_next_char(shape->text.string)) {
        add_measure(out, "textLength", graph_text_width(writer->page->metrics, font, shape->text.string));
        g_string_append(out, " lengthAdjust=\"spacingAndGlyphs\"");
    }
    add_escaped(g_string_append_c(out, '>'), shape->text.string);
    g_string_append(out, "</text>\n");
}

static void write_title(GString *out, const char *title)
{
    g_auto(GStrv) lines = g_strsplit(title, "\n", -1);
    g_string_append(out, "<title>");
    for (char **line = lines; *line; line++) {
        g_autofree char *clean = graph_text_clean(*line);
        add_escaped(g_string_append(out, line == lines ? "" : "\n"), clean);
    }
    g_string_append(out, "</title>");
}

static void write_group(const Writer *writer, const GraphGroup *group)
{
    GString *out = g_string_append(writer->out, "<g");
    if (group->id)
        add_attribute(out, "id", group->id);
    add_attribute(out, "class", group->classes);
    if (group->data)
        g_string_append(g_string_append_c(out, ' '), group->data);
    if (group->scale > 0) {
        char scale[G_ASCII_DTOSTR_BUF_SIZE];
        add_point(g_string_append(out, " transform=\"translate"), '(', group->origin);
        g_string_append_printf(out, ") scale(%s)\"", g_ascii_formatd(scale, sizeof scale, "%.6g", group->scale));
    }
    g_string_append_c(out, '>');
    if (group->title)
        write_title(out, group->title);
    g_string_append_c(out, '\n');
}

static void write_shape(const Writer *writer, const GraphShape *shape)
{
    switch (shape->kind) {
    case GRAPH_BOX:
        write_box(writer, shape);
        break;
    case GRAPH_CURVE:
        write_curve(writer, shape);
        break;
    case GRAPH_TEXT:
        (writer->page->outlines ? write_outline : write_text)(writer, shape);
        break;
    case GRAPH_OPEN:
        write_group(writer, &shape->group);
        break;
    case GRAPH_CLOSE:
        g_string_append(writer->out, "</g>\n");
        break;
    }
}

GBytes *graph_svg_write(const GraphList *list, const GraphSvgPage *page)
{
    GString *out = g_string_new("<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"arcscope\"");
    if (page->width > 0) {
        add_length(out, "width", page->width, page->unit);
        add_length(out, "height", page->width * page->bounds.height / page->bounds.width, page->unit);
    } else {
        add_measure(out, "width", page->bounds.width);
        add_measure(out, "height", page->bounds.height);
    }
    add_point(g_string_append(out, " viewBox=\"0 0"), ' ', (GraphPoint){page->bounds.width, page->bounds.height});
    g_string_append_c(out, '"');
    add_attribute(out, "aria-label", page->label);
    add_attribute(out, "font-family", graph_face_families(GRAPH_SANS));
    g_string_append(out, " text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n");

    Writer writer = {.out = out, .list = list, .page = page};
    if (page->outlines) {
        cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
        writer.context = graph_text_context_new();
        writer.cr = cairo_create(surface);
        cairo_surface_destroy(surface);
    }
    for (guint i = 0; i < list->n_shapes; i++)
        write_shape(&writer, &list->shapes[i]);
    g_clear_object(&writer.context);
    g_clear_pointer(&writer.cr, cairo_destroy);
    return g_string_free_to_bytes(g_string_append(out, "</svg>\n"));
}
