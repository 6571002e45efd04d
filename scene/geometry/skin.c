#include "skin_internal.h"

#include "../../object/access_internal.h"
#include "../../object/memory.h"
#include "../node_internal.h"

static bool validate_skin(BoughObject *object, BoughError *error) {
    const BoughSkin *skin = (BoughSkin *)object;
    size_t bones = bough_list_size(&skin->bones), binds = bough_array_rows(skin->inverse_binds);
    return !binds || binds == bones ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu bones but %zu inverse_binds", bones,
                      binds);
}

static void changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughSkin *)object)->posed = false;
    ((BoughSkin *)object)->home = NULL;
}

static void binds_changed(BoughObject *object, const BoughField *field) {
    changed(object, field);
    ((BoughSkin *)object)->bind_capacity = 0;
}

static void finalize_skin(BoughObject *object) {
    bough_free(((BoughSkin *)object)->palette);
}

BOUGH_DEFINE_TYPE(
    BoughSkin, BoughObject, .help = "The bones that move a mesh's vertices",
    .validate = validate_skin, .finalize = finalize_skin,
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughSkin, bones, WEAK_LIST, BoughNode, .changed = changed,
                         .help = "A bone that is gone leaves its vertices in the bind pose"),
        BOUGH_ARRAY_FIELD(BoughSkin, inverse_binds, FLOAT, 12, .changed = binds_changed,
                          .help = "For each bone, from the geometry's space to the bone's"),
        BOUGH_LINK_FIELD(BoughSkin, root, WEAK, BoughNode, .changed = changed,
                         .help = "With `shape`, NetImmerse's rule: bones count relative to this"),
        BOUGH_LINK_FIELD(BoughSkin, shape, WEAK, BoughNode, .changed = changed,
                         .help = "With `root`: the node whose transform then places the result"),
        BOUGH_FIELD(BoughSkin, root_to_shape, .flags = BOUGH_FIELD_FIXED, .changed = changed,
                    .help = "With `root` and `shape`: from the one's space to the other's")));

bool bough_skin_add_bone(BoughSkin *skin, BoughNode *bone, const BoughAffine *inverse_bind,
                         BoughError *error) {
    BoughAffine bind = *inverse_bind; // it may be a row of the array
    BoughArray *binds = skin->inverse_binds;
    size_t count = bough_list_size(&skin->bones), known = bough_array_rows(binds);
    size_t capacity = skin->bind_capacity;
    if (count >= capacity || bough_array_is_shared(binds)) {
        capacity = (count > known ? count : known) * 3 / 2 + 1;
        binds = bough_array_with_room(binds, BOUGH_ELEMENT_FLOAT, capacity, 12);
        if (!binds) return bough_fail_memory(error);
    } else {
        bough_array_retain(binds);
    }
    if (!bough_list_append(skin, "bones", bone, error)) {
        bough_array_release(binds);
        return false;
    }
    BoughAffine *rows = bough_array_to_write(binds);
    for (size_t i = known; i < count; i++) rows[i] = bough_affine_identity();
    rows[count] = bind;
    binds->rows = (uint32_t)count + 1;
    bough_array_release(skin->inverse_binds);
    skin->inverse_binds = binds;
    skin->bind_capacity = capacity;
    return true;
}

const BoughAffine *bough_skin_palette(const BoughSkin *skin, size_t *count) {
    *count = skin->palette_count;
    return skin->palette;
}

static bool size_palette(BoughSkin *skin, size_t count) {
    if (count == skin->palette_count) return true;
    BoughAffine *palette = bough_allocate(count, sizeof *palette);
    if (!palette) return false;
    bough_free(skin->palette);
    skin->palette = palette;
    skin->palette_count = count;
    skin->version++;
    return true;
}

// A skin that is updated follows even a bone that is not, or its pose would depend on history.
static inline BoughAffine current_world(const BoughNode *node) {
    return BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LEFT_OUT ? bough_node_compute_world(node)
                                                        : node->world;
}

// What goes before every bone under NetImmerse's rule; false if the skin does not use it.
static bool find_placement(const BoughSkin *skin, BoughAffine *placement) {
    const BoughNode *root = bough_weak_get(skin->root), *shape = bough_weak_get(skin->shape);
    if (!root || !shape) return false;
    BoughAffine root_world = current_world(root), shape_world = current_world(shape);
    if (!bough_affine_invert(&root_world, placement)) return false;
    *placement = bough_affine_mul(&skin->root_to_shape, placement);
    *placement = bough_affine_mul(&shape_world, placement);
    return true;
}

// As row_times. From memory, each number is spread over the lanes as it is loaded.
static inline Float4 stored_row_times(const float *row, Rows b) {
    return (f4_all(row[0]) * b.x + f4_all(row[1]) * b.y) +
           (f4_all(row[2]) * b.z + f4_keep(f4_load(row), (Mask4){0, 0, 0, -1}));
}

// Once one entry has changed, the rest need not be compared.
static inline void set_entry(BoughAffine *entry, Rows rows, bool *has_changed) {
    if (!*has_changed) {
        Rows old = rows_load(entry);
        *has_changed =
            bough_lane_bits(((Mask4)rows.x == (Mask4)old.x) & ((Mask4)rows.y == (Mask4)old.y) &
                            ((Mask4)rows.z == (Mask4)old.z)) != 15;
    }
    rows_store(entry, rows);
}

// `bone`, `bind` and `placement` may each be NULL.
__attribute__((noinline)) static bool set_any_entry(BoughAffine *entry, const BoughNode *bone,
                                                    const BoughAffine *bind,
                                                    const BoughAffine *placement) {
    BoughAffine world = bone ? current_world(bone) : bough_affine_identity();
    Rows rows = rows_load(&world);
    if (bone && bind) rows = rows_mul(rows, rows_load(bind));
    if (bone && placement) rows = rows_mul(rows_load(placement), rows);
    bool has_changed = false;
    set_entry(entry, rows, &has_changed);
    return has_changed;
}

// True if that changes it.
static inline bool fill_palette(const BoughSkin *skin, const BoughAffine *placement) {
    const BoughAffine *binds = bough_array_data(skin->inverse_binds);
    size_t bind_count = bough_array_rows(skin->inverse_binds);
    void *const *bones = bough_list_items(&skin->bones);
    BoughAffine *palette = skin->palette;
    bool has_changed = false;
    for (size_t i = 0, count = skin->palette_count; i < count; i++) {
        const BoughNode *bone = (BoughNode *)bough_weak_target(bones[i]);
        if (!bone || BOUGH_NODE_FLAGS(bone) & BOUGH_NODE_LEFT_OUT || i >= bind_count) {
            has_changed |=
                set_any_entry(&palette[i], bone, i < bind_count ? &binds[i] : NULL, placement);
            continue;
        }
        Rows bind = rows_load(&binds[i]);
        Rows rows = {stored_row_times(bone->world.rows[0], bind),
                     stored_row_times(bone->world.rows[1], bind),
                     stored_row_times(bone->world.rows[2], bind)};
        if (placement)
            rows = (Rows){stored_row_times(placement->rows[0], rows),
                          stored_row_times(placement->rows[1], rows),
                          stored_row_times(placement->rows[2], rows)};
        set_entry(&palette[i], rows, &has_changed);
    }
    return has_changed;
}

BOUGH_WITH_AVX2 static bool fill_with_avx2(const BoughSkin *skin, const BoughAffine *placement) {
    return fill_palette(skin, placement);
}

bool bough_skin_pose(BoughSkin *skin) {
    if (!size_palette(skin, bough_list_size(&skin->bones))) return false;
    BoughAffine found;
    const BoughAffine *placement = find_placement(skin, &found) ? &found : NULL;
    skin->version += (bough_has_avx2() ? fill_with_avx2 : fill_palette)(skin, placement);
    skin->posed = true;
    return true;
}
