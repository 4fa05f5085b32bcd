// A rationale while it is being written, and the words and citations that all its parts use.
#pragma once

#include "core/explain/verdicts/verdicts.h"

// What both a headline and a later sentence may state. Each is about one instruction.
typedef enum {
    RATIONALE_NO_FACT,
    RATIONALE_PRODUCER, // that this call returned the object
    RATIONALE_STORE,    // that the reference goes where this store puts it
    RATIONALE_HOLDER,   // that the place which this load reads gives up its reference
    RATIONALE_NEED,     // that this instruction may release the object before a use
    RATIONALE_REMOVAL,  // the reason for which this call is removed
    RATIONALE_SCOPE,    // whose scope ends at this release
    RATIONALE_N_FACTS,
} RationaleFact;

typedef struct {
    const char *text;
    RationaleFact fact;
    IrValueId about;
    const char *brief; // said instead if the headline states the fact; NULL to say nothing then
} RationaleSentence;

typedef struct {
    const Result *result;
    const ExplainVerdicts *index;
    const ExplainTrace *trace;
    const IrFunction *union_cfg;
    const ResultVerdict *verdict;
    ResultRationale *rationale;
    GArray *sentences;                   // RationaleSentence: those after the headline
    const char *lead;                    // the headline that the deciding rule offers, or NULL
    bool in_headline;                    // names are given in full
    IrValueId stated[RATIONALE_N_FACTS]; // what the headline states each fact about, or IR_NO_VALUE
    const char *pair; // the two calls of a removed pair, where "its retain" or "its release" would mislead; or NULL
    // Why a pair is needed, for the headline: what may release the object, and what uses it after that.
    struct {
        bool is_known;
        bool is_certain; // of the use
        IrValueId danger;
        IrValueId use;
    } need;
    GPtrArray *scratch; // owns every string that the functions below return
    GHashTable *partners;
} RationaleBuilder;

// How many calls or places a sentence names, or cites as evidence, before it counts the rest.
enum { RATIONALE_MAX_NAMED = 3 };

// Takes `text`.
const char *rationale_keep(RationaleBuilder *builder, char *text);
G_GNUC_PRINTF(2, 3) const char *rationale_text(RationaleBuilder *builder, const char *format, ...);
// With source names, the call's own object is "the object" if its name is a whole expression, since the headline has
// spelled that out.
const char *rationale_value(RationaleBuilder *builder, IrValueId value);
// What an address points to: self->_name for &self->_name.
const char *rationale_location(RationaleBuilder *builder, IrValueId address);
const char *rationale_block(RationaleBuilder *builder, IrBlockId block);
// Words that follow "the path": "from then to done", "taken when [view draw] throws on line 3".
const char *rationale_edge(RationaleBuilder *builder, IrEdgeId id);
// Where a block's paths part: "where [view draw] may throw on line 3", "in entry".
const char *rationale_branch(RationaleBuilder *builder, IrBlockId block);
// Whether an instruction is a call whose callee, spelled as in "[… draw:]" or "flush()", matches a glob pattern.
bool rationale_calls(const RationaleBuilder *builder, IrValueId instruction, const char *pattern);
// 0 where it is unknown, or the names are the IR's.
guint rationale_line(const RationaleBuilder *builder, IrValueId instruction);
// An instruction as part of a sentence.
const char *rationale_mention(RationaleBuilder *builder, IrValueId instruction);
// " on line 12", or " at the end of the full expression on line 12", for an instruction that has a line.
const char *rationale_when(RationaleBuilder *builder, IrValueId instruction);
// That or " in done", or nothing for the place of the call being explained. " (moved into done)" for a call
// that has left its block.
const char *rationale_where(RationaleBuilder *builder, IrValueId instruction);
// " on line 12" even on the line of the call being explained, or else its block where the function has several.
const char *rationale_at(RationaleBuilder *builder, IrValueId instruction);
// A mention and its block.
const char *rationale_placed(RationaleBuilder *builder, IrValueId instruction);
// "a, b and c" from the strings of `names`, without repeats and with a count for those past RATIONALE_MAX_NAMED.
const char *rationale_list(RationaleBuilder *builder, const GPtrArray *names);
// "1 path", "2 paths".
const char *rationale_count(RationaleBuilder *builder, guint count, const char *noun);

// Adds a sentence to the summary.
G_GNUC_PRINTF(2, 3) void rationale_say(RationaleBuilder *builder, const char *format, ...);
// Marks the latest sentence as one that the headline may make needless. See RationaleSentence.
void rationale_may_repeat(RationaleBuilder *builder, RationaleFact fact, IrValueId about, const char *brief);
// Evidence cited earlier has the better claim to lie on the path. An instruction is cited once, with the
// first note of each role.
G_GNUC_PRINTF(4, 5)
void rationale_cite(RationaleBuilder *builder, IrValueId instruction, ResultRole role, const char *format, ...);
G_GNUC_PRINTF(3, 4) void rationale_cite_edge(RationaleBuilder *builder, IrEdgeId edge, const char *format, ...);
void rationale_partner(RationaleBuilder *builder, IrValueId call);
// A retain's, a release's, or else `otherwise`.
ResultRole rationale_role(const RationaleBuilder *builder, IrValueId call, ResultRole otherwise);

// Each of the rest writes the sentences for one kind of cause. `subject` is the call being explained, or the
// replacement that they are about.

// rule.c: a decision, or a reason without one, in the words of reasons.def.
void rationale_rule(RationaleBuilder *builder, JournalReason reason, JournalStep decision, IrValueId subject);
// pair.c: a set, whether deleted, moved or rejected.
void rationale_set(RationaleBuilder *builder, JournalStep step, IrValueId subject);
// loss.c: a sequence that was lost or never open.
void rationale_loss(RationaleBuilder *builder, ExplainCause cause, IrValueId subject);
// The pop at which the subject's own sequence ended, if `cause` is not already such a pop.
void rationale_pool_pop(RationaleBuilder *builder, ExplainCause cause, IrValueId subject);
// unpaired.c: a call that has nothing to pair with.
void rationale_unpaired(RationaleBuilder *builder, JournalReason reason, IrValueId subject);
// A call whose walk did not follow the path to its partner.
void rationale_unseen(RationaleBuilder *builder, IrValueId call);
void rationale_not_pairable(RationaleBuilder *builder, IrValueId subject);
// balance.c: where an unpaired call's reference comes from or goes to, as far as the IR shows.
void rationale_balance(RationaleBuilder *builder, IrValueId release);
// `alone` is a sentence to say first, unless the object is given up under another name; or NULL.
void rationale_destination(RationaleBuilder *builder, IrValueId retain, const char *alone);
// What kept the rule on returns from removing an autorelease together with an attached retain, if anything did.
void rationale_return_barrier(RationaleBuilder *builder, IrValueId autorelease);
// The surviving retainRV or the like, or the call with an attached one, whose reference a release can be giving up.
IrValueId rationale_acquisition(const RationaleBuilder *builder, IrValueId release);
// other-name.c: false, with nothing said, if no call gives the object up after a phi, a select or a load.
bool rationale_other_name(RationaleBuilder *builder, IrValueId retain);
// headline.c, details.c and path.c finish the rationale.
const char *rationale_headline(RationaleBuilder *builder); // NULL if the first sentence has to serve
char *rationale_details(RationaleBuilder *builder, JournalStep step, ExplainCause cause);
void rationale_find_path(RationaleBuilder *builder, ResultExtent extent);

static inline const JournalChange *rationale_change(const RationaleBuilder *builder, JournalStep step)
{
    return explain_trace_change(builder->trace, step);
}

static inline IrValueId rationale_nth(const RationaleBuilder *builder, JournalList list, guint index)
{
    return journal_list(builder->trace->journal, list, index);
}

static inline IrBlockId rationale_block_of(const RationaleBuilder *builder, IrValueId instruction)
{
    return ir_value(builder->union_cfg, instruction)->block;
}

// What kind of phi or select a value is, to follow "a": "phi, which picks a value by the path taken".
static inline const char *rationale_merge_kind(const IrValue *value)
{
    if (value->opcode == IR_OP_SELECT)
        return "select, which picks one of two values";
    return value->n_operands == 1 ? "phi with a single input, such as LLVM puts at a loop's exit"
                                  : "phi, which picks a value by the path taken";
}

// Whether only an exception leads to an instruction.
static inline bool rationale_unwinds(const RationaleBuilder *builder, IrValueId instruction)
{
    return builder->result->lines.of_block[rationale_block_of(builder, instruction)].unwinds;
}
