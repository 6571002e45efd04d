#include "../thread_internal.h"

#include "system_internal.h"

#include <process.h>

enum {
    STACK_SIZE = 8 << 20 // as on Linux
};

const char *const bough_single_threaded_flag = "";

_Static_assert(sizeof(BoughMutex) >= sizeof(SRWLOCK) &&
                   sizeof(BoughCondition) >= sizeof(CONDITION_VARIABLE) &&
                   sizeof(BoughOnce) >= sizeof(INIT_ONCE),
               "the opaque types hold the system's");

void bough_lock(BoughMutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void bough_unlock(BoughMutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void bough_condition_wait(BoughCondition *condition, BoughMutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void bough_condition_wake_one(BoughCondition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void bough_condition_wake_all(BoughCondition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void bough_once(BoughOnce *once, void (*run)(void)) {
    BOOL is_first = FALSE;
    InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
    if (!is_first) return;
    run();
    InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}

static unsigned __stdcall run_thread(void *argument) {
    const BoughThread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool bough_thread_start(BoughThread *thread, void (*run)(void *context), void *context) {
    *thread = (BoughThread){.run = run, .context = context};
    thread->handle = _beginthreadex(NULL, STACK_SIZE, run_thread, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void bough_thread_join(BoughThread *thread) {
    HANDLE handle = (HANDLE)thread->handle; // NOLINT(performance-no-int-to-ptr)
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

void bough_thread_yield(void) {
    SwitchToThread();
}

size_t bough_processor_count(void) {
    DWORD_PTR own = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own ? (size_t)__builtin_popcountll(own) : 1;
}
