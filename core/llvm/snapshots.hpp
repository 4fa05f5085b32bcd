// A module in which each function stands as it did when a function pass reached it. A pipeline reaches functions one
// at a time, so the module that it works on never looks like this. LLVM's C API cannot clone a function.
#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <memory>
#include <string>
#include <vector>

class Snapshots final : llvm::ValueMaterializer, llvm::ValueMapTypeRemapper
{
  public:
    // Starts as a copy of `source`, which add() then takes its functions from.
    explicit Snapshots(const llvm::Module &source);
    ~Snapshots() override;

    // Takes functions from another copy of the source, in the same context, such as a later dump of it.
    void change_source(const llvm::Module &source);
    // Replaces the function of that name, in time proportional to its size.
    void add(const llvm::Function &function);
    // Functions that `last` no longer has, because they were inlined everywhere, go after the rest. Those that were
    // deleted before the pass reached them lose their bodies.
    std::unique_ptr<llvm::Module> finish(const llvm::Module &last);

  private:
    // What was known of a callee when the pass saw a call of it.
    struct CallFacts {
        llvm::WeakVH call;
        llvm::AttributeList callee;
        llvm::MemoryEffects memory;
    };

    llvm::Value *materialize(llvm::Value *value) override;
    llvm::Type *remapType(llvm::Type *type) override;
    llvm::GlobalValue *declare(const llvm::GlobalValue &global);

    std::unique_ptr<llvm::Module> module;
    llvm::DenseMap<const llvm::Metadata *, llvm::TrackingMDRef> metadata;
    llvm::DenseMap<const llvm::GlobalValue *, llvm::GlobalValue *> unnamed;
    std::vector<const llvm::GlobalVariable *> uninitialized;
    std::vector<CallFacts> calls;
    llvm::StringSet<> added;
    bool same_types = true;
};
