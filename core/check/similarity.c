// Scores how similar two instructions of different versions are.
#include "core/check/similarity.h"

#include "core/check/effects.h"

static guint mix(guint hash, guint more)
{
    return ((hash << 5 | hash >> 27) ^ more) * 0x9e3779b1U;
}

static guint kind_hash(const CheckObjects *objects, IrValueId id)
{
    const IrFunction *function = objects->function;
    const IrValue *value = ir_value(function, id);
    if (check_is_store(value) && !check_is_trap(function, id))
        return IR_OP_STORE;
    guint hash = mix(mix(mix(value->opcode, value->type), value->runtime), value->n_arguments);
    IrValueId callee = ir_has_callee(value) ? ir_callee(function, id) : IR_NO_VALUE;
    if (callee == IR_NO_VALUE || ir_value(function, callee)->kind != IR_FUNCTION)
        return hash;
    const IrSymbol *symbol = ir_symbol(objects->module, ir_value(function, callee)->symbol);
    return mix(hash, g_str_hash(ir_text(objects->module, symbol->name)));
}

static guint name_hash(const CheckObjects *objects, IrValueId id)
{
    const char *spelling = ir_text(objects->module, ir_value(objects->function, id)->name);
    return !spelling[0] || (spelling[0] == '%' && g_ascii_isdigit(spelling[1])) ? 0 : g_str_hash(spelling);
}

static void add_to_balance(CheckEffect effect, IrValueId object, gpointer data)
{
    CheckFingerprint *fingerprints = data;
    if (check_effect_counts(effect) && effect != CHECK_UNSAFE_CLAIM_RV)
        fingerprints[object].balance += effect <= CHECK_RETAIN_RV ? 1 : -1;
}

// `memory_version` counts the block's side effects so far, which tells two loads from one address apart.
static void describe(const CheckObjects *objects, CheckFingerprint *fingerprints, IrValueId id, guint *memory_version)
{
    CheckFingerprint *fingerprint = &fingerprints[id];
    fingerprint->kind_hash = kind_hash(objects, id);
    fingerprint->name_hash = name_hash(objects, id);
    fingerprint->has_side_effects = check_has_side_effects(objects->function, id);
    fingerprint->is_runtime_call = ir_value(objects->function, id)->runtime != IR_RUNTIME_NONE;
    *memory_version += fingerprint->has_side_effects;
    // Nothing but their names tells two allocas apart.
    guint hash =
        mix(fingerprint->kind_hash,
            ir_value(objects->function, id)->opcode == IR_OP_ALLOCA ? fingerprint->name_hash : *memory_version);
    for (guint i = 0; i < ir_value(objects->function, id)->n_operands; i++)
        hash = mix(hash, fingerprints[check_operand_root(objects, id, i)].expression_hash);
    fingerprint->expression_hash = hash;
    const IrValue *value = ir_value(objects->function, id);
    // A store, a storeStrong and an initWeak can become one another, so they are identified by their address. `balance`
    // prefers the initWeak of nil, the only one that can become a plain store.
    if (check_is_store(value)) {
        guint slot = value->opcode == IR_OP_STORE;
        fingerprint->expression_hash =
            mix(fingerprint->kind_hash, fingerprints[check_operand_root(objects, id, slot)].expression_hash);
        fingerprint->balance = check_is_counted(objects, check_operand_root(objects, id, 1 - slot));
    }
    for (CheckPart part = CHECK_LEADING; part <= CHECK_TRAILING; part++)
        check_effects(objects, id, part, add_to_balance, fingerprints);
}

// Pools are told apart by their contents. A push and its pop get the same fingerprint, so that they are matched
// together.
static void describe_pools(const CheckObjects *objects, CheckFingerprint *fingerprints, IrBlockId block, GArray *open)
{
    g_array_set_size(open, 0);
    IR_FOR_INSTRUCTIONS (objects->function, block, id) {
        const IrValue *value = ir_value(objects->function, id);
        CheckFingerprint *push = open->len > 0 ? &fingerprints[g_array_index(open, IrValueId, open->len - 1)] : NULL;
        if (value->runtime == IR_RUNTIME_POOL_PUSH) {
            g_array_append_val(open, id);
        } else if (push && value->runtime == IR_RUNTIME_POOL_POP) {
            fingerprints[id].name_hash = push->name_hash;
            fingerprints[id].is_live = push->is_live;
            fingerprints[id].balance = push->balance;
            push->expression_hash = fingerprints[id].expression_hash;
            g_array_set_size(open, open->len - 1);
        } else if (push) {
            push->is_live |= check_autoreleases(value);
            push->balance |= fingerprints[id].has_side_effects;
        }
    }
}

static void propagate_liveness(const CheckObjects *objects, CheckFingerprint *fingerprints)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(IrValueId));
    for (IrValueId id = 0; id < (IrValueId)objects->function->values->len; id++) {
        const IrValue *value = ir_value(objects->function, id);
        bool is_procedure = value->opcode == IR_OP_CALL && !value->runtime && value->type == IR_TYPE_VOID;
        if (fingerprints[id].has_side_effects || is_procedure)
            g_array_append_val(pending, id);
    }
    for (guint next = 0; next < pending->len; next++) {
        IrValueId user = g_array_index(pending, IrValueId, next);
        for (guint i = 0; i < ir_value(objects->function, user)->n_operands; i++) {
            IrValueId root = check_operand_root(objects, user, i);
            if (!fingerprints[root].is_live && !fingerprints[root].has_side_effects)
                g_array_append_val(pending, root);
            fingerprints[root].is_live = true;
        }
    }
}

CheckFingerprint *check_fingerprints(const CheckObjects *objects)
{
    const IrFunction *function = objects->function;
    CheckFingerprint *fingerprints = g_new0(CheckFingerprint, function->values->len);
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        IrValueKind kind = ir_value(function, id)->kind;
        if (kind != IR_INSTRUCTION)
            fingerprints[id].expression_hash =
                kind == IR_PARAMETER ? id - function->info.n_loaded + 1 : name_hash(objects, id);
    }
    for (guint i = 0; i < objects->order->len; i++) {
        guint memory_version = 0;
        IR_FOR_INSTRUCTIONS (function, g_array_index(objects->order, IrBlockId, i), id)
            describe(objects, fingerprints, id, &memory_version);
    }
    propagate_liveness(objects, fingerprints);
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(IrValueId));
    for (guint i = 0; i < objects->order->len; i++)
        describe_pools(objects, fingerprints, g_array_index(objects->order, IrBlockId, i), open);
    return fingerprints;
}

guint check_similarity(const CheckFingerprint *a, const CheckFingerprint *b)
{
    if (a->kind_hash != b->kind_hash)
        return 0;
    // Runtime calls weigh least: when one changes places with a load, it is the call that is taken to have moved.
    guint weight =
        a->is_runtime_call && b->is_runtime_call ? 16 : 32 + 64 * (a->has_side_effects + b->has_side_effects);
    return weight + 8 * (a->name_hash && a->name_hash == b->name_hash) +
           4 * (a->expression_hash == b->expression_hash) + 2 * (a->is_live == b->is_live) + (a->balance == b->balance);
}
