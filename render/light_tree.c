// Indexing the lights on the path, for light_choice.c.
//
// Each box of a tree knows the most that a light in it can give: the greatest brightness over the
// least attenuation at the nearest point, or nothing out of range or outside a cone round all its
// spots. The path is a stack, so it is indexed in runs, each less than half as long as the one
// before.
#include "light_tree_internal.h"

enum {
    SHORTEST_RUN = 24,
    CHOICES_WORTH_A_TREE = 16,
};

// A light that is nowhere weaker than the real one, and whose numbers are safe to compare.
typedef struct Envelope {
    BoughVec3 position, attenuation;
    float brightness;
    unsigned family;
} Envelope;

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
                      (terms.z > 0 ? HAS_QUADRATIC : 0) | (has_cone ? HAS_CONE : 0) |
                      (bough_has_range(light) ? HAS_RANGE : 0);
    return family <= HAS_CONSTANT ? constant(each->brightness / terms.x)
                                  : (Envelope){each->position, terms, each->brightness, family};
}

static void set_lane(Float4 vectors[3], size_t lane, Float4 value) {
    for (size_t i = 0; i < 3; i++) vectors[i][lane] = value[i];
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
        fork->range[lane] = fmaxf(fork->range[lane], path[items[i].number].light->range);
        if (items[i].number < fork->earliest[lane]) fork->earliest[lane] = items[i].number;
    }
    set_lane(fork->low, lane, box.low);
    set_lane(fork->high, lane, box.high);
    set_lane(fork->attenuation, lane, attenuation);
    if (!(fork->family & HAS_CONE)) return;
    Float4 extent = (box.high - box.low) * 0.5F;
    fork->radius[lane] = sqrtf(f4_sum(extent * extent)[0]) + 1 / FARTHEST +
                         f4_sum(f4_abs(box.low) + f4_abs(box.high))[0] * BOUGH_BOUND_SLACK;
    fit_cone(fork, lane, path, items, count);
}

// Of the lights in `items`. Its root is the first fork that it adds.
static bool add_tree(BoughLightIndex *index, const BoughPathLight *path, unsigned family) {
    size_t root = index->forks.count;
    if (!bough_box_tree_cut(&index->shape, index->items.items, index->items.count, 1) ||
        !BOUGH_RESERVE(index->forks, root + index->shape.forks.count))
        return false;
    index->forks.count += index->shape.forks.count;
    Fork *forks = index->forks.items + root;
    for (size_t i = index->shape.forks.count; i--;) {
        const BoughTreeFork *shape = &index->shape.forks.items[i];
        Fork fork = {.first_item = UINT32_MAX, .family = family};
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
    return add_tree(index, path, family);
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

bool bough_index_settled_lights(BoughLightIndex *index, const BoughPathLight *path, size_t count) {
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

bool bough_list_light_rows(BoughLightIndex *index, const BoughPathLight *path, size_t count) {
    if (!BOUGH_RESERVE(index->rows, count / 4 + 1)) return false;
    for (; index->listed < count; index->listed++) {
        const BoughPathLight *each = &path[index->listed];
        Envelope envelope = envelope_of(each);
        Row *row = &index->rows.items[index->listed / 4];
        size_t lane = index->listed % 4;
        if (!lane) *row = (Row){0};
        set_lane(row->position, lane, widened(envelope.position));
        set_lane(row->attenuation, lane, widened(envelope.attenuation));
        row->brightness[lane] = each->light->kind == BOUGH_LIGHT_AMBIENT ? -1 : envelope.brightness;
        row->range[lane] = envelope.family & HAS_RANGE ? each->light->range : INFINITY;
    }
    return true;
}

void bough_light_index_shorten(BoughLightIndex *index, size_t count) {
    if (index->cells.light_count > count) index->cells.light_count = 0;
    if (index->listed > count) index->listed = count;
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++) index->has_last &= (size_t)index->last[i] < count;
    for (Run *last; (last = last_run(index)) && last->end > count;) {
        if (count > last->first + last->first_length / 2)
            last->end = count;
        else
            drop_run(index);
    }
    if (!count) index->runs.count = index->forks.count = 0;
}

void bough_light_index_free(BoughLightIndex *index) {
    bough_free(index->cells.table.entries);
    bough_free(index->cells.list.items);
    bough_free(index->cells.rows.items);
    bough_free(index->rows.items);
    bough_free(index->runs.items);
    bough_free(index->forks.items);
    bough_free(index->items.items);
    bough_box_tree_free(&index->shape);
}
