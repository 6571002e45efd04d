// There is one thread, so locks have nothing to do.
#include "../thread_internal.h"

const char *const bough_single_threaded_flag = "\1";

void bough_lock(BoughMutex *mutex) {
    (void)mutex;
}

void bough_unlock(BoughMutex *mutex) {
    (void)mutex;
}

void bough_condition_wait(BoughCondition *condition, BoughMutex *mutex) {
    (void)condition, (void)mutex;
}

void bough_condition_wake_one(BoughCondition *condition) {
    (void)condition;
}

void bough_condition_wake_all(BoughCondition *condition) {
    (void)condition;
}

void bough_once(BoughOnce *once, void (*run)(void)) {
    if (once->opaque) return;
    once->opaque = true;
    run();
}

bool bough_thread_start(BoughThread *thread, void (*run)(void *context), void *context) {
    (void)thread, (void)run, (void)context;
    return false;
}

void bough_thread_join(BoughThread *thread) {
    (void)thread;
}

void bough_thread_yield(void) {}

size_t bough_processor_count(void) {
    return 1;
}
