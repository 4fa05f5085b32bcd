// Stands for LLVM's DenseMap: open addressing with linear probing, at most half full.
#include "core/arc/pair-table.h"

enum { FIRST_SIZE = 32 };

// The pair's slot, or the free one that it would take.
static ArcPairSlot *find(const ArcPairTable *table, int first, int second)
{
    guint64 key = ((guint64)(guint32)first << 32) | (guint32)second;
    guint64 mixed = key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    for (guint index = (guint)(mixed >> (64 - __builtin_ctz(table->size)));; index++) {
        ArcPairSlot *slot = &table->slots[index & (table->size - 1)];
        if (slot->entry == 0 || (slot->first == first && slot->second == second))
            return slot;
    }
}

static void grow(ArcPairTable *table)
{
    ArcPairTable old = *table;
    table->size = MAX(2 * old.size, FIRST_SIZE);
    table->slots = g_new0(ArcPairSlot, table->size);
    for (guint i = 0; i < old.size; i++)
        if (old.slots[i].entry != 0)
            *find(table, old.slots[i].first, old.slots[i].second) = old.slots[i];
    g_free(old.slots);
}

int arc_pair_table_get(const ArcPairTable *table, int first, int second)
{
    return table->count == 0 ? ARC_NOT_IN_TABLE : (int)find(table, first, second)->entry - 1;
}

bool arc_pair_table_set(ArcPairTable *table, int first, int second, int value)
{
    if (2 * table->count >= table->size)
        grow(table);
    ArcPairSlot *slot = find(table, first, second);
    bool is_new = slot->entry == 0;
    *slot = (ArcPairSlot){first, second, (guint)value + 1};
    table->count += is_new;
    return is_new;
}

void arc_pair_table_clear(ArcPairTable *table)
{
    g_free(table->slots);
    *table = (ArcPairTable){0};
}
