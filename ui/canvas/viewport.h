// Paints a scene through a camera that the pointer, the wheel and a pinch move. Emits "moved" after each move.
#pragma once

#include "core/graph/callouts.h"
#include "core/graph/scene/scene.h"
#include "ui/canvas/camera.h"

#include <adwaita.h>

#define UI_TYPE_VIEWPORT (ui_viewport_get_type())
G_DECLARE_FINAL_TYPE(UiViewport, ui_viewport, UI, VIEWPORT, GtkWidget)

// An animation gives way to a jump when the user has asked for reduced motion.
typedef enum { UI_JUMP, UI_ANIMATE } UiMotion;

// Leaves the camera alone. `scene` may be NULL. With UI_ANIMATE, moved calls glide from where the last scene had them.
void ui_viewport_set_scene(UiViewport *self, GraphScene *scene, UiMotion motion);
GraphScene *ui_viewport_get_scene(UiViewport *self);
// GraphNote, or NULL. They are placed anew in each layout.
void ui_viewport_set_notes(UiViewport *self, GArray *notes);
const GraphCallout *ui_viewport_get_callout(UiViewport *self, int note);
// The scene's, grown to hold the notes.
GraphRect ui_viewport_get_bounds(UiViewport *self);
// IrValueId: the lines to highlight, or NULL.
void ui_viewport_set_matches(UiViewport *self, GArray *matches);
// Marks the uses of a value, or of none.
void ui_viewport_hover(UiViewport *self, IrValueId root);
// Outlines one line until the scene changes.
void ui_viewport_outline(UiViewport *self, IrValueId instruction);

UiCamera ui_viewport_get_camera(UiViewport *self);
void ui_viewport_move(UiViewport *self, UiCamera camera, UiMotion motion);
// The framing is applied again on each resize, until the camera is moved in another way.
void ui_viewport_frame(UiViewport *self, const UiFraming *framing, UiMotion motion);
bool ui_viewport_is_framed(UiViewport *self);
// Zooms about the outlined or selected line if that is in sight, and otherwise about the centre.
void ui_viewport_zoom_by(UiViewport *self, double factor);
// Does nothing if `rect` is empty or in sight.
void ui_viewport_reveal(UiViewport *self, GraphRect rect);

enum { UI_NO_NOTE = -1 };

// What is under a pixel of the widget. A note, given by its index, lies above the rest.
int ui_viewport_note_at(UiViewport *self, double x, double y);
GraphHit ui_viewport_hit(UiViewport *self, double x, double y);
// The part of the widget that a rectangle of the scene covers, or the nearest pixel to it.
GdkRectangle ui_viewport_area(UiViewport *self, GraphRect rect);
