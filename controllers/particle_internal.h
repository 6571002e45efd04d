#pragma once

#include "particle.h"
#include "wake_internal.h"

typedef struct BoughEmitterPast {
    const BoughWake *wake;   // of its mesh, or of the node that it starts them from
    BoughAffine to_mesh;     // from world space, now
    double seconds_for_each; // of scene time, for each of a particle's age
} BoughEmitterPast;

// Fills the target's particles for a control time. With no `past` they are in the mesh's space.
void bough_emit(BoughParticleController *self, BoughObject *target, double time,
                const BoughEmitterPast *past);

enum {
    BOUGH_MOST_PARTICLE_FORCES = 16 // of colliders, and of bombs, which every step must try
};

// The solution of v' = gravity - drag * v moves a particle by `coasted` times its first velocity
// and `fallen` times gravity.
typedef struct BoughTravel {
    float coasted, fallen;
} BoughTravel;

BoughTravel bough_particle_travel(const BoughParticleController *self, double age);

// In the space of gravity.
typedef struct BoughFlight {
    BoughVec3 position, velocity;
} BoughFlight;

// Takes a particle from its birth, a control time, to this age. False if a collider kills it.
bool bough_particle_fly(const BoughParticleController *self, BoughFlight *flight, double birth,
                        double age);
