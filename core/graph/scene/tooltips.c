// The words behind the parts of a scene, for tooltips on the screen and titles in SVG.
#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/graph/scene/scene-private.h"

#include <string.h>

enum { MAX_LISTED = 12 };

static void add_taken(GString *text, const char *separator, char *taken)
{
    g_string_append(g_string_append(text, text->len > 0 ? separator : ""), taken);
    g_free(taken);
}

static void add_verdict(GString *text, const GraphScene *scene, const ResultVerdict *verdict, bool brief)
{
    g_string_append_printf(text, "\n\n%s: %s\n", result_fate_name(verdict->fate), journal_reason_name(verdict->reason));
    if (verdict == scene->verdict) {
        g_string_append(text, scene->rationale->summary);
    } else if (brief) {
        g_string_append(text, explain_glossary_reason(verdict->reason)->title);
    } else {
        g_autoptr(ResultRationale) rationale = result_rationale_nearby(scene->layout->result, verdict);
        g_string_append(text, rationale->summary);
    }
}

static void add_evidence(GString *text, const GraphScene *scene, GraphRowId row)
{
    guint numbers[GRAPH_MAX_BADGES];
    guint count = graph_row_badges(scene, row, numbers);
    for (guint i = 0; i < count; i++)
        add_taken(text, "\n\n",
                  g_strdup_printf("%u. %s", numbers[i],
                                  g_array_index(scene->rationale->evidence, ResultEvidence, numbers[i] - 1).note));
}

static void add_findings(GString *text, const GraphScene *scene, GraphRowId row)
{
    for (guint i = 0; i < scene->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(scene->findings, ResultFinding, i);
        if (graph_scene_row(scene, finding->instruction) == row)
            g_string_append_printf(text, "\n\n%s: %s", finding->title, finding->message);
    }
}

// The instructions from `first` on that are folded into `row`, which is none for a block's plumbing.
static void add_folded(GString *text, const GraphLayout *layout, IrValueId first, GraphRowId row)
{
    const IrFunction *union_cfg = layout->result->union_cfg;
    guint count = 0;
    for (IrValueId id = first; id != IR_NO_VALUE && count <= MAX_LISTED; id = ir_next(union_cfg, id)) {
        if (row != GRAPH_NO_ROW && layout->row_of[id] != row && ir_value(union_cfg, id)->form == IR_FORM_LOADED)
            break;
        if (layout->row_of[id] == row)
            add_taken(text, "\n", ++count > MAX_LISTED ? g_strdup("…") : graph_print_line(layout, union_cfg, id));
    }
}

char *graph_describe_row(const GraphScene *scene, GraphRowId id, bool brief)
{
    const GraphRow *row = graph_row(scene->layout, id);
    const GraphLine *line = &scene->lines[id];
    GString *text = g_string_new(NULL);
    if (row->kind == GRAPH_ROW_FOLD)
        add_folded(text, scene->layout, row->instruction, id);
    else
        add_taken(text, "", graph_print_instruction(scene->layout, line->function, line->instruction));
    if (line->status == GRAPH_CHANGED)
        add_taken(text, "\nwas: ",
                  graph_print_instruction(scene->layout, scene->layout->result->union_cfg, row->instruction));
    if (graph_row_verdict(scene, id))
        add_verdict(text, scene, graph_row_verdict(scene, id), brief);
    const char *separator = "\n\nIn the selected value's life: ";
    for (ResultLifeEvent event = 0; event < RESULT_N_LIFE_EVENTS; event++) {
        if (result_life_has(line->life, event) && !graph_row_verdict(scene, id)) {
            g_string_append(g_string_append(text, separator), graph_life_style(event)->meaning);
            separator = ", ";
        }
    }
    add_evidence(text, scene, id);
    add_findings(text, scene, id);
    return g_string_free(text, FALSE);
}

static const char *cell_meaning(ResultCell cell)
{
    if (cell.kind == RESULT_CELL_LOST)
        return explain_glossary_reason(cell.loss)->text;
    return (cell.kind == RESULT_CELL_PAIRED ? explain_glossary_find("paired") : explain_glossary_state(cell.state))
        ->text;
}

static char *describe_state(const GraphScene *scene, const GraphHit *hit)
{
    const Result *result = scene->layout->result;
    ResultCell cell = hit->instruction == IR_NO_VALUE
                          ? result_states_side(scene->states, hit->walk, hit->block, RESULT_TOP, hit->root)
                          : graph_row_cell(scene, graph_scene_row(scene, hit->instruction), hit->walk);
    if (cell.kind == RESULT_CELL_UNKNOWN)
        return NULL;
    g_autofree char *name = explain_value_label(result, hit->root);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, %s in round %u: %s\n%s", name, hit->walk == JOURNAL_TOP_DOWN ? "top-down" : "bottom-up",
                    scene->round, result_cell_label(cell), cell_meaning(cell));
    if (cell.known_safe)
        g_string_append(text, "\n\n* KnownSafe: an outer reference keeps the object alive.");
    if (cell.hazard)
        g_string_append(text, "\n\n† A hazard keeps these calls from moving.");
    return g_string_free(text, FALSE);
}

static char *describe_fold(const GraphScene *scene, const GraphHit *hit)
{
    const GraphLayout *layout = scene->layout;
    const GraphNode *node = graph_node(layout, layout->node_of[hit->block]);
    if (node->region)
        return g_strdup(layout->focused ? "Folded, since it does not matter to this pair. Click to open."
                                        : "Folded, since it only passes an exception on. Click to open.");
    if (graph_view_is_open(&scene->view, hit->instruction))
        return g_strdup("Click to fold these lines again.");
    GString *text = g_string_new(NULL);
    add_folded(text, layout, hit->instruction, layout->row_of[hit->instruction]);
    return g_string_free(g_string_append(text, "\n\nClick to open."), FALSE);
}

static char *describe_edge(const GraphScene *scene, const GraphHit *hit)
{
    const Result *result = scene->layout->result;
    const IrEdge *edge = ir_edge(result->union_cfg, hit->edge);
    g_autofree char *from = explain_block_label(result, edge->from);
    g_autofree char *to = explain_block_label(result, edge->to);
    g_autofree char *label = explain_edge_label(result, hit->edge);
    const char *hint = hit->kind == GRAPH_HIT_STUB ? "\nClick to go there."
                       : scene->rationale          ? "\nClick to take the path this way."
                                                   : "";
    return g_strdup_printf("%s%s%s → %s%s", label ? label : "", label ? "\n" : "", from, to, hint);
}

char *graph_scene_tooltip(const GraphScene *scene, const GraphHit *hit)
{
    const Result *result = scene->layout->result;
    switch (hit->kind) {
    case GRAPH_HIT_INSTRUCTION:
    case GRAPH_HIT_BADGE:
        return graph_describe_row(scene, graph_scene_row(scene, hit->instruction), false);
    case GRAPH_HIT_STATE:
        return describe_state(scene, hit);
    case GRAPH_HIT_FOLD:
        return describe_fold(scene, hit);
    case GRAPH_HIT_EDGE:
    case GRAPH_HIT_STUB:
        return describe_edge(scene, hit);
    case GRAPH_HIT_BLOCK:
        if (strstr(graph_node(scene->layout, scene->layout->node_of[hit->block])->name, "…"))
            return explain_block_label(result, hit->block);
        break;
    case GRAPH_HIT_NOTHING:
        break;
    }
    return NULL;
}
