// An edit that the code does not visibly forbid, and that has yet to be compiled.
#pragma once

#include "core/suggest/effects.h"
#include "core/suggest/kind.h"

typedef struct {
    guint begin; // offsets in the file
    guint end;
    char *text;
} SuggestReplacement;

typedef struct {
    SuggestKind kind;
    const AstNode *place;
    guint estimate; // of the calls that it saves, to choose which to compile
    char *summary;
    char *risk;
    GArray *replacements; // SuggestReplacement; none overlaps another
} SuggestCandidate;

typedef struct {
    const Ast *ast;
    SuggestEffects *effects;
    const char *source; // ends in NUL
    gsize size;
    bool has_direct_methods; // the runtime does
    GPtrArray *candidates;   // SuggestCandidate
} SuggestSearch;

// Takes both texts.
SuggestCandidate *suggest_add(SuggestSearch *search, SuggestKind kind, const AstNode *place, guint estimate,
                              char *summary, char *risk);
void suggest_replace(SuggestCandidate *candidate, guint begin, guint end, const char *text);
void suggest_candidate_free(SuggestCandidate *candidate);
// The source with its replacements. A NUL byte follows the result.
GBytes *suggest_apply(const SuggestSearch *search, SuggestCandidate *candidate);

// A node as it is written, on one line, in valid UTF-8.
char *suggest_quote(const SuggestSearch *search, const AstNode *node);
// Counted from 1.
guint suggest_line_at(const SuggestSearch *search, guint offset);
guint suggest_start_of_line(const SuggestSearch *search, guint offset);

// Each adds the candidates of one function, method or block that has a body, without those of the blocks in it.
void suggest_find_getters(SuggestSearch *search, const AstNode *function);
void suggest_find_unretained(SuggestSearch *search, const AstNode *function);
void suggest_find_attributes(SuggestSearch *search, const AstNode *function);
