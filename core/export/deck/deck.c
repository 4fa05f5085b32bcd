// Writes a deck's JSON.
#include "core/export/deck/deck.h"

#include "core/explain/module.h"
#include "core/explain/steps/step-names.h"

#include <json-glib/json-glib.h>

bool deck_has_extension(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, DECK_EXTENSION) == 0;
}

const InputDocument *deck_slide_document(const ExportPage *slide)
{
    return explain_module_document(explain_module_of(slide->result));
}

static bool same_text(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}

bool deck_slide_has_source(const ExportPage *slide, const InputDocument *document, ArcPipeline pipeline)
{
    const InputDocument *own = deck_slide_document(slide);
    return arc_pipeline_equal(&slide->result->pipeline, &pipeline) && same_text(own->text, document->text) &&
           same_text(own->other_text, document->other_text);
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

static void add_text(JsonObject *object, const char *key, const char *text)
{
    if (text && *text)
        take_string(object, key, g_utf8_make_valid(text, -1));
}

static JsonObject *source_to_json(const ExportPage *slide)
{
    const InputDocument *document = deck_slide_document(slide);
    JsonObject *source = json_object_new();
    take_string(source, "passes", arc_pipeline_to_string(&slide->result->pipeline));
    take_string(source, "llvm", g_strdup_printf("%u", arc_version_number(slide->result->pipeline.version)));
    take_string(source, "ir", ir_as_unicode(document->text));
    if (document->other_text) {
        json_object_set_string_member(source, "other_name", document->other_name);
        take_string(source, "other_ir", ir_as_unicode(document->other_text));
    }
    return source;
}

static void add_view(JsonObject *object, const Result *result, const GraphView *view)
{
    json_object_set_string_member(object, "view", graph_mode_name(view->mode));
    take_string(object, "from", explain_step_name(result, view->from));
    take_string(object, "to", explain_step_name(result, view->to));
    json_object_set_boolean_member(object, "hide_reasons", view->hide_reasons);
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

static JsonArray *notes_to_json(const GArray *notes)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < notes->len; i++) {
        const GraphNote *note = &g_array_index(notes, GraphNote, i);
        JsonObject *object = json_object_new();
        json_object_set_int_member(object, graph_anchor_kind_name(note->anchor.kind), note->anchor.id);
        add_text(object, "text", note->text);
        if (note->moved) {
            json_object_set_int_member(object, "x",
                                       (gint64)CLAMP(note->offset.x, -GRAPH_MAX_NOTE_OFFSET, GRAPH_MAX_NOTE_OFFSET));
            json_object_set_int_member(object, "y",
                                       (gint64)CLAMP(note->offset.y, -GRAPH_MAX_NOTE_OFFSET, GRAPH_MAX_NOTE_OFFSET));
        }
        json_array_add_object_element(array, object);
    }
    return array;
}

static JsonObject *slide_to_json(const ExportPage *slide, guint source)
{
    JsonObject *object = json_object_new();
    g_autofree char *hidden = export_parts_to_string(slide->hidden);
    add_text(object, "kind", export_page_kind_name(slide->kind));
    add_text(object, "title", slide->title);
    add_text(object, "text", slide->text);
    add_text(object, "caption", slide->caption);
    add_text(object, "speaker_notes", slide->speaker_notes);
    add_text(object, "hide", hidden);
    if (!slide->result)
        return object;
    const GArray *assumptions = slide->result->assumptions;
    json_object_set_int_member(object, "source", source);
    json_object_set_int_member(object, "function", slide->result->id);
    JsonArray *assume = json_array_new();
    for (guint i = 0; i < assumptions->len; i++) {
        g_autofree char *text = arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i));
        json_array_add_string_element(assume, text);
    }
    json_object_set_array_member(object, "assume", assume);
    add_view(object, slide->result, &slide->view);
    if (slide->notes && slide->notes->len > 0)
        json_object_set_array_member(object, "notes", notes_to_json(slide->notes));
    add_text(object, "source_text", slide->source);
    return object;
}

static gboolean share_source(gconstpointer a, gconstpointer b)
{
    const ExportPage *other = b;
    return deck_slide_has_source(a, deck_slide_document(other), other->result->pipeline);
}

GBytes *deck_serialize(const GArray *deck)
{
    g_autoptr(GPtrArray) firsts = g_ptr_array_new(); // the first slide of each source
    JsonArray *slides = json_array_new();
    JsonArray *sources = json_array_new();
    for (guint i = 0; i < deck->len; i++) {
        ExportPage *slide = export_pages_nth(deck, i);
        guint source = firsts->len;
        if (slide->result && !g_ptr_array_find_with_equal_func(firsts, slide, share_source, &source)) {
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
