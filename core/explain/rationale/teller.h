// A rationale while it is being written, and the words and citations that all its parts use.
#pragma once

#include "core/explain/verdict-index.h"

typedef struct {
    const Explanation *explanation;
    const ExplainVerdicts *index;
    const ExplainTrace *trace;
    const IrFunction *overlay;
    const ExplainVerdict *verdict;
    ExplainRationale *rationale;
    GString *summary;
    GPtrArray *scratch; // owns every string that the functions below return
    GHashTable *partners;
} Teller;

// How many calls or places a sentence names, or cites as evidence, before it counts the rest.
enum { TELL_MAX_NAMED = 3 };

G_GNUC_PRINTF(2, 3) const char *tell_text(Teller *teller, const char *format, ...);
const char *tell_value(Teller *teller, IrValueId value);
// What an address points to: self->_name for &self->_name.
const char *tell_location(Teller *teller, IrValueId address);
const char *tell_block(Teller *teller, IrBlockId block);
// An instruction as part of a sentence.
const char *tell_mention(Teller *teller, IrValueId instruction);
// " in done", or nothing for the block of the call being explained. " (moved into done)" for a call that has
// left its block.
const char *tell_where(Teller *teller, IrValueId instruction);
// A mention and its block.
const char *tell_placed(Teller *teller, IrValueId instruction);
// "a, b and c" from the strings of `names`, without repeats and with a count for those past TELL_MAX_NAMED.
const char *tell_list(Teller *teller, const GPtrArray *names);
// "1 path", "2 paths".
const char *tell_count(Teller *teller, guint count, const char *noun);

// Adds a sentence to the summary.
G_GNUC_PRINTF(2, 3) void tell_say(Teller *teller, const char *format, ...);
// Evidence cited earlier has the better claim to lie on the witness. An instruction is cited once, with the
// first note of each role.
G_GNUC_PRINTF(4, 5) void tell_cite(Teller *teller, IrValueId instruction, ExplainRole role, const char *format, ...);
G_GNUC_PRINTF(3, 4) void tell_cite_edge(Teller *teller, IrEdgeId edge, const char *format, ...);
void tell_partner(Teller *teller, IrValueId call);
// A retain's, a release's, or else `otherwise`.
ExplainRole tell_role(const Teller *teller, IrValueId call, ExplainRole otherwise);

// Each of the rest writes one kind of story. `subject` is the call being explained, or the heir that the story is
// about.

// rule.c: a decision, or a reason without one, in the words of reasons.def.
void tell_rule(Teller *teller, JournalReason reason, JournalStep decision, IrValueId subject);
// pair.c: a set, whether deleted, moved or rejected.
void tell_set(Teller *teller, JournalStep step, IrValueId subject);
// loss.c: a sequence that was lost or never open.
void tell_loss(Teller *teller, ExplainCause cause, IrValueId subject);
// The pop at which the subject's own sequence ended, if `cause` does not already tell of one.
void tell_pool_pop(Teller *teller, ExplainCause cause, IrValueId subject);
// lone.c: a call that has nothing to pair with.
void tell_lone(Teller *teller, JournalReason reason, IrValueId subject);
// A call whose walk did not follow the path to its partner.
void tell_unseen(Teller *teller, IrValueId call);
void tell_not_pairable(Teller *teller, IrValueId subject);
// balance.c: where a lone call's reference comes from or goes to, as far as the IR shows.
void tell_balance(Teller *teller, IrValueId release);
void tell_destination(Teller *teller, IrValueId retain);
// The surviving retainRV or the like, or the call with an attached one, whose reference a release can be giving up.
IrValueId tell_acquisition(const Teller *teller, IrValueId release);
// details.c and witness.c finish the rationale.
char *tell_details(Teller *teller, JournalStep step, ExplainCause cause);
void tell_witness(Teller *teller, bool whole);

static inline const JournalChange *tell_change(const Teller *teller, JournalStep step)
{
    return explain_trace_change(teller->trace, step);
}

static inline IrValueId tell_nth(const Teller *teller, JournalList list, guint index)
{
    return journal_list(teller->trace->journal, list, index);
}

static inline IrBlockId tell_block_of(const Teller *teller, IrValueId instruction)
{
    return ir_value(teller->overlay, instruction)->block;
}
