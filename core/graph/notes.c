// Lists of notes, and the lines that they keep in view.
#include "core/graph/notes.h"

#include "core/graph/layout/layout-private.h"

static void clear_note(gpointer data)
{
    g_free(((GraphNote *)data)->text);
}

GArray *graph_notes_copy(const GArray *notes)
{
    GArray *copy = g_array_new(FALSE, FALSE, sizeof(GraphNote));
    g_array_set_clear_func(copy, clear_note);
    for (guint i = 0; notes && i < notes->len; i++)
        graph_notes_add(copy, &g_array_index(notes, GraphNote, i));
    return copy;
}

void graph_notes_add(GArray *notes, const GraphNote *note)
{
    GraphNote copy = *note;
    copy.text = g_utf8_make_valid(note->text, -1);
    g_array_append_val(notes, copy);
}

const char *graph_anchor_kind_name(GraphAnchorKind kind)
{
    static const char *const names[GRAPH_N_ANCHOR_KINDS] = {"line", "block", "edge"};
    return names[kind];
}

bool graph_anchor_exists(GraphAnchor anchor, const Result *result)
{
    if (anchor.kind == GRAPH_ANCHOR_LINE)
        return graph_is_instruction(result, anchor.instruction);
    const IrFunction *function = result->union_cfg;
    return (guint)anchor.id < (anchor.kind == GRAPH_ANCHOR_BLOCK ? function->blocks : function->edges)->len;
}

IrValueId graph_anchor_instruction(GraphAnchor anchor, const Result *result)
{
    const IrFunction *function = result->union_cfg;
    if (anchor.kind == GRAPH_ANCHOR_LINE)
        return anchor.instruction;
    return ir_block(function, anchor.kind == GRAPH_ANCHOR_BLOCK ? anchor.block : ir_edge(function, anchor.edge)->from)
        ->last;
}

void graph_view_pin_notes(GraphView *view, const Result *result, const GArray *notes)
{
    const IrFunction *function = result->union_cfg;
    view->n_pinned = 0;
    for (guint i = 0; notes && i < MIN(notes->len, GRAPH_MAX_NOTES); i++) {
        GraphAnchor anchor = g_array_index(notes, GraphNote, i).anchor;
        if (!graph_anchor_exists(anchor, result))
            continue;
        view->pinned[view->n_pinned++] = graph_anchor_instruction(anchor, result);
        if (anchor.kind == GRAPH_ANCHOR_EDGE)
            view->pinned[view->n_pinned++] = ir_block(function, ir_edge(function, anchor.edge)->to)->last;
    }
}
