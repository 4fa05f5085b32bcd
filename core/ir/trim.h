// Gives back the room that a GArray keeps up to the next power of two, which is a third of a module's memory.
#pragma once

#include "core/ir/function.h"

static inline void ir_trim_array(GArray *array)
{
    g_autofree char *roomy = array->data;
    array->data = g_memdup2(roomy, (gsize)array->len * g_array_get_element_size(array));
}

// The function must not be edited afterwards, though a copy of it may be.
static inline void ir_function_trim(IrFunction *function)
{
    ir_trim_array(function->values);
    ir_trim_array(function->uses);
}
