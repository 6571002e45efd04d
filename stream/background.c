#include "background.h"

#include "../object/containers/vector_internal.h"
#include "../object/links_internal.h"
#include "../object/log.h"
#include "named_internal.h"

static const double READING_SHARE = 0.7; // of the progress; the rest is for decoding images

typedef struct Job {
    BoughTask *task;
    const char *from, *path; // `from` is the file that names it, or NULL
    BoughLoadOptions options;
    BoughSpending *spent; // or NULL
    BoughLoadedFunction *loaded;
    BOUGH_VECTOR(void *) copies;
    BOUGH_VECTOR(char *) warnings;
    bool out_of_memory;
    void *object;
    BoughError error;
} Job;

static void *keep(Job *job, void *memory) {
    if (memory && BOUGH_PUSH(job->copies, memory)) return memory;
    bough_free(memory);
    job->out_of_memory = true;
    return NULL;
}

static const char *keep_text(Job *job, const char *text) {
    return text ? keep(job, bough_copy_text(text)) : NULL;
}

static const char *const *keep_list(Job *job, const char *const *list) {
    if (!list) return NULL;
    size_t count = 0;
    while (list[count]) count++;
    const char **copy = keep(job, bough_allocate(count + 1, sizeof *copy));
    for (size_t i = 0; copy && i < count; i++) copy[i] = keep_text(job, list[i]);
    return copy;
}

static void free_job(Job *job) {
    for (size_t i = 0; i < job->copies.count; i++) bough_free(job->copies.items[i]);
    bough_free(job->copies.items);
    bough_free(job->warnings.items);
    bough_free(job);
}

static void hold_warning(void *context, const char *message) {
    Job *job = context;
    char *copy = keep(job, bough_copy_text(message));
    if (copy && !BOUGH_PUSH(job->warnings, copy)) job->out_of_memory = true;
}

static bool note_progress(void *context, double fraction) {
    const Job *job = context;
    bough_task_set_progress(job->task, READING_SHARE * fraction);
    return !bough_task_is_cancelled(job->task);
}

// Nothing is lost if this stops short: first use decodes what is left.
static void decode_images(const Job *job) {
    BoughReach reach = {0};
    bough_reach(&reach, job->object, NULL, NULL);
    for (size_t i = 0; i < reach.objects.count && !bough_task_is_cancelled(job->task); i++) {
        const BoughFileBacking *backing = reach.objects.items[i]->type->runtime->layout.backing;
        if (!backing || !backing->decode) continue;
        backing->decode(reach.objects.items[i]);
        double done = (double)i / (double)reach.objects.count;
        bough_task_set_progress(job->task, READING_SHARE + (1 - READING_SHARE) * done);
    }
    bough_reach_free(&reach);
}

static void run(BoughTask *task, void *data) {
    Job *job = data;
    job->task = task;
    BoughLoadOptions options = job->options;
    options.progress = note_progress;
    options.warn = hold_warning;
    options.context = job;
    options.form = NULL;
    options.sources = NULL; // what it holds belongs to the caller's thread
    job->object = job->from
                      ? bough_load_named(job->from, job->path, &options, job->spent, &job->error)
                      : bough_load(job->path, &options, &job->error);
    if (job->object) decode_images(job);
    bough_task_set_progress(task, 1);
}

static void finish(BoughTask *task, void *data) {
    Job *job = data;
    bool cancelled = bough_task_is_cancelled(task);
    if (cancelled || job->out_of_memory) {
        bough_release(job->object);
        job->object = NULL;
        if (cancelled)
            bough_fail(&job->error, BOUGH_ERROR_CANCELLED, "cancelled");
        else
            bough_fail_memory(&job->error);
        bough_error_in_file(&job->error, job->path);
    }
    for (size_t i = 0; !cancelled && i < job->warnings.count; i++) {
        if (job->options.warn)
            job->options.warn(job->options.context, job->warnings.items[i]);
        else
            bough_log(BOUGH_LOG_WARNING, "%s", job->warnings.items[i]);
    }
    job->loaded(job->options.context, job->object, job->object ? NULL : &job->error);
    free_job(job);
}

BoughTask *bough_load_in_background(BoughChannel *channel, const char *path,
                                    const BoughLoadOptions *options, BoughLoadedFunction *loaded,
                                    BoughError *error) {
    return bough_load_named_in_background(channel, NULL, path, options, NULL, loaded, error);
}

BoughTask *bough_load_named_in_background(BoughChannel *channel, const char *from, const char *name,
                                          const BoughLoadOptions *options, BoughSpending *spent,
                                          BoughLoadedFunction *loaded, BoughError *error) {
    Job *job = bough_allocate(1, sizeof *job);
    if (!job) {
        bough_fail_memory(error);
        return NULL;
    }
    job->from = keep_text(job, from);
    job->path = keep_text(job, name);
    job->spent = spent;
    job->loaded = loaded;
    if (options) job->options = *options;
    BoughLoadOptions *own = &job->options;
    own->path = NULL;
    own->format = keep_text(job, own->format);
    own->confine = keep_text(job, own->confine);
    own->destination = keep_text(job, own->destination);
    own->encoding = keep_text(job, own->encoding);
    own->texture_folders = keep_list(job, own->texture_folders);
    own->archives = keep_list(job, own->archives);
    BoughTask *task = NULL;
    if (job->out_of_memory)
        bough_fail_memory(error);
    else
        task = bough_task_start(channel, run, finish, job, error);
    if (!task) free_job(job);
    return task;
}
