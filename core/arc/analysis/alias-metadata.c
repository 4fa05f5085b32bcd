// LLVM's TypeBasedAA and ScopedNoAliasAA: reads !tbaa, !alias.scope and !noalias.
#include "core/arc/analysis/alias-metadata.h"

// No real type hierarchy is this deep, and a cyclic one must not hang us.
enum { MAX_TYPE_DEPTH = 256 };

typedef struct {
    IrNodeId base;
    IrNodeId access;
    gint64 offset;
} Tag;

typedef enum { NOT_INSIDE, INSIDE_OVERLAPPING, INSIDE_APART } Containment;

static guint length(const IrModule *module, IrNodeId node)
{
    return node == IR_NO_NODE ? 0 : g_array_index(module->nodes, IrRange, node).count;
}

static IrNodeOperand operand(const IrModule *module, IrNodeId node, guint index)
{
    if (index >= length(module, node))
        return (IrNodeOperand){.node = IR_NO_NODE};
    return g_array_index(module->node_operands, IrNodeOperand,
                         g_array_index(module->nodes, IrRange, node).first + index);
}

static Tag read_tag(const IrModule *module, IrNodeId node)
{
    return (Tag){operand(module, node, 0).node, operand(module, node, 1).node, operand(module, node, 2).integer};
}

// A type is its name, then pairs of a field's type and offset. A scalar's one field is its parent.
static IrNodeId common_type(const IrModule *module, IrNodeId a, IrNodeId b)
{
    for (guint i = 0; a != IR_NO_NODE && i < MAX_TYPE_DEPTH; a = operand(module, a, 1).node, i++) {
        IrNodeId above = b;
        for (guint j = 0; above != IR_NO_NODE && j < MAX_TYPE_DEPTH; above = operand(module, above, 1).node, j++)
            if (above == a)
                return a;
    }
    return IR_NO_NODE;
}

static IrNodeId enter_field(const IrModule *module, IrNodeId type, gint64 *offset)
{
    guint field = 1;
    while (field + 3 < length(module, type) && operand(module, type, field + 3).integer <= *offset)
        field += 2;
    *offset -= operand(module, type, field + 1).integer;
    return operand(module, type, field).node;
}

static Containment locate(const IrModule *module, Tag outer, Tag inner, IrNodeId common)
{
    if (outer.access == outer.base && outer.access == common)
        return INSIDE_OVERLAPPING;
    IrNodeId type = outer.base;
    gint64 offset = outer.offset;
    for (guint i = 0; type != IR_NO_NODE && i < MAX_TYPE_DEPTH; type = enter_field(module, type, &offset), i++) {
        if (type == inner.base) {
            bool overlap = offset == inner.offset || type == outer.access || inner.base == inner.access;
            return overlap ? INSIDE_OVERLAPPING : INSIDE_APART;
        }
    }
    return NOT_INSIDE;
}

static bool tbaa_no_alias(const IrModule *module, IrNodeId first, IrNodeId second)
{
    Tag a = read_tag(module, first);
    Tag b = read_tag(module, second);
    bool is_sized_format = operand(module, a.access, 0).node != IR_NO_NODE && length(module, a.access) >= 3;
    IrNodeId common = common_type(module, a.access, b.access);
    if (first == second || is_sized_format || common == IR_NO_NODE)
        return false;
    Containment containment = locate(module, a, b, common);
    if (containment == NOT_INSIDE)
        containment = locate(module, b, a, common);
    return containment != INSIDE_OVERLAPPING;
}

static bool lists(const IrModule *module, IrNodeId list, IrNodeId scope)
{
    for (guint i = 0; i < length(module, list); i++)
        if (operand(module, list, i).node == scope)
            return true;
    return false;
}

static IrNodeId domain_of(const IrModule *module, IrNodeId list, guint index)
{
    return operand(module, operand(module, list, index).node, 1).node;
}

// True when, in some domain, every scope of one access is excluded by the other.
static bool scopes_no_alias(const IrModule *module, IrNodeId scopes, IrNodeId excluded)
{
    for (guint i = 0; i < length(module, scopes); i++) {
        IrNodeId domain = domain_of(module, scopes, i);
        bool all = domain != IR_NO_NODE;
        for (guint j = 0; all && j < length(module, scopes); j++)
            all = domain_of(module, scopes, j) != domain || lists(module, excluded, operand(module, scopes, j).node);
        if (all)
            return true;
    }
    return false;
}

bool arc_metadata_no_alias(const IrModule *module, const IrValue *a, const IrValue *b)
{
    return tbaa_no_alias(module, a->tbaa, b->tbaa) || scopes_no_alias(module, a->scopes, b->noalias_scopes) ||
           scopes_no_alias(module, b->scopes, a->noalias_scopes);
}
