// A page has no other process.
#include "../processes.h"

#include <errno.h>

bool fork_process(Process *process, bool (*run)(void *context), void *context) {
    (void)process, (void)run, (void)context;
    return false;
}

void note_own_program(void) {}

bool run_own_program(Process *process, char *const *arguments, const void *message, size_t size) {
    (void)process, (void)arguments, (void)message, (void)size;
    errno = ENOSYS;
    return false;
}

bool take_message(void **message, size_t *size) {
    *message = NULL;
    *size = 0;
    return false;
}

bool has_ended(Process *process, ProcessEnd *end) {
    (void)process;
    *end = (ProcessEnd){0};
    return true;
}

void stop_process(Process *process) {
    (void)process;
}

intptr_t lock_folder(const char *folder) {
    (void)folder;
    return 0;
}

void unlock_folder(intptr_t lock) {
    (void)lock;
}
