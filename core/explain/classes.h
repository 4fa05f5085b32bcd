// Values sorted into classes that can only be joined.
#pragma once

#include "core/ir/ids.h"

typedef struct ExplainClasses ExplainClasses;

// Each of the values below `count` starts alone.
ExplainClasses *explain_classes_new(guint count);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainClasses, g_free)

void explain_classes_join(ExplainClasses *classes, IrValueId a, IrValueId b);
// The lowest value of a class, which stands for it.
IrValueId explain_classes_find(ExplainClasses *classes, IrValueId value);
