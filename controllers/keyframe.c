// Running keys on a target; curve.c has their arithmetic. A controller binds to its target's type
// on first use. Linear keys on a node's transform, which most are, keep the two keys round the last
// time and write straight into the node. All others go through a channel.
#include "keyframe_internal.h"

#include "../scene/graph/graph_internal.h"
#include "mixer/plan_internal.h"

typedef BoughKeyframeController Keys;

static bool check_width(const Keys *self, const BoughObject *target, BoughError *error) {
    BoughFieldChannel channel = self->channel;
    size_t width = bough_curve_width(&self->curve), wanted = bough_channel_width(channel, target);
    if (!width || width == wanted ||
        (channel.field->kind == BOUGH_KIND_ARRAY && channel.component < 0))
        return true;
    return bough_fail(error, BOUGH_ERROR_INVALID, "each value has %zu numbers, but %s takes %zu",
                      width, self->field, wanted);
}

static bool validate(BoughObject *object, BoughError *error) {
    Keys *self = (Keys *)object;
    self->bound_type = NULL;
    return bough_curve_check(&self->curve, error) &&
           bough_channel_validate(&self->channel, &self->base, self->field, error) &&
           (!self->channel.field || check_width(self, bough_controller_target(self), error));
}

static void keys_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    Keys *self = (Keys *)object;
    self->bound_type = NULL;
    if (bough_is(self->base.owner, BOUGH_TYPE(BoughClip))) bough_clip_drop_plan(self->base.owner);
}

static bool is_plain_linear(const Keys *self) {
    const BoughCurve *curve = &self->curve;
    const BoughField *field = self->channel.field;
    return curve->interpolation == BOUGH_INTERPOLATION_LINEAR &&
           curve->easing == BOUGH_EASING_NONE && !curve->clamp_weights &&
           self->channel.component < 0 && field->changed == bough_node_moved &&
           !(field->flags & BOUGH_FIELD_COLD);
}

bool bough_keyframe_bind(Keys *self, const BoughObject *target) {
    if (self->bound_type == target->type) return true;
    self->bound_type = NULL;
    size_t width = bough_curve_width(&self->curve);
    if (!width || !bough_channel_bind(&self->channel, target->type, self->field, NULL) ||
        !check_width(self, target, NULL))
        return false;
    if (width > BOUGH_MOST_NUMBERS) {
        float *scratch = bough_reallocate(self->scratch, width, sizeof *scratch);
        if (!scratch) return false;
        self->scratch = scratch;
    }
    const float *times = bough_array_data(self->curve.times);
    self->first_time = times[0];
    self->key = 0;
    self->last_key = (uint32_t)bough_array_length(self->curve.times) - 1;
    self->last_time = times[self->last_key];
    self->segment.start = self->segment.end = 0;
    self->transform_offset = is_plain_linear(self) ? (uint8_t)self->channel.field->offset : 0;
    self->bound_type = target->type;
    return true;
}

static bool turns(const Keys *self) {
    return self->transform_offset == offsetof(BoughNode, rotation);
}

static Float4 key_value(const Keys *self, size_t key) {
    const float *values = bough_array_data(self->curve.values);
    if (!turns(self)) return f4_keep(f4_load(values + 3 * key), (Mask4){-1, -1, -1, 0});
    BoughQuat q = bough_quat_normalize(((const BoughQuat *)values)[key]);
    return f4_load(&q);
}

static size_t next_key(const Keys *self) {
    return self->key + 1 < self->last_key ? self->key + 1 : 0;
}

// False outside the keys.
static bool find_segment(Keys *self, float time) {
    if (!(time >= self->first_time && time < self->last_time)) return false;
    // Trying the next key first spares a search, whose every step would wait for memory.
    const float *times = bough_array_data(self->curve.times);
    size_t key = next_key(self);
    if (!(time >= times[key] && time < times[key + 1])) key = bough_curve_find(&self->curve, time);
    if (key == self->last_key) return false; // the times are out of order
    self->key = (uint32_t)key;
    Float4 from = key_value(self, key), to = key_value(self, key + 1);
    float cosine = f4_sum(from * to)[0];
    bool flip = turns(self) && self->curve.short_arc && cosine < 0;
    self->segment = (BoughSegment){
        .start = times[key], .end = times[key + 1], .cosine = flip ? -cosine : cosine};
    f4_store(self->segment.from, from);
    f4_store(self->segment.to, flip ? -to : to);
    return true;
}

// The way most keys take: linear ones on a node's transform.
static inline bool sample_transform(Keys *self, float time, float *out) {
    const BoughSegment *segment = &self->segment;
    if (!self->transform_offset ||
        !((time >= segment->start && time < segment->end) || find_segment(self, time)))
        return false;
    Float4 from = f4_load(segment->from), to = f4_load(segment->to);
    float u = (time - segment->start) / (segment->end - segment->start);
    if (turns(self)) {
        f4_store(out, f4_slerp(from, to, segment->cosine, u));
    } else {
        Float4 value = from + (to - from) * u;
        memcpy(out, &value, sizeof(BoughVec3));
    }
    return true;
}

void bough_keyframe_sample_bound(Keys *self, double time, float *out) {
    if (!sample_transform(self, (float)time, out))
        bough_curve_sample(&self->curve, bough_curve_width(&self->curve),
                           bough_channel_is_rotation(self->channel), (float)time, out);
}

__attribute__((noinline)) static void apply_to_any_field(Keys *self, BoughObject *target,
                                                         double time) {
    if (!bough_keyframe_bind(self, target)) return;
    size_t width = bough_curve_width(&self->curve);
    float narrow[BOUGH_MOST_NUMBERS], *values = width > BOUGH_MOST_NUMBERS ? self->scratch : narrow;
    bough_keyframe_sample_bound(self, time, values);
    bough_channel_write(self->channel, target, values, width);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    Keys *self = (Keys *)controller;
    if (self->bound_type == target->type &&
        sample_transform(self, (float)time, (float *)((char *)target + self->transform_offset)))
        bough_node_mark_moved((BoughNode *)target);
    else
        apply_to_any_field(self, target, time);
}

static void span(const BoughController *controller, double *start, double *end) {
    const Keys *self = (const Keys *)controller;
    if (self->bound_type) {
        *start = self->first_time;
        *end = self->last_time;
    } else {
        const float *times = bough_array_data(self->curve.times);
        *start = times ? times[0] : 0;
        *end = times ? times[bough_array_length(self->curve.times) - 1] : 0;
    }
}

// Works out the control time, and asks for the memory that applying it will need.
static inline double prepare(const Keys *self, double time) {
    static const BoughControllerMethods methods = {.span = span};
    double start, end;
    bough_find_span(&self->base, &methods, &start, &end);
    time = bough_control_time(&self->base.timing, start, end, time);
    bough_fetch_line(&self->base.owner->flags);
    bough_fetch_line((const char *)self->base.owner + self->transform_offset);
    if (self->bound_type && self->transform_offset &&
        !(time >= self->segment.start && time < self->segment.end)) {
        size_t key = next_key(self);
        bough_fetch_line((const float *)bough_array_data(self->curve.times) + key);
        bough_fetch(
            (const float *)bough_array_data(self->curve.values) + key * (turns(self) ? 4 : 3), 32);
    }
    return time;
}

// Each controller's memory is asked for well before its turn, so the waits overlap.
__attribute__((flatten)) static void run_batch(BoughController *const *controllers, size_t count,
                                               double time) {
    enum {
        AHEAD = 16
    };
    double times[AHEAD];
    for (size_t i = 0; i < count + AHEAD; i++) {
        if (i + AHEAD < count) bough_fetch(controllers[i + AHEAD], offsetof(Keys, curve.incoming));
        BoughController *due = i >= AHEAD ? controllers[i - AHEAD] : NULL;
        if (due && due->timing.active) apply(due, due->owner, times[i % AHEAD]);
        if (i < count) times[i % AHEAD] = prepare((const Keys *)controllers[i], time);
    }
}

static bool works_alone(const BoughController *controller) {
    const char *field = ((const Keys *)controller)->field;
    return field && bough_is(controller->owner, BOUGH_TYPE(BoughNode)) &&
           (!strcmp(field, "translation") || !strcmp(field, "rotation") || !strcmp(field, "scale"));
}

// The schedule keeps what works_alone said.
static void field_changed(BoughObject *object, const BoughField *field) {
    BoughObject *owner = ((BoughController *)object)->owner;
    keys_changed(object, field);
    if (bough_is(owner, BOUGH_TYPE(BoughNode))) bough_graph_withdraw((BoughNode *)owner);
}

static const char *drives(const BoughController *controller, size_t index) {
    return index ? NULL : bough_channel_name(controller, ((const Keys *)controller)->field);
}

static uint64_t demand(const BoughObject *object) {
    return bough_channel_demand(((const Keys *)object)->field);
}

static void finalize(BoughObject *object) {
    bough_free(((Keys *)object)->scratch);
}

#define CURVE_FIELD(member, field_kind, ...)                                                       \
    {                                                                                              \
        .name = #member, .kind = BOUGH_KIND_##field_kind, .offset = offsetof(Keys, curve.member),  \
        .changed = keys_changed, __VA_ARGS__                                                       \
    }
#define CURVE_ARRAY(member, row_width, text)                                                       \
    CURVE_FIELD(member, ARRAY, .element = BOUGH_ELEMENT_FLOAT, .width = (row_width), .help = (text))

BOUGH_DEFINE_TYPE(
    BoughKeyframeController, BoughController, .help = "Drives a field through keys",
    .validate = validate, .demand = demand, .finalize = finalize,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .span = span,
                                               .drives = drives,
                                               .run_batch = run_batch,
                                               .works_alone = works_alone,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(
        BOUGH_FIELD(Keys, field, .changed = field_changed,
                    .help = "Of the target: `translation`, or one number as in `diffuse.a`"),
        CURVE_FIELD(interpolation, CHOICE,
                    .choices = BOUGH_CHOICES("linear", "step", "hermite", "bezier", "tcb", "squad",
                                             "bspline"),
                    .help = "Between keys; on a rotation, linear is slerp and tcb is squad"),
        CURVE_ARRAY(times, 1, "Seconds, never falling"),
        CURVE_ARRAY(values, 0, "One for each time; a B-spline's control points"),
        CURVE_ARRAY(incoming, 0, "Before each key: its Hermite tangent or Bezier control point"),
        CURVE_ARRAY(outgoing, 0, "After each key: its Hermite tangent or Bezier control point"),
        CURVE_ARRAY(tcb, 3, "Tension, continuity and bias: for each key, or one row for all"),
        CURVE_FIELD(tangents, CHOICE, .choices = BOUGH_CHOICES("per_second", "per_segment"),
                    .help = "Hermite tangents' unit: glTF has per_second, NetImmerse per_segment. "
                            "With that, `tcb` shapes a rotation too"),
        CURVE_FIELD(easing, CHOICE,
                    .choices = BOUGH_CHOICES("none", "quad", "cubic", "sine", "expo", "back",
                                             "elastic", "bounce"),
                    .help = "Reshapes the time within each segment"),
        CURVE_FIELD(ease, CHOICE, .choices = BOUGH_CHOICES("in_out", "in", "out"),
                    .help = "Which ends of a segment the easing works on"),
        CURVE_FIELD(step_at, CHOICE, .choices = BOUGH_CHOICES("key", "middle"),
                    .help = "Where step keys switch; OpenMW does so past the middle"),
        CURVE_FIELD(short_arc, BOOL, .initial = {1},
                    .help = "Whether rotations go the short way; Wild Magic's do not"),
        CURVE_FIELD(clamp_weights, BOOL,
                    .help = "Keeps values from 0 to 1, as NifSkope does morph weights")));

Keys *bough_keyframe_new(const BoughKeyframeOptions *options, BoughError *error) {
    size_t count = options->count, width = options->width;
    size_t times = options->interpolation == BOUGH_INTERPOLATION_BSPLINE ? 2 : count;
    Keys *self = bough_object_new(BOUGH_TYPE(BoughKeyframeController), error);
    bool ok = self && bough_set_text(self, "field", options->field, error) &&
              bough_set_number(self, "interpolation", options->interpolation, error) &&
              bough_set_number(self, "repeat", options->repeat, error) &&
              bough_set_array(self, "times", options->times, times, 1, error) &&
              bough_set_array(self, "values", options->values, count, width, error) &&
              (!options->incoming ||
               bough_set_array(self, "incoming", options->incoming, count, width, error)) &&
              (!options->outgoing ||
               bough_set_array(self, "outgoing", options->outgoing, count, width, error)) &&
              bough_validate_one(&self->base.base, error);
    if (!ok) bough_release(self);
    return ok ? self : NULL;
}

Keys *bough_animate(void *object, const BoughKeyframeOptions *options, BoughError *error) {
    Keys *self = bough_keyframe_new(options, error);
    bool ok = self && bough_add_controller(object, self, error);
    if (ok && !(ok = bough_validate_one(&self->base.base, error))) bough_remove_controller(self);
    bough_release(self);
    return ok ? self : NULL;
}

size_t bough_keyframe_width(const Keys *keys) {
    return bough_curve_width(&keys->curve);
}

void bough_keyframe_sample(const Keys *keys, double time, float *out) {
    size_t width = bough_curve_width(&keys->curve);
    const BoughField *field = bough_controller_field(keys, 0);
    bool rotation = width == 4 && (field ? field->kind == BOUGH_KIND_QUAT
                                         : keys->field && strcmp(keys->field, "rotation") == 0);
    if (width) bough_curve_sample(&keys->curve, width, rotation, (float)time, out);
}
