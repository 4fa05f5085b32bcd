// What was added and removed since an earlier `hotspots --json`. Functions are compared by their number of calls.
#pragma once

#include "core/project/hotspots.h"

// A function, with its blocks, that has more or fewer calls than it had.
typedef struct {
    char *function;
    guint before;
    guint after;
    // The first line with a call that it did not have, or for fewer calls the old line of one that has gone.
    char *path;
    guint line;
    guint column;
    GPtrArray *labels; // of those calls
} ProjectChange;

typedef struct {
    GPtrArray *added; // ProjectChange
    GPtrArray *removed;
    GHashTable *new_calls; // each ProjectCall that the baseline lacks, in a function that has grown
} ProjectChanges;

typedef struct ProjectBaseline ProjectBaseline;

ProjectBaseline *project_baseline_read(const char *path, GError **error);
// `name` is for errors.
ProjectBaseline *project_baseline_parse(GBytes *json, const char *name, GError **error);
void project_baseline_free(ProjectBaseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectBaseline, project_baseline_free)

// Files that failed in either run are left out.
ProjectChanges *project_compare(const ProjectBaseline *baseline, const ProjectHotspots *hotspots);
void project_changes_free(ProjectChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectChanges, project_changes_free)
