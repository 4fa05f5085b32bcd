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
        tell_say(teller, "The release of %s is precise and %s, so the release has to stay.", effects->root, use);
    else
        tell_say(teller, "The bottom-up walk wants the release of %s to %s.", effects->root, release_places(teller, effects));
    if (effects->danger)
        tell_say(teller, "The top-down walk finds no place for the retain, since %s only after its last use. One "
                 "cannot go without the other, so both stay.", tell_danger(teller, effects->danger));
    else
        tell_say(teller, "Nothing in between can release it, so the retain has no place to sink to, and since one "
                 "cannot go without the other, both stay.");
}

static void tell_retain_stays(Teller *teller, const TellEffects *effects)
{
    tell_say(teller, "A retain is needed, because %s.", tell_need(teller, effects));
    tell_points(teller, effects, JOURNAL_TOP_DOWN);
    tell_say(teller, "The bottom-up walk meets no use that would give the release a place, and since one cannot move "
             "without the other, both stay.");
}

static void tell_unbalanced(Teller *teller, const TellEffects *effects)
{
    const JournalSet *set = effects->set;
    if (set->retain_points.count == 0) {
        tell_release_stays(teller, effects);
    } else if (set->release_points.count == 0) {
        tell_retain_stays(teller, effects);
    } else {
        tell_say(teller, "The pair cannot be removed: %s.", tell_need(teller, effects));
        const char *sunk = tell_points(teller, effects, JOURNAL_TOP_DOWN);
        tell_say(teller, "Nor can it move: the retain would sink to %s, on %s, but the release would %s, on %s.", sunk,
                 tell_count(teller, set->weights.retain_points, "path"), release_places(teller, effects),
                 tell_count(teller, set->weights.release_points, "path"));
    }
}

static const char *loop_hazard(Teller *teller, const JournalChange *change)
{
    const char *header = tell_block(teller, change->block), *from = tell_block(teller, change->neighbour);
    IrEdgeId edge = ir_edge_between(teller->overlay, change->neighbour, change->block);
    if (!explain_routes_reachable(teller->index->routes, change->neighbour)) {
        tell_cite_edge(teller, edge, "Enters %s from unreachable code, which counts like a back edge", header);
        return tell_text(teller, "it spans %s, which the unreachable %s also enters, and the optimizer treats that "
                         "like a loop", header, from);
    }
    tell_cite_edge(teller, edge, "Back edge: makes %s the header of a loop", header);
    return tell_text(teller, "it spans the loop at %s, and a call moved into a loop could run on every turn", header);
}

static const char *successor_hazard(Teller *teller, const JournalChange *change)
{
    const char *to = tell_block(teller, change->neighbour);
    tell_cite_edge(teller, ir_edge_between(teller->overlay, change->block, change->neighbour),
                   "The walks disagree on the edge to %s", to);
    return tell_text(teller, "the two walks disagree on the edge from %s to %s, so moved calls might not balance",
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
        tell_cite(teller, change->at, EXPLAIN_ROLE_BARRIER, "A release belongs just above this, and the retain would sink past it");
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
        tell_say(teller, "The pair stays because more paths run through %s than the optimizer can count in 32 bits, "
                 "so it cannot check that retains and releases balance.", tell_block(teller, tell_block_of(teller, culprit)));
        tell_cite(teller, culprit, EXPLAIN_ROLE_BARRIER, "The number of paths through here overflows");
    } else if (effects->set->reason == REASON_ONE_SIDED_LINK) {
        tell_say(teller, "The pair stays because the walks disagree about %s: one links it to this set, and the other "
                 "does not.", name);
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
        tell_say(teller, "The calls on %s stay because they do not balance: the retains lie on %s, and the releases on %u.",
                 effects->root, tell_count(teller, set->weights.retains, "path"), set->weights.releases);
    else
        tell_culprit(teller, effects);
}
