#include "task.h"

#include "assert_internal.h"
#include "memory.h"
#include "platform/thread_internal.h"

#include <stdatomic.h>

enum {
    MOST_THREADS = 256
};

struct BoughTask {
    BoughTask *next, *previous;
    BoughChannel *channel;
    BoughTaskFunction *run, *finish;
    void *data;
    bool waiting; // in the workers' queue
    atomic_bool cancelled;
    _Atomic double progress;
};

typedef struct Queue {
    BoughTask *first, *last;
} Queue;

// A bough_parallel_for in progress. It lives on its caller's stack.
typedef struct Loop {
    struct Loop *next;
    void (*work)(void *context, size_t index);
    void *context;
    size_t count, helpers;
    atomic_size_t taken;
} Loop;

// One lock guards the workers and all their channels.
struct BoughWorkers {
    BoughMutex lock;
    BoughCondition work_arrived, work_done;
    Queue waiting;
    Loop *loops;
    bool stopping;
    atomic_size_t channels;
    size_t count;
    BoughThread threads[];
};

struct BoughChannel {
    BoughWorkers *workers;
    Queue done;
    size_t unfinished; // the owner's alone
    atomic_bool closing;
};

static void enqueue(Queue *queue, BoughTask *task) {
    task->next = NULL;
    task->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = task;
    queue->last = task;
}

static void dequeue(Queue *queue, BoughTask *task) {
    *(task->previous ? &task->previous->next : &queue->first) = task->next;
    *(task->next ? &task->next->previous : &queue->last) = task->previous;
    task->waiting = false;
}

static void run_loop(Loop *loop) {
    for (size_t index; (index = atomic_fetch_add(&loop->taken, 1)) < loop->count;)
        loop->work(loop->context, index);
}

// Both are called with the lock held, and return false if there was nothing to do.
static bool help_with_loop(BoughWorkers *workers) {
    Loop *loop = workers->loops;
    while (loop && atomic_load(&loop->taken) >= loop->count) loop = loop->next;
    if (!loop) return false;
    loop->helpers++;
    bough_unlock(&workers->lock);
    run_loop(loop);
    bough_lock(&workers->lock);
    loop->helpers--;
    return true;
}

static bool run_task(BoughWorkers *workers) {
    BoughTask *task = workers->waiting.first;
    if (!task) return false;
    dequeue(&workers->waiting, task);
    bough_unlock(&workers->lock);
    task->run(task, task->data);
    bough_lock(&workers->lock);
    enqueue(&task->channel->done, task);
    return true;
}

static void serve(void *argument) {
    BoughWorkers *workers = argument;
    bough_lock(&workers->lock);
    while (!workers->stopping) {
        if (help_with_loop(workers) || run_task(workers))
            bough_condition_wake_all(&workers->work_done);
        else
            bough_condition_wait(&workers->work_arrived, &workers->lock);
    }
    bough_unlock(&workers->lock);
}

static size_t spare_processors(void) {
    size_t count = bough_processor_count();
    return count > 1 ? count - 1 : 1;
}

BoughWorkers *bough_workers_new(size_t threads, BoughError *error) {
    if (!threads) threads = spare_processors();
    if (!BOUGH_HAS_THREADS) threads = 0;
    if (threads > MOST_THREADS) threads = MOST_THREADS;
    BoughWorkers *workers = bough_allocate(1, sizeof *workers + threads * sizeof(BoughThread));
    if (!workers) {
        bough_fail_memory(error);
        return NULL;
    }
    while (workers->count < threads &&
           bough_thread_start(&workers->threads[workers->count], serve, workers))
        workers->count++;
    if (workers->count == threads) return workers;
    bough_workers_free(workers);
    bough_fail(error, BOUGH_ERROR_MEMORY, "cannot start %zu threads", threads);
    return NULL;
}

void bough_workers_free(BoughWorkers *workers) {
    if (!workers) return;
    BOUGH_ASSERT(!workers->channels, "channels are freed before their workers");
    bough_lock(&workers->lock);
    workers->stopping = true;
    bough_condition_wake_all(&workers->work_arrived);
    bough_unlock(&workers->lock);
    for (size_t i = 0; i < workers->count; i++) bough_thread_join(&workers->threads[i]);
    bough_free(workers);
}

size_t bough_workers_count(const BoughWorkers *workers) {
    return workers ? workers->count : 0;
}

void bough_parallel_for(BoughWorkers *workers, size_t count,
                        void (*work)(void *context, size_t index), void *context) {
    if (!workers || count < 2) {
        for (size_t i = 0; i < count; i++) work(context, i);
        return;
    }
    Loop loop = {.work = work, .context = context, .count = count};
    bough_lock(&workers->lock);
    loop.next = workers->loops;
    workers->loops = &loop;
    bough_unlock(&workers->lock);
    bough_condition_wake_all(&workers->work_arrived);

    run_loop(&loop);

    bough_lock(&workers->lock);
    Loop **place = &workers->loops;
    while (*place != &loop) place = &(*place)->next;
    *place = loop.next;
    while (loop.helpers) bough_condition_wait(&workers->work_done, &workers->lock);
    bough_unlock(&workers->lock);
}

BoughChannel *bough_channel_new(BoughWorkers *workers, BoughError *error) {
    if (!workers) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "a channel needs workers");
        return NULL;
    }
    BoughChannel *channel = bough_allocate(1, sizeof *channel);
    if (!channel) {
        bough_fail_memory(error);
        return NULL;
    }
    channel->workers = workers;
    workers->channels++;
    return channel;
}

// Returns false if no task was ready.
static bool finish_one(BoughChannel *channel, bool wait) {
    BoughWorkers *workers = channel->workers;
    bough_lock(&workers->lock);
    while (wait && !channel->done.first)
        if (BOUGH_HAS_THREADS)
            bough_condition_wait(&workers->work_done, &workers->lock);
        else
            run_task(workers);
    BoughTask *task = channel->done.first;
    if (task) dequeue(&channel->done, task);
    bough_unlock(&workers->lock);
    if (!task) return false;
    channel->unfinished--;
    if (task->finish) task->finish(task, task->data);
    bough_free(task);
    return true;
}

size_t bough_channel_poll(BoughChannel *channel) {
    // Only one, so that frames are drawn between them. With no threads there is nothing to lock.
    if (!BOUGH_HAS_THREADS && channel->unfinished) run_task(channel->workers);
    // Bounded, as a task that starts another when it finishes must not hold up the frame.
    for (size_t most = channel->unfinished; most && finish_one(channel, false);) most--;
    return channel->unfinished;
}

void bough_channel_wait(BoughChannel *channel) {
    while (channel->unfinished) finish_one(channel, true);
}

// With the lock held.
static void skip_if_waiting(BoughTask *task) {
    if (!task->waiting) return;
    dequeue(&task->channel->workers->waiting, task);
    enqueue(&task->channel->done, task);
}

void bough_channel_free(BoughChannel *channel) {
    if (!channel) return;
    BoughWorkers *workers = channel->workers;
    bough_lock(&workers->lock);
    atomic_store(&channel->closing, true);
    for (BoughTask *task = workers->waiting.first, *next; task; task = next) {
        next = task->next;
        if (task->channel == channel) skip_if_waiting(task);
    }
    bough_unlock(&workers->lock);
    bough_channel_wait(channel);
    workers->channels--;
    bough_free(channel);
}

BoughTask *bough_task_start(BoughChannel *channel, BoughTaskFunction *run,
                            BoughTaskFunction *finish, void *data, BoughError *error) {
    if (atomic_load(&channel->closing)) {
        bough_fail(error, BOUGH_ERROR_CANCELLED, "the channel is being freed");
        return NULL;
    }
    BoughTask *task = bough_allocate(1, sizeof *task);
    if (!task) {
        bough_fail_memory(error);
        return NULL;
    }
    *task = (BoughTask){
        .channel = channel, .run = run, .finish = finish, .data = data, .waiting = true};
    channel->unfinished++;
    BoughWorkers *workers = channel->workers;
    bough_lock(&workers->lock);
    enqueue(&workers->waiting, task);
    bough_condition_wake_one(&workers->work_arrived);
    bough_unlock(&workers->lock);
    return task;
}

void bough_task_cancel(BoughTask *task) {
    BoughWorkers *workers = task->channel->workers;
    bough_lock(&workers->lock);
    atomic_store(&task->cancelled, true);
    skip_if_waiting(task);
    bough_unlock(&workers->lock);
}

bool bough_task_is_cancelled(const BoughTask *task) {
    return atomic_load(&task->cancelled) || atomic_load(&task->channel->closing);
}

double bough_task_progress(const BoughTask *task) {
    return atomic_load(&task->progress);
}

void bough_task_set_progress(BoughTask *task, double fraction) {
    BOUGH_ASSERT(fraction >= 0 && fraction <= 1, "progress is from 0 to 1");
    atomic_store(&task->progress, fraction);
}
