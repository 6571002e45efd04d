// Cut, changed and very large files, and running out of memory.
#include "fixture.h"

#include "object/memory_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {SEEDS "features.glb", SEEDS "features.gltf",
                                      SEEDS "meshopt.glb"};

// From a block of exactly that size, so that the sanitizer sees a read past the end.
static BoughScene *load_copy(const void *bytes, size_t size, BoughError *error) {
    char *copy = memcpy(malloc(size), bytes, size);
    BoughLoadOptions options = {.format = "gltf", .limits.max_bytes = 1 << 20};
    BoughScene *scene = bough_load_memory(copy, size, &options, error);
    free(copy);
    return scene;
}

Test(damage, every_truncation_is_an_error) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(samples); i++) {
        size_t size;
        const char *bytes = file_contents(samples[i], &size);
        for (size_t cut = 4; cut < size - (bytes[size - 1] == '\n'); cut++) {
            BoughError error;
            if (load_copy(bytes, cut, &error) || error.kind != BOUGH_ERROR_INVALID ||
                bough_live_objects())
                cr_assert_fail("%s cut to %zu bytes", samples[i], cut);
        }
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(damage, every_changed_byte_gives_an_error_or_a_scene_that_plays) {
    size_t loaded = 0, refused = 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(samples); i += 2) {
        size_t size;
        uint8_t *bytes = (uint8_t *)file_contents(samples[i], &size);
        for (size_t at = 0; at < size; at++) {
            BoughError error = {0};
            uint8_t flip = 1 << at % 3;
            bytes[at] ^= flip;
            BoughScene *scene = load_copy(bytes, size, &error);
            bytes[at] ^= flip;
            if (scene && bough_list_count(scene, "clips")) pose_at(scene, "0", 0.3);
            loaded += scene != NULL;
            refused += !scene && *error.cause;
            bough_release(scene);
        }
        cr_assert_eq(bough_live_objects(), 0);
    }
    cr_assert(loaded > 1000 && refused > 1000);
}

Test(damage, every_failing_allocation_is_an_error) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(samples); i++) {
        for (size_t nth = 1;; nth++) {
            BoughError error;
            bough_fail_allocation(nth);
            BoughScene *scene = bough_load(samples[i], NULL, &error);
            bool reached = !bough_allocation_failure_pending();
            bough_fail_allocation(0);
            cr_assert(reached ? !scene && error.kind == BOUGH_ERROR_MEMORY : scene && nth > 20,
                      "allocation %zu", nth);
            bough_release(scene);
            cr_assert_eq(bough_live_objects(), 0);
            if (!reached) break;
        }
    }
}

Test(damage, limits_are_named) {
    must_fail(bough_load(samples[0], &(BoughLoadOptions){.limits.max_objects = 5}, &error),
              "`limits.max_objects`");
    must_fail(bough_load(samples[0], &(BoughLoadOptions){.limits.max_bytes = 8000}, &error),
              "`limits.max_bytes`");
    must_fail(bough_load(samples[0], &(BoughLoadOptions){.limits.max_nesting = 3}, &error),
              "`limits.max_nesting`");
}

static bool stop_at_third(void *calls, double fraction) {
    (void)fraction;
    return ++*(int *)calls < 3;
}

Test(damage, a_load_can_be_cancelled) {
    size_t size;
    const char *bytes = file_contents(samples[0], &size);
    BoughLoadOptions options = {.progress = stop_at_third, .context = &(int){0}};
    must_fail(bough_load_memory(bytes, size, &options, &error), "cancelled");
    cr_assert_eq(bough_live_objects(), 0);
}

enum {
    DEPTH = 30000
};

static void load_and_export_deep_file(void) {
    FILE *file = fopen(scratch_path("deep.gltf"), "wb");
    fputs("{\"asset\":{\"version\":\"2.0\"},\"nodes\":[", file);
    for (int i = 1; i <= DEPTH; i++)
        fprintf(file, "{\"translation\":[1,0,0],\"children\":[%d]},", i);
    fputs("{\"name\":\"end\",\"extras\":", file);
    for (int i = 0; i < 2 * DEPTH; i++) fputc(i < DEPTH ? '[' : ']', file);
    fputs("}]}", file);
    fclose(file);
    size_t size;
    const char *text = file_contents(scratch_path("deep.gltf"), &size);
    BoughScene *scene;
    must(scene = bough_load_memory(text, size, &(BoughLoadOptions){.limits.max_nesting = DEPTH + 3},
                                   &error));
    must(bough_save(keep_scene(scene), scratch_path("deep.glb"), NULL, &error));
    assert_vec3(position_of(keep_scene(bough_load(scratch_path("deep.glb"), NULL, NULL)), "end"),
                DEPTH, 0, 0);
}

Test(damage, depth_takes_no_stack) {
    run_on_small_stack(load_and_export_deep_file);
}
