// LLVM's -passes= syntax, for the three ARC passes.
#include "core/arc/arc.h"

G_DEFINE_QUARK(arc_error, arc_error)

static const char *const pass_names[] = {
    [ARC_PASS_OPTIMIZE] = "objc-arc",
    [ARC_PASS_CONTRACT] = "objc-arc-contract",
    [ARC_PASS_EXPAND] = "objc-arc-expand",
};

static bool add_pass(ArcPipeline *pipeline, const char *name, GError **error)
{
    if (pipeline->count == ARC_MAX_PASSES) {
        g_set_error(error, ARC_ERROR, ARC_ERROR_INVALID, "more than %d passes", ARC_MAX_PASSES);
        return false;
    }
    for (ArcPass pass = 0; pass < G_N_ELEMENTS(pass_names); pass++) {
        if (g_str_equal(name, pass_names[pass])) {
            pipeline->passes[pipeline->count++] = pass;
            return true;
        }
    }
    g_set_error(error, ARC_ERROR, ARC_ERROR_INVALID,
                "unknown pass '%s': list objc-arc, objc-arc-contract and objc-arc-expand, or say none", name);
    return false;
}

bool arc_pipeline_parse(const char *text, ArcPipeline *pipeline, GError **error)
{
    ArcPipeline parsed = {.version = pipeline->version};
    if (*text == '\0')
        return add_pass(&parsed, text, error);
    if (!g_str_equal(text, "none")) {
        g_auto(GStrv) names = g_strsplit(text, ",", -1);
        for (char **name = names; *name; name++)
            if (!add_pass(&parsed, g_strstrip(*name), error))
                return false;
    }
    *pipeline = parsed;
    return true;
}

char *arc_pipeline_to_string(const ArcPipeline *pipeline)
{
    GString *text = g_string_new(pipeline->count == 0 ? "none" : "");
    for (guint i = 0; i < pipeline->count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", pass_names[pipeline->passes[i]]);
    return g_string_free(text, FALSE);
}

char *arc_pipeline_describe(const ArcPipeline *pipeline)
{
    g_autofree char *passes = arc_pipeline_to_string(pipeline);
    if (pipeline->version == ARC_DEFAULT_VERSION || pipeline->count == 0)
        return g_steal_pointer(&passes);
    return g_strdup_printf("%s of LLVM %u", passes, arc_version_number(pipeline->version));
}

bool arc_pipeline_equal(const ArcPipeline *a, const ArcPipeline *b)
{
    return a->version == b->version && a->count == b->count &&
           memcmp(a->passes, b->passes, a->count * sizeof(ArcPass)) == 0;
}
