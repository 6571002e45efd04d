#include "figure.h"

TestSuite(clips, .init = plant, .fini = fell);

Test(clips, play_only_when_asked_and_override_other_controllers) {
    BoughClip *clip = add_clip("walk", body, 10, 14);
    cr_assert_eq(x_at(body, 1), 1);
    must(bough_animate(body,
                       &(BoughKeyframeOptions){"translation", .count = 1, .width = 3,
                                               .times = (float[]){0}, .values = (float[]){5, 6, 7}},
                       &error));
    play(clip, (BoughPlayOptions){.now = 10});
    cr_assert(x_at(body, 11) == 11 && bough_node_translation(body).y == 6);
    bough_mixer_stop(mixer, 11, 0);
    cr_assert_eq(x_at(body, 12), 5);
    cr_assert(bough_scene_find_clip(scene, "walk", NULL) == clip &&
              bough_scene_find_clip(scene, "0", NULL) == clip);
    must_fail(bough_scene_find_clip(scene, "7", &error), "the scene has 0 'walk'");
    must_fail(bough_scene_find_clip(scene, "Walk", &error), "did you mean 'walk'");
}

Test(clips, pause_speed_up_and_seek_without_a_jump) {
    BoughLayer *layer = play(add_clip("", body, 0, 4), (BoughPlayOptions){0});
    bough_layer_set_speed(layer, 1, 0);
    cr_assert_eq(x_at(body, 50), 1);
    bough_layer_set_speed(layer, 50, 2);
    cr_assert_eq(x_at(body, 51), 3);
    bough_layer_seek(layer, 60, 0.5);
    cr_assert(x_at(body, 60.25) == 1 && bough_layer_time(layer, 60.25) == 1);
}

Test(clips, cross_fade_and_give_back_what_only_the_old_one_drove) {
    BoughClip *walk = add_clip("walk", body, 10, 10), *run = add_clip("run", body, 20, 20);
    add_track(walk, arm, "translation.x", 1, (float[]){6, 6});
    BoughQuat turns[] = {turn(0, 0, 1, 80), turn(0, 0, 1, 80)};
    add_track(run, arm, "rotation", 4, &turns->x);
    play(walk, (BoughPlayOptions){0});
    x_at(body, 1);
    play(run, (BoughPlayOptions){.now = 1, .fade = 2});
    cr_assert(x_at(body, 1) == 10 && x_at(body, 1.5) == 12.5F && x_at(arm, 1.5) == 5);
    assert_near(bough_node_rotation(arm).z, sin(10 * BOUGH_PI / 180), 1e-6);
    cr_assert(x_at(body, 3) == 20 && x_at(arm, 3) == 2 && x_at(body, 1.5) == 12.5F);
    bough_mixer_stop(mixer, 4, 1);
    cr_assert_eq(x_at(body, 4.5), 10.5F);
}

Test(clips, layers_mix_cover_and_add_within_their_masks) {
    BoughClip *both = add_clip("", body, 100, 104);
    add_track(both, arm, "translation.x", 1, (float[]){50, 58});
    play(add_clip("", arm, 10, 10), (BoughPlayOptions){0})->weight = 3;
    play(add_clip("", arm, 30, 30), (BoughPlayOptions){.keep_others = true});
    cr_assert_eq(x_at(arm, 2), 15);
    BoughLayer *top = play(both, (BoughPlayOptions){.mode = BOUGH_LAYER_ADD});
    top->weight = 0.5F;
    cr_assert(x_at(arm, 2) == 15 + 2 && x_at(body, 2) == 1 + 1);
    top->mode = BOUGH_LAYER_OVER;
    must(bough_list_append(top, "mask", arm, &error));
    cr_assert(x_at(arm, 2) == (15 + 54) / 2.0F && x_at(body, 2) == 1);
}

Test(clips, blend_any_controller_and_outlive_their_targets) {
    BoughClip *clip = add_clip("", body, 0, 4);
    BoughSpinController *spin = bough_new(BoughSpinController);
    must(bough_clip_add_track(clip, spin, arm, &error));
    bough_release(spin);
    play(clip, (BoughPlayOptions){0})->weight = 0.5F;
    x_at(arm, 0.3);
    x_at(arm, 2);
    assert_near(bough_node_rotation(arm).y, sin(0.5), 1e-6);
    bough_node_detach(arm);
    cr_assert_eq(x_at(body, 3), 2);
    BoughClip *inner = bough_new(BoughClip);
    must_fail(bough_clip_add_track(clip, inner, body, &error), "a Clip cannot be a track");
    bough_release(inner);
}

Test(clips, clones_share_keys_and_play_apart_and_what_is_attached_does_not_lag) {
    BoughClip *clip = add_clip("", body, 0, 4);
    add_node(arm, "sword", 0, 1, 0);
    play(clip, (BoughPlayOptions){0});
    x_at(body, 1);
    BoughNode *twin = bough_clone(scene->root, NULL, NULL);
    BoughLayer *layer = bough_list_at(bough_node_mixer(twin), "layers", 0);
    cr_assert_eq(bough_get_array(bough_list_at(layer->clip, "tracks", 0), "values"),
                 bough_get_array(bough_list_at(clip, "tracks", 0), "values"));
    layer->offset = 2;
    cr_assert(bough_update(twin, 1) && x_at(body, 1) == 1);
    assert_vec3(world_point(bough_node_find(twin, "sword"), 0, 0, 0), 5, 1, 0);
    bough_mixer_stop(bough_node_mixer(twin), 1, 0);
    cr_assert_eq(bough_node_translation(bough_node_find(twin, "body")).x, 1);
    bough_release(twin);
}

Test(clips, from_another_scene_bind_by_name) {
    BoughClip *clip = add_clip("wave", arm, 0, 8);
    add_track(clip, body, "translation.x", 1, (float[]){0, 1});
    add_track(clip, bough_node_new_state(arm, BOUGH_TYPE(BoughMaterial), NULL), "opacity", 1,
              (float[]){0, 1});
    bough_new_controller(arm, BOUGH_TYPE(BoughSpinController), NULL);
    BoughScene *other = bough_scene_new();
    BoughNode *other_arm = add_node(add_node(other->root, "torso", 0, 0, 0), "arm", 0, 0, 0);
    BoughMaterial *material = bough_node_new_state(other_arm, BOUGH_TYPE(BoughMaterial), NULL);
    size_t bound;
    must(bough_scene_add_animation(other, scene, &bound, &error));
    cr_assert_eq(bound, 3);
    must(bough_mixer_play(bough_node_mixer(other->root), bough_scene_find_clip(other, "wave", NULL),
                          NULL, &error));
    cr_assert(bough_update(other->root, 1) && bough_node_translation(other_arm).x == 2 &&
              material->opacity == 0.25F);
    assert_near(bough_node_rotation(other_arm).y, sin(0.5), 1e-6);
    cr_assert_eq(bough_node_translation(arm).x, 2, "the source must not move");
    bough_release(other);
}

Test(clips, only_a_track_may_name_its_target) {
    void *spin = bough_new_controller(body, BOUGH_TYPE(BoughSpinController), NULL);
    must(bough_set_link(spin, "target", arm, &error));
    must_fail(bough_validate(scene, &error), "only for a clip's tracks");
}

Test(clips, each_mask_covers_only_its_own_branches) {
    BoughNode *hand = add_node(arm, "hand", 3, 0, 0), *leg = add_node(body, "leg", 4, 0, 0);
    BoughNode *const nodes[] = {hand, leg, body, arm}, *const masks[] = {arm, leg};
    for (size_t i = 0; i < BOUGH_COUNT_OF(masks); i++) {
        float x = 10 * (float)(i + 1);
        BoughClip *clip = add_clip("", nodes[0], x, x);
        for (size_t k = 1; k < BOUGH_COUNT_OF(nodes); k++)
            add_track(clip, nodes[k], "translation.x", 1, (float[]){x, x});
        must(bough_list_append(play(clip, (BoughPlayOptions){.mode = BOUGH_LAYER_OVER}), "mask",
                               masks[i], &error));
    }
    cr_assert(x_at(body, 0) == 1 && x_at(arm, 0) == 10 && x_at(hand, 0) == 10 &&
              x_at(leg, 0) == 20);
    must(bough_node_reparent(hand, leg, BOUGH_KEEP_LOCAL, &error));
    cr_assert_eq(x_at(hand, 0), 20);
}

Test(clips, faded_layers_do_not_pile_up_among_many) {
    BoughClip *clip = add_clip("", body, 0, 4);
    for (int i = 0; i < 1000; i++) {
        BoughLayer *layer = play(clip, (BoughPlayOptions){.now = i, .keep_others = true});
        if (i >= 100) bough_layer_fade(layer, i, 0, 0.5);
        cr_assert_leq(bough_list_count(mixer, "layers"), 2 * (size_t)102);
    }
    for (size_t i = 0; i < 100; i++)
        cr_assert_eq(((BoughLayer *)bough_list_at(mixer, "layers", i))->since, i);
}

Test(clips, bones_added_one_by_one_leave_a_clone_alone) {
    BoughSkin *skin = bough_object_new(BOUGH_TYPE(BoughSkin), NULL), *twin = NULL;
    BoughAffine bind = bough_affine_identity();
    for (int i = 0; i < 100; i++) {
        if (i == 30) twin = bough_clone(skin, NULL, NULL);
        if (i == 60) {
            const void *rows = bough_array_data(bough_get_array(skin, "inverse_binds"));
            must(bough_set_array(skin, "inverse_binds", rows, 60, 12, &error));
        }
        bind.rows[0][3] = (float)i;
        must(bough_skin_add_bone(skin, arm, &bind, &error));
    }
    const BoughArray *binds = bough_get_array(skin, "inverse_binds");
    cr_assert(bough_array_rows(binds) == 100 &&
              bough_array_rows(bough_get_array(twin, "inverse_binds")) == 30);
    for (int i = 0; i < 100; i++)
        cr_assert_eq(((const BoughAffine *)bough_array_data(binds))[i].rows[0][3], i);
    bough_release(twin);
    bough_release(skin);
}
