// Values sorted into classes that can only be joined.
#pragma once

#include "core/ir/ids.h"

typedef struct ResultUnionFind ResultUnionFind;

// Each of the values below `count` starts alone.
ResultUnionFind *result_union_find_new(guint count);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultUnionFind, g_free)

void result_union_find_join(ResultUnionFind *classes, IrValueId a, IrValueId b);
// The lowest value of a class, which stands for it.
IrValueId result_union_find_find(ResultUnionFind *classes, IrValueId value);
