// Choosing a velocity among other characters. It is all on the map, with the walker at the origin.
#pragma once

#include "../../../object/api.h"

enum {
    BOUGH_MOST_NEIGHBOURS = 8,
    BOUGH_MOST_EDGES = 8,
};

typedef enum BoughPrecedence {
    BOUGH_GIVES_WAY,  // it will keep clear of the walker, which only steps aside if that is easy
    BOUGH_GOES_FIRST, // the walker slows, stops or backs off for it
    BOUGH_STANDS,     // waiting for it is no use
} BoughPrecedence;

typedef struct BoughNeighbour {
    BoughVec2 position, velocity;
    float contact; // the distance between centres at which the two touch
    BoughPrecedence precedence;
} BoughNeighbour;

// Of the mesh. The walker's centre stays inside it.
typedef struct BoughMapEdge {
    BoughVec2 from, to, inwards; // the last has unit length
} BoughMapEdge;

typedef struct BoughSurroundings {
    BoughVec2 wish, velocity; // the wish is not zero; the velocity is the last step's
    float radius;
    float horizon, seconds; // how far ahead it looks, and the length of a step
    size_t neighbour_count, edge_count;
    BoughNeighbour neighbours[BOUGH_MOST_NEIGHBOURS];
    BoughMapEdge edges[BOUGH_MOST_EDGES];
} BoughSurroundings;

// Whether the wish would bring it too near a neighbour. That needs no edges.
bool bough_is_crowded(const BoughSurroundings *around);
// How far off an edge can matter.
float bough_edge_reach(const BoughSurroundings *around);
// No faster than the wish.
BoughVec2 bough_avoid(const BoughSurroundings *around);
