// LLVM's ReplaceArgUses, in ObjCARCContract. It undoes objc-arc-expand: later uses of a call's argument take its
// result, which frees a register.
#pragma once

#include "core/arc/run.h"

typedef struct ArcRedirector ArcRedirector;

// Computes dominators, so create it after edges have been split.
ArcRedirector *arc_redirector_new(ArcRun *run);
void arc_redirector_free(ArcRedirector *redirector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArcRedirector, arc_redirector_free)

void arc_redirect(ArcRedirector *redirector, IrValueId call);
