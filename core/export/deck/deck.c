// Slides in memory, and the writing of a deck's JSON.
#include "core/export/deck/deck.h"

#include <json-glib/json-glib.h>

static void free_slide(gpointer data)
{
    DeckSlide *slide = data;
    g_bytes_unref(slide->ir);
    result_unref(slide->result);
    g_free(slide->caption);
    g_free(slide);
}

GPtrArray *deck_new(void)
{
    return g_ptr_array_new_with_free_func(free_slide);
}

DeckSlide *deck_add(GPtrArray *deck, GBytes *ir, const ExportPage *page)
{
    DeckSlide *slide = g_new(DeckSlide, 1);
    *slide = (DeckSlide){g_bytes_ref(ir), result_ref(page->result), page->view, g_utf8_make_valid(page->caption, -1)};
    slide->view.theme = GRAPH_THEME_LIGHT;
    g_ptr_array_add(deck, slide);
    return slide;
}

GArray *deck_pages(const GPtrArray *deck)
{
    GArray *pages = export_pages_new();
    for (guint i = 0; i < deck->len; i++) {
        const DeckSlide *slide = g_ptr_array_index(deck, i);
        const char *caption = *slide->caption ? slide->caption : NULL;
        export_pages_add(pages, &(ExportPage){slide->result, slide->view, caption});
    }
    return pages;
}

bool deck_has_extension(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, DECK_EXTENSION) == 0;
}

bool deck_slide_has_source(const DeckSlide *slide, GBytes *ir, ArcPipeline pipeline)
{
    ArcPipeline own = slide->result->pipeline;
    return arc_pipeline_equal(&own, &pipeline) && (slide->ir == ir || g_bytes_equal(slide->ir, ir));
}

// JSON holds only Unicode. Other bytes can stand only in comments and between quotes, where \E9 means the same.
static char *ir_as_unicode(GBytes *ir)
{
    gsize size;
    const char *at = g_bytes_get_data(ir, &size);
    const char *end = at + size;
    GString *text = g_string_sized_new(size);
    for (const char *invalid; !g_utf8_validate_len(at, end - at, &invalid); at = invalid + 1) {
        g_string_append_len(text, at, invalid - at);
        g_string_append_printf(text, "\\%02X", (guchar)*invalid);
    }
    return g_string_free(g_string_append_len(text, at, end - at), FALSE);
}

static void take_string(JsonObject *object, const char *key, char *text)
{
    json_object_set_string_member(object, key, text);
    g_free(text);
}

static JsonObject *source_to_json(const DeckSlide *slide)
{
    JsonObject *source = json_object_new();
    ArcPipeline pipeline = slide->result->pipeline;
    take_string(source, "passes", arc_pipeline_to_string(&pipeline));
    // Without the key a deck means LLVM 22, whatever the default becomes.
    if (pipeline.version != ARC_LLVM_22)
        take_string(source, "llvm", g_strdup_printf("%u", arc_version_number(pipeline.version)));
    take_string(source, "ir", ir_as_unicode(slide->ir));
    return source;
}

static void add_view(JsonObject *object, const GraphView *view)
{
    json_object_set_string_member(object, "view", graph_mode_name(view->mode));
    take_string(object, "from", result_position_to_string(view->from));
    take_string(object, "to", result_position_to_string(view->to));
    if (view->selection != IR_NO_VALUE)
        json_object_set_int_member(object, "select", view->selection);
    if (view->pointer != IR_NO_VALUE)
        json_object_set_int_member(object, "pointer", view->pointer);
    json_object_set_boolean_member(object, "focus", view->focus);
    json_object_set_boolean_member(object, "exact", view->exact);
    JsonArray *waypoints = json_array_new();
    for (guint i = 0; i < view->n_waypoints; i++)
        json_array_add_int_element(waypoints, view->waypoints[i]);
    json_object_set_array_member(object, "turns", waypoints);
    JsonArray *opened = json_array_new();
    for (guint i = 0; i < view->n_opened; i++)
        json_array_add_int_element(opened, view->opened[i]);
    json_object_set_array_member(object, "opened", opened);
}

static JsonObject *slide_to_json(const DeckSlide *slide, guint source)
{
    const GArray *assumptions = slide->result->assumptions;
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "caption", slide->caption);
    json_object_set_int_member(object, "source", source);
    json_object_set_int_member(object, "function", slide->result->id);
    JsonArray *assume = json_array_new();
    for (guint i = 0; i < assumptions->len; i++) {
        g_autofree char *text = arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i));
        json_array_add_string_element(assume, text);
    }
    json_object_set_array_member(object, "assume", assume);
    add_view(object, &slide->view);
    return object;
}

static gboolean share_source(gconstpointer a, gconstpointer b)
{
    const DeckSlide *other = b;
    return deck_slide_has_source(a, other->ir, other->result->pipeline);
}

GBytes *deck_serialize(const GPtrArray *deck)
{
    g_autoptr(GPtrArray) firsts = g_ptr_array_new(); // the first slide of each source
    JsonArray *slides = json_array_new();
    JsonArray *sources = json_array_new();
    for (guint i = 0; i < deck->len; i++) {
        DeckSlide *slide = g_ptr_array_index(deck, i);
        guint source = firsts->len;
        if (!g_ptr_array_find_with_equal_func(firsts, slide, share_source, &source)) {
            g_ptr_array_add(firsts, slide);
            json_array_add_object_element(sources, source_to_json(slide));
        }
        json_array_add_object_element(slides, slide_to_json(slide, source));
    }
    g_autoptr(JsonObject) object = json_object_new();
    json_object_set_int_member(object, "arcscope_deck", DECK_VERSION);
    json_object_set_array_member(object, "slides", slides);
    json_object_set_array_member(object, "sources", sources);
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autoptr(JsonGenerator) generator = g_object_new(JSON_TYPE_GENERATOR, "root", root, "pretty", TRUE, NULL);
    return g_string_free_to_bytes(g_string_append_c(json_generator_to_gstring(generator, g_string_new(NULL)), '\n'));
}
