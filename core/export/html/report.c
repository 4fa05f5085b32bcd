// Collects a report's pages and writes its files.
#include "core/export/html/report.h"

#include "core/base/output.h"
#include "core/export/html/html.h"
#include "core/export/html/report-index.h"
#include "core/export/html/report-page.h"
#include "core/input/overwrite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define INDEX "index.html"

struct HtmlReport {
    char *folder;
    char *settings;      // the options that shaped the result, in words
    GHashTable *by_file; // from a ProjectFile to an array that owns its HtmlFunctions
    GHashTable *names;   // of their pages
    GPtrArray *obsolete; // paths to remove
    GThread *script;     // gives a GString. It loads the fonts, which need not hold up the workers.
    // Finished files wait one after another in a file with no name, so that an interruption leaves nothing behind.
    FILE *spool;
    GArray *spooled; // BaseFile, without data
    int failure;     // the errno of the first write to the spool that failed, or 0
};

static void free_function(gpointer data)
{
    HtmlFunction *function = data;
    g_free(function->address.page);
    g_free(function->address.numbered);
    g_array_unref(function->reasons);
    g_free(function);
}

static void clear_spooled(gpointer data)
{
    g_free(((BaseFile *)data)->path);
}

static bool blame_folder(const HtmlReport *report, int cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(report->folder);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s: %s", name, g_strerror(cause));
    return false;
}

static void spool_file(HtmlReport *report, const char *folder, const char *name, const void *data, gsize size)
{
    BaseFile file = {g_build_filename(report->folder, folder, name, NULL), .size = size};
    g_array_append_val(report->spooled, file);
    if (!report->failure && (fwrite(data, 1, size, report->spool) != size || fflush(report->spool) != 0))
        report->failure = errno;
}

static void spool_asset(HtmlReport *report, const char *name, GString *text)
{
    spool_file(report, "", name, text->str, text->len);
    g_string_free(text, TRUE);
}

static gpointer write_script(G_GNUC_UNUSED gpointer data)
{
    GString *script = g_string_new(NULL);
    html_append_script(script);
    return script;
}

static bool open_spool(HtmlReport *report, GError **error)
{
    g_autofree char *pages = g_build_filename(report->folder, HTML_PAGE_FOLDER, NULL);
    g_autofree char *path = g_build_filename(report->folder, ".arcscope-XXXXXX", NULL);
    int descriptor = g_mkdir_with_parents(pages, 0777) == 0 ? g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600) : -1;
    if (descriptor >= 0 && unlink(path) == 0)
        report->spool = fdopen(descriptor, "w");
    return report->spool || blame_folder(report, errno, error);
}

static char *describe_settings(ArcPipeline pipeline, const char *prepare)
{
    g_autofree char *passes = arc_pipeline_describe(&pipeline);
    if (!prepare)
        return g_strdup_printf("passes: %s", passes);
    g_autofree char *preparation = g_utf8_make_valid(prepare, -1);
    return g_strdup_printf("passes: %s, prepared with %s", passes, preparation);
}

HtmlReport *html_report_new(const char *folder, ArcPipeline pipeline, const char *prepare, GError **error)
{
    g_autoptr(HtmlReport) report = g_new(HtmlReport, 1);
    *report = (HtmlReport){
        .folder = g_strdup(folder),
        .settings = describe_settings(pipeline, prepare),
        .by_file =
            g_hash_table_new_full(NULL, NULL, (GDestroyNotify)project_file_unref, (GDestroyNotify)g_ptr_array_unref),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .obsolete = g_ptr_array_new_with_free_func(g_free),
        .spooled = g_array_new(FALSE, FALSE, sizeof(BaseFile)),
    };
    g_array_set_clear_func(report->spooled, clear_spooled);
    if (!open_spool(report, error))
        return NULL;
    GString *style = g_string_new(NULL);
    html_append_style(style);
    spool_asset(report, HTML_STYLE_FILE, style);
    report->script = g_thread_new("script", write_script, NULL);
    return !report->failure || blame_folder(report, report->failure, error) ? g_steal_pointer(&report) : NULL;
}

void html_report_free(HtmlReport *report)
{
    if (report->script)
        g_string_free(g_thread_join(report->script), TRUE);
    g_hash_table_unref(report->by_file);
    g_hash_table_unref(report->names);
    g_ptr_array_unref(report->obsolete);
    g_clear_pointer(&report->spool, fclose);
    g_array_unref(report->spooled);
    g_free(report->settings);
    g_free(report->folder);
    g_free(report);
}

static HtmlFunction *receive_page(HtmlReport *report, HtmlAddress address, GVariant *page)
{
    HtmlFunction function = {address, .reasons = g_array_new(FALSE, FALSE, sizeof(HtmlReasonCount))};
    g_autoptr(GVariant) markup = NULL;
    g_autoptr(GVariantIter) fates = NULL;
    g_autoptr(GVariantIter) reasons = NULL;
    g_variant_get(page, "(@ayuuuaua(uui))", &markup, &function.n_blocks, &function.n_findings, &function.n_edits,
                  &fates, &reasons);
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        g_variant_iter_next(fates, "u", &function.fates[fate]);
    HtmlReasonCount count;
    for (guint reason; g_variant_iter_next(reasons, "(uui)", &reason, &count.count, &count.first);) {
        count.reason = (JournalReason)reason;
        g_array_append_val(function.reasons, count);
    }
    spool_file(report, HTML_PAGE_FOLDER, address.page, g_variant_get_data(markup), g_variant_get_size(markup));
    return g_memdup2(&function, sizeof function);
}

void html_report_receive(guint index, ProjectFile *file, GVariant *pages, gpointer data)
{
    HtmlReport *report = data;
    GPtrArray *functions = g_ptr_array_new_with_free_func(free_function);
    g_hash_table_insert(report->by_file, project_file_ref(file), functions);
    for (guint i = 0; i < file->functions->len; i++) {
        const ProjectFunction *function = project_nth_function(file, i);
        HtmlAddress address = {file, function, html_name_page(report->names, file, function),
                               g_strdup_printf("%u-%d.html", index + 1, function->id + 1)};
        g_autoptr(GVariant) page = g_variant_get_child_value(pages, i);
        g_ptr_array_add(functions, receive_page(report, address, page));
    }
}

bool html_report_replaces_earlier(const HtmlReport *report)
{
    g_autofree char *index = g_build_filename(report->folder, INDEX, NULL);
    return g_file_test(index, G_FILE_TEST_EXISTS);
}

static void spool_link(const char *name, const GString *markup, gpointer data)
{
    HtmlReport *report = data;
    if (markup)
        spool_file(report, HTML_PAGE_FOLDER, name, markup->str, markup->len);
    else
        g_ptr_array_add(report->obsolete, g_build_filename(report->folder, HTML_PAGE_FOLDER, name, NULL));
}

// Only an input that is not named as one could be overwritten unnoticed, so only those are compared with each output.
static GPtrArray *list_oddly_named_inputs(const ProjectHotspots *hotspots)
{
    GPtrArray *inputs = g_ptr_array_new();
    for (guint i = 0; i < hotspots->files->len; i++) {
        char *path = ((const ProjectFile *)hotspots->files->pdata[i])->path;
        if (input_kind_of_path(path) == INPUT_KIND_OTHER || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(inputs, path);
    }
    g_ptr_array_add(inputs, NULL);
    return inputs;
}

static bool write_spooled(HtmlReport *report, const ProjectHotspots *hotspots, GError **error)
{
    if (report->failure)
        return blame_folder(report, report->failure, error);
    g_autoptr(GMappedFile) spool = g_mapped_file_new_from_fd(fileno(report->spool), FALSE, error);
    if (!spool)
        return false;
    g_autoptr(GPtrArray) inputs = list_oddly_named_inputs(hotspots);
    BaseFile *files = &g_array_index(report->spooled, BaseFile, 0);
    const char *data = g_mapped_file_get_contents(spool);
    for (guint i = 0; i < report->spooled->len; i++) {
        if (!input_check_output(files[i].path, INPUT_KIND_OTHER, (const char *const *)inputs->pdata, error))
            return false;
        files[i].data = data;
        data += files[i].size;
    }
    return base_write_files(files, report->spooled->len, error);
}

char *html_report_finish(HtmlReport *report, const ProjectHotspots *hotspots, GError **error)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (guint i = 0; i < hotspots->files->len; i++)
        g_ptr_array_extend(functions, g_hash_table_lookup(report->by_file, hotspots->files->pdata[i]), NULL, NULL);
    g_autofree char *pages = g_build_filename(report->folder, HTML_PAGE_FOLDER, NULL);
    html_write_links(pages, functions, spool_link, report);
    spool_asset(report, HTML_SCRIPT_FILE, g_thread_join(g_steal_pointer(&report->script)));
    spool_asset(report, INDEX, html_write_index(hotspots, functions, report->settings));
    if (!write_spooled(report, hotspots, error))
        return NULL;
    for (guint i = 0; i < report->obsolete->len; i++)
        unlink(report->obsolete->pdata[i]);
    return g_build_filename(report->folder, INDEX, NULL);
}
