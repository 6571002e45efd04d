// Walking the tree, and finding nodes in it.
#include "walk.h"

#include "../object/containers_internal.h"
#include "node_internal.h"

enum {
    NEAR_LEVELS = BOUGH_COUNT_OF(((BoughWalk *)0)->near_places)
};

// Where the walk keeps which child it took at `level`; NULL if there was no memory for that.
static uint32_t *place_at(BoughWalk *walk, size_t level) {
    if (level < NEAR_LEVELS) return &walk->near_places[level];
    return level - NEAR_LEVELS < walk->far_capacity ? &walk->far_places[level - NEAR_LEVELS] : NULL;
}

static void remember_place(BoughWalk *walk, size_t index) {
    if (walk->depth == NEAR_LEVELS + walk->far_capacity)
        walk->far_places = bough_grown(walk->far_places, &walk->far_capacity,
                                       walk->far_capacity + 1, sizeof *walk->far_places);
    uint32_t *place = place_at(walk, walk->depth++);
    if (place) *place = (uint32_t)index;
}

static size_t recall_place(BoughWalk *walk, const BoughNode *node) {
    const uint32_t *place = place_at(walk, --walk->depth);
    if (place) return *place;
    size_t index = 0;
    while (bough_list_items(&node->parent->children)[index] != node) index++;
    return index;
}

BoughNode *bough_walk_next(BoughWalk *walk) {
    BoughNode *node = walk->node;
    if (!node) {
        if (walk->top && walk->drawn_only && !bough_node_visible(walk->top)) walk->top = NULL;
        return walk->node = (BoughNode *)walk->top;
    }
    size_t index = walk->skip ? SIZE_MAX : 0;
    walk->skip = false;
    for (;;) {
        for (size_t count = bough_list_size(&node->children); index < count; index++) {
            BoughNode *child = bough_list_items(&node->children)[index];
            if (walk->drawn_only &&
                !(bough_node_visible(child) && bough_node_shows_child(node, index, NULL)))
                continue;
            remember_place(walk, index);
            return walk->node = child;
        }
        if (!walk->depth) break;
        index = recall_place(walk, node) + 1;
        node = node->parent;
    }
    bough_walk_end(walk);
    return NULL;
}

void bough_walk_skip(BoughWalk *walk) {
    walk->skip = true;
}

void bough_walk_end(BoughWalk *walk) {
    bough_free(walk->far_places);
    *walk = (BoughWalk){0};
}

BoughNode *bough_node_find(const BoughNode *top, const char *name) {
    BoughWalk walk = {.top = top};
    BoughNode *node;
    while ((node = bough_walk_next(&walk)) && strcmp(bough_name(node), name) != 0) continue;
    bough_walk_end(&walk);
    return node;
}

// The first node below `top`, with only nameless ones between, whose name starts `path`.
static BoughNode *find_step(const BoughNode *top, const char *path) {
    BoughWalk walk = {.top = top};
    BoughNode *node;
    bough_walk_next(&walk);
    while ((node = bough_walk_next(&walk))) {
        size_t length = strlen(bough_name(node));
        if (!length) continue;
        if (strncmp(bough_name(node), path, length) == 0 && (!path[length] || path[length] == '/'))
            break;
        bough_walk_skip(&walk);
    }
    bough_walk_end(&walk);
    return node;
}

BoughNode *bough_node_find_path(const BoughNode *top, const char *path) {
    BoughNode *node = (BoughNode *)top;
    while (node && *path) {
        node = find_step(node, path);
        if (node) path += strlen(bough_name(node));
        path += *path == '/';
    }
    return node;
}
