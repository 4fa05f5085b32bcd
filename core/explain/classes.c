// Union-find with path halving.
#include "core/explain/classes.h"

struct ExplainClasses {
    guint count;
    IrValueId parents[];
};

ExplainClasses *explain_classes_new(guint count)
{
    ExplainClasses *classes = g_malloc(sizeof(ExplainClasses) + (count * sizeof(IrValueId)));
    classes->count = count;
    for (guint i = 0; i < count; i++)
        classes->parents[i] = (IrValueId)i;
    return classes;
}

void explain_classes_join(ExplainClasses *classes, IrValueId a, IrValueId b)
{
    a = explain_classes_find(classes, a);
    b = explain_classes_find(classes, b);
    classes->parents[MAX(a, b)] = MIN(a, b);
}

IrValueId explain_classes_find(ExplainClasses *classes, IrValueId value)
{
    g_assert((guint)value < classes->count);
    IrValueId *parents = classes->parents;
    while (parents[value] != value) {
        parents[value] = parents[parents[value]];
        value = parents[value];
    }
    return value;
}
