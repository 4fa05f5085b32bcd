// The stand-ins that a completed text has for missing functions and variables.
#include "core/input/paste/assumed.h"

#include "core/input/request.h"
#include "core/ir/module.h"

#include <llvm-c/Core.h>

enum { MAX_NAMED = 12 };

static const char *name_of(LLVMValueRef global)
{
    size_t length = 0;
    return LLVMGetValueName2(global, &length);
}

// A use list starts with the latest use.
static LLVMValueRef first_call(LLVMValueRef global)
{
    LLVMValueRef call = NULL;
    for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if ((LLVMIsACallInst(user) || LLVMIsAInvokeInst(user)) && LLVMGetCalledValue(user) == global)
            call = user;
    }
    return call;
}

static void declare_callee(LlvmModule *module, LLVMValueRef variable, LLVMValueRef call)
{
    g_autofree char *name = g_strdup(name_of(variable));
    LLVMSetValueName2(variable, "", 0);
    LLVMValueRef function = LLVMAddFunction(module, name, LLVMGetCalledFunctionType(call));
    LLVMSetFunctionCallConv(function, LLVMGetInstructionCallConv(call));
    LLVMContextRef context = LLVMGetModuleContext(module);
    // The real declaration of a message send promises nothing either.
    if (!g_str_has_prefix(name, "objc_msgSend"))
        LLVMGlobalSetMetadata(function,
                              LLVMGetMDKindIDInContext(context, IR_ASSUMED_METADATA, strlen(IR_ASSUMED_METADATA)),
                              LLVMMDNodeInContext2(context, NULL, 0));
    LLVMReplaceAllUsesWith(variable, function);
    LLVMDeleteGlobal(variable);
}

void input_declare_assumed_callees(LlvmModule *module)
{
    for (LLVMValueRef next = LLVMGetFirstGlobal(module); next;) {
        LLVMValueRef variable = next;
        next = LLVMGetNextGlobal(variable);
        LLVMValueRef call = llvm_is_assumed(variable) ? first_call(variable) : NULL;
        if (call)
            declare_callee(module, variable, call);
    }
}

static void append_assumed(GString *out, LLVMValueRef global, LLVMValueRef (*next)(LLVMValueRef), const char *format)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (; global; global = next(global)) {
        const char *name = name_of(global);
        if (llvm_is_assumed(global) && ++count <= MAX_NAMED)
            g_string_append_printf(names, "%s@%s", count > 1 ? ", " : "", *name ? name + (*name == '\1') : "(unnamed)");
    }
    if (count > MAX_NAMED)
        g_string_append_printf(names, " and %u more", count - MAX_NAMED);
    if (count > 0)
        g_string_append_printf(out, " %s: %s.", format, names->str);
}

void input_notice_assumed(LlvmModule *module, InputGaps gaps, GPtrArray *notices)
{
    g_autoptr(GString) list = g_string_new(NULL);
    append_assumed(list, LLVMGetFirstFunction(module), LLVMGetNextFunction,
                   "Undeclared functions are assumed to have no attributes, so they may release any object");
    append_assumed(list, LLVMGetFirstGlobal(module), LLVMGetNextGlobal,
                   "Undeclared variables are assumed to be external and writable");
    if (gaps.types)
        g_string_append(list, " Undefined types are assumed to be arrays of pointers.");
    if (gaps.attributes)
        g_string_append(list, " Missing attribute groups are assumed to be empty, or as a \"Function Attrs\" comment "
                              "gives them.");
    if (gaps.metadata)
        g_string_append(list, " Missing metadata is assumed not to matter, but a release that is tagged imprecise "
                              "stays so.");
    if (list->len > 0)
        input_notices_add(notices, INPUT_NOTICE_ASSUMED, "This IR is not a whole module.%s", list->str);
}
