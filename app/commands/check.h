// The parts of `arcscope check`.
#pragma once

#include "app/loaded-input.h"
#include "core/arc/arc.h"
#include "core/check/check.h"
#include "core/check/cross.h"

// What there is to say about one function.
typedef struct {
    IrFunctionId function;
    CheckCross *cross; // NULL with --against
    CheckReport *safety;
} AppChecked;

// LLVM's own result for a module.
typedef struct {
    GPtrArray *definitions; // by IrFunctionId, in comparable form; NULL when every function has a failure
    GPtrArray *failures;    // by IrFunctionId: the CheckCross that says why there is no result for it, or NULL
} AppReference;

// Runs LLVM's passes on the input's functions in child processes, which leave the input as it was.
AppReference *app_reference_new(const AppLoadedInput *loaded, GError **error);
void app_reference_free(AppReference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppReference, app_reference_free)

// The function with its assumptions made, and no pass run.
IrFunction *app_check_input(const AppLoadedInput *loaded, IrFunctionId function, Journal *journal);

// `results` holds AppChecked.
char *app_check_text(const IrModule *module, const GArray *results);
char *app_check_json(const IrModule *module, const GArray *results);
