// The kinds of edit to Objective-C source that can remove retains and releases.
#include "core/suggest/kind.h"

static const struct {
    const char *name;
    const char *title;
} kinds[] = {
    [SUGGEST_GETTER] = {"keep-getter", "Keep a repeated getter in a local"},
    [SUGGEST_UNRETAINED] = {"unsafe-unretained", "Make a local __unsafe_unretained"},
    [SUGGEST_EXTERNALLY_RETAINED] = {"externally-retained", "Mark a function objc_externally_retained"},
    [SUGGEST_DIRECT] = {"direct", "Mark a method objc_direct"},
    [SUGGEST_NOESCAPE] = {"noescape", "Mark a block parameter NS_NOESCAPE"},
};

const char *suggest_kind_name(SuggestKind kind)
{
    return kinds[kind].name;
}

const char *suggest_kind_title(SuggestKind kind)
{
    return kinds[kind].title;
}
