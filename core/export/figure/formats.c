// The formats, and writing their files. A new format needs an encoder and a line in the table.
#include "core/export/figure/formats.h"

#include "core/base/output.h"
#include "core/export/figure/figure-private.h"
#include "core/graph/render/svg.h"
#include "core/input/overwrite.h"

#include <cairo-pdf.h>
#include <math.h>
#include <string.h>

enum { PNG_MAX_SIDE = 32767, PNG_MAX_PIXELS = 64 << 20, PNG_PIXELS_PER_INCH = 300, POINTS_PER_INCH = 72 };

// A slide comes out at the usual 13⅓ by 7½ inches.
#define POINTS_PER_SLIDE_UNIT 0.5
#define POINTS_PER_UNIT 0.75

static GBytes *encode_svg(const ExportFigure *figure, guint page, G_GNUC_UNUSED GError **error)
{
    const ExportComposedPage *composed = export_figure_page(figure, page);
    g_autoptr(GraphList) list = export_figure_draw(figure, page, 0);
    g_autofree char *heading = g_strjoin(": ", composed->title, composed->subtitle, NULL);
    g_autofree char *label = graph_text_clean(heading);
    ExportLength width = figure->options.width;
    return graph_svg_write(list, &(GraphSvgPage){export_figure_bounds(figure, page), composed->view.theme,
                                                 figure->metrics, label, width.value,
                                                 width.unit == EXPORT_UNIT_PX ? "" : export_unit_name(width.unit),
                                                 figure->options.outlines});
}

static GBytes *encode_dot(const ExportFigure *figure, guint page, G_GNUC_UNUSED GError **error)
{
    const ExportComposedPage *composed = export_figure_page(figure, page);
    if (composed->page->kind == EXPORT_PAGE_MACHINES)
        return export_machines_dot(composed);
    return export_dot_write(composed, figure->metrics, figure->options.transparent);
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static GBytes *finish(GByteArray *bytes, cairo_status_t status, GError **error)
{
    g_autoptr(GBytes) result = g_byte_array_free_to_bytes(bytes);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_steal_pointer(&result);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot draw the figure: %s", cairo_status_to_string(status));
    return NULL;
}

static cairo_status_t paint_page(const ExportFigure *figure, guint page, GraphPainter *painter,
                                 cairo_surface_t *surface, double scale)
{
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    export_figure_paint(figure, page, painter, cr);
    cairo_show_page(cr);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

static double points_per_unit(const ExportFigure *figure, guint page)
{
    if (figure->options.width.value > 0)
        return export_length_points(figure->options.width) / export_figure_bounds(figure, page).width;
    return figure->options.slide ? POINTS_PER_SLIDE_UNIT : POINTS_PER_UNIT;
}

static GBytes *encode_pdf(const ExportFigure *figure, G_GNUC_UNUSED guint first, GError **error)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(collect, bytes, 1, 1);
    g_autofree char *title = graph_text_clean(export_figure_page(figure, 0)->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "arcscope");
    // Without a date, the same figure is the same bytes.
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");

    g_autoptr(GraphPainter) painter = graph_painter_new();
    if (figure->options.outlines)
        graph_painter_use_outlines(painter);
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (guint page = 0; page < export_figure_n_pages(figure) && status == CAIRO_STATUS_SUCCESS; page++) {
        GraphRect bounds = export_figure_bounds(figure, page);
        double scale = points_per_unit(figure, page);
        double width = bounds.width * scale;
        cairo_pdf_surface_set_size(surface, figure->options.width.value > 0 ? width : floor(width),
                                   floor(bounds.height * scale));
        status = paint_page(figure, page, painter, surface, scale);
    }
    cairo_surface_finish(surface);
    status = status == CAIRO_STATUS_SUCCESS ? cairo_surface_status(surface) : status;
    cairo_surface_destroy(surface);
    return finish(bytes, status, error);
}

// Natural size gets two pixels to a unit, to stay sharp when it is enlarged.
static double wanted_png_scale(const ExportFigure *figure, guint page)
{
    ExportLength width = figure->options.width;
    double pixels = width.unit == EXPORT_UNIT_PX ? width.value
                                                 : export_length_points(width) * PNG_PIXELS_PER_INCH / POINTS_PER_INCH;
    if (pixels > 0)
        return round(pixels) / export_figure_bounds(figure, page).width;
    return figure->options.slide ? 1 : 2;
}

static double png_scale(const ExportFigure *figure, guint page)
{
    GraphRect bounds = export_figure_bounds(figure, page);
    return fmin(wanted_png_scale(figure, page), fmin(PNG_MAX_SIDE / fmax(bounds.width, bounds.height),
                                                     sqrt(PNG_MAX_PIXELS / (bounds.width * bounds.height))));
}

static int to_pixels(double size, double scale)
{
    return MAX((int)(size * scale + 1e-6), 1);
}

static GBytes *encode_png(const ExportFigure *figure, guint page, GError **error)
{
    GraphRect bounds = export_figure_bounds(figure, page);
    double scale = png_scale(figure, page);
    cairo_surface_t *surface =
        cairo_image_surface_create(figure->options.transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                   to_pixels(bounds.width, scale), to_pixels(bounds.height, scale));
    g_autoptr(GraphPainter) painter = graph_painter_new();
    GByteArray *bytes = g_byte_array_new();
    cairo_status_t status = paint_page(figure, page, painter, surface, scale);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, collect, bytes);
    cairo_surface_destroy(surface);
    return finish(bytes, status, error);
}

static const struct {
    const char *name;
    const char *mime_type;
    GBytes *(*encode)(const ExportFigure *figure, guint page, GError **error);
    bool has_pages;
} formats[EXPORT_N_FORMATS] = {
    [EXPORT_FORMAT_SVG] = {"svg", "image/svg+xml", encode_svg, false},
    [EXPORT_FORMAT_PDF] = {"pdf", "application/pdf", encode_pdf, true},
    [EXPORT_FORMAT_PNG] = {"png", "image/png", encode_png, false},
    [EXPORT_FORMAT_DOT] = {"dot", "text/vnd.graphviz", encode_dot, false},
    [EXPORT_FORMAT_HTML] = {"html", "text/html", NULL, true},
};

const char *export_format_name(ExportFormat format)
{
    return formats[format].name;
}

const char *export_format_mime_type(ExportFormat format)
{
    return formats[format].mime_type;
}

// The dot that begins it, or the end of the path.
static const char *find_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot : path + strlen(path);
}

bool export_format_of_path(const char *path, ExportFormat *format, GError **error)
{
    const char *extension = find_extension(path);
    g_autoptr(GString) known = g_string_new(NULL);
    for (ExportFormat each = 0; each < EXPORT_N_FORMATS; each++) {
        if (*extension && g_ascii_strcasecmp(extension + 1, formats[each].name) == 0) {
            *format = each;
            return true;
        }
        g_string_append_printf(known, "%s.%s",
                               each == 0                     ? ""
                               : each + 1 < EXPORT_N_FORMATS ? ", "
                                                             : " or ",
                               formats[each].name);
    }
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "%s: the name must end in %s", name, known->str);
    return false;
}

GBytes *export_bytes(const ExportFigure *figure, guint page, ExportFormat format, GError **error)
{
    g_assert(formats[format].encode);
    return formats[format].encode(figure, page, error);
}

// Numbers have one length, so that the files sort in order.
static char *number_path(const char *path, guint page, guint count)
{
    const char *extension = find_extension(path);
    int digits = MAX((int)log10(count) + 1, 2);
    return g_strdup_printf("%.*s-%0*u%s", (int)(extension - path), path, digits, page + 1, extension);
}

GStrv export_files(const ExportFigure *figure, ExportFormat format, const char *path, const char *input, GError **error)
{
    guint count = formats[format].has_pages ? 1 : export_figure_n_pages(figure);
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (guint page = 0; page < count; page++) {
        names[page] = count > 1 ? number_path(path, page, count) : g_strdup(path);
        if (!input_check_output(names[page], INPUT_KIND_OTHER, (const char *[]){input, NULL}, error))
            return NULL;
    }
    for (guint page = 0; page < count; page++) {
        g_autoptr(GBytes) bytes = export_bytes(figure, page, format, error);
        if (!bytes || !base_write_file(names[page], g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
            return NULL;
    }
    return g_steal_pointer(&names);
}

static void add_notice(GString *notices, const char *notice)
{
    if (notice && !strstr(notices->str, notice))
        g_string_append(g_string_append(notices, notices->len > 0 ? " " : ""), notice);
}

// Names the pages on which some text is smaller than is promised, as they are drawn. NULL if there are none.
static char *find_small_text(const ExportFigure *figure, guint first, guint end)
{
    enum { MAX_NAMED = 8 };
    bool slide = figure->options.slide;
    if (!slide && figure->options.width.value == 0)
        return NULL;
    double least = slide ? EXPORT_SLIDE_MIN_SIZE * EXPORT_SLIDE_SCALE : EXPORT_MIN_POINTS;
    double smallest = INFINITY;
    guint count = 0;
    g_autoptr(GString) pages = g_string_new(NULL);
    for (guint page = first; page < end; page++) {
        g_autoptr(GraphList) list = export_figure_draw(figure, page, INFINITY);
        double size = graph_list_smallest_text(list) * (slide ? 1 : points_per_unit(figure, page));
        smallest = fmin(smallest, size);
        if (size < least - 1e-6 && ++count <= MAX_NAMED)
            g_string_append_printf(pages, "%s%u", count > 1 ? ", " : "", page + 1);
    }
    if (count == 0)
        return NULL;
    if (count > MAX_NAMED)
        g_string_append_printf(pages, " and %u more", count - MAX_NAMED);
    g_autofree char *subject =
        end - first > 1 ? g_strdup_printf("%s%s %s", slide ? "slide" : "page", count > 1 ? "s" : "", pages->str)
                        : g_strdup(slide ? "the slide" : "the figure");
    return g_strdup_printf(
        "Even with all else left out, %s %s text as small as %.1f %s, where %.0f is legible. %s", subject,
        count > 1 ? "have" : "has", floor(smallest * 10) / 10, slide ? "pixels" : "points", least,
        slide ? "Select one call, or use fewer notes or a shorter caption." : "Select one call, or make it wider.");
}

char *export_legibility_notice(const ExportFigure *figure, guint page)
{
    return find_small_text(figure, page, page + 1);
}

char *export_notice(const ExportFigure *figure, ExportFormat format)
{
    g_autofree char *small =
        format == EXPORT_FORMAT_DOT ? NULL : find_small_text(figure, 0, export_figure_n_pages(figure));
    GString *notices = g_string_new(small);
    for (guint page = 0; page < export_figure_n_pages(figure) && format != EXPORT_FORMAT_DOT; page++) {
        const GraphScene *scene = export_page_scene(export_figure_page(figure, page));
        add_notice(notices, scene ? graph_layout_notice(scene->layout) : NULL);
        GraphRect bounds = export_figure_bounds(figure, page);
        double scale = png_scale(figure, page);
        if (format == EXPORT_FORMAT_PNG && scale < wanted_png_scale(figure, page)) {
            g_autofree char *notice = g_strdup_printf("The figure is too large for a PNG, so it is scaled down to %d "
                                                      "by %d pixels. SVG and PDF keep every detail.",
                                                      to_pixels(bounds.width, scale), to_pixels(bounds.height, scale));
            add_notice(notices, notice);
        }
    }
    return g_string_free(notices, notices->len == 0);
}
