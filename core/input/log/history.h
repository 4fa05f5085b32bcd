// Which passes changed a function's ARC calls, from the dumps of a log or of clang's whole pipeline.
#pragma once

#include "core/input/request.h"

#include <gio/gio.h>

// A call with an attached retain counts as a retain, and so does one that also autoreleases.
typedef struct {
    guint retains;
    guint releases;
} InputArcCounts;

// Its texts are valid UTF-8.
typedef struct {
    char *pass;          // as its dump names it; several joined by " or " when no whole dump tells them apart
    char *summary;       // "removed 1 retain, 1 release"
    char *diff;          // unified, of the function
    InputArcCounts left; // after it
} InputPassChange;

typedef struct {
    char *function;       // its IR name
    InputArcCounts start; // in its first dump
    GArray *changes;      // InputPassChange, in order
    // How many changes come before the last run of objc-arc, and how many before its end. Without a run, all do.
    guint before_arc;
    guint after_arc;
    // InputHistory of each function that was inlined into it, directly or not, and whose ARC calls had been changed by
    // the end of its own objc-arc. They stop there, and their own `inlined` is empty.
    GPtrArray *inlined;
} InputHistory;

// `piped` is the document's, which stands for the file. Clang runs once for the function and once for each level of
// inlining. A file that is neither source nor a log is an error.
InputHistory *input_history_new(const InputRequest *request, GBytes *piped, const char *function,
                                GCancellable *cancellable, GError **error);
void input_history_free(InputHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputHistory, input_history_free)

// "1 retain, 2 releases".
char *input_arc_counts_text(InputArcCounts counts);
