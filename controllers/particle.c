// Nothing is simulated. Each frame works out which particles' numbers can be alive, draws their
// random values afresh from the seed and the number, and places them by the closed form of their
// motion.
#include "particle_internal.h"

#include "../object/elementary_internal.h"
#include "../object/layout_internal.h"
#include "../object/links_internal.h"
#include "../object/names_internal.h"
#include "../scene/controller_internal.h"
#include "../scene/mesh.h"
#include "../scene/particles.h"
#include "common_internal.h"
#include "random_internal.h"

#include <string.h>

enum {
    MOST_PARTICLES = 1000000
};

typedef BoughParticleController Emitter;

// The random numbers of one particle, in the order they are asked for.
typedef struct RandomStream {
    uint32_t seed, drawn;
    double particle;
} RandomStream;

static double next_random(RandomStream *random) {
    return bough_random_at(random->seed, random->particle, random->drawn++);
}

static float vary(RandomStream *random, float value, float spread) {
    return value + spread * (float)(2 * next_random(random) - 1);
}

// The part of the unit sphere that is between two angles from -z, by their cosines.
typedef struct Band {
    double inner, outer;
} Band;

static Band band_between(double least, double most) {
    return (Band){bough_cos(least), bough_cos(most)};
}

static BoughVec3 direction_within(RandomStream *random, Band band) {
    double along = band.inner - next_random(random) * (band.inner - band.outer),
           round = 2 * BOUGH_PI * next_random(random);
    double out = sqrt(fmax(1 - along * along, 0));
    return (BoughVec3){(float)(out * bough_cos(round)), (float)(out * bough_sin(round)),
                       (float)-along};
}

static BoughVec3 birthplace(const Emitter *self, RandomStream *random, BoughQuat aim) {
    BoughVec3 unit;
    if (self->shape == BOUGH_EMITTER_DISC) {
        double out = self->extent.x * sqrt(next_random(random)),
               round = 2 * BOUGH_PI * next_random(random);
        return bough_quat_rotate(
            aim, bough_vec3((float)(out * bough_cos(round)), (float)(out * bough_sin(round)), 0));
    }
    if (self->shape == BOUGH_EMITTER_SPHERE) {
        unit = direction_within(random, (Band){1, -1});
        unit = bough_vec3_scale(unit, (float)bough_cbrt(next_random(random)));
    } else if (self->shape == BOUGH_EMITTER_CYLINDER) {
        unit = direction_within(random, band_between(BOUGH_PI / 2, BOUGH_PI / 2));
        unit = bough_vec3_scale(unit, (float)sqrt(next_random(random)));
        unit.z = vary(random, 0, 1);
    } else {
        unit.x = vary(random, 0, 1);
        unit.y = vary(random, 0, 1);
        unit.z = vary(random, 0, 1);
    }
    return (BoughVec3){unit.x * self->extent.x, unit.y * self->extent.y, unit.z * self->extent.z};
}

static float over_life(const BoughArray *array, size_t column, float share) {
    size_t rows = bough_array_rows(array), width = bough_array_width(array);
    if (!rows) return 1;
    const float *values = bough_array_data(array);
    float place = share * (float)(rows - 1);
    size_t row = (size_t)place < rows ? (size_t)place : rows - 1,
           next = row + 1 < rows ? row + 1 : row;
    float from = values[row * width + column];
    return from + (values[next * width + column] - from) * (place - (float)row);
}

typedef struct Cloud {
    const Emitter *emitter;
    const BoughEmitterPast *past;
    double time;
    BoughQuat aim;
    Band cone;
    BoughParticleArrays arrays;
    size_t count;
} Cloud;

static BoughVec3 position_at(const Cloud *cloud, BoughVec3 start, BoughVec3 velocity, double age) {
    BoughTravel so_far = bough_particle_travel(cloud->emitter, age);
    BoughVec3 coasted = bough_vec3_scale(velocity, so_far.coasted),
              fallen = bough_vec3_scale(cloud->emitter->gravity, so_far.fallen);
    const BoughEmitterPast *past = cloud->past;
    if (!past) return bough_vec3_add(start, bough_vec3_add(coasted, fallen));
    BoughAffine then = bough_wake_at(past->wake, age * past->seconds_for_each);
    BoughVec3 in_world = bough_affine_point(&then, bough_vec3_add(start, coasted));
    return bough_affine_point(&past->to_mesh, bough_vec3_add(in_world, fallen));
}

// The same among colliders and bombs. False if it is killed on the way.
static bool follow(const Cloud *cloud, BoughFlight flight, double age, BoughVec3 *position) {
    const BoughEmitterPast *past = cloud->past;
    if (past) {
        BoughAffine then = bough_wake_at(past->wake, age * past->seconds_for_each);
        flight = (BoughFlight){bough_affine_point(&then, flight.position),
                               bough_affine_direction(&then, flight.velocity)};
    }
    if (!bough_particle_fly(cloud->emitter, &flight, cloud->time - age, age)) return false;
    *position = past ? bough_affine_point(&past->to_mesh, flight.position) : flight.position;
    return true;
}

static void add_if_alive(Cloud *cloud, RandomStream random, double age) {
    const Emitter *self = cloud->emitter;
    double share = age / vary(&random, self->lifetime, self->lifetime_spread);
    if (!(age >= 0 && share >= 0 && share < 1)) return;
    float life = (float)share, side = vary(&random, self->size, self->size_spread);
    double turn = vary(&random, self->spin, self->spin_spread) * age;
    float speed = vary(&random, self->speed, self->speed_spread);
    BoughVec3 heading = bough_quat_rotate(cloud->aim, direction_within(&random, cloud->cone));
    BoughVec3 start = bough_vec3_add(self->center, birthplace(self, &random, cloud->aim));

    BoughVec3 velocity = bough_vec3_scale(heading, speed), position;
    if (!bough_list_size(&self->colliders) && !bough_list_size(&self->bombs))
        position = position_at(cloud, start, velocity, age);
    else if (!follow(cloud, (BoughFlight){start, velocity}, age, &position))
        return;

    size_t at = cloud->count++;
    cloud->arrays.positions[at] = position;
    cloud->arrays.sprites[at] = (BoughVec2){side * over_life(self->sizes, 0, life), (float)turn};
    cloud->arrays.colors[at] =
        (BoughVec4){over_life(self->colors, 0, life), over_life(self->colors, 1, life),
                    over_life(self->colors, 2, life), over_life(self->colors, 3, life)};
}

static BoughParticles *particles_of(BoughObject *target) {
    const BoughMesh *mesh = bough_cast(BoughMesh, target);
    return bough_cast(BoughParticles, mesh ? (BoughObject *)bough_mesh_geometry(mesh) : target);
}

// How many of the steady stream may be alive, up to the limit, and the number of the youngest.
static size_t count_stream(const Emitter *self, double since_start, double origin,
                           double *youngest) {
    if (!(self->rate > 0)) return 0;
    double oldest =
        ceil((since_start - self->lifetime - fabsf(self->lifetime_spread)) * self->rate);
    *youngest = floor(since_start * self->rate);
    if (!isnan(self->emit_start)) oldest = fmax(oldest, 0);
    if (!isnan(self->emit_end))
        *youngest = fmin(*youngest, ceil((self->emit_end - origin) * self->rate) - 1);
    return *youngest >= oldest ? (size_t)fmin(*youngest - oldest + 1, self->max_count) : 0;
}

// The same for pulses, whose particles are numbered straight on from one pulse to the next.
static size_t count_pulses(const Emitter *self, double since_start, double each, double *youngest) {
    double long_ago = since_start - self->lifetime - fabsf(self->lifetime_spread);
    double first = floor(long_ago / self->emit_period),
           last = floor(since_start / self->emit_period);
    double oldest =
        first * each + fmin(ceil((long_ago - first * self->emit_period) * self->rate), each);
    *youngest =
        last * each + fmin(floor((since_start - last * self->emit_period) * self->rate), each - 1);
    oldest = fmax(oldest, 0);
    return *youngest >= oldest ? (size_t)fmin(*youngest - oldest + 1, self->max_count) : 0;
}

// 0 unless births come in pulses.
static double births_in_pulse(const Emitter *self) {
    double length = self->emit_end - self->emit_start;
    return self->emit_period > 0 && self->rate > 0 && length > 0
               ? ceil(fmin(length, self->emit_period) * self->rate)
               : 0;
}

// In seconds after `emit_start`.
static double birth_of(const Emitter *self, double number, double in_pulse) {
    if (in_pulse == 0) return number / self->rate;
    return floor(number / in_pulse) * self->emit_period + fmod(number, in_pulse) / self->rate;
}

void bough_emit(Emitter *self, BoughObject *target, double time, const BoughEmitterPast *past) {
    BoughParticles *particles = particles_of(target);
    double origin = isnan(self->emit_start) ? 0 : self->emit_start, since_start = time - origin,
           youngest = 0;
    double in_pulse = births_in_pulse(self);
    size_t burst = 0, stream = in_pulse > 0 ? count_pulses(self, since_start, in_pulse, &youngest)
                                            : count_stream(self, since_start, origin, &youngest);
    if (since_start >= 0 && since_start < self->lifetime + fabsf(self->lifetime_spread))
        burst = self->burst < self->max_count - stream ? self->burst : self->max_count - stream;

    Cloud cloud = {self,
                   past,
                   time,
                   bough_quat_look(self->direction, bough_vec3(0, 1, 0)),
                   band_between(self->inner_cone * BOUGH_PI / 180, self->cone * BOUGH_PI / 180),
                   .count = 0};
    if (!particles || !bough_particles_edit(particles, burst + stream, &cloud.arrays)) return;
    for (size_t i = 0; i < burst; i++)
        add_if_alive(&cloud, (RandomStream){~self->seed, 0, (double)i}, since_start);
    for (size_t i = stream; i--;) {
        double number = youngest - (double)i;
        add_if_alive(&cloud, (RandomStream){self->seed, 0, number},
                     fmax(since_start - birth_of(self, number, in_pulse), 0));
    }
    bough_particles_edit(particles, cloud.count, &cloud.arrays);
    bough_weak_release(self->filled);
    self->filled = bough_weak_new(particles);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    bough_emit((Emitter *)controller, target, time, NULL);
}

static BoughObject *overwrites(const BoughObject *object) {
    return (BoughObject *)particles_of(((const BoughController *)object)->owner);
}

static void forget_filled(BoughObject *object) {
    bough_weak_release(((Emitter *)object)->filled);
    ((Emitter *)object)->filled = NULL;
}

// Particles are of one frame, so none stay behind when the controller stops running.
static void restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughParticles *particles = bough_weak_get(((Emitter *)controller)->filled);
    if (particles) bough_particles_edit(particles, 0, &(BoughParticleArrays){0});
    forget_filled(&controller->base);
}

static bool validate(BoughObject *object, BoughError *error) {
    const Emitter *self = (Emitter *)object;
    if (bough_list_size(&self->colliders) > BOUGH_MOST_PARTICLE_FORCES ||
        bough_list_size(&self->bombs) > BOUGH_MOST_PARTICLE_FORCES)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it may have %d colliders and as many bombs",
                          BOUGH_MOST_PARTICLE_FORCES);
    BoughObject *target = bough_controller_target(object);
    return !target || particles_of(target) ||
           bough_fail(
               error, BOUGH_ERROR_INVALID,
               "it drives a Particles geometry, or a Mesh with `geometry: {type: Particles}`");
}

// A position, a colour and a sprite, with the quarter more that a Particles geometry keeps spare.
static const uint64_t PARTICLE_SIZE =
    (sizeof(BoughVec3) + sizeof(BoughVec4) + sizeof(BoughVec2)) * 5 / 4;

// No fewer than `apply` makes room for, at any time.
static uint64_t most_alive(const Emitter *self) {
    double life = fmax((double)self->lifetime + fabsf(self->lifetime_spread), 0);
    double in_pulse = births_in_pulse(self), stream = self->rate > 0 ? life * self->rate + 2 : 0;
    if (in_pulse > 0)
        stream = fmin(stream, in_pulse) * (life / self->emit_period + 2);
    else if (self->rate > 0 && self->emit_end >= self->emit_start)
        stream = fmin(stream, (self->emit_end - self->emit_start) * self->rate + 2);
    if (isnan(self->lifetime + self->lifetime_spread)) stream = INFINITY;
    return (uint64_t)fmin(stream + self->burst, self->max_count);
}

static uint64_t demand(const BoughObject *object) {
    return (uint64_t)most_alive((const Emitter *)object) * PARTICLE_SIZE;
}

uint64_t bough_driven_particles_demand(const BoughController *track) {
    static const char *const counted[] = {"rate",        "burst",    "emit_start",     "emit_end",
                                          "emit_period", "lifetime", "lifetime_spread"};
    const Emitter *self = bough_cast(BoughParticleController, bough_controller_target(track));
    uint64_t most = 0;
    const BoughField *field;
    for (size_t i = 0; self && (field = bough_controller_field(track, i)); i++) {
        if (strcmp(field->name, "max_count") == 0) return MOST_PARTICLES * PARTICLE_SIZE;
        for (size_t k = 0; k < BOUGH_COUNT_OF(counted); k++)
            if (strcmp(field->name, counted[k]) == 0) most = self->max_count;
    }
    return most * PARTICLE_SIZE;
}

#define EMITTER_FIELD(member, ...) BOUGH_FIELD(Emitter, member, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughParticleController, BoughController, .help = "Emits particles and moves them",
    .validate = validate, .demand = demand, .finalize = forget_filled,
    .layout = &(const BoughTypeLayout){.overwrites = overwrites},
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = restore,
                                               .drives = bough_drives_nothing,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(
        EMITTER_FIELD(rate, .initial = {20}, .help = "Births a second"),
        EMITTER_FIELD(burst, .help = "Born at once at emit_start, or at 0 if that is unset"),
        EMITTER_FIELD(emit_start, .flags = BOUGH_FIELD_OPTIONAL,
                      .help = "When births begin; unset means they always have"),
        EMITTER_FIELD(emit_end, .flags = BOUGH_FIELD_OPTIONAL, .help = "When they stop"),
        EMITTER_FIELD(emit_period,
                      .help = "If above 0, the births between those come again this often"),
        EMITTER_FIELD(max_count, .initial = {10000}, .max = MOST_PARTICLES,
                      .help = "Alive at once; the oldest give way"),
        EMITTER_FIELD(seed, .help = "Chooses every random value"),
        EMITTER_FIELD(lifetime, .initial = {1}, .help = "Seconds"),
        EMITTER_FIELD(lifetime_spread, .help = "Seconds more or less"),
        BOUGH_CHOICE_FIELD(Emitter, shape, BOUGH_CHOICES("box", "sphere", "disc", "cylinder"),
                           .help = "Within which they are born"),
        EMITTER_FIELD(center, .help = "Of the shape"),
        EMITTER_FIELD(extent, .help = "Half the shape's size; a disc's radius is the first"),
        EMITTER_FIELD(direction, .initial = {0, 1, 0}, .help = "In which they start"),
        EMITTER_FIELD(cone, .help = "Degrees by which they may stray from that"),
        EMITTER_FIELD(inner_cone, .help = "Degrees by which they must, for a ring"),
        EMITTER_FIELD(speed, .initial = {1}, .help = "Units a second, at birth"),
        EMITTER_FIELD(speed_spread, .help = "Units a second more or less"),
        EMITTER_FIELD(gravity, .help = "Acceleration, in the mesh's space"),
        EMITTER_FIELD(drag, .help = "The share of its velocity that one loses, per second"),
        EMITTER_FIELD(spin, .help = "Radians a second"),
        EMITTER_FIELD(spin_spread, .help = "Radians a second more or less"),
        BOUGH_ARRAY_FIELD(Emitter, colors, FLOAT, 4, .help = "Spaced evenly over a life"),
        BOUGH_ARRAY_FIELD(Emitter, sizes, FLOAT, 1, .help = "Factors, spaced evenly over a life"),
        EMITTER_FIELD(size, .initial = {0.1}, .help = "The side of a particle's square"),
        EMITTER_FIELD(size_spread, .help = "Units more or less"),
        BOUGH_ADDED_FIELD(Emitter, colliders, LIST, .target = BOUGH_TYPE(BoughParticleCollider),
                          .help = "That they bounce off; 16 at most"),
        BOUGH_ADDED_FIELD(Emitter, bombs, LIST, .target = BOUGH_TYPE(BoughParticleBomb),
                          .help = "That push them; 16 at most")));
