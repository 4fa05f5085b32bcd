// A project's first page: groups, the places of the chosen group, and the source of the chosen place.
#include "ui/project/project-page.h"

#include "core/project/wording.h"
#include "ui/project/heat-map.h"
#include "ui/widgets/choices.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

enum { MAX_ROWS = 2000, MAX_GROUPS = 8 };

// An item of the list: a place, or a file with a failure or a notice.
G_DECLARE_FINAL_TYPE(UiPlace, ui_place, UI, PLACE, GObject)

struct _UiPlace {
    GObject parent;
    ProjectHotspots *hotspots;
    const ProjectFile *file;
    const ProjectPlace *place; // or NULL
};

G_DEFINE_FINAL_TYPE(UiPlace, ui_place, G_TYPE_OBJECT)

static void ui_place_finalize(GObject *object)
{
    project_hotspots_unref(UI_PLACE(object)->hotspots);
    G_OBJECT_CLASS(ui_place_parent_class)->finalize(object);
}

static void ui_place_class_init(UiPlaceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_place_finalize;
}

static void ui_place_init(G_GNUC_UNUSED UiPlace *self)
{
}

// A row of the sidebar. Texts are borrowed.
typedef struct {
    const char *section;
    const char *title;
    guint count;
    const GPtrArray *places; // NULL for files
    bool has_failures;       // those, and not the files with notices
} Group;

struct _UiProjectPage {
    AdwBin parent;
    UiProject *project;
    GtkLabel *totals;
    GtkLabel *weighting;
    GtkProgressBar *progress;
    GtkButton *progress_button;
    GtkListBox *groups;
    GtkListView *places;
    UiHeatMap *heat_map;

    UiChoices *choices;
    ProjectHotspots *hotspots; // or NULL
    GArray *listed;            // Group, by row
    Group group;               // the chosen one
    GPtrArray *items;          // UiPlace
    UiPlace *picked;           // by the user; or NULL, for the first
    bool filling;
};

G_DEFINE_FINAL_TYPE(UiProjectPage, ui_project_page, ADW_TYPE_BIN)

static char *message_of(const ProjectFile *file)
{
    return file->failure ? g_strdup(file->failure) : g_strjoinv("\n\n", (char **)file->notices);
}

static void show_item(UiProjectPage *self, const UiPlace *item)
{
    g_autofree char *message = item && !item->place ? message_of(item->file) : NULL;
    if (message)
        ui_heat_map_show_text(self->heat_map, message);
    else
        ui_heat_map_show(self->heat_map, self->hotspots, self->group.places, item ? item->place : NULL);
}

static void pick(UiProjectPage *self, UiPlace *item)
{
    g_set_object(&self->picked, item);
    show_item(self, item);
}

static void select_place(UiProjectPage *self, const ProjectPlace *place)
{
    guint index;
    if (g_ptr_array_find((GPtrArray *)self->group.places, place, &index) && index < self->items->len) {
        ui_choices_select(self->choices, self->items->pdata[index]);
        pick(self, self->items->pdata[index]);
    }
}

static void activate_position(UiProjectPage *self, guint position)
{
    const UiPlace *item = position < self->items->len ? self->items->pdata[position] : NULL;
    if (item && item->place)
        g_signal_emit_by_name(self, "place-activated", item->place);
}

static void add_item(UiProjectPage *self, const ProjectFile *file, const ProjectPlace *place)
{
    UiPlace *item = g_object_new(ui_place_get_type(), NULL);
    item->hotspots = project_hotspots_ref(self->hotspots);
    item->file = file;
    item->place = place;
    g_ptr_array_add(self->items, item);
}

static bool is_same(const UiPlace *a, const UiPlace *b)
{
    return g_str_equal(a->file->path, b->file->path) &&
           (a->place && b->place ? project_lead_call(a->place)->line == project_lead_call(b->place)->line
                                 : a->place == b->place);
}

static bool is_in_group(const Group *group, const ProjectFile *file)
{
    return group->has_failures ? file->failure != NULL : *file->notices != NULL;
}

static void list_places(UiProjectPage *self)
{
    const GPtrArray *places = self->group.places;
    g_ptr_array_set_size(self->items, 0);
    for (guint i = 0; places && i < MIN(places->len, MAX_ROWS); i++)
        add_item(self, ((const ProjectPlace *)places->pdata[i])->file, places->pdata[i]);
    for (guint i = 0; self->hotspots && !places && i < self->hotspots->files->len; i++)
        if (is_in_group(&self->group, self->hotspots->files->pdata[i]))
            add_item(self, self->hotspots->files->pdata[i], NULL);
    UiPlace *shown = self->items->len > 0 ? self->items->pdata[0] : NULL;
    for (guint i = self->items->len; self->picked && i-- > 0;)
        shown = is_same(self->items->pdata[i], self->picked) ? self->items->pdata[i] : shown;
    ui_choices_set_items(self->choices, self->items);
    ui_choices_select(self->choices, shown);
    show_item(self, shown);
}

static void on_group_selected(UiProjectPage *self, GtkListBoxRow *row)
{
    if (self->filling || !row)
        return;
    self->group = g_array_index(self->listed, Group, gtk_list_box_row_get_index(row));
    g_clear_object(&self->picked);
    list_places(self);
}

static void set_header(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
    const GArray *listed = UI_PROJECT_PAGE(data)->listed;
    const char *section = g_array_index(listed, Group, gtk_list_box_row_get_index(row)).section;
    bool starts = before && section != g_array_index(listed, Group, gtk_list_box_row_get_index(before)).section;
    gtk_list_box_row_set_header(row, starts ? ui_wrapping_label_new(section, "section") : NULL);
}

static void add_group(UiProjectPage *self, Group group, const char *classes)
{
    if (group.count == 0 && self->listed->len > 0)
        return;
    g_array_append_val(self->listed, group);
    g_autofree char *count = g_strdup_printf("%u", group.count);
    g_autofree char *name = g_strdup_printf("%s: %u", group.title, group.count);
    GtkWidget *title = ui_inscription_new(classes), *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_inscription_set_text(GTK_INSCRIPTION(title), group.title);
    g_object_set(title, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "wrap-mode", PANGO_WRAP_CHAR, NULL);
    gtk_box_append(GTK_BOX(box), title);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", count, "css-classes", (const char *[]){"note", NULL}, NULL));
    gtk_list_box_append(self->groups, box);
    ui_set_tooltip(box, group.title);
    ui_set_accessible_label(gtk_widget_get_parent(box), name);
}

static void list_groups(UiProjectPage *self)
{
    const ProjectHotspots *hotspots = self->hotspots;
    guint with_notices = 0;
    for (guint i = 0; i < hotspots->files->len; i++)
        with_notices += is_in_group(&(Group){0}, hotspots->files->pdata[i]);
    add_group(
        self,
        (Group){"", _("All hot spots"), hotspots->n_calls[PROJECT_RANKED], hotspots->places[PROJECT_RANKED], false},
        "heading");
    const char *top = g_array_index(self->listed, Group, 0).section, *apart = _("Set apart");
    add_group(self, (Group){top, _("Files that failed"), hotspots->n_failures, NULL, true}, "error");
    add_group(self, (Group){top, _("Files with notices"), with_notices, NULL, false}, NULL);
    for (ProjectGrouping grouping = PROJECT_N_GROUPINGS; grouping-- > 0;) {
        for (guint i = 0; i < MIN(hotspots->groups[grouping]->len, MAX_GROUPS); i++) {
            const ProjectGroup *group = hotspots->groups[grouping]->pdata[i];
            add_group(self,
                      (Group){project_grouping_title(grouping), group->title, group->n_calls, group->places, false},
                      grouping == PROJECT_BY_CALLEE ? "code" : NULL);
        }
    }
    for (ProjectCategory category = PROJECT_RANKED + 1; category < PROJECT_N_CATEGORIES; category++)
        add_group(self,
                  (Group){apart, project_category_title(category), hotspots->n_calls[category],
                          hotspots->places[category], false},
                  NULL);
}

static void show_progress(UiProjectPage *self)
{
    UiProgress progress = ui_project_get_progress(self->project);
    bool is_unfinished = progress.is_busy || progress.n_done < progress.n_wanted;
    g_autofree char *text = g_strdup_printf(progress.is_busy ? _("%u of %u files") : _("Stopped at %u of %u files"),
                                            progress.n_done, progress.n_wanted);
    g_autofree char *totals = progress.error   ? g_utf8_make_valid(progress.error->message, -1)
                              : self->hotspots ? project_describe_totals(self->hotspots)
                                               : NULL;
    gtk_progress_bar_set_text(self->progress, text);
    gtk_progress_bar_set_fraction(self->progress, (double)progress.n_done / MAX(progress.n_wanted, 1));
    gtk_button_set_label(self->progress_button, progress.is_busy ? _("Cancel") : _("Start Again"));
    gtk_widget_set_visible(GTK_WIDGET(self->progress), is_unfinished);
    gtk_widget_set_visible(GTK_WIDGET(self->progress_button), is_unfinished);
    ui_label_show(self->totals, totals);
}

static void on_hotspots_changed(UiProjectPage *self)
{
    // The chosen group's texts belong to the old ranking.
    g_autoptr(ProjectHotspots) old = self->hotspots;
    ProjectHotspots *hotspots = ui_project_get_hotspots(self->project);
    self->hotspots = hotspots ? project_hotspots_ref(hotspots) : NULL;
    self->filling = true;
    ui_list_clear(self->groups);
    g_array_set_size(self->listed, 0);
    if (hotspots)
        list_groups(self);
    guint chosen = 0;
    for (guint i = 0; i < self->listed->len; i++)
        chosen = g_strcmp0(g_array_index(self->listed, Group, i).title, self->group.title) == 0 ? i : chosen;
    self->group = hotspots ? g_array_index(self->listed, Group, chosen) : (Group){0};
    gtk_list_box_select_row(self->groups, gtk_list_box_get_row_at_index(self->groups, (int)chosen));
    self->filling = false;
    ui_label_show(self->weighting, hotspots ? project_weighting_sentence(hotspots->weighting) : NULL);
    list_places(self);
    show_progress(self);
}

static void cancel_or_reload(UiProjectPage *self)
{
    (ui_project_get_progress(self->project).is_busy ? ui_project_cancel : ui_project_reload)(self->project);
}

static void on_graph_clicked(GtkWidget *button, GtkListItem *row)
{
    activate_position(UI_PROJECT_PAGE(gtk_widget_get_ancestor(button, UI_TYPE_PROJECT_PAGE)),
                      gtk_list_item_get_position(row));
}

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row)
{
    GtkWidget *lines =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "hexpand", TRUE, NULL);
    GtkWidget *reason = ui_inscription_new("note");
    g_object_set(reason, "min-lines", 2, "nat-lines", 2, "yalign", 0.0, NULL);
    gtk_box_append(GTK_BOX(lines), ui_inscription_new("heading"));
    gtk_box_append(GTK_BOX(lines), ui_inscription_new("code"));
    gtk_box_append(GTK_BOX(lines), reason);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Graph"), "valign", GTK_ALIGN_CENTER, "focusable", FALSE, NULL);
    gtk_widget_add_css_class(button, "small");
    g_signal_connect(button, "clicked", G_CALLBACK(on_graph_clicked), row);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_box_append(GTK_BOX(box), lines);
    gtk_box_append(GTK_BOX(box), button);
    gtk_list_item_set_child(row, box);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row)
{
    const UiPlace *item = gtk_list_item_get_item(row);
    const ProjectCall *lead = item->place ? project_lead_call(item->place) : NULL;
    g_autofree char *file = g_filename_display_basename(lead ? lead->path : item->file->path);
    g_autofree char *cost = lead ? project_describe_cost(item->place) : NULL;
    g_autofree char *title = lead ? g_strdup_printf("%s · %s:%u", cost, file, lead->line) : g_strdup(file);
    g_autofree char *message = lead ? g_strdup(lead->headline) : g_strdelimit(message_of(item->file), "\n", ' ');
    const char *texts[] = {title, lead ? item->place->function->name : item->file->name, message};
    GtkWidget *box = gtk_list_item_get_child(row), *line = gtk_widget_get_first_child(gtk_widget_get_first_child(box));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++, line = gtk_widget_get_next_sibling(line))
        gtk_inscription_set_text(GTK_INSCRIPTION(line), texts[i]);
    gtk_widget_set_visible(gtk_widget_get_last_child(box), lead != NULL);
    g_autofree char *whole = g_strjoin("\n", texts[0], texts[1], texts[2], NULL);
    ui_set_tooltip(box, whole);
    ui_set_accessible_label(gtk_widget_get_parent(box), g_strdelimit(whole, "\n", ' '));
}

static void ui_project_page_finalize(GObject *object)
{
    UiProjectPage *self = UI_PROJECT_PAGE(object);
    g_clear_pointer(&self->hotspots, project_hotspots_unref);
    g_clear_object(&self->picked);
    g_array_unref(self->listed);
    g_ptr_array_unref(self->items);
    G_OBJECT_CLASS(ui_project_page_parent_class)->finalize(object);
}

static void ui_project_page_class_init(UiProjectPageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_project_page_finalize;
    g_signal_new("place-activated", UI_TYPE_PROJECT_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(UI_TYPE_HEAT_MAP);
    ui_set_template(widget, UI_RESOURCE("project/project-page.ui"));
    gtk_widget_class_bind_template_child(widget, UiProjectPage, totals);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, weighting);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, progress);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, progress_button);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, groups);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, places);
    gtk_widget_class_bind_template_child(widget, UiProjectPage, heat_map);
    gtk_widget_class_bind_template_callback(widget, cancel_or_reload);
    gtk_widget_class_bind_template_callback(widget, on_group_selected);
    gtk_widget_class_bind_template_callback(widget, activate_position);
    gtk_widget_class_bind_template_callback(widget, select_place);
    gtk_widget_class_bind_template_callback(widget, set_up_row);
    gtk_widget_class_bind_template_callback(widget, bind_row);
}

static void ui_project_page_init(UiProjectPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->listed = g_array_new(FALSE, FALSE, sizeof(Group));
    self->items = g_ptr_array_new_with_free_func(g_object_unref);
    self->choices = ui_choices_attach(self->places, NULL, NULL);
    UI_CONNECT(self->choices, "chosen", pick, self);
    gtk_list_box_set_header_func(self->groups, set_header, self, NULL);
}

GtkWidget *ui_project_page_new(UiProject *project)
{
    UiProjectPage *self = g_object_new(UI_TYPE_PROJECT_PAGE, NULL);
    self->project = project;
    UI_CONNECT(project, "notify::hotspots", on_hotspots_changed, self);
    UI_CONNECT(project, "notify::progress", show_progress, self);
    on_hotspots_changed(self);
    return GTK_WIDGET(self);
}
