// Why a call has its fate: a summary, and the evidence for it along one path.
#pragma once

#include "core/result/result.h"

typedef enum {
    RESULT_ROLE_RETAIN,
    RESULT_ROLE_RELEASE,
    RESULT_ROLE_MAY_RELEASE,
    RESULT_ROLE_USE,
    RESULT_ROLE_KEEPER,   // the outer reference that makes a pair KnownSafe
    RESULT_ROLE_PRODUCER, // where the object or its reference comes from
    RESULT_ROLE_BARRIER,  // what stopped a rule or ended a sequence
    RESULT_ROLE_EDGE,     // the terminator of the edge that did
    RESULT_ROLE_PARTNER,  // another call that the same rule handled, or that gives the reference up
    RESULT_ROLE_SUBJECT,  // the call being explained, when it is neither a retain nor a release
    RESULT_ROLE_PASSED,   // something that a moved call went past
} ResultRole;

// "may-release" and so on.
const char *result_role_name(ResultRole role);

typedef struct {
    IrValueId instruction; // one that was loaded
    IrEdgeId edge;         // of the union CFG, for RESULT_ROLE_EDGE
    ResultRole role;
    bool on_path;  // false for evidence that lies on another path
    char *mention; // the instruction, short enough for a list
    char *note;    // why it counts, in a few words
} ResultEvidence;

// A verdict in words, made on request.
typedef struct {
    char *headline;        // one short sentence that can stand alone; plain UTF-8, as are the rest
    char *summary;         // the headline, and then the optimizer's mechanism
    char *details;         // records, flags, points and weights, on several lines
    JournalReason balance; // for a release with no visible retain, one of the REASON_BALANCES_ group; or REASON_NONE
    GArray *history;       // JournalStep: the decisions and sets that concerned it or its replacements, in order
    GArray *partners;      // IrValueId: loaded calls
    GArray *successors;    // IrValueId: the created instructions that stand for it in the result
    GArray *evidence;      // ResultEvidence, in the order of the path; numbered from 1 wherever it is shown
    GArray *path;          // IrEdgeId of the union CFG: one real path from the entry through the evidence to an exit
    bool path_cut_short;
} ResultRationale;

typedef enum { RESULT_WHOLE_PATH, RESULT_NEARBY_PATH, RESULT_START_OF_PATH } ResultExtent;
enum { RESULT_MAX_BRIEF_EDGES = 64 };

ResultRationale *result_rationale(const Result *result, const ResultVerdict *verdict);
// The same with a path that runs only from the first evidence to the last.
ResultRationale *result_rationale_nearby(const Result *result, const ResultVerdict *verdict);
// The same with at most RESULT_MAX_BRIEF_EDGES of that, for going through every call of a long function.
ResultRationale *result_rationale_brief(const Result *result, const ResultVerdict *verdict);
ResultRationale *result_rationale_ref(ResultRationale *rationale);
void result_rationale_unref(ResultRationale *rationale);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultRationale, result_rationale_unref)
