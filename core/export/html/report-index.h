// A report's first page.
#pragma once

#include "core/export/html/addresses.h"
#include "core/project/hotspots.h"

typedef struct {
    JournalReason reason;
    guint count;
    IrValueId first;
} HtmlReasonCount;

typedef struct {
    HtmlAddress address; // first, so that an array of these is one of addresses
    guint n_blocks;
    guint n_findings;
    guint n_edits;
    guint fates[RESULT_N_FATES];
    GArray *reasons; // HtmlReasonCount
} HtmlFunction;

// `functions` holds an HtmlFunction for each function of the files. `settings` are the options in words.
GString *html_write_index(const ProjectHotspots *hotspots, const GPtrArray *functions, const char *settings);
