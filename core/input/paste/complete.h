// A function without the rest of its module: stand-ins for what it names, and no references to what is not there.
#pragma once

#include "core/input/upgrade/rewrite.h"

// What was missing, apart from functions and variables, which are marked in the IR itself.
typedef struct {
    bool attributes;
    bool metadata;
    bool types;
} InputGaps;

// Each missing global becomes a variable with the metadata IR_ASSUMED_METADATA, even one that is called.
// False when nothing is missing, and when only a part of the metadata is there, as in a file that is cut short.
bool input_complete(InputRewrite *rewrite, InputGaps *gaps);
// One function's text without its numbers of attribute groups and metadata, which hold only in the dump that it is
// from. No line moves. The result is followed by a NUL byte.
GBytes *input_detach(const char *function, gsize size, InputGaps *gaps);
