// Gives each instruction its line, or its place in a fold.
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"

#include <string.h>

// A shorter run is shown: folding it would save little.
enum { MIN_FOLD_LINES = 3, MIN_FOLD_LINES_IN_FOCUS = 2 };

typedef struct {
    GraphLayout *layout;
    const IrFunction *union_cfg;
    const bool *relevant;
    IrValueId *row_owners;   // by value: the instruction whose line it shares
    ResultDiffKind *changes; // by value: what the whole run does to it
    GArray *run;             // IrValueId: the lines that do not matter since the last that does
    GArray *hidden;          // IrValueId: what the block's header counts
    guint min_fold_lines;
} RowBuilder;

static bool survives(const Result *result, IrValueId id)
{
    return result_exists_at(result, id, result->end);
}

// A call that only re-creates another in its place, or that a bundle implies, has no line of its own.
static void find_row_owners(RowBuilder *builder)
{
    const Result *result = builder->layout->result;
    const GArray *rows = builder->layout->diff->rows;
    for (guint i = 0; i < rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(rows, ResultDiffRow, i);
        if (row->before != IR_NO_VALUE)
            builder->changes[row->before] = row->kind;
        if (row->before != IR_NO_VALUE && row->after != IR_NO_VALUE && row->before != row->after)
            builder->row_owners[row->after] = row->before;
    }
    for (IrValueId id = (IrValueId)builder->union_cfg->info.n_loaded; id < (int)builder->union_cfg->values->len; id++) {
        if (!graph_is_instruction(result, id) || survives(result, id))
            continue;
        const IrValue *value = ir_value(builder->union_cfg, id);
        const ResultVerdict *verdict = result_verdict(result, id);
        if (value->form == IR_FORM_IMPLIED_CALL)
            builder->row_owners[id] = value->source;
        else if (verdict && verdict->fate == RESULT_KEPT)
            builder->row_owners[id] = verdict->call;
    }
}

static GraphRowId add_row(RowBuilder *builder, GraphRowKind kind, IrValueId id, char *text)
{
    GraphLayout *layout = builder->layout;
    GraphRow row = {
        .kind = kind,
        .node = layout->node_of[ir_value(builder->union_cfg, id)->block],
        .instruction = id,
        .last = id,
        .verdict = kind == GRAPH_ROW_FOLD ? NULL : result_verdict(layout->result, id),
        .text = graph_layout_intern(layout, text),
    };
    g_array_append_val(layout->rows, row);
    return (GraphRowId)(layout->rows->len - 1);
}

static void add_line(RowBuilder *builder, IrValueId id)
{
    GraphLayout *layout = builder->layout;
    const Result *result = layout->result;
    const IrValue *value = ir_value(builder->union_cfg, id);
    GraphRowId line = add_row(builder, GRAPH_ROW_LINE, id, graph_print_line(layout, builder->union_cfg, id));
    layout->row_of[id] = line;
    bool cold = graph_node(layout, graph_row(layout, line)->node)->role.path != IR_PATH_NORMAL;
    graph_row(layout, line)->minor = layout->focused || graph_is_excerpt(layout)
                                         ? layout->view.n_opened == 0 && !builder->relevant[id]
                                         : cold && !layout->view.exact;
    graph_row(layout, line)->varies = builder->changes[id] != RESULT_DIFF_SAME || value->form != IR_FORM_LOADED;
    if (builder->changes[id] != RESULT_DIFF_CHANGED || !ir_is_arc_call(value) || !survives(result, id))
        return;
    g_autofree char *before = graph_print_line(layout, result->before, id);
    g_autofree char *after = graph_print_line(layout, result->after, id);
    if (!g_str_equal(before, after) && result_verdict(result, id) &&
        result_verdict(result, id)->fate == RESULT_REWRITTEN)
        add_row(builder, GRAPH_ROW_REWRITE, id, g_steal_pointer(&after));
}

// In the source's words, a value is spelled out where it is used, so only calls and assignments need lines.
static bool is_plumbing(const RowBuilder *builder, IrValueId id)
{
    const Result *result = builder->layout->result;
    const IrValue *value = ir_value(builder->union_cfg, id);
    return explain_is_implicit(result->module, builder->union_cfg, id) || graph_is_marker(result, id) ||
           (result_has_source_names(result) && !ir_has_callee(value) && value->opcode != IR_OP_STORE);
}

static void add_fold(RowBuilder *builder, const GArray *run)
{
    GraphRowId fold = add_row(builder, GRAPH_ROW_FOLD, g_array_index(run, IrValueId, 0),
                              g_strdup_printf("… %u line%s", run->len, run->len == 1 ? "" : "s"));
    graph_row(builder->layout, fold)->last = g_array_index(run, IrValueId, run->len - 1);
    for (guint i = 0; i < run->len; i++)
        builder->layout->row_of[g_array_index(run, IrValueId, i)] = fold;
}

static guint count_lines(const RowBuilder *builder)
{
    guint count = 0;
    for (guint i = 0; i < builder->run->len; i++)
        count += !is_plumbing(builder, g_array_index(builder->run, IrValueId, i));
    return count;
}

// Plumbing counts towards a fold, but does not make a run worth folding: it is left to the header. With a pair in
// focus, so is everything before the first line that matters.
static void end_run(RowBuilder *builder, bool leading, bool show_all)
{
    GArray *run = builder->run;
    bool in_header = leading && builder->layout->focused;
    bool foldable = !in_header && count_lines(builder) >= builder->min_fold_lines;
    if (foldable && !graph_view_is_open(&builder->layout->view, g_array_index(run, IrValueId, 0))) {
        add_fold(builder, run);
        g_array_set_size(run, 0);
    }
    for (guint i = 0; i < run->len; i++) {
        IrValueId id = g_array_index(run, IrValueId, i);
        bool hidden = in_header || (!foldable && is_plumbing(builder, id));
        if (hidden)
            g_array_append_val(builder->hidden, id);
        if (!hidden || show_all)
            add_line(builder, id);
    }
    g_array_set_size(run, 0);
}

// Its edge says all that its line would.
static bool is_plain_jump(const RowBuilder *builder, IrValueId id)
{
    const IrValue *value = ir_value(builder->union_cfg, id);
    return builder->layout->fitting.compact && !builder->layout->view.exact && value->opcode == IR_OP_BR &&
           ir_block(builder->union_cfg, value->block)->n_edges == 1;
}

static void add_rows(RowBuilder *builder, GraphNode *node, bool show_all)
{
    g_array_set_size(builder->layout->rows, node->first_row);
    g_array_set_size(builder->hidden, 0);
    bool leading = true;
    GRAPH_FOR_BLOCKS(builder->layout, node, block)
    {
        IR_FOR_INSTRUCTIONS (builder->union_cfg, block, id) {
            if (builder->row_owners[id] != IR_NO_VALUE)
                continue;
            if (builder->relevant[id] || ir_is_terminator(ir_value(builder->union_cfg, id))) {
                end_run(builder, leading, show_all);
                if (builder->relevant[id] || !is_plain_jump(builder, id))
                    add_line(builder, id);
                leading = false;
            } else {
                g_array_append_val(builder->run, id);
            }
        }
    }
    node->n_rows = builder->layout->rows->len - node->first_row;
}

static void name_places(GraphLayout *layout, const GraphNode *node)
{
    enum { MAX_PLACE_WIDTH = 160 };
    // The captions of steps speak of blocks.
    bool by_lines = result_has_source_names(layout->result) && layout->view.to.moment == RESULT_AT_OUTPUT;
    guint32 latest = 0;
    GRAPH_FOR_ROWS (node, id) {
        GraphRow *row = graph_row(layout, id);
        guint32 line = by_lines ? layout->result->lines.of_value[row->instruction] : 0;
        if (line > 0 && line != latest)
            row->place = graph_layout_intern(layout, g_strdup_printf("line %u", line));
        else if (id == node->first_row)
            row->place = graph_layout_intern(
                layout, graph_text_ellipsize(layout->metrics, GRAPH_SMALL_FONT, node->name, MAX_PLACE_WIDTH));
        latest = line > 0 ? line : latest;
    }
}

// Only what matters has a line, and in the longest excerpt a branch too. Between two lines, a fold or a gap stands for
// the rest.
static void fill_excerpt(RowBuilder *builder, GraphNode *node)
{
    GraphLayout *layout = builder->layout;
    GRAPH_FOR_BLOCKS(layout, node, block)
    {
        IR_FOR_INSTRUCTIONS (builder->union_cfg, block, id) {
            const IrValue *value = ir_value(builder->union_cfg, id);
            bool branches = layout->fitting.cut == GRAPH_CUT_BLOCKS && layout->focused && ir_is_terminator(value) &&
                            !ir_has_callee(value) && ir_block(builder->union_cfg, block)->n_edges > 1;
            if (builder->row_owners[id] != IR_NO_VALUE)
                continue;
            if (!builder->relevant[id] && !branches) {
                g_array_append_val(builder->run, id);
                continue;
            }
            bool gap = node->n_rows > 0 && count_lines(builder) > 0;
            bool folds = gap && layout->fitting.cut < GRAPH_CUT_PARTNERS;
            if (folds)
                add_fold(builder, builder->run);
            g_array_set_size(builder->run, 0);
            add_line(builder, id);
            graph_row(layout, layout->row_of[id])->after_gap = gap && !folds;
            node->n_rows = layout->rows->len - node->first_row;
        }
    }
    g_array_set_size(builder->run, 0);
    node->headless = layout->fitting.cut == GRAPH_CUT_HEADERS && node->n_rows > 0;
    if (node->headless)
        name_places(layout, node);
}

static void fill_block(RowBuilder *builder, GraphNode *node)
{
    add_rows(builder, node, false);
    guint count = builder->hidden->len;
    // A page has no room to count plumbing.
    if (count == 0 ||
        (builder->layout->fitting.compact && !builder->layout->focused && builder->layout->view.n_opened == 0))
        return;
    node->fold = g_array_index(builder->hidden, IrValueId, 0);
    // Decks know a fold by the first hidden line of a block, which may be any block of a chain.
    for (guint i = 1; i < count; i++) {
        IrValueId id = g_array_index(builder->hidden, IrValueId, i);
        IrValueId previous = g_array_index(builder->hidden, IrValueId, i - 1);
        if (ir_value(builder->union_cfg, id)->block != ir_value(builder->union_cfg, previous)->block &&
            graph_view_is_open(&builder->layout->view, id))
            node->fold = id;
    }
    bool open = graph_view_is_open(&builder->layout->view, node->fold);
    node->fold_label = graph_layout_intern(builder->layout, g_strdup_printf(open ? "fold %u" : "%u folded", count));
    if (open)
        add_rows(builder, node, true);
}

static void share_rows(const RowBuilder *builder)
{
    GraphLayout *layout = builder->layout;
    for (IrValueId id = 0; id < (int)builder->union_cfg->values->len; id++) {
        IrValueId owner = builder->row_owners[id];
        if (owner == IR_NO_VALUE || layout->row_of[owner] == GRAPH_NO_ROW)
            continue;
        layout->row_of[id] = layout->row_of[owner];
        // An invoke's implied call lies in the next block, whose states are not this line's.
        if (ir_value(builder->union_cfg, id)->block == ir_value(builder->union_cfg, owner)->block) {
            layout->next_in_row[id] = layout->next_in_row[owner];
            layout->next_in_row[owner] = id;
        }
    }
}

static void tag_assumptions(GraphLayout *layout)
{
    const GArray *assumptions = layout->result->assumptions;
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        GraphRow *row = graph_row(layout, layout->row_of[assumption.instruction]);
        g_autofree char *kind = arc_assumption_to_string(assumption);
        kind[strcspn(kind, ":")] = '\0';
        row->tag = graph_layout_intern(layout,
                                       g_strconcat(row->tag ? row->tag : "assumed", row->tag ? ", " : " ", kind, NULL));
        row->varies = true;
    }
}

void graph_make_rows(GraphLayout *layout, const bool *relevant)
{
    const IrFunction *union_cfg = layout->result->union_cfg;
    g_autofree IrValueId *row_owners = graph_new_ids(union_cfg->values->len);
    g_autofree ResultDiffKind *changes = g_new0(ResultDiffKind, union_cfg->values->len);
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GArray) hidden = g_array_new(FALSE, FALSE, sizeof(IrValueId));

    RowBuilder builder = {layout,  union_cfg, relevant, row_owners,
                          changes, run,       hidden,   layout->focused ? MIN_FOLD_LINES_IN_FOCUS : MIN_FOLD_LINES};
    find_row_owners(&builder);
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        node->first_row = (GraphRowId)layout->rows->len;
        if (graph_is_excerpt(layout))
            fill_excerpt(&builder, node);
        else if (!node->region)
            fill_block(&builder, node);
    }
    share_rows(&builder);
    tag_assumptions(layout);
}
