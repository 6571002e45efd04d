// The scenes of the gallery.
#include "picture.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

TestSuite(examples, .init = open_picture, .fini = close_picture, .timeout = 120);

static const char *const names[] = {"states",  "textures", "lights",  "billboards",
                                    "program", "mirror",   "monitor", "lod",
                                    "bsp",     "portals",  "shadows", "decals"};

static void show(BoughScene *scene) {
    bough_release(root);
    root = bough_retain(scene->root);
    view.camera = bough_cast(BoughCamera, bough_node_find(root, "main"));
    cr_assert_not_null(view.camera);
    bough_release(scene);
}

static BoughScene *load_example(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, SOURCE_DIR "/apps/examples/%s.yaml", name);
    BoughScene *scene;
    must(scene = bough_load(path, NULL, &error));
    return scene;
}

Test(examples, each_draws_the_same_after_a_save_in_either_form) {
    for (size_t i = 0; i < 2 * BOUGH_COUNT_OF(names); i++) {
        BoughScene *scene = load_example(names[i / 2]), *copy;
        size_t size;
        void *bytes;
        must(bytes = bough_save_memory(
                 scene, &size, &(BoughSaveOptions){.format = i % 2 ? "yaml" : "bough"}, &error));
        must(copy = bough_load_memory(bytes, size, NULL, &error));
        bough_free(bytes);
        show(scene);
        draw_at(0.7);
        cr_assert_gt(covered(), SIDE * SIDE / 10, "%s", names[i / 2]);
        uint8_t first[sizeof pixels];
        memcpy(first, pixels, sizeof first);
        show(copy);
        draw_at(0.7);
        cr_assert_arr_eq(pixels, first, sizeof first, "%s", names[i / 2]);
        cr_assert_eq(log_count, 0, "%s", logged);
    }
}

Test(examples, the_urn_is_hidden_by_the_door_alone) {
    show(load_example("portals"));
    view.explain = true;
    drawn();
    cr_assert_str_eq(skipped(), "urn:portal");
}

// Sets some floats of the object to `bad`, through the struct, since a setter might refuse it.
static void spoil(void *object, float bad, uint64_t *seed) {
    const BoughType *type = bough_type_of(object);
    for (size_t i = 0; i < bough_type_field_count(type); i++) {
        const BoughField *field = bough_type_field_at(type, i);
        if (field->kind >= BOUGH_KIND_FLOAT && field->kind <= BOUGH_KIND_QUAT &&
            !(field->flags & BOUGH_FIELD_COLD) && random_below(seed, 8) == 0)
            *(float *)((char *)object + field->offset) = bad;
    }
}

Test(examples, bad_numbers_still_draw) {
    const float bad[] = {NAN, INFINITY, -FLT_MAX, 0};
    uint64_t seed = 2;
    for (size_t i = 0; i < 4 * BOUGH_COUNT_OF(names); i++) {
        show(load_example(names[i / 4]));
        BoughWalk walk = {.top = root};
        for (BoughNode *node; (node = bough_walk_next(&walk));) {
            if (node != root) spoil(node, bad[i % 4], &seed);
            for (size_t j = 0; j < bough_list_count(node, "states"); j++)
                spoil(bough_list_at(node, "states", j), bad[i % 4], &seed);
        }
        draw();
    }
}

Test(examples, one_command_draws_every_picture_of_the_gallery) {
    CommandResult result = run_command(
        "'%s/docs/gallery/render' '%s/bin' . && grep -o 'gallery/[a-z-]*.png' '%s/docs/gallery.md' "
        "| cut -d/ -f2 | sort > named && ls *.png | sort | diff - named",
        SOURCE_DIR, BUILD_DIR, SOURCE_DIR);
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    cr_assert_str_empty(result.err);
}
