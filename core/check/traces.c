// Lays two control-flow graphs over each other.
#include "core/check/traces.h"

#define NO_TRACE G_MAXUINT

typedef struct {
    IrBlockId partner; // of a join: the later version's
    guint starting;    // the trace that a join starts
    guint ending;      // the trace that the block's branch ends
} BlockFacts;

typedef struct {
    const CheckObjects *objects;
    GArray *traces;
    BlockFacts *blocks; // of the earlier version
    bool *taken;        // by block of the later version: whether it is some join's partner
    IrValueId difference;
} Pairing;

static const IrValue *terminator(const IrFunction *function, IrBlockId block)
{
    return ir_value(function, ir_block(function, block)->last);
}

static bool only_jumps(const IrFunction *function, IrBlockId block)
{
    return terminator(function, block)->opcode == IR_OP_BR && ir_block(function, block)->n_edges == 1;
}

static IrBlockId jump_target(const IrFunction *function, IrBlockId block)
{
    return ir_edge(function, ir_block(function, block)->edges)->to;
}

static CheckRun run_from_block(const CheckObjects *objects, IrEdgeId lead, IrBlockId first)
{
    CheckRun run = {.lead = lead, .first = first, .last = first, .exit = IR_NO_EDGE};
    while (only_jumps(objects->function, run.last)) {
        IrBlockId next = jump_target(objects->function, run.last);
        if (objects->n_incoming[next] > 1) {
            run.exit = ir_block(objects->function, run.last)->edges;
            break;
        }
        run.last = next;
    }
    return run;
}

static CheckRun run_from_edge(const CheckObjects *objects, IrEdgeId edge)
{
    IrBlockId to = ir_edge(objects->function, edge)->to;
    if (objects->n_incoming[to] > 1)
        return (CheckRun){.lead = edge, .first = IR_NO_BLOCK, .last = IR_NO_BLOCK, .exit = edge};
    return run_from_block(objects, edge, to);
}

static bool pair_joins(Pairing *pairing, IrEdgeId before, IrEdgeId after)
{
    IrBlockId *partner = &pairing->blocks[ir_edge(pairing->objects[CHECK_BEFORE].function, before)->to].partner;
    IrBlockId join = ir_edge(pairing->objects[CHECK_AFTER].function, after)->to;
    if (*partner == IR_NO_BLOCK && !pairing->taken[join]) {
        *partner = join;
        pairing->taken[join] = true;
    }
    return *partner == join;
}

static bool add_trace(Pairing *pairing, CheckRun before, CheckRun after)
{
    const IrFunction *earlier = pairing->objects[CHECK_BEFORE].function;
    const IrFunction *later = pairing->objects[CHECK_AFTER].function;
    CheckTrace trace = {.runs = {before, after}};
    g_array_append_val(pairing->traces, trace);
    IrBlockId end = after.exit == IR_NO_EDGE ? after.last : ir_edge(later, after.exit)->from;
    pairing->difference = ir_block(later, end)->last;

    if (before.exit != IR_NO_EDGE || after.exit != IR_NO_EDGE)
        return before.exit != IR_NO_EDGE && after.exit != IR_NO_EDGE && pair_joins(pairing, before.exit, after.exit);
    pairing->blocks[before.last].ending = pairing->traces->len - 1;
    return terminator(earlier, before.last)->opcode == terminator(later, after.last)->opcode &&
           ir_block(earlier, before.last)->n_edges == ir_block(later, after.last)->n_edges;
}

static bool add_branches(Pairing *pairing, guint ending)
{
    const CheckObjects *objects = pairing->objects;
    CheckTrace *trace = &g_array_index(pairing->traces, CheckTrace, ending);
    const IrBlock *before = ir_block(objects[CHECK_BEFORE].function, trace->runs[CHECK_BEFORE].last);
    const IrBlock *after = ir_block(objects[CHECK_AFTER].function, trace->runs[CHECK_AFTER].last);
    trace->successors = (IrRange){pairing->traces->len, before->n_edges};
    for (int i = 0; i < (int)before->n_edges; i++) {
        if (!add_trace(pairing, run_from_edge(&objects[CHECK_BEFORE], before->edges + i),
                       run_from_edge(&objects[CHECK_AFTER], after->edges + i)))
            return false;
    }
    return true;
}

static bool visit(Pairing *pairing, IrBlockId block)
{
    BlockFacts *facts = &pairing->blocks[block];
    if (facts->partner != IR_NO_BLOCK) {
        facts->starting = pairing->traces->len;
        if (!add_trace(pairing, run_from_block(&pairing->objects[CHECK_BEFORE], IR_NO_EDGE, block),
                       run_from_block(&pairing->objects[CHECK_AFTER], IR_NO_EDGE, facts->partner)))
            return false;
    }
    return facts->ending == NO_TRACE || add_branches(pairing, facts->ending);
}

static void link_joins(const Pairing *pairing)
{
    for (guint i = 0; i < pairing->traces->len; i++) {
        CheckTrace *trace = &g_array_index(pairing->traces, CheckTrace, i);
        if (trace->runs[CHECK_BEFORE].exit == IR_NO_EDGE)
            continue;
        IrBlockId join = ir_edge(pairing->objects[CHECK_BEFORE].function, trace->runs[CHECK_BEFORE].exit)->to;
        trace->successors = (IrRange){pairing->blocks[join].starting, 1};
    }
}

GArray *check_traces(const CheckObjects objects[CHECK_N_SIDES], IrValueId *difference)
{
    const CheckObjects *before = &objects[CHECK_BEFORE];
    g_autoptr(GArray) traces = g_array_new(false, false, sizeof(CheckTrace));
    g_autofree BlockFacts *blocks = g_new(BlockFacts, before->function->blocks->len);
    g_autofree bool *taken = g_new0(bool, objects[CHECK_AFTER].function->blocks->len);
    for (guint i = 0; i < before->function->blocks->len; i++)
        blocks[i] = (BlockFacts){i == IR_ENTRY_BLOCK ? IR_ENTRY_BLOCK : IR_NO_BLOCK, NO_TRACE, NO_TRACE};

    Pairing pairing = {objects, traces, blocks, taken, IR_NO_VALUE};
    for (guint i = 0; i < before->order->len; i++) {
        if (!visit(&pairing, g_array_index(before->order, IrBlockId, i))) {
            *difference = pairing.difference;
            return NULL;
        }
    }
    link_joins(&pairing);
    return g_steal_pointer(&traces);
}

static IrBlockId next_block(const IrFunction *function, const CheckRun *run, IrBlockId block)
{
    return block == run->last ? IR_NO_BLOCK : jump_target(function, block);
}

void check_run_instructions(const IrFunction *function, const CheckRun *run, GArray *instructions)
{
    for (IrBlockId block = run->first; block != IR_NO_BLOCK; block = next_block(function, run, block)) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (id != ir_block(function, block)->last || !only_jumps(function, block))
                g_array_append_val(instructions, id);
        }
    }
}

void check_run_edges(const IrFunction *function, const CheckRun *run, GArray *edges)
{
    if (run->lead != IR_NO_EDGE)
        g_array_append_val(edges, run->lead);
    for (IrBlockId block = run->first; block != IR_NO_BLOCK; block = next_block(function, run, block)) {
        if (only_jumps(function, block))
            g_array_append_val(edges, ir_block(function, block)->edges);
    }
}
