#include "fixtures.h"

#include "scene/states/shared_image_internal.h"

#include <pthread.h>

typedef struct Result {
    void *object;
    BoughErrorKind kind;
    size_t calls, warnings;
    pthread_t thread;
} Result;

static void on_loaded(void *context, void *object, const BoughError *error) {
    Result *result = context;
    cr_assert(pthread_equal(result->thread, pthread_self()) && !object != !error);
    result->object = until_end(object);
    result->kind = error ? error->kind : BOUGH_ERROR_NONE;
    result->calls++;
}

static void on_warning(void *context, const char *message) {
    Result *result = context;
    cr_assert(pthread_equal(result->thread, pthread_self()) && !result->calls, "%s", message);
    result->warnings++;
}

static BoughTask *start(BoughChannel *channel, const char *path, Result *result) {
    *result = (Result){.thread = pthread_self()};
    char confine[256];
    stpcpy(confine, scratch_path(""));
    BoughLoadOptions options = {.confine = confine, .warn = on_warning, .context = result};
    BoughTask *task;
    must(task = bough_load_in_background(channel, path, &options, on_loaded, &error));
    return task;
}

Test(background, files_load_and_decode_while_frames_go_on) {
    bough_expect_drawing();
    must(bough_save_png(scratch_path("a.png"), (uint8_t[]){1, 2, 3, 4}, 1, 1, &error));
    const char *paths[] = {
        scratch_text("textured", "bough: 1\ntypes: {A: {parent: Texture}}\ntype: A\npath: a.png\n"),
        scratch_text("yard", yard), scratch_path("yard.bough"), scratch_path("gone")};
    BoughScene *playing = loaded_text(yard);
    must(bough_save(playing, paths[2], &(BoughSaveOptions){.compress = true}, &error));
    BoughWorkers *workers = bough_workers_new(3, NULL);
    BoughChannel *channel = bough_channel_new(workers, NULL);
    Result results[40];
    for (size_t i = 0; i < 40; i++) start(channel, paths[i % 4], &results[i]);
    for (int frame = 0; bough_channel_poll(channel); frame++) {
        bough_release(bough_clone(playing, NULL, NULL));
        bough_update(playing->root, frame / 60.0);
    }
    for (size_t i = 0; i < 40; i += 4) {
        cr_assert(results[i].warnings == 1 &&
                  bough_shared_image_is_decoded(((BoughTexture *)results[i].object)->shared));
        assert_same_graph(results[i + 1].object, results[i + 2].object);
        cr_assert(results[i + 1].object && results[i + 3].kind == BOUGH_ERROR_IO &&
                  results[i + 3].calls == 1);
    }
    bough_channel_free(channel);
    bough_workers_free(workers);
}

Test(background, a_cancelled_load_is_reported_once_and_leaves_nothing) {
    BoughWorkers *workers = bough_workers_new(1, NULL);
    BoughChannel *channel = bough_channel_new(workers, NULL);
    Result results[20];
    const char *path = scratch_text("yard", yard);
    for (size_t i = 0; i < 20; i++) {
        BoughTask *task = start(channel, path, &results[i]);
        if (i % 2) bough_task_cancel(task);
    }
    bough_channel_free(channel);
    bough_workers_free(workers);
    for (size_t i = 0; i < 20; i++)
        cr_assert(results[i].calls == 1 && results[i].kind == BOUGH_ERROR_CANCELLED);
    cr_assert_eq(bough_live_objects(), 0);
}
