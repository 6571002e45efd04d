// Why each mesh is not drawn.
#include "../scene/walk.h"
#include "cull_internal.h"

enum {
    DRAWN = BOUGH_SKIP_EMPTY + 1
};

void bough_note_skip(BoughCuller *culler, const BoughNode *node, BoughSkipReason reason) {
    if (culler->explaining)
        bough_culler_put(culler, &culler->reason_table, bough_key(node, NULL, 0), reason);
}

void bough_list_skips(BoughCuller *culler, BoughNode *top) {
    for (size_t i = 0; i < culler->found.count; i++)
        bough_culler_put(culler, &culler->reason_table,
                         bough_key(culler->found.items[i].node, NULL, 0), DRAWN);
    BoughSkip skip = {0};
    size_t skip_depth = 0;
    BoughWalk walk = {.top = top};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        uint32_t reason = bough_table_get(&culler->reason_table, bough_key(node, NULL, 0));
        if (!skip.at || walk.depth <= skip_depth) {
            skip =
                reason < DRAWN ? (BoughSkip){NULL, (BoughSkipReason)reason, node} : (BoughSkip){0};
            skip_depth = walk.depth;
        }
        bool is_only_a_group = !node->geometry && node->children.word;
        if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MESH) || reason == DRAWN || is_only_a_group)
            continue;
        BOUGH_CULLER_PUSH(culler, culler->list->skips,
                          (BoughSkip){(BoughMesh *)node, skip.at ? skip.reason : BOUGH_SKIP_EMPTY,
                                      skip.at ? skip.at : node});
    }
    bough_table_clear(&culler->reason_table);
}

const char *bough_skip_reason_name(BoughSkipReason reason) {
    static const char *const names[] = {"hidden", "switch", "lod", "frustum", "portal", "empty"};
    return (size_t)reason < BOUGH_COUNT_OF(names) ? names[reason] : "";
}
