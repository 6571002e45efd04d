#include "figure.h"

#include <string.h>

TestSuite(events, .init = plant, .fini = fell);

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

Test(events, fire_exactly_once) {
    assert_events(BOUGH_REPEAT_CLAMP, 9, "sabe");
    assert_events(BOUGH_REPEAT_WRAP, 9, "sabesabes");
    assert_events(BOUGH_REPEAT_CYCLE, 18, "sabeabsabeabsab");
    assert_events(BOUGH_REPEAT_WRAP, -9, "seabseabse");
}

typedef void Reaction(BoughLayer *layer);

static char heard[16];

// Reacts to the first event only.
static void react(void *reaction, const BoughLayer *layer, const BoughClipEvent *event) {
    if (!*heard) (*(Reaction **)reaction)((BoughLayer *)layer);
    cr_assert(bough_is(layer, BOUGH_TYPE(BoughLayer)));
    strncat(heard, bough_name(event), 1);
}

static BoughClip *clip_with_events(const char *names) {
    BoughClip *clip = add_clip("", arm, 0, 4);
    for (int i = 0; names[i]; i++)
        must(bough_clip_add_event(clip, (char[]){names[i], 0}, i * 0.25, &error));
    return clip;
}

// The mixer is the body's, and has two layers with the events "abc" and "xy" due.
static void assert_heard(Reaction *reaction, const char *wanted) {
    mixer = bough_node_mixer(body);
    play(clip_with_events("abc"), (BoughPlayOptions){0});
    play(clip_with_events("xy"), (BoughPlayOptions){.mode = BOUGH_LAYER_OVER});
    x_at(arm, 1);
    *heard = 0;
    bough_mixer_poll_events(mixer, 1, react, (void *)&reaction);
    cr_assert_str_eq(heard, wanted);
    bough_release(scene);
    plant();
}

static void play_idle(BoughLayer *layer) {
    (void)layer;
    play(clip_with_events("i"), (BoughPlayOptions){0});
}

static void fade_to_idle(BoughLayer *layer) {
    (void)layer;
    play(clip_with_events("i"), (BoughPlayOptions){.now = 1, .fade = 1});
}

static void stop(BoughLayer *layer) {
    (void)layer;
    bough_mixer_stop(mixer, 1, 0);
}

static void fade_at_once(BoughLayer *layer) {
    bough_layer_fade(layer, 1, 0, 0);
}

static void seek(BoughLayer *layer) {
    bough_layer_seek(layer, 1, 3);
}

static void pause_layer(BoughLayer *layer) {
    bough_layer_set_speed(layer, 1, 0);
}

static void poll_again(BoughLayer *layer) {
    (void)layer;
    bough_mixer_poll_events(mixer, 1, note_event, heard);
}

Test(events, a_handler_may_play_stop_seek_or_poll) {
    assert_heard(play_idle, "axy");
    assert_heard(fade_to_idle, "abcxy");
    assert_heard(stop, "a");
    assert_heard(fade_at_once, "axy");
    assert_heard(seek, "axy");
    assert_heard(pause_layer, "abcxy");
    assert_heard(poll_again, "xyabc");
}

static void edit_events(BoughLayer *layer) {
    must(bough_list_remove(layer->clip, "events", 1, &error) &&
         bough_list_remove(layer->clip, "events", 0, &error) &&
         bough_clip_add_event(layer->clip, "n", 0.9, &error));
}

static void destroy_clip(BoughLayer *layer) {
    must(bough_list_remove(scene, "clips", 0, &error) &&
         bough_set_link(layer, "clip", NULL, &error));
}

static void remove_mixer(BoughLayer *layer) {
    (void)layer;
    bough_remove_controller(mixer);
}

static void detach(BoughLayer *layer) {
    (void)layer;
    bough_node_detach(body);
}

static void move_elsewhere(BoughLayer *layer) {
    (void)layer;
    must(bough_node_reparent(body, add_node(scene->root, "", 0, 0, 0), BOUGH_KEEP_LOCAL, &error));
}

static void release_scene(BoughLayer *layer) {
    (void)layer;
    bough_release(scene);
    scene = NULL;
}

Test(events, a_handler_may_destroy_anything) {
    assert_heard(edit_events, "acxy");
    assert_heard(destroy_clip, "axy");
    assert_heard(remove_mixer, "a");
    assert_heard(detach, "a");
    assert_heard(move_elsewhere, "abcxy");
    assert_heard(release_scene, "a");
}
