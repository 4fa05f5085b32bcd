// Independent pieces of work on all cores.
#pragma once

#include <glib.h>

// The cores that this process may use, or ARCSCOPE_THREADS.
guint base_count_threads(void);

// Calls `work` once with each index below `count`, from several threads, and returns when all have ended.
typedef void (*BaseWork)(guint index, gpointer data);
void base_parallel_for(guint count, BaseWork work, gpointer data);
