// Playing a model's clip on a copy of the model.
//
// The layer gets a table of the clip's targets, and of what it drives in their place. Each track's
// place in the table is kept too, so the layer plays on once the model is gone, or in a file that
// lacks it.
#include "../../object/clone.h"
#include "../../object/links_internal.h"
#include "../../object/log.h"
#include "../../scene/mesh.h"
#include "../match_internal.h"
#include "mixer_internal.h"

enum {
    MOST_GENERATIONS = 16 // of copies of copies
};

// The nodes that the clip drives, with their ancestors.
typedef struct Lineage {
    BoughMap nodes;
    const BoughNode *root; // of the first
    bool all_named;
} Lineage;

static bool trace_lineage(Lineage *lineage, const BoughClipPlan *plan) {
    lineage->all_named = true;
    if (!bough_map_reserve(&lineage->nodes, plan->target_count)) return false;
    for (size_t i = 0; i < plan->target_count; i++) {
        const BoughObject *target = bough_weak_target(plan->targets[i].link);
        const BoughNode *node = bough_cast(BoughNode, target);
        // The nameless parts of a named mesh are known by their places.
        lineage->all_named &=
            !node || *bough_name(node) || (node->parent && *bough_name(node->parent));
        for (; node && !bough_map_find(&lineage->nodes, node); node = node->parent) {
            if (!bough_map_entry(&lineage->nodes, node)) return false;
            if (!node->parent && !lineage->root) lineage->root = node;
        }
    }
    return true;
}

static bool matches_every_node(BoughMatcher *matcher, const BoughClipPlan *plan) {
    for (size_t i = 0; i < plan->target_count; i++) {
        const BoughNode *node = bough_cast(BoughNode, bough_weak_target(plan->targets[i].link));
        if (node && !bough_match(matcher, node)) return false;
    }
    return true;
}

// Keeps the matcher if it finds anything for the clip. False if it does not, and memory lasted.
static bool try_matcher(BoughMatcher *matcher, BoughMatcher trial, const BoughClipPlan *plan) {
    *matcher = trial;
    bough_map_reserve(&matcher->matches, plan->target_count * 3 / 2); // a guess
    for (size_t i = 0; i < plan->target_count; i++)
        if (bough_match(matcher, bough_weak_target(plan->targets[i].link)) || matcher->failed)
            return true;
    bough_matcher_free(matcher);
    *matcher = (BoughMatcher){0};
    return false;
}

// Even if its copies of all the targets are gone, or else the clip would move the originals.
static bool try_holder(BoughMatcher *matcher, BoughNode *node, const BoughClipPlan *plan) {
    const BoughObject *holder = &node->base.base;
    const BoughTypeLayout *layout = &holder->type->runtime->layout;
    for (size_t i = 0; layout->counterpart && i < plan->target_count; i++) {
        if (!layout->counterpart(holder, bough_weak_target(plan->targets[i].link),
                                 &(BoughObject *){NULL}))
            continue;
        *matcher = (BoughMatcher){.to = node, .holder = holder};
        return true;
    }
    return false;
}

static bool try_model(BoughMatcher *matcher, BoughNode *copy, const BoughNode *model,
                      const Lineage *lineage, const BoughClipPlan *plan) {
    return model && (!lineage->root || bough_map_find(&lineage->nodes, model)) &&
           try_matcher(matcher, (BoughMatcher){model, copy, .is_copy = true}, plan);
}

static bool try_originals(BoughMatcher *matcher, BoughNode *copy, const Lineage *lineage,
                          const BoughClipPlan *plan) {
    const BoughNode *model = copy;
    for (size_t i = 0; i < MOST_GENERATIONS; i++) {
        if (!(model = bough_weak_get(bough_node_cold(model)->original))) break;
        if (try_model(matcher, copy, model, lineage, plan)) return true;
    }
    return false;
}

// A copy that was saved and loaded does not know its model. But a clip for another tree, with all
// its nodes found here by name, can hardly be meant to move that one.
static bool try_names(BoughMatcher *matcher, BoughNode *node, const Lineage *lineage,
                      const BoughClipPlan *plan) {
    if (!lineage->root || !lineage->all_named) return false;
    *matcher = (BoughMatcher){lineage->root, node, .is_copy = false};
    if (matches_every_node(matcher, plan) || matcher->failed) return true;
    bough_matcher_free(matcher);
    *matcher = (BoughMatcher){0};
    return false;
}

// False if the clip is to be played as it is. An update goes only by what is saved, so that a saved
// copy does the same. `is_astray` may be NULL; it is set if the clip is of another tree altogether.
static bool find_model(BoughMatcher *matcher, const BoughMixer *mixer, const BoughClipPlan *plan,
                       bool in_update, bool *is_astray) {
    BoughNode *owner = bough_cast(BoughNode, mixer->base.base.owner), *node = owner;
    Lineage lineage = {0};
    bool found = matcher->failed = owner && !trace_lineage(&lineage, plan);
    for (; !found && node && !bough_map_find(&lineage.nodes, node); node = node->parent) {
        found = try_holder(matcher, node, plan) ||
                (node == owner &&
                 try_model(matcher, node, bough_weak_get(mixer->model), &lineage, plan)) ||
                (!in_update && try_originals(matcher, node, &lineage, plan));
    }
    if (!found && owner && !node) found = try_names(matcher, owner, &lineage, plan);
    if (is_astray) *is_astray = !found && owner && !node && lineage.root;
    bough_free(lineage.nodes.entries);
    return found;
}

static bool replace_part(BoughNode *node, void *shared, void *own, BoughError *error) {
    if (node->geometry == shared) return bough_mesh_set_geometry((BoughMesh *)node, own, error);
    for (size_t i = 0; i < bough_list_size(&node->states); i++)
        if (bough_list_items(&node->states)[i] == shared &&
            !(bough_list_insert(node, "states", i, own, error) &&
              bough_list_remove(node, "states", i + 1, error)))
            return false;
    return true;
}

// A state or geometry that the copy shares with the model must not change for both.
static bool unshare_parts(BoughMatcher *matcher, const BoughClipPlan *plan, BoughError *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < plan->target_count; i++) {
        BoughObject *shared = bough_weak_target(plan->targets[i].link);
        if (!shared || !shared->type->runtime->resource || matcher->holder ||
            bough_match(matcher, shared) != shared)
            continue;
        void *own = bough_clone(shared, &(BoughCloneOptions){.share_resources = true}, error);
        ok = own != NULL;
        for (BoughNode *node = matcher->to; ok && node;
             node = bough_node_after(node, matcher->to, true))
            ok = replace_part(node, shared, own, error);
        if (ok) bough_map_find(&matcher->matches, shared)->pointer = own;
        bough_release(own);
    }
    return ok;
}

void bough_layer_drop_targets(BoughLayer *layer) {
    bough_weak_list_clear(&layer->originals);
    bough_weak_list_clear(&layer->targets);
    bough_array_release(layer->track_targets);
    layer->track_targets = NULL;
    layer->revision++;
}

static bool reserve_places(BoughLayer *layer, size_t count) {
    return bough_list_reserve(&layer->originals, count + 1) &&
           bough_list_reserve(&layer->targets, count + 1);
}

// There must be room. `matcher` may have no trees. False if memory runs out.
static bool add_place(BoughLayer *layer, BoughObject *original, BoughMatcher *matcher) {
    BoughObject *match = matcher->to ? bough_match(matcher, original) : NULL;
    if (match == original) match = NULL;
    BoughWeak *target = bough_weak_new(match);
    if (match && !target) return false;
    size_t place = bough_list_size(&layer->targets);
    bough_list_put(&layer->originals, place, bough_weak_new(original), 0);
    bough_list_put(&layer->targets, place, target, 0);
    return !matcher->failed;
}

static bool bind_to(BoughLayer *layer, BoughMatcher *matcher, const BoughClipPlan *plan,
                    BoughError *error) {
    bough_layer_drop_targets(layer);
    if (!plan->is_shareable) {
        BoughClip *own = bough_clip_for_matches(layer->clip, matcher, error);
        bool ok = own && bough_set_link(layer, "clip", own, error);
        bough_release(own);
        return ok;
    }
    bool ok = reserve_places(layer, plan->target_count);
    for (size_t i = 0; ok && i < plan->target_count; i++)
        ok = add_place(layer, bough_weak_target(plan->targets[i].link), matcher);
    layer->track_targets = bough_array_retain(plan->track_targets);
    return ok || bough_fail_memory(error);
}

static bool is_copy(const BoughNode *node) {
    return bough_node_cold(node)->original || node->base.base.type->runtime->layout.counterpart;
}

bool bough_layer_retarget(BoughLayer *layer, BoughMixer *mixer, BoughError *error) {
    if (!layer->clip || !bough_list_size(&layer->clip->tracks)) return true;
    BoughClipPlan *plan = bough_plan_retain(bough_clip_plan(layer->clip));
    if (!plan) return bough_fail_memory(error);
    BoughMatcher matcher = {0};
    bool is_astray, found = find_model(&matcher, mixer, plan, false, &is_astray);
    if (is_astray && is_copy((const BoughNode *)mixer->base.base.owner))
        bough_log(BOUGH_LOG_WARNING,
                  "the clip '%s' is played on a copy of another model, so it moves its own model",
                  bough_name(layer->clip));
    bool ok =
        !found || ((!matcher.failed || bough_fail_memory(error)) &&
                   unshare_parts(&matcher, plan, error) && bind_to(layer, &matcher, plan, error));
    if (ok && matcher.is_copy && &matcher.to->base.base == mixer->base.base.owner && !mixer->model)
        ok = bough_set_link(mixer, "bough:model", (BoughNode *)matcher.from, error);
    bough_matcher_free(&matcher);
    bough_plan_release(plan);
    return ok;
}

// A file or a setter may have put anything in the table. SIZE_MAX if it has no place that fits.
static size_t kept_place(const BoughLayer *layer, const BoughClipPlan *plan, size_t track) {
    if (bough_array_rows(layer->track_targets) != plan->track_count) return SIZE_MAX;
    size_t place = ((const uint32_t *)bough_array_data(layer->track_targets))[track];
    bool fits = place < bough_list_size(&layer->targets) &&
                bough_weak_target(bough_list_item(&layer->originals, place)) ==
                    bough_weak_target(plan->tracks[track].link);
    return fits ? place : SIZE_MAX;
}

static bool place_tracks(BoughLayer *layer, BoughMatcher *matcher, const BoughClipPlan *plan,
                         uint32_t *places) {
    size_t count = bough_list_size(&layer->targets);
    BoughMap known = {0}; // from an original, or for none the layer, to its place plus one
    bool ok = bough_map_reserve(&known, count + plan->target_count) &&
              reserve_places(layer, count + plan->target_count);
    for (size_t i = 0; ok && i < count; i++) {
        const void *original = bough_weak_target(bough_list_items(&layer->originals)[i]);
        if (original || !bough_weak_target(bough_list_items(&layer->targets)[i]))
            bough_map_entry(&known, original ? original : layer)->number = i + 1;
    }
    for (size_t i = 0; ok && i < plan->track_count; i++) {
        size_t place = kept_place(layer, plan, i);
        BoughObject *original = bough_weak_target(plan->tracks[i].link);
        BoughMapEntry *entry =
            place == SIZE_MAX ? bough_map_entry(&known, original ? (void *)original : layer) : NULL;
        if (entry && !entry->number && (ok = add_place(layer, original, matcher)))
            entry->number = bough_list_size(&layer->targets);
        places[i] = (uint32_t)(entry ? entry->number - 1 : place);
    }
    bough_free(known.entries);
    return ok;
}

static bool table_fits(const BoughLayer *layer, const BoughClipPlan *plan) {
    // With the plan's own numbers, one track for each target tells.
    bool by_target = layer->track_targets == plan->track_targets;
    for (size_t i = 0; i < (by_target ? plan->target_count : plan->track_count); i++)
        if (kept_place(layer, plan, by_target ? plan->targets[i].first_track : i) == SIZE_MAX)
            return false;
    return true;
}

bool bough_layer_follow_plan(BoughLayer *layer, const BoughMixer *mixer,
                             const BoughClipPlan *plan) {
    if (!layer->track_targets || table_fits(layer, plan)) return true;
    if (bough_list_size(&layer->originals) != bough_list_size(&layer->targets)) {
        bough_weak_list_clear(&layer->originals);
        bough_weak_list_clear(&layer->targets);
    }
    BoughArray *places = bough_array_new(BOUGH_ELEMENT_UINT, plan->track_count, 1, NULL);
    BoughMatcher matcher = {0};
    find_model(&matcher, mixer, plan, true, NULL);
    bool ok = places && !matcher.failed &&
              place_tracks(layer, &matcher, plan, bough_array_to_write(places));
    bough_matcher_free(&matcher);
    bough_array_release(ok ? layer->track_targets : places);
    if (ok) layer->track_targets = places;
    layer->revision++;
    return ok;
}
