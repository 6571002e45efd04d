#include "../object/elementary_internal.h"
#include "modifier_internal.h"
#include "random_internal.h"

static const BoughField *undo_field(void) {
    const BoughField *field = BoughWaveController_type.fields;
    while (field->offset != offsetof(BoughWaveController, undo_field)) field++;
    return field;
}

static double shape_at(const BoughWaveController *self, double time, uint32_t number) {
    double turns = self->period != 0 ? time / self->period : 0, whole = floor(turns),
           u = turns - whole;
    switch (self->shape) {
    case BOUGH_WAVE_SINE: return bough_sin(2 * BOUGH_PI * u);
    case BOUGH_WAVE_TRIANGLE: return u < 0.25 ? 4 * u : u < 0.75 ? 2 - 4 * u : 4 * u - 4;
    case BOUGH_WAVE_SQUARE: return u < 0.5 ? 1 : -1;
    default: break;
    }
    double from = bough_random_at(self->seed, whole, number);
    double to = bough_random_at(self->seed, whole + 1, number);
    return 2 * (from + (to - from) * u * u * (3 - 2 * u)) - 1;
}

// The number of values, or 0 if there are more than a wave can drive.
static size_t width_of(BoughFieldChannel channel, const BoughObject *target) {
    size_t width = bough_channel_width(channel, target);
    return width <= BOUGH_MOST_NUMBERS ? width : 0;
}

// The number of values, or 0 if the wave has nothing that it can drive.
static size_t bind(BoughWaveController *self, const BoughObject *target,
                   BoughFieldChannel *channel) {
    if (self->bound_type != target->type) {
        if (!bough_channel_bind(channel, target->type, self->field, NULL) ||
            !bough_store_text(self, undo_field(), self->field, NULL))
            return 0;
        self->bound_type = target->type;
        self->bound_field = channel->field;
        self->bound_component = channel->component;
    }
    *channel = (BoughFieldChannel){self->bound_field, self->bound_component};
    return width_of(*channel, target);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughWaveController *self = (BoughWaveController *)controller;
    BoughFieldChannel channel;
    size_t width = bind(self, target, &channel);
    BoughUndo *rows = bough_undo_rows(&self->base, width);
    if (!rows) return;
    float values[BOUGH_MOST_NUMBERS];
    bough_channel_read(channel, target, values, width);
    for (uint32_t i = 0; i < width; i++)
        values[i] += (float)(self->offset + self->amplitude * shape_at(self, time, i));
    bough_undo_write(rows, channel, target, values, width);
}

static void restore(BoughController *controller, BoughObject *target) {
    BoughWaveController *self = (BoughWaveController *)controller;
    BoughFieldChannel channel = {self->bound_field, self->bound_component};
    const char *path = self->undo_field ? self->undo_field : self->field;
    if (self->bound_type != target->type && !bough_channel_bind(&channel, target->type, path, NULL))
        return;
    size_t width = width_of(channel, target);
    BoughUndo *rows = bough_undo_rows_left(&self->base, width);
    if (rows) bough_undo_restore(rows, channel, target, width);
}

static const char *drives(const BoughController *controller, size_t index) {
    return index ? NULL
                 : bough_channel_name(controller, ((const BoughWaveController *)controller)->field);
}

static void field_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughWaveController *)object)->bound_type = NULL;
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughWaveController *self = (BoughWaveController *)object;
    BoughFieldChannel channel;
    if (!bough_channel_validate(&channel, &self->base.base, self->field, error)) return false;
    if (!channel.field || channel.field->kind != BOUGH_KIND_ARRAY || channel.component >= 0)
        return true;
    return bough_fail(error, BOUGH_ERROR_INVALID,
                      "a wave drives one number of an array, as in %s.0", self->field);
}

static uint64_t demand(const BoughObject *object) {
    return bough_channel_demand(((const BoughWaveController *)object)->field);
}

BOUGH_DEFINE_TYPE(
    BoughWaveController, BoughModifier, .help = "Adds a wave to any numeric field",
    .validate = validate, .demand = demand,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = restore,
                                               .drives = drives,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(BOUGH_FIELD(BoughWaveController, field, .changed = field_changed,
                             .help = "Of the target: `scale`, or one number as in `translation.y`"),
                 BOUGH_CHOICE_FIELD(BoughWaveController, shape,
                                    BOUGH_CHOICES("sine", "triangle", "square", "noise"),
                                    .help = "Each runs between -1 and 1"),
                 BOUGH_FIELD(BoughWaveController, amplitude, .initial = {1},
                             .help = "Multiplies the shape"),
                 BOUGH_FIELD(BoughWaveController, offset, .help = "Is added to the result"),
                 BOUGH_FIELD(BoughWaveController, period, .initial = {1}, .help = "Seconds"),
                 BOUGH_FIELD(BoughWaveController, seed, .help = "Of noise"),
                 BOUGH_ADDED_FIELD(BoughWaveController, undo_field, TEXT, .changed = field_changed,
                                   .help = "Kept by the wave: the field that `undo` is of")));
