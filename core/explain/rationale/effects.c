// Finds the possible release, the use and the hazard behind a set's records, and says why each counts.
#include "core/explain/rationale/effects.h"

#include "core/arc/analysis/identity.h"

// Adds the changes from `start` back to where its sequence was opened, later ones first.
static void gather(const RationaleBuilder *builder, const JournalChange *start, GHashTable *seen, GPtrArray *changes)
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
            g_ptr_array_add(pending, (gpointer)rationale_change(builder, change->other));
        if (change->kind != JOURNAL_OPEN && change->previous != JOURNAL_NO_STEP)
            g_ptr_array_add(pending, (gpointer)rationale_change(builder, change->previous));
    }
}

static void gather_record(const RationaleBuilder *builder, IrValueId call, GHashTable *seen, GPtrArray *changes)
{
    JournalStep record = builder->trace->histories[call].record;
    if (record != JOURNAL_NO_STEP && rationale_change(builder, record)->kind == JOURNAL_CLOSE)
        gather(builder, rationale_change(builder, record), seen, changes);
}

// The subject's own record comes first, so that the story is about its path where possible.
static GPtrArray *gather_records(const RationaleBuilder *builder, JournalList calls, IrValueId subject,
                                 bool has_subject)
{
    GPtrArray *changes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (has_subject)
        gather_record(builder, subject, seen, changes);
    for (guint i = 0; i < calls.count; i++)
        gather_record(builder, rationale_nth(builder, calls, i), seen, changes);
    return changes;
}

// A step into `state`, in a sequence that `opener` opened if there is such a step.
static const JournalChange *find_advance(const RationaleBuilder *builder, const GPtrArray *changes, JournalState state,
                                         IrValueId opener)
{
    const JournalChange *found = NULL;
    for (guint i = 0; i < changes->len; i++) {
        const JournalChange *change = changes->pdata[i];
        if (change->kind != JOURNAL_ADVANCE || change->sequence.state != state)
            continue;
        if (journal_list_has(builder->trace->journal, change->sequence.calls, opener))
            return change;
        found = found ? found : change;
    }
    return found;
}

static const JournalChange *find_hazard(const RationaleEffects *effects)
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

static bool is_precise(const RationaleBuilder *builder, IrValueId release)
{
    return ir_value(builder->trace->after, release)->imprecise == IR_NO_NODE;
}

static void find_notable_changes(const RationaleBuilder *builder, RationaleEffects *effects)
{
    const GPtrArray *down = effects->changes[JOURNAL_TOP_DOWN], *up = effects->changes[JOURNAL_BOTTOM_UP];
    effects->use = find_advance(builder, down, JOURNAL_STATE_USE, effects->subject);
    g_autoptr(GPtrArray) above_use = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (effects->use)
        gather(builder, effects->use, seen, above_use);
    effects->danger =
        find_advance(builder, effects->use ? above_use : down, JOURNAL_STATE_CAN_RELEASE, effects->subject);
    effects->last_use = find_advance(builder, up, JOURNAL_STATE_USE, effects->subject);
    if (!effects->last_use)
        effects->last_use = find_advance(builder, up, JOURNAL_STATE_STOP, effects->subject);
    effects->hazard = find_hazard(effects);
}

RationaleEffects rationale_effects(RationaleBuilder *builder, const JournalSet *set, IrValueId subject)
{
    RationaleEffects effects = {
        .set = set, .subject = subject, .root = rationale_value(builder, set->root), .precise = IR_NO_VALUE};
    bool is_release = explain_trace_is_release(builder->trace, subject);
    effects.changes[JOURNAL_TOP_DOWN] = gather_records(builder, set->releases, subject, is_release);
    effects.changes[JOURNAL_BOTTOM_UP] = gather_records(builder, set->retains, subject, !is_release);
    find_notable_changes(builder, &effects);
    for (guint i = 0; i < set->releases.count; i++)
        if (is_precise(builder, rationale_nth(builder, set->releases, i)))
            effects.precise = rationale_nth(builder, set->releases, i);
    return effects;
}

RationaleEffects rationale_effects_before(RationaleBuilder *builder, const JournalChange *loss, JournalWalk walk,
                                          IrValueId subject)
{
    RationaleEffects effects = {.subject = subject,
                                .root = rationale_value(builder, loss->root),
                                .precise = IR_NO_VALUE,
                                .changes = {g_ptr_array_new(), g_ptr_array_new()}};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    gather(builder, loss, seen, effects.changes[walk]);
    find_notable_changes(builder, &effects);
    return effects;
}

void rationale_effects_clear(RationaleEffects *effects)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        g_ptr_array_unref(effects->changes[walk]);
}

// Why an operand may be the root's object, as a clause after the operand's name.
static const char *relation_of(RationaleBuilder *builder, const JournalChange *change)
{
    const char *root = rationale_value(builder, change->root);
    switch (change->cause.relation) {
    case JOURNAL_RELATED_SAME:
        return rationale_text(builder, "which points into the same object as %s", root);
    case JOURNAL_RELATED_ALIAS:
        return rationale_text(builder, "which alias analysis says overlaps %s", root);
    case JOURNAL_RELATED_STORED:
        return rationale_text(builder, "which may be %s: one is loaded from memory, and the other is stored somewhere",
                              root);
    case JOURNAL_RELATED_PHI:
        return rationale_text(builder, "which may be %s by way of a phi", root);
    case JOURNAL_RELATED_SELECT:
        return rationale_text(builder, "which may be %s by way of a select", root);
    default:
        return rationale_text(builder, "which may be %s: nothing shows that they are different objects", root);
    }
}

static bool touches_root_itself(const RationaleBuilder *builder, const JournalChange *change)
{
    enum { MAX_ARGUMENTS = 32 };
    IrValueId operand = change->cause.operand;
    const IrFunction *after = builder->trace->after;
    if (operand == IR_NO_VALUE || arc_root(after, operand) == change->root)
        return true;
    // The optimizer stops at the first argument that may be the object, and a later one can be the object itself.
    const IrValue *call = ir_value(after, change->at);
    for (guint i = 0; ir_is_call_or_invoke(call) && i < MIN(call->n_arguments, MAX_ARGUMENTS); i++)
        if (arc_root(after, ir_operand(after, change->at, i)) == change->root)
            return true;
    return false;
}

bool rationale_is_certain_use(const RationaleBuilder *builder, const JournalChange *change)
{
    return touches_root_itself(builder, change) || change->cause.relation <= JOURNAL_RELATED_ALIAS;
}

// "%view", or "%item, which may be %view: ...".
static const char *touched_by(RationaleBuilder *builder, const JournalChange *change)
{
    if (touches_root_itself(builder, change))
        return rationale_value(builder, change->root);
    const char *operand = rationale_value(builder, change->cause.operand);
    // Source names are not unique: a block's capture has that of its variable.
    if (g_str_equal(operand, rationale_value(builder, change->root)))
        return rationale_text(builder, "another copy of %s, which may be the same object", operand);
    return rationale_text(builder, "%s, %s", operand, relation_of(builder, change));
}

static const char *why_opaque(RationaleBuilder *builder, IrValueId call)
{
    const IrModule *module = builder->result->module;
    IrValueId callee = ir_callee(builder->union_cfg, call);
    if (callee == IR_NO_VALUE)
        return "The optimizer does not know this runtime call: may release any object";
    const IrValue *value = ir_value(builder->union_cfg, arc_strip_casts(builder->union_cfg, callee));
    if (value->kind == IR_OPAQUE)
        return "Inline assembly: may release any object";
    if (value->kind != IR_FUNCTION)
        return "Indirect call: its unknown target may release any object";
    const IrSymbol *symbol = ir_symbol(module, value->symbol);
    if (rationale_mention(builder, builder->trace->histories[call].origin)[0] == '[')
        return "Message send: the method is chosen at run time, and may release any object";
    if (value->intrinsic != IR_INTRINSIC_NONE)
        return "Intrinsic that counts as writing memory, so it is taken to release any object";
    if (symbol->body != IR_NO_FUNCTION)
        return "Writes memory, and pairing never looks into a callee: may release any object";
    return "Unknown callee: may release any object";
}

static const char *why_dangerous(RationaleBuilder *builder, const JournalChange *change)
{
    switch (change->cause.effect) {
    case JOURNAL_EFFECT_USE_MARKER:
        return "The top-down walk takes this marker for a possible release of every object";
    case JOURNAL_EFFECT_ARGUMENT_CALL:
        return rationale_text(builder, "Writes only through its arguments, but is given %s",
                              touched_by(builder, change));
    case JOURNAL_EFFECT_RUNTIME_CALL:
        if (explain_trace_is_release(builder->trace, change->at))
            return "May run a dealloc, which may release any object";
        return "A runtime call of this kind counts as able to release any object";
    default:
        return why_opaque(builder, change->at);
    }
}

const char *rationale_danger(RationaleBuilder *builder, const JournalChange *change)
{
    rationale_cite(builder, change->at, RESULT_ROLE_MAY_RELEASE, "%s", why_dangerous(builder, change));
    const char *verb = "may release";
    if (change->cause.effect == JOURNAL_EFFECT_USE_MARKER)
        verb = "counts as a possible release of";
    else if (explain_trace_is_release(builder->trace, change->at))
        verb = "may in turn release";
    return rationale_text(builder, "%s %s %s", rationale_placed(builder, change->at), verb,
                          rationale_value(builder, change->root));
}

const char *rationale_use(RationaleBuilder *builder, const JournalChange *change, const char *when)
{
    const char *user = rationale_placed(builder, change->at), *root = rationale_value(builder, change->root);
    const char *verb = change->cause.effect == JOURNAL_EFFECT_ADDRESS ? "Stores into" : "Uses";
    if (change->cause.effect == JOURNAL_EFFECT_HANDSHAKE &&
        (ir_value(builder->union_cfg, change->at)->flags & IR_IMPLIED)) {
        user = rationale_placed(builder, builder->trace->histories[change->at].origin);
    } else if (change->cause.effect == JOURNAL_EFFECT_HANDSHAKE) {
        user = rationale_text(builder, "the call before %s", user);
        verb = "Belongs with the call before it, which uses";
    }
    if (touches_root_itself(builder, change))
        rationale_cite(builder, change->at, RESULT_ROLE_USE, "%s %s%s", verb, root, when);
    else
        rationale_cite(builder, change->at, RESULT_ROLE_USE, "%s %s", verb, touched_by(builder, change));
    const char *possibly = "may use it";
    if (result_has_source_names(builder->result))
        possibly = explain_trace_is_release(builder->trace, change->at) ? "counts as a use of it"
                                                                        : "may use it under another name";
    return rationale_text(builder, "%s %s", user, rationale_is_certain_use(builder, change) ? "uses it" : possibly);
}

const char *rationale_need(RationaleBuilder *builder, const RationaleEffects *effects)
{
    if (!effects->danger)
        return NULL;
    const char *danger = rationale_danger(builder, effects->danger);
    if (effects->use) {
        builder->need.is_known = true;
        builder->need.is_certain = rationale_is_certain_use(builder, effects->use);
        builder->need.danger = effects->danger->at;
        builder->need.use = effects->use->at;
        return rationale_text(builder, "%s, and %s afterwards", danger,
                              rationale_use(builder, effects->use, " after that"));
    }
    if (effects->last_use)
        rationale_use(builder, effects->last_use, "");
    if (effects->precise == IR_NO_VALUE)
        return danger;
    return rationale_text(builder, "%s, and a precise release requires the object to live until then", danger);
}

void rationale_say_need(RationaleBuilder *builder, const RationaleEffects *effects, const char *outcome,
                        const char *need)
{
    rationale_say(builder, "%s: %s.", outcome, need);
    // A headline has no room for the caveats of a marker, a release or a use under another name.
    if (!effects->use || !builder->need.is_certain ||
        ir_value(builder->union_cfg, effects->danger->at)->runtime != IR_RUNTIME_NONE)
        return;
    const ExplainHistory *histories = builder->trace->histories;
    const char *danger = rationale_at(builder, histories[effects->danger->at].origin),
               *use = rationale_at(builder, histories[effects->use->at].origin);
    const char *places =
        g_str_equal(danger, use)
            ? rationale_text(builder, "The call that may release it and the use are both%s.", use)
            : rationale_text(builder, "The call that may release it is%s, and the use%s.", danger, use);
    rationale_may_repeat(builder, RATIONALE_NEED, effects->danger->at, *danger && *use ? places : NULL);
}

// What a sentence about the pair's need has named already is not named again.
static const char *name_maker(RationaleBuilder *builder, const RationaleEffects *effects, const JournalChange *change,
                              JournalWalk walk)
{
    const ExplainHistory *histories = builder->trace->histories;
    const JournalChange *named = walk == JOURNAL_TOP_DOWN ? effects->danger : effects->use;
    if (named && histories[named->at].origin == histories[change->at].origin)
        return walk == JOURNAL_TOP_DOWN ? "that possible release" : "that use";
    bool is_implied = ir_value(builder->union_cfg, change->at)->flags & IR_IMPLIED;
    return rationale_placed(builder,
                            is_implied && walk == JOURNAL_BOTTOM_UP ? histories[change->at].origin : change->at);
}

const char *rationale_points(RationaleBuilder *builder, const RationaleEffects *effects, JournalWalk walk)
{
    g_autoptr(GPtrArray) makers = g_ptr_array_new();
    for (guint i = 0; i < effects->changes[walk]->len; i++) {
        const JournalChange *change = effects->changes[walk]->pdata[i];
        if (!explain_makes_point(change))
            continue;
        if (makers->len < RATIONALE_MAX_NAMED && walk == JOURNAL_TOP_DOWN)
            rationale_danger(builder, change);
        else if (makers->len < RATIONALE_MAX_NAMED)
            rationale_use(builder, change, " for the last time on its path");
        g_ptr_array_add(makers, (gpointer)name_maker(builder, effects, change, walk));
    }
    if (makers->len == 0)
        return NULL;
    return rationale_text(builder, "just %s %s", walk == JOURNAL_TOP_DOWN ? "before" : "after",
                          rationale_list(builder, makers));
}

static const char *note_on_member(RationaleBuilder *builder, IrValueId call)
{
    const ExplainHistory *past = &builder->trace->histories[call];
    bool moves = past->replacement != IR_NO_VALUE && !past->in_place && explain_trace_is_set(builder->trace, past->end);
    if (!explain_trace_is_release(builder->trace, call)) {
        IrValueId root = arc_argument_root(builder->trace->after, call);
        return moves ? "Opens the top-down sequence"
                     : rationale_text(builder, "Takes a reference to %s", rationale_value(builder, root));
    }
    if (is_precise(builder, call))
        return "Precise, so the object must live until here";
    return moves ? "Imprecise, so it may rise to the last use"
                 : "Gives the reference up; imprecise, so it could come sooner";
}

guint rationale_partner_line(const RationaleBuilder *builder, JournalList retains, IrValueId subject)
{
    if (retains.count != 1 || !explain_trace_is_release(builder->trace, subject))
        return 0;
    IrValueId retain = builder->trace->histories[rationale_nth(builder, retains, 0)].origin;
    return ir_value(builder->union_cfg, retain)->location.line != 0 ? rationale_line(builder, retain) : 0;
}

void rationale_say_partner(RationaleBuilder *builder, const char *verb, JournalList retains, IrValueId subject)
{
    guint line = rationale_partner_line(builder, retains, subject);
    if (line == 0)
        return;
    IrValueId root = arc_argument_root(builder->trace->after, subject);
    bool has_attached = ir_value(builder->union_cfg, root)->flags & IR_ATTACHED_CALL;
    rationale_say(builder, "The optimizer %s this release with the %sretain on line %u%s.", verb,
                  has_attached ? "plain " : "", line,
                  has_attached ? ", since it never pairs the one that is attached to a call" : "");
}

void rationale_member(RationaleBuilder *builder, IrValueId call)
{
    ResultRole role = explain_trace_is_release(builder->trace, call) ? RESULT_ROLE_RELEASE : RESULT_ROLE_RETAIN;
    rationale_cite(builder, call, role, "%s", note_on_member(builder, call));
    rationale_partner(builder, call);
}

void rationale_members(RationaleBuilder *builder, JournalList calls)
{
    for (guint i = 0; i < calls.count; i++) {
        if (i < RATIONALE_MAX_NAMED)
            rationale_member(builder, rationale_nth(builder, calls, i));
        rationale_partner(builder, rationale_nth(builder, calls, i));
    }
}
