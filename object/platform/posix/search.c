#include "../search_internal.h"

#include <string.h>

const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length) {
    return memmem(bytes, size, wanted, length);
}
