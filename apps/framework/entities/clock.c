// Animation that is shown on another clock than it was started by.
#include "world_internal.h"

#include "../../../controllers/mixer.h"
#include "../../../object/access.h"
#include "../../../object/clone.h"
#include "../../../scene/update.h"
#include "../../../scene/walk.h"

#include <math.h>

// A frame is drawn up to a step behind the game. What loops, and was started in that step, would
// show its end.

typedef struct Changed {
    double *number, was;
} Changed;

typedef BOUGH_VECTOR(Changed) Changes;

static bool change(Changes *changes, double *number, double value) {
    if (!BOUGH_PUSH(*changes, (Changed){number, *number})) return false;
    *number = value;
    return true;
}

static bool is_at_an_end(const BoughLayer *layer) {
    if (layer->offset == 0) return true;
    double start, end = NAN;
    if (layer->speed < 0 && layer->clip) bough_controller_span(layer->clip, &start, &end);
    return layer->offset == end;
}

static bool hold_if_new(Changes *changes, BoughController *controller, double time, double now) {
    const double rounding = 1e-9;
    if (!bough_is(controller, BOUGH_TYPE(BoughMixer))) {
        BoughTiming *timing = bough_controller_timing(controller);
        bool starts_now = fabs(timing->frequency * now + timing->phase) < rounding;
        return timing->repeat != BOUGH_REPEAT_WRAP || !starts_now ||
               change(changes, &timing->phase, -timing->frequency * time);
    }
    for (size_t i = 0; i < bough_list_count(controller, "layers"); i++) {
        BoughLayer *layer = bough_list_at(controller, "layers", i);
        if (fabs(layer->since - now) < rounding && is_at_an_end(layer) &&
            !change(changes, &layer->since, time))
            return false;
    }
    return true;
}

bool bough_update_behind(BoughNode *root, double time, double now) {
    size_t count;
    BoughController *const *controllers = bough_scheduled_controllers(root, &count);
    Changes changes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) ok = hold_if_new(&changes, controllers[i], time, now);
    ok = ok && bough_update(root, time);
    while (changes.count--) *changes.items[changes.count].number = changes.items[changes.count].was;
    bough_free(changes.items);
    return ok;
}

// A saved game is spawned at another time than it was saved at.

static void delay_controllers(void *owner, double seconds) {
    for (size_t i = 0; i < bough_list_count(owner, "controllers"); i++) {
        void *controller = bough_list_at(owner, "controllers", i);
        BoughTiming *timing = bough_controller_timing(controller);
        double delay = timing->frequency * seconds;
        // A mixer's layers are given scene times by the game, so it must keep to the scene's clock.
        bool is_mixer = bough_is(controller, BOUGH_TYPE(BoughMixer));
        if (!is_mixer) timing->phase -= delay;
        for (size_t k = 0; is_mixer && k < bough_list_count(controller, "layers"); k++) {
            BoughLayer *layer = bough_list_at(controller, "layers", k);
            layer->since += delay;
            layer->fade_start += delay;
            layer->until += delay;
        }
    }
}

// The state or geometry to use in place of `own`. One that is animated cannot stay shared with the
// original, whose time is another. `delayed` holds a reference to each. NULL if memory runs out.
static void *delayed_resource(BoughMap *delayed, void *own, const void *originals, double seconds) {
    if (!bough_list_count(own, "controllers")) return own;
    BoughMapEntry *entry = bough_map_entry(delayed, own);
    if (!entry || entry->pointer) return entry ? entry->pointer : NULL;
    entry->pointer = own == originals
                         ? bough_clone(own, &(BoughCloneOptions){.share_resources = true}, NULL)
                         : bough_retain(own);
    if (entry->pointer) delay_controllers(entry->pointer, seconds);
    return entry->pointer;
}

static bool delay_node(BoughMap *delayed, BoughNode *node, const BoughNode *original,
                       double seconds) {
    delay_controllers(node, seconds);
    for (size_t i = 0; i < bough_list_count(node, "states"); i++) {
        void *own = bough_list_at(node, "states", i);
        void *state = delayed_resource(delayed, own, bough_list_at(original, "states", i), seconds);
        if (!state || (state != own && !(bough_list_insert(node, "states", i, state, NULL) &&
                                         bough_list_remove(node, "states", i + 1, NULL))))
            return false;
    }
    void *own = bough_is(node, BOUGH_TYPE(BoughMesh)) ? bough_get_link(node, "geometry") : NULL;
    if (!own) return true;
    void *geometry = delayed_resource(delayed, own, bough_get_link(original, "geometry"), seconds);
    return geometry && (geometry == own || bough_set_link(node, "geometry", geometry, NULL));
}

bool bough_delay_animation(BoughNode *copy, const BoughNode *original, double seconds) {
    BoughMap delayed = {0};
    BoughWalk walk = {.top = copy}, beside = {.top = original};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));)
        ok = delay_node(&delayed, node, bough_walk_next(&beside), seconds);
    bough_walk_end(&walk);
    bough_walk_end(&beside);
    for (size_t i = 0; i < delayed.capacity; i++) bough_release(delayed.entries[i].pointer);
    bough_free(delayed.entries);
    return ok;
}
