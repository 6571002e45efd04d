#include "../pages_internal.h"

#include <sys/mman.h>

void *bough_pages_map(size_t size, bool huge) {
    char *mapped = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL; // NOLINT(performance-no-int-to-ptr)
    size_t lead = -(uintptr_t)mapped & (size - 1);
    if (lead) munmap(mapped, lead);
    munmap(mapped + lead + size, size - lead);
    if (huge) madvise(mapped + lead, size, MADV_HUGEPAGE);
    return mapped + lead;
}

void bough_pages_discard(void *start, size_t size) {
    madvise(start, size, MADV_DONTNEED);
}
