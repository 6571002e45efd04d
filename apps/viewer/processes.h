// Other processes: starting them, hearing of their end, and keeping out of their way.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MESSAGE_VARIABLE "BOUGH_VIEW_HANDOVER"

// All zeros is none.
typedef struct Process {
    intptr_t handle;
    intptr_t output; // the file of its standard error, or -1 if it shares ours
} Process;

typedef struct ProcessEnd {
    bool has_succeeded;
    const char *crash; // the system's words for it, or NULL
    char said[700];    // the end of its output
} ProcessEnd;

// Calls `run` in a copy of this process. False where there can be none.
bool fork_process(Process *process, bool (*run)(void *context), void *context);

// Call it at the start, before the program's file can have been replaced.
void note_own_program(void);
// Runs it again, with a message. Without `process`, that takes this one's place, and the call
// returns only if it fails. A failure sets errno.
bool run_own_program(Process *process, char *const *arguments, const void *message, size_t size);
// False unless this run was given one. `*message` is to free, and NULL if it cannot be read.
bool take_message(void **message, size_t *size);

// It does not wait. After true, and after stop_process, there is no process.
bool has_ended(Process *process, ProcessEnd *end);
void stop_process(Process *process);

// The system lets go however the program ends. Returns -1 if another holds it.
intptr_t lock_folder(const char *folder);
void unlock_folder(intptr_t lock);
