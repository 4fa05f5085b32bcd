// The options of every command that reads a FILE.
#pragma once

#include "app/command.h"
#include "core/arc/options.h"
#include "core/input/request.h"

typedef struct {
    GStrv files;    // as many as the command takes
    char *function; // or NULL
    ArcPipeline pipeline;
    char *prepare;       // or NULL
    GArray *assumptions; // ArcAssumption; empty without `function`
    gboolean ir_names;
    GStrv clang_flags;
    char *clang;         // or NULL
    bool version_chosen; // by --llvm
    char *against;       // or NULL
    char *opt;           // or NULL
    char *database;      // or NULL
    InputCache *cache;   // borrowed, or NULL
} AppOptions;

typedef enum { APP_ONE_FILE, APP_MANY_FILES, APP_OPTIONAL_FILE } AppFiles;

// `entries` are the command's own options, or NULL. Give those with text G_OPTION_ARG_FILENAME, which keeps the bytes
// in any locale. Prints the help and exits for --help. `options` starts as {0}, and needs clearing either way.
bool app_options_parse(AppOptions *options, const AppCall *call, AppFiles files, const GOptionEntry *entries,
                       GError **error);
void app_options_clear(AppOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AppOptions, app_options_clear)

// Borrows from `options`.
InputRequest app_options_request(const AppOptions *options, const char *path);
