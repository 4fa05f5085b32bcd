// Pools the shapes of pictures.
//
// A shape is a template at a place, and a picture is a sequence of shapes. A shape is usually followed by the one that
// followed it last time, or at first by the next new one. So a picture is stored as pairs: a shape that breaks this
// rule, and how many then keep it. Numbers are written seven bits to a byte, the lowest first.
#include "core/export/html/pictures.h"

#include "core/export/html/shapes.h"
#include "core/export/json/stream.h"
#include "core/graph/curve.h"

enum { N_FOLLOWERS = 8 }; // as in the script's Pictures
enum { MAX_DEPTH = 16, USUAL_STORED = 4096, SHAPES_PER_BLOCK = 256 };

// How a shape that breaks the rule is written. Between the first two is its rank among the earlier followers.
enum { NEW_SHAPE = 0, END_OF_PICTURE = N_FOLLOWERS, FIRST_SHAPE };

// All that a template is written from. To compare these is far quicker than to write it.
typedef struct {
    gint32 numbers[4];
    const char *texts[2]; // never NULL
    guint number;         // counted from 1
    guint hash;           // which a table asks for twice when it gains the template
} Template;

typedef struct {
    guint template;
    gint32 x; // in tenths. For the end of a group, the shape that starts it, so that each has its own followers.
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
    GHashTable *shapes;      // Shape
    GPtrArray *shape_blocks; // which hold those in order, so that a picture reads them from the cache
    GHashTable *templates;   // Template
    GStringChunk *texts;     // of the templates
    Shape **stored;          // those of each GraphPart in turn
    guint n_stored;
    guint room_for_stored;
    guint count;
    GString *markup;     // the templates, as the inside of a JSON array
    GString *columns[2]; // by shape: its template; its x and y less those of the last shape that has any
    Placed latest;       // the latter
    guint n_used_templates;
    GString *sequences;
    GString *scratch;
    // Of the picture that is being added.
    Shape *starts[MAX_DEPTH]; // of the groups that are open
    guint depth;
    Shape *previous;
    guint n_seen; // of the pool's shapes
    guint run;
};

static guint hash_template(gconstpointer data)
{
    return ((const Template *)data)->hash;
}

static gboolean templates_equal(gconstpointer a, gconstpointer b)
{
    const Template *first = a, *second = b;
    return memcmp(first->numbers, second->numbers, sizeof first->numbers) == 0 &&
           strcmp(first->texts[0], second->texts[0]) == 0 && strcmp(first->texts[1], second->texts[1]) == 0;
}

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
        .shapes = g_hash_table_new(hash_placed, placed_equal),
        .shape_blocks = g_ptr_array_new_with_free_func(g_free),
        .templates = g_hash_table_new_full(hash_template, templates_equal, g_free, NULL),
        .texts = g_string_chunk_new(4096),
        .markup = g_string_new(NULL),
        .columns = {g_string_new(NULL), g_string_new(NULL)},
        .sequences = g_string_new(NULL),
        .scratch = g_string_new(NULL),
    };
    return g_memdup2(&pictures, sizeof pictures);
}

void html_pictures_free(HtmlPictures *pictures)
{
    g_hash_table_unref(pictures->shapes);
    g_ptr_array_unref(pictures->shape_blocks);
    g_hash_table_unref(pictures->templates);
    g_string_chunk_free(pictures->texts);
    g_free(pictures->stored);
    g_string_free(pictures->markup, TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(pictures->columns); i++)
        g_string_free(pictures->columns[i], TRUE);
    g_string_free(pictures->sequences, TRUE);
    g_string_free(pictures->scratch, TRUE);
    g_free(pictures);
}

static void put_number(GString *numbers, guint number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(numbers, (char)(number | 0x80));
    g_string_append_c(numbers, (char)number);
}

// The lowest bit is the sign.
static void put_difference(GString *numbers, gint32 difference)
{
    put_number(numbers, (guint)ABS(difference) * 2 + (difference < 0));
}

// With the letter of its kind. It lasts until the next.
static const char *write_template(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape)
{
    static const char letters[] = {[GRAPH_BOX] = 'r', [GRAPH_CURVE] = 'p', [GRAPH_TEXT] = 't'};
    g_string_truncate(pictures->scratch, 0);
    if (shape->kind != GRAPH_OPEN)
        g_string_append_c(pictures->scratch, letters[shape->kind]);
    html_append_template(pictures->scratch, list, shape, pictures->metrics, "");
    return pictures->scratch->str;
}

// A straight line is known by its extent, and any other curve by its markup.
static Template describe_curve(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape, gint32 style)
{
    const GraphPoint *points = &g_array_index(list->points, GraphPoint, shape->curve.first);
    if (shape->curve.count != 4 || !graph_curve_is_straight(points))
        return (Template){{style}, .texts = {write_template(pictures, list, shape), ""}};
    return (Template){{style, html_tenths(points[3].x) - html_tenths(points[0].x),
                       html_tenths(points[3].y) - html_tenths(points[0].y)},
                      .texts = {"", ""}};
}

// A group's data follow from its id and classes.
static Template describe(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape)
{
    GraphPen pen = shape->pen;
    gint32 style =
        (gint32)shape->kind | pen.dashed << 3 | pen.fill << 4 | pen.stroke << 12 | html_tenths(pen.width) << 20;
    switch (shape->kind) {
    case GRAPH_BOX:
        return (Template){{style, html_tenths(shape->box.rect.width), html_tenths(shape->box.rect.height),
                           html_tenths(shape->box.radius)},
                          .texts = {"", ""}};
    case GRAPH_TEXT:
        return (Template){{style, html_tenths(shape->text.font.size), shape->text.font.face, shape->text.align},
                          .texts = {shape->text.string, ""}};
    case GRAPH_OPEN:
        g_assert(shape->group.scale == 0);
        return (Template){{style}, .texts = {shape->group.id ? shape->group.id : "", shape->group.classes}};
    default:
        return describe_curve(pictures, list, shape, style);
    }
}

// Gives its number, and whether it is new.
static guint intern_template(HtmlPictures *pictures, Template *template, bool *is_new)
{
    template->hash = g_str_hash(template->texts[0]);
    for (guint i = 0; i < G_N_ELEMENTS(template->numbers); i++)
        template->hash = template->hash * 8191 + template->numbers[i];
    const Template *known = g_hash_table_lookup(pictures->templates, template);
    *is_new = !known;
    if (known)
        return known->number;
    for (guint i = 0; i < G_N_ELEMENTS(template->texts); i++)
        template->texts[i] = *template->texts[i] ? g_string_chunk_insert(pictures->texts, template->texts[i]) : "";
    template->number = g_hash_table_size(pictures->templates) + 1;
    g_hash_table_add(pictures->templates, g_memdup2(template, sizeof *template));
    return template->number;
}

// A template that no shape has had is written as 0.
static Shape *intern(HtmlPictures *pictures, GraphShapeKind kind, Placed placed)
{
    bool is_known = placed.template <= pictures->n_used_templates;
    Shape *shape = is_known ? g_hash_table_lookup(pictures->shapes, &placed) : NULL;
    if (shape)
        return shape;
    pictures->n_used_templates += !is_known;
    put_number(pictures->columns[0], is_known ? placed.template : 0);
    if (kind != GRAPH_OPEN && kind != GRAPH_CLOSE) {
        put_difference(pictures->columns[1], placed.x - pictures->latest.x);
        put_difference(pictures->columns[1], placed.y - pictures->latest.y);
        pictures->latest = placed;
    }
    guint id = g_hash_table_size(pictures->shapes);
    if (id % SHAPES_PER_BLOCK == 0)
        g_ptr_array_add(pictures->shape_blocks, g_new(Shape, SHAPES_PER_BLOCK));
    shape = (Shape *)pictures->shape_blocks->pdata[id / SHAPES_PER_BLOCK] + id % SHAPES_PER_BLOCK;
    *shape = (Shape){placed, kind, id, .followers = {id + 1}};
    g_hash_table_add(pictures->shapes, shape);
    return shape;
}

// The root or the end of a group.
static Shape *intern_tag(HtmlPictures *pictures, const char *tag, GraphShapeKind kind, guint start)
{
    bool is_new;
    guint template = intern_template(pictures, &(Template){{-1}, .texts = {tag, ""}}, &is_new);
    if (is_new)
        export_json_put_string(pictures->markup, NULL, tag);
    return intern(pictures, kind, (Placed){template, (gint32)start, 0});
}

static Shape *intern_shape(HtmlPictures *pictures, const GraphList *list, const GraphShape *shape)
{
    Template wanted = describe(pictures, list, shape);
    bool is_new;
    guint template = intern_template(pictures, &wanted, &is_new);
    if (is_new)
        export_json_put_string(pictures->markup, NULL,
                               shape->kind == GRAPH_CURVE && *wanted.texts[0] ? wanted.texts[0]
                                                                              : write_template(pictures, list, shape));
    GraphPoint place;
    html_find_place(list, shape, &place);
    return intern(pictures, shape->kind, (Placed){template, html_tenths(place.x), html_tenths(place.y)});
}

// NULL for the end of a group, which depends on what is open.
static inline Shape *intern_drawn(HtmlPictures *pictures, const GraphList *list, guint index)
{
    return list->shapes[index].kind == GRAPH_CLOSE ? NULL : intern_shape(pictures, list, &list->shapes[index]);
}

static inline Shape *end_group(HtmlPictures *pictures)
{
    Shape *start = pictures->starts[--pictures->depth];
    if (!start->end)
        start->end = intern_tag(pictures, "</g>", GRAPH_CLOSE, start->id);
    return start->end;
}

static void put_break(HtmlPictures *pictures, const Shape *shape, guint rank)
{
    put_number(pictures->sequences, shape->id == pictures->n_seen ? NEW_SHAPE
                                    : rank > 0                    ? rank
                                                                  : FIRST_SHAPE + shape->id);
}

static void break_run(HtmlPictures *pictures, const Shape *shape)
{
    guint *followers = pictures->previous->followers;
    guint rank = 1;
    while (rank < N_FOLLOWERS - 1 && followers[rank] != shape->id)
        rank++;
    put_number(pictures->sequences, pictures->run);
    put_break(pictures, shape, followers[rank] == shape->id ? rank : 0);
    memmove(followers + 1, followers, rank * sizeof *followers);
    followers[0] = shape->id;
    pictures->run = 0;
}

static inline void follow(HtmlPictures *pictures, Shape *drawn)
{
    Shape *shape = drawn ? drawn : end_group(pictures);
    if (shape->kind == GRAPH_OPEN) {
        g_assert(pictures->depth < MAX_DEPTH);
        pictures->starts[pictures->depth++] = shape;
    }
    if (pictures->previous->followers[0] == shape->id)
        pictures->run++;
    else
        break_run(pictures, shape);
    pictures->n_seen = MAX(pictures->n_seen, shape->id + 1);
    pictures->previous = shape;
}

static void store(HtmlPictures *pictures, Shape *shape)
{
    if (pictures->n_stored == pictures->room_for_stored) {
        pictures->room_for_stored = MAX(2 * pictures->n_stored, USUAL_STORED);
        pictures->stored = g_renew(Shape *, pictures->stored, pictures->room_for_stored);
    }
    pictures->stored[pictures->n_stored++] = shape;
}

static inline void add_shape(HtmlPictures *pictures, Shape *shape, bool stores)
{
    if (stores)
        store(pictures, shape);
    follow(pictures, shape);
}

// The shapes and parts that lie within `span`, whose inner uses start at `inner`. If it is a part, they are stored.
static void add_span(HtmlPictures *pictures, const GraphList *list, const GraphPartUse *span, const GraphPartUse *inner)
{
    bool stores = span->part != NULL;
    guint next = span->first;
    for (guint i = 0; i < span->n_inner; i += 1 + inner[i].n_inner) {
        const GraphPartUse *use = &inner[i];
        for (; next < use->first; next++)
            add_shape(pictures, intern_drawn(pictures, list, next), stores);
        if (use->is_first) {
            use->part->stored_first = pictures->n_stored;
            add_span(pictures, list, use, use + 1);
            use->part->stored_end = pictures->n_stored;
        } else {
            for (guint k = use->part->stored_first; k < use->part->stored_end; k++)
                add_shape(pictures, pictures->stored[k], stores);
        }
        next = use->end;
    }
    for (; next < span->end; next++)
        add_shape(pictures, intern_drawn(pictures, list, next), stores);
}

HtmlPictureId html_pictures_add(HtmlPictures *pictures, const GraphList *list, GraphRect bounds)
{
    html_append_root(g_string_truncate(pictures->scratch, 0), bounds);
    pictures->previous = intern_tag(pictures, pictures->scratch->str, GRAPH_OPEN, 0);
    put_break(pictures, pictures->previous, 0);
    pictures->n_seen = MAX(pictures->n_seen, pictures->previous->id + 1);
    pictures->run = 0;
    add_span(pictures, list, &(GraphPartUse){.end = list->n_shapes, .n_inner = list->n_uses}, list->uses);
    put_number(pictures->sequences, pictures->run);
    put_number(pictures->sequences, END_OF_PICTURE);
    return (HtmlPictureId)pictures->count++;
}

void html_pictures_put(const HtmlPictures *pictures, HtmlData *data)
{
    export_json_open_object(data->json, "pictures");
    export_json_put_int(data->json, "shapes", g_hash_table_size(pictures->shapes));
    export_json_open_array(data->json, "templates");
    g_string_append(data->json, pictures->markup->str);
    export_json_close_array(data->json);
    export_json_close_object(data->json);
    for (guint i = 0; i < G_N_ELEMENTS(pictures->columns); i++)
        g_string_append_len(data->numbers, pictures->columns[i]->str, (gssize)pictures->columns[i]->len);
    g_string_append_len(data->numbers, pictures->sequences->str, (gssize)pictures->sequences->len);
}
