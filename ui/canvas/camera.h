// Which part of a scene a widget shows.
#pragma once

#include "core/graph/geometry.h"

typedef struct {
    GraphPoint origin; // the scene's point at the widget's top left corner
    double zoom;       // pixels to a unit
    double width;      // of the widget, in pixels
    double height;
} UiCamera;

// What to show, whatever the widget's size.
typedef struct {
    GraphRect area;
    GraphRect anchor; // the part to stay on when the area does not fit at `min_zoom`
    double min_zoom;
    double max_zoom;
} UiFraming;

GraphRect ui_camera_visible(UiCamera camera);
GraphPoint ui_camera_to_scene(UiCamera camera, GraphPoint pixel);
GraphRect ui_camera_to_pixels(UiCamera camera, GraphRect rect);
// The zoom at which `area` just fits.
double ui_camera_fitting_zoom(UiCamera camera, GraphRect area);
bool ui_camera_shows(UiCamera camera, GraphRect rect);

UiCamera ui_camera_frame(UiCamera camera, const UiFraming *framing);
UiCamera ui_camera_pan(UiCamera camera, double x_pixels, double y_pixels);
// What is under `pixel` stays there.
UiCamera ui_camera_zoom(UiCamera camera, double zoom, GraphPoint pixel);
// Moves along each axis on which `rect` is out of sight, no further than the edges of `bounds`.
UiCamera ui_camera_reveal(UiCamera camera, GraphRect rect, GraphRect bounds);
// Keeps some of `bounds` in sight.
UiCamera ui_camera_confine(UiCamera camera, GraphRect bounds);
// `progress` runs from 0 to 1.
UiCamera ui_camera_between(UiCamera from, UiCamera to, double progress);
