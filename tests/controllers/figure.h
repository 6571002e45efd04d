// A body with an arm and a mixer, for the tests of clips.
#pragma once

#include "tests/support/nodes.h"

static BoughScene *scene;
static BoughNode *body, *arm;
static BoughMixer *mixer;

static inline void plant(void) {
    scene = bough_scene_new();
    body = add_node(scene->root, "body", 1, 0, 0);
    arm = add_node(body, "arm", 2, 0, 0);
    mixer = bough_node_mixer(scene->root);
}

static inline void fell(void) {
    bough_release(scene);
    cr_expect_eq(bough_live_objects(), 0);
}

// A track that goes from one value to another in 4 seconds.
static inline void add_track(BoughClip *clip, void *target, const char *field, size_t width,
                             const float *values) {
    void *keys =
        bough_keyframe_new(&(BoughKeyframeOptions){field, .count = 2, .width = width,
                                                   .times = (float[]){0, 4}, .values = values},
                           NULL);
    must(bough_clip_add_track(clip, keys, target, &error));
    bough_release(keys);
}

static inline BoughClip *add_clip(const char *name, void *target, float from, float to) {
    BoughClip *clip = bough_new(BoughClip);
    must(bough_set_text(clip, "name", name, &error) &&
         bough_list_append(scene, "clips", clip, &error));
    add_track(clip, target, "translation.x", 1, (float[]){from, to});
    bough_release(clip);
    return clip;
}

static inline BoughLayer *play(BoughClip *clip, BoughPlayOptions options) {
    return bough_mixer_play(mixer, clip, &options, NULL);
}

static inline float x_at(const BoughNode *node, double time) {
    cr_assert(bough_update(scene->root, time));
    return bough_node_translation(node).x;
}
