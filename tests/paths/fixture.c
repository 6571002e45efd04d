#include "fixture.h"

BoughScene *scene;
BoughNode *root;
BoughRoute route;

void start_scene(void) {
    scene = bough_scene_new();
    root = scene->root;
}

void end_scene(void) {
    bough_release(scene);
    bough_free(route.corners);
    route = (BoughRoute){0};
}

float way(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to) {
    must(bough_nav_mesh_route(mesh, from, to, &route, &error));
    cr_assert_geq(route.count, 2);
    return route.complete ? route.length : INFINITY;
}

BoughVec3 nearest(BoughNavMesh *mesh, BoughVec3 point) {
    must(bough_nav_mesh_nearest(mesh, point, &point, &error));
    return point;
}
