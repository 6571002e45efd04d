#include "array_internal.h"

#include "memory.h"

#include <string.h>

enum {
    OVERREAD = 16
};

BoughArray *bough_array_new(BoughElement element, size_t rows, size_t width, const void *data) {
    size_t bytes;
    if (rows > UINT32_MAX || width > UINT32_MAX ||
        __builtin_mul_overflow((uint64_t)rows * width, bough_element_size(element), &bytes) ||
        bytes > PTRDIFF_MAX)
        return NULL;
    size_t size = sizeof(BoughArray) + bytes + OVERREAD;
    BoughArray *array = data ? bough_reallocate(NULL, 1, size) : bough_allocate(1, size);
    if (!array) return NULL;
    *array = (BoughArray){1, (uint32_t)rows, (uint32_t)width, element};
    if (data) memcpy(array + 1, data, bytes);
    memset((char *)(array + 1) + bytes, 0, OVERREAD);
    return array;
}

BoughArray *bough_array_with_room(const BoughArray *array, BoughElement element, size_t capacity,
                                  size_t width) {
    BoughArray *roomy = bough_array_new(element, capacity, width, NULL);
    if (!roomy) return NULL;
    roomy->rows = (uint32_t)bough_array_rows(array);
    if (array) memcpy(roomy + 1, array + 1, bough_array_bytes(array));
    return roomy;
}

BoughArray *bough_array_retain(const BoughArray *array) {
    BoughArray *shared = (BoughArray *)array;
    if (shared) __atomic_add_fetch(&shared->references, 1, __ATOMIC_RELAXED);
    return shared;
}

void bough_array_release(BoughArray *array) {
    if (array && __atomic_sub_fetch(&array->references, 1, __ATOMIC_ACQ_REL) == 0)
        bough_free(array);
}
