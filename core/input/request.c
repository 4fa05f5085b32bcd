// What to load, what a load has to say about it, and how it fails.
#include "core/input/request.h"

#include "core/input/overwrite.h"

G_DEFINE_QUARK(input - error, input_error)

static void free_notice(gpointer data)
{
    InputNotice *notice = data;
    g_free(notice->message);
    g_free(notice->pipeline);
    g_free(notice);
}

GPtrArray *input_notices_new(void)
{
    return g_ptr_array_new_with_free_func(free_notice);
}

InputNotice *input_notices_add(GPtrArray *notices, InputNoticeKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    InputNotice *notice = g_new(InputNotice, 1);
    *notice = (InputNotice){.kind = kind, .message = g_utf8_make_valid(message, -1)};
    g_ptr_array_add(notices, notice);
    return notice;
}

char *input_request_name(const InputRequest *request)
{
    return g_str_equal(request->path, "-") ? g_strdup("<stdin>") : g_utf8_make_valid(request->path, -1);
}

bool input_is_source(const char *path)
{
    return g_regex_match_simple("\\.(m|mm|mi|mii)\\z", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool input_request_is_source(const InputRequest *request)
{
    if (request->contents)
        return false;
    bool named = false;
    for (const char *const *flag = request->clang_flags; flag && *flag; flag++) {
        named |= g_str_has_prefix(*flag, "-xobjective-c") || g_str_has_prefix(*flag, "-ObjC") ||
                 (g_str_equal(*flag, "-x") && flag[1] && g_str_has_prefix(flag[1], "objective-c"));
    }
    return input_is_source(request->path) || (named && input_kind_of_path(request->path) != INPUT_KIND_IR);
}

bool input_request_prepares(const InputRequest *request)
{
    return request->prepare && *request->prepare;
}

static void add_option(GStrvBuilder *arguments, const char *name, const char *value)
{
    g_autofree char *option = value && *value ? g_strdup_printf("--%s=%s", name, value) : NULL;
    g_strv_builder_add_many(arguments, option, NULL);
}

void input_request_add_options(const InputRequest *request, GStrvBuilder *arguments)
{
    g_autofree char *passes = arc_pipeline_to_string(&request->pipeline);
    g_autofree char *version = g_strdup_printf("%u", arc_version_number(request->pipeline.version));
    add_option(arguments, "passes", passes);
    if (request->version_chosen || request->pipeline.version != ARC_DEFAULT_VERSION)
        add_option(arguments, "llvm", version);
    add_option(arguments, "prepare", request->prepare);
    add_option(arguments, "clang", request->clang);
    add_option(arguments, "database", request->database);
    add_option(arguments, "against", request->against);
    add_option(arguments, "opt", request->opt);
    g_strv_builder_add(arguments, "--");
    if (request->clang_flags)
        g_strv_builder_addv(arguments, (const char **)request->clang_flags);
}

bool input_error_place(const GError *error, const InputRequest *request, guint *line, guint *column)
{
    g_autofree char *name = input_request_name(request);
    g_autofree char *literal = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("^%s:(\\d+):(\\d+): (?!warning:|note:)", literal);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!regex || !g_regex_match(regex, error->message, 0, &match))
        return false;
    g_autofree char *line_text = g_match_info_fetch(match, 1);
    g_autofree char *column_text = g_match_info_fetch(match, 2);
    *line = g_ascii_strtoull(line_text, NULL, 10);
    *column = g_ascii_strtoull(column_text, NULL, 10);
    return true;
}
