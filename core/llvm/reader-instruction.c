// Reads one instruction or constant expression: its operands and what it does to memory.
#include "core/llvm/reader-private.h"

// Any opcode that is missing here is arithmetic.
static const IrOpcode opcodes[] = {
    [LLVMAddrSpaceCast] = IR_OP_ADDRSPACECAST,
    [LLVMAlloca] = IR_OP_ALLOCA,
    [LLVMAtomicCmpXchg] = IR_OP_CMPXCHG,
    [LLVMAtomicRMW] = IR_OP_ATOMICRMW,
    [LLVMBitCast] = IR_OP_BITCAST,
    [LLVMBr] = IR_OP_BR,
    [LLVMCall] = IR_OP_CALL,
    [LLVMCallBr] = IR_OP_CALLBR,
    [LLVMCatchPad] = IR_OP_CATCHPAD,
    [LLVMCatchRet] = IR_OP_CATCHRET,
    [LLVMCatchSwitch] = IR_OP_CATCHSWITCH,
    [LLVMCleanupPad] = IR_OP_CLEANUPPAD,
    [LLVMCleanupRet] = IR_OP_CLEANUPRET,
    [LLVMExtractElement] = IR_OP_EXTRACTELEMENT,
    [LLVMExtractValue] = IR_OP_EXTRACTVALUE,
    [LLVMFence] = IR_OP_FENCE,
    [LLVMFreeze] = IR_OP_FREEZE,
    [LLVMGetElementPtr] = IR_OP_GEP,
    [LLVMICmp] = IR_OP_ICMP,
    [LLVMIndirectBr] = IR_OP_INDIRECTBR,
    [LLVMInsertValue] = IR_OP_INSERTVALUE,
    [LLVMIntToPtr] = IR_OP_INTTOPTR,
    [LLVMInvoke] = IR_OP_INVOKE,
    [LLVMLandingPad] = IR_OP_LANDINGPAD,
    [LLVMLoad] = IR_OP_LOAD,
    [LLVMPHI] = IR_OP_PHI,
    [LLVMPtrToAddr] = IR_OP_PTRTOADDR,
    [LLVMPtrToInt] = IR_OP_PTRTOINT,
    [LLVMResume] = IR_OP_RESUME,
    [LLVMRet] = IR_OP_RET,
    [LLVMSelect] = IR_OP_SELECT,
    [LLVMStore] = IR_OP_STORE,
    [LLVMSwitch] = IR_OP_SWITCH,
    [LLVMUnreachable] = IR_OP_UNREACHABLE,
    [LLVMVAArg] = IR_OP_VA_ARG,
};

IrOpcode reader_opcode(LLVMOpcode opcode)
{
    return opcode < G_N_ELEMENTS(opcodes) && opcodes[opcode] != IR_OP_NONE ? opcodes[opcode] : IR_OP_ARITHMETIC;
}

IrValue reader_typed_value(IrValueKind kind, LLVMTypeRef type)
{
    LLVMTypeKind type_kind = LLVMGetTypeKind(type);
    if (type_kind != LLVMPointerTypeKind) {
        IrValue value = ir_value_blank(kind, type_kind == LLVMVoidTypeKind ? IR_TYPE_VOID : IR_TYPE_OTHER);
        if (type_kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64)
            value.bits = (guint8)LLVMGetIntTypeWidth(type);
        return value;
    }
    IrValue value = ir_value_blank(kind, IR_TYPE_POINTER);
    value.flags = LLVMGetPointerAddressSpace(type) ? IR_OTHER_SPACE : 0;
    return value;
}

IrUse *reader_add_operand(Reader *reader, IrValue *user, LLVMValueRef operand)
{
    IrUse use = {.value = reader_value_id(reader, operand)};
    g_array_append_val(reader->function->uses, use);
    user->n_operands++;
    return &g_array_index(reader->function->uses, IrUse, reader->function->uses->len - 1);
}

static void read_operands(Reader *reader, LLVMValueRef source, IrValue *value)
{
    for (int i = 0, count = LLVMGetNumOperands(source); i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(source, i);
        if (LLVMValueIsBasicBlock(operand))
            continue;
        IrUse *use = reader_add_operand(reader, value, operand);
        if (value->opcode == IR_OP_PHI)
            use->incoming = reader_block_id(reader, LLVMGetIncomingBlock(source, i));
    }
}

static IrFlags ordering_flags(LLVMAtomicOrdering ordering)
{
    return (ordering > LLVMAtomicOrderingNotAtomic ? IR_ATOMIC : 0) |
           (ordering > LLVMAtomicOrderingUnordered ? IR_ORDERED : 0) |
           (ordering > LLVMAtomicOrderingMonotonic ? IR_SYNCHRONIZING : 0);
}

static void read_access(Reader *reader, LLVMValueRef access, LLVMValueRef accessed, IrValue *value)
{
    reader_size_access(reader, LLVMTypeOf(accessed), value);
    value->flags |= LLVMGetVolatile(access) ? IR_VOLATILE : 0;
    value->flags |= ordering_flags(value->opcode == IR_OP_CMPXCHG ? LLVMGetCmpXchgSuccessOrdering(access)
                                                                  : LLVMGetOrdering(access));
    reader_read_metadata(reader, access, value);
}

static void read_arithmetic(LLVMValueRef source, IrValue *value)
{
    static const IrArithmetic operations[] = {
        [LLVMAdd] = IR_ARITHMETIC_ADD,   [LLVMSub] = IR_ARITHMETIC_SUB,   [LLVMMul] = IR_ARITHMETIC_MUL,
        [LLVMShl] = IR_ARITHMETIC_SHL,   [LLVMAnd] = IR_ARITHMETIC_AND,   [LLVMURem] = IR_ARITHMETIC_UREM,
        [LLVMLShr] = IR_ARITHMETIC_LSHR, [LLVMZExt] = IR_ARITHMETIC_ZEXT, [LLVMSExt] = IR_ARITHMETIC_SEXT,
    };
    LLVMOpcode opcode = LLVMGetInstructionOpcode(source);
    if (value->kind != IR_INSTRUCTION || value->bits == 0 || opcode >= G_N_ELEMENTS(operations))
        return;
    value->arithmetic = operations[opcode];
    if (value->arithmetic && value->arithmetic <= IR_ARITHMETIC_SHL) {
        value->flags |= (LLVMGetNSW(source) ? IR_NO_SIGNED_WRAP : 0) | (LLVMGetNUW(source) ? IR_NO_UNSIGNED_WRAP : 0);
    } else if (opcode == LLVMOr && LLVMGetIsDisjoint(source)) {
        value->arithmetic = IR_ARITHMETIC_ADD;
        value->flags |= IR_NO_SIGNED_WRAP | IR_NO_UNSIGNED_WRAP;
    }
}

static void read_details(Reader *reader, LLVMValueRef source, IrValue *value)
{
    switch (value->opcode) {
    case IR_OP_ALLOCA:
        reader_size_allocation(reader, LLVMGetAllocatedType(source), LLVMGetOperand(source, 0), value);
        break;
    case IR_OP_GEP:
        reader_size_gep(reader, source, value);
        break;
    case IR_OP_LOAD:
        read_access(reader, source, source, value);
        break;
    case IR_OP_STORE:
        read_access(reader, source, LLVMGetOperand(source, 0), value);
        break;
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
        read_access(reader, source, LLVMGetOperand(source, 1), value);
        break;
    case IR_OP_ICMP:
        value->flags |= LLVMGetICmpPredicate(source) == LLVMIntEQ ? IR_EQUAL : 0;
        value->flags |= LLVMGetICmpPredicate(source) == LLVMIntNE ? IR_UNEQUAL : 0;
        break;
    case IR_OP_ARITHMETIC:
        read_arithmetic(source, value);
        break;
    case IR_OP_FENCE:
        value->flags |= ordering_flags(LLVMGetOrdering(source));
        break;
    default:
        break;
    }
}

void reader_read_operation(Reader *reader, IrValueId id)
{
    LLVMValueRef source = g_ptr_array_index(reader->values, id);
    // A copy, since a new constant among the operands may move the array.
    IrValue value = *READER_VALUE(reader, id);
    value.operands = (IrUseId)reader->function->uses->len;
    if (ir_has_callee(&value)) {
        reader_read_call(reader, source, &value);
        reader_read_metadata(reader, source, &value);
    } else {
        read_operands(reader, source, &value);
        read_details(reader, source, &value);
    }
    if (reader->options.with_locations && value.kind == IR_INSTRUCTION)
        value.location = reader_instruction_location(reader, source);
    *READER_VALUE(reader, id) = value;
}
