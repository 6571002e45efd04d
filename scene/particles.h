// Geometry that is a cloud of sprites, filled anew each frame. Files hold none of them.
// A ParticleController fills it, or your own code can.
#pragma once

#include "geometry.h"

BOUGH_BEGIN_API

typedef struct BoughParticles BoughParticles;

BOUGH_DECLARE_TYPE(BoughParticles);

typedef struct BoughParticleArrays {
    BoughVec3 *positions;
    BoughVec4 *colors;
    BoughVec2 *sprites; // each one's side, and its turn in radians
} BoughParticleArrays;

// Makes it `count` particles, and gives their arrays to fill. A smaller count than the last keeps
// the arrays and their values. False if memory runs out.
bool bough_particles_edit(BoughParticles *particles, size_t count, BoughParticleArrays *arrays);

BOUGH_END_API
