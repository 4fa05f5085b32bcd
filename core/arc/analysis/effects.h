// LLVM's CanUse, CanAlterRefCount and CanDecrementRefCount. Each returns why the answer is yes, or a cause whose
// `effect` is zero for no.
#pragma once

#include "core/arc/analysis/inst-kind.h"
#include "core/arc/run.h"

JournalCause arc_can_use(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer);
bool arc_alters_only_arguments(const IrValue *call);
// Whether it may raise or lower the pointer's reference count.
JournalCause arc_can_alter(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer);
JournalCause arc_can_decrement(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer);

static inline JournalCause arc_plain_cause(JournalEffect effect)
{
    return (JournalCause){effect, JOURNAL_UNRELATED, IR_NO_VALUE};
}
