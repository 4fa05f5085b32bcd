// Figures as files.
#pragma once

#include "core/export/figure/figure.h"

typedef enum { GRAPH_FORMAT_SVG, GRAPH_FORMAT_PDF, GRAPH_FORMAT_PNG, GRAPH_FORMAT_DOT, GRAPH_N_FORMATS } GraphFormat;

// "svg", which is also its extension, and "image/svg+xml".
const char *graph_format_name(GraphFormat format);
const char *graph_format_mime_type(GraphFormat format);
// By a path's extension, in any case. The error lists the formats.
bool graph_format_of_path(const char *path, GraphFormat *format, GError **error);

// One page; but a PDF has every page, whichever is asked for. An SVG has no prolog, so it can stand inside HTML; each
// line in it is a group with `data-id`, and has the class `call` and `data-call` when that call's verdict explains it.
GBytes *graph_export_bytes(const GraphFigure *figure, guint page, GraphFormat format, GError **error);
// Replaces each file atomically. In any format but PDF, several pages go to NAME-01.svg and so on.
// Writes none if one would destroy `input`, which may be NULL, or a file like it. Gives the paths written, or NULL.
GStrv graph_export_files(const GraphFigure *figure, GraphFormat format, const char *path, const char *input,
                         GError **error);
// What the user should know of the result: a simpler layout, a scaled PNG. Or NULL.
char *graph_export_notice(const GraphFigure *figure, GraphFormat format);
