// Reading the arguments that `@file` stands for.
#include "core/input/source/response-files.h"

#include "core/input/file.h"
#include "core/input/request.h"

#include <glib/gstdio.h>

// All but the depth are totals for one command line.
enum { MAX_MB = 2, MAX_FILES = 1000, MAX_WORDS = 50000, MAX_DEPTH = 32 };

typedef struct {
    const char *folder;
    GStrvBuilder *words;
    goffset bytes;
    guint files;
    guint word_count;
} Expansion;

char *input_path_from(const char *folder, const char *path)
{
    g_autofree char *joined = g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    // A build folder that has been deleted still says where "../a.m" is.
    return g_file_test(joined, G_FILE_TEST_EXISTS) ? g_steal_pointer(&joined) : g_canonicalize_filename(joined, NULL);
}

void input_set_missing_response_file(GError **error, const char *word)
{
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "cannot find the response file %s", word + 1);
}

// Not a shell's rules: there are no comments or empty words, and a backslash escapes within either kind of quote.
static GStrv split_words(const char *text)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    char quote = '\0';
    for (const char *at = text;; at++) {
        if (!*at || (!quote && strchr(" \t\r\n", *at))) {
            if (word->len)
                g_strv_builder_add(words, word->str);
            g_string_truncate(word, 0);
            if (!*at)
                return g_strv_builder_end(words);
        } else if (*at == '\\' && at[1]) {
            g_string_append_c(word, *++at);
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && strchr("'\"", *at)) {
            quote = *at;
        } else {
            g_string_append_c(word, *at);
        }
    }
}

static GStrv read_words(const char *path, GError **error)
{
    // Mapping takes only the size that the file states, so that one in /proc cannot block or go on for ever.
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    gsize size = g_mapped_file_get_length(file);
    const char *data = size ? g_mapped_file_get_contents(file) : "";
    bool utf16 = size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0);
    g_autofree char *text =
        utf16 ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, error) : g_strndup(data, size);
    if (text && !utf16 && strlen(text) < size) {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is not text");
        return NULL;
    }
    return text ? split_words(text + (g_str_has_prefix(text, INPUT_BOM) ? strlen(INPUT_BOM) : 0)) : NULL;
}

static bool check_limits(Expansion *expansion, const GStatBuf *status, guint depth, GError **error)
{
    expansion->bytes += status->st_size;
    if (!S_ISREG(status->st_mode))
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is not a regular file");
    else if (depth == MAX_DEPTH)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it includes itself, or is nested over %d deep", MAX_DEPTH);
    else if (++expansion->files > MAX_FILES || expansion->bytes > (goffset)MAX_MB * 1000 * 1000)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "the limit for one command is %d files and %d MB in all",
                    MAX_FILES, MAX_MB);
    else
        return true;
    return false;
}

static bool expand(Expansion *expansion, const char *const *words, guint depth, GError **error)
{
    for (; words && *words; words++) {
        if (++expansion->word_count > MAX_WORDS) {
            g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "the limit for one command is %d arguments", MAX_WORDS);
            return false;
        }
        g_autofree char *path = **words == '@' ? input_path_from(expansion->folder, *words + 1) : NULL;
        GStatBuf status;
        if (!path || g_stat(path, &status) != 0) {
            g_strv_builder_add(expansion->words, *words);
            continue;
        }
        g_auto(GStrv) inner = check_limits(expansion, &status, depth, error) ? read_words(path, error) : NULL;
        if (!inner)
            g_prefix_error(error, "cannot read the response file %s: ", *words + 1);
        if (!inner || !expand(expansion, (const char *const *)inner, depth + 1, error))
            return false;
    }
    return true;
}

GStrv input_expand_response_files(const char *const *words, const char *folder, GError **error)
{
    g_autoptr(GStrvBuilder) expanded = g_strv_builder_new();
    Expansion expansion = {.folder = folder, .words = expanded};
    return expand(&expansion, words, 0, error) ? g_strv_builder_end(expanded) : NULL;
}
