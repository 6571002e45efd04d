// glTF's colours are linear, and Bough's are in gamma space. These follow the sRGB curve.
#pragma once

#include <math.h>

// glTF's scenes count on light from their surroundings. This is the share of a light that stands in
// for it, as ambient, when a file has just one.
#define BOUGH_GLTF_FILL 0.2F

static inline float bough_gltf_to_gamma(float linear) {
    if (linear == 1) return 1;
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

// The result is from 0 to 1, as glTF requires.
static inline float bough_gltf_to_linear(float gamma) {
    if (!(gamma > 0)) return 0;
    if (gamma >= 1) return 1;
    return gamma <= 0.04045F ? gamma / 12.92F : powf((gamma + 0.055F) / 1.055F, 2.4F);
}
