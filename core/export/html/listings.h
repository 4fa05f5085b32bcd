// The texts that the viewer shows beside the graph: the function's source, and the diff of its IR.
#pragma once

#include "core/export/html/viewer.h"

// An object for each listing, with its title and rows. A row is its margin, its text, and then the instructions on it.
void html_put_listings(const HtmlViewer *viewer, GString *data);
