// The dumps that LLVM prints for -print-before, -print-after and -print-changed, among whatever else a compiler says.
#pragma once

#include "core/arc/options.h"

#include <gio/gio.h>

typedef enum {
    INPUT_DUMP_BEFORE,
    INPUT_DUMP_AFTER,
    INPUT_DUMP_UNCHANGED,   // -print-changed says that the pass changed nothing; there is no text
    INPUT_DUMP_INVALIDATED, // the pass did away with its loop or its group of functions; there is no text
    INPUT_DUMP_UNLABELLED,  // of no pass: the dump "At Start", or IR under no banner
} InputDumpKind;

typedef struct {
    char *name;
    gsize start; // in the dump's text, with the comment that lists its attributes
    gsize end;
    guint line; // of the log, at `start`
} InputDumpedFunction;

// Immutable.
typedef struct {
    InputDumpKind kind;
    char *pass;        // as the banner names it, such as ObjCARCOptPass; empty for none
    char *unit;        // what it ran on: a function's name, "[module]", "(f, g)" or a loop; empty when not said
    guint line;        // of the log, where the text starts
    bool is_module;    // the text has its own declarations, attribute groups and metadata
    GString *text;     // whole lines
    GArray *functions; // InputDumpedFunction, for each definition
} InputDump;

InputDump *input_dump_ref(InputDump *dump);
void input_dump_unref(InputDump *dump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputDump, input_dump_unref)

// NULL when the dump does not define it.
const InputDumpedFunction *input_dump_function(const InputDump *dump, const char *name);
// False for a pass that is none of the three.
bool input_dump_arc_pass(const char *name, ArcPass *pass);

// False, with an error, ends the reading.
typedef bool (*InputDumpReader)(InputDump *dump, gpointer data, GError **error);

// Holds one dump at a time. With `rest`, lines under no banner are appended to it, even if they look like IR.
bool input_dumps_read(GInputStream *log, InputDumpReader reader, gpointer data, GString *rest,
                      GCancellable *cancellable, GError **error);
bool input_dumps_read_text(GBytes *log, InputDumpReader reader, gpointer data, GError **error);
// Whether a line of the text, which ends in a NUL byte, is a dump's banner.
bool input_has_dumps(const char *text);
// Whether a line, without its indentation, can begin a module or a piece of one.
bool input_line_begins_ir(const char *line);
// The name that a token such as @"\01-[A b]" spells.
char *input_global_name(const char *token);
