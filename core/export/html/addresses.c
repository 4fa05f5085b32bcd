// Names pages, and keeps the links into an earlier report from leading to another function.
#include "core/export/html/addresses.h"

#include "core/base/read.h"
#include "core/export/html/html.h"
#include "core/project/sources.h"

#include <unistd.h>

enum { MAX_NAME_PART = 60, HASH_LENGTH = 8, HEAD_SIZE = 16384 };

// The start of a page of the first release, which had only numbered pages; and what it and a link say of their
// function.
#define FIRST_RELEASE_MARK "<link rel=\"stylesheet\" href=\"../report.css\">\n<script src=\"../report.js\" defer>"
#define FIRST_RELEASE_FUNCTION "<h1><code>([^<]*)</code></h1>\n<span class=\"quiet\">([^<]*)</span>"
#define LINK_FUNCTION "<code>([^<]*)</code> in <span data-page=\"([\\w.-]*)\">([^<]*)</span>"
#define GONE_MARK " data-gone>"

static void append_plain(GString *name, const char *text)
{
    gsize end = name->len + MAX_NAME_PART;
    for (; *text && name->len < end; text++) {
        if (g_ascii_isalnum(*text) || *text == '_')
            g_string_append_c(name, *text);
        else if (name->len > 0 && !strchr("-.", name->str[name->len - 1]))
            g_string_append_c(name, '-');
    }
    if (name->len > 0 && name->str[name->len - 1] == '-')
        g_string_truncate(name, name->len - 1);
    g_string_append(name, name->len == 0 || name->str[name->len - 1] == '.' ? "_." : ".");
}

char *html_name_page(GHashTable *taken, const ProjectFile *file, const ProjectFunction *function)
{
    g_autofree char *path = g_str_equal(file->path, "-") ? g_strdup("-") : project_shorten_path(file->path);
    g_autofree char *base = g_path_get_basename(file->name);
    for (guint attempt = 0;; attempt++) {
        g_autofree char *identity = g_strdup_printf("%s\n%s\n%s\n%u", path, function->symbol, function->name, attempt);
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);
        g_autoptr(GString) name = g_string_new(NULL);
        append_plain(name, base);
        append_plain(name, function->name);
        g_string_append(g_string_append_len(name, hash, HASH_LENGTH), ".html");
        if (g_hash_table_add(taken, g_strdup(name->str)))
            return g_strdup(name->str);
    }
}

// What a numbered address was first given to. Its names are markup.
typedef struct {
    char *function;
    char *file;
    char *page; // empty if it was the first release's
} Target;

static void clear_target(Target *target)
{
    g_free(target->function);
    g_free(target->file);
    g_free(target->page);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, clear_target)

static Target target_of(const HtmlAddress *address)
{
    return (Target){g_markup_escape_text(address->function->name, -1), g_markup_escape_text(address->file->name, -1),
                    g_strdup(address->page)};
}

typedef struct {
    GHashTable *by_page; // HtmlAddress, as are the next two
    GHashTable *by_number;
    GHashTable *by_names; // the first that has a target's file and function
    GRegex *link;
    GRegex *first_release;
    HtmlLinkWriter write;
    gpointer data;
} Links;

static char *join_names(const Target *target)
{
    return g_strconcat(target->file, "\n", target->function, NULL);
}

static void append_target(GString *out, const Target *target)
{
    g_string_append_printf(out, "<code>%s</code> in <span data-page=\"%s\">%s</span>", target->function, target->page,
                           target->file);
}

// `first` is where the address has always led. `present` is the function that has the position now, or NULL.
// A file that already has the same text, `earlier`, is left alone, since half of a report's files are links.
static void write_link(const Links *links, const char *name, const Target *first, const HtmlAddress *present,
                       const char *earlier)
{
    bool exists = g_hash_table_contains(links->by_page, first->page);
    bool agrees = exists && (!present || g_str_equal(present->page, first->page));
    g_autoptr(GString) out = agrees ? g_string_new(HTML_PROLOG "><meta charset=\"utf-8\">")
                                    : html_begin(&(HtmlHead){"This link is out of date", "link", "../", NULL});
    if (agrees)
        g_string_append_printf(out, "<script>location.replace(\"%s\"+location.hash)</script>", first->page);
    else
        g_string_append(out, "<h1>This link is out of date</h1>\n<p>It was made for ");
    if (exists)
        g_string_append_printf(out, "<a href=\"%s\">", first->page);
    append_target(out, first);
    g_string_append(out, agrees ? "</a>\n" : exists ? "</a>.\n" : ", which is no longer in this report.\n");
    if (present && !agrees)
        html_printf(out, "<p>The function that now has this number is <a href=\"%s\"><code>%s</code></a> in %s.\n",
                    present->page, present->function->name, present->file->name);
    if (!agrees)
        g_string_append(out, "<p><a href=\"../index.html\">← Report</a>\n");
    if (g_strcmp0(out->str, earlier) != 0)
        links->write(name, out, links->data);
}

static Target read_target(const Links *links, const char *head, const HtmlAddress *present)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (g_str_has_prefix(head, HTML_PROLOG))
        return g_regex_match(links->link, head, 0, &match)
                   ? (Target){g_match_info_fetch(match, 1), g_match_info_fetch(match, 3), g_match_info_fetch(match, 2)}
                   : (Target){0};
    if (!strstr(head, FIRST_RELEASE_MARK) || !g_regex_match(links->first_release, head, 0, &match))
        return (Target){0};
    // Blocks share a name, so the one at the same position is the likeliest.
    Target target = {g_match_info_fetch(match, 1), g_match_info_fetch(match, 2), NULL};
    g_auto(Target) now = present ? target_of(present) : (Target){0};
    g_autofree char *names = join_names(&target);
    g_autofree char *present_names = present ? join_names(&now) : NULL;
    const HtmlAddress *same =
        g_strcmp0(names, present_names) == 0 ? present : g_hash_table_lookup(links->by_names, names);
    target.page = g_strdup(same ? same->page : "");
    return target;
}

// The notice lasts until the next run, and is then removed.
static void retire_page(const Links *links, const char *name, const char *head)
{
    const char *title = strstr(head, "<title>");
    if (strstr(head, GONE_MARK) || !title) {
        links->write(name, NULL, links->data);
        return;
    }
    title += strlen("<title>");
    g_autoptr(GString) out = html_begin(&(HtmlHead){"This function is gone", "link", "../", NULL});
    g_string_append_printf(out,
                           "<h1" GONE_MARK "This function is gone</h1>\n<p><code>%.*s</code> is no longer in this "
                           "report.\n<p><a href=\"../index.html\">← Report</a>\n",
                           (int)strcspn(title, "<"), title);
    links->write(name, out, links->data);
}

// NULL for what is no regular file.
static char *read_head(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int descriptor = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? -1 : base_open_file(path, BASE_FILES_ONLY, NULL);
    if (descriptor < 0)
        return NULL;
    char head[HEAD_SIZE];
    gssize size = read(descriptor, head, sizeof head);
    close(descriptor);
    return g_utf8_make_valid(head, MAX(size, 0));
}

static void settle_earlier_file(const Links *links, const char *folder, const char *name)
{
    const char *end = name + strspn(name, "0123456789-");
    bool is_numbered = end > name && g_str_equal(end, ".html");
    // A copy that someone made of a page has a name of another form.
    bool is_named = g_regex_match_simple("^[\\w-]+\\.[\\w-]+\\.[0-9a-f]{8}\\.html$", name, G_REGEX_RAW, 0);
    g_autofree char *head = is_numbered || is_named ? read_head(folder, name) : NULL;
    if (head && is_named && g_str_has_prefix(head, HTML_PROLOG))
        retire_page(links, name, head);
    const HtmlAddress *present = g_hash_table_lookup(links->by_number, name);
    g_auto(Target) first = head && is_numbered ? read_target(links, head, present) : (Target){0};
    if (first.page) {
        write_link(links, name, &first, present, head);
        g_hash_table_remove(links->by_number, name);
    }
}

void html_write_links(const char *folder, const GPtrArray *addresses, HtmlLinkWriter write, gpointer data)
{
    g_autoptr(GHashTable) by_page = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_number = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = addresses->len; i-- > 0;) {
        HtmlAddress *address = addresses->pdata[i];
        g_auto(Target) target = target_of(address);
        g_hash_table_insert(by_page, address->page, address);
        g_hash_table_insert(by_number, address->numbered, address);
        g_hash_table_insert(by_names, join_names(&target), address);
    }
    g_autoptr(GRegex) link = g_regex_new(LINK_FUNCTION, 0, 0, NULL);
    g_autoptr(GRegex) first_release = g_regex_new(FIRST_RELEASE_FUNCTION, 0, 0, NULL);
    Links links = {by_page, by_number, by_names, link, first_release, write, data};

    g_autoptr(GDir) earlier = g_dir_open(folder, 0, NULL);
    for (const char *name; earlier && (name = g_dir_read_name(earlier));)
        if (!g_hash_table_contains(by_page, name))
            settle_earlier_file(&links, folder, name);
    for (guint i = 0; i < addresses->len; i++) {
        const HtmlAddress *address = addresses->pdata[i];
        g_auto(Target) target = target_of(address);
        if (g_hash_table_contains(by_number, address->numbered))
            write_link(&links, address->numbered, &target, address, NULL);
    }
}
