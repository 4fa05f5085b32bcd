// A run holds a shared lock on each folder in which it has drafts, and the system releases that when the run is killed.
// So whoever gets the exclusive lock knows that the drafts there have no owner.
#include "core/base/drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DRAFT_PREFIX ".arcscope-draft-"
#define DRAFT_TEMPLATE DRAFT_PREFIX "XXXXXX"

enum { LOCK_ATTEMPTS = 20, LOCK_PAUSE_MICROSECONDS = 1000 };

struct BaseDrafts {
    GHashTable *locks; // from a folder's path to its descriptor, which is -1 if it cannot be read
};

static void close_lock(gpointer descriptor)
{
    if (GPOINTER_TO_INT(descriptor) >= 0)
        close(GPOINTER_TO_INT(descriptor));
}

BaseDrafts *base_drafts_new(void)
{
    BaseDrafts *drafts = g_new(BaseDrafts, 1);
    drafts->locks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_lock);
    return drafts;
}

void base_drafts_free(BaseDrafts *drafts)
{
    g_hash_table_unref(drafts->locks);
    g_free(drafts);
}

// The names are read before the lock is taken, so that it is held briefly, and only where there is work.
static void remove_abandoned(const char *folder, int descriptor)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, DRAFT_PREFIX) && strlen(name) == strlen(DRAFT_TEMPLATE))
            g_ptr_array_add(names, g_strdup(name));
    if (names->len == 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return;
    for (guint i = 0; i < names->len; i++)
        unlinkat(descriptor, names->pdata[i], 0);
}

// Never waits long: a build may lock the folder for its own ends, as `flock . make` does.
static int lock_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return -1;
    remove_abandoned(folder, descriptor);
    for (guint i = 0; i < LOCK_ATTEMPTS && flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK; i++)
        g_usleep(LOCK_PAUSE_MICROSECONDS);
    return descriptor;
}

int base_drafts_open(BaseDrafts *drafts, const char *folder, int mode, char **path)
{
    if (!g_hash_table_contains(drafts->locks, folder))
        g_hash_table_insert(drafts->locks, g_strdup(folder), GINT_TO_POINTER(lock_folder(folder)));
    g_autofree char *name = g_build_filename(folder, DRAFT_TEMPLATE, NULL);
    int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, mode);
    if (descriptor >= 0)
        *path = g_steal_pointer(&name);
    return descriptor;
}
