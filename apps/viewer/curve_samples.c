#include "curve_samples.h"

#include "angles.h"
#include "authoring.h"
#include "keys.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

static const uint64_t POSING_BUDGET = 8000; // microseconds in a frame

static void add_curve(Viewer *viewer, CurveSource source) {
    Curves *curves = viewer->timeline->curves;
    if (curves->count == MOST_CURVES) return;
    Curve *curve = &curves->items[curves->count++];
    const CurveSource *was = &curve->source;
    if (was->controller != source.controller || was->keys != source.keys ||
        was->watched != source.watched || was->field != source.field)
        curve->fresh = curve->filled = curve->lines = 0;
    curve->source = source;
    curve->map = time_axis(viewer, (BoughRect){0}, time_map(viewer, source.controller)).map;
}

static CurveUnit unit_of(const BoughField *field) {
    return field && field->kind == BOUGH_KIND_QUAT ? UNIT_QUATERNION : UNIT_PLAIN;
}

static void add_effect(Viewer *viewer, void *controller, const void *watched,
                       const BoughField *field) {
    if (watched && field && bough_field_is_animatable(field))
        add_curve(viewer, (CurveSource){controller, NULL, watched, field, unit_of(field), 0});
}

static size_t axis_named(const char *letter) {
    static const char letters[] = "xyzwrgba";
    const char *found = letter[0] && !letter[1] ? strchr(letters, letter[0]) : NULL;
    return found ? (size_t)(found - letters) % 4 : SIZE_MAX;
}

static void add_own_keys(Viewer *viewer, void *keys) {
    const BoughField *field = bough_controller_field(keys, 0);
    const char *dot = strchr(bough_get_text(keys, "field"), '.');
    size_t width = bough_keyframe_width(keys);
    if (width)
        add_curve(viewer,
                  (CurveSource){keys, keys, NULL, field, width == 4 ? unit_of(field) : UNIT_PLAIN,
                                dot ? axis_named(dot + 1) : 0});
}

static void add_curves_of(Viewer *viewer, void *controller) {
    if (bough_is(controller, BOUGH_TYPE(BoughKeyframeController))) {
        add_own_keys(viewer, controller);
        return;
    }
    const BoughField *driven = bough_controller_field(controller, 0);
    bool is_euler = bough_is(controller, BOUGH_TYPE(BoughEulerController));
    const BoughField *link;
    for (size_t i = 0; (link = linked_keys_field(controller, i)); i++)
        add_curve(viewer,
                  (CurveSource){controller, bough_get_link(controller, link->name), NULL,
                                is_euler ? driven : link, is_euler ? UNIT_RADIANS : UNIT_PLAIN,
                                axis_named(link->name)});
    if (bough_is(controller, BOUGH_TYPE(BoughIkController))) {
        for (size_t i = 0; i < bough_list_count(controller, "joints"); i++)
            add_effect(viewer, controller,
                       bough_get_link(bough_list_at(controller, "joints", i), "node"),
                       tool_field(TOOL_TURN));
    } else if (!is_euler) {
        add_effect(viewer, controller, bough_controller_target(controller), driven);
    }
}

static void list_curves(Viewer *viewer) {
    Curves *curves = viewer->timeline->curves;
    void *selected = viewer->selection.controller;
    size_t before = curves->count;
    curves->count = 0;
    if (selected) add_curves_of(viewer, selected);
    Pointers controllers = controllers_of(viewer, inspected(viewer));
    for (size_t i = 0; i < controllers.count; i++)
        if (controllers.items[i] != selected) add_curves_of(viewer, controllers.items[i]);
    bough_free(controllers.items);
    for (size_t i = curves->count; i < before; i++) curves->items[i].source = (CurveSource){0};
}

static double ruler_time(const Timeline *timeline, size_t sample) {
    return timeline->from + (timeline->to - timeline->from) * (double)sample / (SAMPLES - 1);
}

static void convert(const Curve *curve, const float *value, const float *near, float *shown) {
    if (curve->source.unit == UNIT_QUATERNION) {
        BoughVec3 angles = degrees_near((BoughQuat){value[0], value[1], value[2], value[3]},
                                        bough_vec3(near[0], near[1], near[2]));
        memcpy(shown, &angles, sizeof angles);
        return;
    }
    double factor = curve->source.unit == UNIT_RADIANS ? DEGREES : 1;
    for (size_t i = 0; i < curve->lines; i++) shown[i] = (float)(value[i] * factor);
}

void shown_value(const Timeline *timeline, const Curve *curve, double time, const float *value,
                 float shown[MOST_LINES]) {
    double share =
        (map_time(map_back(curve->map), time) - timeline->from) / (timeline->to - timeline->from);
    size_t sample = (size_t)fmin(fmax(round(share * (SAMPLES - 1)), 0), SAMPLES - 1);
    convert(curve, value, curve->values[sample], shown);
}

// Each sample's angles go on from the last one's, so that a turn past 180° does not jump.
static void add_sample(Curve *curve, const float *value, size_t width) {
    static const float zeros[3] = {0};
    curve->lines = curve->source.unit == UNIT_QUATERNION ? 3
                   : width < MOST_LINES                  ? width
                                                         : MOST_LINES;
    convert(curve, value, curve->fresh ? curve->values[curve->fresh - 1] : zeros,
            curve->values[curve->fresh]);
    if (++curve->fresh > curve->filled) curve->filled = curve->fresh;
}

static double next_time(const Timeline *timeline, const Curve *curve) {
    return map_time(curve->map, ruler_time(timeline, curve->fresh));
}

static void sample_keys(const Timeline *timeline, Curve *curve) {
    size_t width = bough_keyframe_width(curve->source.keys);
    float *value = bough_allocate(width, sizeof *value);
    while (value && curve->fresh < SAMPLES) {
        bough_keyframe_sample(curve->source.keys, next_time(timeline, curve), value);
        add_sample(curve, value, width);
    }
    bough_free(value);
}

static void sample_field(Curve *curve, const void *object) {
    float value[MOST_LINES] = {0};
    size_t width = bough_get_floats(object, curve->source.field->name, value, MOST_LINES);
    add_sample(curve, value, width);
}

// A controller that reads nothing else, a plugin's too, is watched as a copy of it drives a
// stand-in.
static void sample_stand_in(const Viewer *viewer, Curve *curve) {
    const BoughField *field = curve->source.field;
    const void *target = as_authored(viewer->document, curve->source.watched);
    void *stand_in = bough_object_new(bough_type_of(target), NULL);
    void *copy = bough_clone(curve->source.controller, NULL, NULL);
    Value rest = {0};
    if (stand_in && copy && bough_set_link(copy, "target", stand_in, NULL) &&
        value_read(target, field, &rest, NULL) && value_write(stand_in, field, &rest, NULL)) {
        bough_controller_timing(copy)->frequency = 1;
        bough_controller_timing(copy)->phase = 0;
        while (curve->fresh < SAMPLES) {
            bough_controller_run(copy, next_time(viewer->timeline, curve));
            sample_field(curve, stand_in);
        }
    }
    curve->fresh = SAMPLES;
    bough_free(rest.bytes);
    bough_release(copy);
    bough_release(stand_in);
}

static bool reads_other_objects(const void *controller) {
    const BoughType *type = bough_type_of(controller);
    if (bough_is(controller, BOUGH_TYPE(BoughScriptController))) return true;
    for (size_t i = 0; i < bough_type_field_count(type); i++) {
        const BoughField *field = bough_type_field_at(type, i);
        bool is_weak = field->kind == BOUGH_KIND_WEAK || field->kind == BOUGH_KIND_WEAK_LIST;
        if (is_weak && strcmp(field->name, "target") != 0) return true;
    }
    for (; type != BOUGH_TYPE(BoughController); type = type->parent) {
        const BoughControllerMethods *methods = type->methods;
        if (methods && methods->stage == BOUGH_STAGE_WORLD) return true;
    }
    return false;
}

// The curves that are left are read from the shown scene, posed for each time in turn.
static void sample_scene(Viewer *viewer) {
    Curves *curves = viewer->timeline->curves;
    TimeMap to_scene = map_back(time_map(viewer, viewer->selection.controller));
    uint64_t deadline = bough_monotonic_us() + POSING_BUDGET;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        bool posed = false;
        for (Curve *curve = curves->items; curve < curves->items + curves->count; curve++) {
            if (curve->fresh != sample || curve->source.keys) continue;
            if (!posed)
                bough_update(viewer->document->shown->root,
                             map_time(to_scene, ruler_time(viewer->timeline, sample)));
            posed = true;
            sample_field(curve, curve->source.watched);
        }
        if (!posed) continue;
        viewer->playback.posed = false;
        if (bough_monotonic_us() < deadline) continue;
        viewer->stale = true;
        break;
    }
    pose(viewer);
}

void sample_curves(Viewer *viewer) {
    const Timeline *timeline = viewer->timeline;
    Curves *curves = timeline->curves;
    list_curves(viewer);
    bool same = curves->revision == viewer->document->revision && curves->from == timeline->from &&
                curves->to == timeline->to && curves->clip == viewer->playback.clip;
    curves->revision = viewer->document->revision;
    curves->from = timeline->from;
    curves->to = timeline->to;
    curves->clip = viewer->playback.clip;
    for (Curve *curve = curves->items; curve < curves->items + curves->count; curve++) {
        if (!same) curve->fresh = 0;
        if (curve->fresh == SAMPLES) continue;
        if (curve->source.keys)
            sample_keys(timeline, curve);
        else if (viewer->ui.is_drawn && !reads_other_objects(curve->source.controller))
            sample_stand_in(viewer, curve);
    }
    if (viewer->ui.is_drawn) sample_scene(viewer);
}
