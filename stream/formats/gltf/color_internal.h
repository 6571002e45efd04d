// glTF's colours are linear, and Bough's are in gamma space. These follow the sRGB curve.
#pragma once

#include "../../../object/elementary_internal.h"

#include <math.h>

// glTF's scenes count on light from their surroundings. This is the share of a light that stands in
// for it, as ambient, when a file has just one.
#define BOUGH_GLTF_FILL 0.2F

// The highlight of a smooth surface that is not metal.
#define BOUGH_GLTF_PLASTIC 0.5F

static inline float bough_gltf_unit(float x) {
    return fminf(fmaxf(x, 0), 1);
}

// A rougher surface has a wider highlight.
static inline float bough_gltf_shininess(float roughness) {
    float alpha = fmaxf(roughness * roughness, 0.01F);
    return fminf(fmaxf(2 / (alpha * alpha) - 2, 4), 256);
}

// Clear glass still shows a little. No light passes through metal.
static inline float bough_gltf_opacity(float transmission, float metallic) {
    return 1 - 0.7F * transmission * (1 - metallic);
}

static inline float bough_gltf_to_gamma(float linear) {
    if (linear == 1) return 1;
    return linear <= 0.0031308F ? 12.92F * linear
                                : 1.055F * (float)bough_pow(linear, 1 / 2.4F) - 0.055F;
}

// The result is from 0 to 1, as glTF requires.
static inline float bough_gltf_to_linear(float gamma) {
    if (!(gamma > 0)) return 0;
    if (gamma >= 1) return 1;
    return gamma <= 0.04045F ? gamma / 12.92F : (float)bough_pow((gamma + 0.055F) / 1.055F, 2.4F);
}
