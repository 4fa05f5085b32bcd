// Writes a page as a DOT graph, for those who want to lay it out or restyle it themselves.
#include "core/export/figure/figure-private.h"

enum { NOTE_WIDTH = 760, MAX_WHOLE_THROWS = 12 };

typedef struct {
    GString *out;
    const GraphScene *scene; // NULL for a slide without a graph
    const char *prefix;      // of node names
    const GraphMetrics *metrics;
    GraphTheme theme;
} Writer;

static guint32 rgb(const Writer *writer, GraphColor color)
{
    return graph_color_rgb(writer->theme, color);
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

static void add_cell(const Writer *writer, const char *alignment, GraphColor fill, const char *text)
{
    g_string_append_printf(writer->out, "<td align=\"%s\"", alignment);
    if (fill)
        g_string_append_printf(writer->out, " bgcolor=\"#%06x\"", rgb(writer, fill));
    g_string_append_c(writer->out, '>');
    add_text(writer, text);
    g_string_append(writer->out, "</td>");
}

// A cell of a ribbon: the state's colour, and its name where the picture has it.
static void add_state(const Writer *writer, JournalWalk walk, ResultCell cell, bool named)
{
    g_autofree char *text = graph_cell_text(cell);
    GraphColor fill = graph_cell_color(cell);
    if (graph_scene_shows_walk(writer->scene, walk))
        add_cell(writer, "center", fill == GRAPH_COLOR_NONE_FILL ? GRAPH_NO_COLOR : fill, named ? text : "");
}

static void add_row_state(const Writer *writer, GraphRowId row, JournalWalk walk)
{
    ResultCell cell = graph_row_cell(writer->scene, row, walk);
    add_state(writer, walk, cell, graph_row_names_cell(writer->scene, row, cell));
}

static void add_row(const Writer *writer, GraphRowId row)
{
    const GraphScene *scene = writer->scene;
    const GraphLine *line = &scene->lines[row];
    const GraphMarkStyle *style = graph_line_style(scene, row);
    g_autoptr(GString) text = g_string_new(*style->symbol ? style->symbol : " ");
    g_string_append_printf(text, " %s", line->text);
    guint numbers[GRAPH_MAX_BADGES];
    for (guint i = 0, count = graph_row_badges(scene, row, numbers); i < count; i++)
        g_string_append_printf(text, " (%u)", numbers[i]);
    g_string_append(writer->out, "    <tr>");
    add_row_state(writer, row, JOURNAL_TOP_DOWN);
    add_cell(writer, "left", style->fill, text->str);
    add_row_state(writer, row, JOURNAL_BOTTOM_UP);
    g_string_append(writer->out, "</tr>\n");
}

static void add_node(const Writer *writer, const GraphNode *node)
{
    g_string_append_printf(
        writer->out,
        "  %sb%d [label=<<table cellborder=\"0\" cellspacing=\"2\" style=\"rounded\" bgcolor=\"#%06x\">\n    <tr>",
        writer->prefix, node->block, rgb(writer, GRAPH_COLOR_BLOCK));
    g_autofree char *name =
        node->fold_label ? g_strdup_printf("%s (%s)", node->name, node->fold_label) : g_strdup(node->name);
    add_state(writer, JOURNAL_TOP_DOWN, graph_node_cell(writer->scene, node, JOURNAL_TOP_DOWN, RESULT_TOP),
              !node->region);
    add_cell(writer, "left", GRAPH_COLOR_HEADER, name);
    add_state(writer, JOURNAL_BOTTOM_UP, graph_node_cell(writer->scene, node, JOURNAL_BOTTOM_UP, RESULT_TOP),
              !node->region);
    g_string_append(writer->out, "</tr>\n");
    GRAPH_FOR_ROWS (node, row) {
        if (writer->scene->lines[row].status != GRAPH_ABSENT)
            add_row(writer, row);
    }
    g_string_append(writer->out, "  </table>>];\n");
}

// A stub ends at a label of its own here too, or Graphviz would take minutes over a shared landing pad.
static void add_edge(const Writer *writer, const GraphEdge *edge, GraphEmphasis emphasis)
{
    const GraphLayout *layout = writer->scene->layout;
    g_autofree char *head = edge->stub ? g_strdup_printf("%sstub%d", writer->prefix, edge->cfg_edge)
                                       : g_strdup_printf("%sb%d", writer->prefix, graph_node(layout, edge->to)->block);
    if (edge->stub) {
        g_string_append_printf(writer->out, "  %s [label=<", head);
        add_text(writer, edge->label);
        g_string_append(writer->out, ">];\n");
    }
    g_string_append_printf(writer->out, "  %sb%d -> %s", writer->prefix, graph_node(layout, edge->from)->block, head);
    if (edge->label && !edge->stub) {
        g_string_append(writer->out, " [label=<");
        add_text(writer, edge->label);
        g_string_append(writer->out, ">]");
    }
    if (edge->indirect)
        g_string_append(writer->out, " [style=dashed]");
    if (emphasis & GRAPH_ON_PATH)
        g_string_append_printf(writer->out, " [color=\"#%06x\", penwidth=2.5]", rgb(writer, GRAPH_COLOR_ACCENT));
    g_string_append(writer->out, ";\n");
}

// One edge stands for all the throws in a row from one node to one pad.
static void add_short_throws(const Writer *writer)
{
    const GraphLayout *layout = writer->scene->layout;
    const IrFunction *function = layout->result->union_cfg;
    GraphEdge last = {.from = GRAPH_NO_NODE};
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++) {
        GraphEdge edge = {.from = layout->node_of[ir_edge(function, id)->from],
                          .to = layout->node_of[ir_edge(function, id)->to],
                          .cfg_edge = id};
        GraphEmphasis emphasis = writer->scene->cfg_edge_emphasis[id];
        if (!graph_is_short_throw(layout, id) || (edge.from == last.from && edge.to == last.to && !emphasis))
            continue;
        g_autofree char *stub_label = g_strconcat("unwind: ", graph_node(layout, edge.to)->name, NULL);
        last = edge;
        edge.stub = graph_node(layout, edge.to)->n_in_stubs > MAX_WHOLE_THROWS;
        edge.label = edge.stub ? stub_label : "unwind";
        add_edge(writer, &edge, emphasis);
    }
}

static void add_scene(const Writer *writer)
{
    GRAPH_FOR_NODES (writer->scene->layout, id)
        add_node(writer, graph_node(writer->scene->layout, id));
    GRAPH_FOR_EDGES (writer->scene->layout, id)
        add_edge(writer, graph_edge(writer->scene->layout, id), writer->scene->edge_emphasis[id]);
    add_short_throws(writer);
}

// Each is a node tied to its block. Graphviz cannot point at a line, so one that is on a line quotes it.
static void add_callouts(const Writer *writer, const GArray *notes)
{
    const GraphLayout *layout = writer->scene->layout;
    const IrFunction *function = layout->result->union_cfg;
    for (guint i = 0; notes && i < notes->len; i++) {
        const GraphNote *note = &g_array_index(notes, GraphNote, i);
        IrValueId anchor = graph_anchor_instruction(note->anchor, layout->result);
        g_autofree char *line = graph_print_line(layout, function, anchor);
        g_string_append_printf(writer->out, "  note%u [shape=note, style=filled, fillcolor=\"#%06x\", label=<", i,
                               rgb(writer, GRAPH_COLOR_NOTE_FILL));
        if (note->anchor.kind != GRAPH_ANCHOR_BLOCK) {
            add_text(writer, line);
            g_string_append(writer->out, "<br/>");
        }
        add_text(writer, note->text);
        g_string_append_printf(writer->out, ">];\n  %sb%d -> note%u [style=dotted, dir=none];\n", writer->prefix,
                               graph_node(layout, layout->node_of[ir_value(function, anchor)->block])->block, i);
    }
}

static void add_note(const Writer *writer, char *taken)
{
    g_autofree char *note = taken;
    if (!note)
        return;
    g_auto(GStrv) lines = graph_text_wrap(writer->metrics, GRAPH_CODE_FONT, note, NOTE_WIDTH);
    for (char **line = lines; *line; line++) {
        add_text(writer, *line);
        g_string_append(writer->out, "<br align=\"left\"/>");
    }
}

static void add_notes(const Writer *writer, const ExportComposedPage *page)
{
    const GraphScene *scene = writer->scene;
    const char *subtitle = page->subtitle ? page->subtitle : page->page->text ? page->page->text : "";
    ExportParts hidden = page->page->hidden;
    if (!(hidden & EXPORT_PART_TITLE))
        add_note(writer, g_strdup(page->title));
    if (!(hidden & EXPORT_PART_TITLE) || !scene)
        add_note(writer, g_strdup(subtitle));
    add_note(writer, g_strdup(page->caption));
    add_note(writer, scene ? export_describe_excerpt(page) : NULL);
    if (export_page_has_source(page->page->kind) && page->page->source)
        add_note(writer, g_strdup(page->page->source));
    for (guint i = 0; !scene && page->page->notes && i < page->page->notes->len; i++)
        add_note(writer, g_strdup(g_array_index(page->page->notes, GraphNote, i).text));
    if (!scene)
        return;
    const Result *result = scene->layout->result;
    for (guint i = 0; i < result->conditions->len; i++)
        add_note(writer, g_strconcat("Assuming that ", result->conditions->pdata[i], NULL));
    for (guint i = 0; i < result->file_notices->len; i++)
        add_note(writer, g_strdup(result->file_notices->pdata[i]));
    for (guint i = 0; i < result->notices->len; i++)
        add_note(writer, g_strdup(result->notices->pdata[i]));
    for (guint i = 0; i < scene->findings->len; i++)
        add_note(writer, g_strconcat("Safety check: ", g_array_index(scene->findings, ResultFinding, i).message, NULL));
    bool down = graph_scene_shows_walk(scene, JOURNAL_TOP_DOWN);
    bool up = graph_scene_shows_walk(scene, JOURNAL_BOTTOM_UP);
    g_autofree char *pointer = (down || up) && !(hidden & EXPORT_PART_LEGEND) ? graph_scene_name_pointer(scene) : NULL;
    if (pointer)
        add_note(writer, g_strdup_printf("States of %s: %s%s%s.", pointer, down ? "top-down on the left" : "",
                                         down && up ? ", " : "", up ? "bottom-up on the right" : ""));
    if (!graph_scene_shows_reasons(scene) || hidden & EXPORT_PART_RATIONALE)
        return;
    add_note(writer, g_strdup(scene->rationale->summary));
    for (guint i = 0; i < scene->rationale->evidence->len; i++)
        add_note(writer,
                 g_strdup_printf("(%u) %s", i + 1, g_array_index(scene->rationale->evidence, ResultEvidence, i).note));
}

GBytes *export_dot_write(const ExportComposedPage *page, const GraphMetrics *metrics, bool transparent)
{
    Writer writer = {g_string_new("digraph arcscope {\n"), export_page_scene(page), page->scenes[1] ? "after_" : "",
                     metrics, page->view.theme};
    g_string_append_printf(
        writer.out, "  graph [fontname=\"monospace\", fontcolor=\"#%06x\", bgcolor=\"#%06x%s\", labelloc=t, label=<",
        rgb(&writer, GRAPH_COLOR_TEXT), rgb(&writer, GRAPH_COLOR_BACKGROUND), transparent ? "00" : "");
    gsize length = writer.out->len;
    add_notes(&writer, page);
    if (writer.out->len == length)
        add_text(&writer, "");
    g_string_append_printf(writer.out,
                           ">];\n  node [shape=plain, fontname=\"monospace\", fontcolor=\"#%06x\", color=\"#%06x\"];\n"
                           "  edge [fontname=\"sans-serif\", fontcolor=\"#%06x\", color=\"#%06x\"];\n",
                           rgb(&writer, GRAPH_COLOR_TEXT), rgb(&writer, GRAPH_COLOR_BORDER),
                           rgb(&writer, GRAPH_COLOR_MUTED), rgb(&writer, GRAPH_COLOR_EDGE));
    if (page->scenes[0] && !page->scenes[1])
        add_scene(&writer);
    for (int side = 0; side < 2 && page->scenes[1]; side++) {
        const char *name = side ? "After" : "Before";
        g_string_append_printf(writer.out, "  subgraph cluster%s {\n  label=%s; peripheries=0;\n", name, name);
        add_scene(&(Writer){writer.out, page->scenes[side], side ? "after_" : "before_", metrics, page->view.theme});
        g_string_append(writer.out, "  }\n");
    }
    if (writer.scene)
        add_callouts(&writer, page->page->notes);
    return g_string_free_to_bytes(g_string_append(writer.out, "}\n"));
}
