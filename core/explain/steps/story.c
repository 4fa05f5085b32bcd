// Picks the few steps of a run that decide one call.
#include "core/explain/steps/story.h"

#include "core/explain/steps/caption.h"
#include "core/explain/text/labels.h"
#include "core/result/walk-steps.h"

enum { MAX_STEPS_IN_A_WALK = 5 };

typedef struct {
    const Result *result;
    const ResultVerdict *verdict;
    const ResultRationale *rationale;
    const ExplainTimeline *timeline;
    const GArray *stops;
    const bool *is_member; // for each value: whether it is the call or a partner
    GArray *steps;
} Story;

typedef struct {
    JournalStep change;
    guint weight;
} Candidate;

const char *explain_chapter_title(ExplainChapter chapter)
{
    static const char *const titles[] = {
        [EXPLAIN_CHAPTER_CODE] = "The code",
        [EXPLAIN_CHAPTER_BOTTOM_UP] = "The bottom-up walk",
        [EXPLAIN_CHAPTER_TOP_DOWN] = "The top-down walk",
        [EXPLAIN_CHAPTER_DECISION] = "The decision",
        [EXPLAIN_CHAPTER_RESULT] = "The result",
    };
    return titles[chapter];
}

static void clear_step(gpointer data)
{
    g_free(((ExplainStoryStep *)data)->caption);
}

// Takes the caption.
static ExplainStoryStep *add_step(GArray *steps, const ExplainTimeline *timeline, ExplainChapter chapter,
                                  ResultPosition position, char *caption)
{
    ExplainStoryStep story_step = {chapter, position, explain_timeline_spot(timeline, position), caption};
    g_array_append_val(steps, story_step);
    return &g_array_index(steps, ExplainStoryStep, steps->len - 1);
}

static bool involves_members(const Story *story, const JournalChange *change)
{
    if ((change->kind == JOURNAL_CLOSE || change->kind == JOURNAL_MISS) && story->is_member[change->at])
        return true;
    for (guint i = 0; i < change->sequence.calls.count; i++)
        if (story->is_member[journal_list(story->result->journal, change->sequence.calls, i)])
            return true;
    return false;
}

static bool is_evidence(const Story *story, IrValueId instruction)
{
    for (guint i = 0; i < story->rationale->evidence->len; i++)
        if (g_array_index(story->rationale->evidence, ResultEvidence, i).instruction == instruction)
            return true;
    return false;
}

// A state change's priority. The lowest are left out first.
static guint weigh(const Story *story, JournalStep step)
{
    const JournalChange *change = &journal_event(story->result->journal, step)->change;
    if (step == story->verdict->decision || change->at == story->verdict->call)
        return 5;
    if (change->kind == JOURNAL_LOSE || change->hazard != JOURNAL_HAZARD_NONE)
        return 4;
    if (change->kind == JOURNAL_MERGE)
        return 2;
    return is_evidence(story, change->at) ? 3 : 1;
}

// Drops the lightest, and of those the latest, once there are too many.
static void shortlist(GArray *candidates, Candidate candidate)
{
    g_array_append_val(candidates, candidate);
    if (candidates->len <= MAX_STEPS_IN_A_WALK)
        return;
    guint lightest = 0;
    for (guint i = 0; i < candidates->len; i++)
        if (g_array_index(candidates, Candidate, i).weight <= g_array_index(candidates, Candidate, lightest).weight)
            lightest = i;
    g_array_remove_index(candidates, lightest);
}

// Tells the walk whose stops begin at `index`, and returns its last stop.
static guint describe_walk(const Story *story, guint index, JournalWalk walk)
{
    const Result *result = story->result;
    JournalStep stage = explain_stop(story->stops, index)->stage;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    while (explain_stop(story->stops, index + 1)->stage == stage) {
        const ExplainStop *stop = explain_stop(story->stops, ++index);
        Candidate best = {JOURNAL_NO_STEP, 0};
        for (JournalStep step = stop->first; explain_stop_is_move(stop) && step < stop->position.step; step++)
            if (involves_members(story, &journal_event(result->journal, step)->change) &&
                weigh(story, step) >= best.weight)
                best = (Candidate){step, weigh(story, step)};
        if (best.change != JOURNAL_NO_STEP)
            shortlist(candidates, best);
    }

    g_autoptr(IrFunction) function = journal_replay(result->journal, result->input, stage);
    for (guint i = 0; i < candidates->len; i++) {
        JournalStep change = g_array_index(candidates, Candidate, i).change;
        add_step(story->steps, story->timeline,
                 walk == JOURNAL_TOP_DOWN ? EXPLAIN_CHAPTER_TOP_DOWN : EXPLAIN_CHAPTER_BOTTOM_UP,
                 explain_stop(story->stops, explain_stops_after(story->stops, change))->position,
                 explain_caption_change(result, function, walk, change));
    }
    return index;
}

// Returns the stop at which the walks are complete, or 0 when they have nothing to do with the call.
static guint describe_walks(const Story *story)
{
    guint told = story->steps->len;
    guint last = 0;
    for (guint i = 0; i < story->stops->len; i++) {
        const ExplainStop *stop = explain_stop(story->stops, i);
        if (stop->position.moment != RESULT_AT_STAGE)
            continue;
        const JournalPhaseStart *stage = &journal_event(story->result->journal, stop->stage)->stage;
        if (result_is_walk(stage->phase) && stage->round == MAX(story->verdict->round, 1))
            last = describe_walk(story, i, result_walk_of(stage->phase));
    }
    return story->steps->len > told ? last : 0;
}

static void append_call(GString *out, const Result *result, const IrFunction *function, IrValueId call)
{
    g_autofree char *mention = explain_quote_label(result, function, call);
    g_autofree char *block = explain_block_label(result, ir_value(function, call)->block);
    g_string_append(out, mention);
    if (function->blocks->len > 1)
        g_string_append_printf(out, " in %s", block);
}

// An attached call has the id of the call that carries it, which itself is never in question.
static void append_arc_call(GString *out, const Result *result, IrValueId call)
{
    if (ir_value(result->before, call)->flags & IR_ATTACHED_CALL)
        g_string_append(out, "the call attached to ");
    append_call(out, result, result->before, call);
}

static char *describe_code(const Story *story)
{
    const Result *result = story->result;
    const GArray *partners = story->rationale->partners;
    IrValueId call = story->verdict->call;
    IrValueId partner = partners->len == 1 ? g_array_index(partners, IrValueId, 0) : call;
    GString *out = g_string_new("Can the optimizer do without ");
    append_arc_call(out, result, MIN(call, partner));
    if (partner != call) {
        g_string_append(out, " and ");
        append_arc_call(out, result, MAX(call, partner));
    } else if (partners->len > 1) {
        g_string_append_printf(out, " and its %u partners", partners->len);
    }
    return g_string_free(g_string_append_c(out, '?'), FALSE);
}

// Where a call's successors stand, or for a rewritten call what they are.
static void append_successors(GString *out, const Story *story)
{
    const IrFunction *after = story->result->after;
    const GArray *successors = story->rationale->successors;
    bool has_moved = story->verdict->fate == RESULT_MOVED;
    if (successors->len > 2) {
        g_string_append_printf(out, has_moved ? "%u places" : "%u calls", successors->len);
        return;
    }
    for (guint i = 0; i < successors->len; i++) {
        IrValueId successor = g_array_index(successors, IrValueId, i);
        const IrValue *value = ir_value(after, successor);
        bool follows = value->runtime == IR_RUNTIME_RELEASE && value->previous != IR_NO_VALUE;
        g_string_append(out, i > 0 ? " and " : "");
        if (has_moved)
            g_string_append(out, follows ? "just after " : "just before ");
        IrValueId neighbour = follows ? value->previous : value->next;
        append_call(out, story->result, after, has_moved ? neighbour : successor);
    }
}

static char *describe_result(const Story *story)
{
    static const char *const fates[RESULT_N_FATES] = {
        [RESULT_KEPT] = "stays where it is",
        [RESULT_MOVED] = "has moved",
        [RESULT_REMOVED] = "is gone",
        [RESULT_REWRITTEN] = "is rewritten",
    };
    const Result *result = story->result;
    ResultFate fate = story->verdict->fate;
    bool is_attached = ir_value(result->before, story->verdict->call)->flags & IR_ATTACHED_CALL;
    g_autofree char *call = explain_quote_label(result, result->before, story->verdict->call);
    GString *out = g_string_new(is_attached ? "The call attached to " : "");
    g_string_append_printf(out, "%s %s", call, fates[fate]);
    if ((fate == RESULT_MOVED || fate == RESULT_REWRITTEN) && story->rationale->successors->len > 0)
        append_successors(g_string_append(out, fate == RESULT_MOVED ? " to " : " as "), story);
    g_string_append_c(out, '.');
    if (explain_count_retains_and_releases(result->after) != explain_count_retains_and_releases(result->before)) {
        g_autofree char *totals = explain_caption_totals(result);
        g_string_append_printf(out, " %s", totals);
    }
    return g_string_free(out, FALSE);
}

// Outside the walks, the camera stays on the call.
static void add_call_step(const Story *story, ExplainChapter chapter, ResultPosition position, char *caption)
{
    ExplainSpot *spot = &add_step(story->steps, story->timeline, chapter, position, caption)->spot;
    spot->walking = false;
    spot->edge = IR_NO_EDGE;
    spot->instruction = story->verdict->call;
    spot->block = ir_value(story->result->union_cfg, spot->instruction)->block;
}

static void describe_call(const Story *story)
{
    add_call_step(story, EXPLAIN_CHAPTER_CODE, RESULT_INPUT, describe_code(story));
    guint decided = describe_walks(story);
    if (story->verdict->decision != JOURNAL_NO_STEP)
        decided = MAX(decided, explain_stops_after(story->stops, story->verdict->decision));
    add_call_step(story, EXPLAIN_CHAPTER_DECISION, explain_stop(story->stops, decided)->position,
                  g_strdup(story->rationale->summary));
    add_call_step(story, EXPLAIN_CHAPTER_RESULT, RESULT_OUTPUT, describe_result(story));
}

static void describe_function(const ExplainTimeline *timeline, GArray *steps)
{
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++) {
        const ExplainStage *stage = explain_timeline_stage(timeline, i);
        ExplainSpot spot = explain_timeline_spot(timeline, stage->first);
        ExplainChapter chapter = i == 0 ? EXPLAIN_CHAPTER_CODE : EXPLAIN_CHAPTER_DECISION;
        if (spot.walking)
            chapter = spot.walk == JOURNAL_TOP_DOWN ? EXPLAIN_CHAPTER_TOP_DOWN : EXPLAIN_CHAPTER_BOTTOM_UP;
        if (stage->last.moment == RESULT_AT_OUTPUT)
            chapter = EXPLAIN_CHAPTER_RESULT;
        add_step(steps, timeline, chapter, stage->last, explain_timeline_caption(timeline, stage->first))->spot = spot;
    }
}

GArray *explain_story(Result *result, const ResultVerdict *verdict)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(ExplainStoryStep));
    g_array_set_clear_func(steps, clear_step);
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, verdict ? verdict->root : IR_NO_VALUE);
    if (!verdict) {
        describe_function(timeline, steps);
        return steps;
    }

    g_autoptr(ResultRationale) rationale = result_rationale_nearby(result, verdict);
    g_autoptr(GArray) stops = explain_stops(result);
    g_autofree bool *is_member = g_new0(bool, result->union_cfg->values->len);
    is_member[verdict->call] = true;
    for (guint i = 0; i < rationale->partners->len; i++)
        is_member[g_array_index(rationale->partners, IrValueId, i)] = true;
    describe_call(&(Story){result, verdict, rationale, timeline, stops, is_member, steps});
    return steps;
}
