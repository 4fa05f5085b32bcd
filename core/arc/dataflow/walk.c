// LLVM's PtrState: the changes of state that are the same in both directions.
#include "core/arc/dataflow/walk.h"

#include "core/arc/analysis/effects.h"

enum { MAX_TRACKED_ROOTS = 4095 };

ArcWalk arc_walk_begin(ArcRound *round, JournalWalk direction)
{
    JournalPhaseStart stage = {.phase = JOURNAL_PHASE_TOP_DOWN, .round = round->run->rounds};
    if (direction == JOURNAL_BOTTOM_UP)
        stage = (JournalPhaseStart){JOURNAL_PHASE_BOTTOM_UP, stage.round, round->left_out};
    journal_record(round->run->journal, &(JournalEvent){.kind = JOURNAL_PHASE_START, .stage = stage});
    return (ArcWalk){
        .round = round,
        .run = round->run,
        .direction = direction,
        .listed = g_new(ArcRootId, round->roots->len + 1),
    };
}

void arc_walk_clear(ArcWalk *walk)
{
    g_free(walk->listed);
}

void arc_walk_leave(ArcWalk *walk)
{
    walk->round->results[walk->direction][walk->block].out = walk->map;
    arc_maps_freeze(walk->round->maps);
}

bool arc_walk_within_limit(ArcWalk *walk)
{
    if (walk->round->roots->len <= MAX_TRACKED_ROOTS ||
        arc_map_count_tracked(walk->round->maps, walk->map) <= MAX_TRACKED_ROOTS)
        return true;
    arc_refuse(walk->run, REASON_TOO_MANY_POINTERS, IR_NO_VALUE, IR_NO_VALUE, walk->at);
    return false;
}

guint arc_walk_list(ArcWalk *walk, ArcFilter filter)
{
    guint count = arc_map_list(walk->round->maps, walk->map, filter, walk->listed);
    walk->run->journal->steps += count;
    return count;
}

void arc_change_record(const ArcWalk *walk, ArcChange *change, JournalChangeKind kind)
{
    if (walk->run->journal->detail == JOURNAL_EVERYTHING) {
        JournalEvent event = {.kind = JOURNAL_CHANGE, .change = change->entry};
        event.change.kind = kind;
        event.change.sequence = change->state.sequence;
        JournalStep step = journal_record(walk->run->journal, &event);
        // A miss changes nothing, so the next one has the same cause.
        if (kind != JOURNAL_MISS)
            change->state.last = step;
    }
    if (kind >= JOURNAL_CLOSE)
        change->state.sequence = arc_initial_state().sequence;
}

void arc_change_store(ArcWalk *walk, ArcChange *change)
{
    change->state.awaits = arc_walk_awaits(walk, change->root, &change->state);
    walk->map = arc_map_set(walk->round->maps, walk->map, change->root, &change->state);
}

void arc_change_commit(ArcWalk *walk, ArcChange *change, JournalChangeKind kind)
{
    arc_change_record(walk, change, kind);
    arc_change_store(walk, change);
}

ArcChange arc_walk_open(ArcWalk *walk, ArcRootId root, JournalState state)
{
    ArcChange change = arc_change(walk, root);
    if (change.state.sequence.state != JOURNAL_STATE_NONE) {
        arc_walk_lose(walk, &change, REASON_TAKEN_BY_NESTED);
        change = arc_change(walk, root);
    }
    change.state.sequence.state = state;
    change.state.sequence.calls = journal_add_list(walk->run->journal, &walk->at, 1);
    change.state.sequence.keeper = change.state.positive;
    change.state.positive = walk->at;
    return change;
}

void arc_walk_close(ArcWalk *walk, ArcChange *change, bool keep_points)
{
    JournalInput input = walk->direction == JOURNAL_TOP_DOWN ? JOURNAL_ON_RELEASE : JOURNAL_ON_RETAIN;
    if (!journal_transition(walk->direction, change->state.sequence.state, input)) {
        change->entry.reason = walk->direction == JOURNAL_TOP_DOWN ? REASON_NO_RETAIN_ABOVE : REASON_NO_RELEASE_BELOW;
        arc_change_commit(walk, change, JOURNAL_MISS);
        return;
    }
    if (!keep_points)
        change->state.sequence.insert_points = (JournalList){0};
    ArcRecord record = {.call = walk->at, .sequence = change->state.sequence};
    walk->round->info[walk->at].record = (ArcRecordId)walk->round->records->len;
    g_array_append_val(walk->round->records, record);
    arc_change_commit(walk, change, JOURNAL_CLOSE);
}

void arc_walk_lose(ArcWalk *walk, ArcChange *change, JournalReason reason)
{
    change->entry.reason = reason;
    if (!journal_transition(walk->direction, change->state.sequence.state, JOURNAL_ON_CONFLICT))
        arc_change_store(walk, change);
    else
        arc_change_commit(walk, change, JOURNAL_LOSE);
}

void arc_walk_set_hazard(ArcWalk *walk, ArcChange *change, JournalHazard hazard)
{
    if (change->state.sequence.hazard)
        return;
    change->state.sequence.hazard = true;
    change->entry.hazard = hazard;
    arc_change_commit(walk, change, JOURNAL_FLAG);
}

void arc_change_set_insert_point(const ArcWalk *walk, ArcChange *change, IrValueId insert_before, JournalHazard hazard)
{
    change->state.sequence.insert_points = journal_add_list(walk->run->journal, &insert_before, 1);
    change->state.sequence.hazard |= hazard != JOURNAL_HAZARD_NONE;
    change->entry.hazard = hazard;
}

void arc_walk_clear_states(ArcWalk *walk, JournalReason reason)
{
    for (guint i = 0, count = arc_walk_list(walk, ARC_TRACKED); i < count; i++) {
        // The entry stays, untracked, so that a later miss can name this loss.
        ArcChange change = arc_change(walk, arc_walk_listed(walk, i));
        change.state.tracked = false;
        change.state.positive = IR_NO_VALUE;
        arc_walk_lose(walk, &change, reason);
    }
}
