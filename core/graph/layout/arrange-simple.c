// The simple arrangement: rank by rank, each vertex as near as it can be to the middle of its neighbours in the last.
#include "core/graph/layout/arrange.h"

#include <math.h>

typedef struct {
    GraphVertex *vertex;
    GSList *neighbors; // GraphVertex, in the rank that the sweep comes from
    double order;      // settles ties
    double barycenter;
} Slot;

// Vertices that touch, and so move as one.
typedef struct {
    guint count;
    double width;
    double left; // the mean of where each member would like the run to start
} Run;

static int by_rank(gconstpointer a, gconstpointer b)
{
    return (int)((const Slot *)a)->vertex->rank - (int)((const Slot *)b)->vertex->rank;
}

static int by_falling_rank(gconstpointer a, gconstpointer b)
{
    return -by_rank(a, b);
}

static int by_barycenter(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const Slot *first = a;
    const Slot *second = b;
    if (first->barycenter != second->barycenter)
        return first->barycenter < second->barycenter ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static void compute_barycenter(Slot *slot)
{
    guint count = g_slist_length(slot->neighbors);
    slot->barycenter = count == 0 ? slot->vertex->x : 0;
    for (const GSList *link = slot->neighbors; link; link = link->next)
        slot->barycenter += ((const GraphVertex *)link->data)->x / count;
    g_clear_pointer(&slot->neighbors, g_slist_free);
}

static Run join(Run left, Run right)
{
    guint count = left.count + right.count;
    return (Run){count, left.width + right.width,
                 (left.left * left.count + (right.left - left.width) * right.count) / count};
}

// Pools neighbours that would overlap, which gives the least squared distance from their wishes.
static void place_rank(Slot *slots, guint count)
{
    for (guint i = 0; i < count; i++)
        compute_barycenter(&slots[i]);
    g_qsort_with_data(slots, (int)count, sizeof *slots, by_barycenter, NULL);

    g_autofree Run *runs = g_new(Run, count);
    guint n_runs = 0;
    for (guint i = 0; i < count; i++) {
        Run run = {1, slots[i].vertex->width, slots[i].barycenter - slots[i].vertex->width / 2};
        while (n_runs > 0 && runs[n_runs - 1].left + runs[n_runs - 1].width > run.left)
            run = join(runs[--n_runs], run);
        runs[n_runs++] = run;
    }
    for (Run *run = runs; run < runs + n_runs; run++) {
        for (guint i = 0; i < run->count; i++, slots++) {
            slots->vertex->x = round(run->left + slots->vertex->width / 2);
            run->left += slots->vertex->width;
        }
    }
}

void graph_arrange_simply(GraphLayers *layers, GraphSweep sweep)
{
    guint count = layers->vertices->len;
    g_autoptr(GArray) array = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Slot)), count);
    Slot *slots = &g_array_index(array, Slot, 0);
    for (guint i = 0; i < count; i++) {
        slots[i].vertex = &g_array_index(layers->vertices, GraphVertex, i);
        slots[i].vertex->x = sweep == GRAPH_FIRST_SWEEP ? 0 : slots[i].vertex->x;
        slots[i].order = slots[i].vertex->x;
    }
    bool up = sweep == GRAPH_SWEEP_UP;
    for (guint i = layers->arcs->len; i-- > 0;) {
        GraphArc arc = g_array_index(layers->arcs, GraphArc, i);
        Slot *slot = &slots[up ? arc.tail : arc.head];
        slot->neighbors = g_slist_prepend(slot->neighbors, slots[up ? arc.head : arc.tail].vertex);
        // At first, a branch's successors stand in their order.
        if (sweep == GRAPH_FIRST_SWEEP)
            slot->order = i;
    }
    g_array_sort(array, up ? by_falling_rank : by_rank);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && slots[end].vertex->rank == slots[first].vertex->rank)
            end++;
        place_rank(slots + first, end - first);
    }
}
