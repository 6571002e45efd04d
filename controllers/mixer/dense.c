// Sampling a plan's dense tracks.
#include "plan_internal.h"

#include "../../scene/controller_internal.h"
#include "slerp_internal.h"

static BoughKeyPlace place_on(const BoughTimeline *line, double clip_time) {
    const float *times = line->times;
    float time =
        (float)bough_control_time(&line->timing, line->timing.start, line->timing.end, clip_time);
    uint32_t key = 0;
    if (!(time >= times[0])) return (BoughKeyPlace){0, 0, 0};
    for (size_t count = line->count; count > 1; count -= count / 2)
        key += times[key + count / 2] <= time ? (uint32_t)(count / 2) : 0;
    if (key + 1 == line->count) return (BoughKeyPlace){key, key, 0};
    return (BoughKeyPlace){key, key + 1, (time - times[key]) / (times[key + 1] - times[key])};
}

void bough_plan_sample(const BoughClipPlan *plan, double time, BoughKeyPlace *places, Float4 *out) {
    for (size_t i = 0; i < plan->timeline_count; i++)
        places[i] = place_on(&plan->timelines[i], time);
    memcpy(out, plan->pose, plan->target_count * BOUGH_JOINT_PARTS * sizeof *out);
    for (size_t i = 0; i < plan->moving_vectors; i++) {
        const BoughMovingTrack *track = &plan->moving[i];
        BoughKeyPlace place = places[track->timeline];
        Float4 from = f4_load(track->keys + (size_t)3 * place.key);
        Float4 to = f4_load(track->keys + (size_t)3 * place.next);
        out[track->place] = place.key == place.next ? from : from + (to - from) * place.u;
    }
    BoughSlerpQueue queue;
    queue.count = 0;
    for (size_t i = plan->moving_vectors; i < plan->moving_count; i++) {
        const BoughMovingTrack *track = &plan->moving[i];
        BoughKeyPlace place = places[track->timeline];
        bough_slerp_later(&queue, f4_load(track->keys + (size_t)4 * place.key),
                          f4_load(track->keys + (size_t)4 * place.next), place.u,
                          &out[track->place]);
    }
    bough_slerp_flush(&queue);
}
