// The targets that are linked in: those that Objective-C runs on.
#include "core/llvm/target.h"

#include <llvm-c/Core.h>

#define REGISTER(name)                  \
    LLVMInitialize##name##TargetInfo(); \
    LLVMInitialize##name##Target();     \
    LLVMInitialize##name##TargetMC()

static gpointer register_targets(G_GNUC_UNUSED gpointer data)
{
    REGISTER(AArch64);
    REGISTER(ARM);
    REGISTER(X86);
    return NULL;
}

LlvmTarget *llvm_target_new(const char *triple)
{
    static GOnce once = G_ONCE_INIT;
    if (!*triple)
        return NULL;
    g_once(&once, register_targets, NULL);
    LLVMTargetRef target = NULL;
    if (LLVMGetTargetFromTriple(triple, &target, NULL))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

char *llvm_target_missing_layout(LLVMModuleRef module)
{
    if (*LLVMGetDataLayoutStr(module))
        return NULL;
    g_autoptr(LlvmTarget) target = llvm_target_new(LLVMGetTarget(module));
    if (!target)
        return NULL;
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(target);
    char *text = LLVMCopyStringRepOfTargetData(layout);
    char *copy = g_strdup(text);
    LLVMDisposeMessage(text);
    LLVMDisposeTargetData(layout);
    return copy;
}
