#include "walk.h"

#include "../object/assert_internal.h"
#include "node_internal.h"

static bool is_drawn(const BoughNode *child) {
    return bough_node_visible(child) &&
           (!bough_methods(child->parent) ||
            bough_node_shows_child(child->parent, bough_node_index(child), NULL));
}

static size_t sibling_count(const BoughWalk *walk) {
    return BOUGH_ASSERTING && walk->depth ? bough_node_child_count(walk->node->parent) : 0;
}

BoughNode *bough_walk_next(BoughWalk *walk) {
    BoughNode *node = walk->node;
    if (!node) {
        if (walk->top && walk->drawn_only && !bough_node_visible(walk->top)) walk->top = NULL;
        return walk->node = (BoughNode *)walk->top;
    }
    BOUGH_ASSERT(!walk->depth || (node->parent && walk->sibling_count == sibling_count(walk)),
                 "no node is attached or detached during a walk");
    size_t place = walk->skip ? SIZE_MAX : 0;
    walk->skip = false;
    for (;; walk->depth--) {
        for (BoughNode *child; (child = bough_node_child_from(node, place));) {
            if (!walk->drawn_only || is_drawn(child)) {
                walk->depth++;
                walk->node = child;
                walk->sibling_count = sibling_count(walk);
                return child;
            }
            place = child->place + 1;
        }
        if (!walk->depth) break;
        place = node->place + 1;
        node = node->parent;
    }
    bough_walk_end(walk);
    return NULL;
}

void bough_walk_skip(BoughWalk *walk) {
    walk->skip = true;
}

void bough_walk_end(BoughWalk *walk) {
    *walk = (BoughWalk){0};
}
