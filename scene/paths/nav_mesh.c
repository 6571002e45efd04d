#include "navigator_internal.h"

#include "../../object/names_internal.h"
#include "../node_internal.h"

#include <float.h>

static void finalize(BoughObject *object) {
    bough_navigator_free(((BoughNavMesh *)object)->navigator);
}

#define SETTING(member, ...)                                                                       \
    BOUGH_FIELD(BoughNavMesh, member, .flags = BOUGH_FIELD_FIXED, __VA_ARGS__)
#define LENGTH(member, ...) SETTING(member, .min = 0, .max = FLT_MAX, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughNavMesh, BoughNode, .flags = BOUGH_TYPE_ADDED,
    .help = "Where a walker of some size can stand, for finding paths", .finalize = finalize,
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(
        LENGTH(radius, .initial = {0.4}, .help = "Of the walker, which keeps so far from walls"),
        LENGTH(height, .initial = {1.8}, .help = "Of the walker"),
        LENGTH(step_height, .initial = {0.35}, .help = "Of the highest step that it walks up"),
        SETTING(slope_limit, .initial = {50}, .min = 0, .max = 89,
                .help = "Degrees, of the steepest ground that it walks on"),
        SETTING(cell_size, .initial = {0.1}, .min = 1e-9, .max = FLT_MAX,
                .help = "How finely the level is sampled; about a quarter of the radius"),
        LENGTH(size, .help = "Of a box about its origin that holds what is baked; zeros for all"),
        SETTING(blocked_by, .initial = {1},
                .help = "The collision layers of the meshes that count"),
        SETTING(hidden_too, .help = "Whether hidden meshes count"),
        BOUGH_LINK_FIELD(BoughNavMesh, baked, LINK, BoughNavBake,
                         .help = "What the last bake made")));

BOUGH_DEFINE_TYPE(
    BoughNavDoor, BoughNode, .flags = BOUGH_TYPE_ADDED,
    .help = "A box that no path crosses while it is closed; meshes below it are not baked",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(BOUGH_FIELD(BoughNavDoor, size, .initial = {2, 2, 0.25}, .min = 0, .max = FLT_MAX,
                             .help = "Of its box, centred on the origin"),
                 BOUGH_FIELD(BoughNavDoor, open, .help = "Whether paths may cross it")));
