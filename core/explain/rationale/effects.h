// What happened inside a pair, read from the histories of its records, and why each instruction there counts.
#pragma once

#include "core/explain/rationale/builder.h"

typedef struct {
    const JournalSet *set; // NULL for a lost sequence
    IrValueId subject;
    const char *root;
    GPtrArray *changes[JOURNAL_N_WALKS]; // JournalChange: every one that led to the set's records
    // The changes that explain most, each NULL if there is none. `danger` and `use` lie on one path.
    const JournalChange *danger;   // the first thing that may release the object
    const JournalChange *use;      // the first use after that
    const JournalChange *last_use; // the use nearest to a release
    const JournalChange *hazard;
    IrValueId precise; // a precise release, or IR_NO_VALUE
} RationaleEffects;

RationaleEffects rationale_effects(RationaleBuilder *builder, const JournalSet *set, IrValueId subject);
// The same for the sequences that a loss ended.
RationaleEffects rationale_effects_before(RationaleBuilder *builder, const JournalChange *loss, JournalWalk walk,
                                          IrValueId subject);
void rationale_effects_clear(RationaleEffects *effects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RationaleEffects, rationale_effects_clear)

// Where a walk's points are: "just before flush()", "just after draw(%view) in redraw". Cites what made them.
// NULL if nothing did.
const char *rationale_points(RationaleBuilder *builder, const RationaleEffects *effects, JournalWalk walk);

// "flush() may release %view". Each of these cites the instruction.
const char *rationale_danger(RationaleBuilder *builder, const JournalChange *change);
// "draw(%view) uses it". `when` ends the note: " after that".
const char *rationale_use(RationaleBuilder *builder, const JournalChange *change, const char *when);
// Why the set cannot simply go: "flush() may release %view, and draw(%view) uses it afterwards". NULL without a danger.
const char *rationale_need(RationaleBuilder *builder, const RationaleEffects *effects);
// Says "`outcome`: `need`.", or only where those two instructions are, if the headline has named them.
void rationale_say_need(RationaleBuilder *builder, const RationaleEffects *effects, const char *outcome,
                        const char *need);
// The line of the one retain in the source that `subject` is matched with, if it is a release. Otherwise, and for a
// parameter's retain on entry, 0.
guint rationale_partner_line(const RationaleBuilder *builder, JournalList retains, IrValueId subject);
// Says that line, if there is one. A reader would take the partner for the retain that began the object's life here.
void rationale_say_partner(RationaleBuilder *builder, const char *verb, JournalList retains, IrValueId subject);
// Cites a few of a set's or a sequence's calls, and makes partners of all.
void rationale_members(RationaleBuilder *builder, JournalList calls);
void rationale_member(RationaleBuilder *builder, IrValueId call);

// rejection.c: why a set was neither deleted nor moved.
void rationale_rejected(RationaleBuilder *builder, const RationaleEffects *effects);
// Whether a use is of the object itself, and not of something that may be it.
bool rationale_is_certain_use(const RationaleBuilder *builder, const JournalChange *change);
