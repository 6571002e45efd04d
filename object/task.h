// Work on other threads: tasks whose results come back through a channel that is polled once a
// frame, and loops that are shared out.
#pragma once

#include "error.h"

BOUGH_BEGIN_API

typedef struct BoughWorkers BoughWorkers;
typedef struct BoughChannel BoughChannel;
typedef struct BoughTask BoughTask;

// Starts that many threads; 0 means one fewer than there are processors, but at least one.
// In a browser it starts none: each poll of a channel then runs one task, and a wait runs the rest.
BoughWorkers *bough_workers_new(size_t threads, BoughError *error);
// Free their channels first. Takes NULL.
void bough_workers_free(BoughWorkers *workers);
// 0 for NULL.
size_t bough_workers_count(const BoughWorkers *workers);

// Calls `work` once for each index below `count`, on this thread and on any idle workers, and
// returns when all are done. `workers` may be NULL. It cannot fail, and any thread may call it.
void bough_parallel_for(BoughWorkers *workers, size_t count,
                        void (*work)(void *context, size_t index), void *context);

// A channel, and its tasks' handles, belong to one thread at a time.
BoughChannel *bough_channel_new(BoughWorkers *workers, BoughError *error);
// Cancels its tasks and finishes them. Takes NULL.
void bough_channel_free(BoughChannel *channel);
// Finishes the tasks that have run, without waiting. Returns how many are left.
size_t bough_channel_poll(BoughChannel *channel);
// Waits for every task, and finishes them.
void bough_channel_wait(BoughChannel *channel);

typedef void BoughTaskFunction(BoughTask *task, void *data);

// Queues `run` for a worker; tasks start in order. Later `finish`, which may be NULL, is called
// from one of the three functions above, even if the task was cancelled before it ran. The handle
// lasts until `finish` returns. On failure neither is called.
BoughTask *bough_task_start(BoughChannel *channel, BoughTaskFunction *run,
                            BoughTaskFunction *finish, void *data, BoughError *error);
// Asks it to stop. `run` may call the other three too.
void bough_task_cancel(BoughTask *task);
bool bough_task_is_cancelled(const BoughTask *task);
// From 0 to 1.
double bough_task_progress(const BoughTask *task);
void bough_task_set_progress(BoughTask *task, double fraction);

BOUGH_END_API
