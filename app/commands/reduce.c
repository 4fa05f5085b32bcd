// `arcscope reduce`: shrinks a function to a test of what happens to one of its calls.
#include "core/reduce/reduce.h"
#include "app/guard.h"
#include "app/loaded-input.h"
#include "core/base/output.h"
#include "core/base/terminal.h"
#include "core/explain/text/pretty-print.h"
#include "core/input/overwrite.h"

static bool refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
    return false;
}

static bool check_options(const AppOptions *options, const char *select, GError **error)
{
    if (!options->function || !select)
        return refuse(error, "--function and --select say which call to keep");
    if (options->assumptions->len > 0)
        return refuse(error,
                      "a test has no assumptions; write them into the IR with `arcscope opt --passes none --assume`");
    if (options->against)
        return refuse(error,
                      "--against has a result for the whole function only; give the optimizer itself with --opt");
    return options->pipeline.count > 0 || refuse(error, "with no passes there is nothing to test");
}

static bool make_test(const AppLoadedInput *loaded, IrValueId instruction, ReduceTest *test, GError **error)
{
    g_autoptr(ExplainModule) module = explain_module_new_uncounted(loaded->document, loaded->pipeline);
    g_autoptr(Result) result = explain_result_new(module, loaded->chosen, NULL);
    InputRequest request = app_options_request(loaded->options, loaded->options->files[0]);
    ReduceProperty property;
    if (!reduce_property_init(&property, result, instruction, &request)) {
        g_autofree char *mention = explain_mention(result->module, result->input, instruction);
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s is not an ARC call and has no safety finding; `arcscope explain` lists the calls", mention);
        return false;
    }
    app_guard_watch("reducing it");
    bool reduced = reduce(loaded->module->llvm, loaded->reading->functions->pdata[loaded->chosen], instruction,
                          &property, test, error);
    app_guard_watch(NULL);
    return reduced;
}

AppStatus app_reduce(const AppCall *call, GError **error)
{
    g_autofree char *select = NULL;
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"select", 0, 0, G_OPTION_ARG_FILENAME, &select, "The call whose fate and reason to keep", "ID"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "Write here instead of to standard output", "OUT.ll"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error) || !check_options(&options, select, error) ||
        !input_check_output(path, INPUT_KIND_TEST, (const char *const *)options.files, error))
        return APP_FAILURE;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_FOR_READING, error);
    IrValueId instruction = loaded ? app_loaded_input_instruction(loaded, loaded->chosen, select, error) : IR_NO_VALUE;
    if (instruction == IR_NO_VALUE)
        return APP_FAILURE;
    ReduceTest test;
    if (!make_test(loaded, instruction, &test, error)) {
        g_prefix_error(error, "%s: ", loaded->name);
        return APP_FAILURE;
    }
    g_autofree char *text = test.text;
    if (!(base_is_standard_output(path) ? base_print_text(text, error)
                                        : base_write_file(path, text, strlen(text), error)))
        return APP_FAILURE;
    g_printerr("Reduced %u instructions to %u.%s\n", ir_module_function(loaded->ir, loaded->chosen)->info.n_loaded,
               test.size, test.cut_short ? " The search stopped at its bound, so a smaller test may exist." : "");
    return APP_SUCCESS;
}
