// The states that give a surface its colour, as fixed-function OpenGL does, in gamma space:
//
//     emissive + sum over lights of attenuation * spot * (ambient * light's ambient
//         + diffuse * light's colour * max(0, n.l) + specular * light's specular * (n.h)^shininess)
//
// The highlight is added after texturing, and fog comes last.
#pragma once

#include "state.h"

BOUGH_BEGIN_API

typedef struct BoughMaterial {
    BoughState base;
    BoughVec4 diffuse;
    BoughVec3 ambient;
    BoughVec3 specular;
    BoughVec3 emissive;
    float shininess;   // the exponent of the highlight
    float opacity;     // multiplies alpha; it takes a BlendState to show
    bool tint_ambient; // `ambient` is multiplied by `diffuse`, so that one colour will do
    bool lit;          // false shows diffuse plus emissive, whatever the lights
} BoughMaterial;

BOUGH_DECLARE_TYPE(BoughMaterial);

typedef enum BoughVertexColorMode {
    BOUGH_VERTEX_COLOR_MULTIPLY, // multiplies ambient and diffuse, as with no state
    BOUGH_VERTEX_COLOR_IGNORE,
    BOUGH_VERTEX_COLOR_DIFFUSE,  // stands in for ambient and diffuse
    BOUGH_VERTEX_COLOR_EMISSIVE, // stands in for emissive
} BoughVertexColorMode;

typedef struct BoughVertexColorState {
    BoughState base;
    BoughVertexColorMode mode; // counts only where the geometry has colours
    bool emissive_only;        // lights add nothing
} BoughVertexColorState;

BOUGH_DECLARE_TYPE(BoughVertexColorState);

typedef struct BoughSpecularState {
    BoughState base;
    bool enabled; // false turns highlights off
} BoughSpecularState;

BOUGH_DECLARE_TYPE(BoughSpecularState);

typedef struct BoughShadeState {
    BoughState base;
    bool flat; // a triangle takes the colour and normal of its last vertex
} BoughShadeState;

BOUGH_DECLARE_TYPE(BoughShadeState);

// How much of a surface's own colour is left at distance d.
typedef enum BoughFogMode {
    BOUGH_FOG_LINEAR, // (end - d) / (end - start)
    BOUGH_FOG_EXP,    // exp(-density * d)
    BOUGH_FOG_EXP2,   // exp(-(density * d)^2)
} BoughFogMode;

typedef struct BoughFogState {
    BoughState base;
    bool enabled;
    BoughFogMode mode;
    BoughVec3 color;
    float start, end, density;
    bool radial;   // d is from the eye, not from the camera's plane
    bool relative; // start and end are fractions of the way from the near plane to the far one
} BoughFogState;

BOUGH_DECLARE_TYPE(BoughFogState);

BOUGH_END_API
