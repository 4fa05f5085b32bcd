// A copy of a window's unsaved slides in the user's state folder. Each window has a folder there, which it keeps
// locked, so one that can be locked was left by a window that crashed or was killed.
#pragma once

#include <glib.h>

typedef struct UiRecovery UiRecovery;

// Writes nothing yet.
UiRecovery *ui_recovery_new(void);
// Takes over the newest copy that no running window has, or gives NULL.
UiRecovery *ui_recovery_claim(void);
// Waits for what is being written, and leaves the copy for the next start.
void ui_recovery_free(UiRecovery *recovery);

// These take effect in order, on a thread. The first takes `pages`; `origin` is the deck's own file, or NULL.
void ui_recovery_write(UiRecovery *recovery, GArray *pages, const char *origin);
void ui_recovery_remove(UiRecovery *recovery);
// Why a write has failed since the last call, or NULL.
GError *ui_recovery_take_error(UiRecovery *recovery);

// The copy, which is a deck.
char *ui_recovery_path(const UiRecovery *recovery);
// What was given as `origin`, or NULL.
char *ui_recovery_read_origin(const UiRecovery *recovery);
