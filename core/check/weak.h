// Finds the value that a weak load could be replaced by.
#pragma once

#include "core/check/objects.h"

static inline bool check_reads_weak(const IrValue *value)
{
    return value->runtime == IR_RUNTIME_LOAD_WEAK || value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED;
}

// storeWeak, initWeak, moveWeak, copyWeak or destroyWeak.
static inline bool check_writes_weak(const IrValue *value)
{
    return value->runtime >= IR_RUNTIME_STORE_WEAK && value->runtime <= IR_RUNTIME_DESTROY_WEAK;
}

// Each is an instruction, or IR_NO_VALUE.
typedef struct {
    IrValueId source;  // the last load or store of the slot, if that is the same one on every path
    IrValueId freeing; // in between, and may free the object, which sets the slot to nil
    IrValueId writing; // in between, and may write the slot through another pointer
} CheckWeakSource;

// The load or store that a weak load could be forwarded from, and what in between makes that unsafe.
CheckWeakSource check_weak_source(const CheckObjects *objects, IrValueId load);
