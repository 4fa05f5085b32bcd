// Matches the control-flow graphs of two versions, chain by chain from the entry.
#include "core/check/segments.h"

#define NO_SEGMENT G_MAXUINT

typedef struct {
    IrBlockId match; // of a join: the later version's
    guint starting;  // the segment that a join starts
    guint ending;    // the segment that the block's branch ends
} BlockFacts;

typedef struct {
    const CheckObjects *objects;
    GArray *segments;
    BlockFacts *blocks; // of the earlier version
    bool *taken;        // by block of the later version: whether a join is matched to it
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

static CheckChain chain_from_block(const CheckObjects *objects, IrEdgeId entry, IrBlockId first)
{
    CheckChain chain = {.entry = entry, .first = first, .last = first, .exit = IR_NO_EDGE};
    while (only_jumps(objects->function, chain.last)) {
        IrBlockId next = jump_target(objects->function, chain.last);
        if (objects->n_incoming[next] > 1) {
            chain.exit = ir_block(objects->function, chain.last)->edges;
            break;
        }
        chain.last = next;
    }
    return chain;
}

static CheckChain chain_from_edge(const CheckObjects *objects, IrEdgeId edge)
{
    IrBlockId to = ir_edge(objects->function, edge)->to;
    if (objects->n_incoming[to] > 1)
        return (CheckChain){.entry = edge, .first = IR_NO_BLOCK, .last = IR_NO_BLOCK, .exit = edge};
    return chain_from_block(objects, edge, to);
}

static bool pair_joins(Pairing *pairing, IrEdgeId before, IrEdgeId after)
{
    IrBlockId *match = &pairing->blocks[ir_edge(pairing->objects[CHECK_BEFORE].function, before)->to].match;
    IrBlockId join = ir_edge(pairing->objects[CHECK_AFTER].function, after)->to;
    if (*match == IR_NO_BLOCK && !pairing->taken[join]) {
        *match = join;
        pairing->taken[join] = true;
    }
    return *match == join;
}

static bool add_segment(Pairing *pairing, CheckChain before, CheckChain after)
{
    const IrFunction *earlier = pairing->objects[CHECK_BEFORE].function;
    const IrFunction *later = pairing->objects[CHECK_AFTER].function;
    CheckSegment segment = {.chains = {before, after}};
    g_array_append_val(pairing->segments, segment);
    IrBlockId end = after.exit == IR_NO_EDGE ? after.last : ir_edge(later, after.exit)->from;
    pairing->difference = ir_block(later, end)->last;

    if (before.exit != IR_NO_EDGE || after.exit != IR_NO_EDGE)
        return before.exit != IR_NO_EDGE && after.exit != IR_NO_EDGE && pair_joins(pairing, before.exit, after.exit);
    pairing->blocks[before.last].ending = pairing->segments->len - 1;
    return terminator(earlier, before.last)->opcode == terminator(later, after.last)->opcode &&
           ir_block(earlier, before.last)->n_edges == ir_block(later, after.last)->n_edges;
}

static bool add_branches(Pairing *pairing, guint ending)
{
    const CheckObjects *objects = pairing->objects;
    CheckSegment *segment = &g_array_index(pairing->segments, CheckSegment, ending);
    const IrBlock *before = ir_block(objects[CHECK_BEFORE].function, segment->chains[CHECK_BEFORE].last);
    const IrBlock *after = ir_block(objects[CHECK_AFTER].function, segment->chains[CHECK_AFTER].last);
    segment->successors = (IrRange){pairing->segments->len, before->n_edges};
    for (int i = 0; i < (int)before->n_edges; i++) {
        if (!add_segment(pairing, chain_from_edge(&objects[CHECK_BEFORE], before->edges + i),
                         chain_from_edge(&objects[CHECK_AFTER], after->edges + i)))
            return false;
    }
    return true;
}

static bool visit(Pairing *pairing, IrBlockId block)
{
    BlockFacts *facts = &pairing->blocks[block];
    if (facts->match != IR_NO_BLOCK) {
        facts->starting = pairing->segments->len;
        if (!add_segment(pairing, chain_from_block(&pairing->objects[CHECK_BEFORE], IR_NO_EDGE, block),
                         chain_from_block(&pairing->objects[CHECK_AFTER], IR_NO_EDGE, facts->match)))
            return false;
    }
    return facts->ending == NO_SEGMENT || add_branches(pairing, facts->ending);
}

static void link_joins(const Pairing *pairing)
{
    for (guint i = 0; i < pairing->segments->len; i++) {
        CheckSegment *segment = &g_array_index(pairing->segments, CheckSegment, i);
        if (segment->chains[CHECK_BEFORE].exit == IR_NO_EDGE)
            continue;
        IrBlockId join = ir_edge(pairing->objects[CHECK_BEFORE].function, segment->chains[CHECK_BEFORE].exit)->to;
        segment->successors = (IrRange){pairing->blocks[join].starting, 1};
    }
}

GArray *check_segments(const CheckObjects objects[CHECK_N_SIDES], IrValueId *difference)
{
    const CheckObjects *before = &objects[CHECK_BEFORE];
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(CheckSegment));
    g_autofree BlockFacts *blocks = g_new(BlockFacts, before->function->blocks->len);
    g_autofree bool *taken = g_new0(bool, objects[CHECK_AFTER].function->blocks->len);
    for (guint i = 0; i < before->function->blocks->len; i++)
        blocks[i] = (BlockFacts){i == IR_ENTRY_BLOCK ? IR_ENTRY_BLOCK : IR_NO_BLOCK, NO_SEGMENT, NO_SEGMENT};

    Pairing pairing = {objects, segments, blocks, taken, IR_NO_VALUE};
    for (guint i = 0; i < before->order->len; i++) {
        if (!visit(&pairing, g_array_index(before->order, IrBlockId, i))) {
            *difference = pairing.difference;
            return NULL;
        }
    }
    link_joins(&pairing);
    return g_steal_pointer(&segments);
}

static IrBlockId next_block(const IrFunction *function, const CheckChain *chain, IrBlockId block)
{
    return block == chain->last ? IR_NO_BLOCK : jump_target(function, block);
}

void check_chain_instructions(const IrFunction *function, const CheckChain *chain, GArray *instructions)
{
    for (IrBlockId block = chain->first; block != IR_NO_BLOCK; block = next_block(function, chain, block)) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (id != ir_block(function, block)->last || !only_jumps(function, block))
                g_array_append_val(instructions, id);
        }
    }
}

void check_chain_edges(const IrFunction *function, const CheckChain *chain, GArray *edges)
{
    if (chain->entry != IR_NO_EDGE)
        g_array_append_val(edges, chain->entry);
    for (IrBlockId block = chain->first; block != IR_NO_BLOCK; block = next_block(function, chain, block)) {
        if (only_jumps(function, block))
            g_array_append_val(edges, ir_block(function, block)->edges);
    }
}
