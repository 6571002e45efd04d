// Starting and stopping a mixer's layers.
#include "mixer_internal.h"

#include "../common_internal.h"

#include <string.h>

// With more layers than this, looking for those that have ended is spread over the calls.
enum {
    MOST_ALWAYS_SWEPT = 64
};

BoughMixer *bough_node_mixer(BoughNode *node) {
    const BoughList *controllers = bough_controllers_of(node);
    for (size_t i = 0; i < bough_list_size(controllers); i++)
        if (bough_is(bough_list_items(controllers)[i], BOUGH_TYPE(BoughMixer)))
            return bough_list_items(controllers)[i];
    return bough_new_controller(node, BOUGH_TYPE(BoughMixer), NULL);
}

typedef struct Sweep {
    double now, fade;
    bool ends_mix, ends_rest; // whether the mix layers, and the other layers, are to fade out
    const BoughLayer *kept;
} Sweep;

static bool sweep_layer(void *item, void *context) {
    const Sweep *sweep = context;
    BoughLayer *layer = item;
    if (layer == sweep->kept) return true;
    bool ended = bough_layer_has_ended(layer, sweep->now);
    if (!ended && !(layer->mode == BOUGH_LAYER_MIX ? sweep->ends_mix : sweep->ends_rest))
        return true;
    if (!ended) bough_layer_fade(layer, sweep->now, 0, sweep->fade > 0 ? sweep->fade : 0);
    return !ended && sweep->fade > 0;
}

static void sweep_layers(BoughMixer *mixer, Sweep sweep) {
    bough_list_filter(mixer, "layers", sweep_layer, &sweep);
    mixer->plays_before_sweep = (uint32_t)bough_list_size(&mixer->layers);
}

BoughLayer *bough_mixer_play(BoughMixer *mixer, BoughClip *clip, const BoughPlayOptions *options,
                             BoughError *error) {
    BoughPlayOptions how = options ? *options : (BoughPlayOptions){0};
    if (how.at_end == BOUGH_LAYER_ONCE && how.mode == BOUGH_LAYER_MIX) how.mode = BOUGH_LAYER_OVER;
    BoughLayer *layer = bough_object_new(BOUGH_TYPE(BoughLayer), error);
    bool ok = layer && bough_set_link(layer, "clip", clip, error) &&
              bough_set_number(layer, "mode", how.mode, error) &&
              bough_set_number(layer, "bough:at_end", how.at_end, error) &&
              bough_layer_retarget(layer, mixer, error);
    if (ok) bough_mixer_withdraw(mixer);
    ok = ok && bough_list_append(mixer, "layers", layer, error);
    bough_release(layer);
    if (!ok) return NULL;
    layer->since = how.now;
    if (how.at_end == BOUGH_LAYER_ONCE) layer->fade_out = how.fade;
    if (how.fade > 0) {
        layer->fade_to = 0;
        bough_layer_fade(layer, how.now, 1, how.fade);
    }
    bool takes_over = how.mode == BOUGH_LAYER_MIX && !how.keep_others;
    if (takes_over || bough_list_size(&mixer->layers) <= MOST_ALWAYS_SWEPT ||
        !mixer->plays_before_sweep--)
        sweep_layers(mixer, (Sweep){how.now, how.fade, .ends_mix = takes_over, .kept = layer});
    return layer;
}

BoughLayer *bough_mixer_find(const BoughMixer *mixer, const char *clip_name, double now) {
    for (size_t i = mixer ? bough_list_size(&mixer->layers) : 0; clip_name && i--;) {
        BoughLayer *layer = bough_list_item(&mixer->layers, i);
        if (layer->clip && strcmp(bough_name(layer->clip), clip_name) == 0 &&
            !bough_layer_has_ended(layer, now))
            return layer;
    }
    return NULL;
}

void bough_mixer_stop(BoughMixer *mixer, double now, double fade) {
    bough_mixer_withdraw(mixer);
    sweep_layers(mixer, (Sweep){now, fade, .ends_mix = true, .ends_rest = true});
}
