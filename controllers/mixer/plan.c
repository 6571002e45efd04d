// Compiling a clip. Edits of keys and of the list of tracks drop the plan through their hooks. A
// track's timing may simply be assigned, so that is compared whenever the plan is asked for.
#include "plan_internal.h"

#include "../../object/containers/dictionary_internal.h"
#include "../../object/links_internal.h"
#include "../keyframe_internal.h"

// The members, without the padding after them.
#define TIMING_SIZE (offsetof(BoughTiming, active) + sizeof(bool))

BoughClipPlan *bough_plan_retain(BoughClipPlan *plan) {
    if (plan) plan->references++;
    return plan;
}

void bough_plan_release(BoughClipPlan *plan) {
    if (!plan || --plan->references) return;
    for (size_t i = 0; plan->tracks && i < plan->track_count; i++)
        bough_weak_release(plan->tracks[i].link);
    bough_array_release(plan->track_targets);
    bough_free(plan->tracks);
    bough_free(plan->targets);
    bough_free(plan->timelines);
    bough_free(plan->pose);
    bough_free(plan->moving);
    bough_free(plan);
}

void bough_clip_drop_plan(BoughObject *clip) {
    bough_plan_release(((BoughClip *)clip)->plan);
    ((BoughClip *)clip)->plan = NULL;
}

static const BoughCurve *curve_of(const BoughPlanTrack *track) {
    return &((const BoughKeyframeController *)track->controller)->curve;
}

static size_t width_of(BoughJointPart part) {
    return part == BOUGH_JOINT_ROTATION ? 4 : 3;
}

static BoughJointPart dense_part(const BoughController *controller) {
    static const char *const fields[] = {"translation", "scale", "rotation"};
    const BoughKeyframeController *keys = (const BoughKeyframeController *)controller;
    if (!bough_is_exactly(controller, BOUGH_TYPE(BoughKeyframeController)) || !keys->field ||
        !controller->timing.active)
        return BOUGH_NO_JOINT_PART;
    const BoughCurve *curve = &keys->curve;
    if (curve->interpolation != BOUGH_INTERPOLATION_LINEAR || curve->easing != BOUGH_EASING_NONE ||
        curve->clamp_weights || !curve->short_arc)
        return BOUGH_NO_JOINT_PART;
    BoughJointPart part = 0;
    while (part < BOUGH_JOINT_PARTS && strcmp(keys->field, fields[part]) != 0) part++;
    return bough_curve_width(curve) == width_of(part) ? part : BOUGH_NO_JOINT_PART;
}

static bool is_constant(const BoughPlanTrack *track) {
    const BoughArray *values = curve_of(track)->values;
    size_t size = width_of(track->part) * sizeof(float);
    const char *first = bough_array_data(values);
    return memcmp(first, first + size, bough_array_bytes(values) - size) == 0;
}

static bool has_other_weak_links(const BoughController *controller) {
    BoughFieldSet owning = controller->base.type->runtime->owning;
    for (size_t i = 0; i < owning.count; i++)
        if (bough_kind_is_weak(owning.items[i]->kind) &&
            owning.items[i]->offset != offsetof(BoughController, target) &&
            bough_link_count(controller, owning.items[i]))
            return true;
    return false;
}

// A track without a target gets a number of its own, since a layer may give it one.
static bool list_tracks(BoughClipPlan *plan, const BoughClip *clip) {
    BoughMap numbers = {0};
    size_t count = bough_list_size(&clip->tracks);
    if (!bough_map_reserve(&numbers, count)) return false;
    plan->is_shareable = true;
    for (size_t i = 0; i < count; i++) {
        BoughController *controller = bough_list_items(&clip->tracks)[i];
        BoughWeak *link = controller->target;
        if (link) link->references++;
        plan->tracks[plan->track_count++] =
            (BoughPlanTrack){controller, link, controller->timing, dense_part(controller)};
        BoughMapEntry *entry = bough_map_entry(&numbers, link ? (void *)link : controller);
        if (!entry->number) {
            plan->targets[plan->target_count++] = (BoughPlanTarget){link, (uint32_t)i, 0};
            entry->number = plan->target_count;
        }
        ((uint32_t *)bough_array_to_write(plan->track_targets))[i] = (uint32_t)entry->number - 1;
        const BoughControllerMethods *methods = bough_methods(controller);
        plan->is_shareable &= !methods->restore && !has_other_weak_links(controller);
    }
    bough_free(numbers.entries);
    return true;
}

static BoughPlanTarget *target_of(const BoughClipPlan *plan, size_t track) {
    return &plan->targets[((const uint32_t *)bough_array_data(plan->track_targets))[track]];
}

// Two tracks on one part must keep their order, as must a dense one and one of another sort.
static void find_parts(BoughClipPlan *plan) {
    const unsigned spoilt = 1U << BOUGH_NO_JOINT_PART;
    for (size_t i = 0; i < plan->track_count; i++) {
        unsigned bit = 1U << plan->tracks[i].part;
        target_of(plan, i)->parts |= (uint8_t)(target_of(plan, i)->parts & bit ? spoilt : bit);
    }
    for (size_t i = 0; i < plan->target_count; i++)
        if (plan->targets[i].parts & spoilt) plan->targets[i].parts = 0;
}

// Tracks with equal times nearly always have equal timing too, so only the last is tried.
static bool find_timeline(BoughClipPlan *plan, BoughDictionary *known, const BoughPlanTrack *track,
                          BoughMovingTrack *moving) {
    const BoughArray *times = curve_of(track)->times;
    BoughTimeline line = {bough_array_data(times), bough_array_length(times), track->timing};
    if (isnan(line.timing.start)) line.timing.start = line.times[0];
    if (isnan(line.timing.end)) line.timing.end = line.times[line.count - 1];
    BoughDictionaryEntry *entry =
        bough_dictionary_entry(known, line.times, bough_array_bytes(times));
    if (!entry) return false;
    if (!entry->number ||
        memcmp(&plan->timelines[entry->number - 1].timing, &line.timing, TIMING_SIZE) != 0) {
        plan->timelines[plan->timeline_count++] = line;
        entry->number = plan->timeline_count;
    }
    moving->timeline = (uint32_t)entry->number - 1;
    return true;
}

static Float4 constant_of(const BoughPlanTrack *track) {
    const float *first = bough_array_data(curve_of(track)->values);
    if (track->part != BOUGH_JOINT_ROTATION) return (Float4){first[0], first[1], first[2], 0};
    BoughQuat unit = bough_quat_normalize((BoughQuat){first[0], first[1], first[2], first[3]});
    return f4_load(&unit);
}

static bool add_dense(BoughClipPlan *plan, BoughDictionary *timelines, bool rotations) {
    for (size_t i = 0; i < plan->track_count; i++) {
        const BoughPlanTrack *track = &plan->tracks[i];
        const BoughPlanTarget *target = target_of(plan, i);
        if (!target->parts || (track->part == BOUGH_JOINT_ROTATION) != rotations) continue;
        uint32_t place = (uint32_t)(target - plan->targets) * BOUGH_JOINT_PARTS + track->part;
        if (is_constant(track)) {
            plan->pose[place] = constant_of(track);
            continue;
        }
        BoughMovingTrack *moving = &plan->moving[plan->moving_count++];
        *moving = (BoughMovingTrack){bough_array_data(curve_of(track)->values), .place = place};
        if (!find_timeline(plan, timelines, track, moving)) return false;
    }
    return true;
}

static bool list_dense(BoughClipPlan *plan) {
    find_parts(plan);
    BoughDictionary timelines = {0};
    plan->pose = bough_allocate(plan->target_count * BOUGH_JOINT_PARTS, sizeof *plan->pose);
    bool ok = plan->pose && add_dense(plan, &timelines, false);
    plan->moving_vectors = plan->moving_count;
    ok = ok && add_dense(plan, &timelines, true);
    bough_free(timelines.entries);
    return ok;
}

static BoughClipPlan *compile(const BoughClip *clip) {
    BoughClipPlan *plan = bough_allocate(1, sizeof *plan);
    if (!plan) return NULL;
    plan->references = 1;
    size_t count = bough_list_size(&clip->tracks);
    if (!count) return plan;
    if ((plan->tracks = bough_allocate(count, sizeof *plan->tracks)) &&
        (plan->targets = bough_allocate(count, sizeof *plan->targets)) &&
        (plan->timelines = bough_allocate(count, sizeof *plan->timelines)) &&
        (plan->moving = bough_allocate(count, sizeof *plan->moving)) &&
        (plan->track_targets = bough_array_new(BOUGH_ELEMENT_UINT, count, 1, NULL)) &&
        list_tracks(plan, clip) && list_dense(plan))
        return plan;
    bough_plan_release(plan);
    return NULL;
}

static bool is_current(const BoughClipPlan *plan) {
    for (size_t i = 0; i < plan->track_count; i++) {
        const BoughPlanTrack *track = &plan->tracks[i];
        if (track->link != track->controller->target ||
            memcmp(&track->timing, &track->controller->timing, TIMING_SIZE) != 0)
            return false;
    }
    return true;
}

BoughClipPlan *bough_clip_plan(BoughClip *clip) {
    if (clip->plan && !is_current(clip->plan)) bough_clip_drop_plan(&clip->base.base);
    if (!clip->plan) clip->plan = compile(clip);
    return clip->plan;
}
