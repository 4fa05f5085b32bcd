// The part of a result that only --details writes: every instruction with its states, and pairing's records and sets.
#include "core/export/json/details.h"

#include "core/explain/text/pretty-print.h"
#include "core/export/json/stream.h"
#include "core/ir/print.h"
#include "core/result/dataflow.h"
#include "core/result/states.h"

static const char *const WALK_KEYS[JOURNAL_N_WALKS] = {[JOURNAL_TOP_DOWN] = "top_down",
                                                       [JOURNAL_BOTTOM_UP] = "bottom_up"};

// Keys and names are those of the IR, which are unique and which other tools know.
char *export_json_value_name(const ExportJsonWriter *writer, IrValueId value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ir_print_name(name, writer->module, writer->union_cfg, value);
    return g_utf8_make_valid(name->str, (gssize)name->len);
}

static void add_ids(const Result *result, GString *out, const char *key, JournalList list)
{
    export_json_open_array(out, key);
    for (guint i = 0; i < list.count; i++)
        export_json_put_int(out, NULL, result_list_nth(result, list, i));
    export_json_close_array(out);
}

static void add_id(GString *out, const char *key, IrValueId id)
{
    if (id == IR_NO_VALUE)
        export_json_put(out, key, "null");
    else
        export_json_put_int(out, key, id);
}

static void add_cell(GString *out, ResultCell cell)
{
    export_json_put_string(out, "state", journal_state_name(cell.state));
    export_json_put_bool(out, "known_safe", cell.known_safe);
    export_json_put_bool(out, "hazard", cell.hazard);
    export_json_put_bool(out, "partial", cell.partial);
    if (cell.kind == RESULT_CELL_PAIRED)
        export_json_put_bool(out, "paired", true);
    if (cell.kind == RESULT_CELL_LOST)
        export_json_put_string(out, "lost", journal_reason_name(cell.loss));
}

static void add_states(const ExportJsonWriter *writer, GString *out, const ResultStates *states, IrValueId id)
{
    export_json_open_object(out, NULL);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        export_json_open_object(out, WALK_KEYS[walk]);
        g_autoptr(GArray) roots = result_states_lane_roots(states, walk, id);
        g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < roots->len; i++) {
            IrValueId root = g_array_index(roots, IrValueId, i);
            if (!g_hash_table_add(written, GINT_TO_POINTER(root)))
                continue;
            g_autofree char *name = export_json_value_name(writer, root);
            export_json_open_object(out, name);
            add_cell(out, result_states_lane(states, walk, id, root));
            export_json_close_object(out);
        }
        export_json_close_object(out);
    }
    export_json_close_object(out);
}

static void add_instructions(const ExportJsonWriter *writer, GString *out)
{
    const Result *result = writer->result;
    g_autoptr(GPtrArray) rounds = g_ptr_array_new_with_free_func((GDestroyNotify)result_states_free);
    for (guint round = 1, count = result_n_rounds(result); round <= count; round++)
        g_ptr_array_add(rounds, result_states_new(result, round, RESULT_OUTPUT));
    export_json_open_array(out, "instructions");
    IR_FOR_BLOCKS (result->union_cfg, block) {
        IR_FOR_INSTRUCTIONS (result->union_cfg, block, id) {
            export_json_open_object(out, NULL);
            add_id(out, "id", id);
            add_id(out, "origin", g_array_index(result->origins, IrValueId, id));
            export_json_put_taken(out, "block", explain_block_name(result->module, result->union_cfg, block));
            export_json_put_taken(out, "text", explain_instruction(result->module, result->union_cfg, id));
            export_json_put_taken(
                out, "before",
                result_exists_at(result, id, result->start) ? explain_exact(result->module, result->before, id) : NULL);
            export_json_put_taken(
                out, "after",
                result_exists_at(result, id, result->end) ? explain_exact(result->module, result->after, id) : NULL);
            export_json_open_array(out, "states");
            for (guint i = 0; i < rounds->len; i++)
                add_states(writer, out, rounds->pdata[i], id);
            export_json_close_array(out);
            export_json_close_object(out);
        }
    }
    export_json_close_array(out);
}

static void add_set(const ExportJsonWriter *writer, GString *out, guint round, const JournalSet *set)
{
    export_json_open_object(out, NULL);
    export_json_put_int(out, "round", round);
    export_json_put_taken(out, "pointer", export_json_value_name(writer, set->root));
    export_json_put_string(out, "outcome", journal_outcome_name(set->outcome));
    export_json_put_string(out, "reason", journal_reason_name(set->reason));
    export_json_put_bool(out, "known_safe", set->known_safe);
    export_json_put_bool(out, "hazard", set->hazard);
    add_id(out, "culprit", set->culprit);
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
    export_json_open_object(out, "weights");
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        export_json_put_int(out, parts[i].key, parts[i].weight);
    export_json_close_object(out);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        add_ids(writer->result, out, parts[i].key, parts[i].list);
    export_json_close_object(out);
}

static void add_record(const Result *result, GString *out, const ResultRecord *record)
{
    const JournalSequence *sequence = &record->sequence;
    export_json_open_object(out, NULL);
    add_id(out, "id", record->call);
    export_json_put_int(out, "round", record->round);
    export_json_put_string(out, "walk", WALK_KEYS[record->walk]);
    add_cell(out, (ResultCell){.state = sequence->state,
                               .known_safe = sequence->keeper != IR_NO_VALUE,
                               .hazard = sequence->hazard,
                               .partial = sequence->partial});
    export_json_put_bool(out, "imprecise", sequence->imprecise != IR_NO_NODE);
    add_ids(result, out, "calls", sequence->calls);
    add_ids(result, out, "points", sequence->insert_points);
    export_json_close_object(out);
}

static GStrv list_records(const Result *result)
{
    guint count = result_n_verdicts(result);
    g_autofree GString **lists = g_new(GString *, count);
    for (guint i = 0; i < count; i++)
        lists[i] = g_string_new("[");
    g_autoptr(GArray) records = result_records(result);
    for (guint i = 0; i < records->len; i++) {
        const ResultRecord *record = &g_array_index(records, ResultRecord, i);
        add_record(result, lists[result_verdict(result, record->call) - result_nth_verdict(result, 0)], record);
    }
    GStrv by_verdict = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        export_json_close_array(lists[i]);
        by_verdict[i] = g_string_free(lists[i], FALSE);
    }
    return by_verdict;
}

GStrv export_json_add_details(const ExportJsonWriter *writer, GString *out)
{
    add_instructions(writer, out);
    export_json_open_array(out, "sets");
    g_autoptr(GArray) sets = result_sets(writer->result);
    for (guint i = 0; i < sets->len; i++) {
        const ResultSet *set = &g_array_index(sets, ResultSet, i);
        add_set(writer, out, set->round, &set->set);
    }
    export_json_close_array(out);
    return list_records(writer->result);
}
