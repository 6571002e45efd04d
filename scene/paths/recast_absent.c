// What stands in for recast.cpp in a build without Recast. Nothing can be made, so the calls that
// take what was made are never reached.
#include "recast_internal.h"

#ifndef BOUGH_WITH_RECAST

static void *refuse(BoughError *error) {
    bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
               "paths need Recast (librecast-dev), and this Bough was built without it");
    return NULL;
}

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

BoughRecast *bough_recast_new(const BoughRecastInput *input, BoughError *error) {
    return refuse(error);
}

void bough_recast_free(BoughRecast *recast) {}

BoughNavPolygons bough_recast_polygons(const BoughRecast *recast) {
    return (BoughNavPolygons){0};
}

BoughRecastPatch bough_recast_patch(const BoughRecast *recast, size_t polygon) {
    return (BoughRecastPatch){0};
}

BoughDetour *bough_detour_new(const BoughNavPolygons *polygons, BoughError *error) {
    return refuse(error);
}

void bough_detour_free(BoughDetour *detour) {}

void bough_detour_set_open(BoughDetour *detour, uint32_t polygon, bool open) {}

const BoughVec3 *bough_detour_route(BoughDetour *detour, BoughNavSpot from, BoughNavSpot to,
                                    size_t *count) {
    *count = 0;
    return NULL;
}

uint32_t bough_detour_walk(BoughDetour *detour, BoughNavSpot from, BoughVec3 to) {
    return BOUGH_NAV_NONE;
}
// NOLINTEND(misc-unused-parameters)

#endif
