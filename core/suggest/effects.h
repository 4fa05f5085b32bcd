// What an expression reads, and what code can visibly change that. Bodies in the file are followed. Any other callee is
// judged by its name, so "cannot change" only means that the file does not show a change.
#pragma once

#include "core/suggest/ast.h"

typedef struct SuggestEffects SuggestEffects;

SuggestEffects *suggest_effects_new(const Ast *ast);
void suggest_effects_free(SuggestEffects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuggestEffects, suggest_effects_free)

// The AstNodes in the file that declare, or that call, a selector or function. Never NULL.
const GPtrArray *suggest_declarations_of(const SuggestEffects *effects, const char *name);
const GPtrArray *suggest_calls_of(const SuggestEffects *effects, const char *name);

// An expression without effects: variables, ivars, getters and subscripts.
typedef struct {
    char *key;          // the same for two that read the same thing
    GPtrArray *names;   // of the properties, ivars and variables that it reads
    GPtrArray *holders; // the keys of the objects that it reads them from
} SuggestReading;

// NULL for any other expression.
SuggestReading *suggest_reading_of(const SuggestEffects *effects, const AstNode *expression);
void suggest_reading_free(SuggestReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuggestReading, suggest_reading_free)

// Whether this node, without those below it, can change what is read, or lets another thread do so.
bool suggest_may_change(SuggestEffects *effects, const AstNode *node, const SuggestReading *reading);
// Whether anything in `scope` assigns a variable, or takes its address.
bool suggest_is_written(const Ast *ast, const AstNode *scope, const char *id);
