// Display lists as SVG whose colours are CSS classes, so that one picture serves every theme. It is written for HTML's
// parser, which needs no quotes around most attributes.
#pragma once

#include "core/graph/render/display-list.h"

// An <svg> element. `id_prefix` keeps apart the ids of several in one page.
void html_append_svg(GString *out, const GraphList *list, GraphRect bounds, const GraphMetrics *metrics,
                     const char *id_prefix);

// Lengths are written in tenths of a unit.
static inline gint32 html_tenths(double length)
{
    return (gint32)(length * 10 + (length < 0 ? -0.5 : 0.5));
}

// False for the start or end of a group, which has none.
bool html_find_place(const GraphList *list, const GraphShape *shape, GraphPoint *place);

// A template is what remains of a box's, curve's or text's markup after its place, and before its fixed end. That of
// a group, or of the root, is its whole tag.
void html_append_template(GString *out, const GraphList *list, const GraphShape *shape, const GraphMetrics *metrics,
                          const char *id_prefix);
void html_append_root(GString *out, GraphRect bounds);
