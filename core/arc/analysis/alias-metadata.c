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

// A type is its name, then each field's type and offset; a scalar's one field is its parent. In the format with
// sizes it is its parent, size and name, then each field's type, offset and size.
static bool has_sizes(const IrModule *module, IrNodeId type)
{
    return length(module, type) >= 3 && operand(module, type, 0).node != IR_NO_NODE;
}

static IrNodeId parent(const IrModule *module, IrNodeId type)
{
    return operand(module, type, has_sizes(module, type) ? 0 : 1).node;
}

static IrNodeId common_type(const IrModule *module, IrNodeId a, IrNodeId b)
{
    for (guint i = 0; a != IR_NO_NODE && i < MAX_TYPE_DEPTH; a = parent(module, a), i++) {
        IrNodeId above = b;
        for (guint j = 0; above != IR_NO_NODE && j < MAX_TYPE_DEPTH; above = parent(module, above), j++)
            if (above == a)
                return a;
    }
    return IR_NO_NODE;
}

static IrNodeId enter_field(const IrModule *module, IrNodeId type, gint64 *offset)
{
    guint step = has_sizes(module, type) ? 3 : 2;
    guint field = has_sizes(module, type) ? 3 : 1;
    while (field + step + 1 < length(module, type) && operand(module, type, field + step + 1).integer <= *offset)
        field += step;
    *offset -= operand(module, type, field + 1).integer;
    return operand(module, type, field).node;
}

// In the format with sizes, at any depth. `budget` bounds the search, and the answer is yes when it runs out.
static bool has_field(const IrModule *module, IrNodeId type, IrNodeId wanted, guint *budget)
{
    for (guint i = 3; i < length(module, type); i += 3) {
        IrNodeId field = operand(module, type, i).node;
        if (*budget == 0 || field == wanted)
            return true;
        --*budget;
        if (has_field(module, field, wanted, budget))
            return true;
    }
    return false;
}

static Containment locate(const ArcRun *run, Tag outer, Tag inner, IrNodeId common)
{
    const IrModule *module = run->module;
    if (outer.access == outer.base && outer.access == common)
        return INSIDE_OVERLAPPING;
    IrNodeId type = outer.base;
    gint64 offset = outer.offset;
    for (guint i = 0; type != IR_NO_NODE && i < MAX_TYPE_DEPTH; type = enter_field(module, type, &offset), i++) {
        if (type == inner.base) {
            bool overlap = offset == inner.offset || ((type == outer.access || inner.base == inner.access) &&
                                                      arc_follows(run, ARC_RULE_WHOLE_TYPE_OVERLAPS));
            return overlap ? INSIDE_OVERLAPPING : INSIDE_APART;
        }
        // With sizes, an access can be to a whole aggregate.
        if (type == outer.access && has_sizes(module, type))
            return has_field(module, type, inner.base, &(guint){MAX_TYPE_DEPTH}) ? INSIDE_OVERLAPPING : NOT_INSIDE;
    }
    return NOT_INSIDE;
}

static bool tbaa_no_alias(const ArcRun *run, IrNodeId first, IrNodeId second)
{
    const IrModule *module = run->module;
    Tag a = read_tag(module, first);
    Tag b = read_tag(module, second);
    IrNodeId common = common_type(module, a.access, b.access);
    if (first == second || common == IR_NO_NODE)
        return false;
    Containment containment = locate(run, a, b, common);
    if (containment == NOT_INSIDE)
        containment = locate(run, b, a, common);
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

bool arc_metadata_no_alias(const ArcRun *run, const IrValue *a, const IrValue *b)
{
    const IrModule *module = run->module;
    return tbaa_no_alias(run, a->tbaa, b->tbaa) || scopes_no_alias(module, a->scopes, b->noalias_scopes) ||
           scopes_no_alias(module, b->scopes, a->noalias_scopes);
}
