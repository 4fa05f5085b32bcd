// Writes the parts that pages share.
#include "core/export/html/html.h"

#include "core/export/html/constants.h"
#include "core/graph/render/palette.h"
#include "core/graph/text.h"
#include "html-assets.h"

#include <gio/gio.h>
#include <libdeflate.h>

// The next level saves half a percent of a page, for a twentieth more time.
enum { DEFLATE_LEVEL = 5 };

void html_printf(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void html_text(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static void append_asset(GString *out, const char *name)
{
    g_autofree char *path = g_strconcat("/html/assets/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(html_assets_get_resource(), path, 0, NULL);
    g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

// "--accent-fill".
static void append_variable(GString *out, GraphColor color)
{
#define NAME(name, ...) [GRAPH_COLOR_##name] = #name,
    static const char *const names[GRAPH_N_COLORS] = {GRAPH_COLORS(NAME)};
    g_autofree char *name = g_strdelimit(g_ascii_strdown(names[color], -1), "_", '-');
    g_string_append_printf(out, "--%s", name);
}

static void append_palette(GString *out, const char *selector, GraphTheme theme)
{
    bool dark = theme == GRAPH_THEME_DARK || theme == GRAPH_THEME_CONTRAST_DARK;
    g_string_append_printf(out, "%s{color-scheme:%s", selector, dark ? "dark" : "light");
    for (GraphColor color = GRAPH_NO_COLOR + 1; color < GRAPH_N_COLORS; color++) {
        append_variable(g_string_append_c(out, ';'), color);
        g_string_append_printf(out, ":#%06x", graph_color_rgb(theme, color));
    }
    g_string_append(out, "}\n");
}

// Paper is always light. The classes are those that pictures.c gives to shapes.
void html_append_style(GString *out)
{
    append_palette(out, ":root", GRAPH_THEME_LIGHT);
    append_palette(g_string_append(out, "@media screen and (prefers-color-scheme:dark){"), ":root", GRAPH_THEME_DARK);
    g_string_append(out, "}\n@media screen{\n");
    for (GraphTheme theme = 0; theme < GRAPH_N_THEMES; theme++) {
        g_autofree char *selector = g_strdup_printf(":root[data-theme=%s]", graph_theme_name(theme));
        append_palette(out, selector, theme);
    }
    g_string_append(out, "}\n");
    for (GraphColor color = GRAPH_NO_COLOR + 1; color < GRAPH_N_COLORS; color++) {
        g_string_append_printf(out, ".f%d{fill:var(", color);
        append_variable(out, color);
        g_string_append_printf(out, ")}.s%d{stroke:var(", color);
        append_variable(out, color);
        g_string_append(out, ")}");
    }
    g_string_append_printf(out, "\n:root{--sans:%s;--mono:%s}\n", graph_face_families(GRAPH_SANS),
                           graph_face_families(GRAPH_MONO));
    append_asset(out, "style.css");
}

void html_append_script(GString *out)
{
    static const char *const parts[] = {"common.js", "figure.js", "panel.js", "listing.js",
                                        "viewer.js", "talk.js",   "index.js", "start.js"};
    g_string_append(out, "\"use strict\";\n");
    html_append_constants(out);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        append_asset(out, parts[i]);
}

GString *html_begin(const HtmlHead *head)
{
    GString *out = g_string_new(HTML_PROLOG);
    if (head->theme)
        html_printf(out, " data-theme=\"%s\"", graph_theme_name(*head->theme));
    html_printf(out,
                ">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
                "<title>%s</title>\n<link rel=\"icon\" href=\"data:,\">\n",
                head->title);
    if (head->assets) {
        html_printf(out,
                    "<link rel=\"stylesheet\" href=\"%s" HTML_STYLE_FILE "\">\n"
                    "<script src=\"%s" HTML_SCRIPT_FILE "\"></script>\n",
                    head->assets, head->assets);
    } else {
        html_append_style(g_string_append(out, "<style>\n"));
        html_append_script(g_string_append(out, "</style>\n<script>\n"));
        g_string_append(out, "</script>\n");
    }
    html_printf(out, "<body class=\"%s\">\n", head->kind);
    return out;
}

void html_append_data(GString *out, HtmlData data)
{
    // JSON has no null byte, so one can end it.
    g_autoptr(GString) bytes = g_string_append_c(data.json, '\0');
    g_autoptr(GString) numbers = data.numbers;
    if (numbers)
        g_string_append_len(bytes, numbers->str, (gssize)numbers->len);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    gsize size = libdeflate_zlib_compress_bound(compressor, bytes->len);
    g_autofree guchar *packed = g_malloc(size);
    size = libdeflate_zlib_compress(compressor, bytes->str, bytes->len, packed, size);
    libdeflate_free_compressor(compressor);
    g_autofree char *encoded = g_base64_encode(packed, size);
    g_string_append(out, "<script type=\"application/octet-stream\" class=\"data\">");
    g_string_append(g_string_append(out, encoded), "</script>\n");
}
