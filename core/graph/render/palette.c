// Looks colours up.
#include "core/graph/render/palette.h"

guint32 graph_colour(GraphTheme theme, GraphInk ink)
{
#define COLOURS(name, ...) [GRAPH_INK_##name] = {__VA_ARGS__},
    static const guint32 colours[GRAPH_N_INKS][GRAPH_N_THEMES] = {GRAPH_INKS(COLOURS)};
    return colours[ink][theme];
}

double graph_line_weight(GraphTheme theme)
{
    return theme == GRAPH_THEME_LIGHT || theme == GRAPH_THEME_DARK ? 1 : 1.25;
}

GraphInk graph_state_ink(JournalState state)
{
    static const GraphInk inks[JOURNAL_N_STATES] = {
        [JOURNAL_STATE_NONE] = GRAPH_INK_NONE_WASH,
        [JOURNAL_STATE_RETAIN] = GRAPH_INK_RETAIN,
        [JOURNAL_STATE_CAN_RELEASE] = GRAPH_INK_CAN_RELEASE,
        [JOURNAL_STATE_USE] = GRAPH_INK_USE,
        [JOURNAL_STATE_STOP] = GRAPH_INK_STOP,
        [JOURNAL_STATE_MOVABLE_RELEASE] = GRAPH_INK_MOVABLE,
    };
    return inks[state];
}

GraphInk graph_fate_ink(ExplainFate fate)
{
    static const GraphInk inks[EXPLAIN_N_FATES] = {
        [EXPLAIN_KEPT] = GRAPH_INK_PAIRED,
        [EXPLAIN_MOVED] = GRAPH_INK_MOVE_WASH,
        [EXPLAIN_REMOVED] = GRAPH_INK_REMOVED_WASH,
        [EXPLAIN_REWRITTEN] = GRAPH_INK_ACCENT_WASH,
    };
    return inks[fate];
}
