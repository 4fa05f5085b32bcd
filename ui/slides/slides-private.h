// What the slides' files share.
#pragma once

#include "core/export/deck/deck.h"
#include "ui/slides/slides.h"

struct _UiSlides {
    AdwBin parent;
    UiSession *session;
    GArray *deck;  // ExportPage
    char *path;    // of its file, or NULL
    GBytes *saved; // that file as it was read or last written
    bool unsaved;
    GCancellable *reading; // a deck that is being opened, or read back before it is saved

    // The user's request, kept until a confirmation dialog is answered or a load ends.
    void (*proceed)(gpointer data);
    gpointer proceed_data;
    char *wanted_path;
    bool wants_to_present;
    guint wanted_slide; // an index, perhaps past the end

    GtkMenuButton *button;
    GtkListBox *list;
    GtkScrolledWindow *scroller;
    GtkLabel *heading;
};

// slides.c

// Takes `deck`.
void ui_slides_replace(UiSlides *self, GArray *deck);
void ui_slides_show(UiSlides *self, guint index);
// After any change to the deck or to `unsaved`.
void ui_slides_update(UiSlides *self);

// slides-file.c

void ui_slides_save(UiSlides *self);
void ui_slides_save_as(UiSlides *self);
// The file's name, or the one to propose for it.
char *ui_slides_name(UiSlides *self);
