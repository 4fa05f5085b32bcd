// The paths of one search as a tree, and the finding that one of them makes.
#include "core/check/path-tree.h"

#include "core/check/findings.h"

typedef enum { SEGMENT, COUNT, STEP } EntryKind;

typedef struct {
    EntryKind kind;
    CheckPathNode previous;
    guint index; // of a segment or a step
} Entry;

CheckPathTree check_path_tree_new(const CheckProduct *product)
{
    return (CheckPathTree){product, g_array_new(false, false, sizeof(Entry))};
}

void check_path_tree_clear(CheckPathTree *tree)
{
    g_array_unref(tree->entries);
}

static CheckPathNode add(CheckPathTree *tree, Entry entry)
{
    g_array_append_val(tree->entries, entry);
    return tree->entries->len - 1;
}

static const Entry *entry_at(const CheckPathTree *tree, CheckPathNode node)
{
    return &g_array_index(tree->entries, Entry, node);
}

CheckPathNode check_path_add_segment(CheckPathTree *tree, CheckPathNode from, guint segment)
{
    return add(tree, (Entry){SEGMENT, from, segment});
}

CheckPathNode check_path_add_count(CheckPathTree *tree, CheckPathNode from, guint step)
{
    return add(tree, (Entry){COUNT, from, step});
}

CheckPathNode check_path_add_step(CheckPathTree *tree, CheckPathNode from, guint step)
{
    return add(tree, (Entry){STEP, from, step});
}

const CheckStep *check_path_step(const CheckPathTree *tree, CheckPathNode node)
{
    return check_step(tree->product, entry_at(tree, node)->index);
}

static void add_call(CheckCallCounts *counts, const CheckStep *step)
{
    // A fused call takes two steps.
    bool is_listed = counts->calls->len > 0 && step->effect > CHECK_RELEASE &&
                     g_array_index(counts->calls, IrValueId, counts->calls->len - 1) == step->instruction;
    if (!is_listed)
        g_array_append_val(counts->calls, step->instruction);
    if (step->effect <= CHECK_RETAIN_RV)
        counts->retains++;
    else if (step->effect != CHECK_UNSAFE_CLAIM_RV)
        counts->releases++;
}

// The last segment may go on past the block of the finding.
static void cut_path(const IrFunction *function, GArray *path, IrBlockId block)
{
    while (path->len > 0 && ir_edge(function, g_array_index(path, IrEdgeId, path->len - 1))->to != block)
        g_array_set_size(path, path->len - 1);
}

static void reconstruct_path(const CheckPathTree *tree, CheckPathNode end, CheckFinding *finding)
{
    const IrFunction *function = tree->product->alignment->objects[CHECK_AFTER].function;
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(CheckPathNode));
    for (CheckPathNode node = end; node != CHECK_NO_NODE; node = entry_at(tree, node)->previous)
        g_array_append_val(nodes, node);
    const CheckChain *chain = NULL;
    for (guint i = nodes->len; i-- > 0;) {
        const Entry *entry = entry_at(tree, g_array_index(nodes, CheckPathNode, i));
        if (entry->kind == SEGMENT) {
            chain = &check_segment(tree->product, entry->index)->chains[CHECK_AFTER];
            check_chain_edges(function, chain, finding->path);
        } else if (entry->kind == COUNT) {
            const CheckStep *step = check_step(tree->product, entry->index);
            add_call(&finding->counts[step->side], step);
        }
    }
    g_assert(chain);
    if (finding->at == IR_NO_VALUE)
        finding->at = ir_block(function, chain->last)->last;
    else if (chain->exit != IR_NO_EDGE)
        g_array_set_size(finding->path, finding->path->len - 1);
    cut_path(function, finding->path, ir_value(function, finding->at)->block);
}

CheckFinding check_path_finding(const CheckPathTree *tree, CheckKind kind, CheckValueNumber object, CheckPathNode cause,
                                CheckPathNode at)
{
    CheckFinding finding = check_finding_blank(kind);
    finding.object = check_numbered_value(tree->product->alignment, object, &finding.object_side);
    if (cause != CHECK_NO_NODE) {
        finding.cause = check_path_step(tree, cause)->instruction;
        finding.at = check_path_step(tree, at)->instruction;
        const Entry *previous = entry_at(tree, entry_at(tree, cause)->previous);
        finding.own_release = previous->kind == COUNT && previous->index == entry_at(tree, cause)->index;
    }
    reconstruct_path(tree, at, &finding);
    return finding;
}
