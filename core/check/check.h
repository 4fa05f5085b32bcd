// The safety check: compares each object's reference count along the paths of two versions of a function.
#pragma once

#include "core/ir/module.h"

typedef enum IR_SMALL { CHECK_BEFORE, CHECK_AFTER, CHECK_N_SIDES } CheckSide;

// Two versions from one module must share their ids, as a function and its edited copy do. Versions from two
// modules must have been read with their text.
typedef struct {
    const IrModule *module;
    const IrFunction *function; // the later one may be NULL, which cannot be aligned
} CheckVersion;

typedef enum IR_SMALL {
    CHECK_LEAK,
    CHECK_OVER_RELEASE,
    CHECK_UNPROTECTED_USE,
    CHECK_EARLY_PUBLICATION,
    CHECK_SHORTENED_LIFETIME,
    // These come from comparing calls or from the verifier, not from counting.
    CHECK_LOST_BLOCK_COPY,
    CHECK_LOST_WEAK_STORE,
    CHECK_LOST_WEAK_DESTROY,
    CHECK_STALE_WEAK_LOAD,
    CHECK_INVALID_IR,
    CHECK_N_KINDS,
} CheckKind;

// One version's retains and releases of an object along a path.
typedef struct {
    GArray *calls; // IrValueId, in the order they run
    guint retains;
    guint releases; // autoreleases too
} CheckCallCounts;

// Ids are the later version's unless said otherwise. explain_finding() puts it into a sentence.
typedef struct {
    CheckKind kind;
    CheckSide object_side; // the earlier version, when the later one no longer has the value
    IrValueId object;      // or a weak slot; IR_NO_VALUE for invalid IR
    IrValueId cause;       // what may free or publishes the object, or IR_NO_VALUE
    bool own_release;      // the cause is a release of the object itself
    IrValueId at;          // the use, the exit at which the counts differ, or what follows the place of a lost call
    IrValueId original;    // the earlier version's call that is lost, or IR_NO_VALUE
    GArray *path;          // IrEdgeId, from the entry to the block of `at`; a loop repeats its edges
    CheckCallCounts counts[CHECK_N_SIDES]; // up to `at`
} CheckFinding;

typedef enum IR_SMALL { CHECK_CALL_GONE, CHECK_CALL_NEW, CHECK_CALL_REPLACED, CHECK_CALL_OTHER_OPERAND } CheckChange;

// A change to a runtime call that the check can show to be neither safe nor unsafe. A moved call is both gone and new.
typedef struct {
    CheckSide side;
    IrValueId call;
    CheckChange change;
} CheckUnchecked;

// Why the versions were not aligned, or why a search stopped.
typedef struct {
    const char *reason; // a static clause, such as "their branches differ"; NULL when nothing stopped
    CheckSide side;
    IrValueId at; // the instruction concerned, or IR_NO_VALUE
} CheckBailout;

typedef enum IR_SMALL { CHECK_COMPLETE, CHECK_PARTIAL, CHECK_UNALIGNED } CheckCoverage;

typedef struct {
    CheckVersion versions[CHECK_N_SIDES]; // borrowed
    CheckCoverage coverage;
    CheckBailout bailout;
    GArray *findings;  // CheckFinding
    GArray *unchecked; // CheckUnchecked; any makes the coverage partial
} CheckReport;

// Takes the earlier version to be correct. The work is bounded, to about a second; any thread may call it.
CheckReport *check_safety(CheckVersion before, CheckVersion after);
void check_report_free(CheckReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

// "leak", "over-release", "unprotected-use" and so on.
const char *check_kind_name(CheckKind kind);
// "complete", "partial", "unaligned".
const char *check_coverage_name(CheckCoverage coverage);
