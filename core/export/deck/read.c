// Reads a deck's JSON, and checks every id in it against the IR that it embeds.
#include "core/export/deck/deck.h"

#include "core/base/read.h"
#include "core/explain/module.h"
#include "core/explain/steps/step-names.h"
#include "core/input/json.h"

typedef struct {
    InputDocument *document;
    ExplainModule *module;
} Source;

// After the first fault, each question gets a harmless answer.
typedef struct {
    GCancellable *cancellable;
    GError *error;
    gint64 version;
    GArray *sources; // Source
} Reader;

G_GNUC_PRINTF(2, 3) static void fail(Reader *reader, const char *format, ...)
{
    if (reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    reader->error = g_error_new_valist(INPUT_ERROR, INPUT_ERROR_FAILED, format, arguments);
    va_end(arguments);
}

// NULL when it is absent or of another type.
static JsonNode *typed(Reader *reader, JsonNode *node, const char *name, GType type)
{
    if (node && json_node_get_value_type(node) == type)
        return node;
    fail(reader, node ? "\"%s\" has the wrong type" : "\"%s\" is missing", name);
    return NULL;
}

// Without a fallback, the member must be there.
static const char *get_string(Reader *reader, JsonObject *object, const char *key, const char *fallback)
{
    JsonNode *node = json_object_get_member(object, key);
    if (!node && fallback)
        return fallback;
    return typed(reader, node, key, G_TYPE_STRING) ? json_node_get_string(node) : "";
}

static bool get_flag(Reader *reader, JsonObject *object, const char *key)
{
    JsonNode *node = json_object_get_member(object, key);
    return node && typed(reader, node, key, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
}

// Gives its length, which is zero when it is absent.
static guint get_array(Reader *reader, JsonObject *object, const char *key, guint most, JsonArray **array)
{
    JsonNode *node = json_object_get_member(object, key);
    if (!node || !typed(reader, node, key, JSON_TYPE_ARRAY))
        return 0;
    *array = json_node_get_array(node);
    if (json_array_get_length(*array) > most)
        fail(reader, "\"%s\" has more than %u entries", key, most);
    return reader->error ? 0 : json_array_get_length(*array);
}

static int to_index(Reader *reader, JsonNode *node, const char *name, guint count)
{
    gint64 index = typed(reader, node, name, G_TYPE_INT64) ? json_node_get_int(node) : 0;
    if (index < 0 || index >= count)
        fail(reader, "\"%s\" is %" G_GINT64_FORMAT ", but there are only %u to choose from", name, index, count);
    return reader->error ? 0 : (int)index;
}

static int get_index(Reader *reader, JsonObject *object, const char *key, guint count)
{
    return to_index(reader, json_object_get_member(object, key), key, count);
}

static IrValueId to_instruction(Reader *reader, JsonNode *node, const char *name, const IrFunction *function)
{
    IrValueId id = to_index(reader, node, name, function->values->len);
    if (ir_value(function, id)->kind != IR_INSTRUCTION)
        fail(reader, "\"%s\" is %d, which is not an instruction", name, id);
    return id;
}

static ResultPosition get_position(Reader *reader, JsonObject *object, const char *key, const char *fallback,
                                   Result *result)
{
    ResultPosition position = RESULT_OUTPUT;
    const char *text = get_string(reader, object, key, fallback);
    if (!(reader->version == 1 ? result_position_parse(text, &position) : explain_step_find(result, text, &position)) ||
        position.step > result->end || (guint)position.instruction >= result->union_cfg->values->len)
        fail(reader, "\"%s\" is not a step of this function's run", key);
    if (reader->error || position.moment == RESULT_AT_OUTPUT || position.moment == RESULT_AT_INPUT)
        return position;
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    return explain_timeline_nth(timeline, explain_timeline_seek(timeline, position));
}

static GraphView read_view(Reader *reader, JsonObject *slide, Result *result)
{
    const IrFunction *function = result->union_cfg;
    GraphView view = graph_view_default(result->id);
    if (!graph_mode_parse(get_string(reader, slide, "view", "diff"), &view.mode))
        fail(reader, "\"view\" is not before, after or diff");
    view.from = get_position(reader, slide, "from", "input", result);
    view.to = get_position(reader, slide, "to", "result", result);
    if (!reader->error && result_position_step(result, view.from) > result_position_step(result, view.to))
        fail(reader, "\"from\" comes after \"to\"");
    if (json_object_has_member(slide, "select"))
        view.selection = to_instruction(reader, json_object_get_member(slide, "select"), "select", function);
    if (json_object_has_member(slide, "pointer"))
        view.pointer = get_index(reader, slide, "pointer", function->values->len);
    view.hide_reasons = reader->version > 1 && get_flag(reader, slide, "hide_reasons");
    view.focus = get_flag(reader, slide, "focus");
    view.exact = get_flag(reader, slide, "exact");
    JsonArray *ids = NULL;
    view.n_waypoints = get_array(reader, slide, "turns", GRAPH_MAX_WAYPOINTS, &ids);
    for (guint i = 0; i < view.n_waypoints; i++)
        view.waypoints[i] = to_index(reader, json_array_get_element(ids, i), "turns", function->edges->len);
    view.n_opened = get_array(reader, slide, "opened", GRAPH_MAX_OPENED, &ids);
    for (guint i = 0; i < view.n_opened; i++)
        view.opened[i] = to_instruction(reader, json_array_get_element(ids, i), "opened", function);
    return view;
}

static GArray *read_assumptions(Reader *reader, JsonObject *slide, const IrFunction *function)
{
    GArray *assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    JsonArray *texts = NULL;
    guint count = get_array(reader, slide, "assume", 2 * function->info.n_loaded, &texts);
    for (guint i = 0; i < count && !reader->error; i++) {
        JsonNode *text = typed(reader, json_array_get_element(texts, i), "assume", G_TYPE_STRING);
        ArcAssumption assumption;
        if (text && arc_assumption_parse(json_node_get_string(text), &assumption, &reader->error) &&
            arc_assumption_check(function, assumption, &reader->error))
            g_array_append_val(assumptions, assumption);
    }
    return assumptions;
}

static double get_offset(Reader *reader, JsonObject *note, const char *key)
{
    JsonNode *node = typed(reader, json_object_get_member(note, key), key, G_TYPE_INT64);
    gint64 offset = node ? json_node_get_int(node) : 0;
    if (offset < -GRAPH_MAX_NOTE_OFFSET || offset > GRAPH_MAX_NOTE_OFFSET)
        fail(reader, "\"%s\" is more than %d from its anchor", key, GRAPH_MAX_NOTE_OFFSET);
    return (double)offset;
}

static void read_note(Reader *reader, JsonObject *object, const Result *result, GArray *notes)
{
    GraphNote note = {.text = (char *)get_string(reader, object, "text", ""),
                      .moved = json_object_has_member(object, "x")};
    while (note.anchor.kind + 1 < GRAPH_N_ANCHOR_KINDS &&
           !json_object_has_member(object, graph_anchor_kind_name(note.anchor.kind)))
        note.anchor.kind++;
    const char *kind = graph_anchor_kind_name(note.anchor.kind);
    note.anchor.id = get_index(reader, object, kind, G_MAXINT32);
    if (!graph_anchor_exists(note.anchor, result))
        fail(reader, "\"notes\" has %s %d, which the function lacks", kind, note.anchor.id);
    if (g_utf8_strlen(note.text, -1) > GRAPH_MAX_NOTE_LENGTH)
        fail(reader, "\"notes\" has one of more than %d characters", GRAPH_MAX_NOTE_LENGTH);
    if (note.moved)
        note.offset = (GraphPoint){get_offset(reader, object, "x"), get_offset(reader, object, "y")};
    graph_notes_add(notes, &note);
}

static GArray *read_notes(Reader *reader, JsonObject *slide, const Result *result)
{
    GArray *notes = graph_notes_copy(NULL);
    JsonArray *array = NULL;
    guint count = get_array(reader, slide, "notes", GRAPH_MAX_NOTES, &array);
    for (guint i = 0; i < count && typed(reader, json_array_get_element(array, i), "notes", JSON_TYPE_OBJECT); i++)
        read_note(reader, json_array_get_object_element(array, i), result, notes);
    return notes;
}

// Format 1 ignored unknown keys, so there these mean nothing.
static void read_words(Reader *reader, JsonObject *slide, ExportPage *page)
{
    if (!export_page_kind_parse(get_string(reader, slide, "kind", "graph"), &page->kind))
        fail(reader, "\"kind\" is not a kind of slide");
    if (!export_parts_parse(get_string(reader, slide, "hide", ""), &page->hidden, NULL))
        fail(reader, "\"hide\" is not a list of a slide's parts");
    page->title = get_string(reader, slide, "title", "");
    page->text = get_string(reader, slide, "text", "");
    page->speaker_notes = get_string(reader, slide, "speaker_notes", "");
    page->source = get_string(reader, slide, "source_text", "");
}

static bool is_same_run(const Result *run, const ExplainModule *module, IrFunctionId id, const GArray *assumptions)
{
    return explain_module_of(run) == module && run->id == id && run->assumptions->len == assumptions->len &&
           (assumptions->len == 0 ||
            memcmp(run->assumptions->data, assumptions->data, assumptions->len * sizeof(ArcAssumption)) == 0);
}

static void read_slide(Reader *reader, JsonObject *slide, GArray *deck)
{
    ExportPage page = {.view = graph_view_default(IR_NO_FUNCTION), .caption = get_string(reader, slide, "caption", "")};
    if (reader->version > 1)
        read_words(reader, slide, &page);
    if (!export_page_needs_result(page.kind) && !json_object_has_member(slide, "source")) {
        export_pages_add(deck, &page);
        return;
    }
    guint index = get_index(reader, slide, "source", reader->sources->len);
    if (reader->error)
        return;
    const Source *source = &g_array_index(reader->sources, Source, index);
    IrFunctionId function = get_index(reader, slide, "function", source->document->ir->functions->len);
    if (reader->error)
        return;
    g_autoptr(GArray) assumptions = read_assumptions(reader, slide, ir_module_function(source->document->ir, function));
    // Neighbouring slides of one run share it, and so can share a layout.
    Result *last = deck->len > 0 ? export_pages_nth(deck, deck->len - 1)->result : NULL;
    bool shared = last && is_same_run(last, source->module, function, assumptions);
    g_autoptr(Result) result = shared ? result_ref(last) : explain_result_new(source->module, function, assumptions);
    page.view = read_view(reader, slide, result);
    g_autoptr(Result) named = explain_result_with_naming(result, graph_view_naming(&page.view));
    g_autoptr(GArray) notes = reader->version > 1 ? read_notes(reader, slide, result) : NULL;
    page.result = named;
    page.notes = notes;
    export_pages_add(deck, &page);
}

static void read_source(Reader *reader, JsonObject *object, GArray *deck G_GNUC_UNUSED)
{
    const char *text = get_string(reader, object, "ir", NULL);
    const char *passes = get_string(reader, object, "passes", "objc-arc");
    const char *version = get_string(reader, object, "llvm", "22");
    ArcPipeline pipeline = {0};
    if (reader->error || !arc_pipeline_parse(passes, &pipeline, &reader->error) ||
        !arc_version_parse(version, &pipeline.version, &reader->error))
        return;
    g_autoptr(GBytes) ir = g_bytes_new(text, strlen(text));
    InputRequest request = {.path = "ir", .contents = ir, .pipeline = pipeline, .version_chosen = true};
    const char *other_text = reader->version > 1 ? get_string(reader, object, "other_ir", "") : "";
    g_autoptr(GBytes) other = g_bytes_new(other_text, strlen(other_text));
    if (*other_text) {
        request.against = get_string(reader, object, "other_name", NULL);
        request.against_contents = other;
    }
    if (reader->error)
        return;
    Source source = {.document = input_document_load(&request, reader->cancellable, &reader->error)};
    if (!source.document)
        return;
    source.module = explain_module_new(source.document, pipeline, NULL, NULL, reader->cancellable);
    g_array_append_val(reader->sources, source);
}

static void clear_source(gpointer data)
{
    Source *source = data;
    g_clear_pointer(&source->module, explain_module_unref);
    input_document_unref(source->document);
}

static void read_each(Reader *reader, JsonObject *root, const char *key, const char *noun,
                      void (*read_one)(Reader *reader, JsonObject *object, GArray *deck), GArray *deck)
{
    JsonArray *array = NULL;
    guint count = get_array(reader, root, key, DECK_MAX_SLIDES, &array);
    if (count == 0 && (reader->version == 1 || read_one == read_slide))
        fail(reader, "it has no %s", key);
    for (guint i = 0; i < count && !reader->error; i++) {
        JsonNode *node = typed(reader, json_array_get_element(array, i), key, JSON_TYPE_OBJECT);
        if (node)
            read_one(reader, json_node_get_object(node), deck);
        if (!reader->error)
            g_cancellable_set_error_if_cancelled(reader->cancellable, &reader->error);
        g_prefix_error(&reader->error, "%s %u: ", noun, i + 1);
    }
}

static GArray *read_deck(JsonNode *root, GCancellable *cancellable, GError **error)
{
    JsonObject *object = root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
    JsonNode *mark = object ? json_object_get_member(object, "arcscope_deck") : NULL;
    gint64 version = mark && json_node_get_value_type(mark) == G_TYPE_INT64 ? json_node_get_int(mark) : 0;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    g_array_set_clear_func(sources, clear_source);
    g_autoptr(GArray) deck = export_pages_new();
    Reader reader = {.cancellable = cancellable, .version = version, .sources = sources};
    if (version < 1) {
        fail(&reader, "not a deck: it has no \"arcscope_deck\" version");
    } else if (version > DECK_VERSION) {
        fail(&reader, "the deck has version %" G_GINT64_FORMAT " and this arcscope reads up to %d; update arcscope",
             version, DECK_VERSION);
    } else {
        read_each(&reader, object, "sources", "source", read_source, deck);
        read_each(&reader, object, "slides", "slide", read_slide, deck);
        g_prefix_error(&reader.error, "damaged deck: ");
    }
    if (!reader.error)
        return g_steal_pointer(&deck);
    g_propagate_error(error, reader.error);
    return NULL;
}

static GArray *parse_deck(GBytes *contents, GCancellable *cancellable, GError **error)
{
    if (g_bytes_get_size(contents) > DECK_MAX_MEGABYTES * 1000000UL) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "a deck may have at most %d MB", DECK_MAX_MEGABYTES);
        return NULL;
    }
    g_autoptr(JsonParser) parser = input_json_parse(contents, error);
    if (!parser)
        g_prefix_error(error, "damaged deck: ");
    return parser ? read_deck(json_parser_get_root(parser), cancellable, error) : NULL;
}

GArray *deck_parse(GBytes *contents, const char *path, GCancellable *cancellable, GError **error)
{
    GArray *deck = parse_deck(contents, cancellable, error);
    g_autofree char *name = g_filename_display_name(path);
    if (!deck)
        g_prefix_error(error, "%s: ", name);
    return deck;
}

GArray *deck_open(const char *path, GBytes **contents, GCancellable *cancellable, GError **error)
{
    g_autoptr(GBytes) bytes = base_read_file(path, DECK_MAX_MEGABYTES, error);
    GArray *deck = bytes ? deck_parse(bytes, path, cancellable, error) : NULL;
    if (contents)
        *contents = g_steal_pointer(&bytes);
    return deck;
}
