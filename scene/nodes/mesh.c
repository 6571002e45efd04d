#include "mesh_internal.h"

#include "../../object/links_internal.h"
#include "../geometry/joint_bounds_internal.h"
#include "../geometry/skin_internal.h"

#include <math.h>

static void shape_changed(BoughObject *object, const BoughField *field) {
    BoughMeshCold *cold = bough_cold_if_made(object);
    if (cold) cold->version++;
    bough_node_bound_changed(object, field);
}

static bool validate_mesh(BoughObject *object, BoughError *error) {
    const BoughMeshCold *cold = bough_cold_if_made(object);
    BoughGeometry *geometry = ((BoughNode *)object)->geometry;
    if (!cold || !cold->skin || !geometry) return true;
    if (!bough_validate_one(&geometry->base.base, error)) return false;
    size_t joints = geometry->data.joint_count, bones = bough_list_size(&cold->skin->bones);
    return joints <= bones ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "its geometry uses joint %zu, but its skin has %zu bones", joints - 1, bones);
}

static void finalize_mesh(BoughObject *object) {
    bough_free(bough_mesh_cold(object)->posed);
}

BOUGH_DEFINE_TYPE(
    BoughMesh, BoughNode, .help = "A node that draws a geometry", .validate = validate_mesh,
    .finalize = finalize_mesh,
    .layout = &(const BoughTypeLayout){.cold_size = sizeof(BoughMeshCold),
                                       .validates_only_cold = true,
                                       .flags = BOUGH_NODE_MESH},
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughNode, geometry, LINK, BoughGeometry,
                                  .changed = shape_changed, .help = "What it draws"),
                 BOUGH_LINK_FIELD(BoughMeshCold, skin, LINK, BoughSkin, .flags = BOUGH_FIELD_COLD,
                                  .changed = shape_changed, .help = "The bones that move it"),
                 BOUGH_ARRAY_FIELD(BoughMeshCold, morph_weights, FLOAT, 1,
                                   .flags = BOUGH_FIELD_COLD | BOUGH_FIELD_ANIMATED,
                                   .changed = shape_changed,
                                   .help = "How much of each of the geometry's morph targets")));

BoughNode *bough_node_new_mesh(BoughNode *parent, const char *name, BoughGeometry *geometry,
                               BoughError *error) {
    BoughNode *node = bough_node_new_child(parent, BOUGH_TYPE(BoughMesh), name, error);
    if (!node || bough_mesh_set_geometry((BoughMesh *)node, geometry, error)) return node;
    bough_node_detach(node);
    return NULL;
}

BoughGeometry *bough_mesh_geometry(const BoughMesh *mesh) {
    return mesh->base.geometry;
}

bool bough_mesh_set_geometry(BoughMesh *mesh, BoughGeometry *geometry, BoughError *error) {
    return bough_store_link(mesh, &BoughMesh_type.fields[0], geometry, error);
}

// bough_geometry_data, without the call.
static inline const BoughGeometryData *data_of(const BoughMesh *mesh) {
    bough_geometry_refresh(mesh->base.geometry);
    return &mesh->base.geometry->data;
}

BoughSkin *bough_mesh_active_skin(const BoughMesh *mesh) {
    BoughSkin *skin = bough_mesh_cold(mesh)->skin;
    if (!skin || !mesh->base.geometry) return NULL;
    const BoughGeometryData *data = data_of(mesh);
    return data->joint_count && data->joint_count <= skin->palette_count ? skin : NULL;
}

const float *bough_mesh_morph_weights(const BoughMesh *mesh, size_t *count) {
    const BoughArray *weights = bough_mesh_cold(mesh)->morph_weights;
    *count = weights && mesh->base.geometry ? data_of(mesh)->morph_count : 0;
    if (*count > bough_array_length(weights)) *count = bough_array_length(weights);
    return bough_array_data(weights);
}

BoughPoseStamp bough_mesh_stamp(const BoughMesh *mesh) {
    const BoughMeshCold *cold = bough_mesh_cold(mesh);
    return (BoughPoseStamp){cold->version, data_of(mesh)->version,
                            cold->skin ? cold->skin->version : 0};
}

// How far morphing can move any vertex.
static float morph_reach(const BoughMesh *mesh) {
    size_t count;
    const float *weights = bough_mesh_morph_weights(mesh, &count);
    float reach = 0;
    for (size_t i = 0; i < count; i++)
        reach += fabsf(weights[i]) * mesh->base.geometry->limits->morph_reach[i];
    return reach;
}

static BoughBound grown(BoughBound bound, float reach) {
    if (bound.radius >= 0) bound.radius += reach;
    return bound;
}

__attribute__((flatten)) Float4 bough_deformed_bound(const BoughMesh *mesh) {
    if (bough_mesh_active_skin(mesh)) return f4_load(&bough_mesh_cold(mesh)->skinned_bound);
    BoughBound model = grown(data_of(mesh)->bound, morph_reach(mesh));
    return f4_of_bound(bough_bound_transform(model, &mesh->base.world));
}

__attribute__((flatten)) bool bough_mesh_follow_skin(BoughMesh *mesh, BoughBoundQueue *queue) {
    BoughMeshCold *cold = bough_cold_if_made(mesh);
    BoughPoseStamp stamp = bough_mesh_stamp(mesh);
    if (!cold || memcmp(&stamp, &cold->bound_stamp, sizeof stamp) == 0) return true;
    const BoughSkin *skin = bough_mesh_active_skin(mesh);
    if (skin && !bough_bound_later(queue, mesh->base.geometry, skin->palette, morph_reach(mesh),
                                   &cold->skinned_bound))
        return false;
    cold->bound_stamp = stamp;
    bough_node_mark_path(&mesh->base, BOUGH_NODE_PENDING);
    return true;
}
