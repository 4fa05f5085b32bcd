// Pools the shapes of pictures.
//
// A shape is a template at a place, and a picture is a sequence of shapes. A shape is usually followed by the one that
// followed it last time, or at first by the next new one. So a picture is stored as pairs: a shape that breaks this
// rule, and how many then keep it.
#include "core/export/html/pictures.h"

#include "core/base/append.h"
#include "core/export/html/shapes.h"
#include "core/export/json/stream.h"

// As in the script's Pictures.
enum { N_FOLLOWERS = 8 };

typedef struct {
    guint template; // counted from 1
    gint32 x;       // in tenths. For the end of a group, the shape that starts it, so that each has its own followers.
    gint32 y;
} Placed;

typedef struct Shape {
    Placed placed;
    GraphShapeKind kind;
    guint id;
    struct Shape *end;            // of the group that it starts, once known
    guint followers[N_FOLLOWERS]; // the latest first
} Shape;

struct HtmlPictures {
    const GraphMetrics *metrics;
    GHashTable *shapes;    // Shape
    GHashTable *templates; // from its kind's letter and its markup to its number
    GPtrArray *parts;      // Shape: those of each GraphPart in turn
    guint count;
    // The insides of JSON arrays.
    GString *markup;     // the templates in order
    GString *columns[3]; // by shape: its template, and its x and y less those of the last shape that has any
    gint32 place[2];     // the latter
    GString *sequences;
    GString *scratch;
    // Of the picture that is being added.
    GPtrArray *starts; // Shape: of the groups that are open
    Shape *previous;
    guint n_seen; // of the pool's shapes
    guint run;
};

static guint hash_placed(gconstpointer data)
{
    const Placed *placed = data;
    return (placed->template * 8191 + (guint)placed->x) * 8191 + (guint)placed->y;
}

static gboolean placed_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Placed)) == 0;
}

HtmlPictures *html_pictures_new(const GraphMetrics *metrics)
{
    HtmlPictures pictures = {
        .metrics = metrics,
        .shapes = g_hash_table_new_full(hash_placed, placed_equal, g_free, NULL),
        .templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .parts = g_ptr_array_new(),
        .markup = g_string_new(NULL),
        .columns = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)},
        .sequences = g_string_new(NULL),
        .scratch = g_string_new(NULL),
        .starts = g_ptr_array_new(),
    };
    return g_memdup2(&pictures, sizeof pictures);
}

void html_pictures_free(HtmlPictures *pictures)
{
    g_hash_table_unref(pictures->shapes);
    g_hash_table_unref(pictures->templates);
    g_ptr_array_unref(pictures->parts);
    g_string_free(pictures->markup, TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(pictures->columns); i++)
        g_string_free(pictures->columns[i], TRUE);
    g_string_free(pictures->sequences, TRUE);
    g_string_free(pictures->scratch, TRUE);
    g_ptr_array_unref(pictures->starts);
    g_free(pictures);
}

// The template is in `scratch`. A new one is written as 0.
static Shape *intern(HtmlPictures *pictures, GraphShapeKind kind, gint32 x, gint32 y)
{
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(pictures->templates, pictures->scratch->str));
    Placed placed = {known ? known : g_hash_table_size(pictures->templates) + 1, x, y};
    Shape *shape = known ? g_hash_table_lookup(pictures->shapes, &placed) : NULL;
    if (shape)
        return shape;
    if (!known) {
        export_json_put_string(pictures->markup, NULL, pictures->scratch->str);
        g_hash_table_insert(pictures->templates, g_strdup(pictures->scratch->str), GUINT_TO_POINTER(placed.template));
    }
    export_json_put_int(pictures->columns[0], NULL, known);
    for (int axis = 0; kind != GRAPH_OPEN && kind != GRAPH_CLOSE && axis < 2; axis++) {
        export_json_put_int(pictures->columns[1 + axis], NULL, (axis ? y : x) - pictures->place[axis]);
        pictures->place[axis] = axis ? y : x;
    }
    guint id = g_hash_table_size(pictures->shapes);
    shape = g_memdup2(&(Shape){placed, kind, id, .followers = {id + 1}}, sizeof *shape);
    g_hash_table_add(pictures->shapes, shape);
    return shape;
}

// NULL for the end of a group, which depends on what is open.
static Shape *intern_drawn(HtmlPictures *pictures, const GraphList *list, guint index)
{
    static const char *const letters[] = {
        [GRAPH_BOX] = "r", [GRAPH_CURVE] = "p", [GRAPH_TEXT] = "t", [GRAPH_OPEN] = ""};
    const GraphShape *shape = &g_array_index(list->shapes, GraphShape, index);
    if (shape->kind == GRAPH_CLOSE)
        return NULL;
    base_append(g_string_truncate(pictures->scratch, 0), letters[shape->kind], shape->kind != GRAPH_OPEN);
    html_append_template(pictures->scratch, list, shape, pictures->metrics, "");
    GraphPoint place;
    html_find_place(list, shape, &place);
    return intern(pictures, shape->kind, html_tenths(place.x), html_tenths(place.y));
}

static Shape *end_group(HtmlPictures *pictures)
{
    Shape *start = pictures->starts->pdata[--pictures->starts->len];
    if (!start->end) {
        g_string_assign(pictures->scratch, "</g>");
        start->end = intern(pictures, GRAPH_CLOSE, (gint32)start->id, 0);
    }
    return start->end;
}

// A shape is written as 0 if it is new, as minus its rank if it is an earlier follower, and else counted from 1.
static void put_break(HtmlPictures *pictures, const Shape *shape, guint rank)
{
    export_json_put_int(pictures->sequences, NULL,
                        shape->id == pictures->n_seen ? 0
                        : rank > 0                    ? -(gint64)rank
                                                      : shape->id + 1);
}

static void follow(HtmlPictures *pictures, Shape *drawn)
{
    Shape *shape = drawn ? drawn : end_group(pictures);
    if (shape->kind == GRAPH_OPEN)
        g_ptr_array_add(pictures->starts, shape);
    guint *followers = pictures->previous->followers;
    if (followers[0] == shape->id) {
        pictures->run++;
    } else {
        guint rank = 1;
        while (rank < N_FOLLOWERS - 1 && followers[rank] != shape->id)
            rank++;
        export_json_put_int(pictures->sequences, NULL, pictures->run);
        put_break(pictures, shape, followers[rank] == shape->id ? rank : 0);
        memmove(followers + 1, followers, rank * sizeof *followers);
        followers[0] = shape->id;
        pictures->run = 0;
    }
    pictures->n_seen = MAX(pictures->n_seen, shape->id + 1);
    pictures->previous = shape;
}

static void add_part(HtmlPictures *pictures, const GraphList *list, const GraphPartUse *use)
{
    if (!use->is_first) {
        for (guint i = use->part->stored_first; i < use->part->stored_end; i++)
            follow(pictures, pictures->parts->pdata[i]);
        return;
    }
    use->part->stored_first = pictures->parts->len;
    for (guint i = use->first; i < use->end; i++) {
        Shape *shape = intern_drawn(pictures, list, i);
        g_ptr_array_add(pictures->parts, shape);
        follow(pictures, shape);
    }
    use->part->stored_end = pictures->parts->len;
}

HtmlPictureId html_pictures_add(HtmlPictures *pictures, const GraphList *list, GraphRect bounds)
{
    html_append_root(g_string_truncate(pictures->scratch, 0), bounds);
    pictures->previous = intern(pictures, GRAPH_OPEN, 0, 0);
    export_json_open_array(pictures->sequences, NULL);
    put_break(pictures, pictures->previous, 0);
    pictures->n_seen = MAX(pictures->n_seen, pictures->previous->id + 1);
    pictures->run = 0;
    guint next = 0;
    for (guint i = 0; list->uses && i < list->uses->len; i++) {
        const GraphPartUse *use = &g_array_index(list->uses, GraphPartUse, i);
        for (; next < use->first; next++)
            follow(pictures, intern_drawn(pictures, list, next));
        add_part(pictures, list, use);
        next = use->end;
    }
    for (; next < list->shapes->len; next++)
        follow(pictures, intern_drawn(pictures, list, next));
    export_json_put_int(pictures->sequences, NULL, pictures->run);
    export_json_close_array(pictures->sequences);
    return (HtmlPictureId)pictures->count++;
}

void html_pictures_put(const HtmlPictures *pictures, GString *data, const char *key)
{
    static const char *const names[] = {"templates", "shapes", "xs", "ys", "sequences"};
    const GString *arrays[] = {pictures->markup, pictures->columns[0], pictures->columns[1], pictures->columns[2],
                               pictures->sequences};
    export_json_open_object(data, key);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        export_json_open_array(data, names[i]);
        base_append(data, arrays[i]->str, arrays[i]->len);
        export_json_close_array(data);
    }
    export_json_close_object(data);
}
