// Replays edits on an LLVM function, each as LLVM's own passes would make it.
#include "core/llvm/writer-private.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define LITERAL(text) (text), strlen(text)

G_STATIC_ASSERT((int)IR_TAIL == LLVMTailCallKindTail && (int)IR_TAIL_MUST == LLVMTailCallKindMustTail &&
                (int)IR_TAIL_NEVER == LLVMTailCallKindNoTail);

LlvmWriter *llvm_writer_new(LlvmReading *reading)
{
    LlvmWriter *writer = g_new0(LlvmWriter, 1);
    writer->reading = reading;
    writer->context = LLVMGetModuleContext(reading->source);
    writer->builder = LLVMCreateBuilderInContext(writer->context);
    writer->imprecise_kind = LLVMGetMDKindIDInContext(writer->context, LITERAL("clang.imprecise_release"));
    writer->casts = g_ptr_array_new();
    return writer;
}

void llvm_writer_free(LlvmWriter *writer)
{
    if (!writer)
        return;
    if (writer->scratch)
        LLVMDisposeModule(LLVMGetGlobalParent(writer->scratch));
    LLVMDisposeBuilder(writer->builder);
    g_ptr_array_unref(writer->casts);
    g_free(writer);
}

static LLVMValueRef value_of(const LlvmWriter *writer, IrValueId id)
{
    return id == IR_NO_VALUE ? NULL : g_ptr_array_index(writer->values, id);
}

static LLVMValueRef declare(LlvmWriter *writer, IrRuntime runtime)
{
    if (!writer->declarations[runtime]) {
        g_autofree char *name = g_strconcat(IR_RUNTIME_PREFIX, ir_runtime_name(runtime), NULL);
        writer->declarations[runtime] =
            LLVMGetIntrinsicDeclaration(writer->reading->source, LLVMLookupIntrinsicID(LITERAL(name)), NULL, 0);
    }
    return writer->declarations[runtime];
}

// The model sees through address-space casts, so an edit may put a pointer where another space is needed.
static LLVMValueRef convert(LlvmWriter *writer, LLVMValueRef value, LLVMTypeRef type, LLVMValueRef anchor)
{
    if (LLVMTypeOf(value) == type)
        return value;
    if (LLVMIsPoison(value))
        return LLVMGetPoison(type);
    writer_position(writer, anchor);
    LLVMValueRef cast = LLVMBuildAddrSpaceCast(writer->builder, value, type, "");
    if (LLVMIsAInstruction(cast))
        g_ptr_array_add(writer->casts, cast);
    return cast;
}

static void set_nounwind(const LlvmWriter *writer, LLVMValueRef call)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(LITERAL("nounwind"));
    if (!LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, kind))
        LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(writer->context, kind, 0));
}

static void set_readonly(const LlvmWriter *writer, LLVMValueRef call)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(LITERAL("memory"));
    LLVMAttributeRef old = LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, kind);
    guint64 memory = (old ? LLVMGetEnumAttributeValue(old) : IR_MEMORY_ANY) & IR_MEMORY_READ;
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(writer->context, kind, memory));
}

static void set_imprecise(const LlvmWriter *writer, LLVMValueRef call, IrNodeId node)
{
    LLVMSetMetadata(call, writer->imprecise_kind,
                    node == IR_NO_NODE ? NULL : g_ptr_array_index(writer->reading->nodes, node));
}

static LLVMValueRef build_runtime_call(LlvmWriter *writer, const IrNewInstruction *created)
{
    LLVMValueRef anchor = value_of(writer, created->insert_before);
    LLVMValueRef arguments[G_N_ELEMENTS(created->operands)];
    guint count = 0;
    for (; count < G_N_ELEMENTS(arguments) && created->operands[count] != IR_NO_VALUE; count++)
        arguments[count] = convert(writer, value_of(writer, created->operands[count]),
                                   LLVMPointerTypeInContext(writer->context, 0), anchor);
    LLVMValueRef callee = declare(writer, created->runtime);
    LLVMValueRef call = writer_build_call(writer, LLVMGlobalGetValueType(callee), callee, arguments, count,
                                          value_of(writer, created->funclet));
    LLVMSetTailCallKind(call, (LLVMTailCallKind)created->tail);
    if (created->nounwind)
        set_nounwind(writer, call);
    if (created->imprecise != IR_NO_NODE)
        set_imprecise(writer, call, created->imprecise);
    return call;
}

// It is gone before the module is printed, but other calls and debug records find their places by it.
static LLVMValueRef build_implied_call(LlvmWriter *writer, const IrNewInstruction *created)
{
    LLVMValueRef carrier = value_of(writer, created->source);
    LLVMValueRef callee = LLVMGetOperand(carrier, writer_attached_index(carrier));
    LLVMTypeRef pointer = LLVMTypeOf(carrier);
    if (LLVMIsAInvokeInst(carrier))
        LLVMPositionBuilderBeforeInstrAndDbgRecords(writer->builder, value_of(writer, created->insert_before));
    return writer_build_call(writer, LLVMFunctionType(pointer, &pointer, 1, false), callee, &carrier, 1, NULL);
}

static LLVMValueRef build_copy(LlvmWriter *writer, const IrNewInstruction *created)
{
    LLVMValueRef argument =
        convert(writer, value_of(writer, created->operands[0]), LLVMPointerTypeInContext(writer->context, 0),
                value_of(writer, created->insert_before));
    LLVMValueRef copy =
        writer_rebuild_call(writer, value_of(writer, created->source), "funclet", value_of(writer, created->funclet));
    LLVMSetOperand(copy, 0, argument);
    return copy;
}

static LLVMValueRef build_marker(LlvmWriter *writer, const IrNewInstruction *created)
{
    const char *text = ir_text(writer->reading->module, writer->reading->module->info.marker);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(writer->context), NULL, 0, false);
    LLVMValueRef marker = LLVMGetInlineAsm(type, LITERAL(text), "", 0, true, false, LLVMInlineAsmDialectATT, false);
    return writer_build_call(writer, type, marker, NULL, 0, value_of(writer, created->funclet));
}

static LLVMValueRef build(LlvmWriter *writer, const IrNewInstruction *created)
{
    LLVMTypeRef pointer = LLVMPointerTypeInContext(writer->context, 0);
    switch (created->form) {
    case IR_FORM_RUNTIME_CALL:
        return build_runtime_call(writer, created);
    case IR_FORM_IMPLIED_CALL:
        return build_implied_call(writer, created);
    case IR_FORM_COPY:
        return build_copy(writer, created);
    case IR_FORM_TRAP_STORE:
        return LLVMBuildStore(writer->builder, LLVMConstAllOnes(LLVMInt1TypeInContext(writer->context)),
                              value_of(writer, created->operands[1]));
    case IR_FORM_NULL_STORE:
        return LLVMBuildStore(writer->builder, LLVMConstNull(pointer), value_of(writer, created->operands[1]));
    case IR_FORM_MARKER:
        return build_marker(writer, created);
    case IR_FORM_LOADED:
    case IR_FORM_BRANCH:
    case IR_FORM_TEXT:
        break;
    }
    g_assert_not_reached();
}

static void insert(LlvmWriter *writer, const IrNewInstruction *created)
{
    writer_position(writer, value_of(writer, created->insert_before));
    LLVMValueRef instruction = build(writer, created);
    if (created->form == IR_FORM_RUNTIME_CALL && created->source != IR_NO_VALUE)
        LLVMInstructionSetDebugLoc(instruction, LLVMInstructionGetDebugLoc(value_of(writer, created->source)));
    g_ptr_array_add(writer->values, instruction);
}

static void erase(LlvmWriter *writer, const IrEdit *edit)
{
    LLVMValueRef target = value_of(writer, edit->target);
    // What still uses it is a cast that has itself lost its user.
    while (LLVMGetFirstUse(target))
        LLVMSetOperand(LLVMGetUser(LLVMGetFirstUse(target)), 0, LLVMGetPoison(LLVMTypeOf(target)));
    if (edit->leaves_undef)
        LLVMReplaceAllUsesWith(target, LLVMGetUndef(LLVMTypeOf(target)));
    if (edit->kind == IR_EDIT_ERASE_DEAD)
        writer_erase_and_salvage(writer, target);
    else
        LLVMInstructionEraseFromParent(target);
    g_ptr_array_index(writer->values, edit->target) = NULL;
}

static void replace_uses(LlvmWriter *writer, LLVMValueRef old, LLVMValueRef replacement)
{
    if (old != replacement)
        LLVMReplaceAllUsesWith(old, convert(writer, replacement, LLVMTypeOf(old), old));
}

// The model leaves out blocks, which only a callee follows, and an attached call's function.
static guint operand_index(LLVMValueRef user, guint index)
{
    if (!LLVMIsACallInst(user) && !LLVMIsAInvokeInst(user) && !LLVMIsACallBrInst(user))
        return index;
    if (index >= LLVMGetNumArgOperands(user) && index >= writer_attached_index(user))
        index++;
    while (LLVMValueIsBasicBlock(LLVMGetOperand(user, index)))
        index++;
    return index;
}

static void set_operand(LlvmWriter *writer, LLVMValueRef user, guint model_index, LLVMValueRef value)
{
    guint index = operand_index(user, model_index);
    LLVMValueRef anchor = LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, index)) : user;
    LLVMSetOperand(user, index, convert(writer, value, LLVMTypeOf(LLVMGetOperand(user, index)), anchor));
}

static void drop_bundle(LlvmWriter *writer, IrValueId id)
{
    LLVMValueRef old = value_of(writer, id);
    writer_position(writer, old);
    LLVMValueRef call = writer_rebuild_call(writer, old, WRITER_ATTACHED_CALL, NULL);
    writer_copy_metadata(writer, old, call);
    LLVMReplaceAllUsesWith(old, call);
    LLVMInstructionEraseFromParent(old);
    g_ptr_array_index(writer->values, id) = call;
}

static void apply(LlvmWriter *writer, const IrEdit *edit)
{
    LLVMValueRef target = edit->target < (IrValueId)writer->values->len ? value_of(writer, edit->target) : NULL;
    switch (edit->kind) {
    case IR_EDIT_INSERT:
        insert(writer, &edit->created);
        break;
    case IR_EDIT_ERASE:
    case IR_EDIT_ERASE_DEAD:
        erase(writer, edit);
        break;
    case IR_EDIT_REPLACE_USES:
        replace_uses(writer, target, value_of(writer, edit->value));
        break;
    case IR_EDIT_SET_OPERAND:
        set_operand(writer, target, edit->operand.index, value_of(writer, edit->operand.value));
        break;
    case IR_EDIT_SET_RUNTIME:
        LLVMSetOperand(target, LLVMGetNumOperands(target) - 1, declare(writer, edit->runtime));
        break;
    case IR_EDIT_SET_TAIL:
        LLVMSetTailCallKind(target, (LLVMTailCallKind)edit->tail);
        break;
    case IR_EDIT_SET_NOUNWIND:
        set_nounwind(writer, target);
        break;
    case IR_EDIT_SPLIT_EDGE:
        g_ptr_array_add(writer->values, writer_split_normal_edge(writer, target));
        break;
    case IR_EDIT_DROP_BUNDLE:
        drop_bundle(writer, edit->target);
        break;
    case IR_EDIT_RETARGET_BUNDLE:
        LLVMSetOperand(target, writer_attached_index(target), declare(writer, edit->runtime));
        break;
    case IR_EDIT_DECLARE:
        declare(writer, edit->runtime);
        break;
    case IR_EDIT_ADD_UNDEF:
        g_ptr_array_add(writer->values, LLVMGetUndef(LLVMPointerTypeInContext(writer->context, 0)));
        break;
    case IR_EDIT_SET_READONLY:
        set_readonly(writer, target);
        break;
    case IR_EDIT_SET_IMPRECISE:
        set_imprecise(writer, target, edit->node);
        break;
    }
}

void llvm_write(LlvmWriter *writer, IrFunctionId function, const Journal *journal)
{
    writer->function = g_ptr_array_index(writer->reading->functions, function);
    writer->values = g_ptr_array_index(writer->reading->values, function);
    writer->has_debug_records =
        ir_module_function(writer->reading->module, function)->info.flags & IR_FUNCTION_DEBUG_RECORDS;
    for (JournalStep step = 0; step < journal_end(journal); step++)
        if (journal_event(journal, step)->kind == JOURNAL_EDIT)
            apply(writer, &journal_event(journal, step)->edit.edit);

    while (writer->casts->len) {
        LLVMValueRef cast = g_ptr_array_steal_index(writer->casts, writer->casts->len - 1);
        if (!LLVMGetFirstUse(cast))
            LLVMInstructionEraseFromParent(cast);
    }
}
