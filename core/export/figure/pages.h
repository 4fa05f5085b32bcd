// Arrays of ExportPage that own what their pages point to, so that they can be handed to a thread.
#pragma once

#include "core/export/figure/figure.h"

GArray *export_pages_new(void);
// Appends a copy, which lasts until the array changes.
ExportPage *export_pages_add(GArray *pages, const ExportPage *page);
