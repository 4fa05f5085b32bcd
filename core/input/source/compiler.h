// The user's clang, ready to compile one file.
#pragma once

#include "core/input/log/dumps.h"
#include "core/input/request.h"

typedef struct {
    char *name;         // of the file, for messages
    GPtrArray *command; // without the flags that choose the output
    GBytes *source;     // for its standard input, or NULL
    GString *messages;  // what the latest run said
    bool succeeded;     // by the exit status of the latest run
} InputCompiler;

// `source` is the text of a file that was read from standard input, or NULL. Notices say where the flags are not the
// build's.
InputCompiler *input_compiler_new(const InputRequest *request, GBytes *source, GPtrArray *notices, GError **error);
void input_compiler_free(InputCompiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputCompiler, input_compiler_free)

// Such as "clang 22.1.8" or "Apple clang 17.0.0".
char *input_compiler_identify(const InputCompiler *compiler, GError **error);
// Whether the clang of that name is of our own LLVM, and so may load our plug-in.
bool input_compiler_is_own(const char *identity);
char *input_compiler_plugin_flag(void);
// In its latest run, as one does that is linked statically or built with assertions.
bool input_compiler_refused_plugin(const InputCompiler *compiler);
// Each adds `flags`, which end in NULL, and discards the compiled file unless they have -o. A clang that fails is no
// error of theirs.
GSubprocess *input_compiler_start(const InputCompiler *compiler, const char *const *flags, GSubprocessFlags pipes,
                                  GError **error);
bool input_compiler_run(InputCompiler *compiler, const char *const *flags, GCancellable *cancellable, GBytes **output,
                        GError **error);
bool input_compiler_read_dumps(InputCompiler *compiler, const char *const *flags, InputDumpReader reader, gpointer data,
                               GCancellable *cancellable, GError **error);
// False, with clang's own lines as the error, when the latest run failed. The notices may hold the cause.
bool input_compiler_check(InputCompiler *compiler, const GPtrArray *notices, GError **error);
