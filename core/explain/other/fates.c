// Infers what became of each ARC call from where the output has calls on the same object. Calls of one kind on one
// object are interchangeable, so which of them is said to have gone is a choice: the nearest ones stay.
#include "core/arc/analysis/identity.h"
#include "core/explain/other/alignment.h"
#include "core/result/paths.h"

// Past this many candidates, the nearest so far is taken, so that the time stays linear.
enum { MAX_CANDIDATES = 256 };

static bool is_runtime_call(const IrFunction *function, IrValueId id)
{
    return ir_value(function, id)->runtime != IR_RUNTIME_NONE;
}

static IrValueId object_of(const IrFunction *function, IrValueId call)
{
    return ir_value(function, call)->n_arguments > 0 ? arc_argument_root(function, call) : IR_NO_VALUE;
}

static bool have_one_object(const ExplainAlignment *alignment, IrValueId old, IrValueId new)
{
    IrValueId object = object_of(alignment->output, new);
    return object_of(alignment->input, old) == (object == IR_NO_VALUE ? object : alignment->to_input[object]);
}

// As when a weak load is replaced by the value that it would give.
static bool has_lost_object(const ExplainAlignment *alignment, IrValueId old)
{
    IrValueId object = object_of(alignment->input, old);
    return (guint)object < alignment->input->info.n_loaded && alignment->to_output[object] == IR_NO_VALUE;
}

static bool is_same_call(const ExplainAlignment *alignment, IrValueId old, IrValueId new)
{
    return ir_value(alignment->input, old)->runtime == ir_value(alignment->output, new)->runtime &&
           (have_one_object(alignment, old, new) || has_lost_object(alignment, old));
}

// The first of the input's instructions that stand between `place` and the match before it.
static IrValueId start_of_gap(const ExplainAlignment *alignment, IrValueId place)
{
    for (IrValueId id; (id = ir_value(alignment->input, place)->previous) != IR_NO_VALUE; place = id)
        if (alignment->to_output[id] != IR_NO_VALUE && !is_runtime_call(alignment->input, id))
            break;
    return place;
}

void explain_match_calls(ExplainAlignment *alignment)
{
    IrValueId place = IR_NO_VALUE, next = IR_NO_VALUE;
    IR_FOR_BLOCKS (alignment->output, block) {
        IR_FOR_INSTRUCTIONS (alignment->output, block, new) {
            if (!is_runtime_call(alignment->output, new) || alignment->places[new] == IR_NO_VALUE)
                continue;
            if (alignment->places[new] != place)
                next = start_of_gap(alignment, place = alignment->places[new]);
            // Loaded ids are positions, so this goes down the gap, and matches stay in order.
            for (IrValueId old = next; old < MIN(place, next + MAX_CANDIDATES); old++) {
                if (alignment->to_output[old] == IR_NO_VALUE && is_same_call(alignment, old, new)) {
                    alignment->to_output[old] = new;
                    alignment->to_input[new] = old;
                    next = old + 1;
                    break;
                }
            }
        }
    }
}

static void add_outcome(ExplainAlignment *alignment, IrValueId old, ResultFate fate, IrValueId place, IrRuntime runtime)
{
    guint64 key = (((guint64)place + 2) * IR_RUNTIME_COUNT) + runtime;
    alignment->calls[old].fate = fate;
    alignment->calls[old].outcome += key * key * 0x9e3779b97f4a7c15U;
}

static bool can_become(IrRuntime old, IrRuntime new)
{
    if (new == IR_RUNTIME_RETAIN)
        return old == IR_RUNTIME_RETAIN_RV || old == IR_RUNTIME_LOAD_WEAK_RETAINED;
    if (new == IR_RUNTIME_RELEASE)
        return old == IR_RUNTIME_AUTORELEASE || old == IR_RUNTIME_AUTORELEASE_RV || old == IR_RUNTIME_UNSAFE_CLAIM_RV;
    return old != IR_RUNTIME_RELEASE || new == IR_RUNTIME_STORE_STRONG;
}

// Lower is likelier, and G_MAXUINT is impossible. Retains sink and releases rise.
static guint distance(const ExplainAlignment *alignment, IrValueId old, IrValueId new)
{
    IrRuntime was = ir_value(alignment->input, old)->runtime, is = ir_value(alignment->output, new)->runtime;
    IrValueId place = MAX(alignment->places[new], 0);
    guint far = alignment->input->info.n_loaded;
    guint length = (guint)ABS(place - old) + ((is == IR_RUNTIME_RELEASE) == (old < place) ? far : 0);
    bool is_near = old < place && place - old < MAX_CANDIDATES && start_of_gap(alignment, place) <= old;
    if (was == is)
        return have_one_object(alignment, old, new) || has_lost_object(alignment, old) ||
                       ir_value(alignment->input, MAX(object_of(alignment->input, old), 0))->opcode == IR_OP_PHI
                   ? length + (have_one_object(alignment, old, new) ? 0 : 4 * far)
                   : G_MAXUINT;
    if (!can_become(was, is))
        return G_MAXUINT;
    if (have_one_object(alignment, old, new))
        return is_near ? (guint)(place - old) : length + (2 * far);
    return is_near || was == IR_RUNTIME_LOAD_WEAK_RETAINED ? length + (6 * far) : G_MAXUINT;
}

// `gone` holds the input's unmatched runtime calls, by rising id.
static IrValueId find_origin(const ExplainAlignment *alignment, const GArray *gone, IrValueId new)
{
    guint middle = 0;
    for (guint high = gone->len; middle < high;) {
        guint probe = (middle + high) / 2;
        if (g_array_index(gone, IrValueId, probe) < alignment->places[new])
            middle = probe + 1;
        else
            high = probe;
    }
    IrValueId best = IR_NO_VALUE;
    guint least = G_MAXUINT;
    for (guint i = middle - MIN(middle, MAX_CANDIDATES); i < MIN(gone->len, middle + MAX_CANDIDATES); i++) {
        guint length = distance(alignment, g_array_index(gone, IrValueId, i), new);
        best = length < least ? g_array_index(gone, IrValueId, i) : best;
        least = MIN(least, length);
    }
    return best;
}

static bool leads_to(const ExplainAlignment *alignment, const ResultPaths *paths, IrValueId from, IrValueId to)
{
    IrBlockId first = ir_value(alignment->input, from)->block, last = ir_value(alignment->input, to)->block;
    return first == last ? from <= to : result_paths_lead(paths, first, last);
}

// Calls on alternative paths can become one call where those paths meet.
static bool merges_into(const ExplainAlignment *alignment, const ResultPaths *paths, IrValueId old, IrValueId new)
{
    IrValueId place = alignment->places[new], sibling = alignment->origins[new];
    if (place == IR_NO_VALUE || sibling == IR_NO_VALUE || !is_same_call(alignment, old, new) ||
        leads_to(alignment, paths, old, sibling) || leads_to(alignment, paths, sibling, old))
        return false;
    return ir_value(alignment->input, old)->runtime == IR_RUNTIME_RELEASE ? leads_to(alignment, paths, place, old)
                                                                          : leads_to(alignment, paths, old, place);
}

static void find_merges(ExplainAlignment *alignment, const GArray *gone, const GArray *added)
{
    ResultPaths *paths = result_paths_new(alignment->input);
    for (guint i = 0; added->len <= MAX_CANDIDATES && i < gone->len; i++) {
        IrValueId old = g_array_index(gone, IrValueId, i);
        for (guint j = 0; j < added->len && alignment->calls[old].fate == RESULT_REMOVED; j++) {
            IrValueId new = g_array_index(added, IrValueId, j);
            if (merges_into(alignment, paths, old, new))
                add_outcome(alignment, old, RESULT_MOVED, alignment->places[new],
                            ir_value(alignment->output, new)->runtime);
        }
    }
    result_paths_free(paths);
}

static void classify_matched(ExplainAlignment *alignment, IrValueId old)
{
    const IrValue *was = ir_value(alignment->input, old), *is = ir_value(alignment->output, alignment->to_output[old]);
    if (ir_is_arc_call(is))
        add_outcome(alignment, old, was->attached_runtime == is->attached_runtime ? RESULT_KEPT : RESULT_REWRITTEN, old,
                    is->attached_runtime);
}

void explain_find_fates(ExplainAlignment *alignment)
{
    g_autoptr(GArray) gone = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (IrValueId old = 0; old < (IrValueId)alignment->input->info.n_loaded; old++) {
        alignment->calls[old].fate = RESULT_REMOVED;
        if (alignment->to_output[old] != IR_NO_VALUE)
            classify_matched(alignment, old);
        else if (is_runtime_call(alignment->input, old))
            g_array_append_val(gone, old);
    }
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    IR_FOR_BLOCKS (alignment->output, block) {
        IR_FOR_INSTRUCTIONS (alignment->output, block, new) {
            if (!is_runtime_call(alignment->output, new) || alignment->to_input[new] != IR_NO_VALUE)
                continue;
            IrValueId old = alignment->origins[new] = find_origin(alignment, gone, new);
            IrRuntime runtime = ir_value(alignment->output, new)->runtime;
            g_array_append_val(added, new);
            if (old != IR_NO_VALUE)
                add_outcome(alignment, old,
                            ir_value(alignment->input, old)->runtime == runtime ? RESULT_MOVED : RESULT_REWRITTEN,
                            alignment->places[new], runtime);
        }
    }
    find_merges(alignment, gone, added);
}
