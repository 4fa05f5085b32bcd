// Delta debugging (Zeller and Hildebrandt, 2002): each mutation is tried on all items, and where that fails on each
// half, down to single ones. That is repeated until no mutation of any single item keeps the property.
#include "core/reduce/reduce.h"

#include "core/reduce/mutations.h"
#include "core/reduce/test-file.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

// Counted in instructions and not in time, so that the same question always gets the same answer.
enum { MAX_INSTRUCTIONS_TRIED = 20000000 };
// Enough to bring any range down to one item.
enum { ALL_HALVINGS = 32 };
enum { SHORT_FUNCTION = 200 }; // instructions

// Those that remove most come first.
static const ReduceMutation MUTATIONS[] = {
    {reduce_drop_definition, REDUCE_GLOBALS, 0},
    {reduce_erase, REDUCE_INSTRUCTIONS, 0},
    {NULL, REDUCE_CASES, 0},
    {reduce_fold_branch, REDUCE_TERMINATORS, 1},
    {reduce_fold_branch, REDUCE_TERMINATORS, 0},
    {reduce_invoke_to_call, REDUCE_TERMINATORS, 0},
    {reduce_merge_successor, REDUCE_TERMINATORS, 0},
    {reduce_bypass_block, REDUCE_TERMINATORS, 0},
    {reduce_fold_branch, REDUCE_TERMINATORS, 2},
    {reduce_return_early, REDUCE_TERMINATORS, 0},
    {reduce_simplify_call, REDUCE_INSTRUCTIONS, 0},
    {reduce_simplify_call, REDUCE_INSTRUCTIONS, 1},
    {reduce_simplify_call, REDUCE_INSTRUCTIONS, 2},
    {reduce_simplify_call, REDUCE_INSTRUCTIONS, 3},
    {reduce_simplify_call, REDUCE_INSTRUCTIONS, 4},
    {reduce_drop_annotations, REDUCE_INSTRUCTIONS, 0},
    {reduce_drop_attributes, REDUCE_GLOBALS, 0},
    {reduce_drop_attributes, REDUCE_GLOBALS, 1},
};

// Ways into undefined behaviour that deleting code can open.
typedef struct {
    guint dead_ends;   // `unreachable` that no call comes before
    guint unset_slots; // stack slots that are read and never written
    bool has_exit;
} Hazards;

typedef struct {
    const ReduceProperty *property;
    LlvmModule *module; // the smallest so far
    Hazards hazards;    // of the original
    guint64 tried;
} Search;

typedef enum { NOT_TRIED, REJECTED, ACCEPTED } Outcome;

static LLVMValueRef function_of(LlvmModule *module)
{
    return LLVMGetNamedFunction(module, REDUCE_FUNCTION);
}

static bool never_returns(LLVMValueRef call)
{
    guint kind = LLVMGetEnumAttributeKindForName("noreturn", strlen("noreturn"));
    return call && (LLVMIsACallInst(call) || LLVMIsAInvokeInst(call)) &&
           (LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, kind) ||
            (LLVMIsAFunction(LLVMGetCalledValue(call)) &&
             LLVMGetEnumAttributeAtIndex(LLVMGetCalledValue(call), LLVMAttributeFunctionIndex, kind)));
}

static bool is_dead_end(LLVMValueRef unreachable)
{
    for (LLVMValueRef before = unreachable; before; before = LLVMGetPreviousInstruction(before))
        if (never_returns(before))
            return false;
    LLVMValueRef block = LLVMBasicBlockAsValue(LLVMGetInstructionParent(unreachable));
    for (LLVMUseRef use = LLVMGetFirstUse(block); use; use = LLVMGetNextUse(use))
        if (!never_returns(LLVMGetUser(use)))
            return true;
    return !LLVMGetFirstUse(block);
}

static bool is_unset_slot(LLVMValueRef slot)
{
    for (LLVMUseRef use = LLVMGetFirstUse(slot); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        size_t length = 0;
        const char *callee = LLVMIsACallInst(user) ? LLVMGetValueName2(LLVMGetCalledValue(user), &length) : "";
        if (!LLVMIsALoadInst(user) && !strstr(callee, ".loadWeak") && !strstr(callee, ".destroyWeak") &&
            !strstr(callee, ".lifetime."))
            return false;
    }
    return LLVMGetFirstUse(slot) != NULL;
}

static Hazards find_hazards(const GPtrArray *instructions)
{
    Hazards hazards = {0};
    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef instruction = instructions->pdata[i];
        bool is_dead = LLVMIsAUnreachableInst(instruction) && is_dead_end(instruction);
        hazards.dead_ends += is_dead;
        hazards.unset_slots += LLVMIsAAllocaInst(instruction) && is_unset_slot(instruction);
        hazards.has_exit |= LLVMIsATerminatorInst(instruction) && LLVMGetNumSuccessors(instruction) == 0 && !is_dead;
    }
    return hazards;
}

// Takes the candidate, and keeps it if it is as good as the original.
static bool try_candidate(Search *search, LlvmModule *candidate)
{
    reduce_delete_unused_globals(candidate);
    g_autoptr(GPtrArray) instructions = reduce_list_instructions(function_of(candidate));
    search->tried += instructions->len;
    Hazards hazards = find_hazards(instructions);
    bool good = hazards.dead_ends <= search->hazards.dead_ends && hazards.unset_slots <= search->hazards.unset_slots &&
                hazards.has_exit >= search->hazards.has_exit &&
                !LLVMVerifyModule(candidate, LLVMReturnStatusAction, NULL) &&
                reduce_property_holds(search->property, candidate);
    LLVMDisposeModule(good ? search->module : candidate);
    search->module = good ? candidate : search->module;
    search->hazards = good ? hazards : search->hazards;
    return good;
}

static GPtrArray *list_items(LlvmModule *module, ReduceItems items)
{
    if (items == REDUCE_INSTRUCTIONS)
        return reduce_list_instructions(function_of(module));
    GPtrArray *list = g_ptr_array_new();
    if (items != REDUCE_GLOBALS) {
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function_of(module)); block;
             block = LLVMGetNextBasicBlock(block)) {
            LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
            for (guint count = items == REDUCE_CASES ? reduce_count_cases(terminator) : 1; count > 0; count--)
                g_ptr_array_add(list, terminator);
        }
        return list;
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        g_ptr_array_add(list, function);
    for (LLVMValueRef variable = LLVMGetFirstGlobal(module); variable; variable = LLVMGetNextGlobal(variable))
        g_ptr_array_add(list, variable);
    return list;
}

static guint count_items(LlvmModule *module, ReduceItems items)
{
    g_autoptr(GPtrArray) list = list_items(module, items);
    return list->len;
}

// False when it applies to none of the items from `first` up to `end`.
static bool mutate(LlvmModule *module, const ReduceMutation *mutation, guint first, guint end)
{
    if (mutation->items == REDUCE_CASES)
        return reduce_drop_cases(function_of(module), first, end);
    g_autoptr(GPtrArray) items = list_items(module, mutation->items);
    bool changed = false;
    end = MIN(end, items->len);
    // Uses go before their definitions. Blocks merge from the top, so that no instruction is moved twice.
    bool forward = mutation->items == REDUCE_TERMINATORS;
    for (guint i = first; i < end; i++)
        changed |= mutation->apply(items->pdata[forward ? i : end - 1 - (i - first)], mutation->variant);
    return changed;
}

static Outcome try_range(Search *search, const ReduceMutation *mutation, guint first, guint end)
{
    if (first == end || search->tried >= MAX_INSTRUCTIONS_TRIED)
        return NOT_TRIED;
    LlvmModule *candidate = LLVMCloneModule(search->module);
    if (!mutate(candidate, mutation, first, end)) {
        LLVMDisposeModule(candidate);
        return NOT_TRIED;
    }
    // Unless the selection is in unreachable code, which is then its reason.
    if (search->property->reason != REASON_UNREACHABLE_BLOCK)
        reduce_delete_unreachable(function_of(candidate));
    return try_candidate(search, candidate) ? ACCEPTED : REJECTED;
}

// Tries both halves of a rejected range before it divides either, so that later candidates are smaller.
static bool try_halves(Search *search, const ReduceMutation *mutation, guint first, guint end, guint halvings)
{
    if (end - first == 1 || halvings == 0)
        return false;
    guint middle = first + (end - first) / 2;
    Outcome later = try_range(search, mutation, middle, end);
    guint count = count_items(search->module, mutation->items);
    Outcome earlier = try_range(search, mutation, first, middle);
    // What went with the earlier half has shifted the later one.
    guint shift = MIN(count - MIN(count, count_items(search->module, mutation->items)), middle);
    bool progress = later == ACCEPTED || earlier == ACCEPTED;
    if (later == REJECTED)
        progress |= try_halves(search, mutation, middle - shift, end - shift, halvings - 1);
    if (earlier == REJECTED)
        progress |= try_halves(search, mutation, first, middle, halvings - 1);
    return progress;
}

static bool apply_everywhere(Search *search, const ReduceMutation *mutation, guint halvings)
{
    guint count = count_items(search->module, mutation->items);
    Outcome whole = try_range(search, mutation, 0, count);
    return whole == REJECTED ? try_halves(search, mutation, 0, count, halvings) : whole == ACCEPTED;
}

static bool change_signature(Search *search, ReduceSignature signature)
{
    LlvmModule *candidate = LLVMCloneModule(search->module);
    if (reduce_change_signature(function_of(candidate), signature))
        return try_candidate(search, candidate);
    LLVMDisposeModule(candidate);
    return false;
}

static bool apply_each(Search *search, guint halvings)
{
    bool progress = change_signature(search, REDUCE_RETURN_VOID);
    for (guint i = 0; i < G_N_ELEMENTS(MUTATIONS); i++) {
        if (apply_everywhere(search, &MUTATIONS[i], halvings)) {
            change_signature(search, REDUCE_WITH_SPARES);
            progress = true;
        }
    }
    return progress;
}

// A candidate costs as much as the function is long. So in a long one, every mutation takes its large steps before any
// takes small ones.
static void shrink(Search *search)
{
    for (guint halvings = 1;
         halvings < ALL_HALVINGS && count_items(search->module, REDUCE_INSTRUCTIONS) > SHORT_FUNCTION; halvings *= 2)
        apply_each(search, halvings);
    while (search->tried < MAX_INSTRUCTIONS_TRIED && apply_each(search, ALL_HALVINGS))
        continue;
}

static LlvmModule *first_candidate(LlvmModule *module, LLVMValueRef function, IrValueId instruction)
{
    LlvmModule *copy = LLVMCloneModule(module);
    LLVMValueRef same = LLVMGetFirstFunction(copy);
    for (LLVMValueRef other = LLVMGetFirstFunction(module); other != function; other = LLVMGetNextFunction(other))
        same = LLVMGetNextFunction(same);
    g_autoptr(GPtrArray) instructions = reduce_list_instructions(same);
    LLVMContextRef context = LLVMGetModuleContext(copy);
    LLVMSetMetadata(instructions->pdata[instruction],
                    LLVMGetMDKindIDInContext(context, REDUCE_SELECTED, strlen(REDUCE_SELECTED)),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0)));
    LLVMStripModuleDebugInfo(copy);
    reduce_change_signature(same, REDUCE_WITH_SPARES);
    return copy;
}

bool reduce(LlvmModule *module, LLVMValueRef function, IrValueId instruction, const ReduceProperty *property,
            ReduceTest *test, GError **error)
{
    Search search = {property, first_candidate(module, function, instruction), {0}, 0};
    g_autoptr(GPtrArray) original = reduce_list_instructions(function);
    search.hazards = find_hazards(original);
    // Most of a large module goes in this first step, without ever being optimized.
    apply_everywhere(&search, &MUTATIONS[0], ALL_HALVINGS);
    bool holds = try_candidate(&search, LLVMCloneModule(search.module));
    if (holds)
        shrink(&search);
    if (holds) {
        change_signature(&search, REDUCE_USED_ONLY);
        *test = (ReduceTest){reduce_write_test(search.module, property, error),
                             count_items(search.module, REDUCE_INSTRUCTIONS), search.tried >= MAX_INSTRUCTIONS_TRIED};
    } else {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                            "it cannot be reduced: taken out of its place in the module, the function is invalid or "
                            "has another result");
    }
    LLVMDisposeModule(search.module);
    return holds && test->text;
}
