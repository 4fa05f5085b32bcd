// A hash table from two ids to a small number. A run makes several, and most stay tiny, so one that is all zeros is
// empty and has allocated nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int first;
    int second;
    guint entry; // the value plus one, or 0 in a free slot
} ArcPairSlot;

typedef struct {
    ArcPairSlot *slots;
    guint size; // a power of two
    guint count;
} ArcPairTable;

enum { ARC_NOT_IN_TABLE = -1 };

int arc_pair_table_get(const ArcPairTable *table, int first, int second);
// `value` is not negative. Tells whether the pair is new.
bool arc_pair_table_set(ArcPairTable *table, int first, int second, int value);
// Leaves it empty.
void arc_pair_table_clear(ArcPairTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArcPairTable, arc_pair_table_clear)
