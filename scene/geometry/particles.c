#include "../particles.h"

#include "../../object/memory.h"

struct BoughParticles {
    BoughGeometry base;
    BoughParticleArrays arrays; // one allocation, from `colors`
    size_t count, capacity;
};

static bool build(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error) {
    (void)error;
    const BoughParticles *self = (BoughParticles *)geometry;
    *data = (BoughGeometryData){.primitive = BOUGH_PRIMITIVE_SPRITES,
                                .vertex_count = self->count,
                                .positions = self->arrays.positions,
                                .colors = self->arrays.colors,
                                .sprites = self->arrays.sprites};
    return true;
}

static void finalize(BoughObject *object) {
    bough_free(((BoughParticles *)object)->arrays.colors);
}

BOUGH_DEFINE_TYPE(BoughParticles, BoughGeometry, .finalize = finalize,
                  .help = "Sprites that a ParticleController places each frame",
                  .methods = &(const BoughGeometryMethods){.build = build});

bool bough_particles_edit(BoughParticles *particles, size_t count, BoughParticleArrays *arrays) {
    if (count > particles->capacity) {
        size_t capacity = count < SIZE_MAX / 2 ? count + count / 4 : count;
        BoughVec4 *colors =
            bough_allocate(capacity, sizeof(BoughVec4) + sizeof(BoughVec3) + sizeof(BoughVec2));
        if (!colors) return false;
        bough_free(particles->arrays.colors);
        BoughVec3 *positions = (BoughVec3 *)(colors + capacity);
        particles->arrays =
            (BoughParticleArrays){positions, colors, (BoughVec2 *)(positions + capacity)};
        particles->capacity = capacity;
    }
    particles->count = count;
    *arrays = particles->arrays;
    bough_geometry_changed(&particles->base.base.base, NULL);
    return true;
}
