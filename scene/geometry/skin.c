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

bool bough_skin_pose(BoughSkin *skin) {
    if (!size_palette(skin, bough_list_size(&skin->bones))) return false;
    const BoughAffine *binds = bough_array_data(skin->inverse_binds);
    BoughAffine placement;
    bool placed = find_placement(skin, &placement);
    void *const *bones = bough_list_items(&skin->bones);
    BoughAffine *palette = skin->palette;
    Mask4 same = {-1, -1, -1, -1};
    size_t bind_count = bough_array_rows(skin->inverse_binds);
    for (size_t i = 0, count = skin->palette_count; i < count; i++) {
        const BoughNode *bone = (BoughNode *)bough_weak_target(bones[i]);
        Rows rows = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, old = rows_load(&palette[i]);
        if (bone) {
            BoughAffine world = current_world(bone);
            rows = rows_load(&world);
            if (i < bind_count) rows = rows_mul(rows, rows_load(&binds[i]));
            if (placed) rows = rows_mul(rows_load(&placement), rows);
        }
        same &= ((Mask4)rows.x == (Mask4)old.x) & ((Mask4)rows.y == (Mask4)old.y) &
                ((Mask4)rows.z == (Mask4)old.z);
        rows_store(&palette[i], rows);
    }
    skin->version += bough_lane_bits(same) != 15;
    skin->posed = true;
    return true;
}
