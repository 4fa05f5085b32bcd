// What a compiler's command line says about the IR, without flags that load code, run programs or write files.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { INPUT_ARC_UNSAID, INPUT_ARC_ON, INPUT_ARC_OFF } InputArcChoice;

// A string is NULL when the command line does not say.
typedef struct {
    GPtrArray *kept;     // words that are safe to give clang, with absolute paths; none sets a field below
    GPtrArray *left_out; // flags that are unsafe or unknown, and so may bear on the IR
    GPtrArray *archs;    // from -arch, each once
    char *target;
    char *level; // as a flag
    char *language;
    char *folder;  // from -working-directory
    char *missing; // an @file that was not expanded
    InputArcChoice arc;
    bool apple; // it names an Apple SDK or deployment target
} InputBuildFlags;

void input_build_flags_free(InputBuildFlags *flags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputBuildFlags, input_build_flags_free)

// Reads the flags of a command that compiled `source` in `folder`. Those for one architecture are taken for `arch`, or
// for the command's first if that is NULL. The words may begin with the compiler and its launchers.
InputBuildFlags *input_build_flags_read(const char *const *words, const char *folder, const char *source,
                                        const char *arch);

// The first -arch, or else the target's. NULL for neither.
char *input_build_flags_arch(const InputBuildFlags *flags);
