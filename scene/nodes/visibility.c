#include "../visibility.h"

#include "../../object/names_internal.h"
#include "../math/plane_internal.h"

// Having a table of methods is what makes the culler look at a node's type.
BOUGH_DEFINE_TYPE(
    BoughVisibilityGroup, BoughNode, .flags = BOUGH_TYPE_ADDED,
    .help = "Cuts space into cells, and draws the VisibleSets that the eye's cell can see",
    .methods = &(const BoughNodeMethods){0},
    BOUGH_FIELDS(
        BOUGH_ARRAY_FIELD(BoughVisibilityGroup, planes, FLOAT, 4,
                          .help = "A tree of them; the front has (x, y, z) . point + w >= 0"),
        BOUGH_ARRAY_FIELD(BoughVisibilityGroup, sides, UINT, 2,
                          .help = "Before and behind each: a later plane, or the count of planes "
                                  "plus a cell; 0 is no cell")));

BOUGH_DEFINE_TYPE(BoughVisibleSet, BoughNode, .flags = BOUGH_TYPE_ADDED,
                  .help = "A child of a VisibilityGroup that shows only from some of its cells",
                  BOUGH_FIELDS(BOUGH_ARRAY_FIELD(
                      BoughVisibleSet, cells, BYTE, 1,
                      .help = "A bit for each cell from which it is seen, the lowest first")));

uint32_t bough_cell_at(const BoughVisibilityGroup *group, BoughVec3 point) {
    BoughAffine inverse;
    size_t count = bough_array_rows(group->planes);
    if (!count || bough_array_rows(group->sides) < count ||
        !bough_affine_invert(&group->base.world, &inverse))
        return BOUGH_NO_CELL;
    point = bough_affine_point(&inverse, point);
    const BoughVec4 *planes = bough_array_data(group->planes);
    const uint32_t *sides = bough_array_data(group->sides);
    size_t at = 0;
    while (at < count) {
        size_t next = sides[2 * at + (bough_plane_distance(planes[at], point) < 0)];
        if (next <= at) return BOUGH_NO_CELL;
        at = next;
    }
    return (uint32_t)(at - count);
}
