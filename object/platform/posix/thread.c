// Linux's C libraries all define their static initialisers as zeros, and hold nothing to destroy.
#include "../thread_internal.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
const char *const bough_single_threaded_flag = &__libc_single_threaded;
#else
const char *const bough_single_threaded_flag = "";
#endif

#define HOLDS(Ours, Theirs) (sizeof(Ours) >= sizeof(Theirs) && _Alignof(Ours) >= _Alignof(Theirs))
_Static_assert(HOLDS(BoughMutex, pthread_mutex_t) && HOLDS(BoughCondition, pthread_cond_t) &&
                   HOLDS(BoughOnce, pthread_once_t),
               "the opaque types hold the system's");

void bough_lock(BoughMutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void bough_unlock(BoughMutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void bough_condition_wait(BoughCondition *condition, BoughMutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void bough_condition_wake_one(BoughCondition *condition) {
    pthread_cond_signal((pthread_cond_t *)condition);
}

void bough_condition_wake_all(BoughCondition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void bough_once(BoughOnce *once, void (*run)(void)) {
    pthread_once((pthread_once_t *)once, run);
}

static void *run_thread(void *argument) {
    const BoughThread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool bough_thread_start(BoughThread *thread, void (*run)(void *context), void *context) {
    *thread = (BoughThread){.run = run, .context = context};
    // Signals from outside are for the application's own threads.
    sigset_t blocked, former;
    sigfillset(&blocked);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < BOUGH_COUNT_OF(faults); i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &former);
    pthread_t handle;
    bool started = pthread_create(&handle, NULL, run_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    if (started) thread->handle = (uintptr_t)handle;
    return started;
}

void bough_thread_join(BoughThread *thread) {
    pthread_join((pthread_t)thread->handle, NULL);
}

void bough_thread_yield(void) {
    sched_yield();
}

size_t bough_processor_count(void) {
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? (size_t)CPU_COUNT(&set) : 1;
}
