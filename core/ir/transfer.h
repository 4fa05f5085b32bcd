// Serializes a module, for another process of the same build.
#pragma once

#include "core/ir/module.h"

#include <stdio.h>

// A sequence of pieces, each its size and then its bytes and a NUL. The stream remembers an error.
void ir_transfer_put(FILE *out, const void *data, gsize size);
void ir_transfer_put_module(FILE *out, const IrModule *module);

typedef struct {
    GBytes *bytes;
    gsize offset;
    bool failed; // the bytes ended early; every piece from then on is empty
} IrTransfer;

// The next piece, which lies within the transfer's bytes and is not aligned.
const char *ir_transfer_take(IrTransfer *transfer, gsize *size);
// For a piece of known size.
void ir_transfer_take_into(IrTransfer *transfer, void *data, gsize size);
// Usable only if the transfer has not failed afterwards.
IrModule *ir_transfer_take_module(IrTransfer *transfer);
