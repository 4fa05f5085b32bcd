// LLVM's AAResults::getModRefInfo. Only storeStrong formation asks it, and no other query has an access size.
#include "core/arc/analysis/mod-ref.h"

#include "core/arc/analysis/alias-metadata.h"
#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/escape.h"
#include "core/arc/analysis/identity.h"

static ArcLocation location_of(const ArcRun *run, IrValueId access)
{
    const IrValue *value = arc_value(run, access);
    bool is_sized = value->opcode != IR_OP_VA_ARG && !(value->flags & IR_UNKNOWN_SIZE);
    return (ArcLocation){arc_operand(run, access, value->opcode == IR_OP_STORE ? 1 : 0),
                         is_sized ? value->number : ARC_ANY_SIZE};
}

static gint64 stated_length(const ArcRun *run, IrValueId call, guint operand)
{
    const IrValue *length = arc_value(run, arc_operand(run, call, operand));
    return length->kind == IR_INTEGER && length->number >= 0 ? length->number : ARC_ANY_SIZE;
}

// For memset_pattern4, 8 and 16 of Apple's C library, that number. Otherwise 0.
static gint64 pattern_size(const ArcRun *run, IrValueId call)
{
    static const struct {
        const char *name;
        gint64 size;
    } fills[] = {{"memset_pattern4", 4}, {"memset_pattern8", 8}, {"memset_pattern16", 16}};
    IrValueId callee = ir_callee(run->function, call);
    if (callee == IR_NO_VALUE || arc_value(run, callee)->kind != IR_FUNCTION ||
        arc_value(run, call)->n_arguments != 3 || !strstr(ir_text(run->module, run->module->info.triple), "-apple-"))
        return 0;
    const char *name = ir_text(run->module, ir_symbol(run->module, arc_value(run, callee)->symbol)->name);
    for (guint i = 0; i < G_N_ELEMENTS(fills); i++)
        if (g_str_equal(name, fills[i].name))
            return fills[i].size;
    return 0;
}

// The mask may leave part of the vector out, so a smaller object can still be the one written.
static gint64 masked_size(const ArcRun *run, IrValueId call, ArcLocation loaded)
{
    const IrValue *store = arc_value(run, call);
    const IrValue *object = arc_value(run, arc_base_object(run, loaded.pointer));
    bool fits = !arc_is_too_small(run, object, (ArcLocation){arc_operand(run, call, 1), store->number});
    return fits && !(store->flags & IR_UNKNOWN_SIZE) ? store->number : ARC_ANY_SIZE;
}

static gint64 argument_size(const ArcRun *run, IrValueId call, guint argument, ArcLocation loaded)
{
    switch (arc_value(run, call)->intrinsic) {
    case IR_INTRINSIC_LIFETIME: {
        const IrValue *object = arc_value(run, arc_operand(run, call, 0));
        return object->flags & IR_UNKNOWN_SIZE ? ARC_ANY_SIZE : object->number;
    }
    case IR_INTRINSIC_INVARIANT_END:
        // Its first argument only names the matching start.
        return argument == 0 ? 0 : stated_length(run, call, 1);
    case IR_INTRINSIC_MEMORY:
    case IR_INTRINSIC_MEMORY_VARIANT:
        return stated_length(run, call, 2);
    case IR_INTRINSIC_MASKED_STORE:
        return masked_size(run, call, loaded);
    default:
        if (pattern_size(run, call) == 0)
            return ARC_ANY_SIZE;
        return argument == 0 ? stated_length(run, call, 2) : pattern_size(run, call);
    }
}

static bool writes_through_argument(ArcRun *run, IrValueId call, ArcLocation loaded)
{
    for (guint i = 0; i < arc_value(run, call)->n_arguments; i++) {
        const IrUse *use = ir_use(run->function, ir_operand_use(run->function, call, i));
        if (arc_value(run, use->value)->type == IR_TYPE_POINTER && !(use->attributes & IR_ARGUMENT_NO_WRITE) &&
            arc_alias_locations(run, (ArcLocation){use->value, argument_size(run, call, i, loaded)}, loaded) !=
                ARC_NO_ALIAS)
            return true;
    }
    return false;
}

static bool passes_by_value(const ArcRun *run, IrValueId call)
{
    for (guint i = 0; i < arc_value(run, call)->n_arguments; i++)
        if (ir_use(run->function, ir_operand_use(run->function, call, i))->attributes & IR_ARGUMENT_BYVAL)
            return true;
    return false;
}

static bool is_dynamic_alloca(const IrValue *object)
{
    return object->opcode == IR_OP_ALLOCA && (object->block != IR_ENTRY_BLOCK || (object->flags & IR_UNKNOWN_SIZE));
}

static bool call_may_write(ArcRun *run, IrValueId id, ArcLocation loaded)
{
    const IrValue *call = arc_value(run, id);
    IrValueId base = arc_base_object(run, loaded.pointer);
    const IrValue *object = arc_value(run, base);
    if (call->flags & IR_IMMUTABLE_TBAA)
        return false;
    // These two claim to write only so that nothing moves across them.
    if (call->intrinsic == IR_INTRINSIC_INVARIANT_START || call->intrinsic == IR_INTRINSIC_GUARD)
        return false;
    if (object->opcode == IR_OP_ALLOCA && ir_is_tail_call(call) && !passes_by_value(run, id))
        return false;
    if (call->intrinsic == IR_INTRINSIC_STACKRESTORE && is_dynamic_alloca(object))
        return true;

    // No load reads inaccessible memory.
    IrMemory written = call->memory & IR_MEMORY_WRITE & ~IR_MEMORY_INACCESSIBLE;
    if ((written & IR_MEMORY_ERRNO) && arc_follows(run, ARC_RULE_NARROW_ERRNO))
        written &= ~IR_MEMORY_ERRNO;
    bool has_bundle = call->n_operands > call->n_arguments + 1U && call->intrinsic != IR_INTRINSIC_ASSUME;
    if (has_bundle && (call->memory & IR_MEMORY_WRITE) && !arc_follows(run, ARC_RULE_BUNDLES_ONLY_READ))
        written = IR_MEMORY_WRITE;
    // A returns_twice call can return again after any later write to the object.
    bool sees_later_writes = (call->flags & IR_RETURNS_TWICE) && object->opcode != IR_OP_ALLOCA;
    bool is_private =
        base != id && !sees_later_writes && arc_is_local_allocation(object) && !arc_is_captured(run, base);
    if ((written & ~IR_MEMORY_ARGUMENT) && !is_private)
        return true;
    return (written & IR_MEMORY_ARGUMENT) && writes_through_argument(run, id, loaded);
}

// Metadata counts only when the addresses alone say may-alias.
static bool overlaps(ArcRun *run, IrValueId access, IrValueId load)
{
    ArcAlias alias = arc_alias_locations(run, location_of(run, access), location_of(run, load));
    if (alias == ARC_MAY_ALIAS)
        return !arc_metadata_no_alias(run, arc_value(run, access), arc_value(run, load));
    return alias != ARC_NO_ALIAS;
}

static bool loads_constant(const ArcRun *run, IrValueId load)
{
    return arc_points_to_invariant(run, arc_operand(run, load, 0)) || (arc_value(run, load)->flags & IR_IMMUTABLE_TBAA);
}

bool arc_may_clobber(ArcRun *run, IrValueId instruction, IrValueId load)
{
    const IrValue *value = arc_value(run, instruction);
    switch (value->opcode) {
    case IR_OP_LOAD:
        return value->flags & IR_ORDERED;
    case IR_OP_STORE:
    case IR_OP_VA_ARG:
        return (value->flags & IR_ORDERED) || (!loads_constant(run, load) && overlaps(run, instruction, load));
    case IR_OP_ATOMICRMW:
    case IR_OP_CMPXCHG:
        return (value->flags & IR_SYNCHRONIZING) || overlaps(run, instruction, load);
    case IR_OP_FENCE:
    case IR_OP_CATCHPAD:
    case IR_OP_CATCHRET:
        return !loads_constant(run, load);
    case IR_OP_CALL:
    case IR_OP_INVOKE:
    case IR_OP_CALLBR:
        return !loads_constant(run, load) && !arc_metadata_no_alias(run, value, arc_value(run, load)) &&
               call_may_write(run, instruction, location_of(run, load));
    default:
        return false;
    }
}
