// LLVM's findSingleDependency and Depends. The search follows every predecessor edge, back edges included.
#include "core/arc/analysis/dependency.h"

#include "core/arc/analysis/effects.h"
#include "core/arc/analysis/identity.h"

typedef struct {
    ArcRun *run;
    ArcDependenceKind dependence;
    IrValueId pointer;
    GArray *entered;  // IrBlockId: blocks entered from their bottom
    GHashTable *seen; // the same, as a set
} Search;

static bool is_dependency(const Search *search, IrValueId id)
{
    ArcRun *run = search->run;
    ArcInstKind kind = search->dependence <= ARC_DEPENDENCE_COUNT_CHANGE ? arc_inst_kind(run->function, id)
                                                                         : arc_basic_kind(arc_value(run, id));
    bool is_pool = arc_kind_in(kind, ARC_POOL_KINDS);
    switch (search->dependence) {
    case ARC_DEPENDENCE_USE:
        return kind != ARC_NONE && !is_pool && arc_can_use(run, id, kind, search->pointer).effect;
    case ARC_DEPENDENCE_COUNT_CHANGE:
        return kind == ARC_POOL_POP ||
               (!arc_kind_in(kind, ARC_IGNORED_KINDS) && arc_can_alter(run, id, kind, search->pointer).effect);
    case ARC_DEPENDENCE_POOL_BOUNDARY:
        return is_pool;
    default:
        if (arc_kind_in(kind, ARC_RETAIN_KINDS))
            return arc_argument_root(run->function, id) == search->pointer;
        return search->dependence == ARC_DEPENDENCE_FUSION ? is_pool : arc_kind_has(kind, ARC_INTERRUPTS_RV);
    }
}

// Where a debug value is a call, it interrupts the handshake. The instruction below it stands for it.
static bool is_interrupted_above(const Search *search, IrValueId id)
{
    return search->dependence == ARC_DEPENDENCE_RV_FUSION && arc_follows_debug_call(search->run, id);
}

// The first dependency at or above `id` in its block.
static IrValueId scan(const Search *search, IrValueId id)
{
    while (id != IR_NO_VALUE && id != search->pointer && !is_dependency(search, id) &&
           !is_interrupted_above(search, id))
        id = arc_value(search->run, id)->previous;
    return id;
}

static bool enter_predecessors(Search *search, IrBlockId block)
{
    const IrFunction *function = search->run->function;
    IR_FOR_PREDECESSORS (function, block, edge) {
        IrBlockId from = ir_edge(function, edge)->from;
        if (g_hash_table_add(search->seen, GINT_TO_POINTER(from)))
            g_array_append_val(search->entered, from);
    }
    return ir_block(function, block)->n_incoming > 0;
}

static bool all_paths_lead_to(const Search *search, IrBlockId start)
{
    const IrFunction *function = search->run->function;
    for (guint i = 0; i < search->entered->len; i++) {
        IrBlockId block = g_array_index(search->entered, IrBlockId, i);
        IR_FOR_SUCCESSORS (function, block, edge) {
            IrBlockId to = ir_edge(function, edge)->to;
            if (block != start && to != start && !g_hash_table_contains(search->seen, GINT_TO_POINTER(to)))
                return false;
        }
    }
    return true;
}

static IrValueId search_predecessors(Search *search, IrBlockId start)
{
    if (!enter_predecessors(search, start))
        return IR_NO_VALUE;
    IrValueId single = IR_NO_VALUE;
    guint count = 0;
    // LLVM goes on after a second dependency. Where that asks provenance, later phases act on the cached answers.
    for (guint i = 0; i < search->entered->len && (count < 2 || search->dependence <= ARC_DEPENDENCE_COUNT_CHANGE);
         i++) {
        IrBlockId block = g_array_index(search->entered, IrBlockId, i);
        IrValueId found = scan(search, ir_block(search->run->function, block)->last);
        if (found == IR_NO_VALUE && !enter_predecessors(search, block))
            return IR_NO_VALUE;
        count += found != IR_NO_VALUE;
        single = found == IR_NO_VALUE ? single : found;
    }
    return count == 1 && all_paths_lead_to(search, start) ? single : IR_NO_VALUE;
}

IrValueId arc_find_single_dependency(ArcRun *run, ArcDependenceKind search, IrValueId start, IrValueId pointer)
{
    Search state = {.run = run, .dependence = search, .pointer = pointer};
    IrValueId found = is_interrupted_above(&state, start) ? start : scan(&state, arc_value(run, start)->previous);
    if (found != IR_NO_VALUE)
        return found;
    g_autoptr(GArray) entered = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    state.entered = entered;
    state.seen = seen;
    return search_predecessors(&state, arc_value(run, start)->block);
}
