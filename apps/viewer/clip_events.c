#include "clip_events.h"

#include "by_name.h"

#include <math.h>

// The viewer's own is not saved, and an instance replaces the layers of its own.
static bool is_scene_mixer(const Document *document, const void *controller) {
    const BoughNode *root = document->shown->root;
    return bough_is(controller, BOUGH_TYPE(BoughMixer)) && twin_of(document, controller) &&
           bough_controller_target(controller) == (const void *)root &&
           !(bough_is(root, BOUGH_TYPE(BoughInstance)) &&
             bough_get_link(root, "mixer") == controller);
}

bool is_own_clip(const Document *document, const void *mixer, const BoughClip *clip) {
    return place_in_list(document->shown, "clips", clip) <
               bough_list_count(document->shown, "clips") ||
           (is_scene_mixer(document, mixer) && !bough_list_count(clip, "tracks"));
}

// Without such a layer, `mixer` receives the first that could have one, or NULL.
BoughLayer *scene_events_layer(const Document *document, void **mixer) {
    const BoughNode *root = document->shown->root;
    *mixer = NULL;
    for (size_t i = bough_list_count(root, "controllers"); i--;) {
        void *controller = bough_list_at(root, "controllers", i);
        if (!is_scene_mixer(document, controller)) continue;
        *mixer = controller;
        for (size_t k = 0; k < bough_list_count(controller, "layers"); k++) {
            BoughLayer *layer = bough_list_at(controller, "layers", k);
            if (layer->clip && !bough_list_count(layer->clip, "tracks")) return layer;
        }
    }
    return NULL;
}

// The layer is laid `over`, so that it plays on when a game plays a clip on the same mixer.
BoughLayer *give_scene_events(Document *document, void **mixer, BoughError *error) {
    BoughLayer *layer = scene_events_layer(document, mixer);
    if (layer) return layer;
    if (!*mixer) {
        size_t place = bough_list_count(document->authored->root, "controllers");
        *mixer = document_new_object(document, BOUGH_TYPE(BoughMixer), error);
        if (!*mixer ||
            !edit_insert(document, document->shown->root, "controllers", place, *mixer, error))
            return NULL;
    }
    void *clip = document_new_object(document, BOUGH_TYPE(BoughClip), error);
    layer = clip ? document_new_object(document, BOUGH_TYPE(BoughLayer), error) : NULL;
    bool ok =
        layer && edit_text(document, clip, "name", "scene", error) &&
        edit_number(document, clip, "end", INFINITY, error) &&
        edit_link(document, layer, "clip", clip, error) &&
        edit_number(document, layer, "mode", BOUGH_LAYER_OVER, error) &&
        edit_insert(document, *mixer, "layers", bough_list_count(*mixer, "layers"), layer, error);
    return ok ? layer : NULL;
}

bool event_move(Document *document, const BoughClip *clip, BoughClipEvent *event, double time,
                BoughError *error) {
    double start, end;
    bough_controller_span(clip, &start, &end);
    return edit_number(document, event, "time", fmax(fmin(time, end), start), error);
}

BoughClipEvent *event_add(Document *document, BoughClip *clip, double time, BoughError *error) {
    BoughClipEvent *event = document_new_object(document, BOUGH_TYPE(BoughClipEvent), error);
    bool ok = event && edit_text(document, event, "name", "event", error) &&
              event_move(document, clip, event, time, error) &&
              edit_insert(document, clip, "events", bough_list_count(clip, "events"), event, error);
    return ok ? event : NULL;
}

bool event_remove(Document *document, BoughClip *clip, BoughClipEvent *event, BoughError *error) {
    if (!edit_remove(document, clip, "events", event, error)) return false;
    void *mixer;
    BoughLayer *layer = scene_events_layer(document, &mixer);
    if (!layer || layer->clip != clip || bough_list_count(clip, "events")) return true;
    return edit_remove(document, mixer, "layers", layer, error) &&
           (bough_list_count(mixer, "layers") ||
            edit_remove(document, document->shown->root, "controllers", mixer, error));
}
