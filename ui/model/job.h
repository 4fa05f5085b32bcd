// The work between a request and a picture: load, optimize, explain, lay out. It runs on a thread and touches no
// widget.
#pragma once

#include "core/explain/module.h"
#include "core/graph/layout/layout.h"
#include "ui/model/load-request.h"

typedef enum { UI_JOB_LOADING, UI_JOB_OPTIMIZING, UI_JOB_LAYING_OUT } UiJobPhase;

// Owns everything that it points to. Running it makes whichever of its four results are still NULL.
typedef struct {
    UiLoadRequest *request;
    GSubprocess *loader; // from input_loader_start(), or NULL
    GraphView view;
    GArray *assumptions; // ArcAssumption
    // In a new document, the view's function is found by one of these, or else is the first with ARC calls.
    char *function;
    Result *previous; // the ids in `view` and `assumptions` are its own

    InputDocument *document;
    ExplainModule *module;
    Result *result; // both stay NULL when the module defines no function
    GraphLayout *layout;
    GError *warning; // the first requested function, selection or assumption that does not exist

    // Atomic, for the progress bar.
    gint phase; // UiJobPhase
    gint permille;
} UiJob;

// `assumptions` may be NULL.
UiJob *ui_job_new(const UiLoadRequest *request, const GraphView *view, const GArray *assumptions);
void ui_job_free(UiJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UiJob, ui_job_free)

bool ui_job_run(UiJob *job, GCancellable *cancellable, GError **error);

// A copy of an array of ArcAssumption, or an empty one for NULL.
GArray *ui_assumptions_copy(const GArray *assumptions);
