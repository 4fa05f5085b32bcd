// The file that holds a talk, with all the IR that it shows. In memory a deck is an array from export_pages_new().
#pragma once

#include "core/export/figure/page.h"
#include "core/input/document.h"

enum { DECK_VERSION = 2, DECK_MAX_MEGABYTES = 512, DECK_MAX_SLIDES = 2000 };

#define DECK_EXTENSION ".arcscope"

// By its extension, in any case.
bool deck_has_extension(const char *path);
// The file's text. The same deck gives the same bytes. Themes are not stored.
GBytes *deck_serialize(const GArray *deck);
// Loads the IR in a child process and optimizes it, so call it off the UI thread. The result has at least one slide.
// An error names `path`, which is not read.
GArray *deck_parse(GBytes *contents, const char *path, GCancellable *cancellable, GError **error);
// Reads a file and parses it. `contents`, unless NULL, gets the bytes that were read.
GArray *deck_open(const char *path, GBytes **contents, GCancellable *cancellable, GError **error);

// What a slide's result was made from: its `text`, and any `other_text`.
const InputDocument *deck_slide_document(const ExportPage *slide);
// Whether the slide was made from this IR and other result, with these passes.
bool deck_slide_has_source(const ExportPage *slide, const InputDocument *document, ArcPipeline pipeline);
