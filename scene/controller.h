// The Controller base: something that changes an object as time passes.
//
// A controller sees control time: frequency * scene time + phase, brought into [start, end] by
// `repeat`. What it does must depend on that time alone, so that seeking and replay work.
#pragma once

#include "../object/object.h"

BOUGH_BEGIN_API

// What controllers can be attached to: nodes, states and geometry.
typedef struct BoughControllable {
    BoughObject base;
} BoughControllable;

BOUGH_DECLARE_TYPE(BoughControllable);

typedef enum BoughRepeat {
    BOUGH_REPEAT_CLAMP, // hold the ends
    BOUGH_REPEAT_WRAP,  // start again
    BOUGH_REPEAT_CYCLE, // go back and forth
} BoughRepeat;

// What a wrap gives when the time is exactly `end`, the first time round.
typedef enum BoughWrapEnd {
    BOUGH_WRAP_END_RESTART, // start, as Wild Magic
    BOUGH_WRAP_END_HOLD,    // end, as NetImmerse
} BoughWrapEnd;

typedef enum BoughPrecision {
    BOUGH_PRECISION_DOUBLE, // as Wild Magic
    BOUGH_PRECISION_FLOAT,  // as NetImmerse, whose time coarsens as the hours pass
} BoughPrecision;

// A controller's fields of the same names. Times are seconds.
typedef struct BoughTiming {
    double start, end; // NaN takes the controller's own span, such as its first and last key
    double frequency, phase;
    BoughRepeat repeat;
    BoughWrapEnd wrap_end;
    BoughPrecision precision;
    bool active;
} BoughTiming;

typedef struct BoughController {
    BoughObject base;
    BoughObject *owner;
    BoughWeak *target;
    BoughTiming timing;
} BoughController;

BOUGH_DECLARE_TYPE(BoughController);

typedef struct BoughNode BoughNode;

// When in a frame a controller runs.
typedef enum BoughStage {
    BOUGH_STAGE_LOCAL, // first
    BOUGH_STAGE_CLIPS, // next, so that a playing clip overrides the first
    BOUGH_STAGE_WORLD, // once world transforms are current, as look-at needs
} BoughStage;

// Each that is left out is the parent type's, though a type with its own `apply` or `span` does not
// inherit `run_batch` and `works_alone`. None may attach, detach or release anything.
typedef struct BoughControllerMethods {
    // Changes `target`, which is never NULL, for this control time.
    void (*apply)(BoughController *self, BoughObject *target, double time);
    // The times that an unset start and end stand for. Without it, time runs on for ever.
    void (*span)(const BoughController *self, double *start, double *end);
    // For a controller that builds on what it finds: takes back its last change. Runs at the start
    // of each frame, active or not, in the reverse of the controllers' order.
    void (*restore)(BoughController *self, BoughObject *target);
    // The names of the target's fields that it changes, one for each index from 0, and then NULL.
    // Clips blend those. Without it, a controller of a node is taken to change the transform.
    const char *(*drives)(const BoughController *self, size_t index);
    // For types of which a scene has thousands. `run_batch` runs neighbours in the frame's order
    // that share these methods, each on its owner, for a scene time. A controller for which
    // `works_alone` is true touches only itself and its node's transform, so any thread may run it.
    void (*run_batch)(BoughController *const *controllers, size_t count, double time);
    bool (*works_alone)(const BoughController *self);
    BoughStage stage;
    // For a controller of the world stage that needs to know the past. It is called with the scene
    // time once every controller under `top` has been restored, and before any runs. It may run
    // those for other times, if it restores them again.
    void (*look_back)(BoughController *self, BoughNode *top, double time);

    // The rest is the library's.
    const struct BoughControllerTraits *traits;
    void *reserved[2];
} BoughControllerMethods;

// Attaches `controller` to a controllable `object`, after those it has. A controller has one owner.
bool bough_add_controller(void *object, void *controller, BoughError *error);
// The same for a new controller, which is returned borrowed. NULL on failure.
void *bough_new_controller(void *object, const BoughType *type, BoughError *error);
// Restores what it changed, if it can, detaches it, and drops its owner's reference.
void bough_remove_controller(void *controller);

// The timing, to read or assign.
BoughTiming *bough_controller_timing(void *controller);
// What it is attached to or, in a clip, its `target`. May be NULL.
BoughObject *bough_controller_target(const void *controller);
// The fields of its target that it changes, one for each index from 0, and then NULL.
const BoughField *bough_controller_field(const void *controller, size_t index);
// Start and end with unset ones filled in; infinite where time runs on.
void bough_controller_span(const void *controller, double *start, double *end);
// The control time at this scene time.
double bough_controller_time(const void *controller, double time);
// Runs it for this scene time, if it is active and has a target. bough_update does this.
void bough_controller_run(void *controller, double time);

BOUGH_END_API
