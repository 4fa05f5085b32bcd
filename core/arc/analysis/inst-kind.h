// LLVM's ARCInstKind: what kind of thing an instruction is to the ARC passes.
#pragma once

#include "core/ir/function.h"

typedef enum {
    ARC_NONE,
    ARC_USER,
    ARC_CALL,
    ARC_CALL_OR_USER,
    ARC_INTRINSIC_USER,
    ARC_RETAIN,
    ARC_RETAIN_RV,
    ARC_UNSAFE_CLAIM_RV,
    ARC_RETAIN_BLOCK,
    ARC_RELEASE,
    ARC_AUTORELEASE,
    ARC_AUTORELEASE_RV,
    ARC_FUSED,
    ARC_FUSED_RV,
    ARC_POOL_PUSH,
    ARC_POOL_POP,
    ARC_NOOP_CAST,
    ARC_LOAD_WEAK,
    ARC_LOAD_WEAK_RETAINED,
    ARC_STORE_WEAK,
    ARC_INIT_WEAK,
    ARC_MOVE_WEAK,
    ARC_COPY_WEAK,
    ARC_DESTROY_WEAK,
    ARC_STORE_STRONG,
    ARC_N_KINDS,
} ArcInstKind;

#define ARC_BIT(kind) (1 << (kind))

typedef enum {
    ARC_NO_KINDS = 0,
    ARC_RETAIN_KINDS = ARC_BIT(ARC_RETAIN) | ARC_BIT(ARC_RETAIN_RV),
    ARC_CLAIMING_KINDS = ARC_BIT(ARC_RETAIN_RV) | ARC_BIT(ARC_UNSAFE_CLAIM_RV),
    ARC_AUTORELEASE_KINDS = ARC_BIT(ARC_AUTORELEASE) | ARC_BIT(ARC_AUTORELEASE_RV),
    ARC_FUSED_KINDS = ARC_BIT(ARC_FUSED) | ARC_BIT(ARC_FUSED_RV),
    ARC_POOL_KINDS = ARC_BIT(ARC_POOL_PUSH) | ARC_BIT(ARC_POOL_POP),
    ARC_WEAK_LOAD_KINDS = ARC_BIT(ARC_LOAD_WEAK) | ARC_BIT(ARC_LOAD_WEAK_RETAINED),
    ARC_WEAK_STORE_KINDS = ARC_BIT(ARC_STORE_WEAK) | ARC_BIT(ARC_INIT_WEAK),
    ARC_WEAK_PAIR_KINDS = ARC_BIT(ARC_MOVE_WEAK) | ARC_BIT(ARC_COPY_WEAK),
    ARC_WEAK_KINDS = ARC_WEAK_LOAD_KINDS | ARC_WEAK_STORE_KINDS | ARC_WEAK_PAIR_KINDS | ARC_BIT(ARC_DESTROY_WEAK),
    // The walks and dependency searches skip these.
    ARC_IGNORED_KINDS = ARC_BIT(ARC_NONE) | ARC_BIT(ARC_POOL_PUSH),
} ArcKindSet;

typedef enum {
    ARC_FORWARDS = 1 << 0, // its result is its argument
    ARC_RETURNED = 1 << 1, // and its declaration says so
    ARC_NOOP_ON_NULL = 1 << 2,
    ARC_NOOP_ON_INERT = 1 << 3,
    ARC_ALWAYS_TAIL = 1 << 4,
    ARC_NEVER_TAIL = 1 << 5,
    ARC_NO_THROW = 1 << 6,
    ARC_DECREMENTS = 1 << 7,
    ARC_INTERRUPTS_RV = 1 << 8,   // the return-value handshake
    ARC_ALTERS_NO_COUNT = 1 << 9, // changes no reference count before it returns
    ARC_AUTORELEASES = 1 << 10,
} ArcTraits;

extern const ArcTraits arc_kind_traits[ARC_N_KINDS];
extern const ArcInstKind arc_runtime_kinds[IR_RUNTIME_COUNT];

static inline bool arc_kind_has(ArcInstKind kind, ArcTraits trait)
{
    return arc_kind_traits[kind] & trait;
}

static inline bool arc_kind_in(ArcInstKind kind, ArcKindSet set)
{
    return set & ARC_BIT(kind);
}

// GetBasicARCInstKind. By the callee alone: any other call is CallOrUser, and anything else a User.
static inline ArcInstKind arc_basic_kind(const IrValue *value)
{
    return ir_is_call_or_invoke(value) ? arc_runtime_kinds[value->runtime] : ARC_USER;
}

// GetARCInstKind. Also by the operands and memory effects.
ArcInstKind arc_inst_kind(const IrFunction *function, IrValueId instruction);

// Whether a value has the shape of a pointer that could be retained.
static inline bool arc_is_potential_retainable(const IrValue *value)
{
    return value->type == IR_TYPE_POINTER && !ir_is_constant(value) && value->kind != IR_OPAQUE &&
           value->opcode != IR_OP_ALLOCA && !(value->flags & IR_SPECIAL_STORAGE);
}

static inline bool arc_is_read_only(const IrValue *call)
{
    return !(call->memory & IR_MEMORY_WRITE);
}
