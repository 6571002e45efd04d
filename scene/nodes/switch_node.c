#include "../switch_node.h"

static bool shows_child(const BoughNode *node, size_t index, const BoughViewpoint *view) {
    (void)view;
    return (int64_t)index == ((const BoughSwitchNode *)node)->index;
}

BOUGH_DEFINE_TYPE(BoughSwitchNode, BoughNode, .help = "Draws one of its children",
                  .methods = &(const BoughNodeMethods){.shows_child = shows_child},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughSwitchNode, index,
                                           .help = "Which, from 0; -1 draws none")));
