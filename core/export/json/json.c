// Writes functions, block states, verdicts and remedies as JSON.
#include "core/export/json/json.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/json/writer.h"
#include "core/input/locations.h"
#include "core/input/request.h"
#include "core/result/dataflow.h"
#include "core/result/rationale.h"
#include "core/result/remedies.h"
#include "core/result/safety.h"
#include "core/result/states.h"

enum { FORMAT = 1 };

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

static char *block_name(const ExportJsonWriter *writer, IrBlockId block)
{
    return g_utf8_make_valid(ir_text(writer->module, ir_block(writer->result->input, block)->name), -1);
}

static void add_states(const ExportJsonWriter *writer, JsonObject *table, GArray *taken)
{
    g_autoptr(GArray) states = taken;
    for (guint i = 0; i < states->len; i++) {
        const ResultTracked *tracked = &g_array_index(states, ResultTracked, i);
        g_autofree char *root = export_json_value_name(writer, tracked->root);
        json_object_set_string_member(table, root, journal_state_name(tracked->sequence.state));
    }
}

static void add_blocks(const ExportJsonWriter *writer, JsonArray *blocks)
{
    g_autoptr(ResultStates) states = result_states_new(writer->result, 1, RESULT_OUTPUT);
    IR_FOR_BLOCKS (writer->result->input, id) {
        JsonObject *block = export_json_add_element(blocks);
        export_json_take_string(block, "name", block_name(writer, id));
        export_json_take_string(block, "label", explain_block_label(writer->result, id));
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
            JsonObject *sides = export_json_add_object(block, walk == JOURNAL_TOP_DOWN ? "top_down" : "bottom_up");
            add_states(writer, export_json_add_object(sides, "top"), result_states_table(states, walk, id, RESULT_TOP));
            add_states(writer, export_json_add_object(sides, "bottom"),
                       result_states_table(states, walk, id, RESULT_BOTTOM));
        }
    }
}

// The document speaks of the input's blocks only, so a block that splits an edge counts as that edge.
static bool is_split(const ExportJsonWriter *writer, IrBlockId block)
{
    return ir_block(writer->union_cfg, block)->split != IR_NO_EDGE;
}

static IrBlockId source_of(const ExportJsonWriter *writer, IrEdgeId edge)
{
    IrBlockId from = ir_edge(writer->union_cfg, edge)->from;
    return is_split(writer, from) ? ir_edge(writer->union_cfg, ir_block(writer->union_cfg, from)->split)->from : from;
}

static IrBlockId target_of(const ExportJsonWriter *writer, IrEdgeId edge)
{
    IrBlockId to = ir_edge(writer->union_cfg, edge)->to;
    return is_split(writer, to) ? ir_edge(writer->union_cfg, ir_block(writer->union_cfg, to)->edges)->to : to;
}

static void add_path(const ExportJsonWriter *writer, JsonArray *path, const ResultRationale *rationale)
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

static void add_evidence(const ExportJsonWriter *writer, JsonArray *list, const GArray *cited, IrValueId call)
{
    for (guint i = 0; i < cited->len; i++) {
        const ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        if (is_member(evidence, call))
            continue;
        JsonObject *entry = export_json_add_element(list);
        json_object_set_int_member(entry, "id", evidence->instruction);
        json_object_set_string_member(entry, "role", result_role_name(evidence->role));
        export_json_take_string(entry, "text",
                                explain_instruction(writer->module, writer->union_cfg, evidence->instruction));
        export_json_take_string(entry, "label",
                                explain_line_label(writer->result, writer->union_cfg, evidence->instruction));
        json_object_set_string_member(entry, "note", evidence->note);
        json_object_set_boolean_member(entry, "on_path", evidence->on_path);
        if (evidence->edge != IR_NO_EDGE) {
            JsonObject *edge = export_json_add_object(entry, "edge");
            export_json_take_string(edge, "from", block_name(writer, source_of(writer, evidence->edge)));
            export_json_take_string(edge, "to", block_name(writer, target_of(writer, evidence->edge)));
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
        JsonObject *entry = export_json_add_element(list);
        add_assumptions(export_json_add_array(entry, "assume"), remedy->assumptions);
        json_object_set_string_member(entry, "summary", remedy->summary);
        json_object_set_int_member(entry, "saved", remedy->saved);
    }
}

static void add_remedies(const ExportJsonWriter *writer, JsonObject *call, guint index)
{
    const ResultRemedies *found = writer->remedies->pdata[index];
    add_sets(export_json_add_array(call, "remedies"), found->remedies);
    JsonArray *advice = export_json_add_array(call, "advice");
    for (guint i = 0; i < found->advice->len; i++) {
        JsonObject *entry = export_json_add_element(advice);
        json_object_set_string_member(entry, "summary", g_array_index(found->advice, ResultAdvice, i).summary);
        json_object_set_string_member(entry, "risk", g_array_index(found->advice, ResultAdvice, i).risk);
    }
    if (found->versions)
        json_object_set_string_member(call, "versions", found->versions);
    json_object_set_boolean_member(call, "remedies_cut_short", found->cut_short);

    const ResultRemedies *what_ifs = writer->what_ifs->pdata[index];
    add_sets(export_json_add_array(call, "what_ifs"), what_ifs->remedies);
    json_object_set_boolean_member(call, "what_ifs_cut_short", what_ifs->cut_short);
}

static void add_location(const ExportJsonWriter *writer, JsonObject *call, IrValueId id)
{
    const InputLocation *place = &g_array_index(writer->locations, InputLocation, id);
    if (place->location.line == 0)
        return;
    JsonObject *location = export_json_add_object(call, "location");
    export_json_take_string(location, "file", g_utf8_make_valid(ir_text(writer->module, place->location.file), -1));
    json_object_set_int_member(location, "line", place->location.line);
    json_object_set_int_member(location, "column", place->location.column);
    json_object_set_boolean_member(location, "approximate", place->approximate);
}

static void add_history(const ExportJsonWriter *writer, JsonObject *call, const ResultRationale *rationale)
{
    JsonArray *history = export_json_add_array(call, "history"), *becomes = export_json_add_array(call, "becomes");
    for (guint i = 0; i < rationale->history->len; i++) {
        JournalStep step = g_array_index(rationale->history, JournalStep, i);
        json_array_add_string_element(history, journal_reason_name(result_reason_at(writer->result, step)));
    }
    const IrFunction *after = writer->result->after;
    for (guint i = 0; i < rationale->successors->len; i++) {
        IrValueId id = g_array_index(rationale->successors, IrValueId, i);
        JsonObject *entry = export_json_add_element(becomes);
        json_object_set_int_member(entry, "id", id);
        json_object_set_string_member(entry, "kind", result_call_kind(after, id));
        export_json_take_string(entry, "block", explain_block_name(writer->module, after, ir_value(after, id)->block));
        IrValueId next = id;
        while (next >= (IrValueId)after->info.n_loaded)
            next = ir_next(after, next);
        if (next != IR_NO_VALUE)
            json_object_set_int_member(entry, "before", next);
    }
}

static void add_rationale(const ExportJsonWriter *writer, JsonObject *call, const ResultVerdict *verdict)
{
    g_autoptr(ResultRationale) rationale = result_rationale_nearby(writer->result, verdict);
    JsonArray *partners = export_json_add_array(call, "partners");
    for (guint i = 0; i < rationale->partners->len; i++)
        json_array_add_int_element(partners, g_array_index(rationale->partners, IrValueId, i));
    json_object_set_string_member(call, "headline", rationale->headline);
    json_object_set_string_member(call, "summary", rationale->summary);
    if (rationale->balance != REASON_NONE)
        json_object_set_string_member(call, "balances", journal_reason_name(rationale->balance));
    add_evidence(writer, export_json_add_array(call, "evidence"), rationale->evidence, verdict->call);
    add_path(writer, export_json_add_array(call, "path"), rationale);
    add_history(writer, call, rationale);
    json_object_set_string_member(call, "details", rationale->details);
}

static void append_call(const ExportJsonWriter *writer, GString *out, guint index)
{
    const ResultVerdict *verdict = result_nth_verdict(writer->result, index);
    const IrFunction *input = writer->result->input;
    g_autoptr(JsonObject) call = json_object_new();
    IrValueId pointer = verdict->root != IR_NO_VALUE ? verdict->root : result_pointer_of(input, verdict->call);
    json_object_set_int_member(call, "id", verdict->call);
    json_object_set_string_member(call, "kind", result_call_kind(input, verdict->call));
    export_json_take_string(call, "pointer", pointer == IR_NO_VALUE ? NULL : export_json_value_name(writer, pointer));
    export_json_take_string(call, "block", block_name(writer, ir_value(input, verdict->call)->block));
    export_json_take_string(call, "text", explain_instruction(writer->module, input, verdict->call));
    export_json_take_string(call, "pointer_label",
                            pointer == IR_NO_VALUE ? NULL : explain_value_label(writer->result, pointer));
    export_json_take_string(call, "block_label",
                            explain_block_label(writer->result, ir_value(input, verdict->call)->block));
    export_json_take_string(call, "label", explain_line_label(writer->result, input, verdict->call));
    if (verdict->marker)
        json_object_set_boolean_member(call, "marker", TRUE);
    add_location(writer, call, verdict->call);
    json_object_set_string_member(call, "fate", result_fate_name(verdict->fate));
    json_object_set_string_member(call, "reason", journal_reason_name(verdict->reason));
    if (writer->other) {
        const ResultVerdict *theirs = result_nth_verdict(writer->other, index);
        JsonObject *other = export_json_add_object(call, "other");
        json_object_set_string_member(other, "fate", result_fate_name(theirs->fate));
        json_object_set_boolean_member(other, "differs", theirs->reason == REASON_OTHER_FATE);
    }
    add_rationale(writer, call, verdict);
    add_remedies(writer, call, index);
    if (writer->records)
        json_object_set_array_member(call, "records", json_array_ref(writer->records->pdata[index]));
    append_object(out, call);
}

// Writes an object whose last member is an empty array, and leaves both open for that array's elements.
static void append_open(GString *out, JsonObject *object, const char *key)
{
    export_json_add_array(object, key);
    append_object(out, object);
    g_string_truncate(out, out->len - strlen("]}"));
}

static void add_warnings(const ExportJsonWriter *writer, JsonObject *function)
{
    JsonArray *notices = export_json_add_array(function, "notices");
    for (guint i = 0; i < writer->result->notices->len; i++)
        json_array_add_string_element(notices, writer->result->notices->pdata[i]);
    const ResultSafety *safety = result_safety(writer->result);
    JsonObject *object = export_json_add_object(function, "safety");
    json_object_set_string_member(object, "coverage", safety->coverage);
    json_object_set_string_member(object, "summary", safety->summary);
    JsonArray *findings = export_json_add_array(object, "findings");
    for (guint i = 0; i < safety->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(safety->findings, ResultFinding, i);
        JsonObject *entry = export_json_add_element(findings);
        json_object_set_string_member(entry, "kind", finding->kind);
        json_object_set_string_member(entry, "message", finding->message);
        json_object_set_int_member(entry, "at", finding->instruction);
        JsonArray *path = export_json_add_array(entry, "path");
        for (guint j = 0; j <= finding->path->len; j++) {
            IrBlockId block =
                j == 0 ? IR_ENTRY_BLOCK : ir_edge(writer->union_cfg, g_array_index(finding->path, IrEdgeId, j - 1))->to;
            g_autofree char *name = explain_block_name(writer->module, writer->union_cfg, block);
            json_array_add_string_element(path, name);
        }
    }
}

static void add_other(const ExportJsonWriter *writer, JsonObject *function, bool with_details)
{
    json_object_set_boolean_member(function, "same_as_other", writer->other == writer->result);
    JsonObject *other = export_json_add_object(function, "other");
    json_object_set_string_member(other, "name", writer->other->compared_with);
    ExportJsonWriter theirs = {
        .result = writer->other, .module = writer->module, .union_cfg = writer->other->union_cfg};
    add_warnings(&theirs, other);
    if (with_details && writer->other != writer->result)
        g_ptr_array_unref(export_json_add_details(&theirs, other));
}

void export_json_add_function(GString *out, const Result *shown, bool is_first, bool with_details)
{
    const Result *result = shown->reference ? shown->reference : shown;
    g_autoptr(GPtrArray) remedies = result_all_remedies(result, RESULT_PLAUSIBLE_REMEDIES);
    g_autoptr(GPtrArray) what_ifs = result_all_remedies(result, RESULT_WHAT_IFS);
    g_autoptr(GArray) locations = input_locate(result->input);
    ExportJsonWriter writer = {
        result, shown->compared_with ? shown : NULL, result->module, result->union_cfg, remedies, what_ifs, locations,
        NULL};
    const char *name = ir_function_name(result->module, result->input);

    g_autoptr(JsonObject) function = json_object_new();
    char *display_name = explain_function_name(result->module, result->id);
    export_json_take_string(function, "name",
                            *name ? g_utf8_make_valid(name + (name[0] == '\1'), -1) : g_strdup(display_name));
    export_json_take_string(function, "display_name", display_name);
    add_assumptions(export_json_add_array(function, "assumptions"), result->assumptions);
    add_warnings(&writer, function);
    add_blocks(&writer, export_json_add_array(function, "blocks"));
    g_autoptr(GPtrArray) records = with_details ? export_json_add_details(&writer, function) : NULL;
    writer.records = records;
    if (writer.other)
        add_other(&writer, function, with_details);
    g_string_append(out, is_first ? "\n" : ",\n");
    append_open(out, function, "calls");
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        g_string_append(out, i == 0 ? "\n" : ",\n");
        append_call(&writer, out, i);
    }
    g_string_append(out, "]}");
}

void export_json_begin(GString *out, const char *file, ArcPipeline pipeline, const GPtrArray *notices)
{
    g_autoptr(JsonObject) document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_string_member(document, "file", file);
    export_json_take_string(document, "passes", arc_pipeline_to_string(&pipeline));
    json_object_set_int_member(document, "llvm", arc_version_number(pipeline.version));
    JsonArray *messages = export_json_add_array(document, "notices");
    for (guint i = 0; i < notices->len; i++)
        json_array_add_string_element(messages, ((const InputNotice *)notices->pdata[i])->message);
    append_open(out, document, "functions");
}

void export_json_end(GString *out)
{
    g_string_append(out, "]}\n");
}
