// Both particle systems become a ParticleController for each emitter, or a TrailController where
// the particles stay in the world. Forces are taken as they stand at rest.
#include "../../../scene/particles.h"
#include "../../../object/elementary_internal.h"
#include "../../../scene/mesh.h"
#include "particles_internal.h"

#include <math.h>

enum {
    FOLLOWS = 0x80 // of a NiBSParticleNode: its particles move with it
};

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
        emitter->inner_cone = nif_degrees((float)fmax(bough_acos(bough_cos(tilt)) - cone, 0));
        cone += bough_acos(bough_cos(tilt));
        tilt = 0;
    } else {
        cone = fmax(cone, sweep * fabs(bough_sin(tilt)));
    }
    BoughVec3 direction = {(float)(bough_sin(tilt) * bough_cos(round)),
                           (float)(bough_sin(tilt) * bough_sin(round)), (float)bough_cos(tilt)};
    direction = bough_affine_direction(frame, direction);
    float scale = bough_vec3_length(direction);
    emitter->direction = bough_vec3_normalize(direction);
    emitter->cone = nif_degrees((float)fmin(cone, BOUGH_PI));
    emitter->speed = scale * nif_float(record, "speed");
    emitter->speed_spread = scale * nif_float(record, "speed_spread") / 2;
}

// A mesh that emits is taken as the box round it.
static BoughNode *box_round_mesh(NifSystem *system, const NifBlock *block, BoughVec3 *center,
                                 BoughVec3 *extent) {
    BoughMesh *mesh = bough_cast(BoughMesh, nif_linked_node(system->import, block, "meshes"));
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
static void set_source(NifSystem *system, const NifBlock *block) {
    BoughParticleController *emitter = system->emitter;
    const NifRecord *record = &block->record;
    float radius = nif_float(record, "radius");
    BoughVec3 center = {0}, extent = bough_vec3_scale(nif_vec3(record, "box"), 0.5F);
    if (nif_has(record, "radius"))
        extent = bough_vec3(radius, radius,
                            nif_has(record, "height") ? nif_float(record, "height") / 2 : radius);
    BoughNode *node = nif_has(record, "meshes") ? box_round_mesh(system, block, &center, &extent)
                                                : nif_linked_node(system->import, block, "emitter");
    BoughAffine frame =
        system->trails ? bough_affine_identity() : bough_nif_particle_frame(system, node);
    if (system->trails) bough_nif_set_link(system->import, emitter, "bough:born_at", node);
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
    system->source = block;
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

static void read_old_system(NifSystem *system, const NifBlock *controller) {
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
    static const char *const links[] = {"modifier", "collider"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(links); i++) {
        NifChain chain = {.block = controller, .link = links[i], .type = "NiParticleModifier"};
        for (const NifBlock *modifier; (modifier = bough_nif_next(system->import, &chain));)
            bough_nif_add_modifier(system, modifier);
    }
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

static void read_new_system(NifSystem *system, const NifDrive *drive, const NifBlock *cloud) {
    NifImport *import = system->import;
    const char *name = drive->controller
                           ? bough_nif_text(import, &drive->controller->record, "modifier")
                           : drive->detail;
    const NifValue *modifiers = bough_nif_value(&cloud->record, "modifiers");
    for (int others = 0; others < 2; others++)
        for (size_t i = 0; i < modifiers->count && bough_nif_spend(import, 1); i++) {
            const NifBlock *block = bough_nif_peek(import, cloud, modifiers, i, "NiPSysModifier");
            if (others && system->source)
                bough_nif_add_modifier(system, block);
            else if (nif_is(block, "NiPSysEmitter") && !system->source &&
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
    if (gate && find_window(gate, emitter) == 0) emitter->emit_start = emitter->emit_end = 0;
    if (!drive->clip && isnan(emitter->emit_start))
        emitter->emit_start = nif_float(nif_of(drive->controller), "start");
}

static bool stays_in_world(NifImport *import, const BoughNode *mesh) {
    const NifRecord *record = nif_of(bough_nif_recall(import, mesh));
    if (nif_has(record, "in_world")) return nif_uint(record, "in_world");
    for (const BoughNode *node = mesh;
         (node = bough_node_parent(node)) && bough_nif_spend(import, 1);) {
        const NifBlock *block = bough_nif_recall(import, node);
        if (nif_is(block, "NiBSParticleNode"))
            return !(nif_uint(&block->record, "flags") & FOLLOWS);
    }
    return true;
}

static BoughGeometry *cloud_of(const BoughNode *node) {
    const BoughMesh *mesh = bough_cast(BoughMesh, node);
    return mesh ? bough_object_cast(bough_mesh_geometry(mesh), BOUGH_TYPE(BoughParticles)) : NULL;
}

// A cloud holds one emitter's particles, so each after the first gets a mesh below the system's.
static BoughNode *mesh_for(const NifSystem *system) {
    NifImport *import = system->import;
    BoughNode *mesh = system->mesh;
    for (size_t i = 0; mesh && bough_nif_spend(import, 1);
         mesh = bough_node_child(system->mesh, i++)) {
        const void *source = bough_nif_recall(import, cloud_of(mesh));
        if (source == system->source || (!source && !i)) return mesh;
    }
    mesh = bough_nif_new(import, BOUGH_TYPE(BoughMesh));
    bough_nif_set_link(import, mesh, "geometry", nif_new(import, BoughParticles));
    bough_nif_append(import, system->mesh, "children", mesh);
    return mesh;
}

// NULL if the drive names no emitter.
static BoughParticleController *add_emitter(NifImport *import, const NifDrive *drive) {
    if (!cloud_of(drive->node)) return NULL;
    // A trail cannot be a track of a clip.
    NifSystem system = {import, drive->node,
                        .trails = !drive->clip && stays_in_world(import, drive->node)};
    system.emitter = bough_nif_new(import, system.trails ? BOUGH_TYPE(BoughTrailController)
                                                         : BOUGH_TYPE(BoughParticleController));
    if (!system.emitter) return NULL;
    const NifBlock *block = bough_nif_recall(import, drive->node);
    if (nif_is(drive->controller, "NiParticleSystemController"))
        read_old_system(&system, drive->controller);
    else
        read_new_system(&system, drive, block);
    BoughNode *mesh = system.source ? mesh_for(&system) : NULL;
    if (!mesh) return NULL;
    system.emitter->seed = mesh == drive->node ? block->index : system.source->index;
    bough_nif_remember(import, cloud_of(mesh), system.source);
    bough_nif_attach(import, drive, system.emitter, mesh);
    if (drive->own_time) settle_time(system.emitter);
    return system.emitter;
}

bool bough_nif_animate_particles(NifImport *import, const NifDrive *drive) {
    return add_emitter(import, drive) != NULL;
}

// Its rate is in a KF file, so it is given the one that fills its system.
static void add_idle_emitter(NifImport *import, const NifBlock *controller, BoughNode *mesh) {
    NifDrive drive = bough_nif_own_drive(import, controller, mesh);
    BoughParticleController *emitter = add_emitter(import, &drive);
    if (!emitter) return;
    bough_controller_timing(emitter)->active = false;
    if (emitter->rate == 0 && emitter->lifetime > 0)
        emitter->rate = (double)emitter->max_count / emitter->lifetime;
}

void bough_nif_add_idle_emitters(NifImport *import) {
    for (size_t i = 0; i < import->instances.count; i++) {
        const NifInstance *instance = &import->instances.items[i];
        BoughGeometry *cloud = cloud_of(instance->node);
        if (!cloud || bough_nif_recall(import, cloud)) continue;
        NifChain chain = {
            .block = instance->block, .link = "controller", .type = "NiTimeController"};
        for (const NifBlock *controller; (controller = bough_nif_next(import, &chain));)
            if (nif_is(controller, "NiPSysEmitterCtlr"))
                add_idle_emitter(import, controller, instance->node);
    }
}
