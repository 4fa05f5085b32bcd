// Reading a file whose name may stand for anything: a device never ends, and opening a pipe may wait for ever.
#include "core/base/read.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1000 * 1000, WAIT_FOR_WRITER_MS = 1000 };

static void refuse(GError **error, const char *path, const char *cause)
{
    g_autofree char *name = g_utf8_make_valid(path, -1);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", name, cause);
}

// NULL for what can be read.
static const char *objection(mode_t mode, BaseReadable readable)
{
    if (S_ISREG(mode))
        return NULL;
    if (S_ISFIFO(mode))
        return readable == BASE_FILES_AND_PIPES ? NULL : "this is a pipe, not a file";
    if (S_ISDIR(mode))
        return "this is a folder, not a file";
    return S_ISSOCK(mode) ? "this is a socket, not a file" : "this is a device, not a file";
}

int base_open_file(const char *path, BaseReadable readable, GError **error)
{
    // Merely opening a device can have an effect.
    struct stat status;
    const char *cause = stat(path, &status) == 0 ? objection(status.st_mode, readable) : g_strerror(errno);
    int descriptor = cause ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        refuse(error, path, cause ? cause : g_strerror(errno));
        return -1;
    }
    if (S_ISFIFO(status.st_mode))
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, WAIT_FOR_WRITER_MS);
    fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

// Stops at the stated size, since some of the kernel's files state none and never end.
static GBytes *read_stated_size(int descriptor, const char *path, guint most_megabytes, GError **error)
{
    struct stat status;
    gsize size = fstat(descriptor, &status) == 0 ? status.st_size : 0;
    if (size > (gsize)most_megabytes * MEGABYTE) {
        g_autofree char *cause = g_strdup_printf("too large: it may have at most %u MB", most_megabytes);
        refuse(error, path, cause);
        return NULL;
    }
    g_autofree char *data = g_malloc(size + 1);
    gsize length = 0;
    for (ssize_t count = 1; length < size && count > 0; length += count) {
        count = read(descriptor, data + length, size - length);
        if (count < 0) {
            refuse(error, path, g_strerror(errno));
            return NULL;
        }
    }
    data[length] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), length);
}

GBytes *base_read_file(const char *path, guint most_megabytes, GError **error)
{
    int descriptor = base_open_file(path, BASE_FILES_ONLY, error);
    if (descriptor < 0)
        return NULL;
    GBytes *bytes = read_stated_size(descriptor, path, most_megabytes, error);
    close(descriptor);
    return bytes;
}

GStrv base_split_lines(const char *text)
{
    return g_regex_split_simple("\r\n?|\n", text, G_REGEX_RAW, 0);
}
