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
        .database = g_strdup(request->database),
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
    g_free(request->database);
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
        .database = request->database,
    };
}

char *ui_load_request_name(const UiLoadRequest *request)
{
    g_autofree char *absolute = g_canonicalize_filename(request->path, NULL);
    return g_str_equal(request->path, "-") ? g_strdup(_("Untitled")) : g_filename_display_basename(absolute);
}

bool ui_load_request_has_text(const UiLoadRequest *request)
{
    return request->contents || request->source;
}

InputEdited *ui_load_request_edited(const UiLoadRequest *request, GError **error)
{
    InputRequest input = ui_load_request_to_input(request);
    return input_edited_new(&input, request->source, error);
}

InputDocument *ui_load_request_load(const UiLoadRequest *request, GSubprocess *loader, GCancellable *cancellable,
                                    GError **error)
{
    g_autoptr(InputEdited) input = ui_load_request_edited(request, error);
    InputDocument *document = input ? input_document_load_with(loader, &input->request, cancellable, error) : NULL;
    if (document && request->source) {
        document->ir->edited_source = g_bytes_ref(request->source);
        document->ir->edited_path = g_strdup(request->path);
    }
    return document;
}
