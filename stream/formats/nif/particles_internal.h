// One emitter of a particle system, while it is being read.
#pragma once

#include "../../../controllers/particle.h"
#include "import_internal.h"

typedef struct NifSystem {
    NifImport *import;
    BoughNode *mesh;
    BoughParticleController *emitter;
    bool trails;            // its forces are then in the world's space, and otherwise the mesh's
    const NifBlock *source; // that says how they are born; NULL until it is found
} NifSystem;

// From a node's space, or for NULL the mesh's, to that of the forces.
BoughAffine bough_nif_particle_frame(const NifSystem *system, const BoughNode *node);
// A modifier of either system, or a collider of the old one. `block` may be NULL.
void bough_nif_add_modifier(NifSystem *system, const NifBlock *block);
