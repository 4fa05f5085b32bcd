// The editor's state, for the two files that implement it.
#pragma once

#include "ui/panes/editor.h"
#include "ui/widgets/code-view.h"

struct _UiEditor {
    AdwBin parent;
    UiSession *session;
    GtkSourceView *view;
    GtkTextBuffer *buffer;
    GtkLabel *status;
    GtkWidget *error_button;

    GtkButton *language_button;

    bool edits_source; // the Objective-C file, and not the document's IR
    GBytes *text;      // what the document on screen was made from; NULL without a document
    char *path;        // of the document whose text is in the buffer
    bool stale;        // the buffer does not hold the document's text
    bool filling;      // a change to the buffer is not the user's
    bool discarded;    // the user has given up the edits that are still in the buffer
    bool is_latin1;
    GBytes *saved; // the file as it was read or last written; NULL without a document
    guint timer;   // until the edits are optimized

    // What waits for the user to save or discard.
    UiProceed proceed;
    gpointer proceed_data;
};

// The text as it would be saved.
GBytes *ui_editor_contents(UiEditor *self);
