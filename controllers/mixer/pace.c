// Posing characters less often where that does not show.
#include "../../object/elementary_internal.h"
#include "../../scene/update.h"
#include "mixer_internal.h"

static double interval_for(BoughBound bound, const BoughPaceOptions *options,
                           BoughSineCosine edge) {
    BoughVec3 away = bough_vec3_sub(bound.center, options->eye);
    double distance = bough_vec3_length(away);
    if (!(bound.radius >= 0) || distance <= bound.radius) return 0;
    double along = bough_vec3_dot(away, bough_vec3_normalize(options->forward));
    double across = sqrt(fmax(distance * distance - along * along, 0));
    bool has_edge = options->view_angle > 0 && options->view_angle < 180;
    if (has_edge && across * edge.cosine - along * edge.sine > bound.radius)
        return options->unseen_interval;
    return distance - bound.radius > options->close ? options->distant_interval : 0;
}

void bough_pace_mixers(BoughNode *top, const BoughPaceOptions *options) {
    BoughSineCosine edge = bough_sine_cosine(options->view_angle * BOUGH_PI / 180);
    size_t count;
    BoughController *const *controllers = bough_scheduled_controllers(top, &count);
    for (size_t i = 0; i < count; i++) {
        BoughMixer *mixer = bough_cast(BoughMixer, controllers[i]);
        const BoughNode *node = mixer ? bough_cast(BoughNode, controllers[i]->owner) : NULL;
        if (!node) continue;
        double interval = fmax(interval_for(node->bound, options, edge), 0);
        if (interval == mixer->interval) continue;
        mixer->interval = interval;
        mixer->held_step = NAN;
        // Multiples of the golden ratio spread evenly, however many there are.
        mixer->stagger = interval > 0 ? (float)fmod((double)i * 0.6180339887498949, 1) : 0;
    }
}
