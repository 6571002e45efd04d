// Finding the children of a wide node that reach into a region.
//
// The tree is never edited. A child that changes becomes loose: the tree's leaf is ignored,
// and every search tests the child by itself. Once those tests have cost about as much as a new
// tree would, it is built again. So a level with a few things moving about keeps its tree, and a
// crowd that is searched once a frame never pays for one.
#include "../../object/containers/vector_internal.h"
#include "wide_internal.h"

enum {
    GROUP = BOUGH_WIDE_GROUP,
    SCANS_WORTH_A_TREE = 32,
    FEW_LOOSE = 128, // never worth a new tree
    FEW_FOUND = 48,  // to sort by insertion
};

static void set_bit(uint64_t *bits, size_t place) {
    bits[place / GROUP] |= (uint64_t)1 << place % GROUP;
}

void bough_wide_drop_tree(BoughWideIndex *wide) {
    for (size_t i = 0; i < wide->loose.count; i++) wide->is_loose[wide->loose.items[i] / GROUP] = 0;
    bough_box_tree_free(&wide->tree);
    bough_free(wide->boxes);
    bough_free(wide->tight_forks);
    bough_free(wide->loose.items);
    memset(&wide->loose, 0, sizeof wide->loose);
    wide->boxes = NULL;
    wide->tight_forks = NULL;
    wide->tree_id = 0;
    wide->changes = wide->scanned = 0;
}

static bool loosen(BoughWideIndex *wide, size_t place) {
    if (!BOUGH_PUSH(wide->loose, (uint32_t)place)) return false;
    set_bit(wide->is_loose, place);
    return true;
}

void bough_wide_note_change(BoughWideIndex *wide, size_t place) {
    if (bough_wide_is_loose(wide, place)) return;
    if (++wide->changes > bough_wide_end(wide) / 2 || (wide->boxes && !loosen(wide, place)))
        bough_wide_drop_tree(wide);
}

static BoughAlignedBox box_of(const void *wide, const uint32_t *place, size_t one) {
    (void)one;
    Float4 sphere = ((const BoughWideIndex *)wide)->bounds[*place];
    return bough_wide_box(sphere, F4_LANE(sphere, 3), sphere);
}

static void build_tree(BoughWideIndex *wide) {
    bough_wide_drop_tree(wide);
    size_t end = bough_wide_end(wide), count = 0;
    BoughTreeItem *items = bough_allocate(end, sizeof *items);
    bool ok = items != NULL;
    for (uint32_t place = 0; ok && place < end; place++) {
        Float4 sphere = wide->bounds[place];
        if (!(sphere[3] >= 0)) continue;
        if (f4_sum(f4_abs(sphere))[0] < 1e30F)
            items[count++] = (BoughTreeItem){{sphere[0], sphere[1], sphere[2]}, place};
        else
            ok = loosen(wide, place);
    }
    if (ok && count && bough_box_tree_shape(&wide->tree, items, count, 1))
        wide->boxes = bough_allocate(wide->tree.forks.count, sizeof *wide->boxes);
    bough_free(items);
    if (!wide->boxes) {
        bough_wide_drop_tree(wide);
        return;
    }
    bough_box_tree_fit(&wide->tree, box_of, wide, wide->boxes);
    static _Atomic uint32_t built;
    wide->tree_id = 2 * ++built + 1;
}

bool bough_wide_start_search(BoughWideIndex *wide) {
    if (wide->scanned > SCANS_WORTH_A_TREE * bough_wide_end(wide)) build_tree(wide);
    if (wide->loose.count > FEW_LOOSE) wide->scanned += wide->loose.count;
    return wide->boxes != NULL;
}

static void find_candidates(BoughWideIndex *wide, BoughRegion region) {
    uint32_t stack[3 * BOUGH_TREE_DEPTH + 1];
    stack[0] = 0;
    for (size_t count = 1; count;) {
        uint32_t index = stack[--count];
        const BoughTreeFork *fork = &wide->tree.forks.items[index];
        unsigned bits = region.touches_boxes(region.context, &wide->boxes[index]);
        for (; bits; bits &= bits - 1) {
            int lane = __builtin_ctz(bits);
            uint32_t first = fork->firsts[lane];
            if (!fork->counts[lane] && first) stack[count++] = first;
            if (fork->counts[lane] && !bough_wide_is_loose(wide, wide->tree.order[first]))
                wide->found.items[wide->found.count++] = wide->tree.order[first];
        }
    }
    for (size_t i = 0; i < wide->loose.count; i++)
        wide->found.items[wide->found.count++] = wide->loose.items[i];
}

static void test_candidates(BoughWideIndex *wide, BoughRegion region) {
    uint32_t *places = wide->found.items;
    size_t count = wide->found.count;
    wide->found.count = 0;
    for (size_t first = 0; first < count; first += 4) {
        Float4 spheres[4];
        for (size_t i = 0; i < 4; i++)
            spheres[i] = first + i < count ? wide->bounds[places[first + i]] : BOUGH_NO_SPHERE;
        for (unsigned bits = region.touches_spheres(region.context, spheres); bits;
             bits &= bits - 1)
            places[wide->found.count++] = places[first + (size_t)__builtin_ctz(bits)];
    }
}

static void sort_found(BoughWideIndex *wide) {
    uint32_t *found = wide->found.items;
    size_t count = wide->found.count;
    if (count <= FEW_FOUND) {
        for (size_t i = 1, at; i < count; i++) {
            uint32_t place = found[i];
            for (at = i; at && found[at - 1] > place; at--) found[at] = found[at - 1];
            found[at] = place;
        }
        return;
    }
    for (size_t i = 0; i < count; i++) set_bit(wide->is_found, found[i]);
    for (uint32_t g = 0; found < wide->found.items + count; g++)
        for (uint64_t *bits = &wide->is_found[g]; *bits; *bits &= *bits - 1)
            *found++ = g * GROUP + (uint32_t)__builtin_ctzll(*bits);
}

bool bough_wide_search(BoughWideIndex *wide, BoughRegion region) {
    size_t end = bough_wide_end(wide);
    wide->found.count = 0;
    if (!BOUGH_RESERVE(wide->found, wide->capacity)) return false;
    if (bough_wide_start_search(wide)) {
        find_candidates(wide, region);
        test_candidates(wide, region);
        sort_found(wide);
        return true;
    }
    for (uint32_t first = 0; first < end; first += 4)
        for (unsigned bits = region.touches_spheres(region.context, wide->bounds + first); bits;
             bits &= bits - 1)
            wide->found.items[wide->found.count++] = first + (uint32_t)__builtin_ctz(bits);
    wide->scanned += end;
    return true;
}
