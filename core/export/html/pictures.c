// Writes and pools the shapes of pictures.
//
// A template is a shape's markup with "@" for its x and y, and a shape is a template at a place. A picture is a
// sequence of shapes, in which each shape is usually followed by the one that followed it last time, or else by the
// next new one. So it is stored as pairs: a shape that breaks this rule, and how many then follow it.
#include "core/export/html/pictures.h"

#include "core/export/html/html.h"
#include "core/graph/curve.h"
#include "core/graph/layout/layout-private.h"

#include <math.h>

#define PLACE "x=\"@\" y=\"@\""

// Lengths are kept in tenths of a unit.
static gint32 to_tenths(double length)
{
    return (gint32)(length * 10 + (length < 0 ? -0.5 : 0.5));
}

static void append_integer(GString *out, gint32 number)
{
    char digits[16];
    char *end = digits + sizeof digits, *start = end;
    for (gint32 rest = ABS(number); rest > 0 || start == end; rest /= 10)
        *--start = (char)('0' + rest % 10);
    if (number < 0)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

static void append_tenths(GString *out, gint32 tenths)
{
    if (tenths < 0)
        g_string_append_c(out, '-');
    append_integer(out, ABS(tenths) / 10);
    if (tenths % 10 != 0)
        g_string_append_c(g_string_append_c(out, '.'), (char)('0' + ABS(tenths) % 10));
}

static void append_length(GString *out, const char *name, double length)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    append_tenths(out, to_tenths(length));
    g_string_append_c(out, '"');
}

static void append_point(GString *out, char before, GraphPoint point, GraphPoint origin)
{
    append_tenths(g_string_append_c(out, before), to_tenths(point.x) - to_tenths(origin.x));
    append_tenths(g_string_append_c(out, ' '), to_tenths(point.y) - to_tenths(origin.y));
}

// Leaves the attribute open.
static void append_colors(GString *out, GraphPen pen)
{
    g_string_append(out, " class=\"");
    if (pen.fill)
        append_integer(g_string_append_c(out, 'f'), pen.fill);
    if (pen.stroke)
        append_integer(g_string_append(out, pen.fill ? " s" : "s"), pen.stroke);
}

static void end_with_pen(GString *out, GraphPen pen)
{
    append_colors(out, pen);
    g_string_append(out, pen.dashed ? " d\"" : "\"");
    if (pen.stroke && pen.width != 1)
        append_length(out, "stroke-width", pen.width);
    g_string_append(out, "/>");
}

static void write_box(GString *out, const GraphShape *shape)
{
    append_length(g_string_append(out, "<rect " PLACE), "width", shape->box.rect.width);
    append_length(out, "height", shape->box.rect.height);
    if (shape->box.radius > 0)
        append_length(out, "rx", shape->box.radius);
    end_with_pen(out, shape->pen);
}

static const GraphPoint *points_of(const GraphList *list, const GraphShape *shape)
{
    return &g_array_index(list->points, GraphPoint, shape->curve.first);
}

static void write_curve(GString *out, const GraphList *list, const GraphShape *shape)
{
    const GraphPoint *points = points_of(list, shape);
    g_string_append(out, "<path d=\"M@ @");
    for (const GraphPoint *segment = points; segment + 3 < points + shape->curve.count; segment += 3) {
        bool straight = graph_curve_is_straight(segment);
        if (!straight) {
            append_point(out, 'c', segment[1], *segment);
            append_point(out, ' ', segment[2], *segment);
        }
        append_point(out, straight ? 'l' : ' ', segment[3], *segment);
    }
    end_with_pen(g_string_append_c(out, '"'), shape->pen);
}

// textLength holds the text to its measured width in a browser that has another font.
static void write_text(GString *out, const GraphShape *shape, const GraphMetrics *metrics)
{
    static const char *const alignments[] = {"", " c", " e"};
    GraphFont font = shape->text.font;
    append_colors(g_string_append(out, "<text " PLACE), shape->pen);
    g_string_append(out, graph_face_is_mono(font.face) ? " m" : "");
    g_string_append(out, graph_face_is_bold(font.face) ? " b" : "");
    g_string_append(out, alignments[shape->text.align]);
    g_string_append(out, font.size == GRAPH_CODE_FONT.size ? " k\"" : "\"");
    if (font.size != GRAPH_CODE_FONT.size && font.size != GRAPH_SMALL_FONT.size)
        append_length(out, "font-size", font.size);
    if (*g_utf8_next_char(shape->text.string))
        append_length(out, "textLength", graph_text_width(metrics, font, shape->text.string));
    html_text(g_string_append_c(out, '>'), shape->text.string);
    g_string_append(out, "</text>");
}

static void write_group(GString *out, const GraphGroup *group, const char *id_prefix)
{
    g_string_append(out, "<g");
    if (group->id)
        g_string_append_c(g_string_append(g_string_append(g_string_append(out, " id=\""), id_prefix), group->id), '"');
    g_string_append_c(g_string_append(g_string_append(out, " class=\""), group->classes), '"');
    if (group->data)
        g_string_append(g_string_append_c(out, ' '), group->data);
    if (group->scale > 0) {
        char scale[G_ASCII_DTOSTR_BUF_SIZE];
        append_point(g_string_append(out, " transform=\"translate"), '(', group->origin, (GraphPoint){0, 0});
        g_string_append_printf(out, ") scale(%s)\"", g_ascii_formatd(scale, sizeof scale, "%.6g", group->scale));
    }
    g_string_append_c(out, '>');
}

static void write_template(GString *out, const GraphList *list, const GraphShape *shape, const GraphMetrics *metrics,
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
        g_string_append(out, "</g>");
        break;
    }
}

static bool has_place(const GraphShape *shape)
{
    return shape->kind != GRAPH_OPEN && shape->kind != GRAPH_CLOSE;
}

static GraphPoint place_of(const GraphList *list, const GraphShape *shape)
{
    return shape->kind == GRAPH_BOX     ? (GraphPoint){shape->box.rect.x, shape->box.rect.y}
           : shape->kind == GRAPH_CURVE ? *points_of(list, shape)
                                        : shape->text.at;
}

static void write_root(GString *out, GraphRect bounds)
{
    const GraphPoint zero = {0, 0};
    append_point(g_string_append(out, "<svg class=\"arcscope\" viewBox="), '"', (GraphPoint){bounds.x, bounds.y}, zero);
    append_point(out, ' ', (GraphPoint){bounds.width, bounds.height}, zero);
    append_length(g_string_append_c(out, '"'), "width", bounds.width);
    append_length(out, "height", bounds.height);
    g_string_append_c(out, '>');
}

// Appends the template up to its next "@", and `length` in place of that. Gives the rest.
static const char *fill_in(GString *out, const char *template, double length)
{
    const char *gap = strchr(template, '@');
    append_tenths(g_string_append_len(out, template, gap - template), to_tenths(length));
    return gap + 1;
}

void html_append_svg(GString *out, const GraphList *list, GraphRect bounds, const GraphMetrics *metrics,
                     const char *id_prefix)
{
    g_autoptr(GString) template = g_string_new(NULL);
    write_root(out, bounds);
    for (guint i = 0; i < list->shapes->len; i++) {
        const GraphShape *shape = &g_array_index(list->shapes, GraphShape, i);
        write_template(g_string_truncate(template, 0), list, shape, metrics, id_prefix);
        const char *rest = template->str;
        if (has_place(shape))
            rest = fill_in(out, fill_in(out, rest, place_of(list, shape).x), place_of(list, shape).y);
        g_string_append(out, rest);
    }
    g_string_append(out, "</svg>\n");
}

// The pool.

// All that tells a shape from others, as bytes. Making one is far quicker than writing the markup.
typedef struct {
    guint id;
    guint next; // the shape that is expected to follow
    gsize size;
    const char *bytes;
} Key;

struct HtmlPictures {
    const GraphMetrics *metrics;
    GPtrArray *shapes;     // Key
    GHashTable *known;     // the same
    GHashTable *templates; // from the markup to its index, counted from 1
    JsonArray *markup;     // those in order
    GString *columns[3];   // by shape: its template, and its x and y less those of the last shape that has any
    gint32 place[2];       // the latter
    JsonArray *sequences;  // by picture: its pairs
    GString *key, *scratch;
};

static guint hash_key(gconstpointer data)
{
    const Key *key = data;
    guint hash = 0;
    for (gsize i = 0; i < key->size; i++)
        hash = hash * 33 + (guchar)key->bytes[i];
    return hash;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    const Key *first = a, *second = b;
    return first->size == second->size && memcmp(first->bytes, second->bytes, first->size) == 0;
}

HtmlPictures *html_pictures_new(const GraphMetrics *metrics)
{
    HtmlPictures *pictures = g_new(HtmlPictures, 1);
    *pictures = (HtmlPictures){
        .metrics = metrics,
        .shapes = g_ptr_array_new_with_free_func(g_free),
        .known = g_hash_table_new(hash_key, keys_equal),
        .templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .markup = json_array_new(),
        .columns = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)},
        .sequences = json_array_new(),
        .key = g_string_new(NULL),
        .scratch = g_string_new(NULL),
    };
    return pictures;
}

void html_pictures_free(HtmlPictures *pictures)
{
    g_hash_table_unref(pictures->known);
    g_ptr_array_unref(pictures->shapes);
    g_hash_table_unref(pictures->templates);
    json_array_unref(pictures->markup);
    for (guint i = 0; i < G_N_ELEMENTS(pictures->columns); i++)
        g_string_free(pictures->columns[i], TRUE);
    json_array_unref(pictures->sequences);
    g_string_free(pictures->key, TRUE);
    g_string_free(pictures->scratch, TRUE);
    g_free(pictures);
}

static void add_bytes(GString *key, const void *bytes, gsize size)
{
    g_string_append_len(key, bytes, (gssize)size);
}

static void add_string(GString *key, const char *text)
{
    add_bytes(key, text ? text : "", text ? strlen(text) + 1 : 1);
}

// The end of a group is known by its `opening`, so that each has its own successor.
static void make_key(GString *key, const GraphList *list, const GraphShape *shape, guint opening)
{
    GraphPen pen = shape->pen;
    guint8 head[] = {shape->kind, pen.fill, pen.stroke, pen.dashed, (guint8)to_tenths(pen.width)};
    add_bytes(g_string_truncate(key, 0), head, sizeof head);
    switch (shape->kind) {
    case GRAPH_BOX:
        add_bytes(key, &shape->box, sizeof shape->box);
        break;
    case GRAPH_CURVE:
        add_bytes(key, points_of(list, shape), shape->curve.count * sizeof(GraphPoint));
        break;
    case GRAPH_TEXT:
        add_bytes(key,
                  (double[]){shape->text.at.x, shape->text.at.y, shape->text.font.size,
                             shape->text.font.face * 4 + shape->text.align},
                  4 * sizeof(double));
        add_string(key, shape->text.string);
        break;
    case GRAPH_OPEN:
        g_assert(shape->group.scale == 0);
        add_string(key, shape->group.id);
        add_string(key, shape->group.classes);
        add_string(key, shape->group.data);
        break;
    case GRAPH_CLOSE:
        add_bytes(key, &opening, sizeof opening);
        break;
    }
}

static void add_number(GString *numbers, gint32 number)
{
    append_integer(numbers->len > 0 ? g_string_append_c(numbers, ',') : numbers, number);
}

// With the pool's `key`, and the template in its `scratch`. A new template is written as 0.
static Key *add_shape(HtmlPictures *pictures, const GraphPoint *place)
{
    guint template = GPOINTER_TO_UINT(g_hash_table_lookup(pictures->templates, pictures->scratch->str));
    if (template == 0) {
        json_array_add_string_element(pictures->markup, pictures->scratch->str);
        g_hash_table_insert(pictures->templates, g_strdup(pictures->scratch->str),
                            GUINT_TO_POINTER(json_array_get_length(pictures->markup)));
    }
    add_number(pictures->columns[0], (gint32)template);
    for (int axis = 0; place && axis < 2; axis++) {
        gint32 tenths = to_tenths(axis ? place->y : place->x);
        add_number(pictures->columns[1 + axis], tenths - pictures->place[axis]);
        pictures->place[axis] = tenths;
    }
    guint id = pictures->shapes->len;
    Key *key = g_malloc(sizeof *key + pictures->key->len);
    *key = (Key){id, id + 1, pictures->key->len, memcpy(key + 1, pictures->key->str, pictures->key->len)};
    g_ptr_array_add(pictures->shapes, key);
    g_hash_table_add(pictures->known, key);
    return key;
}

static Key *find_shape(const HtmlPictures *pictures, const Key *previous)
{
    Key wanted = {.size = pictures->key->len, .bytes = pictures->key->str};
    Key *expected = previous && previous->next < pictures->shapes->len ? pictures->shapes->pdata[previous->next] : NULL;
    return expected && keys_equal(expected, &wanted) ? expected : g_hash_table_lookup(pictures->known, &wanted);
}

static Key *intern_root(HtmlPictures *pictures, GraphRect bounds)
{
    write_root(g_string_truncate(pictures->scratch, 0), bounds);
    g_string_assign(pictures->key, pictures->scratch->str);
    Key *found = find_shape(pictures, NULL);
    return found ? found : add_shape(pictures, NULL);
}

static Key *intern(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape, guint opening,
                   const Key *previous)
{
    make_key(pictures->key, list, shape, opening);
    Key *found = find_shape(pictures, previous);
    if (found)
        return found;
    write_template(g_string_truncate(pictures->scratch, 0), list, shape, pictures->metrics, "");
    GraphPoint place = has_place(shape) ? place_of(list, shape) : (GraphPoint){0, 0};
    return add_shape(pictures, has_place(shape) ? &place : NULL);
}

// A shape is written counted from 1, or as 0 if it is new.
HtmlPictureId html_pictures_add(HtmlPictures *pictures, const GraphList *list, GraphRect bounds)
{
    g_autoptr(GString) pairs = g_string_new(NULL);
    g_autoptr(GArray) openings = g_array_new(FALSE, FALSE, sizeof(guint));
    guint n_known = pictures->shapes->len;
    Key *previous = intern_root(pictures, bounds);
    add_number(pairs, previous->id == n_known ? 0 : (gint32)previous->id + 1);
    gint32 run = 0;
    for (guint i = 0; i < list->shapes->len; i++) {
        const GraphShape *shape = &g_array_index(list->shapes, GraphShape, i);
        guint opening = shape->kind == GRAPH_CLOSE ? g_array_index(openings, guint, openings->len - 1) : 0;
        n_known = pictures->shapes->len;
        Key *key = intern(pictures, list, shape, opening, previous);
        if (shape->kind == GRAPH_OPEN)
            g_array_append_val(openings, key->id);
        else if (shape->kind == GRAPH_CLOSE)
            openings->len--;
        if (key->id == previous->next) {
            run++;
        } else {
            add_number(pairs, run);
            add_number(pairs, key->id == n_known ? 0 : (gint32)key->id + 1);
            previous->next = key->id;
            run = 0;
        }
        previous = key;
    }
    add_number(pairs, run);
    json_array_add_string_element(pictures->sequences, pairs->str);
    return json_array_get_length(pictures->sequences) - 1;
}

JsonObject *html_pictures_to_json(const HtmlPictures *pictures)
{
    static const char *const names[] = {"shapes", "xs", "ys"};
    JsonObject *object = json_object_new();
    json_object_set_array_member(object, "templates", json_array_ref(pictures->markup));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        json_object_set_string_member(object, names[i], pictures->columns[i]->str);
    json_object_set_array_member(object, "sequences", json_array_ref(pictures->sequences));
    return object;
}
