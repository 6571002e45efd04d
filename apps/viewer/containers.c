#include "containers.h"

bool reserve(void **items, size_t *capacity, size_t total, size_t item_size) {
    if (total <= *capacity) return true;
    size_t wanted = total + total / 2 + 8;
    void *grown = bough_reallocate(*items, wanted, item_size);
    if (!grown) return false;
    *items = grown;
    *capacity = wanted;
    return true;
}

size_t index_in(const Pointers *list, const void *item) {
    size_t index = 0;
    while (index < list->count && list->items[index] != item) index++;
    return index;
}

static struct MapItem *slot_of(const PointerMap *map, const void *key) {
    size_t at = (size_t)((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        struct MapItem *slot = &map->items[at & (map->capacity - 1)];
        if (!slot->key || slot->key == key) return slot;
    }
}

void *map_get(const PointerMap *map, const void *key) {
    return map->capacity ? slot_of(map, key)->value : NULL;
}

bool map_reserve(PointerMap *map, size_t total) {
    if (total <= map->capacity / 4 * 3) return true;
    PointerMap grown = {.count = map->count, .capacity = 64};
    while (total > grown.capacity / 4 * 3) grown.capacity *= 2;
    grown.items = bough_allocate(grown.capacity, sizeof *grown.items);
    if (!grown.items) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->items[i].key) *slot_of(&grown, map->items[i].key) = map->items[i];
    bough_free(map->items);
    *map = grown;
    return true;
}

bool map_put(PointerMap *map, const void *key, void *value) {
    if (!map_reserve(map, map->count + 1)) return false;
    struct MapItem *slot = slot_of(map, key);
    map->count += !slot->key;
    *slot = (struct MapItem){key, value};
    return true;
}
