// A growable array. Inline, so that both libraries can use it.
#pragma once

#include "../memory.h"

// All zeros is empty. Free with bough_free(vector.items).
#define BOUGH_VECTOR(Item)                                                                         \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

// Returns the array, moved if need be; on failure the old one, with its capacity as it was.
static inline void *bough_grown(void *items, size_t *capacity, size_t wanted, size_t size) {
    size_t larger = *capacity < 8 ? 16 : *capacity * 2;
    if (larger < wanted) larger = wanted;
    void *moved = bough_reallocate(items, larger, size);
    if (!moved) return items;
    *capacity = larger;
    return moved;
}

// Both are false if memory runs out, and evaluate `vector` more than once.
#define BOUGH_RESERVE(vector, wanted)                                                              \
    ((wanted) <= (vector).capacity ||                                                              \
     ((vector).items =                                                                             \
          bough_grown((vector).items, &(vector).capacity, wanted, sizeof *(vector).items),         \
      (wanted) <= (vector).capacity))
#define BOUGH_PUSH(vector, ...)                                                                    \
    (((vector).count < (vector).capacity ||                                                        \
      ((vector).items = bough_grown((vector).items, &(vector).capacity, (vector).count + 1,        \
                                    sizeof *(vector).items),                                       \
       (vector).count < (vector).capacity)) &&                                                     \
     ((vector).items[(vector).count] = (__VA_ARGS__), (vector).count++, true))
