// arcscope-layout: runs Graphviz's dot on one layered graph. Graphviz can crash or hang, so it has its own process.
// Its argument is the id of the process that it must not outlive.
#include "core/base/process.h"
#include "core/graph/layout/arrange.h"

#include <gvc.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALL_GRAPH = 150 };

// Graphviz before version 3 takes strings that are not const, though it only reads them.
static void declare(Agraph_t *graph, int kind, const char *name, const char *value)
{
    agattr(graph, kind, (char *)name, (char *)value);
}

static void set_number(void *object, const char *name, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    agset(object, (char *)name, g_ascii_dtostr(text, sizeof text, number));
}

static Agraph_t *open_graph(gsize n_vertices)
{
    Agraph_t *graph = agopen((char *)"layers", Agdirected, NULL);
    declare(graph, AGRAPH, "splines", "none");
    declare(graph, AGRAPH, "nodesep", "0.02");
    declare(graph, AGRAPH, "nslimit", n_vertices <= SMALL_GRAPH ? "20" : "1");
    declare(graph, AGNODE, "shape", "box");
    declare(graph, AGNODE, "label", "");
    declare(graph, AGNODE, "fixedsize", "true");
    declare(graph, AGNODE, "width", "1");
    declare(graph, AGEDGE, "weight", "1");
    return graph;
}

static GVariant *read_request(void)
{
    g_autoptr(GIOChannel) input = g_io_channel_unix_new(fileno(stdin));
    char *data = NULL;
    gsize size = 0;
    g_io_channel_set_encoding(input, NULL, NULL);
    g_io_channel_read_to_end(input, &data, &size, NULL);
    return g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(GRAPH_ARRANGE_REQUEST), data, size, FALSE, g_free, data));
}

static bool arrange(GVariant *request)
{
    g_autoptr(GVariant) vertices = g_variant_get_child_value(request, 0);
    g_autoptr(GVariant) arc_array = g_variant_get_child_value(request, 1);
    gsize n_vertices = 0;
    gsize n_arcs = 0;
    const double *widths = g_variant_get_fixed_array(vertices, &n_vertices, sizeof(double));
    const GraphArc *arcs = g_variant_get_fixed_array(arc_array, &n_arcs, sizeof(GraphArc));

    GVC_t *context = gvContext();
    Agraph_t *graph = open_graph(n_vertices);
    g_autofree Agnode_t **nodes = g_new(Agnode_t *, n_vertices);
    for (gsize i = 0; i < n_vertices; i++) {
        nodes[i] = agnode(graph, NULL, TRUE);
        set_number(nodes[i], "width", widths[i] / POINTS_PER_INCH);
    }
    for (const GraphArc *arc = arcs; arc < arcs + n_arcs; arc++) {
        if (arc->tail >= n_vertices || arc->head >= n_vertices)
            return false;
        set_number(agedge(graph, nodes[arc->tail], nodes[arc->head], NULL, TRUE), "weight", arc->weight);
    }
    if (gvLayout(context, graph, "dot") != 0)
        return false;
    for (gsize i = 0; i < n_vertices; i++)
        fwrite(&ND_coord(nodes[i]).x, sizeof(double), 1, stdout);
    return fflush(stdout) == 0;
}

int main(int count, char **arguments)
{
    if (count != 2)
        return EXIT_FAILURE;
    base_follow_parent(GINT_TO_POINTER((int)g_ascii_strtoll(arguments[1], NULL, 10)));
    // Graphviz leaks even when it is asked to free everything, so it is not asked, and nothing checks at exit.
    _Exit(arrange(read_request()) ? EXIT_SUCCESS : EXIT_FAILURE);
}
