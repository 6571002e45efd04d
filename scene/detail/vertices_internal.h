// What both ways of simplifying need: which vertices are as good as one, and copies of some.
#pragma once

#include "../geometry.h"

// Vertices are in one place if they coincide in every pose, and in one wedge if they also have the
// same texture coordinates and colour. Normals do not count, or a faceted mesh would be all seams.
typedef struct BoughWeld {
    const BoughGeometryData *data;
    uint32_t *place, *wedge; // for each vertex, the one that stands for each
    uint32_t *next;          // round its wedge
} BoughWeld;

// False if memory runs out.
bool bough_weld(BoughWeld *weld, const BoughGeometryData *data);
void bough_weld_free(BoughWeld *weld);
// The vertex in the wedge of this one whose normal is most like `normal`.
uint32_t bough_weld_facing(const BoughWeld *weld, uint32_t vertex, BoughVec3 normal);

// A VertexGeometry of these triangles, with only the vertices that they use.
BoughGeometry *bough_geometry_part(const BoughGeometryData *data, const uint32_t *indices,
                                   size_t index_count, BoughError *error);
