// Calls of the runtime by its plain names, such as @objc_retain, which LLVM's passes no longer know.
#include "core/input/upgrade/plain-names.h"

#include "core/input/request.h"
#include "core/ir/runtime.h"

#include <llvm-c/Core.h>

// Today's clang also calls these by their plain names, so alone they are no sign of an older convention.
static bool is_plain_today(IrRuntime runtime)
{
    return runtime == IR_RUNTIME_SYNC_ENTER || runtime == IR_RUNTIME_SYNC_EXIT;
}

static char *plain_name(IrRuntime runtime)
{
    const char *name = ir_runtime_name(runtime);
    if (g_str_has_prefix(name, "clang.") || g_str_has_prefix(name, "arc."))
        return g_strconcat(*name == 'a' ? "llvm." : "", name, NULL);
    return g_strdelimit(g_strconcat("objc_", name, NULL), ".", '_');
}

// An intrinsic can only be called directly and with its own type, or be named in an attached-call bundle.
static bool can_take_intrinsic(LLVMUseRef use, LLVMTypeRef type, IrRuntime runtime)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsACallInst(user) && !LLVMIsAInvokeInst(user))
        return false;
    unsigned last = LLVMGetNumOperands(user) - 1;
    if (LLVMGetOperandUse(user, last) == use)
        return LLVMIsACallInst(user) && LLVMGetCalledFunctionType(user) == type;
    for (unsigned i = LLVMGetNumArgOperands(user); i < last; i++) {
        if (LLVMGetOperandUse(user, i) == use)
            return runtime == IR_RUNTIME_RETAIN_RV || runtime == IR_RUNTIME_UNSAFE_CLAIM_RV ||
                   runtime == IR_RUNTIME_CLAIM_RV;
    }
    return false;
}

static void redirect(LLVMUseRef use, LLVMValueRef intrinsic)
{
    LLVMValueRef user = LLVMGetUser(use);
    unsigned index = LLVMGetNumOperands(user) - 1;
    while (LLVMGetOperandUse(user, index) != use)
        index--;
    LLVMSetOperand(user, index, intrinsic);
}

// Gives the number of uses that it changed.
static guint adopt(LlvmModule *module, IrRuntime runtime, const char *name)
{
    LLVMValueRef plain = LLVMGetNamedFunction(module, name);
    g_autofree char *full_name = g_strconcat(IR_RUNTIME_PREFIX, ir_runtime_name(runtime), NULL);
    unsigned id = plain && LLVMIsDeclaration(plain) ? LLVMLookupIntrinsicID(full_name, strlen(full_name)) : 0;
    if (id == 0)
        return 0;
    LLVMTypeRef type = LLVMIntrinsicGetType(LLVMGetModuleContext(module), id, NULL, 0);
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    for (LLVMUseRef use = LLVMGetFirstUse(plain); use; use = LLVMGetNextUse(use)) {
        if (can_take_intrinsic(use, type, runtime))
            g_ptr_array_add(uses, use);
    }
    if (uses->len == 0)
        return 0;
    LLVMValueRef intrinsic = LLVMGetIntrinsicDeclaration(module, id, NULL, 0);
    for (guint i = uses->len; i-- > 0;)
        redirect(uses->pdata[i], intrinsic);
    if (!LLVMGetFirstUse(plain))
        LLVMDeleteFunction(plain);
    return uses->len;
}

bool input_adopt_plain_names(LlvmModule *module, GPtrArray *notices)
{
    guint calls = 0;
    g_autofree char *example = NULL;
    // The order of the runtimes puts those that are plain today after the rest.
    for (IrRuntime runtime = IR_RUNTIME_NONE + 1; runtime != IR_RUNTIME_COUNT; runtime++) {
        g_autofree char *name = plain_name(runtime);
        if (calls > 0 || !is_plain_today(runtime))
            calls += adopt(module, runtime, name);
        if (calls > 0 && !example)
            example = g_steal_pointer(&name);
    }
    if (calls > 0)
        input_notices_add(notices, INPUT_NOTICE_PLAIN_NAMES,
                          "Plain runtime names such as @%s became llvm.objc.* intrinsics in %u call%s. LLVM's own pass "
                          "would ignore them as written.",
                          example, calls, calls == 1 ? "" : "s");
    return calls > 0;
}
