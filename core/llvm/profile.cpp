// How often each block ran, by a function's profile data.
#include "core/llvm/profile.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

bool llvm_has_profile(LLVMValueRef function)
{
    return unwrap<Function>(function)->hasProfileData();
}

void llvm_block_counts(LLVMValueRef function, uint64_t *counts)
{
    Function &body = *unwrap<Function>(function);
    DominatorTree dominators(body);
    LoopInfo loops(dominators);
    BranchProbabilityInfo probabilities(body, loops);
    BlockFrequencyInfo frequencies(body, probabilities, loops);
    for (const BasicBlock &block : body)
        *counts++ = frequencies.getBlockProfileCount(&block).value_or(0);
}
