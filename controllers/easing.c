// Robert Penner's easing curves. Each is defined going in; the other two forms mirror it.
#include "easing_internal.h"

#include "../object/elementary_internal.h"
#include "../scene/math.h"

#include <math.h>

// A fall and three bounces, each a quarter as high as the one before.
static double bounce_out(double u) {
    double x = u * 2.75;
    if (x < 1) return x * x;
    double half_width = x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125, from_top = x - (3 - 3 * half_width);
    return 1 - half_width * half_width + from_top * from_top;
}

static double ease_in(BoughEasing easing, double u) {
    if (u <= 0 || u >= 1) return u;
    switch (easing) {
    case BOUGH_EASING_QUAD: return u * u;
    case BOUGH_EASING_CUBIC: return u * u * u;
    case BOUGH_EASING_SINE: return 1 - bough_cos(u * BOUGH_PI / 2);
    case BOUGH_EASING_EXPO: return bough_exp2(10 * u - 10);
    case BOUGH_EASING_BACK: return u * u * (2.70158 * u - 1.70158);
    case BOUGH_EASING_ELASTIC:
        return bough_exp2(10 * u - 10) * bough_cos((u - 1) * 2 * BOUGH_PI / 0.3);
    case BOUGH_EASING_BOUNCE: return 1 - bounce_out(1 - u);
    default: return u;
    }
}

float bough_ease(BoughEasing easing, BoughEase ease, float u) {
    if (easing == BOUGH_EASING_NONE) return u;
    if (ease == BOUGH_EASE_IN) return (float)ease_in(easing, u);
    if (ease == BOUGH_EASE_OUT) return (float)(1 - ease_in(easing, 1.0 - u));
    return (float)(u < 0.5F ? ease_in(easing, 2.0 * u) / 2 : 1 - ease_in(easing, 2 - 2.0 * u) / 2);
}
