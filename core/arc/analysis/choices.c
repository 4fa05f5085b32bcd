// No counterpart in LLVM. Finds the phis and selects whose provenance is known without following them.
#include "core/arc/analysis/choices.h"

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/inst-kind.h"
#include "core/arc/analysis/provenance.h"

enum { MAX_FORWARDING_CALLS = 4, MAX_SWEEPS = 8 };

bool arc_is_opaque_object(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    return value->kind != IR_VARIABLE && !arc_is_local_allocation(value) && !(value->flags & IR_ALLOCATION_SIZE) &&
           arc_object_traits(run, id, ARC_PLAIN);
}

static bool is_choice(const IrValue *value)
{
    return (value->opcode == IR_OP_SELECT || value->opcode == IR_OP_PHI) && value->n_operands > 1 &&
           value->type == IR_TYPE_POINTER && !(value->flags & IR_ERASED);
}

// Edits replace only runtime calls: one that forwards by its argument, which leaves the object as it was.
static IrValueId source_of(const ArcRun *run, IrValueId choice, guint index)
{
    IrValueId source = arc_operand(run, choice, index);
    for (guint steps = 0;
         steps < MAX_FORWARDING_CALLS && arc_kind_has(arc_basic_kind(arc_value(run, source)), ARC_FORWARDS); steps++)
        source = arc_operand(run, source, 0);
    return source;
}

static bool is_plain_source(const ArcRun *run, IrValueId source)
{
    const IrValue *value = arc_value(run, source);
    return value->runtime == IR_RUNTIME_NONE &&
           (ir_is_null_or_undef(value) || arc_choice_kind(run, source) == ARC_CHOICE_PLAIN ||
            arc_object_traits(run, source, ARC_PLAIN));
}

static ArcChoice classify_by_earlier_sources(const ArcRun *run, IrValueId choice)
{
    const IrValue *value = arc_value(run, choice);
    ArcChoice found = {ARC_CHOICE_PLAIN, IR_NO_VALUE}, other = {ARC_CHOICE_OTHER, IR_NO_VALUE};
    for (guint i = value->opcode == IR_OP_SELECT; i < value->n_operands; i++) {
        IrValueId source = source_of(run, choice, i);
        if (arc_value(run, source)->kind == IR_INSTRUCTION && source >= choice)
            return other;
        if (is_plain_source(run, source))
            continue;
        IrValueId load = arc_choice_kind(run, source) == ARC_CHOICE_LOAD ? run->choices[source].load : source;
        if (arc_value(run, load)->opcode != IR_OP_LOAD || (found.kind == ARC_CHOICE_LOAD && found.load != load))
            return other;
        found = (ArcChoice){ARC_CHOICE_LOAD, load};
    }
    return found;
}

// If each has another among its sources, each leads to a cycle. Each must also lead to an opaque object, or else alias
// analysis could end the search before the cycle.
static bool stays_cyclic(const ArcRun *run, IrValueId choice)
{
    const IrValue *value = arc_value(run, choice);
    bool has_cyclic = false, has_opaque = false;
    for (guint i = value->opcode == IR_OP_SELECT; i < value->n_operands; i++) {
        IrValueId source = source_of(run, choice, i);
        bool is_cyclic = arc_choice_kind(run, source) == ARC_CHOICE_CYCLIC;
        if (!is_cyclic && !is_plain_source(run, source))
            return false;
        has_cyclic |= is_cyclic;
        has_opaque |= is_cyclic ? source < choice : arc_is_opaque_object(run, source);
    }
    return has_cyclic && has_opaque;
}

// Every choice of no other kind starts as cyclic, and those that fail are struck out until none does.
static bool settle_cycles(ArcRun *run)
{
    bool changed = true;
    for (guint sweeps = 0; changed && sweeps < MAX_SWEEPS; sweeps++) {
        changed = false;
        for (IrValueId id = 0; id < (IrValueId)run->function->info.n_loaded; id++) {
            if (run->choices[id].kind == ARC_CHOICE_CYCLIC && !stays_cyclic(run, id)) {
                run->choices[id].kind = ARC_CHOICE_OTHER;
                changed = true;
            }
        }
    }
    return !changed;
}

void arc_classify_choices(ArcRun *run)
{
    IrValueId n_loaded = (IrValueId)run->function->info.n_loaded;
    bool has_assumes = false;
    for (IrValueId id = 0; id < n_loaded; id++) {
        has_assumes |= arc_value(run, id)->intrinsic == IR_INTRINSIC_ASSUME;
        if (!is_choice(arc_value(run, id)))
            continue;
        if (!run->choices)
            run->choices = g_new0(ArcChoice, n_loaded);
        run->choices[id] = classify_by_earlier_sources(run, id);
        if (run->choices[id].kind == ARC_CHOICE_OTHER)
            run->choices[id].kind = ARC_CHOICE_CYCLIC;
    }
    // An assumption of separate storage can make a choice unrelated to what its sources are related to.
    if (!run->choices || (!has_assumes && settle_cycles(run)))
        return;
    for (IrValueId id = 0; id < n_loaded; id++)
        if (run->choices[id].kind != ARC_CHOICE_PLAIN)
            run->choices[id].kind = ARC_CHOICE_OTHER;
}
