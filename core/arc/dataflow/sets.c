// LLVM's PairUpRetainsAndReleases: grows a set from a retain, then checks that its path counts balance.
#include "core/arc/dataflow/sets.h"

#include "core/arc/analysis/identity.h"

#include <stdlib.h>
#include <string.h>

typedef enum { AS_CALL, AS_POINT } Role;

ArcSet arc_set_new(ArcRound *round)
{
    ArcSet set = {.round = round};
    set.joined = g_malloc0_n(round->run->function->values->len, sizeof *set.joined);
    for (ArcSide side = 0; side < ARC_N_SIDES; side++) {
        set.sides[side].calls = g_array_new(FALSE, FALSE, sizeof(IrValueId));
        set.sides[side].insert_points = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    }
    return set;
}

void arc_set_clear(ArcSet *set)
{
    g_free((gpointer)set->joined);
    for (ArcSide side = 0; side < ARC_N_SIDES; side++) {
        g_array_unref(set->sides[side].calls);
        g_array_unref(set->sides[side].insert_points);
    }
}

static ArcSide opposite(ArcSide side)
{
    return side == ARC_RETAINS ? ARC_RELEASES : ARC_RETAINS;
}

static const ArcRecord *record_of(const ArcSet *set, IrValueId call)
{
    ArcRecordId id = set->round->info[call].record;
    return id == ARC_NO_RECORD || arc_record(set->round, id)->consumed ? NULL : arc_record(set->round, id);
}

static bool reject(ArcSet *set, JournalReason reason, IrValueId culprit)
{
    set->verdict.outcome = JOURNAL_SET_REJECTED;
    set->verdict.reason = reason;
    set->verdict.culprit = culprit;
    return false;
}

// Adds a call or point with the number of paths through its block, unless it is there already.
static bool add(ArcSet *set, ArcSide side, Role role, IrValueId id)
{
    if (set->joined[id][side][role] == set->number)
        return true;
    set->joined[id][side][role] = set->number;
    ArcSetSide *members = &set->sides[side];
    g_array_append_val(role == AS_CALL ? members->calls : members->insert_points, id);

    IrBlockId block = arc_value(set->round->run, id)->block;
    guint64 weight = (guint64)set->round->results[JOURNAL_TOP_DOWN][block].paths *
                     set->round->results[JOURNAL_BOTTOM_UP][block].paths;
    *(role == AS_CALL ? &members->call_weight : &members->point_weight) += MIN(weight, JOURNAL_OVERFLOW);
    return weight < JOURNAL_OVERFLOW || reject(set, REASON_PATH_COUNT_OVERFLOW, id);
}

// A call's record holds the points for the calls of the other side.
static bool join(ArcSet *set, ArcSide side, const ArcRecord *record)
{
    if (set->joined[record->call][side][AS_CALL] == set->number)
        return true;
    const JournalSequence *sequence = &record->sequence;
    set->verdict.known_safe &= sequence->keeper != IR_NO_VALUE;
    set->verdict.hazard |= sequence->hazard;
    set->had_points |= sequence->insert_points.count > 0;
    set->saw_decrement |= side == ARC_RELEASES && sequence->state != JOURNAL_STATE_RETAIN;
    bool fits = add(set, side, AS_CALL, record->call);
    for (guint i = 0; fits && !set->is_static && i < sequence->insert_points.count; i++)
        fits = add(set, opposite(side), AS_POINT, journal_list(set->round->run->journal, sequence->insert_points, i));
    return fits;
}

// Brings in the calls that one member's record names. Each must name it back.
static bool follow(ArcSet *set, ArcSide side, IrValueId member)
{
    const Journal *journal = set->round->run->journal;
    JournalList named = record_of(set, member)->sequence.calls;
    for (guint i = 0; i < named.count; i++) {
        IrValueId call = journal_list(journal, named, i);
        const ArcRecord *record = record_of(set, call);
        if (!record)
            return reject(set, side == ARC_RETAINS ? REASON_RELEASE_UNMATCHED : REASON_RETAIN_UNMATCHED, call);
        if (!journal_list_has(journal, record->sequence.calls, member))
            return reject(set, REASON_ONE_SIDED_LINK, call);
        if (!join(set, opposite(side), record))
            return false;
        if (set->start_overflow != IR_NO_VALUE && call == g_array_index(set->sides[ARC_RETAINS].calls, IrValueId, 0))
            return reject(set, REASON_PATH_COUNT_OVERFLOW, set->start_overflow);
    }
    return true;
}

static bool grow(ArcSet *set, IrValueId retain)
{
    // LLVM weighs the starting retain only when a release names it back, so a fault in its releases comes first.
    set->start_overflow = join(set, ARC_RETAINS, record_of(set, retain)) ? IR_NO_VALUE : set->verdict.culprit;
    guint followed[ARC_N_SIDES] = {0};
    for (ArcSide side = ARC_RETAINS; followed[side] < set->sides[side].calls->len; side = opposite(side))
        while (followed[side] < set->sides[side].calls->len)
            if (!follow(set, side, g_array_index(set->sides[side].calls, IrValueId, followed[side]++)))
                return false;
    return true;
}

// Such an object is never freed by a release.
static bool is_static(const ArcRun *run, IrValueId root)
{
    const IrValue *value = arc_value(run, root);
    return ir_is_constant(value) || value->opcode == IR_OP_ALLOCA ||
           (value->opcode == IR_OP_LOAD &&
            arc_is_constant_variable(run->module, arc_value(run, arc_argument_root(run->function, root))));
}

static void discard_points(ArcSet *set)
{
    for (ArcSide side = 0; side < ARC_N_SIDES; side++) {
        g_array_set_size(set->sides[side].insert_points, 0);
        set->sides[side].point_weight = 0;
    }
}

// A call that only changes order with other retains and releases has not really moved. So a position is identified
// by the next instruction of any other kind.
static IrValueId place_of(const ArcRun *run, IrValueId id)
{
    for (;; id = ir_next(run->function, id)) {
        const IrValue *value = arc_value(run, id);
        if (value->runtime != IR_RUNTIME_RETAIN && value->runtime != IR_RUNTIME_RELEASE && !(value->flags & IR_IMPLIED))
            return id;
    }
}

static IrValueId *sorted_places(const ArcRun *run, const GArray *instructions)
{
    IrValueId *places = g_new(IrValueId, instructions->len);
    for (guint i = 0; i < instructions->len; i++)
        places[i] = place_of(run, g_array_index(instructions, IrValueId, i));
    qsort(places, instructions->len, sizeof *places, ir_compare_values);
    return places;
}

static bool stays_in_place(const ArcRun *run, const ArcSetSide *side)
{
    if (side->calls->len != side->insert_points->len)
        return false;
    g_autofree IrValueId *old = sorted_places(run, side->calls);
    g_autofree IrValueId *new = sorted_places(run, side->insert_points);
    return memcmp(old, new, side->calls->len * sizeof *old) == 0;
}

static JournalReason reason_for_move(const ArcSet *set)
{
    const ArcSetSide *retains = &set->sides[ARC_RETAINS];
    if (stays_in_place(set->round->run, retains) && stays_in_place(set->round->run, &set->sides[ARC_RELEASES]))
        return REASON_NEEDED;
    return retains->point_weight < retains->call_weight ? REASON_NEEDED_ON_SOME_PATHS : REASON_TIGHTENED;
}

static JournalReason reason_for_deletion(const ArcSet *set)
{
    if (set->had_points)
        return set->is_static ? REASON_STATIC_OBJECT : REASON_KNOWN_SAFE;
    return set->saw_decrement ? REASON_NO_USE_AFTER_RELEASE : REASON_NO_RELEASE_BETWEEN;
}

static void check_balance(ArcSet *set)
{
    const ArcSetSide *retains = &set->sides[ARC_RETAINS];
    const ArcSetSide *releases = &set->sides[ARC_RELEASES];
    if (set->verdict.known_safe)
        discard_points(set);
    bool moves = retains->insert_points->len + releases->insert_points->len > 0;
    // LLVM's sums wrap round at 32 bits.
    if ((guint32)retains->point_weight != (guint32)releases->point_weight) {
        reject(set, REASON_UNBALANCED_PLACEMENT, IR_NO_VALUE);
    } else if (moves && set->verdict.hazard) {
        reject(set, REASON_CFG_HAZARD, IR_NO_VALUE);
    } else if ((guint32)retains->call_weight != (guint32)releases->call_weight) {
        reject(set, REASON_UNBALANCED_ORIGINALS, IR_NO_VALUE);
    } else {
        set->verdict.outcome = moves ? JOURNAL_SET_MOVED : JOURNAL_SET_DELETED;
        if (set->round->run->journal->detail == JOURNAL_EVERYTHING)
            set->verdict.reason = moves ? reason_for_move(set) : reason_for_deletion(set);
    }
}

void arc_set_decide(ArcSet *set, IrValueId retain)
{
    IrValueId root = arc_root_value(set->round, set->round->info[retain].argument);
    set->number++;
    set->verdict = (JournalSet){.known_safe = true, .root = root, .culprit = IR_NO_VALUE};
    set->is_static = is_static(set->round->run, root);
    set->had_points = set->saw_decrement = false;
    discard_points(set);
    for (ArcSide side = 0; side < ARC_N_SIDES; side++) {
        g_array_set_size(set->sides[side].calls, 0);
        set->sides[side].call_weight = 0;
    }
    if (grow(set, retain))
        check_balance(set);
    else
        set->verdict.known_safe = false;
}
