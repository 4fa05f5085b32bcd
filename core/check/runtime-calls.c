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
    bool *empty_pools;  // by value of the earlier version
    bool *live_slots;   // likewise: the bases that something other than a deleted weak call refers to
    bool *written_anew; // by name: the bases of slots that a new weak call writes
    bool has_trap;      // in the later version, where results may then be poison
    bool has_arc_use;   // in the later version
} Review;

static void leave_unchecked(const Review *review, CheckSide side, IrValueId call, CheckChange change)
{
    g_array_append_val(review->report->unchecked, ((CheckUnchecked){side, call, change}));
}

// `original` is the earlier version's call on `object`, and `at` where the later version would have it.
static void add_finding(const Review *review, CheckKind kind, IrValueId original, IrValueId at, IrValueId cause)
{
    if (review->report->findings->len >= CHECK_MAX_FINDINGS) {
        leave_unchecked(review, CHECK_BEFORE, original, CHECK_CALL_GONE);
        return;
    }
    CheckFinding finding = check_finding_at(review->later->function, kind, at);
    finding.original = original;
    finding.cause = cause;
    finding.object_side = CHECK_BEFORE;
    finding.object = check_operand_root(review->earlier, original, 0);
    g_array_append_val(finding.ledgers[CHECK_BEFORE].calls, original);
    g_array_append_val(review->report->findings, finding);
}

static CheckName slot_base_name(const CheckAlignment *alignment, CheckSide side, IrValueId call)
{
    const CheckObjects *objects = &alignment->objects[side];
    return alignment->names[side][objects->bases[check_operand_root(objects, call, 0)]];
}

static bool is_same_operand(const Review *review, IrValueId before, IrValueId after)
{
    const IrValue *a = ir_value(review->earlier->function, before);
    const IrValue *b = ir_value(review->later->function, after);
    if (review->alignment->partners[CHECK_BEFORE][before] == after)
        return a->opcode != IR_OP_GEP || a->number == b->number;
    if ((b->kind == IR_UNDEF && review->has_trap) || (ir_is_null_or_undef(b) && review->empty_pools[before]))
        return true;
    if (a->runtime == IR_RUNTIME_POOL_PUSH || b->runtime == IR_RUNTIME_POOL_PUSH)
        return false;
    CheckName name = check_name(review->alignment, CHECK_BEFORE, before);
    // Forwarding a weak load can make the arms of a select equal.
    if (a->opcode == IR_OP_SELECT) {
        CheckName first = check_name(review->alignment, CHECK_BEFORE, ir_operand(review->earlier->function, before, 1));
        CheckName second =
            check_name(review->alignment, CHECK_BEFORE, ir_operand(review->earlier->function, before, 2));
        name = first == second ? first : name;
    }
    return check_names_correspond(review->alignment, name, check_name(review->alignment, CHECK_AFTER, after));
}

// The root of an argument. A plain store counts as the runtime's do: the slot, then the value.
static IrValueId argument(const CheckObjects *objects, IrValueId id, guint index)
{
    return check_operand_root(objects, id, ir_value(objects->function, id)->opcode == IR_OP_STORE ? 1 - index : index);
}

// Whether a store and a runtime call, or two different calls, do the same.
static bool is_equivalent_store(const Review *review, IrValueId before, IrValueId after)
{
    IrRuntime was = ir_value(review->earlier->function, before)->runtime;
    IrRuntime is = ir_value(review->later->function, after)->runtime;
    if (was == IR_RUNTIME_STORE_STRONG && !is)
        return check_overwritten(review->alignment, CHECK_BEFORE, before) != CHECK_NO_NAME;
    if (is == IR_RUNTIME_STORE_STRONG && !was)
        return check_overwritten(review->alignment, CHECK_AFTER, after) != CHECK_NO_NAME;
    return was == IR_RUNTIME_INIT_WEAK && !is &&
           ir_is_null_or_undef(ir_value(review->later->function, argument(review->later, after, 1)));
}

static void review_pair(const Review *review, IrValueId before, IrValueId after)
{
    const IrValue *a = ir_value(review->earlier->function, before);
    const IrValue *b = ir_value(review->later->function, after);
    if (!a->runtime && !b->runtime)
        return;
    CheckSide side = a->runtime ? CHECK_BEFORE : CHECK_AFTER;
    IrValueId call = a->runtime ? before : after;
    if (a->runtime != b->runtime && !is_equivalent_store(review, before, after)) {
        leave_unchecked(review, side, call, CHECK_CALL_REPLACED);
        return;
    }
    for (guint i = 0; i < (a->runtime ? a : b)->n_arguments; i++) {
        if (!is_same_operand(review, argument(review->earlier, before, i), argument(review->later, after, i))) {
            leave_unchecked(review, side, call, CHECK_CALL_OTHER_OPERAND);
            return;
        }
    }
}

static void review_lost_weak_load(const Review *review, IrValueId load, IrValueId at)
{
    // A load that was not forwarded has kept its name, so any use that remains of it shows as another object.
    if (review->alignment->names[CHECK_BEFORE][load] == (CheckName)load)
        return;
    CheckWeakSource found = check_weak_source(review->earlier, load);
    if (found.freeing != IR_NO_VALUE)
        add_finding(review, CHECK_STALE_WEAK_LOAD, load, at, review->alignment->partners[CHECK_BEFORE][found.freeing]);
    else if (found.writing != IR_NO_VALUE)
        leave_unchecked(review, CHECK_BEFORE, load, CHECK_CALL_GONE);
}

static void review_lost_weak_write(const Review *review, IrValueId call, IrValueId at)
{
    const CheckObjects *earlier = review->earlier;
    IrRuntime runtime = ir_value(earlier->function, call)->runtime;
    IrValueId base = earlier->bases[check_operand_root(earlier, call, 0)];
    CheckName name = slot_base_name(review->alignment, CHECK_BEFORE, call);
    bool is_dead = ir_value(earlier->function, base)->opcode == IR_OP_ALLOCA && !review->live_slots[base];
    if (is_dead && runtime != IR_RUNTIME_MOVE_WEAK)
        return;
    if (is_dead || (name != CHECK_NO_NAME && review->written_anew[name]))
        leave_unchecked(review, CHECK_BEFORE, call, CHECK_CALL_GONE);
    else
        add_finding(review, runtime == IR_RUNTIME_DESTROY_WEAK ? CHECK_LOST_WEAK_DESTROY : CHECK_LOST_WEAK_STORE, call,
                    at, IR_NO_VALUE);
}

static void review_lost_call(const Review *review, IrValueId call, IrValueId at)
{
    const CheckObjects *earlier = review->earlier;
    const IrValue *value = ir_value(earlier->function, call);
    if (review->empty_pools[call])
        return;
    if (check_reads_weak(value)) {
        review_lost_weak_load(review, call, at);
    } else if (check_writes_weak(value)) {
        review_lost_weak_write(review, call, at);
    } else if (value->runtime == IR_RUNTIME_RETAIN_BLOCK) {
        if (!check_is_never_freed(earlier, check_operand_root(earlier, call, 0)))
            add_finding(review, CHECK_LOST_BLOCK_COPY, call, at, IR_NO_VALUE);
    } else if (value->runtime != IR_RUNTIME_NOOP_USE && (value->runtime != IR_RUNTIME_ARC_USE || review->has_arc_use)) {
        // The two markers emit no code. Uses that hold a release back go all at once, when the optimizer is done.
        leave_unchecked(review, CHECK_BEFORE, call, CHECK_CALL_GONE);
    }
}

static void review_trace(const Review *review, const CheckTrace *trace, GArray *instructions)
{
    const IrValueId *partners = review->alignment->partners[CHECK_BEFORE];
    const IrFunction *later = review->later->function;
    const CheckRun *run = &trace->runs[CHECK_AFTER];
    g_array_set_size(instructions, 0);
    check_run_instructions(review->earlier->function, &trace->runs[CHECK_BEFORE], instructions);
    for (guint i = 0, shared = 0; i < instructions->len; i++) {
        IrValueId id = g_array_index(instructions, IrValueId, i);
        // What follows a trap never runs.
        if (review->has_trap && check_is_trap(review->earlier->function, id))
            return;
        while (shared < instructions->len &&
               (shared < i || partners[g_array_index(instructions, IrValueId, shared)] == IR_NO_VALUE))
            shared++;
        if (partners[id] != IR_NO_VALUE) {
            review_pair(review, id, partners[id]);
        } else if (check_does_more_than_count(ir_value(review->earlier->function, id)->runtime)) {
            IrBlockId last = run->last == IR_NO_BLOCK ? ir_edge(later, run->lead)->from : run->last;
            review_lost_call(review, id,
                             shared < instructions->len ? partners[g_array_index(instructions, IrValueId, shared)]
                                                        : ir_block(later, last)->last);
        }
    }
}

static void review_later_instruction(Review *review, IrValueId id)
{
    const IrValue *value = ir_value(review->later->function, id);
    review->has_trap |= check_is_trap(review->later->function, id);
    review->has_arc_use |= value->runtime == IR_RUNTIME_ARC_USE;
    if (review->alignment->partners[CHECK_AFTER][id] != IR_NO_VALUE || !check_does_more_than_count(value->runtime))
        return;
    leave_unchecked(review, CHECK_AFTER, id, CHECK_CALL_NEW);
    if (check_writes_weak(value))
        review->written_anew[slot_base_name(review->alignment, CHECK_AFTER, id)] = true;
}

static void note_live_slots(const Review *review, IrValueId id)
{
    const CheckObjects *earlier = review->earlier;
    const IrValue *value = ir_value(earlier->function, id);
    bool is_lost = review->alignment->partners[CHECK_BEFORE][id] == IR_NO_VALUE;
    if (earlier->bases[id] != id && !value->runtime && !ir_has_callee(value))
        return;
    if (value->intrinsic == IR_INTRINSIC_LIFETIME || (is_lost && value->runtime))
        return;
    for (guint i = 0; i < value->n_operands; i++)
        review->live_slots[earlier->bases[ir_operand(earlier->function, id, i)]] = true;
}

void check_runtime_calls(const CheckAlignment *alignment, CheckReport *report)
{
    const CheckObjects *earlier = &alignment->objects[CHECK_BEFORE];
    const CheckObjects *later = &alignment->objects[CHECK_AFTER];
    g_autofree bool *empty_pools = check_find_empty_pools(alignment);
    g_autofree bool *live_slots = g_new0(bool, earlier->function->values->len);
    g_autofree bool *written_anew = g_new0(bool, alignment->n_names);
    Review review = {alignment, earlier, later, report, empty_pools, live_slots, written_anew, false, false};
    for (guint i = 0; i < later->order->len; i++) {
        IR_FOR_INSTRUCTIONS (later->function, g_array_index(later->order, IrBlockId, i), id)
            review_later_instruction(&review, id);
    }
    for (guint i = 0; i < earlier->order->len; i++) {
        IR_FOR_INSTRUCTIONS (earlier->function, g_array_index(earlier->order, IrBlockId, i), id)
            note_live_slots(&review, id);
    }
    g_autoptr(GArray) instructions = g_array_new(false, false, sizeof(IrValueId));
    for (guint i = 0; i < alignment->traces->len; i++)
        review_trace(&review, &g_array_index(alignment->traces, CheckTrace, i), instructions);
}
