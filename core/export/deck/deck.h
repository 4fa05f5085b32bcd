// A deck: slides of one's own, and the file that holds them with all the IR that they show.
#pragma once

#include "core/export/figure/pages.h"

// Owns everything that it points to. The passes and the assumptions are the explanation's.
typedef struct {
    GBytes *ir; // the text that the explanation's module was read from
    Explanation *explanation;
    GraphView view; // in the light theme
    char *caption;
    GArray *alerts; // GraphAlert, or NULL
} GraphSlide;

enum { GRAPH_DECK_VERSION = 1, GRAPH_DECK_MOST_MEGABYTES = 512 };

#define GRAPH_DECK_EXTENSION ".arcscope"

// An empty array of GraphSlide that owns its entries.
GPtrArray *graph_deck_new(void);
GraphSlide *graph_deck_add(GPtrArray *deck, GBytes *ir, const GraphPage *page);
// As from graph_pages_new().
GArray *graph_deck_pages(const GPtrArray *deck);

// By its extension, in any case.
bool graph_path_is_deck(const char *path);
// The file's text. The same deck gives the same bytes.
GBytes *graph_deck_serialize(const GPtrArray *deck);
// Loads the IR in a child process and optimizes it, so call it off the UI thread. The result has at least one slide.
// An error names `path`, which is not read.
GPtrArray *graph_deck_parse(GBytes *contents, const char *path, GCancellable *cancellable, GError **error);
// Reads a file and parses it. `contents`, unless NULL, gets the bytes that were read.
GPtrArray *graph_deck_open(const char *path, GBytes **contents, GCancellable *cancellable, GError **error);

static inline ArcPipeline graph_slide_pipeline(const GraphSlide *slide)
{
    return explain_module_job(slide->explanation->owner, slide->explanation->id).pipeline;
}

// Whether the slide was made from this IR with these passes.
bool graph_slide_has_source(const GraphSlide *slide, GBytes *ir, ArcPipeline pipeline);
