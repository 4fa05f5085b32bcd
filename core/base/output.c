// Writing a file so that it is either whole and new or left as it was.
#include "core/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

// Either bytes or a filler.
typedef struct {
    const void *data;
    gsize size;
    BaseFiller fill;
    gpointer filler_data;
} Contents;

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

bool base_is_standard_output(const char *path)
{
    return !path || g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout");
}

// NULL for what is written in place.
static char *file_to_replace(const char *path)
{
    GStatBuf old;
    return base_is_standard_output(path) || (g_stat(path, &old) == 0 && !S_ISREG(old.st_mode)) ? NULL
                                                                                               : follow_links(path);
}

// g_file_set_contents() would put a long name over the system's limit, and cite its temporary file in errors.
// Sets `made` as soon as there is a file, which the caller must rename or remove.
static int write_draft(BaseDrafts *drafts, const char *path, const Contents *contents, char **made)
{
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    if (exists && g_access(path, W_OK) != 0)
        return errno;
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = base_drafts_open(drafts, folder, 0666, made);
    if (descriptor < 0)
        return errno;
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    int code = write_and_close(descriptor, contents->data, contents->size);
    return code == 0 && contents->fill ? contents->fill(*made, contents->filler_data) : code;
}

// Renames the draft if `code` is 0, and otherwise removes it.
static int settle_draft(const char *draft, const char *path, int code)
{
    if (code == 0 && g_rename(draft, path) != 0)
        code = errno;
    if (code != 0 && draft)
        g_unlink(draft);
    return code;
}

static int replace(const char *path, const Contents *contents)
{
    g_autoptr(BaseDrafts) drafts = base_drafts_new();
    g_autofree char *draft = NULL;
    int code = write_draft(drafts, path, contents, &draft);
    return settle_draft(draft, path, code);
}

static int write_path(const char *path, const Contents *contents)
{
    g_autofree char *target = file_to_replace(path);
    if (target)
        return replace(target, contents);
    if (base_is_standard_output(path))
        return write_all(STDOUT_FILENO, contents->data, contents->size);
    return write_and_close(g_open(path, O_WRONLY | O_APPEND | O_CLOEXEC, 0), contents->data, contents->size);
}

static bool check_written(const char *path, int code, GError **error)
{
    if (code == 0)
        return true;
    g_autofree char *name = g_utf8_make_valid(base_is_standard_output(path) ? "standard output" : path, -1);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: cannot write: %s", name, g_strerror(code));
    return false;
}

bool base_write_file(const char *path, const void *data, gsize size, GError **error)
{
    return check_written(path, write_path(path, &(Contents){.data = data, .size = size}), error);
}

bool base_write_files(const BaseFile *files, guint count, GError **error)
{
    g_autoptr(BaseDrafts) owner = base_drafts_new();
    g_auto(GStrv) targets = g_new0(char *, count + 1);
    g_auto(GStrv) drafts = g_new0(char *, count + 1);
    const char *current = NULL;
    int code = 0;
    for (guint i = 0; i < count && code == 0; i++) {
        current = files[i].path;
        targets[i] = file_to_replace(current);
        if (targets[i])
            code =
                write_draft(owner, targets[i], &(Contents){.data = files[i].data, .size = files[i].size}, &drafts[i]);
        else
            code = g_file_test(current, G_FILE_TEST_IS_DIR) ? EISDIR : ENOTSUP;
    }
    for (guint i = 0; drafts[i]; i++) {
        current = code == 0 ? files[i].path : current;
        code = settle_draft(drafts[i], targets[i], code);
    }
    return check_written(current, code, error);
}

char *base_write_temporary(BaseDrafts *drafts, const void *data, gsize size, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *path = NULL;
    int code = write_and_close(base_drafts_open(drafts, folder, 0600, &path), data, size);
    if (code != 0 && path)
        g_unlink(path);
    return check_written(folder, code, error) ? g_steal_pointer(&path) : NULL;
}

bool base_can_fill(const char *path)
{
    g_autofree char *target = file_to_replace(path);
    return target != NULL;
}

bool base_fill_file(const char *path, BaseFiller fill, gpointer data, GError **error)
{
    return check_written(path, write_path(path, &(Contents){.fill = fill, .filler_data = data}), error);
}
