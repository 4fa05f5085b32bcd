// Matches the anchors of each segment by a banded sequence alignment, then checks that what is unmatched may be.
#include "core/check/align.h"

#include "core/check/effects.h"
#include "core/check/similarity.h"
#include "core/check/weak.h"

enum {
    SLACK = 16,            // how far the band reaches beyond the difference in length
    MAX_CELLS = 200000000, // in the alignment table of one segment
};

typedef struct {
    CheckAlignment *alignment;
    CheckBailout *bailout;
    bool shares_ids;
    CheckFingerprint *fingerprints[CHECK_N_SIDES];
    GArray *anchors[CHECK_N_SIDES]; // IrValueId: those of the current segment
} Aligner;

static bool bail_out(const Aligner *aligner, const char *reason, CheckSide side, IrValueId at)
{
    *aligner->bailout = (CheckBailout){reason, side, at};
    return false;
}

static void pair(CheckAlignment *alignment, IrValueId before, IrValueId after)
{
    alignment->matches[CHECK_BEFORE][before] = after;
    alignment->matches[CHECK_AFTER][after] = before;
    if (ir_value(alignment->objects[CHECK_BEFORE].function, before)->opcode != IR_OP_PHI)
        alignment->numbers[CHECK_AFTER][after] = (CheckValueNumber)before;
}

static void pair_constants(CheckAlignment *alignment)
{
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        const CheckObjects *objects = &alignment->objects[side];
        for (IrValueId id = 0; id < (IrValueId)objects->function->values->len; id++) {
            const IrValue *value = ir_value(objects->function, id);
            if (!ir_is_constant(value) || ir_is_constant_data(value))
                continue;
            const char *spelling = ir_text(objects->module, value->name);
            gpointer found = NULL;
            if (side == CHECK_BEFORE)
                g_hash_table_insert(spellings, (gpointer)spelling, GINT_TO_POINTER(id));
            else if (g_hash_table_lookup_extended(spellings, spelling, NULL, &found))
                pair(alignment, GPOINTER_TO_INT(found), id);
        }
    }
}

static bool pair_inputs(const Aligner *aligner)
{
    const IrFunction *before = aligner->alignment->objects[CHECK_BEFORE].function;
    const IrFunction *after = aligner->alignment->objects[CHECK_AFTER].function;
    if (before->info.n_parameters != after->info.n_parameters)
        return bail_out(aligner, "their parameters differ", CHECK_AFTER, IR_NO_VALUE);
    for (guint i = 0; i < before->info.n_parameters; i++)
        pair(aligner->alignment, before->info.n_loaded + i, after->info.n_loaded + i);
    if (!aligner->shares_ids) {
        pair_constants(aligner->alignment);
        return true;
    }
    for (IrValueId id = 0; id < (IrValueId)MIN(before->values->len, after->values->len); id++) {
        if (ir_is_constant(ir_value(before, id)))
            pair(aligner->alignment, id, id);
    }
    return true;
}

static void list_anchors(const CheckObjects *objects, const CheckChain *chain, GArray *anchors)
{
    g_array_set_size(anchors, 0);
    check_chain_instructions(objects->function, chain, anchors);
    guint kept = 0;
    for (guint i = 0; i < anchors->len; i++) {
        if (check_is_anchor(objects, g_array_index(anchors, IrValueId, i)))
            g_array_index(anchors, IrValueId, kept++) = g_array_index(anchors, IrValueId, i);
    }
    g_array_set_size(anchors, kept);
}

static IrValueId anchor(const Aligner *aligner, CheckSide side, gint64 index)
{
    return g_array_index(aligner->anchors[side], IrValueId, index);
}

static guint similarity(const Aligner *aligner, IrValueId before, IrValueId after)
{
    if (aligner->shares_ids && before == after)
        return CHECK_MAX_SIMILARITY;
    return check_similarity(&aligner->fingerprints[CHECK_BEFORE][before], &aligner->fingerprints[CHECK_AFTER][after]);
}

typedef enum IR_SMALL { MATCH, SKIP_BEFORE, SKIP_AFTER } Move;

// The part of the table near its diagonal. Row i holds the cells from column i - behind onwards.
typedef struct {
    gint64 rows, columns, behind, width;
    Move *moves;
} Band;

// Dynamic programming from the end of both lists, maximizing the total similarity. Ties go to the earliest match.
static void fill(const Aligner *aligner, const Band *band)
{
    // One row, rewritten from right to left, so that the cell to the left is still the row below's.
    g_autofree gint64 *best = g_new0(gint64, band->width + 1);
    for (gint64 i = band->rows - 1; i >= 0; i--) {
        for (gint64 k = band->width - 1; k >= 0; k--) {
            gint64 j = i - band->behind + k;
            if (j < 0 || j >= band->columns) {
                best[k] = 0;
                continue;
            }
            guint alike = similarity(aligner, anchor(aligner, CHECK_BEFORE, i), anchor(aligner, CHECK_AFTER, j));
            gint64 scores[] = {alike ? best[k] + alike : -1, k > 0 ? best[k - 1] : -1, best[k + 1]};
            Move move = scores[SKIP_BEFORE] > scores[MATCH] ? SKIP_BEFORE : MATCH;
            move = scores[SKIP_AFTER] > scores[move] ? SKIP_AFTER : move;
            best[k] = scores[move];
            band->moves[i * band->width + k] = move;
        }
    }
}

static bool match_anchors(const Aligner *aligner)
{
    Band band = {.rows = aligner->anchors[CHECK_BEFORE]->len, .columns = aligner->anchors[CHECK_AFTER]->len};
    gint64 slack = MIN(SLACK, MIN(band.rows, band.columns));
    band.behind = MAX(band.rows - band.columns, 0) + slack;
    band.width = ABS(band.rows - band.columns) + 2 * slack + 1;
    if (band.rows * band.width > MAX_CELLS)
        return bail_out(aligner, "too much of a very long block has changed", CHECK_BEFORE,
                        anchor(aligner, CHECK_BEFORE, 0));
    g_autofree Move *moves = band.moves = g_new0(Move, band.rows * band.width);
    fill(aligner, &band);
    for (gint64 i = 0, j = 0; i < band.rows && j < band.columns && j - i + band.behind < band.width;) {
        Move move = moves[i * band.width + j - i + band.behind];
        if (move == MATCH)
            pair(aligner->alignment, anchor(aligner, CHECK_BEFORE, i), anchor(aligner, CHECK_AFTER, j));
        i += move != SKIP_AFTER;
        j += move != SKIP_BEFORE;
    }
    return true;
}

// Gives a deleted weak load the number of the last value loaded from or stored to its slot. False when the load's
// result is live and there is no such value.
static bool forward_weak_load(CheckAlignment *alignment, IrValueId load, bool is_live)
{
    const CheckObjects *objects = &alignment->objects[CHECK_BEFORE];
    bool is_dead =
        ir_value(objects->function, load)->runtime == IR_RUNTIME_LOAD_WEAK && !ir_is_used(objects->function, load);
    if (is_dead || check_is_trap(objects->function, load) ||
        check_is_trap(objects->function, check_operand_root(objects, load, 0)))
        return true;
    CheckWeakSource found = check_weak_source(objects, load);
    if (found.source != IR_NO_VALUE && (is_live || found.freeing == IR_NO_VALUE))
        alignment->numbers[CHECK_BEFORE][load] = check_value_number(alignment, CHECK_BEFORE, found.source);
    return found.source != IR_NO_VALUE || !is_live;
}

static bool is_phi_or_select(const IrValue *value)
{
    return value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
}

// An optimizer may replace a phi or select by an equivalent one, so those operands are not compared.
static bool operands_agree(const CheckAlignment *alignment, IrValueId before, IrValueId after)
{
    const CheckObjects *earlier = &alignment->objects[CHECK_BEFORE];
    const CheckObjects *later = &alignment->objects[CHECK_AFTER];
    const IrValue *a = ir_value(earlier->function, before);
    const IrValue *b = ir_value(later->function, after);
    if (a->runtime || b->runtime || a->opcode == IR_OP_PHI)
        return true;
    guint count = ir_has_callee(a) ? MIN(a->n_arguments, b->n_arguments) : MIN(a->n_operands, b->n_operands);
    for (guint i = 0; i < count; i++) {
        IrValueId x = check_operand_root(earlier, before, i);
        IrValueId y = check_operand_root(later, after, i);
        CheckValueNumber one = check_value_number(alignment, CHECK_BEFORE, x);
        CheckValueNumber other = check_value_number(alignment, CHECK_AFTER, y);
        if (one != other && one != CHECK_NO_NUMBER && other != CHECK_NO_NUMBER &&
            !is_phi_or_select(ir_value(earlier->function, x)) && !is_phi_or_select(ir_value(later->function, y)))
            return false;
    }
    return true;
}

static bool validate_matches(const Aligner *aligner, CheckSide side)
{
    CheckAlignment *alignment = aligner->alignment;
    for (guint i = 0; i < aligner->anchors[side]->len; i++) {
        IrValueId id = anchor(aligner, side, i);
        IrValueId match = alignment->matches[side][id];
        const IrValue *value = ir_value(alignment->objects[side].function, id);
        const CheckFingerprint *fingerprint = &aligner->fingerprints[side][id];
        if (match != IR_NO_VALUE) {
            if (side == CHECK_AFTER && !operands_agree(alignment, match, id))
                return bail_out(aligner, "an instruction works on another object", side, id);
        } else if (side == CHECK_AFTER) {
            bool makes_object = check_reads_weak(value) || value->runtime == IR_RUNTIME_RETAIN_BLOCK;
            if (fingerprint->has_side_effects || makes_object ||
                (fingerprint->balance != 0 && !value->runtime && value->opcode != IR_OP_STORE &&
                 !is_phi_or_select(value)))
                return bail_out(aligner, "an instruction is new", side, id);
        } else if (value->runtime == IR_RUNTIME_RETAIN_BLOCK) {
            IrValueId block = ir_operand(alignment->objects[side].function, id, 0);
            alignment->numbers[side][id] = check_value_number(alignment, side, block);
        } else if (fingerprint->has_side_effects ||
                   (check_reads_weak(value) && !forward_weak_load(alignment, id, fingerprint->is_live))) {
            return bail_out(aligner, "an instruction is gone", side, id);
        }
    }
    return true;
}

static bool align_segments(const Aligner *aligner)
{
    CheckAlignment *alignment = aligner->alignment;
    IrValueId difference = IR_NO_VALUE;
    alignment->segments = check_segments(alignment->objects, &difference);
    if (!alignment->segments)
        return bail_out(aligner, "their branches differ", CHECK_AFTER, difference);
    for (guint i = 0; i < alignment->segments->len; i++) {
        const CheckSegment *segment = &g_array_index(alignment->segments, CheckSegment, i);
        for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
            list_anchors(&alignment->objects[side], &segment->chains[side], aligner->anchors[side]);
        if (!match_anchors(aligner) || !validate_matches(aligner, CHECK_BEFORE) ||
            !validate_matches(aligner, CHECK_AFTER))
            return false;
    }
    return true;
}

static void start_side(Aligner *aligner, CheckSide side, CheckVersion version)
{
    CheckAlignment *alignment = aligner->alignment;
    check_objects_init(&alignment->objects[side], version);
    guint n_values = alignment->objects[side].function->values->len;
    alignment->matches[side] = g_new(IrValueId, n_values);
    alignment->numbers[side] = g_new(CheckValueNumber, n_values);
    for (guint i = 0; i < n_values; i++) {
        alignment->matches[side][i] = IR_NO_VALUE;
        alignment->numbers[side][i] = alignment->n_numbers++;
    }
    aligner->fingerprints[side] = check_fingerprints(&alignment->objects[side]);
    aligner->anchors[side] = g_array_new(false, false, sizeof(IrValueId));
}

CheckAlignment *check_align(CheckVersion before, CheckVersion after, CheckBailout *bailout)
{
    g_autoptr(CheckAlignment) alignment = g_new0(CheckAlignment, 1);
    Aligner aligner = {
        .alignment = alignment,
        .bailout = bailout,
        .shares_ids = before.module == after.module,
    };
    start_side(&aligner, CHECK_BEFORE, before);
    start_side(&aligner, CHECK_AFTER, after);
    bool aligned = pair_inputs(&aligner) && align_segments(&aligner);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        g_free(aligner.fingerprints[side]);
        g_array_unref(aligner.anchors[side]);
    }
    return aligned ? g_steal_pointer(&alignment) : NULL;
}

void check_alignment_free(CheckAlignment *alignment)
{
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        check_objects_clear(&alignment->objects[side]);
        g_free(alignment->matches[side]);
        g_free(alignment->numbers[side]);
    }
    g_clear_pointer(&alignment->segments, g_array_unref);
    g_free(alignment);
}

CheckValueNumber check_value_number(const CheckAlignment *alignment, CheckSide side, IrValueId pointer)
{
    const CheckObjects *objects = &alignment->objects[side];
    IrValueId root = objects->roots[pointer];
    return check_is_counted(objects, root) ? alignment->numbers[side][root] : CHECK_NO_NUMBER;
}

bool check_numbers_correspond(const CheckAlignment *alignment, CheckValueNumber before, CheckValueNumber after)
{
    if (before == after || before == CHECK_NO_NUMBER)
        return before == after;
    CheckSide side = CHECK_BEFORE;
    IrValueId root = check_numbered_value(alignment, before, &side);
    return side == CHECK_AFTER && alignment->numbers[CHECK_AFTER][root] == after;
}

IrValueId check_numbered_value(const CheckAlignment *alignment, CheckValueNumber number, CheckSide *side)
{
    int n_earlier = (int)alignment->objects[CHECK_BEFORE].function->values->len;
    IrValueId later = number < n_earlier ? alignment->matches[CHECK_BEFORE][number] : (IrValueId)(number - n_earlier);
    *side = later == IR_NO_VALUE ? CHECK_BEFORE : CHECK_AFTER;
    return later == IR_NO_VALUE ? (IrValueId)number : later;
}

static bool is_released(const CheckObjects *objects, IrValueId load, IrBlockId block)
{
    IR_FOR_USES (objects->function, load, use) {
        const IrValue *user = ir_value(objects->function, ir_use(objects->function, use)->user);
        if (user->block == block &&
            (user->runtime == IR_RUNTIME_RELEASE || objects->roots[ir_use(objects->function, use)->user] == load))
            return true;
    }
    return false;
}

CheckValueNumber check_overwritten(const CheckAlignment *alignment, CheckSide side, IrValueId store_strong)
{
    CheckSide other = side == CHECK_BEFORE ? CHECK_AFTER : CHECK_BEFORE;
    const CheckObjects *objects = &alignment->objects[other];
    const IrFunction *function = objects->function;
    IrValueId store = alignment->matches[side][store_strong];
    if (ir_value(function, store)->opcode != IR_OP_STORE)
        return CHECK_NO_NUMBER;
    IrValueId slot = check_operand_root(objects, store, 1);
    for (IrValueId id = ir_value(function, store)->previous; id != IR_NO_VALUE; id = ir_value(function, id)->previous) {
        const IrValue *value = ir_value(function, id);
        if (value->opcode == IR_OP_LOAD && check_operand_root(objects, id, 0) == slot &&
            is_released(objects, id, value->block))
            return check_value_number(alignment, other, id);
    }
    return CHECK_NO_NUMBER;
}
