// A project's source lines, ranked by the surviving calls that they cause. Immutable.
#pragma once

#include "core/project/file.h"

// One line of one function. The first call leads: its column and its headline are the place's.
typedef struct {
    const ProjectFile *file; // the one that was compiled; the line may be in a header
    const ProjectFunction *function;
    GPtrArray *calls; // const ProjectCall
    double weight;
} ProjectPlace;

static inline const ProjectCall *project_lead_call(const ProjectPlace *place)
{
    return place->calls->pdata[0];
}

typedef enum { PROJECT_BY_REASON, PROJECT_BY_CALLEE, PROJECT_BY_EDIT, PROJECT_N_GROUPINGS } ProjectGrouping;

typedef struct {
    const char *name;  // stable
    const char *title; // for people
    guint n_calls;     // by callee, only the retain of each pair counts
    double weight;
    GPtrArray *places; // ProjectPlace, with only the group's calls; heaviest first
} ProjectGroup;

typedef enum { PROJECT_BY_LOOP_DEPTH = 1 << 0, PROJECT_BY_PROFILE = 1 << 1 } ProjectWeighting;

typedef struct {
    GPtrArray *files;                        // ProjectFile
    GPtrArray *places[PROJECT_N_CATEGORIES]; // ProjectPlace, heaviest first
    guint n_calls[PROJECT_N_CATEGORIES];
    GPtrArray *groups[PROJECT_N_GROUPINGS]; // ProjectGroup of the ranked calls, heaviest first
    ProjectWeighting weighting;             // each that some function has
    guint n_failures;
} ProjectHotspots;

// Keeps a reference to each ProjectFile. Those that are NULL are still to come.
ProjectHotspots *project_hotspots_new(const GPtrArray *files);
ProjectHotspots *project_hotspots_ref(ProjectHotspots *hotspots);
void project_hotspots_unref(ProjectHotspots *hotspots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectHotspots, project_hotspots_unref)
