// Recast and Detour, as C. Lengths are in cells, and +y is up. Both libraries trust what they are
// given, so callers check it first.
#pragma once

#include "../../object/error.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BOUGH_NAV_CORNERS = 6,       // of a polygon, at most
    BOUGH_NAV_RISES = 4,         // steps of height to a cell
    BOUGH_NAV_NONE = 0xFFFF,     // no corner, or no neighbour
    BOUGH_NAV_MOST_SIDE = 16384, // cells; past this, floats are too coarse
    BOUGH_NAV_MOST_RISES = 8191, // the rest are the libraries' own limits
    BOUGH_NAV_MOST_HEADROOM = 255,
    BOUGH_NAV_MOST_POLYGONS = 32767,
    BOUGH_NAV_MOST_CORNERS = 65534,
};

// A convex polygon, counter-clockwise from above. Edge i runs from corner i to the next.
typedef struct BoughNavPolygon {
    uint16_t corners[BOUGH_NAV_CORNERS], neighbours[BOUGH_NAV_CORNERS];
} BoughNavPolygon;

typedef struct BoughNavPolygons {
    const uint16_t *corners; // x, y in rises, and z
    const BoughNavPolygon *polygons;
    size_t corner_count, polygon_count;
} BoughNavPolygons;

// A volume along whose sides the polygons are cut.
typedef struct BoughRecastCut {
    BoughVec3 corners[4];
    float low, high;
} BoughRecastCut;

typedef struct BoughRecastInput {
    const BoughVec3 *corners; // three for each triangle
    const uint8_t *walkable;  // for each triangle
    size_t triangle_count;
    const BoughRecastCut *cuts;
    size_t cut_count;
    int width, depth, radius; // cells
    int rises, height, climb; // rises
} BoughRecastInput;

// The triangles that follow the ground under one polygon. Its corners are the first vertices.
typedef struct BoughRecastPatch {
    const BoughVec3 *vertices;
    const uint8_t (*triangles)[4]; // the fourth number is not a vertex
    size_t vertex_count, triangle_count;
} BoughRecastPatch;

typedef struct BoughRecast BoughRecast;

// NULL on failure.
BoughRecast *bough_recast_new(const BoughRecastInput *input, BoughError *error);
void bough_recast_free(BoughRecast *recast);
BoughNavPolygons bough_recast_polygons(const BoughRecast *recast);
BoughRecastPatch bough_recast_patch(const BoughRecast *recast, size_t polygon);

typedef struct BoughDetour BoughDetour;

typedef struct BoughNavSpot {
    uint32_t polygon;
    BoughVec3 at;
} BoughNavSpot;

// Copies the polygons, all open. NULL on failure.
BoughDetour *bough_detour_new(const BoughNavPolygons *polygons, BoughError *error);
void bough_detour_free(BoughDetour *detour);
void bough_detour_set_open(BoughDetour *detour, uint32_t polygon, bool open);
// The corners of a way between two open polygons that are joined. They last until the next call.
const BoughVec3 *bough_detour_route(BoughDetour *detour, BoughNavSpot from, BoughNavSpot to,
                                    size_t *count);
// The polygon in which a straight walk comes over or under `to`, or BOUGH_NAV_NONE.
uint32_t bough_detour_walk(BoughDetour *detour, BoughNavSpot from, BoughVec3 to);

#ifdef __cplusplus
}
#endif
