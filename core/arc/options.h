// What a run of the optimizer is asked for: its passes, their LLVM version, and what-ifs.
#pragma once

#include "core/arc/versions.h"
#include "core/ir/function.h"

typedef enum { ARC_PASS_OPTIMIZE, ARC_PASS_CONTRACT, ARC_PASS_EXPAND } ArcPass;

enum { ARC_MAX_PASSES = 16 };

typedef struct {
    guint count;
    ArcPass passes[ARC_MAX_PASSES];
    ArcVersion version; // whose rules the passes follow
    ArcRuleSet toggled; // rules to take the other way, to learn which of them decides a call
} ArcPipeline;

#define ARC_DEFAULT_PIPELINE ((ArcPipeline){.count = 1, .passes = {ARC_PASS_OPTIMIZE}})

typedef enum { ARC_ASSUME_READONLY, ARC_ASSUME_IMPRECISE, ARC_ASSUME_PRECISE, ARC_ASSUME_DROP } ArcAssumptionKind;

// A what-if: a real edit to a loaded instruction, made before the first pass.
typedef struct {
    ArcAssumptionKind kind;
    IrValueId instruction;
} ArcAssumption;

#define ARC_ERROR (arc_error_quark())
typedef enum { ARC_ERROR_INVALID } ArcError;
GQuark arc_error_quark(void);

// "objc-arc,objc-arc-contract" or "none". The version is neither read nor written.
bool arc_pipeline_parse(const char *text, ArcPipeline *pipeline, GError **error);
char *arc_pipeline_to_string(const ArcPipeline *pipeline);
// For people: the passes, and then " of LLVM 19" unless the version is the default.
char *arc_pipeline_describe(const ArcPipeline *pipeline);
bool arc_pipeline_equal(const ArcPipeline *a, const ArcPipeline *b);

// "readonly:2".
bool arc_assumption_parse(const char *text, ArcAssumption *assumption, GError **error);
char *arc_assumption_to_string(ArcAssumption assumption);
// Whether it can be made of this function as loaded. The error says why not.
bool arc_assumption_check(const IrFunction *input, ArcAssumption assumption, GError **error);
