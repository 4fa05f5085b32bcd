// The options of every command that reads a FILE.
#include "app/options.h"

#include <stdio.h>

// GLib's own printer would turn the help's ellipsis into a question mark, since the locale is left as C.
static void print_as_it_is(const char *text)
{
    fputs(text, stdout);
}

static bool refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
    return false;
}

static bool blame(const char *option, const GError *cause, GError **error)
{
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s", option, cause->message);
    return false;
}

static bool read_values(AppOptions *options, const char *passes, const char *version, GStrv assumptions, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (passes && !arc_pipeline_parse(passes, &options->pipeline, &cause))
        return blame("--passes", cause, error);
    if (version && !arc_version_parse(version, &options->pipeline.version, &cause))
        return blame("--llvm", cause, error);
    options->version_chosen = version != NULL;
    if (options->against && options->opt)
        return refuse(error, "--against and --opt each give another optimizer's result; choose one");
    if (assumptions && !options->function)
        return refuse(error, "--assume needs --function, because an ID is a position in one function");
    for (char **text = assumptions; text && *text; text++) {
        ArcAssumption assumption;
        if (!arc_assumption_parse(*text, &assumption, &cause))
            return blame("--assume", cause, error);
        g_array_append_val(options->assumptions, assumption);
    }
    return true;
}

static bool check_files(const AppOptions *options, AppFiles files, GError **error)
{
    guint count = g_strv_length(options->files);
    if (count == 0 && files != APP_OPTIONAL_FILE)
        return refuse(error, "no FILE was given");
    return count <= 1 || files == APP_MANY_FILES || refuse(error, "only one FILE can be given");
}

// The words before `--`, after the program's name. Those after it are clang's.
static GStrv split_words(AppOptions *options, const AppCall *call)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *program = g_strjoin(" ", "arcscope", call->name, NULL);
    g_strv_builder_add(words, program);
    char **word = call->arguments;
    for (; *word && !g_str_equal(*word, "--"); word++) {
        // LLVM's opt is usually given -passes=, with one dash.
        g_autofree char *spelled = g_strconcat(g_str_has_prefix(*word, "-passes=") ? "-" : "", *word, NULL);
        g_strv_builder_add(words, spelled);
    }
    options->clang_flags = g_strdupv(*word ? word + 1 : word);
    return g_strv_builder_end(words);
}

bool app_options_parse(AppOptions *options, const AppCall *call, AppFiles files, const GOptionEntry *entries,
                       GError **error)
{
    *options = (AppOptions){
        .pipeline = ARC_DEFAULT_PIPELINE,
        .assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption)),
    };
    g_autofree char *passes = NULL;
    g_autofree char *version = NULL;
    g_auto(GStrv) assumptions = NULL;
    const GOptionEntry shared[] = {
        {"function", 'f', 0, G_OPTION_ARG_FILENAME, &options->function,
         "Only this function, by its IR name or its displayed name", "F"},
        {"passes", 0, 0, G_OPTION_ARG_FILENAME, &passes,
         "objc-arc (the default), objc-arc-contract, objc-arc-expand; or none", "LIST"},
        {"llvm", 0, 0, G_OPTION_ARG_FILENAME, &version, "Follow the rules of this LLVM, from 14 to 22", "N"},
        {"against", 0, 0, G_OPTION_ARG_FILENAME, &options->against, "Take another optimizer's result from this file",
         "OTHER"},
        {"opt", 0, 0, G_OPTION_ARG_FILENAME, &options->opt, "Take it from this program, which works like LLVM's opt",
         "PROGRAM"},
        {"clang", 0, 0, G_OPTION_ARG_FILENAME, &options->clang, "Compile Objective-C with this clang", "PROGRAM"},
        {"database", 'p', 0, G_OPTION_ARG_FILENAME, &options->database,
         "Take its flags from this compile_commands.json", "JSON"},
        {"prepare", 0, 0, G_OPTION_ARG_FILENAME, &options->prepare, "Run this LLVM pipeline first", "PIPELINE"},
        {"assume", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assumptions,
         "With --function: readonly, imprecise, precise or drop, of an instruction", "KIND:ID"},
        {"ir-names", 0, 0, G_OPTION_ARG_NONE, &options->ir_names,
         "Name values and blocks as the IR does, even where there is debug info", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->files, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *usage = g_strconcat(call->usage, " [-- CLANG_FLAGS]", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, call->summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_main_entries(context, shared, NULL);
    g_auto(GStrv) words = split_words(options, call);
    GPrintFunc printer = g_set_print_handler(print_as_it_is);
    bool parsed = g_option_context_parse_strv(context, &words, error);
    g_set_print_handler(printer);
    if (!parsed)
        return false;
    if (!options->files)
        options->files = g_new0(char *, 1);
    return check_files(options, files, error) && read_values(options, passes, version, assumptions, error);
}

void app_options_clear(AppOptions *options)
{
    g_strfreev(options->files);
    g_free(options->function);
    g_free(options->prepare);
    g_free(options->clang);
    g_free(options->against);
    g_free(options->opt);
    g_free(options->database);
    g_clear_pointer(&options->assumptions, g_array_unref);
    g_strfreev(options->clang_flags);
}

InputRequest app_options_request(const AppOptions *options, const char *path)
{
    return (InputRequest){
        .path = path,
        .clang_flags = (const char *const *)options->clang_flags,
        .prepare = options->prepare,
        .pipeline = options->pipeline,
        .version_chosen = options->version_chosen,
        .clang = options->clang,
        .against = options->against,
        .opt = options->opt,
        .database = options->database,
        .cache = options->cache,
    };
}
