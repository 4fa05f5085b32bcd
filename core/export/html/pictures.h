// Display lists as SVG whose colours are CSS classes, so that one picture serves every theme. The many pictures of one
// function differ little, so they are stored together, each shape once.
#pragma once

#include "core/graph/render/display-list.h"

#include <json-glib/json-glib.h>

// An <svg> element. `id_prefix` keeps apart the ids of several in one page.
void html_append_svg(GString *out, const GraphList *list, GraphRect bounds, const GraphMetrics *metrics,
                     const char *id_prefix);

typedef struct HtmlPictures HtmlPictures;
typedef guint HtmlPictureId;

// Borrows `metrics`.
HtmlPictures *html_pictures_new(const GraphMetrics *metrics);
void html_pictures_free(HtmlPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlPictures, html_pictures_free)

// Ids count from zero.
HtmlPictureId html_pictures_add(HtmlPictures *pictures, const GraphList *list, GraphRect bounds);
// What the script's class Pictures reads.
JsonObject *html_pictures_to_json(const HtmlPictures *pictures);
