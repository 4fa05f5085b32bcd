// A module in which each function stands as it did when a function pass reached it.
#include "core/llvm/snapshots.hpp"
#include "core/llvm/snapshots.h"

#include <llvm-c/Core.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

void llvm_delete_body(LLVMValueRef function)
{
    unwrap<Function>(function)->deleteBody();
    unwrap<Function>(function)->setComdat(nullptr);
}

Snapshots::Snapshots(const Module &source)
{
    ValueToValueMapTy map;
    module = CloneModule(source, map);
    metadata = std::move(map.MD());
    for (const GlobalValue &global : source.global_values())
        if (!global.hasName())
            unnamed[&global] = cast<GlobalValue>(map[&global]);
}

Snapshots::~Snapshots() = default;

// Passes add unnamed globals only at the end, so those are matched by position.
void Snapshots::change_source(const Module &source)
{
    same_types = false;
    unnamed.clear();
    auto has_no_name = [](const GlobalValue &global) { return !global.hasName(); };
    for (auto [theirs, ours] :
         zip(make_filter_range(source.globals(), has_no_name), make_filter_range(module->globals(), has_no_name)))
        unnamed[&theirs] = &ours;
    metadata.clear();
    for (auto [theirs, ours] : zip(source.debug_compile_units(), module->debug_compile_units()))
        metadata[theirs].reset(ours);
}

GlobalValue *Snapshots::declare(const GlobalValue &global)
{
    Type *type = remapType(global.getValueType());
    if (const auto *variable = dyn_cast<GlobalVariable>(&global)) {
        auto *copy =
            new GlobalVariable(*module, type, variable->isConstant(), global.getLinkage(), nullptr, global.getName(),
                               nullptr, global.getThreadLocalMode(), global.getAddressSpace());
        copy->copyAttributesFrom(variable);
        if (variable->hasInitializer())
            uninitialized.push_back(variable);
        return copy;
    }
    Function *copy = Function::Create(cast<FunctionType>(type), GlobalValue::ExternalLinkage, global.getAddressSpace(),
                                      global.getName(), module.get());
    if (const auto *function = dyn_cast<Function>(&global))
        copy->setAttributes(function->getAttributes());
    return copy;
}

Value *Snapshots::materialize(Value *value)
{
    const auto *global = dyn_cast<GlobalValue>(value);
    if (!global)
        return nullptr;
    GlobalValue *copy = global->hasName() ? module->getNamedValue(global->getName()) : unnamed.lookup(global);
    if (!copy)
        copy = declare(*global);
    if (!global->hasName())
        unnamed[global] = copy;
    return copy;
}

// A context gives a struct type that it reads a second time a new name: the first one's, with a number after it.
Type *Snapshots::remapType(Type *type)
{
    if (same_types || type->getNumContainedTypes() == 0)
        return type;
    SmallVector<Type *> parts(map_range(type->subtypes(), [this](Type *part) { return remapType(part); }));
    if (const auto *array = dyn_cast<ArrayType>(type))
        return ArrayType::get(parts[0], array->getNumElements());
    if (const auto *function = dyn_cast<FunctionType>(type))
        return FunctionType::get(parts[0], ArrayRef(parts).drop_front(), function->isVarArg());
    const auto *record = dyn_cast<StructType>(type);
    if (!record)
        return type;
    if (record->isLiteral())
        return StructType::get(type->getContext(), parts, record->isPacked());
    StructType *first = StructType::getTypeByName(type->getContext(), record->getName().rsplit('.').first);
    return first && first->elements() == ArrayRef(parts) && first->isPacked() == record->isPacked() ? first : type;
}

void Snapshots::add(const Function &function)
{
    auto *copy = cast<Function>(materialize(const_cast<Function *>(&function)));
    // Argument promotion gives a function another type, before any of its callers is reached.
    if (copy->getFunctionType() != remapType(function.getFunctionType())) {
        Function *outdated = copy;
        copy = cast<Function>(declare(function));
        copy->takeName(outdated);
        module->getFunctionList().splice(outdated->getIterator(), module->getFunctionList(), copy);
        outdated->replaceAllUsesWith(copy);
        outdated->eraseFromParent();
    }
    added.insert(function.getName());
    copy->deleteBody();
    copy->setLinkage(function.getLinkage());

    // A map that outlived this call would follow the source's values through later replacements.
    ValueToValueMapTy map;
    map.MD() = std::move(metadata);
    map[&function] = copy;
    for (Argument &ours : copy->args())
        ours.setName("");
    for (auto [theirs, ours] : zip(function.args(), copy->args())) {
        ours.setName(theirs.getName());
        map[&theirs] = &ours;
    }
    SmallVector<ReturnInst *> returns;
    CloneFunctionInto(copy, &function, map, CloneFunctionChangeType::ClonedModule, returns, "", nullptr, this, this);
    while (!uninitialized.empty()) {
        const GlobalVariable *variable = uninitialized.back();
        uninitialized.pop_back();
        cast<GlobalVariable>(map[variable])
            ->setInitializer(MapValue(variable->getInitializer(), map, RF_None, this, this));
    }
    metadata = std::move(map.MD());

    for (const Instruction &instruction : instructions(function)) {
        const auto *call = dyn_cast<CallBase>(&instruction);
        const Function *callee = call ? call->getCalledFunction() : nullptr;
        if (callee && !callee->isIntrinsic())
            calls.push_back({WeakVH(map[call]), callee->getAttributes(), call->getMemoryEffects()});
    }
}

// A callee's definition stands as it was before its own attributes were inferred. Those that the ARC optimizer reads
// are therefore stated on each call that could rely on them.
static void state_callee_attributes(CallBase &call, const AttributeList &known, MemoryEffects memory)
{
    if (call.getMemoryEffects() != memory)
        call.setMemoryEffects(call.getMemoryEffects() & memory);
    for (Attribute::AttrKind kind : {Attribute::NoUnwind, Attribute::WillReturn})
        if (known.hasFnAttr(kind) && !call.hasFnAttr(kind))
            call.addFnAttr(kind);
    if (known.hasRetAttr(Attribute::NoAlias) && !call.hasRetAttr(Attribute::NoAlias))
        call.addRetAttr(Attribute::NoAlias);
    for (unsigned i = 0; i < call.arg_size(); i++)
        for (Attribute::AttrKind kind : {Attribute::Returned, Attribute::Captures})
            if (known.hasParamAttr(i, kind) && !call.paramHasAttr(i, kind))
                call.addParamAttr(i, known.getParamAttr(i, kind));
}

// Whether a pool is empty depends on the bodies of the callees, which the pass had optimized first.
static bool has_pool_and_later_callee(const Function &function, const SmallPtrSetImpl<const Function *> &earlier)
{
    bool pool = false;
    bool later = false;
    for (const Instruction &instruction : instructions(function)) {
        const auto *call = dyn_cast<CallBase>(&instruction);
        const Function *callee = call ? call->getCalledFunction() : nullptr;
        pool |= callee && callee->getIntrinsicID() == Intrinsic::objc_autoreleasePoolPush;
        later |= callee && callee->hasExactDefinition() && !earlier.contains(callee);
    }
    return pool && later;
}

std::unique_ptr<Module> Snapshots::finish(const Module &last)
{
    for (const CallFacts &facts : calls)
        if (facts.call)
            state_callee_attributes(*cast<CallBase>(facts.call), facts.callee, facts.memory);
    SmallPtrSet<const Function *, 32> earlier;
    std::vector<Function *> inlined;
    std::vector<Function *> with_pools;
    for (Function &function : *module) {
        bool kept = function.isDeclaration() || !function.hasName() || last.getFunction(function.getName());
        if (!kept && !added.contains(function.getName())) {
            llvm_delete_body(wrap(&function));
        } else if (kept) {
            earlier.insert(&function);
        }
        if (has_pool_and_later_callee(function, earlier))
            with_pools.push_back(&function);
        else if (!kept)
            inlined.push_back(&function);
    }
    for (Function *function : concat<Function *>(inlined, with_pools))
        module->getFunctionList().splice(module->end(), module->getFunctionList(), function);
    return std::move(module);
}

struct LlvmSnapshots {
    LLVMContext *context = unwrap(LLVMContextCreate());
    std::unique_ptr<Snapshots> snapshots;
    std::unique_ptr<Module> source;
};

LlvmSnapshots *llvm_snapshots_new()
{
    return new LlvmSnapshots;
}

// Bitcode is the only way from one context into another.
static std::unique_ptr<Module> read_into(LLVMContext &context, const Module &module)
{
    std::string bitcode;
    raw_string_ostream stream(bitcode);
    WriteBitcodeToFile(module, stream);
    return cantFail(parseBitcodeFile(MemoryBufferRef(bitcode, module.getName()), context));
}

void llvm_snapshots_add(LlvmSnapshots *self, LLVMModuleRef dump, const char *name)
{
    for (Function &function : *unwrap(dump))
        if (self->snapshots && function.getName() != name && !function.isDeclaration())
            llvm_delete_body(wrap(&function));
    self->source = read_into(*self->context, *unwrap(dump));
    if (self->snapshots)
        self->snapshots->change_source(*self->source);
    else
        self->snapshots = std::make_unique<Snapshots>(*self->source);
    if (const Function *function = self->source->getFunction(name))
        self->snapshots->add(*function);
}

LLVMModuleRef llvm_snapshots_finish(LlvmSnapshots *self)
{
    LLVMContext *context = self->context;
    Module *module = self->snapshots ? self->snapshots->finish(*self->source).release() : nullptr;
    delete self;
    if (!module)
        LLVMContextDispose(wrap(context));
    return wrap(module);
}
