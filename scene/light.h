// Lights, as fixed-function OpenGL has them.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef enum BoughLightKind {
    BOUGH_LIGHT_DIRECTIONAL,
    BOUGH_LIGHT_POINT,
    BOUGH_LIGHT_SPOT,
    BOUGH_LIGHT_AMBIENT,
} BoughLightKind;

typedef enum BoughLightScope {
    BOUGH_LIGHT_SCOPE_SCENE,  // it shines on everything
    BOUGH_LIGHT_SCOPE_LISTED, // only under the nodes that have it in their `lights`
} BoughLightScope;

typedef struct BoughLight {
    BoughNode base;
    BoughLightKind kind;
    BoughLightScope scope;
    BoughVec3 color;       // an ambient light's ambient, any other's diffuse
    BoughVec3 ambient;     // added to that, whatever way a surface faces
    BoughVec3 specular;    // of highlights
    float intensity;       // multiplies all three
    BoughVec3 direction;   // in which it shines, in the node's space
    BoughVec3 attenuation; // at distance d, light is divided by x + y*d + z*d*d
    float spot_angle;      // degrees from the axis to the edge
    float spot_exponent;   // of the cosine of the angle from the axis
    // In world units, or 0 for none. At distance d, light is multiplied by 1 - (d / range)^4, and
    // past it there is none.
    float range;
    // Meshes block it. A view has shadows from four lights at most; see docs/shadows.md.
    bool shadows;
    // If every light of a scene has this, the headlight still shines on meshes that none reaches.
    bool keeps_headlight;
} BoughLight;

BOUGH_DECLARE_TYPE(BoughLight);

BOUGH_END_API
