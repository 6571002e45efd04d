// A growing array, and a map from pointer to pointer. Both start as zeros; free `items`.
#pragma once

#include <bough/bough.h>

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

// False if memory runs out.
#define RESERVE(vector, total)                                                                     \
    reserve((void *)&(vector).items, &(vector).capacity, total, sizeof *(vector).items)
#define PUSH(vector, ...)                                                                          \
    (RESERVE(vector, (vector).count + 1) &&                                                        \
     ((vector).items[(vector).count++] = (__VA_ARGS__), true))

bool reserve(void **items, size_t *capacity, size_t total, size_t item_size);

typedef VECTOR(void *) Pointers;

// `list->count` if it is not there.
size_t index_in(const Pointers *list, const void *item);

typedef struct PointerMap {
    struct MapItem {
        const void *key;
        void *value;
    } * items;
    size_t count, capacity;
} PointerMap;

// NULL for a key that was never put.
void *map_get(const PointerMap *map, const void *key);
// Both are false if memory runs out.
bool map_reserve(PointerMap *map, size_t total);
bool map_put(PointerMap *map, const void *key, void *value);
