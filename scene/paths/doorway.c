#include "doorway_internal.h"

static const float LEAST_MARGIN = 2; // more than the outlines of polygons may stray
static const float FARTHEST = 1e8F;  // so that a count of cells fits an int

static BoughVec3 level(BoughVec3 v) {
    return bough_vec3(v.x, 0, v.z);
}

static float reach_along(const BoughVec3 halves[3], BoughVec3 axis) {
    return fabsf(bough_vec3_dot(halves[0], axis)) + fabsf(bough_vec3_dot(halves[1], axis)) +
           fabsf(bough_vec3_dot(halves[2], axis));
}

bool bough_doorway_of(const BoughNavDoor *door, const BoughAffine *to_cells, float radius,
                      float height, float step_height, BoughDoorway *doorway) {
    const float sizes[] = {door->size.x, door->size.y, door->size.z};
    BoughVec3 center = bough_affine_column(to_cells, 3), halves[3], longest = {0};
    float farthest = bough_vec3_length(center);
    for (size_t i = 0; i < 3; i++) {
        halves[i] = bough_vec3_scale(bough_affine_column(to_cells, i), sizes[i] / 2);
        farthest += bough_vec3_length(halves[i]);
        if (bough_vec3_length(level(halves[i])) > bough_vec3_length(longest))
            longest = level(halves[i]);
    }
    if (!(farthest < FARTHEST)) return false;
    BoughVec3 along =
        bough_vec3_length(longest) > 0 ? bough_vec3_normalize(longest) : bough_vec3(1, 0, 0);
    BoughVec3 across = {along.z, 0, -along.x};
    float rise = reach_along(halves, bough_vec3(0, 1, 0));
    // Its top can be stepped over, so a door that reaches the floor above does not bar that too.
    *doorway = (BoughDoorway){center,
                              {along, across},
                              {reach_along(halves, along), reach_along(halves, across)},
                              .margin = fmaxf(radius, LEAST_MARGIN),
                              .low = center.y - rise - height,
                              .high = center.y + fmaxf(rise - step_height, 1)};
    return true;
}

static BoughVec3 corner_of(const BoughDoorway *doorway, size_t index, float margin) {
    float along = (doorway->halves[0] + margin) * (index == 0 || index == 3 ? -1.0F : 1.0F);
    float across = (doorway->halves[1] + margin) * (index < 2 ? -1.0F : 1.0F);
    return bough_vec3_add(doorway->center,
                          bough_vec3_add(bough_vec3_scale(doorway->axes[0], along),
                                         bough_vec3_scale(doorway->axes[1], across)));
}

BoughRecastCut bough_doorway_cut(const BoughDoorway *doorway) {
    BoughRecastCut cut = {.low = doorway->low, .high = doorway->high};
    for (size_t i = 0; i < 4; i++) cut.corners[i] = corner_of(doorway, i, doorway->margin);
    return cut;
}

static float offset_along(const BoughDoorway *doorway, size_t axis, BoughVec3 point) {
    return bough_vec3_dot(bough_vec3_sub(point, doorway->center), doorway->axes[axis]);
}

bool bough_doorway_is_near(const BoughDoorway *doorway, BoughVec3 point) {
    return fabsf(offset_along(doorway, 0, point)) < doorway->halves[0] + doorway->margin &&
           fabsf(offset_along(doorway, 1, point)) < doorway->halves[1] + doorway->margin;
}

// Two convex shapes cross unless an edge of one has all of the other outside it.
bool bough_doorway_crosses(const BoughDoorway *doorway, const BoughVec3 *corners, size_t count) {
    for (size_t axis = 0; axis < 2; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            least = fminf(least, offset_along(doorway, axis, corners[i]));
            most = fmaxf(most, offset_along(doorway, axis, corners[i]));
        }
        if (least > doorway->halves[axis] || most < -doorway->halves[axis]) return false;
    }
    for (size_t i = 0; i < count; i++) {
        bool is_outside = true;
        for (size_t k = 0; k < 4; k++)
            is_outside &=
                bough_nav_area(corners[i], corners[(i + 1) % count], corner_of(doorway, k, 0)) < 0;
        if (is_outside) return false;
    }
    return true;
}
