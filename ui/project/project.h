// An open project: its hot spots, which follow its files as they change.
//
// Notified properties:
//   hotspots   more files are done, or the project has opened or closed
//   progress   the work has begun, gone on or ended
#pragma once

#include "core/project/hotspots.h"
#include "ui/model/load-request.h"

#define UI_TYPE_PROJECT (ui_project_get_type())
G_DECLARE_FINAL_TYPE(UiProject, ui_project, UI, PROJECT, GObject)

UiProject *ui_project_new(void);

// The request's path is a folder or a compilation database, and its options apply to every file.
void ui_project_open(UiProject *self, const UiLoadRequest *request);
void ui_project_reload(UiProject *self);
void ui_project_cancel(UiProject *self);
void ui_project_close(UiProject *self);

// Each is NULL while none is open.
const UiLoadRequest *ui_project_get_request(UiProject *self);
ProjectHotspots *ui_project_get_hotspots(UiProject *self);

typedef struct {
    bool is_busy;
    guint n_done; // of the files that the latest run has to do
    guint n_wanted;
    const GError *error; // why there are no files, or NULL
} UiProgress;

UiProgress ui_project_get_progress(UiProject *self);
// How to load one of its files.
UiLoadRequest *ui_project_request_file(UiProject *self, const ProjectFile *file);
