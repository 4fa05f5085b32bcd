// The arithmetic of panning and zooming.
#include "ui/canvas/camera.h"

#include <math.h>

// How many pixels of a graph stay in sight however far it is dragged.
static const double MIN_VISIBLE = 80;

// A rectangle along one axis.
typedef struct {
    double start;
    double length;
} Span;

static Span horizontal(GraphRect rect)
{
    return (Span){rect.x, rect.width};
}

static Span vertical(GraphRect rect)
{
    return (Span){rect.y, rect.height};
}

static bool span_holds(Span outer, Span inner)
{
    const double rounding = 0.5;
    return inner.start >= outer.start - rounding && inner.start + inner.length <= outer.start + outer.length + rounding;
}

// The start of the visible span: centred on the area if that fits, and otherwise on the anchor, within the area.
static double place(double window, Span area, Span anchor)
{
    if (area.length <= window)
        return area.start - (window - area.length) / 2;
    double start = anchor.start - fmax(window - anchor.length, 0) / 2;
    return CLAMP(start, area.start, area.start + area.length - window);
}

GraphRect ui_camera_visible(UiCamera camera)
{
    return (GraphRect){camera.origin.x, camera.origin.y, camera.width / camera.zoom, camera.height / camera.zoom};
}

GraphPoint ui_camera_to_scene(UiCamera camera, GraphPoint pixel)
{
    return (GraphPoint){camera.origin.x + pixel.x / camera.zoom, camera.origin.y + pixel.y / camera.zoom};
}

GraphRect ui_camera_to_pixels(UiCamera camera, GraphRect rect)
{
    return (GraphRect){(rect.x - camera.origin.x) * camera.zoom, (rect.y - camera.origin.y) * camera.zoom,
                       rect.width * camera.zoom, rect.height * camera.zoom};
}

double ui_camera_fitting_zoom(UiCamera camera, GraphRect area)
{
    return fmin(camera.width / fmax(area.width, 1), camera.height / fmax(area.height, 1));
}

bool ui_camera_shows(UiCamera camera, GraphRect rect)
{
    GraphRect visible = ui_camera_visible(camera);
    return span_holds(horizontal(visible), horizontal(rect)) && span_holds(vertical(visible), vertical(rect));
}

UiCamera ui_camera_frame(UiCamera camera, const UiFraming *framing)
{
    camera.zoom = CLAMP(ui_camera_fitting_zoom(camera, framing->area), framing->min_zoom, framing->max_zoom);
    camera.origin.x = place(camera.width / camera.zoom, horizontal(framing->area), horizontal(framing->anchor));
    camera.origin.y = place(camera.height / camera.zoom, vertical(framing->area), vertical(framing->anchor));
    return camera;
}

UiCamera ui_camera_pan(UiCamera camera, double x_pixels, double y_pixels)
{
    camera.origin = ui_camera_to_scene(camera, (GraphPoint){x_pixels, y_pixels});
    return camera;
}

UiCamera ui_camera_zoom(UiCamera camera, double zoom, GraphPoint pixel)
{
    camera = ui_camera_pan(camera, pixel.x, pixel.y);
    camera.zoom = zoom;
    return ui_camera_pan(camera, -pixel.x, -pixel.y);
}

UiCamera ui_camera_reveal(UiCamera camera, GraphRect rect, GraphRect bounds)
{
    GraphRect visible = ui_camera_visible(camera);
    if (!span_holds(horizontal(visible), horizontal(rect)))
        camera.origin.x = place(visible.width, horizontal(bounds), horizontal(rect));
    if (!span_holds(vertical(visible), vertical(rect)))
        camera.origin.y = place(visible.height, vertical(bounds), vertical(rect));
    return camera;
}

static double confine(Span window, Span bounds, double overlap)
{
    overlap = fmin(overlap, fmin(bounds.length, window.length));
    return CLAMP(window.start, bounds.start + overlap - window.length, bounds.start + bounds.length - overlap);
}

UiCamera ui_camera_confine(UiCamera camera, GraphRect bounds)
{
    GraphRect visible = ui_camera_visible(camera);
    camera.origin.x = confine(horizontal(visible), horizontal(bounds), MIN_VISIBLE / camera.zoom);
    camera.origin.y = confine(vertical(visible), vertical(bounds), MIN_VISIBLE / camera.zoom);
    return camera;
}

static double mix(double from, double to, double progress)
{
    return from + (to - from) * progress;
}

// Mixes the visible rectangles, so that each corner travels in a straight line.
UiCamera ui_camera_between(UiCamera from, UiCamera to, double progress)
{
    to.origin = (GraphPoint){mix(from.origin.x, to.origin.x, progress), mix(from.origin.y, to.origin.y, progress)};
    to.zoom = 1 / mix(1 / from.zoom, 1 / to.zoom, progress);
    return to;
}
