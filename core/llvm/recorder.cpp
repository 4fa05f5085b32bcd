// Records what objc-arc receives and returns while a whole pipeline runs: clang's own, as a plug-in, or our copy of it.
// LLVM's C API has no callback between passes.
#include "core/llvm/snapshots.h"
#include "core/llvm/snapshots.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Transforms/ObjCARC.h>

using namespace llvm;

namespace
{

// Takes each function as objc-arc received it, and as the pass returned it.
using Receiver = std::function<void(std::unique_ptr<Module> input, std::unique_ptr<Module> output)>;

struct Recording {
    std::optional<Snapshots> input;
    std::optional<Snapshots> output;
    Receiver receiver;
};

Snapshots &started(std::optional<Snapshots> &snapshots, const Module &module)
{
    return snapshots ? *snapshots : snapshots.emplace(module);
}

void record(std::optional<Snapshots> &snapshots, StringRef pass, const Any &unit)
{
    const auto *function = any_cast<const Function *>(&unit);
    if (function && pass == ObjCARCOptPass::name())
        started(snapshots, *(*function)->getParent()).add(**function);
}

struct FinishRecordingPass : PassInfoMixin<FinishRecordingPass> {
    std::shared_ptr<Recording> recording;

    PreservedAnalyses run(Module &module, ModuleAnalysisManager & /*analyses*/)
    {
        // Link-time optimization can bring a second copy of this pass.
        if (Receiver receiver = std::exchange(recording->receiver, nullptr))
            receiver(started(recording->input, module).finish(module),
                     started(recording->output, module).finish(module));
        return PreservedAnalyses::all();
    }

    static bool isRequired()
    {
        return true;
    }
};

// The receiver is called once the inliner, and so objc-arc, has been through every function.
void record_objc_arc(PassBuilder &builder, Receiver receiver)
{
    auto recording = std::make_shared<Recording>();
    recording->receiver = std::move(receiver);
    PassInstrumentationCallbacks &callbacks = *builder.getPassInstrumentationCallbacks();
    callbacks.registerBeforeNonSkippedPassCallback(
        [=](StringRef pass, const Any &unit) { record(recording->input, pass, unit); });
    callbacks.registerAfterPassCallback(
        [=](StringRef pass, const Any &unit, const PreservedAnalyses &) { record(recording->output, pass, unit); });
    callbacks.registerBeforeSkippedPassCallback([=](StringRef pass, const Any &unit) {
        record(recording->input, pass, unit);
        record(recording->output, pass, unit);
    });
    builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
        passes.addPass(FinishRecordingPass{{}, recording});
    });
}

// Its size in 8 bytes, then the bitcode.
void write_module(const Module &module)
{
    std::string bitcode;
    raw_string_ostream stream(bitcode);
    WriteBitcodeToFile(module, stream);
    uint64_t size = bitcode.size();
    outs().write(reinterpret_cast<const char *>(&size), sizeof size) << bitcode;
    outs().flush();
}

void register_plugin(PassBuilder &builder)
{
    record_objc_arc(builder, [](std::unique_ptr<Module> input, std::unique_ptr<Module> output) {
        write_module(*input);
        write_module(*output);
    });
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "arcscope", ARCSCOPE_VERSION, register_plugin};
}

LLVMModuleRef llvm_snapshots_at_o2(LLVMModuleRef module, LLVMTargetMachineRef target)
{
    std::unique_ptr<Module> source(unwrap(module));
    PassInstrumentationCallbacks callbacks;
    PassBuilder builder(reinterpret_cast<TargetMachine *>(target), PipelineTuningOptions(), std::nullopt, &callbacks);
    // The two passes that clang adds for -fobjc-arc.
    builder.registerPipelineStartEPCallback([](ModulePassManager &passes, OptimizationLevel) {
        passes.addPass(createModuleToFunctionPassAdaptor(ObjCARCExpandPass()));
    });
    builder.registerScalarOptimizerLateEPCallback(
        [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(ObjCARCOptPass()); });
    std::unique_ptr<Module> received;
    record_objc_arc(builder,
                    [&](std::unique_ptr<Module> input, std::unique_ptr<Module>) { received = std::move(input); });

    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    builder.registerLoopAnalyses(loops);
    builder.registerFunctionAnalyses(functions);
    builder.registerCGSCCAnalyses(components);
    builder.registerModuleAnalyses(modules);
    builder.crossRegisterProxies(loops, functions, components, modules);
    builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(*source, modules);
    return wrap(received.release());
}
