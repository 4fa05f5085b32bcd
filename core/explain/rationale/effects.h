// What happened inside a pair, read from the histories of its records, and why each instruction there counts.
#pragma once

#include "core/explain/rationale/teller.h"

typedef struct {
    const JournalSet *set; // NULL for a lost sequence
    IrValueId subject;
    const char *root;
    GPtrArray *changes[JOURNAL_N_WALKS]; // JournalChange: every one that led to the set's records
    // The most telling changes, each NULL if there is none. `danger` and `use` lie on one path.
    const JournalChange *danger;   // the first thing that may release the object
    const JournalChange *use;      // the first use after that
    const JournalChange *last_use; // the use nearest to a release
    const JournalChange *hazard;
    IrValueId precise; // a precise release, or IR_NO_VALUE
} TellEffects;

TellEffects tell_effects(Teller *teller, const JournalSet *set, IrValueId subject);
// The same for the sequences that a loss ended.
TellEffects tell_effects_before(Teller *teller, const JournalChange *loss, JournalWalk walk, IrValueId subject);
void tell_effects_clear(TellEffects *effects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TellEffects, tell_effects_clear)

// Where a walk's points are: "just before flush()", "just after draw(%view) in redraw". Cites what made them.
// NULL if nothing did.
const char *tell_points(Teller *teller, const TellEffects *effects, JournalWalk walk);

// "flush() may release %view". Each of these cites the instruction.
const char *tell_danger(Teller *teller, const JournalChange *change);
// "draw(%view) uses it". `when` ends the note: " after that".
const char *tell_use(Teller *teller, const JournalChange *change, const char *when);
// Why the set cannot simply go: "flush() may release %view, and draw(%view) uses it afterwards". NULL without a danger.
const char *tell_need(Teller *teller, const TellEffects *effects);
// Cites a few of a set's or a sequence's calls, and makes partners of all.
void tell_members(Teller *teller, JournalList calls);
void tell_member(Teller *teller, IrValueId call);

// rejection.c: why a set was neither deleted nor moved.
void tell_rejected(Teller *teller, const TellEffects *effects);
