// The references held along the marked path, before and after. Hidden while the scene has no counts.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_COUNTS_PLOT (ui_counts_plot_get_type())
G_DECLARE_FINAL_TYPE(UiCountsPlot, ui_counts_plot, UI, COUNTS_PLOT, GtkDrawingArea)

GtkWidget *ui_counts_plot_new(UiSession *session);
