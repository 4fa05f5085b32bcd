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

// All that tells a shape from others. Making one is far quicker than writing the markup. It has no padding.
typedef struct {
    gint32 style; // the kind and the pen
    gint32 numbers[5];
} Head;

typedef struct {
    Head head;
    const void *parts[2]; // texts or points, of these sizes
    gsize sizes[2];
    guint id;
    guint next; // the shape that is expected to follow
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
    GString *scratch;
};

// Of a text or of points, the end tells the most.
static guint hash_key(gconstpointer data)
{
    enum { HASHED_BYTES = 16 };
    const Key *key = data;
    guint hash = key->head.style;
    for (guint i = 0; i < G_N_ELEMENTS(key->head.numbers); i++)
        hash = hash * 8191 + key->head.numbers[i];
    for (gsize i = key->sizes[0] - MIN(key->sizes[0], HASHED_BYTES); i < key->sizes[0]; i++)
        hash = hash * 33 + ((const guchar *)key->parts[0])[i];
    return hash;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    const Key *first = a, *second = b;
    bool equal = memcmp(&first->head, &second->head, sizeof(Head)) == 0;
    for (guint i = 0; equal && i < G_N_ELEMENTS(first->parts); i++)
        equal = first->sizes[i] == second->sizes[i] &&
                (first->sizes[i] == 0 || memcmp(first->parts[i], second->parts[i], first->sizes[i]) == 0);
    return equal;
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
    g_string_free(pictures->scratch, TRUE);
    g_free(pictures);
}

static void set_numbers(Key *key, GraphPoint place, double third, double fourth, gint32 fifth)
{
    key->head =
        (Head){key->head.style, {to_tenths(place.x), to_tenths(place.y), to_tenths(third), to_tenths(fourth), fifth}};
}

static void set_text(Key *key, guint part, const char *text)
{
    key->parts[part] = text;
    key->sizes[part] = text ? strlen(text) : 0;
}

// A group's data follow from its id and classes. Its end is known by its `opening`, so that each has its own successor.
static Key make_key(const GraphList *list, const GraphShape *shape, guint opening)
{
    GraphPen pen = shape->pen;
    Key key = {.head.style = (gint32)shape->kind | pen.dashed << 3 | pen.fill << 4 | pen.stroke << 12 |
                             to_tenths(pen.width) << 20};
    switch (shape->kind) {
    case GRAPH_BOX:
        set_numbers(&key, place_of(list, shape), shape->box.rect.width, shape->box.rect.height,
                    to_tenths(shape->box.radius));
        break;
    case GRAPH_CURVE:
        set_numbers(&key, place_of(list, shape), 0, 0, 0);
        key.parts[0] = points_of(list, shape);
        key.sizes[0] = shape->curve.count * sizeof(GraphPoint);
        break;
    case GRAPH_TEXT:
        set_numbers(&key, shape->text.at, shape->text.font.size, shape->text.font.face, (gint32)shape->text.align);
        set_text(&key, 0, shape->text.string);
        break;
    case GRAPH_OPEN:
        g_assert(shape->group.scale == 0);
        set_text(&key, 0, shape->group.id);
        set_text(&key, 1, shape->group.classes);
        break;
    case GRAPH_CLOSE:
        key.head.numbers[0] = (gint32)opening;
        break;
    }
    return key;
}

static void add_number(GString *numbers, gint32 number)
{
    append_integer(numbers->len > 0 ? g_string_append_c(numbers, ',') : numbers, number);
}

// The template is in the pool's `scratch`. A new template is written as 0.
static Key *add_shape(HtmlPictures *pictures, const Key *wanted, const GraphPoint *place)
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
    Key *key = g_malloc(sizeof *key + wanted->sizes[0] + wanted->sizes[1]);
    *key = *wanted;
    key->id = pictures->shapes->len;
    key->next = key->id + 1;
    char *bytes = (char *)(key + 1);
    for (guint i = 0; i < G_N_ELEMENTS(key->parts); bytes += key->sizes[i++])
        key->parts[i] = key->sizes[i] > 0 ? memcpy(bytes, key->parts[i], key->sizes[i]) : NULL;
    g_ptr_array_add(pictures->shapes, key);
    g_hash_table_add(pictures->known, key);
    return key;
}

static Key *intern_root(HtmlPictures *pictures, GraphRect bounds)
{
    Key wanted = {.head.style = -1};
    set_numbers(&wanted, (GraphPoint){bounds.x, bounds.y}, bounds.width, bounds.height, 0);
    Key *found = g_hash_table_lookup(pictures->known, &wanted);
    if (found)
        return found;
    write_root(g_string_truncate(pictures->scratch, 0), bounds);
    return add_shape(pictures, &wanted, NULL);
}

static Key *intern(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape, guint opening,
                   const Key *previous)
{
    Key wanted = make_key(list, shape, opening);
    Key *expected = previous->next < pictures->shapes->len ? pictures->shapes->pdata[previous->next] : NULL;
    Key *found = expected && keys_equal(expected, &wanted) ? expected : g_hash_table_lookup(pictures->known, &wanted);
    if (found)
        return found;
    write_template(g_string_truncate(pictures->scratch, 0), list, shape, pictures->metrics, "");
    GraphPoint place = has_place(shape) ? place_of(list, shape) : (GraphPoint){0, 0};
    return add_shape(pictures, &wanted, has_place(shape) ? &place : NULL);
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
