// Clang reads a temporary copy under the file's own name, so includes, flags and messages are as for the file.
#include "core/input/source/edited.h"

#include "core/base/output.h"

#include <glib/gstdio.h>

InputEdited *input_edited_new(const InputRequest *request, GBytes *source, GError **error)
{
    g_autoptr(InputEdited) edited = g_new0(InputEdited, 1);
    edited->request = *request;
    if (!source)
        return g_steal_pointer(&edited);
    edited->drafts = base_drafts_new();
    edited->copy =
        base_write_temporary(edited->drafts, g_bytes_get_data(source, NULL), g_bytes_get_size(source), error);
    if (!edited->copy)
        return NULL;
    // Clang may run in the folder of the build.
    g_autofree char *path = g_canonicalize_filename(request->path, NULL);
    g_autofree char *mapping = g_strconcat(path, ";", edited->copy, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (request->clang_flags)
        g_strv_builder_addv(builder, (const char **)request->clang_flags);
    g_strv_builder_add_many(builder, "-Xclang", "-remap-file", "-Xclang", mapping, NULL);
    edited->flags = g_strv_builder_end(builder);
    edited->request.clang_flags = (const char *const *)edited->flags;
    return g_steal_pointer(&edited);
}

void input_edited_free(InputEdited *edited)
{
    if (edited->copy)
        g_unlink(edited->copy);
    g_free(edited->copy);
    g_clear_pointer(&edited->drafts, base_drafts_free);
    g_strfreev(edited->flags);
    g_free(edited);
}
