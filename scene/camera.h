// Cameras, and the point of view that level of detail is measured from.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef enum BoughProjection {
    BOUGH_PROJECTION_PERSPECTIVE,
    BOUGH_PROJECTION_ORTHOGRAPHIC,
} BoughProjection;

typedef struct BoughCamera {
    BoughNode base;
    BoughProjection projection;
    float fov;             // degrees from bottom to top, in perspective
    float height;          // units from bottom to top, in orthographic
    float aspect;          // width over height; 0 takes the viewport's
    float near, far;       // distances; a far of 0 has no limit
    BoughVec3 forward, up; // in the node's space
} BoughCamera;

BOUGH_DECLARE_TYPE(BoughCamera);

// In world space.
struct BoughViewpoint {
    BoughVec3 eye, forward, up; // the directions have unit length
    bool orthographic;
    float pixels_per_unit; // in perspective, at a distance of 1
    float lod_bias;        // multiplies distances; 1 is neutral
};

BOUGH_END_API
