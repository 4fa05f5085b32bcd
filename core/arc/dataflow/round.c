// LLVM's OptimizeSequences, repeated while a round removes a pair that was nested in another.
#include "core/arc/dataflow/round.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"

enum { TYPICAL_RECORDS = 16 };
// Real methods take less than one.
enum { UNPAIRABLE_STEPS_PER_VALUE = 8 };

static ArcRootId number_root(ArcRound *round, IrValueId root)
{
    if (round->info[root].as_root == ARC_NO_ROOT) {
        round->info[root].as_root = (ArcRootId)round->roots->len;
        round->info[root].traits = arc_object_traits(round->run, root, ARC_PLAIN);
        g_array_append_val(round->roots, root);
    }
    return round->info[root].as_root;
}

static JournalList list_unpairable(const ArcRound *round)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (ArcRootId root = 0; root < (ArcRootId)round->roots->len; root++)
        if (arc_is_unpairable(round, root))
            g_array_append_val(values, g_array_index(round->roots, IrValueId, root));
    g_array_sort(values, ir_compare_values);
    return journal_add_list(round->run->journal, (const IrValueId *)values->data, values->len);
}

static ArcRound begin_round(ArcRun *run, const ArcAcyclicCfg *cfg, ArcUnpairable unpairable)
{
    const IrFunction *function = run->function;
    ArcRound round = {
        .run = run,
        .cfg = cfg,
        .unpairable = unpairable,
        .info = g_new(ArcValueInfo, function->values->len),
        .roots = g_array_sized_new(FALSE, FALSE, sizeof(IrValueId), TYPICAL_RECORDS),
        .results = {g_new0(ArcBlockState, function->blocks->len), g_new0(ArcBlockState, function->blocks->len)},
        .records = g_array_sized_new(FALSE, FALSE, sizeof(ArcRecord), TYPICAL_RECORDS),
    };
    for (guint i = 0; i < function->values->len; i++)
        round.info[i] = (ArcValueInfo){ARC_NONE, ARC_NO_ROOT, ARC_NO_ROOT, ARC_NO_RECORD, 0, false, false};
    for (ArcCursor cursor = arc_cursor(function); arc_cursor_advance(&cursor);) {
        ArcValueInfo *info = &round.info[cursor.current];
        info->kind = arc_inst_kind(function, cursor.current);
        round.has_assumes |= ir_value(function, cursor.current)->intrinsic == IR_INTRINSIC_ASSUME;
        if (arc_kind_in(info->kind, ARC_RETAIN_KINDS | ARC_BIT(ARC_RELEASE)))
            info->argument = number_root(&round, arc_argument_root(function, cursor.current));
        if (info->kind == ARC_RETAIN)
            round.info[arc_root_value(&round, info->argument)].is_retained = true;
    }
    if (unpairable == ARC_LEAVE_OUT)
        round.left_out = list_unpairable(&round);
    round.maps = arc_maps_new(round.roots->len);
    return round;
}

static void end_round(ArcRound *round)
{
    g_free(round->info);
    g_array_unref(round->roots);
    arc_maps_free(round->maps);
    g_free(round->results[JOURNAL_TOP_DOWN]);
    g_free(round->results[JOURNAL_BOTTOM_UP]);
    g_array_unref(round->records);
    for (guint i = 0; i < G_N_ELEMENTS(round->lacking); i++)
        g_clear_pointer(&round->lacking[i], g_array_unref);
}

bool arc_round_is_past_bound(const ArcRound *round)
{
    return round->unpairable == ARC_FOLLOW_WITHIN_BOUND &&
           round->unpairable_steps > (guint64)UNPAIRABLE_STEPS_PER_VALUE * round->run->function->values->len;
}

// Nested releases of a root that was left out would call for another round as well as any others.
static bool may_have_missed_nesting(const ArcRound *round)
{
    return round->unpairable == ARC_LEAVE_OUT && round->nested[JOURNAL_TOP_DOWN] && !round->nested[JOURNAL_BOTTOM_UP];
}

// Whether another round is due.
static bool run_round(ArcRun *run, const ArcAcyclicCfg *cfg, ArcUnpairable unpairable)
{
    JournalStep start = journal_end(run->journal);
    ArcRound round = begin_round(run, cfg, unpairable);
    bool walked = arc_walk_bottom_up(&round) && arc_walk_top_down(&round);
    if (walked ? may_have_missed_nesting(&round) : arc_round_is_past_bound(&round)) {
        end_round(&round);
        journal_truncate(run->journal, start);
        return run_round(run, cfg, unpairable + 1);
    }
    bool again = walked && arc_place_calls(&round) && round.nested[JOURNAL_BOTTOM_UP] && round.nested[JOURNAL_TOP_DOWN];
    end_round(&round);
    return again;
}

void arc_optimize_sequences(ArcRun *run)
{
    g_auto(ArcAcyclicCfg) cfg = arc_acyclic_cfg(run->function);
    do
        run->rounds++;
    while (run_round(run, &cfg, ARC_FOLLOW_WITHIN_BOUND));
}
