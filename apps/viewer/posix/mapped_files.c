#include "../mapped_files.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Not memcpy, which a sanitizer would stop at the gaps between the library's variables.
__attribute__((no_sanitize("address"))) static void
copy_words(uintptr_t *to, const volatile uintptr_t *from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] = from[i];
}

static void detach_pages(void *start, size_t size, int protection) {
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED) return;
    copy_words(copy, start, size / sizeof(uintptr_t));
    if (mprotect(copy, size, protection) != 0 ||
        mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED)
        munmap(copy, size);
}

void detach_mapped_file(const char *path) {
    char real[PATH_MAX], line[PATH_MAX + 128], rights[5];
    FILE *maps = realpath(path, real) ? fopen("/proc/self/maps", "re") : NULL;
    if (!maps) return;
    while (fgets(line, sizeof line, maps)) {
        line[strcspn(line, "\n")] = '\0';
        const char *name = strchr(line, '/');
        char *start, *end;
        if (name && strcmp(name, real) == 0 &&
            sscanf(line, "%p-%p %4s", (void **)&start, (void **)&end, rights) == 3 &&
            rights[0] == 'r')
            detach_pages(start, (size_t)(end - start),
                         PROT_READ | (rights[1] == 'w' ? PROT_WRITE : 0) |
                             (rights[2] == 'x' ? PROT_EXEC : 0));
    }
    fclose(maps);
}
