// What the canvas's files share.
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/canvas/machine-pane.h"
#include "ui/canvas/viewport.h"

struct _UiCanvas {
    AdwBin parent;
    UiSession *session;

    UiViewport *viewport;
    GtkOverlay *overlay;
    GtkSearchBar *search_bar;
    GtkSearchEntry *search_entry;
    GtkLabel *search_count;
    GtkLabel *notice;
    GtkLabel *hint;
    GtkWidget *zoom_label;
    GtkToggleButton *focus_button;
    GtkToggleButton *machines_button;
    UiMachinePane *machines;
    GtkWidget *popover; // the menu or state table that was last shown, or NULL

    bool new_function;   // the next scene is another function's
    IrValueId revealing; // to show once its fold has opened
    IrBlockId pinned;    // to keep still when the next layout comes
    GArray *matches;     // IrValueId, or NULL when not searching
    guint match;         // the current one

    GArray *notes; // the session's, or NULL. The ints below are indexes in it, or UI_NO_NOTE.
    int revealing_note;
    int edited_note;
    GraphAnchor edited_anchor;
    int dragged_note;
    bool dragging_note;     // the pointer has gone far enough
    GraphPoint drag_offset; // of the note from its anchor, when the drag began
};

// canvas.c

// Brings a line into sight and outlines it, opening its fold if need be.
void ui_canvas_reveal(UiCanvas *self, IrValueId instruction);
// The fold that hides an instruction, or IR_NO_VALUE.
IrValueId ui_canvas_fold_of(UiCanvas *self, IrValueId instruction);
void ui_canvas_toggle_fold(UiCanvas *self, IrValueId fold);
void ui_canvas_take_edge(UiCanvas *self, IrEdgeId edge);
// Shows a new popover at a rectangle of the viewport.
void ui_canvas_pop_up(UiCanvas *self, GtkWidget *popover, GdkRectangle area);

// canvas-actions.c

void ui_canvas_install_actions(GtkWidgetClass *class);
void ui_canvas_connect_input(UiCanvas *self);
void ui_canvas_update_actions(UiCanvas *self);

// canvas-menu.c

// What can be done with an instruction, a block and an edge, each of which may be none, and with the graph.
GMenuModel *ui_canvas_menu(UiSession *session, IrValueId instruction, IrBlockId block, IrEdgeId edge);
GMenuModel *ui_canvas_note_menu(UiSession *session, int note);

// canvas-notes.c

typedef enum { UI_NOTE, UI_HIGHLIGHT } UiNoteKind;

// An index, or UI_NO_NOTE. `notes` may be NULL.
int ui_canvas_find_note(const GArray *notes, GraphAnchor anchor, UiNoteKind kind);
// Edits the anchor's note, or a new one.
void ui_canvas_annotate(UiCanvas *self, GraphAnchor anchor);
void ui_canvas_edit_note(UiCanvas *self, int index);
void ui_canvas_delete_note(UiCanvas *self, int index);
// Forgets where it was dragged to.
void ui_canvas_release_note(UiCanvas *self, int index);
void ui_canvas_toggle_highlight(UiCanvas *self, IrValueId line);
void ui_canvas_connect_notes(UiCanvas *self);
// When the view has changed: before the camera moves, and after.
void ui_canvas_update_notes(UiCanvas *self);
void ui_canvas_reveal_new_note(UiCanvas *self);
// For a screen reader, to follow the line's own text. A block's and an edge's notes go with its terminator.
char *ui_canvas_describe_notes(UiCanvas *self, IrValueId line);

// canvas-search.c

void ui_canvas_install_search(GtkWidgetClass *class);
void ui_canvas_connect_search(UiCanvas *self);
// Searches the scene again, without moving the camera.
void ui_canvas_update_search(UiCanvas *self);
