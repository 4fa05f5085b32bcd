// Writes functions, block states, verdicts and remedies as JSON.
#include "core/export/json/json.h"

#include "core/explain/remedies/search.h"
#include "core/explain/text/pretty-print.h"
#include "core/explain/verdicts/verdicts.h"
#include "core/input/locations.h"
#include "core/input/request.h"
#include "core/ir/print.h"
#include "core/result/states.h"

#include <json-glib/json-glib.h>

enum { FORMAT = 1 };

typedef struct {
    const Result *result;
    const IrModule *module;
    const IrFunction *union_cfg;
    ExplainRemedySearch *search;
    ExplainRemedySearch *what_if_search; // has a bound of its own, so that the remedies are those of every other view
    GArray *locations;                   // InputLocation
} Writer;

static void append_node(GString *out, JsonNode *taken)
{
    g_autoptr(JsonNode) node = taken;
    g_autoptr(JsonGenerator) generator = json_generator_new();
    json_generator_set_root(generator, node);
    json_generator_to_gstring(generator, out);
}

static void append_object(GString *out, JsonObject *object)
{
    append_node(out, json_node_init_object(json_node_alloc(), object));
}

static JsonArray *add_array(JsonObject *parent, const char *key)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(parent, key, array);
    return array;
}

static JsonObject *add_object(JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, key, object);
    return object;
}

static JsonObject *add_element(JsonArray *parent)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(parent, object);
    return object;
}

static void take_string(JsonObject *object, const char *key, char *text)
{
    json_object_set_string_member(object, key, text);
    g_free(text);
}

// Keys and names are those of the IR, which are unique and which other tools know.
static char *value_name(const Writer *writer, IrValueId value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ir_print_name(name, writer->module, writer->union_cfg, value);
    return g_utf8_make_valid(name->str, (gssize)name->len);
}

static char *block_name(const Writer *writer, IrBlockId block)
{
    return g_utf8_make_valid(ir_text(writer->module, ir_block(writer->result->input, block)->name), -1);
}

static void add_states(const Writer *writer, JsonObject *table, GArray *taken)
{
    g_autoptr(GArray) states = taken;
    for (guint i = 0; i < states->len; i++) {
        const ResultTracked *tracked = &g_array_index(states, ResultTracked, i);
        g_autofree char *root = value_name(writer, tracked->root);
        json_object_set_string_member(table, root, journal_state_name(tracked->sequence.state));
    }
}

static void add_blocks(const Writer *writer, JsonArray *blocks)
{
    g_autoptr(ResultStates) states = result_states_new(writer->result, 1, RESULT_OUTPUT);
    IR_FOR_BLOCKS (writer->result->input, id) {
        JsonObject *block = add_element(blocks);
        take_string(block, "name", block_name(writer, id));
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
            JsonObject *sides = add_object(block, walk == JOURNAL_TOP_DOWN ? "top_down" : "bottom_up");
            add_states(writer, add_object(sides, "top"), result_states_table(states, walk, id, RESULT_TOP));
            add_states(writer, add_object(sides, "bottom"), result_states_table(states, walk, id, RESULT_BOTTOM));
        }
    }
}

// The document speaks of the input's blocks only, so a block that splits an edge counts as that edge.
static bool is_split(const Writer *writer, IrBlockId block)
{
    return ir_block(writer->union_cfg, block)->split != IR_NO_EDGE;
}

static IrBlockId source_of(const Writer *writer, IrEdgeId edge)
{
    IrBlockId from = ir_edge(writer->union_cfg, edge)->from;
    return is_split(writer, from) ? ir_edge(writer->union_cfg, ir_block(writer->union_cfg, from)->split)->from : from;
}

static IrBlockId target_of(const Writer *writer, IrEdgeId edge)
{
    IrBlockId to = ir_edge(writer->union_cfg, edge)->to;
    return is_split(writer, to) ? ir_edge(writer->union_cfg, ir_block(writer->union_cfg, to)->edges)->to : to;
}

static void add_path(const Writer *writer, JsonArray *path, const ResultRationale *rationale)
{
    for (guint i = 0; i < rationale->evidence->len && json_array_get_length(path) == 0; i++) {
        const ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        g_autofree char *name = block_name(writer, ir_value(writer->union_cfg, evidence->instruction)->block);
        if (evidence->on_path)
            json_array_add_string_element(path, name);
    }
    for (guint i = 0; i < rationale->path->len; i++) {
        IrEdgeId edge = g_array_index(rationale->path, IrEdgeId, i);
        g_autofree char *name = block_name(writer, target_of(writer, edge));
        if (i == 0 || !is_split(writer, ir_edge(writer->union_cfg, edge)->from))
            json_array_add_string_element(path, name);
    }
}

// The call and its partners have keys of their own.
static bool is_member(const ResultEvidence *evidence, IrValueId call)
{
    return evidence->role == RESULT_ROLE_RETAIN || evidence->role == RESULT_ROLE_RELEASE ||
           (evidence->instruction == call && evidence->role == RESULT_ROLE_SUBJECT);
}

static void add_evidence(const Writer *writer, JsonArray *list, const GArray *cited, IrValueId call)
{
    for (guint i = 0; i < cited->len; i++) {
        const ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        if (is_member(evidence, call))
            continue;
        JsonObject *entry = add_element(list);
        json_object_set_int_member(entry, "id", evidence->instruction);
        json_object_set_string_member(entry, "role", result_role_name(evidence->role));
        take_string(entry, "text", explain_instruction(writer->module, writer->union_cfg, evidence->instruction));
        json_object_set_string_member(entry, "note", evidence->note);
        json_object_set_boolean_member(entry, "on_path", evidence->on_path);
        if (evidence->edge != IR_NO_EDGE) {
            JsonObject *edge = add_object(entry, "edge");
            take_string(edge, "from", block_name(writer, source_of(writer, evidence->edge)));
            take_string(edge, "to", block_name(writer, target_of(writer, evidence->edge)));
        }
    }
}

static void add_assumptions(JsonArray *list, const GArray *assumptions)
{
    for (guint i = 0; i < assumptions->len; i++) {
        g_autofree char *text = arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i));
        json_array_add_string_element(list, text);
    }
}

static void add_sets(JsonArray *list, const GArray *remedies)
{
    for (guint i = 0; i < remedies->len; i++) {
        const ResultRemedy *remedy = &g_array_index(remedies, ResultRemedy, i);
        JsonObject *entry = add_element(list);
        add_assumptions(add_array(entry, "assume"), remedy->assumptions);
        json_object_set_string_member(entry, "summary", remedy->summary);
        json_object_set_int_member(entry, "saved", remedy->saved);
    }
}

static void add_remedies(const Writer *writer, JsonObject *call, const ResultVerdict *verdict)
{
    g_autoptr(ResultRemedies) found = explain_remedy_search_run(writer->search, verdict, NULL);
    add_sets(add_array(call, "remedies"), found->remedies);
    JsonArray *advice = add_array(call, "advice");
    for (guint i = 0; i < found->advice->len; i++) {
        JsonObject *entry = add_element(advice);
        json_object_set_string_member(entry, "summary", g_array_index(found->advice, ResultAdvice, i).summary);
        json_object_set_string_member(entry, "risk", g_array_index(found->advice, ResultAdvice, i).risk);
    }
    json_object_set_boolean_member(call, "remedies_cut_short", found->cut_short);

    g_autoptr(ResultRemedies) what_ifs = explain_remedy_search_what_ifs(writer->what_if_search, verdict);
    add_sets(add_array(call, "what_ifs"), what_ifs->remedies);
    json_object_set_boolean_member(call, "what_ifs_cut_short", what_ifs->cut_short);
}

static void add_location(const Writer *writer, JsonObject *call, IrValueId id)
{
    const InputLocation *place = &g_array_index(writer->locations, InputLocation, id);
    if (place->location.line == 0)
        return;
    JsonObject *location = add_object(call, "location");
    take_string(location, "file", g_utf8_make_valid(ir_text(writer->module, place->location.file), -1));
    json_object_set_int_member(location, "line", place->location.line);
    json_object_set_int_member(location, "column", place->location.column);
    json_object_set_boolean_member(location, "approximate", place->approximate);
}

static void add_life(const Writer *writer, JsonObject *call, const ResultRationale *rationale)
{
    JsonArray *history = add_array(call, "history"), *becomes = add_array(call, "becomes");
    for (guint i = 0; i < rationale->history->len; i++) {
        JournalStep step = g_array_index(rationale->history, JournalStep, i);
        json_array_add_string_element(history,
                                      journal_reason_name(explain_trace_reason(writer->result->verdicts->trace, step)));
    }
    const IrFunction *after = writer->result->after;
    for (guint i = 0; i < rationale->successors->len; i++) {
        IrValueId id = g_array_index(rationale->successors, IrValueId, i);
        JsonObject *entry = add_element(becomes);
        json_object_set_int_member(entry, "id", id);
        json_object_set_string_member(entry, "kind", result_call_kind(after, id));
        take_string(entry, "block", explain_block_name(writer->module, after, ir_value(after, id)->block));
        IrValueId next = id;
        while (next >= (IrValueId)after->info.n_loaded)
            next = ir_next(after, next);
        if (next != IR_NO_VALUE)
            json_object_set_int_member(entry, "before", next);
    }
}

static void add_rationale(const Writer *writer, JsonObject *call, const ResultVerdict *verdict)
{
    g_autoptr(ResultRationale) rationale = result_rationale_nearby(writer->result, verdict);
    JsonArray *partners = add_array(call, "partners");
    for (guint i = 0; i < rationale->partners->len; i++)
        json_array_add_int_element(partners, g_array_index(rationale->partners, IrValueId, i));
    json_object_set_string_member(call, "summary", rationale->summary);
    if (rationale->balance != REASON_NONE)
        json_object_set_string_member(call, "balances", journal_reason_name(rationale->balance));
    add_evidence(writer, add_array(call, "evidence"), rationale->evidence, verdict->call);
    add_path(writer, add_array(call, "path"), rationale);
    add_life(writer, call, rationale);
    json_object_set_string_member(call, "details", rationale->details);
}

static void append_call(const Writer *writer, GString *out, const ResultVerdict *verdict)
{
    const IrFunction *input = writer->result->input;
    g_autoptr(JsonObject) call = json_object_new();
    IrValueId pointer = verdict->root != IR_NO_VALUE ? verdict->root : result_pointer_of(input, verdict->call);
    json_object_set_int_member(call, "id", verdict->call);
    json_object_set_string_member(call, "kind", result_call_kind(input, verdict->call));
    take_string(call, "pointer", pointer == IR_NO_VALUE ? NULL : value_name(writer, pointer));
    take_string(call, "block", block_name(writer, ir_value(input, verdict->call)->block));
    take_string(call, "text", explain_instruction(writer->module, input, verdict->call));
    add_location(writer, call, verdict->call);
    json_object_set_string_member(call, "fate", result_fate_name(verdict->fate));
    json_object_set_string_member(call, "reason", journal_reason_name(verdict->reason));
    add_rationale(writer, call, verdict);
    add_remedies(writer, call, verdict);
    append_object(out, call);
}

// Writes an object whose last member is an empty array, and leaves both open for that array's elements.
static void append_open(GString *out, JsonObject *object, const char *key)
{
    add_array(object, key);
    append_object(out, object);
    g_string_truncate(out, out->len - strlen("]}"));
}

void export_json_add_function(GString *out, const Result *result, bool is_first)
{
    g_autoptr(ExplainRemedySearch) search = explain_remedy_search_new(result);
    g_autoptr(ExplainRemedySearch) what_if_search = explain_remedy_search_new(result);
    g_autoptr(GArray) locations = input_locate(result->input);
    Writer writer = {result, result->module, result->union_cfg, search, what_if_search, locations};
    const char *name = ir_function_name(result->module, result->input);

    g_autoptr(JsonObject) function = json_object_new();
    char *shown = explain_function_name(result->module, result->id);
    take_string(function, "name", *name ? g_utf8_make_valid(name + (name[0] == '\1'), -1) : g_strdup(shown));
    take_string(function, "display_name", shown);
    add_assumptions(add_array(function, "assumptions"), result->assumptions);
    add_blocks(&writer, add_array(function, "blocks"));
    g_string_append(out, is_first ? "\n" : ",\n");
    append_open(out, function, "calls");
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        g_string_append(out, i == 0 ? "\n" : ",\n");
        append_call(&writer, out, result_nth_verdict(result, i));
    }
    g_string_append(out, "]}");
}

void export_json_begin(GString *out, const char *file, ArcPipeline pipeline, const GPtrArray *notices)
{
    g_autoptr(JsonObject) document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_string_member(document, "file", file);
    take_string(document, "passes", arc_pipeline_to_string(&pipeline));
    json_object_set_int_member(document, "llvm", arc_version_number(pipeline.version));
    JsonArray *messages = add_array(document, "notices");
    for (guint i = 0; i < notices->len; i++)
        json_array_add_string_element(messages, ((const InputNotice *)notices->pdata[i])->message);
    append_open(out, document, "functions");
}

void export_json_end(GString *out)
{
    g_string_append(out, "]}\n");
}
