// A file's bytes, within the limits.
#include "core/input/file.h"

#include "core/base/read.h"
#include "core/input/request.h"
#include "core/llvm/magic.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1000 * 1000, HEAD_BYTES = 4096, CHUNK_BYTES = 1 << 16 };

static bool refuse(GError **error, const char *name, const char *cause)
{
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: %s", name, cause);
    return false;
}

bool input_check_size(guint64 size, bool bitcode, const char *name, GError **error)
{
    guint64 limit = bitcode ? INPUT_MAX_BITCODE_MB : INPUT_MAX_TEXT_MB;
    if (size <= limit * MEGABYTE)
        return true;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: too large: the limit for %s is %d MB. llvm-extract can cut out the functions of interest", name,
                bitcode ? "bitcode" : "text", (int)limit);
    return false;
}

// ELF, and Mach-O of 32 bits, of 64 bits and for several architectures.
static bool is_object_file(const char *head)
{
    static const char *const magics[] = {"\177ELF", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"};
    for (gsize i = 0; i < G_N_ELEMENTS(magics); i++)
        if (g_str_has_prefix(head, magics[i]))
            return true;
    return false;
}

static bool check_kind(const GString *head, const char *name, GError **error)
{
    if (llvm_has_bitcode_magic(head->str, head->len))
        return true;
    if (g_str_has_prefix(head->str, "\xff\xfe") || g_str_has_prefix(head->str, "\xfe\xff"))
        return refuse(error, name, "this is UTF-16 text; save it as UTF-8");
    if (is_object_file(head->str))
        return refuse(error, name,
                      "this is an object file or a program, which holds machine code; give its source or its IR");
    if (g_str_has_prefix(head->str, "!<arch>\n") || g_str_has_prefix(head->str, "!<thin>\n"))
        return refuse(error, name, "this is an archive; if its members are bitcode, take one out with llvm-ar x");
    return !memchr(head->str, '\0', head->len) || refuse(error, name, "this is a binary file, but not LLVM bitcode");
}

// Reads until `contents` has `goal` bytes or the file ends.
static bool fill(int descriptor, GString *contents, gsize goal, const char *name, GError **error)
{
    gsize length = contents->len;
    g_string_set_size(contents, goal);
    ssize_t count = 1;
    while (length < goal && count > 0) {
        count = read(descriptor, contents->str + length, goal - length);
        length += MAX(count, 0);
    }
    int code = errno;
    g_string_truncate(contents, length);
    return count >= 0 || refuse(error, name, code == EISDIR ? "this is a folder, not a file" : g_strerror(code));
}

static bool read_all(int descriptor, GString *contents, const char *name, GError **error)
{
    struct stat status;
    gsize expected = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    gsize goal = HEAD_BYTES;
    if (!fill(descriptor, contents, goal, name, error))
        return false;
    bool bitcode = llvm_has_bitcode_magic(contents->str, contents->len);
    if (!input_check_size(expected, bitcode, name, error) || !check_kind(contents, name, error))
        return false;
    while (contents->len == goal) {
        goal = MAX(expected + 1, goal + CHUNK_BYTES);
        if (!fill(descriptor, contents, goal, name, error) || !input_check_size(contents->len, bitcode, name, error))
            return false;
    }
    return true;
}

// Source must be a file, because clang reads it again.
static int open_input(const char *path, const char *name, GError **error)
{
    if (!g_str_equal(path, "-") && !g_str_equal(path, "/dev/stdin"))
        return base_open_file(path, input_is_source(path) ? BASE_FILES_ONLY : BASE_FILES_AND_PIPES, error);
    int descriptor = dup(STDIN_FILENO);
    if (descriptor < 0)
        refuse(error, name, g_strerror(errno));
    return descriptor;
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

GBytes *input_read_file(const char *path, const char *name, GError **error)
{
    int descriptor = open_input(path, name, error);
    if (descriptor < 0)
        return NULL;
    g_autoptr(GString) contents = g_string_new(NULL);
    bool whole = read_all(descriptor, contents, name, error);
    close(descriptor);
    if (!whole)
        return NULL;
    const char *text = contents->str + (g_str_has_prefix(contents->str, INPUT_BOM) ? strlen(INPUT_BOM) : 0);
    if (text + strspn(text, " \t\r\n") == contents->str + contents->len) {
        refuse(error, name, is_pipe(path) ? "this is a pipe, and nothing was written to it" : "the file is empty");
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&contents));
}

char *input_bytes_to_message(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_strchomp(g_utf8_make_valid(size ? data : "", (gssize)size));
}
