// Finding a source file's entry in a compile_commands.json.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *database; // its path
    char *folder;   // where the command ran; absolute
    GStrv words;    // the command as it is written, or NULL when no database lists the file
    guint count;    // of the database's entries for the file, of which this is the first
} InputEntry;

void input_entry_clear(InputEntry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputEntry, input_entry_clear)

// Fills a zeroed entry from the nearest database, beside or above the file, that lists it. False for a damaged one.
bool input_database_find(const char *source, InputEntry *entry, GError **error);
