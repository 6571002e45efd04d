// Giving a whole scene levels of detail.
#include "simplify.h"

#include "../../object/access.h"
#include "../../object/clone.h"
#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/error_internal.h"
#include "../lod_node.h"
#include "../nodes/mesh_internal.h"
#include "../query/tree_internal.h"
#include "../walk.h"
#include "clod_mesh.h"

enum {
    MOST_LEVELS = 32 // halving ends sooner
};

static const float USUAL_PIXEL_ERROR = 0.5F;
// A level must have less than this share of the last one's triangles.
static const double LEAST_SAVING = 0.8;
// Shading and texture change even where the shape does not, so a level stays in use at least until
// its triangles are about this many pixels across.
static const float LARGEST_LOST_TRIANGLE = 16;

typedef struct Change {
    BoughNode *mesh, *child;
} Change;

typedef struct Simplifier {
    BoughSimplifyOptions options;
    BoughSimplifyCounts counts;
    BoughMap pattern_of; // from a geometry to the child to copy, or NULL if it is irreducible
    BOUGH_VECTOR(Change) changes;
    BoughError error;
} Simplifier;

static size_t triangles_of(BoughGeometry *geometry) {
    return bough_triangle_count(bough_geometry_data(geometry));
}

static bool fill_clod_mesh(Simplifier *self, BoughNode *mesh, BoughGeometry *geometry,
                           bool *reduced) {
    BoughCollapses *collapses = bough_collapses_new(geometry, &self->error);
    *reduced = collapses && bough_collapses_count(collapses);
    bool ok = collapses && bough_set_link(mesh, "geometry", geometry, &self->error) &&
              bough_set_link(mesh, "collapses", collapses, &self->error) &&
              bough_set_number(mesh, "pixel_error", self->options.pixel_error, &self->error);
    bough_release(collapses);
    return ok;
}

// Each level takes over below the size on screen at which its deviation is the pixel error.
static bool fill_lod_node(Simplifier *self, BoughNode *lod, BoughGeometry *geometry,
                          bool *reduced) {
    BoughVec2 ranges[MOST_LEVELS] = {{0, INFINITY}};
    float diameter = 2 * bough_geometry_data(geometry)->bound.radius;
    size_t count = 1, last = triangles_of(geometry);
    bool ok = bough_node_new_mesh(lod, NULL, geometry, &self->error), saves = true;
    while (ok && saves && count < self->options.levels && count < MOST_LEVELS) {
        float deviation = 0;
        BoughError why;
        BoughGeometry *level = bough_geometry_simplified_new(geometry, last / 2, &deviation, &why);
        ok = level || why.kind == BOUGH_ERROR_ARGUMENT || bough_fail_memory(&self->error);
        saves = level && triangles_of(level) &&
                (double)triangles_of(level) < LEAST_SAVING * (double)last;
        if (saves) {
            float pixels = fminf(self->options.pixel_error * diameter / deviation,
                                 LARGEST_LOST_TRIANGLE * sqrtf((float)last));
            ranges[count - 1].x = ranges[count].y = fminf(pixels, 0.9F * ranges[count - 1].y);
            count++;
            last = triangles_of(level);
            ok = bough_node_new_mesh(lod, NULL, level, &self->error);
        }
        bough_release(level);
    }
    *reduced = count > 1;
    ((BoughLodNode *)lod)->measure = BOUGH_LOD_PIXELS;
    return ok && bough_set_array(lod, "ranges", ranges, count, 2, &self->error);
}

static bool find_pattern(Simplifier *self, BoughGeometry *geometry, BoughNode **pattern) {
    bool known = bough_map_find(&self->pattern_of, geometry), reduced = false;
    BoughMapEntry *entry = bough_map_entry(&self->pattern_of, geometry);
    if (!entry) return bough_fail_memory(&self->error);
    if (!known) {
        bool discrete = self->options.levels > 0;
        BoughNode *node = bough_object_new(
            discrete ? BOUGH_TYPE(BoughLodNode) : BOUGH_TYPE(BoughClodMesh), &self->error);
        bool ok =
            node && (discrete ? fill_lod_node : fill_clod_mesh)(self, node, geometry, &reduced);
        if (ok && reduced) entry->pointer = bough_retain(node);
        bough_release(node);
        if (!ok) return false;
    }
    *pattern = entry->pointer;
    return true;
}

static bool share_skin(BoughNode *child, BoughSkin *skin, BoughError *error) {
    bool ok = !child->geometry || bough_set_link(child, "skin", skin, error);
    for (size_t i = 0; ok && i < bough_node_child_count(child); i++)
        ok = bough_set_link(bough_node_child(child, i), "skin", skin, error);
    return ok;
}

static bool plan(Simplifier *self, BoughNode *mesh) {
    // Controllers and clips drive these where they are, and would not reach a child.
    if (bough_geometry_data(mesh->geometry)->morph_count ||
        bough_list_size(bough_controllers_of(mesh->geometry))) {
        self->counts.animated++;
        return true;
    }
    BoughNode *pattern = NULL;
    if (!find_pattern(self, mesh->geometry, &pattern)) return false;
    self->counts.irreducible += !pattern;
    if (!pattern) return true;
    if (!BOUGH_RESERVE(self->changes, self->changes.count + 1))
        return bough_fail_memory(&self->error);
    BoughNode *child =
        bough_clone(pattern, &(BoughCloneOptions){.share_resources = true}, &self->error);
    if (!child) return false;
    self->changes.items[self->changes.count++] = (Change){mesh, child};
    BoughSkin *skin = bough_mesh_cold(mesh)->skin;
    return !skin || share_skin(child, skin, &self->error);
}

static bool plan_all(Simplifier *self, BoughNode *top) {
    BoughWalk walk = {.top = top};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        if (bough_is(node, BOUGH_TYPE(BoughLodNode))) bough_walk_skip(&walk);
        if (bough_is_exactly(node, BOUGH_TYPE(BoughMesh)) && node->geometry &&
            triangles_of(node->geometry))
            ok = plan(self, node);
    }
    bough_walk_end(&walk);
    return ok;
}

static bool apply(Simplifier *self) {
    const Change *changes = self->changes.items;
    for (size_t i = 0; i < self->changes.count; i++) {
        if (bough_list_insert(changes[i].mesh, "children", 0, changes[i].child, &self->error))
            continue;
        while (i--) bough_node_detach(changes[i].child);
        return false;
    }
    for (size_t i = 0; i < self->changes.count; i++) {
        bough_set_link(changes[i].mesh, "geometry", NULL, NULL);
        if (bough_mesh_cold(changes[i].mesh)->skin)
            bough_set_link(changes[i].mesh, "skin", NULL, NULL);
    }
    self->counts.changed = self->changes.count;
    return true;
}

bool bough_simplify_meshes(BoughNode *top, const BoughSimplifyOptions *options,
                           BoughSimplifyCounts *counts, BoughError *error) {
    Simplifier self = {.options = options ? *options : (BoughSimplifyOptions){0}};
    if (!(self.options.pixel_error > 0)) self.options.pixel_error = USUAL_PIXEL_ERROR;
    bool ok = plan_all(&self, top) && apply(&self);
    for (size_t i = 0; i < self.changes.count; i++) bough_release(self.changes.items[i].child);
    for (size_t i = 0; i < self.pattern_of.capacity; i++)
        bough_release(self.pattern_of.entries[i].pointer);
    bough_free(self.changes.items);
    bough_free(self.pattern_of.entries);
    if (ok && counts) *counts = self.counts;
    if (!ok) bough_fail_with(error, &self.error);
    return ok;
}
