// The part of a result that only --details writes: every instruction with its states, and pairing's records and sets.
#include "core/explain/text/pretty-print.h"
#include "core/export/json/writer.h"
#include "core/result/dataflow.h"
#include "core/result/states.h"

static const char *const WALK_KEYS[JOURNAL_N_WALKS] = {[JOURNAL_TOP_DOWN] = "top_down",
                                                       [JOURNAL_BOTTOM_UP] = "bottom_up"};

static void add_ids(const Result *result, JsonObject *object, const char *key, JournalList list)
{
    JsonArray *ids = export_json_add_array(object, key);
    for (guint i = 0; i < list.count; i++)
        json_array_add_int_element(ids, result_list_nth(result, list, i));
}

static void add_id(JsonObject *object, const char *key, IrValueId id)
{
    if (id == IR_NO_VALUE)
        json_object_set_null_member(object, key);
    else
        json_object_set_int_member(object, key, id);
}

static void add_cell(JsonObject *entry, ResultCell cell)
{
    json_object_set_string_member(entry, "state", journal_state_name(cell.state));
    json_object_set_boolean_member(entry, "known_safe", cell.known_safe);
    json_object_set_boolean_member(entry, "hazard", cell.hazard);
    json_object_set_boolean_member(entry, "partial", cell.partial);
    if (cell.kind == RESULT_CELL_PAIRED)
        json_object_set_boolean_member(entry, "paired", TRUE);
    if (cell.kind == RESULT_CELL_LOST)
        json_object_set_string_member(entry, "lost", journal_reason_name(cell.loss));
}

static void add_states(const ExportJsonWriter *writer, JsonObject *round, const ResultStates *states, IrValueId id)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        JsonObject *table = export_json_add_object(round, WALK_KEYS[walk]);
        g_autoptr(GArray) roots = result_states_lane_roots(states, walk, id);
        for (guint i = 0; i < roots->len; i++) {
            IrValueId root = g_array_index(roots, IrValueId, i);
            g_autofree char *name = export_json_value_name(writer, root);
            add_cell(export_json_add_object(table, name), result_states_lane(states, walk, id, root));
        }
    }
}

static void add_instructions(const ExportJsonWriter *writer, JsonArray *list)
{
    const Result *result = writer->result;
    g_autoptr(GPtrArray) rounds = g_ptr_array_new_with_free_func((GDestroyNotify)result_states_free);
    for (guint round = 1, count = result_n_rounds(result); round <= count; round++)
        g_ptr_array_add(rounds, result_states_new(result, round, RESULT_OUTPUT));
    IR_FOR_BLOCKS (result->union_cfg, block) {
        IR_FOR_INSTRUCTIONS (result->union_cfg, block, id) {
            JsonObject *entry = export_json_add_element(list);
            add_id(entry, "id", id);
            add_id(entry, "origin", g_array_index(result->origins, IrValueId, id));
            export_json_take_string(entry, "block", explain_block_name(result->module, result->union_cfg, block));
            export_json_take_string(entry, "text", explain_instruction(result->module, result->union_cfg, id));
            export_json_take_string(
                entry, "before",
                result_exists_at(result, id, result->start) ? explain_exact(result->module, result->before, id) : NULL);
            export_json_take_string(
                entry, "after",
                result_exists_at(result, id, result->end) ? explain_exact(result->module, result->after, id) : NULL);
            JsonArray *states = export_json_add_array(entry, "states");
            for (guint i = 0; i < rounds->len; i++)
                add_states(writer, export_json_add_element(states), rounds->pdata[i], id);
        }
    }
}

static void add_set(const ExportJsonWriter *writer, JsonObject *entry, guint round, const JournalSet *set)
{
    json_object_set_int_member(entry, "round", round);
    export_json_take_string(entry, "pointer", export_json_value_name(writer, set->root));
    json_object_set_string_member(entry, "outcome", journal_outcome_name(set->outcome));
    json_object_set_string_member(entry, "reason", journal_reason_name(set->reason));
    json_object_set_boolean_member(entry, "known_safe", set->known_safe);
    json_object_set_boolean_member(entry, "hazard", set->hazard);
    add_id(entry, "culprit", set->culprit);
    const struct {
        const char *key;
        JournalList list;
        guint32 weight;
    } parts[] = {
        {"retains", set->retains, set->weights.retains},
        {"releases", set->releases, set->weights.releases},
        {"retain_points", set->retain_points, set->weights.retain_points},
        {"release_points", set->release_points, set->weights.release_points},
    };
    JsonObject *weights = export_json_add_object(entry, "weights");
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        add_ids(writer->result, entry, parts[i].key, parts[i].list);
        json_object_set_int_member(weights, parts[i].key, parts[i].weight);
    }
}

static void add_record(const Result *result, JsonObject *entry, const ResultRecord *record)
{
    const JournalSequence *sequence = &record->sequence;
    add_id(entry, "id", record->call);
    json_object_set_int_member(entry, "round", record->round);
    json_object_set_string_member(entry, "walk", WALK_KEYS[record->walk]);
    add_cell(entry, (ResultCell){.state = sequence->state,
                                 .known_safe = sequence->keeper != IR_NO_VALUE,
                                 .hazard = sequence->hazard,
                                 .partial = sequence->partial});
    json_object_set_boolean_member(entry, "imprecise", sequence->imprecise != IR_NO_NODE);
    add_ids(result, entry, "calls", sequence->calls);
    add_ids(result, entry, "points", sequence->insert_points);
}

GPtrArray *export_json_add_details(const ExportJsonWriter *writer, JsonObject *function)
{
    const Result *result = writer->result;
    add_instructions(writer, export_json_add_array(function, "instructions"));

    JsonArray *list = export_json_add_array(function, "sets");
    g_autoptr(GArray) sets = result_sets(result);
    for (guint i = 0; i < sets->len; i++) {
        const ResultSet *set = &g_array_index(sets, ResultSet, i);
        add_set(writer, export_json_add_element(list), set->round, &set->set);
    }

    GPtrArray *by_verdict = g_ptr_array_new_with_free_func((GDestroyNotify)json_array_unref);
    while (by_verdict->len < result_n_verdicts(result))
        g_ptr_array_add(by_verdict, json_array_new());
    g_autoptr(GArray) records = result_records(result);
    for (guint i = 0; i < records->len; i++) {
        const ResultRecord *record = &g_array_index(records, ResultRecord, i);
        JsonArray *own = by_verdict->pdata[result_verdict(result, record->call) - result_nth_verdict(result, 0)];
        add_record(result, export_json_add_element(own), record);
    }
    return by_verdict;
}
