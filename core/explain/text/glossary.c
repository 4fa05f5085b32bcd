// The glossary's entries: terms and states from here, and reasons from their own table.
#include "core/explain/text/glossary.h"

// clang-format off
static const ExplainEntry terms[] = {
    {"kept", "The call stays",
     "The result has the same call in the same place. Gaining tail or nounwind is no change, and neither is being "
     "deleted and created again where it stood."},
    {"moved", "The call stands elsewhere",
     "The result has the same call in one or more other places."},
    {"removed", "The call is gone",
     "No runtime call does its work in the result. For a call with an attached call, only the attached call goes."},
    {"rewritten", "The call became another",
     "Another runtime call does its work in the result, alone or fused with others."},
    {"root", "RC identity root",
     "The value that remains when casts, all-zero GEPs and calls that return their argument are looked through. Calls "
     "are paired only if they have the same root. A load, phi or select is a root of its own."},
    {"related", "May be the same object",
     "Two pointers are related unless their provenance tells them apart. Two parameters or call results never are, "
     "and one of those is related to a load only if it is stored somewhere."},
    {"may-release", "May lower the count",
     "An instruction that may lower the object's reference count. Any release and any call that may write memory "
     "counts, whatever it is given, unless it writes only through unrelated arguments."},
    {"use", "Needs the object alive",
     "An instruction with an operand that is related to the root. Storing the pointer itself is no use, nor is calling "
     "through it or comparing it with nil."},
    {"precise", "Precise release",
     "A release without the tag clang.imprecise_release. The object must live until there, so the release cannot rise. "
     "Clang makes one for a variable with objc_precise_lifetime, and for the old value of a global or an ivar."},
    {"imprecise", "Imprecise release",
     "A release with the tag clang.imprecise_release. The object may die at any time after its last use, so the "
     "release can rise to there."},
    {"attached call", "A runtime call bundled with a call",
     "A clang.arc.attachedcall bundle, which makes a retainRV or unsafeClaimRV run on a call's result directly after "
     "the call. The call that has the bundle is its carrier."},
    {"handshake", "Return-value handshake",
     "When a callee ends in autoreleaseRV and its caller follows with retainRV, the runtime passes the reference "
     "straight over and skips the autorelease pool. The three names are short for autoreleaseReturnValue, "
     "retainAutoreleasedReturnValue and, for a caller that keeps no reference, unsafeClaimAutoreleasedReturnValue."},
    {"top-down", "The walk from the entry",
     "Follows each retain forward to a release, and finds how far the retain could sink. It ignores back edges."},
    {"bottom-up", "The walk from the exits",
     "Follows each release backward to a retain, and finds how far the release could rise. It ignores back edges."},
    {"sequence", "What a walk is following",
     "The stretch from the call that opens it to the call that closes it, with a state. A walk follows at most one "
     "sequence for each root."},
    {"record", "A closed sequence",
     "What a walk saves when a sequence closes: the calls that opened it, its points and its flags."},
    {"paired", "A record is saved here",
     "The call closes a sequence, and the walk saves a record. The pair goes or moves only if the other walk agrees."},
    {"lost", "The sequence ends without a record",
     "The walk gives the sequence up here, so its calls cannot be paired in this round."},
    {"point", "Where a call could stand",
     "The instruction before which a moved call would be placed: for a retain, the first that may release the object; "
     "for an imprecise release, the one after the last use."},
    {"set", "Calls that stand or fall together",
     "The retains and releases whose records name one another. A set is deleted if it has no points, and moved to its "
     "points if they balance."},
    {"round", "Both walks and a placement",
     "One bottom-up walk, one top-down walk, and the decision on each set. Another round follows only if both walks "
     "saw nested calls and the last set accepted was deleted."},
    {"KnownSafe", "Alive for another reason",
     "Another reference was known to hold the object when the sequence opened. A set that is KnownSafe in both walks "
     "is deleted whatever lies inside it."},
    {"hazard", "May be deleted, but not moved",
     "A flag on a sequence that enters a loop, would cross another call's point, or would put a call where none may "
     "stand."},
    {"partial", "Paths want different points",
     "A flag on a sequence that was merged from paths with different points. It is lost at the next merge."},
    {"weight", "Paths through a block",
     "The number of paths from the entry to a block, times the number from there to an exit. A set's retains and "
     "releases must weigh the same, before and after a move."},
    {"witness", "A path through the evidence",
     "One real path through the function that passes the instructions which a rationale cites, or as many of them as "
     "one path can."},
};

static const ExplainEntry states[JOURNAL_N_STATES] = {
    [JOURNAL_STATE_NONE] = {"None", "No sequence is open",
        "The walk is following no retain or release of this root."},
    [JOURNAL_STATE_RETAIN] = {"Retain", "Retained, and not yet at risk",
        "Top-down: a retain lies above, and nothing since can have released the object. The retain could sink to here."},
    [JOURNAL_STATE_CAN_RELEASE] = {"CanRelease", "May be released",
        "Top-down: something since the retain may have released the object. Bottom-up: something below may release it "
        "before a use."},
    [JOURNAL_STATE_USE] = {"Use", "Used",
        "Top-down: the object was used after it may have been released. Bottom-up: it is used between here and the "
        "release."},
    [JOURNAL_STATE_STOP] = {"Stop", "A release that cannot rise",
        "Bottom-up: a precise release lies below, or an imprecise one has risen as far as a retainRV allows."},
    [JOURNAL_STATE_MOVABLE_RELEASE] = {"MovableRelease", "A release that can rise",
        "Bottom-up: an imprecise release lies below, with no use before it. The release could rise to here."},
};
// clang-format on

static const ExplainEntry reasons[REASON_COUNT] = {
#define JOURNAL_REASON(id, name, title, meaning, ...) [REASON_##id] = {name, title, meaning},
#include "core/journal/reasons.def"
#undef JOURNAL_REASON
};

static const struct {
    const char *heading;
    const ExplainEntry *entries;
    guint count;
} sections[EXPLAIN_N_GLOSSARY_SECTIONS] = {
    [EXPLAIN_GLOSSARY_TERMS] = {"Terms", terms, G_N_ELEMENTS(terms)},
    [EXPLAIN_GLOSSARY_STATES] = {"States", states, JOURNAL_N_STATES},
    [EXPLAIN_GLOSSARY_REASONS] = {"Reasons", &reasons[REASON_NONE + 1], REASON_COUNT - 1},
};

const char *explain_glossary_heading(ExplainGlossarySection section)
{
    return sections[section].heading;
}

guint explain_glossary_count(ExplainGlossarySection section)
{
    return sections[section].count;
}

const ExplainEntry *explain_glossary_nth(ExplainGlossarySection section, guint index)
{
    return &sections[section].entries[index];
}

const ExplainEntry *explain_glossary_reason(JournalReason reason)
{
    return &reasons[reason];
}

const ExplainEntry *explain_glossary_state(JournalState state)
{
    return &states[state];
}

// The term "use" and the state Use differ only in case, so an exact match comes first.
const ExplainEntry *explain_glossary_find(const char *name)
{
    const ExplainEntry *found = NULL;
    for (ExplainGlossarySection section = 0; section < EXPLAIN_N_GLOSSARY_SECTIONS; section++) {
        for (guint i = 0; i < sections[section].count; i++) {
            const ExplainEntry *entry = &sections[section].entries[i];
            if (g_str_equal(entry->name, name))
                return entry;
            if (!found && g_ascii_strcasecmp(entry->name, name) == 0)
                found = entry;
        }
    }
    return found;
}
