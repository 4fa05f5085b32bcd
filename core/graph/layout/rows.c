// Gives each instruction its line, or its place in a fold.
#include "core/explain/readable.h"
#include "core/graph/layout/layout-private.h"

#include <string.h>

// A shorter run is shown: folding it would save little.
enum { SHORTEST_FOLD = 3, SHORTEST_FOLD_IN_FOCUS = 2 };

typedef struct {
    GraphLayout *layout;
    const IrFunction *overlay;
    const bool *matters;
    IrValueId *hosts;         // by value: the instruction whose line it shares
    ExplainDiffKind *changes; // by value: what the whole run does to it
    GArray *run;              // IrValueId: the lines that do not matter since the last that does
    GArray *hidden;           // IrValueId: what the block's header counts
    guint shortest_fold;
} Folder;

static bool outlives_the_run(const Explanation *explanation, IrValueId id)
{
    return explanation_exists_at(explanation, id, journal_end(explanation->journal));
}

// A call that only re-creates another in its place, or that a bundle implies, has no line of its own.
static void find_hosts(Folder *folder)
{
    const Explanation *explanation = folder->layout->explanation;
    const GArray *rows = folder->layout->diff->rows;
    for (guint i = 0; i < rows->len; i++) {
        const ExplainDiffRow *row = &g_array_index(rows, ExplainDiffRow, i);
        if (row->before != IR_NO_VALUE)
            folder->changes[row->before] = row->kind;
        if (row->before != IR_NO_VALUE && row->after != IR_NO_VALUE && row->before != row->after)
            folder->hosts[row->after] = row->before;
    }
    for (IrValueId id = (IrValueId)folder->overlay->info.n_loaded; id < (int)folder->overlay->values->len; id++) {
        if (!graph_is_instruction(explanation, id) || outlives_the_run(explanation, id))
            continue;
        const IrValue *value = ir_value(folder->overlay, id);
        const ExplainVerdict *verdict = explain_verdict(explanation, id);
        if (value->form == IR_FORM_IMPLIED_CALL)
            folder->hosts[id] = value->source;
        else if (verdict && verdict->fate == EXPLAIN_KEPT)
            folder->hosts[id] = verdict->call;
    }
}

static GraphRowId add_row(Folder *folder, GraphRowKind kind, IrValueId id, char *text)
{
    GraphLayout *layout = folder->layout;
    GraphRow row = {
        .kind = kind,
        .node = layout->node_of[ir_value(folder->overlay, id)->block],
        .instruction = id,
        .last = id,
        .text = graph_layout_keep(layout, text),
    };
    g_array_append_val(layout->rows, row);
    return (GraphRowId)(layout->rows->len - 1);
}

static void add_line(Folder *folder, IrValueId id)
{
    GraphLayout *layout = folder->layout;
    const Explanation *explanation = layout->explanation;
    const IrValue *value = ir_value(folder->overlay, id);
    GraphRowId line = add_row(folder, GRAPH_ROW_LINE, id, graph_spell_line(layout, folder->overlay, id));
    layout->row_of[id] = line;
    graph_row(layout, line)->minor = layout->focused && layout->view.n_opened == 0 && !folder->matters[id];
    graph_row(layout, line)->varies = folder->changes[id] != EXPLAIN_DIFF_SAME || value->form != IR_FORM_LOADED;
    if (folder->changes[id] != EXPLAIN_DIFF_CHANGED || !ir_is_arc_call(value) || !outlives_the_run(explanation, id))
        return;
    g_autofree char *before = graph_spell_line(layout, explanation->before, id);
    g_autofree char *after = graph_spell_line(layout, explanation->after, id);
    if (!g_str_equal(before, after) && explain_verdict(explanation, id) &&
        explain_verdict(explanation, id)->fate == EXPLAIN_REWRITTEN)
        add_row(folder, GRAPH_ROW_REWRITE, id, g_steal_pointer(&after));
}

static bool is_plumbing(const Folder *folder, IrValueId id)
{
    return explain_is_plumbing(folder->layout->explanation->module, folder->overlay, id);
}

static void add_fold(Folder *folder, const GArray *run)
{
    GraphRowId fold =
        add_row(folder, GRAPH_ROW_FOLD, g_array_index(run, IrValueId, 0), g_strdup_printf("… %u lines", run->len));
    graph_row(folder->layout, fold)->last = g_array_index(run, IrValueId, run->len - 1);
    for (guint i = 0; i < run->len; i++)
        folder->layout->row_of[g_array_index(run, IrValueId, i)] = fold;
}

static guint count_lines(const Folder *folder)
{
    guint count = 0;
    for (guint i = 0; i < folder->run->len; i++)
        count += !is_plumbing(folder, g_array_index(folder->run, IrValueId, i));
    return count;
}

// Plumbing counts towards a fold, but does not make a run worth folding: it is left to the header. With a pair in
// focus, so is everything before the first line that matters.
static void end_run(Folder *folder, bool leading, bool show_all)
{
    GArray *run = folder->run;
    bool tucked = leading && folder->layout->focused;
    bool foldable = !tucked && count_lines(folder) >= folder->shortest_fold;
    if (foldable && !graph_view_is_open(&folder->layout->view, g_array_index(run, IrValueId, 0))) {
        add_fold(folder, run);
        g_array_set_size(run, 0);
    }
    for (guint i = 0; i < run->len; i++) {
        IrValueId id = g_array_index(run, IrValueId, i);
        bool hidden = tucked || (!foldable && is_plumbing(folder, id));
        if (hidden)
            g_array_append_val(folder->hidden, id);
        if (!hidden || show_all)
            add_line(folder, id);
    }
    g_array_set_size(run, 0);
}

static void add_rows(Folder *folder, GraphNode *node, bool show_all)
{
    g_array_set_size(folder->layout->rows, node->first_row);
    g_array_set_size(folder->hidden, 0);
    bool leading = true;
    IR_FOR_INSTRUCTIONS (folder->overlay, node->block, id) {
        if (folder->hosts[id] != IR_NO_VALUE)
            continue;
        if (folder->matters[id] || ir_is_terminator(ir_value(folder->overlay, id))) {
            end_run(folder, leading, show_all);
            add_line(folder, id);
            leading = false;
        } else {
            g_array_append_val(folder->run, id);
        }
    }
    node->n_rows = folder->layout->rows->len - node->first_row;
}

static void fill_block(Folder *folder, GraphNode *node)
{
    add_rows(folder, node, false);
    guint count = folder->hidden->len;
    if (count == 0)
        return;
    node->fold = g_array_index(folder->hidden, IrValueId, 0);
    bool open = graph_view_is_open(&folder->layout->view, node->fold);
    node->fold_label = graph_layout_keep(folder->layout, g_strdup_printf(open ? "fold %u" : "%u folded", count));
    if (open)
        add_rows(folder, node, true);
}

static void join_twins(const Folder *folder)
{
    GraphLayout *layout = folder->layout;
    for (IrValueId id = 0; id < (int)folder->overlay->values->len; id++) {
        IrValueId host = folder->hosts[id];
        if (host == IR_NO_VALUE || layout->row_of[host] == GRAPH_NO_ROW)
            continue;
        layout->row_of[id] = layout->row_of[host];
        // An invoke's implied call lies in the next block, whose states are not this line's.
        if (ir_value(folder->overlay, id)->block == ir_value(folder->overlay, host)->block) {
            layout->next_twin[id] = layout->next_twin[host];
            layout->next_twin[host] = id;
        }
    }
}

static void tag_assumptions(GraphLayout *layout)
{
    const GArray *assumptions = layout->explanation->assumptions;
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        GraphRow *row = graph_row(layout, layout->row_of[assumption.instruction]);
        g_autofree char *kind = arc_assumption_to_string(assumption);
        kind[strcspn(kind, ":")] = '\0';
        row->tag =
            graph_layout_keep(layout, g_strconcat(row->tag ? row->tag : "assumed", row->tag ? ", " : " ", kind, NULL));
        row->varies = true;
    }
}

void graph_make_rows(GraphLayout *layout, const bool *matters)
{
    const IrFunction *overlay = layout->explanation->overlay;
    g_autofree IrValueId *hosts = graph_new_ids(overlay->values->len);
    g_autofree ExplainDiffKind *changes = g_new0(ExplainDiffKind, overlay->values->len);
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GArray) hidden = g_array_new(FALSE, FALSE, sizeof(IrValueId));

    Folder folder = {layout,  overlay, matters, hosts,
                     changes, run,     hidden,  layout->focused ? SHORTEST_FOLD_IN_FOCUS : SHORTEST_FOLD};
    find_hosts(&folder);
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        node->first_row = (GraphRowId)layout->rows->len;
        if (!node->region)
            fill_block(&folder, node);
    }
    join_twins(&folder);
    tag_assumptions(layout);
}
