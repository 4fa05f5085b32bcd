// No counterpart in LLVM, which follows a chain of phis and selects once for each object that it relates to them.
#pragma once

#include "core/arc/run.h"

// What a phi or select chooses among, through any others. No edit of objc-arc changes it.
typedef enum {
    ARC_CHOICE_OTHER,
    ARC_CHOICE_PLAIN,  // null and earlier plain objects, without a cycle; so it is unrelated to each later plain object
    ARC_CHOICE_LOAD,   // those and one load; so it is related to a later opaque object if the load is
    ARC_CHOICE_CYCLIC, // null and plain objects, with a cycle; so LLVM holds it related to each opaque object
} ArcChoiceKind;

typedef struct ArcChoice {
    ArcChoiceKind kind;
    IrValueId load;
} ArcChoice;

// Call it at the start of objc-arc, and of no other pass.
void arc_classify_choices(ArcRun *run);
// A plain object that alias analysis cannot tell from a load, or from another such.
bool arc_is_opaque_object(const ArcRun *run, IrValueId id);

static inline ArcChoiceKind arc_choice_kind(const ArcRun *run, IrValueId id)
{
    return run->choices && id < (IrValueId)run->function->info.n_loaded ? run->choices[id].kind : ARC_CHOICE_OTHER;
}
