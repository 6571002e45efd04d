// Down a mesh's tree of boxes.
#include "search_internal.h"

__attribute__((flatten)) BoughProbeMap bough_probe_map(const BoughProbe *probe,
                                                       const BoughAffine *world) {
    BoughProbeMap map = {{probe->axes[0], probe->axes[1], probe->axes[2]}, {0, 0, 0}};
    Point shift = point_scale(probe->origin, -1);
    if (world) {
        Point rows[3];
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++)
            rows[i] = (Point){world->rows[i][0], world->rows[i][1], world->rows[i][2]};
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) map.rows[i] = point_blend(rows, probe->axes[i]);
        shift = point_add(shift, (Point){world->rows[0][3], world->rows[1][3], world->rows[2][3]});
    }
    map.shift = (Point){point_dot(probe->axes[0], shift), point_dot(probe->axes[1], shift),
                        point_dot(probe->axes[2], shift)};
    return map;
}

void bough_widen_map(const BoughProbeMap *map, BoughWideMap *wide) {
    const double shift[] = {map->shift.x, map->shift.y, map->shift.z};
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        wide->rows[i][0] = f4_all((float)map->rows[i].x);
        wide->rows[i][1] = f4_all((float)map->rows[i].y);
        wide->rows[i][2] = f4_all((float)map->rows[i].z);
        wide->rows[i][3] = f4_all((float)shift[i]);
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++) wide->sizes[i][k] = f4_abs(wide->rows[i][k]);
    }
    wide->slack =
        f4_all((float)(fabs(shift[0]) + fabs(shift[1]) + fabs(shift[2])) * BOUGH_BOUND_SLACK);
}

bool bough_triangles_begin(BoughTriangleSearch *search, const BoughPlacedMesh *placed,
                           const BoughProbe *probe) {
    search->probe = probe;
    search->pose = &placed->pose;
    search->map = bough_probe_map(probe, &placed->pose.world);
    bough_widen_map(&search->map, &search->wide);
    search->wide.slack += probe->radius * (1 + BOUGH_BOUND_SLACK);
    search->leaf.count = 0;
    search->stack[0] = (BoughPendingBox){0, 0, -INFINITY};
    search->count = 1;
    return bough_tree_of(placed->mesh, &placed->pose, &search->tree);
}

static inline void open_fork(BoughTriangleSearch *search, uint32_t index) {
    const BoughTreeFork *fork = &search->tree.forks[index];
    Float4 entry;
    unsigned lanes = bough_boxes_touched(search->probe, &search->wide, search->wide.slack,
                                         &search->tree.boxes[index], &entry);
    for (size_t floor = search->count; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        size_t at = search->count++;
        uint32_t first = fork->firsts[lane];
        if (fork->counts[lane]) {
            bough_fetch_line(&search->tree.order[first]);
        } else {
            bough_fetch(&search->tree.boxes[first], sizeof(BoughTreeBoxes));
            bough_fetch_line(&search->tree.forks[first]);
        }
        for (; at > floor && search->stack[at - 1].entry < entry[lane]; at--)
            search->stack[at] = search->stack[at - 1];
        search->stack[at] = (BoughPendingBox){fork->firsts[lane], fork->counts[lane], entry[lane]};
    }
}

static inline Point mapped(const BoughProbeMap *map, BoughVec3 vertex) {
    Point p = point_of(vertex);
    return point_add(
        (Point){point_dot(map->rows[0], p), point_dot(map->rows[1], p), point_dot(map->rows[2], p)},
        map->shift);
}

bool bough_triangles_next(BoughTriangleSearch *search, BoughTriangle *triangle) {
    while (!search->leaf.count) {
        if (!search->count) return false;
        BoughPendingBox next = search->stack[--search->count];
        if (next.entry > search->probe->high_z) continue;
        if (next.count)
            search->leaf = next;
        else
            open_fork(search, next.first);
    }
    triangle->index = search->tree.order[search->leaf.first + --search->leaf.count];
    const BoughPose *pose = search->pose;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = bough_corner_vertex(pose->data, 3 * (size_t)triangle->index + i);
        triangle->corners[i] = mapped(&search->map, pose->positions[vertex]);
    }
    return true;
}
