// Lays a machine out in ranks, in the direction of its walk: None, the open states by their distance from it in one
// frame, and the two ways in which any of those can end.
#include "core/graph/machine.h"

#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum {
    TITLE_HEIGHT = 30,
    STATE_HEIGHT = 26,
    FRAME_INSET = 9,
    RIBBON_SPACE = 13,
    POINT_SPACE = 9,
    KEY_COLUMN_WIDTH = 300,
    KEY_INDENT = 62,
    KEY_LINE_HEIGHT = 15,
    KEY_GAP = 5,
};

#define STATE_FONT ((GraphFont){GRAPH_SANS_BOLD, 13.5})
#define INPUT_FONT ((GraphFont){GRAPH_SANS, GRAPH_MACHINE_MIN_TEXT})
#define KEY_FONT ((GraphFont){GRAPH_SANS, 11.5})

typedef struct {
    GraphList *list;
    const GraphMetrics *metrics;
    JournalWalk walk;
    GraphMachineMark mark;
    GraphRect body;
    guint n_ranks;
    int ranks[JOURNAL_N_STATES]; // -1 for a state of the other walk
    GraphRect states[JOURNAL_N_STATES];
    GraphRect frame;
} Diagram;

const char *graph_input_label(JournalInput input)
{
    static const char *const labels[JOURNAL_N_INPUTS] = {
        [JOURNAL_ON_RETAIN] = "retain",
        [JOURNAL_ON_RELEASE] = "release",
        [JOURNAL_ON_IMPRECISE_RELEASE] = "imprecise release",
        [JOURNAL_ON_PRECISE_RELEASE] = "precise release",
        [JOURNAL_ON_DECREMENT] = "may release",
        [JOURNAL_ON_USE] = "use",
        [JOURNAL_ON_HANDSHAKE] = "retainRV",
        [JOURNAL_ON_CONFLICT] = "conflict",
    };
    return labels[input];
}

static ResultCell target_of(const JournalTransition *transition)
{
    return (ResultCell){.state = transition->to,
                        .kind = transition->kind == JOURNAL_CLOSE  ? RESULT_CELL_PAIRED
                                : transition->kind == JOURNAL_LOSE ? RESULT_CELL_LOST
                                                                   : RESULT_CELL_CHANGED};
}

const char *graph_transition_target(const JournalTransition *transition)
{
    return result_cell_label(target_of(transition));
}

// The table lists a state's way in before its ways out.
static void rank_states(Diagram *diagram)
{
    for (JournalState state = 0; state < JOURNAL_N_STATES; state++)
        diagram->ranks[state] = state == JOURNAL_STATE_NONE ? 0 : -1;
    for (guint i = 0; i < journal_n_transitions(); i++) {
        const JournalTransition *transition = journal_nth_transition(i);
        if (transition->walk == diagram->walk && diagram->ranks[transition->to] < 0) {
            diagram->ranks[transition->to] = diagram->ranks[transition->from] + 1;
            diagram->n_ranks = MAX(diagram->n_ranks, (guint)diagram->ranks[transition->to] + 2);
        }
    }
}

// `across` runs from 0 at the left to 1 at the right.
static GraphRect place(const Diagram *diagram, int rank, double across, const char *name, bool has_ribbon)
{
    GraphRect room = graph_rect_grow(diagram->body, -2 * FRAME_INSET, 0);
    double width = ceil(fmax(graph_text_width(diagram->metrics, STATE_FONT, name) + 22,
                             graph_text_max_width(diagram->metrics, STATE_FONT, name) + 12)) +
                   (has_ribbon ? RIBBON_SPACE : 0);
    double along = rank / (diagram->n_ranks - 1.0);
    along = diagram->walk == JOURNAL_TOP_DOWN ? along : 1 - along;
    return (GraphRect){room.x + (room.width - width) * across, round(room.y + (room.height - STATE_HEIGHT) * along),
                       width, STATE_HEIGHT};
}

static void place_states(Diagram *diagram)
{
    for (JournalState state = 0; state < JOURNAL_N_STATES; state++) {
        guint count = 0;
        guint index = 0;
        for (JournalState other = 0; other < JOURNAL_N_STATES; other++) {
            count += diagram->ranks[other] == diagram->ranks[state];
            index += diagram->ranks[other] == diagram->ranks[state] && other > state;
        }
        diagram->states[state] = place(diagram, diagram->ranks[state], count > 1 ? index / (count - 1.0) : 0.5,
                                       journal_state_name(state), state != JOURNAL_STATE_NONE);
        if (diagram->ranks[state] > 0)
            diagram->frame = graph_rect_union(diagram->frame, diagram->states[state]);
    }
    diagram->frame = (GraphRect){diagram->body.x + FRAME_INSET, diagram->frame.y - FRAME_INSET,
                                 diagram->body.width - 2 * FRAME_INSET, diagram->frame.height + 2 * FRAME_INSET};
}

static GraphRect target_rect(const Diagram *diagram, const JournalTransition *transition)
{
    if (transition->to != JOURNAL_STATE_NONE)
        return diagram->states[transition->to];
    return place(diagram, (int)diagram->n_ranks - 1, transition->kind == JOURNAL_CLOSE ? 0.12 : 0.7,
                 graph_transition_target(transition), false);
}

static void draw_state(const Diagram *diagram, GraphRect rect, ResultCell cell)
{
    ResultCell marked = {.kind = MAX(diagram->mark.kind, RESULT_CELL_SAME), .state = diagram->mark.state};
    bool lit = diagram->mark.lit && g_str_equal(result_cell_label(marked), result_cell_label(cell));
    graph_list_open(diagram->list, &(GraphGroup){.classes = lit ? "state current" : "state"});
    if (lit)
        graph_list_box(diagram->list, graph_rect_grow(rect, 4, 4), 11, GRAPH_CURRENT_PEN);
    graph_list_box(diagram->list, rect, 7,
                   (GraphPen){.fill = graph_cell_color(cell), .stroke = GRAPH_COLOR_BORDER, .width = 0.8});
    GraphPoint centre = graph_rect_centre(rect);
    if (cell.state != JOURNAL_STATE_NONE) {
        graph_draw_ribbon(diagram->list, (GraphRect){rect.x + 9, rect.y + 4, GRAPH_RIBBON_WIDTH, rect.height - 8},
                          cell.state);
        centre.x += RIBBON_SPACE / 2.0;
    }
    graph_list_text(diagram->list, centre, GRAPH_ALIGN_MIDDLE, STATE_FONT,
                    cell.kind == RESULT_CELL_LOST ? GRAPH_COLOR_REMOVED : GRAPH_COLOR_TEXT, result_cell_label(cell));
    graph_list_close(diagram->list);
}

static void draw_input(const Diagram *diagram, const JournalTransition *transition, GraphPoint at, GraphAlign align,
                       bool lit)
{
    const char *label = graph_input_label(transition->input);
    GraphFont font = {lit ? GRAPH_SANS_BOLD : GRAPH_SANS, INPUT_FONT.size};
    double width = graph_text_max_width(diagram->metrics, font, label);
    at.x -= (width + (transition->makes_point ? POINT_SPACE : 0)) * align / 2;
    at.x = fmin(at.x, graph_rect_right(diagram->body) - width - POINT_SPACE);
    graph_list_text(diagram->list, at, GRAPH_ALIGN_START, font, lit ? GRAPH_COLOR_CURRENT : GRAPH_COLOR_MUTED, label);
    if (transition->makes_point)
        graph_draw_insertion(diagram->list, (GraphRect){at.x + width + 1, at.y, 0, 0}, JOURNAL_TOP_DOWN, false);
}

static void draw_transition(const Diagram *diagram, const JournalTransition *transition)
{
    bool lit = diagram->mark.lit && diagram->mark.transition == transition;
    bool from_any = transition->from == JOURNAL_ANY_OPEN_STATE;
    GraphRect from = from_any ? diagram->frame : diagram->states[transition->from];
    GraphRect to = target_rect(diagram, transition);
    GraphPoint start = graph_rect_centre(from);
    GraphPoint end = graph_rect_centre(to);
    GraphPoint label;
    GraphAlign align = GRAPH_ALIGN_MIDDLE;
    if (start.y == end.y) {
        start.x = graph_rect_right(from);
        end.x = to.x - GRAPH_ARROW_LENGTH;
        label = (GraphPoint){(start.x + to.x) / 2, start.y - 12};
    } else {
        // Arrows that share an end stand a little apart there, and a label keeps to the outside of its arrow.
        double forward = end.y > start.y ? 1 : -1;
        double lean = from_any ? 0 : end.x - start.x;
        start = (GraphPoint){from_any ? end.x : start.x + lean * 0.12, start.y + forward * from.height / 2};
        end = (GraphPoint){end.x - lean * 0.12, end.y - forward * to.height / 2};
        double length = hypot(end.x - start.x, end.y - start.y);
        double along = transition->kind == JOURNAL_OPEN ? 0.36 : 0.5;
        label = (GraphPoint){start.x + (end.x - start.x) * along, start.y + (end.y - start.y) * along};
        bool left = fabs(lean) > 1 && label.x < graph_rect_centre(diagram->body).x;
        label.x += (left ? -1 : 1) * (fabs(lean) > 1 ? 17 : 9);
        align = left ? GRAPH_ALIGN_END : GRAPH_ALIGN_START;
        end = (GraphPoint){end.x - (end.x - start.x) * GRAPH_ARROW_LENGTH / length,
                           end.y - (end.y - start.y) * GRAPH_ARROW_LENGTH / length};
    }
    g_autoptr(GArray) curve = graph_curve_new(start);
    graph_curve_line(curve, end);
    graph_list_open(diagram->list, &(GraphGroup){.classes = lit ? "transition current" : "transition"});
    graph_list_arrow(diagram->list, curve,
                     (GraphPen){.stroke = lit ? GRAPH_COLOR_CURRENT : GRAPH_COLOR_EDGE, .width = lit ? 3.4 : 1.4});
    draw_input(diagram, transition, label, align, lit);
    graph_list_close(diagram->list);
}

void graph_machine_draw(GraphList *list, const GraphMetrics *metrics, GraphPoint at, JournalWalk walk,
                        const GraphMachineMark *mark)
{
    bool down = walk == JOURNAL_TOP_DOWN;
    Diagram diagram = {
        list, metrics, walk, *mark,
        .body = {at.x, at.y + TITLE_HEIGHT, GRAPH_MACHINE_WIDTH, GRAPH_MACHINE_HEIGHT - TITLE_HEIGHT - 6}};
    diagram.mark.lit &= mark->walk == walk;
    rank_states(&diagram);
    place_states(&diagram);
    graph_list_open(list, &(GraphGroup){.id = down ? "machine-top-down" : "machine-bottom-up", .classes = "machine"});
    graph_list_text(list, (GraphPoint){graph_rect_centre(diagram.body).x, at.y + 11}, GRAPH_ALIGN_MIDDLE, STATE_FONT,
                    GRAPH_COLOR_TEXT,
                    down ? "↓ top-down: how far a retain can sink" : "↑ bottom-up: how far a release can rise");
    graph_list_box(list, diagram.frame, 10, (GraphPen){.stroke = GRAPH_COLOR_BORDER, .width = 1, .dashed = true});
    for (JournalState state = 0; state < JOURNAL_N_STATES; state++) {
        if (diagram.ranks[state] >= 0)
            draw_state(&diagram, diagram.states[state], (ResultCell){.kind = RESULT_CELL_SAME, .state = state});
    }
    for (guint i = 0; i < journal_n_transitions(); i++) {
        const JournalTransition *transition = journal_nth_transition(i);
        if (transition->walk != walk)
            continue;
        if (transition->to == JOURNAL_STATE_NONE)
            draw_state(&diagram, target_rect(&diagram, transition), target_of(transition));
        draw_transition(&diagram, transition);
    }
    graph_list_close(list);
}

static const struct {
    const char *sign; // NULL for an insertion point
    const char *meaning;
} KEY[] = {
    {"paired",
     "From any state in the frame, the walk reaches the other call of the pair. It records both and returns to None."},
    {"lost",
     "The walk gives up and returns to None: paths disagree, or a nested call, a pool's pop or a retainRV intervenes."},
    {"retainRV", "Takes the result of a call that uses the object, so the release cannot rise between the two."},
    {NULL, "Sets an insertion point: the furthest that the call can move."},
    {"*", "KnownSafe: an outer reference keeps the object alive."},
    {"†", "A hazard keeps the calls from moving."},
};

double graph_machine_draw_key(GraphList *list, const GraphMetrics *metrics, GraphPoint at, double width)
{
    guint n_columns = width >= 2 * KEY_COLUMN_WIDTH ? 2 : 1;
    double column = width / n_columns;
    double top = at.y;
    double bottom = top;
    graph_list_open(list, &(GraphGroup){.id = "machine-key", .classes = "legend"});
    for (guint i = 0; i < G_N_ELEMENTS(KEY); i++) {
        top = i % n_columns == 0 ? bottom : top;
        GraphPoint sign = {at.x + column * (i % n_columns) + KEY_INDENT - 8, top + KEY_LINE_HEIGHT / 2.0};
        if (KEY[i].sign)
            graph_list_text(list, sign, GRAPH_ALIGN_END, GRAPH_STATE_FONT, GRAPH_COLOR_TEXT, KEY[i].sign);
        else
            graph_draw_insertion(list, (GraphRect){sign.x - 8, sign.y, 0, 0}, JOURNAL_TOP_DOWN, false);
        g_auto(GStrv) lines = graph_text_wrap(metrics, KEY_FONT, KEY[i].meaning, column - KEY_INDENT);
        for (guint line = 0; lines[line]; line++)
            graph_list_text(list, (GraphPoint){sign.x + 8, sign.y + line * KEY_LINE_HEIGHT}, GRAPH_ALIGN_START,
                            KEY_FONT, GRAPH_COLOR_MUTED, lines[line]);
        bottom = fmax(bottom, top + g_strv_length(lines) * KEY_LINE_HEIGHT + KEY_GAP);
    }
    graph_list_close(list);
    return bottom - at.y;
}

static void describe_transition(GString *text, const JournalTransition *transition)
{
    g_string_append_printf(text, "%s to %s on %s. ",
                           transition->from == JOURNAL_ANY_OPEN_STATE ? "Any open state"
                                                                      : journal_state_name(transition->from),
                           graph_transition_target(transition), graph_input_label(transition->input));
}

char *graph_machine_describe(JournalWalk walk, const GraphMachineMark *mark)
{
    GString *text = g_string_new(NULL);
    if (mark->lit && mark->walk == walk && mark->transition)
        describe_transition(g_string_append(text, "Now: "), mark->transition);
    else if (mark->lit && mark->walk == walk)
        g_string_printf(
            text, "Now: %s. ",
            result_cell_label((ResultCell){.kind = MAX(mark->kind, RESULT_CELL_SAME), .state = mark->state}));
    g_string_append(text, walk == JOURNAL_TOP_DOWN ? "Top-down: " : "Bottom-up: ");
    for (guint i = 0; i < journal_n_transitions(); i++) {
        if (journal_nth_transition(i)->walk == walk)
            describe_transition(text, journal_nth_transition(i));
    }
    return g_strchomp(g_string_free(text, FALSE));
}
