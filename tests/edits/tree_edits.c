// Edits of the tree: transforms, children, names, visibility, lights, clones and partial updates.
#include "trial.h"

#include <string.h>

enum {
    MOST_SPARES = 4,
    MOST_CLONED = 30
};

static const char *any_name(Trial *trial) {
    static const char *const names[] = {
        "",     "a",    "arm",  "hand",
        "head", "door", "lamp", "a name that is too long for any short form of one"};
    return names[below(trial, BOUGH_COUNT_OF(names))];
}

static size_t count_nodes(const BoughNode *top) {
    size_t count = 0;
    for (BoughWalk walk = {.top = top}; bough_walk_next(&walk);) count++;
    return count;
}

static void move(Trial *trial) {
    BoughNode *node = any_node(trial);
    BoughVec3 place = random_vec3(&trial->seed, 3);
    BoughAffine sheared =
        bough_affine_compose(place, random_turn(&trial->seed), bough_vec3(1, 1, 1));
    sheared.rows[0][1] += 0.25F;
    switch (below(trial, 6)) {
    case 0: bough_node_set_rotation(node, random_turn(&trial->seed)); break;
    case 1: bough_node_set_scale(node, bough_vec3(between(trial, 0.7F, 1.3F), 1, -1)); break;
    case 2: must(bough_set_floats(node, "translation", &place.x, 3, &error)); break;
    case 3: cr_assert(bough_node_set_local(node, &sheared)); break;
    default: bough_node_set_translation(node, place);
    }
}

static BoughNode *new_node(Trial *trial) {
    const BoughType *const types[] = {
        BOUGH_TYPE(BoughNode),   BOUGH_TYPE(BoughNode),       BOUGH_TYPE(BoughMesh),
        BOUGH_TYPE(BoughMesh),   BOUGH_TYPE(BoughMesh),       BOUGH_TYPE(BoughMesh),
        BOUGH_TYPE(BoughMesh),   BOUGH_TYPE(BoughLight),      BOUGH_TYPE(BoughLight),
        BOUGH_TYPE(BoughCamera), BOUGH_TYPE(BoughSwitchNode), BOUGH_TYPE(BoughBillboardNode),
        BOUGH_TYPE(BoughLodNode)};
    BoughNode *node = bough_object_new(types[below(trial, BOUGH_COUNT_OF(types))], NULL);
    bough_node_set_translation(node, random_vec3(&trial->seed, 3));
    cr_assert(bough_set_name(node, any_name(trial)));
    if (bough_is(node, BOUGH_TYPE(BoughMesh)))
        must(bough_mesh_set_geometry((BoughMesh *)node, some_geometry(trial), &error));
    if (bough_is(node, BOUGH_TYPE(BoughLodNode)))
        must(bough_set_array(node, "ranges", (float[]){0, 20, 20, 1000}, 2, 2, &error));
    if (one_in(trial, 3)) must(bough_node_add_state(node, some_state(trial), &error));
    return node;
}

// Refused if the place is below the node.
static bool attach_anywhere(Trial *trial, BoughNode *node) {
    BoughNode *parent = any_node(trial);
    return one_in(trial, 2) ? bough_node_attach(parent, node, NULL)
                            : insert_anywhere(trial, parent, "children", node);
}

static void add_child(Trial *trial) {
    BoughNode *node = new_node(trial);
    if (one_in(trial, 4)) add_controller_to(trial, node);
    require(trial, attach_anywhere(trial, node), "a new node was refused");
    bough_release(node);
}

static void widen(Trial *trial) {
    BoughNode *parent = any_node(trial);
    if (!trial->wide || count_nodes(top_of(parent)) > 250) return;
    BoughGeometry *geometry = some_geometry(trial);
    for (size_t count = 200 + below(trial, 200); count--;) {
        BoughNode *leaf =
            bough_node_new_mesh(parent, one_in(trial, 9) ? any_name(trial) : NULL, geometry, NULL);
        bough_node_set_translation(leaf, random_vec3(&trial->seed, 20));
    }
}

// Several edits of one list of children, which must end in the order that a plain array does.
static void shuffle_children(Trial *trial) {
    BoughNode *parent = any_node(trial), *expected[1024];
    if (bough_node_parent(parent)) parent = bough_node_parent(parent);
    size_t count = bough_node_child_count(parent);
    if (!count || count > BOUGH_COUNT_OF(expected)) return;
    for (size_t i = 0; i < count; i++) expected[i] = bough_node_child(parent, i);
    for (size_t edits = 1 + below(trial, 1 + count / 4); edits--;) {
        size_t from = below(trial, count), to = below(trial, count);
        BoughNode *child = bough_retain(expected[from]);
        if (one_in(trial, 2))
            bough_node_detach(child);
        else
            must(bough_list_remove(parent, "children", from, &error));
        memmove((void *)(expected + from), (void *)(expected + from + 1),
                (--count - from) * sizeof *expected);
        if (count < 20 || one_in(trial, 2)) {
            must(bough_list_insert(parent, "children", to, child, &error));
            memmove((void *)(expected + to + 1), (void *)(expected + to),
                    (count++ - to) * sizeof *expected);
            expected[to] = child;
        }
        bough_release(child);
    }
    require(trial, bough_node_child_count(parent) == count, "the count of children is wrong");
    for (size_t i = 0; i < count; i++)
        require(trial,
                bough_node_child(parent, i) == expected[i] &&
                    bough_list_at(parent, "children", i) == expected[i] &&
                    bough_node_parent(expected[i]) == parent,
                "child %zu of %zu is out of place", i, count);
}

static void destroy(Trial *trial) {
    BoughNode *node = any_node(trial);
    if (one_in(trial, 2))
        bough_node_detach(node);
    else
        remove_any(trial, node, "children");
}

static void detach_and_keep(Trial *trial) {
    BoughNode *node = any_node(trial);
    if (!bough_node_parent(node)) return;
    bough_retain(node);
    bough_node_detach(node);
    hold(trial, "spares", node, MOST_SPARES);
    bough_release(node);
}

static void attach_spare(Trial *trial) {
    BoughNode *node = bough_retain(bough_list_at(trial->holdings, "spares", 0));
    if (!node) return;
    must(bough_list_remove(trial->holdings, "spares", 0, &error));
    require(trial, attach_anywhere(trial, node), "a detached node was refused");
    bough_release(node);
}

static void reparent(Trial *trial) {
    BoughNode *node = any_node(trial), *parent = any_node(trial), *above = parent;
    if (!bough_node_parent(node)) return;
    while (above && above != node) above = bough_node_parent(above);
    BoughKeep keep = one_in(trial, 3) ? BOUGH_KEEP_WORLD : BOUGH_KEEP_LOCAL;
    bool moved = bough_node_reparent(node, parent, keep, NULL);
    require(trial, above ? !moved : moved || keep == BOUGH_KEEP_WORLD, "a cycle was misjudged");
}

static void clone_subtree(Trial *trial) {
    BoughNode *node = any_node(trial);
    if (count_nodes(node) > MOST_CLONED) return;
    BoughNode *copy =
        bough_clone(node, &(BoughCloneOptions){.share_resources = !one_in(trial, 3)}, NULL);
    require(trial, copy && attach_anywhere(trial, copy), "a clone was refused");
    bough_release(copy);
}

static void rename_node(Trial *trial) {
    BoughNode *node = any_node(trial);
    const char *name = any_name(trial);
    cr_assert(one_in(trial, 2) ? bough_set_name(node, name)
                               : bough_set_text(node, "name", name, NULL));
}

static void find_by_name(Trial *trial) {
    BoughNode *top = any_node(trial), *first;
    if (one_in(trial, 2)) top = top_of(top);
    for (int i = 0; i < 4; i++) {
        const char *name = any_name(trial);
        BoughWalk walk = {.top = top};
        while ((first = bough_walk_next(&walk)) && strcmp(bough_name(first), name) != 0) {
        }
        bough_walk_end(&walk);
        require(trial, bough_node_find(top, name) == first, "'%s' is not the walk's first", name);
    }
}

static void show_or_hide(Trial *trial) {
    BoughNode *node = any_node(trial);
    if (bough_is(node, BOUGH_TYPE(BoughSwitchNode)))
        ((BoughSwitchNode *)node)->index = (int32_t)below(trial, 4) - 1;
    else if (one_in(trial, 4))
        must(bough_set_number(node, "frustum_culled", one_in(trial, 2), &error));
    else if (one_in(trial, 3))
        must(bough_set_number(node, "update_hidden", one_in(trial, 3), &error));
    else
        cr_assert(bough_node_set_visible(node, !bough_node_parent(node) || !one_in(trial, 3)));
}

static void edit_light(Trial *trial) {
    BoughLight *light = any_object(trial, BOUGH_TYPE(BoughLight));
    if (!light) return;
    BoughNode *node = any_node_under(trial, top_of(&light->base));
    switch (below(trial, 6)) {
    case 0: light->kind = (BoughLightKind)below(trial, 4); break;
    case 1: light->scope = (BoughLightScope)below(trial, 2); break;
    case 2: light->attenuation = bough_vec3(1, 0, between(trial, 0, 1)); break;
    case 3: remove_any(trial, node, "lights"); break;
    default: insert_anywhere(trial, node, "lights", light);
    }
}

static void update_part(Trial *trial) {
    BoughNode *top = any_node(trial);
    double time = trial->time + between(trial, -1, 1);
    size_t count;
    switch (below(trial, 6)) {
    case 0: cr_assert(bough_update_controllers(top, time)); break;
    case 1: cr_assert(bough_update_transforms(top)); break;
    case 2: cr_assert(bough_update_bounds(top)); break;
    case 3: bough_scheduled_controllers(top, &count); break;
    default: cr_assert(bough_update(top, time));
    }
}

const Edit tree_edits[] = {
    EDIT(move, 8),
    EDIT(add_child, 16),
    EDIT(widen, 1),
    EDIT(shuffle_children, 3),
    EDIT(destroy, 3),
    EDIT(detach_and_keep, 3),
    EDIT(attach_spare, 3),
    EDIT(reparent, 4),
    EDIT(clone_subtree, 2),
    EDIT(rename_node, 3),
    EDIT(find_by_name, 4),
    EDIT(show_or_hide, 3),
    EDIT(edit_light, 4),
    EDIT(update_part, 4),
    {0},
};
