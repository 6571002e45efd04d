// A short way to the strongest lights, for a path that many draws share.
//
// Space is cut into cubes, each made on first need with the few lights that can be among the
// strongest anywhere in it. Their strengths are taken roughly, four at a time, and the cube's last
// choice is mended by swaps. Where rounding could decide, it gives up, and light_choice.c searches.
#include "light_tree_internal.h"

enum {
    MOST_LISTED = 32,
    MOST_SPLITS = 3, // of a cube that has more lights than that
    // So that cubes which turn out to serve few draws cost little.
    DRAWS_BEFORE_CELLS = 48,
    DRAWS_FOR_A_CELL = 8,
};

typedef struct BoughLightCell {
    Float4 low, high;
    float most_radius; // of a bound that the list holds for
    uint32_t first_row, count;
    uint32_t chosen, rough; // bits; the rows give only a limit for the rough ones
    bool is_crowded;
    uint8_t places[MOST_LISTED];
} Cell;

_Static_assert(MOST_IN_ROWS <= 256, "a place is a byte");

static const float MARGIN = 1 + 4 * ROW_SLACK;

static inline Float4 divisors(const Row *row, Float4 squared) {
    return row->attenuation[0] + row->attenuation[1] * f4_sqrt(squared) +
           row->attenuation[2] * squared;
}

// Cubes about as wide as the lights are apart, if those are spread over a floor.
static void lay_grid(BoughLightCells *cells, const BoughPathLight *path, size_t count) {
    Float4 low = f4_all(INFINITY), high = -low;
    for (size_t i = 0; i < count; i++) {
        if (path[i].light->kind == BOUGH_LIGHT_DIRECTIONAL || !is_in_range(path[i].position))
            continue;
        low = f4_min(low, widened(path[i].position));
        high = f4_max(high, widened(path[i].position));
    }
    Float4 size = high - low;
    float longest = f4_largest(size)[0];
    float area = fmaxf(size[0] * size[1], fmaxf(size[1] * size[2], size[2] * size[0]));
    cells->edge = fmaxf(sqrtf(area / (float)count), longest / (float)count);
    Float4 corner = (low + high - cells->edge) * 0.5F;
    cells->corner = bough_vec3(corner[0], corner[1], corner[2]);
}

static bool is_rough(const BoughPathLight *each, float limit) {
    return each->light->kind == BOUGH_LIGHT_SPOT || bough_has_range(each->light) ||
           limit == INFINITY;
}

// What the light gives everywhere in the cube, at the least.
static float least_strength(const BoughPathLight *each, float unlimited, float farthest) {
    if (each->light->kind == BOUGH_LIGHT_SPOT || unlimited == INFINITY) return 0;
    float share = bough_has_range(each->light) ? farthest / each->light->range : 0;
    return share < 0.9F ? unlimited * (1 - share * share * (share * share)) : 0;
}

// Keeps the greatest, in falling order.
static void keep_if_great(float greatest[BOUGH_MAX_LIGHTS], float number) {
    size_t at = BOUGH_MAX_LIGHTS - 1;
    for (; at && greatest[at - 1] < number; at--) greatest[at] = greatest[at - 1];
    greatest[at] = number;
}

// Fills in the most that each light gives in the cube. Returns what eight of them give all over it.
static float survey(const BoughLightIndex *index, const BoughPathLight *path, size_t count,
                    Cell *cell, float *most) {
    float sure[BOUGH_MAX_LIGHTS] = {0}, edge = cell->high[0] - cell->low[0];
    for (size_t first = 0; first < count; first += 4) {
        const Row *row = &index->rows.items[first / 4];
        Float4 near = f4_all(0), far = near;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            Float4 below = cell->low[i] - row->position[i],
                   above = row->position[i] - cell->high[i];
            Float4 gap = f4_max(f4_max(below, above), f4_all(0)), reach = f4_min(below, above);
            near += gap * gap;
            far += reach * reach;
        }
        Mask4 is_out = f4_sqrt(near) > (row->range + edge) * MARGIN;
        if (bough_lane_bits(is_out & (row->brightness > 0))) cell->most_radius = edge;
        f4_store(most + first, f4_keep(row->brightness / divisors(row, near), ~is_out));
        Float4 least = row->brightness / divisors(row, far);
        for (uint32_t lanes = bough_lane_bits(least > sure[BOUGH_MAX_LIGHTS - 1]); lanes;
             lanes &= lanes - 1) {
            size_t lane = (size_t)__builtin_ctz(lanes);
            float strength = first + lane < count ? least_strength(&path[first + lane], least[lane],
                                                                   sqrtf(far[lane]))
                                                  : 0;
            if (strength > sure[BOUGH_MAX_LIGHTS - 1]) keep_if_great(sure, strength);
        }
    }
    return sure[BOUGH_MAX_LIGHTS - 1];
}

static void copy_lane(Row *to, size_t lane, const Row *from, size_t own) {
    if (!lane) *to = (Row){.position = {f4_all(FARTHEST)}, .attenuation = {f4_all(1)}};
    for (size_t i = 0; i < 3; i++) {
        to->position[i][lane] = from->position[i][own];
        to->attenuation[i][lane] = from->attenuation[i][own];
    }
    to->brightness[lane] = from->brightness[own];
}

// It lists none if it cannot be of use. There must be room for its rows.
static void list_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                        Cell *cell) {
    float most[MOST_IN_ROWS], sure = survey(index, path, count, cell, most);
    if (!(sure > 1e-15F && sure < 1e15F)) return;
    uint32_t listed = 0;
    for (size_t first = 0; first < count; first += 4)
        for (uint32_t lanes = bough_lane_bits(f4_load(most + first) * (MARGIN * MARGIN) >= sure);
             lanes && first + (size_t)__builtin_ctz(lanes) < count; lanes &= lanes - 1) {
            cell->is_crowded = listed == MOST_LISTED;
            if (cell->is_crowded) return;
            cell->places[listed++] = (uint8_t)(first + (size_t)__builtin_ctz(lanes));
        }
    BoughLightCells *cells = &index->cells;
    cell->first_row = (uint32_t)cells->rows.count;
    cell->count = listed;
    for (uint32_t i = 0; i < listed; i++) {
        size_t place = cell->places[i];
        const Row *from = &index->rows.items[place / 4];
        copy_lane(&cells->rows.items[cell->first_row + i / 4], i % 4, from, place % 4);
        cell->rough |= (uint32_t)is_rough(&path[place], from->brightness[place % 4]) << i;
        for (size_t k = 0; k < BOUGH_MAX_LIGHTS; k++)
            cell->chosen |= (uint32_t)(index->last[k] == (int32_t)place) << i;
    }
    cells->rows.count += (listed + 3) / 4;
    while (__builtin_popcount(cell->chosen) < BOUGH_MAX_LIGHTS) cell->chosen |= cell->chosen + 1;
}

// NULL if it is not worth making yet, or memory runs out.
static Cell *cell_at(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                     BoughVec3 point, uint32_t splits) {
    BoughLightCells *cells = &index->cells;
    float edge = cells->edge / (float)(1U << splits);
    Float4 steps = widened(bough_vec3_sub(point, cells->corner)) / edge;
    if (bough_lane_bits(f4_abs(steps) < 30000) != 15) return NULL;
    Mask4 whole = __builtin_convertvector(steps, Mask4);
    whole += steps < 0; // true is -1
    BoughTableKey key = {(uint32_t)whole[0] << 16 | (uint16_t)whole[1], (uint32_t)whole[2] << 2,
                         splits};
    uint32_t number = bough_table_get(&cells->table, key);
    if (number != BOUGH_ABSENT) return &cells->list.items[number];
    if (cells->draws < DRAWS_BEFORE_CELLS + DRAWS_FOR_A_CELL * cells->list.count ||
        !bough_list_light_rows(index, path, count) ||
        !BOUGH_RESERVE(cells->rows, cells->rows.count + MOST_LISTED / 4) ||
        !BOUGH_RESERVE(cells->list, cells->list.count + 1) ||
        !bough_table_put(&cells->table, key, (uint32_t)cells->list.count))
        return NULL;
    Cell *cell = &cells->list.items[cells->list.count++];
    Float4 low = widened(cells->corner) + __builtin_convertvector(whole, Float4) * edge;
    *cell = (Cell){.low = low, .high = low + edge, .most_radius = INFINITY};
    list_lights(index, path, count, cell);
    return cell;
}

static inline bool serves(const Cell *cell, BoughBound bound) {
    Float4 center = widened(bound.center);
    return cell && cell->count && bound.radius <= cell->most_radius && bound.radius >= 0 &&
           bough_lane_bits((cell->low <= center) & (center <= cell->high)) == 15;
}

static inline Mask4 lanes_of(uint32_t bits) {
    return ((int32_t)(bits & 15) & (Mask4){1, 2, 4, 8}) != 0;
}

static inline uint32_t lights_equal_to(const Float4 *strengths, size_t rows, Float4 strength) {
    uint32_t bits = 0;
    for (size_t i = rows; i--;) bits = bits << 4 | bough_lane_bits(strengths[i] == strength);
    return bits;
}

// False if a light is so near that the rows' rounding has no bound.
static inline bool take_strengths(const Row *rows, size_t count, BoughVec3 point,
                                  Float4 *strengths) {
    Float4 smallest = f4_all(1);
    for (size_t i = 0; i < count; i++) {
        Float4 x = rows[i].position[0] - point.x, y = rows[i].position[1] - point.y;
        Float4 z = rows[i].position[2] - point.z, squared = x * x + y * y + z * z;
        Float4 divisor = divisors(&rows[i], squared);
        smallest = f4_min(smallest, f4_min(squared, divisor));
        strengths[i] = rows[i].brightness / divisor;
    }
    return !bough_lane_bits(smallest < 1e-30F);
}

// Swaps the weakest that is chosen for the strongest that is not, until that would be no gain.
static bool mend_choice(Cell *cell, const Row *rows, const BoughPathLight *path, BoughBound bound) {
    Float4 strengths[MOST_LISTED / 4];
    size_t count = (cell->count + 3) / 4;
    if (!take_strengths(rows, count, bound.center, strengths)) return false;
    for (uint32_t rough = cell->rough, wanted = cell->chosen;;) {
        for (wanted &= rough, rough &= ~wanted; wanted; wanted &= wanted - 1) {
            int i = __builtin_ctz(wanted);
            strengths[i / 4][i % 4] = bough_light_strength(&path[cell->places[i]], bound);
        }
        Float4 weakest = f4_all(INFINITY), strongest = f4_all(0);
        for (size_t i = 0; i < count; i++) {
            Mask4 is_chosen = lanes_of(cell->chosen >> 4 * i);
            weakest = f4_min(weakest, f4_choose(is_chosen, strengths[i], weakest));
            strongest = f4_max(strongest, f4_keep(strengths[i], ~is_chosen));
        }
        weakest = -f4_largest(-weakest), strongest = f4_largest(strongest);
        if (strongest[0] * MARGIN < weakest[0]) return true;
        uint32_t better = lights_equal_to(strengths, count, strongest) & ~cell->chosen;
        wanted = better &= -better;
        if (better & rough) continue;
        if (!(weakest[0] * MARGIN < strongest[0])) return false;
        uint32_t worse = lights_equal_to(strengths, count, weakest) & cell->chosen;
        cell->chosen ^= better | (worse & -worse);
    }
}

static void take_choice(BoughLightIndex *index, const BoughPathLight *path, const Cell *cell) {
    uint32_t bits = cell->chosen;
    bool is_same = true;
#pragma GCC unroll 8
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++, bits &= bits - 1) {
        int32_t place = index->last[i] = cell->places[__builtin_ctz(bits)];
        is_same &= index->chosen.lights[i] == path[place].light;
        index->chosen.lights[i] = path[place].light;
    }
    index->is_repeat = is_same;
    index->has_last = true;
}

bool bough_choose_by_cell(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                          BoughBound bound) {
    BoughLightCells *cells = &index->cells;
    if (cells->light_count != count) {
        cells->light_count = count;
        cells->draws = 0;
    }
    if (++cells->draws < DRAWS_BEFORE_CELLS) return false;
    if (cells->draws == DRAWS_BEFORE_CELLS) {
        bough_table_clear(&cells->table);
        cells->list.count = cells->rows.count = cells->recent = 0;
        lay_grid(cells, path, count);
    }
    Cell *cell = cells->list.count ? &cells->list.items[cells->recent] : NULL;
    for (uint32_t splits = 0; !serves(cell, bound); splits++) {
        if (splits > MOST_SPLITS || (splits && !(cell && cell->is_crowded))) return false;
        cell = cell_at(index, path, count, bound.center, splits);
    }
    cells->recent = (size_t)(cell - cells->list.items);
    if (!mend_choice(cell, cells->rows.items + cell->first_row, path, bound)) return false;
    take_choice(index, path, cell);
    return true;
}
