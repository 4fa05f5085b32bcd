// The window's state, for the files that implement it.
#pragma once

#include "ui/panes/editor.h"
#include "ui/panes/function-list.h"
#include "ui/project/edits.h"
#include "ui/project/project.h"
#include "ui/slides/slides.h"
#include "ui/window/cross-check.h"
#include "ui/window/notices.h"
#include "ui/window/window.h"

typedef enum { UI_WIDTH_NARROW, UI_WIDTH_SMALL, UI_WIDTH_FULL } UiWidth;

struct _UiWindow {
    AdwApplicationWindow parent;
    UiSession *session;
    UiProject *project;
    UiEdits *edits;
    GSettings *settings;

    GtkLabel *function_label;
    GtkLabel *file_label;
    GtkWidget *open_button;
    GtkWidget *project_button;
    GtkWidget *sidebar_button;
    GtkWidget *present_button;
    GtkWidget *history_buttons;
    GtkWidget *view_buttons;
    GtkBox *figure_buttons;
    AdwBin *slides_place;
    GtkMenuButton *menu_button;
    GMenuModel *menu;
    AdwToastOverlay *toasts;
    GtkBox *content;
    GtkOverlay *overlay;
    GtkStack *pages;
    GtkPaned *sidebar_split;
    GtkPaned *pane_split;
    GtkPaned *inspector_split;
    GtkBox *sidebar;
    GtkBox *centre;
    GtkStack *panes;
    GtkWidget *pane_switcher;
    GtkWidget *preparation_button;

    UiFunctionList *functions;
    UiCrossCheck *cross_check;
    UiNotices *notices;
    UiSlides *slides;
    UiEditor *editor; // NULL until it is first needed

    UiWidth width;
    bool can_adapt; // the content may yet need less width than it does
    bool adapting;  // the sidebar is following the width, and not the user

    GFileMonitor *monitor;
    char *monitored; // its path
    guint reload_timer;
    GStrv source_flags; // for clang, kept while IR is open
    // What to open once unsaved edits are dealt with.
    UiLoadRequest *next; // a file or a project
    char *next_function;
    IrValueId next_selection;
};

void ui_window_enable(UiWindow *self, const char *action, bool enabled);
bool ui_window_has_edits(UiWindow *self);
// The document's, or else the project's, or else NULL.
const UiLoadRequest *ui_window_shown_request(UiWindow *self);
void ui_window_update_title(UiWindow *self);

// Files: opening, dropping, watching and closing.
void ui_window_files_init(UiWindow *self);
void ui_window_files_clear(UiWindow *self);
// Asks first about unsaved edits. `function` may be NULL.
void ui_window_open_request(UiWindow *self, const UiLoadRequest *request, const char *function, IrValueId selection);

// The project, whose page shows while none of its files is open.
GtkWidget *ui_window_project_page_new(UiWindow *self);
void ui_window_project_init(UiWindow *self);

// Presenting, exporting and copying what is on screen.
void ui_window_figures_init(UiWindow *self);

// The panes: which are shown, and how large.
void ui_window_panes_init(UiWindow *self);
void ui_window_panes_remember(UiWindow *self);
// Gives the inspector its width for the window's present one.
void ui_window_panes_fit_inspector(UiWindow *self);
UiEditor *ui_window_ensure_editor(UiWindow *self);

void ui_window_reduce_init(UiWindow *self);
// Adapting to the window's width.
void ui_window_size_init(UiWindow *self);
