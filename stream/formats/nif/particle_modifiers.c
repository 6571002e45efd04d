// What acts on particles once they are born.
#include "../../../controllers/particle_internal.h"
#include "particles_internal.h"

#include <math.h>

enum {
    LIFE_SAMPLES = 33
};

BoughAffine bough_nif_particle_frame(const NifSystem *system, const BoughNode *node) {
    if (system->trails) return bough_node_compute_world(node ? node : system->mesh);
    BoughAffine to_mesh = bough_node_compute_world(system->mesh);
    if (!node || !bough_affine_invert(&to_mesh, &to_mesh)) return bough_affine_identity();
    BoughAffine world = bough_node_compute_world(node);
    return bough_affine_mul(&to_mesh, &world);
}

static BoughAffine frame_of(const NifSystem *system, const NifBlock *block) {
    return bough_nif_particle_frame(system, nif_linked_node(system->import, block, "frame"));
}

static float scale_of(BoughAffine frame) {
    return bough_vec3_length(bough_affine_direction(&frame, bough_vec3(1, 0, 0)));
}

// The length that the file's forces count in.
static float unit_of(const NifSystem *system) {
    return scale_of(bough_nif_particle_frame(system, NULL));
}

// NULL if the emitter's list is full.
static void *add_to(NifSystem *system, const NifBlock *block, const char *list,
                    const BoughType *type) {
    if (bough_list_count(system->emitter, list) == BOUGH_MOST_PARTICLE_FORCES) {
        bough_nif_warn(system->import, block,
                       "it is ignored: an emitter has %d of its kind at most",
                       BOUGH_MOST_PARTICLE_FORCES);
        return NULL;
    }
    void *object = bough_nif_new(system->import, type);
    bough_nif_append(system->import, system->emitter, list, object);
    return object;
}

// NULL for one of no strength.
static BoughParticleBomb *add_push(NifSystem *system, const NifBlock *block) {
    float strength = nif_float(&block->record, "strength") * unit_of(system);
    BoughParticleBomb *bomb =
        strength != 0 ? add_to(system, block, "bough:bombs", BOUGH_TYPE(BoughParticleBomb)) : NULL;
    if (!bomb) return NULL;
    BoughAffine frame = frame_of(system, block);
    bomb->center = bough_affine_point(&frame, nif_vec3(&block->record, "position"));
    bomb->axis = bough_affine_direction(&frame, nif_vec3(&block->record, "direction"));
    bomb->strength = strength;
    return bomb;
}

static void add_bomb(NifSystem *system, const NifBlock *block) {
    const NifRecord *record = &block->record;
    BoughParticleBomb *bomb = add_push(system, block);
    if (!bomb) return;
    // Bough numbers both as the file does.
    uint32_t shape = nif_uint(record, "symmetry"), decay = nif_uint(record, "decay_kind");
    if (shape <= BOUGH_BOMB_PLANE) bomb->shape = (BoughBombShape)shape;
    if (decay <= BOUGH_DECAY_EXPONENTIAL) bomb->decay = (BoughBombDecay)decay;
    bomb->range = nif_float(record, "decay") * unit_of(system);
    if (!nif_has(record, "duration")) return;
    bomb->start = nif_float(record, "start");
    bomb->end = bomb->start + nif_float(record, "duration");
}

static void add_pull(NifSystem *system, const NifBlock *block) {
    BoughParticleBomb *bomb = add_push(system, block);
    float decay = nif_float(&block->record, "decay");
    if (!bomb) return;
    bomb->strength = -bomb->strength;
    if (decay > 0) bomb->decay = BOUGH_DECAY_EXPONENTIAL, bomb->range = unit_of(system) / decay;
}

static void add_gravity(NifSystem *system, const NifBlock *block) {
    const NifRecord *record = &block->record;
    if (nif_uint(record, "central") == 1) {
        add_pull(system, block);
        return;
    }
    BoughAffine frame = frame_of(system, block);
    BoughVec3 way =
        bough_vec3_normalize(bough_affine_direction(&frame, nif_vec3(record, "direction")));
    BoughVec3 pull = bough_vec3_scale(way, nif_float(record, "strength") * unit_of(system));
    system->emitter->gravity = bough_vec3_add(system->emitter->gravity, pull);
}

static void add_collider(NifSystem *system, const NifBlock *block) {
    const NifRecord *record = nif_of(nif_keep(system->import, block));
    BoughParticleCollider *collider =
        add_to(system, block, "bough:colliders", BOUGH_TYPE(BoughParticleCollider));
    if (!collider) return;
    BoughAffine frame = frame_of(system, block);
    collider->center = bough_affine_point(&frame, nif_vec3(record, "position"));
    collider->bounce = nif_float(record, "bounce");
    collider->kills = nif_uint(record, "kills");
    if (nif_has(record, "radius")) {
        collider->shape = BOUGH_COLLIDER_SPHERE;
        collider->radius = nif_float(record, "radius") * scale_of(frame);
        return;
    }
    collider->across = bough_vec3_scale(bough_affine_direction(&frame, nif_vec3(record, "across")),
                                        nif_float(record, "width") / 2);
    collider->along = bough_vec3_scale(bough_affine_direction(&frame, nif_vec3(record, "along")),
                                       nif_float(record, "height") / 2);
}

static void add_colliders(NifSystem *system, const NifBlock *manager) {
    NifChain chain = {.block = manager, .link = "collider", .type = "NiPSysCollider"};
    for (const NifBlock *block; (block = bough_nif_next(system->import, &chain));)
        add_collider(system, block);
}

static void add_growth(NifSystem *system, const NifBlock *block) {
    float grow = nif_float(&block->record, "grow"), fade = nif_float(&block->record, "fade");
    float life = system->emitter->lifetime;
    float *sizes = bough_nif_array(system->import, system->emitter, "sizes", NULL, LIFE_SAMPLES, 1);
    for (size_t i = 0; sizes && i < LIFE_SAMPLES; i++) {
        float age = life * (float)i / (LIFE_SAMPLES - 1);
        sizes[i] = fminf(age < grow ? age / grow : 1, life - age < fade ? (life - age) / fade : 1);
    }
}

static void add_colors(NifSystem *system, const NifBlock *block) {
    NifImport *import = system->import;
    const NifBlock *data = bough_nif_follow(import, block, "data", "NiColorData");
    BoughKeyframeController *keys = bough_nif_curve(import, data, (NifChannel){.shape = NIF_COLOR});
    float *colors =
        keys ? bough_nif_array(import, system->emitter, "colors", NULL, LIFE_SAMPLES, 4) : NULL;
    for (size_t i = 0; colors && i < LIFE_SAMPLES; i++)
        bough_keyframe_sample(keys, (double)i / (LIFE_SAMPLES - 1), colors + 4 * i);
}

static void add_spin(NifSystem *system, const NifBlock *block) {
    float spin = nif_float(&block->record, "spin"),
          spread = nif_float(&block->record, "spin_spread");
    bool either_way = nif_uint(&block->record, "either_way");
    system->emitter->spin = either_way ? 0 : spin;
    system->emitter->spin_spread = either_way ? fabsf(spin) + fabsf(spread) : spread;
}

static void add_drag(NifSystem *system, const NifBlock *block) {
    system->emitter->drag = fmaxf(system->emitter->drag, nif_float(&block->record, "drag"));
}

void bough_nif_add_modifier(NifSystem *system, const NifBlock *block) {
    static const struct {
        const char *type;
        void (*add)(NifSystem *system, const NifBlock *block); // NULL for what Bough always does
    } kinds[] = {
        {"NiGravity", add_gravity},
        {"NiPSysGravityModifier", add_gravity},
        {"NiPSysGravityFieldModifier", add_gravity},
        {"NiParticleGrowFade", add_growth},
        {"NiPSysGrowFadeModifier", add_growth},
        {"NiParticleColorModifier", add_colors},
        {"NiPSysColorModifier", add_colors},
        {"NiParticleRotation", add_spin},
        {"NiPSysRotationModifier", add_spin},
        {"NiPSysDragModifier", add_drag},
        {"NiParticleBomb", add_bomb},
        {"NiPSysBombModifier", add_bomb},
        {"NiParticleCollider", add_collider},
        {"NiPSysColliderManager", add_colliders},
        {"NiPSysAgeDeathModifier", NULL},
        {"NiPSysPositionModifier", NULL},
        {"NiPSysBoundUpdateModifier", NULL},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        if (!nif_is(block, kinds[i].type)) continue;
        bool on = !nif_has(&block->record, "on") || nif_uint(&block->record, "on");
        if (on && kinds[i].add) kinds[i].add(system, block);
        nif_keep(system->import, block);
    }
}
