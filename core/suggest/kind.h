// The kinds of edit to Objective-C source that can remove retains and releases.
#pragma once

typedef enum {
    SUGGEST_NONE,
    SUGGEST_GETTER,
    SUGGEST_UNRETAINED,
    SUGGEST_EXTERNALLY_RETAINED,
    SUGGEST_DIRECT,
    SUGGEST_NOESCAPE,
} SuggestKind;

// For any but SUGGEST_NONE: its stable name, and a few words for people.
const char *suggest_kind_name(SuggestKind kind);
const char *suggest_kind_title(SuggestKind kind);
