// Any bytes as a build's response file: of its flags, none is kept that would make clang load code or read more flags.
#include "core/input/source/build-flags.h"
#include "core/input/source/response-files.h"
#include "tests/fuzz/target.h"

#include <glib/gstdio.h>

static char *folder, *path;

static void remove_folder(void)
{
    g_unlink(path);
    g_rmdir(folder);
}

// Without slashes, it can name no file but itself.
static void write_response_file(const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
        path = g_build_filename(folder, "a", NULL);
        atexit(remove_folder);
    }
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    for (gsize i = 0; i < size; i++)
        text->str[i] = text->str[i] == '/' ? '_' : text->str[i];
    g_assert_true(g_file_set_contents_full(path, text->str, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_response_file(data, size);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = input_expand_response_files((const char *[]){"clang", "@a", "a.m", NULL}, folder, &error);
    g_assert_true(!words != !error);
    if (!words)
        return 0;
    g_autoptr(InputBuildFlags) flags = input_build_flags_read((const char *const *)words, folder, "a.m", NULL);
    g_free(input_build_flags_arch(flags));
    for (guint i = 0; i < flags->kept->len; i++) {
        const char *word = flags->kept->pdata[i];
        g_assert_cmpint(*word, !=, '@');
        // After another flag, these may be its value.
        g_assert_false(i == 0 && (g_str_has_prefix(word, "-fplugin") || g_str_has_prefix(word, "-fpass-plugin")));
    }
    return 0;
}
