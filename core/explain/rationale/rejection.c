// Says why a set that had grown was rejected: for its placement, a hazard, or its path counts.
#include "core/explain/rationale/effects.h"

static const char *release_places(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *risen = rationale_points(builder, effects, JOURNAL_BOTTOM_UP);
    if (!risen)
        return "stay, being precise";
    return rationale_text(builder, "rise to %s%s", risen,
                          effects->precise == IR_NO_VALUE ? "" : ", or stay if precise");
}

static void rationale_release_stays(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *use = effects->last_use ? rationale_use(builder, effects->last_use, "") : "it is used";
    if (effects->precise != IR_NO_VALUE)
        rationale_say(builder, "The release of %s is precise and %s, so the optimizer will not delete the release.",
                      effects->root, use);
    else
        rationale_say(builder,
                      "The releases of %s do not share one imprecise tag, which makes them count as precise, and %s.",
                      effects->root, use);
    if (effects->danger)
        rationale_say(
            builder,
            "It finds no place for the retain, since %s only after its last use, and it changes both calls or neither.",
            rationale_danger(builder, effects->danger));
    else
        rationale_say(builder,
                      "It finds no place for the retain, since nothing in between can release the object, and it "
                      "changes both calls or neither.");
}

static void rationale_retain_stays(RationaleBuilder *builder, const RationaleEffects *effects)
{
    rationale_say_need(builder, effects, "The pair cannot be removed", rationale_need(builder, effects));
    rationale_points(builder, effects, JOURNAL_TOP_DOWN);
    bool sees_use = effects->last_use && effects->last_use->sequence.state == JOURNAL_STATE_USE;
    rationale_say(builder, "The pair does not move either, because %s.",
                  sees_use
                      ? "the bottom-up walk sees no possible release above a use, and so finds no place for the release"
                      : "the optimizer places a release only where there is a use above it");
}

// The edge of a merge whose one side has no point, when the other has. IR_NO_EDGE for any other change.
static IrEdgeId pointless_side(const RationaleBuilder *builder, const JournalChange *merge, JournalWalk walk)
{
    if (merge->kind != JOURNAL_MERGE || merge->sequence.insert_points.count == 0)
        return IR_NO_EDGE;
    IrBlockId side = merge->neighbour;
    if (rationale_change(builder, merge->previous)->sequence.insert_points.count == 0)
        side = builder->trace->visits[merge->block][walk].inherits;
    else if (rationale_change(builder, merge->other)->sequence.insert_points.count > 0)
        return IR_NO_EDGE;
    return walk == JOURNAL_TOP_DOWN ? ir_edge_between(builder->union_cfg, side, merge->block)
                                    : ir_edge_between(builder->union_cfg, merge->block, side);
}

// Whether one path can take an edge and pass one of the other side's points: retains' above it, or releases' below.
static bool meets_point(const RationaleBuilder *builder, IrEdgeId id, JournalList points, bool are_above)
{
    const IrEdge *edge = ir_edge(builder->union_cfg, id);
    for (guint i = 0; i < MIN(points.count, RATIONALE_MAX_NAMED); i++) {
        IrBlockId block = rationale_block_of(builder, rationale_nth(builder, points, i));
        if (result_paths_lead(builder->index->paths, are_above ? block : edge->to, are_above ? edge->from : block))
            return true;
    }
    return false;
}

// An edge on whose paths `walk` has no point, though the other walk has one.
static IrEdgeId find_bare_edge(const RationaleBuilder *builder, const RationaleEffects *effects, JournalWalk walk)
{
    bool lacks_release = walk == JOURNAL_BOTTOM_UP;
    JournalList others = lacks_release ? effects->set->retain_points : effects->set->release_points;
    for (guint i = 0; i < effects->changes[walk]->len; i++) {
        IrEdgeId edge = pointless_side(builder, effects->changes[walk]->pdata[i], walk);
        if (edge != IR_NO_EDGE && meets_point(builder, edge, others, lacks_release))
            return edge;
    }
    return IR_NO_EDGE;
}

static const char *paths_of(RationaleBuilder *builder, guint32 weight)
{
    return weight == JOURNAL_OVERFLOW ? "more paths than fit in 32 bits" : rationale_count(builder, weight, "path");
}

static void rationale_uneven_points(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const JournalWeights *weights = &effects->set->weights;
    bool lacks_release = weights->retain_points > weights->release_points;
    rationale_say_need(builder, effects, "The pair cannot be removed", rationale_need(builder, effects));
    const char *sunk = rationale_points(builder, effects, JOURNAL_TOP_DOWN), *risen = release_places(builder, effects);
    IrEdgeId edge = find_bare_edge(builder, effects, lacks_release ? JOURNAL_BOTTOM_UP : JOURNAL_TOP_DOWN);
    if (edge == IR_NO_EDGE) {
        rationale_say(builder,
                      "The pair cannot move either: the retain would sink to %s, on %s, but the release would %s, on "
                      "%s, so the two would no longer balance.",
                      sunk, paths_of(builder, weights->retain_points), risen,
                      paths_of(builder, weights->release_points));
        return;
    }
    const char *to = rationale_block(builder, ir_edge(builder->union_cfg, edge)->to);
    if (lacks_release)
        rationale_cite_edge(builder, edge, "No use of %s lies beyond the edge to %s, so no release would go there",
                            effects->root, to);
    else
        rationale_cite_edge(builder, edge, "Nothing can release %s before the edge to %s, so no retain would go there",
                            effects->root, to);
    rationale_say(builder,
                  "The pair cannot move either: if the retain sank to %s and the release were to %s, the path %s "
                  "would have a %s.",
                  sunk, risen, rationale_edge(builder, edge),
                  lacks_release ? "retain and no release" : "release and no retain");
}

static void rationale_unbalanced(RationaleBuilder *builder, const RationaleEffects *effects)
{
    if (effects->set->retain_points.count == 0)
        rationale_release_stays(builder, effects);
    else if (effects->set->release_points.count == 0)
        rationale_retain_stays(builder, effects);
    else
        rationale_uneven_points(builder, effects);
}

static const char *loop_hazard(RationaleBuilder *builder, const JournalChange *change)
{
    const char *header = rationale_block(builder, change->block), *from = rationale_block(builder, change->neighbour);
    IrEdgeId edge = ir_edge_between(builder->union_cfg, change->neighbour, change->block);
    if (!result_paths_reachable(builder->index->paths, change->neighbour)) {
        rationale_cite_edge(builder, edge, "Enters %s from unreachable code, which counts like a back edge", header);
        return rationale_text(builder,
                              "it spans %s, which the unreachable %s also enters, and the optimizer treats that "
                              "like a loop",
                              header, from);
    }
    rationale_cite_edge(builder, edge, "Back edge: makes %s the header of a loop", header);
    return rationale_text(
        builder, "it enters the loop headed by %s, and a call moved into a loop could run on every turn", header);
}

static const char *successor_hazard(RationaleBuilder *builder, const JournalChange *change)
{
    const char *to = rationale_block(builder, change->neighbour);
    rationale_cite_edge(builder, ir_edge_between(builder->union_cfg, change->block, change->neighbour),
                        "%s top-down, but %s bottom-up at the top of %s", journal_state_name(change->before),
                        journal_state_name(journal_state_after(rationale_change(builder, change->other))), to);
    return rationale_text(
        builder, "the two walks are at different stages on the edge %s, so moved calls might not balance",
        rationale_edge(builder, ir_edge_between(builder->union_cfg, change->block, change->neighbour)));
}

static const char *hazard_of(RationaleBuilder *builder, const JournalChange *change)
{
    switch (change->hazard) {
    case JOURNAL_HAZARD_LOOP_HEADER:
        return loop_hazard(builder, change);
    case JOURNAL_HAZARD_SUCCESSOR:
        return successor_hazard(builder, change);
    case JOURNAL_HAZARD_CROSSING:
        rationale_cite(builder, change->at, RESULT_ROLE_BARRIER,
                       "A release belongs just above this, and the retain would sink past it");
        return rationale_text(builder,
                              "the retain would sink past %s, where a release belongs, and the two would cross",
                              rationale_placed(builder, change->at));
    case JOURNAL_HAZARD_ATTACHED:
        rationale_cite(builder, change->at, RESULT_ROLE_BARRIER,
                       "Nothing may come between this call and its attached call");
        return rationale_text(builder, "a moved call would come between %s and its attached call",
                              rationale_placed(builder, builder->trace->histories[change->at].origin));
    default:
        rationale_cite(builder, ir_block(builder->union_cfg, change->block)->last, RESULT_ROLE_BARRIER,
                       "A block with a catchswitch can hold no call");
        return rationale_text(builder,
                              "a release would have to go into %s, which holds a catchswitch and can take no call",
                              rationale_block(builder, change->block));
    }
}

static void rationale_hazard(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const char *need = rationale_need(builder, effects);
    if (need)
        rationale_say_need(builder, effects, "The pair cannot be removed", need);
    else
        rationale_say(builder, "The pair on %s cannot be removed.", effects->root);
    rationale_say(builder, "The pair cannot move either: %s.", hazard_of(builder, effects->hazard));
    rationale_points(builder, effects, JOURNAL_TOP_DOWN);
    rationale_points(builder, effects, JOURNAL_BOTTOM_UP);
}

static void rationale_culprit(RationaleBuilder *builder, const RationaleEffects *effects)
{
    IrValueId culprit = effects->set->culprit;
    const char *name = rationale_placed(builder, culprit);
    if (effects->set->reason == REASON_PATH_COUNT_OVERFLOW) {
        rationale_say(builder,
                      "The pair stays because more paths run through %s than the optimizer can count in 32 bits, "
                      "so it cannot check that retains and releases balance.",
                      rationale_block(builder, rationale_block_of(builder, culprit)));
        rationale_cite(builder, culprit, RESULT_ROLE_BARRIER, "The number of paths through here overflows");
    } else if (effects->set->reason == REASON_ONE_SIDED_LINK) {
        rationale_say(builder,
                      "The pair stays because the walks disagree about %s: one links it to this set, and the other "
                      "does not.",
                      name);
        if (builder->trace->visits[rationale_block_of(builder, culprit)][JOURNAL_TOP_DOWN].paths == JOURNAL_OVERFLOW)
            rationale_say(
                builder,
                "The paths to it are too many to count, and from there on a merge ignores all but its first edge.");
        rationale_cite(builder, culprit, RESULT_ROLE_BARRIER, "Its record does not name its partner back");
    } else {
        rationale_say(builder, "The call stays because its partner, %s, had already been taken by another set.", name);
        rationale_cite(builder, culprit, RESULT_ROLE_BARRIER, "Belongs to a set that was accepted earlier");
    }
}

void rationale_rejected(RationaleBuilder *builder, const RationaleEffects *effects)
{
    const JournalSet *set = effects->set;
    if (set->reason == REASON_UNBALANCED_PLACEMENT)
        rationale_unbalanced(builder, effects);
    else if (set->reason == REASON_CFG_HAZARD)
        rationale_hazard(builder, effects);
    else if (set->reason == REASON_UNBALANCED_ORIGINALS)
        rationale_say(
            builder, "The calls on %s stay because they do not balance: the retains lie on %s, and the releases on %s.",
            effects->root, paths_of(builder, set->weights.retains), paths_of(builder, set->weights.releases));
    else
        rationale_culprit(builder, effects);
}
