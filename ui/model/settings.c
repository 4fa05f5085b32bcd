// What is remembered from one run to the next.
#include "ui/model/settings.h"

#include "core/base/process.h"

enum { MAX_RECENT = 6 };

// The compiled schema lies beside the program, so it is found in the build folder and under any prefix alike.
GSettings *ui_settings_new(void)
{
    g_autofree char *folder = base_sibling_program(".");
    g_autoptr(GError) error = NULL;
    g_autoptr(GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
    g_assert_no_error(error);
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, UI_APPLICATION_ID, FALSE);
    return g_settings_new_full(schema, NULL, NULL);
}

void ui_settings_add_recent(GSettings *settings, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *examples = base_sibling_program("examples/");
    if (g_str_has_prefix(absolute, examples))
        return;
    g_autoptr(GVariant) old = g_settings_get_value(settings, "recent-files");
    g_autofree const char **others = g_variant_get_bytestring_array(old, NULL);
    const char *paths[MAX_RECENT] = {absolute};
    guint count = 1;
    for (const char **other = others; *other && count < MAX_RECENT; other++) {
        if (!g_str_equal(*other, absolute))
            paths[count++] = *other;
    }
    g_settings_set_value(settings, "recent-files", g_variant_new_bytestring_array(paths, count));
}

char *ui_settings_dup_clang(void)
{
    if (g_getenv("ARCSCOPE_CLANG"))
        return g_strdup(g_getenv("ARCSCOPE_CLANG"));
    g_autoptr(GSettings) settings = ui_settings_new();
    return g_settings_get_string(settings, "clang");
}
