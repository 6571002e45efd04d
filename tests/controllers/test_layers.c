// What games do with layers: one-shots, blends, root motion, and posing less often.
#include "figure.h"

#include <string.h>

TestSuite(layers, .init = plant, .fini = fell);

static BoughClip *add_loop(void *target, float from, float to, double length) {
    BoughClip *clip = add_clip("", target, from, to);
    bough_controller_timing(bough_list_at(clip, "tracks", 0))->frequency = 4 / length;
    bough_controller_timing(clip)->repeat = BOUGH_REPEAT_WRAP;
    return clip;
}

static void note_event(void *fired, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    strncat(fired, bough_name(event), 1);
}

static const char *events_until(double now) {
    static char fired[64];
    *fired = '\0';
    bough_mixer_poll_events(mixer, now, note_event, fired);
    return fired;
}

Test(layers, a_one_shot_returns_to_the_loop) {
    play(add_loop(body, 0, 4, 4), (BoughPlayOptions){0});
    BoughClip *cheer = add_loop(body, 100, 100, 4);
    must(bough_clip_add_event(cheer, "end", 3.9, &error));
    BoughLayer *held = bough_retain(
        play(cheer, (BoughPlayOptions){.now = 1, .fade = 1, .at_end = BOUGH_LAYER_ONCE}));
    cr_assert(x_at(body, 1) == 1 && x_at(body, 1.5) == (1.5F + 100) / 2 && x_at(body, 3) == 100);
    cr_assert(x_at(body, 4.5) == (0.5F + 100) / 2 && x_at(body, 6) == 2 && x_at(body, 3) == 100);
    cr_assert(!bough_layer_has_ended(held, 4.9) && bough_layer_has_ended(held, 5));
    cr_assert_str_eq(events_until(30), "e");
    cr_assert_str_eq(events_until(60), "");
    play(add_loop(body, 7, 7, 1), (BoughPlayOptions){.now = 60});
    cr_assert(bough_list_count(mixer, "layers") == 1 && bough_reference_count(held) == 1);
    bough_release(held);
}

Test(layers, one_is_found_by_its_clip_until_it_ends) {
    BoughClip *wave = add_loop(body, 0, 4, 4);
    must(bough_set_text(wave, "name", "wave", &error));
    BoughLayer *loop = play(wave, (BoughPlayOptions){0});
    BoughLayer *once = play(wave, (BoughPlayOptions){.now = 1, .at_end = BOUGH_LAYER_ONCE});
    cr_assert(bough_mixer_find(mixer, "wave", 2) == once &&
              bough_mixer_find(mixer, "wave", 6) == loop);
    cr_assert(!bough_mixer_find(mixer, "walk", 2) && !bough_mixer_find(NULL, "wave", 2));
}

Test(layers, one_that_is_held_says_when_it_was_stopped) {
    BoughLayer *held = bough_retain(play(add_loop(body, 0, 4, 4), (BoughPlayOptions){0}));
    cr_assert(!bough_layer_has_ended(held, 100));
    play(add_loop(body, 0, 4, 4), (BoughPlayOptions){.now = 2});
    cr_assert(bough_layer_has_ended(held, 2) && bough_layer_weight(held, 3) == 0);
    bough_release(held);
}

Test(layers, one_of_no_weight_fires_nothing_then_or_later) {
    BoughClip *clip = add_loop(body, 0, 4, 4);
    must(bough_clip_add_event(clip, "a", 1, &error) &&
         bough_clip_add_event(clip, "z", 3.9, &error));
    BoughLayer *layer = play(clip, (BoughPlayOptions){0});
    layer->weight = 0;
    cr_assert_str_eq(events_until(2), "");
    layer->weight = 0.1F;
    cr_assert_str_eq(events_until(4), "z");
    // One that is set to come in later starts at its clip's start.
    bough_mixer_stop(mixer, 4, 0);
    play(clip, (BoughPlayOptions){.now = 10, .fade = 0.5});
    cr_assert_str_eq(events_until(9), "");
    cr_assert_str_eq(events_until(12), "a");
}

Test(layers, may_repeat_their_own_way_and_end_at_a_set_time) {
    BoughLayer *layer =
        play(add_loop(body, 10, 14, 4), (BoughPlayOptions){.at_end = BOUGH_LAYER_CYCLE});
    cr_assert(x_at(body, 5) == 13 && bough_layer_time(layer, 5) == 3);
    layer->until = 7;
    layer->fade_out = 2;
    cr_assert(x_at(body, 7) == 11 && x_at(body, 8) == (10 + 1) / 2.0F && x_at(body, 9) == 1);
}

Test(layers, blend_by_a_parameter_in_step) {
    BoughPlayOptions beside = {.keep_others = true};
    BoughLayer *walk = play(add_loop(body, 0, 1, 2), beside),
               *run = play(add_loop(body, 0, 1, 1), beside);
    const BoughBlendPoint points[] = {{walk, 1}, {run, 5}};
    must(bough_layers_blend(points, 2, 0, 0, &error));
    cr_assert(walk->weight == 1 && run->weight == 0 && x_at(body, 0.5) == 0.25F);
    must(bough_layers_blend(points, 2, 2, 0.5, &error)); // a loop now takes 1.75 seconds
    cr_assert(walk->weight == 0.75F && run->weight == 0.25F);
    for (int i = 0; i < 9; i++) {
        double now = 0.5 + 0.7 * i, phase = fmod(0.25 + 0.4 * i, 1);
        must(bough_layers_blend(points, 2, 2, now, &error));
        assert_near(bough_layer_time(walk, now), 2 * phase, 1e-9);
        assert_near(bough_layer_time(run, now), phase, 1e-9);
    }
    must(bough_layers_blend(points, 2, 9, 7, &error));
    cr_assert(walk->weight == 0 && run->weight == 1 && run->speed == 1);
    must_fail(bough_layers_blend((BoughBlendPoint[]){{walk, 1}, {run, 1}}, 2, 0, 0, &error),
              "must be finite and rise");
}

Test(layers, root_motion_is_taken_from_the_pose_and_given_to_the_game) {
    // The rig is Z-up and doubled, as an exporter might leave it.
    bough_node_set_rotation(body, turn(1, 0, 0, -90));
    bough_node_set_scale(body, bough_vec3(2, 2, 2));
    BoughClip *clip = add_loop(add_node(body, "other", 0, 0, 0), 0, 0, 4);
    add_track(clip, arm, "translation", 3, (float[]){1, 0, 1, 1, 6, 5});
    must(bough_set_link(mixer, "motion_root", arm, &error));
    BoughLayer *layer = play(clip, (BoughPlayOptions){0});
    x_at(arm, 2);
    assert_vec3(bough_node_translation(arm), 1, 0, 3);
    assert_vec3(bough_mixer_root_motion(mixer, 1, 2).translation, 0, 0, -3);
    assert_vec3(bough_mixer_root_motion(mixer, 3, 14).translation, 0, 0, -33);
    assert_vec3(bough_mixer_root_motion(mixer, 5, -2).translation, 0, 0, 21);
    assert_vec3(bough_node_translation(arm), 1, 0, 3);
    layer->weight = 0.5F;
    assert_vec3(bough_mixer_root_motion(mixer, 1, 2).translation, 0, 0, -1.5F);
}

Test(layers, a_one_shot_travels_as_far_at_any_frame_rate) {
    BoughClip *dodge = bough_new(BoughClip);
    add_track(dodge, arm, "translation", 3, (float[]){0, 0, 0, 8, 0, 0});
    must(bough_set_link(mixer, "motion_root", arm, &error));
    for (int fade = 0; fade < 2; fade++) {
        bough_mixer_stop(mixer, 0, 0);
        play(dodge, (BoughPlayOptions){.now = 0.1, .fade = fade, .at_end = BOUGH_LAYER_ONCE});
        for (int frames = 1; frames < 1000; frames = 3 * frames + 1) {
            double far = 0;
            for (int i = 0; i < frames; i++)
                far += bough_mixer_root_motion(mixer, 6.0 * i / frames, 6.0 * (i + 1) / frames)
                           .translation.x;
            assert_near(far, 8 - 2 * fade, 1e-3); // each fade loses half of its second's 2 units
        }
        assert_vec3(bough_mixer_root_motion(mixer, 6, 0).translation, (float)(2 * fade - 8), 0, 0);
    }
    bough_release(dodge);
}

Test(layers, root_motion_that_turns_adds_up_at_any_frame_rate) {
    BoughClip *clip = add_loop(arm, 2, 2, 4);
    BoughQuat turns[] = {turn(0, 1, 0, 0), turn(0, 1, 0, 90)};
    add_track(clip, body, "translation", 3, (float[]){0, 0, 0, 0, 0, -1});
    add_track(clip, body, "rotation", 4, &turns->x);
    must(bough_set_link(mixer, "motion_root", body, &error) &&
         bough_set_number(mixer, "motion_turns", true, &error));
    play(clip, (BoughPlayOptions){0});
    x_at(arm, 3);
    assert_vec3(world_point(arm, 0, 0, 0), 2, 0, 0);
    // Three sides of a square.
    for (int frames = 1; frames < 200; frames = frames * 5 + 2) {
        BoughVec3 at = {0, 0, 0};
        BoughQuat facing = bough_quat_identity();
        for (int i = 0; i < frames; i++) {
            BoughRootMotion step =
                bough_mixer_root_motion(mixer, 12.0 * i / frames, 12.0 * (i + 1) / frames);
            at = bough_vec3_add(at, bough_quat_rotate(facing, step.translation));
            facing = bough_quat_mul(facing, step.rotation);
        }
        assert_vec3(at, -1, 0, 0);
        assert_vec3(bough_quat_rotate(facing, bough_vec3(0, 0, -1)), 1, 0, 0);
    }
}

Test(layers, an_interval_holds_the_pose_and_still_depends_on_time_alone) {
    play(add_clip("", body, 0, 4), (BoughPlayOptions){0})->weight = 0.5F;
    must(bough_set_number(mixer, "interval", 0.5, &error));
    const double times[] = {0.1, 0.4, 0.6, 0.9, 3.2, 0.7, 0.7};
    for (size_t i = 0; i < BOUGH_COUNT_OF(times); i++)
        cr_assert_eq(x_at(body, times[i]), (float)(1 + floor(times[i] * 2) / 2) / 2);
    // A controller that builds on the joint must not be given the held pose.
    BoughWaveController *wave = bough_new_controller(body, BOUGH_TYPE(BoughWaveController), NULL);
    must(bough_set_text(wave, "field", "translation.x", &error));
    wave->amplitude = 0;
    wave->offset = 2;
    cr_assert(x_at(body, 0.8) == 1.75F && x_at(body, 1) == 2);
    wave->offset = 0;
    x_at(body, 1);
    bough_remove_controller(wave);
    cr_assert(x_at(body, 1.1) == 1 && x_at(body, 2) == 1.5F && x_at(body, 2.1) == 1.5F);
    bough_remove_controller(mixer);
    cr_assert_eq(bough_node_translation(body).x, 1);
}

Test(layers, pacing_goes_by_distance_and_sight) {
    static const float places[][2] = {{0, -5}, {0, -50}, {0, 50}, {50, -5}};
    static const double intervals[] = {0, 0.1, 1, 1};
    BoughMixer *mixers[BOUGH_COUNT_OF(places)];
    for (size_t i = 0; i < BOUGH_COUNT_OF(places); i++) {
        BoughNode *node = add_node(scene->root, "", places[i][0], 0, places[i][1]);
        add_mesh(node, "", bough_box_new(bough_vec3(1, 1, 1)));
        mixers[i] = bough_node_mixer(node);
    }
    x_at(body, 0);
    bough_pace_mixers(scene->root, &(BoughPaceOptions){.forward = {0, 0, -1},
                                                       .view_angle = 45,
                                                       .close = 10,
                                                       .distant_interval = 0.1,
                                                       .unseen_interval = 1});
    for (size_t i = 0; i < BOUGH_COUNT_OF(places); i++)
        cr_assert_eq(bough_get_number(mixers[i], "interval"), intervals[i]);
    cr_assert_neq(bough_get_number(mixers[2], "stagger"), bough_get_number(mixers[3], "stagger"));
}

static BoughClip *random_clip(uint64_t *seed, BoughNode *const *bones, size_t count) {
    static const char *const fields[] = {"translation", "scale", "rotation"};
    BoughClip *clip = add_loop(body, 1, 1, 4);
    // Without that track, which is not dense, a layer that plays alone is not blended at all.
    if (random_below(seed, 4)) must(bough_list_remove(clip, "tracks", 0, &error));
    for (size_t i = 0; i < 3 * count; i++) {
        size_t keys = 1 + random_below(seed, 5), width = i % 3 == 2 ? 4 : 3;
        float times[5], values[5 * 4], spread = (float)random_below(seed, 3) * 0.4F;
        for (size_t key = 0; key < keys; key++)
            times[key] = (float)key + (float)random_below(seed, 2) / 2;
        for (size_t k = 0; k < keys * width; k++)
            values[k] = k < width ? random_between(seed, -1, 1)
                                  : values[k - width] + random_between(seed, -1, 1) * spread;
        void *track =
            bough_keyframe_new(&(BoughKeyframeOptions){fields[i % 3], .count = keys, .width = width,
                                                       .times = times, .values = values},
                               NULL);
        if (random_below(seed, 4)) must(bough_clip_add_track(clip, track, bones[i / 3], &error));
        bough_release(track);
    }
    return clip;
}

// The same in another form: a mixer takes keys of a subtype one at a time, through their fields.
typedef struct SlowKeys {
    char room[1024];
} SlowKeys;

BOUGH_DEFINE_TYPE(SlowKeys, BoughKeyframeController, .help = "Keys that are never dense");

static void make_slow(BoughClip *clip) {
    for (size_t i = 0; i < bough_list_count(clip, "tracks"); i++) {
        void *track = bough_list_at(clip, "tracks", 0), *slow = bough_new(SlowKeys);
        must(bough_set_text(slow, "field", bough_get_text(track, "field"), &error));
        for (const char *const *name = BOUGH_CHOICES("times", "values"); *name; name++) {
            const BoughArray *array = bough_get_array(track, *name);
            must(bough_set_array(slow, *name, bough_array_data(array), bough_array_rows(array),
                                 bough_array_width(array), &error));
        }
        must(bough_clip_add_track(clip, slow, bough_controller_target(track), &error) &&
             bough_list_remove(clip, "tracks", 0, &error));
        bough_release(slow);
    }
}

Test(layers, dense_tracks_blend_as_any_others_do) {
    for (uint64_t round = 1; round <= 60; round++) {
        uint64_t seed = round;
        BoughNode *bones[7];
        for (size_t i = 0; i < BOUGH_COUNT_OF(bones); i++)
            bones[i] = add_node(i ? bones[random_below(&seed, i)] : arm, "", 1, 2, 3);
        for (size_t i = 0, count = 1 + random_below(&seed, 4); i < count; i++) {
            BoughPlayOptions how = {
                .keep_others = true,
                .mode = random_below(&seed, 2) ? 0 : (BoughLayerMode)random_below(&seed, 3)};
            BoughLayer *layer = play(random_clip(&seed, bones, BOUGH_COUNT_OF(bones)), how);
            layer->weight = random_below(&seed, 2) ? random_between(&seed, 0, 1.2F) : 1;
            if (!random_below(&seed, 5)) layer->weight = 0;
            if (!random_below(&seed, 4)) must(bough_list_append(layer, "mask", bones[2], &error));
        }
        BoughScene *slow = bough_clone(scene, NULL, NULL);
        for (size_t i = 0; i < bough_list_count(slow, "clips"); i++)
            make_slow(bough_list_at(slow, "clips", i));
        for (int frame = 0; frame < 5; frame++) {
            double time = random_between(&seed, -1, 9);
            cr_assert(bough_update(scene->root, time) && bough_update(slow->root, time));
            BoughWalk walk = {.top = scene->root}, other = {.top = slow->root};
            for (BoughNode *node; (node = bough_walk_next(&walk));) {
                BoughAffine got = bough_node_local(node),
                            want = bough_node_local(bough_walk_next(&other));
                for (size_t i = 0; i < 12; i++)
                    assert_near(got.rows[i / 4][i % 4], want.rows[i / 4][i % 4], 2e-5);
            }
            bough_walk_end(&other);
        }
        bough_release(slow);
        bough_release(scene);
        plant();
    }
}
