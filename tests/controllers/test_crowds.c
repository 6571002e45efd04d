// A crowd's update finishes characters early, and must give what the four plain steps give.
#include "figure.h"

#include <string.h>

TestSuite(crowds, .init = plant, .fini = fell);

enum {
    CROWD = 70
};

static uint32_t seed;

static uint32_t below(uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

static BoughNode *add_skinned_mesh(BoughNode *parent, BoughNode *bone) {
    BoughVertexOptions face = {.vertex_count = 3,
                               .positions = (BoughVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    BoughGeometry *geometry = bough_geometry_new(&face, NULL);
    BoughNode *mesh = bough_node_new_mesh(parent, "mesh", geometry, NULL);
    BoughSkin *skin = bough_object_new(BOUGH_TYPE(BoughSkin), NULL);
    BoughAffine bind = bough_affine_identity();
    must(bough_skin_add_bone(skin, bone, &bind, &error) &&
         bough_set_array(geometry, "joints", NULL, 3, 1, &error) &&
         bough_set_array(geometry, "weights", (float[]){1, 1, 1}, 3, 1, &error) &&
         bough_set_link(mesh, "skin", skin, &error));
    bough_release(geometry);
    bough_release(skin);
    return mesh;
}

static void play_new_clip(BoughNode *player, void *target, const char *field, size_t width) {
    float values[24];
    for (size_t i = 0; i < 2 * width; i++) values[i] = (float)below(100) / 10;
    BoughClip *clip = bough_new(BoughClip);
    add_track(clip, target, field, width, values);
    must(bough_mixer_play(bough_node_mixer(player), clip, &(BoughPlayOptions){.keep_others = true},
                          &error));
    bough_release(clip);
}

static BoughNode *add_plain(BoughNode *parent) {
    return bough_node_new_child(parent, BOUGH_TYPE(BoughNode), NULL, NULL);
}

typedef struct Crowd {
    BoughNode *root, *tops[CROWD], *hands[CROWD], *meshes[CROWD];
} Crowd;

// Ways in which one character depends on another, or is changed after it was posed.
static void entangle(Crowd *crowd, size_t i, uint32_t way) {
    size_t other = below(CROWD);
    BoughNode *hand = crowd->hands[i], *far = crowd->hands[other];
    BoughSkin *skin = bough_get_link(crowd->meshes[other], "skin");
    if (way == 0) add_skinned_mesh(hand, far);
    if (way == 1) must(bough_set_link(crowd->meshes[i], "skin", skin, &error));
    if (way == 2) play_new_clip(crowd->tops[i], far, "scale", 3);
    if (way == 3) play_new_clip(crowd->tops[i], crowd->tops[other]->parent, "translation", 3);
    if (way == 4) play_new_clip(crowd->tops[i], skin, "inverse_binds", 12);
    if (way == 5) play_new_clip(hand, hand, "scale", 3);
    if (way == 6) {
        BoughNode *looker = below(2) ? hand : crowd->tops[i]->parent;
        void *look = bough_new_controller(looker, BOUGH_TYPE(BoughLookAtController), NULL);
        must(bough_set_link(look, "at", far, &error));
    }
}

static Crowd make_crowd(uint32_t round) {
    seed = round;
    Crowd crowd = {.root = bough_new(BoughNode)};
    BoughNode *group = add_plain(crowd.root);
    for (size_t i = 0; i < CROWD; i++) {
        if (!below(3)) group = add_plain(below(4) ? crowd.root : group);
        crowd.tops[i] = add_plain(group);
        BoughNode *hips = add_plain(crowd.tops[i]);
        crowd.meshes[i] = add_skinned_mesh(crowd.tops[i], crowd.hands[i] = add_plain(hips));
        play_new_clip(crowd.tops[i], hips, "translation", 3);
    }
    for (size_t i = 0; i < 12; i++) entangle(&crowd, below(CROWD), round < 8 ? round : below(7));
    return crowd;
}

static void assert_same(BoughNode *first, BoughNode *second) {
    BoughWalk walks[] = {{.top = first}, {.top = second}};
    for (BoughNode *a, *b; (a = bough_walk_next(walks)) && (b = bough_walk_next(walks + 1));) {
        bool same = !memcmp(&a->world, &b->world, sizeof a->world) &&
                    !memcmp(&a->bound, &b->bound, sizeof a->bound);
        size_t count;
        if (a->geometry)
            same &=
                !memcmp(bough_skin_palette(bough_get_link(a, "skin"), &count),
                        bough_skin_palette(bough_get_link(b, "skin"), &count), sizeof(BoughAffine));
        if (!same) cr_assert_fail("a node differs, with the seed at %u", seed);
    }
}

Test(crowds, one_update_gives_the_bits_of_its_four_steps) {
    for (uint32_t round = 0; round < 30; round++) {
        Crowd crowds[] = {make_crowd(round), make_crowd(round)};
        for (int frame = 0; frame < 4; frame++) {
            size_t walker = below(CROWD), carried = below(CROWD);
            for (size_t i = 0; i < 2; i++) {
                BoughVec3 place = bough_vec3((float)frame, 2, 0);
                bough_node_set_translation(crowds[i].tops[walker], place);
                bough_node_set_translation(crowds[i].tops[carried]->parent, place);
            }
            BoughNode *plain = crowds[1].root;
            double time = 0.3 * frame;
            cr_assert(bough_update(crowds[0].root, time) && bough_update_controllers(plain, time) &&
                      bough_update_transforms(plain) &&
                      bough_update_world_controllers(plain, time) && bough_update_bounds(plain));
            assert_same(crowds[0].root, plain);
        }
        bough_release(crowds[0].root);
        bough_release(crowds[1].root);
    }
}

Test(crowds, noise_in_a_rotation_counts_as_zero_however_nodes_are_placed) {
    BoughNode *group = add_plain(scene->root);
    for (size_t i = 0; i < 9; i++)
        bough_node_set_rotation(add_plain(group), (BoughQuat){1e-30F, -1e-22F, 1e-10F, 1});
    cr_assert(bough_update(scene->root, 0));
    for (size_t i = 0; i < 9; i++) {
        const BoughNode *node = bough_node_child(group, i);
        BoughAffine together = bough_node_world(node), singly = bough_node_compute_world(node);
        cr_assert_arr_eq(&together, &singly, sizeof singly);
        cr_assert(together.rows[2][0] == 0 && together.rows[1][0] == 2e-10F);
    }
}
