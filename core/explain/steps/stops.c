// Lists a run's positions, and says where the optimizer is at each.
#include "core/explain/steps/stops.h"

#include "core/arc/analysis/identity.h"
#include "core/result/walk-steps.h"

// Redirecting a call's uses just before erasing it is one step to a reader.
static bool is_prelude(const Journal *journal, JournalStep step)
{
    if (step + 1 == journal_end(journal))
        return false;
    const JournalEvent *next = journal_event(journal, step + 1);
    return next->kind == JOURNAL_EDIT && next->edit.edit.kind == IR_EDIT_ERASE &&
           next->edit.edit.target == journal_event(journal, step)->edit.edit.target;
}

static bool is_worth_a_stop(const Journal *journal, JournalStep step)
{
    const JournalEvent *event = journal_event(journal, step);
    if (event->kind == JOURNAL_DECISION)
        return event->decision.reason != REASON_CALL_MARKS && event->decision.reason != REASON_IMPLIED_CALL;
    if (event->kind != JOURNAL_EDIT)
        return event->kind == JOURNAL_PHASE_START || event->kind == JOURNAL_SET;
    IrEditKind kind = event->edit.edit.kind;
    if (kind == IR_EDIT_REPLACE_USES)
        return !is_prelude(journal, step);
    return kind != IR_EDIT_DECLARE && kind != IR_EDIT_ADD_UNDEF && kind != IR_EDIT_SET_TAIL &&
           kind != IR_EDIT_SET_NOUNWIND;
}

static void add_event(const Journal *journal, GArray *stops, JournalStep stage, JournalStep step)
{
    const JournalEvent *event = journal_event(journal, step);
    ExplainStop stop = {{.moment = RESULT_AT_DECISION, .step = step + 1}, stage, step, step};
    if (event->kind == JOURNAL_PHASE_START)
        stop.position.moment = RESULT_AT_STAGE;
    if (event->kind == JOURNAL_EDIT) {
        stop.position.moment = RESULT_AT_EDIT;
        stop.cause = event->edit.decision;
    }
    g_array_append_val(stops, stop);
}

static JournalStep add_visit(const Result *result, GArray *stops, JournalStep stage, JournalStep visit)
{
    JournalWalk walk = result_walk_of(journal_event(result->journal, stage)->stage.phase);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(ResultWalkStep));
    JournalStep end = result_retrace_visit(result, walk, visit, moves);
    for (guint i = 0; i < moves->len; i++) {
        const ResultWalkStep *move = &g_array_index(moves, ResultWalkStep, i);
        ExplainStop stop = {move->position, stage, visit, move->first};
        if (move->position.moment != RESULT_AT_LEAVING || move->first < move->position.step)
            g_array_append_val(stops, stop);
    }
    return end;
}

// Extends the last position over an event without one of its own, so that a phase ends with all of its edits made.
static void absorb(GArray *stops, JournalStep step)
{
    ExplainStop *last = &g_array_index(stops, ExplainStop, stops->len - 1);
    if (last->position.moment == RESULT_AT_DECISION || last->position.moment == RESULT_AT_EDIT)
        last->position.step = step + 1;
}

GArray *explain_stops(const Result *result)
{
    const Journal *journal = result->journal;
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(ExplainStop));
    ExplainStop bound = {RESULT_INPUT, JOURNAL_NO_STEP, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    g_array_append_val(stops, bound);

    JournalStep stage = JOURNAL_NO_STEP;
    for (JournalStep step = result->start; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START)
            stage = step;
        if (event->kind == JOURNAL_VISIT)
            step = add_visit(result, stops, stage, step) - 1;
        else if (is_worth_a_stop(journal, step))
            add_event(journal, stops, stage, step);
        else if (event->kind != JOURNAL_EDIT || event->edit.edit.kind != IR_EDIT_REPLACE_USES)
            absorb(stops, step);
    }
    bound.position = RESULT_OUTPUT;
    return g_array_append_val(stops, bound);
}

guint explain_stops_after(const GArray *stops, JournalStep event)
{
    guint low = 1;
    for (guint high = stops->len - 1; low < high;) {
        guint middle = low + ((high - low) / 2);
        if (explain_stop(stops, middle)->position.step <= event)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint explain_stops_find(const Result *result, const GArray *stops, ResultPosition position)
{
    if (position.moment == RESULT_AT_INPUT || position.moment == RESULT_AT_OUTPUT)
        return position.moment == RESULT_AT_INPUT ? 0 : stops->len - 1;

    JournalStep step = result_position_step(result, position);
    guint last = explain_stops_after(stops, step) - 1;
    for (guint i = last; i > 0 && explain_stop(stops, i)->position.step == step; i--)
        if (result_position_equal(explain_stop(stops, i)->position, position))
            return i;
    return last;
}

JournalStep explain_stop_change(const Result *result, const ExplainStop *stop, IrValueId root)
{
    static const guint weights[] = {
        [JOURNAL_LOSE] = 7, [JOURNAL_CLOSE] = 6, [JOURNAL_OPEN] = 5,  [JOURNAL_ADVANCE] = 4,
        [JOURNAL_MISS] = 3, [JOURNAL_FLAG] = 2,  [JOURNAL_MERGE] = 1,
    };
    JournalStep best = JOURNAL_NO_STEP;
    guint heaviest = 0;
    for (JournalStep step = stop->first; explain_stop_is_move(stop) && step < stop->position.step; step++) {
        const JournalChange *change = &journal_event(result->journal, step)->change;
        if ((root == IR_NO_VALUE || change->root == root) && weights[change->kind] >= heaviest) {
            best = step;
            heaviest = weights[change->kind];
        }
    }
    return best;
}

static IrEdgeId edge_of_change(const IrFunction *union_cfg, JournalWalk walk, const JournalChange *change)
{
    // Bottom-up, an invoke acts on the edge from its own block.
    if (change->at != IR_NO_VALUE && change->place == JOURNAL_LEAVING && walk == JOURNAL_BOTTOM_UP)
        return ir_edge_between(union_cfg, ir_value(union_cfg, change->at)->block, change->block);
    if (change->neighbour == IR_NO_BLOCK)
        return IR_NO_EDGE;
    if (walk == JOURNAL_TOP_DOWN && change->place == JOURNAL_ENTERING)
        return ir_edge_between(union_cfg, change->neighbour, change->block);
    return ir_edge_between(union_cfg, change->block, change->neighbour);
}

static void spot_move(const Result *result, const ExplainStop *stop, ExplainSpot *spot)
{
    const Journal *journal = result->journal;
    spot->block = journal_event(journal, stop->cause)->visit.block;
    if (stop->position.moment == RESULT_AT_INSTRUCTION)
        spot->instruction = stop->position.instruction;
    JournalStep step = explain_stop_change(result, stop, spot->root);
    if (step == JOURNAL_NO_STEP)
        return;
    spot->root = journal_event(journal, step)->change.root;
    spot->edge = edge_of_change(result->union_cfg, spot->walk, &journal_event(journal, step)->change);
}

static IrValueId root_of_call(const IrFunction *union_cfg, IrValueId call)
{
    if (call == IR_NO_VALUE)
        return IR_NO_VALUE;
    const IrValue *value = ir_value(union_cfg, call);
    return value->runtime != IR_RUNTIME_NONE && value->n_arguments > 0 ? arc_argument_root(union_cfg, call)
                                                                       : arc_root(union_cfg, call);
}

static void spot_event(const Result *result, const ExplainStop *stop, ExplainSpot *spot)
{
    const Journal *journal = result->journal;
    const JournalEvent *cause = stop->cause == JOURNAL_NO_STEP ? NULL : journal_event(journal, stop->cause);
    if (cause && cause->kind == JOURNAL_SET) {
        spot->root = cause->set.root;
        spot->instruction = journal_list(journal, cause->set.retains, 0);
    } else if (cause && cause->kind == JOURNAL_DECISION) {
        spot->root = root_of_call(result->union_cfg, cause->decision.call);
        spot->instruction = cause->decision.call;
    }
    if (stop->position.moment == RESULT_AT_EDIT)
        spot->instruction = journal_event(journal, stop->first)->edit.edit.target;
    if (spot->instruction != IR_NO_VALUE)
        spot->block = ir_value(result->union_cfg, spot->instruction)->block;
}

ExplainSpot explain_stop_spot(const Result *result, const ExplainStop *stop, IrValueId root)
{
    ExplainSpot spot = {.block = IR_NO_BLOCK, .instruction = IR_NO_VALUE, .edge = IR_NO_EDGE, .root = root};
    if (stop->stage != JOURNAL_NO_STEP) {
        const JournalPhaseStart *stage = &journal_event(result->journal, stop->stage)->stage;
        spot.walking = result_is_walk(stage->phase);
        spot.walk = result_walk_of(stage->phase);
        spot.round = spot.walking || stage->phase == JOURNAL_PHASE_PLACEMENT ? stage->round : 0;
    }
    if (explain_stop_is_move(stop))
        spot_move(result, stop, &spot);
    else
        spot_event(result, stop, &spot);
    return spot;
}
