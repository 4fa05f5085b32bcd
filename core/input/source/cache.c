// What loads of many files would otherwise find out again for each.
#include "core/input/source/cache.h"

#include "core/input/source/database.h"

InputCache *input_cache_new(void)
{
    InputCache *cache = g_new0(InputCache, 1);
    cache->databases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)input_database_free);
    return cache;
}

void input_cache_free(InputCache *cache)
{
    g_hash_table_unref(cache->databases);
    g_free(cache->compiler);
    g_free(cache);
}
