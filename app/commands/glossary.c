// `arcscope glossary`: what a reason, state or term means.
#include "app/command.h"
#include "core/base/terminal.h"
#include "core/explain/text/listing.h"

static bool write_entries(GString *out, char **names, GError **error)
{
    for (char **name = names; *name; name++) {
        const ExplainEntry *entry = explain_glossary_find(*name);
        if (!entry) {
            g_autofree char *shown = g_utf8_make_valid(*name, -1);
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        "the glossary has no entry %s; without a name, all are printed", shown);
            return false;
        }
        explain_text_entry(out, entry);
    }
    return true;
}

AppStatus app_glossary(const AppCall *call, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(call->usage);
    g_option_context_set_summary(context, call->summary);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, call->name);
    g_strv_builder_addv(builder, (const char **)call->arguments);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return APP_FAILURE;

    g_autoptr(GString) out = g_string_new(NULL);
    if (!arguments[1])
        explain_text_glossary(out);
    else if (!write_entries(out, arguments + 1, error))
        return APP_FAILURE;
    return base_print_text(out->str, error) ? APP_SUCCESS : APP_FAILURE;
}
