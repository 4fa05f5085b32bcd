// The author's notes on each function. They are kept with the result that they were made on, and found again in any
// other result of that function, so a what-if or an edit that is taken back loses none.
#include "ui/model/session-private.h"

#include "core/ir/counterpart.h"

typedef struct {
    Result *result;
    GArray *notes;
} Annotated;

static void free_annotated(gpointer data)
{
    Annotated *annotated = data;
    result_unref(annotated->result);
    g_array_unref(annotated->notes);
    g_free(annotated);
}

static bool same_bytes(gconstpointer a, gsize a_size, gconstpointer b, gsize b_size)
{
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool same_text(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}

// Then the instructions that the optimizer creates have the same ids too.
static bool is_same_run(const Result *a, const Result *b)
{
    const InputDocument *first = explain_module_document(explain_module_of(a));
    const InputDocument *second = explain_module_document(explain_module_of(b));
    return same_text(first->text, second->text) && same_text(first->other_text, second->other_text) &&
           arc_pipeline_equal(&a->pipeline, &b->pipeline) &&
           same_bytes(a->assumptions->data, a->assumptions->len * sizeof(ArcAssumption), b->assumptions->data,
                      b->assumptions->len * sizeof(ArcAssumption));
}

// False if `to` has no such place.
static bool carry_anchor(GraphAnchor *anchor, const Result *from, const Result *to)
{
    IrValueId line = graph_anchor_instruction(*anchor, from);
    if ((guint)line >= from->input->info.n_loaded)
        return false;
    if (from->module == to->module)
        return graph_anchor_exists(*anchor, to);
    line = ir_counterpart(from->module, from->input, line, to->module, to->input);
    if (line == IR_NO_VALUE)
        return false;
    IrBlockId block = ir_value(to->input, line)->block;
    if (anchor->kind != GRAPH_ANCHOR_EDGE) {
        anchor->id = anchor->kind == GRAPH_ANCHOR_LINE ? (int)line : (int)block;
        return true;
    }
    int successor = anchor->edge - ir_block(from->union_cfg, ir_edge(from->union_cfg, anchor->edge)->from)->edges;
    anchor->edge = ir_block(to->union_cfg, block)->edges + successor;
    return (guint)successor < ir_block(to->union_cfg, block)->n_edges;
}

void ui_session_find_notes(UiSession *self)
{
    g_clear_pointer(&self->notes, g_array_unref);
    const Result *result = self->result;
    const Annotated *kept = result && self->annotated
                                ? g_hash_table_lookup(self->annotated, ir_function_name(result->module, result->input))
                                : NULL;
    if (!kept)
        return;
    self->notes = graph_notes_copy(NULL);
    bool same_run = is_same_run(kept->result, result);
    for (guint i = 0; i < kept->notes->len; i++) {
        GraphNote note = g_array_index(kept->notes, GraphNote, i);
        if (same_run ? graph_anchor_exists(note.anchor, result) : carry_anchor(&note.anchor, kept->result, result))
            graph_notes_add(self->notes, &note);
    }
}

void ui_session_unfold_notes(UiSession *self)
{
    if (!self->result)
        return;
    GraphView view = self->view;
    graph_view_pin_notes(&view, self->result, self->notes);
    if (!graph_view_same_folds(&view, &self->view))
        ui_session_set_view(self, &view);
}

GArray *ui_session_get_notes(UiSession *self)
{
    return self->notes;
}

void ui_session_set_notes(UiSession *self, Result *result, const GArray *notes)
{
    if (!self->annotated)
        self->annotated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_annotated);
    Annotated annotated = {result_ref(result), graph_notes_copy(notes)};
    g_hash_table_insert(self->annotated, g_strdup(ir_function_name(result->module, result->input)),
                        g_memdup2(&annotated, sizeof annotated));
    ui_session_find_notes(self);
    ui_session_set_view(self, &self->view);
    if (self->layout_job)
        g_object_notify(G_OBJECT(self), "view");
}
