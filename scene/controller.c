#include "controller_internal.h"

#include "../object/access.h"
#include "../object/links_internal.h"
#include "graph/appearance_internal.h"

#include <math.h>

bool bough_holds_parts(const BoughField *field) {
    return bough_kind_is_counted(field->kind) &&
           bough_type_derives(field->target, BOUGH_TYPE(BoughControllable)) &&
           !bough_type_derives(field->target, BOUGH_TYPE(BoughNode));
}

static const BoughField *controllers_field(void) {
    return &BoughControllable_type.fields[0];
}

void bough_resource_link_changed(BoughObject *resource, const BoughField *field) {
    if (field == controllers_field())
        bough_appearances_note_controllers(resource);
    else if (bough_holds_parts(field))
        bough_appearances_withdraw_users(resource);
}

BOUGH_DEFINE_TYPE(BoughControllable, BoughObject, .flags = BOUGH_TYPE_ABSTRACT,
                  .help = "What controllers can be attached to",
                  .layout = &(const BoughTypeLayout){.cold_size = sizeof(BoughControllableCold),
                                                     .link_changed = bough_resource_link_changed},
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughControllableCold, controllers, LIST,
                                                BoughController,
                                                .flags = BOUGH_FIELD_COLD | BOUGH_FIELD_SOLE,

                                                .help = "What drives it, in the order they run")));

static bool validate_controller(BoughObject *object, BoughError *error) {
    const BoughObject *named = bough_weak_target(((BoughController *)object)->target);
    return !named || named == bough_controller_target(object) ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "it drives what it is attached to; `target` is only for a clip's tracks");
}

static void inherit_methods(void *own, const void *inherited) {
    BoughControllerMethods *methods = own;
    const BoughControllerMethods *parents = inherited;
    // These two stand for the parent's `apply` and `span`, and would bypass any others.
    if (!methods->apply && !methods->span) {
        BOUGH_INHERIT(methods, parents, run_batch);
        BOUGH_INHERIT(methods, parents, works_alone);
    }
    BOUGH_INHERIT(methods, parents, apply);
    BOUGH_INHERIT(methods, parents, span);
    BOUGH_INHERIT(methods, parents, restore);
    BOUGH_INHERIT(methods, parents, drives);
    BOUGH_INHERIT(methods, parents, stage);
    BOUGH_INHERIT(methods, parents, look_back);
}

static void restore(BoughController *self) {
    const BoughControllerMethods *methods = bough_methods(self);
    BoughObject *target = methods->restore ? bough_controller_target(self) : NULL;
    if (target) methods->restore(self, target);
}

// It takes its change back, after those of its owner's that have built on it.
static void leaving(BoughObject *object) {
    BoughController *self = (BoughController *)object;
    const BoughControllerMethods *own = bough_methods(self);
    if (!own->restore) return;
    BoughPlaces all = bough_is(self->owner, BOUGH_TYPE(BoughControllable))
                          ? bough_list_places(bough_controllers_of(self->owner))
                          : (BoughPlaces){0};
    if (all.end > BOUGH_LONG_LIST) all.end = 0; // or removing them all would take quadratic time
    for (size_t stage = BOUGH_STAGE_WORLD + 1; stage-- > own->stage;) {
        for (size_t i = all.end; i-- && (stage > own->stage || all.items[i] != self);) {
            const BoughControllerMethods *other = all.items[i] ? bough_methods(all.items[i]) : NULL;
            if (other && other->stage == stage) restore(all.items[i]);
        }
    }
    restore(self);
}

#define TIMING_FIELD(member, field_kind, ...)                                                      \
    {                                                                                              \
        .name = #member, .kind = BOUGH_KIND_##field_kind,                                          \
        .offset = offsetof(BoughController, timing.member), __VA_ARGS__                            \
    }

BOUGH_DEFINE_TYPE(
    BoughController, BoughObject, .flags = BOUGH_TYPE_ABSTRACT,
    .help = "Changes an object as time passes", .validate = validate_controller,
    .methods = &(const BoughControllerMethods){0},
    .layout = &(const BoughTypeLayout){.owner_offset = offsetof(BoughController, owner),
                                       .leaving = leaving,
                                       .methods_size = sizeof(BoughControllerMethods),
                                       .inherit_methods = inherit_methods},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughController, target, WEAK, BoughObject,
                         .help = "What it drives as a clip's track; otherwise it drives its owner"),
        TIMING_FIELD(active, BOOL, .initial = {1}, .help = "Whether it runs"),
        TIMING_FIELD(start, DOUBLE, .flags = BOUGH_FIELD_OPTIONAL,
                     .help = "The lowest control time; unset means the first key"),
        TIMING_FIELD(end, DOUBLE, .flags = BOUGH_FIELD_OPTIONAL,
                     .help = "The highest control time; unset means the last key"),
        TIMING_FIELD(frequency, DOUBLE, .initial = {1}, .help = "Multiplies scene time"),
        TIMING_FIELD(phase, DOUBLE, .help = "Seconds added after the frequency"),
        TIMING_FIELD(repeat, CHOICE, .choices = BOUGH_CHOICES("clamp", "wrap", "cycle"),
                     .help = "Past the ends: hold them, start again, or go back and forth"),
        TIMING_FIELD(wrap_end, CHOICE, .choices = BOUGH_CHOICES("restart", "hold"),
                     .help = "A wrap exactly at `end`: Wild Magic restarts, NetImmerse holds"),
        TIMING_FIELD(precision, CHOICE, .choices = BOUGH_CHOICES("double", "float"),
                     .help = "Of control time: Wild Magic has double, NetImmerse float")));

bool bough_add_controller(void *object, void *controller, BoughError *error) {
    if (!bough_is(object, BOUGH_TYPE(BoughControllable)))
        return bough_list_append(object, "controllers", controller, error); // for its error
    return bough_insert_link(object, controllers_field(),
                             bough_list_size(bough_controllers_of(object)), controller, error);
}

void *bough_new_controller(void *object, const BoughType *type, BoughError *error) {
    void *controller = bough_object_new(type, error);
    bool ok = controller && bough_add_controller(object, controller, error);
    bough_release(controller);
    return ok ? controller : NULL;
}

void bough_remove_controller(void *controller) {
    BoughObject *owner = ((BoughController *)controller)->owner;
    if (!bough_is(owner, BOUGH_TYPE(BoughControllable))) return;
    // A field of the program's own may be what holds it.
    size_t place = bough_list_find((BoughList *)bough_controllers_of(owner), controller);
    if (place != SIZE_MAX) bough_remove_link_at(owner, controllers_field(), place);
}

BoughTiming *bough_controller_timing(void *controller) {
    return &((BoughController *)controller)->timing;
}

BoughObject *bough_controller_target(const void *controller) {
    const BoughController *self = controller;
    return bough_is(self->owner, BOUGH_TYPE(BoughControllable)) ? self->owner
                                                                : bough_weak_target(self->target);
}

const BoughField *bough_controller_field(const void *controller, size_t index) {
    static const char *const transform[] = {"translation", "rotation", "scale"};
    const BoughControllerMethods *methods = bough_methods(controller);
    const BoughObject *target = bough_controller_target(controller);
    const char *name = methods->drives                     ? methods->drives(controller, index)
                       : index < BOUGH_COUNT_OF(transform) ? transform[index]
                                                           : NULL;
    return target && name ? bough_type_field(target->type, name, NULL) : NULL;
}

void bough_controller_span(const void *controller, double *start, double *end) {
    bough_find_span(controller, bough_methods(controller), start, end);
}

double bough_netimmerse_time(const BoughTiming *timing, float start, float end, float time) {
    time = (float)timing->frequency * time + (float)timing->phase;
    if (time >= start && (time < end || (time == end && timing->wrap_end == BOUGH_WRAP_END_HOLD)))
        return time;
    float length = end - start;
    if (timing->repeat == BOUGH_REPEAT_CLAMP || isinf(length)) return time < start ? start : end;
    if (!(length > 0)) return start;
    float whole = floorf((time - start) / length), part = time - start - whole * length;
    return timing->repeat == BOUGH_REPEAT_CYCLE && bough_is_odd(whole) ? end - part : start + part;
}

double bough_controller_time(const void *controller, double time) {
    double start, end;
    bough_controller_span(controller, &start, &end);
    return bough_control_time(&((const BoughController *)controller)->timing, start, end, time);
}

void bough_controller_run(void *controller, double time) {
    BoughObject *target = bough_controller_target(controller);
    restore(controller);
    if (target) bough_controller_apply(controller, target, time);
}
