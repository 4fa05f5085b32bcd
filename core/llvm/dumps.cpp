// LLVM writes a dump one word at a time. It also numbers the whole function again for each block of each loop that it
// dumps, which takes quadratic time. Here the words are buffered, and a loop pass only has its name printed.
#include "core/llvm/dumps.hpp"

#include <llvm/IR/Analysis.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/PrintPasses.h>
#include <llvm/Pass.h>

using namespace llvm;

namespace
{

constexpr size_t BUFFER_BYTES = 1 << 16;

cl::opt<bool> wanted("arcscope-dumps", cl::Hidden);

// It runs two function passes, of which LCSSA is the second, and then the loop passes on each loop.
constexpr StringLiteral ADAPTOR = "FunctionToLoopPassAdaptor";

// The function that the adaptor is at work on, if it is one that is dumped.
const Function *adapted = nullptr;

void set_dumping(bool dumps)
{
    static_cast<cl::opt<bool> *>(cl::getRegisteredOptions()["print-before-all"])->setValue(dumps);
}

void before_pass(StringRef pass, const Any &unit)
{
    if (pass == ADAPTOR && isFunctionInPrintList(any_cast<const Function *>(unit)->getName()))
        adapted = any_cast<const Function *>(unit);
}

void after_pass(StringRef pass, const PreservedAnalyses &preserved)
{
    if (!adapted)
        return;
    if (pass == ADAPTOR) {
        adapted = nullptr;
        set_dumping(true);
    } else if (pass == "LCSSAPass") {
        errs() << "; *** IR Dump After " << pass << " on " << adapted->getName() << " ***\n" << *adapted;
        set_dumping(false);
    } else if (!shouldPrintBeforeAll() && !preserved.areAllPreserved()) {
        errs() << "; *** IR Dump After " << pass << " on loop in function " << adapted->getName() << " ***\n; Loop:\n";
    }
}

// The code generator has no callbacks, so its passes are listed for -print-before. Its loop passes leave calls alone.
struct PassLister final : PassRegistrationListener {
    void passEnumerate(const PassInfo *pass) override
    {
        if (!is_contained({"loop-reduce", "canon-freeze", "loop-term-fold"}, pass->getPassArgument()))
            cl::getRegisteredOptions()["print-before"]->addOccurrence(0, "print-before", pass->getPassArgument());
    }

    void passRegistered(const PassInfo *pass) override
    {
        passEnumerate(pass);
    }
};

void prepare_code_generator(void * /*unused*/)
{
    static PassLister lister;
    set_dumping(false);
    lister.enumeratePasses();
    PassRegistry::getPassRegistry()->addRegistrationListener(&lister);
}

} // namespace

bool shorten_dumps(PassInstrumentationCallbacks &callbacks)
{
    if (!wanted)
        return false;
    errs().SetBufferSize(BUFFER_BYTES);
    // Clang destroys the callbacks between the optimizer and the code generator.
    std::shared_ptr<void> optimizing(nullptr, prepare_code_generator);
    callbacks.registerBeforeNonSkippedPassCallback(
        [optimizing](StringRef pass, const Any &unit) { before_pass(pass, unit); });
    callbacks.registerAfterPassCallback(
        [](StringRef pass, const Any &, const PreservedAnalyses &preserved) { after_pass(pass, preserved); });
    callbacks.registerAfterPassInvalidatedCallback(after_pass);
    return true;
}
