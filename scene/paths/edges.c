// A mesh as lines.
#include "navigator_internal.h"

static const double ON_EDGE = 0.1; // cells; a triangle's vertices are rounded

// What is across the side of the polygon on which both ends lie; the polygon itself if none.
static uint32_t polygon_across(const BoughNavigator *navigator, uint32_t polygon, BoughVec3 from,
                               BoughVec3 to) {
    BoughVec3 corners[BOUGH_NAV_CORNERS], middle = bough_vec3_lerp(from, to, 0.5F);
    for (size_t i = 0, count = bough_nav_corners(navigator->bake, polygon, corners); i < count;
         i++) {
        BoughVec3 a = corners[i], b = corners[(i + 1) % count];
        double within = ON_EDGE * bough_vec3_length(bough_vec3(b.x - a.x, 0, b.z - a.z));
        bool is_between =
            (middle.x - a.x) * (middle.x - b.x) + (middle.z - a.z) * (middle.z - b.z) < 0;
        if (is_between && fabs(bough_nav_area(a, b, from)) <= within &&
            fabs(bough_nav_area(a, b, to)) <= within)
            return navigator->polygons[polygon].neighbours[i];
    }
    return polygon;
}

// Two triangles have an inner edge, in opposite directions. A door's border is given from its side.
static bool make_edge(const BoughNavigator *navigator, uint32_t polygon, BoughVec3 from,
                      BoughVec3 to, BoughNavEdge *edge) {
    uint32_t other = polygon_across(navigator, polygon, from, to);
    const BoughNavDoor *door = navigator->extras[polygon].door;
    *edge = (BoughNavEdge){bough_navigator_in_world(navigator, from),
                           bough_navigator_in_world(navigator, to),
                           other == BOUGH_NAV_NONE || navigator->extras[other].door != door, door};
    if (edge->is_border) return other == BOUGH_NAV_NONE || door;
    if (other != polygon) return polygon < other;
    return from.x < to.x || (from.x == to.x && from.z < to.z);
}

bool bough_nav_mesh_edges(BoughNavMesh *mesh,
                          void (*visit)(void *context, const BoughNavEdge *edge), void *context,
                          BoughError *error) {
    BoughNavigator *navigator = bough_navigator_prepare(mesh, error);
    if (!navigator) return false;
    if (!bough_navigator_name_doors(navigator, mesh)) return bough_fail_memory(error);
    for (uint32_t polygon = 0; polygon < navigator->count; polygon++)
        for (size_t i = 0; i < bough_navigator_triangle_count(navigator, polygon); i++) {
            BoughVec3 corners[3];
            bough_navigator_triangle(navigator, polygon, i, corners);
            BoughNavEdge edge;
            for (size_t k = 0; k < 3; k++)
                if (make_edge(navigator, polygon, corners[k], corners[(k + 1) % 3], &edge))
                    visit(context, &edge);
        }
    return true;
}
