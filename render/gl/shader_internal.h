// Shaders. One source is compiled for each combination of features that is met, so that a simple
// surface runs a simple shader.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../draw_list_internal.h"
#include "api_internal.h"

// Each is a bit, and in GLSL a macro BOUGH_NAME that is 0 or 1. The stages come first, in order.
// clang-format off
#define BOUGH_FEATURE_LIST(X)                                                                      \
    X(BASE) X(DARK) X(DETAIL) X(DECAL) X(DECAL2) X(GLOSS) X(GLOW) X(SPHERE) X(CUBE)                \
    X(APPLY_REPLACE) X(APPLY_DECAL) X(AFFINE)                                                      \
    X(LIT) X(PER_PIXEL) X(FACE_NORMALS) X(TWO_SIDED) X(SPECULAR) X(LOCAL_LIGHTS) X(FLAT)           \
    X(COLOR_MULTIPLY) X(COLOR_DIFFUSE) X(COLOR_EMISSIVE)                                           \
    X(ALPHA_TEST) X(BLENDED) X(FOG) X(QUANTIZE) X(SNAP) X(SKIN) X(MORPH) X(SPRITES)                \
    X(UV_MATRIX) X(SECOND_UV) X(THIRD_UV) X(TINT) X(FOG_EXP) X(FOG_RADIAL)                         \
    X(SPOTS) X(RANGES) X(LIGHT_AMBIENT) X(CHOSEN_LIGHTS) /* each instance has its own */           \
    X(MIRROR) X(SHADOW) X(CLIPPED) X(SILHOUETTE) X(CUSTOM) X(OWN_VERTEX)                           \
    X(SUNS_1) X(SUNS_2) X(SUNS_4) X(LAMPS_1) X(LAMPS_2) X(LAMPS_4) /* counts, with shadow maps */   \
    X(CAUGHT_SUN) X(CAUGHT_LAMP) X(BY_HEIGHT) /* for blockers of a planar shadow */                \
    X(PROJECTED) X(PROJECTED_IMAGES) /* by Decal nodes */                                          \
    X(SKY) X(PRESENT) /* these two cover the viewport, and have a source of their own */          \
    X(QUADS) /* and so has this */

#define BOUGH_UNIFORM_LIST(X)                                                                      \
    X(projection) X(eye_to_world) X(viewport) X(clip_planes) X(material) X(ambient) X(lights)      \
    X(stages) X(alpha_test) X(fog) X(dither) X(reflectance) X(shadow_color) X(deform) X(screen) \
    X(flattening) X(maps) X(grid) X(layering)
// clang-format on

typedef uint64_t BoughFeatures;

#define BOUGH_FEATURE_BIT(name) BOUGH_FEATURE_##name,
enum {
    BOUGH_FEATURE_LIST(BOUGH_FEATURE_BIT) BOUGH_LIGHT_COUNT_SHIFT
};
#define BOUGH_FEATURE(name) ((BoughFeatures)1 << BOUGH_FEATURE_##name)

#define BOUGH_MAP_FEATURES (63 * BOUGH_FEATURE(SUNS_1))
#define BOUGH_CAUGHT_FEATURES (BOUGH_FEATURE(CAUGHT_SUN) | BOUGH_FEATURE(CAUGHT_LAMP))
_Static_assert(BOUGH_LIGHT_COUNT_SHIFT + 4 <= 64, "the number of lights fits above the features");

#define BOUGH_UNIFORM_INDEX(name) BOUGH_UNIFORM_##name,
enum {
    BOUGH_UNIFORM_LIST(BOUGH_UNIFORM_INDEX) BOUGH_UNIFORMS
};
#define BOUGH_LOCATION(shader, name) ((shader)->locations[BOUGH_UNIFORM_##name])

// Texture units. Those of the stages come first, and those of a program's own samplers after all.
enum {
    BOUGH_UNIT_MIRROR = BOUGH_TEXTURE_STAGES,
    BOUGH_UNIT_SHADOW,
    BOUGH_UNIT_INFLUENCES,
    BOUGH_UNIT_MORPHS,
    BOUGH_UNIT_PAGE,
    BOUGH_UNIT_SUN_MAPS,
    BOUGH_UNIT_LAMP_MAPS,
    BOUGH_UNIT_PROJECTORS,
    BOUGH_UNIT_PROJECTED_IMAGES,
    BOUGH_UNITS,
};

enum {
    BOUGH_ATTRIBUTE_POSITION,
    BOUGH_ATTRIBUTE_NORMAL,
    BOUGH_ATTRIBUTE_COLOR,
    BOUGH_ATTRIBUTE_UV0,
    BOUGH_ATTRIBUTE_UV1,
    BOUGH_ATTRIBUTE_UV2,
    BOUGH_ATTRIBUTE_SPRITE,
    BOUGH_ATTRIBUTE_TO_EYE, // and the two after it
    BOUGH_ATTRIBUTE_PLACES = BOUGH_ATTRIBUTE_TO_EYE + 3,
    BOUGH_ATTRIBUTE_ORDER,
};

typedef struct BoughShader {
    BoughFeatures features;
    GLuint program;
    GLint locations[BOUGH_UNIFORMS];
    GLint own_samplers;
    // Whose uniforms it holds.
    uint64_t drawing_number;
    const BoughStateSet *set;
} BoughShader;

typedef BOUGH_VECTOR(BoughShader *) BoughShaders;

// GLSL, in pieces that end with NULL. A shader is the common pieces, then those of its stage, then
// a `main`.
typedef struct BoughGlsl {
    const char *const *common, *const *stages[2];
    const char *mains[2];
} BoughGlsl;

extern const BoughGlsl bough_surface_glsl, bough_screen_glsl, bough_quad_glsl;
// Pieces of the first.
extern const char bough_lookup_glsl[], bough_shadowing_glsl[], bough_decals_glsl[];
// What goes before and after a user's vertex shader that has one of these features.
extern const char *const bough_wrapping_glsl[2];
// Likewise, for any other surface's vertex and fragment shaders on the web.
extern const char *const bough_web_wrapping_glsl[2][2];
#define BOUGH_WRAPPED_FEATURES                                                                     \
    (BOUGH_FEATURE(CLIPPED) | BOUGH_MAP_FEATURES | BOUGH_CAUGHT_FEATURES | BOUGH_FEATURE(PROJECTED))
