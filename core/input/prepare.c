// Running LLVM's passes on the input first, and noticing when that is needed.
#include "core/input/prepare.h"

#include "core/input/request.h"
#include "core/ir/runtime.h"
#include "core/llvm/snapshots.h"
#include "core/llvm/target.h"

#include <llvm-c/Core.h>

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static bool is_optnone(LLVMValueRef function)
{
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind("optnone"));
}

// `noinline` comes with it, whether or not the source asked for that.
static void remove_optnone(LlvmModule *module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        if (!is_optnone(function))
            continue;
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind("optnone"));
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind("noinline"));
    }
}

bool input_prepare(LlvmModule **module, const char *pipeline, GError **error)
{
    bool alone = g_str_equal(pipeline, INPUT_CLANG_PIPELINE);
    if (!alone && !g_str_has_prefix(pipeline, INPUT_CLANG_PIPELINE ","))
        return llvm_module_run_passes(*module, pipeline, error);
    remove_optnone(*module);
    g_autoptr(LlvmTarget) target = llvm_target_new(LLVMGetTarget(*module));
    *module = llvm_snapshots_at_o2(*module, target);
    return alone || llvm_module_run_passes(*module, pipeline + strlen(INPUT_CLANG_PIPELINE ","), error);
}

static bool is_stored_in_alloca(LLVMValueRef value, LLVMValueRef user)
{
    return LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) == value && LLVMIsAAllocaInst(LLVMGetOperand(user, 1));
}

static bool calls(LLVMValueRef value, const char *name)
{
    size_t length = 0;
    return LLVMIsACallInst(value) && g_str_equal(LLVMGetValueName2(LLVMGetCalledValue(value), &length), name);
}

static LLVMValueRef only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

// A front end puts each parameter in an alloca, retained or not, and does nothing else with it.
static bool is_spilled(LLVMValueRef parameter)
{
    LLVMValueRef user = only_user(parameter);
    if (!user)
        return false;
    if (calls(user, IR_RUNTIME_PREFIX "retain"))
        return only_user(user) && is_stored_in_alloca(user, only_user(user));
    if (calls(user, IR_RUNTIME_PREFIX "storeStrong"))
        return LLVMIsAAllocaInst(LLVMGetOperand(user, 0));
    return is_stored_in_alloca(parameter, user);
}

typedef enum { NO_SIGN, IN_REGISTERS, IN_ALLOCAS } Habit;

static Habit find_habit(LLVMValueRef function)
{
    Habit habit = NO_SIGN;
    for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter; parameter = LLVMGetNextParam(parameter)) {
        if (is_spilled(parameter))
            return IN_ALLOCAS;
        if (LLVMGetFirstUse(parameter))
            habit = IN_REGISTERS;
    }
    return habit;
}

void input_notice_unoptimized(LlvmModule *module, GPtrArray *notices)
{
    guint defined = 0;
    guint optnone = 0;
    guint habits[IN_ALLOCAS + 1] = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        defined++;
        optnone += is_optnone(function);
        habits[find_habit(function)]++;
    }
    const char *message = NULL;
    if (optnone * 2 >= defined && optnone > 0)
        message = "This IR looks unoptimized: its functions are marked optnone, so LLVM's passes skip them. Clang also "
                  "emits different ARC calls at -O0, so the source file gives a truer picture.";
    else if (habits[IN_ALLOCAS] > 3 * habits[IN_REGISTERS])
        message = "This IR looks unoptimized: its values live in allocas, where the ARC optimizer cannot follow them.";
    if (message)
        input_notices_add(notices, INPUT_NOTICE_UNOPTIMIZED, "%s", message)->pipeline = g_strdup(INPUT_CLANG_PIPELINE);
}
