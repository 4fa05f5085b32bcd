// What every view calls a result's values, blocks, edges and instructions. They have the source's names where
// result_has_source_names(), and the IR's otherwise. Ids are the union CFG's. Each label is newly allocated, valid
// UTF-8.
#pragma once

#include "core/result/result.h"

// `view`, `_item`, `[self target]`; or %call.
char *explain_value_label(const Result *result, IrValueId value);
// What an address points to: `_name` for its address.
char *explain_place_label(const Result *result, IrValueId address);
// One of those two as part of a sentence. A source name gets quotes, since it may be a word like “object”.
char *explain_quote_name(const Result *result, const char *name);
// "lines 13–14"; or if.then. Several blocks can have the same lines.
char *explain_block_label(const Result *result, IrBlockId block);
char *explain_lines_label(const ResultBlockLines *lines);
// "dirty", "!dirty", "case 3", "[view draw] throws"; or true, false, unwind. NULL for an edge without a condition.
char *explain_edge_label(const Result *result, IrEdgeId id);
// For an edge of a conditional branch: whether it is taken when the condition, as the branch's line has it, holds.
bool explain_edge_answer(const Result *result, IrEdgeId edge);

// As explain_instruction(), explain_mention() and explain_quote(). `function` is the result's, at any step.
char *explain_line_label(const Result *result, const IrFunction *function, IrValueId instruction);
char *explain_mention_label(const Result *result, const IrFunction *function, IrValueId instruction);
char *explain_quote_label(const Result *result, const IrFunction *function, IrValueId instruction);
