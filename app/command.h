// What a subcommand is.
#pragma once

#include <glib.h>

typedef enum { APP_SUCCESS = 0, APP_FINDINGS = 1, APP_FAILURE = 2 } AppStatus;

typedef struct {
    const char *name;
    const char *usage;
    const char *summary;
    char **arguments; // what follows the name; ends in NULL
} AppCall;

// With APP_FAILURE, main() prints the error if one is set. Errors about usage are G_OPTION_ERROR.
#define APP_COMMAND(name, usage, summary) AppStatus app_##name(const AppCall *call, GError **error);
#include "app/commands.def"
#undef APP_COMMAND

// Ends a command that has succeeded and written everything, without the cost of freeing its module.
// In a build that checks for leaks it returns instead.
void app_finish_early(void);
