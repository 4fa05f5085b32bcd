// LLVM's IsStoredObjCPointer and PointerMayBeCaptured: follows a pointer's users transitively.
#include "core/arc/analysis/escape.h"

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/inst-kind.h"

enum { MAX_CAPTURE_USES = 100 };

typedef enum { HARMLESS, FOLLOWED, ESCAPES } UseEffect;
typedef enum { STORED, CAPTURED } EscapeKind;

// A value of some function, or with no function a symbol.
typedef struct {
    IrFunctionId function;
    union {
        IrValueId value;
        IrSymbolId symbol;
    };
    guint from; // the index of the node that it is a user of
} Node;

typedef struct {
    const ArcRun *run;
    EscapeKind kind;
    GArray *pending; // Node
    ArcPairTable *seen;
    guint current;
    guint uses;
} Search;

static void enqueue_node(Search *search, Node node)
{
    node.from = search->current;
    if (arc_pair_table_set(search->seen, node.function, node.value, true))
        g_array_append_val(search->pending, node);
}

static UseEffect storing_effect(const IrFunction *function, IrUseId id)
{
    const IrUse *use = ir_use(function, id);
    const IrValue *user = ir_value(function, use->user);
    if (user->opcode == IR_OP_STORE)
        return id == user->operands ? ESCAPES : HARMLESS;
    // Constant users are followed through their symbols.
    if (user->opcode == IR_OP_CALL || user->kind != IR_INSTRUCTION)
        return HARMLESS;
    const IrValue *value = ir_value(function, use->value);
    return value->kind == IR_INSTRUCTION && value->opcode == IR_OP_PTRTOINT ? ESCAPES : FOLLOWED;
}

// Older versions hold that a call can tell of a pointer by throwing, and LLVM 21 also by not returning.
static bool tells_nothing(const ArcRun *run, const IrValue *call)
{
    if (!arc_is_read_only(call) || call->type != IR_TYPE_VOID)
        return false;
    bool returns =
        (call->flags & IR_NOUNWIND) && ((call->flags & IR_WILLRETURN) || !arc_follows(run, ARC_RULE_HANGING_CAPTURES));
    return returns || arc_follows(run, ARC_RULE_READING_CAPTURES_NOTHING);
}

static UseEffect comparing_effect(const ArcRun *run, const IrFunction *function, const IrUse *use, guint index)
{
    const IrValue *object = ir_value(function, arc_strip_casts(function, use->value));
    // Where null is a valid address, a stack object may have it.
    bool tests_object = ir_value(function, ir_operand(function, use->user, 1 - index))->kind == IR_NULL &&
                        arc_is_local_allocation(object) &&
                        (ir_has_callee(object) || !(function->info.flags & IR_FUNCTION_NULL_VALID));
    return tests_object || arc_follows(run, ARC_RULE_COMPARING_CAPTURES_NOTHING) ? HARMLESS : ESCAPES;
}

static UseEffect call_capturing_effect(const ArcRun *run, const IrValue *call, const IrUse *use, guint index)
{
    if (tells_nothing(run, call))
        return HARMLESS;
    if (call->intrinsic == IR_INTRINSIC_LAUNDER || call->intrinsic == IR_INTRINSIC_STRIP)
        return FOLLOWED;
    bool is_callee = call->runtime == IR_RUNTIME_NONE && index + 1 == call->n_operands;
    if (is_callee || (use->attributes & IR_ARGUMENT_NO_CAPTURE))
        return HARMLESS;
    return use->attributes & IR_ARGUMENT_RESULT_CAPTURES ? FOLLOWED : ESCAPES;
}

static UseEffect capturing_effect(const ArcRun *run, const IrFunction *function, IrUseId id)
{
    const IrUse *use = ir_use(function, id);
    const IrValue *user = ir_value(function, use->user);
    guint index = (guint)(id - user->operands);
    if (user->flags & IR_VOLATILE)
        return ESCAPES;
    switch (user->opcode) {
    case IR_OP_CALL:
    case IR_OP_INVOKE:
        return call_capturing_effect(run, user, use, index);
    case IR_OP_ICMP:
        return comparing_effect(run, function, use, index);
    case IR_OP_LOAD:
    case IR_OP_VA_ARG:
    case IR_OP_PTRTOADDR:
    case IR_OP_RET:
        return HARMLESS;
    case IR_OP_STORE:
        return index == 1 ? HARMLESS : ESCAPES;
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
        return index == 0 ? HARMLESS : ESCAPES;
    case IR_OP_GEP:
    case IR_OP_BITCAST:
    case IR_OP_ADDRSPACECAST:
    case IR_OP_PHI:
    case IR_OP_SELECT:
        return FOLLOWED;
    default:
        return ESCAPES;
    }
}

static bool value_escapes(Search *search, IrFunctionId owner, IrValueId value)
{
    const IrFunction *function = arc_body(search->run, owner);
    IR_FOR_USES (function, value, use) {
        bool captures = search->kind == CAPTURED;
        UseEffect effect = captures ? capturing_effect(search->run, function, use) : storing_effect(function, use);
        if (effect == ESCAPES || (captures && ++search->uses > MAX_CAPTURE_USES))
            return true;
        if (effect == FOLLOWED)
            enqueue_node(search, (Node){owner, .value = ir_use(function, use)->user});
    }
    return false;
}

// Every function may refer to a symbol, so references are examined here and not queued: an early one usually escapes.
static bool symbol_escapes(Search *search, IrSymbolId id)
{
    const IrModule *module = search->run->module;
    const IrSymbol *symbol = ir_symbol(module, id);
    for (guint i = 0; i < symbol->users.count; i++)
        enqueue_node(search, (Node){IR_NO_FUNCTION, .symbol = ir_symbol_link(module, symbol->users, i)});
    for (guint i = 0; i < symbol->references.count; i++) {
        IrReference reference = g_array_index(module->references, IrReference, symbol->references.first + i);
        if (value_escapes(search, reference.function, reference.value))
            return true;
    }
    return false;
}

static bool node_escapes(Search *search, Node node)
{
    if (node.function == IR_NO_FUNCTION)
        return symbol_escapes(search, node.symbol);
    int known = search->kind == STORED && node.function == search->run->job->function
                    ? arc_pair_table_get(&search->run->escapes, STORED, node.value)
                    : ARC_NOT_IN_TABLE;
    return known == ARC_NOT_IN_TABLE ? value_escapes(search, node.function, node.value) : known;
}

// Many objects can flow into one chain of phis, which is then followed once. Capture has a limit on the uses in one
// search, so its answers cannot be shared.
static void remember_phi(ArcRun *run, const Search *search, guint index, bool answer)
{
    Node node = g_array_index(search->pending, Node, index);
    if (search->kind == STORED && node.function == run->job->function &&
        arc_value(run, node.value)->opcode == IR_OP_PHI)
        arc_pair_table_set(&run->escapes, STORED, node.value, answer);
}

static bool escapes(ArcRun *run, IrValueId value, EscapeKind kind)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Node));
    g_auto(ArcPairTable) seen = {0};
    Search search = {run, kind, pending, &seen, 0, 0};
    IrSymbolId symbol = arc_value(run, value)->symbol;
    enqueue_node(&search, symbol == IR_NO_SYMBOL ? (Node){run->job->function, .value = value}
                                                 : (Node){IR_NO_FUNCTION, .symbol = symbol});
    for (; search.current < pending->len; search.current++) {
        if (node_escapes(&search, g_array_index(pending, Node, search.current))) {
            for (guint i = search.current; i > 0; i = g_array_index(pending, Node, i).from)
                remember_phi(run, &search, i, true);
            return true;
        }
    }
    for (guint i = 1; i < pending->len; i++)
        remember_phi(run, &search, i, false);
    return false;
}

static bool cached_escapes(ArcRun *run, IrValueId value, EscapeKind kind)
{
    int answer = arc_pair_table_get(&run->escapes, (int)kind, value);
    if (answer == ARC_NOT_IN_TABLE) {
        answer = escapes(run, value, kind);
        arc_pair_table_set(&run->escapes, (int)kind, value, answer);
    }
    return answer;
}

bool arc_is_stored(ArcRun *run, IrValueId value)
{
    return ir_is_constant_data(arc_value(run, value)) || cached_escapes(run, value, STORED);
}

bool arc_is_captured(ArcRun *run, IrValueId object)
{
    return cached_escapes(run, object, CAPTURED);
}
