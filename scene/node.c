#include "node_internal.h"

#include "../object/assert_internal.h"
#include "../object/links_internal.h"
#include "../object/user_data.h"
#include "graph/graph_internal.h"
#include "graph/wide_internal.h"
#include "light.h"
#include "nodes/mesh_internal.h"
#include "state.h"

static bool has_matrix(const BoughNode *node) {
    const BoughNodeCold *cold = bough_cold_if_made(node);
    BoughAffine identity = bough_affine_identity();
    return cold && memcmp(&cold->matrix, &identity, sizeof identity) != 0;
}

void bough_node_copy_flags(BoughNode *node) {
    uint32_t flags = BOUGH_NODE_FLAGS(node) & ~(uint32_t)BOUGH_NODE_COPIED_FLAGS;
    const BoughNodeCold *cold = bough_cold_if_made(node);
    if (bough_methods(node)) flags |= BOUGH_NODE_HAS_METHODS;
    if (cold) {
        if (has_matrix(node)) flags |= BOUGH_NODE_HAS_MATRIX;
        if (bough_list_size(&cold->lights)) flags |= BOUGH_NODE_HAS_LIGHTS;
        if (!cold->visible) flags |= BOUGH_NODE_HIDDEN;
        if (!cold->visible && !cold->update_hidden) flags |= BOUGH_NODE_SLEEPY;
        if (!cold->frustum_culled) flags |= BOUGH_NODE_NEVER_CULLED;
        if (!cold->casts_shadows || !cold->receives_shadows || !cold->receives_decals)
            flags |= BOUGH_NODE_OPTS_OUT;
        const BoughMeshCold *mesh = flags & BOUGH_NODE_MESH ? (const BoughMeshCold *)cold : NULL;
        if (mesh && (mesh->skin || mesh->morph_weights)) flags |= BOUGH_NODE_DEFORMED;
    }
    BOUGH_NODE_FLAGS(node) = flags;
}

static void cold_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    BoughNode *node = (BoughNode *)object;
    bough_node_copy_flags(node);
    if (!(object->flags & BOUGH_NODE_SLEEPY) != !(object->flags & BOUGH_NODE_ASLEEP))
        bough_node_mark_path(node, BOUGH_NODE_CHANGED);
    if (object->flags & BOUGH_NODE_NEVER_CULLED && node->parent)
        bough_wide_note_child(node->parent, node);
}

void bough_node_moved(BoughObject *object, const BoughField *field) {
    if (field->flags & BOUGH_FIELD_COLD) bough_node_copy_flags((BoughNode *)object);
    bough_node_mark_moved((BoughNode *)object);
}

void bough_node_bound_changed(BoughObject *object, const BoughField *field) {
    if (field->flags & BOUGH_FIELD_COLD) bough_node_copy_flags((BoughNode *)object);
    bough_node_mark_path((BoughNode *)object, BOUGH_NODE_PENDING);
}

static bool is_being_updated(const BoughNode *node) {
    return node && bough_graph_of(node) && bough_graph_of(node)->busy;
}

static void link_changed(BoughObject *object, const BoughField *field) {
    BoughNode *node = (BoughNode *)object;
    // Children tell of their own coming and going, and user data is nothing to the books.
    if (object->flags & BOUGH_NODE_NEW || field->flags & BOUGH_FIELD_PLACES ||
        field->target == BOUGH_TYPE(BoughUserData))
        return;
    BOUGH_ASSERT(field->target != BOUGH_TYPE(BoughController) || !is_being_updated(node),
                 "no controller is added or removed during an update");
    if (field->flags & BOUGH_FIELD_COLD) bough_node_copy_flags(node);
    bough_graph_withdraw(node);
    bough_node_mark_path(node, BOUGH_NODE_PENDING);
}

static void parent_changed(BoughObject *object, BoughObject *former) {
    BoughNode *node = (BoughNode *)object, *parent = former ? (BoughNode *)former : node->parent;
    BOUGH_ASSERT(!is_being_updated(parent),
                 "no node is attached or detached during an update or a query");
    if (!(object->flags & BOUGH_NODE_NEW)) bough_graph_withdraw_branch(node);
    object->flags |= BOUGH_NODE_MOVED | BOUGH_NODE_PENDING;
    if (!parent) return;
    if (BOUGH_NODE_FLAGS(parent) & BOUGH_NODE_WIDE) bough_wide_note_child(parent, node);
    bough_node_mark_path(parent, BOUGH_NODE_PENDING | BOUGH_NODE_CHANGED);
}

static void renamed(BoughObject *object) {
    BoughGraph *graph = bough_graph_of((BoughNode *)object);
    if (graph && graph->names) bough_graph_rename(graph, (BoughNode *)object);
    for (BoughNameWatcher *each = bough_node_cold((BoughNode *)object)->name_watchers; each;
         each = each->next)
        each->renamed(each, (BoughNode *)object);
}

bool bough_node_watch_name(BoughNode *node, BoughNameWatcher *watcher) {
    BoughNodeCold *cold = bough_cold_to_write(node);
    if (!cold) return false;
    watcher->next = cold->name_watchers;
    cold->name_watchers = watcher;
    return true;
}

void bough_node_unwatch_name(BoughNode *node, const BoughNameWatcher *watcher) {
    BoughNameWatcher **link = &((BoughNodeCold *)bough_cold_to_write(node))->name_watchers;
    while (*link != watcher) link = &(*link)->next;
    *link = watcher->next;
}

bool bough_node_cloned(BoughObject *copy, BoughObject *original) {
    BoughNodeCold *cold = bough_cold_to_write(copy);
    return cold && (cold->original = bough_weak_new(original));
}

static void finalize_node(BoughObject *object) {
    if (!bough_cold_if_made(object)) return;
    bough_weak_release(bough_node_cold((BoughNode *)object)->original);
    bough_weak_release(bough_node_cold((BoughNode *)object)->scene);
    bough_graph_free((BoughNode *)object);
    bough_wide_index_free((BoughNode *)object);
}

static void inherit_methods(void *own, const void *inherited) {
    BoughNodeMethods *methods = own;
    const BoughNodeMethods *parents = inherited;
    BOUGH_INHERIT(methods, parents, shows_child);
    BOUGH_INHERIT(methods, parents, adjust_bound);
    BOUGH_INHERIT(methods, parents, choose_geometry);
}

BOUGH_DEFINE_TYPE(
    BoughNode, BoughControllable, .help = "A transform and its children", .finalize = finalize_node,
    .layout = &(const BoughTypeLayout){.cold_size = sizeof(BoughNodeCold),
                                       .flags = BOUGH_NODE_MOVED | BOUGH_NODE_PENDING |
                                                BOUGH_NODE_NEW | BOUGH_NODE_CHANGED,
                                       .owner_offset = offsetof(BoughNode, parent),
                                       .place_offset = offsetof(BoughNode, place),
                                       .owner_changed = parent_changed,
                                       .link_changed = link_changed,
                                       .renamed = renamed,
                                       .cloned = bough_node_cloned,
                                       .methods_size = sizeof(BoughNodeMethods),
                                       .inherit_methods = inherit_methods},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughNode, translation, .changed = bough_node_moved,
                    .help = "In the parent's space, applied last"),
        BOUGH_FIELD(BoughNode, rotation, .changed = bough_node_moved,
                    .help = "Applied after the scale"),
        BOUGH_FIELD(BoughNode, scale, .initial = {1, 1, 1}, .changed = bough_node_moved,
                    .help = "Along each axis; may be zero or negative"),
        BOUGH_FIELD(BoughNodeCold, matrix, .flags = BOUGH_FIELD_COLD, .changed = bough_node_moved,
                    .help = "A general transform, applied before the scale"),
        BOUGH_FIELD(BoughNodeCold, visible, .initial = {1}, .flags = BOUGH_FIELD_COLD,
                    .changed = cold_changed, .help = "False hides it and all below it"),
        BOUGH_FIELD(BoughNodeCold, frustum_culled, .initial = {1}, .flags = BOUGH_FIELD_COLD,
                    .changed = cold_changed,
                    .help = "False skips the frustum test for it and all below it"),
        BOUGH_LINK_FIELD(BoughNodeCold, lights, WEAK_LIST, BoughLight, .flags = BOUGH_FIELD_COLD,
                         .changed = cold_changed,
                         .help = "Lights that shine on it and all below it"),
        BOUGH_LINK_FIELD(BoughNode, states, LIST, BoughState, .flags = BOUGH_FIELD_OFTEN_EQUAL,
                         .help = "Render states for it and all below it"),
        BOUGH_LINK_FIELD(BoughNode, children, LIST, BoughNode,
                         .flags = BOUGH_FIELD_SOLE | BOUGH_FIELD_PLACES,
                         .help = "The nodes below it"),
        BOUGH_ADDED_FIELD(BoughNodeCold, update_hidden, BOOL, .initial = {1},
                          .flags = BOUGH_FIELD_COLD, .changed = cold_changed,
                          .help = "False leaves all below it out of updates while it is hidden"),
        BOUGH_ADDED_FIELD(
            BoughNodeCold, collision_layers, UINT, .flags = BOUGH_FIELD_COLD | BOUGH_FIELD_FIXED,
            .help =
                "A bit for each layer that queries find it on; 0 takes its parent's, or else 1"),
        BOUGH_ADDED_FIELD(BoughNodeCold, casts_shadows, BOOL, .initial = {1},
                          .flags = BOUGH_FIELD_COLD, .changed = cold_changed,
                          .help = "False lets light through it and all below it"),
        BOUGH_ADDED_FIELD(BoughNodeCold, receives_shadows, BOOL, .initial = {1},
                          .flags = BOUGH_FIELD_COLD, .changed = cold_changed,
                          .help = "False keeps shadows off it and all below it"),
        BOUGH_ADDED_FIELD(BoughNodeCold, receives_decals, BOOL, .initial = {1},
                          .flags = BOUGH_FIELD_COLD, .changed = cold_changed,
                          .help = "False keeps decals off it and all below it")));

enum {
    STATES_FIELD = 7,
    CHILDREN_FIELD
};

static const BoughField *states_field(void) {
    return &BoughNode_type.fields[STATES_FIELD];
}

static const BoughField *children_field(void) {
    return &BoughNode_type.fields[CHILDREN_FIELD];
}

bool bough_node_add_state(BoughNode *node, void *state, BoughError *error) {
    return bough_insert_link(node, states_field(), bough_list_size(&node->states), state, error);
}

// A new node passes every check of a link but that of its type, and the checks are a fifth of the
// work of building a scene. The parent takes the caller's reference.
static bool adopt_new(BoughNode *parent, BoughNode *child, BoughError *error) {
    if (!bough_prepared_type_derives(child->base.base.type, BOUGH_TYPE(BoughNode)))
        return bough_node_attach(parent, child, error); // for its error
    if (!bough_list_put(&parent->children, bough_list_size(&parent->children), child,
                        offsetof(BoughNode, place)))
        return bough_fail_memory(error);
    BOUGH_NODE_FLAGS(parent) &= ~(uint32_t)BOUGH_FLAG_BARE;
    child->parent = parent;
    parent_changed(&child->base.base, NULL);
    return true;
}

void *bough_node_new_child(BoughNode *parent, const BoughType *type, const char *name,
                           BoughError *error) {
    void *child = bough_object_new(type, error);
    if (child && (!name || bough_set_name(child, name) || bough_fail_memory(error)) &&
        adopt_new(parent, child, error))
        return child;
    bough_release(child);
    return NULL;
}

bool bough_node_attach(BoughNode *parent, BoughNode *child, BoughError *error) {
    return bough_insert_link(parent, children_field(), bough_list_size(&parent->children), child,
                             error);
}

void bough_node_detach(BoughNode *node) {
    if (node->parent) bough_remove_link_at(node->parent, children_field(), node->place);
}

static bool local_under(const BoughNode *parent, const BoughNode *node, BoughAffine *local,
                        BoughError *error) {
    BoughAffine above = bough_node_compute_world(parent), world = bough_node_compute_world(node);
    if (!bough_affine_invert(&above, &above)) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "it flattens space, so no child of it can keep a world transform");
        return bough_error_in_object(error, parent);
    }
    *local = bough_affine_mul(&above, &world);
    return true;
}

bool bough_node_reparent(BoughNode *node, BoughNode *parent, BoughKeep keep, BoughError *error) {
    // All that can fail comes before the first change.
    BoughAffine local;
    if (!bough_check_no_cycle(&parent->base.base, &node->base.base, error)) return false;
    if (keep == BOUGH_KEEP_WORLD && !local_under(parent, node, &local, error)) return false;
    if (!bough_list_reserve(&parent->children, bough_list_size(&parent->children) + 1) ||
        (keep == BOUGH_KEEP_WORLD && !bough_node_set_local(node, &local)))
        return bough_fail_memory(error);

    bough_retain(node);
    bough_node_detach(node);
    bough_append_link_quietly(parent, children_field(), node, NULL);
    parent_changed(&node->base.base, NULL);
    bough_release(node);
    return true;
}

BoughNode *bough_node_parent(const BoughNode *node) {
    return node->parent;
}

size_t bough_node_child_count(const BoughNode *node) {
    return bough_list_size(&node->children);
}

BoughNode *bough_node_child(const BoughNode *node, size_t index) {
    return bough_list_item(&node->children, index);
}

static size_t depth_of(const BoughNode *node) {
    size_t depth = 0;
    while ((node = node->parent)) depth++;
    return depth;
}

bool bough_node_precedes(const BoughNode *a, const BoughNode *b) {
    size_t a_depth = depth_of(a), b_depth = depth_of(b);
    for (size_t i = a_depth; i > b_depth; i--) a = a->parent;
    for (size_t i = b_depth; i > a_depth; i--) b = b->parent;
    if (a == b) return a_depth < b_depth;
    for (; a->parent != b->parent; a = a->parent) b = b->parent;
    return a->place < b->place;
}

BoughVec3 bough_node_translation(const BoughNode *node) {
    return node->translation;
}

BoughQuat bough_node_rotation(const BoughNode *node) {
    return node->rotation;
}

BoughVec3 bough_node_scale(const BoughNode *node) {
    return node->scale;
}

void bough_node_set_translation(BoughNode *node, BoughVec3 translation) {
    node->translation = translation;
    bough_node_mark_moved(node);
}

void bough_node_set_rotation(BoughNode *node, BoughQuat rotation) {
    node->rotation = rotation;
    bough_node_mark_moved(node);
}

void bough_node_set_scale(BoughNode *node, BoughVec3 scale) {
    node->scale = scale;
    bough_node_mark_moved(node);
}

BoughAffine bough_node_local(const BoughNode *node) {
    BoughAffine local;
    rows_store(&local, bough_node_local_rows(node, has_matrix(node)));
    return local;
}

bool bough_node_set_local(BoughNode *node, const BoughAffine *local) {
    BoughVec3 translation, scale;
    BoughQuat rotation;
    BoughAffine matrix = bough_affine_identity();
    if (!bough_affine_decompose(local, &translation, &rotation, &scale)) {
        if (!bough_cold_to_write(node)) return false;
        matrix = *local;
        for (size_t i = 0; i < 3; i++) matrix.rows[i][3] = 0;
        rotation = bough_quat_identity();
        scale = (BoughVec3){1, 1, 1};
    }
    BoughNodeCold *cold = bough_cold_if_made(node);
    if (cold) cold->matrix = matrix;
    node->translation = translation;
    node->rotation = rotation;
    node->scale = scale;
    bough_node_copy_flags(node);
    bough_node_mark_moved(node);
    return true;
}

BoughAffine bough_node_world(const BoughNode *node) {
    return node->world;
}

BoughAffine bough_node_compute_world(const BoughNode *node) {
    Rows rows = bough_node_local_rows(node, has_matrix(node));
    while ((node = node->parent))
        rows = rows_mul(bough_node_local_rows(node, has_matrix(node)), rows);
    BoughAffine world;
    rows_store(&world, rows);
    return world;
}

BoughBound bough_node_bound(const BoughNode *node) {
    return node->bound;
}

bool bough_node_visible(const BoughNode *node) {
    return bough_node_cold(node)->visible;
}

bool bough_node_set_visible(BoughNode *node, bool visible) {
    if (visible == bough_node_visible(node)) return true;
    BoughNodeCold *cold = bough_cold_to_write(node);
    if (!cold) return false;
    cold->visible = visible;
    cold_changed(&node->base.base, NULL);
    return true;
}

bool bough_node_shows_child(const BoughNode *node, size_t index, const BoughViewpoint *view) {
    const BoughNodeMethods *methods = bough_methods(node);
    return !methods || !methods->shows_child || methods->shows_child(node, index, view);
}
