// Compares the runtime calls whose meaning is more than a count: weak references, block copies, pools, locks.
#include "core/check/runtime-calls.h"

#include "core/check/effects.h"
#include "core/check/findings.h"
#include "core/check/pools.h"
#include "core/check/weak.h"

typedef struct {
    const CheckAlignment *alignment;
    const CheckObjects *earlier;
    const CheckObjects *later;
    CheckReport *report;
    bool *empty_pools;   // by value of the earlier version
    bool *live_slots;    // likewise: the bases that something other than a deleted weak call refers to
    bool *newly_written; // by value number: the bases of slots that a new weak call writes
    bool has_trap;       // in the later version, where results may then be poison
    bool has_arc_use;    // in the later version
} Comparison;

static void leave_unchecked(const Comparison *comparison, CheckSide side, IrValueId call, CheckChange change)
{
    g_array_append_val(comparison->report->unchecked, ((CheckUnchecked){side, call, change}));
}

// `original` is the earlier version's call on `object`, and `at` where the later version would have it.
static void add_finding(const Comparison *comparison, CheckKind kind, IrValueId original, IrValueId at, IrValueId cause)
{
    if (comparison->report->findings->len >= CHECK_MAX_FINDINGS) {
        leave_unchecked(comparison, CHECK_BEFORE, original, CHECK_CALL_GONE);
        return;
    }
    CheckFinding finding = check_finding_at(comparison->later->function, kind, at);
    finding.original = original;
    finding.cause = cause;
    finding.object_side = CHECK_BEFORE;
    finding.object = check_operand_root(comparison->earlier, original, 0);
    g_array_append_val(finding.counts[CHECK_BEFORE].calls, original);
    g_array_append_val(comparison->report->findings, finding);
}

static CheckValueNumber slot_base_number(const CheckAlignment *alignment, CheckSide side, IrValueId call)
{
    const CheckObjects *objects = &alignment->objects[side];
    return alignment->numbers[side][objects->bases[check_operand_root(objects, call, 0)]];
}

static bool is_same_operand(const Comparison *comparison, IrValueId before, IrValueId after)
{
    const IrValue *a = ir_value(comparison->earlier->function, before);
    const IrValue *b = ir_value(comparison->later->function, after);
    if (comparison->alignment->matches[CHECK_BEFORE][before] == after)
        return a->opcode != IR_OP_GEP || a->number == b->number;
    if ((b->kind == IR_UNDEF && comparison->has_trap) || (ir_is_null_or_undef(b) && comparison->empty_pools[before]))
        return true;
    if (a->runtime == IR_RUNTIME_POOL_PUSH || b->runtime == IR_RUNTIME_POOL_PUSH)
        return false;
    CheckValueNumber number = check_value_number(comparison->alignment, CHECK_BEFORE, before);
    // Forwarding a weak load can make the arms of a select equal.
    if (a->opcode == IR_OP_SELECT) {
        CheckValueNumber first = check_value_number(comparison->alignment, CHECK_BEFORE,
                                                    ir_operand(comparison->earlier->function, before, 1));
        CheckValueNumber second = check_value_number(comparison->alignment, CHECK_BEFORE,
                                                     ir_operand(comparison->earlier->function, before, 2));
        number = first == second ? first : number;
    }
    return check_numbers_correspond(comparison->alignment, number,
                                    check_value_number(comparison->alignment, CHECK_AFTER, after));
}

// The root of an argument. A plain store counts as the runtime's do: the slot, then the value.
static IrValueId argument(const CheckObjects *objects, IrValueId id, guint index)
{
    return check_operand_root(objects, id, ir_value(objects->function, id)->opcode == IR_OP_STORE ? 1 - index : index);
}

// Whether a store and a runtime call, or two different calls, do the same.
static bool is_equivalent_store(const Comparison *comparison, IrValueId before, IrValueId after)
{
    IrRuntime was = ir_value(comparison->earlier->function, before)->runtime;
    IrRuntime is = ir_value(comparison->later->function, after)->runtime;
    if (was == IR_RUNTIME_STORE_STRONG && !is)
        return check_overwritten(comparison->alignment, CHECK_BEFORE, before) != CHECK_NO_NUMBER;
    if (is == IR_RUNTIME_STORE_STRONG && !was)
        return check_overwritten(comparison->alignment, CHECK_AFTER, after) != CHECK_NO_NUMBER;
    return was == IR_RUNTIME_INIT_WEAK && !is &&
           ir_is_null_or_undef(ir_value(comparison->later->function, argument(comparison->later, after, 1)));
}

static void compare_match(const Comparison *comparison, IrValueId before, IrValueId after)
{
    const IrValue *a = ir_value(comparison->earlier->function, before);
    const IrValue *b = ir_value(comparison->later->function, after);
    if (!a->runtime && !b->runtime)
        return;
    CheckSide side = a->runtime ? CHECK_BEFORE : CHECK_AFTER;
    IrValueId call = a->runtime ? before : after;
    if (a->runtime != b->runtime && !is_equivalent_store(comparison, before, after)) {
        leave_unchecked(comparison, side, call, CHECK_CALL_REPLACED);
        return;
    }
    for (guint i = 0; i < (a->runtime ? a : b)->n_arguments; i++) {
        if (!is_same_operand(comparison, argument(comparison->earlier, before, i),
                             argument(comparison->later, after, i))) {
            leave_unchecked(comparison, side, call, CHECK_CALL_OTHER_OPERAND);
            return;
        }
    }
}

static void classify_lost_weak_load(const Comparison *comparison, IrValueId load, IrValueId at)
{
    // A load that was not forwarded has kept its value number, so the alignment has rejected any use that remains.
    if (comparison->alignment->numbers[CHECK_BEFORE][load] == (CheckValueNumber)load)
        return;
    CheckWeakSource found = check_weak_source(comparison->earlier, load);
    if (found.freeing != IR_NO_VALUE)
        add_finding(comparison, CHECK_STALE_WEAK_LOAD, load, at,
                    comparison->alignment->matches[CHECK_BEFORE][found.freeing]);
    else if (found.writing != IR_NO_VALUE)
        leave_unchecked(comparison, CHECK_BEFORE, load, CHECK_CALL_GONE);
}

static void classify_lost_weak_write(const Comparison *comparison, IrValueId call, IrValueId at)
{
    const CheckObjects *earlier = comparison->earlier;
    IrRuntime runtime = ir_value(earlier->function, call)->runtime;
    IrValueId base = earlier->bases[check_operand_root(earlier, call, 0)];
    CheckValueNumber number = slot_base_number(comparison->alignment, CHECK_BEFORE, call);
    bool is_dead = ir_value(earlier->function, base)->opcode == IR_OP_ALLOCA && !comparison->live_slots[base];
    if (is_dead && runtime != IR_RUNTIME_MOVE_WEAK)
        return;
    if (is_dead || (number != CHECK_NO_NUMBER && comparison->newly_written[number]))
        leave_unchecked(comparison, CHECK_BEFORE, call, CHECK_CALL_GONE);
    else
        add_finding(comparison, runtime == IR_RUNTIME_DESTROY_WEAK ? CHECK_LOST_WEAK_DESTROY : CHECK_LOST_WEAK_STORE,
                    call, at, IR_NO_VALUE);
}

static void classify_lost_call(const Comparison *comparison, IrValueId call, IrValueId at)
{
    const CheckObjects *earlier = comparison->earlier;
    const IrValue *value = ir_value(earlier->function, call);
    if (comparison->empty_pools[call])
        return;
    if (check_reads_weak(value)) {
        classify_lost_weak_load(comparison, call, at);
    } else if (check_writes_weak(value)) {
        classify_lost_weak_write(comparison, call, at);
    } else if (value->runtime == IR_RUNTIME_RETAIN_BLOCK) {
        if (!check_is_never_freed(earlier, check_operand_root(earlier, call, 0)))
            add_finding(comparison, CHECK_LOST_BLOCK_COPY, call, at, IR_NO_VALUE);
    } else if (value->runtime != IR_RUNTIME_NOOP_USE &&
               (value->runtime != IR_RUNTIME_ARC_USE || comparison->has_arc_use)) {
        // These two markers emit no code. objc-arc-contract deletes every clang.arc.use, so deleting all is accepted.
        leave_unchecked(comparison, CHECK_BEFORE, call, CHECK_CALL_GONE);
    }
}

static void compare_segment(const Comparison *comparison, const CheckSegment *segment, GArray *instructions)
{
    const IrValueId *matches = comparison->alignment->matches[CHECK_BEFORE];
    const IrFunction *later = comparison->later->function;
    const CheckChain *chain = &segment->chains[CHECK_AFTER];
    g_array_set_size(instructions, 0);
    check_chain_instructions(comparison->earlier->function, &segment->chains[CHECK_BEFORE], instructions);
    for (guint i = 0, shared = 0; i < instructions->len; i++) {
        IrValueId id = g_array_index(instructions, IrValueId, i);
        // What follows a trap never runs.
        if (comparison->has_trap && check_is_trap(comparison->earlier->function, id))
            return;
        while (shared < instructions->len &&
               (shared < i || matches[g_array_index(instructions, IrValueId, shared)] == IR_NO_VALUE))
            shared++;
        if (matches[id] != IR_NO_VALUE) {
            compare_match(comparison, id, matches[id]);
        } else if (check_does_more_than_count(ir_value(comparison->earlier->function, id)->runtime)) {
            IrBlockId last = chain->last == IR_NO_BLOCK ? ir_edge(later, chain->entry)->from : chain->last;
            classify_lost_call(comparison, id,
                               shared < instructions->len ? matches[g_array_index(instructions, IrValueId, shared)]
                                                          : ir_block(later, last)->last);
        }
    }
}

static void scan_later_instruction(Comparison *comparison, IrValueId id)
{
    const IrValue *value = ir_value(comparison->later->function, id);
    comparison->has_trap |= check_is_trap(comparison->later->function, id);
    comparison->has_arc_use |= value->runtime == IR_RUNTIME_ARC_USE;
    if (comparison->alignment->matches[CHECK_AFTER][id] != IR_NO_VALUE || !check_does_more_than_count(value->runtime))
        return;
    leave_unchecked(comparison, CHECK_AFTER, id, CHECK_CALL_NEW);
    if (check_writes_weak(value))
        comparison->newly_written[slot_base_number(comparison->alignment, CHECK_AFTER, id)] = true;
}

static void note_live_slots(const Comparison *comparison, IrValueId id)
{
    const CheckObjects *earlier = comparison->earlier;
    const IrValue *value = ir_value(earlier->function, id);
    bool is_lost = comparison->alignment->matches[CHECK_BEFORE][id] == IR_NO_VALUE;
    if (earlier->bases[id] != id && !value->runtime && !ir_has_callee(value))
        return;
    if (value->intrinsic == IR_INTRINSIC_LIFETIME || (is_lost && value->runtime))
        return;
    for (guint i = 0; i < value->n_operands; i++)
        comparison->live_slots[earlier->bases[ir_operand(earlier->function, id, i)]] = true;
}

void check_runtime_calls(const CheckAlignment *alignment, CheckReport *report)
{
    const CheckObjects *earlier = &alignment->objects[CHECK_BEFORE];
    const CheckObjects *later = &alignment->objects[CHECK_AFTER];
    g_autofree bool *empty_pools = check_find_empty_pools(alignment);
    g_autofree bool *live_slots = g_new0(bool, earlier->function->values->len);
    g_autofree bool *newly_written = g_new0(bool, alignment->n_numbers);
    Comparison comparison = {alignment, earlier, later, report, empty_pools, live_slots, newly_written, false, false};
    for (guint i = 0; i < later->order->len; i++) {
        IR_FOR_INSTRUCTIONS (later->function, g_array_index(later->order, IrBlockId, i), id)
            scan_later_instruction(&comparison, id);
    }
    for (guint i = 0; i < earlier->order->len; i++) {
        IR_FOR_INSTRUCTIONS (earlier->function, g_array_index(earlier->order, IrBlockId, i), id)
            note_live_slots(&comparison, id);
    }
    g_autoptr(GArray) instructions = g_array_new(false, false, sizeof(IrValueId));
    for (guint i = 0; i < alignment->segments->len; i++)
        compare_segment(&comparison, &g_array_index(alignment->segments, CheckSegment, i), instructions);
}
