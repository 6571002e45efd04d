#include "emitters.h"

#include <math.h>

static BoughParticleController *as_emitter(void *controller) {
    BoughParticleController *emitter = bough_cast(BoughParticleController, controller);
    return emitter && emitter->rate > 0 ? emitter : NULL;
}

static void keep_running(BoughParticleController *emitter) {
    BoughTiming *timing = bough_controller_timing(emitter);
    timing->active = true;
    timing->start = timing->end = emitter->emit_start = emitter->emit_end = NAN;
    emitter->emit_period = 0;
}

// Returns whether it has any.
static bool start_those_of(void *owner) {
    bool any = false;
    for (size_t i = 0; i < bough_list_count(owner, "controllers"); i++) {
        BoughParticleController *emitter = as_emitter(bough_list_at(owner, "controllers", i));
        if (emitter) keep_running(emitter), any = true;
    }
    return any;
}

static bool start_tracks(void *clip, BoughError *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < bough_list_count(clip, "tracks"); i++) {
        BoughParticleController *track = as_emitter(bough_list_at(clip, "tracks", i));
        void *target = track ? bough_controller_target(track) : NULL;
        if (!target || start_those_of(target)) continue;
        BoughParticleController *copy = bough_clone(track, NULL, error);
        ok = copy && bough_set_link(copy, "target", NULL, error) &&
             bough_add_controller(target, copy, error);
        if (ok) keep_running(copy);
        bough_release(copy);
    }
    return ok;
}

bool start_emitters(BoughScene *scene, BoughError *error) {
    BoughWalk walk = {.top = scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        const BoughMesh *mesh = bough_cast(BoughMesh, node);
        start_those_of(node);
        if (mesh && bough_mesh_geometry(mesh)) start_those_of(bough_mesh_geometry(mesh));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < bough_list_count(scene, "clips"); i++)
        ok = start_tracks(bough_list_at(scene, "clips", i), error);
    return ok;
}
