// Measures, shortens and wraps text. ASCII is measured from a table, since a function may have 100,000 lines.
#include "core/graph/text.h"

#include <pango/pangocairo.h>
#include <string.h>

#define ELLIPSIS "…"

enum { MEASURING_SIZE = 100, N_ASCII = 127 };

// What pictures often draw besides ASCII. Any other character has its whole line shaped.
static const gunichar SYMBOLS[] = {u'…', u'†', u'↓', u'↑', u'↻', u'–', u'−', u'→'};

struct GraphMetrics {
    double advances[GRAPH_N_FACES][N_ASCII]; // at size 1
    double symbols[GRAPH_N_FACES][G_N_ELEMENTS(SYMBOLS)];
};

const char *graph_face_families(GraphFace face)
{
    return graph_face_is_mono(face) ? "DejaVu Sans Mono,Menlo,Consolas,monospace"
                                    : "Cantarell,Helvetica Neue,Segoe UI,Arial,sans-serif";
}

double graph_font_baseline_offset(GraphFont font)
{
    return font.size * 0.35;
}

PangoContext *graph_text_context_new(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

PangoLayout *graph_text_shape(PangoContext *context, GraphFont font, const char *text)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    pango_font_description_set_family_static(description, graph_face_families(font.face));
    pango_font_description_set_weight(description,
                                      graph_face_is_bold(font.face) ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("kern=0,liga=0"));

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static PangoLayout *shape_to_measure(GraphFace face, const char *text)
{
    PangoContext *context = graph_text_context_new();
    PangoLayout *layout = graph_text_shape(context, (GraphFont){face, MEASURING_SIZE}, text);
    g_object_unref(context);
    return layout;
}

static double shaped_width(GraphFace face, const char *text)
{
    g_autoptr(PangoLayout) layout = shape_to_measure(face, text);
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width) / MEASURING_SIZE;
}

static gpointer measure_faces(gpointer data)
{
    char printable[N_ASCII] = {0};
    for (int c = ' '; c < N_ASCII; c++)
        printable[c - ' '] = (char)c;

    GraphMetrics *metrics = data;
    for (GraphFace face = 0; face < GRAPH_N_FACES; face++) {
        g_autoptr(PangoLayout) layout = shape_to_measure(face, printable);
        for (int c = ' '; c < N_ASCII; c++) {
            PangoRectangle place;
            pango_layout_index_to_pos(layout, c - ' ', &place);
            metrics->advances[face][c] = pango_units_to_double(place.width) / MEASURING_SIZE;
        }
        for (guint i = 0; i < G_N_ELEMENTS(SYMBOLS); i++) {
            char symbol[8] = {0};
            g_unichar_to_utf8(SYMBOLS[i], symbol);
            metrics->symbols[face][i] = shaped_width(face, symbol);
        }
    }
    return metrics;
}

// Once, because it takes longer than laying out a small function, and each thread would first load the fonts.
GraphMetrics *graph_metrics_new(void)
{
    static GraphMetrics measured;
    static GOnce once = G_ONCE_INIT;
    return g_memdup2(g_once(&once, measure_faces, &measured), sizeof measured);
}

void graph_metrics_free(GraphMetrics *metrics)
{
    g_free(metrics);
}

static bool is_plain_character(gunichar c)
{
    if (c < N_ASCII)
        return c >= ' ';
    GUnicodeType type = g_unichar_type(c);
    bool reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_validate(c) && !reorders && type != G_UNICODE_CONTROL && type != G_UNICODE_UNASSIGNED &&
           type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

static bool is_printable_ascii(char c)
{
    return c >= ' ' && (guchar)c < N_ASCII;
}

char *graph_text_clean(const char *text)
{
    const char *end = text;
    while (is_printable_ascii(*end))
        end++;
    if (!*end)
        return g_memdup2(text, end - text + 1);
    GString *clean = g_string_new_len(text, end - text);
    text = end;
    while (*text) {
        if (is_plain_character(g_utf8_get_char_validated(text, -1))) {
            const char *next = g_utf8_next_char(text);
            g_string_append_len(clean, text, next - text);
            text = next;
        } else {
            g_string_append_printf(clean, "\\%02X", (guchar)*text++);
        }
    }
    return g_string_free(clean, FALSE);
}

double graph_text_width(const GraphMetrics *metrics, GraphFont font, const char *text)
{
    double width = 0;
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        guint symbol = 0;
        while ((guchar)*c >= N_ASCII && symbol < G_N_ELEMENTS(SYMBOLS) && SYMBOLS[symbol] != g_utf8_get_char(c))
            symbol++;
        if ((guchar)*c < N_ASCII)
            width += metrics->advances[font.face][(guchar)*c];
        else if (symbol < G_N_ELEMENTS(SYMBOLS))
            width += metrics->symbols[font.face][symbol];
        else
            return shaped_width(font.face, text) * font.size;
    }
    return width * font.size;
}

// DejaVu Sans, the widest likely stand-in, against Cantarell. Monospaced fonts differ little.
static const double ALLOWANCE[GRAPH_N_FACES] = {1.15, 1.24, 1, 1};

double graph_text_max_width(const GraphMetrics *metrics, GraphFont font, const char *text)
{
    return graph_text_width(metrics, font, text) * ALLOWANCE[font.face];
}

// The end of the longest start of `text` that fits.
static const char *fitting_end(const GraphMetrics *metrics, GraphFont font, const char *text, double room)
{
    const char *end = text;
    while (*end) {
        char character[8] = {0};
        room -= is_printable_ascii(*end) ? metrics->advances[font.face][(guchar)*end] * font.size * ALLOWANCE[font.face]
                                         : graph_text_max_width(metrics, font, g_utf8_strncpy(character, end, 1));
        if (room < -0.01)
            break;
        end = g_utf8_next_char(end);
    }
    return end;
}

char *graph_text_ellipsize(const GraphMetrics *metrics, GraphFont font, const char *text, double room)
{
    g_autofree char *clean = graph_text_clean(text);
    if (!*fitting_end(metrics, font, clean, room))
        return g_steal_pointer(&clean);
    const char *end = fitting_end(metrics, font, clean, room - graph_text_max_width(metrics, font, ELLIPSIS));
    return g_strdup_printf("%.*s" ELLIPSIS, (int)(end - clean), clean);
}

// The last place up to `end` where a line may break: at a space, or between the parts of a selector. Or else `end`.
static const char *find_break(const char *text, const char *end)
{
    for (const char *at = end; *end && at > text; at--) {
        if (*at == ' ' || (at[-1] == ':' && (g_ascii_isalpha(*at) || *at == '_')))
            return at;
    }
    return end;
}

static void wrap_paragraph(GStrvBuilder *lines, const GraphMetrics *metrics, GraphFont font, const char *text,
                           double room)
{
    while (*text) {
        const char *end = fitting_end(metrics, font, text, room);
        end = find_break(text, MAX(end, g_utf8_next_char(text)));
        g_autofree char *line = g_strndup(text, end - text);
        g_strv_builder_add(lines, line);
        text = end + strspn(end, " ");
    }
}

GStrv graph_text_wrap(const GraphMetrics *metrics, GraphFont font, const char *text, double room)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_autofree char *clean = graph_text_clean(*paragraph);
        wrap_paragraph(lines, metrics, font, clean, room);
    }
    return g_strv_builder_end(lines);
}
