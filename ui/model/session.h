// What a window has open and what it shows of it. Widgets read the session and ask it for changes.
//
// Document, result, view and scene always belong together. A request that needs work runs on a thread and
// replaces them all at once when it ends; until then, or if it fails or is cancelled, the last good state stays.
// A later request supersedes an earlier one.
//
// Its state is properties. These are notified in this order, after the whole state has changed:
//   document             another document, or the same one loaded again; with it has-document
//   result               another function, other assumptions or another document; with it has-function, function-name
//   cross-check, safety  emptied with the result, and notified again when the check ends
//   pass-history         emptied with another function or document, and notified again when it has been read
//   selection            the selected instruction, or the result that it belongs to
//   remedies             emptied with the selection, and notified again when the search ends
//   view                 the view and the scene; with it mode and exact, which can be set, can-go-back, can-go-forward
// and these at any time:
//   busy                 a load or a layout has begun or ended
//   failure              a load has failed, or the failure is over
//
// Signals:
//   function-changed     before `selection`: another function to the user's eye, not a reload, an edit or a what-if
//   reveal (int)         the user asked to see this instruction
//   message (string)     plain text for a toast
#pragma once

#include "core/check/cross.h"
#include "core/explain/module.h"
#include "core/graph/notes.h"
#include "core/graph/scene/scene.h"
#include "core/input/log/history.h"
#include "core/result/remedies.h"
#include "ui/model/load-request.h"

#define UI_TYPE_SESSION (ui_session_get_type())
G_DECLARE_FINAL_TYPE(UiSession, ui_session, UI, SESSION, GObject)

UiSession *ui_session_new(void);

// Loading.

// Where to start in a new document.
typedef struct {
    const char *function;      // IR name or displayed name; NULL for the first that has ARC calls
    IrValueId selection;       // or IR_NO_VALUE
    const GArray *assumptions; // ArcAssumption, or NULL
    bool exact;
} UiInitialView;

// `start` and `callback` may be NULL. The session itself reports a failure.
void ui_session_open(UiSession *self, const UiLoadRequest *request, const UiInitialView *start,
                     GAsyncReadyCallback callback, gpointer data);
// Whether the document is now on screen.
bool ui_session_open_finish(UiSession *self, GAsyncResult *result);
bool ui_session_is_opening(UiSession *self);
// Loads another version of the open document, keeping the function, selection and assumptions where they still exist.
void ui_session_reload(UiSession *self, const UiLoadRequest *request);
// The request that is being reloaded, or else the open one. A change starts from this, so that it keeps an earlier
// change that has not reached the screen yet.
const UiLoadRequest *ui_session_get_latest_request(UiSession *self);
void ui_session_close(UiSession *self);

// The document. Each is NULL while none is open.

const UiLoadRequest *ui_session_get_request(UiSession *self);
InputDocument *ui_session_get_document(UiSession *self);
ExplainModule *ui_session_get_module(UiSession *self);

// The function on screen. Each is NULL when the document defines none.

Result *ui_session_get_result(UiSession *self);
GraphScene *ui_session_get_scene(UiSession *self);
// Never NULL; with no result, only its theme and `exact` mean anything.
const GraphView *ui_session_get_view(UiSession *self);
// Of the selection; NULL unless that is an ARC call.
const ResultVerdict *ui_session_get_verdict(UiSession *self);
const ResultSelection *ui_session_get_selection(UiSession *self);
// Likewise, and NULL while they are being sought.
const ResultRemedies *ui_session_get_remedies(UiSession *self);
// Each is NULL until its check has ended.
const CheckCross *ui_session_get_cross_check(UiSession *self);
const ResultSafety *ui_session_get_safety(UiSession *self);
// NULL until it has been read, and for a document that is neither source nor a log.
const InputHistory *ui_session_get_pass_history(UiSession *self);

// Takes effect before it returns when the layout on screen suits the view. The view may name another function.
// A change of function or selection is entered in the history.
void ui_session_set_view(UiSession *self, const GraphView *view);
// The same with other assumptions, as a slide has. Those that cannot be made are left out. NULL is none.
void ui_session_show(UiSession *self, const GraphView *view, const GArray *assumptions);
void ui_session_show_function(UiSession *self, IrFunctionId function);
// IR_NO_VALUE selects nothing.
void ui_session_select(UiSession *self, IrValueId instruction);
// Both at once.
void ui_session_go_to(UiSession *self, IrFunctionId function, IrValueId instruction);
void ui_session_reveal(UiSession *self, IrValueId instruction);
// The window's theme, which every view that is set takes.
void ui_session_set_theme(UiSession *self, GraphTheme theme);

typedef enum { UI_BACK = -1, UI_FORWARD = 1 } UiDirection;

bool ui_session_can_go(UiSession *self, UiDirection direction);
void ui_session_go(UiSession *self, UiDirection direction);

// What-ifs. The active ones are the result's `assumptions`; each function keeps its own.

bool ui_session_assumes(UiSession *self, ArcAssumption assumption);
void ui_session_toggle_assumption(UiSession *self, ArcAssumption assumption);
void ui_session_clear_assumptions(UiSession *self);
// Adds each ArcAssumption to the active ones.
void ui_session_assume(UiSession *self, const GArray *assumptions);

// The author's notes. Each function keeps its own until another document is opened.

// GraphNote, for the result on screen; or NULL. The array never changes, and "view" is notified when it is replaced.
GArray *ui_session_get_notes(UiSession *self);
// Copies `notes`, which may be NULL, for the function of `result`, whose ids they have.
void ui_session_set_notes(UiSession *self, Result *result, const GArray *notes);

// Work and messages.

bool ui_session_is_busy(UiSession *self);
// "Loading tour.ll…", or NULL when idle. `fraction` is negative when unknown.
const char *ui_session_get_activity(UiSession *self, double *fraction);
void ui_session_cancel(UiSession *self);

// The last load, if it failed.
typedef struct {
    UiLoadRequest *request;
    GError *error;
    bool reload;
} UiFailure;

const UiFailure *ui_session_get_failure(UiSession *self);
void ui_session_dismiss_failure(UiSession *self);
G_GNUC_PRINTF(2, 3) void ui_session_show_message(UiSession *self, const char *format, ...);
