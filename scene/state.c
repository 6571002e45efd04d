#include "state.h"

#include "../object/access.h"

BOUGH_DEFINE_TYPE(BoughState, BoughControllable, .flags = BOUGH_TYPE_ABSTRACT | BOUGH_TYPE_RESOURCE,
                  .help = "How a node and all below it are drawn");

bool bough_node_add_state(BoughNode *node, void *state, BoughError *error) {
    return bough_list_append(node, "states", state, error);
}
