// Sizes each node, and says where its parts lie.
#include "core/graph/layout/layout-private.h"

#include <math.h>

enum {
    MIN_CODE_WIDTH = 150,
    MAX_MINOR_WIDTH = 200,
    NAME_INSET = 11,
    REGION_HEIGHT = 28,
    CHIP_HEIGHT = 18,
    BADGE_SIZE = 19
};

double graph_tag_width(const GraphLayout *layout, const char *text)
{
    return ceil(graph_text_max_width(layout->metrics, GRAPH_SMALL_FONT, text)) + 12;
}

static int by_root(gconstpointer a, gconstpointer b)
{
    return ((const ResultTracked *)a)->root - ((const ResultTracked *)b)->root;
}

GArray *graph_tracked_roots(const ResultStates *states, IrBlockId block, ResultSide side)
{
    GArray *tracked = result_states_table(states, JOURNAL_TOP_DOWN, block, side);
    g_autoptr(GArray) upward = result_states_table(states, JOURNAL_BOTTOM_UP, block, side);
    g_array_append_vals(tracked, upward->data, upward->len);
    g_array_sort(tracked, by_root);
    guint count = 0;
    for (guint i = 0; i < tracked->len; i++) {
        ResultTracked *each = &g_array_index(tracked, ResultTracked, i);
        if (count == 0 || by_root(each, &g_array_index(tracked, ResultTracked, count - 1)) != 0)
            g_array_index(tracked, ResultTracked, count++) = *each;
    }
    return g_array_set_size(tracked, count);
}

static guint count_side_lines(const ResultStates *states, IrBlockId block, ResultSide side)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        if (result_states_count(states, walk, block, side) >= GRAPH_MAX_SIDE_LINES)
            return GRAPH_MAX_SIDE_LINES;
    }
    g_autoptr(GArray) tracked = graph_tracked_roots(states, block, side);
    return MIN(tracked->len, GRAPH_MAX_SIDE_LINES);
}

// With one pointer to show, the terminator's line already has its states at the bottom.
static void reserve_side_lines(const GraphLayout *layout, GraphNode *node)
{
    bool several = result_states_roots(layout->states)->len > 1 && !layout->focused;
    for (ResultSide side = 0; several && side < RESULT_N_SIDES; side++)
        node->side_lines[side] = count_side_lines(layout->states, node->block, side);
    node->side_lines[RESULT_TOP] = MAX(node->side_lines[RESULT_TOP], 1);
}

static double row_width(const GraphLayout *layout, const GraphRow *row)
{
    const Result *result = layout->result;
    double width = graph_text_max_width(layout->metrics, GRAPH_CODE_FONT, row->text);
    if (row->varies && result_exists_at(result, row->instruction, result->end)) {
        g_autofree char *after = graph_print_line(layout, result->after, row->instruction);
        width = fmax(width, graph_text_max_width(layout->metrics, GRAPH_CODE_FONT, after));
    }
    if (row->minor)
        return GRAPH_GUTTER + fmin(width, MAX_MINOR_WIDTH) + 2 * GRAPH_PADDING;
    return GRAPH_GUTTER + width + (row->tag ? graph_tag_width(layout, row->tag) + 8 : 0) + GRAPH_BADGE_SPACE +
           GRAPH_PADDING;
}

static double header_width(const GraphLayout *layout, const GraphNode *node)
{
    return 2 * NAME_INSET + graph_text_max_width(layout->metrics, GRAPH_NAME_FONT, node->name) +
           (node->fold_label ? graph_tag_width(layout, node->fold_label) + (node->region ? 0 : GRAPH_BADGE_SPACE) : 0);
}

static double lanes_width(const GraphLayout *layout, const GraphNode *node)
{
    return layout->lanes && !node->region ? JOURNAL_N_WALKS * GRAPH_LANE_WIDTH + GRAPH_PADDING : 0;
}

static double rows_top(const GraphNode *node)
{
    return node->rect.y + GRAPH_HEADER_HEIGHT + GRAPH_PADDING + node->side_lines[RESULT_TOP] * GRAPH_SIDE_HEIGHT;
}

static void measure_block(const GraphLayout *layout, GraphNode *node)
{
    if (layout->lanes)
        reserve_side_lines(layout, node);
    double width = fmax(MIN_CODE_WIDTH, header_width(layout, node));
    GRAPH_FOR_ROWS (node, id)
        width = fmax(width, row_width(layout, graph_row(layout, id)));
    node->rect.width = 2 * ceil(width / 2) + lanes_width(layout, node);
    node->rect.height = rows_top(node) + node->n_rows * GRAPH_ROW_HEIGHT +
                        node->side_lines[RESULT_BOTTOM] * GRAPH_SIDE_HEIGHT + GRAPH_PADDING;
}

void graph_measure_nodes(GraphLayout *layout)
{
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        if (node->region)
            node->rect = (GraphRect){0, 0, 2 * ceil(header_width(layout, node) / 2), REGION_HEIGHT};
        else
            measure_block(layout, node);
    }
}

double graph_code_width(const GraphLayout *layout, const GraphNode *node)
{
    return node->rect.width - lanes_width(layout, node);
}

GraphRect graph_row_rect(const GraphLayout *layout, GraphRowId row)
{
    const GraphNode *node = graph_node(layout, graph_row(layout, row)->node);
    return (GraphRect){node->rect.x, rows_top(node) + (row - node->first_row) * GRAPH_ROW_HEIGHT, node->rect.width,
                       GRAPH_ROW_HEIGHT};
}

GraphRect graph_side_rect(const GraphNode *node, ResultSide side, guint line)
{
    double top = side == RESULT_TOP ? node->rect.y + GRAPH_HEADER_HEIGHT + GRAPH_PADDING
                                    : rows_top(node) + node->n_rows * GRAPH_ROW_HEIGHT;
    return (GraphRect){node->rect.x, top + line * GRAPH_SIDE_HEIGHT, node->rect.width, GRAPH_SIDE_HEIGHT};
}

GraphRect graph_chip_rect(GraphRect line, JournalWalk walk)
{
    return (GraphRect){graph_rect_right(line) - 2 - (JOURNAL_N_WALKS - walk) * GRAPH_LANE_WIDTH,
                       line.y + (line.height - CHIP_HEIGHT) / 2, GRAPH_LANE_WIDTH - GRAPH_PADDING, CHIP_HEIGHT};
}

GraphRect graph_fold_rect(const GraphLayout *layout, const GraphNode *node)
{
    double width = graph_tag_width(layout, node->fold_label);
    double height = node->region ? node->rect.height : GRAPH_HEADER_HEIGHT;
    return (GraphRect){node->rect.x + graph_code_width(layout, node) - width - 2 * GRAPH_PADDING,
                       node->rect.y + (height - GRAPH_TAG_HEIGHT) / 2, width, GRAPH_TAG_HEIGHT};
}

GraphRect graph_badge_rect(const GraphLayout *layout, GraphRowId row, guint index)
{
    const GraphNode *node = graph_node(layout, graph_row(layout, row)->node);
    return (GraphRect){node->rect.x + graph_code_width(layout, node) - GRAPH_PADDING - (index + 1) * (BADGE_SIZE + 2),
                       graph_rect_centre(graph_row_rect(layout, row)).y - BADGE_SIZE / 2.0, BADGE_SIZE, BADGE_SIZE};
}

double graph_loop_overhang(const GraphNode *node)
{
    return node->n_loops > 0 ? (node->n_loops + 1) * GRAPH_LOOP_STEP : 0;
}
