// Growth of skins, clips and entities.
#include "growth.h"

#include <stdio.h>

#include <math.h>

static int bones(Trial *trial) {
    BoughSkin *skin = bough_object_new(BOUGH_TYPE(BoughSkin), &last_error);
    BoughAffine identity = bough_affine_identity();
    int right = 0;
    require(skin);
    add_boxes(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++)
        require(bough_skin_add_bone(skin, trial->items[i], &identity, &last_error));
    stop_timing(trial);
    for (int i = 0; i < trial->n; i++)
        right += bough_list_at(skin, "bones", (size_t)i) == trial->items[i];
    bough_release(skin);
    return right;
}

// Plays on the root a new clip that takes `count` nodes from z = 0 to z = 1 in a second.
static BoughLayer *play_tracks(const Trial *trial, void **nodes, int count) {
    BoughKeyframeOptions keys = {"translation", .count = 2, .width = 3, .times = (float[]){0, 1},
                                 .values = (float[]){0, 0, 0, 0, 0, 1}};
    BoughClip *clip = bough_new(BoughClip);
    BoughMixer *mixer = bough_node_mixer(trial->root);
    require(clip && mixer);
    for (int i = 0; i < count; i++) {
        BoughKeyframeController *track = bough_keyframe_new(&keys, &last_error);
        require(track && bough_clip_add_track(clip, track, nodes[i], &last_error));
        bough_release(track);
    }
    BoughLayer *layer =
        bough_mixer_play(mixer, clip, &(BoughPlayOptions){.keep_others = true}, &last_error);
    require(layer);
    bough_release(clip);
    return layer;
}

// How many items are right half a second in, if only those from `first_driven` on are to move.
static int count_posed(const Trial *trial, int first_driven) {
    int right = 0;
    for (int i = 0; i < trial->n; i++)
        right += fabsf(bough_node_translation(trial->items[i]).z - (i < first_driven ? 0 : 0.5F)) <
                 1e-6F;
    return right;
}

static int layers(Trial *trial) {
    add_boxes(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) play_tracks(trial, &trial->items[i], 1);
    require(bough_update(trial->root, 0.25) && bough_update(trial->root, 0.5));
    stop_timing(trial);
    return count_posed(trial, 0);
}

// The mask lists `count` items, from the middle one on.
static int play_masked(Trial *trial, int count) {
    BoughLayer *layer = play_tracks(trial, trial->items, trial->n);
    start_timing(trial);
    for (int i = 0; i < count; i++)
        require(bough_list_append(layer, "mask", trial->items[trial->n / 2 + i], &last_error));
    require(bough_update(trial->root, 0.25) && bough_update(trial->root, 0.5));
    stop_timing(trial);
    return count_posed(trial, trial->n / 2);
}

static int mask(Trial *trial) {
    add_boxes(trial);
    return play_masked(trial, trial->n / 2);
}

static int mask_chain(Trial *trial) {
    BoughNode *node = trial->root;
    for (int i = 0; i < trial->n; i++) {
        trial->items[i] = node =
            bough_node_new_child(node, BOUGH_TYPE(BoughNode), NULL, &last_error);
        require(node);
    }
    return play_masked(trial, 1);
}

typedef struct Listener {
    double latest;
    int in_order;
} Listener;

static void hear(void *context, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    Listener *listener = context;
    listener->in_order += event->time > listener->latest;
    listener->latest = event->time;
}

static int events(Trial *trial) {
    BoughLayer *layer = play_tracks(trial, (void *[]){add_box(trial, 0)}, 1);
    for (int i = 0; i < trial->n; i++)
        require(bough_clip_add_event(layer->clip, "step", (trial->shuffled[i] + 0.5) / trial->n,
                                     &last_error));
    Listener listener = {0};
    start_timing(trial);
    for (int frame = 0; frame <= 60; frame++)
        bough_mixer_poll_events(bough_node_mixer(trial->root), frame / 60.0, hear, &listener);
    stop_timing(trial);
    return listener.in_order;
}

static BoughEntity spawn(const Trial *trial, BoughEntity parent, bool with_node) {
    BoughEntity entity = bough_entity_spawn(trial->world, parent, &last_error);
    require(bough_entity_alive(trial->world, entity));
    if (!with_node) return entity;
    BoughNode *node = bough_new(BoughNode);
    require(node && bough_entity_set_node(trial->world, entity, node, &last_error));
    bough_release(node);
    return entity;
}

static int despawn(Trial *trial) {
    BoughEntity top = spawn(trial, (BoughEntity){0}, true);
    for (int i = 0; i < trial->n; i++) spawn(trial, top, true);
    BoughEntity oldest = bough_entity_next(trial->world, top);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        BoughEntity next = bough_entity_next(trial->world, oldest);
        require(bough_entity_despawn(trial->world, oldest, &last_error));
        oldest = next;
    }
    stop_timing(trial);
    return trial->n - (int)bough_node_child_count(bough_entity_node(trial->world, top));
}

// Half have names of their own, and the rest share one.
static int find_entities(Trial *trial) {
    char name[16];
    for (int i = 0; i < trial->n; i++) {
        BoughEntity entity = spawn(trial, (BoughEntity){0}, true);
        snprintf(name, sizeof name, "e%d", i % 2 * i);
        require(bough_set_name(bough_entity_node(trial->world, entity), name));
    }
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        snprintf(name, sizeof name, "e%d", i % 2 * i);
        require(
            bough_entity_despawn(trial->world, bough_entity_find(trial->world, name), &last_error));
    }
    stop_timing(trial);
    return trial->n - (int)bough_world_count(trial->world);
}

static int snapshot_chain(Trial *trial) {
    BoughEntity none = {0}, top = spawn(trial, none, true), last = top;
    for (int i = 1; i < trial->n; i++) last = spawn(trial, last, true);
    start_timing(trial);
    BoughScene *snapshot = bough_world_snapshot(trial->world, top, true, &last_error);
    require(snapshot);
    BoughEntity copy = bough_world_spawn_scene(trial->world, none, snapshot->root, &last_error);
    stop_timing(trial);
    require(bough_entity_alive(trial->world, copy));
    bough_release(snapshot);
    return (int)bough_world_count(trial->world) - trial->n;
}

// One entity is due to go in each step.
static int delays(Trial *trial) {
    int right = 0;
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        BoughCommand command = {BOUGH_COMMAND_DESPAWN,
                                .entity = spawn(trial, (BoughEntity){0}, false)};
        require(bough_world_delay(trial->world, (trial->shuffled[i] + 0.5) / 64, &command,
                                  &last_error));
    }
    for (int left = trial->n; left--;) {
        require(bough_world_step(trial->world, 1.0 / 64, &last_error));
        right += bough_world_count(trial->world) == (size_t)left;
    }
    stop_timing(trial);
    return right;
}

const Operation play_operations[] = {
    {"bones", bones},
    {"layers", layers},
    {"mask", mask},
    {"mask_chain", mask_chain},
    {"events", events},
    {"despawn", despawn},
    {"find_entities", find_entities},
    {"snapshot_chain", snapshot_chain},
    {"delays", delays},
    {NULL, NULL},
};
