// Adds shapes to a display list.
#include "core/graph/render/display-list.h"

#include "core/graph/curve.h"

#include <math.h>
#include <string.h>

enum { USUAL_LENGTH = 512 };

GraphList *graph_list_new(void)
{
    GraphList *list = g_new0(GraphList, 1);
    list->points = g_array_sized_new(FALSE, FALSE, sizeof(GraphPoint), USUAL_LENGTH);
    list->strings = g_string_chunk_new(4096);
    return list;
}

void graph_list_free(GraphList *list)
{
    g_free(list->shapes);
    g_array_unref(list->points);
    g_string_chunk_free(list->strings);
    g_clear_pointer(&list->parts, g_hash_table_unref);
    g_free(list->uses);
    g_free(list);
}

static guint hash_part(gconstpointer data)
{
    const GraphPartKey *key = data;
    guint hash = GPOINTER_TO_UINT(key->text);
    for (guint i = 0; i < G_N_ELEMENTS(key->numbers); i++)
        hash = hash * 8191 + key->numbers[i];
    for (gsize i = 0; i < key->n_more; i++)
        hash = hash * 8191 + (guint)(key->more[i] ^ key->more[i] >> 29);
    return hash;
}

static gboolean parts_equal(gconstpointer a, gconstpointer b)
{
    const GraphPartKey *first = a, *second = b;
    return memcmp(a, b, offsetof(GraphPartKey, more)) == 0 &&
           (first->n_more == 0 || memcmp(first->more, second->more, first->n_more * sizeof *first->more) == 0);
}

static GraphPart *new_part(const GraphPartKey *key)
{
    GraphPart *part = g_malloc(sizeof *part + key->n_more * sizeof *key->more);
    *part = (GraphPart){.key = *key};
    if (key->n_more > 0)
        part->key.more = memcpy(part + 1, key->more, key->n_more * sizeof *key->more);
    return part;
}

GraphList *graph_list_new_in_parts(void)
{
    GraphList *list = graph_list_new();
    list->parts = g_hash_table_new_full(hash_part, parts_equal, g_free, NULL);
    return list;
}

void graph_list_restart(GraphList *list)
{
    g_array_set_size(list->points, 0);
    list->n_shapes = list->n_uses = 0;
    g_string_chunk_clear(list->strings);
}

bool graph_list_begin_part(GraphList *list, const GraphPartKey *key)
{
    if (!list->parts)
        return true;
    GraphPart *previous = list->n_uses > 0 ? list->uses[list->n_uses - 1].part : NULL;
    bool is_expected = previous && previous->next && parts_equal(previous->next, key);
    GraphPartUse use = {is_expected ? previous->next : g_hash_table_lookup(list->parts, key), .first = list->n_shapes,
                        .end = list->n_shapes, .outer = list->open};
    if (!use.part) {
        use.part = new_part(key);
        list->open = list->n_uses;
        use.is_first = g_hash_table_add(list->parts, use.part);
    }
    if (previous)
        previous->next = use.part;
    if (list->n_uses == list->room_for_uses) {
        list->room_for_uses = MAX(2 * list->n_uses, USUAL_LENGTH);
        list->uses = g_renew(GraphPartUse, list->uses, list->room_for_uses);
    }
    list->uses[list->n_uses++] = use;
    return use.is_first;
}

void graph_list_end_part(GraphList *list)
{
    if (!list->parts)
        return;
    GraphPartUse *use = &list->uses[list->open];
    use->end = list->n_shapes;
    use->n_inner = list->n_uses - list->open - 1;
    list->open = use->outer;
}

static GraphShape *add_shape(GraphList *list)
{
    if (list->n_shapes == list->room_for_shapes) {
        list->room_for_shapes = MAX(2 * list->n_shapes, USUAL_LENGTH);
        list->shapes = g_renew(GraphShape, list->shapes, list->room_for_shapes);
    }
    return &list->shapes[list->n_shapes++];
}

static const char *keep(GraphList *list, const char *string)
{
    return string ? g_string_chunk_insert(list->strings, string) : NULL;
}

void graph_list_box(GraphList *list, GraphRect rect, double radius, GraphPen pen)
{
    *add_shape(list) = (GraphShape){.kind = GRAPH_BOX, .pen = pen, .box = {rect, radius}};
}

static void add_points(GraphList *list, const GraphPoint *points, guint count, GraphPen pen)
{
    *add_shape(list) = (GraphShape){.kind = GRAPH_CURVE, .pen = pen, .curve = {list->points->len, count}};
    g_array_append_vals(list->points, points, count);
}

void graph_list_curve(GraphList *list, const GArray *curve, GraphPen pen)
{
    add_points(list, &g_array_index(curve, GraphPoint, 0), curve->len, pen);
}

void graph_list_line(GraphList *list, GraphPoint from, GraphPoint to, GraphPen pen)
{
    add_points(list, (GraphPoint[]){from, from, to, to}, 4, pen);
}

void graph_list_arrow(GraphList *list, const GArray *curve, GraphPen pen)
{
    graph_list_curve(list, curve, pen);

    const GraphPoint *segment = &g_array_index(curve, GraphPoint, curve->len - 4);
    GraphPoint end = segment[3];
    GraphPoint before = graph_curve_is_straight(segment) ? segment[0] : segment[2];
    double length = hypot(end.x - before.x, end.y - before.y);
    GraphPoint along = {(end.x - before.x) / length, (end.y - before.y) / length};
    double half = 3.2 + pen.width * 0.6;
    GraphPoint tip = {end.x + along.x * GRAPH_ARROW_LENGTH, end.y + along.y * GRAPH_ARROW_LENGTH};
    GraphPoint left = {end.x - along.x - along.y * half, end.y - along.y + along.x * half};
    GraphPoint right = {end.x - along.x + along.y * half, end.y - along.y - along.x * half};
    add_points(list, (GraphPoint[]){left, left, tip, tip, tip, right, right}, 7, (GraphPen){.fill = pen.stroke});
}

void graph_list_text(GraphList *list, GraphPoint at, GraphAlign align, GraphFont font, GraphColor color,
                     const char *text)
{
    if (!*text)
        return;
    at.y += graph_font_baseline_offset(font);
    *add_shape(list) =
        (GraphShape){.kind = GRAPH_TEXT, .pen = {.fill = color}, .text = {at, align, font, keep(list, text)}};
}

void graph_list_pill(GraphList *list, GraphRect rect, GraphPen pen, GraphFont font, GraphColor color, const char *text)
{
    graph_list_box(list, rect, rect.height / 2, pen);
    graph_list_text(list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, font, color, text);
}

void graph_list_badge(GraphList *list, GraphPoint centre, double radius, guint number)
{
    char text[sizeof "4294967295"];
    g_snprintf(text, sizeof text, "%u", number);
    GraphFont font = {GRAPH_SANS_BOLD, radius * (number < 100 ? 1.3 : 0.8)};
    graph_list_open(list, &(GraphGroup){.classes = "evidence"});
    graph_list_pill(list, graph_rect_grow((GraphRect){centre.x, centre.y, 0, 0}, radius, radius),
                    (GraphPen){.fill = GRAPH_COLOR_ACCENT}, font, GRAPH_COLOR_ON_ACCENT, text);
    graph_list_close(list);
}

void graph_list_open(GraphList *list, const GraphGroup *group)
{
    GraphGroup kept = {keep(list, group->classes), keep(list, group->id), keep(list, group->title),
                       keep(list, group->data),    group->scale,          group->origin};
    *add_shape(list) = (GraphShape){.kind = GRAPH_OPEN, .group = kept};
}

void graph_list_close(GraphList *list)
{
    add_shape(list)->kind = GRAPH_CLOSE;
}

double graph_list_smallest_text(const GraphList *list)
{
    g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(double));
    double scale = 1;
    double smallest = INFINITY;
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        if (shape->kind == GRAPH_TEXT) {
            smallest = fmin(smallest, scale * shape->text.font.size);
        } else if (shape->kind == GRAPH_OPEN) {
            g_array_append_val(outer, scale);
            scale *= shape->group.scale > 0 ? shape->group.scale : 1;
        } else if (shape->kind == GRAPH_CLOSE) {
            scale = g_array_index(outer, double, outer->len - 1);
            g_array_set_size(outer, outer->len - 1);
        }
    }
    return smallest;
}
