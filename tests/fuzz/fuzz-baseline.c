// Any bytes as a baseline: it is refused with a message, or all its calls are gone from a project that has none.
#include "core/project/baseline.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) json = fuzz_bytes(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(ProjectBaseline) baseline = project_baseline_parse(json, "old.json", &error);
    if (!baseline) {
        g_assert_true(g_str_has_prefix(error->message, "old.json: "));
        return 0;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(ProjectHotspots) empty = project_hotspots_new(files);
    g_autoptr(ProjectChanges) changes = project_compare(baseline, empty);
    g_assert_cmpuint(changes->added->len, ==, 0);
    for (guint i = 0; i < changes->removed->len; i++) {
        const ProjectChange *change = changes->removed->pdata[i];
        g_assert_true(change->after == 0 && change->labels->len == change->before);
        g_assert_true(g_utf8_validate(change->path, -1, NULL) && g_utf8_validate(change->function, -1, NULL));
        for (guint k = 0; k < change->labels->len; k++)
            g_assert_true(g_utf8_validate(change->labels->pdata[k], -1, NULL));
    }
    return 0;
}
