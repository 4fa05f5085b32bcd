// Figures as files.
#pragma once

#include "core/export/figure/figure.h"

typedef enum {
    EXPORT_FORMAT_SVG,
    EXPORT_FORMAT_PDF,
    EXPORT_FORMAT_PNG,
    EXPORT_FORMAT_DOT,
    EXPORT_FORMAT_HTML, // more than a figure, so html_export() writes it and the functions here only name it
    EXPORT_N_FORMATS
} ExportFormat;

// "svg", which is also its extension, and "image/svg+xml".
const char *export_format_name(ExportFormat format);
const char *export_format_mime_type(ExportFormat format);
// By a path's extension, in any case. The error lists the formats.
bool export_format_of_path(const char *path, ExportFormat *format, GError **error);

// One page; but a PDF has every page, whichever is asked for. An SVG has no prolog, so it can stand inside HTML; each
// line in it is a group with `data-id`, and has the class `call` and `data-call` when that call's verdict explains it.
GBytes *export_bytes(const ExportFigure *figure, guint page, ExportFormat format, GError **error);
// Replaces each file atomically. In any format but PDF, several pages go to NAME-01.svg and so on.
// Writes none if one would destroy `input`, which may be NULL, or a file like it. Gives the paths written, or NULL.
GStrv export_files(const ExportFigure *figure, ExportFormat format, const char *path, const char *input,
                   GError **error);
// What the user should know of the result: text that is too small, a simpler layout, a scaled PNG. Or NULL.
char *export_notice(const ExportFigure *figure, ExportFormat format);
// NULL unless this page has text that is too small.
char *export_legibility_notice(const ExportFigure *figure, guint page);
