// What LLVM's C API lacks for reading a module's globals.
#include "core/llvm/globals.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

using namespace llvm;

bool llvm_is_dso_local(LLVMValueRef global)
{
    return unwrap<GlobalValue>(global)->isDSOLocal();
}

bool llvm_variable_has_attribute(LLVMValueRef variable, const char *name)
{
    return unwrap<GlobalVariable>(variable)->hasAttribute(name);
}

void llvm_free_blocks(LLVMValueRef function)
{
    Function &body = *unwrap<Function>(function);
    if (any_of(body, [](const BasicBlock &block) { return block.hasAddressTaken(); }))
        return;
    for (BasicBlock &block : body)
        block.dropAllReferences();
    body.erase(body.begin(), body.end());
}
