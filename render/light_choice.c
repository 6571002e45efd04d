// The strongest lights at a point, by branch and bound.
//
// Lights that have stayed on the path for a few draws go into trees of boxes. Each box knows the
// most that a light in it can give: the greatest brightness over the least attenuation at the
// nearest point, or nothing outside a cone round all its spots. That limit is worked out in the
// same steps as a light's strength, and rounding keeps order, so the choice is exactly the one that
// looking at every light would make.
//
// The path is a stack, so it is indexed in runs, each less than half as long as the one before.
#include "../object/containers/vector_internal.h"
#include "light_choice_internal.h"

enum {
    FEW_LIGHTS = 13,
    SHORTEST_RUN = 24,
    CHOICES_WORTH_A_TREE = 16,
    // Lights that lack different terms of attenuation would spoil each other's limits, so each
    // combination of these has its own tree.
    HAS_CONSTANT = 1,
    HAS_LINEAR = 2,
    HAS_QUADRATIC = 4,
    HAS_CONE = 8,
    FAMILIES = 16,
};

#define FARTHEST 1e15F   // squares of distances within this do not overflow
#define CONE_SLACK 0.01F // radians, for rounding

typedef struct BoughLightRun {
    size_t first, end; // on the path; its trees may hold lights past `end`, which have left
    size_t first_length;
    uint32_t roots[FAMILIES], root_count;
} Run;

// Each lane is a light or a fork.
typedef struct BoughLightFork {
    Float4 low[3], high[3], attenuation[3], brightness;
    Float4 axis[3], sine, cosine, radius; // of the cone, whose tip is at the middle of the box
    uint32_t earliest[4];                 // on the path
    uint32_t forks[4];                    // or 0 for a light
    uint32_t lane_count, first_item, end_item;
    bool has_cones;
} Fork;

// One light's strength

BoughPathLight bough_path_light(const BoughLightIndex *index, const BoughLight *light) {
    const BoughAffine *world = &light->base.world;
    BoughVec3 color = bough_vec3_add(light->color, light->ambient), axis = {0, 0, 0};
    if (light->kind == BOUGH_LIGHT_SPOT)
        axis = bough_vec3_normalize(bough_affine_direction(world, light->direction));
    return (BoughPathLight){
        light, bough_affine_column(world, 3), axis,
        fabsf(light->intensity * bough_vec3_dot(color, bough_vec3(0.3F, 0.59F, 0.11F))),
        index->choices};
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
        strength /=
            bough_vec3_dot(each->light->attenuation, bough_vec3(1, distance, distance * distance));
    }
    return strength > 0 ? strength : 0;
}

// Making the trees

// A light that is nowhere weaker than the real one, and whose numbers are safe to compare.
typedef struct Envelope {
    BoughVec3 position, attenuation;
    float brightness;
    unsigned family;
} Envelope;

static bool is_in_range(BoughVec3 v) {
    return fabsf(v.x) < FARTHEST && fabsf(v.y) < FARTHEST && fabsf(v.z) < FARTHEST;
}

static bool has_nan(BoughVec3 v) {
    return isnan(v.x) || isnan(v.y) || isnan(v.z);
}

static Envelope constant(float strength) {
    return (Envelope){.attenuation = {1, 0, 0}, .brightness = strength, .family = HAS_CONSTANT};
}

static Envelope envelope_of(const BoughPathLight *each) {
    const BoughLight *light = each->light;
    BoughVec3 terms = light->attenuation;
    if (!(each->brightness > 0)) return constant(0);
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL) return constant(each->brightness);
    if (has_nan(terms) || has_nan(each->position)) return constant(0);
    if (terms.x < 0 || terms.y < 0 || terms.z < 0 || !is_in_range(terms) ||
        !is_in_range(each->position))
        return constant(INFINITY);
    terms = bough_vec3(fabsf(terms.x), fabsf(terms.y), fabsf(terms.z)); // of -0
    bool has_cone = light->kind == BOUGH_LIGHT_SPOT && light->spot_angle < 180 &&
                    fabsf(bough_vec3_dot(each->axis, each->axis) - 1) < 2e-6F;
    unsigned family = (terms.x > 0 ? HAS_CONSTANT : 0) | (terms.y > 0 ? HAS_LINEAR : 0) |
                      (terms.z > 0 ? HAS_QUADRATIC : 0) | (has_cone ? HAS_CONE : 0);
    return family <= HAS_CONSTANT ? constant(each->brightness / terms.x)
                                  : (Envelope){each->position, terms, each->brightness, family};
}

static void set_lane(Float4 vectors[3], size_t lane, Float4 value) {
    for (size_t i = 0; i < 3; i++) vectors[i][lane] = value[i];
}

static Float4 widened(BoughVec3 v) {
    return (Float4){v.x, v.y, v.z, 0};
}

static void fit_cone(Fork *fork, size_t lane, const BoughPathLight *path,
                     const BoughTreeItem *items, size_t count) {
    BoughVec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) sum = bough_vec3_add(sum, path[items[i].number].axis);
    if (bough_vec3_length(sum) < 0.5F) return;
    BoughVec3 axis = bough_vec3_normalize(sum);
    float cosine = 1, degrees = 0;
    for (size_t i = 0; i < count; i++) {
        cosine = fminf(cosine, bough_vec3_dot(axis, path[items[i].number].axis));
        degrees = fmaxf(degrees, path[items[i].number].light->spot_angle);
    }
    float angle = acosf(fmaxf(cosine, -1)) + degrees * (float)(BOUGH_PI / 180) + CONE_SLACK;
    if (angle >= BOUGH_PI) return;
    set_lane(fork->axis, lane, widened(axis));
    fork->sine[lane] = sinf(angle);
    fork->cosine[lane] = cosf(angle);
}

static void fit_lane(Fork *fork, size_t lane, const BoughPathLight *path,
                     const BoughTreeItem *items, size_t count) {
    BoughAlignedBox box = BOUGH_NO_BOX;
    Float4 attenuation = f4_all(INFINITY);
    fork->earliest[lane] = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        Envelope envelope = envelope_of(&path[items[i].number]);
        box = bough_box_with_point(box, widened(envelope.position));
        attenuation = f4_min(attenuation, widened(envelope.attenuation));
        if (envelope.brightness > fork->brightness[lane])
            fork->brightness[lane] = envelope.brightness;
        if (items[i].number < fork->earliest[lane]) fork->earliest[lane] = items[i].number;
    }
    set_lane(fork->low, lane, box.low);
    set_lane(fork->high, lane, box.high);
    set_lane(fork->attenuation, lane, attenuation);
    if (!fork->has_cones) return;
    Float4 extent = (box.high - box.low) * 0.5F;
    fork->radius[lane] = sqrtf(f4_sum(extent * extent)[0]) + 1 / FARTHEST +
                         f4_sum(f4_abs(box.low) + f4_abs(box.high))[0] * BOUGH_BOUND_SLACK;
    fit_cone(fork, lane, path, items, count);
}

// Of the lights in `items`. Its root is the first fork that it adds.
static bool add_tree(BoughLightIndex *index, const BoughPathLight *path, bool has_cones) {
    size_t root = index->forks.count;
    if (!bough_box_tree_cut(&index->shape, index->items.items, index->items.count, 1) ||
        !BOUGH_RESERVE(index->forks, root + index->shape.forks.count))
        return false;
    index->forks.count += index->shape.forks.count;
    Fork *forks = index->forks.items + root;
    for (size_t i = index->shape.forks.count; i--;) {
        const BoughTreeFork *shape = &index->shape.forks.items[i];
        Fork fork = {.first_item = UINT32_MAX, .has_cones = has_cones};
        for (size_t lane = 0; lane < 4 && (shape->counts[lane] || shape->firsts[lane]); lane++) {
            uint32_t first = shape->firsts[lane], end = first + 1;
            if (!shape->counts[lane]) {
                fork.forks[lane] = (uint32_t)root + first;
                end = forks[first].end_item;
                first = forks[first].first_item;
            }
            fit_lane(&fork, lane, path, index->items.items + first, end - first);
            if (first < fork.first_item) fork.first_item = first;
            if (end > fork.end_item) fork.end_item = end;
            fork.lane_count++;
        }
        forks[i] = fork;
    }
    return true;
}

static bool add_family(BoughLightIndex *index, Run *run, const BoughPathLight *path,
                       unsigned family) {
    index->items.count = 0;
    for (size_t i = run->first; i < run->end; i++) {
        Envelope envelope = envelope_of(&path[i]);
        if (envelope.family != family || path[i].light->kind == BOUGH_LIGHT_AMBIENT) continue;
        // Lights that are the same everywhere are grouped by strength instead.
        BoughVec3 at = family == HAS_CONSTANT
                           ? bough_vec3(fminf(envelope.brightness, FARTHEST), 0, 0)
                           : envelope.position;
        if (!BOUGH_PUSH(index->items, (BoughTreeItem){{at.x, at.y, at.z}, (uint32_t)i}))
            return false;
    }
    if (!index->items.count) return true;
    run->roots[run->root_count++] = (uint32_t)index->forks.count;
    return add_tree(index, path, family & HAS_CONE);
}

static Run *last_run(const BoughLightIndex *index) {
    return index->runs.count ? &index->runs.items[index->runs.count - 1] : NULL;
}

static size_t indexed_count(const BoughLightIndex *index) {
    return index->runs.count ? index->runs.items[index->runs.count - 1].end : 0;
}

static void drop_run(BoughLightIndex *index) {
    const Run *run = &index->runs.items[--index->runs.count];
    if (run->root_count) index->forks.count = run->roots[0];
}

static bool index_settled_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count) {
    size_t first = indexed_count(index), end = first + SHORTEST_RUN - 1;
    while (end < count && index->choices - path[end].since >= CHOICES_WORTH_A_TREE) end++;
    if (end - first < SHORTEST_RUN) return true;
    for (const Run *last; (last = last_run(index)) && first - last->first <= 2 * (end - first);) {
        first = last->first;
        drop_run(index);
    }
    Run run = {.first = first, .end = end, .first_length = end - first};
    unsigned families = 0;
    for (size_t i = first; i < end; i++) families |= 1U << envelope_of(&path[i]).family;
    for (unsigned family = 0; family < FAMILIES; family++)
        if (families >> family & 1 && !add_family(index, &run, path, family)) return false;
    return BOUGH_PUSH(index->runs, run);
}

void bough_light_index_shorten(BoughLightIndex *index, size_t count) {
    for (Run *last; (last = last_run(index)) && last->end > count;) {
        if (count > last->first + last->first_length / 2)
            last->end = count;
        else
            drop_run(index);
    }
    if (!count) index->runs.count = index->forks.count = 0;
}

void bough_light_index_free(BoughLightIndex *index) {
    bough_free(index->runs.items);
    bough_free(index->forks.items);
    bough_free(index->items.items);
    bough_box_tree_free(&index->shape);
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
} Search;

static inline void keep(Search *search, Rank rank) {
    search->best[search->count < BOUGH_MAX_LIGHTS ? search->count++ : search->weakest] = rank;
    if (search->count < BOUGH_MAX_LIGHTS) return;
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

static inline void consider(Search *search, uint32_t place) {
    const BoughPathLight *each = &search->path[place];
    Rank rank = rank_of(strength_at(each, search->bound.center), place);
    if (rank > search->to_beat && each->light->kind == BOUGH_LIGHT_SPOT &&
        cone_misses(each, search->bound))
        rank = rank_of(0, place);
    if (rank > search->to_beat) keep(search, rank);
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
    typedef double Double4 __attribute__((vector_size(32))); // to round as length_of does
    Float4 center = widened(bound.center), distance = f4_all(0);
    Double4 squared = {0};
    for (size_t i = 0; i < 3; i++) {
        Float4 gap = f4_max(f4_max(fork->low[i] - center[i], center[i] - fork->high[i]), f4_all(0));
        Double4 wide = __builtin_convertvector(gap, Double4);
        squared += wide * wide;
    }
    for (size_t lane = 0; lane < 4; lane++) distance[lane] = (float)sqrt(squared[lane]);
    Float4 limits = fork->brightness / (fork->attenuation[0] + fork->attenuation[1] * distance +
                                        fork->attenuation[2] * (distance * distance));
    limits = f4_min(limits, f4_all(INFINITY)); // for NaN
    return fork->has_cones ? f4_keep(limits, ~cones_miss(fork, center, bound.radius)) : limits;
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
        BoughLightKind kind = path[i].light->kind;
        strengths[i] = kind == BOUGH_LIGHT_AMBIENT ? -1
                       : kind == BOUGH_LIGHT_SPOT && cone_misses(&path[i], bound)
                           ? 0
                           : strength_at(&path[i], bound.center);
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

bool bough_strongest_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count,
                            BoughBound bound, const BoughLight *chosen[BOUGH_MAX_LIGHTS]) {
    if (count <= FEW_LIGHTS) {
        choose_among_few(path, count, bound, chosen);
        return true;
    }
    if (!index_settled_lights(index, path, count)) return false;
    index->choices++;
    Search search = {.path = path, .bound = bound};
    size_t searched = 0;
    for (size_t i = 0; i < index->runs.count && is_in_range(bound.center); i++) {
        const Run *run = &index->runs.items[i];
        for (size_t j = 0; j < run->root_count; j++)
            search_tree(&search, index->forks.items, run->roots[j], run->end);
        searched = run->end;
    }
    for (size_t i = searched; i < count; i++)
        if (path[i].light->kind != BOUGH_LIGHT_AMBIENT) consider(&search, (uint32_t)i);
    list_in_path_order(&search, chosen);
    return true;
}
