// Reasons, by enumerator and by name.
#pragma once

#include "core/ir/ids.h"

typedef enum IR_SMALL {
    REASON_NONE,
#define JOURNAL_REASON(id, ...) REASON_##id,
#include "core/journal/reasons.def"
#undef JOURNAL_REASON
    REASON_COUNT
} JournalReason;

const char *journal_reason_name(JournalReason reason);
