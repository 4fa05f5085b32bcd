// Where a document comes from and how it is to be optimized.
#include "ui/model/load-request.h"

#include <glib/gi18n.h>

UiLoadRequest *ui_load_request_copy(const UiLoadRequest *request)
{
    UiLoadRequest *copy = g_new(UiLoadRequest, 1);
    *copy = (UiLoadRequest){
        .path = g_strdup(request->path),
        .contents = request->contents ? g_bytes_ref(request->contents) : NULL,
        .source = request->source ? g_bytes_ref(request->source) : NULL,
        .clang_flags = g_strdupv(request->clang_flags),
        .prepare = g_strdup(request->prepare),
        .against = g_strdup(request->against),
        .opt = g_strdup(request->opt),
        .pipeline = request->pipeline,
        .version_chosen = request->version_chosen,
        .clang = g_strdup(request->clang),
    };
    return copy;
}

void ui_load_request_free(UiLoadRequest *request)
{
    g_free(request->path);
    g_bytes_unref(request->contents);
    g_bytes_unref(request->source);
    g_strfreev(request->clang_flags);
    g_free(request->prepare);
    g_free(request->against);
    g_free(request->opt);
    g_free(request->clang);
    g_free(request);
}

InputRequest ui_load_request_to_input(const UiLoadRequest *request)
{
    return (InputRequest){
        .path = request->path,
        .contents = request->contents,
        .clang_flags = (const char *const *)request->clang_flags,
        .prepare = request->prepare,
        .against = request->against,
        .opt = request->opt,
        .pipeline = request->pipeline,
        .version_chosen = request->version_chosen,
        .clang = request->clang,
    };
}

char *ui_load_request_name(const UiLoadRequest *request)
{
    return g_str_equal(request->path, "-") ? g_strdup(_("Untitled")) : g_filename_display_basename(request->path);
}

bool ui_load_request_has_text(const UiLoadRequest *request)
{
    return request->contents || request->source;
}

// Clang reads a temporary copy under the file's own name, so includes, flags and messages are as for the file.
static InputDocument *load_source(const UiLoadRequest *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) copy = g_file_new_tmp("arcscope-XXXXXX", &stream, error);
    if (!copy)
        return NULL;
    g_autofree char *mapping = g_strconcat(request->path, ";", g_file_peek_path(copy), NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (request->clang_flags)
        g_strv_builder_addv(builder, (const char **)request->clang_flags);
    g_strv_builder_add_many(builder, "-Xclang", "-remap-file", "-Xclang", mapping, NULL);
    g_auto(GStrv) flags = g_strv_builder_end(builder);
    InputRequest input = ui_load_request_to_input(request);
    input.clang_flags = (const char *const *)flags;
    bool written = g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)),
                                             g_bytes_get_data(request->source, NULL), g_bytes_get_size(request->source),
                                             NULL, cancellable, error);
    InputDocument *document = written ? input_document_load(&input, cancellable, error) : NULL;
    g_file_delete(copy, NULL, NULL);
    if (document)
        document->edited_source = g_bytes_ref(request->source);
    return document;
}

InputDocument *ui_load_request_load(const UiLoadRequest *request, GCancellable *cancellable, GError **error)
{
    InputRequest input = ui_load_request_to_input(request);
    return request->source ? load_source(request, cancellable, error) : input_document_load(&input, cancellable, error);
}
