// The many pictures of one function differ little, so they are stored together, each shape once.
#pragma once

#include "core/export/html/html.h"
#include "core/graph/render/display-list.h"
#include "core/ir/ids.h"

typedef struct HtmlPictures HtmlPictures;
IR_DEFINE_ID(HtmlPictureId, HTML_NO_PICTURE);

// Borrows `metrics`.
HtmlPictures *html_pictures_new(const GraphMetrics *metrics);
void html_pictures_free(HtmlPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlPictures, html_pictures_free)

// Ids count from zero. A list in parts must be added each time that it has been drawn.
HtmlPictureId html_pictures_add(HtmlPictures *pictures, const GraphList *list, GraphRect bounds);
// What the script's class Pictures reads: a member of the open object, and all the numbers.
void html_pictures_put(const HtmlPictures *pictures, HtmlData *data);
