// Mutations of the function's blocks and edges.
#include "core/reduce/mutations.h"

// The C API cannot change a phi's incoming blocks, so this builds another. One entry for `old` becomes one for each of
// `replacements`.
static void replace_incoming(LLVMBasicBlockRef block, LLVMBasicBlockRef old, LLVMBasicBlockRef *replacements,
                             guint count)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block), next; LLVMIsAPHINode(phi); phi = next) {
        next = LLVMGetNextInstruction(phi);
        g_autoptr(ReduceBuilder) builder = reduce_builder_before(phi);
        LLVMValueRef copy = LLVMBuildPhi(builder, LLVMTypeOf(phi), "");
        bool found = false;
        for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
            LLVMValueRef value = LLVMGetIncomingValue(phi, i);
            LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
            if (found || from != old) {
                LLVMAddIncoming(copy, &value, &from, 1);
                continue;
            }
            found = true;
            for (guint j = 0; j < count; j++)
                LLVMAddIncoming(copy, &value, &replacements[j], 1);
        }
        LLVMReplaceAllUsesWith(phi, copy);
        LLVMInstructionEraseFromParent(phi);
    }
}

void reduce_remove_incoming(LLVMBasicBlockRef block, LLVMBasicBlockRef predecessor)
{
    replace_incoming(block, predecessor, NULL, 0);
}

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

void reduce_delete_unreachable(LLVMValueRef function)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_ptr_array_add(blocks, LLVMGetEntryBasicBlock(function));
    g_hash_table_add(reached, blocks->pdata[0]);
    while (blocks->len > 0) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(g_ptr_array_steal_index_fast(blocks, blocks->len - 1));
        for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (g_hash_table_add(reached, LLVMGetSuccessor(terminator, i)))
                g_ptr_array_add(blocks, LLVMGetSuccessor(terminator, i));
    }
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
        if (g_hash_table_contains(reached, block))
            continue;
        g_ptr_array_add(blocks, block);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (g_hash_table_contains(reached, LLVMGetSuccessor(terminator, i)))
                reduce_remove_incoming(LLVMGetSuccessor(terminator, i), block);
    }
    reduce_delete_blocks(blocks);
}

// Leaves the block without a terminator, and with `kept` as the only successor that still counts on it.
static bool remove_terminator(LLVMValueRef terminator, guint kept)
{
    if (reduce_is_selected(terminator))
        return false;
    if (LLVMGetFirstUse(terminator)) {
        LLVMValueRef spare = reduce_spare_parameter(reduce_function_of(terminator), LLVMTypeOf(terminator));
        if (!spare)
            return false;
        LLVMReplaceAllUsesWith(terminator, spare);
    }
    for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (i != kept)
            reduce_remove_incoming(LLVMGetSuccessor(terminator, i), LLVMGetInstructionParent(terminator));
    LLVMInstructionEraseFromParent(terminator);
    return true;
}

bool reduce_fold_branch(LLVMValueRef terminator, guint variant)
{
    guint count = LLVMGetNumSuccessors(terminator);
    if (count < 2 || variant >= count)
        return false;
    guint kept = count - 1 - variant;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator), target = LLVMGetSuccessor(terminator, kept);
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
    if ((LLVMIsAInvokeInst(terminator) && kept > 0) || !remove_terminator(terminator, kept))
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
    for (guint i = 0; i < count; i++) {
        if (i < first_dropped || i >= end_dropped)
            LLVMAddCase(copy, LLVMGetSwitchCaseValue(old, i + 1), LLVMGetSuccessor(old, i + 1));
        else
            reduce_remove_incoming(LLVMGetSuccessor(old, i + 1), LLVMGetInstructionParent(old));
    }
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
    bool is_void = LLVMGetTypeKind(type) == LLVMVoidTypeKind;
    // A call that does not return must stay the end of its path.
    if (LLVMIsAReturnInst(terminator) || LLVMIsAUnreachableInst(terminator) ||
        (!is_void && !reduce_spare_parameter(function, type)))
        return false;
    g_autoptr(ReduceBuilder) builder = reduce_builder_before(terminator);
    LLVMValueRef value = is_void ? NULL : reduce_spare_parameter(function, type);
    if (!remove_terminator(terminator, G_MAXUINT))
        return false;
    LLVMPositionBuilderAtEnd(builder, block);
    if (value)
        LLVMBuildRet(builder, value);
    else
        LLVMBuildRetVoid(builder);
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
    replace_incoming(target, block, (LLVMBasicBlockRef *)predecessors->pdata, predecessors->len);
    LLVMInstructionEraseFromParent(terminator);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(target));
    LLVMDeleteBasicBlock(block);
    return true;
}
