#include "fuzz.h"

#include "meter.h"
#include "render/draw_list.h"
#include "scene/states/image_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 4 << 20,
    MOST_OBJECTS = 5000,
    MOST_AS_TEXT = 16 << 10, // the text form is slow, so it gets a share of the small ones
};

const BoughLimits fuzz_limits = {.max_bytes = MOST_BYTES, .max_objects = MOST_OBJECTS};

static void require(bool condition, const char *promise, const char *detail) {
    if (condition) return;
    fprintf(stderr, "broken promise: %s: %s\n", promise, detail);
    abort();
}

static void require_heap_within(uint64_t most, const char *promise) {
    char detail[80];
    snprintf(detail, sizeof detail, "%" PRIu64 " bytes, not %" PRIu64, meter_peak(), most);
    require(meter_peak() <= most, promise, detail);
}

void fuzz_watch_memory(void) {
    meter_restart();
}

// A graph and its round trip are alive together, with their files, images and working space.
void fuzz_check_memory(void) {
    require_heap_within(8 * (uint64_t)MOST_BYTES + 2048 * (uint64_t)MOST_OBJECTS,
                        "memory is in proportion to the limits");
}

bool fuzz_decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    const uint64_t working_space = 1 << 20;
    fuzz_watch_memory();
    bool sound = bough_image_measure(bytes, size, image, error);
    require_heap_within(working_space + size, "measuring an image does not decode it");
    if (!sound) return false;
    uint64_t measured = bough_image_offset(image, image->faces, 0);
    if (measured > 4 * (uint64_t)MOST_BYTES)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "too large");
    bool decoded = bough_image_decode(bytes, size, image, error);
    require(!decoded || bough_image_offset(image, image->faces, 0) == measured,
            "an image is as large as it measured", "");
    require_heap_within(working_space + size + 3 * measured,
                        "decoding takes about what was measured");
    return decoded;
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

static void walk_about(BoughNavMesh *mesh) {
    BoughRoute route = {0};
    if (bough_nav_mesh_route(mesh, (BoughVec3){-3, 0, -1}, (BoughVec3){3, 1, 1}, &route, NULL))
        require(route.count >= 2, "a route has two ends", "");
    bough_free(route.corners);
}

// Every tree in the graph, as the top object need not be a scene.
static void play(void *object) {
    size_t count = 0;
    BoughObject **owned = bough_list_owned(object, &count, NULL);
    for (size_t i = 0; i < count; i++) bough_retain(owned[i]);
    for (size_t i = 0; i < count; i++) {
        BoughScene *scene = bough_cast(BoughScene, owned[i]);
        BoughNode *node = bough_cast(BoughNode, owned[i]);
        BoughTexture *texture = bough_cast(BoughTexture, owned[i]);
        if (texture) bough_texture_image(texture, &(BoughImage){0}, NULL);
        BoughClip *clip = scene ? bough_cast(BoughClip, bough_list_at(scene, "clips", 0)) : NULL;
        BoughMixer *mixer = clip ? bough_node_mixer(scene->root) : NULL;
        if (mixer) bough_mixer_play(mixer, clip, NULL, NULL);
        if (node && !bough_node_parent(node)) run_frames(node);
        if (bough_is(node, BOUGH_TYPE(BoughNavMesh))) walk_about((BoughNavMesh *)node);
    }
    for (size_t i = 0; i < count; i++) bough_release(owned[i]);
    bough_free(owned);
}

void fuzz_load(const char *format, const uint8_t *bytes, size_t size) {
    fuzz_load_at(NULL, format, bytes, size);
}

void fuzz_load_at(const char *path, const char *format, const uint8_t *bytes, size_t size) {
    BoughLoadOptions options = {.format = format, .path = path, .limits = fuzz_limits};
    fuzz_watch_memory();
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
    fuzz_check_memory();
}
