// The strongest lights at a point, by branch and bound.
//
// Neighbouring draws mostly choose the same lights, so the search starts from the last choice, and
// looks only for lights that better it: among a few hundred by trying them four at a time, and
// among more through trees of boxes. A box's limit is worked out in the same steps as a light's
// strength, and rounding keeps order, so the choice is exactly the one that looking at every light
// would make.
#include "light_tree_internal.h"

enum {
    FEW_LIGHTS = 13,
};

// One light's strength

BoughPathLight bough_path_light(const BoughLightIndex *index, const BoughLight *light) {
    const BoughAffine *world = &light->base.world;
    BoughVec3 color = bough_vec3_add(light->color, light->ambient), axis = {0, 0, 0};
    if (light->kind == BOUGH_LIGHT_SPOT)
        axis = bough_vec3_normalize(bough_affine_direction(world, light->direction));
    bool is_plain = light->kind == BOUGH_LIGHT_POINT && !bough_has_range(light);
    return (BoughPathLight){
        .light = light,
        .position = bough_affine_column(world, 3),
        .brightness =
            fabsf(light->intensity * bough_vec3_dot(color, bough_vec3(0.3F, 0.59F, 0.11F))),
        .attenuation = light->attenuation,
        .axis = axis,
        .is_special = !is_plain,
        .since = index->choices};
}

// As bough_vec3_length, without the call.
static inline float length_of(BoughVec3 v) {
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

static bool cone_misses(const BoughPathLight *spot, BoughBound bound) {
    BoughVec3 to_center = bough_vec3_sub(bound.center, spot->position);
    float distance = length_of(to_center);
    if (distance <= bound.radius) return false;
    double off_axis = acos(fmin(fmax(bough_vec3_dot(spot->axis, to_center) / distance, -1), 1));
    return off_axis - asin((double)bound.radius / distance) >
           spot->light->spot_angle * BOUGH_PI / 180;
}

// Whatever way it points.
static inline float strength_at(const BoughPathLight *each, BoughVec3 point) {
    float strength = each->brightness;
    if (each->light->kind != BOUGH_LIGHT_DIRECTIONAL) {
        float distance = length_of(bough_vec3_sub(point, each->position));
        strength /= bough_vec3_dot(each->attenuation, bough_vec3(1, distance, distance * distance));
    }
    return strength > 0 ? strength : 0;
}

// What its cone and its range leave of that. The range counts from the nearest part of the bound.
static float limited(const BoughPathLight *each, BoughBound bound, float strength) {
    if (each->light->kind == BOUGH_LIGHT_SPOT && cone_misses(each, bound)) return 0;
    if (!bough_has_range(each->light)) return strength;
    float gap = length_of(bough_vec3_sub(bound.center, each->position)) - bound.radius;
    if (gap >= each->light->range) return 0;
    float share = gap > 0 ? gap / each->light->range : 0;
    strength *= 1 - share * share * (share * share);
    return strength > 0 ? strength : 0;
}

float bough_light_strength(const BoughPathLight *each, BoughBound bound) {
    return limited(each, bound, strength_at(each, bound.center));
}

// Searching

// Greater for the stronger light, and of equals for the earlier. Never 0.
typedef uint64_t Rank;

static inline Rank rank_of(float strength, uint32_t place) {
    uint32_t bits; // which floats that are not negative have in order
    memcpy(&bits, &strength, sizeof bits);
    return (Rank)bits << 32 | (UINT32_MAX - place);
}

static inline int32_t place_of(Rank rank) {
    return (int32_t)(UINT32_MAX - (uint32_t)rank);
}

typedef struct Search {
    const BoughPathLight *path;
    BoughBound bound;
    Rank best[BOUGH_MAX_LIGHTS];
    size_t count, weakest; // in `best`
    Rank to_beat;          // 0 until `best` is full
    bool has_changed;      // since it started
    Mask4 tried[2];        // the places that it started with, or -1
} Search;

static inline void find_weakest(Search *search) {
    size_t weakest = 0;
    Rank least = search->best[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < BOUGH_MAX_LIGHTS; i++) {
        weakest = search->best[i] < least ? i : weakest;
        least = search->best[i] < least ? search->best[i] : least;
    }
    search->weakest = weakest;
    search->to_beat = least;
}

static inline bool was_tried(const Search *search, uint32_t place) {
    return bough_lane_bits((search->tried[0] == (int32_t)place) |
                           (search->tried[1] == (int32_t)place));
}

static inline void consider(Search *search, uint32_t place) {
    if (was_tried(search, place)) return;
    const BoughPathLight *each = &search->path[place];
    float strength = strength_at(each, search->bound.center);
    if (each->is_special && rank_of(strength, place) > search->to_beat)
        strength = limited(each, search->bound, strength);
    if (rank_of(strength, place) <= search->to_beat) return;
    search->best[search->count < BOUGH_MAX_LIGHTS ? search->count++ : search->weakest] =
        rank_of(strength, place);
    if (search->count == BOUGH_MAX_LIGHTS) find_weakest(search);
    search->has_changed = true;
}

// Rounded as length_of does.
static inline Float4 lengths_of(const Float4 parts[3]) {
    typedef double Double4 __attribute__((vector_size(32)));
    Double4 squared = {0};
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        Double4 wide = __builtin_convertvector(parts[i], Double4);
        squared += wide * wide;
    }
#pragma GCC unroll 4
    for (size_t lane = 0; lane < 4; lane++) squared[lane] = sqrt(squared[lane]);
    return __builtin_convertvector(squared, Float4);
}

// As strength_at, for four lights.
static inline Float4 strengths_at(const BoughPathLight *path, const int32_t places[4],
                                  BoughVec3 point) {
    Float4 from[4], terms[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        from[i] = f4_load(&path[places[i]].position);
        terms[i] = f4_load(&path[places[i]].attenuation);
    }
    f4_transpose(from);
    f4_transpose(terms);
    Float4 distance =
        lengths_of((Float4[]){point.x - from[0], point.y - from[1], point.z - from[2]});
    Float4 strengths =
        from[3] / (terms[0] + terms[1] * distance + terms[2] * (distance * distance));
    return f4_keep(strengths, strengths > 0);
}

static void start_from(Search *search, const int32_t places[BOUGH_MAX_LIGHTS]) {
    memcpy(search->tried, places, sizeof search->tried);
    BoughVec3 center = search->bound.center;
    float strengths[BOUGH_MAX_LIGHTS];
    f4_store(strengths, strengths_at(search->path, places, center));
    f4_store(strengths + 4, strengths_at(search->path, places + 4, center));
#pragma GCC unroll 8
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++) {
        const BoughPathLight *each = &search->path[places[i]];
        float strength = strengths[i];
        if (each->is_special) strength = limited(each, search->bound, strength_at(each, center));
        search->best[i] = rank_of(strength, (uint32_t)places[i]);
    }
    search->count = BOUGH_MAX_LIGHTS;
    find_weakest(search);
}

static float strength_to_beat(const Search *search) {
    uint32_t bits = (uint32_t)(search->to_beat >> 32);
    float strength;
    memcpy(&strength, &bits, sizeof strength);
    return strength;
}

// A bit for each light of up to 16 rows that may be as strong as `least`.
static inline uint64_t screen(const Row *rows, size_t count, BoughBound bound, float least) {
    uint64_t passed = 0;
    for (size_t i = count; i--;) {
        const Row *row = &rows[i];
        Float4 x = row->position[0] - bound.center.x, y = row->position[1] - bound.center.y;
        Float4 z = row->position[2] - bound.center.z, squared = x * x + y * y + z * z;
        Float4 distance = f4_sqrt(squared);
        Float4 divisor =
            row->attenuation[0] + row->attenuation[1] * distance + row->attenuation[2] * squared;
        Mask4 fails = ((row->brightness < least * divisor) & (divisor < INFINITY)) |
                      (distance * (1 - ROW_SLACK) > row->range + bound.radius);
        passed = passed << 4 | (~bough_lane_bits(fails) & 15);
    }
    return passed;
}

static void search_rows(Search *search, const BoughLightIndex *index, size_t count) {
    uint64_t tried[MOST_IN_ROWS / 64] = {0};
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++)
        tried[index->last[i] / 64] |= (uint64_t)1 << index->last[i] % 64;
    for (size_t first = 0; first < count; first += 64) {
        size_t lights = count - first < 64 ? count - first : 64;
        uint64_t passed = screen(index->rows.items + first / 4, (lights + 3) / 4, search->bound,
                                 strength_to_beat(search) * (1 - ROW_SLACK));
        for (passed &= ~tried[first / 64] & UINT64_MAX >> (64 - lights); passed;
             passed &= passed - 1) {
            size_t place = first + (size_t)__builtin_ctzll(passed);
            if (search->path[place].light->kind != BOUGH_LIGHT_AMBIENT)
                consider(search, (uint32_t)place);
        }
    }
}

static Mask4 cones_miss(const Fork *fork, Float4 center, float radius) {
    Float4 along = f4_all(0), squared = f4_all(0);
    for (size_t i = 0; i < 3; i++) {
        Float4 offset = center[i] - (fork->low[i] + fork->high[i]) * 0.5F;
        along += offset * fork->axis[i];
        squared += offset * offset;
    }
    Float4 across = f4_sqrt(f4_max(squared - along * along, f4_all(0)));
    return across * fork->cosine - along * fork->sine > (fork->radius + radius) * (1 + CONE_SLACK);
}

static inline Float4 limits_of(const Fork *fork, BoughBound bound) {
    Float4 center = widened(bound.center), gaps[3];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        gaps[i] = f4_max(f4_max(fork->low[i] - center[i], center[i] - fork->high[i]), f4_all(0));
    Float4 distance = lengths_of(gaps);
    Float4 limits = fork->brightness / (fork->attenuation[0] + fork->attenuation[1] * distance +
                                        fork->attenuation[2] * (distance * distance));
    limits = f4_min(limits, f4_all(INFINITY)); // for NaN
    if (fork->family & HAS_RANGE)
        limits = f4_keep(limits, ~(distance - bound.radius >= fork->range));
    return fork->family & HAS_CONE ? f4_keep(limits, ~cones_miss(fork, center, bound.radius))
                                   : limits;
}

static void search_tree(Search *search, const Fork *forks, uint32_t root, size_t end) {
    struct {
        Rank limit;
        uint32_t fork;
    } waiting[3 * BOUGH_TREE_DEPTH + 4];
    waiting[0].limit = UINT64_MAX;
    waiting[0].fork = root;
    for (size_t count = 1; count;) {
        if (waiting[--count].limit <= search->to_beat) continue;
        const Fork *fork = &forks[waiting[count].fork];
        Float4 limits = limits_of(fork, search->bound);
        for (size_t lane = 0, siblings = count; lane < fork->lane_count; lane++) {
            Rank limit = rank_of(limits[lane], fork->earliest[lane]);
            if (limit <= search->to_beat || fork->earliest[lane] >= end) continue;
            if (!fork->forks[lane]) {
                consider(search, fork->earliest[lane]);
                continue;
            }
            size_t at = count++; // the most promising goes on top
            for (; at > siblings && waiting[at - 1].limit > limit; at--)
                waiting[at] = waiting[at - 1];
            waiting[at].limit = limit;
            waiting[at].fork = fork->forks[lane];
        }
    }
}

static void list_in_path_order(const Search *search, const BoughLight *chosen[BOUGH_MAX_LIGHTS]) {
    _Static_assert(BOUGH_MAX_LIGHTS == 8, "they fill two vectors");
    const Rank *best = search->best;
    Mask4 low = {place_of(best[0]), place_of(best[1]), place_of(best[2]), place_of(best[3])},
          high = {place_of(best[4]), place_of(best[5]), place_of(best[6]), place_of(best[7])};
    Mask4 before_low = {0}, before_high = {0};
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++) {
        before_low -= place_of(best[i]) < low; // true is -1
        before_high -= place_of(best[i]) < high;
    }
    for (size_t i = 0; i < 4; i++) {
        chosen[before_low[i]] = search->path[low[i]].light;
        chosen[before_high[i]] = search->path[high[i]].light;
    }
}

// Where only a few are too many, it is quicker to strike out the weakest.
static void choose_among_few(const BoughPathLight *path, size_t count, BoughBound bound,
                             const BoughLight *chosen[BOUGH_MAX_LIGHTS]) {
    float strengths[FEW_LIGHTS];
    for (size_t i = 0; i < count; i++) {
        strengths[i] = strength_at(&path[i], bound.center);
        if (path[i].is_special) strengths[i] = limited(&path[i], bound, strengths[i]);
        if (path[i].light->kind == BOUGH_LIGHT_AMBIENT) strengths[i] = -1;
    }
    unsigned left = (1U << count) - 1;
    for (size_t excess = count - BOUGH_MAX_LIGHTS; excess; excess--) {
        size_t weakest = 0;
        float least = INFINITY;
        for (size_t i = 0; i < count; i++)
            if (left >> i & 1 && strengths[i] <= least) least = strengths[weakest = i];
        left &= ~(1U << weakest);
    }
    for (; left; left &= left - 1) *chosen++ = path[__builtin_ctz(left)].light;
}

// False if memory runs out.
static bool search_trees(Search *search, BoughLightIndex *index, size_t count) {
    if (!bough_index_settled_lights(index, search->path, count)) return false;
    size_t searched = 0;
    for (size_t i = 0; i < index->runs.count && is_in_range(search->bound.center); i++) {
        const Run *run = &index->runs.items[i];
        for (size_t j = 0; j < run->root_count; j++)
            search_tree(search, index->forks.items, run->roots[j], run->end);
        searched = run->end;
    }
    for (size_t i = searched; i < count; i++)
        if (search->path[i].light->kind != BOUGH_LIGHT_AMBIENT) consider(search, (uint32_t)i);
    return true;
}

bool bough_strongest_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                            BoughBound bound) {
    if (count <= FEW_LIGHTS) {
        choose_among_few(path, count, bound, index->chosen.lights);
        index->has_last = index->is_repeat = false;
        return true;
    }
    index->choices++;
    if (count <= MOST_IN_ROWS && bough_choose_by_cell(index, path, count, bound)) return true;
    Search search = {.path = path, .bound = bound, .tried = {{-1, -1, -1, -1}, {-1, -1, -1, -1}}};
    if (index->has_last) start_from(&search, index->last);
    // Near the ends of a float's range, the rows' slack would not cover their rounding.
    float least = strength_to_beat(&search);
    if (count <= MOST_IN_ROWS && least > 1e-15F && least < 1e15F && is_in_range(bound.center)) {
        if (!bough_list_light_rows(index, path, count)) return false;
        search_rows(&search, index, count);
    } else if (!search_trees(&search, index, count)) {
        return false;
    }
    index->is_repeat = !search.has_changed;
    if (index->is_repeat) return true;
    list_in_path_order(&search, index->chosen.lights);
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++) index->last[i] = place_of(search.best[i]);
    return index->has_last = true;
}
