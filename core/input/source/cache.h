// What loads of many files would otherwise find out again for each.
#pragma once

#include "core/input/request.h"

struct InputCache {
    GHashTable *databases; // from a path to its InputDatabase
    char *compiler;        // its name and version, or NULL; the loads must all name the same program
};

InputCache *input_cache_new(void);
void input_cache_free(InputCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputCache, input_cache_free)
