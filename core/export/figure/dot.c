// Writes a page as a DOT graph, for those who want to lay it out or restyle it themselves.
#include "core/explain/readable.h"
#include "core/explain/remedy.h"
#include "core/export/figure/figure-private.h"

enum { NOTE_WIDTH = 760 };

typedef struct {
    GString *out;
    const GraphScene *scene;
    const char *prefix; // of node names
} Writer;

static guint32 colour(const Writer *writer, GraphInk ink)
{
    return graph_colour(writer->scene->view.theme, ink);
}

// For an HTML-like label, in which Graphviz still expands \N and the like. It rejects an element with nothing in it.
static void add_text(const Writer *writer, const char *text)
{
    g_autofree char *clean = graph_text_clean(*text ? text : " ");
    g_autofree char *markup = g_markup_escape_text(clean, -1);
    g_autoptr(GString) escaped = g_string_new(markup);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_append(writer->out, escaped->str);
}

static void add_cell(const Writer *writer, const char *alignment, GraphInk wash, const char *text)
{
    g_string_append_printf(writer->out, "<td align=\"%s\"", alignment);
    if (wash)
        g_string_append_printf(writer->out, " bgcolor=\"#%06x\"", colour(writer, wash));
    g_string_append_c(writer->out, '>');
    add_text(writer, text);
    g_string_append(writer->out, "</td>");
}

static void add_state(const Writer *writer, ExplainCell cell)
{
    g_autofree char *text = graph_cell_text(cell);
    add_cell(writer, "center", cell.kind == EXPLAIN_CELL_UNKNOWN ? GRAPH_NO_INK : graph_cell_ink(cell), text);
}

static void add_side(const Writer *writer, const GraphNode *node, ExplainSide side)
{
    const GraphScene *scene = writer->scene;
    const Explanation *explanation = scene->layout->explanation;
    GraphSide shown = graph_scene_side(scene, node, side);
    for (guint i = 0; i < shown.n_roots + (shown.n_others > 0); i++) {
        g_autofree char *name = i < shown.n_roots
                                    ? explain_value_name(explanation->module, explanation->overlay, shown.roots[i])
                                    : g_strdup_printf("%u more pointers", shown.n_others);
        g_string_append(writer->out, "    <tr>");
        add_cell(writer, "right", GRAPH_NO_INK, name);
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && i < shown.n_roots; walk++)
            add_state(writer, explain_states_side(scene->states, walk, node->block, side, shown.roots[i]));
        g_string_append(writer->out, "</tr>\n");
    }
}

static void add_row(const Writer *writer, GraphRowId row)
{
    const GraphScene *scene = writer->scene;
    const GraphLine *line = &scene->lines[row];
    const GraphMarkLook *look = graph_line_look(scene, row);
    g_autoptr(GString) text = g_string_new(*look->sign ? look->sign : " ");
    g_string_append_printf(text, " %s", line->text);
    guint numbers[GRAPH_MAX_BADGES];
    for (guint i = 0, count = graph_row_badges(scene, row, numbers); i < count; i++)
        g_string_append_printf(text, " (%u)", numbers[i]);
    g_string_append(writer->out, "    <tr>");
    add_cell(writer, "left", look->wash, text->str);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && scene->layout->lanes && scene->pointer != IR_NO_VALUE; walk++)
        add_state(writer, graph_row_cell(scene, row, walk));
    g_string_append(writer->out, "</tr>\n");
}

static void add_node(const Writer *writer, const GraphNode *node)
{
    g_string_append_printf(
        writer->out,
        "  %sb%d [label=<<table cellborder=\"0\" cellspacing=\"2\" style=\"rounded\" bgcolor=\"#%06x\">\n    <tr>",
        writer->prefix, node->block, colour(writer, GRAPH_INK_BLOCK));
    g_autofree char *name =
        node->fold_label ? g_strdup_printf("%s (%s)", node->name, node->fold_label) : g_strdup(node->name);
    add_cell(writer, "left", GRAPH_INK_HEADER, name);
    if (node->side_lines[EXPLAIN_TOP] > 0) {
        add_cell(writer, "center", GRAPH_INK_HEADER, "↓ top-down");
        add_cell(writer, "center", GRAPH_INK_HEADER, "↑ bottom-up");
    }
    g_string_append(writer->out, "</tr>\n");
    add_side(writer, node, EXPLAIN_TOP);
    GRAPH_FOR_ROWS (node, row) {
        if (writer->scene->lines[row].status != GRAPH_ABSENT)
            add_row(writer, row);
    }
    add_side(writer, node, EXPLAIN_BOTTOM);
    g_string_append(writer->out, "  </table>>];\n");
}

// A stub ends at a label of its own here too, or Graphviz would take minutes over a shared landing pad.
static void add_link(const Writer *writer, GraphLinkId id)
{
    const GraphLayout *layout = writer->scene->layout;
    const GraphLink *link = graph_link(layout, id);
    g_autofree char *head = link->stub ? g_strdup_printf("%sstub%d", writer->prefix, link->edge)
                                       : g_strdup_printf("%sb%d", writer->prefix, graph_node(layout, link->to)->block);
    if (link->stub) {
        g_string_append_printf(writer->out, "  %s [label=<", head);
        add_text(writer, link->label);
        g_string_append(writer->out, ">];\n");
    }
    g_string_append_printf(writer->out, "  %sb%d -> %s", writer->prefix, graph_node(layout, link->from)->block, head);
    if (link->label && !link->stub) {
        g_string_append(writer->out, " [label=<");
        add_text(writer, link->label);
        g_string_append(writer->out, ">]");
    }
    if (writer->scene->link_emphasis[id] & GRAPH_ON_PATH)
        g_string_append_printf(writer->out, " [color=\"#%06x\", penwidth=2.5]", colour(writer, GRAPH_INK_ACCENT));
    g_string_append(writer->out, ";\n");
}

static void add_scene(const Writer *writer)
{
    GRAPH_FOR_NODES (writer->scene->layout, id)
        add_node(writer, graph_node(writer->scene->layout, id));
    GRAPH_FOR_LINKS (writer->scene->layout, id)
        add_link(writer, id);
}

static void add_note(const Writer *writer, char *taken)
{
    g_autofree char *note = taken;
    g_auto(GStrv) lines = graph_text_wrap(writer->scene->layout->metrics, GRAPH_CODE_FONT, note, NOTE_WIDTH);
    for (char **line = lines; *line; line++) {
        add_text(writer, *line);
        g_string_append(writer->out, "<br align=\"left\"/>");
    }
}

static void add_notes(const Writer *writer, const GraphSheet *sheet)
{
    const GraphScene *scene = writer->scene;
    const Explanation *explanation = scene->layout->explanation;
    add_note(writer,
             g_strdup_printf("%s\n%s\n%s", sheet->title, sheet->subtitle, sheet->caption ? sheet->caption : ""));
    for (guint i = 0; i < explanation->assumptions->len; i++) {
        g_autofree char *condition = explain_assumption(explanation->module, explanation->input,
                                                        g_array_index(explanation->assumptions, ArcAssumption, i));
        add_note(writer, g_strconcat("Assuming that ", condition, NULL));
    }
    for (guint i = 0; i < scene->alerts->len; i++)
        add_note(writer, g_strconcat("Safety check: ", g_array_index(scene->alerts, GraphAlert, i).message, NULL));
    if (!graph_scene_shows_reasons(scene))
        return;
    add_note(writer, g_strdup(scene->rationale->summary));
    for (guint i = 0; i < scene->rationale->evidence->len; i++)
        add_note(writer,
                 g_strdup_printf("(%u) %s", i + 1, g_array_index(scene->rationale->evidence, ExplainEvidence, i).note));
}

GBytes *graph_dot_write(const GraphSheet *sheet, bool transparent)
{
    Writer writer = {g_string_new("digraph arcscope {\n"), graph_sheet_scene(sheet), ""};
    g_string_append_printf(
        writer.out, "  graph [fontname=\"monospace\", fontcolor=\"#%06x\", bgcolor=\"#%06x%s\", labelloc=t, label=<",
        colour(&writer, GRAPH_INK_TEXT), colour(&writer, GRAPH_INK_PAPER), transparent ? "00" : "");
    add_notes(&writer, sheet);
    g_string_append_printf(writer.out,
                           ">];\n  node [shape=plain, fontname=\"monospace\", fontcolor=\"#%06x\", color=\"#%06x\"];\n"
                           "  edge [fontname=\"sans-serif\", fontcolor=\"#%06x\", color=\"#%06x\"];\n",
                           colour(&writer, GRAPH_INK_TEXT), colour(&writer, GRAPH_INK_BORDER),
                           colour(&writer, GRAPH_INK_MUTED), colour(&writer, GRAPH_INK_EDGE));
    if (!sheet->scenes[1])
        add_scene(&writer);
    for (int side = 0; side < 2 && sheet->scenes[1]; side++) {
        const char *name = side ? "After" : "Before";
        g_string_append_printf(writer.out, "  subgraph cluster%s {\n  label=%s; peripheries=0;\n", name, name);
        add_scene(&(Writer){writer.out, sheet->scenes[side], side ? "after_" : "before_"});
        g_string_append(writer.out, "  }\n");
    }
    return g_string_free_to_bytes(g_string_append(writer.out, "}\n"));
}
