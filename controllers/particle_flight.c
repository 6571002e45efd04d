// The flight of a particle among bombs and colliders, which has no closed form. It is followed from
// birth in steps that depend only on the emitter, so it is still a function of age alone.
#include "particle_internal.h"

#include "../object/elementary_internal.h"
#include "../object/links_internal.h"
#include "../object/names_internal.h"

enum {
    STEPS = 64,    // in the longest life
    MOST_HITS = 4, // in one step, after which the particle rests
};

static BoughVec3 add_scaled(BoughVec3 a, BoughVec3 b, float scale) {
    return bough_vec3_add(a, bough_vec3_scale(b, scale));
}

BoughTravel bough_particle_travel(const BoughParticleController *self, double age) {
    double drag = self->drag, coasted = age, fallen = age * age / 2;
    if (fabs(drag * age) > 1e-6) {
        coasted = -bough_expm1(-drag * age) / drag;
        fallen = (age - coasted) / drag;
    }
    return (BoughTravel){(float)coasted, (float)fallen};
}

static BoughFlight advanced(const BoughParticleController *self, BoughFlight from, BoughVec3 push,
                            double seconds) {
    BoughTravel travel = bough_particle_travel(self, seconds);
    BoughVec3 change = add_scaled(push, from.velocity, -self->drag);
    return (BoughFlight){
        add_scaled(add_scaled(from.position, from.velocity, travel.coasted), push, travel.fallen),
        add_scaled(from.velocity, change, travel.coasted)};
}

// Its mean over the `seconds` from `time`.
static BoughVec3 push_of(const BoughParticleBomb *bomb, BoughVec3 at, double time, double seconds) {
    double late = fmax(bomb->start - time, 0), early = fmax(time + seconds - bomb->end, 0);
    float strength = bomb->strength * (float)fmax(1 - (late + early) / seconds, 0);
    BoughVec3 away = bough_vec3_sub(at, bomb->center), axis = bough_vec3_normalize(bomb->axis);
    float ranges = bomb->range > 0 ? bough_vec3_length(away) / bomb->range : 1e9F;
    if (bomb->decay == BOUGH_DECAY_LINEAR) strength *= fmaxf(1 - ranges, 0);
    if (bomb->decay == BOUGH_DECAY_EXPONENTIAL)
        strength *= (float)(1 + bough_expm1(-(double)ranges));
    BoughVec3 along = bough_vec3_scale(axis, bough_vec3_dot(away, axis));
    if (bomb->shape == BOUGH_BOMB_LINE) away = bough_vec3_sub(away, along);
    if (bomb->shape == BOUGH_BOMB_PLANE) away = along;
    return bough_vec3_scale(bough_vec3_normalize(away), strength);
}

typedef struct Hit {
    const BoughParticleCollider *collider; // NULL for none
    float share;                           // of the way
    BoughVec3 normal;                      // on the particle's side
} Hit;

static bool is_within(BoughVec3 offset, BoughVec3 edge) {
    return fabsf(bough_vec3_dot(offset, edge)) <= bough_vec3_dot(edge, edge);
}

// `from` is relative to the collider's center, here and below.
static Hit hit_plane(const BoughParticleCollider *plane, BoughVec3 from, BoughVec3 way) {
    BoughVec3 normal = bough_vec3_normalize(bough_vec3_cross(plane->across, plane->along));
    if (bough_vec3_dot(from, normal) < 0) normal = bough_vec3_scale(normal, -1);
    float height = bough_vec3_dot(from, normal), fall = -bough_vec3_dot(way, normal);
    if (!(height > 0 && fall >= height)) return (Hit){0};
    BoughVec3 at = add_scaled(from, way, height / fall);
    bool inside = is_within(at, plane->across) && is_within(at, plane->along);
    return (Hit){inside ? plane : NULL, height / fall, normal};
}

static Hit hit_sphere(const BoughParticleCollider *sphere, BoughVec3 from, BoughVec3 way) {
    double a = bough_vec3_dot(way, way), b = bough_vec3_dot(from, way);
    double c = (double)bough_vec3_dot(from, from) - (double)sphere->radius * sphere->radius;
    if (!(a > 0 && b * b > a * c)) return (Hit){0};
    float side = c < 0 ? -1 : 1, share = (float)((-b - side * sqrt(b * b - a * c)) / a);
    BoughVec3 out = bough_vec3_normalize(add_scaled(from, way, share));
    return (Hit){share >= 0 && share <= 1 ? sphere : NULL, share, bough_vec3_scale(out, side)};
}

static Hit first_hit(const BoughParticleController *self, BoughVec3 from, BoughVec3 way) {
    Hit first = {0};
    for (size_t i = 0; i < bough_list_size(&self->colliders); i++) {
        const BoughParticleCollider *collider = bough_list_item(&self->colliders, i);
        Hit hit = (collider->shape == BOUGH_COLLIDER_PLANE ? hit_plane : hit_sphere)(
            collider, bough_vec3_sub(from, collider->center), way);
        if (hit.collider && (!first.collider || hit.share < first.share)) first = hit;
    }
    return first;
}

// False if the particle is killed.
static bool step(const BoughParticleController *self, BoughFlight *flight, double time,
                 double seconds) {
    BoughVec3 push = self->gravity;
    for (size_t i = 0; i < bough_list_size(&self->bombs); i++)
        push = bough_vec3_add(
            push, push_of(bough_list_item(&self->bombs, i), flight->position, time, seconds));
    for (int hits = 0; hits < MOST_HITS; hits++) {
        BoughFlight free = advanced(self, *flight, push, seconds);
        BoughVec3 way = bough_vec3_sub(free.position, flight->position);
        Hit hit = first_hit(self, flight->position, way);
        if (!hit.collider) return *flight = free, true;
        if (hit.collider->kills) return false;
        BoughVec3 velocity = advanced(self, *flight, push, seconds * hit.share).velocity;
        velocity =
            add_scaled(velocity, hit.normal, 2 * fmaxf(-bough_vec3_dot(velocity, hit.normal), 0));
        BoughVec3 at = add_scaled(flight->position, way, hit.share);
        // It is left just clear, or rounding could put it on the other side.
        float clearance =
            1e-6F * (1 + bough_vec3_length(at) + bough_vec3_length(hit.collider->center));
        *flight = (BoughFlight){add_scaled(at, hit.normal, clearance),
                                bough_vec3_scale(velocity, hit.collider->bounce)};
        seconds *= 1 - hit.share;
    }
    return true;
}

bool bough_particle_fly(const BoughParticleController *self, BoughFlight *flight, double birth,
                        double age) {
    double length = ((double)self->lifetime + fabsf(self->lifetime_spread)) / STEPS;
    for (int i = 0; i < STEPS && i * length < age; i++)
        if (!step(self, flight, birth + i * length, fmin(length, age - i * length))) return false;
    return true;
}

BOUGH_DEFINE_TYPE(
    BoughParticleCollider, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "A surface that an emitter's particles bounce off",
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughParticleCollider, shape, BOUGH_CHOICES("plane", "sphere"),
                           .help = "They meet it from either side"),
        BOUGH_FIELD(BoughParticleCollider, center, .help = "In the space of the emitter's gravity"),
        BOUGH_FIELD(BoughParticleCollider, across, .initial = {1000, 0, 0},
                    .help = "From a plane's center to one edge"),
        BOUGH_FIELD(BoughParticleCollider, along, .initial = {0, 0, 1000},
                    .help = "To another, at right angles"),
        BOUGH_FIELD(BoughParticleCollider, radius, .initial = {1}, .help = "A sphere's"),
        BOUGH_FIELD(BoughParticleCollider, bounce, .initial = {1},
                    .help = "The share of its speed that a particle keeps"),
        BOUGH_FIELD(BoughParticleCollider, kills, .help = "A particle that meets it is gone")));

BOUGH_DEFINE_TYPE(
    BoughParticleBomb, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "Pushes an emitter's particles away, or pulls them",
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughParticleBomb, shape, BOUGH_CHOICES("point", "line", "plane"),
                           .help = "From which it pushes"),
        BOUGH_FIELD(BoughParticleBomb, center, .help = "In the space of the emitter's gravity"),
        BOUGH_FIELD(BoughParticleBomb, axis, .initial = {0, 1, 0},
                    .help = "Along the line, or across the plane"),
        BOUGH_FIELD(BoughParticleBomb, strength, .initial = {1},
                    .help = "Acceleration; below 0 it pulls"),
        BOUGH_CHOICE_FIELD(BoughParticleBomb, decay, BOUGH_CHOICES("none", "linear", "exponential"),
                           .help = "How it weakens with the distance from its center"),
        BOUGH_FIELD(BoughParticleBomb, range, .initial = {1},
                    .help = "At which a linear one is 0, and an exponential one 1/e"),
        BOUGH_FIELD(BoughParticleBomb, start, .flags = BOUGH_FIELD_OPTIONAL,
                    .help = "The emitter's control time; unset means it always has pushed"),
        BOUGH_FIELD(BoughParticleBomb, end, .flags = BOUGH_FIELD_OPTIONAL,
                    .help = "When it stops")));
