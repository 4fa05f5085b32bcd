// LLVM's OptimizeSequences, repeated while a round removes a pair that was nested in another.
#include "core/arc/dataflow/round.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"

enum { TYPICAL_RECORDS = 16 };

static ArcRootId number_root(ArcRound *round, IrValueId root)
{
    if (round->info[root].as_root == ARC_NO_ROOT) {
        round->info[root].as_root = (ArcRootId)round->roots->len;
        round->info[root].traits = arc_object_traits(round->run, root, ARC_PLAIN);
        g_array_append_val(round->roots, root);
    }
    return round->info[root].as_root;
}

static ArcRound begin_round(ArcRun *run, const ArcAcyclicCfg *cfg)
{
    const IrFunction *function = run->function;
    ArcRound round = {
        .run = run,
        .cfg = cfg,
        .info = g_new(ArcValueInfo, function->values->len),
        .roots = g_array_sized_new(FALSE, FALSE, sizeof(IrValueId), TYPICAL_RECORDS),
        .results = {g_new0(ArcBlockState, function->blocks->len), g_new0(ArcBlockState, function->blocks->len)},
        .records = g_array_sized_new(FALSE, FALSE, sizeof(ArcRecord), TYPICAL_RECORDS),
    };
    for (guint i = 0; i < function->values->len; i++)
        round.info[i] = (ArcValueInfo){ARC_NONE, ARC_NO_ROOT, ARC_NO_ROOT, ARC_NO_RECORD, 0, false};
    for (ArcCursor cursor = arc_cursor(function); arc_cursor_advance(&cursor);) {
        ArcValueInfo *info = &round.info[cursor.current];
        info->kind = arc_inst_kind(function, cursor.current);
        round.has_assumes |= ir_value(function, cursor.current)->intrinsic == IR_INTRINSIC_ASSUME;
        if (arc_kind_in(info->kind, ARC_RETAIN_KINDS | ARC_BIT(ARC_RELEASE)))
            info->argument = number_root(&round, arc_argument_root(function, cursor.current));
    }
    round.maps = arc_maps_new(round.roots->len);
    run->rounds++;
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

void arc_optimize_sequences(ArcRun *run)
{
    g_auto(ArcAcyclicCfg) cfg = arc_acyclic_cfg(run->function);
    for (bool again = true; again;) {
        ArcRound round = begin_round(run, &cfg);
        again = arc_walk_bottom_up(&round) && arc_walk_top_down(&round) && arc_place_calls(&round) &&
                round.nested[JOURNAL_BOTTOM_UP] && round.nested[JOURNAL_TOP_DOWN];
        end_round(&round);
    }
}
