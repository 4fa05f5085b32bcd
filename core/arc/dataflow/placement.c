// LLVM's PerformCodePlacement and MoveCalls: decides each set in turn, inserts the new calls of those accepted, and at
// the end removes their originals.
#include "core/arc/dataflow/sets.h"
#include "core/arc/transforms/mutate.h"

#include <stdlib.h>

typedef struct {
    IrValueId call;
    JournalStep set;
} Original;

static JournalList sorted_list(Journal *journal, const GArray *values)
{
    if (journal->detail == JOURNAL_EDITS_ONLY || values->len == 0)
        return (JournalList){0};
    JournalList list = journal_add_list(journal, &g_array_index(values, IrValueId, 0), values->len);
    qsort(&g_array_index(journal->pool, IrValueId, list.first), list.count, sizeof(IrValueId), ir_compare_values);
    return list;
}

static guint32 capped(guint64 weight)
{
    return (guint32)MIN(weight, JOURNAL_OVERFLOW);
}

static JournalStep record_set(const ArcSet *set)
{
    Journal *journal = set->round->run->journal;
    const ArcSetSide *retains = &set->sides[ARC_RETAINS];
    const ArcSetSide *releases = &set->sides[ARC_RELEASES];
    JournalEvent event = {.kind = JOURNAL_SET, .set = set->verdict};
    event.set.retains = sorted_list(journal, retains->calls);
    event.set.releases = sorted_list(journal, releases->calls);
    event.set.retain_points = sorted_list(journal, retains->insert_points);
    event.set.release_points = sorted_list(journal, releases->insert_points);
    event.set.weights = (JournalWeights){capped(retains->call_weight), capped(releases->call_weight),
                                         capped(retains->point_weight), capped(releases->point_weight)};
    return journal_record(journal, &event);
}

// A new release has the tail marker and metadata that all of the old ones shared.
static IrNewInstruction new_release(const ArcSet *set)
{
    const GArray *releases = set->sides[ARC_RELEASES].calls;
    IrNewInstruction created =
        ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_RELEASE, set->verdict.root, IR_NO_VALUE);
    created.tail = IR_TAIL;
    for (guint i = 0; i < releases->len; i++) {
        const IrValue *release = arc_value(set->round->run, g_array_index(releases, IrValueId, i));
        if (!ir_is_tail_call(release))
            created.tail = IR_TAIL_NONE;
        created.imprecise = i == 0 || created.imprecise == release->imprecise ? release->imprecise : IR_NO_NODE;
    }
    return created;
}

static void insert_at(ArcRun *run, IrNewInstruction created, const GArray *insert_points)
{
    created.nounwind = true;
    for (guint i = 0; i < insert_points->len; i++) {
        created.insert_before = g_array_index(insert_points, IrValueId, i);
        arc_insert(run, created);
    }
}

static ArcRecord *member_record(const ArcSet *set, ArcSide side, guint index)
{
    return arc_record(set->round, set->round->info[g_array_index(set->sides[side].calls, IrValueId, index)].record);
}

static void accept_set(const ArcSet *set, GArray *originals)
{
    ArcRun *run = set->round->run;
    IrNewInstruction retain =
        ir_new_instruction(IR_FORM_RUNTIME_CALL, IR_RUNTIME_RETAIN, set->verdict.root, IR_NO_VALUE);
    retain.tail = IR_TAIL;
    insert_at(run, retain, set->sides[ARC_RETAINS].insert_points);
    insert_at(run, new_release(set), set->sides[ARC_RELEASES].insert_points);
    for (ArcSide side = 0; side < ARC_N_SIDES; side++) {
        for (guint i = 0; i < set->sides[side].calls->len; i++) {
            ArcRecord *record = member_record(set, side, i);
            record->consumed = true;
            g_array_append_vals(originals, &(Original){record->call, run->decision}, 1);
        }
    }
}

bool arc_place_calls(ArcRound *round)
{
    ArcRun *run = round->run;
    arc_begin_phase(run, JOURNAL_PHASE_PLACEMENT);
    g_auto(ArcSet) set = arc_set_new(round);
    g_autoptr(GArray) originals = g_array_new(FALSE, FALSE, sizeof(Original));
    bool last_was_deleted = false;
    for (ArcRecordId id = 0; id < (ArcRecordId)round->n_retain_records; id++) {
        if (arc_record(round, id)->consumed || arc_record(round, id)->rejected)
            continue;
        arc_set_decide(&set, arc_record(round, id)->call);
        run->decision = record_set(&set);
        if (set.verdict.outcome != JOURNAL_SET_REJECTED) {
            accept_set(&set, originals);
            last_was_deleted = set.verdict.outcome == JOURNAL_SET_DELETED;
            continue;
        }
        // Links hold from both ends, so a try from any of these would fail too. A try from a retain that overflows
        // stands for that one alone: decks name a step by the number of events before it, and count on that.
        guint n_settled = set.start_overflow == IR_NO_VALUE ? set.sides[ARC_RETAINS].calls->len : 1;
        for (guint i = 0; i < n_settled; i++)
            member_record(&set, ARC_RETAINS, i)->rejected = true;
    }
    // Removed last, because an original may be the insertion point of a later set.
    for (guint i = originals->len; i-- > 0;) {
        run->decision = g_array_index(originals, Original, i).set;
        arc_remove_call(run, g_array_index(originals, Original, i).call);
    }
    return last_was_deleted;
}
