// Creates findings and lists of them.
#include "core/check/findings.h"

static void clear_finding(gpointer data)
{
    CheckFinding *finding = data;
    g_array_unref(finding->path);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        g_array_unref(finding->counts[side].calls);
}

GArray *check_findings_new(void)
{
    GArray *findings = g_array_new(false, false, sizeof(CheckFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

CheckFinding check_finding_blank(CheckKind kind)
{
    CheckFinding finding = {
        .kind = kind,
        .object = IR_NO_VALUE,
        .cause = IR_NO_VALUE,
        .at = IR_NO_VALUE,
        .original = IR_NO_VALUE,
        .path = g_array_new(false, false, sizeof(IrEdgeId)),
    };
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        finding.counts[side].calls = g_array_new(false, false, sizeof(IrValueId));
    return finding;
}

// By block: the edge by which a breadth-first search from the entry first reaches it, or IR_NO_EDGE.
static IrEdgeId *search_breadth_first(const IrFunction *function)
{
    IrEdgeId *arrivals = g_new(IrEdgeId, function->blocks->len);
    for (guint i = 0; i < function->blocks->len; i++)
        arrivals[i] = IR_NO_EDGE;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(IrBlockId));
    g_array_append_val(queue, ((IrBlockId){IR_ENTRY_BLOCK}));
    for (guint next = 0; next < queue->len; next++) {
        IrBlockId block = g_array_index(queue, IrBlockId, next);
        IR_FOR_SUCCESSORS (function, block, edge) {
            IrBlockId to = ir_edge(function, edge)->to;
            if (to != IR_ENTRY_BLOCK && arrivals[to] == IR_NO_EDGE) {
                arrivals[to] = edge;
                g_array_append_val(queue, to);
            }
        }
    }
    return arrivals;
}

CheckFinding check_finding_at(const IrFunction *function, CheckKind kind, IrValueId at)
{
    CheckFinding finding = check_finding_blank(kind);
    finding.at = at;
    g_autofree IrEdgeId *arrivals = search_breadth_first(function);
    IrEdgeId last = arrivals[ir_value(function, at)->block];
    guint length = 0;
    for (IrEdgeId edge = last; edge != IR_NO_EDGE; edge = arrivals[ir_edge(function, edge)->from])
        length++;
    g_array_set_size(finding.path, length);
    for (IrEdgeId edge = last; edge != IR_NO_EDGE; edge = arrivals[ir_edge(function, edge)->from])
        g_array_index(finding.path, IrEdgeId, --length) = edge;
    return finding;
}
