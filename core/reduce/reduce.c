// Delta debugging (Zeller and Hildebrandt, 2002): each mutation is tried on all items, then on halves, and so on down
// to single ones, until no mutation of any single item keeps the property.
#include "core/reduce/reduce.h"

#include "core/reduce/mutations.h"
#include "core/reduce/test-file.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

// Counted in instructions and not in time, so that the same question always gets the same answer.
enum { MAX_INSTRUCTIONS_TRIED = 20000000 };

// Those that remove most come first.
static const ReduceMutation MUTATIONS[] = {
    {reduce_drop_definition, REDUCE_GLOBALS, 0},
    {reduce_erase, REDUCE_INSTRUCTIONS, 0},
    {reduce_fold_branch, REDUCE_BLOCKS, 1},
    {reduce_fold_branch, REDUCE_BLOCKS, 0},
    {reduce_invoke_to_call, REDUCE_BLOCKS, 0},
    {reduce_merge_successor, REDUCE_BLOCKS, 0},
    {reduce_bypass_block, REDUCE_BLOCKS, 0},
    {reduce_fold_branch, REDUCE_BLOCKS, 2},
    {reduce_return_early, REDUCE_BLOCKS, 0},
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
    if (items == REDUCE_BLOCKS) {
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function_of(module)); block;
             block = LLVMGetNextBasicBlock(block))
            g_ptr_array_add(list, block);
        return list;
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        g_ptr_array_add(list, function);
    for (LLVMValueRef variable = LLVMGetFirstGlobal(module); variable; variable = LLVMGetNextGlobal(variable))
        g_ptr_array_add(list, variable);
    return list;
}

// False when it applies to none of the items from `first` up to `end`.
static bool mutate(LlvmModule *module, const ReduceMutation *mutation, guint first, guint end)
{
    g_autoptr(GPtrArray) items = list_items(module, mutation->items);
    bool changed = false;
    for (guint i = MIN(end, items->len); i-- > first;) {
        // A merge deletes a block that may be on the list.
        if (changed && mutation->items == REDUCE_BLOCKS) {
            g_autoptr(GPtrArray) blocks = list_items(module, REDUCE_BLOCKS);
            if (!g_ptr_array_find(blocks, items->pdata[i], NULL))
                continue;
        }
        LLVMValueRef item =
            mutation->items == REDUCE_BLOCKS ? LLVMGetBasicBlockTerminator(items->pdata[i]) : items->pdata[i];
        changed |= mutation->apply(item, mutation->variant);
    }
    return changed;
}

static bool apply_everywhere(Search *search, const ReduceMutation *mutation)
{
    bool progress = false;
    for (guint size = G_MAXUINT; size > 1 && search->tried < MAX_INSTRUCTIONS_TRIED;) {
        g_autoptr(GPtrArray) items = list_items(search->module, mutation->items);
        size = MIN(size / 2 + size % 2, items->len);
        bool applies = false;
        // From the end, so that what goes does not shift the items that are still to come.
        for (guint end = items->len; end > 0 && search->tried < MAX_INSTRUCTIONS_TRIED; end -= MIN(size, end)) {
            LlvmModule *candidate = LLVMCloneModule(search->module);
            if (!mutate(candidate, mutation, end - MIN(size, end), end)) {
                LLVMDisposeModule(candidate);
                continue;
            }
            // Unless the selection is in unreachable code, which is then its reason.
            if (search->property->reason != REASON_UNREACHABLE_BLOCK)
                reduce_delete_unreachable(function_of(candidate));
            bool kept = try_candidate(search, candidate);
            progress |= kept;
            applies |= !kept;
        }
        if (!applies)
            break;
    }
    return progress;
}

static bool change_signature(Search *search, ReduceSignature signature)
{
    LlvmModule *candidate = LLVMCloneModule(search->module);
    if (reduce_change_signature(function_of(candidate), signature))
        return try_candidate(search, candidate);
    LLVMDisposeModule(candidate);
    return false;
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
    apply_everywhere(&search, &MUTATIONS[0]);
    bool holds = try_candidate(&search, LLVMCloneModule(search.module));
    for (bool progress = holds; progress && search.tried < MAX_INSTRUCTIONS_TRIED;) {
        progress = change_signature(&search, REDUCE_RETURN_VOID);
        for (guint i = 0; i < G_N_ELEMENTS(MUTATIONS); i++) {
            if (apply_everywhere(&search, &MUTATIONS[i])) {
                change_signature(&search, REDUCE_WITH_SPARES);
                progress = true;
            }
        }
    }
    if (holds) {
        change_signature(&search, REDUCE_USED_ONLY);
        g_autoptr(GPtrArray) instructions = reduce_list_instructions(function_of(search.module));
        *test = (ReduceTest){reduce_write_test(search.module, property, error), instructions->len,
                             search.tried >= MAX_INSTRUCTIONS_TRIED};
    } else {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                            "it cannot be reduced: taken out of its place in the module, the function is invalid or "
                            "has another result");
    }
    LLVMDisposeModule(search.module);
    return holds && test->text;
}
