// Which expression a call is charged to: the one that made the reference.
#include "core/project/charge.h"

enum { MAX_CANDIDATES = 64 };

bool project_takes_reference(const IrValue *call)
{
    IrRuntime runtime = call->runtime;
    return (call->flags & IR_ATTACHED_CALL) || (runtime >= IR_RUNTIME_RETAIN && runtime <= IR_RUNTIME_RETAIN_BLOCK) ||
           runtime == IR_RUNTIME_LOAD_WEAK_RETAINED;
}

// What was first stored into a variable that lives in memory, or IR_NO_VALUE.
static IrValueId first_store(const IrFunction *input, IrValueId address)
{
    IrValueId first = IR_NO_VALUE;
    guint count = 0;
    IR_FOR_USES (input, address, use) {
        if (++count > MAX_CANDIDATES)
            break;
        IrValueId user = ir_use(input, use)->user;
        bool stores = ir_value(input, user)->opcode == IR_OP_STORE && ir_operand(input, user, 1) == address;
        if (stores && ir_value(input, user)->location.line > 0 && (first == IR_NO_VALUE || user < first))
            first = user;
    }
    return first;
}

// Of the objects that can arrive through phis and selects, the one that is made last: the others are mostly a
// variable's first value.
static IrValueId find_producer(const IrFunction *input, IrValueId object)
{
    IrValueId pending[MAX_CANDIDATES] = {object}, producer = IR_NO_VALUE;
    for (guint i = 0, count = object != IR_NO_VALUE; i < count; i++) {
        const IrValue *value = ir_value(input, pending[i]);
        bool merges = value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
        for (guint k = value->opcode == IR_OP_SELECT; merges && k < value->n_operands && count < MAX_CANDIDATES; k++)
            pending[count++] = ir_operand(input, pending[i], k);
        bool is_later = producer == IR_NO_VALUE || ir_value(input, producer)->kind == IR_PARAMETER ||
                        (value->kind == IR_INSTRUCTION && pending[i] > producer);
        if (!merges && is_later && (value->kind == IR_INSTRUCTION || value->kind == IR_PARAMETER))
            producer = pending[i];
    }
    bool is_loaded = producer != IR_NO_VALUE && ir_value(input, producer)->opcode == IR_OP_LOAD;
    IrValueId store = is_loaded ? first_store(input, ir_operand(input, producer, 0)) : IR_NO_VALUE;
    return store == IR_NO_VALUE ? producer : store;
}

// The nearest call above that takes a reference to the same object, or that starts the same weak variable or pool.
static IrValueId find_start(const Result *result, IrValueId call)
{
    const IrFunction *input = result->input;
    IrValueId object = result_pointer_of(input, call), start = IR_NO_VALUE;
    guint count = 0;
    if (object == IR_NO_VALUE || ir_value(input, object)->runtime == IR_RUNTIME_POOL_PUSH)
        return object;
    IR_FOR_USES (input, object, use) {
        IrValueId user = ir_use(input, use)->user;
        const IrValue *value = ir_value(input, user);
        bool starts = ir_value(input, call)->runtime == IR_RUNTIME_DESTROY_WEAK
                          ? value->runtime == IR_RUNTIME_INIT_WEAK || value->runtime == IR_RUNTIME_COPY_WEAK
                          : value->runtime != IR_RUNTIME_NONE && project_takes_reference(value) &&
                                result_verdict(result, user)->fate != RESULT_REMOVED;
        start = starts && user < call ? MAX(start, user) : start;
        if (++count == MAX_CANDIDATES)
            break;
    }
    return start;
}

IrValueId project_find_cause(const Result *result, const ResultVerdict *verdict, const ResultRationale *rationale)
{
    const IrFunction *input = result->input;
    IrRuntime runtime = ir_value(input, verdict->call)->runtime;
    bool ends = runtime == IR_RUNTIME_RELEASE || runtime == IR_RUNTIME_AUTORELEASE ||
                runtime == IR_RUNTIME_AUTORELEASE_RV || runtime == IR_RUNTIME_DESTROY_WEAK ||
                runtime == IR_RUNTIME_POOL_POP;
    if (!ends || rationale->balance == REASON_BALANCES_OLD_VALUE)
        return verdict->call;
    for (guint i = 0; i < rationale->partners->len; i++) {
        IrValueId partner = g_array_index(rationale->partners, IrValueId, i);
        if (project_takes_reference(ir_value(input, partner)))
            return partner;
    }
    IrValueId cause = find_start(result, verdict->call);
    if (cause == IR_NO_VALUE && runtime != IR_RUNTIME_DESTROY_WEAK)
        cause = find_producer(input, result_pointer_of(input, verdict->call));
    return cause == IR_NO_VALUE ? verdict->call : cause;
}
