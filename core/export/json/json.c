// Writes functions, block states, verdicts and remedies as JSON.
#include "core/export/json/json.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/json/details.h"
#include "core/export/json/stream.h"
#include "core/input/locations.h"
#include "core/input/request.h"
#include "core/result/dataflow.h"
#include "core/result/rationale.h"
#include "core/result/remedies.h"
#include "core/result/safety.h"
#include "core/result/states.h"

enum { FORMAT = 1 };
// Without --details. Whole tables would grow with blocks times pointers.
enum { MAX_STATES_LISTED = 32 };

static char *block_name(const ExportJsonWriter *writer, IrBlockId block)
{
    return g_utf8_make_valid(ir_text(writer->module, ir_block(writer->result->input, block)->name), -1);
}

static void add_states(const ExportJsonWriter *writer, GString *out, const char *key, GArray *taken)
{
    g_autoptr(GArray) states = taken;
    export_json_open_object(out, key);
    for (guint i = 0; i < states->len; i++) {
        const ResultTracked *tracked = &g_array_index(states, ResultTracked, i);
        g_autofree char *root = export_json_value_name(writer, tracked->root);
        export_json_put_string(out, root, journal_state_name(tracked->sequence.state));
    }
    export_json_close_object(out);
}

static void add_blocks(const ExportJsonWriter *writer, GString *out, guint limit)
{
    g_autoptr(ResultStates) states = result_states_new(writer->result, 1, RESULT_OUTPUT);
    export_json_open_array(out, "blocks");
    IR_FOR_BLOCKS (writer->result->input, id) {
        export_json_open_object(out, NULL);
        export_json_put_taken(out, "name", block_name(writer, id));
        export_json_put_taken(out, "label", explain_block_label(writer->result, id));
        bool cut_short = result_states_left_out(states) > 0;
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
            export_json_open_object(out, walk == JOURNAL_TOP_DOWN ? "top_down" : "bottom_up");
            for (ResultSide side = 0; side < RESULT_N_SIDES; side++) {
                add_states(writer, out, side == RESULT_TOP ? "top" : "bottom",
                           result_states_first(states, walk, id, side, limit));
                cut_short |= result_states_count(states, walk, id, side) > limit;
            }
            export_json_close_object(out);
        }
        if (cut_short)
            export_json_put_bool(out, "states_cut_short", true);
        export_json_close_object(out);
    }
    export_json_close_array(out);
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

static void add_path(const ExportJsonWriter *writer, GString *out, const ResultRationale *rationale)
{
    export_json_open_array(out, "path");
    for (guint i = 0; i < rationale->evidence->len; i++) {
        const ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        if (evidence->on_path) {
            export_json_put_taken(out, NULL,
                                  block_name(writer, ir_value(writer->union_cfg, evidence->instruction)->block));
            break;
        }
    }
    for (guint i = 0; i < rationale->path->len; i++) {
        IrEdgeId edge = g_array_index(rationale->path, IrEdgeId, i);
        g_autofree char *name = block_name(writer, target_of(writer, edge));
        if (i == 0 || !is_split(writer, ir_edge(writer->union_cfg, edge)->from))
            export_json_put_string(out, NULL, name);
    }
    export_json_close_array(out);
}

// The call and its partners have keys of their own.
static bool is_member(const ResultEvidence *evidence, IrValueId call)
{
    return evidence->role == RESULT_ROLE_RETAIN || evidence->role == RESULT_ROLE_RELEASE ||
           (evidence->instruction == call && evidence->role == RESULT_ROLE_SUBJECT);
}

static void add_evidence(const ExportJsonWriter *writer, GString *out, const GArray *cited, IrValueId call)
{
    export_json_open_array(out, "evidence");
    for (guint i = 0; i < cited->len; i++) {
        const ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        if (is_member(evidence, call))
            continue;
        export_json_open_object(out, NULL);
        export_json_put_int(out, "id", evidence->instruction);
        export_json_put_string(out, "role", result_role_name(evidence->role));
        export_json_put_taken(out, "text",
                              explain_instruction(writer->module, writer->union_cfg, evidence->instruction));
        export_json_put_taken(out, "label",
                              explain_line_label(writer->result, writer->union_cfg, evidence->instruction));
        export_json_put_string(out, "note", evidence->note);
        export_json_put_bool(out, "on_path", evidence->on_path);
        if (evidence->edge != IR_NO_EDGE) {
            export_json_open_object(out, "edge");
            export_json_put_taken(out, "from", block_name(writer, source_of(writer, evidence->edge)));
            export_json_put_taken(out, "to", block_name(writer, target_of(writer, evidence->edge)));
            export_json_close_object(out);
        }
        export_json_close_object(out);
    }
    export_json_close_array(out);
}

static void add_assumptions(GString *out, const char *key, const GArray *assumptions)
{
    export_json_open_array(out, key);
    for (guint i = 0; i < assumptions->len; i++)
        export_json_put_taken(out, NULL, arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i)));
    export_json_close_array(out);
}

static void add_sets(GString *out, const char *key, const GArray *remedies)
{
    export_json_open_array(out, key);
    for (guint i = 0; i < remedies->len; i++) {
        const ResultRemedy *remedy = &g_array_index(remedies, ResultRemedy, i);
        export_json_open_object(out, NULL);
        add_assumptions(out, "assume", remedy->assumptions);
        export_json_put_string(out, "summary", remedy->summary);
        export_json_put_int(out, "saved", remedy->saved);
        export_json_close_object(out);
    }
    export_json_close_array(out);
}

static void add_remedies(GString *out, const ResultRemedies *found)
{
    add_sets(out, "remedies", found->remedies);
    export_json_open_array(out, "advice");
    for (guint i = 0; i < found->advice->len; i++) {
        export_json_open_object(out, NULL);
        export_json_put_string(out, "summary", g_array_index(found->advice, ResultAdvice, i).summary);
        export_json_put_string(out, "risk", g_array_index(found->advice, ResultAdvice, i).risk);
        export_json_close_object(out);
    }
    export_json_close_array(out);
    if (found->versions)
        export_json_put_string(out, "versions", found->versions);
    export_json_put_bool(out, "remedies_cut_short", found->cut_short);
    add_sets(out, "what_ifs", found->what_ifs);
    export_json_put_bool(out, "what_ifs_cut_short", found->what_ifs_cut_short);
}

static void add_location(const ExportJsonWriter *writer, GString *out, IrValueId id)
{
    const InputLocation *place = &g_array_index(writer->locations, InputLocation, id);
    if (place->location.line == 0)
        return;
    export_json_open_object(out, "location");
    export_json_put_taken(out, "file", g_utf8_make_valid(ir_text(writer->module, place->location.file), -1));
    export_json_put_int(out, "line", place->location.line);
    export_json_put_int(out, "column", place->location.column);
    export_json_put_bool(out, "approximate", place->approximate);
    export_json_close_object(out);
}

static void add_history(const ExportJsonWriter *writer, GString *out, const ResultRationale *rationale)
{
    export_json_open_array(out, "history");
    for (guint i = 0; i < rationale->history->len; i++) {
        JournalStep step = g_array_index(rationale->history, JournalStep, i);
        export_json_put_string(out, NULL, journal_reason_name(result_reason_at(writer->result, step)));
    }
    export_json_close_array(out);
    export_json_open_array(out, "becomes");
    const IrFunction *after = writer->result->after;
    for (guint i = 0; i < rationale->successors->len; i++) {
        IrValueId id = g_array_index(rationale->successors, IrValueId, i);
        export_json_open_object(out, NULL);
        export_json_put_int(out, "id", id);
        export_json_put_string(out, "kind", result_call_kind(after, id));
        export_json_put_taken(out, "block", explain_block_name(writer->module, after, ir_value(after, id)->block));
        IrValueId next = id;
        while (next >= (IrValueId)after->info.n_loaded)
            next = ir_next(after, next);
        if (next != IR_NO_VALUE)
            export_json_put_int(out, "before", next);
        export_json_close_object(out);
    }
    export_json_close_array(out);
}

static void add_rationale(const ExportJsonWriter *writer, GString *out, const ResultVerdict *verdict)
{
    g_autoptr(ResultRationale) rationale = result_rationale_brief(writer->result, verdict);
    export_json_open_array(out, "partners");
    for (guint i = 0; i < rationale->partners->len; i++)
        export_json_put_int(out, NULL, g_array_index(rationale->partners, IrValueId, i));
    export_json_close_array(out);
    export_json_put_string(out, "headline", rationale->headline);
    export_json_put_string(out, "summary", rationale->summary);
    if (rationale->balance != REASON_NONE)
        export_json_put_string(out, "balances", journal_reason_name(rationale->balance));
    add_evidence(writer, out, rationale->evidence, verdict->call);
    add_path(writer, out, rationale);
    if (rationale->path_cut_short)
        export_json_put_bool(out, "path_cut_short", true);
    add_history(writer, out, rationale);
    export_json_put_string(out, "details", rationale->details);
}

static void append_call(const ExportJsonWriter *writer, GString *out, guint index)
{
    const ResultVerdict *verdict = result_nth_verdict(writer->result, index);
    const IrFunction *input = writer->result->input;
    IrValueId pointer = verdict->root != IR_NO_VALUE ? verdict->root : result_pointer_of(input, verdict->call);
    export_json_open_object(out, NULL);
    export_json_put_int(out, "id", verdict->call);
    export_json_put_string(out, "kind", result_call_kind(input, verdict->call));
    export_json_put_taken(out, "pointer", pointer == IR_NO_VALUE ? NULL : export_json_value_name(writer, pointer));
    export_json_put_taken(out, "block", block_name(writer, ir_value(input, verdict->call)->block));
    export_json_put_taken(out, "text", explain_instruction(writer->module, input, verdict->call));
    export_json_put_taken(out, "pointer_label",
                          pointer == IR_NO_VALUE ? NULL : explain_value_label(writer->result, pointer));
    export_json_put_taken(out, "block_label",
                          explain_block_label(writer->result, ir_value(input, verdict->call)->block));
    export_json_put_taken(out, "label", explain_line_label(writer->result, input, verdict->call));
    if (verdict->marker)
        export_json_put_bool(out, "marker", true);
    add_location(writer, out, verdict->call);
    export_json_put_string(out, "fate", result_fate_name(verdict->fate));
    export_json_put_string(out, "reason", journal_reason_name(verdict->reason));
    if (writer->other) {
        const ResultVerdict *theirs = result_nth_verdict(writer->other, index);
        export_json_open_object(out, "other");
        export_json_put_string(out, "fate", result_fate_name(theirs->fate));
        export_json_put_bool(out, "differs", theirs->reason == REASON_OTHER_FATE);
        export_json_close_object(out);
    }
    add_rationale(writer, out, verdict);
    add_remedies(out, writer->remedies->pdata[index]);
    if (writer->records)
        export_json_put(out, "records", writer->records[index]);
    export_json_close_object(out);
}

static void add_warnings(const ExportJsonWriter *writer, GString *out)
{
    export_json_open_array(out, "notices");
    for (guint i = 0; i < writer->result->notices->len; i++)
        export_json_put_string(out, NULL, writer->result->notices->pdata[i]);
    export_json_close_array(out);
    const ResultSafety *safety = result_safety(writer->result);
    export_json_open_object(out, "safety");
    export_json_put_string(out, "coverage", safety->coverage);
    export_json_put_string(out, "summary", safety->summary);
    export_json_open_array(out, "findings");
    for (guint i = 0; i < safety->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(safety->findings, ResultFinding, i);
        export_json_open_object(out, NULL);
        export_json_put_string(out, "kind", finding->kind);
        export_json_put_string(out, "message", finding->message);
        export_json_put_int(out, "at", finding->instruction);
        export_json_open_array(out, "path");
        for (guint j = 0; j <= finding->path->len; j++) {
            IrBlockId block =
                j == 0 ? IR_ENTRY_BLOCK : ir_edge(writer->union_cfg, g_array_index(finding->path, IrEdgeId, j - 1))->to;
            g_autofree char *name = explain_block_name(writer->module, writer->union_cfg, block);
            export_json_put_string(out, NULL, name);
        }
        export_json_close_array(out);
        export_json_close_object(out);
    }
    export_json_close_array(out);
    export_json_close_object(out);
}

static void add_other(const ExportJsonWriter *writer, GString *out, bool with_details)
{
    export_json_put_bool(out, "same_as_other", writer->other == writer->result);
    export_json_open_object(out, "other");
    export_json_put_string(out, "name", writer->other->compared_with);
    ExportJsonWriter theirs = {
        .result = writer->other, .module = writer->module, .union_cfg = writer->other->union_cfg};
    add_warnings(&theirs, out);
    if (with_details && writer->other != writer->result)
        g_strfreev(export_json_add_details(&theirs, out));
    export_json_close_object(out);
}

void export_json_add_function(GString *out, const Result *shown, bool is_first, bool with_details)
{
    const Result *result = shown->reference ? shown->reference : shown;
    g_autoptr(GPtrArray) remedies = result_all_remedies(result, RESULT_WITH_WHAT_IFS);
    g_autoptr(GArray) locations = input_locate(result->input);
    ExportJsonWriter writer = {
        result, shown->compared_with ? shown : NULL, result->module, result->union_cfg, remedies, locations, NULL};
    const char *name = ir_function_name(result->module, result->input);

    g_string_append(out, is_first ? "\n{" : ",\n{");
    char *display_name = explain_function_name(result->module, result->id);
    export_json_put_taken(out, "name",
                          *name ? g_utf8_make_valid(name + (name[0] == '\1'), -1) : g_strdup(display_name));
    export_json_put_taken(out, "display_name", display_name);
    add_assumptions(out, "assumptions", result->assumptions);
    add_warnings(&writer, out);
    add_blocks(&writer, out, with_details ? G_MAXUINT : MAX_STATES_LISTED);
    g_auto(GStrv) records = with_details ? export_json_add_details(&writer, out) : NULL;
    writer.records = records;
    if (writer.other)
        add_other(&writer, out, with_details);
    export_json_open_array(out, "calls");
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        g_string_append(out, i == 0 ? "\n" : ",\n");
        append_call(&writer, out, i);
    }
    g_string_append(out, "]}");
}

void export_json_begin(GString *out, const char *file, ArcPipeline pipeline, const GPtrArray *notices)
{
    export_json_open_object(out, NULL);
    export_json_put_int(out, "format", FORMAT);
    export_json_put_string(out, "file", file);
    export_json_put_taken(out, "passes", arc_pipeline_to_string(&pipeline));
    export_json_put_int(out, "llvm", arc_version_number(pipeline.version));
    export_json_open_array(out, "notices");
    for (guint i = 0; i < notices->len; i++)
        export_json_put_string(out, NULL, ((const InputNotice *)notices->pdata[i])->message);
    export_json_close_array(out);
    export_json_open_array(out, "functions");
}

void export_json_end(GString *out)
{
    g_string_append(out, "]}\n");
}
