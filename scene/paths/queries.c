// The public queries of a NavMesh.
#include "navigator_internal.h"

static bool locate(BoughNavigator *navigator, BoughNavMesh *mesh, BoughVec3 point,
                   BoughNavPlace *place, BoughError *error) {
    if (!bough_nav_is_finite(point))
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "a point is not finite");
    else if (!bough_navigator_locate(navigator, point, place))
        bough_fail(error, BOUGH_ERROR_INVALID, "closed doors cover all of it");
    else
        return true;
    bough_error_in_object(error, mesh);
    return false;
}

static bool copy_plan(const BoughNavPlan *plan, BoughRoute *route) {
    size_t count = plan->corners.count;
    if (count > route->capacity)
        route->corners = bough_grown(route->corners, &route->capacity, count, sizeof(BoughVec3));
    if (count > route->capacity) return false;
    for (size_t i = 0; i < count; i++) {
        route->corners[i] = plan->corners.items[i].point;
        if (i)
            route->length +=
                bough_vec3_length(bough_vec3_sub(route->corners[i], route->corners[i - 1]));
    }
    route->count = count;
    route->complete = plan->complete;
    return true;
}

bool bough_nav_mesh_route(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to, BoughRoute *route,
                          BoughError *error) {
    *route = (BoughRoute){.corners = route->corners, .capacity = route->capacity};
    BoughNavigator *navigator = bough_navigator_of(mesh, NULL, error);
    BoughNavPlace start, end;
    if (!navigator || !locate(navigator, mesh, from, &start, error) ||
        !locate(navigator, mesh, to, &end, error))
        return false;
    BoughNavPlan plan = {0};
    bool ok = bough_navigator_plan(navigator, &start, to, &plan) && copy_plan(&plan, route);
    bough_free(plan.corners.items);
    return ok || bough_fail_memory(error);
}

bool bough_nav_mesh_nearest(BoughNavMesh *mesh, BoughVec3 point, BoughVec3 *nearest,
                            BoughError *error) {
    BoughNavigator *navigator = bough_navigator_of(mesh, NULL, error);
    BoughNavPlace place;
    if (!navigator || !locate(navigator, mesh, point, &place, error)) return false;
    *nearest = place.point;
    return true;
}

bool bough_nav_mesh_is_clear(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to, BoughError *error) {
    BoughNavigator *navigator = bough_navigator_of(mesh, NULL, error);
    BoughNavPlace start, end;
    return navigator && locate(navigator, mesh, from, &start, error) &&
           locate(navigator, mesh, to, &end, error) &&
           bough_navigator_sees(navigator, &start, &end);
}
