#pragma once

#include "particle.h"
#include "wake_internal.h"

typedef struct BoughEmitterPast {
    const BoughWake *wake;   // of its mesh
    BoughAffine to_mesh;     // from world space, now
    double seconds_for_each; // of scene time, for each of a particle's age
} BoughEmitterPast;

// Fills the target's particles for a control time. With no `past` they are in the mesh's space.
void bough_emit(BoughParticleController *self, BoughObject *target, double time,
                const BoughEmitterPast *past);
