// Delta debugging (Zeller and Hildebrandt, 2002): each mutation is tried on all items, and where that fails on each
// half, down to single ones. That is repeated until no mutation of any single item keeps the property.
#include "core/reduce/reduce.h"

#include "core/reduce/mutations.h"
#include "core/reduce/test-file.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

// Work is counted and not timed, so that the same question always gets the same answer. Its unit is the copying or the
// judging of one instruction, which takes about as long as this many of the optimizer's steps.
enum { STEPS_PER_UNIT = 16 };
// The search gives up when this much work has not halved the module, so all of it is in proportion to the input.
enum { WORK_PER_INSTRUCTION = 50, LEAST_WORK = 1000000 };
enum { SHORT_FUNCTION = 200 }; // instructions

// Those that remove most come first.
static const ReduceMutation MUTATIONS[] = {
    {reduce_drop_definition, REDUCE_GLOBALS, 0},      {reduce_erase, REDUCE_INSTRUCTIONS, 0},
    {reduce_forward_operand, REDUCE_INSTRUCTIONS, 0}, {NULL, REDUCE_CASES, 0},
    {reduce_fold_branch, REDUCE_TERMINATORS, 1},      {reduce_fold_branch, REDUCE_TERMINATORS, 0},
    {reduce_invoke_to_call, REDUCE_TERMINATORS, 0},   {reduce_merge_successor, REDUCE_TERMINATORS, 0},
    {reduce_bypass_block, REDUCE_TERMINATORS, 0},     {reduce_fold_branch, REDUCE_TERMINATORS, 2},
    {reduce_return_early, REDUCE_TERMINATORS, 0},     {reduce_drop_dead_block, REDUCE_TERMINATORS, 0},
};

// These make a function plainer, but no shorter.
static const ReduceMutation SIMPLIFICATIONS[] = {
    {reduce_return_void, REDUCE_ITSELF, 0},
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
    LlvmModule *module;    // the smallest so far
    guint size;            // of that, in instructions
    Hazards hazards;       // of that
    LlvmModule *copy;      // of that, when a mutation did not apply to it; or NULL
    guint milestone;       // the size when it had last halved
    guint64 work;          // since then
    bool keep_unreachable; // blocks, since the call may owe its reason to one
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

static guint module_size(LlvmModule *module)
{
    guint size = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        g_autoptr(GPtrArray) instructions = reduce_list_instructions(function);
        size += instructions->len;
    }
    return size;
}

static bool is_exhausted(const Search *search)
{
    return search->work >= MAX(LEAST_WORK, (guint64)WORK_PER_INSTRUCTION * search->milestone);
}

// Takes the candidate, and keeps it if it is as good as the original.
static bool try_candidate(Search *search, LlvmModule *candidate)
{
    reduce_update_parameters(function_of(candidate));
    reduce_delete_unused_globals(candidate);
    g_autoptr(GPtrArray) instructions = reduce_list_instructions(function_of(candidate));
    Hazards hazards = find_hazards(instructions);
    guint64 steps = 0;
    bool good = hazards.dead_ends <= search->hazards.dead_ends && hazards.unset_slots <= search->hazards.unset_slots &&
                hazards.has_exit >= search->hazards.has_exit &&
                !LLVMVerifyModule(candidate, LLVMReturnStatusAction, NULL) &&
                reduce_property_holds(search->property, candidate, &steps);
    guint size = module_size(candidate);
    search->work += size + (steps / STEPS_PER_UNIT);
    LLVMDisposeModule(good ? search->module : candidate);
    if (!good)
        return false;
    search->module = candidate;
    search->size = size;
    search->hazards = hazards;
    if (size <= search->milestone / 2) {
        search->milestone = size;
        search->work = 0;
    }
    return true;
}

static GPtrArray *list_items(LlvmModule *module, ReduceItems items)
{
    if (items == REDUCE_INSTRUCTIONS)
        return reduce_list_instructions(function_of(module));
    GPtrArray *list = g_ptr_array_new();
    if (items == REDUCE_ITSELF) {
        g_ptr_array_add(list, function_of(module));
        return list;
    }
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
    if (first == end || is_exhausted(search))
        return NOT_TRIED;
    if (!search->copy) {
        search->copy = LLVMCloneModule(search->module);
        search->work += search->size;
    }
    if (!mutate(search->copy, mutation, first, end))
        return NOT_TRIED;
    reduce_repair_cfg(function_of(search->copy), search->keep_unreachable);
    return try_candidate(search, g_steal_pointer(&search->copy)) ? ACCEPTED : REJECTED;
}

// Tries both halves of a rejected range before it divides either, so that later candidates are smaller.
static bool try_halves(Search *search, const ReduceMutation *mutation, guint first, guint end)
{
    if (end - first == 1)
        return false;
    guint middle = first + (end - first) / 2;
    Outcome later = try_range(search, mutation, middle, end);
    guint count = count_items(search->module, mutation->items);
    Outcome earlier = try_range(search, mutation, first, middle);
    // What went with the earlier half has shifted the later one.
    guint shift = MIN(count - MIN(count, count_items(search->module, mutation->items)), middle);
    bool progress = later == ACCEPTED || earlier == ACCEPTED;
    if (later == REJECTED)
        progress |= try_halves(search, mutation, middle - shift, end - shift);
    if (earlier == REJECTED)
        progress |= try_halves(search, mutation, first, middle);
    return progress;
}

static bool apply_everywhere(Search *search, const ReduceMutation *mutations, guint n_mutations)
{
    bool progress = false;
    for (const ReduceMutation *mutation = mutations; mutation < mutations + n_mutations; mutation++) {
        guint count = count_items(search->module, mutation->items);
        Outcome whole = try_range(search, mutation, 0, count);
        progress |= whole == REJECTED ? try_halves(search, mutation, 0, count) : whole == ACCEPTED;
    }
    return progress;
}

static guint length_of(const Search *search)
{
    return count_items(search->module, REDUCE_INSTRUCTIONS);
}

// Tries the mutation on all of its items, and then on each of as many parts as the function has runs of `length`.
static void apply_to_parts(Search *search, const ReduceMutation *mutation, guint length)
{
    guint count = count_items(search->module, mutation->items);
    guint64 parts = MIN(count, (length_of(search) + length - 1) / length);
    if (try_range(search, mutation, 0, count) != REJECTED || parts < 2)
        return;
    for (guint64 part = parts; part > 0; part--)
        try_range(search, mutation, count * (part - 1) / parts, count * part / parts);
}

// A candidate costs as much as the function is long. So in a long one, every mutation takes its large steps before any
// takes smaller ones. While few instructions matter, each round then costs half of what the last one did.
static void shrink(Search *search)
{
    search->keep_unreachable =
        try_range(search, &(ReduceMutation){reduce_delete_unreachable, REDUCE_ITSELF, 0}, 0, 1) == REJECTED;
    for (guint length = length_of(search); length_of(search) > SHORT_FUNCTION && length > 0 && !is_exhausted(search);
         length = MIN(length, length_of(search)) / 2)
        for (guint i = 0; i < G_N_ELEMENTS(MUTATIONS); i++)
            apply_to_parts(search, &MUTATIONS[i], length);
    for (bool progress = true; progress;) {
        progress = apply_everywhere(search, MUTATIONS, G_N_ELEMENTS(MUTATIONS));
        progress |= apply_everywhere(search, SIMPLIFICATIONS, G_N_ELEMENTS(SIMPLIFICATIONS));
    }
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
    // Names would only slow each copy down.
    for (guint i = 0; i < instructions->len; i++) {
        LLVMSetValueName2(instructions->pdata[i], "", 0);
        LLVMSetValueName2(LLVMBasicBlockAsValue(LLVMGetInstructionParent(instructions->pdata[i])), "", 0);
    }
    LLVMStripModuleDebugInfo(copy);
    reduce_update_parameters(same);
    return copy;
}

bool reduce(LlvmModule *module, LLVMValueRef function, IrValueId instruction, const ReduceProperty *property,
            ReduceTest *test, GError **error)
{
    g_autoptr(GPtrArray) original = reduce_list_instructions(function);
    Search search = {property, first_candidate(module, function, instruction), .hazards = find_hazards(original),
                     .keep_unreachable = true};
    search.size = search.milestone = module_size(search.module);
    // Most of a large module goes in this first step, without ever being optimized.
    bool holds = apply_everywhere(&search, &MUTATIONS[0], 1) ||
                 try_candidate(&search, search.copy ? g_steal_pointer(&search.copy) : LLVMCloneModule(search.module));
    if (holds) {
        shrink(&search);
        *test =
            (ReduceTest){reduce_write_test(search.module, property, error), length_of(&search), is_exhausted(&search)};
    } else {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                            "it cannot be reduced: taken out of its place in the module, the function is invalid or "
                            "has another result");
    }
    g_clear_pointer(&search.copy, LLVMDisposeModule);
    LLVMDisposeModule(search.module);
    return holds && test->text;
}
