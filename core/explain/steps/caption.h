// Stops and stages in words. Every result is newly allocated, plain UTF-8.
#pragma once

#include "core/explain/steps/stops.h"

// Of the stage that a stop is in; see ExplainStage.
char *explain_stage_label(const Result *result, const ExplainStop *stop);
char *explain_stage_title(const Result *result, const ExplainStop *stop);

// What has just happened, to `root` unless that is IR_NO_VALUE. `function` is replayed to the stop's `first`.
char *explain_caption(const Result *result, const IrFunction *function, const ExplainStop *stop, IrValueId root);
// The same for one change of a walk. `function` is the function as that walk saw it.
char *explain_caption_change(const Result *result, const IrFunction *function, JournalWalk walk, JournalStep change);
// How the numbers of retains and releases changed over the whole run.
char *explain_caption_totals(const Result *result);

// The runtime calls of a function that retain or release and do nothing else.
guint explain_count_retains_and_releases(const IrFunction *function);
