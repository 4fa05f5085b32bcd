// The session's state, for the files that implement it.
#pragma once

#include "ui/model/job.h"
#include "ui/model/session.h"

typedef struct {
    IrFunctionId function;
    IrValueId selection;
} UiHistoryEntry;

struct _UiSession {
    GObject parent;

    UiLoadRequest *request;
    InputDocument *document;
    ExplainModule *module;
    Result *result;
    ResultSelection *selection;
    GraphScene *scene;
    GraphView view;
    UiFailure failure;

    GHashTable *assumptions; // from IrFunctionId to a GArray of ArcAssumption
    GHashTable *annotated;   // from a function's name to its notes; or NULL
    GArray *notes;           // those of `result`, or NULL
    GArray *history;         // UiHistoryEntry
    guint history_index;     // in `history`

    // Work under way, or NULL. A task's callback runs only while it is still the one here.
    GTask *load;         // a UiJob that brings a document
    GSubprocess *loader; // waits for the next edit of the source; or NULL
    GTask *layout_job;   // a UiJob within the open document
    GTask *cross_check;
    GTask *safety_check;
    GTask *remedy_search;
    GTask *pass_search;
    GTask *opening; // answers the caller of ui_session_open()
    char *activity;
    GraphView view_at_reload;

    CheckCross *agreement;
    InputHistory *pass_history;
    ResultRemedies *remedies;
};

void ui_session_install_properties(GObjectClass *class);

// Runs `work` on a thread with `data`, in place of the task in `slot`. The task is then handed to `done` on this
// thread, unless it was stopped.
typedef void (*UiTaskDone)(UiSession *self, GTask *task);
void ui_session_start(UiSession *self, GTask **slot, GTaskThreadFunc work, gpointer data, GDestroyNotify free_data,
                      UiTaskDone done);
void ui_session_stop(GTask **slot);

// Puts a finished job on screen. A function in a reloaded document counts as the same one.
void ui_session_apply_job(UiSession *self, UiJob *job);
// Shows another view of the layout on screen.
void ui_session_apply_view(UiSession *self, const GraphView *view);
// Starts a job in the open document.
void ui_session_start_layout(UiSession *self, UiJob *job);
void ui_session_complete_open(UiSession *self, bool opened);
void ui_session_record_history(UiSession *self);

// For a new result: finds its notes, and then asks for a layout that does not fold their lines.
void ui_session_find_notes(UiSession *self);
void ui_session_unfold_notes(UiSession *self);

// Each forgets its old results and starts the work for new ones.
void ui_session_restart_checks(UiSession *self);
void ui_session_restart_pass_history(UiSession *self);
void ui_session_restart_remedies(UiSession *self);
