// Besides what every target checks: the images of what loads are decoded, and its export loads.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool ok, const BoughError *error) {
    if (ok) return;
    fprintf(stderr, "broken promise: what loaded exports, and the export loads: %s\n",
            error->message);
    abort();
}

static void decode_and_pose(BoughScene *scene) {
    size_t count = 0;
    bough_update(scene->root, 0);
    BoughObject **owned = bough_list_owned(scene, &count, NULL);
    for (size_t i = 0; i < count; i++) {
        BoughTexture *texture = bough_cast(BoughTexture, owned[i]);
        BoughMesh *mesh = bough_cast(BoughMesh, owned[i]);
        if (texture) bough_texture_image(texture, &(BoughImage){0}, NULL);
        if (mesh) bough_mesh_pose(mesh, &(BoughPose){0});
    }
    bough_free(owned);
}

// Sampling an animation that lasts hours is bounded, but too slow for a fuzzer.
static bool stay_brief(void *reports, double fraction) {
    (void)fraction;
    return ++*(int *)reports < 16;
}

static void export(BoughScene *scene) {
    BoughError error;
    size_t size;
    BoughSaveOptions options = {.format = "glb", .progress = stay_brief, .context = &(int){0}};
    void *saved = bough_save_memory(scene, &size, &options, &error);
    if (!saved && error.kind == BOUGH_ERROR_CANCELLED) return;
    require(saved, &error);
    void *again = bough_load_memory(saved, size, NULL, &error);
    require(again, &error);
    bough_release(again);
    bough_free(saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    BoughLoadOptions options = {.format = "gltf", .limits = fuzz_limits};
    fuzz_watch_memory();
    BoughScene *scene = bough_load_memory(bytes, size, &options, NULL);
    if (scene) {
        decode_and_pose(scene);
        export(scene);
        bough_release(scene);
    }
    fuzz_check_memory();
    if (scene || bough_live_objects()) fuzz_load("gltf", bytes, size);
    return 0;
}
