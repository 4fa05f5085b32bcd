// A project's first page: its hot spots, their groups, and the source of the chosen one.
#pragma once

#include "ui/project/project.h"

#include <adwaita.h>

#define UI_TYPE_PROJECT_PAGE (ui_project_page_get_type())
G_DECLARE_FINAL_TYPE(UiProjectPage, ui_project_page, UI, PROJECT_PAGE, AdwBin)

// The signal "place-activated" (pointer) gives the ProjectPlace whose graph the user wants.
GtkWidget *ui_project_page_new(UiProject *project);
