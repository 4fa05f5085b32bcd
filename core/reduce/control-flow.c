// Mutations of the function's blocks and edges.
#include "core/reduce/mutations.h"

void reduce_delete_blocks(const GPtrArray *blocks)
{
    for (guint i = 0; i < blocks->len; i++) {
        for (LLVMValueRef last; (last = LLVMGetLastInstruction(blocks->pdata[i]));) {
            // Only instructions that are about to go can still use it.
            if (LLVMGetFirstUse(last))
                LLVMReplaceAllUsesWith(last, LLVMGetTypeKind(LLVMTypeOf(last)) == LLVMTokenTypeKind
                                                 ? LLVMConstNull(LLVMTypeOf(last))
                                                 : LLVMGetPoison(LLVMTypeOf(last)));
            LLVMInstructionEraseFromParent(last);
        }
    }
    for (guint i = 0; i < blocks->len; i++)
        LLVMDeleteBasicBlock(blocks->pdata[i]);
}

// Leaves one entry for each edge from a block that is `kept`. The C API cannot remove one, so this builds another phi.
static void repair_phi(LLVMValueRef phi, GHashTable *kept)
{
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL); // how many from each block
    LLVMValueRef block = LLVMBasicBlockAsValue(LLVMGetInstructionParent(phi));
    guint total = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(block); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMBasicBlockRef from = LLVMIsAInstruction(user) ? LLVMGetInstructionParent(user) : NULL;
        if (!g_hash_table_contains(kept, from))
            continue;
        g_hash_table_insert(edges, from, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(edges, from)) + 1));
        total++;
    }
    if (total == LLVMCountIncoming(phi))
        return;
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(phi);
    LLVMValueRef copy = LLVMBuildPhi(builder, LLVMTypeOf(phi), "");
    for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        for (guint count = GPOINTER_TO_UINT(g_hash_table_lookup(edges, from)); count > 0; count--)
            LLVMAddIncoming(copy, &value, &from, 1);
        g_hash_table_remove(edges, from);
    }
    LLVMReplaceAllUsesWith(phi, copy);
    LLVMInstructionEraseFromParent(phi);
}

bool reduce_repair_cfg(LLVMValueRef function, bool keep_unreachable)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
        // A mutation deletes a block by emptying it.
        if (LLVMGetFirstInstruction(block) && (keep_unreachable || blocks->len == 0)) {
            g_ptr_array_add(blocks, block);
            g_hash_table_add(kept, block);
        }
    }
    while (blocks->len > 0) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(g_ptr_array_steal_index_fast(blocks, blocks->len - 1));
        for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (g_hash_table_add(kept, LLVMGetSuccessor(terminator, i)))
                g_ptr_array_add(blocks, LLVMGetSuccessor(terminator, i));
    }
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
        if (!g_hash_table_contains(kept, block)) {
            g_ptr_array_add(blocks, block);
            continue;
        }
        for (LLVMValueRef phi = LLVMGetFirstInstruction(block), next; LLVMIsAPHINode(phi); phi = next) {
            next = LLVMGetNextInstruction(phi);
            repair_phi(phi, kept);
        }
    }
    reduce_delete_blocks(blocks);
    return blocks->len > 0;
}

bool reduce_delete_unreachable(LLVMValueRef function, G_GNUC_UNUSED guint variant)
{
    return reduce_repair_cfg(function, false);
}

static bool remove_terminator(LLVMValueRef terminator)
{
    if (reduce_is_selected(terminator))
        return false;
    if (LLVMGetFirstUse(terminator)) {
        LLVMValueRef parameter = reduce_new_parameter(reduce_function_of(terminator), LLVMTypeOf(terminator));
        if (!parameter)
            return false;
        LLVMReplaceAllUsesWith(terminator, parameter);
    }
    LLVMInstructionEraseFromParent(terminator);
    return true;
}

// For a function that must keep some of its unreachable code.
bool reduce_drop_dead_block(LLVMValueRef terminator, G_GNUC_UNUSED guint variant)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator);
    return LLVMGetPreviousBasicBlock(block) && !LLVMGetFirstUse(LLVMBasicBlockAsValue(block)) &&
           LLVMGetFirstInstruction(block) == terminator && remove_terminator(terminator);
}

bool reduce_fold_branch(LLVMValueRef terminator, guint variant)
{
    guint count = LLVMGetNumSuccessors(terminator);
    if (count < 2 || variant >= count)
        return false;
    guint kept = count - 1 - variant;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator), target = LLVMGetSuccessor(terminator, kept);
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
    if ((LLVMIsAInvokeInst(terminator) && kept > 0) || !remove_terminator(terminator))
        return false;
    LLVMPositionBuilderAtEnd(builder, block);
    LLVMBuildBr(builder, target);
    return true;
}

// The C API cannot remove a case, so this builds another switch, or a branch if no case is left.
static void rebuild_switch(LLVMValueRef old, guint first_dropped, guint end_dropped)
{
    guint count = reduce_count_cases(old), left = count - (end_dropped - first_dropped);
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(old);
    LLVMBasicBlockRef otherwise = LLVMGetSwitchDefaultDest(old);
    LLVMValueRef copy =
        left > 0 ? LLVMBuildSwitch(builder, LLVMGetOperand(old, 0), otherwise, left) : LLVMBuildBr(builder, otherwise);
    for (guint i = 0; i < count; i++)
        if (i < first_dropped || i >= end_dropped)
            LLVMAddCase(copy, LLVMGetSwitchCaseValue(old, i + 1), LLVMGetSuccessor(old, i + 1));
    LLVMInstructionEraseFromParent(old);
}

bool reduce_drop_cases(LLVMValueRef function, guint first, guint end)
{
    bool changed = false;
    guint passed = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        guint count = reduce_count_cases(terminator);
        guint from = MAX(first, passed), to = MIN(end, passed + count);
        if (from < to && !reduce_is_selected(terminator)) {
            rebuild_switch(terminator, from - passed, to - passed);
            changed = true;
        }
        passed += count;
    }
    return changed;
}

bool reduce_return_early(LLVMValueRef terminator, G_GNUC_UNUSED guint variant)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator);
    LLVMValueRef function = LLVMGetBasicBlockParent(block);
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
    // A call that does not return must stay the end of its path.
    if (LLVMIsAReturnInst(terminator) || LLVMIsAUnreachableInst(terminator) ||
        LLVMGetTypeKind(type) == LLVMTokenTypeKind || !remove_terminator(terminator))
        return false;
    LLVMPositionBuilderAtEnd(builder, block);
    if (LLVMGetTypeKind(type) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(builder);
    else
        LLVMBuildRet(builder, reduce_new_parameter(function, type));
    return true;
}

static LLVMBasicBlockRef only_successor(LLVMValueRef terminator)
{
    bool is_jump = LLVMIsABranchInst(terminator) && LLVMGetNumSuccessors(terminator) == 1;
    LLVMBasicBlockRef target = is_jump ? LLVMGetSuccessor(terminator, 0) : NULL;
    return target == LLVMGetInstructionParent(terminator) ? NULL : target;
}

// One for each edge. NULL when the block's address is taken.
static GPtrArray *predecessors_of(LLVMBasicBlockRef block)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use; use = LLVMGetNextUse(use)) {
        if (!LLVMIsAInstruction(LLVMGetUser(use)))
            return NULL;
        g_ptr_array_add(blocks, LLVMGetInstructionParent(LLVMGetUser(use)));
    }
    return g_steal_pointer(&blocks);
}

bool reduce_merge_successor(LLVMValueRef terminator, G_GNUC_UNUSED guint variant)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator), target = only_successor(terminator);
    g_autoptr(GPtrArray) predecessors = target ? predecessors_of(target) : NULL;
    if (!predecessors || predecessors->len != 1 || LLVMIsAPHINode(LLVMGetFirstInstruction(target)))
        return false;
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
    LLVMInstructionEraseFromParent(terminator);
    // This also renames the block in the phis of its successors.
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(target), LLVMBasicBlockAsValue(block));
    LLVMPositionBuilderAtEnd(builder, block);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(target));) {
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilder(builder, first);
    }
    LLVMDeleteBasicBlock(target);
    return true;
}

bool reduce_bypass_block(LLVMValueRef terminator, G_GNUC_UNUSED guint variant)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator), target = only_successor(terminator);
    g_autoptr(GPtrArray) predecessors = predecessors_of(block);
    if (!target || !predecessors || predecessors->len == 0 || LLVMGetFirstInstruction(block) != terminator)
        return false;
    for (LLVMValueRef phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        guint entry = 0;
        while (LLVMGetIncomingBlock(phi, entry) != block)
            entry++;
        LLVMValueRef value = LLVMGetIncomingValue(phi, entry);
        for (guint i = 0; i < predecessors->len; i++)
            LLVMAddIncoming(phi, &value, (LLVMBasicBlockRef *)&predecessors->pdata[i], 1);
    }
    LLVMInstructionEraseFromParent(terminator);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(target));
    return true;
}
