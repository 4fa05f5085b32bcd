// The window's actions for talks and figures.
#pragma once

#include "ui/slides/slides.h"

// Adds win.present, win.export, win.copy-figure and win.add-slide, with their keys.
void ui_figure_actions_install(GtkApplicationWindow *window, UiSession *session, UiSlides *slides);
