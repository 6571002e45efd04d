#include "../bsp_node.h"

#include "../math/plane_internal.h"

static bool validate_bsp(BoughObject *object, BoughError *error) {
    size_t count = bough_node_child_count((BoughNode *)object);
    return count <= 3 ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "it has %zu children, but places for three: positive, in the plane, negative",
                      count);
}

// Having a table of methods is what makes the culler look at a node's type.
BOUGH_DEFINE_TYPE(
    BoughBspNode, BoughNode,
    .help = "Splits space: its children are positive, in the plane, negative",
    .methods = &(const BoughNodeMethods){0}, .validate = validate_bsp,
    BOUGH_FIELDS(BOUGH_FIELD(BoughBspNode, normal, .initial = {1, 0, 0},
                             .help = "Towards the positive side, in its own space"),
                 BOUGH_FIELD(BoughBspNode, offset,
                             .help = "The plane is where normal . point equals this")));

BoughNode *bough_bsp_locate(const BoughBspNode *top, BoughVec3 point) {
    BoughNode *node = NULL;
    for (; top; top = bough_cast(BoughBspNode, node)) {
        BoughVec4 plane = bough_plane_transform(top->normal, top->offset, &top->base.world);
        node = bough_node_child(&top->base, bough_plane_distance(plane, point) >= 0 ? 0 : 2);
    }
    return node;
}
