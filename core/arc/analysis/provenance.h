// Whether two pointers may be the same object, as the ARC passes judge it.
#pragma once

#include "core/arc/run.h"

// The question is ordered. JOURNAL_UNRELATED, which is zero, or the rule that relates them.
JournalRelation arc_relation(ArcRun *run, IrValueId a, IrValueId b);
