#include "flip.h"

#include "../scene/texture.h"
#include "keyframe_internal.h"

static bool has_frames(const BoughFlipController *self) {
    return self->frames && bough_keyframe_width(self->frames) == 1;
}

static void span(const BoughController *controller, double *start, double *end) {
    const BoughFlipController *self = (const BoughFlipController *)controller;
    *start = 0;
    *end = self->interval * (double)bough_list_size(&self->textures);
    if (has_frames(self)) bough_controller_span(self->frames, start, end);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    const BoughFlipController *self = (BoughFlipController *)controller;
    double count = (double)bough_list_size(&self->textures), frame = time / self->interval;
    if (has_frames(self)) {
        float value;
        bough_keyframe_sample(self->frames, time, &value);
        frame = value;
    } else if (time == self->interval * count) { // a clamp holds the last texture, not the first
        frame = count - 1;
    }
    frame = fmod(floor(frame), count);
    if (frame < 0) frame += count;
    if (frame < count)
        bough_set_link(target, "texture", bough_list_items(&self->textures)[(size_t)frame], NULL);
}

static const char *drives(const BoughController *controller, size_t index) {
    (void)controller;
    return index ? NULL : "texture";
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughObject *target = bough_controller_target(object);
    return !target || bough_type_field(target->type, "texture", NULL) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it drives a TextureState, not a %s",
                      bough_type_name(target->type));
}

BOUGH_DEFINE_TYPE(
    BoughFlipController, BoughController, .help = "Shows one texture after another",
    .validate = validate,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .span = span,
                                               .drives = drives,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughFlipController, textures, LIST, BoughTexture, .help = "In order"),
        BOUGH_FIELD(BoughFlipController, interval, .initial = {0.1}, .help = "Seconds for each"),
        BOUGH_LINK_FIELD(BoughFlipController, frames, LINK, BoughKeyframeController,
                         .help = "Keys whose value, rounded down, chooses instead")));
