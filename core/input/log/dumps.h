// The dumps that LLVM prints for -print-before and -print-after, among whatever else a compiler says.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef enum { INPUT_DUMP_BEFORE, INPUT_DUMP_AFTER, INPUT_N_DUMP_SIDES } InputDumpSide;

typedef struct {
    InputDumpSide side;
    const char *pass; // its class, such as ObjCARCOptPass
    const char *unit; // the name of the function that it ran on
    GBytes *text;     // followed by a NUL byte
} InputDump;

// False, with an error, ends the reading.
typedef bool (*InputDumpReader)(const InputDump *dump, gpointer data, GError **error);

// Holds one dump at a time. Lines outside the dumps are appended to `rest`.
bool input_dumps_read(GInputStream *log, InputDumpReader reader, gpointer data, GString *rest, GError **error);
