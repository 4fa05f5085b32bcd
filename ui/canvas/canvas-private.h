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

// What can be done with an instruction, which may be none, and with the graph.
GMenuModel *ui_canvas_menu(UiSession *session, IrValueId instruction, IrBlockId block);

// canvas-search.c

void ui_canvas_install_search(GtkWidgetClass *class);
void ui_canvas_connect_search(UiCanvas *self);
// Searches the scene again, without moving the camera.
void ui_canvas_update_search(UiCanvas *self);
