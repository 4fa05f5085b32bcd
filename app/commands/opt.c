// `arcscope opt`: writes the optimized IR, as LLVM's opt would.
#include "app/guard.h"
#include "app/loaded-input.h"
#include "core/base/output.h"
#include "core/base/terminal.h"
#include "core/explain/text/pretty-print.h"
#include "core/input/overwrite.h"

#include <errno.h>

static bool wants_bitcode(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    return extension && g_ascii_strcasecmp(extension, ".bc") == 0;
}

typedef struct {
    LlvmModule *module;
    const char *path;
} Output;

static int print_draft(const char *draft, gpointer data)
{
    const Output *output = data;
    g_autofree char *name = g_utf8_make_valid(output->path, -1);
    app_guard_draft(draft, name);
    int code = llvm_module_print_to_file(output->module, draft) ? 0 : errno;
    app_guard_draft(NULL, NULL);
    return code;
}

static bool write_module(LlvmModule *module, const char *path, bool as_bitcode, GError **error)
{
    if (!as_bitcode && base_can_fill(path))
        return base_fill_file(path, print_draft, &(Output){module, path}, error);
    g_autoptr(GBytes) bytes = as_bitcode ? llvm_module_bitcode(module) : llvm_module_print(module);
    if (base_is_standard_output(path))
        return base_print_text(g_bytes_get_data(bytes, NULL), error);
    return base_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

AppStatus app_opt(const AppCall *call, GError **error)
{
    gboolean as_text = FALSE;
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"text", 'S', 0, G_OPTION_ARG_NONE, &as_text, "Write text, even to a .bc file", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "Write here instead of to standard output", "OUT"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error) ||
        !input_check_output(path, INPUT_KIND_IR, (const char *const *)options.files, error))
        return APP_FAILURE;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_FOR_WRITING, error);
    if (!loaded)
        return APP_FAILURE;
    IrFunctionId broken = app_loaded_input_optimize(loaded, NULL);
    if (broken != IR_NO_FUNCTION) {
        g_autofree char *name = explain_function_name(loaded->ir, broken);
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: optimizing %s would give IR that fails LLVM's verifier, so nothing was written", loaded->name,
                    name);
        return APP_FAILURE;
    }
    app_guard_watch("writing the result");
    bool written = write_module(loaded->module->llvm, path, !as_text && wants_bitcode(path), error);
    app_guard_watch(NULL);
    if (!written)
        return APP_FAILURE;
    app_finish_early();
    return APP_SUCCESS;
}
