// A pose is the same whatever was played or edited before it, and in a saved copy.
#include "figure.h"

#include <stdio.h>
#include <string.h>

TestSuite(history, .init = plant, .fini = fell);

static BoughScene *saved_copy(const char *format) {
    BoughScene *copy = NULL;
    must(bough_save(scene, scratch_path("saved"), &(BoughSaveOptions){.format = format}, &error) &&
         (copy = bough_load(scratch_path("saved"), NULL, &error)));
    return copy;
}

// The arm's translation and its angle about y: live, in saved copies and in a clone, three times
// over.
static void assert_arm(double time, float x, float y, double angle) {
    BoughScene *scenes[] = {bough_retain(scene), saved_copy("bough"), saved_copy("yaml"),
                            bough_clone(scene, NULL, NULL)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(scenes); i++) {
        BoughNode *node = bough_node_find(scenes[i]->root, "arm");
        for (int again = 0; again < 3; again++) {
            cr_assert(bough_update(scenes[i]->root, time));
            assert_vec3(bough_node_translation(node), x, y, 0);
            assert_vec3(bough_quat_rotate(bough_node_rotation(node), bough_vec3(0, 0, 1)),
                        sin(angle), 0, cos(angle));
        }
        bough_release(scenes[i]);
    }
}

static void *new_track(BoughClip *clip, const BoughType *type) {
    void *track = bough_object_new(type, NULL);
    must(bough_clip_add_track(clip, track, arm, &error));
    bough_release(track);
    return track;
}

// It adds 1 at time 1.
static BoughWaveController *set_wave(BoughWaveController *wave, const char *field) {
    wave->period = 4;
    must(bough_set_text(wave, "field", field, &error));
    return wave;
}

static BoughClip *waving_clip(void) {
    BoughClip *clip = add_clip("", body, 1, 1);
    set_wave(new_track(clip, BOUGH_TYPE(BoughWaveController)), "translation.y");
    return clip;
}

Test(history, a_path_track_may_start_or_stop_following) {
    BoughClip *clip = add_clip("", body, 1, 1);
    BoughPathController *path = new_track(clip, BOUGH_TYPE(BoughPathController));
    must(bough_set_floats(path, "points", (float[]){0, 0, 0, 4, 0, 0}, 6, &error));
    play(clip, (BoughPlayOptions){0})->weight = 0.5F;
    assert_arm(1, 1.5F, 0, -BOUGH_PI / 4);
    path->follow = false;
    assert_arm(1, 1.5F, 0, 0);
    must(bough_set_number(path, "follow", 1, &error));
    assert_arm(1, 1.5F, 0, -BOUGH_PI / 4);
}

Test(history, tracks_may_change_in_mid_play) {
    BoughClip *clip = add_clip("", arm, 10, 10);
    void *keys = bough_list_at(clip, "tracks", 0);
    BoughLayer *layer = play(clip, (BoughPlayOptions){0});
    layer->weight = 0.5F;
    assert_arm(1, 6, 0, 0);
    must(bough_set_text(keys, "field", "scale.x", &error));
    assert_arm(1, 2, 0, 0);
    cr_assert_eq(bough_node_scale(arm).x, 5.5F);
    must(bough_set_text(keys, "field", "translation.y", &error));
    assert_arm(1, 2, 5, 0);
    must(bough_set_link(keys, "target", body, &error));
    assert_arm(1, 2, 0, 0);
    new_track(clip, BOUGH_TYPE(BoughSpinController));
    assert_arm(1, 2, 0, 0.5);
    must(bough_list_remove(clip, "tracks", 0, &error));
    assert_arm(0.5, 2, 0, 0.25);
    cr_assert_eq(bough_node_translation(body).y, 0);
    must(bough_set_link(layer, "clip", NULL, &error));
    assert_arm(1, 2, 0, 0);
}

Test(history, a_clip_may_be_attached_and_in_two_mixers) {
    BoughClip *clip = waving_clip();
    must(bough_add_controller(scene->root, clip, &error));
    assert_arm(1, 2, 1, 0);
    play(clip, (BoughPlayOptions){0});
    assert_arm(1, 2, 2, 0);
    must(bough_mixer_play(bough_node_mixer(arm), clip, NULL, &error));
    assert_arm(1, 2, 3, 0);
    bough_mixer_stop(mixer, 1, 0);
    assert_arm(3, 2, -2, 0);
    bough_controller_timing(clip)->active = false;
    assert_arm(1, 2, 0, 0);
}

Test(history, two_waves_of_an_attached_clip_add_up_once) {
    BoughClip *clip = waving_clip();
    set_wave(new_track(clip, BOUGH_TYPE(BoughWaveController)), "translation.y");
    must(bough_add_controller(body, clip, &error));
    assert_arm(1, 2, 2, 0);
    bough_remove_controller(clip);
    assert_arm(1, 2, 0, 0);
}

Test(history, a_look_at_track_does_not_lag_behind_later_tracks) {
    BoughClip *clip = add_clip("", body, 0, 0);
    BoughLookAtController *look = new_track(clip, BOUGH_TYPE(BoughLookAtController));
    look->point = bough_vec3(0, 0, -1);
    add_track(clip, arm, "translation.x", 1, (float[]){0, 4});
    must(bough_add_controller(body, clip, &error));
    assert_arm(1, 1, 0, BOUGH_PI / 4);
}

Test(history, a_wave_under_another_may_change_its_field) {
    const BoughType *type = BOUGH_TYPE(BoughWaveController);
    BoughWaveController *lower = set_wave(bough_new_controller(arm, type, NULL), "translation.y");
    set_wave(bough_new_controller(arm, type, NULL), "translation.y");
    assert_arm(1, 2, 2, 0);
    set_wave(lower, "translation.x");
    assert_arm(1, 3, 1, 0);
}

Test(history, a_layer_that_stops_under_a_roll_leaves_nothing) {
    BoughClip *clip = add_clip("", arm, 7, 7);
    new_track(clip, BOUGH_TYPE(BoughSpinController));
    BoughRollController *roll = bough_new_controller(arm, BOUGH_TYPE(BoughRollController), NULL);
    void *angle = bough_keyframe_new(
        &(BoughKeyframeOptions){
            .count = 1, .width = 1, .times = (float[]){0}, .values = (float[]){0.25F}},
        NULL);
    must(bough_set_link(roll, "angle", angle, &error));
    bough_release(angle);
    roll->axis = bough_vec3(0, 1, 0);
    play(clip, (BoughPlayOptions){0});
    assert_arm(1, 7, 0, 1.25);
    bough_mixer_stop(mixer, 1, 0);
    cr_assert_eq(bough_node_translation(arm).x, 2);
    assert_arm(1, 2, 0, 0.25);
}

Test(history, a_joint_that_is_removed_goes_back) {
    BoughIkController *ik = bough_new_controller(body, BOUGH_TYPE(BoughIkController), NULL);
    BoughIkJoint *joint = bough_new(BoughIkJoint);
    joint->min = joint->max = bough_vec3(0, 30, 0);
    must(bough_set_link(joint, "node", arm, &error) &&
         bough_list_append(ik, "joints", joint, &error));
    bough_release(joint);
    assert_arm(0, 2, 0, BOUGH_PI / 6);
    must(bough_list_remove(ik, "joints", 0, &error));
    assert_arm(0, 2, 0, 0);
}

Test(history, particles_go_when_their_controller_stops) {
    BoughGeometry *cloud = bough_object_new(BOUGH_TYPE(BoughParticles), NULL);
    BoughNode *mesh = add_mesh(body, "", cloud);
    BoughClip *clip = add_clip("", body, 0, 0);
    BoughController *emitter = new_track(clip, BOUGH_TYPE(BoughParticleController));
    must(bough_set_link(emitter, "target", mesh, &error));
    play(clip, (BoughPlayOptions){0});
    for (int step = 0; step < 4; step++) {
        emitter->timing.active = step != 1;
        if (step == 3) must(bough_list_remove(clip, "tracks", 1, &error));
        x_at(body, 1.01);
        cr_assert_eq(bough_geometry_data(cloud)->vertex_count, step % 2 ? 0 : 20);
    }
}

// The arm stands at 9, where a clip put it from 2.
static void load_in_mid_play(const char *record) {
    char text[1024];
    snprintf(text, sizeof text,
             "{bough: 1, root: {type: Node, name: arm, id: arm, translation: [9, 0, 0], "
             "controllers: [{type: Mixer, "
             "undo: [2, 9, 0, 0, 0, 0], %s layers: [{type: Layer, weight: 0.5, clip: {type: Clip, "
             "tracks: [{"
             "type: KeyframeController, target: {ref: arm}, field: translation.x, times: [0], "
             "values: [16]}]}}]}]}}",
             record);
    bough_release(scene);
    must(scene = bough_load_memory(text, strlen(text), NULL, &error));
    mixer = bough_node_mixer(scene->root);
}

Test(history, undo_rows_without_their_fields_are_of_the_layers) {
    load_in_mid_play("");
    assert_arm(0, 9, 0, 0);
    load_in_mid_play("");
    bough_mixer_stop(mixer, 0, 0);
    cr_assert_eq(bough_node_translation(scene->root).x, 2);
}

Test(history, undo_fields_that_do_not_fit_are_passed_over) {
    const char *const words[] = {"translation",
                                 "translation:2",
                                 "translation:-1",
                                 "name:3",
                                 "translation.x:3",
                                 "rotation:3",
                                 ":"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(words); i++) {
        char record[128];
        snprintf(record, sizeof record, "undo_targets: [{ref: arm}], undo_fields: '%s',", words[i]);
        load_in_mid_play(record);
        assert_arm(0, 12.5F, 0, 0);
    }
}
