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
        .against_contents = request->against_contents ? g_bytes_ref(request->against_contents) : NULL,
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
    g_bytes_unref(request->against_contents);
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
        .against_contents = request->contents ? request->against_contents : NULL,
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
UiInput *ui_input_new(const UiLoadRequest *request, GError **error)
{
    g_autoptr(UiInput) input = g_new0(UiInput, 1);
    input->request = ui_load_request_to_input(request);
    if (!request->source)
        return g_steal_pointer(&input);
    g_autoptr(GFileIOStream) stream = NULL;
    input->copy = g_file_new_tmp("arcscope-XXXXXX", &stream, error);
    if (!input->copy || !g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)),
                                                   g_bytes_get_data(request->source, NULL),
                                                   g_bytes_get_size(request->source), NULL, NULL, error))
        return NULL;
    // Clang may run in the folder of the build.
    g_autofree char *path = g_canonicalize_filename(request->path, NULL);
    g_autofree char *mapping = g_strconcat(path, ";", g_file_peek_path(input->copy), NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (request->clang_flags)
        g_strv_builder_addv(builder, (const char **)request->clang_flags);
    g_strv_builder_add_many(builder, "-Xclang", "-remap-file", "-Xclang", mapping, NULL);
    input->flags = g_strv_builder_end(builder);
    input->request.clang_flags = (const char *const *)input->flags;
    return g_steal_pointer(&input);
}

void ui_input_free(UiInput *input)
{
    if (input->copy)
        g_file_delete(input->copy, NULL, NULL);
    g_clear_object(&input->copy);
    g_strfreev(input->flags);
    g_free(input);
}

InputDocument *ui_load_request_load(const UiLoadRequest *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(UiInput) input = ui_input_new(request, error);
    InputDocument *document = input ? input_document_load(&input->request, cancellable, error) : NULL;
    if (document && request->source) {
        document->ir->edited_source = g_bytes_ref(request->source);
        document->ir->edited_path = g_strdup(request->path);
    }
    return document;
}
