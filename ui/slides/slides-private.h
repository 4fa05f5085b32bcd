// What the slides' files share.
#pragma once

#include "core/export/deck/deck.h"
#include "ui/slides/deck-editor.h"
#include "ui/slides/recovery.h"
#include "ui/slides/slides.h"

struct _UiSlides {
    AdwBin parent;
    UiSession *session;
    UiDeck *deck;
    GSimpleActionGroup *actions;
    GtkButton *button;
    UiDeckEditor *editor; // or NULL

    char *path;            // of the deck's file, or NULL
    GBytes *saved;         // that file as it was read or last written; NULL if restored slides only come from it
    GCancellable *reading; // a deck that is being opened, or read back before it is saved

    UiRecovery *recovery; // NULL once the window is closing
    UiRecovery *offered;  // another window's, while the user decides; or NULL
    guint copied_revision;
    guint copy_timer;
    bool copy_failed;

    // The user's request, kept until a confirmation dialog is answered or a load ends.
    void (*proceed)(gpointer data);
    gpointer proceed_data;
    char *wanted_path;
    bool wants_to_present;
    UiFigure *wanted_slide; // to show in the main window, or NULL
};

// slides.c

void ui_slides_edit(UiSlides *self);
// Shows a slide's function, view and notes in the main window.
void ui_slides_show(UiSlides *self, guint index);
// A widget of the window that the user is in, for a dialog; and the way back from it.
GtkWidget *ui_slides_dialog_parent(UiSlides *self);
UiSlides *ui_slides_from_dialog_parent(GtkWidget *widget);

// slides-actions.c

void ui_slides_add_actions(UiSlides *self);
void ui_slides_update_actions(UiSlides *self);

// slides-file.c

void ui_slides_save(UiSlides *self);
void ui_slides_save_as(UiSlides *self);
void ui_slides_start_afresh(UiSlides *self);
// The file's name, or the one to propose for it.
char *ui_slides_name(UiSlides *self);
// After any change: keeps the copy for recovery up to date.
void ui_slides_follow_change(UiSlides *self);
