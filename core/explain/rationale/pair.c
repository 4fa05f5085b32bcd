// Says why a set of retains and releases was deleted, moved, or put back where it stood.
#include "core/explain/rationale/effects.h"
#include "core/explain/rationale/lifetime.h"

// For a sentence that gives the reason for a set's removal. It stays whole if it continues an earlier one.
static void may_repeat_removal(RationaleBuilder *builder, const RationaleEffects *effects, const char *brief)
{
    if (effects->set->reason == builder->verdict->reason && builder->sentences->len == 1)
        rationale_may_repeat(builder, RATIONALE_REMOVAL, effects->subject, brief);
}

static void rationale_static(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const IrValue *root = ir_value(builder->union_cfg, effects->set->root);
    const char *what = "a constant";
    if (root->opcode == IR_OP_ALLOCA)
        what = "on the stack";
    else if (root->kind == IR_INSTRUCTION)
        what = "loaded from a constant global";
    rationale_say(builder, "The pair is removed because %s is %s, so no release can free it.", effects->root, what);
    may_repeat_removal(builder, effects, rationale_text(builder, "The object is %s.", what));
    rationale_cite(builder, effects->set->root, RESULT_ROLE_PRODUCER, "The object is %s", what);
}

// Keepers read just like the pair's own calls, so they are named by where they stand.
static const char *keeper_of(RationaleBuilder *builder, const RationaleEffects *effects, JournalWalk walk)
{
    IrValueId keeper = ((const JournalChange *)effects->changes[walk]->pdata[0])->sequence.keeper;
    if (walk == JOURNAL_TOP_DOWN)
        rationale_cite(builder, keeper, RESULT_ROLE_KEEPER, "Already holds %s when the pair begins", effects->root);
    else
        rationale_cite(builder, keeper, RESULT_ROLE_KEEPER, "Shows that %s is still alive after the pair",
                       effects->root);
    if (ir_value(builder->union_cfg, keeper)->flags & IR_IMPLIED)
        return rationale_placed(builder, keeper);
    return rationale_text(builder, "the %s %s%s", walk == JOURNAL_TOP_DOWN ? "earlier" : "later",
                          explain_trace_is_release(builder->trace, keeper) ? "release" : "retain",
                          rationale_where(builder, keeper));
}

static void rationale_known_safe(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *above = keeper_of(builder, effects, JOURNAL_TOP_DOWN);
    const char *below = keeper_of(builder, effects, JOURNAL_BOTTOM_UP);
    rationale_say(builder, "The pair is removed because another reference keeps %s alive, from %s to %s.",
                  effects->root, above, below);
    may_repeat_removal(builder, effects, rationale_text(builder, "That reference lasts from %s to %s.", above, below));
    if (effects->danger)
        rationale_say(builder, "So it does not matter that %s.", rationale_danger(builder, effects->danger));
}

static void rationale_no_release(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *reason =
        rationale_text(builder, "The pair is removed because nothing between the retain and the release can release %s",
                       effects->root);
    if (!effects->last_use) {
        rationale_say(builder, "%s.", reason);
        may_repeat_removal(builder, effects, NULL);
        return;
    }
    const char *use = rationale_use(builder, effects->last_use, ", but cannot release it");
    rationale_say(builder, "%s, so it is still alive when %s.", reason, use);
    may_repeat_removal(builder, effects, rationale_text(builder, "The object is still alive when %s.", use));
}

static void rationale_no_use(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *danger = effects->danger ? rationale_danger(builder, effects->danger) : "the object may be released";
    const char *reason =
        rationale_text(builder,
                       "%s, but no later instruction counts as a use of it before the release, which is marked "
                       "imprecise: this reference need not last until then.",
                       danger);
    rationale_say(builder, "The pair is removed: %s", reason);
    may_repeat_removal(builder, effects, reason);
    if (effects->danger && effects->last_use && effects->last_use->at == effects->danger->at)
        rationale_say(builder, "That call %s %s too, but the optimizer counts only a use by a later instruction.",
                      rationale_is_certain_use(builder, effects->last_use) ? "uses" : "may use", effects->root);
    else if (effects->last_use)
        rationale_use(builder, effects->last_use, ", but before it can be released");
}

static void rationale_deleted(RationaleBuilder *builder, const RationaleEffects *effects)
{
    if (effects->set->reason == REASON_STATIC_OBJECT)
        rationale_static(builder, effects);
    else if (effects->set->reason == REASON_KNOWN_SAFE)
        rationale_known_safe(builder, effects);
    else if (effects->set->reason == REASON_NO_RELEASE_BETWEEN)
        rationale_no_release(builder, effects);
    else
        rationale_no_use(builder, effects);
}

// What a move did to the retains, or to the releases.
typedef struct {
    const char *noun;   // "retain" or "retains"
    const char *blocks; // of the calls in new places; NULL if there are none
    bool one_block;
} Side;

static Side side_of(RationaleBuilder *builder, JournalStep step, JournalList old, bool are_releases)
{
    const ExplainTrace *trace = builder->trace;
    Side side = {rationale_text(builder, "%s%s", are_releases ? "release" : "retain", old.count > 1 ? "s" : ""), NULL,
                 true};
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->histories[id].sibling) {
        if (trace->histories[id].recreates || explain_trace_is_release(trace, id) != are_releases)
            continue;
        g_ptr_array_add(blocks, (gpointer)rationale_block(builder, rationale_block_of(builder, id)));
        side.one_block &= g_str_equal(blocks->pdata[0], blocks->pdata[blocks->len - 1]);
    }
    if (blocks->len > 0)
        side.blocks = rationale_list(builder, blocks);
    return side;
}

static void add_blocks(const RationaleBuilder *builder, JournalList instructions, GHashTable *blocks, GArray *list)
{
    for (guint i = 0; i < instructions.count; i++) {
        IrBlockId block = rationale_block_of(builder, rationale_nth(builder, instructions, i));
        if (g_hash_table_add(blocks, GINT_TO_POINTER(block)) && list)
            g_array_append_val(list, block);
    }
}

// The forward edges on which a path from an old retain leaves every way to a new one.
static GArray *find_free_edges(const RationaleBuilder *builder, const JournalSet *set)
{
    const IrFunction *function = builder->union_cfg;
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL), leads_to_point = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    add_blocks(builder, set->retains, sources, NULL);
    add_blocks(builder, set->retain_points, leads_to_point, region);
    guint n_points = region->len;
    for (guint i = 0; i < region->len; i++) {
        IrBlockId block = g_array_index(region, IrBlockId, i);
        if (g_hash_table_contains(sources, GINT_TO_POINTER(block)))
            continue;
        IR_FOR_PREDECESSORS (function, block, edge)
            if (result_paths_is_forward(builder->index->paths, edge) &&
                g_hash_table_add(leads_to_point, GINT_TO_POINTER(ir_edge(function, edge)->from)))
                g_array_append_val(region, ir_edge(function, edge)->from);
    }
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (guint i = region->len; i-- > n_points;)
        IR_FOR_SUCCESSORS (function, g_array_index(region, IrBlockId, i), edge)
            if (result_paths_is_forward(builder->index->paths, edge) &&
                !g_hash_table_contains(leads_to_point, GINT_TO_POINTER(ir_edge(function, edge)->to)))
                g_array_append_val(edges, edge);
    return edges;
}

static void rationale_savings(RationaleBuilder *builder, const JournalSet *set)
{
    g_autoptr(GArray) edges = find_free_edges(builder, set);
    g_autoptr(GPtrArray) ways = g_ptr_array_new();
    for (guint i = 0; i < edges->len; i++) {
        const IrEdge *edge = ir_edge(builder->union_cfg, g_array_index(edges, IrEdgeId, i));
        const char *to = rationale_block(builder, edge->to);
        // Other paths may share a block with several predecessors, so there the edge is named.
        const char *way =
            ir_block(builder->union_cfg, edge->to)->n_incoming == 1
                ? rationale_text(builder, "through %s", to)
                : rationale_text(builder, "from %s straight to %s", rationale_block(builder, edge->from), to);
        if (result_has_source_names(builder->result))
            way = rationale_edge(builder, g_array_index(edges, IrEdgeId, i));
        g_ptr_array_add(ways, (gpointer)way);
    }
    if (ways->len == 0)
        rationale_say(builder, "The other paths now run neither call.");
    else if (ways->len == 1)
        rationale_say(builder, "The path %s now runs neither call.", rationale_list(builder, ways));
    else
        rationale_say(builder, "The paths %s now run neither call.", rationale_list(builder, ways));
}

static void rationale_narrowed(RationaleBuilder *builder, const RationaleEffects *effects, Side retains, Side releases)
{
    rationale_need(builder, effects);
    const char *risk = rationale_text(builder, "%s can be released %s", effects->root,
                                      effects->use ? "and then used" : "before its precise release");
    if (retains.blocks && releases.blocks && retains.one_block && g_str_equal(retains.blocks, releases.blocks))
        rationale_say(builder, "The pair moved into %s, the only path on which %s.", retains.blocks, risk);
    else if (retains.blocks && releases.blocks)
        rationale_say(builder, "The %s moved into %s and the %s into %s, since only on those paths %s.", retains.noun,
                      retains.blocks, releases.noun, releases.blocks, risk);
    else if (retains.blocks || releases.blocks)
        rationale_say(builder, "The %s moved into %s, since only that way %s.",
                      retains.blocks ? retains.noun : releases.noun, retains.blocks ? retains.blocks : releases.blocks,
                      risk);
    else
        rationale_say(builder, "The calls stay only on the paths on which %s.", risk);
    rationale_savings(builder, effects->set);
}

static void rationale_needed(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *need = rationale_need(builder, effects);
    if (need)
        rationale_say_need(builder, effects, "The optimizer takes the pair to be needed", need);
    else
        rationale_say(builder, "The optimizer keeps the pair on %s.", effects->root);
}

static void rationale_tightening(RationaleBuilder *builder, const RationaleEffects *effects, Side retains,
                                 Side releases)
{
    const char *down = retains.blocks ? rationale_points(builder, effects, JOURNAL_TOP_DOWN) : NULL;
    const char *up = releases.blocks ? rationale_points(builder, effects, JOURNAL_BOTTOM_UP) : NULL;
    if (down && up)
        rationale_say(builder, "The %s sank to %s, and the %s rose to %s, which saves no call.", retains.noun, down,
                      releases.noun, up);
    else if (down || up)
        rationale_say(builder, "The %s %s to %s, which saves no call.", down ? retains.noun : releases.noun,
                      down ? "sank" : "rose", down ? down : up);
}

// Another thread can see an object as soon as an atomic operation stores it, so passing one is worth a word.
static void rationale_passed_atomic(RationaleBuilder *builder, IrValueId retain)
{
    IrValueId replacement = builder->trace->histories[retain].replacement;
    if (replacement == IR_NO_VALUE || rationale_block_of(builder, replacement) != rationale_block_of(builder, retain))
        return;
    for (IrValueId id = retain; id != replacement && id != IR_NO_VALUE; id = ir_next(builder->union_cfg, id)) {
        const IrValue *value = ir_value(builder->union_cfg, id);
        if (value->opcode == IR_OP_ATOMICRMW || value->opcode == IR_OP_CMPXCHG ||
            (value->opcode == IR_OP_STORE && (value->flags & IR_ATOMIC))) {
            rationale_cite(builder, id, RESULT_ROLE_PASSED,
                           "Atomic, but the optimizer does not let that stop a retain");
            rationale_say(
                builder,
                "On its way the retain passes %s: to the optimizer, no atomic operation can release an object.",
                rationale_mention(builder, id));
            return;
        }
    }
}

static void rationale_moved(RationaleBuilder *builder, JournalStep step, const RationaleEffects *effects)
{
    const JournalSet *set = effects->set;
    const ExplainHistory *past = &builder->trace->histories[effects->subject];
    bool is_release = explain_trace_is_release(builder->trace, effects->subject);
    const char *noun = is_release ? "release" : "retain";
    Side retains = side_of(builder, step, set->retains, false), releases = side_of(builder, step, set->releases, true);
    if (past->in_place) {
        rationale_needed(builder, effects);
        const Side *other = is_release ? &retains : &releases;
        if (other->blocks)
            rationale_say(builder, "This %s stays where it is, while the %s moved.", noun, other->noun);
    } else if (set->reason == REASON_NEEDED_ON_SOME_PATHS) {
        if (past->replacement == IR_NO_VALUE)
            rationale_say(builder, "This %s is removed, because its path no longer needs the pair.", noun);
        rationale_narrowed(builder, effects, retains, releases);
    } else if (set->reason == REASON_NEEDED) {
        rationale_needed(builder, effects);
        rationale_say(builder, "This %s only trades places with the retains and releases next to it.", noun);
    } else {
        rationale_needed(builder, effects);
        rationale_tightening(builder, effects, retains, releases);
        rationale_passed_atomic(builder, rationale_nth(builder, set->retains, 0));
    }
}

// A reader takes a call's partner for the one at the other end of its variable's scope.
static const char *name_pair(RationaleBuilder *builder, const JournalSet *set, IrValueId subject)
{
    guint line = rationale_partner_line(builder, set->retains, subject);
    if (line != 0)
        return rationale_text(builder, "the retain on line %u and this release", line);
    IrValueId release = builder->trace->histories[rationale_nth(builder, set->releases, 0)].origin;
    if (explain_trace_is_release(builder->trace, subject) || set->releases.count != 1 ||
        rationale_line(builder, release) == 0 || !rationale_ends_expression(builder, release))
        return NULL;
    return rationale_text(builder, "this retain and a temporary's release on line %u",
                          rationale_line(builder, release));
}

void rationale_set(RationaleBuilder *builder, JournalStep step, IrValueId subject)
{
    const JournalSet *set = &journal_event(builder->trace->journal, step)->set;
    g_auto(RationaleEffects) effects = rationale_effects(builder, set, subject);
    if (set->outcome == JOURNAL_SET_DELETED) {
        builder->pair = name_pair(builder, set, subject);
        rationale_deleted(builder, &effects);
    } else {
        rationale_say_partner(builder, "pairs", set->retains, subject);
        if (set->outcome == JOURNAL_SET_MOVED)
            rationale_moved(builder, step, &effects);
        else
            rationale_rejected(builder, &effects);
    }
    rationale_member(builder, subject);
    rationale_members(builder, set->retains);
    rationale_members(builder, set->releases);

    guint round = explain_trace_phase(builder->trace, step).round;
    if (round > 1 && builder->trace->histories[subject].waited)
        rationale_say(builder, "It had to wait for round %u, until the pair inside it was gone.", round);
}
