// Works out what many scenes of a layout share: the code on each row, states, successors and lives.
#include "core/graph/scene/scene-private.h"

#include <string.h>

GraphSceneCache *graph_scene_cache_new(GraphLayout *layout)
{
    GraphSceneCache cache = {graph_layout_ref(layout), g_string_chunk_new(1024),
                             .states = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)result_states_free),
                             .successors = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                             .lives = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)result_life_free)};
    return g_atomic_rc_box_dup(sizeof cache, &cache);
}

static void clear_cache(gpointer data)
{
    GraphSceneCache *cache = data;
    for (guint i = 0; i < GRAPH_CACHED_CODES; i++)
        g_clear_pointer(&cache->codes[i], graph_code_unref);
    g_hash_table_unref(cache->states);
    g_hash_table_unref(cache->successors);
    g_hash_table_unref(cache->lives);
    g_string_chunk_free(cache->texts);
    graph_layout_unref(cache->layout);
}

void graph_scene_cache_unref(GraphSceneCache *cache)
{
    g_atomic_rc_box_release_full(cache, clear_cache);
}

const ResultStates *graph_cached_states(GraphSceneCache *cache, guint round)
{
    gpointer key = GUINT_TO_POINTER(round);
    if (round > 1 && !g_hash_table_contains(cache->states, key))
        g_hash_table_insert(cache->states, key, result_states_new(cache->layout->result, round, RESULT_OUTPUT));
    return round > 1 ? g_hash_table_lookup(cache->states, key) : cache->layout->states;
}

const GArray *graph_cached_successors(GraphSceneCache *cache, const ResultVerdict *verdict)
{
    if (!g_hash_table_contains(cache->successors, verdict)) {
        g_autoptr(ResultRationale) rationale = result_rationale_brief(cache->layout->result, verdict);
        g_hash_table_insert(cache->successors, (gpointer)verdict, g_array_ref(rationale->successors));
    }
    return g_hash_table_lookup(cache->successors, verdict);
}

const ResultLife *graph_cached_life(GraphSceneCache *cache, IrValueId root)
{
    if (!g_hash_table_contains(cache->lives, GINT_TO_POINTER(root)))
        g_hash_table_insert(cache->lives, GINT_TO_POINTER(root), result_life_new(cache->layout->result, root));
    return g_hash_table_lookup(cache->lives, GINT_TO_POINTER(root));
}

static void show(GraphSceneCache *cache, GraphCode *code, GraphRowId id, GraphStatus status, const IrFunction *function,
                 IrValueId instruction)
{
    const GraphRow *row = graph_row(cache->layout, id);
    GraphLine *line = &code->lines[id];
    // A call that is removed and re-created on one line has not changed.
    line->status = line->status == GRAPH_ABSENT ? status : GRAPH_PRESENT;
    line->instruction = instruction;
    line->function = function;
    if (row->varies || instruction != row->instruction) {
        g_autofree char *text = graph_print_line(cache->layout, function, instruction);
        line->text = g_string_chunk_insert_const(cache->texts, text);
    }
}

static GraphRowId line_of(const GraphLayout *layout, IrValueId instruction)
{
    GraphRowId row = instruction == IR_NO_VALUE ? GRAPH_NO_ROW : layout->row_of[instruction];
    return row != GRAPH_NO_ROW && graph_row(layout, row)->kind == GRAPH_ROW_LINE ? row : GRAPH_NO_ROW;
}

static void show_difference(GraphSceneCache *cache, GraphCode *code, const ResultDiffRow *change)
{
    const GraphLayout *layout = cache->layout;
    const ResultDiff *diff = code->diff;
    GraphRowId old = line_of(layout, change->before);
    GraphRowId new = line_of(layout, change->after);
    bool changed = change->kind == RESULT_DIFF_CHANGED;
    if (changed && old == new && old != GRAPH_NO_ROW && old + 1 < (int)layout->rows->len &&
        graph_row(layout, old + 1)->kind == GRAPH_ROW_REWRITE)
        new = old + 1;
    if (old != GRAPH_NO_ROW && old != new)
        show(cache, code, old, GRAPH_REMOVED, diff->before, change->before);
    if (new == GRAPH_NO_ROW)
        return;
    show(cache, code, new, old != new ? GRAPH_ADDED : GRAPH_PRESENT, diff->after, change->after);
    if (changed && old == new) {
        g_autofree char *before = graph_print_instruction(layout, diff->before, change->before);
        g_autofree char *after = graph_print_instruction(layout, diff->after, change->after);
        code->lines[new].status = g_str_equal(before, after) ? GRAPH_PRESENT : GRAPH_CHANGED;
    }
}

static void show_row(GraphSceneCache *cache, GraphCode *code, const ResultDiffRow *change)
{
    if (code->mode == GRAPH_MODE_DIFF) {
        show_difference(cache, code, change);
        return;
    }
    bool before = code->mode == GRAPH_MODE_BEFORE;
    IrValueId instruction = before ? change->before : change->after;
    GraphRowId row = line_of(cache->layout, instruction);
    if (row != GRAPH_NO_ROW)
        show(cache, code, row, GRAPH_PRESENT, before ? code->diff->before : code->diff->after, instruction);
}

static GraphCode *new_code(GraphSceneCache *cache, GraphMode mode, JournalStep from, JournalStep to)
{
    const GraphLayout *layout = cache->layout;
    const Result *result = layout->result;
    bool whole = from == result->start && to == result->end;
    GraphCode *code = g_atomic_rc_box_alloc(sizeof *code + layout->rows->len * sizeof(GraphLine));
    *code = (GraphCode){mode, from, to, whole ? layout->diff : result_diff_new(result, from, to), !whole};
    for (GraphRowId id = 0; id < (int)layout->rows->len; id++) {
        const GraphRow *row = graph_row(layout, id);
        bool dropped = row->tag && !result_exists_at(result, row->instruction, result->start);
        GraphStatus status = row->kind == GRAPH_ROW_FOLD ? GRAPH_PRESENT : dropped ? GRAPH_REMOVED : GRAPH_ABSENT;
        code->lines[id] = (GraphLine){status, 0, row->instruction, result->union_cfg, row->text, 0};
    }
    for (guint i = 0; i < code->diff->rows->len; i++)
        show_row(cache, code, &g_array_index(code->diff->rows, ResultDiffRow, i));
    return code;
}

static void clear_code(gpointer data)
{
    GraphCode *code = data;
    if (code->owns_diff)
        result_diff_free(code->diff);
}

void graph_code_unref(GraphCode *code)
{
    g_atomic_rc_box_release_full(code, clear_code);
}

GraphCode *graph_cached_code(GraphSceneCache *cache, const GraphView *view)
{
    const Result *result = cache->layout->result;
    JournalStep from = result_position_step(result, view->from);
    JournalStep to = result_next_edit(result, view->to);
    guint index = 0;
    GraphCode *code;
    while ((code = cache->codes[index]) && (code->mode != view->mode || code->from != from || code->to != to)) {
        if (index == GRAPH_CACHED_CODES - 1)
            g_clear_pointer(&cache->codes[index], graph_code_unref);
        else
            index++;
    }
    memmove(&cache->codes[1], &cache->codes[0], index * sizeof(GraphCode *));
    cache->codes[0] = code ? code : new_code(cache, view->mode, from, to);
    return g_atomic_rc_box_acquire(cache->codes[0]);
}
