// Triangles joined at their places, with what it would cost to move each place onto a neighbour.
#pragma once

#include "../query/point_internal.h"
#include "vertices_internal.h"

enum {
    BOUGH_MOST_FAN = 32 // a place with more triangles does not move, and none is given more
};

#define BOUGH_NO_CORNER UINT32_MAX

// The sum of the squared distances to some planes, each times a weight.
typedef struct BoughQuadric {
    Point squares, products, linear; // xx yy zz; xy yz zx; x y z
    double constant, weight;
} BoughQuadric;

typedef struct BoughSurface {
    BoughWeld weld;
    size_t triangle_count;
    uint32_t *vertices, *next_corner; // for each corner; the next is at the same place
    uint32_t *first_corner, *valence; // for each place; a list may still hold dropped triangles
    BoughQuadric *quadrics;           // for each place
    bool *dropped;                    // for each triangle; at first, those with a place twice
} BoughSurface;

// The corners at one place.
typedef struct BoughFan {
    uint32_t place, count;
    uint32_t corners[BOUGH_MOST_FAN];
} BoughFan;

typedef struct BoughMove {
    uint32_t along; // which corner of the fan has the edge, leading to the corner after it
    float error;    // a distance
    float rank;     // the error, but with ties going to short edges
} BoughMove;

// False if memory runs out. Free it either way.
bool bough_surface_start(BoughSurface *surface, const BoughGeometryData *data);
void bough_surface_free(BoughSurface *surface);

static inline uint32_t bough_corner_after(uint32_t corner, uint32_t places) {
    return corner - corner % 3 + (corner % 3 + places) % 3;
}

static inline uint32_t bough_place_at(const BoughSurface *surface, uint32_t corner) {
    return surface->weld.place[surface->vertices[corner]];
}

// False if there are too many.
bool bough_surface_fan(BoughSurface *surface, uint32_t place, BoughFan *fan);
// The same in order round the place. False too if they do not close into one ring, as at a border.
bool bough_surface_ring(BoughSurface *surface, uint32_t place, BoughFan *ring);
// The ring's cheapest move; if `checked`, of those that leave the surface sound. False if none.
bool bough_surface_best_move(BoughSurface *surface, const BoughFan *ring, bool checked,
                             BoughMove *move);
// Drops the triangles of the ring's corner `along` and the one before, and changes the rest.
void bough_surface_collapse(BoughSurface *surface, const BoughFan *ring, uint32_t along);
