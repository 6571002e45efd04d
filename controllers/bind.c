// Carrying animation from one tree to another by node name.
#include "clip.h"

#include "../object/access.h"
#include "../object/clone.h"
#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/links_internal.h"
#include "../scene/node_internal.h"
#include "../scene/walk.h"
#include "common_internal.h"
#include "modifier_internal.h"

#include <stdlib.h>

typedef struct Named {
    BoughNode *node;
    size_t order;
} Named;

typedef BOUGH_VECTOR(BoughObject *) Objects;

typedef struct Binder {
    BOUGH_VECTOR(Named) named; // the nodes to bind to, by name and then depth first
    BoughMap matches;          // from a node or state of the source to its match
    Objects matched;           // those sources, depth first
    size_t bound;
} Binder;

static int compare_named(const void *left, const void *right) {
    const Named *a = left, *b = right;
    int order = strcmp(bough_name(a->node), bough_name(b->node));
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static BoughNode *find_named(const Binder *binder, const char *name) {
    size_t low = 0, high = binder->named.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(bough_name(binder->named.items[middle].node), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    BoughNode *node = low < binder->named.count ? binder->named.items[low].node : NULL;
    return node && strcmp(bough_name(node), name) == 0 ? node : NULL;
}

static void *match_of(const Binder *binder, const void *source) {
    const BoughMapEntry *entry = source ? bough_map_find(&binder->matches, source) : NULL;
    return entry ? entry->pointer : NULL;
}

static bool note_match(Binder *binder, void *source, void *match) {
    if (!match || match_of(binder, source)) return true;
    BoughMapEntry *entry = bough_map_entry(&binder->matches, source);
    if (entry) entry->pointer = match;
    return entry && BOUGH_PUSH(binder->matched, source);
}

// A state stands for any other of its type, or of its type and stage.
static bool is_like(const BoughObject *state, const BoughObject *other) {
    if (strcmp(state->type->name, other->type->name) != 0) return false;
    const char *stage = bough_get_text(state, "stage");
    return !stage || !strcmp(stage, bough_get_text(other, "stage"));
}

static void *first_like(const Objects *states, const BoughObject *state) {
    for (size_t i = 0; i < states->count; i++)
        if (is_like(state, states->items[i])) return states->items[i];
    return NULL;
}

static bool match_states(Binder *binder, const BoughNode *source, const BoughNode *match) {
    if (!bough_list_size(&source->states)) return true;
    Objects in_force = {0}; // the last of each sort, so few however long the list
    bool ok = true;
    for (size_t i = bough_list_size(&match->states); ok && i--;) {
        BoughObject *state = bough_list_items(&match->states)[i];
        ok = first_like(&in_force, state) || BOUGH_PUSH(in_force, state);
    }
    for (size_t i = 0; ok && i < bough_list_size(&source->states); i++) {
        BoughObject *state = bough_list_items(&source->states)[i];
        ok = note_match(binder, state, first_like(&in_force, state));
    }
    bough_free(in_force.items);
    return ok;
}

// Nameless children, such as the parts of one glTF mesh, match by their place.
static bool match_parts(Binder *binder, const BoughNode *source, const BoughNode *match) {
    bool ok = !source->geometry || note_match(binder, source->geometry, match->geometry);
    ok = ok && match_states(binder, source, match);
    for (size_t i = 0; ok && i < bough_node_child_count(source); i++) {
        BoughNode *child = bough_node_child(source, i), *other = bough_node_child(match, i);
        if (other && !*bough_name(child) && !*bough_name(other))
            ok = note_match(binder, child, other);
    }
    return ok;
}

static bool start_binder(Binder *binder, const BoughNode *from, BoughNode *to) {
    bool ok = true;
    BoughWalk walk = {.top = to};
    for (BoughNode *node; (node = bough_walk_next(&walk));)
        ok = ok &&
             (!*bough_name(node) || BOUGH_PUSH(binder->named, (Named){node, binder->named.count}));
    if (binder->named.count)
        qsort(binder->named.items, binder->named.count, sizeof(Named), compare_named);
    walk = (BoughWalk){.top = from};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        BoughNode *match =
            *bough_name(node) ? find_named(binder, bough_name(node)) : match_of(binder, node);
        ok =
            ok && (!match || (note_match(binder, node, match) && match_parts(binder, node, match)));
    }
    return ok;
}

static void end_binder(Binder *binder) {
    bough_free(binder->named.items);
    bough_free(binder->matches.entries);
    bough_free(binder->matched.items);
}

// Points every weak link in a copy at its match; those that have none become null. What a modifier
// did to the source is not for it to take back from the match.
static bool rebind_links(const Binder *binder, BoughObject *copy, BoughError *error) {
    BoughReach reach = {0};
    bool ok = bough_reach(&reach, copy, NULL, NULL) || bough_fail_memory(error);
    for (size_t at = 0; ok && at < reach.objects.count; at++) {
        BoughObject *object = reach.objects.items[at];
        if (bough_is(object, BOUGH_TYPE(BoughModifier)))
            bough_undo_rows((BoughModifier *)object, 0);
        BoughFieldSet owning = object->type->runtime->owning;
        for (size_t f = 0; ok && f < owning.count; f++) {
            const BoughField *field = owning.items[f];
            if (!bough_kind_is_weak(field->kind)) continue;
            BoughLinks links = bough_links(object, field);
            for (size_t i = 0; ok && i < links.count; i++) {
                BoughObject *source = bough_links_at(links, i), *match = match_of(binder, source);
                if (!source || bough_map_find(&reach.positions, source)) continue;
                BoughWeak *weak = bough_is(match, field->target) ? bough_weak_new(match) : NULL;
                ok = weak || !bough_is(match, field->target) || bough_fail_memory(error);
                bough_weak_release(links.items[i]);
                links.items[i] = weak;
            }
        }
    }
    bough_reach_free(&reach);
    return ok;
}

static void *bound_copy(const Binder *binder, const void *original, BoughError *error) {
    void *copy = bough_clone(original, NULL, error);
    if (!copy || rebind_links(binder, copy, error)) return copy;
    bough_release(copy);
    return NULL;
}

// A match of another type may lack the field, and is then no match.
static bool fits_target(void *controller, void *unused) {
    (void)unused;
    return bough_controller_target(controller) && bough_validate_one(controller, NULL);
}

static BoughClip *bind_clip(Binder *binder, const BoughClip *clip, BoughError *error) {
    BoughClip *copy = bound_copy(binder, clip, error);
    if (!copy) return NULL;
    size_t tracks = bough_list_size(&copy->tracks);
    double start, end;
    bough_controller_span(clip, &start, &end);
    bough_list_filter(copy, "tracks", fits_target, NULL);
    // It must not get shorter for the tracks that it lost.
    if (bough_list_size(&copy->tracks) < tracks && isfinite(end)) copy->base.timing.end = end;
    binder->bound += bough_list_size(&copy->tracks);
    return copy;
}

BoughClip *bough_clip_bind_new(const BoughClip *clip, const BoughNode *from, BoughNode *to,
                               BoughError *error) {
    Binder binder = {0};
    bool ok = start_binder(&binder, from, to) || bough_fail_memory(error);
    BoughClip *copy = ok ? bind_clip(&binder, clip, error) : NULL;
    end_binder(&binder);
    return copy;
}

typedef BOUGH_VECTOR(BoughController *) Controllers;

static void remove_last(void *object, const char *list) {
    bough_list_remove(object, list, bough_list_count(object, list) - 1, NULL);
}

static bool add_controllers(Binder *binder, const BoughObject *source, Controllers *added,
                            BoughError *error) {
    const BoughList *list = bough_controllers_of(source);
    void *match = match_of(binder, source);
    for (size_t i = 0; i < bough_list_size(list); i++) {
        BoughController *copy = bound_copy(binder, bough_list_items(list)[i], error);
        bool ok = copy && (BOUGH_RESERVE(*added, added->count + 1) || bough_fail_memory(error)) &&
                  bough_add_controller(match, copy, error);
        if (ok && fits_target(copy, NULL))
            added->items[added->count++] = copy;
        else if (ok)
            remove_last(match, "controllers");
        bough_release(copy);
        if (!ok) return false;
    }
    return true;
}

bool bough_scene_add_animation(BoughScene *scene, const BoughScene *other, size_t *bound,
                               BoughError *error) {
    if (scene == other)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a scene cannot be bound to itself");
    Binder binder = {0};
    Controllers added = {0};
    size_t clips_before = bough_list_size(&scene->clips);
    bool ok = start_binder(&binder, other->root, scene->root) || bough_fail_memory(error);
    for (size_t i = 0; ok && i < bough_list_size(&other->clips); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_items(&other->clips)[i]);
        BoughClip *copy = clip ? bind_clip(&binder, clip, error) : NULL;
        ok = !clip || (copy && bough_list_append(scene, "clips", copy, error));
        bough_release(copy);
    }
    for (size_t i = 0; ok && i < binder.matched.count; i++)
        ok = add_controllers(&binder, binder.matched.items[i], &added, error);

    if (ok && bound) *bound = binder.bound + added.count;
    while (!ok && added.count) remove_last(added.items[--added.count]->owner, "controllers");
    while (!ok && bough_list_size(&scene->clips) > clips_before) remove_last(scene, "clips");
    bough_free(added.items);
    end_binder(&binder);
    return ok;
}
