// LLVM's ProvenanceAnalysis::related: its rules, in the order in which they are tried, and its caches.
#include "core/arc/analysis/provenance.h"

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/choices.h"
#include "core/arc/analysis/escape.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/inst-kind.h"

// Beyond this chain of phis and selects the answer is "related", which is safe and bounds the recursion.
enum { MAX_DEPTH = 2000 };
enum { NEAR_STEPS = 4 };

static JournalRelation relate(ArcRun *run, IrValueId a, IrValueId b, guint depth);

// What `other` is when `choice`, a phi or select, takes its operand `index`.
static IrValueId corresponding_value(const ArcRun *run, IrValueId choice, guint index, IrValueId other)
{
    const IrValue *first = arc_value(run, choice);
    const IrValue *second = arc_value(run, other);
    if (first->opcode != second->opcode)
        return other;
    if (first->opcode == IR_OP_SELECT)
        return arc_operand(run, choice, 0) == arc_operand(run, other, 0) ? arc_operand(run, other, index) : other;
    if (first->block != second->block)
        return other;
    IrBlockId incoming = ir_use(run->function, ir_operand_use(run->function, choice, index))->incoming;
    return ir_incoming_value(run->function, other, incoming);
}

static JournalRelation relate_choice(ArcRun *run, IrValueId choice, IrValueId other, guint depth)
{
    bool is_phi = arc_value(run, choice)->opcode == IR_OP_PHI;
    for (guint i = is_phi ? 0 : 1; i < arc_value(run, choice)->n_operands; i++)
        if (relate(run, arc_operand(run, choice, i), corresponding_value(run, choice, i, other), depth + 1))
            return is_phi ? JOURNAL_RELATED_PHI : JOURNAL_RELATED_SELECT;
    return JOURNAL_UNRELATED;
}

// LLVM 16 alone asks a question from both sides, and lets either prove the two unrelated.
static bool asks_both_sides(const ArcRun *run)
{
    return !arc_follows(run, ARC_RULE_ONE_SIDED_PROVENANCE) && arc_follows(run, ARC_RULE_ORDERED_PROVENANCE);
}

static JournalRelation relate_choices(ArcRun *run, IrValueId choice, IrValueId other, guint depth)
{
    const IrValue *first = arc_value(run, choice);
    const IrValue *second = arc_value(run, other);
    JournalRelation related = first->opcode == IR_OP_PHI ? JOURNAL_RELATED_PHI : JOURNAL_RELATED_SELECT;
    ArcChoiceKind kind = arc_choice_kind(run, choice);
    if (kind == ARC_CHOICE_CYCLIC && arc_is_opaque_object(run, other))
        return related;
    if (kind == ARC_CHOICE_LOAD && second->kind == IR_INSTRUCTION && other > choice && arc_is_opaque_object(run, other))
        return relate(run, run->choices[choice].load, other, depth + 1) ? related : JOURNAL_UNRELATED;
    bool in_step = first->opcode == IR_OP_PHI
                       ? first->block == second->block
                       : second->opcode == IR_OP_SELECT && arc_operand(run, choice, 0) == arc_operand(run, other, 0);
    if (first->opcode == second->opcode && !in_step && asks_both_sides(run) &&
        !relate_choice(run, other, choice, depth))
        return JOURNAL_UNRELATED;
    return relate_choice(run, choice, other, depth);
}

static JournalRelation relate_to_load(ArcRun *run, IrValueId identified, IrValueId load)
{
    bool is_mutual =
        arc_value(run, identified)->opcode == IR_OP_LOAD && arc_is_identified(run->module, run->function, load);
    if (is_mutual && asks_both_sides(run) && !arc_is_stored(run, load))
        return JOURNAL_UNRELATED;
    return arc_is_stored(run, identified) ? JOURNAL_RELATED_STORED : JOURNAL_UNRELATED;
}

static JournalRelation apply_rules(ArcRun *run, IrValueId a, IrValueId b, guint depth)
{
    ArcAlias alias = arc_alias(run, a, b);
    if (alias != ARC_MAY_ALIAS)
        return alias == ARC_NO_ALIAS ? JOURNAL_UNRELATED : JOURNAL_RELATED_ALIAS;

    IrOpcode opcode_a = arc_value(run, a)->opcode;
    IrOpcode opcode_b = arc_value(run, b)->opcode;
    bool a_is_identified = arc_is_identified(run->module, run->function, a);
    bool b_is_identified = arc_is_identified(run->module, run->function, b);
    if (a_is_identified && opcode_b == IR_OP_LOAD)
        return relate_to_load(run, a, b);
    if (b_is_identified && opcode_a == IR_OP_LOAD)
        return relate_to_load(run, b, a);
    if (a_is_identified && b_is_identified)
        return JOURNAL_UNRELATED;

    if (opcode_a == IR_OP_PHI || (opcode_a == IR_OP_SELECT && opcode_b != IR_OP_PHI))
        return relate_choices(run, a, b, depth);
    if (opcode_b == IR_OP_PHI || opcode_b == IR_OP_SELECT)
        return relate_choices(run, b, a, depth);
    return JOURNAL_RELATED_UNKNOWN;
}

// Whether the answer for two such values can depend on their order.
static bool is_asymmetric(const ArcRun *run, IrValueId id)
{
    IrOpcode opcode = arc_value(run, id)->opcode;
    return opcode == IR_OP_PHI || opcode == IR_OP_SELECT ||
           (opcode == IR_OP_LOAD && arc_is_identified(run->module, run->function, id));
}

// Cached as in LLVM. The search for the object has a step limit, so repeating it after an edit could give another.
static IrValueId object_of(ArcRun *run, IrValueId value)
{
    guint known = run->objects->len;
    if ((guint)value >= known) {
        g_array_set_size(run->objects, run->function->values->len);
        for (guint i = known; i < run->objects->len; i++)
            g_array_index(run->objects, IrValueId, i) = IR_NO_VALUE;
    }
    IrValueId *object = &g_array_index(run->objects, IrValueId, value);
    if (*object == IR_NO_VALUE || (arc_value(run, *object)->flags & IR_ERASED))
        *object = arc_underlying_object(run, value);
    return *object;
}

// Where this holds the rules would say so too. Caching it for each pair would take quadratic memory.
static bool is_plainly_unrelated(const ArcRun *run, IrValueId earlier, IrValueId later)
{
    return arc_object_traits(run, later, ARC_PLAIN) &&
           (arc_choice_kind(run, earlier) == ARC_CHOICE_PLAIN ? arc_value(run, later)->kind == IR_INSTRUCTION
                                                              : arc_object_traits(run, earlier, ARC_PLAIN));
}

static JournalRelation relate(ArcRun *run, IrValueId a, IrValueId b, guint depth)
{
    a = object_of(run, a);
    b = object_of(run, b);
    if (a == b)
        return JOURNAL_RELATED_SAME;
    if (depth > MAX_DEPTH)
        return JOURNAL_RELATED_UNKNOWN;

    // Older versions put the lower address first, which is nearly always the value that was read first.
    if (a > b && arc_value(run, a)->opcode == arc_value(run, b)->opcode && is_asymmetric(run, a) &&
        !arc_follows(run, ARC_RULE_ORDERED_PROVENANCE))
        return relate(run, b, a, depth);
    run->journal->steps++;
    if (is_plainly_unrelated(run, MIN(a, b), MAX(a, b)))
        return JOURNAL_UNRELATED;
    int known = arc_pair_table_get(&run->relations, a, b);
    if (known != ARC_NOT_IN_TABLE)
        return (JournalRelation)known;
    // A cycle of phis that asks this again is told that they are related.
    arc_pair_table_set(&run->relations, a, b, JOURNAL_RELATED_PHI);
    JournalRelation relation = apply_rules(run, a, b, depth);
    arc_pair_table_set(&run->relations, a, b, relation);
    return relation;
}

JournalRelation arc_relation(ArcRun *run, IrValueId a, IrValueId b)
{
    if (!run->objects)
        run->objects = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    return relate(run, a, b, 0);
}

static IrValueId step_to_object(const ArcRun *run, IrValueId value)
{
    return arc_kind_has(arc_basic_kind(arc_value(run, value)), ARC_FORWARDS) ? arc_operand(run, value, 0)
                                                                             : arc_step_to_base(run, value);
}

IrValueId arc_near_object(const ArcRun *run, IrValueId value)
{
    IrValueId cached =
        run->objects && (guint)value < run->objects->len ? g_array_index(run->objects, IrValueId, value) : IR_NO_VALUE;
    if (cached != IR_NO_VALUE && !(arc_value(run, cached)->flags & IR_ERASED))
        return cached;
    IrValueId inner = step_to_object(run, value);
    for (guint steps = 0; steps < NEAR_STEPS && inner != IR_NO_VALUE; steps++) {
        value = inner;
        inner = step_to_object(run, value);
    }
    return value;
}

// Whether it stays stored, or not stored, when the runtime calls that it goes through hand their uses over to it.
static bool keeps_stored_status(const IrFunction *function, IrValueId value, guint depth)
{
    IR_FOR_USES (function, value, use) {
        IrValueId id = ir_use(function, use)->user;
        const IrValue *user = ir_value(function, id);
        bool is_harmless = user->opcode == IR_OP_CALL
                               ? user->runtime == IR_RUNTIME_NONE ||
                                     (depth < NEAR_STEPS && keeps_stored_status(function, id, depth + 1))
                               : user->opcode == IR_OP_RET || (user->opcode == IR_OP_STORE && depth == 0);
        if (!is_harmless)
            return false;
    }
    return true;
}

ArcObjectTraits arc_object_traits(const ArcRun *run, IrValueId object, ArcObjectTraits wanted)
{
    const IrValue *value = arc_value(run, object);
    if (value->opcode == IR_OP_LOAD)
        return (wanted & ARC_STEADY) && !arc_is_identified(run->module, run->function, object) ? ARC_STEADY : 0;
    bool is_local = ir_is_call_or_invoke(value) || value->kind == IR_PARAMETER || value->opcode == IR_OP_ALLOCA;
    if (!(is_local || value->kind == IR_VARIABLE) || step_to_object(run, object) != IR_NO_VALUE)
        return 0;
    // Edits can end the capture of a local allocation.
    bool is_steady = (wanted & ARC_STEADY) && is_local && !arc_is_local_allocation(value) &&
                     keeps_stored_status(run->function, object, 0);
    return wanted & (is_steady ? ARC_PLAIN | ARC_STEADY : ARC_PLAIN);
}
