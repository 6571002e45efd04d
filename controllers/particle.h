// An emitter. It fills a Particles geometry: attach it to one, or to the mesh that draws one.
//
// Each particle's whole life follows from the seed and its number, so the picture at a time is the
// same at any frame rate, after a seek, and backwards. Everything is in the mesh's space.
#pragma once

#include "../object/array.h"
#include "../scene/node.h"

BOUGH_BEGIN_API

typedef enum BoughEmitterShape {
    BOUGH_EMITTER_BOX,
    BOUGH_EMITTER_SPHERE,
    BOUGH_EMITTER_DISC,     // across the direction
    BOUGH_EMITTER_CYLINDER, // along z
} BoughEmitterShape;

typedef enum BoughColliderShape {
    BOUGH_COLLIDER_PLANE,
    BOUGH_COLLIDER_SPHERE,
} BoughColliderShape;

// A surface that particles bounce off, from either side. It is in the space of their `gravity`.
typedef struct BoughParticleCollider {
    BoughObject base;
    BoughColliderShape shape;
    BoughVec3 center;
    BoughVec3 across, along; // a plane's, from its center to two of its edges, at right angles
    float radius;            // a sphere's
    float bounce;            // the share of its speed that a particle keeps
    bool kills;              // instead
} BoughParticleCollider;

BOUGH_DECLARE_TYPE(BoughParticleCollider);

// From what a bomb pushes.
typedef enum BoughBombShape {
    BOUGH_BOMB_POINT,
    BOUGH_BOMB_LINE,  // along its axis
    BOUGH_BOMB_PLANE, // across its axis
} BoughBombShape;

typedef enum BoughBombDecay {
    BOUGH_DECAY_NONE,
    BOUGH_DECAY_LINEAR,      // by 1 - distance / range, and to nothing past the range
    BOUGH_DECAY_EXPONENTIAL, // by e to the power of -distance / range
} BoughBombDecay;

// Pushes particles away. It is in the space of their `gravity`, and distances are from its center.
typedef struct BoughParticleBomb {
    BoughObject base;
    BoughBombShape shape;
    BoughVec3 center, axis;
    float strength; // units a second, each second; below 0 it pulls
    BoughBombDecay decay;
    float range;
    double start, end; // the emitter's control times; NaN means always
} BoughParticleBomb;

BOUGH_DECLARE_TYPE(BoughParticleBomb);

// A `_spread` is how far each particle's value may lie either side of the plain one.
typedef struct BoughParticleController {
    BoughController base;
    double rate;                 // births a second, from `emit_start`
    uint32_t burst;              // born at `emit_start`, besides those
    double emit_start, emit_end; // control times; NaN means always, though a burst is then at 0
    double emit_period;          // if above 0, the births from start to end come again this often
    uint32_t max_count;          // alive at once; the oldest give way
    uint32_t seed;
    float lifetime, lifetime_spread; // seconds

    BoughEmitterShape shape;
    BoughVec3 center, extent; // half the size; a disc's radius is extent.x
    BoughVec3 direction;
    float cone;                // degrees from the direction within which they start
    float inner_cone;          // and outside which, for a ring
    float speed, speed_spread; // units a second
    BoughVec3 gravity;         // units a second, each second
    float drag;                // the share of its velocity that a particle loses, per second
    float spin, spin_spread;   // radians a second

    BoughArray *colors;      // rows of four floats, spaced evenly over a life
    BoughArray *sizes;       // floats, likewise
    float size, size_spread; // multiplies those

    // The rest is private.
    BoughWeak *filled;
    BoughList colliders, bombs; // set through access.h
} BoughParticleController;

BOUGH_DECLARE_TYPE(BoughParticleController);

// A BoughParticleController whose particles stay in the world, where the mesh was at their birth.
// Attach it to the mesh. Its `gravity` is in world space, and its link `born_at` may name another
// node to start them from. See docs/controllers.md.
typedef struct BoughTrailController BoughTrailController;

BOUGH_DECLARE_TYPE(BoughTrailController);

BOUGH_END_API
