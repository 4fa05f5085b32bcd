// The story of one call, short enough for a talk.
#pragma once

#include "core/explain/steps/timeline.h"
#include "core/result/rationale.h"

typedef enum {
    EXPLAIN_CHAPTER_CODE,
    EXPLAIN_CHAPTER_BOTTOM_UP,
    EXPLAIN_CHAPTER_TOP_DOWN,
    EXPLAIN_CHAPTER_DECISION, // the place to show the evidence and the witness
    EXPLAIN_CHAPTER_RESULT,   // the place to show the diff
} ExplainChapter;

typedef struct {
    ExplainChapter chapter;
    ResultPosition position;
    ExplainSpot spot; // what to scroll to and highlight
    char *caption;    // plain UTF-8
} ExplainStoryStep;

// "The code", "The bottom-up walk" and so on.
const char *explain_chapter_title(ExplainChapter chapter);

// ExplainStoryStep, in order; the array frees the captions. A call that takes no part in pairing has no walks.
// With no verdict, the story is the function's: a step for each stage.
GArray *explain_story(Result *result, const ResultVerdict *verdict);
