// Finds the instructions and the values that two versions of a function have in common.
#include "core/check/align.h"

#include "core/check/effects.h"
#include "core/check/likeness.h"
#include "core/check/weak.h"

enum {
    SLACK = 16,            // how far a match may stray beyond what the difference in length explains
    MAX_CELLS = 200000000, // of the table that matches one trace
};

typedef struct {
    CheckAlignment *alignment;
    CheckReport *report;
    bool shares_ids;
    CheckLook *looks[CHECK_N_SIDES];
    GArray *landmarks[CHECK_N_SIDES]; // IrValueId: those of one trace
} Aligner;

static bool give_up(const Aligner *aligner, const char *obstacle, CheckSide side, IrValueId at)
{
    CheckReport *report = aligner->report;
    report->coverage = CHECK_UNALIGNED;
    report->obstacle = obstacle;
    report->obstacle_side = side;
    report->obstacle_at = at;
    return false;
}

static void pair(CheckAlignment *alignment, IrValueId before, IrValueId after)
{
    alignment->partners[CHECK_BEFORE][before] = after;
    alignment->partners[CHECK_AFTER][after] = before;
    if (ir_value(alignment->objects[CHECK_BEFORE].function, before)->opcode != IR_OP_PHI)
        alignment->names[CHECK_AFTER][after] = (CheckName)before;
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
        return give_up(aligner, "their parameters differ", CHECK_AFTER, IR_NO_VALUE);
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

static void list_landmarks(const CheckObjects *objects, const CheckRun *run, GArray *landmarks)
{
    g_array_set_size(landmarks, 0);
    check_run_instructions(objects->function, run, landmarks);
    guint kept = 0;
    for (guint i = 0; i < landmarks->len; i++) {
        if (check_is_landmark(objects, g_array_index(landmarks, IrValueId, i)))
            g_array_index(landmarks, IrValueId, kept++) = g_array_index(landmarks, IrValueId, i);
    }
    g_array_set_size(landmarks, kept);
}

static IrValueId landmark(const Aligner *aligner, CheckSide side, gint64 index)
{
    return g_array_index(aligner->landmarks[side], IrValueId, index);
}

static guint likeness(const Aligner *aligner, IrValueId before, IrValueId after)
{
    if (aligner->shares_ids && before == after)
        return CHECK_MAX_LIKENESS;
    return check_likeness(&aligner->looks[CHECK_BEFORE][before], &aligner->looks[CHECK_AFTER][after]);
}

typedef enum IR_SMALL { MATCH, SKIP_BEFORE, SKIP_AFTER } Move;

// The part of the table near its diagonal. Row i holds the cells from column i - behind onwards.
typedef struct {
    gint64 rows, columns, behind, width;
    Move *moves;
} Band;

// From the end, the most alike way to match what remains of the two lists. Ties go to the earliest match.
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
            guint alike = likeness(aligner, landmark(aligner, CHECK_BEFORE, i), landmark(aligner, CHECK_AFTER, j));
            gint64 scores[] = {alike ? best[k] + alike : -1, k > 0 ? best[k - 1] : -1, best[k + 1]};
            Move move = scores[SKIP_BEFORE] > scores[MATCH] ? SKIP_BEFORE : MATCH;
            move = scores[SKIP_AFTER] > scores[move] ? SKIP_AFTER : move;
            best[k] = scores[move];
            band->moves[i * band->width + k] = move;
        }
    }
}

static bool match_landmarks(const Aligner *aligner)
{
    Band band = {.rows = aligner->landmarks[CHECK_BEFORE]->len, .columns = aligner->landmarks[CHECK_AFTER]->len};
    gint64 slack = MIN(SLACK, MIN(band.rows, band.columns));
    band.behind = MAX(band.rows - band.columns, 0) + slack;
    band.width = ABS(band.rows - band.columns) + 2 * slack + 1;
    if (band.rows * band.width > MAX_CELLS)
        return give_up(aligner, "too much of a very long block has changed", CHECK_BEFORE,
                       landmark(aligner, CHECK_BEFORE, 0));
    g_autofree Move *moves = band.moves = g_new0(Move, band.rows * band.width);
    fill(aligner, &band);
    for (gint64 i = 0, j = 0; i < band.rows && j < band.columns && j - i + band.behind < band.width;) {
        Move move = moves[i * band.width + j - i + band.behind];
        if (move == MATCH)
            pair(aligner->alignment, landmark(aligner, CHECK_BEFORE, i), landmark(aligner, CHECK_AFTER, j));
        i += move != SKIP_AFTER;
        j += move != SKIP_BEFORE;
    }
    return true;
}

// A weak load that is gone gave what the last load or store of its slot had. False when there is none to stand in.
static bool forward_weak_load(CheckAlignment *alignment, IrValueId load, bool needed)
{
    const CheckObjects *objects = &alignment->objects[CHECK_BEFORE];
    bool is_dead =
        ir_value(objects->function, load)->runtime == IR_RUNTIME_LOAD_WEAK && !ir_is_used(objects->function, load);
    if (is_dead || check_is_trap(objects->function, load) ||
        check_is_trap(objects->function, check_operand_root(objects, load, 0)))
        return true;
    CheckWeakSource found = check_weak_source(objects, load);
    if (found.source != IR_NO_VALUE && (needed || found.freeing == IR_NO_VALUE))
        alignment->names[CHECK_BEFORE][load] = check_name(alignment, CHECK_BEFORE, found.source);
    return found.source != IR_NO_VALUE || !needed;
}

static bool is_choice(const IrValue *value)
{
    return value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT;
}

// A phi may stand in for an equal one, so only other roots can be told apart.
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
        CheckName one = check_name(alignment, CHECK_BEFORE, x);
        CheckName other = check_name(alignment, CHECK_AFTER, y);
        if (one != other && one != CHECK_NO_NAME && other != CHECK_NO_NAME &&
            !is_choice(ir_value(earlier->function, x)) && !is_choice(ir_value(later->function, y)))
            return false;
    }
    return true;
}

static bool review_landmarks(const Aligner *aligner, CheckSide side)
{
    CheckAlignment *alignment = aligner->alignment;
    for (guint i = 0; i < aligner->landmarks[side]->len; i++) {
        IrValueId id = landmark(aligner, side, i);
        IrValueId partner = alignment->partners[side][id];
        const IrValue *value = ir_value(alignment->objects[side].function, id);
        const CheckLook *look = &aligner->looks[side][id];
        if (partner != IR_NO_VALUE) {
            if (side == CHECK_AFTER && !operands_agree(alignment, partner, id))
                return give_up(aligner, "an instruction works on another object", side, id);
        } else if (side == CHECK_AFTER) {
            bool makes_object = check_reads_weak(value) || value->runtime == IR_RUNTIME_RETAIN_BLOCK;
            if (look->indispensable || makes_object ||
                (look->balance != 0 && !value->runtime && value->opcode != IR_OP_STORE && !is_choice(value)))
                return give_up(aligner, "an instruction is new", side, id);
        } else if (value->runtime == IR_RUNTIME_RETAIN_BLOCK) {
            IrValueId block = ir_operand(alignment->objects[side].function, id, 0);
            alignment->names[side][id] = check_name(alignment, side, block);
        } else if (look->indispensable ||
                   (check_reads_weak(value) && !forward_weak_load(alignment, id, look->needed))) {
            return give_up(aligner, "an instruction is gone", side, id);
        }
    }
    return true;
}

static bool align_traces(const Aligner *aligner)
{
    CheckAlignment *alignment = aligner->alignment;
    IrValueId difference = IR_NO_VALUE;
    alignment->traces = check_traces(alignment->objects, &difference);
    if (!alignment->traces)
        return give_up(aligner, "their branches differ", CHECK_AFTER, difference);
    for (guint i = 0; i < alignment->traces->len; i++) {
        const CheckTrace *trace = &g_array_index(alignment->traces, CheckTrace, i);
        for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
            list_landmarks(&alignment->objects[side], &trace->runs[side], aligner->landmarks[side]);
        if (!match_landmarks(aligner) || !review_landmarks(aligner, CHECK_BEFORE) ||
            !review_landmarks(aligner, CHECK_AFTER))
            return false;
    }
    return true;
}

static void start_side(Aligner *aligner, CheckSide side)
{
    CheckAlignment *alignment = aligner->alignment;
    check_objects_init(&alignment->objects[side], aligner->report->versions[side]);
    guint n_values = alignment->objects[side].function->values->len;
    alignment->partners[side] = g_new(IrValueId, n_values);
    alignment->names[side] = g_new(CheckName, n_values);
    for (guint i = 0; i < n_values; i++) {
        alignment->partners[side][i] = IR_NO_VALUE;
        alignment->names[side][i] = alignment->n_names++;
    }
    aligner->looks[side] = check_looks(&alignment->objects[side]);
    aligner->landmarks[side] = g_array_new(false, false, sizeof(IrValueId));
}

CheckAlignment *check_align(CheckReport *report)
{
    g_autoptr(CheckAlignment) alignment = g_new0(CheckAlignment, 1);
    Aligner aligner = {
        .alignment = alignment,
        .report = report,
        .shares_ids = report->versions[CHECK_BEFORE].module == report->versions[CHECK_AFTER].module,
    };
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        start_side(&aligner, side);
    bool aligned = pair_inputs(&aligner) && align_traces(&aligner);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        g_free(aligner.looks[side]);
        g_array_unref(aligner.landmarks[side]);
    }
    return aligned ? g_steal_pointer(&alignment) : NULL;
}

void check_alignment_free(CheckAlignment *alignment)
{
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        check_objects_clear(&alignment->objects[side]);
        g_free(alignment->partners[side]);
        g_free(alignment->names[side]);
    }
    g_clear_pointer(&alignment->traces, g_array_unref);
    g_free(alignment);
}

CheckName check_name(const CheckAlignment *alignment, CheckSide side, IrValueId pointer)
{
    const CheckObjects *objects = &alignment->objects[side];
    IrValueId root = objects->roots[pointer];
    return check_is_counted(objects, root) ? alignment->names[side][root] : CHECK_NO_NAME;
}

bool check_names_correspond(const CheckAlignment *alignment, CheckName before, CheckName after)
{
    if (before == after || before == CHECK_NO_NAME)
        return before == after;
    CheckSide side = CHECK_BEFORE;
    IrValueId root = check_named(alignment, before, &side);
    return side == CHECK_AFTER && alignment->names[CHECK_AFTER][root] == after;
}

IrValueId check_named(const CheckAlignment *alignment, CheckName name, CheckSide *side)
{
    int n_earlier = (int)alignment->objects[CHECK_BEFORE].function->values->len;
    IrValueId later = name < n_earlier ? alignment->partners[CHECK_BEFORE][name] : (IrValueId)(name - n_earlier);
    *side = later == IR_NO_VALUE ? CHECK_BEFORE : CHECK_AFTER;
    return later == IR_NO_VALUE ? (IrValueId)name : later;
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

CheckName check_overwritten(const CheckAlignment *alignment, CheckSide side, IrValueId store_strong)
{
    CheckSide other = side == CHECK_BEFORE ? CHECK_AFTER : CHECK_BEFORE;
    const CheckObjects *objects = &alignment->objects[other];
    const IrFunction *function = objects->function;
    IrValueId store = alignment->partners[side][store_strong];
    if (ir_value(function, store)->opcode != IR_OP_STORE)
        return CHECK_NO_NAME;
    IrValueId slot = check_operand_root(objects, store, 1);
    for (IrValueId id = ir_value(function, store)->previous; id != IR_NO_VALUE; id = ir_value(function, id)->previous) {
        const IrValue *value = ir_value(function, id);
        if (value->opcode == IR_OP_LOAD && check_operand_root(objects, id, 0) == slot &&
            is_released(objects, id, value->block))
            return check_name(alignment, other, id);
    }
    return CHECK_NO_NAME;
}
