// The way from a project's page to a call's graph, and back.
#include "ui/window/window-private.h"

#include "ui/model/settings.h"
#include "ui/project/project-page.h"
#include "ui/widgets/helpers.h"

static void open_place(UiWindow *self, const ProjectPlace *place)
{
    g_autoptr(UiLoadRequest) request = ui_project_request_file(self->project, place->file);
    ui_window_open_request(self, request, *place->function->symbol ? place->function->symbol : place->function->name,
                           project_lead_call(place)->id);
}

GtkWidget *ui_window_project_page_new(UiWindow *self)
{
    GtkWidget *page = ui_project_page_new(self->project);
    UI_CONNECT(page, "place-activated", open_place, self);
    return page;
}

static void update_header(UiWindow *self)
{
    gtk_widget_set_visible(self->project_button,
                           ui_project_get_request(self->project) && ui_session_get_document(self->session));
    ui_window_update_title(self);
}

void ui_window_project_init(UiWindow *self)
{
    UI_CONNECT(self->project, "notify::hotspots", update_header, self);
    UI_CONNECT(self->session, "notify::document", update_header, self);
    update_header(self);
}

void ui_window_open_project(UiWindow *self, const UiLoadRequest *request)
{
    ui_project_open(self->project, request);
    ui_session_close(self->session);
    ui_settings_add_recent(self->settings, request->path);
}
