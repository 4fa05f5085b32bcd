// Where a document comes from and how it is to be optimized.
#include "ui/model/load-request.h"

UiOrigin *ui_origin_copy(const UiOrigin *origin)
{
    UiOrigin *copy = g_new(UiOrigin, 1);
    *copy = (UiOrigin){
        .path = g_strdup(origin->path),
        .contents = origin->contents ? g_bytes_ref(origin->contents) : NULL,
        .clang_flags = g_strdupv(origin->clang_flags),
        .prepare = g_strdup(origin->prepare),
        .pipeline = origin->pipeline,
    };
    return copy;
}

void ui_origin_free(UiOrigin *origin)
{
    g_free(origin->path);
    g_bytes_unref(origin->contents);
    g_strfreev(origin->clang_flags);
    g_free(origin->prepare);
    g_free(origin);
}

InputRequest ui_origin_request(const UiOrigin *origin)
{
    return (InputRequest){
        .path = origin->path,
        .contents = origin->contents,
        .clang_flags = (const char *const *)origin->clang_flags,
        .prepare = origin->prepare,
        .pipeline = origin->pipeline,
    };
}

char *ui_origin_name(const UiOrigin *origin)
{
    return g_filename_display_basename(origin->path);
}
