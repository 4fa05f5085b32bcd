// Draws the references held along a path as two step lines, one above the other.
#include "core/graph/scene/plot.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/curve.h"
#include "core/graph/render/display-list.h"

#include <math.h>

enum {
    LABEL_WIDTH = 74,
    TOP_PADDING = 8,
    TRACK_GAP = 18,
    LEVEL_HEIGHT = 20,
    MAX_TRACK_HEIGHT = 60,
    MAX_OTHER_STEPS = 4,
    NUMBERS_HEIGHT = 30,
    BADGE_RADIUS = 9
};

#define LABEL_FONT ((GraphFont){GRAPH_SANS, 12.5})
#define LEVEL_FONT ((GraphFont){GRAPH_SANS, 11.5})

typedef struct {
    GraphList *list;
    const ResultCounts *counts;
    GraphPoint origin;
    double width;
} Plot;

static int count_levels(const ResultCounts *counts)
{
    return MAX(counts->highest - counts->lowest, 1);
}

static double track_height(const ResultCounts *counts)
{
    return MIN(count_levels(counts) * LEVEL_HEIGHT, MAX_TRACK_HEIGHT);
}

double graph_plot_height(const ResultCounts *counts)
{
    return TOP_PADDING + 2 * track_height(counts) + TRACK_GAP + NUMBERS_HEIGHT;
}

static double column_step(const ResultCounts *counts, double width)
{
    return (width - LABEL_WIDTH) / MAX(counts->columns->len, 1);
}

static double column_x(const Plot *plot, guint index)
{
    return plot->origin.x + LABEL_WIDTH + (index + 0.5) * column_step(plot->counts, plot->width);
}

static double level_y(const Plot *plot, bool after, int level)
{
    double height = track_height(plot->counts);
    return plot->origin.y + TOP_PADDING + height + (after ? height + TRACK_GAP : 0) -
           (level - plot->counts->lowest) * height / count_levels(plot->counts);
}

static void draw_level(const Plot *plot, bool after, int level)
{
    g_autofree char *text = g_strdup_printf("%s%d", level > 0 ? "+" : level < 0 ? "−" : "", ABS(level));
    graph_list_text(plot->list, (GraphPoint){plot->origin.x + LABEL_WIDTH - 5, level_y(plot, after, level)},
                    GRAPH_ALIGN_END, LEVEL_FONT, GRAPH_COLOR_FAINT, text);
}

static GArray *trace_steps(const Plot *plot, bool after)
{
    GArray *curve = graph_curve_new((GraphPoint){plot->origin.x + LABEL_WIDTH, level_y(plot, after, 0)});
    for (guint i = 0; i < plot->counts->columns->len; i++) {
        const ResultCount *count = &g_array_index(plot->counts->columns, ResultCount, i);
        graph_curve_line(curve, (GraphPoint){column_x(plot, i), graph_curve_end(curve).y});
        graph_curve_line(curve,
                         (GraphPoint){column_x(plot, i), level_y(plot, after, after ? count->after : count->before)});
    }
    graph_curve_line(curve, (GraphPoint){plot->origin.x + plot->width, graph_curve_end(curve).y});
    return curve;
}

static void draw_track(const Plot *plot, bool after)
{
    const ResultCounts *counts = plot->counts;
    GraphPoint start = {plot->origin.x + LABEL_WIDTH, level_y(plot, after, 0)};
    GraphPoint end = {plot->origin.x + plot->width, start.y};
    g_autoptr(GArray) steps = trace_steps(plot, after);
    g_autoptr(GArray) area = g_array_copy(steps);
    graph_curve_line(area, end);
    graph_list_curve(plot->list, area, (GraphPen){.fill = after ? GRAPH_COLOR_ACCENT_FILL : GRAPH_COLOR_HEADER});
    graph_list_line(plot->list, start, end, (GraphPen){.stroke = GRAPH_COLOR_RULE, .width = 1});
    graph_list_curve(plot->list, steps,
                     (GraphPen){.stroke = after ? GRAPH_COLOR_ACCENT : GRAPH_COLOR_MUTED, .width = 2});

    double middle = level_y(plot, after, counts->lowest) - track_height(counts) / 2;
    graph_list_text(plot->list, (GraphPoint){plot->origin.x, middle}, GRAPH_ALIGN_START, LABEL_FONT,
                    after ? GRAPH_COLOR_ACCENT : GRAPH_COLOR_MUTED, after ? "after" : "before");
    draw_level(plot, after, counts->lowest);
    draw_level(plot, after, counts->lowest + count_levels(counts));
}

// Where columns are too close for every number, some are left out.
static void draw_numbers(const Plot *plot)
{
    double y = plot->origin.y + graph_plot_height(plot->counts) - BADGE_RADIUS - 4;
    double taken = -INFINITY;
    for (guint i = 0; i < plot->counts->columns->len; i++) {
        guint number = g_array_index(plot->counts->columns, ResultCount, i).evidence;
        double x = fmin(column_x(plot, i), plot->origin.x + plot->width - BADGE_RADIUS);
        if (number == 0 || x - BADGE_RADIUS < taken)
            continue;
        graph_list_line(plot->list, (GraphPoint){x, plot->origin.y + TOP_PADDING / 2.0}, (GraphPoint){x, y},
                        (GraphPen){.stroke = GRAPH_COLOR_BORDER, .width = 0.6});
        graph_list_badge(plot->list, (GraphPoint){x, y}, BADGE_RADIUS, number);
        taken = x + BADGE_RADIUS;
    }
}

void graph_plot_draw(GraphList *list, const ResultCounts *counts, double x, double y, double width)
{
    Plot plot = {list, counts, {x, y}, width};
    graph_list_open(list, &(GraphGroup){.classes = "plot"});
    draw_track(&plot, false);
    draw_track(&plot, true);
    draw_numbers(&plot);
    graph_list_close(list);
}

void graph_plot_paint(const ResultCounts *counts, GraphPainter *painter, cairo_t *cr, double width, GraphTheme theme)
{
    g_autoptr(GraphList) list = graph_list_new();
    graph_plot_draw(list, counts, 0, 0, width);
    graph_painter_paint(painter, cr, list, theme);
}

IrValueId graph_plot_hit(const ResultCounts *counts, double width, double x)
{
    double index = (x - LABEL_WIDTH) / column_step(counts, width);
    return index >= 0 && index < counts->columns->len
               ? g_array_index(counts->columns, ResultCount, (guint)index).instruction
               : IR_NO_VALUE;
}

char *graph_plot_name_other_steps(const Result *result, const ResultCounts *counts)
{
    const GArray *columns = counts->columns;
    GString *text = g_string_new(NULL);
    ResultCount held = {0};
    guint count = 0;
    for (guint i = 0; i < columns->len; held = g_array_index(columns, ResultCount, i++)) {
        const ResultCount *step = &g_array_index(columns, ResultCount, i);
        if (step->evidence != 0 || count++ >= MAX_OTHER_STEPS)
            continue;
        const IrValue *call = ir_value(result->union_cfg, step->instruction);
        bool is_new = step->before == held.before;
        bool rises = is_new ? step->after > held.after : step->before > held.before;
        g_autofree char *kind = call->runtime == IR_RUNTIME_NONE
                                    ? g_strdup("retainRV")
                                    : explain_callee(result->module, result->union_cfg, step->instruction);
        g_autofree char *block = explain_block_label(result, call->block);
        guint line = result_has_source_names(result) ? result->lines.of_value[step->instruction] : 0;
        g_autofree char *place = line ? g_strdup_printf("on line\u00a0%u", line) : g_strconcat("in ", block, NULL);
        g_string_append_printf(text, "%s%s\u00a0%s%s %s", count == 1 ? "Other steps: " : ", ", rises ? "+1" : "−1",
                               call->form == IR_FORM_LOADED ? "" : "new ", kind, place);
    }
    if (count > MAX_OTHER_STEPS)
        g_string_append_printf(text, ", and %u more", count - MAX_OTHER_STEPS);
    return g_string_free(text, count == 0);
}
