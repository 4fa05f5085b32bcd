// What the safety check says of a result, in words and in the ids of its union CFG.
#pragma once

#include "core/result/result.h"

typedef struct {
    const char *kind;  // static: "leak", "unprotected-use"
    const char *title; // static: "Leak", "Use without protection"
    char *message;
    IrValueId instruction; // the line to mark
    IrValueId object;      // the root that it is about, or IR_NO_VALUE
    GArray *path;          // IrEdgeId: the counterexample, from the entry
    char *path_text;       // "entry → redraw → done"
} ResultFinding;

struct ResultSafety {
    const char *coverage; // static: "complete", "partial" or "unaligned"
    char *summary;        // one line: no findings, how many, or why the answer is partial or missing
    GArray *findings;     // ResultFinding
};

// The first call runs the check, which can take a second.
const ResultSafety *result_safety(const Result *result);
// NULL until result_safety() has returned. For the UI thread, which must not wait.
const ResultSafety *result_peek_safety(const Result *result);
