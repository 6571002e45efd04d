// Taking a crowd's poses back is a trip through all of its memory. Where nothing could tell, each
// mixer's joints are instead put off until its next pose, which is about to visit them anyway.
//
// Mixers that drive one node must keep their order. So a mixer is put off only while it has claimed
// all of its joints, and so has every mixer that runs before it.
#include "mixer_internal.h"

static void unclaim(void *const *joints, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BoughObject *node = bough_weak_target(joints[i]);
        if (node) node->flags &= ~(uint32_t)BOUGH_NODE_CLAIMED;
    }
}

static bool claim(const BoughList *list) {
    void *const *joints = bough_list_items(list);
    for (size_t i = 0, count = bough_list_size(list); i < count; i++) {
        BoughObject *node = bough_weak_target(joints[i]);
        if (node && node->flags & BOUGH_NODE_CLAIMED) {
            unclaim(joints, i);
            return false;
        }
        if (node) node->flags |= BOUGH_NODE_CLAIMED;
    }
    return true;
}

void bough_mixer_unclaim(BoughMixer *mixer) {
    if (mixer->has_claimed)
        unclaim(bough_list_items(&mixer->undo_joints), bough_list_size(&mixer->undo_joints));
    mixer->has_claimed = false;
}

bool bough_mixer_keeps_to_itself(BoughMixer *mixer) {
    if (!mixer->tables || mixer->tables->may_look_elsewhere) return false;
    if (!mixer->has_claimed) mixer->has_claimed = claim(&mixer->undo_joints);
    return mixer->has_claimed;
}

// One that has just been given a clip has nothing to take back, and need not hold up the rest.
static void bind_if_blank(BoughMixer *mixer) {
    if (mixer->undo_pose || mixer->base.undo || mixer->undo_fields) return;
    mixer->held_step = NAN;
    bough_mixer_bind(mixer, true);
}

void bough_mixers_put_off(BoughController *const *controllers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BoughMixer *mixer = (BoughMixer *)controllers[i];
        if (!mixer->tables) bind_if_blank(mixer);
        // The schedule was checked against the claims as they stood.
        bool had_claimed = mixer->has_claimed;
        if (!bough_mixer_keeps_to_itself(mixer)) return;
        mixer->is_put_off = had_claimed && controllers[i]->timing.active;
    }
}

void bough_mixers_catch_up(BoughMixScratch *scratch) {
    for (size_t i = 0; i < scratch->batch_count; i++)
        bough_mixer_catch_up((BoughMixer *)scratch->batch[i]);
    scratch->batch_count = 0;
}
