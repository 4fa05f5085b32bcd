// The names of a report's pages, and what becomes of the links into an earlier report in the same folder.
//
// A function's page is named after its file and itself. It also has a numbered address, F-N.html, which is a position
// and so may mean another function in the next run. Such an address therefore remembers what it first led to.
#pragma once

#include "core/project/file.h"

#define HTML_PAGE_FOLDER "functions"

// A function of this report.
typedef struct {
    const ProjectFile *file;
    const ProjectFunction *function;
    char *page; // within HTML_PAGE_FOLDER, as is the next
    char *numbered;
} HtmlAddress;

// The same for the same file and function in any run, and safe in a path or an address. `taken` is the set of names
// that this report has given, and owns them.
char *html_name_page(GHashTable *taken, const ProjectFile *file, const ProjectFunction *function);

// Gets a file of HTML_PAGE_FOLDER to write, or with no `markup` to remove.
typedef void (*HtmlLinkWriter)(const char *name, const GString *markup, gpointer data);
// Gives the pages of the numbered addresses, and notices in place of pages whose function is gone. Of the files in
// `folder` under other names than the new ones, only those that a report wrote are touched.
void html_write_links(const char *folder, const GPtrArray *addresses, HtmlLinkWriter write, gpointer data);
