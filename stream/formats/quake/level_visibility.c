// The file says which of its clusters of leaves can see each other, and which faces each leaf
// touches. Clusters become cells. Faces of neighbouring clusters are gathered into sets, since a
// draw for each face would cost more than it saves.
#include "../../../object/containers/sort_internal.h"
#include "../../../scene/visibility.h"
#include "level_internal.h"

enum {
    FEWEST_FACES = 32, // in a set
    VISIBILITY_HEADER = 8,
    LEAF_FACES_AT = 32,
    NODE_BOX_AT = 12,
    BOX_SIDES = 6,
};

typedef struct Placed {
    uint32_t cluster, face; // the lowest cluster that it touches, or BOUGH_NO_CELL
} Placed;

typedef struct Set {
    uint8_t *cells;
    uint32_t last_cluster; // whose viewers were added, plus one
} Set;

typedef struct World {
    QuakeLevel *level;
    QuakeRange faces;
    QuakeTable sight;  // for each cluster, a bit for each that it sees
    size_t row_size;   // of `viewers`
    uint8_t *viewers;  // for each cluster, a bit for each that sees it
    Placed *placed;    // in order of face, and later of cluster
    Set **set_of_face; // from the first of `faces`
    uint32_t fences;   // planes that come before the file's
} World;

static void find_viewers(World *world) {
    size_t count = world->sight.count;
    world->row_size = (count + 7) / 8;
    world->viewers = bough_quake_scratch(world->level->import, count, world->row_size);
    for (size_t from = 0; world->viewers && from < count; from++) {
        const uint8_t *seen = quake_row(world->sight, from);
        for (size_t to = 0; to < count; to++)
            if (to == from || seen[to / 8] >> to % 8 & 1)
                world->viewers[to * world->row_size + from / 8] |= (uint8_t)(1 << from % 8);
    }
}

// BOUGH_NO_CELL within a wall.
static uint32_t cluster_of(const World *world, size_t leaf) {
    int32_t cluster = (int32_t)bough_le32(quake_row(world->level->lumps[QUAKE_LEAVES], leaf));
    return cluster >= 0 && bough_quake_within(world->level->import, (uint32_t)cluster,
                                              world->sight.count, "cluster", "leaf", leaf)
               ? (uint32_t)cluster
               : BOUGH_NO_CELL;
}

// `face` counts from the first of the world's.
typedef void Touch(const World *world, uint32_t cluster, size_t face);

static void for_each_touch(const World *world, Touch *touch) {
    const QuakeLevel *level = world->level;
    QuakeTable leaves = level->lumps[QUAKE_LEAVES];
    for (size_t leaf = 0; !level->import->failed && leaf < leaves.count; leaf++) {
        uint32_t cluster = cluster_of(world, leaf);
        if (cluster == BOUGH_NO_CELL) continue;
        QuakeRange listed = bough_quake_range(level, quake_row(leaves, leaf) + LEAF_FACES_AT,
                                              QUAKE_LEAF_FACES, "leaf", leaf);
        if (!bough_quake_charge(level->import, listed.count, 1)) return;
        for (size_t i = 0; i < listed.count; i++) {
            size_t face = bough_le32(quake_row(level->lumps[QUAKE_LEAF_FACES], listed.first + i));
            if (face - world->faces.first < world->faces.count)
                touch(world, cluster, face - world->faces.first);
        }
    }
}

static void note_lowest(const World *world, uint32_t cluster, size_t face) {
    if (cluster < world->placed[face].cluster) world->placed[face].cluster = cluster;
}

static void add_viewers(const World *world, uint32_t cluster, size_t face) {
    Set *set = world->set_of_face[face];
    if (set->last_cluster == cluster + 1 ||
        !bough_quake_charge(world->level->import, world->row_size, 1))
        return;
    set->last_cluster = cluster + 1;
    const uint8_t *viewers = world->viewers + cluster * world->row_size;
    for (size_t i = 0; i < world->row_size; i++) set->cells[i] |= viewers[i];
}

static int by_cluster(const void *first, const void *second) {
    const Placed *a = first, *b = second;
    if (a->cluster != b->cluster) return a->cluster < b->cluster ? -1 : 1;
    return (a->face > b->face) - (a->face < b->face);
}

// Clusters are numbered along the tree, so those with near numbers lie near each other.
static size_t end_of_set(const World *world, size_t first) {
    size_t end = first + 1;
    for (const Placed *placed = world->placed; end < world->faces.count; end++)
        if (placed[end].cluster != placed[end - 1].cluster &&
            (end - first >= FEWEST_FACES || placed[end].cluster == BOUGH_NO_CELL))
            break;
    return end;
}

// Faces that no leaf lists are never seen from within the level.
static void add_sets(World *world, BoughNode *group) {
    QuakeImport *import = world->level->import;
    uint32_t *faces = bough_quake_scratch(import, world->faces.count, sizeof *faces);
    for (size_t first = 0, end; !import->failed && first < world->faces.count; first = end) {
        end = end_of_set(world, first);
        BoughNode *node = bough_quake_child(import, group, BOUGH_TYPE(BoughVisibleSet), NULL);
        Set *set = bough_quake_scratch(import, 1, sizeof *set);
        if (!set) return;
        set->cells = bough_quake_array(import, node, "cells", world->row_size, 1);
        for (size_t i = first; i < end; i++) {
            faces[i] = world->placed[i].face;
            world->set_of_face[faces[i] - world->faces.first] = set;
        }
        bough_quake_add_meshes(world->level, node, faces + first, end - first);
    }
}

// A negative child is a leaf, counted from -1.
static uint32_t side_of(const World *world, size_t node, int32_t child) {
    const QuakeTable *lumps = world->level->lumps;
    QuakeImport *import = world->level->import;
    if (child >= 0) {
        if ((size_t)child <= node)
            bough_quake_fail(import, BOUGH_ERROR_INVALID,
                             "node %zu has the child %d, which does not come after it", node,
                             child);
        bough_quake_within(import, (uint32_t)child, lumps[QUAKE_NODES].count, "node", "node", node);
        return world->fences + (uint32_t)child;
    }
    size_t leaf = (size_t)(-1 - child);
    if (!bough_quake_within(import, leaf, lumps[QUAKE_LEAVES].count, "leaf", "node", node))
        return 0;
    uint32_t cluster = cluster_of(world, leaf);
    return cluster == BOUGH_NO_CELL ? 0
                                    : world->fences + (uint32_t)lumps[QUAKE_NODES].count + cluster;
}

// The tree holds only within the box of its root: past that, its outermost leaves run on without
// end. Returns false if the file gives no box.
static bool find_fences(QuakeTable nodes, BoughVec4 fences[BOX_SIDES]) {
    for (size_t axis = 0; nodes.count && axis < 3; axis++) {
        const uint8_t *corner = quake_row(nodes, 0) + NODE_BOX_AT + 4 * axis;
        float least = (float)(int32_t)bough_le32(corner),
              most = (float)(int32_t)bough_le32(corner + 12);
        if (least >= most) return false;
        float x = (float)(axis == 0), y = (float)(axis == 1), z = (float)(axis == 2);
        fences[2 * axis] = (BoughVec4){x, y, z, -least};
        fences[2 * axis + 1] = (BoughVec4){-x, -y, -z, most};
    }
    return nodes.count > 0;
}

static void add_tree(World *world, BoughNode *group) {
    QuakeImport *import = world->level->import;
    QuakeTable nodes = world->level->lumps[QUAKE_NODES], all = world->level->lumps[QUAKE_PLANES];
    BoughVec4 fences[BOX_SIDES];
    world->fences = find_fences(nodes, fences) ? BOX_SIDES : 0;
    BoughVec4 *planes = bough_quake_array(import, group, "planes", world->fences + nodes.count, 4);
    uint32_t *sides = bough_quake_array(import, group, "sides", world->fences + nodes.count, 2);
    if (!planes || !sides) return;
    for (uint32_t i = 0; i < world->fences; i++) {
        *planes++ = fences[i];
        *sides++ = i + 1;
        *sides++ = 0;
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const uint8_t *node = quake_row(nodes, i);
        if (!bough_quake_within(import, bough_le32(node), all.count, "plane", "node", i)) return;
        const uint8_t *plane = quake_row(all, bough_le32(node));
        BoughVec3 normal = quake_vec3(plane);
        planes[i] = (BoughVec4){normal.x, normal.y, normal.z, -quake_float(plane + 12)};
        sides[2 * i] = side_of(world, i, (int32_t)bough_le32(node + 4));
        sides[2 * i + 1] = side_of(world, i, (int32_t)bough_le32(node + 8));
    }
}

static QuakeTable find_sight(const QuakeLevel *level) {
    QuakeTable lump = level->lumps[QUAKE_VISIBILITY];
    if (lump.count < VISIBILITY_HEADER) return (QuakeTable){0};
    uint64_t count = bough_le32(lump.bytes), stride = bough_le32(lump.bytes + 4);
    if (8 * stride >= count && count * stride <= lump.count - VISIBILITY_HEADER)
        return (QuakeTable){lump.bytes + VISIBILITY_HEADER, (size_t)count, (size_t)stride};
    bough_quake_fail(level->import, BOUGH_ERROR_INVALID,
                     "its visibility has %zu bytes, too few for %zu clusters", lump.count,
                     (size_t)count);
    return (QuakeTable){0};
}

void bough_quake_add_world(QuakeLevel *level, BoughNode *parent, QuakeRange faces) {
    QuakeImport *import = level->import;
    World world = {level, faces, .sight = find_sight(level)};
    if (!world.sight.count || !faces.count) {
        bough_quake_add_all_meshes(level, parent, faces);
        return;
    }
    BoughNode *group = bough_quake_child(import, parent, BOUGH_TYPE(BoughVisibilityGroup), "faces");
    add_tree(&world, group);
    find_viewers(&world);
    world.placed = bough_quake_scratch(import, faces.count, sizeof *world.placed);
    world.set_of_face = bough_quake_scratch(import, faces.count, sizeof(Set *));
    if (import->failed) return;
    for (size_t i = 0; i < faces.count; i++)
        world.placed[i] = (Placed){BOUGH_NO_CELL, (uint32_t)(faces.first + i)};
    for_each_touch(&world, note_lowest);
    bough_sort_stably(world.placed, faces.count, sizeof *world.placed, by_cluster);
    add_sets(&world, group);
    for_each_touch(&world, add_viewers);
}
