// A static HTML report on a project. An earlier report in its folder stays whole until this one is finished.
#pragma once

#include "core/project/hotspots.h"

typedef struct HtmlReport HtmlReport;

// Makes the folder if need be. NULL, with an error that names it, when it cannot be written.
HtmlReport *html_report_new(const char *folder, ArcPipeline pipeline, const char *prepare, GError **error);
void html_report_free(HtmlReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlReport, html_report_free)

// A ProjectReceiver whose data is the report, for workers that attach an array of HTML_PAGE_TYPE. Files may come in any
// order.
void html_report_receive(guint index, ProjectFile *file, GVariant *pages, gpointer data);
// Whether finishing would replace an earlier report.
bool html_report_replaces_earlier(const HtmlReport *report);
// Writes all the files, or none, and gives the path of index.html. `hotspots` has the files that were received.
char *html_report_finish(HtmlReport *report, const ProjectHotspots *hotspots, GError **error);
