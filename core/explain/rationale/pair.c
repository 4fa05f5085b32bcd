// Tells why a set of retains and releases was deleted, moved, or put back where it stood.
#include "core/explain/rationale/effects.h"

static void tell_static(Teller *teller, const TellEffects *effects)
{
    const IrValue *root = ir_value(teller->overlay, effects->set->root);
    const char *what = "a constant";
    if (root->opcode == IR_OP_ALLOCA)
        what = "on the stack";
    else if (root->kind == IR_INSTRUCTION)
        what = "loaded from a constant global";
    tell_say(teller, "The pair is removed because %s is %s, so no release can free it.", effects->root, what);
    tell_cite(teller, effects->set->root, EXPLAIN_ROLE_PRODUCER, "The object is %s", what);
}

// Keepers read just like the pair's own calls, so they are named by where they stand.
static const char *keeper_of(Teller *teller, const TellEffects *effects, JournalWalk walk)
{
    IrValueId keeper = ((const JournalChange *)effects->changes[walk]->pdata[0])->sequence.keeper;
    if (walk == JOURNAL_TOP_DOWN)
        tell_cite(teller, keeper, EXPLAIN_ROLE_KEEPER, "Already holds %s when the pair begins", effects->root);
    else
        tell_cite(teller, keeper, EXPLAIN_ROLE_KEEPER, "Shows that %s is still alive after the pair", effects->root);
    if (ir_value(teller->overlay, keeper)->flags & IR_IMPLIED)
        return tell_placed(teller, keeper);
    return tell_text(teller, "the %s %s%s", walk == JOURNAL_TOP_DOWN ? "earlier" : "later",
                     explain_trace_is_release(teller->trace, keeper) ? "release" : "retain",
                     tell_where(teller, keeper));
}

static void tell_known_safe(Teller *teller, const TellEffects *effects)
{
    const char *above = keeper_of(teller, effects, JOURNAL_TOP_DOWN);
    const char *below = keeper_of(teller, effects, JOURNAL_BOTTOM_UP);
    tell_say(teller, "The pair is removed because another reference keeps %s alive, from %s to %s.", effects->root,
             above, below);
    if (effects->danger)
        tell_say(teller, "So it does not matter that %s.", tell_danger(teller, effects->danger));
}

static void tell_no_release(Teller *teller, const TellEffects *effects)
{
    if (!effects->last_use) {
        tell_say(teller, "The pair is removed because nothing between the retain and the release can release %s.",
                 effects->root);
        return;
    }
    tell_say(teller,
             "The pair is removed because nothing between the retain and the release can release %s, so it is "
             "still alive when %s.",
             effects->root, tell_use(teller, effects->last_use, ", but cannot release it"));
}

static void tell_no_use(Teller *teller, const TellEffects *effects)
{
    const char *danger = effects->danger ? tell_danger(teller, effects->danger) : "the object may be released";
    tell_say(teller,
             "The pair is removed: %s, but nothing uses it between there and the release, which is imprecise "
             "and so lets the object die early.",
             danger);
    if (effects->danger && effects->last_use && effects->last_use->at == effects->danger->at)
        tell_say(teller, "That call uses %s too, but the optimizer counts only a use by a later instruction.",
                 effects->root);
    else if (effects->last_use)
        tell_use(teller, effects->last_use, ", but before it can be released");
}

static void tell_deleted(Teller *teller, const TellEffects *effects)
{
    if (effects->set->reason == REASON_STATIC_OBJECT)
        tell_static(teller, effects);
    else if (effects->set->reason == REASON_KNOWN_SAFE)
        tell_known_safe(teller, effects);
    else if (effects->set->reason == REASON_NO_RELEASE_BETWEEN)
        tell_no_release(teller, effects);
    else
        tell_no_use(teller, effects);
}

// What a move did to the retains, or to the releases.
typedef struct {
    const char *noun;   // "retain" or "retains"
    const char *blocks; // of the calls in new places; NULL if there are none
    bool one_block;
} Side;

static Side side_of(Teller *teller, JournalStep step, JournalList old, bool are_releases)
{
    const ExplainTrace *trace = teller->trace;
    Side side = {tell_text(teller, "%s%s", are_releases ? "release" : "retain", old.count > 1 ? "s" : ""), NULL, true};
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->lives[id].sibling) {
        if (trace->lives[id].stands_in || explain_trace_is_release(trace, id) != are_releases)
            continue;
        g_ptr_array_add(blocks, (gpointer)tell_block(teller, tell_block_of(teller, id)));
        side.one_block &= g_str_equal(blocks->pdata[0], blocks->pdata[blocks->len - 1]);
    }
    if (blocks->len > 0)
        side.blocks = tell_list(teller, blocks);
    return side;
}

static void add_blocks(const Teller *teller, JournalList instructions, GHashTable *blocks, GArray *list)
{
    for (guint i = 0; i < instructions.count; i++) {
        IrBlockId block = tell_block_of(teller, tell_nth(teller, instructions, i));
        if (g_hash_table_add(blocks, GINT_TO_POINTER(block)) && list)
            g_array_append_val(list, block);
    }
}

// The forward edges on which a path from an old retain leaves every way to a new one.
static GArray *find_free_edges(const Teller *teller, const JournalSet *set)
{
    const IrFunction *function = teller->overlay;
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL), leads_to_point = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    add_blocks(teller, set->retains, sources, NULL);
    add_blocks(teller, set->retain_points, leads_to_point, region);
    guint n_points = region->len;
    for (guint i = 0; i < region->len; i++) {
        IrBlockId block = g_array_index(region, IrBlockId, i);
        if (g_hash_table_contains(sources, GINT_TO_POINTER(block)))
            continue;
        IR_FOR_PREDECESSORS (function, block, edge)
            if (explain_routes_is_forward(teller->index->routes, edge) &&
                g_hash_table_add(leads_to_point, GINT_TO_POINTER(ir_edge(function, edge)->from)))
                g_array_append_val(region, ir_edge(function, edge)->from);
    }
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (guint i = region->len; i-- > n_points;)
        IR_FOR_SUCCESSORS (function, g_array_index(region, IrBlockId, i), edge)
            if (explain_routes_is_forward(teller->index->routes, edge) &&
                !g_hash_table_contains(leads_to_point, GINT_TO_POINTER(ir_edge(function, edge)->to)))
                g_array_append_val(edges, edge);
    return edges;
}

static void tell_savings(Teller *teller, const JournalSet *set)
{
    g_autoptr(GArray) edges = find_free_edges(teller, set);
    g_autoptr(GPtrArray) ways = g_ptr_array_new();
    for (guint i = 0; i < edges->len; i++) {
        const IrEdge *edge = ir_edge(teller->overlay, g_array_index(edges, IrEdgeId, i));
        const char *to = tell_block(teller, edge->to);
        // Other paths may share a block with several predecessors, so there the edge is named.
        const char *way = ir_block(teller->overlay, edge->to)->n_incoming == 1
                              ? tell_text(teller, "through %s", to)
                              : tell_text(teller, "from %s straight to %s", tell_block(teller, edge->from), to);
        g_ptr_array_add(ways, (gpointer)way);
    }
    if (ways->len == 0)
        tell_say(teller, "The other paths now run neither call.");
    else if (ways->len == 1)
        tell_say(teller, "The path %s now runs neither call.", tell_list(teller, ways));
    else
        tell_say(teller, "The paths %s now run neither call.", tell_list(teller, ways));
}

static void tell_narrowed(Teller *teller, const TellEffects *effects, Side retains, Side releases)
{
    tell_need(teller, effects);
    const char *risk = tell_text(teller, "%s can be released %s", effects->root,
                                 effects->use ? "and then used" : "before its precise release");
    if (retains.blocks && releases.blocks && retains.one_block && g_str_equal(retains.blocks, releases.blocks))
        tell_say(teller, "The pair moved into %s, the only path on which %s.", retains.blocks, risk);
    else if (retains.blocks && releases.blocks)
        tell_say(teller, "The %s moved into %s and the %s into %s, since only on those paths %s.", retains.noun,
                 retains.blocks, releases.noun, releases.blocks, risk);
    else if (retains.blocks || releases.blocks)
        tell_say(teller, "The %s moved into %s, since only that way %s.", retains.blocks ? retains.noun : releases.noun,
                 retains.blocks ? retains.blocks : releases.blocks, risk);
    else
        tell_say(teller, "The calls stay only on the paths on which %s.", risk);
    tell_savings(teller, effects->set);
}

static void tell_needed(Teller *teller, const TellEffects *effects)
{
    const char *need = tell_need(teller, effects);
    if (need)
        tell_say(teller, "The pair is needed: %s.", need);
    else
        tell_say(teller, "The optimizer keeps the pair on %s.", effects->root);
}

static void tell_tightening(Teller *teller, const TellEffects *effects, Side retains, Side releases)
{
    const char *down = retains.blocks ? tell_points(teller, effects, JOURNAL_TOP_DOWN) : NULL;
    const char *up = releases.blocks ? tell_points(teller, effects, JOURNAL_BOTTOM_UP) : NULL;
    if (down && up)
        tell_say(teller, "The %s sank to %s, and the %s rose to %s, which saves no call.", retains.noun, down,
                 releases.noun, up);
    else if (down || up)
        tell_say(teller, "The %s %s to %s, which saves no call.", down ? retains.noun : releases.noun,
                 down ? "sank" : "rose", down ? down : up);
}

// Another thread can see an object as soon as an atomic operation stores it, so passing one is worth a word.
static void tell_passed_atomic(Teller *teller, IrValueId retain)
{
    IrValueId heir = teller->trace->lives[retain].heir;
    if (heir == IR_NO_VALUE || tell_block_of(teller, heir) != tell_block_of(teller, retain))
        return;
    for (IrValueId id = retain; id != heir && id != IR_NO_VALUE; id = ir_next(teller->overlay, id)) {
        const IrValue *value = ir_value(teller->overlay, id);
        if (value->opcode == IR_OP_ATOMICRMW || value->opcode == IR_OP_CMPXCHG ||
            (value->opcode == IR_OP_STORE && (value->flags & IR_ATOMIC))) {
            tell_cite(teller, id, EXPLAIN_ROLE_PASSED, "Atomic, but the optimizer does not let that stop a retain");
            tell_say(teller,
                     "On its way the retain passes %s: to the optimizer, no atomic operation can release an object.",
                     tell_mention(teller, id));
            return;
        }
    }
}

static void tell_moved(Teller *teller, JournalStep step, const TellEffects *effects)
{
    const JournalSet *set = effects->set;
    const ExplainLife *life = &teller->trace->lives[effects->subject];
    bool is_release = explain_trace_is_release(teller->trace, effects->subject);
    const char *noun = is_release ? "release" : "retain";
    Side retains = side_of(teller, step, set->retains, false), releases = side_of(teller, step, set->releases, true);
    if (life->in_place) {
        tell_needed(teller, effects);
        const Side *other = is_release ? &retains : &releases;
        if (other->blocks)
            tell_say(teller, "This %s stays where it is, while the %s moved.", noun, other->noun);
    } else if (set->reason == REASON_NEEDED_ON_SOME_PATHS) {
        if (life->heir == IR_NO_VALUE)
            tell_say(teller, "This %s is removed, because its path no longer needs the pair.", noun);
        tell_narrowed(teller, effects, retains, releases);
    } else if (set->reason == REASON_NEEDED) {
        tell_needed(teller, effects);
        tell_say(teller, "This %s only trades places with the retains and releases next to it.", noun);
    } else {
        tell_needed(teller, effects);
        tell_tightening(teller, effects, retains, releases);
        tell_passed_atomic(teller, tell_nth(teller, set->retains, 0));
    }
}

void tell_set(Teller *teller, JournalStep step, IrValueId subject)
{
    const JournalSet *set = &journal_event(teller->trace->journal, step)->set;
    g_auto(TellEffects) effects = tell_effects(teller, set, subject);
    if (set->outcome == JOURNAL_SET_DELETED)
        tell_deleted(teller, &effects);
    else if (set->outcome == JOURNAL_SET_MOVED)
        tell_moved(teller, step, &effects);
    else
        tell_rejected(teller, &effects);
    tell_member(teller, subject);
    tell_members(teller, set->retains);
    tell_members(teller, set->releases);

    guint round = explain_trace_stage(teller->trace, step).round;
    if (round > 1 && teller->trace->lives[subject].waited)
        tell_say(teller, "It had to wait for round %u, until the pair inside it was gone.", round);
}
