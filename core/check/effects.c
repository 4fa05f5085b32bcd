// What one instruction does to objects and their counts.
#include "core/check/effects.h"

typedef struct {
    guint8 count;
    CheckAction actions[2];
} Counting;

// The runtime calls that do nothing but count. For the others see own_effects().
static const Counting COUNTING[IR_RUNTIME_COUNT] = {
    [IR_RUNTIME_RETAIN] = {1, {CHECK_RETAIN}},
    [IR_RUNTIME_RETAIN_RV] = {1, {CHECK_TAKE}},
    [IR_RUNTIME_CLAIM_RV] = {1, {CHECK_TAKE}},
    [IR_RUNTIME_UNSAFE_CLAIM_RV] = {1, {CHECK_CLAIM}},
    [IR_RUNTIME_RELEASE] = {1, {CHECK_RELEASE}},
    [IR_RUNTIME_AUTORELEASE] = {1, {CHECK_AUTORELEASE}},
    [IR_RUNTIME_AUTORELEASE_RV] = {1, {CHECK_HAND_OVER}},
    [IR_RUNTIME_RETAIN_AUTORELEASE] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE}},
    [IR_RUNTIME_RETAIN_DOT_AUTORELEASE] = {2, {CHECK_RETAIN, CHECK_AUTORELEASE}},
    [IR_RUNTIME_RETAIN_AUTORELEASE_RV] = {2, {CHECK_RETAIN, CHECK_HAND_OVER}},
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
} Subject;

static void emit(const Subject *subject, CheckAction action, IrValueId root)
{
    if (root == IR_NO_VALUE || check_is_counted(subject->objects, root))
        subject->sink(action, root, subject->data);
}

static void emit_counting(const Subject *subject, const Counting *counting, IrValueId pointer)
{
    for (guint i = 0; i < counting->count; i++)
        emit(subject, counting->actions[i], subject->objects->roots[pointer]);
}

static IrValueId operand(const Subject *subject, guint index)
{
    return ir_operand(subject->objects->function, subject->id, index);
}

// A pointer into an object stands for that object too.
static void emit_on_operand(const Subject *subject, CheckAction action, guint index)
{
    IrValueId root = subject->objects->roots[operand(subject, index)];
    emit(subject, action, root);
    if (subject->objects->bases[root] != root)
        emit(subject, action, subject->objects->bases[root]);
}

static void emit_on_arguments(const Subject *subject, CheckAction action)
{
    for (guint i = 0; i < subject->value->n_arguments; i++)
        emit_on_operand(subject, action, i);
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

static void store_effects(const Subject *subject, guint address, guint stored)
{
    const CheckObjects *objects = subject->objects;
    emit_on_operand(subject, CHECK_USE, address);
    if (ir_value(objects->function, objects->bases[operand(subject, address)])->opcode == IR_OP_ALLOCA)
        return;
    IrFlags flags = subject->value->flags;
    // Clang exchanges pointers as integers.
    IrValueId value = operand(subject, stored);
    if (ir_value(objects->function, value)->opcode == IR_OP_PTRTOINT)
        value = ir_operand(objects->function, value, 0);
    emit(subject, flags & IR_ORDERED ? CHECK_PUBLISH : CHECK_STORE, objects->roots[value]);
    if (flags & IR_SYNCHRONIZING)
        emit(subject, CHECK_SYNCHRONIZE, IR_NO_VALUE);
}

static void runtime_effects(const Subject *subject)
{
    switch (subject->value->runtime) {
    case IR_RUNTIME_POOL_PUSH:
        emit(subject, CHECK_PUSH, IR_NO_VALUE);
        break;
    case IR_RUNTIME_POOL_POP:
        emit(subject, CHECK_POP, IR_NO_VALUE);
        break;
    case IR_RUNTIME_STORE_STRONG:
        store_effects(subject, 0, 1);
        break;
    case IR_RUNTIME_RETAIN_BLOCK:
    case IR_RUNTIME_ARC_USE:
    case IR_RUNTIME_SYNC_ENTER:
    case IR_RUNTIME_SYNC_EXIT:
    case IR_RUNTIME_LOAD_WEAK ... IR_RUNTIME_DESTROY_WEAK:
        emit_on_arguments(subject, CHECK_USE);
        break;
    default:
        break;
    }
}

// A callee needs its arguments alive as it starts. Keeping them so after that is its own business.
static void call_effects(const Subject *subject)
{
    const IrValue *call = subject->value;
    if (ir_is_inert(call->intrinsic) || is_marker(subject->objects->function, subject->id))
        return;
    if (call->memory != IR_MEMORY_NONE)
        emit_on_arguments(subject, CHECK_USE);
    if (call->intrinsic || call->opcode == IR_OP_CALLBR || !writes(call))
        return;
    emit_on_arguments(subject, CHECK_PASS);
    if (call->memory & ~IR_MEMORY_ARGUMENT)
        emit(subject, CHECK_DISTURB, IR_NO_VALUE);
    else
        emit_on_arguments(subject, CHECK_DISTURB);
}

static void own_effects(const Subject *subject)
{
    const IrValue *value = subject->value;
    if (check_is_trap(subject->objects->function, subject->id))
        emit(subject, CHECK_TRAP, IR_NO_VALUE);
    else if (COUNTING[value->runtime].count > 0)
        emit_counting(subject, &COUNTING[value->runtime], operand(subject, 0));
    else if (value->runtime)
        runtime_effects(subject);
    else if (ir_has_callee(value))
        call_effects(subject);
    else if (value->opcode == IR_OP_LOAD)
        emit_on_operand(subject, CHECK_USE, 0);
    else if (value->opcode == IR_OP_STORE)
        store_effects(subject, 1, 0);
    else if (value->opcode == IR_OP_ATOMICRMW || value->opcode == IR_OP_CMPXCHG)
        store_effects(subject, 0, value->n_operands - 1);
    else if (value->opcode == IR_OP_FENCE)
        emit(subject, CHECK_SYNCHRONIZE, IR_NO_VALUE);
    else if (value->opcode == IR_OP_RET && value->n_operands > 0)
        emit(subject, CHECK_RETURN, subject->objects->roots[operand(subject, 0)]);
}

void check_effects(const CheckObjects *objects, IrValueId instruction, CheckPart part, CheckEffectSink sink,
                   gpointer data)
{
    const IrValue *value = ir_value(objects->function, instruction);
    const Subject subject = {objects, instruction, value, sink, data};
    if (part == CHECK_OWN)
        own_effects(&subject);
    else if (part == CHECK_LEADING && value->runtime == IR_RUNTIME_STORE_STRONG)
        emit(&subject, CHECK_RETAIN, objects->roots[operand(&subject, 1)]);
    else if (part == CHECK_TRAILING && (value->flags & IR_ATTACHED_CALL))
        emit_counting(&subject, &COUNTING[value->attached_runtime], instruction);
    else if (part == CHECK_TRAILING && objects->roots[instruction] == instruction)
        emit_counting(&subject, &PRODUCING[value->runtime], instruction);
}

bool check_does_more_than_count(IrRuntime runtime)
{
    bool is_cast = runtime >= IR_RUNTIME_RETAINED_OBJECT && runtime <= IR_RUNTIME_UNRETAINED_POINTER;
    return runtime != IR_RUNTIME_NONE && COUNTING[runtime].count == 0 && !is_cast;
}

bool check_autoreleases(const IrValue *value)
{
    const Counting *counting = COUNTING[value->runtime].count ? &COUNTING[value->runtime] : &PRODUCING[value->runtime];
    CheckAction last = counting->count ? counting->actions[counting->count - 1] : CHECK_RETAIN;
    return last == CHECK_AUTORELEASE || last == CHECK_HAND_OVER;
}

bool check_observes(const CheckObjects *objects, IrValueId instruction)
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

bool check_is_indispensable(const IrFunction *function, IrValueId instruction)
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

bool check_is_landmark(const CheckObjects *objects, IrValueId instruction)
{
    const IrValue *value = ir_value(objects->function, instruction);
    if (value->type == IR_TYPE_POINTER && objects->roots[instruction] == instruction)
        return true;
    if (is_marker(objects->function, instruction))
        return false;
    if (value->runtime)
        return check_does_more_than_count(value->runtime);
    return value->opcode == IR_OP_CALL || value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE ||
           check_is_indispensable(objects->function, instruction);
}
