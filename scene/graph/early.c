#include "../geometry/joint_bounds_internal.h"
#include "../geometry/skin_internal.h"
#include "../nodes/mesh_internal.h"
#include "graph_internal.h"
#include "propagate_internal.h"

enum {
    MOST_DEPTH = 64 // what is deeper is left to the plain steps, since climbing to it would be slow
};

// A skin may be shared by many meshes, and is posed once for all of them.
static void unpose_skins(void *const *meshes, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        BoughSkin *skin = bough_mesh_cold(meshes[i])->skin;
        if (skin) skin->posed = false;
    }
}

static bool pose_skins(void *const *meshes, size_t first, size_t end, BoughBoundQueue *queue) {
    bool ok = true;
    for (size_t i = first; i < end; i++) {
        BoughMesh *mesh = meshes[i];
        BoughSkin *skin = mesh->base.geometry ? bough_mesh_cold(mesh)->skin : NULL;
        if (skin)
            ok &= (skin->posed || bough_skin_pose(skin)) && bough_mesh_follow_skin(mesh, queue);
    }
    return ok;
}

// The highest that has moved of a node and its ancestors, or else the node. NULL for the root.
static BoughNode *branch_to_finish(BoughNode *node) {
    BoughNode *top = node;
    for (size_t depth = 0; node; node = node->parent) {
        if (++depth > MOST_DEPTH) return NULL;
        if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED) top = node;
    }
    return top && top->parent ? top : NULL;
}

typedef enum Side {
    BEFORE,
    WITHIN,
    AFTER
} Side;

// Depth first. One that is too deep to tell counts as before.
static Side side_of(const BoughNode *node, const BoughNode *top) {
    const BoughNode *above = node;
    for (size_t depth = 0; above; above = above->parent) {
        if (above == top) return WITHIN;
        if (++depth > MOST_DEPTH) return BEFORE;
    }
    return bough_node_precedes(node, top) ? BEFORE : AFTER;
}

// Moves `*next` past the branch's items, and returns where they start.
static size_t pass_items(const BoughItemList *list, size_t *next, const BoughNode *top) {
    const BoughItem *items = list->items.items;
    while (*next < list->items.count && side_of(items[*next].node, top) == BEFORE) ++*next;
    size_t first = *next;
    while (*next < list->items.count && side_of(items[*next].node, top) == WITHIN) ++*next;
    return first;
}

// `known` is within it. Bones mostly come just after a parent or a sibling.
static inline bool is_within(const BoughNode *node, const BoughNode *top, const BoughNode *known) {
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LEFT_OUT) return false;
    for (size_t depth = 0; node && depth < MOST_DEPTH; node = node->parent, depth++)
        if (node == known || node == top) return true;
    return false;
}

static bool depends_only_on(const BoughSkin *skin, const BoughNode *top) {
    const BoughNode *root = bough_weak_get(skin->root), *shape = bough_weak_get(skin->shape);
    if (root && shape && !(is_within(root, top, top) && is_within(shape, top, top))) return false;
    void *const *bones = bough_list_items(&skin->bones);
    const BoughNode *known = top;
    for (size_t i = 0, count = bough_list_size(&skin->bones); i < count; i++) {
        const BoughNode *bone = (BoughNode *)bough_weak_target(bones[i]);
        if (!bone) continue;
        if (!is_within(bone, top, known)) return false;
        known = bone;
    }
    return true;
}

// It has no meshes if they must wait for a controller of the world stage.
static BoughEarlyBranch find_meshes(BoughGraph *graph, BoughNode *top) {
    BoughEarlyWork *early = &graph->early;
    const BoughItemList *lists = graph->schedule.lists;
    size_t first = pass_items(&lists[BOUGH_SCHEDULE_SKINNED], &early->next_mesh, top);
    size_t first_controller = pass_items(&lists[BOUGH_STAGE_WORLD], &early->next_controller, top);
    return (BoughEarlyBranch){top, first,
                              first_controller < early->next_controller ? first : early->next_mesh};
}

// What posing will need, a step of each chain of pointers at a time.
static void fetch_skins(void *const *meshes, const BoughEarlyBranch *branches, size_t count) {
    for (size_t b = 0; b < count; b++)
        for (size_t i = branches[b].first; i < branches[b].end; i++)
            bough_fetch(&bough_mesh_cold(meshes[i])->skin, 64);
    for (size_t b = 0; b < count; b++) {
        const BoughSkin *skin = branches[b].first < branches[b].end
                                    ? bough_mesh_cold(meshes[branches[b].first])->skin
                                    : NULL;
        if (!skin) continue;
        bough_fetch(skin->bones.word, skin->palette_count * sizeof(void *));
        bough_fetch(skin->palette, skin->palette_count * sizeof *skin->palette);
    }
}

// False if they must wait for the plain step.
static bool finish_skins(BoughEarlyWork *early, void *const *meshes, BoughEarlyBranch branch,
                         BoughBoundQueue *queue) {
    BoughNode *top = branch.top;
    if (branch.first == branch.end) return false;
    const BoughSkin *checked = NULL;
    for (size_t i = branch.first; i < branch.end; i++) {
        BoughSkin *skin = bough_mesh_cold(meshes[i])->skin;
        if (skin == checked) continue;
        bool is_known = skin && skin->home == top && BOUGH_NODE_FLAGS(top) & BOUGH_NODE_SURVEYED;
        if (!skin || !(is_known || depends_only_on(skin, top)) || !BOUGH_PUSH(early->skins, skin))
            return false;
        skin->home = top;
        checked = skin;
    }
    BOUGH_NODE_FLAGS(top) |= BOUGH_NODE_SURVEYED;
    unpose_skins(meshes, branch.first, branch.end);
    return pose_skins(meshes, branch.first, branch.end, queue) &&
           BOUGH_PUSH(early->branches, branch);
}

// Leaves out one that the next controller is also in.
static size_t list_branches(BoughController *const *controllers, BoughNode **tops) {
    size_t count = 0;
    for (size_t i = 0; i <= BOUGH_EARLY_GROUP; i++) {
        BoughNode *owner = bough_cast(BoughNode, controllers[i]->owner);
        BoughNode *top = branch_to_finish(owner);
        bool is_last = count && top && is_within(owner, tops[count - 1], tops[count - 1]);
        if (i == BOUGH_EARLY_GROUP)
            count -= is_last;
        else if (top && !is_last)
            tops[count++] = top;
    }
    return count;
}

void bough_finish_early(BoughController *const *controllers) {
    const BoughNode *owner = bough_cast(BoughNode, controllers[0]->owner);
    BoughGraph *graph = owner ? bough_graph_of(owner) : NULL;
    if (!graph || !graph->early.is_wanted || graph->appearances.edited ||
        BOUGH_NODE_FLAGS(graph->top) & BOUGH_NODE_CHANGED)
        return;
    BoughNode *tops[BOUGH_EARLY_GROUP];
    size_t count = list_branches(controllers, tops), skinned = 0;
    void *const *meshes = graph->schedule.lists[BOUGH_SCHEDULE_SKINNED].objects.items;
    BoughEarlyBranch branches[BOUGH_EARLY_GROUP];
    for (size_t i = 0; i < count; i++) branches[i] = find_meshes(graph, tops[i]);
    fetch_skins(meshes, branches, count);
    bough_propagate_each(tops, count);
    BoughBoundQueue queue;
    queue.count = 0;
    for (size_t i = 0; i < count; i++)
        if (finish_skins(&graph->early, meshes, branches[i], &queue)) tops[skinned++] = tops[i];
    bough_bounds_flush(&queue);
    bough_propagate_each(tops, skinned);
    for (size_t i = 0; i < skinned; i++) BOUGH_NODE_FLAGS(tops[i]) |= BOUGH_NODE_FINISHED;
}

static void keep_untouched_branches(BoughEarlyWork *early, uint32_t scans) {
    bool holds = early->scans == scans;
    for (size_t i = 0; holds && i < early->skins.count; i++) holds = early->skins.items[i]->posed;
    size_t kept = 0;
    for (size_t i = 0; holds && i < early->branches.count; i++)
        if (BOUGH_NODE_FLAGS(early->branches.items[i].top) & BOUGH_NODE_FINISHED)
            early->branches.items[kept++] = early->branches.items[i];
    early->branches.count = kept;
}

bool bough_pose_remaining_skins(BoughGraph *graph) {
    BoughEarlyWork *early = &graph->early;
    const BoughItemList *list = &graph->schedule.lists[BOUGH_SCHEDULE_SKINNED];
    keep_untouched_branches(early, graph->scans);
    const BoughEarlyBranch *done = early->branches.items;
    size_t count = early->branches.count;
    BoughBoundQueue queue;
    queue.count = 0;
    bool ok = true;
    for (int is_posing = 0; is_posing < 2; is_posing++)
        for (size_t i = 0; i <= count; i++) {
            size_t first = i ? done[i - 1].end : 0,
                   end = i < count ? done[i].first : list->objects.count;
            if (is_posing)
                ok &= pose_skins(list->objects.items, first, end, &queue);
            else
                unpose_skins(list->objects.items, first, end);
        }
    bough_bounds_flush(&queue);
    early->branches.count = early->skins.count = 0;
    return ok;
}
