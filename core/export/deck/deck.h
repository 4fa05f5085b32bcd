// A deck: slides of one's own, and the file that holds them with all the IR that they show.
#pragma once

#include "core/export/figure/pages.h"

// Owns everything that it points to. The passes and the assumptions are the result's.
typedef struct {
    GBytes *ir; // the text that the result's module was read from
    Result *result;
    GraphView view; // in the light theme
    char *caption;
} DeckSlide;

enum { DECK_VERSION = 1, DECK_MAX_MEGABYTES = 512 };

#define DECK_EXTENSION ".arcscope"

// An empty array of DeckSlide that owns its entries.
GPtrArray *deck_new(void);
DeckSlide *deck_add(GPtrArray *deck, GBytes *ir, const ExportPage *page);
// As from export_pages_new().
GArray *deck_pages(const GPtrArray *deck);

// By its extension, in any case.
bool deck_has_extension(const char *path);
// The file's text. The same deck gives the same bytes.
GBytes *deck_serialize(const GPtrArray *deck);
// Loads the IR in a child process and optimizes it, so call it off the UI thread. The result has at least one slide.
// An error names `path`, which is not read.
GPtrArray *deck_parse(GBytes *contents, const char *path, GCancellable *cancellable, GError **error);
// Reads a file and parses it. `contents`, unless NULL, gets the bytes that were read.
GPtrArray *deck_open(const char *path, GBytes **contents, GCancellable *cancellable, GError **error);

// Whether the slide was made from this IR with these passes.
bool deck_slide_has_source(const DeckSlide *slide, GBytes *ir, ArcPipeline pipeline);
