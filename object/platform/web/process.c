// A page has no child processes.
#include "../process_internal.h"

#include <errno.h>

bool bough_process_start(BoughProcess *child, uint64_t more_memory, BoughProcessFunction *run,
                         void *context) {
    (void)child, (void)more_memory, (void)run, (void)context;
    errno = ENOSYS;
    return false;
}

void bough_process_send(const BoughProcess *self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
}

ptrdiff_t bough_process_receive(const BoughProcess *child, void *buffer, size_t size, int wait_ms) {
    (void)child, (void)buffer, (void)size, (void)wait_ms;
    return -1;
}

const char *bough_process_finish(const BoughProcess *child, bool force) {
    (void)child, (void)force;
    return NULL;
}
