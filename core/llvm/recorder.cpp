// Records what objc-arc receives and returns while a whole pipeline runs: clang's own, as a plug-in, or our copy of it.
// LLVM's C API has no callback between passes.
#include "core/llvm/dumps.hpp"
#include "core/llvm/snapshots.h"
#include "core/llvm/snapshots.hpp"

#include <llvm-c/Core.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/BuryPointer.h>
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

// The receiver is called once the inliner, and so objc-arc, has been through every function. The passes after that
// are skipped, since nothing reads their result.
void record_objc_arc(PassBuilder &builder, Receiver receiver)
{
    auto recording = std::make_shared<Recording>();
    recording->receiver = std::move(receiver);
    PassInstrumentationCallbacks &callbacks = *builder.getPassInstrumentationCallbacks();
    callbacks.registerShouldRunOptionalPassCallback([=](StringRef, const Any &) { return bool(recording->receiver); });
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

// Its size in 8 bytes, then the bytes.
void write_piece(StringRef bytes)
{
    uint64_t size = bytes.size();
    outs().write(reinterpret_cast<const char *>(&size), sizeof size) << bytes;
    outs().flush();
}

void write_module(const Module &module)
{
    std::string bitcode;
    raw_string_ostream stream(bitcode);
    WriteBitcodeToFile(module, stream);
    write_piece(bitcode);
}

// Writes clang's version and the two modules, or nothing if that version is not ours.
void register_plugin(PassBuilder &builder)
{
    unsigned major = 0;
    unsigned minor = 0;
    unsigned patch = 0;
    LLVMGetVersion(&major, &minor, &patch);
    if (major != LLVM_VERSION_MAJOR || minor != LLVM_VERSION_MINOR ||
        shorten_dumps(*builder.getPassInstrumentationCallbacks()))
        return;
    record_objc_arc(builder, [=](std::unique_ptr<Module> input, std::unique_ptr<Module> output) {
        write_piece((Twine(major) + "." + Twine(minor) + "." + Twine(patch)).str());
        write_module(*input);
        write_module(*output);
        // Like clang's own module, these are left for the end of the process.
        BuryPointer(std::move(input));
        BuryPointer(std::move(output));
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
