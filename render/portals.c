// The planes of a frustum, and the part of it through which each room is seen.
//
// A room has one window, which holds all that is seen of it through any portal. Windows only grow,
// so rings of rooms end, and a room seen through two portals is still drawn once.
#include "cull_internal.h"

// How near to a portal the eye is in it, as a share of its radius.
#define DOORWAY_DEPTH 0.02F
#define NO_WINDOW ((BoughViewRect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static void set_plane(BoughPlanes *planes, size_t index, BoughVec4 plane) {
    planes->groups[index / 4].x[index % 4] = plane.x;
    planes->groups[index / 4].y[index % 4] = plane.y;
    planes->groups[index / 4].z[index % 4] = plane.z;
    planes->groups[index / 4].w[index % 4] = plane.w;
    planes->mask |= 1U << index;
}

// From a plane in the eye's space.
static BoughVec4 world_plane(const BoughFrustum *frustum, BoughVec3 normal, float w) {
    BoughVec4 plane = bough_plane_through(frustum->viewpoint.eye,
                                          bough_affine_direction(&frustum->eye_to_world, normal));
    plane.w += w;
    return plane;
}

// The side at which (x, y) . point is `edge`; in perspective, at a distance of 1.
static BoughVec4 side_plane(const BoughFrustum *frustum, float x, float y, float edge) {
    return frustum->viewpoint.orthographic ? world_plane(frustum, bough_vec3(x, y, 0), -edge)
                                           : world_plane(frustum, bough_vec3(x, y, edge), 0);
}

uint32_t bough_add_planes(BoughCuller *culler, BoughViewRect window) {
    const BoughFrustum *frustum = &culler->pass->frustum;
    BoughPlanes planes = {0};
    set_plane(&planes, 0, side_plane(frustum, 1, 0, window.low.x * frustum->extent.x));
    set_plane(&planes, 1, side_plane(frustum, -1, 0, -window.high.x * frustum->extent.x));
    set_plane(&planes, 2, side_plane(frustum, 0, 1, window.low.y * frustum->extent.y));
    set_plane(&planes, 3, side_plane(frustum, 0, -1, -window.high.y * frustum->extent.y));
    set_plane(&planes, 4, world_plane(frustum, bough_vec3(0, 0, -1), -frustum->near));
    if (!frustum->endless)
        set_plane(&planes, 5, world_plane(frustum, bough_vec3(0, 0, 1), frustum->far));
    if (culler->pass->kind == BOUGH_PASS_MIRROR) set_plane(&planes, 6, culler->pass->plane);
    return BOUGH_CULLER_PUSH(culler, culler->planes, planes) ? (uint32_t)culler->planes.count - 1
                                                             : 0;
}

void bough_replace_planes(BoughCuller *culler, const BoughVec4 *planes, size_t count) {
    *culler->planes.items = (BoughPlanes){0};
    for (size_t i = 0; i < count; i++) set_plane(culler->planes.items, i, planes[i]);
}

static BoughViewRect joined(BoughViewRect a, BoughViewRect b) {
    return (BoughViewRect){{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y)},
                           {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y)}};
}

static BoughViewRect shared(BoughViewRect a, BoughViewRect b) {
    return (BoughViewRect){{fmaxf(a.low.x, b.low.x), fmaxf(a.low.y, b.low.y)},
                           {fminf(a.high.x, b.high.x), fminf(a.high.y, b.high.y)}};
}

static BoughViewRect with_point(BoughViewRect window, const BoughFrustum *frustum, BoughVec3 point,
                                float depth) {
    BoughVec2 at = {point.x / (depth * frustum->extent.x), point.y / (depth * frustum->extent.y)};
    return joined(window, (BoughViewRect){at, at});
}

// The rectangle round the part of a polygon that is at least `least` ahead of the eye.
static BoughViewRect outline(const BoughFrustum *frustum, const BoughAffine *to_eye,
                             const BoughVec3 *points, size_t count, float least) {
    BoughViewRect window = NO_WINDOW;
    BoughVec3 last = bough_affine_point(to_eye, points[count - 1]);
    for (size_t i = 0; i < count; i++) {
        BoughVec3 point = bough_affine_point(to_eye, points[i]);
        if (-point.z >= least) window = with_point(window, frustum, point, -point.z);
        if ((-point.z >= least) != (-last.z >= least))
            window = with_point(window, frustum,
                                bough_vec3_lerp(last, point, (least + last.z) / (last.z - point.z)),
                                least);
        last = point;
    }
    return window;
}

static BoughViewRect window_of(const BoughFrustum *frustum, const BoughPortal *portal) {
    const BoughVec3 *points = bough_array_data(portal->points);
    size_t count = bough_array_rows(portal->points);
    if (count < 3 || !portal->open || !bough_node_visible(&portal->base)) return NO_WINDOW;
    BoughVec3 normal = {0, 0, 0};
    for (size_t i = 2; i < count; i++)
        normal = bough_vec3_add(normal, bough_vec3_cross(bough_vec3_sub(points[i - 1], points[0]),
                                                         bough_vec3_sub(points[i], points[0])));
    BoughAffine to_eye = bough_affine_mul(&frustum->world_to_eye, &portal->base.world);
    float side = bough_plane_transform(normal, bough_vec3_dot(normal, points[0]), &to_eye).w;

    // From within the doorway the portal is edge on, yet the next room may fill the picture.
    BoughBound bound = bough_bound_transform(bough_bound_of_points(points, count), &to_eye);
    float reach = bound.radius * DOORWAY_DEPTH;
    if (fabsf(side) <= reach && bough_vec3_length(bound.center) <= bound.radius + reach)
        return BOUGH_WHOLE_VIEW;
    return side > 0 ? outline(frustum, &to_eye, points, count, reach * 1e-3F) : NO_WINDOW;
}

static void widen(BoughCuller *culler, BoughViewRect *windows, uint32_t room, BoughViewRect seen) {
    if (room == BOUGH_ABSENT || !bough_window_is_open(seen)) return;
    BoughViewRect was = windows[room];
    if (seen.low.x >= was.low.x && seen.low.y >= was.low.y && seen.high.x <= was.high.x &&
        seen.high.y <= was.high.y)
        return;
    windows[room] = joined(was, seen);
    BOUGH_CULLER_PUSH(culler, culler->rooms_to_visit, room);
}

static void look_out_of(BoughCuller *culler, const BoughNode *group, BoughViewRect *windows,
                        uint32_t index) {
    uint32_t outside = (uint32_t)bough_list_size(&group->children);
    const BoughNode *room = index == outside ? group : bough_node_child(group, index);
    BoughPlaces children = bough_list_places(&room->children);
    for (size_t i = 0; i < children.end; i++) {
        const BoughPortal *portal = bough_cast(BoughPortal, children.items[i]);
        if (!portal) continue;
        const BoughObject *to = bough_weak_target(portal->to);
        widen(culler, windows,
              to ? bough_table_get(&culler->room_table, bough_key(to, group, 0)) : outside,
              shared(windows[index], window_of(&culler->pass->frustum, portal)));
    }
}

bool bough_find_windows(BoughCuller *culler, const BoughNode *group) {
    uint32_t count = (uint32_t)bough_list_size(&group->children);
    if (!BOUGH_CULLER_RESERVE(culler, culler->windows, culler->windows.count + count + 1))
        return false;
    BoughViewRect *windows = culler->windows.items + culler->windows.count;
    culler->windows.count += count + 1;
    culler->rooms_to_visit.count = 0;
    windows[count] = NO_WINDOW;
    for (uint32_t i = 0; i < count; i++) {
        const BoughRoom *room = bough_cast(BoughRoom, bough_node_child(group, i));
        windows[i] = NO_WINDOW;
        if (!room) continue;
        bough_culler_put(culler, &culler->room_table, bough_key(room, group, 0), i);
        if (bough_room_contains(room, culler->pass->frustum.viewpoint.eye))
            widen(culler, windows, i, BOUGH_WHOLE_VIEW);
    }
    if (!culler->rooms_to_visit.count) widen(culler, windows, count, BOUGH_WHOLE_VIEW);
    for (size_t next = 0; next < culler->rooms_to_visit.count; next++)
        look_out_of(culler, group, windows, culler->rooms_to_visit.items[next]);
    return true;
}
