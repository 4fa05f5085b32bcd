// The RC identity root and underlying object of each pointer in one version.
#pragma once

#include "core/check/check.h"

typedef struct {
    const IrModule *module;
    const IrFunction *function;
    GArray *order;     // IrBlockId: the reachable blocks, each before those that it dominates
    guint *n_incoming; // by block: its edges from reachable blocks
    IrValueId *roots;  // by value: the same pointer, without casts and calls that hand back an argument
    IrValueId *bases;  // by value: likewise, and without offsets
} CheckObjects;

void check_objects_init(CheckObjects *objects, CheckVersion version);
void check_objects_clear(CheckObjects *objects);

// Whether a root can have a reference count: nil, a pool's token and an inert global cannot.
bool check_is_counted(const CheckObjects *objects, IrValueId root);
// Whether a root lies in a global or on the stack, or was read from a constant: no release can free it.
bool check_is_immortal(const CheckObjects *objects, IrValueId root);
// Whether a root is nil or a global on every path, so that to retain, copy or release it does nothing.
bool check_is_never_freed(const CheckObjects *objects, IrValueId root);

static inline IrValueId check_operand_root(const CheckObjects *objects, IrValueId user, guint index)
{
    return objects->roots[ir_operand(objects->function, user, index)];
}
