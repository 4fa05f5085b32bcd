// Sizes each node, and says where its parts lie.
#include "core/graph/layout/layout-private.h"

#include <math.h>

enum {
    MIN_CODE_WIDTH = 150,
    MIN_COMPACT_WIDTH = 90,
    MAX_MINOR_WIDTH = 230,
    NAME_INSET = 11,
    REGION_HEIGHT = 28,
    BADGE_SIZE = 19,
    TAG_GAP = 8,
};

double graph_tag_width(const GraphLayout *layout, const char *text)
{
    return ceil(graph_text_max_width(layout->metrics, GRAPH_SMALL_FONT, text)) + 12;
}

static double row_width(const GraphLayout *layout, const GraphRow *row)
{
    const Result *result = layout->result;
    double width = graph_text_max_width(layout->metrics, GRAPH_CODE_FONT, row->text);
    if (row->varies && result_exists_at(result, row->instruction, result->end)) {
        g_autofree char *after = graph_print_line(layout, result->after, row->instruction);
        width = fmax(width, graph_text_max_width(layout->metrics, GRAPH_CODE_FONT, after));
    }
    width += row->place ? graph_tag_width(layout, row->place) : 0;
    double marks = GRAPH_BADGE_SPACE + GRAPH_SIGN_SPACE + GRAPH_PADDING;
    // A page has badges or signs, and not both.
    if (layout->fitting.compact &&
        (graph_selected_verdict(result, &layout->view) || layout->view.selection == IR_NO_VALUE))
        marks = GRAPH_BADGE_SPACE + (MAX(row->n_badges, 1) - 1) * (BADGE_SIZE + 2);
    if (row->minor && !row->tag)
        return GRAPH_GUTTER + fmin(width, MAX_MINOR_WIDTH) + (layout->focused ? 2 * GRAPH_PADDING : marks);
    return GRAPH_GUTTER + width + (row->tag ? graph_tag_width(layout, row->tag) + 8 : 0) + marks;
}

static double header_width(const GraphLayout *layout, const GraphNode *node)
{
    double width = 2 * NAME_INSET + graph_text_max_width(layout->metrics, GRAPH_NAME_FONT, node->name);
    width += node->role_label ? graph_tag_width(layout, node->role_label) : 0;
    width += node->in_stub_label ? graph_tag_width(layout, node->in_stub_label) + TAG_GAP : 0;
    width += node->fold_label ? graph_tag_width(layout, node->fold_label) : 0;
    if (layout->fitting.compact && layout->focused)
        return width;
    // What is folded has its evidence number and its signs in the header.
    return width + (node->fold != IR_NO_VALUE ? GRAPH_BADGE_SPACE + (layout->focused ? GRAPH_SIGN_SPACE : 0) : 0);
}

static double ribbon_space(const GraphLayout *layout)
{
    return layout->has_states ? GRAPH_RIBBON_SPACE : 0;
}

static double header_height(const GraphNode *node)
{
    return node->headless ? GRAPH_PADDING : GRAPH_HEADER_HEIGHT;
}

static void measure_block(const GraphLayout *layout, GraphNode *node)
{
    static const char *const longest[JOURNAL_N_WALKS] = {"CanRelease*†", "MovableRelease*†"};
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && layout->has_states && !layout->fitting.compact; walk++)
        node->label_space[walk] =
            walk == JOURNAL_TOP_DOWN && layout->fitting.hidden_walks[walk]
                ? 0
                : GRAPH_LABEL_GAP + graph_label_rect(layout, node->rect, walk, longest[walk]).width;
    double width = fmax(layout->fitting.compact ? MIN_COMPACT_WIDTH : MIN_CODE_WIDTH,
                        node->headless ? 0 : header_width(layout, node));
    GRAPH_FOR_ROWS (node, id)
        width = fmax(width, row_width(layout, graph_row(layout, id)));
    node->rect.width = 2 * (ceil(width / 2) + ribbon_space(layout));
    node->rect.height = header_height(node) + node->n_rows * GRAPH_ROW_HEIGHT + GRAPH_PADDING;
}

void graph_drop_states(GraphLayout *layout)
{
    layout->has_states = false;
    layout->headed = GRAPH_NO_NODE;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        layout->fitting.hidden_walks[walk] = true;
        GRAPH_FOR_NODES (layout, id)
            graph_node(layout, id)->label_space[walk] = 0;
    }
}

void graph_measure_nodes(GraphLayout *layout)
{
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        if (node->region)
            node->rect =
                (GraphRect){0, 0, 2 * (ceil(header_width(layout, node) / 2) + ribbon_space(layout)), REGION_HEIGHT};
        else
            measure_block(layout, node);
    }
}

GraphRect graph_header_rect(const GraphNode *node)
{
    return (GraphRect){node->rect.x, node->rect.y, node->rect.width,
                       node->region ? node->rect.height : header_height(node)};
}

GraphRect graph_row_rect(const GraphLayout *layout, GraphRowId row)
{
    const GraphNode *node = graph_node(layout, graph_row(layout, row)->node);
    return (GraphRect){node->rect.x, node->rect.y + header_height(node) + (row - node->first_row) * GRAPH_ROW_HEIGHT,
                       node->rect.width, GRAPH_ROW_HEIGHT};
}

GraphRect graph_code_rect(const GraphLayout *layout, GraphRect line)
{
    return graph_rect_grow(line, -ribbon_space(layout), 0);
}

GraphRect graph_ribbon_rect(GraphRect line, JournalWalk walk)
{
    line.x += walk == JOURNAL_TOP_DOWN ? GRAPH_RIBBON_SPACE - GRAPH_RIBBON_WIDTH : line.width - GRAPH_RIBBON_SPACE;
    line.width = GRAPH_RIBBON_WIDTH;
    return line;
}

// A wider font than ours uses up the pill's padding.
GraphRect graph_label_rect(const GraphLayout *layout, GraphRect line, JournalWalk walk, const char *text)
{
    double width = ceil(fmax(graph_text_width(layout->metrics, GRAPH_STATE_FONT, text) + 14,
                             graph_text_max_width(layout->metrics, GRAPH_STATE_FONT, text) + GRAPH_PADDING));
    double x = walk == JOURNAL_TOP_DOWN ? line.x - GRAPH_LABEL_GAP - width : graph_rect_right(line) + GRAPH_LABEL_GAP;
    return (GraphRect){x, graph_rect_centre(line).y - GRAPH_TAG_HEIGHT / 2.0, width, GRAPH_TAG_HEIGHT};
}

GraphRect graph_fold_rect(const GraphLayout *layout, const GraphNode *node)
{
    double width = graph_tag_width(layout, node->fold_label);
    GraphRect header = graph_code_rect(layout, graph_header_rect(node));
    return (GraphRect){graph_rect_right(header) - width - GRAPH_PADDING,
                       graph_rect_centre(header).y - GRAPH_TAG_HEIGHT / 2.0, width, GRAPH_TAG_HEIGHT};
}

GraphRect graph_badge_rect(const GraphLayout *layout, GraphRowId row, guint index)
{
    GraphRect code = graph_code_rect(layout, graph_row_rect(layout, row));
    return (GraphRect){graph_rect_right(code) - GRAPH_PADDING - (index + 1) * (BADGE_SIZE + 2),
                       graph_rect_centre(code).y - BADGE_SIZE / 2.0, BADGE_SIZE, BADGE_SIZE};
}

// The first exit has the outermost lane, so that exits do not cross.
double graph_exit_lane_offset(const GraphNode *node, GraphSide side, guint lane)
{
    return node->label_space[side] + (node->n_exit_lanes + 1 - lane) * GRAPH_LOOP_STEP;
}

double graph_loops_offset(const GraphNode *node, GraphSide side)
{
    return node->label_space[side] + node->n_exit_lanes * GRAPH_LOOP_STEP;
}

double graph_stubs_offset(const GraphNode *node, GraphSide side)
{
    return graph_loops_offset(node, side) + (node->n_loops > 0 ? (node->n_loops + 1) * GRAPH_LOOP_STEP : 0);
}

double graph_overhang(const GraphNode *node, GraphSide side)
{
    return graph_stubs_offset(node, side) + (side == GRAPH_RIGHT ? node->stub_space : 0);
}
