// The Geometry base: checking what a type builds, and bounding it.
#include "geometry_internal.h"

#include "../../object/containers/vector_internal.h"
#include "../../object/links_internal.h"
#include "../graph/appearance_internal.h"
#include "../math/simd_internal.h"
#include "../query/tree_internal.h"

#include <math.h>

// Its sources are the geometries that it links to, and whose arrays it may have been built to show.
// They are in one block, which ends with an entry that has no resource.
static void forget_sources(BoughGeometry *geometry) {
    if (!geometry->sources) return;
    for (BoughUse *use = geometry->sources; use->resource; use++) bough_use_unlink(use);
    bough_free(geometry->sources);
    geometry->sources = NULL;
}

static bool note_sources(BoughGeometry *geometry) {
    BOUGH_VECTOR(BoughUse) found = {0};
    BoughFieldSet owning = geometry->base.base.type->runtime->owning;
    bool ok = true;
    for (size_t f = 0; f < owning.count; f++) {
        if (!bough_kind_is_counted(owning.items[f]->kind)) continue;
        BoughLinks links = bough_links(geometry, owning.items[f]);
        for (size_t i = 0; ok && i < links.count; i++)
            ok = !bough_is(links.items[i], BOUGH_TYPE(BoughGeometry)) ||
                 BOUGH_PUSH(found, (BoughUse){.resource = links.items[i], .user = geometry});
    }
    if (!ok || (found.count && !BOUGH_PUSH(found, (BoughUse){0}))) {
        bough_free(found.items);
        return false;
    }
    geometry->sources = found.items;
    for (BoughUse *use = found.items; use && use->resource; use++)
        bough_use_link(use, &((BoughGeometry *)use->resource)->built_on_it);
    return true;
}

static void outdate(BoughGeometry *geometry) {
    geometry->data.version++;
    forget_sources(geometry);
    if (geometry->base.base.flags & BOUGH_GEOMETRY_STALE) return;
    geometry->base.base.flags |= BOUGH_GEOMETRY_STALE;
    bough_appearances_note_edit(geometry);
}

// Those built on the ones that are built on it join its own list, in place of recursion.
void bough_geometry_changed(BoughObject *geometry, const BoughField *field) {
    (void)field;
    BoughGeometry *self = (BoughGeometry *)geometry;
    outdate(self);
    while (self->built_on_it) {
        BoughGeometry *user = self->built_on_it->user;
        outdate(user);
        for (BoughUse *use; (use = user->built_on_it);) {
            bough_use_unlink(use);
            bough_use_link(use, &self->built_on_it);
        }
    }
}

static void link_changed(BoughObject *geometry, const BoughField *field) {
    if (((BoughGeometry *)geometry)->sources ||
        bough_type_derives(field->target, BOUGH_TYPE(BoughGeometry)))
        bough_geometry_changed(geometry, field);
    bough_resource_link_changed(geometry, field);
}

// What was worked out from its vertices.
static void free_derived(BoughObject *object) {
    BoughGeometry *geometry = (BoughGeometry *)object;
    bough_release(geometry->collapses);
    geometry->collapses = NULL;
    if (!geometry->limits) return;
    bough_free(geometry->limits->joint_bounds);
    bough_free(geometry->limits);
    geometry->limits = NULL;
}

static void finalize_geometry(BoughObject *object) {
    free_derived(object);
    forget_sources((BoughGeometry *)object);
    bough_tree_free(((BoughGeometry *)object)->tree);
}

static bool check_indices(const BoughGeometryData *data, BoughError *error) {
    static const size_t corners[] = {3, 2, 1, 1};
    size_t count = data->index_count ? data->index_count : data->vertex_count;
    if (count % corners[data->primitive])
        return bough_fail(error, BOUGH_ERROR_INVALID, "%zu %s do not make whole %s", count,
                          data->index_count ? "indices" : "vertices",
                          data->primitive == BOUGH_PRIMITIVE_LINES ? "lines" : "triangles");
    for (size_t i = 0; i < data->index_count; i++)
        if (data->indices[i] >= data->vertex_count)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "indices[%zu] is %u, but there are %zu vertices", i, data->indices[i],
                              data->vertex_count);
    return true;
}

static void measure_weights(BoughGeometryData *data, BoughDeformLimits *limits) {
    for (size_t vertex = 0; vertex < data->vertex_count; vertex++) {
        float sum = 0, size = 0;
        for (size_t i = vertex * data->influences; i < (vertex + 1) * data->influences; i++) {
            if (data->weights[i] == 0) continue;
            sum += data->weights[i];
            size += fabsf(data->weights[i]);
            if (data->joints[i] >= data->joint_count)
                data->joint_count = (size_t)data->joints[i] + 1;
        }
        limits->largest_weight_sum = fmaxf(limits->largest_weight_sum, size);
        limits->largest_weight_excess = fmaxf(limits->largest_weight_excess, fabsf(sum - 1));
    }
}

static bool find_limits(BoughGeometry *geometry, BoughGeometryData *data) {
    if (!data->influences && !data->morph_count) return true;
    BoughDeformLimits *limits =
        bough_allocate(1, sizeof *limits + data->morph_count * sizeof(float));
    if (!limits) return false;
    geometry->limits = limits;
    limits->morph_reach = (float *)(limits + 1);
    const BoughVec3 *offset = data->morph_positions;
    for (size_t target = 0; target < data->morph_count; target++)
        for (size_t i = 0; i < data->vertex_count; i++)
            limits->morph_reach[target] =
                fmaxf(limits->morph_reach[target], bough_vec3_length(*offset++));
    if (data->influences) measure_weights(data, limits);
    return true;
}

static BoughBound bound_of(const BoughGeometryData *data) {
    BoughBound bound = bough_bound_of_points(data->positions, data->vertex_count);
    if (data->primitive != BOUGH_PRIMITIVE_SPRITES || bound.radius < 0) return bound;
    float side = data->sprites ? 0 : 1;
    for (size_t i = 0; data->sprites && i < data->vertex_count; i++)
        side = fmaxf(side, fabsf(data->sprites[i].x));
    bound.radius += side * 0.7072F; // half of the diagonal
    return bound;
}

static BoughVec3 half_size_of(const BoughGeometryData *data) {
    Float4 center = f4_load(&data->bound), half = f4_all(0);
    for (const BoughVec3 *at = data->positions; at && at < data->positions + data->vertex_count;
         at++)
        half = f4_max(f4_abs((Float4){at->x, at->y, at->z, 0} - center), half);
    half = f4_min(half, F4_LANE(center, 3));
    return (BoughVec3){half[0], half[1], half[2]};
}

static bool build(BoughGeometry *geometry, BoughError *error) {
    const BoughGeometryMethods *methods = bough_methods(geometry);
    BoughGeometryData data = {0};
    free_derived(&geometry->base.base);
    forget_sources(geometry);
    bool ok = !methods || !methods->build ||
              (methods->build(geometry, &data, error) && check_indices(&data, error) &&
               (find_limits(geometry, &data) || bough_fail_memory(error)));
    if (!note_sources(geometry)) ok = bough_fail_memory(error);
    if (!ok) data = (BoughGeometryData){0};
    if (!data.index_count) data.indices = NULL; // readers may test either
    data.bound = bound_of(&data);
    data.version = geometry->data.version + 1;
    data.index_version = geometry->data.index_version;
    geometry->data = data;
    geometry->half_size = half_size_of(&data);
    geometry->base.base.flags &= ~(uint32_t)BOUGH_GEOMETRY_STALE;
    return ok;
}

void bough_geometry_rebuild(BoughGeometry *geometry) {
    BoughError error;
    BoughObject *object = &geometry->base.base;
    object->flags &= ~(uint32_t)BOUGH_GEOMETRY_RETRY;
    if (build(geometry, &error) || error.kind != BOUGH_ERROR_MEMORY) return;
    object->flags |= BOUGH_GEOMETRY_RETRY;
    bough_appearances_note_edit(geometry);
}

// A geometry that was built with vertices is sound; any other is built again, for the reason.
static bool validate_geometry(BoughObject *object, BoughError *error) {
    BoughGeometry *geometry = (BoughGeometry *)object;
    if (!(object->flags & BOUGH_GEOMETRY_STALE) && geometry->data.vertex_count) return true;
    if (build(geometry, error)) return true;
    bough_geometry_changed(object, NULL); // the cause may have been memory
    return false;
}

static void inherit_methods(void *methods, const void *parents) {
    BOUGH_INHERIT((BoughGeometryMethods *)methods, (const BoughGeometryMethods *)parents, build);
}

BOUGH_DEFINE_TYPE(BoughGeometry, BoughControllable,
                  .flags = BOUGH_TYPE_ABSTRACT | BOUGH_TYPE_RESOURCE,
                  .help = "Vertices and how they join up",
                  .layout = &(const BoughTypeLayout){.flags = BOUGH_GEOMETRY_STALE,
                                                     .link_changed = link_changed,
                                                     .methods_size = sizeof(BoughGeometryMethods),
                                                     .inherit_methods = inherit_methods},
                  .validate = validate_geometry, .finalize = finalize_geometry);

const BoughGeometryData *bough_geometry_data(BoughGeometry *geometry) {
    bough_geometry_refresh(geometry);
    return &geometry->data;
}
