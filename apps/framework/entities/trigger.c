// Triggers. Each step lists who is in which, and the events are how that differs from the last
// list.
#include "character.h"

#include "../../../object/containers/sort_internal.h"
#include "../../../object/names_internal.h"
#include "world_internal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

BOUGH_DEFINE_COMPONENT(
    BoughTrigger, .flags = BOUGH_TYPE_ADDED,
    .help = "A volume that tells when a character enters or leaves it",
    BOUGH_FIELDS(BOUGH_FIELD(BoughTrigger, size, .min = 0, .max = FLT_MAX,
                             .help = "Of a box about its node's origin"),
                 BOUGH_FIELD(BoughTrigger, radius, .min = 0, .max = FLT_MAX,
                             .help = "By which that is grown; with no size it is a sphere"),
                 BOUGH_FIELD(BoughTrigger, notices, .initial = {1},
                             .help = "The collision layers of the characters that set it off")));

BOUGH_DEFINE_COMPONENT(
    BoughTriggerEvent, .flags = BOUGH_TYPE_ADDED,
    .help = "An event: a character has entered or left a trigger",
    BOUGH_FIELDS(BOUGH_ENTITY_FIELD(BoughTriggerEvent, trigger, .help = "The trigger"),
                 BOUGH_ENTITY_FIELD(BoughTriggerEvent, visitor, .help = "The character"),
                 BOUGH_FIELD(BoughTriggerEvent, entered, .help = "False if it has left")));

typedef struct Volume {
    BoughVec3 center, axes[3];
    float halves[3], radius;
} Volume;

typedef struct Capsule {
    BoughEntity entity;
    uint32_t layers;
    BoughVec3 center, half_axis;
    float radius, reach;
} Capsule;

typedef BOUGH_VECTOR(Capsule) Capsules;

static Volume volume_of(const BoughTrigger *trigger, const BoughNode *node) {
    static const BoughVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    BoughAffine world = bough_node_world(node);
    Volume volume = {.center = bough_affine_column(&world, 3)};
    const float sizes[] = {trigger->size.x, trigger->size.y, trigger->size.z};
    BoughVec3 scale, unused;
    BoughQuat rotation;
    bough_affine_decompose(&world, &unused, &rotation, &scale);
    const float scales[] = {fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
    for (size_t i = 0; i < 3; i++) {
        volume.axes[i] = bough_quat_rotate(rotation, axes[i]);
        volume.halves[i] = sizes[i] * scales[i] / 2;
        volume.radius = fmaxf(volume.radius, trigger->radius * scales[i]);
    }
    return volume;
}

// From the box to a point of the capsule's axis, which runs from -1 to 1.
static float distance_at(const Volume *volume, const Capsule *capsule, float along) {
    BoughVec3 point = bough_vec3_add(bough_vec3_sub(capsule->center, volume->center),
                                     bough_vec3_scale(capsule->half_axis, along));
    float square = 0;
    for (size_t i = 0; i < 3; i++) {
        float beyond = fabsf(bough_vec3_dot(point, volume->axes[i])) - volume->halves[i];
        if (!(beyond <= 0)) square += beyond * beyond;
    }
    return sqrtf(square);
}

// The distance is convex along the axis, so a third of that can be ruled out in each round.
static bool touches(const Volume *volume, const Capsule *capsule) {
    if (!(distance_at(volume, capsule, 0) <= volume->radius + capsule->reach)) return false;
    float low = -1, high = 1;
    for (int round = 0; round < 32; round++) {
        float third = (high - low) / 3;
        float lower = distance_at(volume, capsule, low + third);
        float upper = distance_at(volume, capsule, high - third);
        if (fminf(lower, upper) <= volume->radius + capsule->radius) return true;
        if (lower < upper)
            high -= third;
        else
            low += third;
    }
    return false;
}

static bool list_capsules(BoughWorld *world, Capsules *capsules) {
    static const BoughQuery characters = {.all = {&BoughCharacter_type}};
    for (BoughRun run = bough_query(world, &characters); bough_run_next(&run);) {
        const BoughCharacter *character = bough_column(&run, BoughCharacter);
        for (size_t i = 0; i < run.count; i++, character++) {
            const BoughNode *node = bough_entity_node(world, run.entities[i]);
            if (!node) continue;
            BoughAffine place = bough_node_world(node);
            BoughVec3 up = bough_vec3_normalize(character->up);
            float reach = fmaxf(character->height / 2, character->radius);
            Capsule capsule = {
                run.entities[i],
                character->layers,
                bough_vec3_add(bough_affine_column(&place, 3), bough_vec3_scale(up, reach)),
                bough_vec3_scale(up, reach - character->radius),
                character->radius,
                reach};
            if (!BOUGH_PUSH(*capsules, capsule)) return false;
        }
    }
    return true;
}

static bool add_visits(BoughVisits *visits, const BoughRun *run, size_t row,
                       const Capsules *capsules) {
    const BoughTrigger *trigger = &bough_column(run, BoughTrigger)[row];
    BoughEntity entity = run->entities[row];
    const BoughNode *node = bough_entity_node(run->world, entity);
    if (!node) return true;
    Volume volume = volume_of(trigger, node);
    for (size_t i = 0; i < capsules->count; i++) {
        const Capsule *capsule = &capsules->items[i];
        if (capsule->layers & trigger->notices && !bough_entity_equal(capsule->entity, entity) &&
            touches(&volume, capsule) &&
            !BOUGH_PUSH(*visits, (BoughVisit){entity, capsule->entity}))
            return false;
    }
    return true;
}

static bool list_visits(BoughWorld *world, BoughVisits *visits) {
    static const BoughQuery triggers = {.all = {&BoughTrigger_type}};
    if (!bough_query_count(world, &triggers)) return true;
    Capsules capsules = {0};
    bool ok = list_capsules(world, &capsules);
    for (BoughRun run = bough_query(world, &triggers); ok && bough_run_next(&run);)
        for (size_t i = 0; ok && i < run.count; i++) ok = add_visits(visits, &run, i, &capsules);
    bough_free(capsules.items);
    return ok;
}

static int compare_entities(BoughEntity a, BoughEntity b) {
    uint64_t first = (uint64_t)a.index << 32 | a.generation,
             second = (uint64_t)b.index << 32 | b.generation;
    return (first > second) - (first < second);
}

static int compare_visits(const void *left, const void *right) {
    const BoughVisit *a = left, *b = right;
    int order = compare_entities(a->trigger, b->trigger);
    return order ? order : compare_entities(a->visitor, b->visitor);
}

static void sort(BoughVisits *visits) {
    if (visits->count)
        bough_sort_stably(visits->items, visits->count, sizeof(BoughVisit), compare_visits);
}

// Tells of each visit that `others` lacks, unless both its entities are gone, as with their level.
static bool send_missing(BoughWorld *world, const BoughVisits *visits, const BoughVisits *others,
                         bool entered) {
    for (size_t i = 0; i < visits->count; i++) {
        BoughVisit visit = visits->items[i];
        if ((others->count &&
             bsearch(&visit, others->items, others->count, sizeof visit, compare_visits)) ||
            (!bough_slot(world, visit.trigger) && !bough_slot(world, visit.visitor)))
            continue;
        BoughTriggerEvent event = {visit.trigger, visit.visitor, entered};
        if (!bough_world_send(world, BOUGH_TYPE(BoughTriggerEvent), &event, NULL)) return false;
    }
    return true;
}

bool bough_triggers_check(BoughWorld *world) {
    BoughVisits before = world->visits, now = {0};
    bool ok = list_visits(world, &now);
    sort(&before); // spawning adds to it
    sort(&now);
    ok =
        ok && send_missing(world, &before, &now, false) && send_missing(world, &now, &before, true);
    if (ok) world->visits = now;
    bough_free(ok ? before.items : now.items);
    return ok;
}
