// The per-pointer maps of LLVM's BBState, as a trie of fixed depth over root numbers. Each node knows which filters
// each of its children passes.
#include "core/arc/dataflow/state-map.h"

enum { BITS = 4, WIDTH = 1 << BITS };

// At level 0 an index into the states, and above it one into the nodes. Zero is empty at every level.
typedef ArcMap Link;

typedef struct {
    Link children[WIDTH];
    guint8 contents[WIDTH]; // ArcFilter: those that some state under each child passes
    guint32 n_tracked;
} Node;

struct ArcMaps {
    // Not GArrays, whose appends would be a tenth of a walk.
    Node *nodes;
    ArcPtrState *states;
    guint n_nodes, node_room;
    guint n_states, state_room;
    guint levels;
    guint width;        // how many of a node's children can be in use
    Link first_mutable; // nodes from here on belong to one map only
};

static Node *node_at(const ArcMaps *maps, Link link)
{
    return &maps->nodes[link];
}

static const ArcPtrState *state_at(const ArcMaps *maps, Link link)
{
    return &maps->states[link];
}

static Link add_node(ArcMaps *maps, Node node)
{
    if (maps->n_nodes == maps->node_room) {
        maps->node_room = MAX(2 * maps->node_room, 2 * WIDTH);
        maps->nodes = g_renew(Node, maps->nodes, maps->node_room);
    }
    maps->nodes[maps->n_nodes] = node;
    return (Link)maps->n_nodes++;
}

static Link add_state(ArcMaps *maps, ArcPtrState state)
{
    if (maps->n_states == maps->state_room) {
        maps->state_room = MAX(2 * maps->state_room, 8 * WIDTH);
        maps->states = g_renew(ArcPtrState, maps->states, maps->state_room);
    }
    maps->states[maps->n_states] = state;
    return (Link)maps->n_states++;
}

ArcMaps *arc_maps_new(guint n_roots)
{
    ArcMaps *maps = g_new0(ArcMaps, 1);
    maps->levels = (g_bit_storage(MAX(n_roots, 2) - 1) + BITS - 1) / BITS;
    maps->width = MIN(n_roots, WIDTH);
    add_node(maps, (Node){0});
    add_state(maps, arc_initial_state());
    arc_maps_freeze(maps);
    return maps;
}

void arc_maps_free(ArcMaps *maps)
{
    g_free(maps->nodes);
    g_free(maps->states);
    g_free(maps);
}

void arc_maps_freeze(ArcMaps *maps)
{
    maps->first_mutable = (Link)maps->n_nodes;
}

static guint digit(ArcRootId root, guint level)
{
    return ((guint)root >> (BITS * (level - 1))) % WIDTH;
}

static ArcRootId child_root(ArcRootId prefix, guint index)
{
    return (ArcRootId)(((guint)prefix * WIDTH) + index);
}

// The filters that some state under a link passes.
static ArcFilter contents(const ArcMaps *maps, Link link, guint level)
{
    if (level == 0) {
        const ArcPtrState *state = state_at(maps, link);
        return (state->sequence.state != JOURNAL_STATE_NONE ? ARC_OPEN : 0) |
               (state->positive != IR_NO_VALUE ? ARC_POSITIVE : 0) | (state->sequence.partial ? ARC_PARTIAL : 0) |
               (state->tracked ? ARC_TRACKED : 0) | state->awaits;
    }
    ArcFilter found = 0;
    for (guint i = 0; i < WIDTH; i++)
        found |= node_at(maps, link)->contents[i];
    return found;
}

static guint count_tracked(const ArcMaps *maps, Link link, guint level)
{
    return level == 0 ? state_at(maps, link)->tracked : node_at(maps, link)->n_tracked;
}

// The old child's count is passed in because that child may have changed in place.
static void set_child(const ArcMaps *maps, Node *node, guint level, guint index, Link child, guint old_tracked)
{
    node->contents[index] = contents(maps, child, level - 1);
    node->children[index] = child;
    node->n_tracked += count_tracked(maps, child, level - 1) - old_tracked;
}

const ArcPtrState *arc_map_peek(const ArcMaps *maps, ArcMap map, ArcRootId root)
{
    for (guint level = maps->levels; level > 0; level--)
        map = node_at(maps, map)->children[digit(root, level)];
    return state_at(maps, map);
}

static Link set(ArcMaps *maps, Link link, guint level, ArcRootId root, const ArcPtrState *state)
{
    if (level == 0)
        return add_state(maps, *state);
    if (link < maps->first_mutable)
        link = add_node(maps, *node_at(maps, link));
    Link child = node_at(maps, link)->children[digit(root, level)];
    guint old_tracked = count_tracked(maps, child, level - 1);
    child = set(maps, child, level - 1, root, state);
    set_child(maps, node_at(maps, link), level, digit(root, level), child, old_tracked);
    return link;
}

ArcMap arc_map_set(ArcMaps *maps, ArcMap map, ArcRootId root, const ArcPtrState *state)
{
    return set(maps, map, maps->levels, root, state);
}

guint arc_map_count_tracked(const ArcMaps *maps, ArcMap map)
{
    return node_at(maps, map)->n_tracked;
}

ArcFilter arc_map_contents(const ArcMaps *maps, ArcMap map)
{
    return contents(maps, map, maps->levels);
}

// Gives the end of what it wrote.
static ArcRootId *list(const ArcMaps *maps, Link link, guint level, ArcRootId prefix, ArcFilter filter,
                       ArcRootId *roots)
{
    const Node *node = node_at(maps, link);
    for (guint index = 0; index < maps->width; index++) {
        if (!(node->contents[index] & filter))
            continue;
        if (level == 1)
            *roots++ = child_root(prefix, index);
        else
            roots = list(maps, node->children[index], level - 1, child_root(prefix, index), filter, roots);
    }
    return roots;
}

guint arc_map_list(const ArcMaps *maps, ArcMap map, ArcFilter filter, ArcRootId *roots)
{
    return (guint)(list(maps, map, maps->levels, 0, filter, roots) - roots);
}

typedef struct {
    ArcMaps *maps;
    ArcMergeState merge;
    gpointer data;
} Merge;

static bool is_same_closed_state(const ArcPtrState *a, const ArcPtrState *b)
{
    return a->sequence.state == JOURNAL_STATE_NONE && b->sequence.state == JOURNAL_STATE_NONE &&
           a->positive == b->positive && a->last == b->last && a->tracked == b->tracked && a->awaits == b->awaits;
}

static Link merge_states(const Merge *merge, Link a, Link b, ArcRootId root)
{
    ArcPtrState merged = merge->merge(root, state_at(merge->maps, a), state_at(merge->maps, b), merge->data);
    // Reusing a side keeps maps shared, so that later merges skip them. After an invoke `b` is the landing pad's, which
    // the next one mostly shares.
    if (is_same_closed_state(&merged, state_at(merge->maps, b)))
        return b;
    return is_same_closed_state(&merged, state_at(merge->maps, a)) ? a : add_state(merge->maps, merged);
}

static Link merge_links(const Merge *merge, Link a, Link b, guint level, ArcRootId prefix)
{
    ArcMaps *maps = merge->maps;
    if (a == b && !(contents(maps, a, level) & ARC_PARTIAL))
        return a;
    if ((a == ARC_EMPTY_MAP || b == ARC_EMPTY_MAP) && !(contents(maps, MAX(a, b), level) & (ARC_OPEN | ARC_POSITIVE)))
        return MAX(a, b);
    if (level == 0)
        return merge_states(merge, a, b, prefix);

    Node node = *node_at(maps, a);
    bool is_a = true;
    bool is_b = true;
    for (guint i = 0; i < maps->width; i++) {
        Link from_a = node.children[i];
        Link from_b = node_at(maps, b)->children[i];
        if (from_a == ARC_EMPTY_MAP && from_b == ARC_EMPTY_MAP)
            continue;
        Link child = merge_links(merge, from_a, from_b, level - 1, child_root(prefix, i));
        if (child != from_a)
            set_child(maps, &node, level, i, child, count_tracked(maps, from_a, level - 1));
        is_a &= child == from_a;
        is_b &= child == from_b;
    }
    if (is_a || is_b)
        return is_b ? b : a;
    return add_node(maps, node);
}

ArcMap arc_map_merge(ArcMaps *maps, ArcMap a, ArcMap b, ArcMergeState merge, gpointer data)
{
    return merge_links(&(Merge){maps, merge, data}, a, b, maps->levels, 0);
}
