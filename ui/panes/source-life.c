// Maps the scene's life to lines of the source, and marks them.
#include "ui/panes/source-life.h"

#include "core/explain/text/labels.h"
#include "core/input/locations.h"
#include "ui/model/source-index.h"

typedef struct {
    UiSession *session;
    GtkSourceView *view;
    GtkSourceGutterRendererText *gutter;
    GtkTextTag *highlight;
    GHashTable *lines; // from a line's number to its ResultLifeEvents
} Marks;

static void marks_free(gpointer data)
{
    g_hash_table_unref(((Marks *)data)->lines);
    g_free(data);
}

static Marks *marks_of(gpointer gutter)
{
    return g_object_get_data(gutter, "marks");
}

static char *make_markup(const Marks *marks, ResultLifeEvents events)
{
    GString *markup = g_string_new(NULL);
    for (ResultLifeEvent event = 0; event < RESULT_N_LIFE_EVENTS; event++) {
        const GraphLifeStyle *style = graph_life_style(event);
        if (result_life_has(events, event))
            g_string_append_printf(markup, "<span color='#%06x' weight='bold' size='small'> %s</span>",
                                   graph_color_rgb(ui_session_get_view(marks->session)->theme, style->color),
                                   style->symbol);
    }
    return g_string_free(markup, FALSE);
}

static void fill_gutter(GtkSourceGutterRendererText *gutter, GObject *lines G_GNUC_UNUSED, guint number)
{
    const Marks *marks = marks_of(gutter);
    g_autofree char *markup =
        make_markup(marks, GPOINTER_TO_UINT(g_hash_table_lookup(marks->lines, GUINT_TO_POINTER(number + 1))));
    gtk_source_gutter_renderer_text_set_markup(gutter, markup, -1);
}

static void add_events(Marks *marks, IrLocation location, ResultLifeEvents events)
{
    gpointer line = GUINT_TO_POINTER(location.line);
    if (events && ui_is_in_source(ui_session_get_document(marks->session), location))
        g_hash_table_insert(marks->lines, line,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(marks->lines, line)) | events));
}

// A call that the optimizer made has the line of the one that it stands for.
static void find_lines(Marks *marks, const GraphScene *scene, const ResultLife *life)
{
    const Result *result = graph_layout_result(graph_scene_layout(scene));
    g_autoptr(GArray) locations = input_locate(result->input);
    if (life->parameter != IR_NO_VALUE)
        add_events(marks, result->input->info.location, life->events[life->parameter]);
    for (guint i = 0; i < life->instructions->len; i++) {
        IrValueId id = g_array_index(life->instructions, IrValueId, i);
        IrValueId loaded = g_array_index(result->origins, IrValueId, id);
        if ((guint)loaded < locations->len && ir_value(result->union_cfg, id)->opcode != IR_OP_PHI)
            add_events(marks, g_array_index(locations, InputLocation, loaded).location,
                       graph_scene_life_events(scene, id));
    }
}

static bool is_name_character(gunichar c)
{
    return g_unichar_isalnum(c) || c == '_';
}

// A selector's part or a property may be spelled like a variable, but a colon follows the one and a dot leads the
// other.
static void highlight_name(const Marks *marks, guint line, const char *name)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(marks->view));
    GtkTextIter start;
    GtkTextIter end;
    if (!gtk_text_buffer_get_iter_at_line(buffer, &end, (int)line - 1))
        return;
    GtkTextIter limit = end;
    gtk_text_iter_forward_line(&limit);
    for (GtkTextIter at = end; *name && gtk_text_iter_forward_search(&at, name, 0, &start, &end, &limit); at = end) {
        GtkTextIter before = start;
        gunichar next = gtk_text_iter_get_char(&end);
        gunichar previous = gtk_text_iter_backward_char(&before) ? gtk_text_iter_get_char(&before) : ' ';
        if (!is_name_character(previous) && previous != '.' && !is_name_character(next) && next != ':')
            gtk_text_buffer_apply_tag(buffer, marks->highlight, &start, &end);
    }
}

// The gutter keeps the greatest width that it has needed, so that the text does not shift with each selection.
static void widen_gutter(const Marks *marks, ResultLifeEvents events)
{
    g_autofree char *markup = make_markup(marks, events);
    int width;
    int widest;
    gtk_source_gutter_renderer_text_measure_markup(marks->gutter, markup, &width, NULL);
    width += 2 * gtk_source_gutter_renderer_get_xpad(GTK_SOURCE_GUTTER_RENDERER(marks->gutter));
    gtk_widget_get_size_request(GTK_WIDGET(marks->gutter), &widest, NULL);
    if (width > widest)
        gtk_widget_set_size_request(GTK_WIDGET(marks->gutter), width, -1);
}

static void update(GtkWidget *gutter)
{
    Marks *marks = marks_of(gutter);
    if (!gtk_widget_get_mapped(GTK_WIDGET(marks->view)))
        return;
    GtkTextIter start;
    GtkTextIter end;
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(marks->view));
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_remove_tag(buffer, marks->highlight, &start, &end);
    g_hash_table_remove_all(marks->lines);
    gtk_widget_queue_draw(gutter);
    const GraphScene *scene = ui_session_get_scene(marks->session);
    const ResultLife *life = scene ? graph_scene_life(scene) : NULL;
    if (!life || !ui_session_get_document(marks->session)->source_path)
        return;
    find_lines(marks, scene, life);
    g_autofree char *name = explain_value_label(graph_layout_result(graph_scene_layout(scene)), life->root);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, marks->lines);
    bool measured[1 << RESULT_N_LIFE_EVENTS] = {0};
    for (gpointer line, events; g_hash_table_iter_next(&iterator, &line, &events);) {
        highlight_name(marks, GPOINTER_TO_UINT(line), name);
        if (!measured[GPOINTER_TO_UINT(events)])
            widen_gutter(marks, GPOINTER_TO_UINT(events));
        measured[GPOINTER_TO_UINT(events)] = true;
    }
}

void ui_source_life_attach(GtkSourceView *view, UiSession *session)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkSourceGutterRenderer *gutter =
        g_object_new(GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad", 4, "yalign", 0.5, NULL);
    Marks marks = {session, view, GTK_SOURCE_GUTTER_RENDERER_TEXT(gutter),
                   gtk_text_buffer_create_tag(buffer, NULL, "background", "rgba(53,132,228,0.3)", NULL),
                   g_hash_table_new(NULL, NULL)};
    g_object_set_data_full(G_OBJECT(gutter), "marks", g_memdup2(&marks, sizeof marks), marks_free);
    g_signal_connect(gutter, "query-data", G_CALLBACK(fill_gutter), NULL);
    g_signal_connect_object(session, "notify::view", G_CALLBACK(update), gutter, G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "map", G_CALLBACK(update), gutter, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(buffer, "changed", G_CALLBACK(update), gutter, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT), gutter, 100);
}
