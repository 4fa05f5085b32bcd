// Writes, finds and removes the copies of unsaved slides.
#include "ui/slides/recovery.h"

#include "core/base/output.h"
#include "core/export/deck/deck.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DECK_NAME "slides" DECK_EXTENSION
#define ORIGIN_NAME "origin"

struct UiRecovery {
    char *folder;
    int lock;            // the open folder, or -1. The system unlocks it however the process ends.
    GThreadPool *writer; // of one thread; NULL until the first request
    GError *error;       // atomic
};

typedef struct {
    GArray *pages; // NULL to remove the copy
    char *origin;
} Request;

static char *root_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "arcscope", "unsaved", NULL);
}

static UiRecovery *new_in(const char *name)
{
    g_autofree char *root = root_path();
    UiRecovery *recovery = g_new(UiRecovery, 1);
    *recovery = (UiRecovery){.folder = g_build_filename(root, name, NULL), .lock = -1};
    return recovery;
}

UiRecovery *ui_recovery_new(void)
{
    g_autofree char *name = g_uuid_string_random();
    return new_in(name);
}

void ui_recovery_free(UiRecovery *recovery)
{
    if (recovery->writer)
        g_thread_pool_free(recovery->writer, FALSE, TRUE);
    if (recovery->lock >= 0)
        close(recovery->lock);
    g_clear_error(&recovery->error);
    g_free(recovery->folder);
    g_free(recovery);
}

char *ui_recovery_path(const UiRecovery *recovery)
{
    return g_build_filename(recovery->folder, DECK_NAME, NULL);
}

char *ui_recovery_read_origin(const UiRecovery *recovery)
{
    g_autofree char *path = g_build_filename(recovery->folder, ORIGIN_NAME, NULL);
    g_autofree char *origin = NULL;
    return g_file_get_contents(path, &origin, NULL, NULL) && *origin ? g_steal_pointer(&origin) : NULL;
}

static bool lock(UiRecovery *recovery)
{
    recovery->lock = open(recovery->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return recovery->lock >= 0 && flock(recovery->lock, LOCK_EX | LOCK_NB) == 0;
}

UiRecovery *ui_recovery_claim(void)
{
    g_autofree char *root = root_path();
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    UiRecovery *newest = NULL;
    time_t newest_time = 0;
    for (const char *name; folders && (name = g_dir_read_name(folders));) {
        UiRecovery *found = new_in(name);
        g_autofree char *path = ui_recovery_path(found);
        GStatBuf status;
        // A window locks its folder before it writes there, so a folder without a copy is not touched.
        if (g_stat(path, &status) == 0 && status.st_mtime >= newest_time && lock(found)) {
            g_clear_pointer(&newest, ui_recovery_free);
            newest = g_steal_pointer(&found);
            newest_time = status.st_mtime;
        }
        g_clear_pointer(&found, ui_recovery_free);
    }
    return newest;
}

static bool write_copy(UiRecovery *recovery, const Request *request, GError **error)
{
    if (recovery->lock < 0 && (g_mkdir_with_parents(recovery->folder, 0700) != 0 || !lock(recovery))) {
        int cause = errno;
        g_autofree char *name = g_filename_display_name(recovery->folder);
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s: %s", name, g_strerror(cause));
        return false;
    }
    g_autoptr(GBytes) deck = deck_serialize(request->pages);
    g_autofree char *deck_path = ui_recovery_path(recovery);
    g_autofree char *origin_path = g_build_filename(recovery->folder, ORIGIN_NAME, NULL);
    return base_write_file(origin_path, request->origin, strlen(request->origin), error) &&
           base_write_file(deck_path, g_bytes_get_data(deck, NULL), g_bytes_get_size(deck), error);
}

// A kill may have left a half-written file beside the two.
static void remove_copy(UiRecovery *recovery)
{
    if (recovery->lock < 0)
        return;
    g_autoptr(GDir) files = g_dir_open(recovery->folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));)
        unlinkat(recovery->lock, name, 0);
    g_rmdir(recovery->folder);
    close(recovery->lock);
    recovery->lock = -1;
}

static void serve(gpointer data, gpointer owner)
{
    g_autofree Request *request = data;
    UiRecovery *recovery = owner;
    GError *error = NULL;
    if (!request->pages)
        remove_copy(recovery);
    else if (!write_copy(recovery, request, &error) &&
             !g_atomic_pointer_compare_and_exchange(&recovery->error, NULL, error))
        g_error_free(error);
    g_clear_pointer(&request->pages, g_array_unref);
    g_free(request->origin);
}

static void push(UiRecovery *recovery, Request request)
{
    if (!recovery->writer)
        recovery->writer = g_thread_pool_new(serve, recovery, 1, FALSE, NULL);
    g_thread_pool_push(recovery->writer, g_memdup2(&request, sizeof request), NULL);
}

void ui_recovery_write(UiRecovery *recovery, GArray *pages, const char *origin)
{
    push(recovery, (Request){pages, g_strdup(origin ? origin : "")});
}

void ui_recovery_remove(UiRecovery *recovery)
{
    if (recovery->writer || recovery->lock >= 0)
        push(recovery, (Request){0});
}

GError *ui_recovery_take_error(UiRecovery *recovery)
{
    return g_atomic_pointer_exchange(&recovery->error, NULL);
}
