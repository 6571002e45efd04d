#include "../support.h"

#include <pthread.h>
#include <time.h>

static void *call_work(void *work) {
    (*(void (**)(void))work)();
    return NULL;
}

void run_on_small_stack(void (*work)(void)) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    cr_assert_eq(pthread_create(&thread, &attributes, call_work, &work), 0);
    struct timespec limit = {.tv_sec = time(NULL) + 600};
    cr_assert_eq(pthread_timedjoin_np(thread, NULL, &limit), 0, "the work never ended");
    pthread_attr_destroy(&attributes);
}
