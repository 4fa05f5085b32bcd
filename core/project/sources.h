// The files of a project, from files, folders and compilation databases.
#pragma once

#include "core/input/request.h"

typedef struct {
    char *path;
    char *database; // or NULL
} ProjectSource;

typedef struct {
    GPtrArray *files; // ProjectSource, each file once
    GStrv flags;      // for clang: the user's, and the folders of a project without a database that have headers
} ProjectSources;

// Whether a path stands for many files: it is a folder, or ends in .json.
bool project_is_collection(const char *path);

// `paths` ends in NULL. A file is listed even if it does not exist, and an empty collection is an error. `options`
// gives the user's flags and database.
ProjectSources *project_sources_find(const char *const *paths, const InputRequest *options, GError **error);
ProjectSources *project_sources_ref(ProjectSources *sources);
void project_sources_unref(ProjectSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectSources, project_sources_unref)

// Relative to the current folder when it is below that, and otherwise absolute.
char *project_shorten_path(const char *path);
