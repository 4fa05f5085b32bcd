// Union-find with path halving.
#include "core/result/union-find.h"

struct ResultUnionFind {
    guint count;
    IrValueId parents[];
};

ResultUnionFind *result_union_find_new(guint count)
{
    ResultUnionFind *classes = g_malloc(sizeof(ResultUnionFind) + (count * sizeof(IrValueId)));
    classes->count = count;
    for (guint i = 0; i < count; i++)
        classes->parents[i] = (IrValueId)i;
    return classes;
}

void result_union_find_join(ResultUnionFind *classes, IrValueId a, IrValueId b)
{
    a = result_union_find_find(classes, a);
    b = result_union_find_find(classes, b);
    classes->parents[MAX(a, b)] = MIN(a, b);
}

IrValueId result_union_find_find(ResultUnionFind *classes, IrValueId value)
{
    g_assert((guint)value < classes->count);
    IrValueId *parents = classes->parents;
    while (parents[value] != value) {
        parents[value] = parents[parents[value]];
        value = parents[value];
    }
    return value;
}
