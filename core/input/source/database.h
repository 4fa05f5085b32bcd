// Reading a compile_commands.json, and finding a source file's entry.
#pragma once

#include "core/input/request.h"

#define INPUT_DATABASE_NAME "compile_commands.json"
// Where a folder may have one.
#define INPUT_DATABASE_PLACES INPUT_DATABASE_NAME, "build/" INPUT_DATABASE_NAME

typedef struct {
    char *file;    // absolute, as is the next
    char *folder;  // where the command ran
    GStrv words;   // the command as it is written, or NULL
    GError *fault; // why there are no words
    guint count;   // of the database's entries for the file, of which this is the first
} InputEntry;

typedef struct {
    char *path;
    GPtrArray *entries;      // InputEntry, one for each file
    GHashTable *by_identity; // the same, by device and inode
} InputDatabase;

InputDatabase *input_database_read(const char *path, GError **error);
void input_database_free(InputDatabase *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputDatabase, input_database_free)
// NULL when it does not list the file.
const InputEntry *input_database_lookup(const InputDatabase *database, const char *source);

// The request's database if that lists its file, or else the nearest that does, beside or above the file. `cache` owns
// it. Leaves `found` NULL when there is none, and fails for a damaged one.
bool input_database_find(const InputRequest *request, InputCache *cache, const InputDatabase **found, GError **error);
