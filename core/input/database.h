// The flags that a compile_commands.json has for a source file.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Adds those that bear on what the source means, with their paths made absolute, from the nearest database beside or
// above the file that lists it. Flags that write files or load code are left out. False for a damaged database.
bool input_database_add_flags(GPtrArray *flags, const char *source, GError **error);
