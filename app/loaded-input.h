// The file that a command works on, loaded as its options say, with the notices printed.
#pragma once

#include "app/options.h"
#include "core/explain/module.h"
#include "core/input/load.h"

typedef enum {
    APP_LOAD_FOR_READING, // the model has its text
    APP_LOAD_FOR_WRITING, // it has none, which is quicker
    APP_LOAD_MODEL_ONLY,  // as for reading, but LLVM's functions are freed as they are read
    APP_LOAD_WITH_TEXTS,  // as for reading, and the document has its texts
    APP_LOAD_FOR_SURVEY,  // likewise, but only IR has its texts, and no notice is printed
} AppLoad;

typedef struct {
    const AppOptions *options;
    char *name;              // of the file, for messages
    InputModule *module;     // LLVM's module
    LlvmReading *reading;    // maps the values of `ir` back to LLVM's
    InputDocument *document; // its notices and source path
    IrModule *ir;
    ArcPipeline pipeline; // that of the options, with the version that suits the compiler
    IrFunctionId chosen;  // by --function, whose assumptions have been checked; or IR_NO_FUNCTION
    GArray *functions;    // IrFunctionId: the chosen one, or else all
} AppLoadedInput;

// `options` must outlive the result. Errors name the file.
AppLoadedInput *app_loaded_input_load(const AppOptions *options, const char *path, AppLoad load, GError **error);
void app_loaded_input_free(AppLoadedInput *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppLoadedInput, app_loaded_input_free)

// Optimizes the whole module with --passes. The caller owns the result.
ExplainModule *app_loaded_input_explain(const AppLoadedInput *loaded);
// Appends what there is to say about one result. Called on several threads at once.
typedef void (*AppDescribe)(GString *out, const Result *result, bool is_first, gpointer data);
typedef bool (*AppPrint)(const char *text, GError **error);
// Describes each chosen function and prints that, in order and without holding all of it.
bool app_loaded_input_describe(const AppLoadedInput *loaded, AppDescribe describe, gpointer data, AppPrint print,
                               GError **error);
// Optimizes the chosen functions in LLVM's module. `results` gets each IrFunction, by id, up to the last of them.
// Without `results`, which is quicker, they replace the functions of `ir`.
// Gives the first function whose result is found to fail the verifier, or IR_NO_FUNCTION.
IrFunctionId app_loaded_input_optimize(const AppLoadedInput *loaded, GPtrArray *results);
// The assumptions for one function, as ArcJob takes them.
const GArray *app_loaded_input_assumptions(const AppLoadedInput *loaded, IrFunctionId function);
// The instruction of a function that an option such as --select names. IR_NO_VALUE, with an error, when there is none.
IrValueId app_loaded_input_instruction(const AppLoadedInput *loaded, IrFunctionId function, const char *id,
                                       GError **error);
