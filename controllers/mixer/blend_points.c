// Blending loops by a parameter.
#include "mixer_internal.h"

// A layer's loop, in the time that it gives its clip.
typedef struct Loop {
    double start, length;
} Loop;

static Loop loop_of(const BoughLayer *layer) {
    double start, end;
    bough_controller_span(layer->clip, &start, &end);
    BoughTiming timing = bough_layer_timing(layer);
    double rounds = timing.repeat == BOUGH_REPEAT_CYCLE ? 2 : 1;
    return (Loop){(start - timing.phase) / timing.frequency,
                  rounds * (end - start) / fabs(timing.frequency)};
}

static bool check_points(const BoughBlendPoint *points, size_t count, BoughError *error) {
    if (!count) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there are no points to blend");
    for (size_t i = 0; i < count; i++) {
        const BoughLayer *layer = points[i].layer;
        Loop loop = layer && layer->clip ? loop_of(layer) : (Loop){0};
        if (!(loop.length > 0) || !isfinite(loop.start + loop.length))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "point %zu has no layer with a clip of finite length", i);
        if (!isfinite(points[i].at) || (i && !(points[i].at > points[i - 1].at)))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "point %zu is at %g, but they must be finite and rise", i,
                              points[i].at);
    }
    return true;
}

// Moves the layer by less than half a loop, and the mark of its events with it.
static void bring_to_phase(BoughLayer *layer, double now, double phase) {
    Loop loop = loop_of(layer);
    double gap = phase - (bough_layer_input(layer, now) - loop.start) / loop.length;
    gap -= floor(gap + 0.5);
    if (fabs(gap) < 1e-9) return; // it is in step already, and must not lose an event to rounding
    layer->offset += gap * loop.length;
    layer->events_until += gap * loop.length;
}

bool bough_layers_blend(const BoughBlendPoint *points, size_t count, float parameter, double now,
                        BoughError *error) {
    if (!check_points(points, count, error)) return false;
    size_t low = 0, leader = 0;
    for (size_t i = 1; i < count; i++) {
        if (parameter >= points[i].at) low = i;
        if (points[i].layer->weight > points[leader].layer->weight) leader = i;
    }
    size_t high = low + 1 < count && parameter > points[low].at ? low + 1 : low;
    float share =
        high == low ? 0 : (parameter - points[low].at) / (points[high].at - points[low].at);
    double period = loop_of(points[low].layer).length * (1 - (double)share) +
                    loop_of(points[high].layer).length * share;
    Loop lead = loop_of(points[leader].layer);
    double phase = (bough_layer_input(points[leader].layer, now) - lead.start) / lead.length;
    for (size_t i = 0; i < count; i++) {
        BoughLayer *layer = points[i].layer;
        layer->weight = i == low ? 1 - share : i == high ? share : 0;
        bough_layer_set_speed(layer, now, loop_of(layer).length / period);
        bring_to_phase(layer, now, phase);
    }
    return true;
}
