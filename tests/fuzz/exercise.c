#include "fuzz.h"

#include "render/draw_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 4 << 20,
    MOST_OBJECTS = 5000,
    MOST_AS_TEXT = 16 << 10, // the text form is slow, so it gets a share of the small ones
};

static void require(bool condition, const char *promise, const char *detail) {
    if (condition) return;
    fprintf(stderr, "broken promise: %s: %s\n", promise, detail);
    abort();
}

static void check_round_trip(void *object, const char *format, const void *binary, size_t size) {
    BoughError error = {0};
    size_t form_size = 0, again_size = 0;
    void *form =
        bough_save_memory(object, &form_size, &(BoughSaveOptions){.format = format}, &error);
    require(form, "what saves in one form saves in the other", error.message);
    void *copy = bough_load_memory(form, form_size, NULL, &error);
    require(copy, "what was saved loads", error.message);
    void *again = bough_save_memory(copy, &again_size, NULL, &error);
    require(again && again_size == size && memcmp(again, binary, size) == 0,
            "a round trip gives the same bytes", format);
    require(bough_compare(object, copy, NULL, NULL) == 0, "a round trip gives the same graph",
            format);
    bough_free(again);
    bough_release(copy);
    bough_free(form);
}

static void check_saving(void *object) {
    BoughError error = {0};
    size_t size = 0;
    void *binary = bough_save_memory(object, &size, NULL, &error);
    // A file's unknown types may be at odds with the program's, or with them pass a limit.
    require(binary || error.kind == BOUGH_ERROR_UNSUPPORTED || error.kind == BOUGH_ERROR_LIMIT,
            "what loaded saves", error.message);
    if (binary) check_round_trip(object, "bough", binary, size);
    if (binary && size <= MOST_AS_TEXT && size % 4 == 0)
        check_round_trip(object, "yaml", binary, size);
    bough_free(binary);
}

static void run_frames(BoughNode *root) {
    static const double times[] = {0, 0.7, 100};
    BoughDrawList *list = bough_draw_list_new();
    for (size_t i = 0; i < BOUGH_COUNT_OF(times) && bough_update(root, times[i]); i++) {
        BoughView view = {.viewport = {0, 0, 64, 64}, .eye = {0, 0, 5}, .explain = i == 1};
        if (i) bough_view_frame(&view, root, (BoughVec3){0, 1, 0});
        bough_cull(list, root, &view, NULL);
    }
    bough_draw_list_free(list);
}

// Every tree in the graph, as the top object need not be a scene.
static void play(void *object) {
    size_t count = 0;
    BoughObject **owned = bough_list_owned(object, &count, NULL);
    for (size_t i = 0; i < count; i++) bough_retain(owned[i]);
    for (size_t i = 0; i < count; i++) {
        BoughScene *scene = bough_cast(BoughScene, owned[i]);
        BoughNode *node = bough_cast(BoughNode, owned[i]);
        BoughClip *clip = scene ? bough_cast(BoughClip, bough_list_at(scene, "clips", 0)) : NULL;
        BoughMixer *mixer = clip ? bough_node_mixer(scene->root) : NULL;
        if (mixer) bough_mixer_play(mixer, clip, NULL, NULL);
        if (node && !bough_node_parent(node)) run_frames(node);
    }
    for (size_t i = 0; i < count; i++) bough_release(owned[i]);
    bough_free(owned);
}

void fuzz_load(const char *format, const uint8_t *bytes, size_t size) {
    BoughLoadOptions options = {.format = format,
                                .limits = {.max_bytes = MOST_BYTES, .max_objects = MOST_OBJECTS}};
    BoughError error = {0};
    void *object = bough_load_memory(bytes, size, &options, &error);
    require(object || error.cause[0], "a refusal has a cause", "");
    if (object) {
        check_saving(object);
        play(object);
        bough_free(bough_save_memory(object, NULL, NULL, NULL));
        bough_release(object);
    }
    require(bough_live_objects() == 0, "no object is left", error.message);
}
