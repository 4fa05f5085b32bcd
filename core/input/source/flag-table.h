// What each of clang's flags means for a compilation that someone else's command line describes.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    INPUT_FLAG_UNKNOWN, // or unsafe; it may bear on the IR
    INPUT_FLAG_IGNORED, // has no bearing on the IR
    INPUT_FLAG_FILE,    // not a flag, but an input
    INPUT_FLAG_END,     // only inputs follow
    INPUT_FLAG_FEATURE, // of the language or of code generation
    INPUT_FLAG_DRIVER,  // likewise, but not to be passed to the front end directly
    INPUT_FLAG_TEXT,    // its value is not a path
    INPUT_FLAG_PATH,
    INPUT_FLAG_INCLUDE, // its value is looked up as #include "..." does
    INPUT_FLAG_PCH,
    INPUT_FLAG_LLVM,
    INPUT_FLAG_LEVEL,
    INPUT_FLAG_ARC,
    INPUT_FLAG_LANGUAGE,
    INPUT_FLAG_TARGET,
    INPUT_FLAG_ARCH,
    INPUT_FLAG_FOLDER,
    INPUT_FLAG_FOR_ARCH,         // its value is a flag for one architecture
    INPUT_FLAG_FOR_FRONT_END,    // its value is a word for the front end
    INPUT_FLAG_FOR_PREPROCESSOR, // its value is a list of them, with commas
} InputFlagKind;

typedef struct {
    InputFlagKind kind;
    char *name;        // ends in "=" if the value must be joined to it
    const char *value; // within the words; NULL for a flag that takes none
    guint length;      // in words
} InputFlag;

void input_flag_clear(InputFlag *flag);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputFlag, input_flag_clear)

// The flag that begins at the first of the words, which end in NULL.
InputFlag input_flag_read(const char *const *words);
