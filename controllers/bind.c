// Carrying animation from one tree to another by node name.
#include "clip.h"

#include "../object/access.h"
#include "../object/clone.h"
#include "../object/links_internal.h"
#include "../object/log.h"
#include "../object/user_data.h"
#include "common_internal.h"
#include "keyframe.h"
#include "match_internal.h"
#include "mixer/mixer_internal.h"

#include <string.h>

// Points every weak link in a copy at its match; those that have none become null. What a modifier
// did to the source is not for it to take back from the match.
static bool rebind_links(BoughMatcher *matcher, BoughObject *copy, BoughError *error) {
    BoughReach reach = {0};
    bool ok = bough_reach(&reach, copy, NULL, NULL) || bough_fail_memory(error);
    for (size_t at = 0; ok && at < reach.objects.count; at++) {
        BoughObject *object = reach.objects.items[at];
        if (bough_is(object, BOUGH_TYPE(BoughModifier)))
            bough_undo_rows((BoughModifier *)object, 0);
        if (bough_is(object, BOUGH_TYPE(BoughMixer))) bough_mixer_forget_pose((BoughMixer *)object);
        BoughFieldSet owning = object->type->runtime->owning;
        for (size_t f = 0; ok && f < owning.count; f++) {
            const BoughField *field = owning.items[f];
            if (!bough_kind_is_weak(field->kind)) continue;
            BoughLinks links = bough_links(object, field);
            for (size_t i = 0; ok && i < links.count; i++) {
                BoughObject *source = bough_links_at(links, i), *match;
                if (!source || bough_map_find(&reach.positions, source)) continue;
                match = bough_match(matcher, source);
                BoughWeak *weak = bough_is(match, field->target) ? bough_weak_new(match) : NULL;
                ok = weak || !bough_is(match, field->target) || bough_fail_memory(error);
                bough_weak_release(links.items[i]);
                links.items[i] = weak;
            }
        }
    }
    bough_reach_free(&reach);
    return ok && (!matcher->failed || bough_fail_memory(error));
}

static void *bound_copy(BoughMatcher *matcher, const void *original, BoughError *error) {
    void *copy = bough_clone(original, NULL, error);
    if (!copy || rebind_links(matcher, copy, error)) return copy;
    bough_release(copy);
    return NULL;
}

// A match of another type may lack the field, and is then no match.
static bool fits_target(void *controller, void *unused) {
    (void)unused;
    return bough_controller_target(controller) && bough_validate_one(controller, NULL);
}

// Where a format's rotation is a whole matrix, keys of it also replace any stretch or mirroring,
// which a node has in its `matrix`. A file of animation cannot know which nodes have one.
static bool must_clear_matrix(const BoughMatcher *matcher, const BoughController *bound) {
    const BoughNode *node = bough_cast(BoughNode, bough_controller_target(bound));
    const BoughField *field = node ? bough_controller_field(bound, 0) : NULL;
    if (!field || strcmp(field->name, "rotation") != 0 || !matcher->from ||
        !bough_user_data_find(matcher->from, "rotation_replaces_matrix"))
        return false;
    BoughAffine identity = bough_affine_identity(), matrix = identity;
    bough_get_floats(node, "matrix", (float *)matrix.rows, 12);
    for (size_t i = 0; i < 12; i++)
        if (matrix.rows[i / 4][i % 4] != identity.rows[i / 4][i % 4]) return true;
    return false;
}

static void *matrix_clearer_new(const BoughController *turner, BoughError *error) {
    BoughAffine identity = bough_affine_identity();
    BoughKeyframeOptions options = {.field = "matrix",
                                    .count = 1,
                                    .width = 12,
                                    .times = (float[]){0},
                                    .values = (float *)identity.rows};
    void *keys = bough_keyframe_new(&options, error);
    if (keys) bough_controller_timing(keys)->active = turner->timing.active;
    return keys;
}

static bool clear_matrices(const BoughMatcher *matcher, BoughClip *clip, BoughError *error) {
    bool ok = true;
    for (size_t i = bough_list_size(&clip->tracks); ok && i-- > 0;) {
        const BoughController *track = bough_list_at(clip, "tracks", i);
        if (!must_clear_matrix(matcher, track)) continue;
        void *keys = matrix_clearer_new(track, error);
        ok = keys && bough_clip_add_track(clip, keys, bough_controller_target(track), error);
        bough_release(keys);
    }
    return ok;
}

BoughClip *bough_clip_for_matches(const BoughClip *clip, BoughMatcher *matcher, BoughError *error) {
    BoughClip *copy = bound_copy(matcher, clip, error);
    if (!copy) return NULL;
    size_t tracks = bough_list_size(&copy->tracks);
    double start, end;
    bough_controller_span(clip, &start, &end);
    bough_list_filter(copy, "tracks", fits_target, NULL);
    // It must not get shorter for the tracks that it lost.
    if (bough_list_size(&copy->tracks) < tracks && isfinite(end)) copy->base.timing.end = end;
    if (clear_matrices(matcher, copy, error)) return copy;
    bough_release(copy);
    return NULL;
}

static void warn_of_guesses(const BoughMatcher *matcher) {
    if (!matcher->guesses) return;
    bough_log(BOUGH_LOG_WARNING,
              "the name '%s' repeats, and not in the same places in both trees, so its animation "
              "goes to the first node of that name (%zu in all)",
              matcher->a_guess, matcher->guesses);
}

BoughClip *bough_clip_bind_new(const BoughClip *clip, const BoughNode *from, BoughNode *to,
                               BoughError *error) {
    BoughMatcher matcher = {.from = from, .to = to};
    BoughClip *copy = bough_clip_for_matches(clip, &matcher, error);
    if (copy) warn_of_guesses(&matcher);
    bough_matcher_free(&matcher);
    return copy;
}

typedef BOUGH_VECTOR(BoughController *) Controllers;

static void remove_last(void *object, const char *list) {
    bough_list_remove(object, list, bough_list_count(object, list) - 1, NULL);
}

// Takes over `controller`, which is NULL after a failure. One that does not fit is left out.
static bool add_controller(void *match, BoughController *controller, Controllers *added,
                           BoughError *error) {
    bool ok = controller && (BOUGH_RESERVE(*added, added->count + 1) || bough_fail_memory(error)) &&
              bough_add_controller(match, controller, error);
    if (ok && fits_target(controller, NULL))
        added->items[added->count++] = controller;
    else if (ok)
        remove_last(match, "controllers");
    bough_release(controller);
    return ok;
}

static bool add_controllers(BoughMatcher *matcher, const BoughObject *source, Controllers *added,
                            BoughError *error) {
    const BoughList *list = bough_controllers_of(source);
    void *match = bough_list_size(list) ? bough_match(matcher, source) : NULL;
    for (size_t i = 0; match && i < bough_list_size(list); i++) {
        size_t at = added->count;
        if (!add_controller(match, bound_copy(matcher, bough_list_items(list)[i], error), added,
                            error))
            return false;
        if (at < added->count && must_clear_matrix(matcher, added->items[at]) &&
            !add_controller(match, matrix_clearer_new(added->items[at], error), added, error))
            return false;
    }
    return true;
}

// Those of the nodes and of their geometry and states, which may be shared.
static bool add_all_controllers(BoughMatcher *matcher, Controllers *added, BoughError *error) {
    BoughMap seen = {0};
    bool ok = true;
    for (const BoughNode *node = matcher->from; ok && node;
         node = bough_node_after(node, matcher->from, true)) {
        ok = add_controllers(matcher, &node->base.base, added, error);
        for (size_t i = 0; ok && i <= bough_list_size(&node->states); i++) {
            const void *part = i ? bough_list_items(&node->states)[i - 1] : node->geometry;
            if (!part || bough_map_find(&seen, part)) continue;
            ok = (bough_map_entry(&seen, part) || bough_fail_memory(error)) &&
                 add_controllers(matcher, part, added, error);
        }
    }
    bough_free(seen.entries);
    return ok && (!matcher->failed || bough_fail_memory(error));
}

// The text keys of a timeline say more than its clips do, and a NIF can be written with them again.
static bool add_text_keys(BoughNode *root, const BoughNode *from, BoughError *error) {
    bool ok = true;
    for (const BoughNode *node = from; ok && node; node = bough_node_after(node, from, true))
        for (size_t i = 0; ok && i < bough_list_count(node, "user_data"); i++) {
            const void *entry = bough_list_at(node, "user_data", i);
            if (strcmp(bough_name(entry), "NiTextKeyExtraData") != 0) continue;
            void *copy = bough_clone(entry, NULL, error);
            ok = copy && bough_list_append(root, "user_data", copy, error);
            bough_release(copy);
        }
    return ok;
}

bool bough_scene_add_animation(BoughScene *scene, const BoughScene *other, size_t *bound,
                               BoughError *error) {
    if (scene == other)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a scene cannot be bound to itself");
    BoughMatcher matcher = {.from = other->root, .to = scene->root};
    Controllers added = {0};
    size_t clips_before = bough_list_size(&scene->clips), tracks = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < bough_list_size(&other->clips); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_items(&other->clips)[i]);
        BoughClip *copy = clip ? bough_clip_for_matches(clip, &matcher, error) : NULL;
        if (copy) tracks += bough_list_size(&copy->tracks);
        ok = !clip || (copy && bough_list_append(scene, "clips", copy, error));
        bough_release(copy);
    }
    ok = ok && add_all_controllers(&matcher, &added, error);
    size_t notes_before = added.count ? bough_list_count(scene->root, "user_data") : 0;
    ok = ok && (!added.count || add_text_keys(scene->root, other->root, error));
    while (!ok && added.count && bough_list_count(scene->root, "user_data") > notes_before)
        remove_last(scene->root, "user_data");

    if (ok) warn_of_guesses(&matcher);
    if (ok && bound) *bound = tracks + added.count;
    while (!ok && added.count) remove_last(added.items[--added.count]->owner, "controllers");
    while (!ok && bough_list_size(&scene->clips) > clips_before) remove_last(scene, "clips");
    bough_free(added.items);
    bough_matcher_free(&matcher);
    return ok;
}
