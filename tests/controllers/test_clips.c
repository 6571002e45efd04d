#include "tests/support/nodes.h"

#include <string.h>

static BoughScene *scene;
static BoughNode *body, *arm;
static BoughMixer *mixer;

static void plant(void) {
    scene = bough_scene_new();
    body = add_node(scene->root, "body", 1, 0, 0);
    arm = add_node(body, "arm", 2, 0, 0);
    mixer = bough_node_mixer(scene->root);
}

static void fell(void) {
    bough_release(scene);
    cr_expect_eq(bough_live_objects(), 0);
}

TestSuite(clips, .init = plant, .fini = fell);

// A track that goes from `from` to `to` in 4 seconds.
static void add_track(BoughClip *clip, void *target, const char *field, size_t width,
                      const float *values) {
    void *keys =
        bough_keyframe_new(&(BoughKeyframeOptions){field, .count = 2, .width = width,
                                                   .times = (float[]){0, 4}, .values = values},
                           NULL);
    must(bough_clip_add_track(clip, keys, target, &error));
    bough_release(keys);
}

static BoughClip *add_clip(const char *name, void *target, float from, float to) {
    BoughClip *clip = bough_new(BoughClip);
    must(bough_set_text(clip, "name", name, &error) &&
         bough_list_append(scene, "clips", clip, &error));
    add_track(clip, target, "translation.x", 1, (float[]){from, to});
    bough_release(clip);
    return clip;
}

static BoughLayer *play(BoughClip *clip, BoughPlayOptions options) {
    return bough_mixer_play(mixer, clip, &options, NULL);
}

static float x_at(const BoughNode *node, double time) {
    cr_assert(bough_update(scene->root, time));
    return bough_node_translation(node).x;
}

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

static void note_event(void *fired, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    strncat(fired, bough_name(event), 1);
}

static void assert_events(BoughRepeat repeat, double until, const char *wanted) {
    BoughClip *clip = add_clip("", body, 0, 4);
    bough_controller_timing(clip)->repeat = repeat;
    must(bough_clip_add_event(clip, "e", 4, &error) && bough_clip_add_event(clip, "s", 0, &error) &&
         bough_clip_add_event(clip, "a", 1.1, &error) &&
         bough_clip_add_event(clip, "b", 1.1, &error));
    // The same events, whether frames are long, short, or end exactly on them.
    const int frame_counts[] = {1, 2, 9, 90, 997};
    for (size_t i = 0; i < BOUGH_COUNT_OF(frame_counts); i++) {
        char fired[64] = "";
        play(clip, (BoughPlayOptions){0});
        for (int frame = 0; frame <= frame_counts[i]; frame++)
            bough_mixer_poll_events(mixer, until * frame / frame_counts[i], note_event, fired);
        cr_assert_str_eq(fired, wanted, "%d frames gave %s, not %s", frame_counts[i], fired,
                         wanted);
    }
}

Test(clips, events_fire_exactly_once) {
    assert_events(BOUGH_REPEAT_CLAMP, 9, "sabe");
    assert_events(BOUGH_REPEAT_WRAP, 9, "sabesabes");
    assert_events(BOUGH_REPEAT_CYCLE, 18, "sabeabsabeabsab");
    assert_events(BOUGH_REPEAT_WRAP, -9, "seabseabse");
}
