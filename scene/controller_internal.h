#pragma once

#include "../object/list_internal.h"
#include "../object/object_internal.h"
#include "controller.h"

#include <math.h>

typedef struct BoughControllableCold {
    BoughObjectCold base;
    BoughList controllers;
} BoughControllableCold;

// Flags of the controllable objects that are not nodes. They do not know who uses them.
enum {
    BOUGH_RESOURCE_IN_USE = BOUGH_FLAG_FIRST_FREE << 0, // an update has seen it
    BOUGH_RESOURCE_LIVE = BOUGH_FLAG_FIRST_FREE << 1,   // updates must look at it every frame
    BOUGH_RESOURCE_FIRST_FREE = BOUGH_FLAG_FIRST_FREE << 2,
};

static inline const BoughList *bough_controllers_of(const void *object) {
    return &((const BoughControllableCold *)bough_cold(object))->controllers;
}

// The `changed` hook for a state's links to controllable parts, such as a program's uniforms.
void bough_resource_parts_changed(BoughObject *resource, const BoughField *field);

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
