// LLVM's ProvenanceAnalysis: whether two pointers may be the same object.
#pragma once

#include "core/arc/run.h"

// The rule that relates them, or JOURNAL_UNRELATED, which is zero. Swapping the two can change the answer.
JournalRelation arc_relation(ArcRun *run, IrValueId a, IrValueId b);
