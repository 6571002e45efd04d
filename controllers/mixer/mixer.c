// The Mixer type: when its pose is taken back and worked out.
#include "mixer_internal.h"

#include "../../scene/graph/early_internal.h"
#include "../common_internal.h"

// With an interval, the pose stays on the nodes from frame to frame. That is safe only if no other
// controller would take it for the value to build on.
static bool can_hold(const BoughMixer *mixer) {
    const BoughMixTables *tables = mixer->tables;
    if (!(mixer->interval > 0) || !mixer->base.base.timing.active || !tables || mixer->withdrawn ||
        tables->width > tables->joint_width || tables->some_restore_themselves)
        return false;
    void *const *joints = bough_list_items(&mixer->undo_joints);
    for (size_t i = 0; i < bough_list_size(&mixer->undo_joints); i++) {
        const BoughObject *node = bough_weak_target(joints[i]);
        if (node && bough_list_size(bough_controllers_of(node)) > (node == mixer->base.base.owner))
            return false;
    }
    return true;
}

static void restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughMixer *mixer = (BoughMixer *)controller;
    mixer->is_held = !isnan(mixer->held_step) && can_hold(mixer);
    if (mixer->is_held)
        mixer->is_put_off = false;
    else
        bough_mixer_restore(mixer);
}

static void leaving(BoughObject *object) {
    ((BoughMixer *)object)->held_step = NAN;
    BoughController_type.layout->leaving(object);
    bough_mixer_unclaim((BoughMixer *)object);
}

static void pose_if_due(BoughMixer *mixer, BoughMixScratch *scratch, double time) {
    double step = NAN;
    if (mixer->interval > 0 && isfinite(time / mixer->interval)) {
        step = floor(time / mixer->interval + mixer->stagger);
        time = (step - mixer->stagger) * mixer->interval;
    }
    if (mixer->is_held && step == mixer->held_step) return;
    if (mixer->is_held) bough_mixer_restore(mixer);
    mixer->held_step = step;
    bough_mixer_pose(mixer, scratch, time);
}

static void begin_batch(BoughMixScratch *scratch, BoughController *first) {
    scratch->kept = &((BoughMixer *)first)->room;
    scratch->checked = NULL;
    scratch->batch_count = 0;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    (void)target;
    BoughMixScratch scratch;
    begin_batch(&scratch, controller);
    pose_if_due((BoughMixer *)controller, &scratch, time);
    bough_forget_checked_plans(&scratch);
}

// Asks for the memory of the next three, a step of each chain of pointers at a time.
static void fetch_ahead(BoughController *const *next) {
    const BoughMixer *near = (BoughMixer *)next[0], *far = (BoughMixer *)next[1];
    BoughPlaces joints = bough_list_places(&near->undo_joints);
    for (size_t i = 0; i < joints.end; i += 2) bough_fetch_line(joints.items[i]);
    bough_fetch(far->tables, 320);
    bough_fetch(far->undo_joints.word, 384);
    bough_fetch(far->layers.word, sizeof(BoughLayer));
    bough_fetch_line(far->undo_pose);
    bough_fetch(next[2], sizeof *far);
}

static void run_batch(BoughController *const *controllers, size_t count, double time) {
    if (!count) return;
    BoughMixScratch scratch;
    begin_batch(&scratch, controllers[0]);
    scratch.batch = controllers;
    scratch.batch_count = count;
    for (size_t i = 0; i < count; i++) {
        if (i && i % BOUGH_EARLY_GROUP == 0)
            bough_finish_early(controllers + i - BOUGH_EARLY_GROUP);
        if (i + 3 < count) fetch_ahead(controllers + i + 1);
        BoughMixer *mixer = (BoughMixer *)controllers[i];
        if (controllers[i]->timing.active)
            pose_if_due(mixer, &scratch, bough_controller_time(mixer, time));
        else if (mixer->is_held)
            bough_mixer_restore(mixer);
        bough_mixer_catch_up(mixer); // if it was not posed after all
    }
    bough_forget_checked_plans(&scratch);
}

static void record_changed(BoughObject *object, const BoughField *field) {
    // The joints that it claimed are no longer known. They stay claimed, which only costs time.
    if (field->offset == offsetof(BoughMixer, undo_joints))
        ((BoughMixer *)object)->has_claimed = false;
    bough_mixer_unbind((BoughMixer *)object);
    ((BoughMixer *)object)->withdrawn = false;
}

static void pace_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughMixer *)object)->held_step = NAN;
}

static void finalize(BoughObject *object) {
    BoughMixer *mixer = (BoughMixer *)object;
    bough_mixer_unbind(mixer);
    bough_mixer_unclaim(mixer);
    if (!mixer->room) return;
    bough_free(mixer->room->floats.items);
    bough_free(mixer->room->masked.entries);
    bough_free(mixer->room);
}

static uint64_t demand(const BoughObject *object) {
    uint64_t bytes = 0;
    const BoughLayer *layer;
    for (size_t i = 0; (layer = bough_list_item(&((const BoughMixer *)object)->layers, i)); i++)
        bytes += bough_layer_demand(layer->clip);
    return bytes;
}

static const BoughControllerTraits traits = {.may_put_off = bough_mixers_put_off};

#define RECORD_FIELD(member, Kind, text, ...)                                                      \
    BOUGH_ADDED_FIELD(BoughMixer, member, Kind, .changed = record_changed,                         \
                      .help = "Kept by the mixer: " text, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughMixer, BoughModifier, .help = "Plays and blends clips", .demand = demand,
    .finalize = finalize, .layout = &(const BoughTypeLayout){.leaving = leaving},
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = restore,
                                               .drives = bough_drives_nothing,
                                               .run_batch = run_batch,
                                               .stage = BOUGH_STAGE_CLIPS,
                                               .traits = &traits},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughMixer, layers, LIST, BoughLayer,
                         .changed = bough_mixer_layers_changed,
                         .help = "One for each clip that plays"),
        BOUGH_ADDED_FIELD(BoughMixer, model, WEAK, .target = &BoughNode_type,
                          .help = "What its node is a copy of; playing that one's clip sets it"),
        BOUGH_ADDED_FIELD(BoughMixer, motion_root, WEAK, .target = &BoughNode_type,
                          .changed = bough_mixer_layers_changed,
                          .help = "The bone whose travel is taken out of the pose"),
        BOUGH_ADDED_FIELD(BoughMixer, motion_up, VEC3, .initial = {0, 1, 0},
                          .help = "In its node's space; travel along this stays in the pose"),
        BOUGH_ADDED_FIELD(BoughMixer, motion_turns, BOOL,
                          .help = "Whether that bone's turning about `motion_up` is taken out too"),
        BOUGH_ADDED_FIELD(BoughMixer, interval, DOUBLE, .min = 0, .max = INFINITY,
                          .changed = pace_changed,
                          .help = "Seconds between poses; 0 is every frame"),
        BOUGH_ADDED_FIELD(BoughMixer, stagger, FLOAT, .min = 0, .max = 1, .changed = pace_changed,
                          .help = "The share of an interval by which its poses come early"),
        RECORD_FIELD(undo_joints, WEAK_LIST, "the nodes that it poses", .target = &BoughNode_type),
        RECORD_FIELD(undo_pose, ARRAY, "their transforms as it found them and as it left them",
                     .element = BOUGH_ELEMENT_FLOAT, .width = 20),
        RECORD_FIELD(undo_targets, WEAK_LIST, "the objects that `undo` is of",
                     .target = &BoughObject_type),
        RECORD_FIELD(undo_fields, TEXT, "for each of those, a field and its rows", .flags = 0)));
