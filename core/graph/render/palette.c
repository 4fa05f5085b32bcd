// Looks colours up.
#include "core/graph/render/palette.h"

guint32 graph_color_rgb(GraphTheme theme, GraphColor color)
{
#define RGBS(name, ...) [GRAPH_COLOR_##name] = {__VA_ARGS__},
    static const guint32 rgbs[GRAPH_N_COLORS][GRAPH_N_THEMES] = {GRAPH_COLORS(RGBS)};
    return rgbs[color][theme];
}

double graph_line_weight(GraphTheme theme)
{
    return theme == GRAPH_THEME_LIGHT || theme == GRAPH_THEME_DARK ? 1 : 1.25;
}

GraphColor graph_state_color(JournalState state)
{
    static const GraphColor colors[JOURNAL_N_STATES] = {
        [JOURNAL_STATE_NONE] = GRAPH_COLOR_NONE_FILL,
        [JOURNAL_STATE_RETAIN] = GRAPH_COLOR_RETAIN,
        [JOURNAL_STATE_CAN_RELEASE] = GRAPH_COLOR_CAN_RELEASE,
        [JOURNAL_STATE_USE] = GRAPH_COLOR_USE,
        [JOURNAL_STATE_STOP] = GRAPH_COLOR_STOP,
        [JOURNAL_STATE_MOVABLE_RELEASE] = GRAPH_COLOR_MOVABLE,
    };
    return colors[state];
}

GraphColor graph_ribbon_color(JournalState state)
{
    static const GraphColor colors[JOURNAL_N_STATES] = {
        [JOURNAL_STATE_NONE] = GRAPH_COLOR_RULE,
        [JOURNAL_STATE_RETAIN] = GRAPH_COLOR_RETAIN_RIBBON,
        [JOURNAL_STATE_CAN_RELEASE] = GRAPH_COLOR_CAN_RELEASE_RIBBON,
        [JOURNAL_STATE_USE] = GRAPH_COLOR_USE_RIBBON,
        [JOURNAL_STATE_STOP] = GRAPH_COLOR_STOP_RIBBON,
        [JOURNAL_STATE_MOVABLE_RELEASE] = GRAPH_COLOR_MOVABLE_RIBBON,
    };
    return colors[state];
}

GraphColor graph_fate_color(ResultFate fate)
{
    static const GraphColor colors[RESULT_N_FATES] = {
        [RESULT_KEPT] = GRAPH_COLOR_PAIRED,
        [RESULT_MOVED] = GRAPH_COLOR_MOVE_FILL,
        [RESULT_REMOVED] = GRAPH_COLOR_REMOVED_FILL,
        [RESULT_REWRITTEN] = GRAPH_COLOR_ACCENT_FILL,
    };
    return colors[fate];
}
