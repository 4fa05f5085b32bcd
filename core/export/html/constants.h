// What the script knows of every function alike, so that no page repeats it.
#pragma once

#include <glib.h>

// Declares RULES, the glossary's text for each reason, and LEGEND, a picture for each ExportLegendKey.
void html_append_constants(GString *script);
