// Finds the possible release, the use and the hazard behind a set's records, and says why each counts.
#include "core/explain/rationale/effects.h"

#include "core/arc/analysis/identity.h"

// Adds the changes from `start` back to where its sequence was opened, later ones first.
static void gather(const Teller *teller, const JournalChange *start, GHashTable *seen, GPtrArray *changes)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)start);
    while (pending->len > 0) {
        const JournalChange *change = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!g_hash_table_add(seen, (gpointer)change))
            continue;
        g_ptr_array_add(changes, (gpointer)change);
        if (change->kind == JOURNAL_MERGE ||
            (change->kind == JOURNAL_LOSE && change->reason == REASON_SECOND_PARTIAL_MERGE))
            g_ptr_array_add(pending, (gpointer)tell_change(teller, change->other));
        if (change->kind != JOURNAL_OPEN && change->previous != JOURNAL_NO_STEP)
            g_ptr_array_add(pending, (gpointer)tell_change(teller, change->previous));
    }
}

static void gather_record(const Teller *teller, IrValueId call, GHashTable *seen, GPtrArray *changes)
{
    JournalStep record = teller->trace->lives[call].record;
    if (record != JOURNAL_NO_STEP && tell_change(teller, record)->kind == JOURNAL_CLOSE)
        gather(teller, tell_change(teller, record), seen, changes);
}

// The subject's own record comes first, so that the story is about its path where possible.
static GPtrArray *gather_records(const Teller *teller, JournalList calls, IrValueId subject, bool has_subject)
{
    GPtrArray *changes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (has_subject)
        gather_record(teller, subject, seen, changes);
    for (guint i = 0; i < calls.count; i++)
        gather_record(teller, tell_nth(teller, calls, i), seen, changes);
    return changes;
}

// A step into `state`, in a sequence that `opener` opened if there is such a step.
static const JournalChange *find_advance(const Teller *teller, const GPtrArray *changes, JournalState state,
                                         IrValueId opener)
{
    const JournalChange *found = NULL;
    for (guint i = 0; i < changes->len; i++) {
        const JournalChange *change = changes->pdata[i];
        if (change->kind != JOURNAL_ADVANCE || change->sequence.state != state)
            continue;
        if (journal_list_has(teller->trace->journal, change->sequence.calls, opener))
            return change;
        found = found ? found : change;
    }
    return found;
}

static const JournalChange *find_hazard(const TellEffects *effects)
{
    const JournalChange *found = NULL;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        for (guint i = 0; i < effects->changes[walk]->len; i++) {
            const JournalChange *change = effects->changes[walk]->pdata[i];
            // Changes lie in one array, so this takes the earliest.
            if (change->hazard != JOURNAL_HAZARD_NONE && (!found || change < found))
                found = change;
        }
    return found;
}

static bool is_precise(const Teller *teller, IrValueId release)
{
    return ir_value(teller->trace->after, release)->imprecise == IR_NO_NODE;
}

static void find_telling_changes(const Teller *teller, TellEffects *effects)
{
    const GPtrArray *down = effects->changes[JOURNAL_TOP_DOWN], *up = effects->changes[JOURNAL_BOTTOM_UP];
    effects->use = find_advance(teller, down, JOURNAL_STATE_USE, effects->subject);
    g_autoptr(GPtrArray) above_use = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (effects->use)
        gather(teller, effects->use, seen, above_use);
    effects->danger =
        find_advance(teller, effects->use ? above_use : down, JOURNAL_STATE_CAN_RELEASE, effects->subject);
    effects->last_use = find_advance(teller, up, JOURNAL_STATE_USE, effects->subject);
    if (!effects->last_use)
        effects->last_use = find_advance(teller, up, JOURNAL_STATE_STOP, effects->subject);
    effects->hazard = find_hazard(effects);
}

TellEffects tell_effects(Teller *teller, const JournalSet *set, IrValueId subject)
{
    TellEffects effects = {
        .set = set, .subject = subject, .root = tell_value(teller, set->root), .precise = IR_NO_VALUE};
    bool is_release = explain_trace_is_release(teller->trace, subject);
    effects.changes[JOURNAL_TOP_DOWN] = gather_records(teller, set->releases, subject, is_release);
    effects.changes[JOURNAL_BOTTOM_UP] = gather_records(teller, set->retains, subject, !is_release);
    find_telling_changes(teller, &effects);
    for (guint i = 0; i < set->releases.count; i++)
        if (is_precise(teller, tell_nth(teller, set->releases, i)))
            effects.precise = tell_nth(teller, set->releases, i);
    return effects;
}

TellEffects tell_effects_before(Teller *teller, const JournalChange *loss, JournalWalk walk, IrValueId subject)
{
    TellEffects effects = {.subject = subject,
                           .root = tell_value(teller, loss->root),
                           .precise = IR_NO_VALUE,
                           .changes = {g_ptr_array_new(), g_ptr_array_new()}};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    gather(teller, loss, seen, effects.changes[walk]);
    find_telling_changes(teller, &effects);
    return effects;
}

void tell_effects_clear(TellEffects *effects)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        g_ptr_array_unref(effects->changes[walk]);
}

// Why an operand may be the root's object, as a clause after the operand's name.
static const char *relation_of(Teller *teller, const JournalChange *change)
{
    const char *root = tell_value(teller, change->root);
    switch (change->cause.relation) {
    case JOURNAL_RELATED_SAME:
        return tell_text(teller, "which points into the same object as %s", root);
    case JOURNAL_RELATED_ALIAS:
        return tell_text(teller, "which alias analysis says overlaps %s", root);
    case JOURNAL_RELATED_STORED:
        return tell_text(teller, "which may be %s: one is loaded from memory, and the other is stored somewhere", root);
    case JOURNAL_RELATED_PHI:
        return tell_text(teller, "which may be %s by way of a phi", root);
    case JOURNAL_RELATED_SELECT:
        return tell_text(teller, "which may be %s by way of a select", root);
    default:
        return tell_text(teller, "which may be %s: nothing shows that they are different objects", root);
    }
}

static bool touches_root_itself(const Teller *teller, const JournalChange *change)
{
    IrValueId operand = change->cause.operand;
    return operand == IR_NO_VALUE || arc_root(teller->trace->after, operand) == change->root;
}

// "%view", or "%item, which may be %view: ...".
static const char *touched_by(Teller *teller, const JournalChange *change)
{
    if (touches_root_itself(teller, change))
        return tell_value(teller, change->root);
    return tell_text(teller, "%s, %s", tell_value(teller, change->cause.operand), relation_of(teller, change));
}

static const char *why_opaque(Teller *teller, IrValueId call)
{
    const IrModule *module = teller->explanation->module;
    IrValueId callee = ir_callee(teller->overlay, call);
    if (callee == IR_NO_VALUE)
        return "The optimizer does not know this runtime call: may release any object";
    const IrValue *value = ir_value(teller->overlay, arc_strip_casts(teller->overlay, callee));
    if (value->kind == IR_OPAQUE)
        return "Inline assembly: may release any object";
    if (value->kind != IR_FUNCTION)
        return "Indirect call: its unknown target may release any object";
    const IrSymbol *symbol = ir_symbol(module, value->symbol);
    if (tell_mention(teller, teller->trace->lives[call].origin)[0] == '[')
        return "Message send: the method is chosen at run time, and may release any object";
    if (value->intrinsic != IR_INTRINSIC_NONE)
        return "Intrinsic that counts as writing memory, so it is taken to release any object";
    if (symbol->body != IR_NO_FUNCTION)
        return "Writes memory, and pairing never looks into a callee: may release any object";
    return "Unknown callee: may release any object";
}

static const char *why_dangerous(Teller *teller, const JournalChange *change)
{
    switch (change->cause.effect) {
    case JOURNAL_EFFECT_USE_MARKER:
        return "The top-down walk takes this marker for a possible release of every object";
    case JOURNAL_EFFECT_ARGUMENT_CALL:
        return tell_text(teller, "Writes only through its arguments, but is given %s", touched_by(teller, change));
    case JOURNAL_EFFECT_RUNTIME_CALL:
        if (explain_trace_is_release(teller->trace, change->at))
            return "May run a dealloc, which may release any object";
        return "A runtime call of this kind counts as able to release any object";
    default:
        return why_opaque(teller, change->at);
    }
}

const char *tell_danger(Teller *teller, const JournalChange *change)
{
    tell_cite(teller, change->at, EXPLAIN_ROLE_MAY_RELEASE, "%s", why_dangerous(teller, change));
    const char *verb = "may release";
    if (change->cause.effect == JOURNAL_EFFECT_USE_MARKER)
        verb = "counts as a possible release of";
    else if (explain_trace_is_release(teller->trace, change->at))
        verb = "may in turn release";
    return tell_text(teller, "%s %s %s", tell_placed(teller, change->at), verb, tell_value(teller, change->root));
}

const char *tell_use(Teller *teller, const JournalChange *change, const char *when)
{
    const char *user = tell_placed(teller, change->at), *root = tell_value(teller, change->root);
    if (change->cause.effect == JOURNAL_EFFECT_HANDSHAKE) {
        bool is_implied = ir_value(teller->overlay, change->at)->flags & IR_IMPLIED;
        tell_cite(teller, change->at, EXPLAIN_ROLE_USE,
                  is_implied ? "Uses %s%s" : "Belongs with the call before it, which uses %s%s", root, when);
        return is_implied
                   ? tell_text(teller, "%s uses it", tell_placed(teller, teller->trace->lives[change->at].origin))
                   : tell_text(teller, "the call before %s uses it", user);
    }
    const char *verb = change->cause.effect == JOURNAL_EFFECT_ADDRESS ? "Stores into" : "Uses";
    if (touches_root_itself(teller, change))
        tell_cite(teller, change->at, EXPLAIN_ROLE_USE, "%s %s%s", verb, root, when);
    else
        tell_cite(teller, change->at, EXPLAIN_ROLE_USE, "%s %s", verb, touched_by(teller, change));
    bool is_certain = touches_root_itself(teller, change) || change->cause.relation <= JOURNAL_RELATED_ALIAS;
    return tell_text(teller, "%s %s", user, is_certain ? "uses it" : "may use it");
}

const char *tell_need(Teller *teller, const TellEffects *effects)
{
    if (!effects->danger)
        return NULL;
    const char *danger = tell_danger(teller, effects->danger);
    if (effects->use)
        return tell_text(teller, "%s, and %s afterwards", danger, tell_use(teller, effects->use, " after that"));
    if (effects->last_use)
        tell_use(teller, effects->last_use, "");
    if (effects->precise == IR_NO_VALUE)
        return danger;
    return tell_text(teller, "%s, and a precise release requires the object to live until then", danger);
}

// What a sentence about the pair's need has named already is not named again.
static const char *name_maker(Teller *teller, const TellEffects *effects, const JournalChange *change, JournalWalk walk)
{
    const ExplainLife *lives = teller->trace->lives;
    const JournalChange *named = walk == JOURNAL_TOP_DOWN ? effects->danger : effects->use;
    if (named && lives[named->at].origin == lives[change->at].origin)
        return walk == JOURNAL_TOP_DOWN ? "that possible release" : "that use";
    bool is_implied = ir_value(teller->overlay, change->at)->flags & IR_IMPLIED;
    return tell_placed(teller, is_implied && walk == JOURNAL_BOTTOM_UP ? lives[change->at].origin : change->at);
}

const char *tell_points(Teller *teller, const TellEffects *effects, JournalWalk walk)
{
    g_autoptr(GPtrArray) makers = g_ptr_array_new();
    for (guint i = 0; i < effects->changes[walk]->len; i++) {
        const JournalChange *change = effects->changes[walk]->pdata[i];
        if (!explain_makes_point(change))
            continue;
        if (makers->len < TELL_MAX_NAMED && walk == JOURNAL_TOP_DOWN)
            tell_danger(teller, change);
        else if (makers->len < TELL_MAX_NAMED)
            tell_use(teller, change, " for the last time on its path");
        g_ptr_array_add(makers, (gpointer)name_maker(teller, effects, change, walk));
    }
    if (makers->len == 0)
        return NULL;
    return tell_text(teller, "just %s %s", walk == JOURNAL_TOP_DOWN ? "before" : "after", tell_list(teller, makers));
}

static const char *note_on_member(Teller *teller, IrValueId call)
{
    const ExplainLife *life = &teller->trace->lives[call];
    bool moves = life->heir != IR_NO_VALUE && !life->in_place && explain_trace_is_set(teller->trace, life->end);
    if (!explain_trace_is_release(teller->trace, call)) {
        IrValueId root = arc_argument_root(teller->trace->after, call);
        return moves ? "Opens the top-down sequence"
                     : tell_text(teller, "Takes a reference to %s", tell_value(teller, root));
    }
    if (is_precise(teller, call))
        return "Precise, so the object must live until here";
    return moves ? "Imprecise, so it may rise to the last use"
                 : "Gives the reference up; imprecise, so it could come sooner";
}

void tell_member(Teller *teller, IrValueId call)
{
    ExplainRole role = explain_trace_is_release(teller->trace, call) ? EXPLAIN_ROLE_RELEASE : EXPLAIN_ROLE_RETAIN;
    tell_cite(teller, call, role, "%s", note_on_member(teller, call));
    tell_partner(teller, call);
}

void tell_members(Teller *teller, JournalList calls)
{
    for (guint i = 0; i < calls.count; i++) {
        if (i < TELL_MAX_NAMED)
            tell_member(teller, tell_nth(teller, calls, i));
        tell_partner(teller, tell_nth(teller, calls, i));
    }
}
