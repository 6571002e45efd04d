// Threads and locks. A mutex, a condition and a once are ready when all zeros, need no freeing,
// and must not be moved while in use.
#pragma once

#include "private_api_internal.h"

// A page has threads only if its server sends special headers.
#ifdef __EMSCRIPTEN__
#define BOUGH_HAS_THREADS false
#else
#define BOUGH_HAS_THREADS true
#endif

typedef struct BoughMutex {
    uint64_t opaque[6];
} BoughMutex;

typedef struct BoughCondition {
    uint64_t opaque[6];
} BoughCondition;

typedef struct BoughOnce {
    uintptr_t opaque;
} BoughOnce;

typedef struct BoughThread {
    uintptr_t handle;
    void (*run)(void *context);
    void *context;
} BoughThread;

// Not recursive.
BOUGH_PRIVATE_API void bough_lock(BoughMutex *mutex);
BOUGH_PRIVATE_API void bough_unlock(BoughMutex *mutex);

// Lets go of `mutex` while it waits. It may wake for no reason.
void bough_condition_wait(BoughCondition *condition, BoughMutex *mutex);
void bough_condition_wake_one(BoughCondition *condition);
void bough_condition_wake_all(BoughCondition *condition);

// The first call runs `run`, and every call returns after that has.
void bough_once(BoughOnce *once, void (*run)(void));

// `thread` must stay in place until it is joined. It takes no signals from outside the process.
bool bough_thread_start(BoughThread *thread, void (*run)(void *context), void *context);
void bough_thread_join(BoughThread *thread);
void bough_thread_yield(void);
// How many this process may use: at least 1.
size_t bough_processor_count(void);

extern __attribute__((visibility("hidden"))) const char *const bough_single_threaded_flag;

// True only if the process has no other thread. False where the system cannot tell.
static inline bool bough_is_single_threaded(void) {
    return *bough_single_threaded_flag;
}
