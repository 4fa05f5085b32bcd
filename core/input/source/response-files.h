// Reading the arguments that `@file` stands for.
#pragma once

#include <glib.h>

// The words, with each @file replaced by what it holds, as clang does it. Names are relative to `folder`, also inside a
// response file. A word that names no file stays, because it may be a value such as @rpath/libA.dylib.
GStrv input_expand_response_files(const char *const *words, const char *folder, GError **error);

// Sets the error for a word that stayed and cannot be a value.
void input_set_missing_response_file(GError **error, const char *word);

// `path` as a program that runs in `folder` finds it. Keeps "..", which may follow a symbolic link.
char *input_path_from(const char *folder, const char *path);
