// No counterpart in LLVM, which asks about every tracked pointer at every instruction and so takes quadratic time.
// This leaves out the pointers for which the answer is known, or cannot matter.
#include "core/arc/analysis/identity.h"
#include "core/arc/dataflow/walk.h"

#include <string.h>

enum { MAX_NAMED = 8 };

// The plain roots among an instruction's operands.
typedef struct {
    ArcRootId roots[MAX_NAMED];
    guint count;
} Named;

ArcFilter arc_walk_awaits(const ArcWalk *walk, ArcRootId root, const ArcPtrState *state)
{
    JournalState from = state->sequence.state;
    if (from == JOURNAL_STATE_NONE && (walk->direction == JOURNAL_BOTTOM_UP || state->positive == IR_NO_VALUE))
        return 0;
    bool awaits_use = journal_transition(walk->direction, from, JOURNAL_ON_USE);
    bool awaits_decrement = journal_transition(walk->direction, from, JOURNAL_ON_DECREMENT) ||
                            (walk->direction == JOURNAL_TOP_DOWN && state->positive != IR_NO_VALUE);
    if (walk->round->info[arc_root_value(walk->round, root)].traits & ARC_PLAIN)
        return (awaits_use ? ARC_PLAIN_AWAITS_USE : 0) | (awaits_decrement ? ARC_PLAIN_AWAITS_DECREMENT : 0);
    return (awaits_use ? ARC_AWAITS_USE : 0) | (awaits_decrement ? ARC_AWAITS_DECREMENT : 0);
}

// False if an operand could also be related to plain roots that it does not name.
static bool add_named(const ArcWalk *walk, IrValueId user, Named *named)
{
    const IrValue *value = arc_value(walk->run, user);
    guint end = ir_has_callee(value) ? value->n_arguments : value->n_operands;
    // Of a store only the address counts, and by its object, whatever it looks like itself.
    bool is_store = value->opcode == IR_OP_STORE;
    for (guint i = is_store; i < end; i++) {
        IrValueId operand = arc_operand(walk->run, user, i);
        if (!is_store && !arc_is_potential_retainable(arc_value(walk->run, operand)))
            continue;
        IrValueId object = arc_near_object(walk->run, operand);
        if (!arc_object_traits(walk->run, object, ARC_PLAIN) || named->count == MAX_NAMED)
            return false;
        if (walk->round->info[object].as_root != ARC_NO_ROOT)
            named->roots[named->count++] = walk->round->info[object].as_root;
    }
    return true;
}

static bool find_named(const ArcWalk *walk, ArcInstKind kind, Named *named)
{
    if (kind == ARC_RETAIN_RV) {
        IrValueId producer = arc_strip_casts(walk->run->function, arc_operand(walk->run, walk->at, 0));
        if (ir_is_call_or_invoke(arc_value(walk->run, producer)) && !add_named(walk, producer, named))
            return false;
    }
    return add_named(walk, walk->at, named);
}

static guint insert_in_order(ArcRootId *roots, guint count, ArcRootId root)
{
    guint index = count;
    while (index > 0 && roots[index - 1] > root)
        index--;
    if (index > 0 && roots[index - 1] == root)
        return count;
    memmove(roots + index + 1, roots + index, (count - index) * sizeof *roots);
    roots[index] = root;
    return count + 1;
}

guint arc_walk_list_affected(ArcWalk *walk)
{
    ArcInstKind kind = walk->round->info[walk->at].kind;
    const IrValue *value = arc_value(walk->run, walk->at);
    ArcFilter certain = ARC_AWAITS_USE;
    ArcFilter by_operands = ARC_PLAIN_AWAITS_USE;
    if (arc_kind_has(kind, ARC_DECREMENTS) || kind == ARC_INTRINSIC_USER) {
        certain |= ARC_AWAITS_DECREMENT;
        if (kind != ARC_INTRINSIC_USER && arc_alters_only_arguments(value))
            by_operands |= ARC_PLAIN_AWAITS_DECREMENT;
        else
            certain |= ARC_PLAIN_AWAITS_DECREMENT;
    }
    ArcFilter present = arc_map_contents(walk->round->maps, walk->map);
    if (!(present & (certain | by_operands)))
        return 0;
    Named named = {0};
    if (!(present & by_operands) || !find_named(walk, kind, &named))
        return arc_walk_list(walk, certain | by_operands);
    guint count = arc_walk_list(walk, certain);
    for (guint i = 0; i < named.count; i++)
        if (arc_map_peek(walk->round->maps, walk->map, named.roots[i])->awaits & by_operands)
            count = insert_in_order(walk->listed, count, named.roots[i]);
    return count;
}

static ArcObjectTraits traits_of(ArcRound *round, IrValueId object)
{
    ArcValueInfo *info = &round->info[object];
    if (!info->is_classified)
        info->traits = arc_object_traits(round->run, object, round->has_assumes ? ARC_PLAIN : ARC_PLAIN | ARC_STEADY);
    info->is_classified = true;
    return info->traits;
}

static const GArray *roots_lacking(ArcRound *round, ArcObjectTraits traits)
{
    if (!round->lacking[traits]) {
        round->lacking[traits] = g_array_new(FALSE, FALSE, sizeof(ArcRootId));
        for (ArcRootId root = 0; root < (ArcRootId)round->roots->len; root++)
            if (!(traits_of(round, arc_root_value(round, root)) & traits))
                g_array_append_val(round->lacking[traits], root);
    }
    return round->lacking[traits];
}

// Where the root and all of the arguments share a trait, a later question gets the same answer without the cache.
void arc_walk_fill_provenance_cache(ArcWalk *walk)
{
    ArcRound *round = walk->round;
    ArcValueInfo info = round->info[walk->at];
    const IrValue *call = arc_value(walk->run, walk->at);
    if (!arc_kind_has(info.kind, ARC_DECREMENTS) || !arc_alters_only_arguments(call))
        return;
    ArcObjectTraits shared = ARC_PLAIN | ARC_STEADY;
    bool asks = false;
    for (guint i = 0; i < call->n_arguments; i++) {
        IrValueId argument = arc_operand(walk->run, walk->at, i);
        if (arc_is_potential_retainable(arc_value(walk->run, argument))) {
            shared &= traits_of(round, arc_near_object(walk->run, argument));
            asks = true;
        }
    }
    const GArray *roots = asks ? roots_lacking(round, shared) : NULL;
    for (guint i = 0; roots && i < roots->len; i++) {
        ArcRootId root = g_array_index(roots, ArcRootId, i);
        if (root != info.argument && arc_map_peek(round->maps, walk->map, root)->tracked)
            arc_can_decrement(walk->run, walk->at, info.kind, arc_root_value(round, root));
    }
}
