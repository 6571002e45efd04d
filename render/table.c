#include "table_internal.h"

static bool grow(BoughTable *table) {
    BoughTable larger = {NULL, table->count, table->capacity ? table->capacity * 2 : 64};
    larger.entries = bough_allocate(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        BoughTableEntry entry = table->entries[i];
        if (entry.value)
            *bough_table_slot(&larger, (BoughTableKey){entry.first, entry.second, entry.number}) =
                entry;
    }
    bough_free(table->entries);
    *table = larger;
    return true;
}

bool bough_table_put(BoughTable *table, BoughTableKey key, uint32_t value) {
    // A collision costs a mispredicted branch, so small tables are kept very sparse.
    size_t sparseness = table->capacity < 8192 ? 8 : 2;
    if (table->count * sparseness >= table->capacity && !grow(table)) return false;
    BoughTableEntry *entry = bough_table_slot(table, key);
    table->count += !entry->value;
    *entry = (BoughTableEntry){key.first, key.second, key.number, value + 1};
    return true;
}
