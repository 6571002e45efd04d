// The examples together use every controller. Their first thousand frames must have the same bits
// in every build, and after a save and a load.
#include "tests/support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 1000
};

// Those of release 1.0.0 come first, and keep its hash.
static const char *const names[] = {"keys",     "turns", "waves", "chase",  "reach",
                                    "fountain", "clips", "comet", "scripts"};
enum {
    RELEASED = 7
};

static BoughNode *load_examples(size_t first, size_t end) {
    BoughNode *root = bough_new(BoughNode);
    for (size_t i = first; i < end; i++) {
        char path[4096];
        snprintf(path, sizeof path, SOURCE_DIR "/apps/examples/%s.yaml", names[i]);
        BoughScene *scene;
        must((scene = bough_load(path, NULL, &error)) &&
             bough_node_attach(root, scene->root, &error));
        bough_release(scene);
    }
    return root;
}

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; bytes && i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

static void mix_node(uint64_t *hash, BoughNode *node) {
    BoughAffine world = bough_node_world(node);
    mix(hash, &world, sizeof world);
    BoughMaterial *material = bough_node_effective_state(node, BOUGH_STATE_MATERIAL, NULL);
    BoughTextureState *stage = bough_node_effective_state(node, BOUGH_STATE_TEXTURE, NULL);
    if (material) mix(hash, &material->emissive, sizeof material->emissive);
    if (stage) mix(hash, &stage->texture->width, sizeof stage->texture->width);
    BoughPose pose;
    if (!bough_is(node, BOUGH_TYPE(BoughMesh)) ||
        bough_is(bough_mesh_geometry((BoughMesh *)node), BOUGH_TYPE(BoughShape)))
        return;
    cr_assert(bough_mesh_pose((BoughMesh *)node, &pose));
    mix(hash, pose.positions, pose.data->vertex_count * sizeof(BoughVec3));
    mix(hash, pose.data->colors, pose.data->vertex_count * sizeof(BoughVec4));
}

// Saves and loads the scene before frame `saved_at`, if there is such a frame.
static uint64_t hash_of_frames(BoughNode *root, int saved_at, const char *format) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == saved_at) {
            must(bough_save(root, scratch_path("saved"), &(BoughSaveOptions){.format = format},
                            &error));
            bough_release(root);
            must((root = bough_load(scratch_path("saved"), NULL, &error)));
        }
        if (!bough_update(root, frame / 60.0)) cr_assert_fail("out of memory");
        BoughWalk walk = {.top = root};
        for (BoughNode *node; (node = bough_walk_next(&walk));) mix_node(&hash, node);
    }
    bough_release(root);
    return hash;
}

Test(repeatable, a_thousand_frames_have_one_hash) {
    uint64_t hash = hash_of_frames(load_examples(0, RELEASED), -1, NULL);
    cr_expect_eq(hash, 0xE623BBFF649FD294U, "the hash is %#" PRIx64, hash);
    cr_expect_eq(hash_of_frames(load_examples(0, RELEASED), 0, "bough"), hash);
    cr_expect_eq(hash_of_frames(load_examples(0, RELEASED), 77, "bough"), hash);
    cr_expect_eq(hash_of_frames(load_examples(0, RELEASED), 91, "yaml"), hash);
}

Test(repeatable, a_trail_and_scripts_are_the_same_after_a_save) {
    size_t end = BOUGH_COUNT_OF(names);
    cr_expect_eq(hash_of_frames(load_examples(RELEASED, end), 77, "yaml"),
                 hash_of_frames(load_examples(RELEASED, end), -1, NULL));
}

Test(repeatable, the_examples_use_every_controller) {
    BoughNode *root = load_examples(0, BOUGH_COUNT_OF(names));
    size_t count;
    BoughObject **owned = bough_list_owned(root, &count, NULL);
    for (size_t t = 0; t < bough_type_count(); t++) {
        const BoughType *type = bough_type_at(t);
        if (!bough_type_derives(type, BOUGH_TYPE(BoughController)) ||
            strncmp(type->name, "Bough", 5) != 0 || type->flags & BOUGH_TYPE_ABSTRACT)
            continue;
        size_t i = 0;
        while (i < count && !bough_is_exactly(owned[i], type)) i++;
        cr_expect_lt(i, count, "no example has a %s", bough_type_name(type));
    }
    bough_free(owned);
    bough_release(root);
}
