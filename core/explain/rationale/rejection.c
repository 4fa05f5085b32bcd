// Tells why a set that had grown was rejected: for its placement, a hazard, or its path counts.
#include "core/explain/rationale/effects.h"

static const char *release_places(Teller *teller, const TellEffects *effects)
{
    const char *risen = tell_points(teller, effects, JOURNAL_BOTTOM_UP);
    if (!risen)
        return "stay, being precise";
    return tell_text(teller, "rise to %s%s", risen, effects->precise == IR_NO_VALUE ? "" : ", or stay if precise");
}

static void tell_release_stays(Teller *teller, const TellEffects *effects)
{
    const char *use = effects->last_use ? tell_use(teller, effects->last_use, "") : "it is used";
    if (effects->precise != IR_NO_VALUE)
        tell_say(teller, "The release of %s is precise and %s, so the optimizer will not delete the release.",
                 effects->root, use);
    else
        tell_say(teller,
                 "The releases of %s do not share one imprecise tag, which makes them count as precise, and %s.",
                 effects->root, use);
    if (effects->danger)
        tell_say(
            teller,
            "It finds no place for the retain, since %s only after its last use, and it changes both calls or neither.",
            tell_danger(teller, effects->danger));
    else
        tell_say(teller, "It finds no place for the retain, since nothing in between can release the object, and it "
                         "changes both calls or neither.");
}

static void tell_retain_stays(Teller *teller, const TellEffects *effects)
{
    tell_say(teller, "The pair cannot be removed: %s.", tell_need(teller, effects));
    tell_points(teller, effects, JOURNAL_TOP_DOWN);
    tell_say(teller,
             "It is not moved either, because the optimizer places a release only where there is a use above it.");
}

// The edge of a merge whose one side has no point, when the other has. IR_NO_EDGE for any other change.
static IrEdgeId pointless_side(const Teller *teller, const JournalChange *merge, JournalWalk walk)
{
    if (merge->kind != JOURNAL_MERGE || merge->sequence.insert_points.count == 0)
        return IR_NO_EDGE;
    IrBlockId side = merge->neighbour;
    if (tell_change(teller, merge->previous)->sequence.insert_points.count == 0)
        side = teller->trace->visits[merge->block][walk].inherits;
    else if (tell_change(teller, merge->other)->sequence.insert_points.count > 0)
        return IR_NO_EDGE;
    return walk == JOURNAL_TOP_DOWN ? ir_edge_between(teller->overlay, side, merge->block)
                                    : ir_edge_between(teller->overlay, merge->block, side);
}

// Whether one path can take an edge and pass one of the other side's points: retains' above it, or releases' below.
static bool meets_point(const Teller *teller, IrEdgeId id, JournalList points, bool are_above)
{
    const IrEdge *edge = ir_edge(teller->overlay, id);
    for (guint i = 0; i < MIN(points.count, TELL_MAX_NAMED); i++) {
        IrBlockId block = tell_block_of(teller, tell_nth(teller, points, i));
        if (explain_routes_between(teller->index->routes, are_above ? block : edge->to, are_above ? edge->from : block,
                                   NULL))
            return true;
    }
    return false;
}

// An edge on whose paths `walk` has no point, though the other walk has one.
static IrEdgeId find_bare_edge(const Teller *teller, const TellEffects *effects, JournalWalk walk)
{
    bool lacks_release = walk == JOURNAL_BOTTOM_UP;
    JournalList others = lacks_release ? effects->set->retain_points : effects->set->release_points;
    for (guint i = 0; i < effects->changes[walk]->len; i++) {
        IrEdgeId edge = pointless_side(teller, effects->changes[walk]->pdata[i], walk);
        if (edge != IR_NO_EDGE && meets_point(teller, edge, others, lacks_release))
            return edge;
    }
    return IR_NO_EDGE;
}

static const char *paths_of(Teller *teller, guint32 weight)
{
    return weight == JOURNAL_OVERFLOW ? "more paths than fit in 32 bits" : tell_count(teller, weight, "path");
}

static void tell_uneven_points(Teller *teller, const TellEffects *effects)
{
    const JournalWeights *weights = &effects->set->weights;
    bool lacks_release = weights->retain_points > weights->release_points;
    tell_say(teller, "The pair cannot be removed: %s.", tell_need(teller, effects));
    const char *sunk = tell_points(teller, effects, JOURNAL_TOP_DOWN), *risen = release_places(teller, effects);
    IrEdgeId edge = find_bare_edge(teller, effects, lacks_release ? JOURNAL_BOTTOM_UP : JOURNAL_TOP_DOWN);
    if (edge == IR_NO_EDGE) {
        tell_say(teller,
                 "Nor can it move: the retain would sink to %s, on %s, but the release would %s, on %s, so the two "
                 "would no longer balance.",
                 sunk, paths_of(teller, weights->retain_points), risen, paths_of(teller, weights->release_points));
        return;
    }
    const char *from = tell_block(teller, ir_edge(teller->overlay, edge)->from),
               *to = tell_block(teller, ir_edge(teller->overlay, edge)->to);
    if (lacks_release)
        tell_cite_edge(teller, edge, "No use of %s lies beyond the edge to %s, so no release would go there",
                       effects->root, to);
    else
        tell_cite_edge(teller, edge, "Nothing can release %s before the edge to %s, so no retain would go there",
                       effects->root, to);
    tell_say(
        teller,
        "Nor can it move: if the retain sank to %s and the release were to %s, the path from %s to %s would have a %s.",
        sunk, risen, from, to, lacks_release ? "retain and no release" : "release and no retain");
}

static void tell_unbalanced(Teller *teller, const TellEffects *effects)
{
    if (effects->set->retain_points.count == 0)
        tell_release_stays(teller, effects);
    else if (effects->set->release_points.count == 0)
        tell_retain_stays(teller, effects);
    else
        tell_uneven_points(teller, effects);
}

static const char *loop_hazard(Teller *teller, const JournalChange *change)
{
    const char *header = tell_block(teller, change->block), *from = tell_block(teller, change->neighbour);
    IrEdgeId edge = ir_edge_between(teller->overlay, change->neighbour, change->block);
    if (!explain_routes_reachable(teller->index->routes, change->neighbour)) {
        tell_cite_edge(teller, edge, "Enters %s from unreachable code, which counts like a back edge", header);
        return tell_text(teller,
                         "it spans %s, which the unreachable %s also enters, and the optimizer treats that "
                         "like a loop",
                         header, from);
    }
    tell_cite_edge(teller, edge, "Back edge: makes %s the header of a loop", header);
    return tell_text(teller, "it enters the loop headed by %s, and a call moved into a loop could run on every turn",
                     header);
}

static const char *successor_hazard(Teller *teller, const JournalChange *change)
{
    const char *to = tell_block(teller, change->neighbour);
    tell_cite_edge(teller, ir_edge_between(teller->overlay, change->block, change->neighbour),
                   "%s top-down, but %s bottom-up at the top of %s", journal_state_name(change->before),
                   journal_state_name(journal_state_after(tell_change(teller, change->other))), to);
    return tell_text(
        teller, "the two walks are at different stages on the edge from %s to %s, so moved calls might not balance",
        tell_block(teller, change->block), to);
}

static const char *hazard_of(Teller *teller, const JournalChange *change)
{
    switch (change->hazard) {
    case JOURNAL_HAZARD_LOOP_HEADER:
        return loop_hazard(teller, change);
    case JOURNAL_HAZARD_SUCCESSOR:
        return successor_hazard(teller, change);
    case JOURNAL_HAZARD_CROSSING:
        tell_cite(teller, change->at, EXPLAIN_ROLE_BARRIER,
                  "A release belongs just above this, and the retain would sink past it");
        return tell_text(teller, "the retain would sink past %s, where a release belongs, and the two would cross",
                         tell_placed(teller, change->at));
    case JOURNAL_HAZARD_ATTACHED:
        tell_cite(teller, change->at, EXPLAIN_ROLE_BARRIER, "Nothing may come between this call and its attached call");
        return tell_text(teller, "a moved call would come between %s and its attached call",
                         tell_placed(teller, teller->trace->lives[change->at].origin));
    default:
        tell_cite(teller, ir_block(teller->overlay, change->block)->last, EXPLAIN_ROLE_BARRIER,
                  "A block with a catchswitch can hold no call");
        return tell_text(teller, "a release would have to go into %s, which holds a catchswitch and can take no call",
                         tell_block(teller, change->block));
    }
}

static void tell_hazard(Teller *teller, const TellEffects *effects)
{
    const char *need = tell_need(teller, effects);
    if (need)
        tell_say(teller, "The pair cannot be removed: %s.", need);
    else
        tell_say(teller, "The pair on %s cannot be removed.", effects->root);
    tell_say(teller, "Nor can it move: %s.", hazard_of(teller, effects->hazard));
    tell_points(teller, effects, JOURNAL_TOP_DOWN);
    tell_points(teller, effects, JOURNAL_BOTTOM_UP);
}

static void tell_culprit(Teller *teller, const TellEffects *effects)
{
    IrValueId culprit = effects->set->culprit;
    const char *name = tell_placed(teller, culprit);
    if (effects->set->reason == REASON_PATH_COUNT_OVERFLOW) {
        tell_say(teller,
                 "The pair stays because more paths run through %s than the optimizer can count in 32 bits, "
                 "so it cannot check that retains and releases balance.",
                 tell_block(teller, tell_block_of(teller, culprit)));
        tell_cite(teller, culprit, EXPLAIN_ROLE_BARRIER, "The number of paths through here overflows");
    } else if (effects->set->reason == REASON_ONE_SIDED_LINK) {
        tell_say(teller,
                 "The pair stays because the walks disagree about %s: one links it to this set, and the other "
                 "does not.",
                 name);
        if (teller->trace->visits[tell_block_of(teller, culprit)][JOURNAL_TOP_DOWN].paths == JOURNAL_OVERFLOW)
            tell_say(
                teller,
                "The paths to it are too many to count, and from there on a merge ignores all but its first edge.");
        tell_cite(teller, culprit, EXPLAIN_ROLE_BARRIER, "Its record does not name its partner back");
    } else {
        tell_say(teller, "The call stays because its partner, %s, had already been taken by another set.", name);
        tell_cite(teller, culprit, EXPLAIN_ROLE_BARRIER, "Belongs to a set that was accepted earlier");
    }
}

void tell_rejected(Teller *teller, const TellEffects *effects)
{
    const JournalSet *set = effects->set;
    if (set->reason == REASON_UNBALANCED_PLACEMENT)
        tell_unbalanced(teller, effects);
    else if (set->reason == REASON_CFG_HAZARD)
        tell_hazard(teller, effects);
    else if (set->reason == REASON_UNBALANCED_ORIGINALS)
        tell_say(teller,
                 "The calls on %s stay because they do not balance: the retains lie on %s, and the releases on %s.",
                 effects->root, paths_of(teller, set->weights.retains), paths_of(teller, set->weights.releases));
    else
        tell_culprit(teller, effects);
}
