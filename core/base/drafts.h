// Temporary files that do not pile up: what a killed run leaves in a folder, the next run to write there removes.
#pragma once

#include <glib.h>

// While this lives, other runs leave its drafts alone. The caller renames or removes them before freeing it.
typedef struct BaseDrafts BaseDrafts;

BaseDrafts *base_drafts_new(void);
void base_drafts_free(BaseDrafts *drafts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaseDrafts, base_drafts_free)

// Makes an empty file in `folder` and sets `path`. Returns its descriptor, or -1 with errno set.
int base_drafts_open(BaseDrafts *drafts, const char *folder, int mode, char **path);
