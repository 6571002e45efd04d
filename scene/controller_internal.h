#pragma once

#include "../object/list_internal.h"
#include "../object/object_internal.h"
#include "controller.h"

#include <math.h>

// One link in a list of those that depend on a resource.
typedef struct BoughUse {
    struct BoughUse *next, **back; // `back` is NULL while it is in no list
    BoughObject *resource;
    void *user;
} BoughUse;

static inline void bough_use_link(BoughUse *use, BoughUse **list) {
    use->next = *list;
    if (use->next) use->next->back = &use->next;
    *(use->back = list) = use;
}

static inline void bough_use_unlink(BoughUse *use) {
    if (!use->back) return;
    if (use->next) use->next->back = use->back;
    *use->back = use->next;
    use->back = NULL;
}

typedef struct BoughControllableCold {
    BoughObjectCold base;
    BoughList controllers;
    BoughUse *uses; // by appearances
} BoughControllableCold;

static inline const BoughList *bough_controllers_of(const void *object) {
    return &((const BoughControllableCold *)bough_cold(object))->controllers;
}

// What the library knows of its own controllers. A type with methods of its own inherits none.
typedef struct BoughControllerTraits {
    bool minds_only_target; // it reads and changes no other node
    // Called for the first batch of the clips stage, just before it is restored, if nothing will
    // look at a node with BOUGH_NODE_CLAIMED until its `run_batch`.
    void (*may_put_off)(BoughController *const *controllers, size_t count);
} BoughControllerTraits;

#define BOUGH_MINDS_ONLY_TARGET (&(const BoughControllerTraits){.minds_only_target = true})

static inline bool bough_minds_only_target(const BoughControllerMethods *methods) {
    return methods->traits && methods->traits->minds_only_target;
}

// Whether a resource's field links to things that can have controllers of their own, as a program's
// uniforms can.
bool bough_holds_parts(const BoughField *field);
// The `link_changed` hook of whatever is not a node.
void bough_resource_link_changed(BoughObject *resource, const BoughField *field);

static inline bool bough_is_odd(double whole) {
    return floor(whole / 2) * 2 != whole;
}

// Each engine has its own order of operations, and a port needs its last bit.
double bough_netimmerse_time(const BoughTiming *timing, float start, float end, float time);

static inline double bough_control_time(const BoughTiming *timing, double start, double end,
                                        double time) {
    if (timing->precision == BOUGH_PRECISION_FLOAT)
        return bough_netimmerse_time(timing, (float)start, (float)end, (float)time);
    time = timing->frequency * time + timing->phase;
    double length = end - start;
    if (timing->repeat == BOUGH_REPEAT_CLAMP || isinf(length))
        return time < start ? start : time > end ? end : time;
    if (!(length > 0)) return start;
    if (timing->wrap_end == BOUGH_WRAP_END_HOLD && time == end) return end;
    double turns = (time - start) / length, whole = floor(turns), part = (turns - whole) * length;
    return timing->repeat == BOUGH_REPEAT_CYCLE && bough_is_odd(whole) ? end - part : start + part;
}

static inline void bough_find_span(const BoughController *self,
                                   const BoughControllerMethods *methods, double *start,
                                   double *end) {
    *start = isnan(self->timing.end) ? -INFINITY : 0;
    *end = INFINITY;
    if (methods->span) methods->span(self, start, end);
    if (!isnan(self->timing.start)) *start = self->timing.start;
    if (!isnan(self->timing.end)) *end = self->timing.end;
}

// bough_controller_run for a controller that has been restored, and has this target.
static inline void bough_controller_apply(BoughController *self, BoughObject *target, double time) {
    const BoughControllerMethods *methods = bough_methods(self);
    if (!self->timing.active || !methods->apply) return;
    double start, end;
    bough_find_span(self, methods, &start, &end);
    methods->apply(self, target, bough_control_time(&self->timing, start, end, time));
}
