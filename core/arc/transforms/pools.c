// LLVM's OptimizeAutoreleasePools: deletes pools that nothing is autoreleased into, one block at a time.
#include "core/arc/analysis/identity.h"
#include "core/arc/cursor.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

enum { MAX_CALLEE_DEPTH = 5 };

typedef struct {
    IrValueId push;
    IrValueId autoreleaser; // the first call that may autorelease into it
} Pool;

typedef struct {
    ArcRun *run;
    GArray *open;        // Pool, the innermost last
    ArcPairTable *clean; // pairs of a callee and a call depth at which it was found not to autorelease
} Pools;

static bool may_autorelease(const Pools *pools, const IrFunction *function, IrValueId id, guint depth);

static bool body_may_autorelease(const Pools *pools, IrFunctionId callee, guint depth)
{
    const IrFunction *body = arc_body(pools->run, callee);
    if ((body->info.flags & IR_FUNCTION_INEXACT) || body->info.invalid != IR_NO_TEXT)
        return true;
    if (arc_pair_table_get(pools->clean, callee, (int)depth) != ARC_NOT_IN_TABLE)
        return false;
    IR_FOR_BLOCKS (body, block)
        IR_FOR_INSTRUCTIONS (body, block, id)
            if (may_autorelease(pools, body, id, depth))
                return true;
    arc_pair_table_set(pools->clean, callee, (int)depth, true);
    return false;
}

static bool may_autorelease(const Pools *pools, const IrFunction *function, IrValueId id, guint depth)
{
    const IrValue *call = ir_value(function, id);
    ArcInstKind kind = arc_basic_kind(call);
    if (kind != ARC_CALL_OR_USER)
        return arc_kind_has(kind, ARC_AUTORELEASES);
    if (arc_is_read_only(call))
        return false;
    IrValueId callee = ir_callee(function, id);
    if (depth > MAX_CALLEE_DEPTH || callee == IR_NO_VALUE || ir_value(function, callee)->kind != IR_FUNCTION ||
        (call->flags & IR_MISMATCHED))
        return true;
    IrFunctionId body = ir_symbol(pools->run->module, ir_value(function, callee)->symbol)->body;
    return body == IR_NO_FUNCTION || body_may_autorelease(pools, body, depth + 1);
}

static Pool *innermost(const Pools *pools)
{
    return pools->open->len > 0 ? &g_array_index(pools->open, Pool, pools->open->len - 1) : NULL;
}

// A pop closes the innermost push, whether or not it names that one.
static void close_pool(Pools *pools, IrValueId pop)
{
    ArcRun *run = pools->run;
    if (pools->open->len == 0) {
        arc_refuse(run, REASON_POOL_UNMATCHED, pop, IR_NO_VALUE, IR_NO_VALUE);
        return;
    }
    Pool pool = g_array_index(pools->open, Pool, pools->open->len - 1);
    g_array_set_size(pools->open, pools->open->len - 1);
    if (arc_strip_casts(run->function, arc_operand(run, pop, 0)) != pool.push) {
        arc_refuse(run, REASON_POOL_UNMATCHED, pool.push, pop, IR_NO_VALUE);
    } else if (pool.autoreleaser != IR_NO_VALUE) {
        arc_refuse(run, REASON_POOL_IN_USE, pool.push, pop, pool.autoreleaser);
    } else {
        arc_decide(run, REASON_EMPTY_POOL, pool.push, pop, IR_NO_VALUE);
        arc_erase(run, pop);
        arc_replace(run, pool.push, run->function->info.poison_pointer);
    }
}

static void optimize_block(Pools *pools, IrBlockId block)
{
    ArcRun *run = pools->run;
    IR_FOR_INSTRUCTIONS (run->function, block, id) {
        IrRuntime runtime = arc_value(run, id)->runtime;
        Pool *pool = innermost(pools);
        if (runtime == IR_RUNTIME_POOL_PUSH)
            g_array_append_vals(pools->open, &(Pool){id, IR_NO_VALUE}, 1);
        else if (runtime == IR_RUNTIME_POOL_POP)
            close_pool(pools, id);
        else if (pool && pool->autoreleaser == IR_NO_VALUE && may_autorelease(pools, run->function, id, 0))
            pool->autoreleaser = id;
    }
    for (guint i = 0; i < pools->open->len; i++)
        arc_refuse(run, REASON_POOL_UNMATCHED, g_array_index(pools->open, Pool, i).push, IR_NO_VALUE, IR_NO_VALUE);
    g_array_set_size(pools->open, 0);
}

static void keep_pools(ArcRun *run)
{
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);)
        if (arc_kind_in(arc_basic_kind(arc_value(run, cursor.current)), ARC_POOL_KINDS))
            arc_refuse(run, REASON_POOLS_NOT_OPTIMIZED, cursor.current, IR_NO_VALUE, IR_NO_VALUE);
}

void arc_optimize_pools(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_POOLS);
    if (!arc_follows(run, ARC_RULE_EMPTY_POOLS)) {
        keep_pools(run);
        return;
    }
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Pool));
    g_auto(ArcPairTable) clean = {0};
    Pools pools = {run, open, &clean};
    IR_FOR_BLOCKS (run->function, block)
        optimize_block(&pools, block);
}
