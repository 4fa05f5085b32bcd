// Makes a figure on a thread, for a preview, the clipboard or a file.
#pragma once

#include "core/export/figure/formats.h"
#include "core/export/figure/page.h"
#include "ui/model/load-request.h"

#include <gtk/gtk.h>

typedef enum { UI_EXPORT_PREVIEW, UI_EXPORT_COPY, UI_EXPORT_SAVE } UiExportTarget;

// Owns everything that it points to.
typedef struct {
    UiExportTarget target;
    GArray *pages; // from export_pages_new()
    ExportFigureOptions options;
    ExportFormat format;
    guint page;           // to preview or copy; the last if there are fewer
    char *path;           // to save to
    UiLoadRequest *input; // of the open file, which must not be replaced; or NULL

    // The results.
    guint n_pages;
    GraphRect bounds;
    char *notice; // or NULL
    GdkTexture *preview;
    GdkContentProvider *content;
    GStrv written;
} UiExportJob;

// Takes over what `job` points to. `cancellable` may be NULL; once it is cancelled, the request fails.
void ui_export_start(const UiExportJob *job, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
// The request with its results, which last as long as `result`; or NULL.
const UiExportJob *ui_export_finish(GAsyncResult *result, GError **error);
// For a toast: what was copied or written, and the notice.
char *ui_export_summary(const UiExportJob *export);
