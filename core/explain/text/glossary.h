// What each reason, state and term means. The window, the report and docs/glossary.md all show these entries.
#pragma once

#include "core/journal/event.h"

typedef enum {
    EXPLAIN_GLOSSARY_TERMS,
    EXPLAIN_GLOSSARY_STATES,
    EXPLAIN_GLOSSARY_REASONS,
    EXPLAIN_N_GLOSSARY_SECTIONS,
} ExplainGlossarySection;

// Static, plain UTF-8.
typedef struct {
    const char *name;  // as arcscope prints it: cfg-hazard, CanRelease, KnownSafe
    const char *title; // a few words, fit for a label or a filter
    const char *text;  // one to three sentences
} ExplainEntry;

// "Terms" and so on.
const char *explain_glossary_heading(ExplainGlossarySection section);
guint explain_glossary_count(ExplainGlossarySection section);
const ExplainEntry *explain_glossary_nth(ExplainGlossarySection section, guint index);

// For any reason but REASON_NONE.
const ExplainEntry *explain_glossary_reason(JournalReason reason);
const ExplainEntry *explain_glossary_state(JournalState state);
// By name, in any case and any section; NULL if there is none. The fates and "paired" are terms.
const ExplainEntry *explain_glossary_find(const char *name);
