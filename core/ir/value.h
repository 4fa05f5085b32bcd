// A value and its uses: the facts about them that ARC rules ask for, and no more.
#pragma once

#include "core/ir/runtime.h"

typedef enum IR_SMALL {
    IR_INSTRUCTION,
    IR_PARAMETER,
    // Plain constant data.
    IR_NULL,    // a null pointer
    IR_UNDEF,   // undef or poison
    IR_INTEGER, // with its value in `number`
    IR_DATA,    // any other
    // Constants that have a symbol.
    IR_VARIABLE,
    IR_FUNCTION,
    IR_ALIAS,      // operand 0 is the aliasee
    IR_EXPRESSION, // has an opcode and operands, as an instruction does
    IR_COMPOUND,   // an aggregate, ifunc, block address or the like; only its symbol has operands
    // Inline assembly or metadata.
    IR_OPAQUE,
} IrValueKind;

// Operands are in LLVM's order with blocks left out, except for calls: see IrValue.
typedef enum IR_SMALL {
    IR_OP_NONE,
    IR_OP_CALL,
    IR_OP_ALLOCA,
    IR_OP_LOAD,
    IR_OP_STORE, // the value, then the address
    IR_OP_ATOMICRMW,
    IR_OP_CMPXCHG,
    IR_OP_FENCE,
    IR_OP_VA_ARG,
    IR_OP_GEP,
    IR_OP_BITCAST,
    IR_OP_ADDRSPACECAST,
    IR_OP_PTRTOINT,
    IR_OP_PTRTOADDR,
    IR_OP_INTTOPTR,
    IR_OP_PHI,
    IR_OP_SELECT,
    IR_OP_ICMP,
    IR_OP_FREEZE,
    IR_OP_EXTRACTVALUE,
    IR_OP_INSERTVALUE,
    IR_OP_EXTRACTELEMENT,
    IR_OP_ARITHMETIC, // also logic, fcmp, numeric conversions, insertelement and shufflevector
    IR_OP_LANDINGPAD,
    IR_OP_CATCHPAD,   // the last operand is its catchswitch
    IR_OP_CLEANUPPAD, // the last operand is its parent pad
    // Terminators.
    IR_OP_RET,
    IR_OP_BR,
    IR_OP_SWITCH,
    IR_OP_INDIRECTBR,
    IR_OP_INVOKE,
    IR_OP_CALLBR,
    IR_OP_RESUME,
    IR_OP_UNREACHABLE,
    IR_OP_CATCHSWITCH, // operand 0 is its parent pad
    IR_OP_CATCHRET,
    IR_OP_CLEANUPRET,
} IrOpcode;

// The integer operations that alias analysis follows into an index. Those down to SHL are linear.
typedef enum IR_SMALL {
    IR_ARITHMETIC_OTHER,
    IR_ARITHMETIC_ADD, // also `or disjoint`
    IR_ARITHMETIC_SUB,
    IR_ARITHMETIC_MUL,
    IR_ARITHMETIC_SHL,
    IR_ARITHMETIC_AND,
    IR_ARITHMETIC_UREM,
    IR_ARITHMETIC_LSHR,
    IR_ARITHMETIC_ZEXT,
    IR_ARITHMETIC_SEXT,
} IrArithmetic;

typedef enum IR_SMALL { IR_TYPE_VOID, IR_TYPE_POINTER, IR_TYPE_OTHER } IrType;

typedef enum IR_SMALL { IR_TAIL_NONE, IR_TAIL, IR_TAIL_MUST, IR_TAIL_NEVER } IrTail;

// LLVM's own intrinsics, grouped by what the rules say about them.
typedef enum IR_SMALL {
    IR_INTRINSIC_NONE,     // an ordinary callee or a runtime intrinsic
    IR_INTRINSIC_INERT,    // ignored by the ARC optimizer, as are all down to STACKSAVE
    IR_INTRINSIC_LIFETIME, // lifetime.start, lifetime.end
    IR_INTRINSIC_INVARIANT_START,
    IR_INTRINSIC_INVARIANT_END,
    IR_INTRINSIC_STACKRESTORE,
    IR_INTRINSIC_STACKSAVE,
    IR_INTRINSIC_MEMORY,         // memcpy, memmove, memset
    IR_INTRINSIC_MEMORY_VARIANT, // their inline and atomic forms, which count as ordinary calls
    IR_INTRINSIC_MASKED_STORE,   // with the size of its vector in `number`
    IR_INTRINSIC_LAUNDER,        // launder.invariant.group
    IR_INTRINSIC_STRIP,          // strip.invariant.group
    IR_INTRINSIC_THREAD_LOCAL,   // threadlocal.address
    IR_INTRINSIC_SAME_BASE,      // ptrmask, aarch64.irg, aarch64.tagp
    IR_INTRINSIC_ASSUME,
    IR_INTRINSIC_GUARD,
    IR_INTRINSIC_OTHER,
} IrIntrinsic;

static inline bool ir_is_inert(IrIntrinsic intrinsic)
{
    return intrinsic >= IR_INTRINSIC_INERT && intrinsic <= IR_INTRINSIC_STACKSAVE;
}

// The bits of the `memory` attribute: read and write for each location.
typedef enum IR_SMALL {
    IR_MEMORY_NONE = 0,
    IR_MEMORY_ARGUMENT = 0x003,
    IR_MEMORY_INACCESSIBLE = 0x00c,
    IR_MEMORY_ERRNO = 0x030,
    IR_MEMORY_READ = 0x555,
    IR_MEMORY_WRITE = 0xaaa,
    IR_MEMORY_ANY = 0xfff,
} IrMemory;

typedef enum {
    IR_OTHER_SPACE = 1 << 0,     // a pointer outside address space 0
    IR_NOALIAS = 1 << 1,         // a parameter or a call's result
    IR_BYVAL = 1 << 2,           // a parameter
    IR_SPECIAL_STORAGE = 1 << 3, // a parameter with byval, inalloca, preallocated, nest or sret
    IR_VOLATILE = 1 << 4,        // a memory access
    IR_ATOMIC = 1 << 5,          // a memory access, unordered included
    IR_ORDERED = 1 << 6,         // stronger than unordered
    IR_SYNCHRONIZING = 1 << 7,   // stronger than monotonic
    IR_ZERO_INDICES = 1 << 8,    // a GEP whose indices are all zero
    IR_IN_BOUNDS = 1 << 9,       // a GEP
    IR_UNKNOWN_SIZE = 1 << 10,   // `number` or a stride is scalable, variable or too large to hold
    IR_NOUNWIND_HERE = 1 << 11,  // a call with the attribute on the call site
    IR_NOUNWIND = 1 << 12,       // a function, or a call by its site or callee; likewise the next three
    IR_WILLRETURN = 1 << 13,
    IR_ALLOCATES = 1 << 14, // allockind alloc
    IR_RETURNS_TWICE = 1 << 15,
    IR_IMMUTABLE_TBAA = 1 << 16, // its !tbaa tag has the immutable flag
    IR_MISMATCHED = 1 << 17,     // a call whose signature is not its callee's
    IR_ATTACHED_CALL = 1 << 18,  // carries a clang.arc.attachedcall bundle
    IR_IMPLIED = 1 << 19,        // the call that such a bundle stands for, present only during a pass
    IR_ERASED = 1 << 20,
    IR_READ_ONLY = 1 << 21,          // a parameter with readonly or readnone
    IR_AFTER_DEBUG_RECORD = 1 << 22, // one or more stand directly above the instruction
    IR_NO_SIGNED_WRAP = 1 << 23,     // arithmetic or a GEP; likewise the next
    IR_NO_UNSIGNED_WRAP = 1 << 24,
    IR_ALLOCATION_SIZE = 1 << 25, // a call whose allocsize makes `number` the size of its result
    IR_DEREFERENCEABLE = 1 << 26, // a call whose result has `number` dereferenceable bytes
    IR_EQUAL = 1 << 28,           // an icmp eq
    IR_UNEQUAL = 1 << 29,         // an icmp ne
} IrFlags;

// How an instruction came to be.
typedef enum IR_SMALL {
    IR_FORM_LOADED,
    IR_FORM_RUNTIME_CALL, // takes the debug location of `source`, if there is one
    IR_FORM_IMPLIED_CALL, // of the bundle on `source`
    IR_FORM_COPY,         // of the call `source`, with another argument and no metadata but its location
    IR_FORM_TRAP_STORE,   // store i1 true to operand 1, which is poison or undef
    IR_FORM_NULL_STORE,   // store ptr null to operand 1
    IR_FORM_MARKER,       // the inline assembly that marks a return-value handshake
    IR_FORM_BRANCH,       // ends the block that splits an edge
    IR_FORM_TEXT,         // added by another optimizer, and known only by its text
} IrForm;

// What a value has to do with the source variable that debug info gives it.
typedef enum IR_SMALL {
    IR_ROLE_NONE,
    IR_ROLE_VALUE,      // the variable holds it
    IR_ROLE_ADDRESS,    // it points to the variable
    IR_ROLE_ENDS_SCOPE, // a release at the end of the variable's scope
    IR_ROLE_ASSIGNS,    // a retain of the variable's new value, or a release of its old one
} IrVariableRole;

// From debug info. Line 0 is no location. Inlined code has the place of its outermost call.
typedef struct {
    IrText file;
    guint32 line;
    guint32 column;
    bool inlined; // the place is that of the call that was inlined
} IrLocation;

// The operands of a call, invoke or callbr are its arguments, its bundle operands, and last its callee.
// A `call` of a runtime intrinsic has `runtime` set and no callee operand; the function in an attached-call
// bundle is in `attached` and is no operand either.
typedef struct {
    IrValueKind kind;
    IrOpcode opcode;
    IrType type;
    IrForm form;
    IrRuntime runtime;          // of a call, or of the function itself
    IrRuntime attached_runtime; // of the bundle's function
    IrIntrinsic intrinsic;      // of a call, or of the function itself
    IrTail tail;
    IrArithmetic arithmetic;
    guint8 bits; // of an integer of up to 64; otherwise 0
    IrVariableRole role;
    IrMemory memory; // of a function; of a call, by its site, callee and bundles together
    IrFlags flags;

    IrUseId operands; // the first; the others follow it
    guint32 n_operands;
    guint32 n_arguments;
    IrUseId first_use; // newest first, as in LLVM

    // An erased instruction keeps these and its operands.
    IrBlockId block;
    IrValueId previous;
    IrValueId next;

    IrValueId attached;
    IrValueId funclet; // the pad in a call's funclet bundle
    IrValueId source;  // see IrForm
    IrSymbolId symbol;

    IrNodeId imprecise; // !clang.imprecise_release
    IrNodeId tbaa;
    IrNodeId scopes;         // !alias.scope
    IrNodeId noalias_scopes; // !noalias

    // An integer's value. Bytes for the rest: the constant part of a GEP's offset, the size of an access, alloca
    // or variable, or what is known dereferenceable of a parameter or a call's result.
    gint64 number;

    // Frozen at load. Created instructions have neither: see print.h.
    IrText name; // as an operand is spelled, without its type: %view, %5, @"\01-[A b]", null, 42
    IrText text; // the instruction as LLVM prints it, without indentation
    IrLocation location;
    IrText variable; // see `role`
} IrValue;

// Attributes of a call's argument, on the call site or the callee.
typedef enum IR_SMALL {
    IR_ARGUMENT_RETURNED = 1 << 0,
    IR_ARGUMENT_NO_CAPTURE = 1 << 1, // `captures` leaves out provenance
    IR_ARGUMENT_NO_WRITE = 1 << 2,   // readonly, readnone or byval
    IR_ARGUMENT_BYVAL = 1 << 3,
    IR_ARGUMENT_SEPARATE = 1 << 4,        // a separate_storage bundle holds this operand and the next
    IR_ARGUMENT_RESULT_CAPTURES = 1 << 5, // `captures` gives provenance to the result alone
} IrArgumentFlags;

// One operand of `user`.
typedef struct {
    IrValueId value;
    IrValueId user;
    IrUseId previous; // among the uses of `value`
    IrUseId next;
    union {
        IrBlockId incoming;         // of a phi
        gint32 stride;              // of a GEP: bytes for each unit of a variable index, 0 for a constant one
        IrArgumentFlags attributes; // of a call; a runtime call's are left to its kind
    };
} IrUse;

// A value with no operands, uses or place, and every id set to none.
IrValue ir_value_blank(IrValueKind kind, IrType type);

static inline bool ir_is_constant(const IrValue *value)
{
    return value->kind >= IR_NULL && value->kind <= IR_COMPOUND;
}

static inline bool ir_is_constant_data(const IrValue *value)
{
    return value->kind >= IR_NULL && value->kind <= IR_DATA;
}

static inline bool ir_is_null_or_undef(const IrValue *value)
{
    return value->kind == IR_NULL || value->kind == IR_UNDEF;
}

static inline bool ir_is_call_or_invoke(const IrValue *value)
{
    return value->opcode == IR_OP_CALL || value->opcode == IR_OP_INVOKE;
}

static inline bool ir_has_callee(const IrValue *value)
{
    return ir_is_call_or_invoke(value) || value->opcode == IR_OP_CALLBR;
}

static inline bool ir_is_terminator(const IrValue *value)
{
    return value->opcode >= IR_OP_RET;
}

static inline bool ir_is_pad(const IrValue *value)
{
    return (value->opcode >= IR_OP_LANDINGPAD && value->opcode <= IR_OP_CLEANUPPAD) ||
           value->opcode == IR_OP_CATCHSWITCH;
}

static inline bool ir_is_tail_call(const IrValue *value)
{
    return value->tail == IR_TAIL || value->tail == IR_TAIL_MUST;
}

// A runtime call, or a call that carries an attached one.
static inline bool ir_is_arc_call(const IrValue *value)
{
    return value->kind == IR_INSTRUCTION && (value->runtime != IR_RUNTIME_NONE || (value->flags & IR_ATTACHED_CALL));
}

// A cast, or a retain or autorelease, whose result is the object in its first operand.
static inline bool ir_forwards_object(const IrValue *value)
{
    bool counts = value->runtime >= IR_RUNTIME_RETAIN && value->runtime <= IR_RUNTIME_RETAIN_AUTORELEASE_RV &&
                  value->runtime != IR_RUNTIME_RETAIN_BLOCK && value->runtime != IR_RUNTIME_RELEASE;
    return value->kind == IR_INSTRUCTION && value->n_operands > 0 && (counts || value->opcode == IR_OP_BITCAST);
}
