// A source file whose lines are coloured by the weight of their surviving calls.
#include "ui/project/heat-map.h"

#include "core/base/read.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>
#include <math.h>

enum { N_LEVELS = 5, MAX_SHOWN_MB = 16 };

typedef struct {
    const ProjectPlace *place; // the heaviest on it
    guint n_calls;
    double weight;
} Line;

struct _UiHeatMap {
    AdwBin parent;
    GtkSourceView *view;
    GtkSourceGutterRenderer *gutter;
    GtkTextTag *levels[N_LEVELS];
    ProjectHotspots *hotspots; // owns the places
    char *text;                // that the buffer holds
    GHashTable *lines;         // from a number to its Line
    bool is_choosing;          // the user's own click must not scroll the text
};

G_DEFINE_FINAL_TYPE(UiHeatMap, ui_heat_map, ADW_TYPE_BIN)

static GtkTextBuffer *buffer_of(UiHeatMap *self)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
}

static void fill_gutter(UiHeatMap *self, G_GNUC_UNUSED GObject *lines, guint index)
{
    const Line *line = g_hash_table_lookup(self->lines, GUINT_TO_POINTER(index + 1));
    g_autofree char *text =
        line ? g_strdup_printf(line->n_calls == 1 ? _("%u call") : _("%u calls"), line->n_calls) : g_strdup("");
    gtk_source_gutter_renderer_text_set_text(GTK_SOURCE_GUTTER_RENDERER_TEXT(self->gutter), text, -1);
}

static void set_text(UiHeatMap *self, const char *text, const char *language)
{
    g_hash_table_remove_all(self->lines);
    g_clear_pointer(&self->hotspots, project_hotspots_unref);
    if (g_strcmp0(text, self->text) != 0) {
        g_free(self->text);
        self->text = g_strdup(text);
        ui_code_view_set_language(self->view, language);
        gtk_text_buffer_set_text(buffer_of(self), text, -1);
        ui_measure_lines(GTK_TEXT_VIEW(self->view));
    }
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer_of(self), &start, &end);
    for (guint i = 0; i < N_LEVELS; i++)
        gtk_text_buffer_remove_tag(buffer_of(self), self->levels[i], &start, &end);
    ui_code_view_mark(self->view, 0);
    gtk_widget_queue_draw(GTK_WIDGET(self->gutter));
}

void ui_heat_map_show_text(UiHeatMap *self, const char *text)
{
    set_text(self, text, NULL);
    gtk_source_view_set_show_line_numbers(self->view, FALSE);
    gtk_widget_hide(GTK_WIDGET(self->gutter));
    gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(self->view), GTK_WRAP_WORD_CHAR);
}

// Weights differ by powers of ten, so the scale is logarithmic.
static void colour_lines(UiHeatMap *self, double heaviest)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, self->lines);
    for (gpointer number, line; g_hash_table_iter_next(&iterator, &number, &line);) {
        guint level = (guint)(N_LEVELS * log1p(((Line *)line)->weight) / log1p(MAX(heaviest, 1)));
        GtkTextIter start, end;
        gtk_text_buffer_get_iter_at_line(buffer_of(self), &start, GPOINTER_TO_INT(number) - 1);
        end = start;
        gtk_text_iter_forward_line(&end);
        gtk_text_buffer_apply_tag(buffer_of(self), self->levels[MIN(level, N_LEVELS - 1)], &start, &end);
    }
}

void ui_heat_map_show(UiHeatMap *self, ProjectHotspots *hotspots, const GPtrArray *places, const ProjectPlace *place)
{
    const char *path = place ? project_lead_call(place)->path : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = path ? base_read_file(path, MAX_SHOWN_MB, &error) : NULL;
    g_autofree char *text = bytes ? ui_decode_text(bytes, NULL) : g_utf8_make_valid(error ? error->message : "", -1);
    if (!bytes || !text) {
        ui_heat_map_show_text(self, text ? text : "");
        return;
    }
    g_autoptr(ProjectHotspots) kept = project_hotspots_ref(hotspots);
    gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(self->view), GTK_WRAP_NONE);
    set_text(self, text, g_str_has_suffix(path, ".ll") ? "llvm" : "objc");
    self->hotspots = g_steal_pointer(&kept);
    gtk_source_view_set_show_line_numbers(self->view, TRUE);
    gtk_widget_show(GTK_WIDGET(self->gutter));
    for (guint i = 0; i < places->len; i++) {
        const ProjectPlace *each = places->pdata[i];
        gpointer number = GUINT_TO_POINTER(project_lead_call(each)->line);
        if (!g_str_equal(project_lead_call(each)->path, path))
            continue;
        if (!g_hash_table_contains(self->lines, number))
            g_hash_table_insert(self->lines, number, g_memdup2(&(Line){.place = each}, sizeof(Line)));
        Line *line = g_hash_table_lookup(self->lines, number);
        line->n_calls += each->calls->len;
        line->weight += each->weight;
    }
    colour_lines(self, ((const ProjectPlace *)places->pdata[0])->weight);
    ui_code_view_mark(self->view, project_lead_call(place)->line);
    if (!self->is_choosing)
        ui_code_view_scroll_to(self->view, project_lead_call(place)->line);
}

static gboolean on_event(UiHeatMap *self, GdkEvent *event)
{
    GtkTextIter cursor;
    if (!ui_chooses_line(event) || gtk_text_buffer_get_selection_bounds(buffer_of(self), &cursor, NULL))
        return GDK_EVENT_PROPAGATE;
    const Line *line = g_hash_table_lookup(self->lines, GINT_TO_POINTER(gtk_text_iter_get_line(&cursor) + 1));
    self->is_choosing = true;
    if (line)
        g_signal_emit_by_name(self, "line-chosen", line->place);
    self->is_choosing = false;
    return GDK_EVENT_PROPAGATE;
}

static void ui_heat_map_finalize(GObject *object)
{
    UiHeatMap *self = UI_HEAT_MAP(object);
    g_hash_table_unref(self->lines);
    g_clear_pointer(&self->hotspots, project_hotspots_unref);
    g_free(self->text);
    G_OBJECT_CLASS(ui_heat_map_parent_class)->finalize(object);
}

static void ui_heat_map_class_init(UiHeatMapClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_heat_map_finalize;
    g_signal_new("line-chosen", UI_TYPE_HEAT_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void ui_heat_map_init(UiHeatMap *self)
{
    self->lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->view = g_object_new(GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "accepts-tab", FALSE, "tab-width", 4,
                              "pixels-above-lines", 2, "pixels-below-lines", 2, "left-margin", 6, "css-classes",
                              (const char *[]){"view", "sourceview", "code", NULL}, NULL);
    ui_set_accessible_label(GTK_WIDGET(self->view), _("Source heat map"));
    for (guint i = 0; i < N_LEVELS; i++) {
        GdkRGBA colour = {0.96F, 0.45F, 0.1F, 0.08F + (0.09F * (float)i)};
        self->levels[i] = gtk_text_buffer_create_tag(buffer_of(self), NULL, "paragraph-background-rgba", &colour, NULL);
    }
    ui_code_view_set_up(self->view, "objc", "rgba(53,132,228,0.3)");
    self->gutter = g_object_new(GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad", 6, "yalign", 0.5,
                                "width-request", 72, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->gutter), "fates");
    g_signal_connect_swapped(self->gutter, "query-data", G_CALLBACK(fill_gutter), self);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(self->view, GTK_TEXT_WINDOW_LEFT), self->gutter, -100);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), self);
    gtk_widget_add_controller(GTK_WIDGET(self->view), events);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
}
