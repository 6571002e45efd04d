#include "tests/support/support.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static BoughWorkers *workers;

static void count_visit(void *context, size_t index) {
    ((int *)context)[index]++;
}

static void count_row(void *context, size_t index) {
    bough_parallel_for(workers, 100, count_visit, (int *)context + 100 * index);
}

Test(parallel_for, visits_each_index_once_even_when_nested) {
    static int visits[100 * 100];
    for (int threads = 0; threads < 4; threads++) {
        workers = threads ? bough_workers_new(threads, NULL) : NULL;
        cr_assert_eq(bough_workers_count(workers), (size_t)threads);
        bough_parallel_for(workers, 0, count_row, NULL);
        bough_parallel_for(workers, 100, count_row, visits);
        for (size_t i = 0; i < BOUGH_COUNT_OF(visits); i++)
            if (visits[i] != threads + 1) cr_assert_fail("index %zu", i);
        bough_workers_free(workers);
    }
}

static void meet(void *context, size_t index) {
    (void)index;
    atomic_int *arrived = context;
    for (++*arrived; *arrived < 3;) sched_yield();
}

Test(parallel_for, really_runs_side_by_side, .timeout = 60) {
    workers = bough_workers_new(2, NULL);
    atomic_int arrived = 0;
    bough_parallel_for(workers, 3, meet, &arrived);
    cr_assert_eq(arrived, 3);
    bough_workers_free(workers);
}

typedef struct Job {
    bool ran, finished, cancelled;
    pthread_t runner, finisher;
} Job;

static void run_until_cancelled(BoughTask *task, void *data) {
    *(Job *)data = (Job){.ran = true, .runner = pthread_self()};
    bough_task_set_progress(task, 0.5);
    while (!bough_task_is_cancelled(task)) sched_yield();
}

static void finish(BoughTask *task, void *data) {
    Job *job = data;
    job->finished = true;
    job->cancelled = bough_task_is_cancelled(task);
    job->finisher = pthread_self();
}

Test(tasks, run_on_a_worker_and_finish_where_the_channel_is_polled, .timeout = 60) {
    workers = bough_workers_new(1, NULL);
    BoughChannel *channel = bough_channel_new(workers, NULL);
    Job busy = {0}, queued = {0};
    BoughTask *first = bough_task_start(channel, run_until_cancelled, finish, &busy, NULL);
    BoughTask *second = bough_task_start(channel, run_until_cancelled, finish, &queued, NULL);
    while (bough_task_progress(first) != 0.5) sched_yield();
    cr_assert_eq(bough_channel_poll(channel), 2);

    int visits[5] = {0};
    bough_parallel_for(workers, 5, count_visit, visits);
    cr_assert_eq(visits[4], 1, "a loop does not wait for busy workers");

    bough_task_cancel(second);
    cr_assert(!queued.finished && bough_channel_poll(channel) == 1);
    cr_assert(queued.finished && queued.cancelled && !queued.ran);
    bough_channel_free(channel);
    cr_assert(busy.ran && busy.finished && busy.cancelled);
    cr_assert(!pthread_equal(busy.runner, pthread_self()) &&
              pthread_equal(busy.finisher, pthread_self()));
    bough_workers_free(workers);
}

static void add_one(BoughTask *task, void *data) {
    (void)task;
    ++*(atomic_int *)data;
}

Test(tasks, channels_share_workers_and_get_only_their_own_results) {
    workers = bough_workers_new(0, NULL);
    BoughChannel *channels[2] = {bough_channel_new(workers, NULL),
                                 bough_channel_new(workers, NULL)};
    atomic_int counts[2] = {0};
    for (size_t i = 0; i < 200; i++)
        must(bough_task_start(channels[i % 2], add_one, add_one, &counts[i % 2], &error));
    bough_channel_wait(channels[1]);
    cr_assert(counts[1] == 200 && counts[0] <= 100);
    bough_channel_wait(channels[0]);
    cr_assert_eq(counts[0], 200);
    bough_channel_free(channels[0]);
    bough_channel_free(channels[1]);
    bough_workers_free(workers);
}
