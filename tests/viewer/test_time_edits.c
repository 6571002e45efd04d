// What the timeline does that needs no window. The document comes in with test_document.c.
#include "tests/support/support.h"

#include "apps/viewer/keys.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "apps/viewer/angles.c"
#include "apps/viewer/clip_events.c"
#include "apps/viewer/cues.c"
// NOLINTEND(bugprone-suspicious-include)

static Document *open_text(const char *text) {
    Document *document;
    must(document = document_new(bough_load(scratch_text("a.yaml", text), NULL, &error), &error));
    return document;
}

Test(time_edits, angles_come_back_from_their_rotation_however_far_round) {
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        BoughVec3 angles = {random_between(&seed, -700, 700), random_between(&seed, -700, 700),
                            random_between(&seed, -700, 700)};
        if (i % 4 == 0) angles.y = 90 * roundf(angles.y / 90);
        if (i % 4 && fabs(cos(angles.y / DEGREES)) < 0.01) continue;
        BoughQuat rotation = rotation_near(angles, bough_quat_identity());
        cr_assert_geq(rotation.w, 0);
        BoughVec3 got = degrees_near(rotation, bough_vec3(angles.x + 20, angles.y - 20, angles.z));
        assert_near(bough_vec3_length(bough_vec3_sub(got, angles)), 0, 0.01);
    }
}

// The instance is the root, and gets a controller before its first cue.
Test(time_edits, cues_lie_where_they_play_and_undo_past_other_edits) {
    scratch_text("model.yaml",
                 "bough: 1\nroot: {type: Node}\nclips: [{type: Clip, name: a, end: 2},"
                 " {type: Clip, name: a, end: 1, frequency: 2}, {type: Clip, end: 3}]");
    for (uint64_t run = 1; run <= 30; run++) {
        uint64_t seed = run;
        Document *document = open_text("bough: 1\nroot: {type: Instance, source: model.yaml}");
        void *instance = performer_of(document, document->shown->root), *spin, *mixer;
        must((spin = document_new_object(document, BOUGH_TYPE(BoughSpinController), &error)) &&
             edit_insert(document, instance, "controllers", 0, spin, &error) &&
             give_scene_events(document, &mixer, &error));
        for (size_t count = 1; count <= 8; count++) {
            history_end_step(document);
            const BoughClip *clip =
                bough_list_at(source_scene(instance), "clips", random_below(&seed, 3));
            double at = random_below(&seed, 2) ? random_between(&seed, 0, 9) : NAN;
            void *cue;
            must(cue = cue_add(document, instance, clip, at, 0.25, &error));
            cr_assert_eq(bough_instance_find_clip(instance, bough_get_text(cue, "clip"), NULL),
                         clip);
            must(edit_number(document, cue, "speed", random_between(&seed, -2, 2), &error) &&
                 edit_number(document, cue, "repeat", (double)random_below(&seed, 5), &error) &&
                 edit_check(document, instance, &error));
            cue = bough_list_at(instance, "play", random_below(&seed, count));
            at = random_between(&seed, -1, 12);
            must(cue_move(document, instance, cue, at, &error) &&
                 edit_check(document, instance, &error));
            CueSpans spans = cue_spans(instance);
            cr_assert_eq(spans.count, count);
            for (size_t i = 0; i < spans.count; i++) {
                const BoughLayer *layer =
                    bough_list_at(bough_get_link(instance, "mixer"), "layers", i);
                assert_near(spans.items[i].start, layer->since, 1e-9);
                cr_assert(bough_layer_has_ended(layer, fmin(spans.items[i].end + 1e-6, 1e9)) ==
                          (bool)isfinite(spans.items[i].end));
            }
            bough_free(spans.items);
        }
        cr_assert_not_null(scene_events_layer(document, &mixer));
        while (document->applied) must(history_undo(document, &error));
        cr_assert_eq(bough_list_count(document->authored->root, "controllers"), 0);
        while (document->applied < document->changes.count) must(history_redo(document, &error));
        cr_assert_eq(bough_list_count(bough_get_link(instance, "mixer"), "layers"), 8);
        document_free(document);
    }
}

static void count_event(void *context, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    (void)event;
    ++*(int *)context;
}

Test(time_edits, a_game_hears_the_scenes_events_while_it_plays_a_clip) {
    Document *document = open_text("bough: 1\nroot: {type: Node}\nclips: [{type: Clip, end: 1}]");
    void *mixer;
    BoughLayer *layer;
    must((layer = give_scene_events(document, &mixer, &error)) &&
         event_add(document, layer->clip, 30, &error));
    BoughScene *scene = document->authored;
    BoughMixer *games = bough_node_mixer(scene->root);
    must(bough_mixer_play(games, bough_list_at(scene, "clips", 0), NULL, &error));
    int heard = 0;
    bough_mixer_poll_events(games, 29, count_event, &heard);
    cr_assert_eq(heard, 0);
    bough_mixer_poll_events(games, 31, count_event, &heard);
    cr_assert_eq(heard, 1);
    document_free(document);
}

// A cubic Bézier curve is (a + 3b + 3c + d) / 8 half way along.
Test(time_edits, a_handle_is_the_control_point_for_each_kind_of_key) {
    static const char *const kinds[] = {"hermite", "hermite, tangents: per_segment", "bezier"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "bough: 1\nroot: {type: Node, controllers: [{type: KeyframeController, field:"
                 " scale.x, times: [0, 2, 6], values: [0, 4, 0], incoming: [0, 0, 0],"
                 " outgoing: [0, 0, 0], interpolation: %s}]}",
                 kinds[i]);
        Document *document = open_text(text);
        void *keys = bough_list_at(document->shown->root, "controllers", 0);
        float value;
        must(key_move_handle(document, keys, 1, 1, &(float){6}, false, &error));
        bough_keyframe_sample(keys, 1, &value);
        assert_near(value, (3 * 3 + 4) / 8.0, 1e-6);
        must(key_move_handle(document, keys, 1, -1, &(float){8}, true, &error));
        bough_keyframe_sample(keys, 1, &value);
        assert_near(value, (3 * 8 + 4) / 8.0, 1e-6);
        bough_keyframe_sample(keys, 4, &value);
        assert_near(value, (4 + 3 * 6) / 8.0, 1e-6);
        must_fail(key_move_handle(document, keys, 0, -1, &value, false, &error), "no handle");
        document_free(document);
    }
}

Test(time_edits, rotations_that_are_given_handles_still_go_the_short_way) {
    Document *document =
        open_text("bough: 1\nroot: {type: Node, controllers: [{type: KeyframeController, field:"
                  " rotation, times: [0, 2], values: [[0, 0, 0, 1], [0, -0.6, 0, -0.8]]}]}");
    void *keys = bough_list_at(document->shown->root, "controllers", 0);
    must(keys_interpolate(document, keys, BOUGH_INTERPOLATION_BEZIER, &error));
    float half_way[4];
    bough_keyframe_sample(keys, 1, half_way);
    assert_near(half_way[1] / half_way[3], 0.6 / 1.8, 1e-6);
    document_free(document);
}
