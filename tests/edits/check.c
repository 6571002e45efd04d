// Comparing the edited graphs with a copy that has been saved and loaded.
#include "trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct Pair {
    const void *live, *copy;
} Pair;

typedef struct Check {
    Trial *trial;
    Holdings *copy;
    Pair *pairs; // in order of `live`
    size_t pair_count;
} Check;

#define SAME_BITS(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static bool may_sleep(const BoughNode *node) {
    while ((node = bough_node_parent(node)))
        if (!bough_get_number(node, "update_hidden")) return true;
    return false;
}

// A bone or a light in another tree, or in a branch that updates leave out, is where its last
// update left it, which no file keeps.
static void cut_links_out(BoughNode *root, void *object, const char *list) {
    for (size_t i = 0; i < bough_list_count(object, list); i++) {
        BoughNode *node = bough_list_at(object, list, i);
        if (!node || (top_of(node) == root && !may_sleep(node))) continue;
        if (bough_type_field(bough_type_of(object), list, NULL)->kind == BOUGH_KIND_WEAK)
            must(bough_set_link(object, list, NULL, &error));
        else
            must(bough_list_remove(object, list, i, &error) &&
                 bough_list_insert(object, list, i, NULL, &error));
    }
}

static void keep_graph_apart(BoughNode *root) {
    BoughWalk walk = {.top = root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        cut_links_out(root, node, "lights");
        BoughSkin *skin =
            bough_is(node, BOUGH_TYPE(BoughMesh)) ? bough_get_link(node, "skin") : NULL;
        if (!skin) continue;
        cut_links_out(root, skin, "bones");
        cut_links_out(root, skin, "root");
        cut_links_out(root, skin, "shape");
    }
}

static void ignore_warning(void *context, const char *message) {
    (void)context, (void)message;
}

static int compare_pairs(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Pair *)left)->live, b = (uintptr_t)((const Pair *)right)->live;
    return (a > b) - (a < b);
}

static Check start_check(Trial *trial) {
    BoughError error = {0};
    size_t size, count;
    void *bytes = bough_save_memory(trial->holdings, &size,
                                    &(BoughSaveOptions){.warn = ignore_warning}, &error);
    Check check = {trial, .copy = bytes ? bough_load_memory(bytes, size, NULL, &error) : NULL};
    bough_free(bytes);
    require(trial, check.copy, "%s", error.message);
    BoughObject **live = bough_list_owned(trial->holdings, &check.pair_count, NULL);
    BoughObject **copies = bough_list_owned(check.copy, &count, NULL);
    require(trial, count == check.pair_count, "the copy has %zu objects of %zu", count,
            check.pair_count);
    check.pairs = bough_allocate(count, sizeof *check.pairs);
    for (size_t i = 0; i < count; i++) check.pairs[i] = (Pair){live[i], copies[i]};
    qsort(check.pairs, count, sizeof *check.pairs, compare_pairs);
    bough_free((void *)live);
    bough_free((void *)copies);
    return check;
}

static bool are_paired(const Check *check, const void *live, const void *copy) {
    const Pair *pair = bsearch(&(Pair){.live = live}, check->pairs, check->pair_count, sizeof *pair,
                               compare_pairs);
    return pair ? pair->copy == copy : !live && !copy;
}

static void check_palette(Trial *trial, BoughMesh *live, BoughMesh *copy) {
    BoughSkin *skin = bough_mesh_active_skin(live), *other = bough_mesh_active_skin(copy);
    require(trial, !skin == !other, "only one has an active skin");
    if (!skin) return;
    size_t count, wanted;
    const BoughAffine *got = bough_skin_palette(skin, &count),
                      *want = bough_skin_palette(other, &wanted);
    require(trial, count == wanted && memcmp(got, want, count * sizeof *got) == 0,
            "a palette differs");
    trial->bones += count;
}

static void check_nodes(const Check *check, BoughNode *root, BoughNode *other_root,
                        const char *when) {
    BoughWalk walk = {.top = root}, other_walk = {.top = other_root};
    size_t index = 0;
    for (BoughNode *node; (node = bough_walk_next(&walk)); index++) {
        BoughNode *other = bough_walk_next(&other_walk);
        const char *type = bough_type_name(bough_type_of(node));
        require(check->trial, are_paired(check, node, other), "node %zu is another", index);
        BoughAffine world = bough_node_world(node), other_world = bough_node_world(other);
        require(check->trial, SAME_BITS(world, other_world),
                "the world of node %zu, a %s, differs %s", index, type, when);
        BoughBound bound = bough_node_bound(node), other_bound = bough_node_bound(other);
        require(check->trial, SAME_BITS(bound, other_bound),
                "the bound of node %zu, a %s, has radius %.9g and not %.9g %s", index, type,
                bound.radius, other_bound.radius, when);
        if (bough_is(node, BOUGH_TYPE(BoughMesh)))
            check_palette(check->trial, (BoughMesh *)node, (BoughMesh *)other);
        if (bough_node_visible(node) || bough_get_number(node, "update_hidden")) continue;
        bough_walk_skip(&walk);
        bough_walk_skip(&other_walk);
    }
    bough_walk_end(&other_walk);
}

static void check_order(const Check *check, const char *what, const void *live, size_t count,
                        const void *copy, size_t wanted) {
    require(check->trial, count == wanted, "there are %zu %s, not %zu", count, what, wanted);
    for (size_t i = 0; i < count; i++)
        require(check->trial, are_paired(check, ((void *const *)live)[i], ((void *const *)copy)[i]),
                "the %s differ at %zu", what, i);
}

static void check_schedule(const Check *check, BoughNode *root, BoughNode *other) {
    size_t count, wanted;
    const void *got = bough_scheduled_controllers(root, &count),
               *want = bough_scheduled_controllers(other, &wanted);
    check_order(check, "scheduled controllers", got, count, want, wanted);
    check->trial->controllers += count;
    got = bough_listed_nodes(root, &count);
    want = bough_listed_nodes(other, &wanted);
    check_order(check, "listed nodes", got, count, want, wanted);
}

static void check_draw(const Check *check, const BoughDraw *draw, const BoughDraw *other,
                       size_t index) {
    require(check->trial,
            are_paired(check, draw->mesh, other->mesh) &&
                are_paired(check, draw->geometry, other->geometry) &&
                SAME_BITS(*draw->world, *other->world),
            "draw %zu differs", index);
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        void *state = bough_draw_state(draw, kind);
        require(check->trial,
                are_paired(check, state, bough_draw_state(other, kind)) &&
                    state == bough_node_effective_state(&draw->mesh->base, kind, NULL),
                "draw %zu has the wrong state of kind %d", index, kind);
    }
    size_t count, wanted;
    const void *got = bough_draw_lights(draw, &count), *want = bough_draw_lights(other, &wanted);
    check_order(check, "lights of a draw", got, count, want, wanted);
    check->trial->lit_draws += count > 0;
}

static void check_cull(const Check *check, BoughDrawList *list, BoughNode *root, BoughNode *other) {
    Trial *trial = check->trial;
    BoughView view = {.eye = random_vec3(&trial->seed, 20),
                      .viewport = {.width = 64, .height = 48}};
    BoughDrawList *fresh = bough_draw_list_new();
    must(bough_cull(list, root, &view, &error) && bough_cull(fresh, other, &view, &error));
    size_t count, wanted;
    const BoughDraw *got = bough_draw_list_draws(list, &count),
                    *want = bough_draw_list_draws(fresh, &wanted);
    require(trial, count == wanted, "there are %zu draws, not %zu", count, wanted);
    for (size_t i = 0; i < count; i++) check_draw(check, &got[i], &want[i], i);
    trial->draws += count;
    bough_draw_list_free(fresh);
}

static void check_picks(const Check *check, BoughNode *root, BoughNode *other) {
    Trial *trial = check->trial;
    for (int i = 0; i < 4; i++) {
        BoughVec3 from = random_vec3(&trial->seed, 20),
                  to = bough_node_bound(any_node_under(trial, root)).center;
        BoughRay ray = {.origin = from, .direction = bough_vec3_sub(to, from)};
        BoughPickOptions options = {.hidden_too = i % 2};
        BoughHit got = bough_pick(root, ray, &options, NULL),
                 want = bough_pick(other, ray, &options, NULL);
        require(trial,
                are_paired(check, got.mesh, want.mesh) && got.triangle == want.triangle &&
                    SAME_BITS(got.distance, want.distance),
                "a pick hits at %.9g, not %.9g", got.distance, want.distance);
        trial->hits += got.mesh != NULL;
    }
}

static bool report_difference(void *trial, const BoughDifference *difference) {
    fail_trial(trial, "%s of %s is %s, not %s", difference->field, difference->path,
               difference->first, difference->second);
}

void check_against_copy(Trial *trial) {
    for (size_t graph = 0; graph < GRAPHS; graph++)
        keep_graph_apart(root_of(trial->holdings, graph));
    Check check = start_check(trial);
    // Sometimes one graph is left out, so that edits pile up in it while the other is updated.
    size_t first = below(trial, GRAPHS), count = one_in(trial, 4) ? 1 : GRAPHS;
    BoughNode *root = NULL, *other = NULL;
    for (size_t i = 0; i < count; i++) {
        size_t graph = (first + i) % GRAPHS;
        root = root_of(trial->holdings, graph);
        other = root_of(check.copy, graph);
        cr_assert(bough_update(root, trial->time) && bough_update(other, trial->time));
        check_nodes(&check, root, other, "from the copy's");
        check_schedule(&check, root, other);
        check_cull(&check, trial->lists[graph], root, other);
        check_picks(&check, root, other);
    }
    BoughCompareOptions options = {.report = report_difference, .context = trial};
    cr_assert_eq(bough_compare(trial->holdings, check.copy, &options, NULL), 0);
    if (!trial->look_at_tracks && one_in(trial, 2)) {
        cr_assert(bough_update(root, trial->time));
        check_nodes(&check, root, other, "in a second update");
    }
    bough_free(check.pairs);
    bough_release(check.copy);
}
