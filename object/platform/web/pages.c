// WebAssembly's memory only grows, and nothing can be given back.
#include "../pages_internal.h"

#include <stdlib.h>
#include <string.h>

void *bough_pages_map(size_t size, bool huge) {
    (void)huge;
    void *pages = aligned_alloc(size, size);
    return pages ? memset(pages, 0, size) : NULL;
}

void bough_pages_discard(void *start, size_t size) {
    (void)start, (void)size;
}
