// The lights on the culler's path, and the search for the strongest of them.
#pragma once

#include "../object/containers/vector_internal.h"
#include "../scene/light.h"
#include "../scene/math/box_tree_internal.h"
#include "draw_list_internal.h"
#include "table_internal.h"

typedef struct BoughPathLight {
    const BoughLight *light;
    BoughVec3 position; // in world space; loaded as four floats with the next
    float brightness;   // before attenuation
    BoughVec3 attenuation, axis;
    bool is_special; // it is not a point light without a range
    size_t since;    // how many choices had been made when it joined the path
} BoughPathLight;

// See light_cells.c.
typedef struct BoughLightCells {
    size_t light_count, draws; // of the path as it now is
    BoughVec3 corner;
    float edge;
    BoughTable table; // from a cube's place in the grid to its place in `list`
    BOUGH_VECTOR(struct BoughLightCell) list;
    BOUGH_VECTOR(struct BoughLightRow) rows;
    size_t recent;
} BoughLightCells;

// All zeros is empty. It keeps its memory from cull to cull.
typedef struct BoughLightIndex {
    size_t choices;
    BoughLightChoice chosen;
    int32_t last[BOUGH_MAX_LIGHTS]; // their places on the path, in any order
    bool has_last;
    bool is_repeat; // they are those of the choice before
    BOUGH_VECTOR(struct BoughLightRow) rows;
    size_t listed;                           // lights in those
    BOUGH_VECTOR(struct BoughLightRun) runs; // stretches of the path, from its start
    BOUGH_VECTOR(struct BoughLightFork) forks;
    BOUGH_VECTOR(BoughTreeItem) items; // this and `shape` serve while a tree is made
    BoughBoxTree shape;
    BoughLightCells cells;
} BoughLightIndex;

BoughPathLight bough_path_light(const BoughLightIndex *index, const BoughLight *light);
// Call it when the path has been cut back to `count` lights.
void bough_light_index_shorten(BoughLightIndex *index, size_t count);
// Sets `chosen` to those that are brightest at the centre of the bound, in path order; of equals,
// the earlier. The path must have enough that are not ambient. False if memory runs out.
bool bough_strongest_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                            BoughBound bound);
void bough_light_index_free(BoughLightIndex *index);
