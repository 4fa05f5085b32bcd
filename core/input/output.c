// Writing a file so that it is either whole and new or left as it was.
#include "core/input/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

// These return 0 or an errno value.
static int write_all(int descriptor, const char *data, gsize size)
{
    while (size > 0) {
        ssize_t count = write(descriptor, data, MIN(size, G_MAXINT32));
        if (count < 0 && errno != EINTR)
            return errno;
        data += MAX(count, 0);
        size -= MAX(count, 0);
    }
    return 0;
}

static int write_and_close(int descriptor, const void *data, gsize size)
{
    if (descriptor < 0)
        return errno;
    int code = write_all(descriptor, data, size);
    return close(descriptor) != 0 && code == 0 ? errno : code;
}

// g_file_set_contents() would put a long name over the system's limit, and cite its temporary file in errors.
static int replace(const char *path, const GStatBuf *old, const void *data, gsize size)
{
    if (old && g_access(path, W_OK) != 0)
        return errno;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".arcscope-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno;
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    int code = write_and_close(descriptor, data, size);
    if (code == 0 && g_rename(temporary, path) != 0)
        code = errno;
    if (code != 0)
        g_unlink(temporary);
    return code;
}

// Where a chain of links ends, which need not exist. NULL when it passes through an open descriptor, as /dev/stdout
// does: replacing that file would cut off whoever has it open.
static char *follow_links(const char *path)
{
    g_autofree char *current = g_strdup(path);
    for (guint i = 0; i < MAX_LINKS; i++) {
        if (g_str_has_prefix(current, "/dev/fd/") || g_str_has_prefix(current, "/proc/"))
            return NULL;
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target)
            return g_steal_pointer(&current);
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(target) ? g_steal_pointer(&target) : g_build_filename(folder, target, NULL);
    }
    return NULL;
}

static int write_path(const char *path, const void *data, gsize size)
{
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    g_autofree char *target = follow_links(path);
    if (!target || (exists && !S_ISREG(old.st_mode)))
        return write_and_close(g_open(path, O_WRONLY | O_APPEND | O_CLOEXEC, 0), data, size);
    return replace(target, exists ? &old : NULL, data, size);
}

bool input_write_file(const char *path, const void *data, gsize size, GError **error)
{
    bool standard = !path || g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout");
    int code = standard ? write_all(STDOUT_FILENO, data, size) : write_path(path, data, size);
    if (code == 0)
        return true;
    g_autofree char *name = g_utf8_make_valid(standard ? "standard output" : path, -1);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: cannot write: %s", name, g_strerror(code));
    return false;
}
