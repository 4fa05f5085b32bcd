// What a log shows of each function around an ARC pass, and one module's text made of that.
#pragma once

#include "core/input/log/dumps.h"
#include "core/input/paste/complete.h"

// One function in one dump.
typedef struct {
    InputDump *dump; // NULL when the log does not show it
    const InputDumpedFunction *function;
    InputDump *module; // the latest dump of a whole module at that time, or NULL
} InputShown;

typedef struct {
    GArray *inputs;          // InputShown, in the order of the log
    GArray *outputs;         // InputShown, for the functions that it shows on both sides of the pass
    InputDump *first_module; // or NULL
    bool has_pass;           // otherwise `inputs` are each function's last dump
    ArcPass pass;            // that `inputs` went into: the pipeline's first, unless the log has only another
    guint only_after;        // how many of `inputs` are the pass's output, for lack of a dump before it
    bool inferred;           // some input is an earlier pass's output, and unprinted passes may have followed that
} InputRuns;

// Of a pass that ran twice on a function, the last run. Errors read `name: cause` or `name:line:1: cause`.
InputRuns *input_runs_read(GBytes *log, const ArcPipeline *pipeline, const char *name, GError **error);
void input_runs_free(InputRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputRuns, input_runs_free)

// From this line of a joined text on, its lines are those of the log from that one.
typedef struct {
    guint joined;
    guint log;
} InputLineOrigin;

// The functions, put into the nearest whole module that the log has. Appends to `origins`, of InputLineOrigin.
GBytes *input_runs_join(const InputRuns *runs, const GArray *shown, GArray *origins, InputGaps *gaps);
