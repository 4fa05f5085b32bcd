// A run as a sequence of positions to step through.
#pragma once

#include "core/result/position.h"

typedef struct ExplainTimeline ExplainTimeline;

typedef struct {
    char *label; // "Input", "Rewrites", "Round 1 ↑ bottom-up", "↓ top-down", "Placement", "Result"
    char *title; // standing alone: "Round 1, top-down walk"
    guint round; // or 0
    ResultPosition first;
    ResultPosition last; // with the stage complete: the one to show for it, and to diff
} ExplainStage;

typedef enum { EXPLAIN_BY_INSTRUCTION, EXPLAIN_BY_BLOCK, EXPLAIN_BY_PHASE } ExplainStride;

// Where the optimizer is at a position. Ids are the union CFG's, and each may be none.
typedef struct {
    guint stage; // for explain_timeline_stage()
    guint round; // whose states to show, or 0
    bool walking;
    JournalWalk walk; // when walking
    IrBlockId block;
    IrValueId instruction;
    IrEdgeId edge;  // of a merge or a hazard
    IrValueId root; // the one that the caption is about
} ExplainSpot;

// Limited to the steps that concern `root`, unless that is IR_NO_VALUE. Keeps a reference to `result`.
ExplainTimeline *explain_timeline_new(Result *result, IrValueId root);
void explain_timeline_free(ExplainTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainTimeline, explain_timeline_free)

// The input, the phases that did something, and the result. They do not depend on the root.
guint explain_timeline_n_stages(const ExplainTimeline *timeline);
const ExplainStage *explain_timeline_stage(const ExplainTimeline *timeline, guint index);

// The first position is the input and the last is the result.
guint explain_timeline_length(const ExplainTimeline *timeline);
ResultPosition explain_timeline_nth(const ExplainTimeline *timeline, guint index);
// The index of a position, or of the nearest one before it.
guint explain_timeline_seek(const ExplainTimeline *timeline, ResultPosition position);
// Each is false, and leaves the position alone, at the end of the timeline.
bool explain_timeline_forward(const ExplainTimeline *timeline, ResultPosition *position, ExplainStride stride);
bool explain_timeline_back(const ExplainTimeline *timeline, ResultPosition *position, ExplainStride stride);

// Both take any position, from whichever timeline or file it came.
ExplainSpot explain_timeline_spot(const ExplainTimeline *timeline, ResultPosition position);
// One line of plain UTF-8.
char *explain_timeline_caption(const ExplainTimeline *timeline, ResultPosition position);
// Those of the nth positions, for rising `indices`, at the cost of one replay.
GStrv explain_timeline_captions(const ExplainTimeline *timeline, const GArray *indices);
