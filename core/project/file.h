// What a project keeps of one file: the calls that survive, without the IR. Immutable.
#pragma once

#include "core/result/result.h"
#include "core/suggest/kind.h"

// Why a call is not ranked with the rest.
typedef enum {
    PROJECT_RANKED,
    PROJECT_ASSERTION, // on the way to a failed assertion, or to a call that never returns
    PROJECT_EXCEPTION,
    PROJECT_GENERATED, // in a helper that clang wrote
    PROJECT_N_CATEGORIES,
} ProjectCategory;

// "assertion" and so on.
const char *project_category_name(ProjectCategory category);

// A call of the optimized function. Texts are valid UTF-8, except for paths.
typedef struct {
    IrValueId id;     // the loaded call that it stands for
    const char *path; // of the line that it is charged to
    guint32 line;
    guint32 column;
    ProjectCategory category;
    double weight;
    guint32 loop_depth;
    JournalReason reason;
    SuggestKind edit; // one that may remove it, by the look of the IR
    bool takes_reference;
    const char *label;
    const char *headline;
    const char **callees; // of a retain: those that keep its pair alive; ends in NULL
} ProjectCall;

typedef struct {
    const char *name;
    const char *symbol; // its IR name, in any bytes
    IrFunctionId id;
    bool profiled; // the weights are counts from profile data
    GArray *calls; // ProjectCall
} ProjectFunction;

typedef struct {
    char *path;
    char *name;           // the path, for people
    const char *failure;  // why it could not be read, or NULL
    const char **notices; // ends in NULL
    GArray *functions;    // ProjectFunction
    GVariant *survey;     // owns the texts
} ProjectFile;

// How a worker sends these: a failure, the notices and the functions.
#define PROJECT_CALL_TYPE "(iayuuuduuubssas)"
#define PROJECT_FUNCTION_TYPE "(sayiba" PROJECT_CALL_TYPE ")"
#define PROJECT_FILE_TYPE "(sasa" PROJECT_FUNCTION_TYPE ")"

// Floating.
GVariant *project_failed_survey(const char *message);

// Sinks `survey`.
ProjectFile *project_file_new(const char *path, GVariant *survey);
ProjectFile *project_file_ref(ProjectFile *file);
void project_file_unref(ProjectFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectFile, project_file_unref)

static inline const ProjectFunction *project_nth_function(const ProjectFile *file, guint index)
{
    return &g_array_index(file->functions, ProjectFunction, index);
}
