// Elementary functions of our own. Those of C libraries differ in their last bits, and a pose or a
// file must have the same bits everywhere. Each is within a few units of a double's last place.
#pragma once

#include <math.h>

typedef struct BoughSineCosine {
    double sine, cosine;
} BoughSineCosine;

// Past a million radians the error grows, to about that of the angle's own last bit.
BoughSineCosine bough_sine_cosine(double angle);
double bough_atan2(double y, double x);
double bough_exp2(double power);
// e^x - 1, which keeps its precision near 0.
double bough_expm1(double x);
double bough_cbrt(double number);
double bough_log2(double number);
// For a base that is not negative. Its error grows with the result's exponent.
double bough_pow(double base, double power);

static inline double bough_sin(double angle) {
    return bough_sine_cosine(angle).sine;
}

static inline double bough_cos(double angle) {
    return bough_sine_cosine(angle).cosine;
}

static inline double bough_tan(double angle) {
    BoughSineCosine both = bough_sine_cosine(angle);
    return both.sine / both.cosine;
}

static inline double bough_atan(double tangent) {
    return bough_atan2(tangent, 1);
}

static inline double bough_acos(double cosine) {
    return bough_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}
