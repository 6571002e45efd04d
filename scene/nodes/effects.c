#include "../effects.h"

#include "../light.h"
#include "../node_internal.h"

BOUGH_DEFINE_TYPE(
    BoughSkyBox, BoughNode, .help = "A cube map behind everything",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughSkyBox, texture, LINK, BoughTexture,
                                  .help = "A cube map, or its six faces from top to bottom")));

BOUGH_DEFINE_TYPE(BoughMirrorNode, BoughNode,
                  .help = "The meshes under it reflect, in the plane through its origin",
                  .methods = &(const BoughNodeMethods){0},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughMirrorNode, normal, .initial = {0, 1, 0},
                                           .help = "Of the side that reflects, in its own space"),
                               BOUGH_FIELD(BoughMirrorNode, reflectance, .initial = {0.5},
                                           .help = "From 0, the meshes' own colour, to 1")));

BOUGH_DEFINE_TYPE(BoughShadowNode, BoughNode,
                  .help = "The meshes under it receive shadows, in the plane through its origin",
                  .methods = &(const BoughNodeMethods){0},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughShadowNode, normal, .initial = {0, 1, 0},
                                           .help = "Of the lit side, in its own space"),
                               BOUGH_FIELD(BoughShadowNode, color, .initial = {0, 0, 0, 0.5},
                                           .flags = BOUGH_FIELD_COLOR,
                                           .help = "Of the shadow, mixed in by its alpha"),
                               BOUGH_LINK_FIELD(BoughShadowNode, light, WEAK, BoughLight,
                                                .help = "What casts the shadows"),
                               BOUGH_LINK_FIELD(BoughShadowNode, casters, WEAK_LIST, BoughNode,
                                                .help = "What has a shadow, with all under it")));
