// Going back in time, as a viewer or an export does: what clips' events did is taken back, and they
// are heard again up to the new time.
#include "../../object/access.h"
#include "../mixer/mixer_internal.h"
#include "script_internal.h"

enum {
    MOST_BYTES = 64 << 10, // of changes
    MOST_LAYERS = 256,
};

static void free_start(BoughScriptStart start) {
    bough_weak_release(start.mixer);
    bough_weak_release(start.layer);
}

void bough_script_forget_past(BoughScriptPast *past) {
    bough_script_free_changes(&past->changes);
    for (size_t i = 0; i < past->starts.count; i++) free_start(past->starts.items[i]);
    bough_free(past->starts.items);
    *past = (BoughScriptPast){0};
}

void bough_script_remember_changes(BoughScriptPast *past, const BoughList *changes) {
    if (bough_script_merge_changes(&past->changes, changes) > MOST_BYTES)
        bough_script_forget_past(past);
}

void bough_script_remember_layer(BoughScriptPast *past, BoughMixer *mixer, BoughLayer *layer) {
    size_t kept = 0;
    for (size_t i = 0; i < past->starts.count; i++)
        if (bough_weak_get(past->starts.items[i].layer))
            past->starts.items[kept++] = past->starts.items[i];
        else
            free_start(past->starts.items[i]);
    past->starts.count = kept;
    BoughScriptStart start = {bough_weak_new(mixer), bough_weak_new(layer)};
    if (kept < MOST_LAYERS && start.mixer && start.layer && BOUGH_PUSH(past->starts, start)) return;
    free_start(start);
    bough_script_forget_past(past);
}

bool bough_script_remove_past_layers(BoughScriptPast *past) {
    bool changed = false;
    while (past->starts.count) {
        BoughScriptStart start = past->starts.items[--past->starts.count];
        BoughMixer *mixer = bough_weak_get(start.mixer);
        for (size_t i = mixer ? bough_list_size(&mixer->layers) : 0; i--;)
            if (bough_list_item(&mixer->layers, i) == bough_weak_get(start.layer))
                changed |= bough_list_remove(mixer, "layers", i, NULL);
        free_start(start);
    }
    return changed;
}
