// The speaker's window: the slide, the next one, the speaker notes and a clock.
#pragma once

#include "ui/slides/figure.h"

#include <adwaita.h>

#define UI_TYPE_SPEAKER_VIEW (ui_speaker_view_get_type())
G_DECLARE_FINAL_TYPE(UiSpeakerView, ui_speaker_view, UI, SPEAKER_VIEW, AdwWindow)

// `started` is the monotonic time at which the talk began.
UiSpeakerView *ui_speaker_view_new(gint64 started);
// `figure` is ready, and `status` may be NULL.
void ui_speaker_view_show(UiSpeakerView *self, UiFigure *figure, guint slide, const char *status);
// The picture of the current slide.
GtkWidget *ui_speaker_view_get_slide(UiSpeakerView *self);
