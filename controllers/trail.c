// The emitter whose particles stay in the world. Each starts from its mesh's place at its birth.
#include "particle_internal.h"

#include "../object/layout_internal.h"
#include "../object/memory.h"
#include "../object/names_internal.h"
#include "../scene/mesh.h"

#include <math.h>

struct BoughTrailController {
    BoughParticleController base;
    BoughWeak *born_at;
    BoughWake *wake;
    double scene_time;
    bool rewound; // the wake has been brought to that time
};

static double seconds_for_each(const BoughTrailController *self) {
    double frequency = fabs(self->base.base.timing.frequency);
    return frequency > 0 ? 1 / frequency : 0;
}

static void advance(BoughTrailController *self, const BoughRewind *rewind) {
    double life = (double)self->base.lifetime + fabsf(self->base.lifetime_spread);
    bough_wake_advance(self->wake, rewind, self->scene_time, life * seconds_for_each(self));
}

static void forget_wake(BoughObject *object) {
    BoughTrailController *self = (BoughTrailController *)object;
    bough_free(self->wake);
    self->wake = NULL;
}

// The node whose wake it is; NULL if the controller is on none.
static BoughNode *source_of(const BoughTrailController *self) {
    BoughNode *mesh = bough_cast(BoughNode, self->base.base.owner),
              *source = bough_weak_get(self->born_at);
    return mesh && source ? source : mesh;
}

static void look_back(BoughController *controller, BoughNode *top, double time) {
    BoughTrailController *self = (BoughTrailController *)controller;
    BoughNode *node = source_of(self);
    if (!node || !controller->timing.active) {
        forget_wake(&controller->base);
        return;
    }
    if (!self->wake && !(self->wake = bough_allocate(1, sizeof *self->wake))) return;
    BoughRewind rewind;
    bough_rewind_begin(&rewind, node, top);
    self->scene_time = time;
    // With nothing to run, it is better to wait and see where the mesh ends up.
    self->rewound = rewind.count > 0;
    if (self->rewound) advance(self, &rewind);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughTrailController *self = (BoughTrailController *)controller;
    BoughNode *node = bough_cast(BoughNode, target);
    BoughEmitterPast past = {.wake = self->wake, .seconds_for_each = seconds_for_each(self)};
    if (!node || !self->wake) {
        bough_emit(&self->base, target, time, NULL);
        return;
    }
    BoughNode *source = source_of(self);
    if (!self->rewound) advance(self, &(BoughRewind){.node = source});
    BoughAffine world = bough_node_compute_world(source);
    bough_wake_arrive(self->wake, &world);
    if (source != node) world = bough_node_compute_world(node);
    bough_emit(&self->base, target, time,
               bough_affine_invert(&world, &past.to_mesh) ? &past : NULL);
}

static void owner_changed(BoughObject *object, BoughObject *former) {
    (void)former;
    forget_wake(object);
}

static void source_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    forget_wake(object);
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughController *self = (BoughController *)object;
    return !bough_controller_target(self) || bough_is(self->owner, BOUGH_TYPE(BoughMesh)) ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "it must be in the `controllers` of the Mesh that draws its particles");
}

static uint64_t demand(const BoughObject *object) {
    (void)object;
    return sizeof(BoughWake);
}

BOUGH_DEFINE_TYPE(
    BoughTrailController, BoughParticleController, .flags = BOUGH_TYPE_ADDED,
    .help = "Emits particles that stay in the world as their mesh moves on", .validate = validate,
    .demand = demand, .finalize = forget_wake,
    .layout = &(const BoughTypeLayout){.owner_changed = owner_changed},
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .stage = BOUGH_STAGE_WORLD,
                                               .look_back = look_back},
    BOUGH_FIELDS(BOUGH_ADDED_FIELD(BoughTrailController, born_at, WEAK,
                                   .target = BOUGH_TYPE(BoughNode), .changed = source_changed,
                                   .help = "The node that they start from, if not the mesh")));
