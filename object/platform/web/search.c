#include "../search_internal.h"

#include <stdlib.h>
#include <string.h>

const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length) {
    return memmem(bytes, size, wanted, length);
}

// The C library has no qsort_r, and there is one thread.
typedef struct Order {
    int (*compare)(const void *a, const void *b, void *context);
    void *context;
} Order;

static Order order;

static int compare_in_order(const void *a, const void *b) {
    return order.compare(a, b, order.context);
}

void bough_sort_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b, void *context), void *context) {
    Order outer = order;
    order = (Order){compare, context};
    qsort(items, count, size, compare_in_order);
    order = outer;
}
