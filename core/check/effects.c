// What one instruction does to objects and their counts.
#include "core/check/effects.h"

typedef struct {
    guint8 count;
    CheckEffect effects[2];
} Counting;

// The runtime calls that do nothing but count. For the others see own_effects().
static const Counting COUNTING[IR_RUNTIME_COUNT] = {
    [IR_RUNTIME_RETAIN] = {1, {CHECK_RETAIN}},
    [IR_RUNTIME_RETAIN_RV] = {1, {CHECK_RETAIN_RV}},
    [IR_RUNTIME_CLAIM_RV] = {1, {CHECK_RETAIN_RV}},
    [IR_RUNTIME_UNSAFE_CLAIM_RV] = {1, {CHECK_UNSAFE_CLAIM_RV}},
    [IR_RUNTIME_RELEASE] = {1, {CHECK_RELEASE}},
    [IR_RUNTIME_AUTORELEASE] = {1, {CHECK_AUTORELEASE}},
    [IR_RUNTIME_AUTORELEASE_RV] = {1, {CHECK_AUTORELEASE_RV}},
    [IR_RUNTIME_RETAIN_AUTORELEASE] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE}},
    [IR_RUNTIME_RETAIN_DOT_AUTORELEASE] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE}},
    [IR_RUNTIME_RETAIN_AUTORELEASE_RV] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE_RV}},
};

// What a call does to the object that it returns.
static const Counting PRODUCING[IR_RUNTIME_COUNT] = {
    [IR_RUNTIME_RETAIN_BLOCK] = {1, {CHECK_RETAIN}},
    [IR_RUNTIME_LOAD_WEAK_RETAINED] = {1, {CHECK_RETAIN}},
    [IR_RUNTIME_LOAD_WEAK] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE}},
};

typedef struct {
    const CheckObjects *objects;
    IrValueId id;
    const IrValue *value;
    CheckEffectSink sink;
    gpointer data;
} Emitter;

static void emit(const Emitter *emitter, CheckEffect effect, IrValueId root)
{
    if (root == IR_NO_VALUE || check_is_counted(emitter->objects, root))
        emitter->sink(effect, root, emitter->data);
}

static void emit_counting(const Emitter *emitter, const Counting *counting, IrValueId pointer)
{
    for (guint i = 0; i < counting->count; i++)
        emit(emitter, counting->effects[i], emitter->objects->roots[pointer]);
}

static IrValueId operand(const Emitter *emitter, guint index)
{
    return ir_operand(emitter->objects->function, emitter->id, index);
}

// An interior pointer also counts as a use of the object that it points into.
static void emit_on_operand(const Emitter *emitter, CheckEffect effect, guint index)
{
    IrValueId root = emitter->objects->roots[operand(emitter, index)];
    emit(emitter, effect, root);
    if (emitter->objects->bases[root] != root)
        emit(emitter, effect, emitter->objects->bases[root]);
}

static void emit_on_arguments(const Emitter *emitter, CheckEffect effect)
{
    for (guint i = 0; i < emitter->value->n_arguments; i++)
        emit_on_operand(emitter, effect, i);
}

static bool has_null_operand(const IrFunction *function, IrValueId id, guint index)
{
    return ir_is_null_or_undef(ir_value(function, ir_operand(function, id, index)));
}

bool check_is_trap(const IrFunction *function, IrValueId id)
{
    const IrValue *value = ir_value(function, id);
    if (value->opcode == IR_OP_STORE)
        return value->form == IR_FORM_TRAP_STORE || has_null_operand(function, id, 1);
    if (value->runtime < IR_RUNTIME_LOAD_WEAK || value->runtime > IR_RUNTIME_DESTROY_WEAK)
        return false;
    bool has_two_slots = value->runtime == IR_RUNTIME_MOVE_WEAK || value->runtime == IR_RUNTIME_COPY_WEAK;
    return has_null_operand(function, id, 0) || (has_two_slots && has_null_operand(function, id, 1));
}

// Inline assembly without operands, such as the marker of a return-value handshake.
static bool is_marker(const IrFunction *function, IrValueId id)
{
    const IrValue *value = ir_value(function, id);
    if (value->opcode != IR_OP_CALL || value->runtime || value->n_arguments > 0 || value->type != IR_TYPE_VOID)
        return false;
    return value->form == IR_FORM_MARKER || ir_value(function, ir_callee(function, id))->kind == IR_OPAQUE;
}

static bool writes(const IrValue *call)
{
    return (call->memory & IR_MEMORY_WRITE) && !(call->flags & IR_IMMUTABLE_TBAA);
}

static void store_effects(const Emitter *emitter, guint address, guint stored)
{
    const CheckObjects *objects = emitter->objects;
    emit_on_operand(emitter, CHECK_USE, address);
    if (ir_value(objects->function, objects->bases[operand(emitter, address)])->opcode == IR_OP_ALLOCA)
        return;
    IrFlags flags = emitter->value->flags;
    // Clang exchanges pointers as integers.
    IrValueId value = operand(emitter, stored);
    if (ir_value(objects->function, value)->opcode == IR_OP_PTRTOINT)
        value = ir_operand(objects->function, value, 0);
    emit(emitter, flags & IR_ORDERED ? CHECK_PUBLISH : CHECK_STORE, objects->roots[value]);
    if (flags & IR_SYNCHRONIZING)
        emit(emitter, CHECK_SYNCHRONIZE, IR_NO_VALUE);
}

static void runtime_effects(const Emitter *emitter)
{
    switch (emitter->value->runtime) {
    case IR_RUNTIME_POOL_PUSH:
        emit(emitter, CHECK_POOL_PUSH, IR_NO_VALUE);
        break;
    case IR_RUNTIME_POOL_POP:
        emit(emitter, CHECK_POOL_POP, IR_NO_VALUE);
        break;
    case IR_RUNTIME_STORE_STRONG:
        store_effects(emitter, 0, 1);
        break;
    case IR_RUNTIME_RETAIN_BLOCK:
    case IR_RUNTIME_ARC_USE:
    case IR_RUNTIME_SYNC_ENTER:
    case IR_RUNTIME_SYNC_EXIT:
    case IR_RUNTIME_LOAD_WEAK ... IR_RUNTIME_DESTROY_WEAK:
        emit_on_arguments(emitter, CHECK_USE);
        break;
    default:
        break;
    }
}

// Arguments must be alive when the callee starts. After that the callee is trusted to protect them.
static void call_effects(const Emitter *emitter)
{
    const IrValue *call = emitter->value;
    if (ir_is_inert(call->intrinsic) || is_marker(emitter->objects->function, emitter->id))
        return;
    if (call->memory != IR_MEMORY_NONE)
        emit_on_arguments(emitter, CHECK_USE);
    if (call->intrinsic || call->opcode == IR_OP_CALLBR || !writes(call))
        return;
    emit_on_arguments(emitter, CHECK_MAY_CONSUME);
    if (call->memory & ~IR_MEMORY_ARGUMENT)
        emit(emitter, CHECK_MAY_RELEASE, IR_NO_VALUE);
    else
        emit_on_arguments(emitter, CHECK_MAY_RELEASE);
}

static void own_effects(const Emitter *emitter)
{
    const IrValue *value = emitter->value;
    if (check_is_trap(emitter->objects->function, emitter->id))
        emit(emitter, CHECK_TRAP, IR_NO_VALUE);
    else if (COUNTING[value->runtime].count > 0)
        emit_counting(emitter, &COUNTING[value->runtime], operand(emitter, 0));
    else if (value->runtime)
        runtime_effects(emitter);
    else if (ir_has_callee(value))
        call_effects(emitter);
    else if (value->opcode == IR_OP_LOAD)
        emit_on_operand(emitter, CHECK_USE, 0);
    else if (value->opcode == IR_OP_STORE)
        store_effects(emitter, 1, 0);
    else if (value->opcode == IR_OP_ATOMICRMW || value->opcode == IR_OP_CMPXCHG)
        store_effects(emitter, 0, value->n_operands - 1);
    else if (value->opcode == IR_OP_FENCE)
        emit(emitter, CHECK_SYNCHRONIZE, IR_NO_VALUE);
    else if (value->opcode == IR_OP_RET && value->n_operands > 0)
        emit(emitter, CHECK_RETURN, emitter->objects->roots[operand(emitter, 0)]);
}

void check_effects(const CheckObjects *objects, IrValueId instruction, CheckPart part, CheckEffectSink sink,
                   gpointer data)
{
    const IrValue *value = ir_value(objects->function, instruction);
    const Emitter emitter = {objects, instruction, value, sink, data};
    if (part == CHECK_OWN)
        own_effects(&emitter);
    else if (part == CHECK_LEADING && value->runtime == IR_RUNTIME_STORE_STRONG)
        emit(&emitter, CHECK_RETAIN, objects->roots[operand(&emitter, 1)]);
    else if (part == CHECK_TRAILING && (value->flags & IR_ATTACHED_CALL))
        emit_counting(&emitter, &COUNTING[value->attached_runtime], instruction);
    else if (part == CHECK_TRAILING && objects->roots[instruction] == instruction)
        emit_counting(&emitter, &PRODUCING[value->runtime], instruction);
}

bool check_does_more_than_count(IrRuntime runtime)
{
    bool is_cast = runtime >= IR_RUNTIME_RETAINED_OBJECT && runtime <= IR_RUNTIME_UNRETAINED_POINTER;
    return runtime != IR_RUNTIME_NONE && COUNTING[runtime].count == 0 && !is_cast;
}

bool check_autoreleases(const IrValue *value)
{
    const Counting *counting = COUNTING[value->runtime].count ? &COUNTING[value->runtime] : &PRODUCING[value->runtime];
    CheckEffect last = counting->count ? counting->effects[counting->count - 1] : CHECK_RETAIN;
    return last == CHECK_AUTORELEASE || last == CHECK_AUTORELEASE_RV;
}

bool check_accesses_memory(const CheckObjects *objects, IrValueId instruction)
{
    const IrFunction *function = objects->function;
    const IrValue *value = ir_value(function, instruction);
    if (value->runtime)
        return value->runtime >= IR_RUNTIME_LOAD_WEAK && value->runtime <= IR_RUNTIME_SYNC_EXIT &&
               value->runtime != IR_RUNTIME_ARC_USE && value->runtime != IR_RUNTIME_NOOP_USE;
    if (ir_has_callee(value))
        return value->memory != IR_MEMORY_NONE && !ir_is_inert(value->intrinsic);
    if (value->opcode < IR_OP_LOAD || value->opcode > IR_OP_CMPXCHG)
        return false;
    IrValueId address = ir_operand(function, instruction, value->opcode == IR_OP_STORE);
    return ir_value(function, objects->bases[address])->opcode != IR_OP_ALLOCA;
}

bool check_is_store(const IrValue *value)
{
    return value->opcode == IR_OP_STORE || value->runtime == IR_RUNTIME_STORE_STRONG ||
           value->runtime == IR_RUNTIME_INIT_WEAK;
}

bool check_has_side_effects(const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    if (check_is_trap(function, instruction) || is_marker(function, instruction))
        return false;
    switch (value->opcode) {
    case IR_OP_STORE:
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
    case IR_OP_FENCE:
        return true;
    case IR_OP_CALL:
        if (value->runtime)
            return value->runtime == IR_RUNTIME_STORE_STRONG;
        return writes(value) && !value->intrinsic && !(value->flags & IR_ALLOCATES);
    default:
        return ir_is_terminator(value);
    }
}

bool check_is_anchor(const CheckObjects *objects, IrValueId instruction)
{
    const IrValue *value = ir_value(objects->function, instruction);
    if (value->type == IR_TYPE_POINTER && objects->roots[instruction] == instruction)
        return true;
    if (is_marker(objects->function, instruction))
        return false;
    if (value->runtime)
        return check_does_more_than_count(value->runtime);
    return value->opcode == IR_OP_CALL || value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE ||
           check_has_side_effects(objects->function, instruction);
}
