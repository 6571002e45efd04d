// What the search for the strongest lights and the making of its trees share.
#pragma once

#include "light_choice_internal.h"

// Lights that lack different terms of attenuation would spoil each other's limits, so each
// combination of these has its own tree.
enum {
    HAS_CONSTANT = 1,
    HAS_LINEAR = 2,
    HAS_QUADRATIC = 4,
    HAS_CONE = 8,
    HAS_RANGE = 16,
    FAMILIES = 32,
};

enum {
    MOST_IN_ROWS = 256
};

#define ROW_SLACK 1e-5F  // the rows' arithmetic is in floats throughout
#define FARTHEST 1e15F   // squares of distances within this do not overflow
#define CONE_SLACK 0.01F // radians, for rounding

typedef struct BoughLightRun {
    size_t first, end; // on the path; its trees may hold lights past `end`, which have left
    size_t first_length;
    uint32_t roots[FAMILIES], root_count;
} Run;

// Each lane is a light or a fork.
typedef struct BoughLightFork {
    Float4 low[3], high[3], attenuation[3], brightness, range;
    Float4 axis[3], sine, cosine, radius; // of the cone, whose tip is at the middle of the box
    uint32_t earliest[4];                 // on the path
    uint32_t forks[4];                    // or 0 for a light
    uint32_t lane_count, first_item, end_item;
    unsigned family;
} Fork;

// Four neighbours on the path, with no tree: each lane is a light's envelope.
typedef struct BoughLightRow {
    Float4 position[3], attenuation[3], brightness, range;
} Row;

static inline bool is_in_range(BoughVec3 v) {
    return fabsf(v.x) < FARTHEST && fabsf(v.y) < FARTHEST && fabsf(v.z) < FARTHEST;
}

static inline Float4 widened(BoughVec3 v) {
    return (Float4){v.x, v.y, v.z, 0};
}

// Each is false if memory runs out.
// Puts the lights that have stayed on the path for a few draws into trees.
bool bough_index_settled_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count);
// Brings the rows up to date.
bool bough_list_light_rows(BoughLightIndex *index, const BoughPathLight *path, size_t count);

float bough_light_strength(const BoughPathLight *each, BoughBound bound);
// As bough_strongest_lights, for up to MOST_IN_ROWS. False if it leaves the choice to a search.
bool bough_choose_by_cell(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                          BoughBound bound);
