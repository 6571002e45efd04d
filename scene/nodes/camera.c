#include "../camera.h"

#include "../node_internal.h"

BOUGH_DEFINE_TYPE(
    BoughCamera, BoughNode, .help = "A point of view",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughCamera, projection, BOUGH_CHOICES("perspective", "orthographic"),
                           .help = "Whether far things look smaller"),
        BOUGH_FIELD(BoughCamera, fov, .initial = {60}, .help = "Degrees from bottom to top"),
        BOUGH_FIELD(BoughCamera, height, .initial = {2},
                    .help = "Units from bottom to top, if orthographic"),
        BOUGH_FIELD(BoughCamera, aspect, .help = "Width over height; 0 takes the viewport's"),
        BOUGH_FIELD(BoughCamera, near, .initial = {0.1}, .help = "The least distance drawn"),
        BOUGH_FIELD(BoughCamera, far, .initial = {1000}, .help = "The greatest; 0 has no limit"),
        BOUGH_FIELD(BoughCamera, forward, .initial = {0, 0, -1},
                    .help = "Where it looks, in the node's space"),
        BOUGH_FIELD(BoughCamera, up, .initial = {0, 1, 0}, .help = "In the node's space")));
