// Which expression a call is charged to: the one that made the reference.
#include "core/project/charge.h"

enum { MAX_MERGES = 8 };

bool project_takes_reference(const IrValue *call)
{
    IrRuntime runtime = call->runtime;
    return (call->flags & IR_ATTACHED_CALL) || (runtime >= IR_RUNTIME_RETAIN && runtime <= IR_RUNTIME_RETAIN_BLOCK) ||
           runtime == IR_RUNTIME_LOAD_WEAK_RETAINED;
}

static bool is_input(const IrFunction *input, IrValueId id)
{
    return (guint)id < input->info.n_loaded + input->info.n_parameters;
}

// What was first stored into a variable that lives in memory, or IR_NO_VALUE.
static IrValueId first_store(const IrFunction *input, IrValueId address)
{
    IrValueId first = IR_NO_VALUE;
    IR_FOR_USES (input, address, use) {
        IrValueId user = ir_use(input, use)->user;
        bool stores = ir_value(input, user)->opcode == IR_OP_STORE && ir_operand(input, user, 1) == address;
        if (stores && ir_value(input, user)->location.line > 0 && (first == IR_NO_VALUE || user < first))
            first = user;
    }
    return first;
}

// Of several objects that can arrive, the one that is made last, since the others are mostly a variable's first value.
static IrValueId last_incoming(const IrFunction *input, IrValueId merge)
{
    IrValueId last = IR_NO_VALUE;
    for (guint i = ir_value(input, merge)->opcode == IR_OP_SELECT; i < ir_value(input, merge)->n_operands; i++) {
        IrValueId operand = ir_operand(input, merge, i);
        IrValueKind kind = ir_value(input, operand)->kind;
        bool is_later = last == IR_NO_VALUE || ir_value(input, last)->kind == IR_PARAMETER ||
                        (kind == IR_INSTRUCTION && operand > last);
        if ((kind == IR_INSTRUCTION || kind == IR_PARAMETER) && operand != merge && is_later)
            last = operand;
    }
    return last;
}

static IrValueId find_producer(const IrFunction *input, IrValueId object)
{
    for (guint i = 0; i < MAX_MERGES && object != IR_NO_VALUE && is_input(input, object); i++) {
        const IrValue *value = ir_value(input, object);
        if (value->opcode == IR_OP_LOAD && ir_is_constant(ir_value(input, ir_operand(input, object, 0))))
            break;
        if (value->opcode == IR_OP_LOAD)
            return first_store(input, ir_operand(input, object, 0));
        if (value->opcode != IR_OP_PHI && value->opcode != IR_OP_SELECT)
            return object;
        object = last_incoming(input, object);
    }
    return IR_NO_VALUE;
}

IrValueId project_find_cause(const Result *result, const ResultVerdict *verdict, const ResultRationale *rationale)
{
    const IrFunction *input = result->input;
    IrRuntime runtime = ir_value(input, verdict->call)->runtime;
    if (runtime == IR_RUNTIME_DESTROY_WEAK) {
        IrValueId cause = verdict->call;
        IR_FOR_USES (input, ir_operand(input, verdict->call, 0), use) {
            IrValueId user = ir_use(input, use)->user;
            IrRuntime kind = ir_value(input, user)->runtime;
            cause = kind == IR_RUNTIME_INIT_WEAK || kind == IR_RUNTIME_COPY_WEAK ? MIN(cause, user) : cause;
        }
        return cause;
    }
    if (runtime != IR_RUNTIME_RELEASE || rationale->balance == REASON_BALANCES_OLD_VALUE)
        return verdict->call;
    for (guint i = 0; i < rationale->partners->len; i++) {
        IrValueId partner = g_array_index(rationale->partners, IrValueId, i);
        if (project_takes_reference(ir_value(input, partner)))
            return partner;
    }
    IrValueId producer = find_producer(input, result_pointer_of(input, verdict->call));
    return producer == IR_NO_VALUE ? verdict->call : producer;
}
