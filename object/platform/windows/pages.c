#include "../pages_internal.h"

#include "system_internal.h"

// Huge pages need a privilege that programs do not have. What is only reserved costs no memory.
void *bough_pages_map(size_t size, bool huge) {
    (void)huge;
    char *reserved = VirtualAlloc(NULL, 2 * size, MEM_RESERVE, PAGE_NOACCESS);
    if (!reserved) return NULL;
    void *start = VirtualAlloc(reserved + (-(uintptr_t)reserved & (size - 1)), size, MEM_COMMIT,
                               PAGE_READWRITE);
    if (!start) VirtualFree(reserved, 0, MEM_RELEASE);
    return start;
}

void bough_pages_discard(void *start, size_t size) {
    VirtualAlloc(start, size, MEM_RESET, PAGE_READWRITE);
}
