#include "../decal.h"

#include "../node_internal.h"

static BoughBound adjust_bound(const BoughNode *node, BoughBound bound) {
    BoughBound own = {.radius = bough_vec3_length(((const BoughDecal *)node)->size) / 2};
    return bough_bound_merge(bound, bough_bound_transform(own, &node->world));
}

BOUGH_DEFINE_TYPE(
    BoughDecal, BoughNode, .flags = BOUGH_TYPE_ADDED,
    .help = "Projects an image or a blob shadow along its -y, onto what lies in its box",
    .methods = &(const BoughNodeMethods){.adjust_bound = adjust_bound},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughDecal, size, .initial = {1, 1, 1}, .changed = bough_node_bound_changed,
                    .help = "Of the box, whose middle is its origin"),
        BOUGH_LINK_FIELD(BoughDecal, texture, LINK, BoughTexture,
                         .help = "Mixed in by its alpha; with none it draws a soft round blob"),
        BOUGH_FIELD(BoughDecal, color, .initial = {0, 0, 0, 0.6}, .flags = BOUGH_FIELD_COLOR,
                    .help = "Of the blob, with its alpha in the middle"),
        BOUGH_FIELD(BoughDecal, opacity, .initial = {1}, .min = 0, .max = 1,
                    .help = "Multiplies the alpha of the image or the blob"),
        BOUGH_FIELD(BoughDecal, carried,
                    .help = "It leaves out its parent and all under that, as a blob shadow must")));
