#include "path_shape.h"

// An open path goes straight on past its ends.
static BoughVec3 point_at(const BoughPathController *path, ptrdiff_t index) {
    const BoughVec3 *points = bough_array_data(path->points);
    ptrdiff_t count = (ptrdiff_t)bough_array_rows(path->points);
    if (count < 2) return count ? points[0] : (BoughVec3){0};
    if (path->closed) return points[(index + count) % count];
    if (index >= 0 && index < count) return points[index];
    return index < 0 ? bough_vec3_lerp(points[1], points[0], 2)
                     : bough_vec3_lerp(points[count - 2], points[count - 1], 2);
}

// Barry and Goldman's form of the Catmull-Rom spline.
BoughVec3 place_on_path(const BoughPathController *path, size_t index, float share) {
    BoughVec3 at[4];
    for (ptrdiff_t i = 0; i < 4; i++) at[i] = point_at(path, (ptrdiff_t)index + i - 1);
    if (!path->smooth) return bough_vec3_lerp(at[1], at[2], share);
    for (int i = 0; i < 3; i++) at[i] = bough_vec3_lerp(at[i], at[i + 1], share + (float)(1 - i));
    for (int i = 0; i < 2; i++)
        at[i] = bough_vec3_lerp(at[i], at[i + 1], (share + (float)(1 - i)) / 2);
    return bough_vec3_lerp(at[0], at[1], share);
}
