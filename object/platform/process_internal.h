// Running a function in a child process, so that its crash or hang is only an error.
#pragma once

#include "../api.h"

typedef struct BoughProcess {
    intptr_t handle;
    intptr_t pipe; // from the child to its parent; each holds its own end
} BoughProcess;

typedef void BoughProcessFunction(void *context, const BoughProcess *self);

// The child has a copy of this process's memory, and may take `more_memory` bytes beyond it
// (UINT64_MAX for no limit). It dies with its parent, runs none of its handlers, and prints
// nothing. On failure, see failure_internal.h.
bool bough_process_start(BoughProcess *child, uint64_t more_memory, BoughProcessFunction *run,
                         void *context);
// For the child.
void bough_process_send(const BoughProcess *self, const void *bytes, size_t size);
// Returns how many bytes came within the wait, which may be none, or -1 if no more will come.
ptrdiff_t bough_process_receive(const BoughProcess *child, void *buffer, size_t size, int wait_ms);
// Waits for the child's end, after killing it if `force`. Returns the system's words for what
// killed it, or NULL if it ended by itself.
const char *bough_process_finish(const BoughProcess *child, bool force);
