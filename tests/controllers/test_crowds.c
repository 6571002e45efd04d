// A crowd's update takes poses back late and finishes characters early, and must give what the four
// plain steps give.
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

// A program's own controller, which may look at any node: it copies one's place to its target.
typedef struct Mimic {
    BoughController base;
    BoughWeak *model;
} Mimic;

static void mimic(BoughController *self, BoughObject *target, double time) {
    (void)time;
    const BoughNode *model = bough_weak_get(((Mimic *)self)->model);
    if (model) bough_node_set_translation((BoughNode *)target, bough_node_translation(model));
}

BOUGH_DEFINE_TYPE(Mimic, BoughController,
                  .methods = &(const BoughControllerMethods){.apply = mimic},
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(Mimic, model, WEAK, BoughNode, .help = "Whom")));

static void mimic_early(BoughController *self, BoughNode *top, double time) {
    (void)top;
    mimic(self, self->owner, time);
}

static void do_nothing(BoughController *self, BoughObject *target, double time) {
    (void)self, (void)target, (void)time;
}

typedef Mimic EarlyMimic;

BOUGH_DEFINE_TYPE(EarlyMimic, Mimic,
                  .methods = &(const BoughControllerMethods){
                      .apply = do_nothing, .stage = BOUGH_STAGE_WORLD, .look_back = mimic_early});

static void *new_mimic(BoughNode *model) {
    void *controller = bough_new(Mimic);
    must(bough_set_link(controller, "model", model, &error));
    return controller;
}

// It takes the reference to the controller.
static void give_controller(BoughNode *node, void *controller) {
    must(bough_add_controller(node, controller, &error));
    bough_release(controller);
}

// Some play at half weight, so that what they were put over shows. It takes the clip's reference.
static void play_on(BoughNode *player, BoughClip *clip) {
    BoughLayer *layer = bough_mixer_play(bough_node_mixer(player), clip,
                                         &(BoughPlayOptions){.keep_others = true}, NULL);
    cr_assert(layer);
    if (!below(3)) layer->weight = 0.5F;
    bough_release(clip);
}

static void play_new_clip(BoughNode *player, void *target, const char *field, size_t width) {
    float values[24];
    for (size_t i = 0; i < 2 * width; i++) values[i] = (float)below(100) / 10;
    BoughClip *clip = bough_new(BoughClip);
    add_track(clip, target, field, width, values);
    play_on(player, clip);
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

static Crowd make_crowd(uint32_t round, size_t tangles) {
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
    for (size_t i = 0; i < tangles; i++)
        entangle(&crowd, below(CROWD), round < 8 ? round : below(7));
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

enum {
    EDITS = 12
};

static BoughClip *first_clip(BoughNode *player) {
    BoughLayer *layer = bough_list_at(bough_node_mixer(player), "layers", 0);
    return layer ? layer->clip : NULL;
}

// What a game may do between frames.
static void edit(Crowd *crowd, size_t i, uint32_t way) {
    size_t other = below(CROWD);
    BoughNode *top = crowd->tops[i], *hips = bough_node_child(top, 0);
    BoughNode *far_hips = bough_node_child(crowd->tops[other], 0);
    BoughClip *clip = first_clip(top);
    void *skin = bough_get_link(crowd->meshes[i], "skin"), *track = NULL;
    if (way == 0)
        bough_node_set_translation(hips, bough_vec3(bough_node_translation(hips).x, 7, 8));
    if (way == 1) play_new_clip(top, hips, "scale", 3);
    if (way == 2) play_new_clip(top, far_hips, "translation", 3);
    if (way == 3) bough_mixer_stop(bough_node_mixer(top), 0, 0);
    if (way == 4) bough_controller_timing(bough_node_mixer(top))->active ^= true;
    if (way == 5) {
        void *wave = bough_new(BoughWaveController);
        must(bough_set_text(wave, "field", "translation.x", &error));
        give_controller(hips, wave);
    }
    if (way == 6) give_controller(crowd->hands[i], new_mimic(far_hips));
    // These two are found only as the mixer is about to run.
    if (way == 7 && clip) add_track(clip, far_hips, "translation", 3, (float[]){1, 2, 3, 4, 5, 6});
    if (way == 8 && clip)
        must(bough_clip_add_track(clip, track = new_mimic(far_hips), crowd->hands[i], &error));
    if (way == 9 && !bough_node_child(crowd->hands[i], 0)) {
        bough_node_detach(bough_retain(crowd->hands[i]));
        must(bough_node_attach(far_hips, crowd->hands[i], &error));
        bough_release(crowd->hands[i]);
    }
    if (way == 10)
        must(bough_list_remove(skin, "bones", 0, &error) &&
             bough_list_append(skin, "bones", crowd->hands[other], &error));
    if (way == 11) { // the copy shares the record of the pose, and has yet to claim its joints
        BoughNode *copy = bough_clone(top, NULL, NULL);
        must(copy && bough_node_attach(below(2) ? top->parent : scene->root, copy, &error));
        bough_release(copy);
    }
    bough_release(track);
}

static void update_both(Crowd crowds[2], int frame) {
    size_t walker = below(CROWD), carried = below(CROWD);
    for (size_t i = 0; i < 2; i++) {
        BoughVec3 place = bough_vec3((float)frame, 2, 0);
        bough_node_set_translation(crowds[i].tops[walker], place);
        bough_node_set_translation(crowds[i].tops[carried]->parent, place);
    }
    BoughNode *plain = crowds[1].root;
    double time = 0.3 * frame;
    cr_assert(bough_update(crowds[0].root, time) && bough_update_controllers(plain, time) &&
              bough_update_transforms(plain) && bough_update_world_controllers(plain, time) &&
              bough_update_bounds(plain));
    assert_same(crowds[0].root, plain);
}

// In the second, a controller that might look at any bone has every pose taken back first.
static void make_both(Crowd crowds[2], uint32_t round, size_t tangles) {
    for (size_t i = 0; i < 2; i++) crowds[i] = make_crowd(round, tangles);
    give_controller(crowds[1].root, new_mimic(NULL));
}

Test(crowds, one_update_gives_the_bits_of_its_four_steps) {
    for (uint32_t round = 0; round < 30; round++) {
        Crowd crowds[2];
        make_both(crowds, round, 12);
        for (int frame = 0; frame < 4; frame++) update_both(crowds, frame);
        bough_release(crowds[0].root);
        bough_release(crowds[1].root);
    }
}

Test(crowds, and_still_does_after_edits_between_frames) {
    for (uint32_t round = 0; round < 3 * EDITS; round++) {
        Crowd crowds[2];
        make_both(crowds, round, 0);
        // In every other round, no mixer can claim its joints until it has had some edits.
        void *onlooker = new_mimic(NULL);
        if (round % 2) give_controller(crowds[0].root, bough_retain(onlooker));
        for (int frame = 0; frame < 8; frame++) {
            if (frame == 4) bough_remove_controller(onlooker);
            uint32_t before = seed;
            for (size_t i = 0; frame >= 3 && i < 2; i++) {
                seed = before;
                for (size_t k = 0; k < 3; k++) {
                    uint32_t way = round < 2 * EDITS ? round / 2 : below(EDITS);
                    edit(&crowds[i], below(CROWD), way);
                }
            }
            update_both(crowds, frame);
        }
        for (size_t i = 0; i < 2; i++)
            cr_assert(bough_restore_controllers(crowds[i].root) &&
                      bough_update_bounds(crowds[i].root));
        assert_same(crowds[0].root, crowds[1].root);
        bough_release(onlooker);
        bough_release(crowds[0].root);
        bough_release(crowds[1].root);
    }
}

Test(crowds, a_programs_controller_sees_a_bone_without_its_clip) {
    BoughClip *clip = bough_new(BoughClip);
    add_track(clip, arm, "translation", 3, (float[]){10, 0, 0, 50, 0, 0});
    must(play(clip, (BoughPlayOptions){0}));
    bough_release(clip);
    for (int second = 0; second < 3; second++) assert_near(x_at(arm, second), 10 + 10 * second, 0);
    cr_assert(bough_restore_controllers(scene->root));
    assert_near(bough_node_translation(arm).x, 2, 0);
    const BoughType *types[] = {BOUGH_TYPE(Mimic), BOUGH_TYPE(EarlyMimic)};
    for (size_t i = 0; i < 2; i++) {
        bough_node_set_translation(body, bough_vec3(0, 0, 0));
        assert_near(x_at(arm, 1), 20, 0);
        void *controller = bough_new_controller(body, types[i], NULL);
        must(bough_set_link(controller, "model", arm, &error));
        assert_near(x_at(body, 3), 2, 0);
        bough_remove_controller(controller);
    }
}

// More bounds than are finished at once, and a mesh with more joints than that too.
Test(crowds, each_skinned_mesh_is_bounded_by_its_own_joints) {
    enum {
        MESHES = 40,
        MOST_BONES = 300
    };
    BoughNode *meshes[MESHES];
    for (size_t m = 0; m < MESHES; m++) {
        size_t count = m == 20 ? MOST_BONES : 1 + m % 9;
        BoughVec3 positions[MOST_BONES] = {0};
        uint32_t joints[MOST_BONES];
        float weights[MOST_BONES];
        BoughSkin *skin = bough_new(BoughSkin);
        BoughAffine bind = bough_affine_identity();
        for (uint32_t i = 0; i < count; i++) {
            must(bough_skin_add_bone(skin, add_node(scene->root, "", (float)i, (float)m, 0), &bind,
                                     &error));
            joints[i] = i;
            weights[i] = 1;
        }
        BoughGeometry *geometry = bough_geometry_new(
            &(BoughVertexOptions){BOUGH_PRIMITIVE_POINTS, count, .positions = positions}, NULL);
        must(bough_set_array(geometry, "joints", joints, count, 1, &error) &&
             bough_set_array(geometry, "weights", weights, count, 1, &error) &&
             bough_set_link(meshes[m] = add_mesh(scene->root, "", geometry), "skin", skin, &error));
        bough_release(skin);
    }
    cr_assert(bough_update(scene->root, 0));
    for (size_t m = 0; m < MESHES; m++) {
        BoughBound bound = bough_node_bound(meshes[m]);
        double half = (double)(m == 20 ? MOST_BONES - 1 : m % 9) / 2;
        assert_near(bound.center.x, half, 0.01);
        assert_near(bound.center.y, (double)m, 0.01);
        assert_near(bound.radius, half, 0.01);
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
