// Sorts a run's stops into stages, and moves among them.
#include "core/explain/steps/timeline.h"

#include "core/explain/steps/caption.h"

struct ExplainTimeline {
    Result *result;
    IrValueId root;
    GArray *stops;
    GArray *stages;     // ExplainStage
    GArray *stage_ends; // guint: each stage's last stop
    GArray *shown;      // guint: the stops that the cursor visits
};

static guint nth(const GArray *indices, guint index)
{
    return g_array_index(indices, guint, index);
}

// How many of some rising indices are below `limit`.
static guint count_below(const GArray *indices, guint limit)
{
    guint low = 0;
    for (guint high = indices->len; low < high;) {
        guint middle = low + ((high - low) / 2);
        if (nth(indices, middle) < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Refusals and the coming and going of implied calls do not count as doing something.
static bool does_something(const Result *result, const ExplainStop *stop)
{
    if (explain_stop_is_move(stop) || stop->stage == JOURNAL_NO_STEP)
        return stop->position.moment != RESULT_AT_DECISION;
    const JournalEvent *event = journal_event(result->journal, stop->first);
    if (event->kind == JOURNAL_EDIT)
        return !(ir_value(result->union_cfg, event->edit.edit.target)->flags & IR_IMPLIED);
    return event->kind == JOURNAL_SET;
}

static bool concerns_root(const ExplainTimeline *timeline, const ExplainStop *stop)
{
    if (timeline->root == IR_NO_VALUE)
        return true;
    if (explain_stop_is_move(stop))
        return explain_stop_change(timeline->result, stop, timeline->root) != JOURNAL_NO_STEP;
    return explain_stop_spot(timeline->result, stop, timeline->root).root == timeline->root;
}

static void clear_stage(gpointer data)
{
    ExplainStage *stage = data;
    g_free(stage->label);
    g_free(stage->title);
}

static void add_stage(ExplainTimeline *timeline, guint first, guint last)
{
    const ExplainStop *opening = explain_stop(timeline->stops, first);
    ExplainStage stage = {
        .label = explain_stage_label(timeline->result, opening),
        .title = explain_stage_title(timeline->result, opening),
        .round = explain_stop_spot(timeline->result, opening, IR_NO_VALUE).round,
        .first = opening->position,
        .last = explain_stop(timeline->stops, last)->position,
    };
    g_array_append_val(timeline->stages, stage);
    g_array_append_val(timeline->stage_ends, last);
    for (guint i = first; i <= last; i++)
        if (concerns_root(timeline, explain_stop(timeline->stops, i)))
            g_array_append_val(timeline->shown, i);
}

static void add_stages(ExplainTimeline *timeline)
{
    const GArray *stops = timeline->stops;
    guint first = 0;
    bool is_idle = true;
    for (guint i = 0; i < stops->len; i++) {
        const ExplainStop *stop = explain_stop(stops, i);
        is_idle = is_idle && !does_something(timeline->result, stop);
        if (stop->stage != JOURNAL_NO_STEP && explain_stop(stops, i + 1)->stage == stop->stage)
            continue;
        if (!is_idle)
            add_stage(timeline, first, i);
        first = i + 1;
        is_idle = true;
    }
}

ExplainTimeline *explain_timeline_new(Result *result, IrValueId root)
{
    ExplainTimeline *timeline = g_new(ExplainTimeline, 1);
    timeline->result = result_ref(result);
    timeline->root = root;
    timeline->stops = explain_stops(result);
    timeline->stages = g_array_new(FALSE, FALSE, sizeof(ExplainStage));
    timeline->stage_ends = g_array_new(FALSE, FALSE, sizeof(guint));
    timeline->shown = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_set_clear_func(timeline->stages, clear_stage);
    add_stages(timeline);
    return timeline;
}

void explain_timeline_free(ExplainTimeline *timeline)
{
    g_array_unref(timeline->shown);
    g_array_unref(timeline->stage_ends);
    g_array_unref(timeline->stages);
    g_array_unref(timeline->stops);
    result_unref(timeline->result);
    g_free(timeline);
}

guint explain_timeline_n_stages(const ExplainTimeline *timeline)
{
    return timeline->stages->len;
}

const ExplainStage *explain_timeline_stage(const ExplainTimeline *timeline, guint index)
{
    return &g_array_index(timeline->stages, ExplainStage, index);
}

guint explain_timeline_length(const ExplainTimeline *timeline)
{
    return timeline->shown->len;
}

static const ExplainStop *shown_stop(const ExplainTimeline *timeline, guint index)
{
    return explain_stop(timeline->stops, nth(timeline->shown, index));
}

ResultPosition explain_timeline_nth(const ExplainTimeline *timeline, guint index)
{
    return shown_stop(timeline, index)->position;
}

static guint find_stop(const ExplainTimeline *timeline, ResultPosition position)
{
    return explain_stops_find(timeline->result, timeline->stops, position);
}

guint explain_timeline_seek(const ExplainTimeline *timeline, ResultPosition position)
{
    return count_below(timeline->shown, find_stop(timeline, position) + 1) - 1;
}

// A stride by block ends on the last stop of a block's visit, or of a decision and the edits that follow it.
static bool ends_stride(const ExplainTimeline *timeline, guint index, ExplainStride stride)
{
    if (stride != EXPLAIN_BY_BLOCK || index == 0 || index == timeline->shown->len - 1)
        return true;
    return shown_stop(timeline, index)->cause != shown_stop(timeline, index + 1)->cause;
}

static const GArray *landings(const ExplainTimeline *timeline, ExplainStride stride)
{
    return stride == EXPLAIN_BY_PHASE ? timeline->stage_ends : timeline->shown;
}

bool explain_timeline_forward(const ExplainTimeline *timeline, ResultPosition *position, ExplainStride stride)
{
    const GArray *indices = landings(timeline, stride);
    guint index = count_below(indices, find_stop(timeline, *position) + 1);
    if (index == indices->len)
        return false;
    while (!ends_stride(timeline, index, stride))
        index++;
    *position = explain_stop(timeline->stops, nth(indices, index))->position;
    return true;
}

bool explain_timeline_back(const ExplainTimeline *timeline, ResultPosition *position, ExplainStride stride)
{
    const GArray *indices = landings(timeline, stride);
    guint index = count_below(indices, find_stop(timeline, *position));
    if (index == 0)
        return false;
    do
        index--;
    while (!ends_stride(timeline, index, stride));
    *position = explain_stop(timeline->stops, nth(indices, index))->position;
    return true;
}

ExplainSpot explain_timeline_spot(const ExplainTimeline *timeline, ResultPosition position)
{
    guint index = find_stop(timeline, position);
    const ExplainStop *stop = explain_stop(timeline->stops, index);
    ExplainSpot spot = explain_stop_spot(timeline->result, stop, timeline->root);
    spot.stage = count_below(timeline->stage_ends, index);
    // A stop of a skipped phase belongs with the stage before it.
    guint end = nth(timeline->stage_ends, spot.stage);
    if (end != index && explain_stop(timeline->stops, end)->stage != stop->stage)
        spot.stage--;
    return spot;
}

char *explain_timeline_caption(const ExplainTimeline *timeline, ResultPosition position)
{
    const Result *result = timeline->result;
    const ExplainStop *stop = explain_stop(timeline->stops, find_stop(timeline, position));
    g_autoptr(IrFunction) function = journal_replay(result->journal, result->input, stop->first);
    return explain_caption(result, function, stop, timeline->root);
}

GStrv explain_timeline_captions(const ExplainTimeline *timeline, const GArray *indices)
{
    const Result *result = timeline->result;
    GStrv captions = g_new0(char *, indices->len + 1);
    g_autoptr(IrFunction) function = ir_function_copy(result->input);
    JournalStep reached = 0;
    for (guint i = 0; i < indices->len; i++) {
        const ExplainStop *stop = shown_stop(timeline, nth(indices, i));
        journal_apply(result->journal, function, reached, stop->first);
        reached = MAX(reached, stop->first);
        captions[i] = explain_caption(result, function, stop, timeline->root);
    }
    return captions;
}
