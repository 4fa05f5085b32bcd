// Collects a report's totals and writes its files.
#include "core/export/html/report.h"

#include "core/base/output.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/html/pages.h"
#include "core/input/overwrite.h"
#include "core/input/request.h"
#include "core/result/safety.h"
#include "report-assets.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define PAGE_FOLDER "functions"
#define INDEX "index.html"

struct Report {
    char *folder;
    ReportContents contents;
    // Finished files wait one after another in a file with no name, so that an interruption leaves nothing behind.
    FILE *spool;
    GArray *spooled; // BaseFile, without data
};

static void free_file(gpointer data)
{
    ReportFile *file = data;
    g_ptr_array_unref(file->notices);
    g_free(file->failure);
    g_free(file->name);
    g_free(file);
}

static void free_function(gpointer data)
{
    ReportFunction *function = data;
    g_free(function->page);
    g_free(function->name);
    g_free(function);
}

static void clear_spooled(gpointer data)
{
    g_free(((BaseFile *)data)->path);
}

static bool blame_folder(const Report *report, GError **error)
{
    int cause = errno;
    g_autofree char *name = g_filename_display_name(report->folder);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s: %s", name, g_strerror(cause));
    return false;
}

static bool spool_file(const Report *report, const char *name, const void *data, gsize size, GError **error)
{
    BaseFile file = {g_build_filename(report->folder, name, NULL), .size = size};
    g_array_append_val(report->spooled, file);
    return (fwrite(data, 1, size, report->spool) == size && fflush(report->spool) == 0) || blame_folder(report, error);
}

static bool spool_asset(const Report *report, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("/report/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(report_assets_get_resource(), path, 0, error);
    return bytes && spool_file(report, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool open_spool(Report *report, GError **error)
{
    g_autofree char *pages = g_build_filename(report->folder, PAGE_FOLDER, NULL);
    g_autofree char *path = g_build_filename(report->folder, ".arcscope-XXXXXX", NULL);
    int descriptor = g_mkdir_with_parents(pages, 0777) == 0 ? g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600) : -1;
    if (descriptor >= 0 && unlink(path) == 0)
        report->spool = fdopen(descriptor, "w");
    return report->spool || blame_folder(report, error);
}

static char *describe_settings(ArcPipeline pipeline, const char *prepare)
{
    g_autofree char *passes = arc_pipeline_describe(&pipeline);
    if (!prepare)
        return g_strdup_printf("passes: %s", passes);
    g_autofree char *preparation = g_utf8_make_valid(prepare, -1);
    return g_strdup_printf("passes: %s, prepared with %s", passes, preparation);
}

Report *report_new(const char *folder, ArcPipeline pipeline, const char *prepare, GError **error)
{
    g_autoptr(Report) report = g_new0(Report, 1);
    report->folder = g_strdup(folder);
    report->spooled = g_array_new(FALSE, FALSE, sizeof(BaseFile));
    g_array_set_clear_func(report->spooled, clear_spooled);
    report->contents = (ReportContents){
        .settings = describe_settings(pipeline, prepare),
        .files = g_ptr_array_new_with_free_func(free_file),
        .functions = g_ptr_array_new_with_free_func(free_function),
        .callees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    if (!open_spool(report, error) || !spool_asset(report, "report.css", error) ||
        !spool_asset(report, "report.js", error))
        return NULL;
    return g_steal_pointer(&report);
}

void report_free(Report *report)
{
    g_hash_table_unref(report->contents.callees);
    g_ptr_array_unref(report->contents.functions);
    g_ptr_array_unref(report->contents.files);
    g_free(report->contents.settings);
    g_clear_pointer(&report->spool, fclose);
    g_array_unref(report->spooled);
    g_free(report->folder);
    g_free(report);
}

static ReportFile *add_file(Report *report, const char *name)
{
    ReportFile *file = g_new0(ReportFile, 1);
    file->name = g_strdup(name);
    file->notices = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(report->contents.files, file);
    return file;
}

void report_add_file(Report *report, const char *name, const GPtrArray *notices)
{
    ReportFile *file = add_file(report, name);
    for (guint i = 0; i < notices->len; i++)
        g_ptr_array_add(file->notices, g_strdup(((const InputNotice *)g_ptr_array_index(notices, i))->message));
}

void report_add_failure(Report *report, const char *name, const char *message)
{
    add_file(report, name)->failure = g_utf8_make_valid(message, -1);
}

// A pair is counted by its retain, once for each callee that may release its object.
static void count_callees(GHashTable *callees, const Result *result, const ResultVerdict *verdict,
                          const ResultRationale *rationale)
{
    if (ir_value(result->input, verdict->call)->runtime != IR_RUNTIME_RETAIN || verdict->fate == RESULT_REMOVED)
        return;
    g_autoptr(GHashTable) counted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rationale->evidence->len; i++) {
        const ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        if (evidence->role != RESULT_ROLE_MAY_RELEASE)
            continue;
        g_autofree char *name = explain_callee(result->module, result->input, evidence->instruction);
        if (g_hash_table_add(counted, g_strdup(name)))
            g_hash_table_insert(callees, g_strdup(name),
                                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(callees, name)) + 1));
    }
}

bool report_add_function(Report *report, Result *result, GError **error)
{
    ReportContents *contents = &report->contents;
    ReportFunction *function = g_new0(ReportFunction, 1);
    function->name = explain_function_name(result->module, result->id);
    // Numbers make a safe file name, whatever the function is called.
    function->page = g_strdup_printf(PAGE_FOLDER "/%u-%d.html", contents->files->len, result->id + 1);
    function->file = g_ptr_array_index(contents->files, contents->files->len - 1);
    function->n_findings = result_safety(result)->findings->len;
    function->n_blocks = result->input->blocks->len;
    g_ptr_array_add(contents->functions, function);

    g_autoptr(GPtrArray) rationales = g_ptr_array_new_with_free_func((GDestroyNotify)result_rationale_free);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        g_ptr_array_add(rationales, result_rationale_nearby(result, verdict));
        if (verdict->marker)
            continue;
        count_callees(contents->callees, result, verdict, g_ptr_array_index(rationales, i));
        function->tally.fates[verdict->fate]++;
        function->tally.reasons[verdict->reason]++;
    }
    g_autoptr(GString) page = report_function_page(function, result, rationales, error);
    return page && spool_file(report, function->page, page->str, page->len, error);
}

bool report_replaces_earlier(const Report *report)
{
    g_autofree char *index = g_build_filename(report->folder, INDEX, NULL);
    return g_file_test(index, G_FILE_TEST_EXISTS);
}

static bool write_spooled(Report *report, const char *const *inputs, GError **error)
{
    g_autoptr(GMappedFile) spool = g_mapped_file_new_from_fd(fileno(report->spool), FALSE, error);
    if (!spool)
        return false;
    BaseFile *files = &g_array_index(report->spooled, BaseFile, 0);
    const char *data = g_mapped_file_get_contents(spool);
    for (guint i = 0; i < report->spooled->len; i++) {
        if (!input_check_output(files[i].path, INPUT_KIND_OTHER, inputs, error))
            return false;
        files[i].data = data;
        data += files[i].size;
    }
    return base_write_files(files, report->spooled->len, error);
}

char *report_finish(Report *report, const char *const *inputs, GError **error)
{
    g_autoptr(GString) page = report_index_page(&report->contents);
    if (!spool_file(report, INDEX, page->str, page->len, error) || !write_spooled(report, inputs, error))
        return NULL;
    return g_build_filename(report->folder, INDEX, NULL);
}
