// Fonts, and the measurements that both painters rely on.
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

typedef enum { GRAPH_SANS, GRAPH_SANS_BOLD, GRAPH_MONO, GRAPH_MONO_BOLD, GRAPH_N_FACES } GraphFace;

typedef struct {
    GraphFace face;
    double size;
} GraphFont;

static inline bool graph_face_is_mono(GraphFace face)
{
    return face >= GRAPH_MONO;
}

static inline bool graph_face_is_bold(GraphFace face)
{
    return face == GRAPH_SANS_BOLD || face == GRAPH_MONO_BOLD;
}

// Ours, then its stand-ins, separated by commas.
const char *graph_face_families(GraphFace face);
// How far the baseline lies below the middle of a line.
double graph_font_baseline_offset(GraphFont font);

// Sets text so that its width is in proportion to its size at any zoom. Belongs to the calling thread.
PangoContext *graph_text_context_new(void);
PangoLayout *graph_text_shape(PangoContext *context, GraphFont font, const char *text);

// Immutable, so any thread may use it.
typedef struct GraphMetrics GraphMetrics;

GraphMetrics *graph_metrics_new(void);
void graph_metrics_free(GraphMetrics *metrics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphMetrics, graph_metrics_free)

// One line of valid UTF-8 that XML can hold: other bytes and control characters are spelled as LLVM does, \01.
char *graph_text_clean(const char *text);

// These take clean text.
double graph_text_width(const GraphMetrics *metrics, GraphFont font, const char *text);
// The width to leave for it, which allows for a viewer with a wider font than ours.
double graph_text_max_width(const GraphMetrics *metrics, GraphFont font, const char *text);

// These take any text, and clean it.
char *graph_text_ellipsize(const GraphMetrics *metrics, GraphFont font, const char *text, double room);
// Breaks at spaces and newlines, between the parts of a selector, and inside a word that is wider than a line.
GStrv graph_text_wrap(const GraphMetrics *metrics, GraphFont font, const char *text, double room);
