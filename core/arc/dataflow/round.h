// One call of LLVM's OptimizeSequences: a bottom-up walk, a top-down walk, then placement.
#pragma once

#include "core/arc/analysis/inst-kind.h"
#include "core/arc/analysis/provenance.h"
#include "core/arc/dataflow/acyclic-cfg.h"
#include "core/arc/dataflow/state-map.h"
#include "core/arc/run.h"

// LLVM's RRInfo: the sequence that a retain closed bottom-up, or a release top-down.
typedef struct {
    IrValueId call;
    JournalSequence sequence;
    bool consumed; // by an accepted set
    bool rejected;
} ArcRecord;

IR_DEFINE_ID(ArcRecordId, ARC_NO_RECORD);

// What a round knows of each value that existed when it began.
typedef struct {
    ArcInstKind kind;
    ArcRootId argument; // of a retain, retainRV or release
    ArcRootId as_root;
    ArcRecordId record;
    ArcObjectTraits traits; // of a root, only ARC_PLAIN until `is_classified`
    bool is_classified;
    bool is_retained; // a root of a plain retain, the only kind that is ever paired
} ArcValueInfo;

typedef struct {
    ArcMap out; // the states with which the walk left the block
    guint32 paths;
} ArcBlockState;

// What the bottom-up walk does with the roots that cannot be paired. LLVM follows them, which is quadratic where each
// of many landing pads releases them all. In the order in which they are tried.
typedef enum {
    ARC_FOLLOW_WITHIN_BOUND,
    ARC_LEAVE_OUT,
    ARC_FOLLOW,
} ArcUnpairable;

typedef struct {
    ArcRun *run;
    const ArcAcyclicCfg *cfg;
    ArcValueInfo *info;
    GArray *roots; // IrValueId for each ArcRootId
    ArcMaps *maps;
    ArcBlockState *results[JOURNAL_N_WALKS];
    GArray *records; // ArcRecord, in the order they were saved: so the retains come first
    guint n_retain_records;
    bool nested[JOURNAL_N_WALKS];
    ArcUnpairable unpairable;
    guint64 unpairable_steps; // how often the walk has looked at a sequence of theirs
    JournalList left_out;
    bool has_assumes; // which can declare any two pointers separate
    // By a set of ArcObjectTraits, the ArcRootIds that have none of them. Made on first need.
    GArray *lacking[(ARC_PLAIN | ARC_STEADY) + 1];
} ArcRound;

static inline IrValueId arc_root_value(const ArcRound *round, ArcRootId root)
{
    return g_array_index(round->roots, IrValueId, root);
}

// Only plain roots count: for a phi or a load, later answers of provenance would depend on the questions left unasked.
static inline bool arc_is_unpairable(const ArcRound *round, ArcRootId root)
{
    const ArcValueInfo *info = &round->info[arc_root_value(round, root)];
    return !info->is_retained && (info->traits & ARC_PLAIN);
}

bool arc_round_is_past_bound(const ArcRound *round);

static inline ArcRecord *arc_record(const ArcRound *round, ArcRecordId id)
{
    return &g_array_index(round->records, ArcRecord, id);
}

// False when the walk met too many pointers, or passed its bound.
bool arc_walk_bottom_up(ArcRound *round);
bool arc_walk_top_down(ArcRound *round);
// Whether the last set that it accepted was deleted.
bool arc_place_calls(ArcRound *round);
