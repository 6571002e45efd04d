// Both particle systems become a ParticleController. That works out each particle from its number
// and the time alone, so the emitter and the forces are taken as they stand at rest.
#include "../../../scene/particles.h"
#include "../../../controllers/particle.h"
#include "../../../scene/mesh.h"
#include "import_internal.h"

#include <math.h>

enum {
    LIFE_SAMPLES = 33
};

typedef struct System {
    NifImport *import;
    BoughNode *mesh;
    BoughParticleController *emitter;
    bool has_source;
} System;

// From a node's space to the mesh's; the identity for NULL.
static BoughAffine frame_of(const System *system, const BoughNode *node) {
    BoughAffine to_mesh = bough_node_compute_world(system->mesh);
    if (!node || !bough_affine_invert(&to_mesh, &to_mesh)) return bough_affine_identity();
    BoughAffine world = bough_node_compute_world(node);
    return bough_affine_mul(&to_mesh, &world);
}

// Half the size of the box that holds a turned one.
static BoughVec3 turned_extent(const BoughAffine *frame, BoughVec3 extent) {
    BoughAffine magnitudes = *frame;
    for (size_t i = 0; i < 9; i++) magnitudes.rows[i / 3][i % 3] = fabsf(frame->rows[i / 3][i % 3]);
    return bough_affine_direction(&magnitudes, extent);
}

// The file varies two angles, and Bough has the cone or the ring that holds them.
static void set_direction(BoughParticleController *emitter, const NifRecord *record,
                          const BoughAffine *frame) {
    double tilt = nif_float(record, "declination"), round = nif_float(record, "azimuth");
    double cone = fabsf(nif_float(record, "declination_spread"));
    double sweep = fabsf(nif_float(record, "azimuth_spread"));
    if (sweep > BOUGH_PI / 2) {
        emitter->inner_cone = nif_degrees((float)fmax(acos(cos(tilt)) - cone, 0));
        cone += acos(cos(tilt));
        tilt = 0;
    } else {
        cone = fmax(cone, sweep * fabs(sin(tilt)));
    }
    BoughVec3 direction = {(float)(sin(tilt) * cos(round)), (float)(sin(tilt) * sin(round)),
                           (float)cos(tilt)};
    direction = bough_affine_direction(frame, direction);
    float scale = bough_vec3_length(direction);
    emitter->direction = bough_vec3_normalize(direction);
    emitter->cone = nif_degrees((float)fmin(cone, BOUGH_PI));
    emitter->speed = scale * nif_float(record, "speed");
    emitter->speed_spread = scale * nif_float(record, "speed_spread") / 2;
}

// A mesh that emits is taken as the box round it.
static const BoughNode *box_round_mesh(System *system, const NifBlock *block, BoughVec3 *center,
                                       BoughVec3 *extent) {
    const BoughMesh *mesh = bough_cast(BoughMesh, nif_linked_node(system->import, block, "meshes"));
    BoughGeometry *geometry = mesh ? bough_mesh_geometry(mesh) : NULL;
    const BoughGeometryData *data = geometry ? bough_geometry_data(geometry) : NULL;
    if (!data || !data->vertex_count || !bough_nif_spend_bytes(system->import, data->vertex_count))
        return NULL;
    BoughVec3 low = data->positions[0], high = low;
    for (size_t i = 1; i < data->vertex_count; i++) {
        BoughVec3 at = data->positions[i];
        low = bough_vec3(fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z));
        high = bough_vec3(fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z));
    }
    *center = bough_vec3_lerp(low, high, 0.5F);
    *extent = bough_vec3_sub(high, *center);
    return &mesh->base;
}

// The file's size is a radius, and its variations of speed and life are whole widths.
static void set_source(System *system, const NifBlock *block) {
    BoughParticleController *emitter = system->emitter;
    const NifRecord *record = &block->record;
    float radius = nif_float(record, "radius");
    BoughVec3 center = {0}, extent = bough_vec3_scale(nif_vec3(record, "box"), 0.5F);
    if (nif_has(record, "radius"))
        extent = bough_vec3(radius, radius,
                            nif_has(record, "height") ? nif_float(record, "height") / 2 : radius);
    const BoughNode *node = nif_has(record, "meshes")
                                ? box_round_mesh(system, block, &center, &extent)
                                : nif_linked_node(system->import, block, "emitter");
    BoughAffine frame = frame_of(system, node);
    emitter->shape = nif_has(record, "height")   ? BOUGH_EMITTER_CYLINDER
                     : nif_has(record, "radius") ? BOUGH_EMITTER_SPHERE
                                                 : BOUGH_EMITTER_BOX;
    emitter->center = bough_affine_point(&frame, center);
    emitter->extent = turned_extent(&frame, extent);
    set_direction(emitter, record, &frame);
    emitter->size = 2 * nif_float(record, "size");
    emitter->size_spread = 2 * nif_float(record, "size_spread");
    emitter->lifetime_spread = nif_float(record, "life_spread") / 2;
    emitter->lifetime = nif_float(record, "life");
    bough_nif_array(system->import, emitter, "colors", bough_nif_value(record, "color")->bytes, 1,
                    4);
    system->has_source = true;
}

// A pull towards a point is taken as it is where the particles start.
static void add_gravity(System *system, const NifBlock *block) {
    const NifRecord *record = &block->record;
    BoughAffine frame = frame_of(system, nif_linked_node(system->import, block, "frame"));
    BoughVec3 way = bough_affine_direction(&frame, nif_vec3(record, "direction"));
    if (nif_uint(record, "central") == 1)
        way = bough_vec3_sub(bough_affine_point(&frame, nif_vec3(record, "position")),
                             system->emitter->center);
    BoughVec3 pull = bough_vec3_scale(bough_vec3_normalize(way), nif_float(record, "strength"));
    system->emitter->gravity = bough_vec3_add(system->emitter->gravity, pull);
}

static void add_growth(System *system, const NifBlock *block) {
    float grow = nif_float(&block->record, "grow"), fade = nif_float(&block->record, "fade");
    float life = system->emitter->lifetime;
    float *sizes = bough_nif_array(system->import, system->emitter, "sizes", NULL, LIFE_SAMPLES, 1);
    for (size_t i = 0; sizes && i < LIFE_SAMPLES; i++) {
        float age = life * (float)i / (LIFE_SAMPLES - 1);
        sizes[i] = fminf(age < grow ? age / grow : 1, life - age < fade ? (life - age) / fade : 1);
    }
}

static void add_colors(System *system, const NifBlock *block) {
    NifImport *import = system->import;
    const NifBlock *data = bough_nif_follow(import, block, "data", "NiColorData");
    BoughKeyframeController *keys = bough_nif_curve(import, data, (NifChannel){.shape = NIF_COLOR});
    float *colors =
        keys ? bough_nif_array(import, system->emitter, "colors", NULL, LIFE_SAMPLES, 4) : NULL;
    for (size_t i = 0; colors && i < LIFE_SAMPLES; i++)
        bough_keyframe_sample(keys, (double)i / (LIFE_SAMPLES - 1), colors + 4 * i);
}

static void add_spin(System *system, const NifBlock *block) {
    float spin = nif_float(&block->record, "spin"),
          spread = nif_float(&block->record, "spin_spread");
    bool either_way = nif_uint(&block->record, "either_way");
    system->emitter->spin = either_way ? 0 : spin;
    system->emitter->spin_spread = either_way ? fabsf(spin) + fabsf(spread) : spread;
}

static void add_drag(System *system, const NifBlock *block) {
    system->emitter->drag = fmaxf(system->emitter->drag, nif_float(&block->record, "drag"));
}

static void add_modifier(System *system, const NifBlock *block) {
    static const struct {
        const char *type;
        void (*add)(System *system, const NifBlock *block); // NULL for what Bough always does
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

// Particles outlive their controller's loop, so its time runs on, and only the births repeat.
// Without a pause they have always been going.
static void settle_time(BoughParticleController *emitter) {
    BoughTiming *timing = bough_controller_timing(emitter);
    bool loops = timing->repeat != BOUGH_REPEAT_CLAMP && timing->end > timing->start;
    if (loops && (emitter->emit_start > timing->start || emitter->emit_end < timing->end)) {
        emitter->emit_start = fmax(emitter->emit_start, timing->start);
        emitter->emit_end = fmin(emitter->emit_end, timing->end);
        emitter->emit_period = timing->end - timing->start;
    } else if (loops) {
        emitter->emit_start = emitter->emit_end = NAN;
    }
    timing->start = timing->end = NAN;
}

static void read_old_system(System *system, const NifBlock *controller) {
    BoughParticleController *emitter = system->emitter;
    const NifRecord *record = &controller->record;
    set_source(system, controller);
    emitter->lifetime += emitter->lifetime_spread; // here the variation is only added
    if (nif_uint(record, "count")) emitter->max_count = nif_uint(record, "count");
    emitter->rate =
        nif_uint(record, "uses_rate") || !(emitter->lifetime > 0) || !nif_uint(record, "count")
            ? nif_float(record, "rate")
            : (double)emitter->max_count / emitter->lifetime;
    emitter->emit_start = nif_float(record, "emit_start");
    emitter->emit_end = nif_float(record, "emit_stop");
    NifChain chain = {.block = controller, .link = "modifier", .type = "NiParticleModifier"};
    for (const NifBlock *modifier; (modifier = bough_nif_next(system->import, &chain));)
        add_modifier(system, modifier);
}

// Births go on from the first key that is not 0 to the key after the last such. Returns the peak.
static float find_window(BoughKeyframeController *keys, BoughParticleController *emitter) {
    const BoughArray *array = bough_get_array(keys, "times");
    const float *times = bough_array_data(array);
    size_t count = bough_array_rows(array), first = count, last = 0;
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        float value;
        bough_keyframe_sample(keys, times[i], &value);
        if (value > 0 && first == count) first = i;
        if (value > 0) last = i;
        peak = fmaxf(peak, value);
    }
    if (first && first < count) emitter->emit_start = fmax(emitter->emit_start, times[first]);
    if (last + 1 < count) emitter->emit_end = fmin(emitter->emit_end, times[last + 1]);
    return peak;
}

static void read_new_system(System *system, const NifDrive *drive, const NifBlock *cloud) {
    NifImport *import = system->import;
    const char *name = drive->controller
                           ? bough_nif_text(import, &drive->controller->record, "modifier")
                           : drive->detail;
    const NifValue *modifiers = bough_nif_value(&cloud->record, "modifiers");
    for (int others = 0; others < 2; others++)
        for (size_t i = 0; i < modifiers->count && bough_nif_spend(import, 1); i++) {
            const NifBlock *block = bough_nif_peek(import, cloud, modifiers, i, "NiPSysModifier");
            if (others && system->has_source)
                add_modifier(system, block);
            else if (nif_is(block, "NiPSysEmitter") && !system->has_source &&
                     (!*name || !strcmp(bough_nif_text(import, &block->record, "name"), name)))
                set_source(system, nif_keep(import, block));
        }
    BoughParticleController *emitter = system->emitter;
    const NifBlock *data = bough_nif_follow(import, cloud, "data", "NiObject");
    if (nif_uint(nif_of(data), "count"))
        emitter->max_count = nif_uint(nif_of(data), "count") & UINT16_MAX;
    BoughKeyframeController *rate = bough_nif_curve(import, drive->source, (NifChannel){0});
    emitter->rate = rate ? find_window(rate, emitter) : 0;
    BoughKeyframeController *gate =
        bough_nif_curve(import, drive->gate, (NifChannel){.shape = NIF_FLAG});
    if (gate && find_window(gate, emitter) == 0) emitter->rate = 0;
    if (!drive->clip && isnan(emitter->emit_start))
        emitter->emit_start = nif_float(nif_of(drive->controller), "start");
}

bool bough_nif_animate_particles(NifImport *import, const NifDrive *drive) {
    BoughMesh *mesh = bough_cast(BoughMesh, drive->node);
    BoughGeometry *cloud = mesh ? bough_mesh_geometry(mesh) : NULL;
    // A cloud has one emitter at a time, and the first is kept.
    const void *owner = drive->clip ? (void *)drive->clip : mesh;
    if (!bough_is(cloud, BOUGH_TYPE(BoughParticles)) || bough_nif_recall(import, cloud) == owner)
        return false;
    System system = {import, drive->node, nif_new(import, BoughParticleController), false};
    if (!system.emitter) return false;
    const NifBlock *block = bough_nif_recall(import, mesh);
    system.emitter->seed = block->index;
    if (nif_is(drive->controller, "NiParticleSystemController"))
        read_old_system(&system, drive->controller);
    else
        read_new_system(&system, drive, block);
    if (!system.has_source) return false;
    bough_nif_remember(import, cloud, owner);
    bough_nif_attach(import, drive, system.emitter, mesh);
    if (drive->own_time) settle_time(system.emitter);
    return true;
}
